//! Procedural macros for knave.

mod builtin;
mod derive;
mod relations;

use proc_macro::TokenStream;

/// Declares a built-in predicate of the engine: its argument checks, registration and help.
///
/// The function takes `&mut Machine` and then one parameter for each argument, whose type says
/// what the argument must be. The doc comment is the help text. Options:
///
/// - `name = "=.."`: the predicate's name, where it is not the function's.
/// - `iso`: programs may not redefine it.
/// - `control`: it may leave a choice point or continue as another goal, so it is never inlined.
/// - `outside`: it reaches files, processes or the environment, so a sandbox refuses it.
#[proc_macro_attribute]
pub fn builtin(options: TokenStream, function: TokenStream) -> TokenStream {
    builtin::expand(options.into(), function.into())
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

/// Derives `ToTerm`: a struct or variant is a compound of its fields, or an atom if it has none.
///
/// The functor is the Rust name in snake case, and the arguments are the fields in the order of
/// their declaration, so `Point { x: 1, y: 2 }` is `point(1, 2)`. Options go in `#[knave(..)]`:
///
/// | Option | On | Meaning |
/// |---|---|---|
/// | `rename = "name"` | a struct or a variant | The atom or functor |
/// | `transparent` | a struct with one field | The term is that of the field |
/// | `crate = "path"` | a struct or an enum | Where knave is, if not at `::knave` |
#[proc_macro_derive(ToTerm, attributes(knave))]
pub fn to_term(input: TokenStream) -> TokenStream {
    derive::to_term(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Derives `FromTerm`, which reads the terms that [`ToTerm`](derive@ToTerm) gives, and takes the
/// same options. A mismatch names the field that it is in, and the terms that would have fitted.
#[proc_macro_derive(FromTerm, attributes(knave))]
pub fn from_term(input: TokenStream) -> TokenStream {
    derive::from_term(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// What `knave::relations!` expands to, and where it is documented.
#[proc_macro]
pub fn relations(input: TokenStream) -> TokenStream {
    relations::relations(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// What `knave::run!` and `knave::answers!` expand to, and where they are documented.
#[proc_macro]
pub fn query(input: TokenStream) -> TokenStream {
    relations::query(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}
