//! Choice points: between clauses, between the branches of a body, and for between/3.
//!
//! To fail is only to jump to the newest choice point's alternative. The instruction there restores
//! the state, since it knows how many registers were saved.

use super::*;
use crate::machine::stacks::choice_at;
use crate::machine::stubs;

/// As an instruction's `ARITY`: use the operand instead.
pub const ANY_ARITY: usize = usize::MAX;

#[inline(always)]
unsafe fn push(
    registers: &mut Registers,
    arity: usize,
    alternative: Address,
    continuation: Address,
) -> bool {
    let machine = &mut *registers.machine;
    let at = machine.next_choice(arity);
    if at > machine.choice_limit {
        cold_path();
        return false;
    }
    copy(machine.registers.as_ptr(), at.cast::<Cell>().sub(arity), arity);
    machine.lay_choice(at, alternative, (registers.heap, registers.frame, continuation));
    true
}

/// Copies one cell at a time. A wide load of registers that were just written singly would stall,
/// and a call to `memcpy` would make the handler save processor registers.
#[inline(always)]
pub(super) unsafe fn copy(from: *const Cell, to: *mut Cell, count: usize) {
    for position in 0..count {
        *to.add(position) = from.add(position).read_volatile();
    }
}

const GROW: Flow = Flow::Finish(|machine| machine.grow_stacks(0));

/// Restores the newest choice point's state. If the trail has more than plain bindings, or a poll
/// is due, returns a slow path that deals with that and runs the instruction again.
#[inline(always)]
unsafe fn restore(registers: &mut Registers, arity: usize) -> Option<Flow> {
    let machine = &mut *registers.machine;
    let choice = choice_at(machine.choice);
    let (mut top, mark) = (machine.heap.trail_top, choice.trail);
    while top > mark {
        let entry = *top.sub(1);
        if !entry.has_tag(tag::VAR) {
            cold_path();
            machine.heap.trail_top = top;
            return Some(Flow::Finish(|machine| {
                machine.undo_trail(choice_at(machine.choice).trail);
                machine.handoff.instruction
            }));
        }
        *entry.untagged(tag::VAR) = entry;
        top = top.sub(1);
    }
    machine.heap.trail_top = top;
    // An alternative counts as a call, so that a loop of failures is polled too.
    machine.call_fuel -= 1;
    if machine.call_fuel < 0 {
        cold_path();
        return Some(Flow::Finish(Machine::attend_to_retry));
    }
    registers.heap = choice.heap.max(machine.heap.frozen);
    registers.frame = choice.frame;
    machine.continuation = choice.continuation;
    copy(machine.choice.cast::<Cell>().sub(arity), machine.registers.as_mut_ptr(), arity);
    None
}

/// Enters a clause, leaving a choice point whose alternative is the next instruction.
#[derive(Clone, Copy)]
pub struct Try<const ARITY: usize> {
    pub clause: Label,
    pub arity: usize,
}

impl<const ARITY: usize> Instruction for Try<ARITY> {
    labels!(clause);

    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        let arity = if ARITY == ANY_ARITY { self.arity } else { ARITY };
        let next = registers.here.offset(size_of_instruction::<Self>());
        let pushed = push(registers, arity, next, registers.machine.continuation);
        if pushed { Flow::Jump(self.clause.address()) } else { GROW }
    }
}

/// Restores the choice point and enters a clause. The choice point goes with the `LAST` clause,
/// and otherwise moves on to the next instruction.
#[derive(Clone, Copy)]
pub struct Retry<const ARITY: usize, const LAST: bool> {
    pub clause: Label,
    pub arity: usize,
}

impl<const ARITY: usize, const LAST: bool> Instruction for Retry<ARITY, LAST> {
    labels!(clause);

    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        if let Some(flow) = restore(registers, if ARITY == ANY_ARITY { self.arity } else { ARITY })
        {
            return flow;
        }
        let machine = &mut *registers.machine;
        let choice = choice_at(machine.choice);
        machine.barrier = choice.previous;
        if LAST {
            machine.pop_choice();
        } else {
            choice.alternative = registers.here.offset(size_of_instruction::<Self>());
        }
        Flow::Jump(self.clause.address())
    }
}

/// Leaves a choice point for the next branch of a body, which starts with [`Join`].
#[derive(Clone, Copy)]
pub struct Fork {
    pub alternative: Label,
}

impl Instruction for Fork {
    labels!(alternative);

    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        let alternative = self.alternative.address();
        // The clause's own continuation is in its frame. This one gives the collector a live set.
        let continuation = alternative.offset(size_of_instruction::<Join>());
        if push(registers, 0, alternative, continuation) { Flow::Next } else { GROW }
    }
}

/// Restores and drops the choice point of a [`Fork`].
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Join {
    pub live: LiveSet,
}

impl Instruction for Join {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        restore(registers, 0).unwrap_or_else(|| {
            registers.machine.pop_choice();
            Flow::Next
        })
    }
}

/// The soft cut of `*->`: disables the choice point of a [`Fork`], and keeps the newer ones.
/// `older` holds the choice point just below it.
#[derive(Clone, Copy)]
pub struct SoftCut {
    pub older: RegisterOrSlot,
    pub alternative: Label,
}

impl Instruction for SoftCut {
    labels!(alternative);

    #[inline(always)]
    unsafe fn run(&self, _: &mut Registers) -> Flow {
        Flow::Finish(|machine| {
            let this = *machine.handoff.instruction.operands::<SoftCut>();
            let fork = machine.at(this.older).address().cast::<crate::machine::Choice>().add(1);
            // A resumed continuation has no such choice point. After the condition's first answer
            // it is a discard, which can go once the condition has no more.
            let ours = [this.alternative.address(), stubs().discard];
            if fork <= machine.choice && ours.contains(&choice_at(fork).alternative) {
                choice_at(fork).alternative = stubs().discard;
                if fork == machine.choice {
                    machine.pop_choice();
                }
            }
            machine.handoff.next
        })
    }
}

/// The alternative of between/3, whose choice point saves the last value, the end and the variable.
#[derive(Clone, Copy)]
pub struct CountOn;

impl Instruction for CountOn {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        if let Some(flow) = restore(registers, 0) {
            return flow;
        }
        let saved = registers.machine.choice.cast::<Cell>().sub(3);
        let (value, variable) = (Cell((*saved).0.wrapping_add(8)), *saved.add(2));
        *saved = value;
        if value == *saved.add(1) {
            registers.machine.pop_choice();
        }
        if variable.has_tag(tag::VAR) {
            registers.bind(variable, value);
            return Flow::Next;
        }
        registers.leave_operands(0, variable, value);
        Flow::Unify { first: true, second: false }
    }
}
