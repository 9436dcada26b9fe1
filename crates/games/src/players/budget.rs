//! How long a player may think.

use crate::error::Error;
use knave_host::Instant;
use std::time::Duration;

/// Limits for one move; the first that is reached ends the thinking. With none, each strategy has
/// its own number of nodes. Only `time` makes a choice depend on the machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Budget {
    /// In plies. A move of chance is free, unless it follows another.
    pub depth: Option<u32>,
    pub time: Option<Duration>,
    /// A node is a state that is made.
    pub nodes: Option<u64>,
}

/// Why a search unwinds.
pub enum Unwind {
    /// The budget is spent, and the best move so far will do.
    Spent,
    Failed(Error),
}

impl From<Error> for Unwind {
    fn from(error: Error) -> Unwind {
        Unwind::Failed(error)
    }
}

/// A budget while it is being spent.
pub struct Effort {
    pub depth: Option<u32>,
    pub nodes: u64,
    most_nodes: u64,
    deadline: Option<Instant>,
    /// The nodes and the time that it began with.
    whole: (u64, Option<Duration>),
}

impl Effort {
    pub fn new(budget: Budget, usual_nodes: u64) -> Self {
        let nodes = if budget == Budget::default() { Some(usual_nodes) } else { budget.nodes };
        Effort {
            depth: budget.depth,
            nodes: 0,
            most_nodes: nodes.unwrap_or(u64::MAX),
            deadline: budget.time.and_then(|time| Instant::now().checked_add(time)),
            whole: (nodes.unwrap_or(u64::MAX), budget.time),
        }
    }

    pub fn spend(&mut self, nodes: usize) -> Result<(), Unwind> {
        self.nodes += nodes as u64;
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || self.nodes > self.most_nodes { Err(Unwind::Spent) } else { Ok(()) }
    }

    /// Limits the nodes, unless there is a limit on nodes or time already.
    pub fn bound(&mut self, nodes: u64) {
        if self.whole == (u64::MAX, None) {
            (self.most_nodes, self.whole.0) = (nodes, nodes);
        }
    }

    /// Leaves at least half of the budget, for work that must follow whatever has gone before.
    pub fn keep_half(&mut self) {
        let (nodes, time) = self.whole;
        self.most_nodes = self.most_nodes.max(self.nodes.saturating_add(nodes / 2));
        let earliest = time.and_then(|time| Instant::now().checked_add(time / 2));
        self.deadline = self.deadline.max(earliest);
    }

    /// Whether no more than this share of the budget is left.
    pub fn is_down_to(&self, share: f64) -> bool {
        let (nodes, time) = self.whole;
        let is_late = self.deadline.zip(time).is_some_and(|(deadline, time)| {
            deadline.saturating_duration_since(Instant::now()) <= time.mul_f64(share)
        });
        is_late || self.nodes_left() as f64 <= nodes as f64 * share
    }

    pub fn nodes_left(&self) -> u64 {
        self.most_nodes.saturating_sub(self.nodes)
    }
}
