//! Clause indexing: the switch instructions, which skip the clauses that cannot match a call.

use super::*;
use crate::term::Key;

/// Jumps to a label. The empty `asm!` keeps the optimiser from merging the cases into a conditional
/// move, which would make the next instruction wait for this one's operands. A branch is predicted
/// instead.
#[inline(always)]
pub(super) unsafe fn take<const BRANCH: usize>(label: &Label) -> Flow {
    #[cfg(all(threaded, not(target_family = "wasm")))]
    std::arch::asm!("/* {} */", const BRANCH, options(nomem, nostack, preserves_flags));
    Flow::Jump(label.address())
}

/// Dereferences a register in place, so that the clause need not, and takes its key.
#[inline(always)]
unsafe fn key_of(registers: &mut Registers, argument: Register) -> Option<Key> {
    let term = argument.get(registers);
    if !term.is_reference() {
        return Key::of(term);
    }
    let term = term.deref();
    argument.set(registers, term);
    Key::of(term)
}

/// Jumps by an argument's key, comparing it with each of a few cases in turn.
#[derive(Clone, Copy)]
pub struct Switch<const CASES: usize> {
    pub argument: Register,
    pub list: Label,
    pub cases: [(Key, Label); CASES],
    pub other: Label,
    pub unbound: Label,
}

impl<const CASES: usize> Instruction for Switch<CASES> {
    fn labels(&self, visit: &mut dyn FnMut(&Label)) {
        [&self.list, &self.other, &self.unbound].into_iter().for_each(&mut *visit);
        self.cases.iter().for_each(|(_, label)| visit(label));
    }

    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        if self.argument.get(registers).has_tag(tag::LIST) {
            return take::<7>(&self.list);
        }
        let key = match key_of(registers, self.argument) {
            Some(Key::LIST) => return take::<0>(&self.list),
            Some(key) => key,
            None => return take::<1>(&self.unbound),
        };
        let cases = &self.cases[..];
        match cases.iter().position(|case| case.0 == key) {
            Some(0) => take::<2>(&cases[0].1),
            Some(1) => take::<3>(&cases[1].1),
            Some(2) => take::<4>(&cases[2].1),
            Some(case) => take::<5>(&cases[case].1),
            None => take::<6>(&self.other),
        }
    }
}

/// Jumps by an argument's key, through the open-addressed table of keys and labels that follows.
/// A free entry has the key [`HashSwitch::FREE`] and the label for other keys.
#[derive(Clone, Copy)]
pub struct HashSwitch {
    pub argument: Register,
    pub mask: u32,
    pub unbound: Label,
}

impl HashSwitch {
    /// Tagged as a variable, which no key is.
    pub const FREE: Key = Key(tag::VAR);

    #[inline(always)]
    pub fn home(key: Key) -> u32 {
        ((key.0 ^ key.0 >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as u32
    }
}

impl Instruction for HashSwitch {
    labels!(unbound);

    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        let Some(key) = key_of(registers, self.argument) else {
            return Flow::Jump(self.unbound.address());
        };
        let table = registers.here.offset(size_of_instruction::<Self>()).0 as *const [u64; 2];
        let mut position = Self::home(key);
        loop {
            let [found, label] = *table.add((position & self.mask) as usize);
            if found == key.0 || found == Self::FREE.0 {
                return Flow::Jump(Address(label as usize));
            }
            position += 1;
        }
    }
}

/// Jumps by how two small integers compare, for clauses that open with arithmetic guards.
#[derive(Clone, Copy)]
pub struct OrderSwitch<R> {
    pub left: Register,
    pub right: R,
    pub less: Label,
    pub equal: Label,
    pub greater: Label,
    pub other: Label,
}

impl<R: Source> Instruction for OrderSwitch<R> {
    labels!(less, equal, greater, other);

    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        let (left, right, small) = operands(registers, self.left, self.right);
        if !small {
            take::<0>(&self.other)
        } else if (left.0 as i64) < right.0 as i64 {
            take::<1>(&self.less)
        } else if left == right {
            take::<2>(&self.equal)
        } else {
            take::<3>(&self.greater)
        }
    }
}

/// `to` = the cell at an offset in the compound that a switch has found in `from`.
#[derive(Clone, Copy)]
pub struct Peek {
    pub from: Register,
    pub offset: u32,
    pub to: Register,
}

impl Instruction for Peek {
    #[inline(always)]
    unsafe fn run(&self, registers: &mut Registers) -> Flow {
        self.to.set(registers, *self.from.get(registers).address().add(self.offset as usize));
        Flow::Next
    }
}
