//! Keys for indexing: one word that any two terms that unify have in common.
//!
//! Keys are taken from terms in the heap, with a `base` of zero, and from terms in a record, whose
//! addresses are offsets from its `base`.

use super::{Cell, Functor, tag};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Key(pub u64);

/// How many subterms a deep key looks at.
const DEEP_SUBTERMS: usize = 96;

impl Key {
    pub const LIST: Key = Key(Functor::LIST.header().0);

    /// The constant or principal functor of a dereferenced term; nothing for a variable.
    #[inline(always)]
    pub fn of(term: Cell) -> Option<Key> {
        Key::within(term, 0)
    }

    #[inline(always)]
    pub(super) fn within(term: Cell, base: u64) -> Option<Key> {
        let placed = Cell(term.0.wrapping_add(base));
        if term.is_immediate() {
            Some(Key(term.0))
        } else if term.has_tag(tag::STRUCT) {
            Some(Key(placed.load(0).0))
        } else if term.has_tag(tag::LIST) {
            Some(Key::LIST)
        } else if term.has_tag(tag::BOX) {
            // The ends of the payload tell nearly all boxes apart, without a loop.
            let words = placed.load(0).raw_words();
            let ends = mix(placed.load(words.min(1)).0, placed.load(words).0.rotate_left(7));
            Some(Key(mix(ends, placed.load(0).0) << 3 | tag::BOX))
        } else {
            None
        }
    }

    /// A hash of a term's first subterms; nothing if one of those is a variable.
    pub fn deep(term: Cell) -> Option<Key> {
        Key::deep_within(term, 0)
    }

    pub(super) fn deep_within(term: Cell, base: u64) -> Option<Key> {
        let mut queue = smallvec::SmallVec::<[Cell; DEEP_SUBTERMS]>::new();
        queue.push(term);
        let (mut hash, mut next) = (0, 0);
        while let Some(&term) = queue.get(next) {
            next += 1;
            // In a record, variables are never bound.
            let term = if base == 0 { term.deref() } else { term };
            hash = mix(hash, Key::within(term, base)?.0);
            if term.0 & 6 == 2 {
                let arguments = Cell(term.0 + base).compound().raw_arguments();
                let room = DEEP_SUBTERMS - queue.len();
                arguments.iter().take(room).for_each(|&argument| queue.push(argument));
            }
        }
        Some(Key(hash))
    }

    /// Whether this is the key of a compound term.
    pub fn is_functor(self) -> bool {
        Cell(self.0).has_tag(tag::HEADER)
    }
}

#[inline(always)]
fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
