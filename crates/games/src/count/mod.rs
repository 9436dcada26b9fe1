//! Exact counts of move sequences, positions and whole games.
//!
//! Play stops where over/2 says so. Draw rules and repetition are ignored, as chess's perft does.

mod census;
mod lanes;
mod survey;

pub use census::Census;
pub use dashu_int::UBig as Natural;
pub(crate) use survey::is_vast;

use crate::crew;
use crate::error::{Error, Result};
use crate::game::{Game, Status};
use crate::rules::{Rules, State};
use lanes::Lanes;
use rustc_hash::FxHashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// How many plies one query counts at first. Many more could not be told from a loop.
const PLIES_INSIDE: u32 = 3;
/// A query that counts less than this is not worth its cost, and the next may go a ply deeper.
const SMALL_COUNT: u64 = 2000;
/// Subtrees differ in size, so each thread should have many.
const JOBS_A_THREAD: usize = 64;
/// Fewer states than this are not worth starting a thread for.
const STATES_A_THREAD: usize = 256;
/// How many states are expanded before their duplicates are merged.
const BATCH: usize = 1 << 12;

#[derive(Clone, Copy)]
pub struct Counter {
    pub threads: usize,
    /// A count that must remember more positions than this is refused.
    pub most_positions: usize,
}

impl Counter {
    /// The move sequences of exactly `depth` plies. Every move is made.
    pub fn sequences(self, rules: &mut Rules, start: &State, depth: u32) -> Result<u64> {
        Ok(self.sequences_of_each(rules, std::slice::from_ref(start), depth)?[0])
    }

    /// The same, from each of several states.
    pub fn sequences_of_each(
        self,
        rules: &mut Rules,
        starts: &[State],
        depth: u32,
    ) -> Result<Vec<u64>> {
        let (mut lanes, mut counts) = (Lanes::new(rules)?, Vec::new());
        for start in starts {
            let count = lanes.as_mut().map(|it| it.sequences(rules, start, depth, self.threads));
            counts.push(match count.transpose()?.flatten() {
                Some(count) => count,
                None => {
                    lanes = None;
                    self.state_by_state(rules, start, depth)?
                }
            });
        }
        Ok(counts)
    }

    fn state_by_state(self, rules: &mut Rules, start: &State, mut depth: u32) -> Result<u64> {
        let mut states = vec![start.clone()];
        let wanted = self.threads.saturating_mul(JOBS_A_THREAD);
        while depth > PLIES_INSIDE && (1..wanted).contains(&states.len()) {
            let next: Result<Vec<_>> = states.iter().map(|it| successors(rules, it)).collect();
            (states, depth) = (next?.concat(), depth - 1);
        }
        let job = |rules: &mut Rules, index: usize| sequences(rules, &states[index], depth);
        Ok(crew::share(rules, self.threads, states.len(), job)?.into_iter().sum())
    }

    /// The different positions after exactly `depth` plies.
    pub fn positions(self, rules: &mut Rules, start: &State, depth: u32) -> Result<u64> {
        let mut states = vec![start.clone()];
        let mut count = 1;
        for plies_left in (0..depth).rev() {
            let (mut met, mut next) = (FxHashSet::default(), Vec::new());
            for batch in states.chunks(BATCH) {
                let found = self.each(rules, batch, |rules, state| {
                    successors(rules, state).and_then(|next| keyed(rules, next))
                })?;
                for (position, state) in found.into_iter().flatten() {
                    if met.insert(position) && plies_left > 0 {
                        next.push(state);
                    }
                }
                self.check_room(met.len())?;
            }
            (states, count) = (next, met.len() as u64);
            if states.is_empty() {
                break;
            }
        }
        Ok(count)
    }

    fn each<T: Send>(
        self,
        rules: &mut Rules,
        states: &[State],
        job: impl Fn(&mut Rules, &State) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let threads = self.threads.min(states.len() / STATES_A_THREAD);
        crew::share(rules, threads, states.len(), |rules, index| job(rules, &states[index]))
    }

    fn check_room(self, positions: usize) -> Result<()> {
        if positions <= self.most_positions { Ok(()) } else { Err(self.too_many()) }
    }

    fn too_many(self) -> Error {
        Error::Refused(format!(
            "there are more than {} positions to remember: count to a small --depth, or raise \
             --max-positions",
            self.most_positions
        ))
    }
}

fn sequences(rules: &mut Rules, start: &State, depth: u32) -> Result<u64> {
    let (mut count, mut pending) = (0, vec![(start.clone(), depth)]);
    let mut reach = PLIES_INSIDE;
    while let Some((state, depth)) = pending.pop() {
        if depth == 0 {
            count += 1;
            continue;
        }
        if depth <= reach {
            if let Some(below) = rules.count_inside(&state, depth)? {
                count += below;
                reach += u32::from(depth == reach && below < SMALL_COUNT);
                continue;
            }
            reach = depth.div_ceil(2);
        }
        let next = successors(rules, &state)?;
        pending.extend(next.into_iter().rev().map(|next| (next, depth - 1)));
    }
    Ok(count)
}

fn successors(rules: &mut Rules, state: &State) -> Result<Vec<State>> {
    if let Status::Over(_) = rules.status(state)? {
        return Ok(Vec::new());
    }
    Ok(rules.steps(state)?.into_iter().map(|step| step.next).collect())
}

/// Stands for a position, which may be a hundred times larger. Among a billion positions, the odds
/// that two share one are below 1 in 10^20.
pub(crate) type Fingerprint = [u64; 2];

fn fingerprint(rules: &mut Rules, state: &State) -> Result<Fingerprint> {
    Ok(digest(&rules.position(state)?))
}

pub(crate) fn digest(term: &State) -> Fingerprint {
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    [0_u8, 1].map(|half| hasher.hash_one((half, term)))
}

/// Pairs each state with its position.
fn keyed(rules: &mut Rules, states: Vec<State>) -> Result<Vec<(Fingerprint, State)>> {
    states.into_iter().map(|state| Ok((fingerprint(rules, &state)?, state))).collect()
}

fn endless() -> Error {
    let reason = "the games are endless, because a position can come again: count to a --depth";
    Error::Refused(reason.to_owned())
}
