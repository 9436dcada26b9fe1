//! Tuples as `A-B-C`. One also stands for a query's several parameters or answer variables.

use super::convert::{FromTerm, ToTerm};
use super::transfer::{Lent, joined};
use super::tree::Term;
use crate::error::{Error, Result};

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

    fn read(_: Lent) -> Result<Self> {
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

            fn read(source: Lent) -> Result<Self> {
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
