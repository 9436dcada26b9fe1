//! What the machine reads in code: an instruction's operands, labels, and live sets.
#![allow(unsafe_code)]

use crate::database::Address;

impl Address {
    /// # Safety
    /// The instruction here must be an `I`.
    #[inline(always)]
    pub(super) unsafe fn operands<'a, I>(self) -> &'a I {
        // SAFETY: the operands follow the handler.
        unsafe { &*((self.0 + 8) as *const I) }
    }
}

/// A place in code: its number while assembling, its address afterwards. It fills a word of code
/// on any target, as a live set does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Label(pub(super) u64);

impl Label {
    #[inline(always)]
    pub(super) fn address(self) -> Address {
        Address(self.0 as usize)
    }
}

/// The registers or frame slots whose terms are still needed, which are roots for the garbage
/// collector. If the low bit is set, the other bits are a bitset. Otherwise this points to a list
/// that the code owns.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct LiveSet(pub(super) u64);

impl LiveSet {
    pub const EMPTY: LiveSet = LiveSet(1);
    /// Every slot of a frame whose first slot gives their number.
    pub(super) const WHOLE_FRAME: LiveSet = LiveSet(0);

    /// The slots that are live at a continuation. The set is stored in the word just before it.
    pub(super) fn before(continuation: Address) -> LiveSet {
        // SAFETY: every instruction that makes a continuation ends with its live set.
        unsafe { *((continuation.0 - 8) as *const LiveSet) }
    }

    #[inline]
    pub(super) fn for_each(self, mut visit: impl FnMut(usize)) {
        if self.0 & 1 == 0 {
            // SAFETY: the code owns the list, which starts with its length.
            let members = unsafe {
                let list = self.0 as *const u32;
                std::slice::from_raw_parts(list.add(1), *list as usize)
            };
            return members.iter().for_each(|&member| visit(member as usize));
        }
        let mut bits = self.0 >> 1;
        while bits != 0 {
            visit(bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}

/// Which of the two is decided at run time, rather than by type. It is for rare instructions and
/// long operand lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegisterOrSlot(pub(super) i32);

impl RegisterOrSlot {
    pub const fn register(index: u32) -> RegisterOrSlot {
        RegisterOrSlot(index as i32)
    }

    /// Two places in one word, for the table after an instruction.
    pub fn pack(pair: &[RegisterOrSlot]) -> u64 {
        let mut bytes = [0; 8];
        for (place, half) in pair.iter().zip(bytes.chunks_mut(4)) {
            half.copy_from_slice(&place.0.to_ne_bytes());
        }
        u64::from_ne_bytes(bytes)
    }
}
