//! The states that a game may be in, for all that a side has seen.
//!
//! The rules only say what a side sees. So a *world* is found by playing from the last state that
//! it knew, along moves that show it the same views as it saw. Nothing here is given the true state
//! or another side's moves, so nothing can leak them.

mod clues;
mod listing;
mod look_alikes;
mod stories;

use crate::error::Result;
use crate::players::{Effort, Origin, Random};
use crate::rules::{Outcome, Rules, Side, Sight, State};
use knave_api::Packed;
use rustc_hash::FxHashMap;

/// Worlds are listed, not sampled, while there are no more than this, or fewer on a small budget.
const MOST_LISTED: u64 = 20_000;
/// If sampling finds none, they are listed after all, up to this many.
const MOST_LISTED_AT_NEED: usize = 40_000;
/// Each way to find a first world is given up after this much work, in states made.
const MOST_WORK: u64 = 200_000;

/// States with their odds, which add up to 1.
type Worlds = Vec<(State, f64)>;

/// All that a side knows of a game.
pub struct Memory<'a> {
    pub side: &'a Side,
    pub first_view: State,
    /// Whether the first view is a whole state.
    pub is_whole: bool,
    /// The plies since then.
    pub sights: Vec<Sight>,
}

impl Memory<'_> {
    /// All the worlds and where they came from, or else a sample, if any can be found. The sample
    /// takes work in proportion to `effort`, which is `usual_nodes` if that has no other end.
    pub fn worlds(
        &self,
        rules: &mut Rules,
        random: &mut Random,
        effort: &Effort,
        usual_nodes: u64,
    ) -> Result<Option<(Worlds, Option<Origin<State>>)>> {
        let (roots, origin) = if self.is_whole {
            let state = self.first_view.clone();
            (vec![(state.clone(), 1.0)], Origin { state, plies_ago: 0, odds: 1.0 })
        } else {
            look_alikes::find(rules, self.side, &self.first_view)?
        };
        let mut inquiry = Inquiry { rules, memory: self, work: 0 };
        let nodes = Some(effort.nodes_left()).filter(|&nodes| nodes < u64::MAX);
        let allowance = nodes.unwrap_or(usual_nodes) / 2;
        let most = (allowance / 4).clamp(listing::FEW_WORLDS as u64, MOST_LISTED) as usize;
        let mut listed = listing::all(&mut inquiry, &roots, most, || effort.is_down_to(0.5))?;
        if listed.is_none() {
            let sample = stories::sample(&mut inquiry, &roots, random, allowance, effort)?;
            if !sample.is_empty() {
                return Ok(Some((sample, None)));
            }
            listed = listing::all(&mut inquiry, &roots, MOST_LISTED_AT_NEED, || false)?;
        }
        Ok(listed.filter(|(worlds, _)| !worlds.is_empty()).map(|(worlds, odds)| {
            let plies_ago = origin.plies_ago + self.sights.len() as u32;
            (worlds, Some(Origin { plies_ago, odds: origin.odds * odds, ..origin }))
        }))
    }
}

/// Asks the rules what fits a memory, and counts the work.
struct Inquiry<'a> {
    rules: &'a mut Rules,
    memory: &'a Memory<'a>,
    work: u64,
}

impl Inquiry<'_> {
    fn outcomes(
        &mut self,
        state: &State,
        ply: usize,
        only: Option<&Packed>,
    ) -> Result<Vec<Outcome>> {
        let Memory { side, sights, .. } = self.memory;
        let (outcomes, moves) = self.rules.outcomes(state, side, &sights[ply], only)?;
        // A move that stays inside the engine costs far less than a state that is taken out.
        self.work += 1 + outcomes.len() as u64 + moves / 16;
        Ok(outcomes)
    }
}

/// Adds up the weights of equal states, and keeps them in the order in which they came.
#[derive(Default)]
struct Heap {
    worlds: Worlds,
    places: FxHashMap<State, usize>,
}

impl Heap {
    fn add(&mut self, state: State, weight: f64) {
        let place = *self.places.entry(state.clone()).or_insert(self.worlds.len());
        match self.worlds.get_mut(place) {
            Some((_, total)) => *total += weight,
            None => self.worlds.push((state, weight)),
        }
    }

    /// The worlds, and the sum that their weights had.
    fn scaled(mut self) -> (Worlds, f64) {
        let total: f64 = self.worlds.iter().map(|(_, weight)| weight).sum();
        self.worlds.iter_mut().for_each(|(_, weight)| *weight /= total);
        (self.worlds, total)
    }
}
