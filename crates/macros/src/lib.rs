//! Procedural macros for knave.

mod builtin;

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
