//! Calls, returns, environment frames and cuts.
//!
//! Each call and return makes one check, which covers garbage collection, woken variables,
//! interrupts and limits. See `attention.rs`.

use super::*;
use crate::database::ProcedureId;
use crate::machine::stacks::{FRAME_HEADER, Frame, choice_at, level};

/// Pushes an environment frame with this many slots, and saves the continuation in it.
#[derive(Clone, Copy)]
pub struct Allocate(pub usize);

impl Instruction for Allocate {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        let machine = &mut *registers.machine;
        let top = registers.frame.max(choice_at(machine.choice).protected);
        let frame = Frame(top.0.wrapping_add(FRAME_HEADER + self.0));
        if frame.0 > machine.frame_limit {
            cold_path();
            return Flow::Finish(|machine| {
                machine.grow_stacks(machine.handoff.instruction.operands::<Allocate>().0)
            });
        }
        frame.link(registers.frame, machine.continuation);
        registers.frame = frame;
        Flow::Next
    }
}

/// Pops the environment frame, and restores the continuation that it saved.
#[derive(Clone, Copy)]
pub struct Deallocate;

impl Instruction for Deallocate {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        registers.machine.continuation = registers.frame.continuation();
        registers.frame = registers.frame.parent();
        Flow::Next
    }
}

/// Sets the cut barrier and spends fuel for a call. False if the call must take the slow path.
#[inline(always)]
fn may_call(registers: &mut Registers) -> bool {
    let machine = &mut *registers.machine;
    registers.cursor = registers.here.0 as *mut Cell;
    machine.barrier = machine.choice;
    machine.call_fuel -= 1;
    if machine.call_fuel < 0 {
        cold_path();
        return false;
    }
    registers.heap < machine.heap.limit
}

#[inline(always)]
unsafe fn enter(registers: &mut Registers, procedure: ProcedureId) -> Flow {
    if may_call(registers) {
        return Flow::Jump(*registers.machine.database.entries.get_unchecked(procedure.index()));
    }
    cold_path();
    Flow::Finish(Machine::attend_to_call)
}

/// Calls a procedure, and comes back to the next instruction.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Call {
    pub procedure: ProcedureId,
    /// The size of the caller's frame, for capturing it in a continuation.
    pub slots: u32,
    pub live: LiveSet,
}

impl Instruction for Call {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        registers.machine.continuation = registers.here.offset(size_of_instruction::<Call>());
        enter(registers, self.procedure)
    }
}

/// A last call: jumps to a procedure, which will return to the current continuation.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Execute(pub ProcedureId);

impl Instruction for Execute {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        enter(registers, self.0)
    }
}

/// A last call to the current procedure. It falls through to a copy of the procedure's first
/// switch, which saves a jump.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Repeat(pub ProcedureId);

impl Instruction for Repeat {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        if may_call(registers) {
            return Flow::Next;
        }
        cold_path();
        Flow::Finish(Machine::attend_to_call)
    }
}

impl Machine {
    /// The procedure that is being entered. Only its first instructions may ask.
    pub(in crate::machine) fn callee(&self) -> ProcedureId {
        // SAFETY: the call site is a `Call`, `Execute` or `Repeat`, which all start with it.
        unsafe { *self.handoff.call_site.operands() }
    }

    /// The size of the frame that a call's continuation runs in.
    pub(in crate::machine) fn slots_before(continuation: Address) -> usize {
        // SAFETY: callers have ruled out the continuations that do not follow a `Call`.
        unsafe { (*(continuation.0 as *const Call).sub(1)).slots as usize }
    }
}

/// Returns from a clause.
#[derive(Clone, Copy)]
pub struct Proceed;

impl Instruction for Proceed {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        let machine = &mut *registers.machine;
        machine.return_fuel -= 1;
        if machine.return_fuel >= 0 && registers.heap < machine.heap.limit {
            return Flow::Jump(machine.continuation);
        }
        cold_path();
        Flow::Finish(Machine::attend_to_return)
    }
}

#[derive(Clone, Copy)]
pub struct Jump {
    pub to: Label,
}

impl Instruction for Jump {
    labels!(to);

    #[inline(always)]
    unsafe fn run(&self, _: &mut Registers) -> Flow {
        Flow::Jump(self.to.address())
    }
}

/// Goes on with another procedure's code, as if that had been called.
#[derive(Clone, Copy)]
pub struct Forward(pub ProcedureId);

impl Instruction for Forward {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        Flow::Jump(*registers.machine.database.entries.get_unchecked(self.0.index()))
    }
}

#[derive(Clone, Copy)]
pub struct Fail;

impl Instruction for Fail {
    #[inline(always)]
    unsafe fn run(&self, _: &mut Registers) -> Flow {
        Flow::Fail
    }
}

/// Runs the hooks of the variables bound since the last check, before a test, built-in or cut.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Wake {
    pub has_frame: bool,
    pub registers: LiveSet,
    pub slots: LiveSet,
}

impl Instruction for Wake {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        if !registers.machine.heap.limit.is_null() {
            return Flow::Next;
        }
        cold_path();
        Flow::Finish(|machine| machine.wake_inside_clause(*machine.handoff.instruction.operands()))
    }
}

/// `to` = the choice point that the clause's cuts go back to.
#[derive(Clone, Copy)]
pub struct SaveBarrier<T>(pub T);

impl<T: Target> Instruction for SaveBarrier<T> {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        self.0.set(registers, level(registers.machine.barrier));
        Flow::Next
    }
}

/// `to` = the newest choice point.
#[derive(Clone, Copy)]
pub struct SaveChoice<T>(pub T);

impl<T: Target> Instruction for SaveChoice<T> {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        self.0.set(registers, level(registers.machine.choice));
        Flow::Next
    }
}

/// The machine's cut barrier as an operand. It is the clause's own only until the clause's first
/// call. A later cut uses the copy that [`SaveBarrier`] made.
#[derive(Clone, Copy)]
pub struct Barrier;

impl Source for Barrier {
    #[inline(always)]
    unsafe fn get(self, registers: &Registers) -> Cell {
        level(registers.machine.barrier)
    }
}

/// Drops the choice points newer than a saved one.
#[derive(Clone, Copy)]
pub struct Cut<S>(pub S);

impl<S: Source> Instruction for Cut<S> {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        let saved = self.0.get(registers);
        let machine = &mut *registers.machine;
        if saved.untagged(tag::HEADER).cast() >= machine.newest_cleanup {
            machine.drop_choices_to(saved.untagged(tag::HEADER).cast());
            return Flow::Next;
        }
        cold_path();
        machine.handoff.operands[0] = saved;
        Flow::Finish(|machine| {
            let next = machine.handoff.next;
            match machine.cut(machine.handoff.operands[0].address().cast()) {
                Ok(()) => next,
                Err(error) => machine.throw(error),
            }
        })
    }
}

/// Runs a function of the machine, for the steps that are too rare or long to be instructions.
#[derive(Clone, Copy)]
pub struct Native(pub fn(&mut Machine) -> Address);

impl Instruction for Native {
    #[inline(always)]
    unsafe fn run(&self, _: &mut Registers) -> Flow {
        Flow::Finish(self.0)
    }
}

/// Like [`Native`], for a function that takes a procedure.
#[derive(Clone, Copy)]
pub struct NativeFor(pub fn(&mut Machine, ProcedureId) -> Address, pub ProcedureId);

impl Instruction for NativeFor {
    #[inline(always)]
    unsafe fn run(&self, _: &mut Registers) -> Flow {
        Flow::Finish(|machine| {
            let NativeFor(function, procedure) = *machine.handoff.instruction.operands();
            function(machine, procedure)
        })
    }
}

/// Returns to the driver's loop, which goes on with the next instruction.
#[derive(Clone, Copy)]
pub struct Leave;

impl Instruction for Leave {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        Flow::Pause(registers.here.offset(8))
    }
}
