//! Small pieces of code that every machine shares. They give steps that are written in Rust an
//! address, so that one can be a procedure's entry, a continuation or a choice point's alternative.
//! `emit::stubs` assembles them.

use crate::database::{Address, Code};
use std::sync::{Arc, OnceLock};

pub struct Stubs {
    pub(super) _code: Arc<Code>,
    /// The entry of a procedure that has no code yet.
    pub link: Address,
    pub fail: Address,
    pub(super) proceed: Address,
    /// Calls the goal in the first register last.
    pub(super) call: Address,
    /// Returns to the driver's loop, and goes on at `handoff.otherwise`.
    pub(super) pause: Address,

    // The continuation of a query, the alternative under it, and where its exceptions go.
    pub(super) succeed: Address,
    pub(super) exhaust: Address,
    pub(super) raise: Address,
    // Where those three leave the driver's loop.
    pub(super) succeeded: Address,
    pub(super) failed: Address,
    pub(super) raised: Address,

    // Alternatives. The first two only drop their choice point.
    pub(super) discard: Address,
    pub(super) catch: Address,
    pub(super) cleanup: Address,
    pub(super) count_on: Address,
    pub(super) enumerate: Address,
    pub(super) search: Address,
    pub(super) schedule: Address,

    // Continuations of the frames that hold registers while woken goals run.
    pub(super) resume_clause: Address,
    pub(super) resume_call: Address,
    /// The continuation of the goal of reset/3, whose frame holds the ball and the continuation.
    pub(super) reset: Address,
    /// The continuation of a tabled predicate's clauses.
    pub(super) answer: Address,
}

pub(super) static STUBS: OnceLock<Stubs> = OnceLock::new();

#[inline]
pub fn stubs() -> &'static Stubs {
    STUBS.get().expect("they are assembled before the first machine is made")
}
