//! Which names are logic variables, and which are left to Rust.
//!
//! Beside the Prolog, the macros emit a *shadow*: a Rust block with the relation's own nesting, in
//! which each logic variable is a local, each use mentions it, and each Rust value is computed.
//! So rustc resolves every name, and a misspelt or unused variable gets its usual message.

use super::code::Code;
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use std::collections::HashSet;
use syn::Ident;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

/// How a Rust value reaches the clause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Values {
    /// Written into it, once.
    Constant,
    /// As an argument, on each call.
    Passed,
}

pub struct Translator {
    /// The API's `__private` module.
    pub support: TokenStream,
    /// The goals that the terms translated so far need before them: arithmetic and projections.
    pub preludes: Vec<Code>,
    /// The variables that take the values that are passed.
    pub parameters: Vec<Code>,
    values: Values,
    value_count: usize,
    /// The logic variables in sight with their Prolog names, innermost last.
    visible: Vec<(Ident, String)>,
    taken: HashSet<String>,
    shadow: TokenStream,
}

impl Translator {
    pub fn new(support: &TokenStream, values: Values) -> Translator {
        Translator {
            support: support.clone(),
            preludes: Vec::new(),
            parameters: Vec::new(),
            values,
            value_count: 0,
            visible: Vec::new(),
            taken: HashSet::new(),
            shadow: TokenStream::new(),
        }
    }

    /// An expression for the array of Rust values, as terms.
    pub fn into_values(self) -> TokenStream {
        let Translator { support, shadow, value_count, .. } = self;
        quote!({
            let mut __values = #support::Values::with_capacity(#value_count);
            #shadow
            __values
        })
    }

    pub fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, depth) = (std::mem::take(&mut self.shadow), self.visible.len());
        let result = work(self);
        let inner = &self.shadow;
        self.shadow = quote!(#outer { #inner });
        self.visible.truncate(depth);
        result
    }

    /// A Prolog variable that no other has the name of, and that looks like `hint`.
    pub fn unique(&mut self, hint: &str) -> String {
        let mut stem = hint.to_owned();
        match stem.get_mut(..1).filter(|first| first.is_ascii()) {
            Some(first) => first.make_ascii_uppercase(),
            None => stem.insert(0, '_'),
        }
        let (mut name, mut count) = (stem.clone(), 1);
        while !self.taken.insert(name.clone()) {
            count += 1;
            name = format!("{stem}_{count}");
        }
        name
    }

    pub fn declare(&mut self, name: &Ident) -> Code {
        let (variable, support) = (self.unique(&name.unraw().to_string()), &self.support);
        self.shadow.extend(quote!(let #name = #support::LogicVariable;));
        self.visible.push((name.clone(), variable.clone()));
        variable.into()
    }

    /// The logic variable of this name, if there is one.
    pub fn mention(&mut self, name: &Ident) -> Option<Code> {
        let (_, variable) = self.visible.iter().rfind(|(declared, _)| declared == name)?;
        self.shadow.extend(quote!(let _ = &#name;));
        Some(variable.as_str().into())
    }

    pub fn rust_value(&mut self, value: &impl ToTokens) -> Code {
        let (number, place) = (self.value_count, Span::call_site().located_at(value.span()));
        self.value_count += 1;
        self.shadow.extend(quote_spanned!(place=> __values.push(&(#value));));
        if self.values == Values::Constant {
            return Code::method(quote!(constant(&__values, #number)));
        }
        let name = syn::parse2::<Ident>(value.to_token_stream());
        let variable = self.unique(&name.map_or("value".to_owned(), |it| it.unraw().to_string()));
        self.parameters.push(variable.as_str().into());
        variable.into()
    }

    /// Whether an expression may hold something that Rust cannot compute.
    pub fn is_logical(&self, expression: &impl ToTokens) -> bool {
        let mut is_member = false;
        let mut is_range = false;
        expression.to_token_stream().into_iter().any(|token| {
            let found = match &token {
                TokenTree::Group(group) => self.is_logical(&group.stream()),
                TokenTree::Ident(name) if !is_member => {
                    ["_", "prolog", "project"].iter().any(|word| name == word)
                        || self.visible.iter().any(|(declared, _)| declared == name)
                }
                _ => false,
            };
            // The `x` of `point.x` is no variable, but that of `0..x` is.
            let is_dot = matches!(&token, TokenTree::Punct(it) if it.as_char() == '.');
            (is_member, is_range) = (is_dot && !is_range, is_dot);
            found
        })
    }
}
