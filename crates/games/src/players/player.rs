//! Who makes the moves of a side, and how such a player is named.

use super::{Budget, Strategy};
use crate::error::{Error, Result};
use crate::rules::{Rules, excerpt};
use std::fmt;
use std::time::Duration;

/// Who makes the moves of a side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    Human,
    Strategy(Strategy),
    /// A strategy that keeps to its own budget, whatever the others are given.
    Budgeted(Strategy, Budget),
    /// The name of a predicate from a state to a move.
    Predicate(String),
}

impl Player {
    /// Reads a name such as `random`, `mcts:1000`, `mcts:50ms` or `alphabeta:4ply`.
    pub fn named(name: &str, rules: &mut Rules) -> Result<Player> {
        let name = name.trim();
        match name.split_once(':') {
            Some((player, budget)) if !rules.defines(predicate_in(name), 2)? => {
                let player = Player::plainly_named(player.trim(), rules)?;
                player.with_budget(budget.trim()).map_err(|reason| {
                    Error::Refused(format!("bad player `{}`: {reason}", excerpt(name)))
                })
            }
            _ => Player::plainly_named(name, rules),
        }
    }

    fn plainly_named(name: &str, rules: &mut Rules) -> Result<Player> {
        let predicate = predicate_in(name);
        match Strategy::NAMES.iter().find(|&&(known, _)| known == name) {
            // Rule files had players of this name before knave did.
            Some((_, Strategy::InformationSets)) if rules.defines(name, 2)? => {
                Ok(Player::Predicate(name.to_owned()))
            }
            Some(&(_, strategy)) => Ok(Player::Strategy(strategy)),
            None if name == "human" => Ok(Player::Human),
            None if rules.defines(predicate, 2)? => Ok(Player::Predicate(predicate.to_owned())),
            None => Err(Error::Refused(format!(
                "there is no player `{name}`: name human, {}, or define {predicate}/2 from a state \
                 to a move",
                Strategy::NAMES.map(|(name, _)| name).join(", "),
            ))),
        }
    }

    fn with_budget(self, text: &str) -> Result<Player, String> {
        match self {
            Player::Strategy(strategy) if strategy.takes_budget() => {
                let wanted = "a budget is nodes, a time or a depth above zero, as in";
                let refusal = || format!("{wanted} {self}:1000, {self}:50ms or {self}:4ply");
                Ok(Player::Budgeted(strategy, budget(text).ok_or_else(refusal)?))
            }
            _ => Err(format!("{self} takes no budget")),
        }
    }
}

fn predicate_in(name: &str) -> &str {
    name.strip_suffix("/2").unwrap_or(name)
}

fn budget(text: &str) -> Option<Budget> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let (number, mut budget) = (number.trim(), Budget::default());
    let time = |units_a_second: f64| {
        let seconds = number.parse::<f64>().ok()? / units_a_second;
        Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero())
    };
    match unit {
        "" => budget.nodes = Some(number.parse().ok().filter(|&nodes| nodes > 0)?),
        "ply" | "plies" => budget.depth = Some(number.parse().ok().filter(|&depth| depth > 0)?),
        "ms" => budget.time = Some(time(1000.0)?),
        "s" => budget.time = Some(time(1.0)?),
        _ => return None,
    }
    Some(budget)
}

impl fmt::Display for Player {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Player::Human => formatter.write_str("human"),
            Player::Predicate(name) => formatter.write_str(name),
            Player::Strategy(strategy) => {
                let mut names = Strategy::NAMES.iter().filter(|(_, known)| known == strategy);
                names.try_for_each(|(name, _)| formatter.write_str(name))
            }
            Player::Budgeted(strategy, budget) => {
                Player::Strategy(*strategy).fmt(formatter)?;
                budget.nodes.iter().try_for_each(|nodes| write!(formatter, ":{nodes}"))?;
                budget.depth.iter().try_for_each(|depth| write!(formatter, ":{depth}ply"))?;
                budget.time.iter().try_for_each(|time| match time.subsec_nanos() {
                    0 => write!(formatter, ":{}s", time.as_secs()),
                    _ => write!(formatter, ":{}ms", time.as_nanos() as f64 / 1e6),
                })
            }
        }
    }
}
