//! Memory limits, and when to run the garbage collector.
//!
//! The stack limit covers the live heap, the trail, both stacks, the solver and findall/3's
//! solutions together. Clauses and atoms have a separate limit, and tables another. By default
//! those follow the stack limit.

use super::overflow::Overdraft;
use super::stacks::Choice;
use super::{Machine, Subject};
use crate::database::Address;
use crate::error::{Error, Result};
use crate::term::{Atom, Cell};
use knave_host::Instant;
use std::time::Duration;

/// The least heap growth between collections, in bytes. It fits a processor's own cache.
const LEAST_GAP: usize = 1 << 20;
/// While little is live, the gap is many times that, up to this.
const GENEROUS_GAP: usize = 24 << 20;
/// How far the stacks grow between checks of the limit.
const STACK_STEP: usize = 256 << 10;
const LEAST_ATOM_GROWTH: usize = 4 << 20;
/// A small stack limit still leaves a program this much.
const LEAST_PROGRAM_SPACE: usize = 256 << 20;

/// When to collect next. Each query has its own schedule, since it collects only its own part of
/// the heap.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// The heap top at which to collect next.
    collect_at: *mut Cell,
    /// The heap's size in bytes after the last collection.
    live: usize,
    pub(super) overdraft: Overdraft,
    /// Whether to collect at the next chance, whatever the heap's size.
    requested: bool,
}

pub struct Memory {
    pub(super) frames: *mut Cell,
    pub(super) choices: *mut Choice,
    pub(super) schedule: Schedule,
    /// The size of the atom table at which to free atoms next.
    sweep_atoms_at: usize,
    /// Whether a stack passed its limit where no error could be raised.
    stacks_grew: bool,
    /// Where it is higher, this stands for the stack limit while an overflow is dealt with.
    pub(super) ceiling: usize,
    /// Whether the stacks have ever outgrown their first pages.
    pub(super) has_grown: bool,
    pub collections: u64,
    pub bytes_collected: u64,
    pub collection_time: Duration,
    pub atom_sweeps: Sweeps,
    pub code_sweeps: Sweeps,
}

/// How often atoms or replaced code have been freed, how many of them, and in what time.
#[derive(Clone, Copy, Default)]
pub struct Sweeps {
    pub count: usize,
    pub freed: usize,
    pub time: Duration,
}

impl Sweeps {
    fn note(&mut self, start: Instant, freed: usize) {
        let time = self.time + start.elapsed();
        *self = Sweeps { count: self.count + 1, freed: self.freed + freed, time };
    }
}

impl Memory {
    pub(super) fn new(frames: *mut Cell, choices: *mut Choice) -> Memory {
        Memory {
            frames,
            choices,
            schedule: Schedule {
                collect_at: std::ptr::null_mut(),
                live: 0,
                overdraft: Overdraft::Allowed,
                requested: false,
            },
            sweep_atoms_at: LEAST_ATOM_GROWTH,
            stacks_grew: false,
            ceiling: 0,
            has_grown: false,
            collections: 0,
            bytes_collected: 0,
            collection_time: Duration::ZERO,
            atom_sweeps: Sweeps::default(),
            code_sweeps: Sweeps::default(),
        }
    }

    /// Exchanges the part that belongs to one strand.
    pub(super) fn exchange_stacks(&mut self, other: &mut Memory) {
        use std::mem::swap;
        swap(&mut self.frames, &mut other.frames);
        swap(&mut self.choices, &mut other.choices);
        swap(&mut self.schedule, &mut other.schedule);
        swap(&mut self.stacks_grew, &mut other.stacks_grew);
        swap(&mut self.ceiling, &mut other.ceiling);
        swap(&mut self.has_grown, &mut other.has_grown);
    }
}

impl Machine {
    /// Sets the limit in bytes, or the nearest that the reserved address space allows.
    pub(crate) fn set_stack_limit(&mut self, bytes: usize) {
        self.limit_stacks(bytes);
        self.arithmetic.max_bytes = self.settings.stack_limit / 4;
    }

    pub(super) fn limit_stacks(&mut self, bytes: usize) {
        self.settings.stack_limit = bytes.min(self.region.capacity);
        self.memory.ceiling = 0;
        self.set_stack_checkpoints(0);
        self.schedule_collection();
    }

    pub(crate) fn stack_bytes(&self) -> usize {
        let frames = self.frames_top().0.addr() - self.memory.frames.addr();
        frames + self.choice.addr() - self.memory.choices.addr()
    }

    pub(crate) fn trail_bytes(&self) -> usize {
        self.heap.trail_top.addr() - self.heap.trail_base.addr()
    }

    /// The bytes known to be needed, which leaves out what was built since the last collection.
    pub(super) fn bytes_needed(&self) -> usize {
        self.memory.schedule.live.min(8 * self.heap.used()) + self.bytes_beside_heap()
    }

    pub(super) fn bytes_beside_heap(&self) -> usize {
        self.stack_bytes() + self.trail_bytes() + self.bags.bytes()
    }

    /// An overdraft zeroes it as a woken variable does, for the next call may be outside the
    /// goal's catch/3.
    #[inline]
    pub(super) fn reset_heap_limit(&mut self) {
        self.heap.limit = match self.is_overdrawn() {
            true => std::ptr::null_mut(),
            false => self.memory.schedule.collect_at,
        };
    }

    fn set_stack_checkpoints(&mut self, slots: usize) {
        self.frame_limit = self.frames_top().0.wrapping_add(slots).wrapping_byte_add(STACK_STEP);
        self.choice_limit = self.choice.wrapping_byte_add(STACK_STEP);
    }

    /// Lets an instruction that reached a stack's checkpoint run again, if the limit allows.
    pub(super) fn grow_stacks(&mut self, slots: usize) -> Address {
        if let Err(error) = self.reserve(slots) {
            return self.throw(error);
        }
        self.set_stack_checkpoints(slots);
        self.memory.has_grown = true;
        self.handoff.instruction
    }

    #[inline]
    pub(super) fn note_stack_growth(&mut self, past_checkpoint: bool) {
        if past_checkpoint {
            (self.memory.stacks_grew, self.memory.has_grown) = (true, true);
            self.ask_for_attention();
        }
    }

    /// Has [`Machine::manage_memory`] run at the next call or return.
    #[inline]
    pub(crate) fn ask_for_attention(&mut self) {
        self.heap.limit = self.heap.limit.min(self.heap.base);
    }

    /// An inner query cannot free the outer one's terms, so it must not collect in its place.
    pub(super) fn suspend_schedule(&mut self) -> Schedule {
        let outer = self.memory.schedule;
        let requested = outer.requested && self.query_depth == 0;
        self.memory.schedule = Schedule { overdraft: Overdraft::Allowed, requested, ..outer };
        outer
    }

    pub(super) fn resume_schedule(&mut self, schedule: Schedule) {
        self.memory.schedule = schedule;
        self.heap.limit = self.heap.limit.min(schedule.collect_at);
        if self.is_overdrawn() {
            self.reset_heap_limit();
        } else if schedule.requested {
            self.ask_for_attention();
        }
    }

    /// Collects at the next call or return.
    pub(crate) fn request_collection(&mut self) {
        self.memory.schedule.requested = true;
        self.ask_for_attention();
    }

    /// Frees atoms at the next call or return, and with them what only they name.
    pub(crate) fn request_atom_sweep(&mut self) {
        self.memory.sweep_atoms_at = 0;
        self.ask_for_attention();
    }

    /// An atom of a program's own making. It may be too long to wait for the next poll.
    #[inline]
    pub(crate) fn made_atom(&mut self, text: &str) -> Atom {
        let atom = self.atoms.transient(text);
        if self.atoms.bytes() > self.memory.sweep_atoms_at {
            self.ask_for_attention();
        }
        atom
    }

    /// With no query open, frees what finished ones left behind by setting global variables.
    #[inline]
    pub(crate) fn collect_if_idle(&mut self) {
        let Schedule { collect_at, requested, .. } = self.memory.schedule;
        if (self.heap.top >= collect_at || requested) && self.query_depth == 0 {
            // If too much is left, the next query is told.
            let _ = self.manage_memory(0);
        }
    }

    /// Checks the limits and frees what is due, where the first `arity` registers are live.
    pub(super) fn manage_memory(&mut self, arity: usize) -> Result<()> {
        let lowered = self.heap.limit <= self.heap.base;
        let due = self.heap.top
            >= if lowered { self.memory.schedule.collect_at } else { self.heap.limit };
        if lowered {
            self.heap.limit = self.memory.schedule.collect_at;
        }
        if std::mem::take(&mut self.memory.stacks_grew) {
            self.reserve(0)?;
            self.set_stack_checkpoints(0);
        }
        if self.database.has_much_retired_code(self.stack_bytes() + self.strands.bytes) {
            let (start, before) = (Instant::now(), self.database.retired_count());
            self.free_retired_code();
            self.memory.code_sweeps.note(start, before - self.database.retired_count());
        }
        let atoms_due = self.atoms.bytes() > self.memory.sweep_atoms_at;
        let solver_due = self.is_compaction_due();
        let requested = std::mem::take(&mut self.memory.schedule.requested) || self.is_overdrawn();
        if !(requested || due || atoms_due || solver_due) {
            return Ok(());
        }
        let (start, before) = (Instant::now(), self.heap.used());
        self.memory.has_grown |= due;
        self.timed(Subject::Chore("collecting garbage"), |machine| {
            machine.collect(arity, solver_due)
        });
        self.memory.schedule.live = 8 * self.heap.used();
        let verdict = self.judge_collection();
        if solver_due {
            self.schedule_compaction();
        }
        if atoms_due || self.settings.collect_often && self.memory.collections.is_multiple_of(256) {
            let (start, before) = (Instant::now(), self.atoms.count());
            self.free_atoms(arity);
            self.memory.atom_sweeps.note(start, before - self.atoms.count());
            let scanned = self.bytes_needed()
                + self.database.bytes
                + self.tables.bytes()
                + self.strands.bytes;
            let growth = LEAST_ATOM_GROWTH.max(self.atoms.bytes()).max(scanned / 2);
            self.memory.sweep_atoms_at = self.atoms.bytes() + growth.min(self.program_space() / 4);
        }
        self.memory.collections += 1;
        self.memory.bytes_collected += 8 * (before - self.heap.used()) as u64;
        self.memory.collection_time += start.elapsed();
        self.set_stack_checkpoints(0);
        self.schedule_collection();
        if atoms_due {
            self.check_program_space()?;
        }
        // Unwinding frees most of it, and what is built next should not wait this long.
        verdict.inspect_err(|_| self.request_collection())
    }

    /// The most bytes that clauses and atoms may take.
    pub(crate) fn program_space(&self) -> usize {
        let usual = self.settings.stack_limit.max(LEAST_PROGRAM_SPACE);
        self.settings.program_space.unwrap_or(usual).min(2 * self.region.capacity)
    }

    /// The most bytes that tables may take.
    #[inline]
    pub(crate) fn table_space(&self) -> usize {
        self.settings.table_space.unwrap_or(self.settings.stack_limit).min(2 * self.region.capacity)
    }

    /// A library is always let in, since dealing with this very error may need one.
    #[inline]
    pub(crate) fn check_program_space(&self) -> Result<()> {
        let used = self.database.bytes + self.atoms.bytes() + self.streams.bytes;
        let fits = used <= self.program_space();
        if fits || self.loader.loading_library().is_some() {
            Ok(())
        } else {
            Err(self.out_of_program_space())
        }
    }

    #[cold]
    fn out_of_program_space(&self) -> Error {
        let limit = mebibytes(self.program_space());
        Error::resource("memory").because(format!(
            "clauses, atoms, flags and streams exceed the program_space limit ({limit} MiB)"
        ))
    }

    /// A collection costs as much as is live, so the gap to the next grows with that.
    fn schedule_collection(&mut self) {
        let movable = self.heap.top.addr() - self.heap.floor.addr();
        let work = movable + self.stack_bytes() + self.trail_bytes();
        let room = self.settings.stack_limit.saturating_sub(self.bytes_needed());
        let gap = if self.settings.collect_often {
            64 + work / 4
        } else {
            let wanted = LEAST_GAP.max((16 * work).min(GENEROUS_GAP)).max(3 * work);
            wanted.min(room + self.settings.stack_limit / 8)
        };
        self.memory.schedule.collect_at = self.heap.top.wrapping_byte_add(gap).min(self.heap.end);
        if !self.heap.limit.is_null() {
            self.heap.limit = self.memory.schedule.collect_at;
        }
    }
}

/// For messages: to three places, since a limit may be small.
pub fn mebibytes(bytes: usize) -> f64 {
    (bytes as f64 / f64::from(1 << 20) * 1000.0).round() / 1000.0
}
