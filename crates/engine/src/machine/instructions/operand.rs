//! The kinds of operand: registers, slots of the environment frame, and constants.

use super::*;
use crate::machine::stacks::{FRAME_HEADER, Frame};

/// An operand that can be read.
pub trait Source: Copy + 'static {
    /// Whether the value is known to be an atom or small integer.
    const IMMEDIATE: bool = false;

    unsafe fn get(self, registers: &Registers) -> Cell;

    #[inline(always)]
    unsafe fn value(self, registers: &Registers) -> Cell {
        if Self::IMMEDIATE { self.get(registers) } else { self.get(registers).deref() }
    }
}

/// An operand that can also be written.
pub trait Target: Source {
    unsafe fn set(self, registers: &mut Registers, value: Cell);
    fn place(self) -> RegisterOrSlot;
}

/// An argument or temporary register. Calls overwrite them all.
#[derive(Clone, Copy, PartialEq)]
pub struct Register(pub u32);

/// A slot of the current frame, as its offset in cells.
#[derive(Clone, Copy, PartialEq)]
pub struct Slot(i32);

#[derive(Clone, Copy)]
pub struct Constant(pub Cell);

impl Slot {
    pub fn new(index: u32) -> Slot {
        Slot(-(FRAME_HEADER as i32) - 1 - index as i32)
    }

    #[inline(always)]
    unsafe fn within(self, frame: Frame) -> *mut Cell {
        let slot = frame.0.offset(self.0 as isize);
        debug_assert!(frame.parent().0 <= slot, "a slot lies outside its frame");
        slot
    }
}

impl Source for Register {
    #[inline(always)]
    unsafe fn get(self, registers: &Registers) -> Cell {
        registers.checked(*registers.machine.registers.get_unchecked(self.0 as usize))
    }
}

impl Target for Register {
    #[inline(always)]
    unsafe fn set(self, registers: &mut Registers, value: Cell) {
        *registers.machine.registers.get_unchecked_mut(self.0 as usize) = value;
    }

    fn place(self) -> RegisterOrSlot {
        RegisterOrSlot::register(self.0)
    }
}

impl Source for Slot {
    #[inline(always)]
    unsafe fn get(self, registers: &Registers) -> Cell {
        registers.checked(*self.within(registers.frame))
    }
}

impl Target for Slot {
    #[inline(always)]
    unsafe fn set(self, registers: &mut Registers, value: Cell) {
        *self.within(registers.frame) = value;
    }

    fn place(self) -> RegisterOrSlot {
        RegisterOrSlot(self.0)
    }
}

impl Source for Constant {
    const IMMEDIATE: bool = true;

    #[inline(always)]
    unsafe fn get(self, _: &Registers) -> Cell {
        self.0
    }
}

impl Machine {
    #[inline(always)]
    pub(super) unsafe fn at(&mut self, place: RegisterOrSlot) -> &mut Cell {
        debug_assert!(place.0 < self.registers.len() as i32);
        debug_assert!(
            place.0 >= 0 || self.frame.parent().0 <= self.frame.0.offset(place.0 as isize)
        );
        let base = if place.0 < 0 { self.frame.0 } else { self.registers.as_mut_ptr() };
        &mut *base.offset(place.0 as isize)
    }

    /// The places listed after the instruction that is being finished, and the next instruction.
    #[inline(always)]
    pub(super) unsafe fn listed_places(
        &self,
        count: usize,
    ) -> (&'static [RegisterOrSlot], Address) {
        let table = self.handoff.next;
        let places = std::slice::from_raw_parts(table.0 as *const RegisterOrSlot, count);
        (places, table.offset(8 * count.div_ceil(2)))
    }
}
