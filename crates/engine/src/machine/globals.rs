//! Global variables, for b_setval/2 and nb_setval/2. Each value is an argument of a *holder* term
//! on the heap. So setting one works as setarg/3 or nb_setarg/3 does, and reading one copies
//! nothing.

use crate::term::{Atom, Attributes, Cell, Compound, Copier, Heap, Record, atoms};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Globals {
    /// Each holds its value, whether it has one, and whether b_setval/2 has ever set it.
    holders: FxHashMap<Atom, Cell>,
}

impl Globals {
    pub fn visit_roots(&mut self, visit: &mut dyn FnMut(&mut Cell)) {
        self.holders.values_mut().for_each(visit);
    }

    pub fn names(&self) -> impl Iterator<Item = Atom> {
        self.holders.keys().copied()
    }

    pub fn value(&self, name: Atom) -> Option<Cell> {
        let [value, is_set, _] = self.holders.get(&name)?.unpack(atoms::MINUS)?;
        (is_set == Cell::TRUE).then_some(value)
    }

    /// Sets a variable until backtracking.
    pub fn set(&mut self, heap: &mut Heap, name: Atom, value: Cell) {
        let holder = self.holder(heap, name);
        heap.set_argument(holder, 0, value);
        if holder.argument(1) != Cell::TRUE {
            heap.set_argument(holder, 1, Cell::TRUE);
        }
        heap.set_argument_for_good(holder, 2, Cell::TRUE);
    }

    /// Sets a variable so that backtracking does not undo it.
    pub fn set_for_good(&mut self, heap: &mut Heap, name: Atom, value: Cell) {
        let mut holder = self.holder(heap, name);
        // Backtracking would undo b_setval/2 over the new value, so it gets a new holder.
        if holder.argument(2) == Cell::TRUE {
            self.remove(name);
            holder = self.holder(heap, name);
        }
        heap.set_argument_for_good(holder, 0, value);
        heap.set_argument_for_good(holder, 1, Cell::TRUE);
    }

    pub fn remove(&mut self, name: Atom) {
        self.holders.remove(&name);
    }

    /// A copy of each value that is set.
    pub fn recorded(&self, heap: &Heap, copier: &mut Copier) -> Vec<(Atom, Record)> {
        let set = self.names().filter_map(|name| Some((name, self.value(name)?)));
        set.map(|(name, value)| (name, copier.record(heap, &[value], Attributes::Keep))).collect()
    }

    fn holder(&mut self, heap: &mut Heap, name: Atom) -> Compound {
        let holder = *self.holders.entry(name).or_insert_with(|| {
            let holder = heap.compound(atoms::MINUS, &[Cell::NIL; 3]);
            heap.freeze();
            holder
        });
        holder.as_compound().expect("it was made so")
    }
}
