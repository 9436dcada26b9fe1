//! Terms that can pass between machines. Each machine has its own atom table, so a packed term is a
//! record together with the text of its atoms.
//!
//! The bytes are a count of names, a flag for ground, each name after its length, and then the
//! record's cells, whose atoms number those names. Names come in order of first use, so two terms
//! have the same bytes exactly when they are variants.

use super::{Atom, Atoms, Cell, Copier, Heap, atoms, tag};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::Arc;

/// These keep their numbers, since they are told from other atoms by number and not by text.
const UNSPELT: [Atom; 2] = [atoms::NIL, atoms::CONS];
const HEADER: usize = 5;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Packed(Arc<[u8]>);

/// Rewrites each atom among cells that are laid out as a record, and adds `base` to each address.
fn translate(cells: &mut [Cell], base: u64, mut rename: impl FnMut(usize) -> usize) {
    let mut position = 0;
    while let Some(cell) = cells.get_mut(position) {
        position += 1 + cell.raw_words();
        if cell.holds_address() {
            cell.0 += base;
        } else if cell.has_tag(tag::ATOM) || cell.0 & 15 == tag::HEADER {
            cell.0 = (rename((cell.0 >> 32) as usize) as u64) << 32 | u64::from(cell.0 as u32);
        }
    }
}

impl Packed {
    /// Nothing if, with all its sharing undone, the term has more than `most` cells.
    pub(crate) fn new(atoms: &Atoms, term: Cell, most: usize) -> Option<Packed> {
        let (mut cells, mut variables) = (Vec::with_capacity(96), Vec::new());
        Copier::default().flatten(&[term], most, &mut cells, &mut variables).then_some(())?;
        let mut bytes = Vec::with_capacity(8 * cells.len() + 256);
        bytes.resize(HEADER, 0);
        let mut numbers = FxHashMap::with_capacity_and_hasher(24, Default::default());
        numbers.extend(UNSPELT.map(|atom| (atom.index(), atom.index())));
        translate(&mut cells, 0, |index| {
            let next = numbers.len();
            *numbers.entry(index).or_insert_with(|| {
                let text = atoms.text(Atom::from_index(index));
                bytes.extend(text.len().to_le_bytes());
                bytes.extend(text.as_bytes());
                next
            })
        });
        bytes[..4].copy_from_slice(&((numbers.len() - UNSPELT.len()) as u32).to_le_bytes());
        bytes[4] = u8::from(variables.is_empty());
        bytes.extend(cells.iter().flat_map(|cell| cell.0.to_le_bytes()));
        Some(Packed(bytes.into()))
    }

    pub fn is_ground(&self) -> bool {
        self.0[4] == 1
    }

    pub(crate) fn load(&self, atoms: &mut Atoms, heap: &mut Heap) -> Cell {
        self.lay_out(atoms, |count| heap.allocate(count))
    }

    /// Lends `user` the term with an atom table of its own, outside any machine.
    pub(crate) fn open<T>(&self, user: impl FnOnce(&Atoms, Cell) -> T) -> T {
        let (mut atoms, mut cells) = (Atoms::default(), vec![Cell(0); self.0.len() / 8]);
        let term = self.lay_out(&mut atoms, |count| &mut cells[..count]);
        user(&atoms, term)
    }

    fn lay_out<'a>(&self, atoms: &mut Atoms, space: impl FnOnce(usize) -> &'a mut [Cell]) -> Cell {
        const WHOLE: &str = "`new` wrote these bytes";
        let count = u32::from_le_bytes(*self.0.first_chunk().expect(WHOLE));
        let mut rest = &self.0[HEADER..];
        let mut names: SmallVec<[Atom; 32]> = UNSPELT.into_iter().collect();
        for _ in 0..count {
            let (length, after) = rest.split_first_chunk().expect(WHOLE);
            let (text, after) = after.split_at(usize::from_le_bytes(*length));
            names.push(atoms.transient(str::from_utf8(text).expect(WHOLE)));
            rest = after;
        }
        let words = rest.as_chunks().0;
        let cells = space(words.len());
        cells.iter_mut().zip(words).for_each(|(cell, &word)| cell.0 = u64::from_le_bytes(word));
        translate(cells, cells.as_ptr() as u64, |number| names[number].index());
        cells[0]
    }
}
