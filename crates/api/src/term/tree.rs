//! The two forms in which Rust holds a term: as a tree, or packed.

/// Any Prolog term, as a tree. It prints as `writeq/1` prints it.
///
/// A term that is cyclic or more than 1,000 levels deep cannot be read as one. A list is one level,
/// however long. The constraints on a variable are left behind.
///
/// ```
/// use knave::Term;
///
/// let square = Term::compound("-", vec![Term::atom("e"), Term::Integer(4)]);
/// assert_eq!(Term::List(vec![square]).to_string(), "[e-4]");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Term {
    /// In one input or answer, equal names are one variable, except that each `_` is new. Those of
    /// an answer are named `_0`, `_1` and so on.
    Variable(String),
    /// An integer that fits.
    Integer(i64),
    /// A float.
    Float(f64),
    /// Any other integer or a rational, as Prolog writes it: `1r3`.
    Exact(String),
    /// An atom. A handle, such as a stream, comes as the atom that it prints as.
    Atom(String),
    /// A string.
    String(String),
    /// A list that ends in `[]`. Any other is a compound named `[|]`.
    List(Vec<Term>),
    /// A name and its arguments.
    Compound(String, Vec<Term>),
    /// A dict's tag, and its keys with their values. A key is an atom or an integer. Those of an
    /// answer are in standard order, and those of an input may be in any.
    Dict(Box<Term>, Vec<(Term, Term)>),
    /// For giving a [`Packed`] term back. No answer has one.
    Packed(Packed),
}

impl Term {
    /// A [`Term::Atom`].
    pub fn atom(name: impl Into<String>) -> Term {
        Term::Atom(name.into())
    }

    /// A [`Term::Compound`].
    pub fn compound(name: impl Into<String>, arguments: Vec<Term>) -> Term {
        Term::Compound(name.into(), arguments)
    }

    /// A [`Term::Dict`] with an unbound tag, and atoms for keys.
    ///
    /// ```
    /// use knave::{Engine, Query, Term};
    ///
    /// let point = Term::dict([("y", Term::Integer(2)), ("x", Term::Integer(1))]);
    /// let y = Engine::new()?.first(&Query::new(&["Point"], "get_dict(y, Point, Y)"), &point)?;
    /// assert_eq!(y, Some(2));
    /// # Ok::<(), knave::Error>(())
    /// ```
    pub fn dict(pairs: impl IntoIterator<Item = (impl Into<String>, Term)>) -> Term {
        let pairs = pairs.into_iter().map(|(key, value)| (Term::atom(key), value));
        Term::Dict(Box::new(Term::Variable("_".into())), pairs.collect())
    }

    /// The arguments, if this is a compound of that name with so many.
    pub fn arguments_of(&self, name: &str, arity: usize) -> Option<&[Term]> {
        match self {
            Term::Compound(own, arguments) if own == name && arguments.len() == arity => {
                Some(arguments)
            }
            _ => None,
        }
    }
}

/// The name of the compound that a dict is inside the engine.
pub(crate) const DICT: &str = "$dict";

/// The arguments of that compound.
pub(crate) fn dict_parts<'a>(
    tag: &'a Term,
    pairs: &'a [(Term, Term)],
) -> impl Iterator<Item = &'a Term> {
    [tag].into_iter().chain(pairs.iter().flat_map(|(key, value)| [key, value]))
}

/// A term that Rust only keeps and gives back, such as the state of a game.
///
/// It is flat, so it is quick to take, give, clone and hash, and may be of any depth. Two are equal
/// if they differ only in their variables' names. Any engine on any thread accepts it. It can be a
/// whole answer or any part of one, but cannot be made from a [`Term`].
///
/// ```
/// use knave::{Engine, Packed, Query};
///
/// let mut engine = Engine::new()?;
/// let start: Packed = engine.first(&Query::new(&[], "State = s(s(0))"), &())?.unwrap();
/// let next: Packed = engine.first(&Query::new(&["State"], "State = s(Next)"), &start)?.unwrap();
/// assert_eq!(next.to_string(), "s(0)");
/// # Ok::<(), knave::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Packed(pub(crate) knave_engine::Packed);

impl Packed {
    /// Whether it has no variables.
    pub fn is_ground(&self) -> bool {
        self.0.is_ground()
    }
}
