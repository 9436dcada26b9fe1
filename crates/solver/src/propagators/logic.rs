//! Truth values: the connectives, and tests of one variable. All are domain consistent.

use super::{Propagator, Status, Watcher};
use crate::agenda::Cost;
use crate::domain::Domain;
use crate::store::{ANY, BOUNDS, FIXED, Outcome, Store, Var, narrow, require};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connective {
    And,
    Or,
    Implies,
    Equivalent,
    Xor,
}

impl Connective {
    pub fn apply(self, left: bool, right: bool) -> bool {
        match self {
            Connective::And => left && right,
            Connective::Or => left || right,
            Connective::Implies => !left || right,
            Connective::Equivalent => left == right,
            Connective::Xor => left != right,
        }
    }
}

/// A connective, as the rows of its truth table: bit `left + 2 * right + 4 * truth`.
#[derive(Clone)]
pub(crate) struct Logic {
    vars: [Var; 3],
    rows: u8,
}

/// For each of the three variables, the rows in which it is 1.
const ROWS_WITH_ONE: [u8; 3] = [0b1010_1010, 0b1100_1100, 0b1111_0000];

impl Logic {
    pub fn new(connective: Connective, vars: [Var; 3]) -> Self {
        let row =
            |inputs: u8| inputs + 4 * u8::from(connective.apply(inputs & 1 != 0, inputs & 2 != 0));
        Logic { vars, rows: (0..4).fold(0, |rows, inputs| rows | 1 << row(inputs)) }
    }

    /// The rows, right or wrong, that the domains allow.
    fn possible(&self, store: &Store) -> u8 {
        self.vars.iter().zip(ROWS_WITH_ONE).fold(u8::MAX, |rows, (&var, ones)| {
            match store.value(var) {
                Some(0) => rows & !ones,
                Some(_) => rows & ones,
                None => rows,
            }
        })
    }
}

impl Propagator for Logic {
    fn cost(&self) -> Cost {
        Cost::Constant
    }

    fn watch(&self, on: Watcher) {
        self.vars.iter().for_each(|&var| on(var, FIXED));
    }

    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        let rows = self.rows & self.possible(store);
        require(rows != 0)?;
        for (var, ones) in self.vars.into_iter().zip(ROWS_WITH_ONE) {
            if rows & ones == 0 || rows & !ones == 0 {
                store.fix(var, (rows & ones != 0).into())?;
            }
        }
        Ok(if self.possible(store) == rows { Status::Entailed } else { Status::Stable })
    }
}

/// `truth = yes` exactly when `var = value`.
#[derive(Clone)]
pub(crate) struct IsValue {
    pub var: Var,
    pub value: i64,
    pub truth: Var,
    pub yes: i64,
}

impl Propagator for IsValue {
    fn cost(&self) -> Cost {
        Cost::Constant
    }

    fn watch(&self, on: Watcher) {
        on(self.truth, FIXED);
    }

    fn watched_value(&self) -> Option<(Var, i64)> {
        Some((self.var, self.value))
    }

    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        match store.value(self.truth) {
            Some(truth) if truth == self.yes => store.fix(self.var, self.value)?,
            Some(_) => store.remove(self.var, self.value)?,
            None if !store.contains(self.var, self.value) => store.fix(self.truth, 1 - self.yes)?,
            None if store.value(self.var).is_some() => store.fix(self.truth, self.yes)?,
            None => return Ok(Status::Stable),
        }
        Ok(Status::Entailed)
    }
}

/// `truth = yes` exactly when `var <= max`.
#[derive(Clone)]
pub(crate) struct IsAtMost {
    pub var: Var,
    pub max: i64,
    pub truth: Var,
    pub yes: i64,
}

impl Propagator for IsAtMost {
    fn cost(&self) -> Cost {
        Cost::Constant
    }

    fn watch(&self, on: Watcher) {
        on(self.var, BOUNDS);
        on(self.truth, FIXED);
    }

    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        let (always, never) = if store.is_narrow(self.var) {
            (store.max(self.var) <= self.max, store.min(self.var) > self.max)
        } else {
            let (min, max) = store.exact_bounds(self.var);
            (max <= self.max.into(), min > self.max.into())
        };
        match store.value(self.truth) {
            Some(truth) if truth == self.yes => store.lower_max(self.var, self.max)?,
            Some(_) => store.raise_min(self.var, self.max + 1)?,
            None if always => store.fix(self.truth, self.yes)?,
            None if never => store.fix(self.truth, 1 - self.yes)?,
            None => return Ok(Status::Stable),
        }
        Ok(Status::Entailed)
    }
}

/// A set, with its ranges as machine integers where they fit.
#[derive(Clone)]
struct Set {
    domain: Domain,
    ranges: Option<Vec<(i64, i64)>>,
}

impl Set {
    fn meets(&self, store: &Store, var: Var) -> bool {
        match &self.ranges {
            Some(ranges) if !store.is_big(var) => {
                ranges.iter().any(|&(min, max)| store.meets(var, min, max))
            }
            _ => store.domain(var).intersection(&self.domain).bounds().is_some(),
        }
    }

    fn confine(&self, store: &mut Store, var: Var) -> Outcome {
        match &self.ranges {
            Some(ranges) => store.keep_ranges(var, ranges),
            None => store.keep_domain(var, &self.domain),
        }
    }
}

/// `truth` says whether `var` is in a set.
#[derive(Clone)]
pub(crate) struct Member {
    var: Var,
    /// The values that make `truth` 0, and those that make it 1.
    sides: [Set; 2],
    truth: Var,
}

impl Member {
    pub fn new(var: Var, domain: &Domain, truth: Var) -> Self {
        let sides = [domain.complement(), domain.clone()];
        Member { var, sides: sides.map(|domain| Set { ranges: narrow(&domain), domain }), truth }
    }
}

impl Propagator for Member {
    fn cost(&self) -> Cost {
        Cost::Constant
    }

    fn watch(&self, on: Watcher) {
        on(self.var, ANY);
        on(self.truth, FIXED);
    }

    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        match store.value(self.truth) {
            Some(truth) => self.sides[truth as usize].confine(store, self.var)?,
            None if !self.sides[0].meets(store, self.var) => store.fix(self.truth, 1)?,
            None if !self.sides[1].meets(store, self.var) => store.fix(self.truth, 0)?,
            None => return Ok(Status::Stable),
        }
        Ok(Status::Entailed)
    }
}
