//! Rust values to and from terms.

use super::transfer::{Source, joined};
use crate::query::check_parts;
use crate::{Error, Packed, Result, Term};
use knave_syntax::parse_number;

/// A value that can be given to Prolog.
///
/// | Rust | Prolog |
/// |---|---|
/// | integers, floats | numbers |
/// | `str`, `String`, `char` | an atom; a string is also read |
/// | `bool` | `true`, `false` |
/// | slices, arrays, `Vec` | a list |
/// | `Option` | `none`, `some(Value)` |
/// | `(a, b, c)` | `A-B-C` |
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
    fn read(source: Source) -> Result<Self> {
        Self::from_term(source.to_term()?)
    }

    #[doc(hidden)]
    fn read_answer(variables: &[String], source: Source) -> Result<Self> {
        if Self::PARTS > 0 {
            check_parts(variables, Self::PARTS, "answer variables")?;
        }
        Self::read(source).map_err(|error| error.in_answer(variables))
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

    fn read(source: Source) -> Result<Self> {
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

impl<T: ToTerm + ?Sized> ToTerm for Box<T> {
    fn to_term(&self) -> Term {
        T::to_term(self)
    }
}

impl<T: FromTerm> FromTerm for Box<T> {
    fn from_term(term: Term) -> Result<Self> {
        T::from_term(term).map(Box::new)
    }

    fn read(source: Source) -> Result<Self> {
        T::read(source).map(Box::new)
    }
}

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

    fn read(source: Source) -> Result<Self> {
        match source.callable()? {
            Some(("some", arguments)) if let [value] = arguments[..] => T::read(value).map(Some),
            _ => Self::from_term(source.to_term()?),
        }
    }
}

impl<T: ToTerm> ToTerm for [T] {
    fn to_term(&self) -> Term {
        Term::List(self.iter().map(T::to_term).collect())
    }
}

impl<T: ToTerm> ToTerm for Vec<T> {
    fn to_term(&self) -> Term {
        self.as_slice().to_term()
    }
}

impl<T: FromTerm> FromTerm for Vec<T> {
    fn from_term(term: Term) -> Result<Self> {
        match term {
            Term::List(items) => items.into_iter().map(T::from_term).collect(),
            _ => Err(Error::mismatch("a list", &term)),
        }
    }

    fn read(source: Source) -> Result<Self> {
        source.items()?.map(T::read).collect()
    }
}

impl<T: ToTerm, const N: usize> ToTerm for [T; N] {
    fn to_term(&self) -> Term {
        self.as_slice().to_term()
    }
}

impl<T: FromTerm, const N: usize> FromTerm for [T; N] {
    fn from_term(term: Term) -> Result<Self> {
        if !matches!(&term, Term::List(items) if items.len() == N) {
            return Err(Error::mismatch(&format!("a list of length {N}"), &term));
        }
        Ok(Vec::from_term(term)?.try_into().ok().expect("the length was checked"))
    }

    fn read(source: Source) -> Result<Self> {
        match source.items() {
            Ok(items) if items.len() == N => {
                let values: Vec<T> = items.map(T::read).collect::<Result<_>>()?;
                Ok(values.try_into().ok().expect("the length was checked"))
            }
            _ => Self::from_term(source.to_term()?),
        }
    }
}

/// No parameters.
impl ToTerm for () {
    const PARTS: usize = 0;

    fn to_term(&self) -> Term {
        Term::List(Vec::new())
    }
}

/// An answer whose values are not wanted.
impl FromTerm for () {
    const PARTS: usize = 0;

    fn from_term(_: Term) -> Result<Self> {
        Ok(())
    }

    fn read(_: Source) -> Result<Self> {
        Ok(())
    }
}

/// The parts of `A-B-C`, last first.
fn split(whole: Term, count: usize) -> Result<Vec<Term>> {
    let lefts = std::iter::successors(Some(&whole), |term| Some(&term.arguments_of("-", 2)?[0]));
    if lefts.take(count).count() < count {
        return Err(Error::mismatch(&joined(count), &whole));
    }
    let mut parts = vec![whole];
    while parts.len() < count
        && let Some(Term::Compound(_, pair)) = parts.pop()
    {
        parts.extend(pair.into_iter().rev());
    }
    Ok(parts)
}

macro_rules! tuples {
    ($($count:literal: $($part:ident $place:tt)*;)*) => {$(
        impl<$($part: ToTerm),*> ToTerm for ($($part,)*) {
            const PARTS: usize = $count;

            fn to_term(&self) -> Term {
                let join = |left, right| Term::compound("-", vec![left, right]);
                [$(self.$place.to_term()),*].into_iter().reduce(join).expect("it has a part")
            }
        }

        impl<$($part: FromTerm),*> FromTerm for ($($part,)*) {
            const PARTS: usize = $count;

            fn from_term(term: Term) -> Result<Self> {
                let mut parts = split(term, $count)?;
                Ok(($($part::from_term(parts.pop().expect("there are so many"))?,)*))
            }

            fn read(source: Source) -> Result<Self> {
                let parts = source.parts($count)?;
                Ok(($($part::read(parts[$place])?,)*))
            }
        }
    )*};
}

tuples! {
    1: A 0;
    2: A 0 B 1;
    3: A 0 B 1 C 2;
    4: A 0 B 1 C 2 D 3;
    5: A 0 B 1 C 2 D 3 E 4;
    6: A 0 B 1 C 2 D 3 E 4 F 5;
    7: A 0 B 1 C 2 D 3 E 4 F 5 G 6;
    8: A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7;
}
