//! Which variable to branch on, and how to split its domain.

use crate::store::{Outcome, Store};
use crate::value::Value;
use crate::{Bound, Solver, Var};
use knave_number::IBig;
use std::cmp::Reverse;

/// Ties go to the leftmost variable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Selection {
    #[default]
    Leftmost,
    /// The fewest values.
    FirstFail,
    /// The fewest values, and then the most constraints.
    MostConstrained,
    LowestMinimum,
    HighestMaximum,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    #[default]
    Up,
    Down,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Branching {
    /// The first value; or else not that, and select afresh.
    #[default]
    Step,
    /// Each value in turn.
    Enumerate,
    /// One half of the range, or else the other.
    Bisect,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Strategy {
    pub selection: Selection,
    pub direction: Direction,
    pub branching: Branching,
}

impl Selection {
    /// The place in `vars` of the variable to branch on, unless all are fixed.
    pub fn select(self, solver: &Solver, vars: &[Var]) -> Option<usize> {
        let store = &solver.store;
        let open = || (0..vars.len()).filter(|&place| !store.is_fixed(vars[place]));
        let bounds = |&place: &usize| store.exact_bounds(vars[place]);
        match self {
            Selection::Leftmost => open().next(),
            Selection::FirstFail => smallest(store, vars),
            Selection::MostConstrained => {
                let size = store.exact_size(vars[smallest(store, vars)?]);
                let tied = open().filter(|&place| store.exact_size(vars[place]) == size);
                tied.min_by_key(|&place| Reverse(solver.constraints_on(vars[place]).count()))
            }
            Selection::LowestMinimum => open().min_by_key(|place| bounds(place).0),
            Selection::HighestMaximum => open().min_by_key(|place| Reverse(bounds(place).1)),
        }
    }
}

fn smallest(store: &Store, vars: &[Var]) -> Option<usize> {
    let (mut best, mut fewest) = (None, u64::MAX);
    for (place, &var) in vars.iter().enumerate() {
        if store.value(var).is_some() {
            continue;
        }
        if !store.is_narrow(var) {
            let open = (0..vars.len()).filter(|&place| !store.is_fixed(vars[place]));
            return open.min_by_key(|&place| store.exact_size(vars[place]));
        }
        match store.size(var) {
            2 => return Some(place),
            size if size < fewest => (best, fewest) = (Some(place), size),
            _ => {}
        }
    }
    best
}

/// A cut through a variable's domain. The first branch takes the side that `direction` starts
/// from, up to and including `last`; the second takes the rest.
#[derive(Clone)]
pub(super) struct Split {
    pub var: Var,
    direction: Direction,
    last: Point,
}

#[derive(Clone)]
enum Point {
    Small(i64),
    Big(Bound),
}

impl Split {
    /// The variable is finite and not fixed.
    pub fn new(store: &Store, var: Var, strategy: Strategy) -> Self {
        let last = match store.is_narrow(var) {
            true => Point::Small(last_value(store.bounds(var), strategy)),
            false => Point::Big(last_value(store.exact_bounds(var), strategy)),
        };
        Split { var, direction: strategy.direction, last }
    }

    pub fn at(var: Var, direction: Direction, last: IBig) -> Self {
        let last = crate::store::small(&last).map_or(Point::Big(last.into()), Point::Small);
        Split { var, direction, last }
    }

    pub fn first_branch_has(&self, value: &IBig) -> bool {
        let order = match &self.last {
            Point::Small(last) => value.cmp(&IBig::from(*last)),
            Point::Big(last) => Bound::Int(value.clone()).cmp(last),
        };
        if self.direction == Direction::Up { order.is_le() } else { order.is_ge() }
    }

    #[inline]
    pub fn take(&self, store: &mut Store, first: bool) -> Outcome {
        let var = self.var;
        match (&self.last, self.direction, first) {
            (Point::Small(last), Direction::Up, true) => store.lower_max(var, *last),
            (Point::Small(last), Direction::Up, false) => store.raise_min(var, last + 1),
            (Point::Small(last), Direction::Down, true) => store.raise_min(var, *last),
            (Point::Small(last), Direction::Down, false) => store.lower_max(var, last - 1),
            (Point::Big(last), Direction::Up, true) => Bound::at_most(store, var, last.clone()),
            (Point::Big(last), Direction::Up, false) => {
                Bound::at_least(store, var, last.successor())
            }
            (Point::Big(last), Direction::Down, true) => Bound::at_least(store, var, last.clone()),
            (Point::Big(last), Direction::Down, false) => {
                Bound::at_most(store, var, last.predecessor())
            }
        }
    }
}

fn last_value<T: Value>((min, max): (T, T), strategy: Strategy) -> T {
    let middle = || min.plus(&max).truncating_divide(&T::from(2)).min(max.predecessor());
    match (strategy.branching, strategy.direction) {
        (Branching::Bisect, Direction::Up) => middle(),
        (Branching::Bisect, Direction::Down) => middle().successor(),
        (_, Direction::Up) => min,
        (_, Direction::Down) => max,
    }
}
