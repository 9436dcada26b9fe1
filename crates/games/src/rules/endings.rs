//! What the text of `over/2` shows of every ending, with no search.

use super::Rules;
use crate::error::{Error, Result};
use knave_api::{ErrorKind, Query};

/// Holds for all the endings of a game for two.
#[derive(Clone, Copy)]
pub(crate) struct Stakes {
    /// What the two scores add up to.
    pub total: f64,
    /// They never differ by more than this, which is above zero.
    pub largest_lead: f64,
}

impl Rules {
    /// Gives nothing unless the scores are written out as numbers, and always have one total.
    pub(crate) fn stakes(&mut self) -> Result<Option<Stakes>> {
        static ENDINGS: Query<(), Vec<Vec<f64>>> = Query::new(
            &[],
            "system:call_with_inference_limit(game_endings:endings(Endings), 1000000, _Result),
             _Result \\== inference_limit_exceeded",
        );
        self.engine.load_text("endings.pl", include_str!("endings.pl"))?;
        match self.engine.first(&ENDINGS, &()) {
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(Error::Interrupted),
            // Clauses that may not be read prove nothing.
            answer => Ok(answer.ok().flatten().and_then(|endings| Stakes::of(&endings))),
        }
    }
}

impl Stakes {
    fn of(endings: &[Vec<f64>]) -> Option<Stakes> {
        let mut stakes = Stakes { total: endings.first()?.iter().sum(), largest_lead: 0.0 };
        for ending in endings {
            let [first, second] = match ending[..] {
                [] => [0.0; 2],
                _ => ending[..].try_into().ok()?,
            };
            if first + second != stakes.total {
                return None;
            }
            stakes.largest_lead = stakes.largest_lead.max((first - second).abs());
        }
        (stakes.largest_lead > 0.0).then_some(stakes)
    }
}
