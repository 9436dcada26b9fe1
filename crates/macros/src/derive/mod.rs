//! The expansions of `#[derive(ToTerm)]` and `#[derive(FromTerm)]`.

mod shape;

pub use shape::field_name;

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use shape::{Shape, shapes};
use syn::spanned::Spanned;
use syn::{DeriveInput, Generics, Result};

pub fn to_term(input: TokenStream) -> Result<TokenStream> {
    let input: DeriveInput = syn::parse2(input)?;
    let (knave, shapes) = shapes(&input)?;
    let support = quote!(#knave::__private);
    let arms = shapes.iter().map(|Shape { constructor, name, fields, .. }| {
        let values: Vec<_> = (0..fields.len()).map(|it| format_ident!("__field{it}")).collect();
        // With its field's span, so that a type which has no term is blamed where it stands.
        let terms = values.iter().zip(fields).map(|(value, field)| {
            let value = format_ident!("{value}", span = blame(field));
            quote!(#knave::ToTerm::to_term(#value))
        });
        let term = match name {
            None => quote!(#(#terms)*),
            Some(name) if fields.is_empty() => quote!(#knave::Term::atom(#name)),
            Some(name) => quote!(#knave::Term::compound(#name, ::std::vec![#(#terms),*])),
        };
        quote!(#constructor { #(#fields: ref #values),* } => #term)
    });
    let descriptions = shapes.iter().map(|shape| shape.description(&support));

    let name = &input.ident;
    let bounded = bounded(&input.generics, quote!(#knave::ToTerm));
    let (parameters, arguments, conditions) = bounded.split_for_impl();
    let (plain_parameters, _, plain_conditions) = input.generics.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        impl #parameters #knave::ToTerm for #name #arguments #conditions {
            fn to_term(&self) -> #knave::Term {
                match *self { #(#arms,)* }
            }
        }

        #[automatically_derived]
        impl #plain_parameters #support::Shaped for #name #arguments #plain_conditions {
            const SHAPES: &'static [#support::Shape] = &[#(#descriptions),*];
        }
    })
}

pub fn from_term(input: TokenStream) -> Result<TokenStream> {
    let input: DeriveInput = syn::parse2(input)?;
    let (knave, shapes) = shapes(&input)?;
    let support = quote!(#knave::__private);
    let arms = shapes.iter().enumerate().map(|(number, Shape { constructor, fields, .. })| {
        let fields = fields.iter().map(|it| quote_spanned!(blame(it)=> #it: __fields.take()?));
        quote!(#number => ::core::result::Result::Ok(#constructor { #(#fields),* }))
    });
    let descriptions = shapes.iter().map(|shape| shape.description(&support));

    let (name, type_name) = (&input.ident, input.ident.to_string());
    let bounded = bounded(&input.generics, quote!(#knave::FromTerm));
    let (parameters, arguments, conditions) = bounded.split_for_impl();
    let build = quote! {
        let (__shape, mut __fields) =
            #support::Fields::of(__whole, #type_name, &[#(#descriptions),*])?;
        match __shape {
            #(#arms,)*
            _ => ::core::unreachable!("the shape is one of those given"),
        }
    };
    Ok(quote! {
        #[automatically_derived]
        impl #parameters #knave::FromTerm for #name #arguments #conditions {
            fn from_term(__term: #knave::Term) -> #support::Result<Self> {
                let __whole = #support::Part::Tree(__term);
                #build
            }

            fn read(__source: #support::Lent<'_>) -> #support::Result<Self> {
                let __whole = #support::Part::Lent(__source);
                #build
            }
        }
    })
}

/// The place of a field, for a name that the macro has declared.
fn blame(field: &syn::Member) -> proc_macro2::Span {
    proc_macro2::Span::call_site().located_at(field.span())
}

fn bounded(generics: &Generics, bound: TokenStream) -> Generics {
    let mut bounded = generics.clone();
    for parameter in generics.type_params().map(|parameter| &parameter.ident) {
        bounded.make_where_clause().predicates.push(syn::parse_quote!(#parameter: #bound));
    }
    bounded
}
