//! Stack overflow: deciding when the limit has been exceeded, and leaving room to handle the error.
//!
//! Only a garbage collection can tell how much is live, and none can run inside a built-in. So a
//! goal may exceed the limit (an *overdraft*) until the next collection decides.
//!
//! After an overflow, the limit is raised for a while to a *ceiling* a little above the live data.
//! Otherwise a cleanup goal, or the recovery of a catch/3 that frees little, would overflow too.

use super::Machine;
use super::memory::mebibytes;
use crate::error::{Error, Result};

/// The least room left after an overflow. It is also the most by which the stacks alone may exceed
/// the limit, since their areas have little slack.
const LEAST_MARGIN: usize = 1 << 20;

/// Whether a goal has exceeded the stack limit, in the hope that the next collection frees enough.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overdraft {
    Allowed,
    Taken,
    /// The last overdraft ended near the limit. A small excess is now ignored, or every step would
    /// collect.
    Standing,
}

impl Machine {
    pub(crate) fn out_of_memory(&self) -> Error {
        let limit = mebibytes(self.settings.stack_limit);
        Error::resource("stack").because(format!("stack limit ({limit} MiB) exceeded"))
    }

    /// Checks that there is room for this many more cells. Call it before building a term whose
    /// size is given by a number, rather than by terms that exist.
    #[inline]
    pub(crate) fn reserve(&mut self, cells: usize) -> Result<()> {
        let bytes = cells.saturating_mul(8);
        let fits = bytes.saturating_add(self.bytes_needed()) <= self.settings.stack_limit;
        if fits { Ok(()) } else { self.overdraw(bytes) }
    }

    /// Handles a request that seems not to fit. Some of what the last collection kept may be
    /// garbage by now, and nothing can be collected here. So a collection after this goal decides,
    /// unless one is unlikely to help.
    #[cold]
    fn overdraw(&mut self, bytes: usize) -> Result<()> {
        let (limit, needed) = (self.settings.stack_limit, self.bytes_needed());
        let wanted = bytes.saturating_add(needed);
        self.lower_ceiling();
        if wanted <= self.memory.ceiling && bytes + self.stack_bytes() <= limit + LEAST_MARGIN {
            return Ok(());
        }
        if self.is_near_limit(bytes.saturating_add(self.bytes_beside_heap())) {
            return Err(self.overflow(needed));
        }
        if self.memory.schedule.overdraft != Overdraft::Standing || wanted > limit + limit / 16 {
            self.memory.schedule.overdraft = Overdraft::Taken;
            self.reset_heap_limit();
        }
        Ok(())
    }

    fn is_near_limit(&self, bytes: usize) -> bool {
        bytes > self.settings.stack_limit - self.settings.stack_limit / 16
    }

    pub(super) fn is_overdrawn(&self) -> bool {
        self.memory.schedule.overdraft == Overdraft::Taken
    }

    /// Checks what a collection has just kept, which settles an overdraft.
    pub(super) fn judge_collection(&mut self) -> Result<()> {
        // Otherwise the solver's memory is checked as it grows.
        let solver = if self.is_overdrawn() { self.constraints.bytes() } else { 0 };
        let kept = self.bytes_needed() + solver;
        self.memory.schedule.overdraft = match self.is_overdrawn() && self.is_near_limit(kept) {
            true => Overdraft::Standing,
            false => Overdraft::Allowed,
        };
        self.lower_ceiling();
        let fits = kept <= self.settings.stack_limit.max(self.memory.ceiling);
        if fits { Ok(()) } else { Err(self.overflow(kept)) }
    }

    /// The ceiling has a bound, since a program may catch every overflow and go on growing.
    fn overflow(&mut self, kept: usize) -> Error {
        let ceiling = kept.min(2 * self.settings.stack_limit) + self.margin();
        self.memory.ceiling = self.memory.ceiling.max(ceiling);
        self.out_of_memory()
    }

    /// The room that an overflow leaves for dealing with it.
    fn margin(&self) -> usize {
        LEAST_MARGIN.max(self.settings.stack_limit / 16)
    }

    /// The ceiling follows the memory in use down, garbage and all.
    fn lower_ceiling(&mut self) {
        let used = 8 * self.heap.used() + self.bytes_beside_heap();
        self.memory.ceiling = self.memory.ceiling.min(used + self.margin());
    }
}
