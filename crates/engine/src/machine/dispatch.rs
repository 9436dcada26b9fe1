//! How one instruction passes control to the next.
//!
//! Each instruction is written once, as [`Instruction::run`], and says what should happen next with
//! a [`Flow`]. In optimised builds on known targets (`cfg(threaded)`) its handler then tail-calls
//! the next one, with the hot state in processor registers; elsewhere it returns to a plain loop.
//!
//! Rust does not guarantee tail calls. To make them easy for the optimiser, a handler calls nothing
//! else, and leaves rare work to a shared `finish` function. The machine also returns to the loop
//! every few thousand calls, so a missed tail call costs speed but cannot overflow the stack.
#![allow(unsafe_code)]

use super::code::Label;
use super::stacks::Frame;
use super::{Machine, stubs};
use crate::database::Address;
use crate::term::{Cell, bounds, tag};
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

/// The hot state, which handlers pass to one another in processor registers. `machine.heap.top` and
/// `machine.frame` are stale meanwhile.
pub struct Registers<'a> {
    pub(super) machine: &'a mut Machine,
    /// The current instruction.
    pub(super) here: Address,
    pub(super) heap: *mut Cell,
    pub(super) frame: Frame,
    /// While a compound is matched (read mode), this points to its next argument. While one is
    /// built (write mode), it is null. On entry to a predicate it holds the address of the call
    /// instruction.
    pub(super) cursor: *mut Cell,
}

/// What happens after an instruction.
pub enum Flow {
    Next,
    Jump(Address),
    Fail,
    /// The slow path: writes the hot state back to the machine, calls this function, and jumps to
    /// the address that it returns.
    Finish(fn(&mut Machine) -> Address),
    /// Unifies the first pair of `handoff.operands`, the second or both, and goes on.
    Unify {
        first: bool,
        second: bool,
    },
    /// Returns to the loop, which goes on at the address.
    Pause(Address),
}

/// An instruction. The fields of the type are its operands.
pub trait Instruction: Copy + 'static {
    /// # Safety
    /// `registers.here` must hold this instruction, and the compiler must have given values to the
    /// registers and slots that it reads.
    unsafe fn run(&self, registers: &mut Registers) -> Flow;

    /// Visits the labels among the operands.
    fn labels(&self, _visit: &mut dyn FnMut(&Label)) {}

    /// Runs this instruction, which `registers.here` holds, and leaves `here` on the last one run.
    /// Returns the size of that one.
    ///
    /// # Safety
    /// As for [`Instruction::run`].
    #[inline(always)]
    unsafe fn step(registers: &mut Registers) -> (Flow, usize) {
        // SAFETY: the caller's promise.
        let flow = unsafe { registers.here.operands::<Self>().run(registers) };
        (flow, size_of_instruction::<Self>())
    }
}

pub const fn size_of_instruction<I>() -> usize {
    8 + size_of::<I>().next_multiple_of(8)
}

/// It has C's convention so that native code can take a handler's place.
#[cfg(not(target_family = "wasm"))]
pub type Handler =
    unsafe extern "C-unwind" fn(&mut Machine, Address, *mut Cell, Frame, *mut Cell) -> Address;

/// Where a panic aborts, a call that may unwind gets a guard, and so is no tail call.
#[cfg(target_family = "wasm")]
pub type Handler = unsafe fn(&mut Machine, Address, *mut Cell, Frame, *mut Cell) -> Address;

/// Gives a function the convention of a [`Handler`].
macro_rules! as_handler {
    ($(#[$attribute:meta])* $visibility:vis unsafe fn $($rest:tt)*) => {
        #[cfg(not(target_family = "wasm"))]
        $(#[$attribute])* $visibility unsafe extern "C-unwind" fn $($rest)*
        #[cfg(target_family = "wasm")]
        $(#[$attribute])* $visibility unsafe fn $($rest)*
    };
}

/// # Safety
/// An instruction must start at this address.
#[inline(always)]
unsafe fn handler_at(address: Address) -> Handler {
    // SAFETY: an instruction starts with its handler. Another thread may replace that, once the code of
    // the new one is in place.
    unsafe { std::mem::transmute((*(address.0 as *const AtomicPtr<()>)).load(Relaxed)) }
}

/// A handler's last call. It is made where it is named, so that each has a jump of its own to predict.
#[cfg(not(target_family = "wasm"))]
struct Exit(Address);

#[cfg(not(target_family = "wasm"))]
impl Exit {
    #[inline(always)]
    unsafe fn to(handler: Handler, registers: Registers, here: Address) -> Exit {
        let Registers { machine, heap, frame, cursor, .. } = registers;
        // SAFETY: the caller's promise.
        Exit(unsafe { handler(machine, here, heap, frame, cursor) })
    }

    #[inline(always)]
    unsafe fn take(self) -> Address {
        self.0
    }
}

/// For WebAssembly, LLVM makes a tail call only in a function that ends in one place.
#[cfg(target_family = "wasm")]
struct Exit<'a>(Handler, Registers<'a>);

#[cfg(target_family = "wasm")]
impl<'a> Exit<'a> {
    #[inline(always)]
    unsafe fn to(handler: Handler, registers: Registers<'a>, here: Address) -> Exit<'a> {
        Exit(handler, Registers { here, ..registers })
    }

    #[inline(always)]
    unsafe fn take(self) -> Address {
        let Exit(handler, Registers { machine, here, heap, frame, cursor }) = self;
        // SAFETY: the promise that came with `to`.
        unsafe { handler(machine, here, heap, frame, cursor) }
    }
}

/// What runs the instruction at an address, or without tail calls has the loop run it.
///
/// # Safety
/// An instruction must start there.
#[inline(always)]
unsafe fn way_to(address: Address) -> Handler {
    // SAFETY: the caller's promise.
    if cfg!(threaded) { unsafe { handler_at(address) } } else { pause }
}

as_handler! {
    /// Returns to the loop.
    #[inline(always)]
    unsafe fn pause(
        machine: &mut Machine,
        here: Address,
        heap: *mut Cell,
        frame: Frame,
        cursor: *mut Cell,
    ) -> Address {
        save(machine, heap, frame, cursor);
        here
    }
}

/// Goes to an instruction.
#[inline(always)]
unsafe fn go(registers: Registers, to: Address) -> Address {
    // SAFETY: the caller's promise.
    unsafe { Exit::to(way_to(to), registers, to).take() }
}

#[inline(always)]
fn save(machine: &mut Machine, heap: *mut Cell, frame: Frame, cursor: *mut Cell) {
    machine.heap.top = heap;
    machine.frame = frame;
    machine.handoff.call_site = Address(cursor as usize);
}

#[inline(always)]
fn load(machine: &mut Machine, here: Address) -> Registers<'_> {
    let cursor = machine.handoff.call_site.0 as *mut Cell;
    Registers { heap: machine.heap.top, frame: machine.frame, cursor, here, machine }
}

as_handler! {
    /// # Safety
    /// `here` must hold an `I`, in code that the compiler made for this state of the machine.
    pub unsafe fn handler<I: Instruction>(
        machine: &mut Machine,
        here: Address,
        heap: *mut Cell,
        frame: Frame,
        cursor: *mut Cell,
    ) -> Address {
        let mut registers = Registers { machine, here, heap, frame, cursor };
        registers.check_bounds();
        // SAFETY: the caller's promise, which each instruction keeps for the next.
        unsafe {
            let (flow, size) = I::step(&mut registers);
            let (here, next) = (registers.here, registers.here.offset(size));
            let exit = match flow {
                Flow::Next => Exit::to(way_to(next), registers, next),
                Flow::Jump(to) => Exit::to(way_to(to), registers, to),
                Flow::Fail => {
                    let alternative = registers.machine.fail();
                    Exit::to(way_to(alternative), registers, alternative)
                }
                Flow::Finish(function) => {
                    registers.machine.handoff.finish = function;
                    registers.machine.handoff.next = next;
                    Exit::to(finish, registers, here)
                }
                Flow::Unify { first: true, second: true } => {
                    Exit::to(unify::<true, true>, registers, next)
                }
                Flow::Unify { first: true, .. } => Exit::to(unify::<true, false>, registers, next),
                Flow::Unify { .. } => Exit::to(unify::<false, true>, registers, next),
                Flow::Pause(to) => Exit::to(pause, registers, to),
            };
            exit.take()
        }
    }
}

as_handler! {
    #[inline(never)]
    unsafe fn finish(
        machine: &mut Machine,
        here: Address,
        heap: *mut Cell,
        frame: Frame,
        cursor: *mut Cell,
    ) -> Address {
        save(machine, heap, frame, cursor);
        machine.handoff.instruction = here;
        let to = (machine.handoff.finish)(machine);
        // SAFETY: finishing functions return an instruction that suits the state they leave.
        unsafe { go(load(machine, to), to) }
    }
}

as_handler! {
    #[inline(never)]
    unsafe fn unify<const FIRST: bool, const SECOND: bool>(
        machine: &mut Machine,
        next: Address,
        heap: *mut Cell,
        frame: Frame,
        cursor: *mut Cell,
    ) -> Address {
        machine.heap.top = heap;
        let [a, b, c, d] = machine.handoff.operands;
        let unified = (!FIRST || machine.heap.unify(a, b)) && (!SECOND || machine.heap.unify(c, d));
        let to = if unified { next } else { machine.fail() };
        // SAFETY: as for the instruction that asked for this.
        unsafe { go(Registers { machine, here: next, heap, frame, cursor }, to) }
    }
}

impl Machine {
    /// Runs from `start` until the innermost query ends, and returns the stub that ended it.
    pub(super) fn drive(&mut self, start: Address) -> Address {
        let stubs = stubs();
        let mut here = start;
        loop {
            let Registers { heap, frame, cursor, .. } = load(self, here);
            // SAFETY: queries start at a stub or an alternative, and code keeps itself valid.
            here = unsafe { handler_at(here)(self, here, heap, frame, cursor) };
            if here == stubs.succeeded || here == stubs.failed || here == stubs.raised {
                bounds::stop_watching();
                return here;
            }
        }
    }
}

impl Registers<'_> {
    /// With debug assertions, checks that each top is inside its area, and see [`bounds`].
    #[inline(always)]
    fn check_bounds(&self) {
        let (region, heap) = (&self.machine.region, &self.machine.heap);
        debug_assert!(region.heap.contains(&self.heap) && heap.boundary <= self.heap);
        debug_assert!(region.trail.contains(&heap.trail_top));
        debug_assert!(region.frames.contains(&self.frame.0));
        bounds::watch(self.heap, region.choices.end);
    }

    /// With debug assertions, checks that an operand is a live term, or a choice point.
    #[inline(always)]
    pub(super) fn checked(&self, operand: Cell) -> Cell {
        debug_assert!(
            !operand.holds_address()
                || (self.machine.heap.base..=self.heap).contains(&operand.address()),
            "an operand lies outside the heap"
        );
        operand
    }

    /// Sets the first or second pair of `handoff.operands`.
    #[inline(always)]
    pub(super) fn leave_operands(&mut self, pair: usize, left: Cell, right: Cell) {
        self.machine.handoff.operands[2 * pair] = left;
        self.machine.handoff.operands[2 * pair + 1] = right;
    }

    /// Binds a plain unbound variable.
    #[inline(always)]
    pub(super) unsafe fn bind(&mut self, variable: Cell, value: Cell) {
        bounds::check(variable.address());
        let heap = &mut self.machine.heap;
        // SAFETY: the variable is in the heap, and the trail has room for every cell of that.
        unsafe {
            *variable.untagged(tag::VAR) = value;
            if variable.untagged(tag::VAR) < heap.boundary {
                *heap.trail_top = variable;
                heap.trail_top = heap.trail_top.add(1);
            }
        }
    }

    #[inline(always)]
    pub(super) unsafe fn push(&mut self, cell: Cell) {
        // SAFETY: the heap's margin covers all that code allocates between two checks.
        unsafe {
            *self.heap = cell;
            self.heap = self.heap.add(1);
        }
        debug_assert!(self.heap <= self.machine.region.heap.end);
        bounds::note_top(self.heap);
    }

    #[inline(always)]
    pub(super) unsafe fn push_variable(&mut self) -> Cell {
        let variable = Cell::pointing(tag::VAR, self.heap);
        // SAFETY: as for `push`.
        unsafe { self.push(variable) };
        variable
    }
}
