//! Environment frames and choice points. Each kind has its own stack, which grows upward.
//!
//! A [`Frame`] points just past its cells. Going down from there, they are the parent frame, the
//! continuation and the slots. The next frame goes above the current one, or above the frames that
//! a choice point *protects* if those reach higher, since backtracking may return to them.
//!
//! A [`Choice`] lies just above the argument registers that it saves.
#![allow(unsafe_code)]

use super::code::LiveSet;
use super::{Machine, stubs};
use crate::database::Address;
use crate::term::{Cell, tag};

// SAFETY: all the raw pointers of a machine and its query are into the areas that the machine owns.
// What else it holds is `Send`: enumerators by their type, and the rest as is checked here.
unsafe impl Send for Machine {}
unsafe impl Send for super::Query {}
const _: () = {
    use super::{Constraints, Database, Loader, States, Streams, Tables};
    const fn is_send<T: Send>() {}
    is_send::<(Database, Constraints, Tables, Streams, Loader, States, knave_number::Context)>()
};

/// An environment frame: a clause's return address, and the variables that it needs after a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Frame(pub(super) *mut Cell);

pub(super) const FRAME_HEADER: usize = 2;

impl Frame {
    #[inline(always)]
    pub(super) fn parent(self) -> Frame {
        // SAFETY: a frame is read only while it is current or a choice point protects it.
        unsafe { *self.0.sub(1).cast() }
    }

    #[inline(always)]
    pub(super) fn continuation(self) -> Address {
        // SAFETY: as for `parent`.
        unsafe { *self.0.sub(2).cast() }
    }

    #[inline(always)]
    pub(super) fn slot(self, index: usize) -> *mut Cell {
        let slot = self.0.wrapping_sub(FRAME_HEADER + 1 + index);
        debug_assert!(self.parent().0 <= slot, "a slot lies outside its frame");
        slot
    }

    pub(super) fn get(self, index: usize) -> Cell {
        // SAFETY: callers take the index from the frame's live set or known layout.
        unsafe { *self.slot(index) }
    }

    pub(super) fn set(self, index: usize, value: Cell) {
        // SAFETY: as for `get`.
        unsafe { *self.slot(index) = value }
    }

    /// Visits the slots that a continuation in this frame will read.
    #[inline]
    pub(super) fn each_live_slot(self, continuation: Address, visit: impl FnMut(usize)) {
        match LiveSet::before(continuation) {
            LiveSet::WHOLE_FRAME => (0..(self.get(0).0 >> 3) as usize).for_each(visit),
            live => live.for_each(visit),
        }
    }

    /// # Safety
    /// The frame must lie in free space on its stack.
    #[inline(always)]
    pub(super) unsafe fn link(self, parent: Frame, continuation: Address) {
        // SAFETY: the caller's promise.
        unsafe {
            *self.0.sub(1).cast() = parent;
            *self.0.sub(2).cast() = continuation;
        }
    }
}

/// A choice point: the state that backtracking restores. Cells lie on both sides of it.
#[repr(C, align(8))]
pub struct Choice {
    pub(super) previous: *mut Choice,
    /// The instruction that restores this state and tries something else.
    pub(super) alternative: Address,
    pub(super) frame: Frame,
    pub(super) continuation: Address,
    pub(super) heap: *mut Cell,
    pub(super) trail: *mut Cell,
    /// The top of the frames that this choice point or an older one needs.
    pub(super) protected: Frame,
}

/// Reads a choice point. Callers pass one that is on the stack, and drop the reference before
/// another is pushed in its place.
#[inline(always)]
pub(super) fn choice_at<'a>(choice: *mut Choice) -> &'a mut Choice {
    // SAFETY: as just said; the stack is never unmapped while the machine lives.
    unsafe { &mut *choice }
}

/// The registers that a choice point saves.
#[inline(always)]
pub(super) fn saved_by<'a>(choice: *mut Choice) -> &'a mut [Cell] {
    let start: *mut Cell = choice_at(choice).previous.wrapping_add(1).cast();
    // SAFETY: they fill the space between it and the previous one.
    unsafe { std::slice::from_raw_parts_mut(start, (choice.addr() - start.addr()) / 8) }
}

/// Encodes a choice point as a cell, to save it for a later cut. No term has this tag, so the
/// garbage collector skips it.
#[inline(always)]
pub(super) fn level(choice: *mut Choice) -> Cell {
    Cell::pointing(tag::HEADER, choice.cast())
}

impl Machine {
    /// Gives the stack a bottom, so that there always is a newest choice point.
    pub(super) fn lay_first_choice(&mut self) {
        *choice_at(self.choice) = Choice {
            previous: self.choice.wrapping_sub(1),
            alternative: stubs().exhaust,
            frame: self.frame,
            continuation: self.continuation,
            heap: self.heap.top,
            trail: self.heap.trail_top,
            protected: self.frame,
        };
    }

    /// Where to go on after a failure.
    #[inline(always)]
    pub(super) fn fail(&self) -> Address {
        choice_at(self.choice).alternative
    }

    #[inline(always)]
    pub(super) fn frames_top(&self) -> Frame {
        self.frame.max(choice_at(self.choice).protected)
    }

    /// Pushes a frame. Small ones fit in the slack that the stack's limit leaves.
    pub(super) fn push_frame(&mut self, slots: usize, continuation: Address) -> Frame {
        let frame = Frame(self.frames_top().0.wrapping_add(FRAME_HEADER + slots));
        self.note_stack_growth(frame.0 > self.frame_limit);
        debug_assert!(frame.0 < self.region.frames.end);
        // SAFETY: the frame is above all that is in use.
        unsafe { frame.link(self.frame, continuation) };
        self.frame = frame;
        frame
    }

    pub(super) fn pop_frame(&mut self) {
        self.continuation = self.frame.continuation();
        self.frame = self.frame.parent();
    }

    /// Where the next choice point goes if it saves `count` registers.
    #[inline(always)]
    pub(super) fn next_choice(&self, count: usize) -> *mut Choice {
        self.choice.wrapping_add(1).wrapping_byte_add(8 * count)
    }

    /// Fills in a choice point above the newest, whose saved registers the caller writes.
    #[inline(always)]
    pub(super) fn lay_choice(
        &mut self,
        at: *mut Choice,
        alternative: Address,
        (heap, frame, continuation): (*mut Cell, Frame, Address),
    ) {
        debug_assert!(self.choice < at && at.wrapping_add(1).cast() <= self.region.choices.end);
        *choice_at(at) = Choice {
            previous: self.choice,
            alternative,
            frame,
            continuation,
            heap,
            trail: self.heap.trail_top,
            protected: frame.max(choice_at(self.choice).protected),
        };
        self.choice = at;
        self.heap.boundary = heap;
    }

    /// Pushes a choice point that saves the first `count` registers and then `extra`.
    #[inline]
    pub(super) fn push_choice(&mut self, alternative: Address, count: usize, extra: &[Cell]) {
        let at = self.next_choice(count + extra.len());
        self.note_stack_growth(at > self.choice_limit);
        self.lay_choice(at, alternative, (self.heap.top, self.frame, self.continuation));
        let (registers, rest) = saved_by(at).split_at_mut(count);
        registers.copy_from_slice(&self.registers[..count]);
        rest.copy_from_slice(extra);
    }

    /// Makes an older choice point the newest, without running cleanup goals.
    #[inline(always)]
    pub(super) fn drop_choices_to(&mut self, choice: *mut Choice) {
        debug_assert!(self.memory.choices <= choice && choice <= self.choice);
        self.choice = choice;
        self.heap.boundary = choice_at(choice).heap.max(self.heap.frozen);
    }

    #[inline(always)]
    pub(super) fn pop_choice(&mut self) {
        self.drop_choices_to(choice_at(self.choice).previous);
    }

    /// Goes back to the state of the newest choice point, all but its saved registers.
    #[inline]
    pub(super) fn restore(&mut self) {
        let choice = choice_at(self.choice);
        self.undo_trail(choice.trail);
        self.heap.top = choice.heap.max(self.heap.frozen);
        self.heap.boundary = self.heap.top;
        self.frame = choice.frame;
        self.continuation = choice.continuation;
    }

    /// The newest choice point, as a number that [`Machine::cut_to_number`] takes.
    pub(crate) fn choice_number(&self) -> usize {
        (self.choice.addr() - self.memory.choices.addr()) / 8
    }

    /// Cuts the choice points of this query that are newer than a numbered one. An open table
    /// keeps its generator's.
    pub(crate) fn cut_to_number(&mut self, number: usize) -> crate::error::Result<()> {
        let number = number.max(self.tables.agenda.newest_generator().map_or(0, |it| it.choice));
        let limit = self.memory.choices.addr().saturating_add(number.saturating_mul(8));
        let mut target = self.choice;
        while target.addr() > limit && target > self.query_base {
            target = choice_at(target).previous;
        }
        // Clauses entered since may have saved choice points that are about to go.
        let (mut frame, mut continuation) = (self.frame, self.continuation);
        while frame > choice_at(self.query_base).protected {
            frame.each_live_slot(continuation, |slot| {
                let saved = frame.get(slot);
                if saved.has_tag(tag::HEADER) && saved.address() > target.cast() {
                    frame.set(slot, level(target));
                }
            });
            if frame <= choice_at(target).protected {
                break;
            }
            (frame, continuation) = (frame.parent(), frame.continuation());
        }
        self.cut(target)
    }
}
