//! Alpha-beta search with iterative deepening, which averages over the moves of chance.
//!
//! Turns need not alternate, so this is minimax and not negamax: every value is the searching
//! side's. Two counters say what a value rests on. If a subtree adds no *guess*, its value is
//! exact, and at the root that ends the search. If it adds a draw by *circumstance*, such as
//! repetition, its value depends on the way there and is kept out of the table.
//!
//! The search never goes past a state that its mover cannot wholly see, since it would let that
//! mover use the secret. Such a state is a guess, so what is proved holds in a game with secrets too.

use super::budget::{Effort, Unwind};
use super::table::{TO_THE_END, Table};
use super::turn::{Advice, Forecast, History, Turn, sees_all};
use super::value::{Aim, Mover, Value, Window};
use crate::caveat::Caveat;
use crate::error::Result;
use crate::game::{Game, Status, Step};
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;
use std::cmp::{Ordering, Reverse};

/// Keeps the recursion within any thread's stack.
const DEEPEST: u32 = 400;
/// How many forcing moves are followed beyond the depth.
const FORCING_PLIES: i32 = 8;
/// A secret within this many plies bears on the move too much to be left to an estimate.
const CLOSE_SECRET: u32 = 2;

struct Search<'a, G: Game> {
    game: &'a mut G,
    side: &'a G::Side,
    aim: Aim,
    effort: &'a mut Effort,
    table: Table<G>,
    history: &'a History<G::State>,
    /// The positions from the root down.
    path: Vec<G::State>,
    /// How much search each move has saved. A good move is often good in other positions too.
    credit: FxHashMap<G::Move, u64>,
    guesses: u64,
    circumstances: u64,
    has_met_chance: bool,
    /// How many of the guesses were at secrets, and the ply of the nearest.
    secrets: u64,
    nearest_secret: Option<u32>,
}

/// Where a node is in the search.
#[derive(Clone, Copy)]
struct Level {
    /// The plies left to search. At zero or less, only forcing moves are tried.
    depth: i32,
    ply: u32,
    follows_chance: bool,
}

/// `None` means that secrets lie ahead, and left the search too little to go on.
pub fn advice<G: Game>(
    game: &mut G,
    turn: Turn<'_, G>,
    aim: Aim,
    effort: &mut Effort,
) -> Result<Option<Advice<G>>> {
    let mut steps = game.steps(turn.state)?;
    // The earliest of equal moves is kept, so this makes games differ at no cost in strength.
    steps.shuffle(turn.random);
    let mut search = Search {
        path: vec![game.position(turn.state)?],
        game,
        side: turn.side,
        aim,
        effort,
        table: Table::new(),
        history: turn.history,
        credit: FxHashMap::default(),
        guesses: 0,
        circumstances: 0,
        has_met_chance: false,
        secrets: 0,
        nearest_secret: None,
    };
    let (mut advice, has_choice) = (Advice::bare(steps[0].clone()), steps.len() > 1);
    if let Err(Unwind::Failed(error)) = search.deepen(steps, &mut advice) {
        return Err(error);
    }
    advice.nodes = search.effort.nodes;
    let is_guess = matches!(advice.forecast, None | Some(Forecast::Guess(_)));
    let is_blind = is_guess && !search.game.has_estimate();
    advice.caveat = (is_blind && has_choice).then_some(Caveat::NoEstimate);
    let is_baffled =
        search.nearest_secret.is_some_and(|ply| is_blind || is_guess && ply <= CLOSE_SECRET);
    Ok((!is_baffled).then_some(advice))
}

impl<G: Game> Search<'_, G> {
    /// Searches ever deeper, and keeps `advice` fit to be used whenever the budget runs out.
    fn deepen(&mut self, steps: Vec<Step<G>>, advice: &mut Advice<G>) -> Result<(), Unwind> {
        let mut steps = self.by_promise(steps, Mover::Own, 1)?;
        let mut last_cost = u64::MAX;
        for depth in 1..=self.effort.depth.unwrap_or(DEEPEST).min(DEEPEST) {
            let (guesses, secrets, nodes) = (self.guesses, self.secrets, self.effort.nodes);
            let level = Level { depth: depth as i32 - 1, ply: 1, follows_chance: false };
            let mut window = Window::OPEN;
            // The best move so far goes first, so any that beats it can be trusted at once.
            for index in 0..steps.len() {
                let value = self.value(&steps[index].next, level, window)?;
                if window.secure(Mover::Own, value) {
                    steps[..=index].rotate_right(1);
                    advice.step = steps[0].clone();
                    advice.sequel = self.sequel(&steps[0].next, depth - 1)?;
                    advice.forecast = Some(value.forecast(false, false));
                }
            }
            let is_exact = self.guesses == guesses;
            let can_draw = self.aim == Aim::Win && !self.has_met_chance;
            advice.forecast = Some(window.low.forecast(is_exact, can_draw));
            advice.depth = depth;
            self.effort.spend(steps.len())?;

            let is_decided = window.low.plies_to_result().is_some_and(|plies| plies <= depth);
            // With cutoffs, the first move takes much of a round, and half a round may find a
            // better one. Chance has no cutoffs, and a round that cannot finish is mostly waste.
            let cost = self.effort.nodes - nodes;
            let next_cost = cost.saturating_mul(cost) / last_cost;
            let needed = if self.has_met_chance { next_cost } else { next_cost / 2 };
            // With no estimate, only the end of the game tells anything, so that is worth a try.
            let is_too_dear = needed > self.effort.nodes_left() && self.game.has_estimate();
            let can_deepen = self.guesses - guesses > self.secrets - secrets;
            if !can_deepen || is_decided || is_too_dear {
                break;
            }
            last_cost = cost;
        }
        Ok(())
    }

    /// The value of a state if that is inside the window, and otherwise a bound that is not.
    fn value(
        &mut self,
        state: &G::State,
        mut level: Level,
        window: Window,
    ) -> Result<Value, Unwind> {
        let side = match self.game.status(state)? {
            Status::Over(scores) => {
                return Ok(Value::at_end(self.aim, &scores, self.side, level.ply));
            }
            Status::Turn(side) => Some(side),
            Status::Chance => None,
        };
        let mover = side.as_ref().map(|side| self.mover(side));
        let position = self.game.position(state)?;
        if self.repeats(&position) || self.game.draw_rule(state)?.is_some() {
            self.circumstances += 1;
            return Ok(Value::EVEN);
        }
        // Chance is free, but not twice running, or a die that is thrown again would never stop.
        level.depth -= i32::from(mover.is_none() && level.follows_chance);
        if level.depth <= 0 {
            return self.settle(state, side.as_ref(), level, window);
        }
        if let Some((value, depth)) = self.table.value(&position, level.depth, level.ply, window) {
            self.guesses += u64::from(depth != TO_THE_END);
            return Ok(value);
        }
        if let Some(side) = &side
            && self.is_secret(state, side, level)?
        {
            return Ok(self.guess(state)?);
        }

        let (guesses, circumstances) = (self.guesses, self.circumstances);
        let steps = self.game.steps(state)?;
        self.effort.spend(steps.len())?;
        self.path.push(position.clone());
        let (value, window) = match mover {
            None => (self.average(state, &steps, level)?, Window::OPEN),
            Some(mover) => {
                let steps = self.ordered(steps, &position, mover, level)?;
                let (value, best) = self.best(steps, mover, mover.worst(), level, window)?;
                if let Some(best) = best {
                    *self.credit.entry(best.clone()).or_default() += level.depth.pow(2) as u64;
                    self.table.note_best(&position, best);
                }
                (value, window)
            }
        };
        self.path.pop();
        if self.circumstances == circumstances {
            let depth = if self.guesses == guesses { TO_THE_END } else { level.depth };
            self.table.note_value(&position, depth, level.ply, window, value);
        }
        Ok(value)
    }

    fn mover(&self, side: &G::Side) -> Mover {
        if side == self.side { Mover::Own } else { Mover::Rival }
    }

    fn guess(&mut self, state: &G::State) -> Result<Value> {
        self.guesses += 1;
        Ok(Value::score(self.game.estimate(state, self.side)?))
    }

    /// Whether part of a state is hidden from the side that is to move in it.
    fn is_secret(&mut self, state: &G::State, side: &G::Side, level: Level) -> Result<bool> {
        let is_secret = !sees_all(self.game, state, side)?;
        if is_secret {
            self.secrets += 1;
            self.nearest_secret =
                Some(self.nearest_secret.map_or(level.ply, |it| it.min(level.ply)));
        }
        Ok(is_secret)
    }

    /// Whoever can come back to a position once can do so until the game is drawn.
    fn repeats(&self, position: &G::State) -> bool {
        self.game.repetition_limit().is_some_and(|limit| {
            self.history.get(position).is_some_and(|&times| times + 1 >= limit)
                || self.path.contains(position)
        })
    }

    /// At the end of the depth, the mover takes the estimate or tries a forcing move.
    fn settle(
        &mut self,
        state: &G::State,
        side: Option<&G::Side>,
        level: Level,
        mut window: Window,
    ) -> Result<Value, Unwind> {
        let estimate = self.guess(state)?;
        let Some(side) = side else { return Ok(estimate) };
        let mover = self.mover(side);
        window.secure(mover, estimate);
        if window.is_closed() || level.depth <= -FORCING_PLIES {
            return Ok(estimate);
        }
        let steps = self.game.forcing_steps(state)?;
        if !steps.is_empty() && self.is_secret(state, side, level)? {
            return Ok(estimate);
        }
        self.effort.spend(steps.len())?;
        let steps = self.by_promise(steps, mover, level.ply + 1)?;
        Ok(self.best(steps, mover, estimate, level, window)?.0)
    }

    /// The best that the mover can do, from `value` up, and the move if it narrowed the window.
    fn best(
        &mut self,
        steps: Vec<Step<G>>,
        mover: Mover,
        mut value: Value,
        level: Level,
        mut window: Window,
    ) -> Result<(Value, Option<G::Move>), Unwind> {
        let below = Level { depth: level.depth - 1, ply: level.ply + 1, follows_chance: false };
        let mut best = None;
        for step in steps {
            let found = self.value(&step.next, below, window)?;
            if mover.prefers(found, value) {
                value = found;
            }
            if window.secure(mover, found) {
                best = Some(step.action);
                if window.is_closed() {
                    break;
                }
            }
        }
        Ok((value, best))
    }

    fn average(
        &mut self,
        state: &G::State,
        steps: &[Step<G>],
        level: Level,
    ) -> Result<Value, Unwind> {
        self.has_met_chance = true;
        let below = Level { ply: level.ply + 1, follows_chance: true, ..level };
        let mut weighted = Vec::with_capacity(steps.len());
        for (weight, step) in self.game.weights(state, steps)?.into_iter().zip(steps) {
            if weight > 0.0 {
                weighted.push((weight, self.value(&step.next, below, Window::OPEN)?));
            }
        }
        Ok(Value::mean(&weighted))
    }

    /// The sooner a good move is tried, the more is cut off. The table's goes first. Estimating
    /// the others would cost as much as searching them at the last ply, so there credit decides.
    fn ordered(
        &mut self,
        mut steps: Vec<Step<G>>,
        position: &G::State,
        mover: Mover,
        level: Level,
    ) -> Result<Vec<Step<G>>> {
        steps.sort_by_cached_key(|step| Reverse(self.credit.get(&step.action).copied()));
        if level.depth > 1 {
            steps = self.by_promise(steps, mover, level.ply + 1)?;
        }
        let best = self.table.best(position);
        if let Some(index) = steps.iter().position(|step| Some(&step.action) == best) {
            steps[..=index].rotate_right(1);
        }
        Ok(steps)
    }

    /// Sorts steps by how good they look without any search.
    fn by_promise(&mut self, steps: Vec<Step<G>>, mover: Mover, ply: u32) -> Result<Vec<Step<G>>> {
        if steps.len() < 2 {
            return Ok(steps);
        }
        let mut valued = Vec::with_capacity(steps.len());
        for step in steps {
            let value = match self.game.status(&step.next)? {
                Status::Over(scores) => Value::at_end(self.aim, &scores, self.side, ply),
                _ => Value::score(self.game.estimate(&step.next, self.side)?),
            };
            valued.push((value, step));
        }
        valued.sort_by(|(left, _), (right, _)| {
            let order = left.partial_cmp(right).unwrap_or(Ordering::Equal);
            if mover == Mover::Own { order.reverse() } else { order }
        });
        Ok(valued.into_iter().map(|(_, step)| step).collect())
    }

    /// The table's best moves from a state on, as far as the first turn of chance.
    fn sequel(&mut self, state: &G::State, most: u32) -> Result<Vec<Step<G>>> {
        let mut sequel: Vec<Step<G>> = Vec::new();
        while sequel.len() < most as usize {
            let state = sequel.last().map_or(state, |step| &step.next);
            let Some(best) = self.table.best(&self.game.position(state)?) else { break };
            let mut steps = self.game.steps(state)?.into_iter();
            let Some(step) = steps.find(|step| step.action == *best) else { break };
            sequel.push(step);
        }
        Ok(sequel)
    }
}
