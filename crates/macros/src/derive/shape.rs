//! What term each struct or variant of a type stands for.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Attribute, Data, DeriveInput, Error, Fields, Ident, LitStr, Member, Path, Result};

/// A struct, or one variant of an enum.
pub struct Shape {
    /// `Self` or `Self::Variant`.
    pub constructor: TokenStream,
    rust_name: Ident,
    /// The atom or functor. A transparent struct has none.
    pub name: Option<String>,
    pub fields: Vec<Member>,
}

impl Shape {
    /// The same, as the `Shape` that the API has at run time.
    pub fn description(&self, support: &TokenStream) -> TokenStream {
        let rust_name = self.rust_name.unraw().to_string();
        let name = self.name.as_ref().map_or(quote!(None), |name| quote!(Some(#name)));
        let fields = self.fields.iter().map(field_name);
        quote! {
            #support::Shape {
                rust_name: #rust_name,
                name: ::core::option::Option::#name,
                fields: &[#(#fields),*],
            }
        }
    }
}

pub fn field_name(field: &Member) -> String {
    match field {
        Member::Named(name) => name.unraw().to_string(),
        Member::Unnamed(position) => position.index.to_string(),
    }
}

/// The path of the knave crate, and the type's shapes.
pub fn shapes(input: &DeriveInput) -> Result<(Path, Vec<Shape>)> {
    let mut options = Options::default();
    let shapes = match &input.data {
        Data::Struct(data) => {
            options.read(&input.attrs, "a struct", &["rename", "transparent", "crate"])?;
            vec![shape(quote!(Self), &input.ident, &data.fields, &options)?]
        }
        Data::Enum(data) => {
            options.read(&input.attrs, "an enum", &["crate"])?;
            let mut shapes = Vec::new();
            for variant in &data.variants {
                let (name, mut options) = (&variant.ident, Options::default());
                options.read(&variant.attrs, "a variant", &["rename"])?;
                let shape = shape(quote!(Self::#name), name, &variant.fields, &options)?;
                check_distinct(&shape, &shapes)?;
                shapes.push(shape);
            }
            shapes
        }
        Data::Union(data) => {
            return Err(Error::new_spanned(data.union_token, "a union has no term; use an enum"));
        }
    };
    Ok((options.knave.unwrap_or_else(|| syn::parse_quote!(::knave)), shapes))
}

fn shape(
    constructor: TokenStream,
    rust_name: &Ident,
    fields: &Fields,
    options: &Options,
) -> Result<Shape> {
    let mut attributes = fields.iter().flat_map(|field| &field.attrs);
    if let Some(attribute) = attributes.find(|attribute| attribute.path().is_ident("knave")) {
        return Err(Error::new_spanned(
            attribute,
            "a field takes no options: terms go by position",
        ));
    }
    let name = match (&options.rename, options.is_transparent) {
        (Some(name), true) => {
            return Err(Error::new_spanned(name, "a transparent struct has no name to change"));
        }
        (None, true) if fields.len() != 1 => {
            return Err(Error::new_spanned(
                rust_name,
                "a transparent struct has exactly one field",
            ));
        }
        (None, true) => None,
        (Some(name), false) => Some(name.value()),
        (None, false) => Some(rust_name.unraw().to_string().to_snake_case()),
    };
    Ok(Shape {
        constructor,
        rust_name: rust_name.clone(),
        name,
        fields: fields.members().collect(),
    })
}

fn check_distinct(shape: &Shape, earlier: &[Shape]) -> Result<()> {
    let is_alike = |it: &&Shape| it.name == shape.name && it.fields.len() == shape.fields.len();
    let Some(twin) = earlier.iter().find(is_alike) else { return Ok(()) };
    let message = format!(
        "`{}` and `{}` would be the same term; give one #[knave(rename = \"..\")]",
        twin.rust_name, shape.rust_name
    );
    Err(Error::new_spanned(&shape.rust_name, message))
}

#[derive(Default)]
struct Options {
    rename: Option<LitStr>,
    is_transparent: bool,
    knave: Option<Path>,
}

impl Options {
    fn read(&mut self, attributes: &[Attribute], owner: &str, allowed: &[&str]) -> Result<()> {
        let mut seen = Vec::new();
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("knave")) {
            attribute.parse_nested_meta(|option| {
                let Some(&name) = allowed.iter().find(|name| option.path.is_ident(name)) else {
                    let allowed = allowed.join("`, `");
                    return Err(option.error(format!("{owner} takes only `{allowed}`")));
                };
                if seen.contains(&name) {
                    return Err(option.error(format!("`{name}` is given twice")));
                }
                seen.push(name);
                match name {
                    "rename" => self.rename = Some(option.value()?.parse()?),
                    "crate" => self.knave = Some(option.value()?.parse::<LitStr>()?.parse()?),
                    _ => self.is_transparent = true,
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}
