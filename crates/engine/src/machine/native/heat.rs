//! Decides what to compile, and when.
//!
//! The poll that comes every few thousand calls is a free sample of what is running. Compiling is paid
//! for from an allowance, which grows by a few parts in a hundred of the time that the program has run,
//! and by some of what native code has saved. So a program that gains nothing loses little.

use super::entries::Candidate;
use super::hints::Numbers;
use crate::database::{Address, Code, ProcedureId};
use crate::machine::{Machine, Nativity};
use knave_host::Instant;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The inferences before the first sample. The interval then grows with their count, within bounds.
const FIRST_SAMPLE: u64 = 50_000;
const INTERVALS: [u64; 2] = [1500, 50_000];

/// In nanoseconds, what starting the compiler takes. So a short program never starts it.
const FIRST_ALLOWANCE: i64 = -600_000;
/// The shares of time that the allowance earns, in percent: always, and in procedures with native code.
const EARNED: i64 = 3;
const SAVED: i64 = 55;
/// In nanoseconds for an inference. Time beyond the first was spent in built-ins, where native code saves
/// nothing. Beyond the second the machine may have been idle, or waiting for input.
const LONGEST_IN_CODE: i64 = 5;
const LONGEST_AT_WORK: i64 = 300;

const MOST_ADDRESSES: usize = 1 << 14;

/// An address is traced to its procedure, which takes a search, when it is met again.
#[derive(Clone, Copy)]
enum Traced {
    NotYet,
    To(ProcedureId),
    Nowhere,
}

pub struct Heat {
    next_sample: u64,
    /// Its time, and the count of inferences.
    last_sample: Option<(Instant, u64)>,
    /// Whether the next poll is one that a sample has asked for.
    awaits_return: bool,
    /// In nanoseconds.
    pub(super) allowance: i64,
    addresses: FxHashMap<Address, Traced>,
    /// The code that armed entries have been used in since the last sample.
    pub(super) recent: Vec<Arc<Code>>,
}

impl Default for Heat {
    fn default() -> Self {
        let (last_sample, awaits_return, addresses, recent) = Default::default();
        Heat {
            next_sample: FIRST_SAMPLE,
            last_sample,
            awaits_return,
            allowance: FIRST_ALLOWANCE,
            addresses,
            recent,
        }
    }
}

impl Machine {
    /// Takes a sample, at a poll in the code at `running` that is about to go on at `next`.
    pub(in crate::machine) fn feel_heat(&mut self, running: Address, next: Address) {
        let inferences = self.inferences();
        if std::mem::take(&mut self.heat.awaits_return) {
            return self.arm_around(&[running], inferences, 0);
        } else if self.settings.nativity != Nativity::WhenHot || inferences < self.heat.next_sample
        {
            return;
        }
        self.heat.next_sample = inferences + (inferences / 512).clamp(INTERVALS[0], INTERVALS[1]);
        self.heat.recent.clear();
        let now = Instant::now();
        let Some((before, earlier)) = self.heat.last_sample.replace((now, inferences)) else {
            return;
        };
        let (elapsed, count) = ((now - before).as_nanos() as i64, (inferences - earlier) as i64);
        self.heat.allowance += elapsed.min(count * LONGEST_AT_WORK) * EARNED / 100;
        if self.heat.allowance < FIRST_ALLOWANCE / 16 && self.heat.addresses.is_empty() {
            return;
        }
        for (address, numbers) in self.take_unusual_numbers() {
            if let Some(mut candidate) =
                self.trace(address, false).as_deref().and_then(Candidate::of)
            {
                candidate.meet_numbers(address, numbers);
            }
        }
        // Code that only tests and fails makes no call, and so is found by what leads to it.
        self.arm_around(
            &[running, next, self.continuation, self.fail()],
            inferences,
            elapsed.min(count * LONGEST_IN_CODE),
        );
        // Calls always run out of fuel first, so a return is asked for. Which one varies.
        self.heat.awaits_return = true;
        self.return_fuel = self.return_fuel.min(elapsed % 61);
    }

    /// Arms the procedures at some addresses. The first has been running for so many nanoseconds.
    fn arm_around(&mut self, addresses: &[Address], inferences: u64, elapsed: i64) {
        for &address in addresses {
            let code = self.trace(address, false);
            let Some(mut candidate) = code.as_deref().and_then(Candidate::of) else { continue };
            if address == addresses[0] && !candidate.progress.pages.is_empty() {
                self.heat.allowance += elapsed * SAVED / 100;
            }
            if self.heat.allowance > 0 && inferences >= candidate.progress.next_arming {
                candidate.progress.next_arming = inferences + inferences / 4;
                self.arm(&mut candidate);
            }
        }
    }

    /// The instructions that last met floats and wide integers.
    pub(super) fn take_unusual_numbers(
        &mut self,
    ) -> impl Iterator<Item = (Address, Numbers)> + use<> {
        let [floats, wide] = [&mut self.handoff.met_floats, &mut self.handoff.met_wide]
            .map(|it| std::mem::replace(it, Address(0)));
        [(floats, Numbers::Floats), (wide, Numbers::Wide)]
            .into_iter()
            .filter(|it| it.0 != Address(0))
    }

    /// The current code of the procedure at an address. Unless that `is_needed`, it may not be looked for.
    pub(super) fn trace(&mut self, address: Address, is_needed: bool) -> Option<Arc<Code>> {
        if self.heat.addresses.len() > MOST_ADDRESSES {
            self.heat.addresses.clear();
        }
        let code =
            |id: ProcedureId| self.database[id].code.as_ref().filter(|code| code.contains(address));
        let traced = match self.heat.addresses.get(&address) {
            Some(&Traced::To(id)) if let Some(code) = code(id) => return Some(code.clone()),
            Some(Traced::Nowhere) if !is_needed => return None,
            None if !is_needed => Traced::NotYet,
            _ => {
                let mut all = self.database.procedures().map(|(id, _)| id);
                all.find(|&id| code(id).is_some()).map_or(Traced::Nowhere, Traced::To)
            }
        };
        self.heat.addresses.insert(address, traced);
        if let Traced::To(id) = traced { code(id).cloned() } else { None }
    }
}
