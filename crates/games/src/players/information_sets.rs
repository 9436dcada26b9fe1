//! Information-set Monte Carlo tree search, after Cowling, Powley and Whitehouse.
//!
//! Each round plays one possible state to the end, but every side keeps its statistics by its own
//! view, so it must treat alike the states that it cannot tell apart.
//!
//! That is not enough for poker. All the worlds that I think possible have my card in them, so a
//! rival who learns from those alone has learnt my card. So where the game is small, rounds first
//! *rehearse* it from the last state that I knew, with every deal. Rivals learn to play without my
//! card, and the rounds that arrive at my worlds show which of them their moves make likely. If too
//! few arrive, the rest start from my worlds, against rivals who keep to what they have learnt.

use super::budget::{Effort, Unwind};
use super::decision::Decision;
use super::playout::{End, LONGEST_GAME, play_out, status};
use super::turn::{Advice, Belief, Forecast, Origin, Random, roll};
use crate::error::{Error, Result};
use crate::game::{Game, Scores, Status, Step};
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// No more states than this are kept, and no more moves in decisions.
const CAPACITY: usize = 1 << 18;
/// A rehearsal that random play would bring to the present less often than this is not worth it.
const LEAST_ODDS: f64 = 1.0 / 2000.0;
/// Nor is one that would spend the budget on making the states on the way.
const MOST_BREADTH: f64 = 20_000.0;
/// The share of the budget that is kept for rounds that start from the worlds.
const RESERVE: f64 = 0.4;
/// A rehearsal that has come to the present this often gets the reserve too.
const ENOUGH_ARRIVALS: u32 = 300;
/// A rival's decision that was rehearsed this often learns nothing from my worlds.
const WELL_REHEARSED: u32 = 20;
/// The odds of the worlds by chance alone count for this many arrivals.
const PRIOR_ARRIVALS: f64 = 5.0;
/// The decision that is to be made now.
const ROOT: usize = 0;

/// How a state at the edge of the tree is judged.
#[derive(Clone, Copy)]
pub enum Leaves {
    Estimated,
    /// By a random game that stops this many plies from now.
    PlayedOut(u32),
}

/// Advice that names its move by its place among the moves of a [`Belief`].
pub struct Verdict {
    index: usize,
    forecast: Option<Forecast>,
    nodes: u64,
}

impl Verdict {
    /// It has no sequel, since that would depend on the world.
    pub fn among<G: Game>(self, mut steps: Vec<Step<G>>) -> Advice<G> {
        let step = steps.swap_remove(self.index);
        Advice { forecast: self.forecast, depth: 1, nodes: self.nodes, ..Advice::bare(step) }
    }
}

struct Tree<'a, G: Game> {
    game: &'a mut G,
    random: &'a mut Random,
    effort: &'a mut Effort,
    belief: &'a Belief<'a, G>,
    leaves: Leaves,
    /// The ply of the present, counted from the origin.
    now: u32,
    /// How many rounds have come to each world.
    arrivals: FxHashMap<G::State, u32>,
    /// The searching side is the first.
    sides: Vec<G::Side>,
    decisions: Vec<Decision<G::Move>>,
    /// The place of each decision but the root.
    index: FxHashMap<Knowledge<G::State>, usize>,
    arms: usize,
    forks: FxHashMap<G::State, Rc<Fork<G>>>,
    states: usize,
    lowest: f64,
    highest: f64,
}

/// What a side knows when it decides.
#[derive(PartialEq, Eq, Hash)]
struct Knowledge<State> {
    side: usize,
    ply: u32,
    view: State,
    /// Its last move since the present, which stands for all that it knew then.
    last: Option<Pull>,
}

/// A move that a side made in a round.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pull {
    side: usize,
    decision: usize,
    arm: usize,
}

/// What the rules say of a state.
enum Fork<G: Game> {
    Over(Scores<G::Side>),
    Chance { steps: Vec<Step<G>>, weights: Vec<f64> },
    Turn { steps: Vec<Step<G>>, side: usize, view: G::State },
}

pub fn verdict<G: Game>(
    game: &mut G,
    belief: Belief<'_, G>,
    random: &mut Random,
    leaves: Leaves,
    effort: &mut Effort,
) -> Result<Verdict> {
    let mut tree = Tree {
        decisions: vec![Decision::new(belief.moves.iter().cloned(), random)],
        game,
        random,
        effort,
        belief: &belief,
        leaves,
        now: belief.origin.as_ref().map_or(0, |origin| origin.plies_ago),
        arrivals: belief.worlds.iter().map(|(state, _)| (state.clone(), 0)).collect(),
        sides: vec![belief.side.clone()],
        index: FxHashMap::default(),
        arms: 0,
        forks: FxHashMap::default(),
        states: 0,
        lowest: f64::INFINITY,
        highest: f64::NEG_INFINITY,
    };
    let origin = belief.origin.as_ref().filter(|origin| {
        // About as many as there are ways for the game to have gone by now.
        let breadth = belief.worlds.len() as f64 / origin.odds;
        let most = MOST_BREADTH.min(tree.effort.nodes_left() as f64);
        origin.plies_ago == 0 || origin.odds >= LEAST_ODDS && breadth <= most
    });
    if let Err(Unwind::Failed(error)) = tree.search(origin) {
        return Err(error);
    }
    let root = &tree.decisions[ROOT];
    let arm = &root.arms[if origin.is_some() { root.mixed(tree.random) } else { root.favourite() }];
    Ok(Verdict {
        index: belief.moves.iter().position(|it| *it == arm.action).unwrap_or_default(),
        forecast: (arm.visits > 0)
            .then(|| Forecast::Sample { mean: arm.mean(), games: arm.visits }),
        nodes: tree.effort.nodes,
    })
}

impl<G: Game> Tree<'_, G> {
    /// Plays rounds until the budget is spent.
    fn search(&mut self, origin: Option<&Origin<G::State>>) -> Result<(), Unwind> {
        if let Some(origin) = origin {
            while self.now == 0
                || self.decisions[ROOT].visits >= ENOUGH_ARRIVALS
                || !self.effort.is_down_to(RESERVE)
            {
                self.round(origin.state.clone(), 0)?;
            }
            for (_, &place) in self.index.iter().filter(|(knowledge, _)| knowledge.side != 0) {
                let decision = &mut self.decisions[place];
                let is_tried = decision.arms.iter().all(|arm| arm.visits > 0);
                decision.is_settled = is_tried && decision.visits >= WELL_REHEARSED;
            }
        }
        let worlds = &self.belief.worlds;
        let arrivals = |state| f64::from(self.arrivals[state]);
        let weights = worlds.iter().map(|(state, odds)| arrivals(state) + PRIOR_ARRIVALS * odds);
        let odds = WeightedIndex::new(weights)
            .map_err(|error| Error::Refused(format!("no state is possible: {error}")))?;
        loop {
            let (world, _) = &worlds[odds.sample(self.random)];
            self.round(world.clone(), self.now)?;
        }
    }

    fn round(&mut self, mut state: G::State, mut ply: u32) -> Result<(), Unwind> {
        let horizon = match self.leaves {
            Leaves::Estimated => self.now + LONGEST_GAME,
            Leaves::PlayedOut(plies) => self.now.saturating_add(plies),
        };
        let (mut path, mut past) = (Vec::new(), 0);
        let mut is_at_edge = false;
        while !is_at_edge && ply < horizon {
            self.effort.spend(1)?;
            let fork = self.fork(&state)?;
            let is_root = ply == self.now && self.arrive(&state, &fork)?;
            state = match &*fork {
                Fork::Over(scores) => return Ok(self.learn(&path, &End::Over(scores.clone()))?),
                Fork::Chance { steps, weights } => steps[roll(weights, self.random)?].next.clone(),
                Fork::Turn { steps, side, view } => {
                    let last = path[past..].iter().rfind(|it: &&Pull| it.side == *side).copied();
                    let knowledge = Knowledge { side: *side, ply, view: view.clone(), last };
                    let place = if is_root { Some(ROOT) } else { self.decision(knowledge, steps) };
                    let Some(place) = place else { break };
                    let decision = &self.decisions[place];
                    let range =
                        if self.highest > self.lowest { self.highest - self.lowest } else { 1.0 };
                    let arm = decision.select(range, self.random);
                    let step = steps.iter().find(|it| it.action == decision.arms[arm].action);
                    let step = step.filter(|_| steps.len() == decision.arms.len());
                    is_at_edge = ply >= self.now && decision.arms[arm].visits == 0;
                    path.push(Pull { side: *side, decision: place, arm });
                    past += usize::from(ply < self.now);
                    step.ok_or_else(|| self.game.misleading_view(view))?.next.clone()
                }
            };
            ply += 1;
        }
        let plies = if let Leaves::Estimated = self.leaves { 0 } else { horizon - ply };
        let end = play_out(self.game, self.random, self.effort, state, plies)?;
        Ok(self.learn(&path, &end)?)
    }

    /// Says whether a state is one of the worlds, and counts the arrival.
    fn arrive(&mut self, state: &G::State, fork: &Fork<G>) -> Result<bool> {
        let Some(arrivals) = self.arrivals.get_mut(state) else { return Ok(false) };
        *arrivals += 1;
        match fork {
            Fork::Turn { side: 0, .. } => Ok(true),
            _ => Err(self.game.misleading_view(self.belief.view)),
        }
    }

    /// The place of a decision, unless it is new and the tree is full.
    fn decision(&mut self, knowledge: Knowledge<G::State>, steps: &[Step<G>]) -> Option<usize> {
        let known = self.index.get(&knowledge).copied();
        if known.is_some() || self.arms >= CAPACITY {
            return known;
        }
        self.arms += steps.len();
        self.index.insert(knowledge, self.decisions.len());
        self.decisions.push(Decision::new(steps.iter().map(|it| it.action.clone()), self.random));
        Some(self.decisions.len() - 1)
    }

    fn fork(&mut self, state: &G::State) -> Result<Rc<Fork<G>>, Unwind> {
        if let Some(fork) = self.forks.get(state) {
            return Ok(fork.clone());
        }
        let fork = Rc::new(match status(self.game, state)? {
            Status::Over(scores) => Fork::Over(scores),
            Status::Chance => {
                let steps = self.steps(state)?;
                Fork::Chance { weights: self.game.weights(state, &steps)?, steps }
            }
            Status::Turn(mover) => {
                let (steps, view) = (self.steps(state)?, self.game.view(state, &mover)?);
                let side = self.sides.iter().position(|it| *it == mover).unwrap_or_else(|| {
                    self.sides.push(mover);
                    self.sides.len() - 1
                });
                Fork::Turn { steps, side, view }
            }
        });
        if self.states < CAPACITY {
            self.forks.insert(state.clone(), fork.clone());
        }
        Ok(fork)
    }

    fn steps(&mut self, state: &G::State) -> Result<Vec<Step<G>>, Unwind> {
        let steps = self.game.steps(state)?;
        self.states += steps.len();
        self.effort.spend(steps.len())?;
        Ok(steps)
    }

    fn learn(&mut self, path: &[Pull], end: &End<G>) -> Result<()> {
        let scores = self.sides.iter().map(|side| end.score(self.game, side));
        let scores = scores.collect::<Result<Vec<f64>>>()?;
        for pull in path {
            let score = scores[pull.side];
            self.decisions[pull.decision].learn(pull.arm, score);
            (self.lowest, self.highest) = (self.lowest.min(score), self.highest.max(score));
        }
        Ok(())
    }
}
