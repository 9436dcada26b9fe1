//! Running a predicate straight from its stored clauses: dynamic and very large predicates,
//! clause/2 and retract/1.
//!
//! The registers hold the head's arguments, and then the body and the clause reference if the
//! [`SearchMode`] has them. The choice point saves those, the mode, the procedure and a stamp. The
//! position among the clauses is a cursor that the clause store keeps, and the stamp lets the store
//! tell whether that cursor's choice point still exists.

use super::stacks::{Choice, choice_at, saved_by};
use super::strands::Strands;
use super::{Machine, OccursCheck, StrandId, stubs};
use crate::database::{Address, ClauseId, Cursor, Owner, ProcedureId, Upkeep};
use crate::error::Outcome;
use crate::term::Cell;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchMode {
    Call,
    Inspect,
    Retract,
}

impl SearchMode {
    fn registers(self, arity: usize) -> usize {
        if self == SearchMode::Call { arity } else { arity + 2 }
    }
}

/// Whether a cursor's choice point is still on its stack. `running` has the oldest and the newest
/// choice point of the current strand.
#[inline]
fn is_waiting(owner: Owner, running: [*mut Choice; 2], strands: &Strands) -> bool {
    let (choice, strand) = (owner.choice as *mut Choice, StrandId(owner.strand));
    let stack = if strand == strands.current { Some(running) } else { strands.choices_of(strand) };
    // If it was cut, this reads what has taken its place, which has no such stamp.
    stack.is_some_and(|[oldest, newest]| oldest < choice && choice <= newest)
        && choice_at(choice).alternative == stubs().search
        && saved_by(choice).last() == Some(&Cell::count(owner.stamp))
}

impl Machine {
    /// The code of a procedure that is not compiled as a whole.
    pub(crate) fn search_clauses(&mut self, procedure: ProcedureId) -> Address {
        self.search(procedure, SearchMode::Call)
    }

    /// Makes a `control` built-in go through the clauses that match. `reference` is unified with
    /// each one's reference, unless it is `[]`.
    pub(crate) fn continue_with_clauses(
        &mut self,
        procedure: ProcedureId,
        mode: SearchMode,
        arguments: &[Cell],
        [body, reference]: [Cell; 2],
    ) -> Outcome {
        let arity = arguments.len();
        self.registers[..arity].copy_from_slice(arguments);
        self.registers[arity..arity + 2].copy_from_slice(&[body, reference]);
        self.diversion = Some(self.search(procedure, mode));
        Ok(true)
    }

    /// Lets a procedure's store forget the cursors whose choice points are gone.
    #[inline]
    pub(crate) fn tidy_cursors(&mut self, procedure: ProcedureId) {
        let running = [self.memory.choices, self.choice];
        self.database.tidy(procedure, |owner| is_waiting(owner, running, &self.strands));
    }

    #[inline]
    fn search(&mut self, procedure: ProcedureId, mode: SearchMode) -> Address {
        self.tidy_cursors(procedure);
        if self.database[procedure].upkeep != Upkeep::None {
            self.tables.note_reading(&self.database, procedure);
        }
        let arity = self.database[procedure].functor.arity();
        let arguments = &mut self.registers[..arity];
        arguments.iter_mut().for_each(|argument| *argument = argument.deref());
        let store = &mut self.database[procedure].clauses;
        let mut cursor = store.open(arguments);
        let Some(clause) = store.next(&mut cursor, arguments) else { return self.fail() };
        if !cursor.is_done() {
            self.wait_with(cursor, procedure, mode, arity);
        }
        self.try_clause(procedure, clause, mode, arity)
    }

    fn wait_with(
        &mut self,
        cursor: Cursor,
        procedure: ProcedureId,
        mode: SearchMode,
        arity: usize,
    ) {
        let stamp = self.database.next_stamp();
        let extra = [mode as usize, procedure.index(), stamp].map(Cell::count);
        self.push_choice(stubs().search, mode.registers(arity), &extra);
        if self.strands.has_ever_parked() {
            let running = [self.memory.choices, self.choice];
            self.database.sweep_cursors(procedure, |it| is_waiting(it, running, &self.strands));
        }
        let owner = Owner { strand: self.strands.current.0, choice: self.choice.addr(), stamp };
        self.database[procedure].clauses.suspend(cursor, owner);
    }

    pub(super) fn search_further(&mut self) -> Address {
        if let Some(detour) = self.spend_fuel_on_retry() {
            return detour;
        }
        self.restore();
        let [registers @ .., mode, procedure, stamp] = saved_by(self.choice) else {
            unreachable!("a search saves its mode, procedure and stamp")
        };
        let mode =
            [SearchMode::Call, SearchMode::Inspect, SearchMode::Retract][(mode.0 >> 3) as usize];
        let procedure = ProcedureId::from_index((procedure.0 >> 3) as usize);
        self.registers[..registers.len()].copy_from_slice(registers);
        self.barrier = choice_at(self.choice).previous;
        self.tidy_cursors(procedure);
        let arity = self.database[procedure].functor.arity();
        let store = &mut self.database[procedure].clauses;
        let (clause, last) = store.resume((stamp.0 >> 3) as usize, &self.registers[..arity]);
        if last {
            self.pop_choice();
        }
        self.try_clause(procedure, clause, mode, arity)
    }

    #[inline]
    fn try_clause(
        &mut self,
        procedure: ProcedureId,
        id: ClauseId,
        mode: SearchMode,
        arity: usize,
    ) -> Address {
        let store = &self.database[procedure].clauses;
        let cells = store[id].record.cells();
        let needs_code = || cells[arity] != Cell::TRUE || self.loader.is_inert(store[id].location);
        if mode == SearchMode::Call && needs_code() {
            return match store.code(id) {
                Some(code) => code.entry(),
                None => {
                    self.compile_stored(procedure, id).unwrap_or_else(|error| self.throw(error))
                }
            };
        }
        let count = arity + usize::from(mode == SearchMode::Retract);
        let plain = cells.len() == arity + 1 && cells.iter().all(|cell| cell.is_immediate());
        let loaded = (!plain).then(|| self.heap.load(cells));
        let mut roots = loaded.unwrap_or(cells);
        if let Some(loaded) = loaded.filter(|_| self.occurs_check != OccursCheck::Off) {
            let [call, head] =
                [&self.registers[..count], &loaded[..count]].map(|it| self.heap.list(it));
            match self.unify(call, head) {
                Ok(true) => roots = loaded,
                Ok(false) => return self.fail(),
                Err(error) => return self.throw(error),
            }
        } else if !(0..count).all(|root| self.heap.unify(self.registers[root], roots[root])) {
            return self.fail();
        }
        if mode == SearchMode::Retract {
            self.database.erase(procedure, id);
        } else if mode == SearchMode::Inspect && !self.inspect(procedure, id, roots[arity], arity) {
            return self.fail();
        }
        stubs().proceed
    }

    /// Unifies the body and the reference that clause/3 asks for.
    fn inspect(&mut self, procedure: ProcedureId, id: ClauseId, body: Cell, arity: usize) -> bool {
        let body = self.shown_body(procedure, body);
        self.heap.unify(self.registers[arity], body)
            && (self.registers[arity + 1] == Cell::NIL || {
                let reference = self.clause_reference(procedure, id);
                self.heap.unify(self.registers[arity + 1], reference)
            })
    }
}
