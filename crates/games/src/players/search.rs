//! Alpha-beta search with iterative deepening, which averages over the moves of chance.
//!
//! Turns need not alternate, so this is minimax and not negamax: every value is the searching
//! side's. Two counters say what a value rests on. If a subtree adds no *guess*, its value is
//! exact, and at the root that ends the search. If it adds a draw by *circumstance*, such as
//! repetition, its value depends on the way there and is kept out of the table.

use super::budget::{Effort, Unwind};
use super::table::{TO_THE_END, Table};
use super::turn::{Advice, History, Turn};
use super::value::{Aim, Mover, Value, Window};
use crate::error::Result;
use crate::game::{Game, Status, Step};
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;
use std::cmp::{Ordering, Reverse};

/// Keeps the recursion within any thread's stack.
const DEEPEST: u32 = 400;
/// How many forcing moves are followed beyond the depth.
const FORCING_PLIES: i32 = 8;

struct Search<'a, G: Game> {
    game: &'a mut G,
    side: &'a G::Side,
    aim: Aim,
    effort: Effort,
    table: Table<G>,
    history: &'a History<G::State>,
    /// The positions from the root down.
    path: Vec<G::State>,
    /// How much search each move has saved. A good move is often good in other positions too.
    credit: FxHashMap<G::Move, u64>,
    guesses: u64,
    circumstances: u64,
    has_met_chance: bool,
}

/// Where a node is in the search.
#[derive(Clone, Copy)]
struct Level {
    /// The plies left to search. At zero or less, only forcing moves are tried.
    depth: i32,
    ply: u32,
    follows_chance: bool,
}

pub fn advice<G: Game>(
    game: &mut G,
    turn: Turn<'_, G>,
    aim: Aim,
    effort: Effort,
) -> Result<Advice<G>> {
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
    };
    let mut advice = Advice::bare(steps[0].clone());
    if let Err(Unwind::Failed(error)) = search.deepen(steps, &mut advice) {
        return Err(error);
    }
    advice.nodes = search.effort.nodes;
    Ok(advice)
}

impl<G: Game> Search<'_, G> {
    /// Searches ever deeper, and keeps `advice` fit to be used whenever the budget runs out.
    fn deepen(&mut self, steps: Vec<Step<G>>, advice: &mut Advice<G>) -> Result<(), Unwind> {
        let mut steps = self.by_promise(steps, Mover::Own, 1)?;
        let mut last_cost = u64::MAX;
        for depth in 1..=self.effort.depth.unwrap_or(DEEPEST).min(DEEPEST) {
            let (guesses, nodes) = (self.guesses, self.effort.nodes);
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
            let is_too_dear = needed > self.effort.nodes_left();
            if is_exact || is_decided || is_too_dear {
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
        let mover = match self.game.status(state)? {
            Status::Over(scores) => {
                return Ok(Value::at_end(self.aim, &scores, self.side, level.ply));
            }
            Status::Turn(side) if side == *self.side => Some(Mover::Own),
            Status::Turn(_) => Some(Mover::Rival),
            Status::Chance => None,
        };
        let position = self.game.position(state)?;
        if self.repeats(&position) || self.game.draw_rule(state)?.is_some() {
            self.circumstances += 1;
            return Ok(Value::EVEN);
        }
        // Chance is free, but not twice running, or a die that is thrown again would never stop.
        level.depth -= i32::from(mover.is_none() && level.follows_chance);
        if level.depth <= 0 {
            return self.settle(state, mover, level, window);
        }
        if let Some((value, depth)) = self.table.value(&position, level.depth, level.ply, window) {
            self.guesses += u64::from(depth != TO_THE_END);
            return Ok(value);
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
        mover: Option<Mover>,
        level: Level,
        mut window: Window,
    ) -> Result<Value, Unwind> {
        self.guesses += 1;
        let estimate = Value::score(self.game.estimate(state, self.side)?);
        let Some(mover) = mover else { return Ok(estimate) };
        window.secure(mover, estimate);
        if window.is_closed() || level.depth <= -FORCING_PLIES {
            return Ok(estimate);
        }
        let steps = self.game.forcing_steps(state)?;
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
