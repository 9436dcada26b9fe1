//! Exceptions and cleanup goals. Each catch/3 and each cleanup goal pushes a choice point with a
//! special alternative, and a throw unwinds the choice point stack to find them.
//!
//! The choice point of catch/3 saves the catcher and two variables. `Exited` is bound when the goal
//! exits, which disables the catch until backtracking re-enters the goal. `Caught` is bound when a
//! throw makes `'$catch'/3` return a second time, to run the recovery.
//!
//! The choice point of a cleanup goal saves the goal, its catcher, and the previous such choice
//! point.

use super::stacks::{Choice, Frame, choice_at, level, saved_by};
use super::{Machine, stubs};
use crate::database::Address;
use crate::error::{Error, Fault, Outcome, Part, Result};
use crate::term::{Cell, Functor, atoms};

/// How many callers of a throw are remembered.
const TRACE_DEPTH: usize = 24;

#[derive(Default)]
pub struct Exceptions {
    /// What ended the innermost query, on its way to the caller.
    pub uncaught: Option<Error>,
    /// The code that made the last throw and its callers, innermost first.
    trace: Vec<Address>,
    /// Whether that throw has not been caught yet, so that passing it on adds to its trace.
    unwinding: bool,
}

impl Machine {
    /// Turns an error that is still a description into a ball, naming the predicate that raised it.
    #[cold]
    pub(crate) fn with_context(&mut self, error: Error, culprit: Option<Functor>) -> Error {
        let Fault::Formal { formal, message } = &*error.0 else { return error };
        self.exceptions.unwinding = false;
        // The heap may be full, and its margin has room for this.
        let end = self.heap.end;
        self.heap.end = end.wrapping_add(1 << 12);
        let formal = self.build_part(formal);
        let mut context = self.heap.variable();
        if culprit.is_some() || message.is_some() {
            let culprit = culprit.map_or(context, |functor| {
                let indicator = self.heap.indicator(functor);
                self.heap.qualified(atoms::SYSTEM, indicator)
            });
            let message = match message {
                Some(words) => self.atoms.transient(words).into(),
                None => self.heap.variable(),
            };
            context = self.term("context", &[culprit, message]);
        }
        let ball = self.heap.compound(atoms::ERROR, &[formal, context]);
        self.heap.end = end;
        self.ball(ball)
    }

    /// The error that throws a term which may have constraints.
    pub(crate) fn constrained_ball(&mut self, term: Cell) -> Result<Error> {
        self.parcel(term).map(|parcel| Fault::Ball(parcel).into())
    }

    pub(super) fn build_part(&mut self, part: &Part) -> Cell {
        match part {
            Part::Name(name) => self.atoms.transient(name).into(),
            Part::Term(term) => *term,
            Part::Number(number) => self.heap.number(number),
            Part::Compound(name, parts) => {
                let arguments: Vec<_> = parts.iter().map(|part| self.build_part(part)).collect();
                self.term(name, &arguments)
            }
        }
    }

    /// The term that an error throws; nothing for a halt or an interrupt.
    pub(crate) fn error_term(&mut self, error: Error) -> std::result::Result<Cell, Error> {
        let error = self.with_context(error, None);
        match &*error.0 {
            Fault::Ball(ball) => Ok(self.open_parcel(ball).0),
            _ => Err(error),
        }
    }

    /// The code that made a throw which has not been dealt with, and its callers, innermost first.
    pub(crate) fn last_trace(&self) -> &[Address] {
        if self.exceptions.unwinding { &self.exceptions.trace } else { &[] }
    }

    /// Makes [`Machine::last_trace`] tell of the running code, as if it had thrown.
    pub(crate) fn trace_here(&mut self) {
        self.end_unwinding();
        self.note_trace();
    }

    /// Says that the last throw has been dealt with, so the next one starts a new trace.
    pub(crate) fn end_unwinding(&mut self) {
        self.exceptions.unwinding = false;
    }

    /// Throws from the first instruction of a procedure, blaming the call.
    pub(super) fn throw_from_call(&mut self, error: Error) -> Address {
        self.handoff.instruction = self.handoff.call_site;
        self.throw(error)
    }

    /// Unwinds to the catch/3 that takes an error, or out of the query.
    #[cold]
    pub(super) fn throw(&mut self, error: Error) -> Address {
        let mut error = self.with_context(error, None);
        self.note_trace();
        self.heap.woken.clear();
        loop {
            // This is settled before anything is undone, since undoing revives an exited catch/3.
            let catch = self.running_catch().filter(|_| matches!(*error.0, Fault::Ball(_)));
            self.unwind_to(catch.unwrap_or(self.query_base), &error);
            let (Some(catch), Fault::Ball(ball)) = (catch, &*error.0) else { break };
            let [catcher, _, caught] = *saved_by(catch) else {
                unreachable!("a catch/3 saves three cells")
            };
            self.restore();
            let (ball, constraints) = self.open_parcel(ball);
            if let Some(Err(later)) = constraints.map(|goal| self.once(goal)) {
                // An interrupt or a lack of memory takes the ball's place.
                error = self.with_context(later, None);
                continue;
            }
            self.note_residue_of_copy(ball);
            let is_final = self.is_sandboxed && self.tells_of_full_memory(ball);
            if !is_final && self.heap.unify(catcher, ball) && self.heap.unify(caught, Cell::TRUE) {
                self.pop_choice();
                self.exceptions.unwinding = false;
                self.abandon_unwound();
                return stubs().proceed;
            }
            self.restore();
            self.pop_choice();
        }
        self.abandon_unwound();
        self.exceptions.uncaught = Some(error);
        stubs().raise
    }

    /// Whether a ball says that a limit on memory was reached, which no sandboxed program may
    /// catch.
    fn tells_of_full_memory(&self, ball: Cell) -> bool {
        let Some([formal, _]) = ball.deref().unpack(atoms::ERROR) else { return false };
        let Some((functor, &[resource])) = formal.deref().as_callable() else { return false };
        let Some((resource, [])) = resource.deref().as_callable() else { return false };
        let resource = self.text(resource.name());
        self.text(functor.name()) == "resource_error"
            && (matches!(resource, "stack" | "memory") || resource.ends_with("_space"))
    }

    /// The innermost catch/3 of this query whose goal has neither exited nor been left by shift/1.
    fn running_catch(&self) -> Option<*mut Choice> {
        let is_caller = |wanted: Frame| {
            let mut frame = self.frame;
            while frame > wanted {
                frame = frame.parent();
            }
            frame == wanted
        };
        let choices =
            std::iter::successors(Some(self.choice), |&choice| Some(choice_at(choice).previous));
        choices.take_while(|&choice| choice > self.query_base).find(|&choice| {
            let Choice { alternative, frame, .. } = *choice_at(choice);
            alternative == stubs().catch && saved_by(choice)[1].is_var() && is_caller(frame)
        })
    }

    /// Drops the choice points newer than `target`, and tells their cleanup goals of the error.
    fn unwind_to(&mut self, target: *mut Choice, error: &Error) {
        // A goal whose frame is not among the callers of the throw has exited.
        let mut callers = Vec::new();
        if self.newest_cleanup > target {
            let (bottom, top) = (choice_at(target).frame, self.frame);
            let parent = |frame: &Frame| (*frame > bottom).then(|| frame.parent());
            callers.extend(std::iter::successors(Some(top), parent));
        }
        while self.newest_cleanup > target {
            let frame = choice_at(self.newest_cleanup).frame;
            let is_running = callers.binary_search_by(|caller| frame.cmp(caller)).is_ok();
            self.drop_choices_to(self.newest_cleanup);
            self.restore();
            let reason = match &*error.0 {
                Fault::Ball(ball) => self.open_parcel(ball).0,
                _ => self.term("$aborted", &[]),
            };
            let reason =
                self.term(if is_running { "exception" } else { "external_exception" }, &[reason]);
            let trace = std::mem::take(&mut self.exceptions.trace);
            self.abandon_unwound();
            // The first exception wins over any from the cleanup goal.
            let _ = self.clean_up(reason);
            (self.exceptions.trace, self.exceptions.unwinding) = (trace, true);
        }
        self.drop_choices_to(target);
    }

    /// Drops the bags and open tables whose choice points a throw has passed.
    fn abandon_unwound(&mut self) {
        let choice = self.choice_number();
        self.bags.abandon_since(choice);
        self.tables.abandon_since(choice);
    }

    fn note_trace(&mut self) {
        let bottom = choice_at(self.query_base).protected;
        let mut trace = std::mem::take(&mut self.exceptions.trace);
        if !std::mem::replace(&mut self.exceptions.unwinding, true) {
            trace.clear();
        }
        // A continuation belongs to the call just before it.
        let call = |continuation: Address| Address(continuation.0 - 8);
        trace.extend([self.handoff.instruction, call(self.continuation)]);
        let mut frame = self.frame;
        while frame > bottom && trace.len() < TRACE_DEPTH {
            let continuation = frame.continuation();
            frame = frame.parent();
            trace.push(self.waker(continuation, frame).unwrap_or(call(continuation)));
        }
        trace.truncate(TRACE_DEPTH);
        self.exceptions.trace = trace;
    }

    /// `'$catch'(Catcher, Exited, Caught)`, from its registers.
    pub(crate) fn enter_catch(&mut self) {
        self.push_choice(stubs().catch, 3, &[]);
    }

    /// Drops the choice point of a catch/3 whose goal left none, and otherwise disables it.
    pub(crate) fn exit_catch(&mut self, exited: Cell) -> Outcome {
        if self.fail() == stubs().catch && saved_by(self.choice)[1].deref() == exited {
            self.pop_choice();
            return Ok(true);
        }
        self.unify(exited, Cell::TRUE)
    }

    /// `'$guard'(Cleanup, Catcher)`, from its registers.
    pub(crate) fn enter_cleanup(&mut self) {
        self.push_choice(stubs().cleanup, 2, &[level(self.newest_cleanup)]);
        self.newest_cleanup = self.choice;
    }

    /// Forgets the cleanup goals if the process is about to end, as SWI-Prolog's halt/1 does. An
    /// embedder's engine goes on, and so must be cleaned up.
    pub(crate) fn prepare_to_halt(&mut self) {
        if !self.is_embedded() {
            self.newest_cleanup = std::ptr::null_mut();
        }
    }

    /// Runs the cleanup goal of a goal that has exited, if it left no choice point.
    pub(crate) fn exit_cleanup(&mut self, choice: usize) -> Result<()> {
        if self.choice == self.newest_cleanup && self.choice_number() == choice {
            let reason = self.term("exit", &[]);
            return self.clean_up(reason);
        }
        Ok(())
    }

    /// Pops the newest choice point, and runs its cleanup goal if its catcher takes the reason.
    fn clean_up(&mut self, reason: Cell) -> Result<()> {
        let [goal, catcher, previous] = *saved_by(self.choice) else {
            unreachable!("a cleanup's choice point saves three cells")
        };
        self.newest_cleanup = previous.address().cast();
        self.pop_choice();
        if self.try_unifying(catcher, reason, true)? {
            self.holding_signals(|machine| machine.once(goal))?;
        }
        Ok(())
    }

    pub(super) fn clean_up_after_failure(&mut self) -> Address {
        self.restore();
        let reason = self.term("fail", &[]);
        match self.clean_up(reason) {
            Ok(()) => self.fail(),
            Err(error) => self.throw(error),
        }
    }

    /// Drops the choice points newer than `target`, and runs their cleanup goals.
    pub(super) fn cut(&mut self, target: *mut Choice) -> Result<()> {
        let mut result = Ok(());
        while self.newest_cleanup > target {
            self.drop_choices_to(self.newest_cleanup);
            let cleaned = self.clean_up(atoms::CUT.into());
            result = result.and(cleaned);
        }
        self.drop_choices_to(target);
        result
    }
}
