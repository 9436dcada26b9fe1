//! What the code of `#[derive(ToTerm, FromTerm)]` relies on.

use crate::{Error, FromTerm, Result, Term};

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
    fn fits(&self, term: &Term) -> bool {
        match (self.name, term) {
            (None, _) => true,
            (Some(name), Term::Atom(atom)) => self.fields.is_empty() && name == atom,
            (Some(name), _) => term.arguments_of(name, self.fields.len()).is_some(),
        }
    }

    /// `point(_,_)`.
    fn pattern(&self) -> String {
        let name = self.name.unwrap_or_default();
        let blanks = vec![Term::Variable("_".into()); self.fields.len()];
        let term = if blanks.is_empty() { Term::atom(name) } else { Term::compound(name, blanks) };
        format!("`{term}`")
    }
}

/// The arguments of a term, being read as the fields of a value.
pub struct Fields {
    type_name: &'static str,
    shape: &'static Shape,
    terms: std::iter::Enumerate<std::vec::IntoIter<Term>>,
}

impl Fields {
    /// Which of a type's shapes the term has, and its fields.
    pub fn of(
        term: Term,
        type_name: &'static str,
        shapes: &'static [Shape],
    ) -> Result<(usize, Fields)> {
        let Some(number) = shapes.iter().position(|shape| shape.fits(&term)) else {
            let patterns: Vec<String> = shapes.iter().map(Shape::pattern).collect();
            let expected = match &patterns[..] {
                [] => format!("a value of `{type_name}`, which has none"),
                [only] => only.clone(),
                [most @ .., last] => format!("{} or {last}", most.join(", ")),
            };
            return Err(Error::mismatch(&expected, &term));
        };
        let terms = match (shapes[number].name, term) {
            (None, term) => vec![term],
            (_, Term::Compound(_, arguments)) => arguments,
            _ => Vec::new(),
        };
        let terms = terms.into_iter().enumerate();
        Ok((number, Fields { type_name, shape: &shapes[number], terms }))
    }

    /// The next field.
    pub fn take<T: FromTerm>(&mut self) -> Result<T> {
        let (position, term) = self.terms.next().expect("the shape has so many fields");
        T::from_term(term).map_err(|error| self.blame(position, error))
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
