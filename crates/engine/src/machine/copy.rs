//! Copying terms whose variables may have attributes and constraints.

use super::Machine;
use crate::error::Result;
use crate::term::{Attributes, Cell, Record, atoms};

impl Machine {
    /// A term kept outside the heap, with its attributes but not its constraints.
    pub(crate) fn record(&mut self, term: Cell) -> Record {
        let record = self.copier.record(&self.heap, &[term], Attributes::Keep);
        self.records.add(&record);
        record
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
        let (copy, missing) = self.duplicate_unconstrained(term)?;
        if self.copier.has_attributes {
            self.note_residue_of_copy(copy);
        }
        missing.map_or(Ok(true), |[_, goal]| self.once(goal))?;
        Ok(copy)
    }

    /// Such a copy, whose constraints outlast backtracking: they are posted each time that they are
    /// needed again.
    #[inline]
    pub(crate) fn duplicate_for_good(&mut self, term: Cell) -> Result<Cell> {
        let (copy, missing) = self.duplicate_unconstrained(term)?;
        let Some([variables, goal]) = missing else { return Ok(copy) };
        let is_revived = self.heap.variable();
        let goal = self.term("$revive", &[is_revived, variables, goal]);
        variables.items().for_each(|variable| self.call_when_bound(variable, goal));
        Ok(copy)
    }

    /// A copy with attributes and, if some of its variables lack their constraints, a list of those
    /// and the goal that posts them.
    #[inline]
    fn duplicate_unconstrained(&mut self, term: Cell) -> Result<(Cell, Option<[Cell; 2]>)> {
        if term.is_immediate() {
            return Ok((term, None));
        }
        let copy = self.copier.duplicate(&mut self.heap, term, Attributes::Keep);
        let variables = self.heap.list(&self.copier.constrained);
        let Some(goal) = self.missing_constraints()? else { return Ok((copy, None)) };
        let all = self.heap.compound(atoms::MINUS, &[term, variables, goal]);
        let all = self.copier.duplicate(&mut self.heap, all, Attributes::Keep);
        let [copy, variables, goal] = all.unpack(atoms::MINUS).expect("it is a copy");
        Ok((copy, Some([variables, goal])))
    }
}
