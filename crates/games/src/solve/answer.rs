//! What solving a game gives. Lists of values are in the order of the sides.

use crate::rules::Side;

#[derive(Debug)]
pub enum Solution {
    Open(Analysis),
    Hidden(Equilibrium),
}

/// The exact value of a position of an open game, and of its moves.
#[derive(Debug)]
pub struct Analysis {
    pub sides: Vec<Side>,
    /// An index into the sides, unless chance moves or the game is over.
    pub mover: Option<usize>,
    pub outcome: Outcome,
    /// The best come first.
    pub moves: Vec<MoveValue>,
    /// How many were examined.
    pub positions: usize,
    pub method: Method,
    pub has_chance: bool,
    /// Whether play might go round in circles.
    pub can_repeat: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// Every position was valued. Unless the game is a pure conflict, the values may depend on how
    /// a side chooses among moves that give it the same score.
    Induction { rests_on_ties: bool },
    /// Only the positions that matter were searched, in a game whose rules show that the two scores
    /// have one total, and how large a win can be.
    Pruning,
    /// The same where they do not show it, so that only the result is proved. The values are then
    /// not scores: 1 is a win that can be forced, -1 a loss, and 0 that neither side need lose.
    PruningForResult,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub values: Vec<f64>,
    /// How long it takes if the winner hurries and the loser delays. With pruning, at most that.
    pub plies: Option<u32>,
}

#[derive(Debug)]
pub struct MoveValue {
    pub text: String,
    /// Pruning may leave a move unsettled. It is no better than the best.
    pub outcome: Option<Outcome>,
    pub is_best: bool,
    /// The probability of a move of chance.
    pub odds: Option<f64>,
}

/// Strategies for a hidden game, and how near they are to an equilibrium.
#[derive(Debug)]
pub struct Equilibrium {
    pub sides: Vec<Side>,
    pub values: Vec<f64>,
    /// What a side would gain by its best reply to the others, on average over the sides.
    pub exploitability: f64,
    pub target: f64,
    pub iterations: u64,
    /// Whether CFR+ is sure to converge, and every equilibrium has the same values.
    pub is_pure_conflict: bool,
    /// The nodes of the game's tree.
    pub positions: usize,
    /// By side.
    pub strategies: Vec<Vec<Decision>>,
}

/// What a side does in an information set.
#[derive(Debug)]
pub struct Decision {
    pub name: String,
    /// The probability that a game comes here.
    pub reach: f64,
    /// Each with its probability.
    pub moves: Vec<(String, f64)>,
}

/// How far the work has come.
#[derive(Clone, Copy)]
pub enum Progress {
    Positions(usize),
    Iterations { iterations: u64, exploitability: f64 },
}

impl Outcome {
    pub(super) fn new(values: Vec<f64>, plies: Option<u32>) -> Outcome {
        let outcome = Outcome { values: values.into_iter().map(|it| it + 0.0).collect(), plies };
        // Nobody hurries towards a draw.
        let is_timed = outcome.values.len() == 1 || outcome.leader().is_some();
        Outcome { plies: plies.filter(|_| is_timed), ..outcome }
    }

    /// The side with the sole highest score, in a game for several.
    pub fn leader(&self) -> Option<usize> {
        let values = &self.values;
        let rivals = |side: usize| values.iter().filter(|&&it| it >= values[side]).count() - 1;
        (0..values.len()).find(|&side| values.len() > 1 && rivals(side) == 0)
    }
}

impl Analysis {
    /// Sorts the moves. Where play can go round, a slow win might be put off for ever, so only the
    /// quickest are best.
    pub(super) fn ordered(mut self) -> Analysis {
        let Some(mover) = self.mover else { return self };
        let hurries = |outcome: &Outcome| outcome.leader().is_none_or(|leader| leader == mover);
        let rank = |it: &MoveValue| {
            let outcome = it.outcome.as_ref()?;
            let plies = outcome.plies.map_or(f64::INFINITY, f64::from);
            // The best are equal, whatever rounding says.
            let score = if it.is_best { f64::INFINITY } else { outcome.values[mover] };
            Some((score, if hurries(outcome) { -plies } else { plies }))
        };
        self.moves.sort_by(|left, right| {
            let [left, right] =
                [left, right].map(|it| rank(it).unwrap_or((f64::NEG_INFINITY, 0.0)));
            right.0.total_cmp(&left.0).then(right.1.total_cmp(&left.1))
        });
        if self.can_repeat && hurries(&self.outcome) {
            let plies = |it: &MoveValue| it.outcome.as_ref()?.plies;
            let quickest = self.moves.first().and_then(plies);
            self.moves.iter_mut().for_each(|it| it.is_best &= plies(it) == quickest);
        }
        self
    }
}
