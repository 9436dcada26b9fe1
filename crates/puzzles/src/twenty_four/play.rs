//! The game for a person: a hand to try, and what to say of an answer.

use super::Round;
use knave_api::{Engine, Error, FromTerm, Query, Term};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, FromTerm)]
#[knave(crate = "knave_api")]
pub enum Judgement {
    Right,
    /// It makes this other value.
    Makes(String),
    /// It leaves out this number of the hand.
    Unused(i64),
    /// It uses this number more often than the hand has it.
    Surplus(String),
    DividesByZero,
    /// A product with no sign follows a division, as in `8/2(1+3)`.
    Ambiguous,
    /// It is not arithmetic from this text on.
    Unreadable(String),
}

impl Round {
    /// Four cards that can make 24, always the same for a seed.
    pub fn deal(engine: &mut Engine, seed: u64) -> Result<Option<Round>, Error> {
        static DEAL: Query<u64, Vec<i64>> =
            Query::new(&["Seed"], "set_random(seed(Seed)), twenty_four:dealt(4, 24, Numbers)");
        let numbers = engine.first(&DEAL, &seed)?;
        Ok(numbers.map(|numbers| Round { numbers, target: 24, is_countdown: false }))
    }

    /// Whether typed arithmetic uses each number once and makes the target.
    pub fn judge(&self, engine: &mut Engine, answer: &str) -> Result<Judgement, Error> {
        static JUDGE: Query<(Vec<i64>, i64, Term), Judgement> = Query::new(
            &["Numbers", "Target", "Text"],
            "twenty_four:verdict(Numbers, Target, Text, Verdict)",
        );
        let input = (self.numbers.clone(), self.target, Term::String(answer.to_owned()));
        Ok(engine
            .first(&JUDGE, &input)?
            .unwrap_or_else(|| Judgement::Unreadable(answer.to_owned())))
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Judgement::Right => formatter.write_str("that is right"),
            Judgement::Makes(value) => write!(formatter, "no, that makes {value}"),
            Judgement::Unused(number) => {
                write!(formatter, "use each number once: that leaves out {number}")
            }
            Judgement::Surplus(number) => {
                write!(formatter, "use each number once: there is no {number} left to use")
            }
            Judgement::DividesByZero => formatter.write_str("that divides by zero"),
            Judgement::Ambiguous => formatter.write_str(
                "a/b(c) can mean (a/b)*c or a/(b*c): add brackets or a sign to say which",
            ),
            Judgement::Unreadable(rest) => write!(formatter, "cannot read `{rest}` as arithmetic"),
        }
    }
}
