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
macro_rules! collections {
    ($($collection:ty: [$($given:tt)*] [$($taken:tt)*] $fill:expr;)*) => {$(
        impl<$($given)*> ToTerm for $collection {
            fn to_term(&self) -> Term {
                list(self)
            }
        }

        impl<$($taken)*> FromTerm for $collection {
            fn from_term(term: Term) -> Result<Self> {
                Vec::from_term(term).and_then($fill)
            }

            fn read(source: Lent) -> Result<Self> {
                Vec::read(source).and_then($fill)
            }
        }
    )*};
}

collections! {
    VecDeque<T>: [T: ToTerm] [T: FromTerm] items::<T, Self>;
    BTreeSet<T>: [T: ToTerm] [T: FromTerm + Ord] items::<T, Self>;
    HashSet<T, S>: [T: ToTerm, S] [T: FromTerm + Eq + Hash, S: BuildHasher + Default]
        items::<T, Self>;
    BTreeMap<K, V>: [K: ToTerm, V: ToTerm] [K: FromTerm + Ord, V: FromTerm]
        |pairs| entries(pairs, Self::insert);
    HashMap<K, V, S>:
        [K: ToTerm, V: ToTerm, S] [K: FromTerm + Eq + Hash, V: FromTerm, S: BuildHasher + Default]
        |pairs| entries(pairs, Self::insert);
}

fn items<T, Items: FromIterator<T>>(items: Vec<T>) -> Result<Items> {
    Ok(items.into_iter().collect())
}

/// A key that comes twice is refused, since one of its values would be lost.
fn entries<K, V, Map: Default>(
    pairs: Vec<(K, V)>,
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
