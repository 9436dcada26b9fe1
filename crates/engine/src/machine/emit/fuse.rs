//! Superinstructions: one handler runs a common sequence of instructions, with no dispatch between
//! them.
//!
//! Merging changes only the first instruction's handler. The others stay where they are, so a jump
//! into the sequence, or a slow step in the middle of it, finds them intact.
#![allow(unsafe_code)]

use crate::arithmetic::Operator;
use crate::machine::dispatch::{Flow, Handler, Instruction, Registers, handler};
use crate::machine::instructions::*;
use rustc_hash::FxHashMap;
use std::any::TypeId;
use std::marker::PhantomData;
use std::sync::LazyLock;

/// A single instruction `A` and then `B`, which may be merged itself.
#[derive(Clone, Copy)]
struct Then<A, B>(PhantomData<(A, B)>);

impl<A: Instruction, B: Instruction> Instruction for Then<A, B> {
    unsafe fn run(&self, _: &mut Registers) -> Flow {
        unreachable!("a sequence has no operands of its own")
    }

    #[inline(always)]
    unsafe fn step(registers: &mut Registers) -> (Flow, usize) {
        // SAFETY: `apply` chose this handler because an `A` and a `B` follow.
        unsafe {
            match A::step(registers) {
                (Flow::Next, size) => {
                    registers.here = registers.here.offset(size);
                    B::step(registers)
                }
                other => other,
            }
        }
    }
}

type Table = FxHashMap<(TypeId, TypeId), (TypeId, Handler)>;

fn add<A: Instruction, B: Instruction>(table: &mut Table) {
    let merged = (TypeId::of::<Then<A, B>>(), handler::<Then<A, B>> as Handler);
    table.insert((TypeId::of::<A>(), TypeId::of::<B>()), merged);
}

/// Merges each of the first instructions with each of the second.
macro_rules! merge {
    ($table:expr, [$($first:ty),*], $seconds:tt) => { $(merge!(@one $table, $first, $seconds);)* };
    (@one $table:expr, $first:ty, [$($second:ty),*]) => { $(add::<$first, $second>($table);)* };
}

type Copy = Move<Register, Register>;
type Fetch = Move<Slot, Register>;
type Store = Move<Register, Slot>;
type Set = Move<Constant, Register>;
type LastCall = Then<Deallocate, Execute>;
type Loop = Then<Repeat, Switch<1>>;
type Uncons = Get<List, Load<Register>, Load<Register>>;
type Cons = Get<List, Match<Register>, Load<Register>>;
type Step<const OPERATOR: u8> = Calculate<OPERATOR, Register, Constant, Register>;
const ADD: u8 = Operator::Add as u8;
const SUBTRACT: u8 = Operator::Subtract as u8;

/// The moves that set up a call's arguments, before `Last`.
fn add_moves_before<Last: Instruction>(table: &mut Table) {
    merge!(table, [Copy, Fetch, Set], [Last]);
    merge!(table, [Copy, Fetch], [Then<Copy, Last>, Then<Fetch, Last>]);
    merge!(table, [Fetch], [Then<Fetch, Then<Fetch, Last>>]);
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut all = Table::with_capacity_and_hasher(200, Default::default());
    let table = &mut all;
    merge!(table, [Repeat], [Switch<0>, Switch<1>, Switch<2>, Switch<4>]);
    merge!(table, [Repeat], [OrderSwitch<Register>, OrderSwitch<Constant>]);
    merge!(table, [Deallocate], [Execute, Proceed, Loop]);
    add_moves_before::<Call>(table);
    add_moves_before::<Execute>(table);
    add_moves_before::<LastCall>(table);
    add_moves_before::<Loop>(table);
    add_moves_before::<Then<Deallocate, Loop>>(table);
    merge!(table, [Copy, Fetch, Set, Store, Fresh<Slot>], [Copy, Fetch, Set, Store]);
    merge!(table, [Fresh<Slot>], [Then<Fetch, Call>, Then<Fetch, Then<Fetch, Call>>]);
    merge!(table, [Store], [Then<Store, Store>]);
    merge!(table, [Allocate], [Store, Then<Store, Store>, Then<Store, Then<Store, Store>>]);
    merge!(table, [Allocate], [SaveBarrier<Slot>]);
    merge!(table, [Unify<Register, Register>, Unify<Register, Constant>], [Proceed, Wake]);
    merge!(table, [Wake], [Cut<Barrier>, Cut<Slot>]);
    merge!(table, [Cut<Barrier>], [Proceed]);
    merge!(table, [Cut<Slot>], [Fail]);
    merge!(table, [SaveChoice<Slot>], [Fork]);
    merge!(table, [Peek], [Switch<1>, Switch<2>, Switch<4>, HashSwitch]);
    merge!(table, [CountOn], [Proceed]);
    merge!(table, [Cons, Uncons, Step<ADD>, Step<SUBTRACT>], [Loop, Execute]);
    merge!(table, [Uncons], [Cons, Then<Cons, Loop>, Then<Cons, Execute>, Wake]);
    all
});

/// Gives each instruction the handler of the longest known sequence that starts with it.
pub(super) fn apply(instructions: &[(usize, TypeId)], words: &mut [u64]) {
    // What starts at the following instruction, longest first.
    let mut following: Vec<TypeId> = Vec::new();
    for &(start, kind) in instructions.iter().rev() {
        let mut longest = None;
        following.retain_mut(|rest| {
            let Some(&(merged, handler)) = TABLE.get(&(kind, *rest)) else { return false };
            longest.get_or_insert(handler);
            *rest = merged;
            true
        });
        following.push(kind);
        if let Some(handler) = longest {
            words[start] = handler as usize as u64;
        }
    }
}
