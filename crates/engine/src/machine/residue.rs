//! The *residue* of a goal: the variables to which it has given attributes or constraints.
//!
//! call_residue_vars/2 lists them. Whatever reports a verdict needs them too, since a goal that
//! succeeds with constraints pending has not been shown true; `library/system/settling.pl` settles
//! those. They are noted only while someone wants them, in a chain that backtracking restores.

use super::Machine;
use crate::term::{Cell, Compound, Subterms, atoms};
use rustc_hash::FxHashSet;

/// The least number of notes between two prunings.
const LEAST_ROOM: usize = 1024;

/// The arguments of the holder. The notes are a chain `'$residue'(Variable, Time, Older)`.
const PURPOSE: usize = 0;
const NOTES: usize = 1;
/// The time at which [`Machine::fresh_residue`] was last called.
const SEEN: usize = 2;

/// As a purpose: a verdict, for which a variable that has no more than a domain does not matter.
/// The others are `true`, for call_residue_vars/2, and `false`.
const VERDICT: Cell = Cell::atom(atoms::RESIDUE);

#[derive(Default)]
pub struct Residue {
    holder: Option<Cell>,
    /// How many more notes there can be before they are pruned.
    room: usize,
    /// How many notes there have ever been. A mark is such a time.
    time: usize,
    /// Whether anyone asks what has become pending since a mark. Binding a variable then counts.
    pub has_marks: bool,
}

impl Residue {
    /// A mark, which stands for the notes that come after it.
    pub fn mark(&self) -> usize {
        self.time
    }

    pub fn count_since(&self, mark: usize) -> usize {
        let is_newer = |note: &[Cell; 2]| note[1].0 > Cell::count(mark).0;
        self.active().map_or(0, |holder| notes(holder).take_while(is_newer).count())
    }

    pub fn visit_roots(&mut self, visit: &mut dyn FnMut(&mut Cell)) {
        self.holder.iter_mut().for_each(visit);
    }

    #[inline]
    fn active(&self) -> Option<Compound> {
        self.holder?.as_compound().filter(|it| it.argument(PURPOSE) != atoms::FALSE.into())
    }
}

impl Machine {
    #[inline]
    fn residue_holder(&mut self) -> Compound {
        let holder = *self.residue.holder.get_or_insert_with(|| {
            let parts = [atoms::FALSE.into(), Cell::NIL, Cell::count(0)];
            let holder = self.heap.compound(atoms::RESIDUE, &parts);
            self.heap.freeze();
            holder
        });
        holder.as_compound().expect("it was made so")
    }

    /// Notes the residue for a verdict from now on, until backtracking.
    #[inline]
    pub(crate) fn track_residue(&mut self) {
        if self.residue.active().is_none() {
            let holder = self.residue_holder();
            self.heap.set_argument(holder, PURPOSE, VERDICT);
        }
    }

    /// To be told of each variable that gets an attribute or a constraint.
    #[inline]
    pub(crate) fn note_residue(&mut self, variable: Cell) {
        let Some(holder) = self.residue.active() else { return };
        if self.residue.room == 0 {
            self.prune_residue(holder);
        }
        self.residue.room -= 1;
        self.residue.time += 1;
        let note = [variable, Cell::count(self.residue.time), holder.argument(NOTES)];
        let notes = self.heap.compound(atoms::RESIDUE, &note);
        self.heap.set_argument(holder, NOTES, notes);
    }

    /// To be told of each copy that may have attributes.
    pub(crate) fn note_residue_of_copy(&mut self, copy: Cell) {
        if self.residue.active().is_some() {
            let mut walk = Subterms::new(&self.heap, copy);
            let mut seen = FxHashSet::default();
            while let Some(term) = walk.next() {
                if term.is_attributed() && seen.insert(term) {
                    walk.include(term.attributes());
                    self.note_residue(term);
                }
            }
        }
    }

    /// Keeps a loop that binds all that it constrains in constant memory.
    #[cold]
    fn prune_residue(&mut self, holder: Compound) {
        let (length, live) = (notes(holder).count(), self.live_notes(holder, 0));
        self.residue.room = LEAST_ROOM.max(live.len()).max(length / 2);
        let link = |older, [variable, time]: [Cell; 2]| {
            self.heap.compound(atoms::RESIDUE, &[variable, time, older])
        };
        if live.len() < length {
            let notes = live.into_iter().rev().fold(Cell::NIL, link);
            self.heap.set_argument(holder, NOTES, notes);
        }
    }

    /// The newest note since a mark of each variable that still matters.
    fn live_notes(&self, holder: Compound, mark: usize) -> Vec<[Cell; 2]> {
        let (mut seen, wants_all) = (FxHashSet::default(), holder.argument(PURPOSE) != VERDICT);
        let matters = |&[variable, _]: &[Cell; 2]| {
            variable.is_attributed()
                && seen.insert(variable)
                && (wants_all
                    || !variable.attributes().is_nil()
                    || self.constraints.is_pending_on(variable))
        };
        notes(holder).take_while(|note| note[1].0 > Cell::count(mark).0).filter(matters).collect()
    }

    /// Those variables, oldest first.
    #[inline]
    pub(crate) fn residue_since(&self, mark: usize) -> Vec<Cell> {
        let is_any = |it: &Compound| mark < self.residue.time && !it.argument(NOTES).is_nil();
        let Some(holder) = self.residue.active().filter(is_any) else { return Vec::new() };
        self.live_notes(holder, mark).into_iter().rev().map(|note| note[0]).collect()
    }

    /// Starts a residue of its own for call_residue_vars/2, and returns the outer one.
    pub(crate) fn enter_residue(&mut self) -> Cell {
        let holder = self.residue_holder();
        let outer = self.heap.compound(atoms::RESIDUE, &Vec::from_iter(holder.arguments()));
        self.heap.set_argument(holder, PURPOSE, Cell::TRUE);
        self.heap.set_argument(holder, NOTES, Cell::NIL);
        outer
    }

    /// Returns that residue, oldest first, and adds it to the outer one.
    pub(crate) fn leave_residue(&mut self, outer: [Cell; 3]) -> Vec<Cell> {
        let (holder, inner) = (self.residue_holder(), self.residue_since(0));
        (0..).zip(outer).for_each(|(at, value)| self.heap.set_argument(holder, at, value));
        inner.iter().for_each(|&variable| self.note_residue(variable));
        inner
    }

    /// The part of the residue that has been noted since this was last called.
    pub(super) fn fresh_residue(&mut self) -> Vec<Cell> {
        let Some(holder) = self.residue.active() else { return Vec::new() };
        let seen = holder.argument(SEEN).as_small().map_or(0, |time| time as usize);
        if seen < self.residue.time {
            self.heap.set_argument(holder, SEEN, Cell::count(self.residue.time));
        }
        self.residue_since(seen)
    }
}

/// Each variable with its time, newest first.
fn notes(holder: Compound) -> impl Iterator<Item = [Cell; 2]> {
    let first = holder.argument(NOTES).unpack::<3>(atoms::RESIDUE);
    let chain = std::iter::successors(first, |note| note[2].unpack(atoms::RESIDUE));
    chain.map(|[variable, time, _]| [variable, time])
}
