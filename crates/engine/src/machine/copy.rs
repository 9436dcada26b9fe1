//! Copying terms whose variables may have attributes and constraints.

use super::Machine;
use crate::error::{Error, Result};
use crate::term::{Attributes, Cell, Record, atoms};

impl Machine {
    /// A term kept outside the heap, with its attributes but not its constraints.
    pub(crate) fn record(&mut self, term: Cell) -> Record {
        let record = self.copier.record(&self.heap, &[term], Attributes::Keep);
        self.records.add(&record);
        record
    }

    /// A term kept with its constraints too, to be thrown or sent to another strand. If it has any
    /// it is kept as `'$constrained'(Term, Goal)`, with a goal that posts them again.
    pub(crate) fn parcel(&mut self, term: Cell) -> Result<Record> {
        let plain = self.record(term);
        if self.records.exceed(self.program_space()) {
            return Err(
                Error::resource("memory").because("messages exceed the program_space limit")
            );
        }
        let lookalike = term.deref().unpack::<2>(atoms::CONSTRAINED).map(|_| Cell::TRUE);
        let Some(goal) = self.missing_constraints()?.or(lookalike) else { return Ok(plain) };
        let both = self.heap.compound(atoms::CONSTRAINED, &[term, goal]);
        Ok(self.record(both))
    }

    /// A copy of a parcel's term, and the goal that gives it its constraints, if it had any.
    pub(super) fn open_parcel(&mut self, parcel: &Record) -> (Cell, Option<Cell>) {
        let term = parcel.load(&mut self.heap);
        term.unpack(atoms::CONSTRAINED).map_or((term, None), |[term, goal]| (term, Some(goal)))
    }

    /// A copy of a parcel's term, with its constraints.
    pub(crate) fn unwrap_parcel(&mut self, parcel: &Record) -> Result<Cell> {
        let (term, goal) = self.open_parcel(parcel);
        goal.map_or(Ok(true), |goal| self.once(goal))?;
        self.note_residue_of_copy(term);
        Ok(term)
    }

    /// The goal that puts back the constraints which the last copy left out, if it left any.
    pub(crate) fn missing_constraints(&mut self) -> Result<Option<Cell>> {
        if self.copier.constrained.is_empty() {
            return Ok(None);
        }
        let variables = std::mem::take(&mut self.copier.constrained);
        (self.hooks.restoring_goal)(self, &variables).map(Some)
    }

    /// A copy that shares nothing with the term, and has its attributes and constraints.
    pub(crate) fn duplicate(&mut self, term: Cell) -> Result<Cell> {
        // A board is copied for each move of a game.
        if let Some(compound) = term.as_compound()
            && Cell(compound.raw_arguments().iter().fold(0, |bits, cell| bits | cell.0))
                .is_immediate()
        {
            return Ok(self.heap.compound(compound.name(), compound.raw_arguments()));
        }
        let (copy, goal) = self.duplicate_unconstrained(term, Self::missing_constraints)?;
        if self.copier.has_attributes {
            self.note_residue_of_copy(copy);
        }
        goal.map_or(Ok(true), |goal| self.once(goal))?;
        Ok(copy)
    }

    /// Such a copy, whose constraints outlast backtracking: they are posted each time that they are
    /// needed again.
    #[inline]
    pub(crate) fn duplicate_for_good(&mut self, term: Cell) -> Result<Cell> {
        let (copy, goals) = self.duplicate_unconstrained(term, Self::reviving_goals)?;
        for goal in goals.into_iter().flat_map(Cell::items) {
            let variables = goal.as_compound().expect("it is '$revive'/3").argument(1);
            variables.items().for_each(|variable| self.call_when_bound(variable, goal));
        }
        Ok(copy)
    }

    /// A list with a goal for each linked group of the variables whose constraints the last copy
    /// left out, if it left any. So to use one variable costs no more than its own group.
    fn reviving_goals(&mut self) -> Result<Option<Cell>> {
        if self.copier.constrained.is_empty() {
            return Ok(None);
        }
        let (constrained, mut goals) = (std::mem::take(&mut self.copier.constrained), Vec::new());
        for group in self.constraints.linked_groups(&constrained) {
            let post = (self.hooks.restoring_goal)(self, &group)?;
            let (is_revived, variables) = (self.heap.variable(), self.heap.list(&group));
            goals.push(self.term("$revive", &[is_revived, variables, post]));
        }
        Ok(Some(self.heap.list(&goals)))
    }

    /// A copy with attributes and, if its variables lack their constraints, with what `missing`
    /// makes of those.
    #[inline]
    fn duplicate_unconstrained(
        &mut self,
        term: Cell,
        missing: impl FnOnce(&mut Self) -> Result<Option<Cell>>,
    ) -> Result<(Cell, Option<Cell>)> {
        if term.is_immediate() {
            return Ok((term, None));
        }
        let copy = self.copier.duplicate(&mut self.heap, term, Attributes::Keep);
        let Some(missing) = missing(self)? else { return Ok((copy, None)) };
        let both = self.heap.pair(term, missing);
        let both = self.copier.duplicate(&mut self.heap, both, Attributes::Keep);
        let [copy, missing] = both.unpack(atoms::MINUS).expect("it is a copy");
        Ok((copy, Some(missing)))
    }
}
