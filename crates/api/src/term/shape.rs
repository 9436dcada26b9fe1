//! What the code of `#[derive(ToTerm, FromTerm)]` relies on.

use super::convert::FromTerm;
use super::transfer::Lent;
use super::tree::Term;
use crate::error::{Error, Result};

/// The term for a struct, or for one variant of an enum.
pub struct Shape {
    /// That of the struct or variant.
    pub rust_name: &'static str,
    /// The atom or functor. A transparent struct has none.
    pub name: Option<&'static str>,
    /// Names or positions, in the order of the term's arguments.
    pub fields: &'static [&'static str],
}

/// Lets a relation take a value apart, or build one around logic variables.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot hold logic variables",
    note = "it needs `#[derive(ToTerm)]`"
)]
pub trait Shaped {
    /// One for a struct, and one for each variant of an enum.
    const SHAPES: &'static [Shape];
}

impl Shape {
    /// `point(_,_)`.
    fn pattern(&self) -> String {
        let name = self.name.unwrap_or_default();
        let blanks = vec![Term::Variable("_".into()); self.fields.len()];
        let term = if blanks.is_empty() { Term::atom(name) } else { Term::compound(name, blanks) };
        format!("`{term}`")
    }
}

/// A term to be read. One that is still in the engine can have parts that become `Packed`.
pub enum Part<'a> {
    /// For `from_term`.
    Tree(Term),
    /// For `read`.
    Lent(Lent<'a>),
}

/// The arguments of a term, being read as the fields of a value.
pub struct Fields<'a> {
    type_name: &'static str,
    shape: &'static Shape,
    parts: std::iter::Enumerate<std::vec::IntoIter<Part<'a>>>,
}

impl<'a> Fields<'a> {
    /// Which of a type's shapes the term has, and its fields.
    pub fn of(
        whole: Part<'a>,
        type_name: &'static str,
        shapes: &'static [Shape],
    ) -> Result<(usize, Fields<'a>)> {
        let find = |name: &str, arity: usize| {
            shapes.iter().position(|shape| shape.name == Some(name) && shape.fields.len() == arity)
        };
        let is_transparent = matches!(shapes, [Shape { name: None, .. }]);
        let (number, parts) = match whole {
            Part::Lent(source) if is_transparent => (0, vec![Part::Lent(source.inside()?)]),
            Part::Lent(source) => match source.callable()? {
                Some((name, arguments)) if let Some(number) = find(name, arguments.len()) => {
                    (number, arguments.into_iter().map(Part::Lent).collect())
                }
                _ => return Err(mismatch(type_name, shapes, &source.to_term()?)),
            },
            tree if is_transparent => (0, vec![tree]),
            Part::Tree(Term::Atom(name)) if let Some(number) = find(&name, 0) => {
                (number, Vec::new())
            }
            Part::Tree(Term::Compound(name, arguments))
                if !arguments.is_empty()
                    && let Some(number) = find(&name, arguments.len()) =>
            {
                (number, arguments.into_iter().map(Part::Tree).collect())
            }
            Part::Tree(term) => return Err(mismatch(type_name, shapes, &term)),
        };
        let parts = parts.into_iter().enumerate();
        Ok((number, Fields { type_name, shape: &shapes[number], parts }))
    }

    /// The next field.
    pub fn take<T: FromTerm>(&mut self) -> Result<T> {
        let (position, part) = self.parts.next().expect("the shape has so many fields");
        let value = match part {
            Part::Tree(term) => T::from_term(term),
            Part::Lent(source) => T::read(source),
        };
        value.map_err(|error| self.blame(position, error))
    }

    #[cold]
    fn blame(&self, position: usize, error: Error) -> Error {
        let (Fields { type_name, shape, .. }, field) = (self, self.shape.fields[position]);
        error.within(&match shape.rust_name {
            name if name == *type_name => format!("field `{field}` of `{name}`"),
            variant => format!("field `{field}` of `{type_name}::{variant}`"),
        })
    }
}

#[cold]
fn mismatch(type_name: &str, shapes: &[Shape], found: &Term) -> Error {
    let patterns: Vec<String> = shapes.iter().map(Shape::pattern).collect();
    let expected = match &patterns[..] {
        [] => format!("a value of `{type_name}`, which has none"),
        [only] => only.clone(),
        [most @ .., last] => format!("{} or {last}", most.join(", ")),
    };
    Error::mismatch(&expected, found)
}
