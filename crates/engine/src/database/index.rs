//! One index of a procedure's clauses: a chain of them, in order, for each key.
//!
//! An index is built when a call first wants it, and updated in place from then on.

use super::End;
use crate::term::{Cell, Gaps, Key, Record};
use rustc_hash::FxHashMap;

pub const NONE: u32 = u32::MAX;

/// What an index takes its key from.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Aspect {
    /// A bit for each argument. With none, no clause has a key: that is the index of all clauses.
    pub arguments: u64,
    pub reach: Reach,
}

/// How far a key looks inside compounds.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Reach {
    #[default]
    Functors,
    Deep,
    /// Deep into this many arguments, whatever `arguments` says, but not at these places.
    Partial(u32, Gaps),
}

impl Aspect {
    pub fn is_partial(self) -> bool {
        matches!(self.reach, Reach::Partial(..))
    }

    #[inline(always)]
    fn combine(self, key: impl Fn(usize) -> Option<Key>) -> Option<Key> {
        let mut rest = self.arguments;
        let mut combined = (rest != 0).then_some(0u64)?;
        while rest != 0 {
            let next = key(rest.trailing_zeros() as usize)?.0;
            combined = combined.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) ^ next;
            rest &= rest - 1;
        }
        Some(Key(combined))
    }

    #[inline]
    pub fn of_call(self, arguments: &[Cell]) -> Option<Key> {
        match self.reach {
            Reach::Functors => self.combine(|at| Key::of(arguments[at])),
            Reach::Deep => self.combine(|at| Key::deep(arguments[at])),
            Reach::Partial(_, gaps) => Key::partial(arguments, gaps),
        }
    }

    #[inline]
    fn of_clause(self, record: &Record) -> Option<Key> {
        match self.reach {
            Reach::Functors => self.combine(|at| record.key(at)),
            Reach::Deep => self.combine(|at| record.deep_key(at)),
            Reach::Partial(arity, gaps) => {
                Key::partial_in_record(record.cells(), arity as usize, gaps)
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Chain {
    /// The first clause that is not erased. Erased ones before it are linked, for older cursors.
    pub first: u32,
    last: u32,
    /// How many are not erased.
    pub length: u32,
}

impl Default for Chain {
    fn default() -> Self {
        Chain { first: NONE, last: NONE, length: 0 }
    }
}

#[derive(Clone, Copy)]
struct Link {
    previous: u32,
    next: u32,
}

#[derive(Clone, Default)]
pub struct Index {
    pub aspect: Aspect,
    links: Vec<Link>,
    keyed: FxHashMap<Key, Chain>,
    /// The clauses that have a variable where the key is, and so match any.
    pub unkeyed: Chain,
}

impl Index {
    pub fn new(aspect: Aspect) -> Index {
        Index { aspect, ..Index::default() }
    }

    #[inline]
    pub fn chain(&self, key: Key) -> Chain {
        self.keyed.get(&key).copied().unwrap_or_default()
    }

    #[inline]
    pub fn after(&self, clause: u32) -> u32 {
        self.links[clause as usize].next
    }

    /// The clauses that have no key, erased or not, from the last.
    pub fn backwards(&self) -> impl Iterator<Item = u32> {
        let present = |clause: u32| (clause != NONE).then_some(clause);
        std::iter::successors(present(self.unkeyed.last), move |&it| {
            present(self.links[it as usize].previous)
        })
    }

    #[inline]
    fn chain_of<'a>(
        aspect: Aspect,
        keyed: &'a mut FxHashMap<Key, Chain>,
        unkeyed: &'a mut Chain,
        record: &Record,
    ) -> &'a mut Chain {
        aspect.of_clause(record).map_or(unkeyed, |key| keyed.entry(key).or_default())
    }

    pub fn insert(&mut self, clause: u32, record: &Record, end: End) {
        if self.links.len() <= clause as usize {
            self.links.resize(clause as usize + 1, Link { previous: NONE, next: NONE });
        }
        let chain = Index::chain_of(self.aspect, &mut self.keyed, &mut self.unkeyed, record);
        let next = if end == End::Front { chain.first } else { NONE };
        let before =
            self.links.get_mut(next as usize).map_or(&mut chain.last, |link| &mut link.previous);
        let previous = std::mem::replace(before, clause);
        if let Some(link) = self.links.get_mut(previous as usize) {
            link.next = clause;
        }
        self.links[clause as usize] = Link { previous, next };
        if chain.first == next {
            chain.first = clause;
        }
        chain.length += 1;
    }

    /// Hides a clause from new cursors, and says which are `erased` already.
    pub fn hide(&mut self, clause: u32, record: &Record, erased: impl Fn(u32) -> bool) {
        let chain = match self.aspect.of_clause(record) {
            Some(key) => self.keyed.get_mut(&key).expect("a clause is in its key's chain"),
            None => &mut self.unkeyed,
        };
        chain.length -= 1;
        if chain.first == clause {
            while chain.first != NONE && erased(chain.first) {
                chain.first = self.links[chain.first as usize].next;
            }
        }
    }

    /// Shows a hidden clause again, given which others come after it.
    pub fn restore(&mut self, clause: u32, record: &Record, is_later: impl Fn(u32) -> bool) {
        let chain = Index::chain_of(self.aspect, &mut self.keyed, &mut self.unkeyed, record);
        if chain.first == NONE || is_later(chain.first) {
            chain.first = clause;
        }
        chain.length += 1;
    }

    /// Takes a hidden clause out of its chain.
    pub fn remove(&mut self, clause: u32, record: &Record) {
        let Link { previous, next } = self.links[clause as usize];
        if let Some(link) = self.links.get_mut(previous as usize) {
            link.next = next;
        }
        if let Some(link) = self.links.get_mut(next as usize) {
            link.previous = previous;
            return;
        }
        match self.aspect.of_clause(record) {
            Some(key) if previous == NONE => _ = self.keyed.remove(&key),
            Some(key) => _ = self.keyed.entry(key).and_modify(|chain| chain.last = previous),
            None => self.unkeyed.last = previous,
        }
    }
}
