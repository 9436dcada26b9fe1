//! Calling built-ins.

use super::*;
use crate::builtins::{Builtin, MAX_BUILTIN_ARITY};
use crate::machine::stubs;
use crate::term::Atom;

/// Runs a built-in on the places listed after this instruction, keeping the registers.
#[derive(Clone, Copy)]
pub struct Inline {
    pub builtin: &'static Builtin,
    pub module: Atom,
}

impl Instruction for Inline {
    #[inline(always)]
    unsafe fn run(&self, _: &mut Registers) -> Flow {
        Flow::Finish(|machine| {
            let Inline { builtin, module } = *machine.handoff.instruction.operands();
            let (places, next) = machine.listed_places(builtin.arity);
            let mut arguments = [Cell(0); MAX_BUILTIN_ARITY];
            for (argument, &place) in arguments.iter_mut().zip(places) {
                *argument = *machine.at(place);
            }
            machine.context = module;
            match machine.run_builtin(builtin, &arguments) {
                Ok(true) => next,
                Ok(false) => machine.fail(),
                Err(error) => machine.throw(error),
            }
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
            let arguments: [Cell; MAX_BUILTIN_ARITY] =
                std::array::from_fn(|position| machine.registers[position]);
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

/// The whole code of call/N, as called from a module, with N - 1 `extra` arguments.
#[derive(Clone, Copy)]
pub struct CallGoal {
    pub module: Atom,
    pub extra: u32,
}

impl Instruction for CallGoal {
    #[inline(always)]
    unsafe fn run(&self, _: &mut Registers) -> Flow {
        Flow::Finish(|machine| {
            let CallGoal { module, extra } = *machine.handoff.instruction.operands();
            machine.call_goal(module, extra as usize)
        })
    }
}
