//! Rust values to and from terms: the two traits, and the types that hold one value.

use super::transfer::Lent;
use super::tree::{Packed, Term};
use crate::error::{Error, Result};
use knave_syntax::parse_number;
use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

/// A value that can be given to Prolog.
///
/// | Rust | Prolog |
/// |---|---|
/// | integers, floats | numbers |
/// | `str`, `String`, `char` | an atom; a string is also read |
/// | `bool` | `true`, `false` |
/// | slices, arrays, `Vec`, `VecDeque`, sets | a list |
/// | maps | a list of `Key-Value`; a dict is also read |
/// | `Option` | `none`, `some(Value)` |
/// | `(a, b, c)` | `A-B-C` |
/// | `&`, `Box`, `Rc`, `Arc`, `Cow` | what it holds |
///
/// ```
/// use knave::ToTerm;
///
/// assert_eq!([(1, Some("Ann")), (2, None)].to_term().to_string(), "[1-some('Ann'),2-none]");
/// ```
pub trait ToTerm {
    /// The term for this value.
    fn to_term(&self) -> Term;

    /// How many variables or arguments it fills.
    #[doc(hidden)]
    const PARTS: usize = 1;
}

/// A value that can be taken from Prolog, as [`ToTerm`] lays out.
///
/// ```
/// use knave::{Error, FromTerm, Term};
///
/// struct Digit(u8);
///
/// impl FromTerm for Digit {
///     fn from_term(term: Term) -> Result<Digit, Error> {
///         match term {
///             Term::Integer(value @ 0..=9) => Ok(Digit(value as u8)),
///             _ => Err(Error::mismatch("a digit", &term)),
///         }
///     }
/// }
///
/// let error = Digit::from_term(Term::Integer(12)).err().unwrap();
/// assert_eq!(error.to_string(), "expected a digit, found `12`");
/// ```
pub trait FromTerm: Sized {
    /// The value for this term, or an [`Error::mismatch`].
    fn from_term(term: Term) -> Result<Self>;

    #[doc(hidden)]
    const PARTS: usize = 1;

    /// Reads from the engine, where a part may be wanted as [`Packed`] and not as a tree.
    #[doc(hidden)]
    fn read(source: Lent) -> Result<Self> {
        Self::from_term(source.to_term()?)
    }

    #[doc(hidden)]
    fn read_answer(variables: &[String], source: Lent) -> Result<Self> {
        if Self::PARTS > 0 {
            check_parts(variables, Self::PARTS, "answer variables")?;
        }
        Self::read(source).map_err(|error| error.in_answer(variables))
    }
}

/// One variable may hold a whole tuple. Otherwise there must be a variable for each part.
#[inline]
pub(crate) fn check_parts(names: &[impl AsRef<str>], parts: usize, role: &str) -> Result<()> {
    if names.len() == parts || names.len() == 1 && parts > 0 {
        return Ok(());
    }
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    let values = if parts == 1 { "value" } else { "values" };
    let names = names.join(", ");
    Err(Error::unfit(format!(
        "the query's {role} are ({names}), but its type has {parts} {values}"
    )))
}

impl Packed {
    /// Reads it as a Rust value.
    pub fn unpack<T: FromTerm>(&self) -> Result<T> {
        self.0.inspect(|held| Lent::lend(held, T::read))
    }
}

impl ToTerm for Term {
    fn to_term(&self) -> Term {
        self.clone()
    }
}

impl FromTerm for Term {
    fn from_term(term: Term) -> Result<Self> {
        Ok(term)
    }
}

impl ToTerm for Packed {
    fn to_term(&self) -> Term {
        Term::Packed(self.clone())
    }
}

impl FromTerm for Packed {
    fn from_term(term: Term) -> Result<Self> {
        match term {
            Term::Packed(packed) => Ok(packed),
            _ => Err(Error::unfit("a `Packed` is read from an answer, and not from a `Term`")),
        }
    }

    fn read(source: Lent) -> Result<Self> {
        source.pack()
    }
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl ToTerm for $integer {
            fn to_term(&self) -> Term {
                i64::try_from(*self).map_or_else(|_| Term::Exact(self.to_string()), Term::Integer)
            }
        }

        impl FromTerm for $integer {
            fn from_term(term: Term) -> Result<Self> {
                let value = match &term {
                    Term::Integer(value) => Self::try_from(*value).ok(),
                    Term::Exact(text) => text.parse().ok(),
                    _ => return Err(Error::mismatch("an integer", &term)),
                };
                let range = || format!("an integer from {} to {}", Self::MIN, Self::MAX);
                value.ok_or_else(|| Error::mismatch(&range(), &term))
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl ToTerm for $float {
            fn to_term(&self) -> Term {
                Term::Float((*self).into())
            }
        }

        /// Any number is read, as the nearest float, unless it is too large.
        impl FromTerm for $float {
            fn from_term(term: Term) -> Result<Self> {
                let value = match &term {
                    Term::Float(value) if !value.is_finite() => return Ok(*value as Self),
                    Term::Float(value) => *value as Self,
                    Term::Integer(value) => *value as Self,
                    Term::Exact(text) if let Ok(exact) = parse_number(text) => exact.to_f64() as Self,
                    _ => return Err(Error::mismatch("a float", &term)),
                };
                let range = concat!("a number that fits `", stringify!($float), "`");
                if value.is_finite() { Ok(value) } else { Err(Error::mismatch(range, &term)) }
            }
        }
    )*};
}

floats!(f32 f64);

impl ToTerm for bool {
    fn to_term(&self) -> Term {
        Term::Atom(self.to_string())
    }
}

impl FromTerm for bool {
    fn from_term(term: Term) -> Result<Self> {
        parsed(term, "a boolean")
    }
}

impl ToTerm for char {
    fn to_term(&self) -> Term {
        Term::Atom(self.to_string())
    }
}

impl FromTerm for char {
    fn from_term(term: Term) -> Result<Self> {
        parsed(term, "a character")
    }
}

fn parsed<T: std::str::FromStr>(term: Term, expected: &str) -> Result<T> {
    let value = match &term {
        Term::Atom(text) | Term::String(text) => text.parse().ok(),
        _ => None,
    };
    value.ok_or_else(|| Error::mismatch(expected, &term))
}

impl ToTerm for str {
    fn to_term(&self) -> Term {
        Term::atom(self)
    }
}

impl ToTerm for String {
    fn to_term(&self) -> Term {
        Term::atom(self)
    }
}

impl FromTerm for String {
    fn from_term(term: Term) -> Result<Self> {
        match term {
            Term::Atom(text) | Term::String(text) => Ok(text),
            _ => Err(Error::mismatch("an atom or a string", &term)),
        }
    }
}

impl<T: ToTerm + ?Sized> ToTerm for &T {
    const PARTS: usize = T::PARTS;

    fn to_term(&self) -> Term {
        T::to_term(self)
    }
}

impl<T: ToTerm + ToOwned + ?Sized> ToTerm for Cow<'_, T> {
    const PARTS: usize = T::PARTS;

    fn to_term(&self) -> Term {
        T::to_term(self)
    }
}

impl<T: ToOwned<Owned: FromTerm> + ?Sized> FromTerm for Cow<'_, T> {
    const PARTS: usize = T::Owned::PARTS;

    fn from_term(term: Term) -> Result<Self> {
        T::Owned::from_term(term).map(Cow::Owned)
    }

    fn read(source: Lent) -> Result<Self> {
        T::Owned::read(source).map(Cow::Owned)
    }
}

macro_rules! pointers {
    ($($pointer:ident)*) => {$(
        impl<T: ToTerm + ?Sized> ToTerm for $pointer<T> {
            const PARTS: usize = T::PARTS;

            fn to_term(&self) -> Term {
                T::to_term(self)
            }
        }

        impl<T: FromTerm> FromTerm for $pointer<T> {
            const PARTS: usize = T::PARTS;

            fn from_term(term: Term) -> Result<Self> {
                T::from_term(term).map($pointer::new)
            }

            fn read(source: Lent) -> Result<Self> {
                T::read(source).map($pointer::new)
            }

            fn read_answer(variables: &[String], source: Lent) -> Result<Self> {
                T::read_answer(variables, source).map($pointer::new)
            }
        }
    )*};
}

pointers!(Box Rc Arc);

impl<T: ToTerm> ToTerm for Option<T> {
    fn to_term(&self) -> Term {
        match self {
            Some(value) => Term::compound("some", vec![value.to_term()]),
            None => Term::atom("none"),
        }
    }
}

impl<T: FromTerm> FromTerm for Option<T> {
    fn from_term(term: Term) -> Result<Self> {
        match term {
            Term::Atom(name) if name == "none" => Ok(None),
            Term::Compound(name, mut arguments) if name == "some" && arguments.len() == 1 => {
                T::from_term(arguments.remove(0)).map(Some)
            }
            _ => Err(Error::mismatch("`none` or `some(_)`", &term)),
        }
    }

    fn read(source: Lent) -> Result<Self> {
        match source.callable()? {
            Some(("some", arguments)) if let [value] = arguments[..] => T::read(value).map(Some),
            _ => Self::from_term(source.to_term()?),
        }
    }
}
