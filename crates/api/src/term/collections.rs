//! Sequences, sets and maps as lists, in the order in which Rust goes through them.

use super::convert::{FromTerm, ToTerm};
use super::transfer::Lent;
use super::tree::Term;
use crate::error::{Error, Result};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};

fn list(items: impl IntoIterator<Item: ToTerm>) -> Term {
    Term::List(items.into_iter().map(|item| item.to_term()).collect())
}

impl<T: ToTerm> ToTerm for [T] {
    fn to_term(&self) -> Term {
        list(self)
    }
}

impl<T: ToTerm> ToTerm for Vec<T> {
    fn to_term(&self) -> Term {
        list(self)
    }
}

impl<T: FromTerm> FromTerm for Vec<T> {
    fn from_term(term: Term) -> Result<Self> {
        match term {
            Term::List(items) => items.into_iter().map(T::from_term).collect(),
            _ => Err(Error::mismatch("a list", &term)),
        }
    }

    fn read(source: Lent) -> Result<Self> {
        source.items()?.map(T::read).collect()
    }
}

impl<T: ToTerm, const N: usize> ToTerm for [T; N] {
    fn to_term(&self) -> Term {
        list(self)
    }
}

impl<T: FromTerm, const N: usize> FromTerm for [T; N] {
    fn from_term(term: Term) -> Result<Self> {
        if !matches!(&term, Term::List(items) if items.len() == N) {
            return Err(Error::mismatch(&format!("a list of length {N}"), &term));
        }
        Ok(Vec::from_term(term)?.try_into().ok().expect("the length was checked"))
    }

    fn read(source: Lent) -> Result<Self> {
        match source.items() {
            Ok(items) if items.len() == N => {
                let values: Vec<T> = items.map(T::read).collect::<Result<_>>()?;
                Ok(values.try_into().ok().expect("the length was checked"))
            }
            _ => Self::from_term(source.to_term()?),
        }
    }
}

/// A row has a collection's bounds for `ToTerm` and for `FromTerm`, and what fills it from a `Vec`.
/// That is read as the type before the function.
macro_rules! collections {
    ($($collection:ty: [$($given:tt)*] [$($taken:tt)*] $row:ident $fill:expr;)*) => {$(
        impl<$($given)*> ToTerm for $collection {
            fn to_term(&self) -> Term {
                list(self)
            }
        }

        impl<$($taken)*> FromTerm for $collection {
            fn from_term(term: Term) -> Result<Self> {
                $row::from_term(term).and_then($fill)
            }

            fn read(source: Lent) -> Result<Self> {
                $row::read(source).and_then($fill)
            }
        }
    )*};
}

collections! {
    VecDeque<T>: [T: ToTerm] [T: FromTerm] Vec items::<T, Self>;
    BTreeSet<T>: [T: ToTerm] [T: FromTerm + Ord] Vec items::<T, Self>;
    HashSet<T, S>: [T: ToTerm, S] [T: FromTerm + Eq + Hash, S: BuildHasher + Default]
        Vec items::<T, Self>;
    BTreeMap<K, V>: [K: ToTerm, V: ToTerm] [K: FromTerm + Ord, V: FromTerm]
        Pairs |pairs| entries(pairs, Self::insert);
    HashMap<K, V, S>:
        [K: ToTerm, V: ToTerm, S] [K: FromTerm + Eq + Hash, V: FromTerm, S: BuildHasher + Default]
        Pairs |pairs| entries(pairs, Self::insert);
}

fn items<T, Items: FromIterator<T>>(items: Vec<T>) -> Result<Items> {
    Ok(items.into_iter().collect())
}

/// Those of a dict, or of a list of `Key-Value`.
struct Pairs<K, V>(Vec<(K, V)>);

impl<K: FromTerm, V: FromTerm> FromTerm for Pairs<K, V> {
    fn from_term(term: Term) -> Result<Self> {
        let Term::Dict(_, pairs) = term else { return Vec::from_term(term).map(Pairs) };
        let pair = |(key, value)| Ok((K::from_term(key)?, V::from_term(value)?));
        pairs.into_iter().map(pair).collect::<Result<_>>().map(Pairs)
    }

    fn read(source: Lent) -> Result<Self> {
        let Some(pairs) = source.dict_pairs()? else { return Vec::read(source).map(Pairs) };
        let pair = |[key, value]: [Lent; 2]| Ok((K::read(key)?, V::read(value)?));
        pairs.into_iter().map(pair).collect::<Result<_>>().map(Pairs)
    }
}

/// A key that comes twice is refused, since one of its values would be lost.
fn entries<K, V, Map: Default>(
    Pairs(pairs): Pairs<K, V>,
    insert: fn(&mut Map, K, V) -> Option<V>,
) -> Result<Map> {
    let mut map = Map::default();
    for (number, (key, value)) in (1_usize..).zip(pairs) {
        if insert(&mut map, key, value).is_some() {
            let message = format!("expected a map, but pair {number} repeats an earlier key");
            return Err(Error::unfit(message));
        }
    }
    Ok(map)
}
