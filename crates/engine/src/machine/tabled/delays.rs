//! tnot/1, and the *delay list*: the literals that the running derivation has assumed.
//!
//! The list is on the heap, in a holder that is made when something is first delayed, so that
//! backtracking restores it. `tabling::conditions` has the rest.

use crate::error::Outcome;
use crate::machine::Machine;
use crate::tabling::{Answers, Literal, Status, TableId};
use crate::term::{Cell, atoms};

impl Machine {
    /// Newest first.
    #[inline]
    pub(crate) fn delays(&self) -> Cell {
        let holder = self.tables.delays.and_then(Cell::as_compound);
        holder.map_or(Cell::NIL, |holder| holder.argument(0))
    }

    #[inline]
    pub(crate) fn set_delays(&mut self, delays: Cell) {
        if delays != self.delays() {
            let holder = *self.tables.delays.get_or_insert_with(|| {
                let holder = self.heap.compound(atoms::MINUS, &[Cell::NIL]);
                self.heap.freeze();
                holder
            });
            self.heap.set_argument(holder.as_compound().expect("it was made so"), 0, delays);
        }
    }

    #[inline]
    pub(super) fn delay(&mut self, literal: Option<Literal>) {
        if let Some(literal) = literal {
            let delays = self.heap.cons(Cell::small(literal), self.delays());
            self.set_delays(delays);
        }
    }

    /// The delay list as the body of a rule, oldest first.
    pub(super) fn delayed_literals(&self) -> Vec<Literal> {
        let mut literals: Vec<_> = self.delays().items().filter_map(Cell::as_small).collect();
        literals.reverse();
        literals
    }

    /// Makes a `control` built-in go on if a table has no answer, or may yet prove to have none.
    pub(crate) fn negate(&mut self, table: TableId) -> Outcome {
        match self.tables.store.status(table) {
            &Status::Open(position) => self.add_consumer(position, Cell::NIL, true),
            Status::Complete(Answers::Doubtful(doubtful)) => {
                let any = doubtful.any;
                self.delay(any.map(|node| -node));
                Ok(any.is_some())
            }
            status => Ok(matches!(status, Status::Complete(Answers::None))),
        }
    }
}
