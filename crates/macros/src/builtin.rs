//! The expansion of `#[builtin]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Expr, ItemFn, Lit, LitStr, Meta, parse::Parser};

pub fn expand(options: TokenStream, function: TokenStream) -> syn::Result<TokenStream> {
    let mut function: ItemFn = syn::parse2(function)?;
    let identifier = function.sig.ident.clone();
    let mut name = identifier.to_string();
    let (mut iso, mut control, mut outside) = (false, false, false);
    syn::meta::parser(|option| {
        match option.path.get_ident().map(ToString::to_string).as_deref() {
            Some("name") => name = option.value()?.parse::<LitStr>()?.value(),
            Some("iso") => iso = true,
            Some("control") => control = true,
            Some("outside") => outside = true,
            _ => return Err(option.error("expected `name`, `iso`, `control` or `outside`")),
        }
        Ok(())
    })
    .parse2(options)?;

    let help = take_help(&mut function);
    let arity = function.sig.inputs.len().saturating_sub(1);
    let positions = 0..arity;
    let values: Vec<_> = (0..arity).map(|position| format_ident!("value{position}")).collect();
    let guard = outside.then(|| quote! { machine.check_not_sandboxed(#name)?; });
    Ok(quote! {
        #function

        inventory::submit! {
            crate::machine::Builtin {
                name: #name,
                arity: #arity,
                help: #help,
                iso: #iso,
                control: #control,
                run: |machine, _arguments| {
                    #guard
                    #(let #values = crate::machine::Argument::decode(machine, _arguments[#positions].deref())?;)*
                    #identifier(machine, #(#values),*)
                },
            }
        }
    })
}

/// Removes the doc comment, whose examples rustdoc would otherwise try to compile as Rust.
fn take_help(function: &mut ItemFn) -> String {
    let mut help = String::new();
    function.attrs.retain(|attribute| {
        if let Meta::NameValue(pair) = &attribute.meta
            && pair.path.is_ident("doc")
            && let Expr::Lit(literal) = &pair.value
            && let Lit::Str(line) = &literal.lit
        {
            let line = line.value();
            help.push_str(line.strip_prefix(' ').unwrap_or(&line));
            help.push('\n');
            return false;
        }
        true
    });
    help
}
