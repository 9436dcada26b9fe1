//! The 24 game and Countdown, through `library(twenty_four)`.

mod card;
mod expression;
mod json;
mod keys;
mod play;
mod read;
mod table;

pub use expression::Expression;
pub use play::Judgement;
pub use read::Reader;

use crate::libraries;
use knave_api::{Engine, Error, Query};
use serde::Serialize;
use std::fmt;

/// The most numbers in a round. Each one more makes the search some thirty times longer.
pub const MOST_NUMBERS: usize = 6;

/// What holds for every round that does not say otherwise.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// By default 24, except that Countdown has no default.
    pub target: Option<i64>,
    pub is_countdown: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Round {
    pub numbers: Vec<i64>,
    pub target: i64,
    /// Numbers may be left out, and every step is a positive integer.
    #[serde(skip)]
    pub is_countdown: bool,
}

/// It shows as `8/(3-8/3) = 24`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub expression: Expression,
    /// The target, or in Countdown the closest value to it.
    pub value: i64,
}

/// Readies `engine`, which has the crate's libraries, for the methods of [`Round`].
pub fn load(engine: &mut Engine) -> Result<(), Error> {
    libraries::load(engine, &["twenty_four"])
}

impl Round {
    /// The first `limit` solutions that differ by more than the order of a sum or a product.
    pub fn solutions(&self, engine: &mut Engine, limit: usize) -> Result<Vec<Solution>, Error> {
        type Solve = Query<(Vec<i64>, i64), (i64, Expression)>;
        static EXACT: Solve = Query::new(
            &["Numbers", "Target"],
            "Value = Target, twenty_four:solve(Numbers, Target, Expression)",
        );
        static CLOSEST: Solve = Query::new(
            &["Numbers", "Target"],
            "twenty_four:countdown(Numbers, Target, Value, Expression)",
        );
        let query = if self.is_countdown { &CLOSEST } else { &EXACT };
        let solution = |(value, expression)| Solution { expression, value };
        let round = (self.numbers.clone(), self.target);
        engine.answers(query, &round).take(limit).map(|answer| answer.map(solution)).collect()
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} = {}", self.expression, self.value)
    }
}
