//! Keys for clause indexing. A key sums up a term in one word, and two terms with different keys
//! cannot unify.
//!
//! A key can be taken from a term in the heap or in a record. `base` is what to add to the term's
//! addresses: zero for the heap, and the start of the cells for a record.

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

    /// A hash of the first subterms of some terms, in breadth-first order, without those that
    /// `gaps` has a bit for; nothing if one of the others is a variable.
    pub fn partial(terms: &[Cell], gaps: Gaps) -> Option<Key> {
        Key::partial_within(terms, 0, gaps)
    }

    /// The same for the first `count` terms among cells that are laid out as a record.
    pub fn partial_in_record(cells: &[Cell], count: usize, gaps: Gaps) -> Option<Key> {
        Key::partial_within(&cells[..count], cells.as_ptr() as u64, gaps)
    }

    fn partial_within(terms: &[Cell], base: u64, gaps: Gaps) -> Option<Key> {
        let (mut walk, mut hash) = (Breadth::new(terms, base), 0);
        while let Some((place, term)) = walk.next() {
            if gaps.0 >> place & 1 == 0 {
                hash = mix(hash, Key::within(term, base)?.0);
                walk.enter(term);
            }
        }
        Some(Key(hash))
    }

    /// Whether this is the key of a compound term.
    pub fn is_functor(self) -> bool {
        Cell(self.0).has_tag(tag::HEADER)
    }
}

/// The subterms that a partial key ignores: a bit for each position in breadth-first order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gaps(u64);

impl Gaps {
    /// Where a call's arguments have variables, or the first terms of a record like those that the
    /// call is to be matched with.
    pub fn between(arguments: &[Cell], record: &[Cell]) -> Gaps {
        let base = record.as_ptr() as u64;
        let mut ours = Breadth::new(arguments, 0);
        let mut theirs = Breadth::new(&record[..arguments.len()], base);
        let (mut gaps, mut is_alike) = (0, true);
        while let Some((place, term)) = ours.next() {
            let other = theirs.next().filter(|_| is_alike).map(|(_, other)| other);
            let (key, other_key) = (Key::of(term), other.map(|it| Key::within(it, base)));
            if key.is_none() || other_key == Some(None) {
                gaps |= 1 << place;
                continue;
            }
            ours.enter(term);
            match other.filter(|_| other_key == Some(key)) {
                Some(other) => theirs.enter(other),
                None => is_alike &= !key.is_some_and(Key::is_functor),
            }
        }
        Gaps(gaps)
    }

    /// Whether any lies inside one of so many arguments.
    pub fn reach_inside(self, arguments: usize) -> bool {
        self.0.unbounded_shr(arguments as u32) != 0
    }
}

/// A breadth-first walk over at most 64 subterms, which enters only those that it is told to.
struct Breadth {
    queue: smallvec::SmallVec<[Cell; 64]>,
    next: usize,
    base: u64,
}

impl Breadth {
    fn new(terms: &[Cell], base: u64) -> Breadth {
        Breadth { queue: terms.iter().copied().take(64).collect(), next: 0, base }
    }

    fn next(&mut self) -> Option<(usize, Cell)> {
        let term = *self.queue.get(self.next)?;
        self.next += 1;
        // In a record, variables are never bound.
        Some((self.next - 1, if self.base == 0 { term.deref() } else { term }))
    }

    fn enter(&mut self, term: Cell) {
        if term.0 & 6 == 2 {
            let arguments = Cell(term.0 + self.base).compound().raw_arguments();
            self.queue.extend(arguments.iter().copied().take(64 - self.queue.len()));
        }
    }
}

#[inline(always)]
fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
