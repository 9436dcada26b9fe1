//! The handler of an armed entry: counts its uses, looks at its operands, and has it compiled.
#![allow(unsafe_code)]

use super::entries::Candidate;
use super::hints::Sightings;
use super::survey::{Point, State};
use crate::compile::allocate::Home;
use crate::database::{Address, Code};
use crate::machine::dispatch::Handler;
use crate::machine::stacks::Frame;
use crate::machine::{Machine, Nativity, Subject};
use crate::term::{Cell, bounds};
use knave_host::Instant;
use std::time::Duration;

/// An entry is judged after this many uses, and looks at its operands in the first few.
const USES: u32 = 200;
const WATCHED_USES: u32 = 48;
/// It is compiled if at that rate it would have had this many in the run so far.
const WORTHWHILE_USES: u64 = 10_000;

/// How many procedures' code is kept at hand between two samples.
const MOST_RECENT: usize = 32;

/// The handler of an armed entry.
///
/// # Safety
/// As for the handler that it stands in for.
unsafe extern "C-unwind" fn trap(
    machine: &mut Machine,
    here: Address,
    heap: *mut Cell,
    frame: Frame,
    cursor: *mut Cell,
) -> Address {
    bounds::note_top(heap);
    // SAFETY: it is the interpreter's handler for this address, or a function compiled to do the same.
    unsafe {
        std::mem::transmute::<usize, Handler>(machine.spring(here, frame))(
            machine, here, heap, frame, cursor,
        )
    }
}

impl Machine {
    /// Arms a procedure, and those that could be translated within it.
    pub(super) fn arm(&self, candidate: &mut Candidate) {
        candidate.arm(trap as Handler as usize, &self.database);
        for (_, leaf) in candidate.leaves(&self.database) {
            if let Some(mut leaf) =
                Candidate::if_free(&leaf).filter(|it| it.progress.entries.is_empty())
            {
                leaf.arm(trap as Handler as usize, &self.database);
            }
        }
    }

    /// For testing: arms new code without waiting for a sample.
    pub(in crate::machine) fn arm_at_once(&self, code: &Code) {
        if let (Nativity::After(_), Some(mut candidate)) =
            (self.settings.nativity, Candidate::of(code))
        {
            self.arm(&mut candidate);
        }
    }

    /// Returns the handler to go on with.
    #[inline(never)]
    fn spring(&mut self, here: Address, frame: Frame) -> usize {
        let mut recent = std::mem::take(&mut self.heat.recent);
        let place = recent.iter().rposition(|code| code.contains(here)).unwrap_or_else(|| {
            let code = self
                .trace(here, true)
                .or_else(|| self.database.code_at(here))
                .or_else(|| self.sites.code_at(here));
            recent.drain(..recent.len().saturating_sub(MOST_RECENT - 1));
            recent.push(code.expect("running code is kept by its machine"));
            recent.len() - 1
        });
        for (address, numbers) in self.take_unusual_numbers() {
            if let Some(mut candidate) = recent
                .iter()
                .find(|code| code.contains(address))
                .and_then(|code| Candidate::of(code))
            {
                candidate.meet_numbers(address, numbers);
            }
        }
        let handler = self.count_use(&recent[place], here.0 - recent[place].entry().0, frame);
        self.heat.recent = recent;
        handler
    }

    fn count_use(&mut self, code: &Code, position: usize, frame: Frame) -> usize {
        let mut candidate = Candidate::of(code).expect("only code with a blueprint is armed");
        let number = candidate.survey(false).entry(position).expect("only entries are armed");
        let entry = &mut candidate.progress.entries[number];
        if entry.state != State::Armed {
            // Another machine has just dealt with it.
            return code.handler_at(position);
        }
        (entry.uses, entry.was_reached) = (entry.uses + 1, true);
        if entry.uses == 1 {
            entry.first_use = self.inferences();
            entry.sightings.iter_mut().for_each(|it| it.1 = Sightings::default());
        }
        let cell = |home| match home {
            Home::Register(register) => self.registers[register as usize],
            Home::Slot(slot) => frame.get(slot as usize),
        };
        if entry.uses <= WATCHED_USES {
            entry
                .sightings
                .iter_mut()
                .for_each(|(home, it)| it.add(cell(*home), self.heap.boundary));
        }
        entry.watches.iter_mut().for_each(|it| it.look(cell(it.home), &self.database));
        let wanted = if let Nativity::After(uses) = self.settings.nativity { uses } else { USES };
        if entry.uses < wanted {
            return entry.handler;
        }
        self.judge(&mut candidate, number);
        code.handler_at(position)
    }

    /// Compiles an entry that has had its uses, with the others that are worth it, or else disarms it.
    fn judge(&mut self, candidate: &mut Candidate, number: usize) {
        let (survey, now, start) = (candidate.survey(false), self.inferences(), Instant::now());
        let window = now.saturating_sub(survey.entries[number].first_use);
        let is_worthwhile = |uses: u32| {
            uses >= USES / 8
                && u64::from(uses).saturating_mul(now) >= WORTHWHILE_USES.saturating_mul(window)
        };
        let (due, deadline) = match self.settings.nativity {
            Nativity::After(_) => (vec![number], None),
            Nativity::WhenHot if is_worthwhile(USES) && self.heat.allowance > 0 => {
                // A loop in the interpreter passes the procedure's start by.
                let is_call =
                    matches!(survey.entries[number].point, Point::Step(_) | Point::Clause(_));
                let armed =
                    survey.entries.iter().enumerate().filter(|it| it.1.state == State::Armed);
                let due = armed.filter(|(_, it)| {
                    is_call && it.point == survey.root() || is_worthwhile(it.uses)
                });
                (
                    due.map(|it| it.0).collect(),
                    Some(start + Duration::from_nanos(self.heat.allowance as u64)),
                )
            }
            _ => {
                // One that only has to wait for the allowance is tried again soon.
                if is_worthwhile(USES) {
                    candidate.progress.next_arming = 0;
                }
                return candidate.disarm(number);
            }
        };
        let is_eager = self.settings.nativity == Nativity::After(1);
        let compile =
            |machine: &mut Machine| candidate.compile(due, deadline, is_eager, &machine.database);
        if self.timed(Subject::Chore("compiling"), compile).is_err() {
            // The system refuses executable memory, or Cranelift the function.
            self.settings.nativity = Nativity::Never;
            candidate.disarm(number);
        }
        self.heat.allowance -= start.elapsed().as_nanos() as i64;
    }
}
