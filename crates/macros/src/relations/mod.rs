//! The expansions of `relations!` and `answers!`.
//!
//! Both parse ordinary Rust syntax and give a function that writes Prolog clauses; the API's
//! `relations` module loads those when they are first needed. Each input starts with the path of
//! the API's crate, which its `macro_rules!` wrappers supply.

mod code;
mod goal;
mod pattern;
mod scope;
mod term;

use code::{Code, code};
use proc_macro2::{Literal, Span, TokenStream, TokenTree};
use quote::quote;
use scope::{Translator, Values};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{
    Attribute, Block, Error, Expr, ExprClosure, Ident, Pat, Result, Stmt, Token, Visibility,
};

fn support(input: ParseStream) -> Result<TokenStream> {
    let knave: TokenTree = input.parse()?;
    Ok(quote!(#knave::__private))
}

pub fn relations(input: TokenStream) -> Result<TokenStream> {
    let expand = |input: ParseStream| {
        let (support, mut items) = (support(input)?, TokenStream::new());
        while !input.is_empty() {
            items.extend(input.parse::<Definition>()?.expand(&support));
        }
        Ok(items)
    };
    expand.parse2(input)
}

/// `fn name(patterns) { goals }`
struct Definition {
    attributes: Vec<Attribute>,
    is_tabled: bool,
    visibility: Visibility,
    name: Ident,
    parameters: Punctuated<Pat, Token![,]>,
    body: Block,
}

impl Parse for Definition {
    fn parse(input: ParseStream) -> Result<Definition> {
        let mut attributes = input.call(Attribute::parse_outer)?;
        let is_tabled = attributes.extract_if(.., |it| it.path().is_ident("tabled")).count() > 0;
        let (visibility, _, name) = (input.parse()?, input.parse::<Token![fn]>()?, input.parse()?);
        let parameters;
        syn::parenthesized!(parameters in input);
        let parameter = |input: ParseStream| match Pat::parse_single(input)? {
            _ if input.peek(Token![:]) => Err(input.error("a logic variable has no type")),
            pattern => Ok(pattern),
        };
        let parameters = Punctuated::parse_terminated_with(&parameters, parameter)?;
        if input.peek(Token![->]) {
            return Err(input.error("a relation returns nothing; make the result a parameter"));
        }
        Ok(Definition { attributes, is_tabled, visibility, name, parameters, body: input.parse()? })
    }
}

impl Definition {
    /// A faulty relation still gets its function, so that its callers add no errors of their own.
    fn expand(&self, support: &TokenStream) -> TokenStream {
        let Definition { attributes, visibility, name, .. } = self;
        let arity = Literal::usize_unsuffixed(self.parameters.len());
        let source = self.source(support).unwrap_or_else(Error::into_compile_error);
        quote! {
            #(#attributes)*
            #visibility fn #name() -> #support::Relation<#arity> {
                #support::Relation::__from_source({ #source })
            }
        }
    }

    fn source(&self, support: &TokenStream) -> Result<TokenStream> {
        let Definition { name, parameters, body, .. } = self;
        if goal::OPERATORS.iter().any(|operator| name == operator) {
            return Err(Error::new_spanned(name, format!("`{name}` is an operator of relations")));
        }
        let mut translator = Translator::new(support, Values::Constant);
        let head = code![own_name(), Code::arguments(translator.patterns(parameters)?)];
        let preludes = std::mem::take(&mut translator.preludes);
        // The machine indexes clauses, but not the branches inside one.
        let branches = match &body.stmts[..] {
            [Stmt::Expr(only, _)] => translator.branches(only)?.filter(|it| !it.is_empty()),
            _ => None,
        };
        let mut clauses = Code::at(name.span());
        if self.is_tabled {
            clauses = code![clauses, ":- table ", own_name(), format!("/{}. ", parameters.len())];
        }
        for branch in branches.map_or_else(|| translator.block(body).map(|it| vec![it]), Ok)? {
            let body = Code::all(preludes.iter().cloned().chain([branch]).collect());
            clauses = code![clauses, head.clone(), " :- ", body, " . "];
        }
        let values = translator.into_values();
        let write = quote!(let __values = #values; #clauses);
        Ok(source(support, &name.unraw().to_string(), name.span(), write))
    }
}

/// `engine, [fair,] [count,] |patterns| goal`, after the name of the method that is to run it.
pub fn query(input: TokenStream) -> Result<TokenStream> {
    let expand = |input: ParseStream| {
        let (support, method) = (support(input)?, input.parse::<Ident>()?);
        let usage = |span| {
            let count = if method == "run" { "[count,] " } else { "" };
            Error::new(span, format!("expected `{method}!(engine, [fair,] {count}|answer| goal)`"))
        };
        let mut parts = Vec::from_iter(Punctuated::<Expr, Token![,]>::parse_terminated(input)?);
        let last = parts.pop().ok_or_else(|| usage(Span::call_site()))?;
        let (Expr::Closure(closure), [engine, options @ ..]) = (term::bare(&last), &parts[..])
        else {
            return Err(usage(last.span()));
        };
        let (is_fair, options) = match options {
            [Expr::Path(first), rest @ ..] if first.path.is_ident("fair") => (true, rest),
            _ => (false, options),
        };
        let answers = answers(&support, engine, is_fair, closure)?;
        match options {
            [] if method == "run" => Ok(collected(&support, answers)),
            [count] if method == "run" => Ok(collected(&support, quote!(#answers.take(#count)))),
            [] => Ok(answers),
            [.., extra] => Err(usage(extra.span())),
        }
    };
    expand.parse2(input)
}

fn answers(
    support: &TokenStream,
    engine: &Expr,
    is_fair: bool,
    closure: &ExprClosure,
) -> Result<TokenStream> {
    let (patterns, types): (Vec<_>, Vec<_>) = (closure.inputs.iter())
        .map(|input| match input {
            Pat::Type(syn::PatType { pat, ty, .. }) => (&**pat, quote!(#ty)),
            _ => (input, quote!(_)),
        })
        .unzip();
    let mut translator = Translator::new(support, Values::Passed);
    let mut answer = Code::default();
    let mut goal = translator.after_preludes(|translator| {
        let parts = translator.patterns(patterns)?;
        answer = if parts.is_empty() { "[]".into() } else { term::tuple(parts) };
        translator.goal(&closure.body)
    })?;
    if is_fair {
        goal = code![
            Code::method(quote!(qualified("fair", "fair"))),
            "(",
            term::as_argument(goal),
            ")"
        ];
    }
    let result = translator.unique("answer");
    let parameters = term::list(std::mem::take(&mut translator.parameters), None);
    let head = code![own_name(), Code::arguments(vec![parameters, result.as_str().into()])];
    // The answer is made last, which keeps this clause in the trace of any error.
    let clause =
        code![Code::at(closure.span()), head, " :- ", goal, ", ", result, " = ", answer, " . "];

    let source = source(support, "run", closure.span(), quote!(#clause));
    let output = if let [only] = &types[..] { quote!(#only) } else { quote!((#(#types),*)) };
    let values = translator.into_values();
    let engine = match engine {
        Expr::Path(_) | Expr::Field(_) => quote!(#engine),
        _ => quote!((#engine)),
    };
    Ok(quote!(#engine.__relation_answers::<#output>({ #source }, #values)))
}

fn collected(support: &TokenStream, answers: TokenStream) -> TokenStream {
    quote!(#answers.collect::<#support::Result<::std::vec::Vec<_>>>())
}

fn own_name() -> Code {
    Code::method(quote!(own_name()))
}

/// Statements that give a `&'static Source`. Being an item, it cannot capture a local or a type
/// parameter, so it is right for every call that reaches it.
fn source(support: &TokenStream, name: &str, span: Span, write: TokenStream) -> TokenStream {
    let file = span.unwrap().file();
    quote! {
        static __SOURCE: #support::Source =
            #support::Source::new(::core::module_path!(), #name, #file, |__writer| { #write });
        &__SOURCE
    }
}
