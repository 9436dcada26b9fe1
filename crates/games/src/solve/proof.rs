//! Solves a position of a game that is too large to map, by looking only at what matters. It is for
//! two sides, with no chance and nothing hidden.
//!
//! Each search is alpha-beta with a null window: can one side force more than a given lead within
//! so many plies? What it finds is kept as a *floor* for each side, the lead that the side is proved
//! able to force. No estimate enters a floor, and a position is solved when its two floors meet.
//!
//! A floor is a guarantee, whatever lies in the positions that were passed over. It is a *value* only
//! if no unseen ending could suit both sides better, or be a larger win. So scores are given only
//! where the text of the rules shows their [`Stakes`]. Otherwise every win is a lead of 1, and all
//! that is claimed is who can force one.
//!
//! Repetition needs no watching, since the quickest way to a lead never comes back to a position.

use super::answer::{Analysis, Method, MoveValue, Outcome};
use super::referee::{Referee, hides, seat};
use crate::count::Fingerprint;
use crate::error::{Error, Result};
use crate::game::{Game, Status, distinct_steps};
use crate::rules::{Rules, Side, Stakes, State};
use knave_api::Packed;
use rustc_hash::FxHashMap;

/// Keeps the recursion within any thread's stack.
const DEEPEST: u32 = 400;
/// Nearer the leaves than this, estimates cost more than the order of moves saves.
const ESTIMATED_DEPTH: u32 = 4;

#[derive(Clone, Copy)]
struct Floor {
    lead: f64,
    plies: u32,
}

/// By side.
type Floors = [Floor; 2];

const NO_FLOOR: Floor = Floor { lead: f64::NEG_INFINITY, plies: 0 };

/// That a side can force a lead above the bar.
#[derive(Clone, Copy)]
struct Claim {
    side: usize,
    bar: f64,
}

#[derive(Clone, Copy)]
struct Entry {
    floors: Floors,
    /// For each side, a bar that it could not pass, and at what depth.
    failures: [(f64, u32); 2],
    /// The move that last ended a search early.
    refutation: usize,
}

enum Node {
    End { first_lead: f64 },
    Turn { state: State, key: Fingerprint, mover: usize },
}

enum Halt {
    /// The game is not of the kind that this can solve.
    Unfit,
    Spent,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Failed(error)
    }
}

struct Prover<'a> {
    rules: &'a mut Rules,
    referee: &'a Referee<'a>,
    progress: &'a dyn Fn(usize),
    sides: Vec<Side>,
    table: FxHashMap<Fingerprint, Entry>,
    /// How much search each move has saved. A good move is often good in other positions too.
    credit: FxHashMap<Packed, f64>,
    stakes: Option<Stakes>,
    positions: usize,
    most_positions: usize,
}

/// Gives nothing if the game is of another kind, or if the position is too hard.
///
/// The position's own value must be found within `patience` positions.
pub fn analyse(
    rules: &mut Rules,
    referee: &Referee,
    patience: usize,
    most_positions: usize,
    progress: &dyn Fn(usize),
) -> Result<Option<Analysis>> {
    // A draw by rule and endless play are worth nothing, which need not be half of the total.
    let covers_draws =
        |stakes: &Stakes| stakes.total == 0.0 || stakes.total > 0.0 && !referee.has_draw_rules;
    let stakes = rules.stakes()?.filter(covers_draws);
    let mut prover = Prover {
        rules,
        referee,
        progress,
        sides: Vec::new(),
        table: FxHashMap::default(),
        credit: FxHashMap::default(),
        stakes,
        positions: 0,
        most_positions: patience,
    };
    match prover.analysis(most_positions) {
        Ok(analysis) => Ok(Some(analysis)),
        Err(Halt::Unfit | Halt::Spent) => Ok(None),
        Err(Halt::Failed(error)) => Err(error),
    }
}

impl Prover<'_> {
    fn analysis(&mut self, most_positions: usize) -> Result<Analysis, Halt> {
        let start = self.referee.start;
        let root = self.node_with(start.clone(), self.referee.first_status.clone())?;
        let Node::Turn { mover, .. } = root else { return Err(Halt::Unfit) };
        let steps = distinct_steps(self.rules, start)?;
        let children = steps.iter().map(|step| self.node(step.next.clone()));
        let children = children.collect::<Result<Vec<_>, _>>()?;
        let depth = self.settle(std::slice::from_ref(&root), DEEPEST)?;
        self.outcome(&root, 0).ok_or(Halt::Spent)?;
        // An easy answer should not wait long for moves that are no better.
        let fitting = (10 * self.positions).max(most_positions / 10).max(super::FEW_POSITIONS);
        self.most_positions = most_positions.min(fitting);
        // Play that only a rule can stop is too long to search for the sake of slower moves.
        let depth = if self.referee.has_draw_rules { depth - 1 } else { DEEPEST };
        // What is proved stands, whatever stops the search of the other moves.
        if let Err(halt @ Halt::Failed(_)) = self.settle(&children, depth) {
            return Err(halt);
        }
        let outcome = self.outcome(&root, 0).ok_or(Halt::Spent)?;
        let mut moves = Vec::new();
        for (step, child) in steps.iter().zip(&children) {
            let found = self.outcome(child, 1);
            let is_best = found.as_ref().is_some_and(|it| it.values == outcome.values);
            let text = self.rules.move_text(start, &step.action)?;
            moves.push(MoveValue { text, outcome: found, is_best, odds: None });
        }
        let analysis = Analysis {
            sides: self.sides.clone(),
            mover: Some(mover),
            outcome,
            moves,
            positions: self.positions.min(self.most_positions),
            method: if self.stakes.is_some() { Method::Pruning } else { Method::PruningForResult },
            has_chance: false,
            can_repeat: self.referee.has_draw_rules,
        };
        Ok(analysis.ordered())
    }

    /// Searches ever deeper until all the nodes are solved, and gives the last depth.
    fn settle(&mut self, nodes: &[Node], deepest: u32) -> Result<u32, Halt> {
        let mut depth = 1.min(deepest);
        loop {
            for node in nodes {
                for side in [0, 1] {
                    while self.outcome(node, 0).is_none() {
                        let bar = self.floors(node)[side].lead.max(-self.largest_lead());
                        let claim = Claim { side, bar };
                        if !claim.is_proved(self.search(node, claim, depth)?) {
                            break;
                        }
                    }
                }
            }
            if depth == deepest || nodes.iter().all(|node| self.outcome(node, 0).is_some()) {
                return Ok(depth);
            }
            // Short steps find the quickest wins, but only a search to the end proves a draw.
            let is_patient =
                self.referee.has_draw_rules || self.positions < self.most_positions / 16;
            depth = if is_patient { depth + 1 } else { deepest };
        }
    }

    fn search(&mut self, node: &Node, claim: Claim, depth: u32) -> Result<Floors, Halt> {
        let Node::Turn { state, key, mover } = node else { return Ok(self.floors(node)) };
        let mut entry = self.table.get(key).copied().unwrap_or(Entry::BLANK);
        let (failed_bar, failed_depth) = entry.failures[claim.side];
        let has_failed = claim.bar >= failed_bar && depth <= failed_depth;
        if depth == 0 || has_failed || claim.is_decided(entry.floors) {
            return Ok(entry.floors);
        }
        let suits_mover = |floors| claim.is_proved(floors) == (*mover == claim.side);
        let steps = distinct_steps(self.rules, state)?;
        let (mut children, mut found) = (Vec::new(), Vec::new());
        let mut refutation = None;
        // A move that is already known to do makes any search needless.
        for (index, step) in steps.iter().enumerate() {
            let child = self.node(step.next.clone())?;
            let floors = self.floors(&child);
            if depth > 1 && !claim.is_decided(floors) {
                children.push((index, child));
                continue;
            }
            found.push(floors);
            if suits_mover(floors) {
                refutation = Some(index);
                break;
            }
        }
        if refutation.is_none() {
            let mut ranked = Vec::with_capacity(children.len());
            for (index, child) in children {
                let estimate = match child.state() {
                    Some(state) if depth >= ESTIMATED_DEPTH => {
                        self.rules.estimate(state, &self.sides[*mover])?
                    }
                    _ => 0.0,
                };
                let estimate = if index == entry.refutation { f64::INFINITY } else { estimate };
                let credit = self.credit.get(&steps[index].action).copied().unwrap_or(0.0);
                ranked.push((estimate, credit, index, child));
            }
            ranked
                .sort_by(|left, right| right.0.total_cmp(&left.0).then(right.1.total_cmp(&left.1)));
            for (_, _, index, child) in ranked {
                let floors = self.search(&child, claim, depth - 1)?;
                found.push(floors);
                if suits_mover(floors) {
                    refutation = Some(index);
                    break;
                }
            }
        }
        if let Some(index) = refutation {
            entry.refutation = index;
            *self.credit.entry(steps[index].action.clone()).or_default() += 1.0;
        }
        // The search may have come back to this position, and have learnt something there.
        entry.floors = self.floors(node);
        entry.learn(*mover, &found, found.len() == steps.len());
        if !claim.is_proved(entry.floors) {
            entry.failures[claim.side] = (claim.bar, depth);
        }
        self.table.insert(*key, entry);
        Ok(entry.floors)
    }

    fn node(&mut self, state: State) -> Result<Node, Halt> {
        self.positions += 1;
        if self.positions > self.most_positions {
            return Err(Halt::Spent);
        }
        if self.positions.is_multiple_of(1 << 12) {
            (self.progress)(self.positions);
        }
        let status = self.referee.status(self.rules, &state)?;
        self.node_with(state, status)
    }

    /// Checks that a state is of a kind that can be searched.
    fn node_with(&mut self, state: State, status: Status<Side>) -> Result<Node, Halt> {
        match &status {
            Status::Turn(side) if !hides(self.rules, &state, &status)? => {
                let mover = self.seat(side)?;
                Ok(Node::Turn { key: self.referee.key(self.rules, &state)?, state, mover })
            }
            Status::Over(scores) if scores.0.len() != 1 => {
                let mut pair = [0.0; 2];
                for (side, _) in &scores.0 {
                    pair[self.seat(side)?] = scores.of(side);
                }
                let lead = pair[0] - pair[1];
                let first_lead =
                    if self.stakes.is_some() || lead == 0.0 { lead } else { lead.signum() };
                Ok(Node::End { first_lead })
            }
            _ => Err(Halt::Unfit),
        }
    }

    fn seat(&mut self, side: &Side) -> Result<usize, Halt> {
        Some(seat(&mut self.sides, side)).filter(|&seat| seat < 2).ok_or(Halt::Unfit)
    }

    fn largest_lead(&self) -> f64 {
        self.stakes.map_or(1.0, |stakes| stakes.largest_lead)
    }

    fn floors(&self, node: &Node) -> Floors {
        match *node {
            Node::End { first_lead } => {
                [first_lead, -first_lead].map(|lead| Floor { lead, plies: 0 })
            }
            Node::Turn { key, .. } => self.table.get(&key).map_or([NO_FLOOR; 2], |it| it.floors),
        }
    }

    /// How a node ends, if that is known, when it is `before` plies from the start.
    fn outcome(&self, node: &Node, before: u32) -> Option<Outcome> {
        let floors = self.floors(node);
        let [first, second] = floors.map(|floor| floor.lead.max(-self.largest_lead()));
        if first < -second {
            return None;
        }
        let value = |lead| self.stakes.map_or(lead, |stakes| (stakes.total + lead) / 2.0);
        let values = [first, second].into_iter().take(self.sides.len()).map(value);
        Some(Outcome::new(
            values.collect(),
            Some(floors[usize::from(second > first)].plies + before),
        ))
    }
}

impl Node {
    fn state(&self) -> Option<&State> {
        if let Node::Turn { state, .. } = self { Some(state) } else { None }
    }
}

impl Claim {
    fn is_proved(self, floors: Floors) -> bool {
        floors[self.side].lead > self.bar
    }

    fn is_decided(self, floors: Floors) -> bool {
        self.is_proved(floors) || floors[1 - self.side].lead >= -self.bar
    }
}

impl Entry {
    const BLANK: Entry =
        Entry { floors: [NO_FLOOR; 2], failures: [(f64::INFINITY, 0); 2], refutation: usize::MAX };

    /// The mover has the floor of its best move. The other side has the worst, once all are known.
    fn learn(&mut self, mover: usize, children: &[Floors], are_all: bool) {
        children.iter().for_each(|floors| self.raise(mover, floors[mover]));
        let worst = children.iter().map(|floors| floors[1 - mover]).reduce(|one, other| Floor {
            lead: one.lead.min(other.lead),
            plies: one.plies.max(other.plies),
        });
        worst.filter(|_| are_all).into_iter().for_each(|floor| self.raise(1 - mover, floor));
    }

    fn raise(&mut self, side: usize, child: Floor) {
        let (known, found) = (self.floors[side], Floor { plies: child.plies + 1, ..child });
        if found.lead > known.lead || found.lead == known.lead && found.plies < known.plies {
            self.floors[side] = found;
        }
    }
}
