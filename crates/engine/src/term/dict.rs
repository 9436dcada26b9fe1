//! Dicts. One is a compound with its tag, and then each key and its value, in the standard order of keys.
//!
//! So two dicts with the same keys unify as compounds do, on any machine.

use super::{Atoms, Cell, Functor, Heap, atoms, compare};

/// Up to so many keys, looking at each is quicker than comparing their texts.
const FEW_KEYS: usize = 32;

#[derive(Clone, Copy)]
pub struct Dict(&'static [Cell]);

impl Dict {
    #[inline]
    pub fn of(term: Cell) -> Option<Dict> {
        let compound =
            term.as_compound().filter(|it| it.name() == atoms::DICT && it.arity() % 2 == 1)?;
        Some(Dict(compound.raw_arguments()))
    }

    pub fn tag(self) -> Cell {
        self.0[0].deref()
    }

    pub fn pairs(self) -> impl ExactSizeIterator<Item = [Cell; 2]> + Clone {
        self.0[1..].as_chunks().0.iter().map(|pair: &[Cell; 2]| pair.map(Cell::deref))
    }

    /// The number of a dereferenced key among the pairs.
    #[inline]
    pub fn place(self, heap: &Heap, atoms: &Atoms, key: Cell) -> Option<usize> {
        let pairs: &[[Cell; 2]] = self.0[1..].as_chunks().0;
        if pairs.len() <= FEW_KEYS {
            // Keys are stored as they are, unless a program has put the compound together itself.
            let is_it = |pair: &[Cell; 2]| pair[0] == key;
            return pairs
                .iter()
                .position(is_it)
                .or_else(|| pairs.iter().position(|pair| pair[0].deref() == key));
        }
        pairs.binary_search_by(|pair| compare(heap, atoms, pair[0], key)).ok()
    }

    pub fn pair(self, place: usize) -> [Cell; 2] {
        [1, 2].map(|offset| self.0[offset + 2 * place].deref())
    }

    pub fn value(self, place: usize) -> Cell {
        self.pair(place)[1]
    }
}

/// Sorts pairs by key, and keeps the order of those with one key.
pub fn sort_pairs(heap: &Heap, atoms: &Atoms, pairs: &mut [[Cell; 2]]) {
    pairs.sort_by(|one, other| compare(heap, atoms, one[0], other[0]));
}

impl Heap {
    /// The pairs must be sorted, with no key twice.
    pub fn dict(&mut self, tag: Cell, pairs: &[[Cell; 2]]) -> Cell {
        if 2 * pairs.len() >= Functor::MAX_ARITY {
            super::heap::exhausted();
        }
        let (term, cells) = self.open(Functor::new(atoms::DICT, 1 + 2 * pairs.len()));
        cells[0] = tag;
        cells[1..].copy_from_slice(pairs.as_flattened());
        term
    }

    /// A copy of a dict with other values, each given with the number of its pair.
    #[inline]
    pub fn dict_with(&mut self, dict: Dict, values: &[(usize, Cell)]) -> Cell {
        let (term, cells) = self.open(Functor::new(atoms::DICT, dict.0.len()));
        cells.copy_from_slice(dict.0);
        values.iter().for_each(|&(place, value)| cells[2 + 2 * place] = value);
        term
    }
}
