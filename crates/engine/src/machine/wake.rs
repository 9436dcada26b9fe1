//! Waking: reacting when attributed variables have been bound.
//!
//! The solver is told by a direct call. Hooks written in Prolog, such as those of freeze/2, become
//! a goal that runs as if the clause had called it at that point, so it may fail, throw or leave
//! choice points. Meanwhile the interrupted code's state is saved in an environment frame, whose
//! slots are: the frame's size, the address to resume at, the cut barrier, and then the registers.

use super::dispatch::size_of_instruction;
use super::instructions::Wake;
use super::stacks::{Frame, level};
use super::{Machine, Subject, stubs};
use crate::database::Address;
use crate::error::{Outcome, Result};
use crate::term::{Cell, atoms};

const FIRST_REGISTER: usize = 3;

/// Whether a variable of the solver has been bound to what is no integer.
fn is_misbound(variable: Cell) -> bool {
    let value = variable.deref();
    variable.solver_variable().is_some() && !value.is_var() && !value.is_integer()
}

impl Machine {
    /// Tells the solver of each woken variable, and returns the Prolog hooks that are left to run,
    /// or `None` on failure.
    pub(super) fn wake_natively(&mut self) -> Result<Option<Vec<Cell>>> {
        let mut goals = Vec::new();
        let mut batch = Vec::new();
        while !self.heap.woken.is_empty() {
            std::mem::swap(&mut batch, &mut self.heap.woken);
            if batch.iter().any(|variable| variable.solver_variable().is_some()) {
                match self
                    .timed(Subject::Chore("propagating"), |m| (m.hooks.wake_constraints)(m, &batch))
                {
                    Ok(true) => {}
                    Ok(false) => {
                        self.heap.woken.clear();
                        return Ok(None);
                    }
                    // Thrown as if by a hook, it blames the goal that bound it, and not the next.
                    Err(error) if batch.iter().copied().any(is_misbound) => {
                        self.heap.woken.clear();
                        let ball = self.error_term(error)?;
                        let throw = self.term("throw", &[ball]);
                        // The trace finds that goal only from a frame, which once/1 gives it.
                        goals = vec![self.term("once", &[throw])];
                        break;
                    }
                    Err(error) => return Err(error),
                }
            }
            for variable in batch.drain(..) {
                let mut chain = variable.attributes();
                while let Some([module, value, more]) = chain.unpack(atoms::ATT) {
                    goals.push(if module == atoms::DEFERRED.into() {
                        value
                    } else {
                        let hook =
                            self.heap.compound(atoms::UNIFY_HOOK, &[value, variable.deref()]);
                        self.heap.compound(atoms::COLON, &[module, hook])
                    });
                    chain = more;
                }
            }
        }
        self.reset_heap_limit();
        Ok(Some(goals))
    }

    /// Runs woken goals at a call or a return. For a call, `site` is its instruction, and the call
    /// goes ahead after them.
    pub(super) fn call_woken(
        &mut self,
        goals: &[Cell],
        arity: usize,
        site: Option<Address>,
    ) -> Address {
        if let Some(site) = site {
            self.suspend(arity, 0..arity, site, self.continuation);
            self.continuation = stubs().resume_call;
        }
        self.registers[0] = self.heap.conjunction(goals);
        stubs().call
    }

    pub(super) fn wake_inside_clause(&mut self, wake: Wake) -> Address {
        let next = self.handoff.next;
        let goals = match self.wake_natively() {
            Ok(Some(goals)) if goals.is_empty() && !self.is_overdrawn() => return next,
            Ok(Some(goals)) => goals,
            Ok(None) => return self.fail(),
            Err(error) => return self.throw(error),
        };
        let mut live = Vec::new();
        wake.registers.for_each(|register| live.push(register));
        let count = live.iter().max().map_or(0, |last| last + 1);
        // The instruction ends with the live set of its frame, just as a call does.
        let continuation = if wake.has_frame { next } else { self.continuation };
        self.suspend(count, live, next, continuation);
        self.continuation = stubs().resume_clause;
        self.registers[0] = self.heap.conjunction(&goals);
        if self.is_overdrawn()
            && let Err(error) = self.manage_memory(1)
        {
            return self.throw(error);
        }
        stubs().call
    }

    fn suspend(
        &mut self,
        count: usize,
        live: impl IntoIterator<Item = usize>,
        resume: Address,
        continuation: Address,
    ) {
        let frame = self.push_frame(FIRST_REGISTER + count, continuation);
        frame.set(0, Cell::count(FIRST_REGISTER + count));
        // Being aligned, the address looks like an integer to the collector.
        frame.set(1, Cell(resume.0 as u64));
        frame.set(2, level(self.barrier));
        (0..count).for_each(|register| frame.set(FIRST_REGISTER + register, Cell(0)));
        for register in live {
            frame.set(FIRST_REGISTER + register, self.registers[register]);
        }
    }

    /// If a continuation resumes the code that waits in a frame, the goal that bound the variable.
    pub(super) fn waker(&self, continuation: Address, frame: Frame) -> Option<Address> {
        let resume = || Address(frame.get(1).0 as usize);
        if continuation == stubs().resume_clause {
            Some(Address(resume().0 - size_of_instruction::<Wake>() - 8))
        } else if continuation == stubs().resume_call {
            self.database.code_at(resume())?.before_goal(resume())
        } else {
            None
        }
    }

    pub(super) fn resume_clause(&mut self) -> Address {
        let frame = self.frame;
        for slot in FIRST_REGISTER..(frame.get(0).0 >> 3) as usize {
            self.registers[slot - FIRST_REGISTER] = frame.get(slot);
        }
        self.barrier = frame.get(2).address().cast();
        self.pop_frame();
        Address(frame.get(1).0 as usize)
    }

    pub(super) fn resume_call(&mut self) -> Address {
        self.handoff.call_site = self.resume_clause();
        // The callee's cuts must leave the hooks' choice points alone.
        self.barrier = self.choice;
        self.database.entries[self.callee().index()]
    }

    /// Schedules a goal to run before the next one, as a woken goal does. So a built-in that only
    /// seldom has several answers can leave those to Prolog, and still be inlined. The goal may run
    /// after later unifications, so their order must not matter.
    pub(crate) fn defer(&mut self, name: &str, arguments: &[Cell]) -> Outcome {
        let goal = self.term(name, arguments);
        self.defer_goal(goal);
        Ok(true)
    }

    pub(crate) fn defer_goal(&mut self, goal: Cell) {
        let trigger = self.heap.variable();
        self.call_when_bound(trigger, goal);
        self.heap.bind(trigger.deref(), Cell::TRUE);
    }

    /// Has a goal called when a variable is bound, before its other hooks.
    pub(crate) fn call_when_bound(&mut self, variable: Cell, goal: Cell) {
        let link = [atoms::DEFERRED.into(), goal, variable.deref().attributes()];
        let chain = self.heap.compound(atoms::ATT, &link);
        self.heap.set_attributes(variable, chain);
    }

    /// Runs the hooks of the woken variables now, to their first solution.
    pub(crate) fn wake_now(&mut self) -> Outcome {
        match self.wake_natively()? {
            Some(goals) if goals.is_empty() => Ok(true),
            Some(goals) => {
                let goal = self.heap.conjunction(&goals);
                self.once(goal)
            }
            None => Ok(false),
        }
    }

    /// Whether two terms unify, hooks and all. The bindings stay only if they do and `keep` is set.
    pub(crate) fn try_unifying(&mut self, left: Cell, right: Cell, keep: bool) -> Outcome {
        self.try_unifying_so_that(left, right, keep, || true)
    }

    /// The same, where `test` must then hold too.
    #[inline]
    pub(crate) fn try_unifying_so_that(
        &mut self,
        left: Cell,
        right: Cell,
        keep: bool,
        test: impl FnOnce() -> bool,
    ) -> Outcome {
        self.push_choice(stubs().discard, 0, &[]);
        let unified = if !self.heap.unify(left, right) {
            Ok(false)
        } else if self.heap.woken.is_empty() {
            Ok(true)
        } else {
            self.wake_now().map_err(|error| self.with_context(error, None))
        };
        let unified = unified.map(|unified| unified && test());
        if !(keep && matches!(unified, Ok(true))) {
            self.restore();
        }
        self.pop_choice();
        unified
    }
}
