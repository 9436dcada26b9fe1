//! Running goals from Rust: the embedder's queries, directives, and built-ins that call Prolog.
//!
//! A query pushes a choice point of its own, which saves whatever was running. Garbage collection
//! inside the query moves nothing older than that, so the caller's cells stay valid. Queries nest,
//! and the innermost must be closed first.

use super::builtin::MAX_BUILTIN_ARITY;
use super::memory::Schedule;
use super::stacks::{Choice, choice_at, saved_by};
use super::{Machine, stubs};
use crate::database::Address;
use crate::error::{Error, Outcome, Result};
use crate::term::{Atom, Cell, HeapExhausted};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// Each nested query takes native stack, which grows on demand, so this only stops runaways.
const MAX_DEPTH: usize = 20_000;
const NATIVE_RESERVE: usize = 256 << 10;

#[must_use = "a query must be closed"]
pub struct Query {
    base: *mut Choice,
    /// The goal, until it has been started.
    goal: Option<Cell>,
    finished: bool,
    outer: Outer,
}

/// The part of the suspended run that its choice point does not hold.
struct Outer {
    base: *mut Choice,
    floor: *mut Cell,
    barrier: *mut Choice,
    context: Atom,
    diversion: Option<Address>,
    woken: Vec<Cell>,
    registers: usize,
    schedule: Schedule,
}

impl Machine {
    /// How many registers may hold something that is still needed.
    #[inline]
    pub(super) fn live_registers(&self) -> usize {
        self.database.registers_used.max(MAX_BUILTIN_ARITY)
    }

    /// Prepares to run a goal, in `user` unless it names a module.
    pub(crate) fn open_query(&mut self, goal: Cell) -> Query {
        let registers = self.live_registers();
        let outer = Outer {
            base: self.query_base,
            floor: self.heap.floor,
            barrier: self.barrier,
            context: self.context,
            diversion: self.diversion.take(),
            woken: std::mem::take(&mut self.heap.woken),
            registers,
            schedule: self.suspend_schedule(),
        };
        // On the stack, these also keep their code from being freed.
        let handoff = &self.handoff;
        let code = [handoff.instruction, handoff.next, handoff.call_site];
        self.push_choice(stubs().exhaust, registers, &code.map(|address| Cell(address.0 as u64)));
        self.query_base = self.choice;
        self.query_depth += 1;
        self.heap.floor = self.heap.top;
        Query { base: self.choice, goal: Some(goal), finished: false, outer }
    }

    /// Finds the query's next answer. After failure or an error its bindings are undone.
    pub(crate) fn next_answer(&mut self, query: &mut Query) -> Outcome {
        assert!(query.base == self.query_base, "an inner query is still open");
        if query.finished {
            return Ok(false);
        }
        let start = match query.goal.take() {
            Some(_) if self.query_depth > MAX_DEPTH => {
                self.throw(Error::resource("c_stack").because("built-ins call goals too deeply"))
            }
            Some(goal) => {
                self.registers[0] = goal;
                self.continuation = stubs().succeed;
                stubs().call
            }
            None => self.fail(),
        };
        self.run_query(query, start)
    }

    /// Makes a `control` built-in leave the strand's only query as if with an answer. That cannot be
    /// done, and this fails, from inside another query.
    pub(crate) fn suspend_query(&mut self) -> bool {
        self.diversion = (self.query_depth == 1).then(|| stubs().succeed);
        self.diversion.is_some()
    }

    /// Returns from that built-in, and goes on to the query's next answer.
    pub(crate) fn resume_query(&mut self, query: &mut Query) -> Outcome {
        self.run_query(query, stubs().proceed)
    }

    #[inline]
    fn run_query(&mut self, query: &mut Query, start: Address) -> Outcome {
        let end = stacker::maybe_grow(NATIVE_RESERVE, 16 * NATIVE_RESERVE, || self.run(start));
        if end == stubs().succeeded {
            return Ok(true);
        }
        query.finished = true;
        self.restore();
        self.exceptions.uncaught.take().map_or(Ok(false), Err)
    }

    fn run(&mut self, mut start: Address) -> Address {
        let outer = (self.query_base, self.query_depth, self.heap.floor);
        loop {
            match catch_unwind(AssertUnwindSafe(|| self.drive(start))) {
                Ok(end) => return end,
                Err(panic) if panic.is::<HeapExhausted>() => {
                    (self.query_base, self.query_depth, self.heap.floor) = outer;
                    start = self.throw(self.out_of_memory());
                }
                Err(panic) => resume_unwind(panic),
            }
        }
    }

    /// Whether backtracking into the query could find another answer.
    pub(crate) fn has_alternatives(&self, query: &Query) -> bool {
        !query.finished && (query.goal.is_some() || self.choice > query.base)
    }

    /// Drops the query's choice points, and keeps or undoes its bindings. An error is a cleanup
    /// goal's.
    pub(crate) fn close_query(&mut self, query: Query, keep_bindings: bool) -> Result<()> {
        assert!(query.base == self.query_base, "an inner query is still open");
        let cleaned = self.cut(query.base);
        if !keep_bindings {
            self.restore();
        }
        let Query { base, outer, .. } = query;
        let (registers, code) = saved_by(base).split_at(outer.registers);
        self.registers[..outer.registers].copy_from_slice(registers);
        let handoff = &mut self.handoff;
        [handoff.instruction, handoff.next, handoff.call_site] =
            std::array::from_fn(|position| Address(code[position].0 as usize));
        (self.frame, self.continuation) = (choice_at(base).frame, choice_at(base).continuation);
        self.pop_choice();
        self.query_depth -= 1;
        self.resume_schedule(outer.schedule);
        (self.query_base, self.heap.floor) = (outer.base, outer.floor);
        (self.barrier, self.context, self.diversion) =
            (outer.barrier, outer.context, outer.diversion);
        if !outer.woken.is_empty() {
            self.heap.woken = outer.woken;
            self.heap.limit = std::ptr::null_mut();
        }
        cleaned
    }

    /// Runs a goal to its first answer, and keeps its bindings. Cells that the caller holds stay
    /// valid. The goal is in `user` unless it names a module.
    pub(crate) fn once(&mut self, goal: Cell) -> Outcome {
        let mut query = self.open_query(goal);
        let outcome = self.next_answer(&mut query);
        let closed = self.close_query(query, true);
        outcome.and_then(|succeeded| closed.map(|()| succeeded))
    }

    /// Runs `work`, then undoes its bindings and frees the terms that it built. No cell made
    /// inside may be returned.
    pub(crate) fn scratch<T>(&mut self, work: impl FnOnce(&mut Machine) -> Result<T>) -> Result<T> {
        self.open_scope();
        let result = work(self).map_err(|error| self.with_context(error, None));
        self.close_scope();
        result
    }

    /// Runs `work`, and undoes its bindings unless it succeeds.
    pub(crate) fn tentatively(&mut self, work: impl FnOnce(&mut Machine) -> Outcome) -> Outcome {
        self.open_scope();
        let outcome = work(self).map_err(|error| self.with_context(error, None));
        match outcome {
            Ok(true) => self.pop_choice(),
            _ => self.close_scope(),
        }
        outcome
    }

    /// The two halves of [`Machine::scratch`].
    pub(crate) fn open_scope(&mut self) {
        self.push_choice(stubs().discard, 0, &[]);
    }

    pub(crate) fn close_scope(&mut self) {
        self.restore();
        self.pop_choice();
    }

    /// Makes a `control` built-in go on as a goal, in `user` unless it names a module.
    pub(crate) fn continue_as(&mut self, goal: Cell) -> Outcome {
        self.registers[0] = goal;
        self.diversion = Some(stubs().call);
        Ok(true)
    }
}
