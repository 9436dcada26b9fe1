//! Calling built-ins.

use super::*;
use crate::machine::builtin::{Builtin, MAX_BUILTIN_ARITY};
use crate::machine::stubs;
use crate::term::{Atom, Functor, atoms, compare};
use std::sync::LazyLock;

/// Runs a built-in without a call, so that the registers keep their values. The places of its
/// arguments are listed after this instruction.
#[derive(Clone, Copy)]
pub struct Inline<const ARITY: usize> {
    pub builtin: &'static Builtin,
    pub module: Atom,
}

impl<const ARITY: usize> Instruction for Inline<ARITY> {
    #[inline(always)]
    unsafe fn run(&self, _: &mut Registers) -> Flow {
        Flow::Finish(|machine| {
            let Self { builtin, module } = *machine.handoff.instruction.operands();
            let (places, next) = machine.listed_places(ARITY);
            let arguments: [Cell; ARITY] = std::array::from_fn(|at| *machine.at(places[at]));
            machine.context = module;
            if !machine.database.overridden.is_empty() && machine.call_override(builtin, &arguments)
            {
                return next;
            }
            machine.run_inline(builtin, &arguments, next)
        })
    }
}

/// The whole code of a built-in that is called as a procedure.
#[derive(Clone, Copy)]
pub struct Invoke {
    pub builtin: &'static Builtin,
    pub module: Atom,
}

impl Instruction for Invoke {
    #[inline(always)]
    unsafe fn run(&self, _: &mut Registers) -> Flow {
        Flow::Finish(|machine| {
            let Invoke { builtin, module } = *machine.handoff.instruction.operands();
            let mut arguments = [Cell(0); MAX_BUILTIN_ARITY];
            copy(
                machine.registers.as_ptr(),
                arguments.as_mut_ptr(),
                builtin.arity.min(MAX_BUILTIN_ARITY),
            );
            machine.context = module;
            let outcome = machine.run_builtin(builtin, &arguments);
            match (outcome, machine.diversion.take()) {
                (Ok(true), diversion) => diversion.unwrap_or(stubs().proceed),
                (Ok(false), _) => machine.fail(),
                (Err(error), _) => machine.throw_from_call(error),
            }
        })
    }
}

/// The whole code of call/N in one module, with N - 1 `extra` arguments. Unless `EXTRA` is
/// [`ANY_ARITY`], it first looks in the cache of recently called procedures.
#[derive(Clone, Copy)]
pub struct CallGoal<const EXTRA: usize>(pub Caller);

#[derive(Clone, Copy)]
pub struct Caller {
    pub module: Atom,
    pub extra: u32,
}

impl<const EXTRA: usize> Instruction for CallGoal<EXTRA> {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        const SLOWLY: Flow = Flow::Finish(|machine| {
            // SAFETY: every `CallGoal` is laid out as its caller.
            let Caller { module, extra } = unsafe { *machine.handoff.instruction.operands() };
            machine.call_goal(module, extra as usize)
        });
        if EXTRA == ANY_ARITY {
            return SLOWLY;
        }
        let machine = &mut *registers.machine;
        let (mut module, mut goal) = (Cell::atom(self.0.module), machine.registers[0].deref());
        if goal.has_tag(tag::STRUCT)
            && let Some(parts) = Functor::new(atoms::COLON, 2).arguments(goal)
        {
            (module, goal) = (*parts, (*parts.add(1)).deref());
        }
        let closure = match goal.as_atom() {
            Some(name) => Functor::new(name, 0),
            None if goal.has_tag(tag::STRUCT) => Functor::from_header(*goal.untagged(tag::STRUCT)),
            None => return SLOWLY,
        };
        let Some(entry) = machine.recent_entry(module, closure, EXTRA) else { return SLOWLY };
        let arguments = machine.registers.as_mut_ptr();
        let mut extra = [Cell(0); 7];
        (0..EXTRA)
            .for_each(|position| extra[position] = arguments.add(1 + position).read_volatile());
        copy(goal.address().wrapping_add(1), arguments, closure.arity());
        (0..EXTRA)
            .for_each(|position| *arguments.add(closure.arity() + position) = extra[position]);
        Flow::Jump(entry)
    }
}

/// `to` = the argument of `term` at `position`: arg/3 with a new variable as its result.
#[derive(Clone, Copy)]
pub struct Select<P, T> {
    pub position: P,
    pub term: T,
    pub to: Register,
}

impl<P: Source, T: Source> Instruction for Select<P, T> {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        let (position, term) = (self.position.value(registers), self.term.value(registers));
        if position.has_tag(tag::INT) && position.0 as i64 >= 0 && term.has_tag(tag::STRUCT) {
            let (header, at) = (term.untagged(tag::STRUCT), position.0 >> 3);
            if at.wrapping_sub(1) >= Functor::from_header(*header).arity() as u64 {
                return Flow::Fail;
            }
            self.to.set(registers, *header.add(at as usize));
            return Flow::Next;
        }
        cold_path();
        let result = registers.push_variable();
        self.to.set(registers, result);
        registers.leave_operands(0, position, term);
        registers.leave_operands(1, result, result);
        Flow::Finish(|machine| {
            static ARG: LazyLock<&Builtin> = LazyLock::new(|| Builtin::named("arg", 3));
            let (arguments, next) = (machine.handoff.operands, machine.handoff.next);
            machine.run_inline(&ARG, &arguments, next)
        })
    }
}

/// `to` = `<`, `=` or `>`: compare/3 with a new variable as its result.
#[derive(Clone, Copy)]
pub struct Order<L, R> {
    pub left: L,
    pub right: R,
    pub to: Register,
}

impl<L: Source, R: Source> Instruction for Order<L, R> {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        let (left, right, small) = operands(registers, self.left, self.right);
        if small {
            self.to.set(registers, (left.0 as i64).cmp(&(right.0 as i64)).into());
            return Flow::Next;
        }
        registers.leave_operands(0, left, right);
        registers.machine.handoff.target = self.to.place();
        Flow::Finish(|machine| {
            let [left, right, ..] = machine.handoff.operands;
            *machine.at(machine.handoff.target) =
                compare(&machine.heap, &machine.atoms, left, right).into();
            machine.handoff.next
        })
    }
}

impl Machine {
    /// Has the program's own definition called in place of a built-in, if it has got one since the
    /// running clause was compiled, as by a file that the clause loaded.
    #[cold]
    fn call_override(&mut self, builtin: &'static Builtin, arguments: &[Cell]) -> bool {
        if !self.database.is_overridden(builtin.name, builtin.arity) {
            return false;
        }
        let functor = Functor::new(self.atom(builtin.name), builtin.arity);
        let meaning = self.database.definition(self.context, functor);
        if meaning.is_none_or(|id| self.database[id].builtin.is_some())
            || !self.is_stale(self.handoff.instruction)
        {
            return false;
        }
        let goal = self.heap.callable(functor.name(), &arguments[..builtin.arity]);
        let goal = self.heap.qualified(self.context, goal);
        self.defer_goal(goal);
        true
    }

    #[inline(always)]
    fn run_inline(
        &mut self,
        builtin: &'static Builtin,
        arguments: &[Cell],
        next: Address,
    ) -> Address {
        match self.run_builtin(builtin, arguments) {
            Ok(true) => next,
            Ok(false) => self.fail(),
            Err(error) => self.throw(error),
        }
    }
}
