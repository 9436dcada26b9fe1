//! The instruction set.
//!
//! Instructions are generic over where their operands are (a register, a frame slot, a constant),
//! so each is written once and compiled for every combination.
//!
//! **Invariant.** The `unsafe` here rests on the compiler: operands name registers and slots that
//! exist and hold terms, labels and live sets are right, and a structure's arguments follow it.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

mod arithmetic;
mod builtin;
mod choice;
mod condition;
mod control;
mod index;
mod operand;
mod terms;

pub use arithmetic::*;
pub use builtin::*;
pub use choice::*;
pub use condition::*;
pub use control::*;
pub use index::*;
pub use operand::*;
pub use terms::*;

use super::Machine;
use super::code::{Label, LiveSet, RegisterOrSlot};
use super::dispatch::{Flow, Instruction, Registers, size_of_instruction};
use crate::database::Address;
use crate::term::{Cell, tag};
use std::hint::cold_path;

/// Implements [`Instruction::labels`] for the named fields.
macro_rules! labels {
    ($($field:ident),*) => {
        fn labels(&self, visit: &mut dyn FnMut(&Label)) {
            $(visit(&self.$field);)*
        }
    };
}
use labels;
