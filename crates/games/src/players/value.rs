//! What a state is worth to the side that searches.

use super::turn::Forecast;
use crate::game::Scores;

/// What a search is after.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// To be ahead at the end. Estimates may have any scale.
    Win,
    /// Its own score. Estimates must be on the scale of the scores.
    Score,
}

/// Compared field by field, so a proved result outranks any estimate, and a quick win a slow one.
/// Averaging field by field respects that order, which is all that a chance node needs.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Value {
    /// 1 for a win, -1 for a loss, and 0 for anything else.
    result: f64,
    /// `-result` times the ply at which it comes.
    haste: f64,
    score: f64,
}

impl Value {
    pub const EVEN: Value = Value::score(0.0);
    pub const LOWEST: Value = Value { result: -2.0, ..Value::EVEN };
    pub const HIGHEST: Value = Value { result: 2.0, ..Value::EVEN };

    pub const fn score(score: f64) -> Value {
        Value { result: 0.0, haste: 0.0, score }
    }

    pub fn at_end<Side: PartialEq>(
        aim: Aim,
        scores: &Scores<Side>,
        side: &Side,
        ply: u32,
    ) -> Value {
        match scores.lead(side) {
            Some(lead) if aim == Aim::Win => {
                let result = f64::from(i8::from(lead > 0.0) - i8::from(lead < 0.0));
                Value { result, haste: 0.0, score: lead }.later(ply.into())
            }
            _ => Value::score(scores.of(side)),
        }
    }

    /// The same result, reached this many plies later.
    pub fn later(self, plies: f64) -> Value {
        Value { haste: self.haste - self.result * plies, ..self }
    }

    pub fn mean(weighted: &[(f64, Value)]) -> Value {
        let total: f64 = weighted.iter().map(|(weight, _)| weight).sum();
        let mean = |field: fn(&Value) -> f64| {
            weighted.iter().map(|(weight, value)| weight * field(value)).sum::<f64>() / total
        };
        Value {
            result: mean(|value| value.result),
            haste: mean(|value| value.haste),
            score: mean(|value| value.score),
        }
    }

    /// In how many plies the game is sure to be won or lost, if it is.
    pub fn plies_to_result(self) -> Option<u32> {
        (self.result.abs() == 1.0).then(|| self.haste.abs().ceil() as u32)
    }

    /// With chance about, an even value is no promise of a draw.
    pub fn forecast(self, is_exact: bool, can_draw: bool) -> Forecast {
        let number = if self.result == 0.0 { self.score } else { self.result };
        match self.plies_to_result() {
            Some(plies) if self.result > 0.0 => Forecast::Win { plies },
            Some(plies) => Forecast::Loss { plies },
            None if !is_exact => Forecast::Guess(number),
            None if can_draw && number == 0.0 => Forecast::Draw,
            None => Forecast::Exact(number),
        }
    }
}

/// Who moves: the side that searches, or any other, who is assumed to be against it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mover {
    Own,
    Rival,
}

impl Mover {
    pub fn prefers(self, value: Value, other: Value) -> bool {
        match self {
            Mover::Own => value > other,
            Mover::Rival => value < other,
        }
    }

    pub fn worst(self) -> Value {
        match self {
            Mover::Own => Value::LOWEST,
            Mover::Rival => Value::HIGHEST,
        }
    }
}

/// Values from `low` to `high`: alpha and beta, or what is known of a position.
#[derive(Clone, Copy)]
pub struct Window {
    pub low: Value,
    pub high: Value,
}

impl Window {
    pub const OPEN: Window = Window { low: Value::LOWEST, high: Value::HIGHEST };

    /// Notes that the mover can have this value, and says whether that is news.
    pub fn secure(&mut self, mover: Mover, value: Value) -> bool {
        let bound = if mover == Mover::Own { &mut self.low } else { &mut self.high };
        let is_better = mover.prefers(value, *bound);
        if is_better {
            *bound = value;
        }
        is_better
    }

    pub fn is_closed(self) -> bool {
        self.low >= self.high
    }
}
