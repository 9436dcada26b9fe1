//! The clauses, and the literals that stand for each variable.
//!
//! A variable has a literal for each of its values: the direct encoding. If sums need it, or its
//! values are too many to exclude pair by pair, it also gets the order encoding: a *ladder* of
//! literals that each say "at least this value".

use crate::store::{Store, Var};
use batsat::{Callbacks, Lit, SolverInterface, SolverOpts, lbool};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// The most values that an encoded variable may have.
const MOST_VALUES: u64 = 4096;

/// Roughly the most clauses for one part of a constraint, and for the whole problem.
pub(super) const PART_LIMIT: usize = 250_000;
pub(super) const TOTAL_LIMIT: usize = 3_000_000;

/// Up to this many literals exclude one another pair by pair, which propagates fastest.
const PAIRWISE_LIMIT: usize = 36;

/// Values in ascending order, each with a literal.
pub(super) type Literals = Arc<[(i64, Lit)]>;

struct Integer {
    equals: Literals,
    at_least: Option<Literals>,
}

/// Tells batsat when its turn is over.
#[derive(Default)]
pub(super) struct StopFlag(pub Arc<AtomicBool>);

impl Callbacks for StopFlag {
    fn stop(&self) -> bool {
        self.0.load(Relaxed)
    }
}

pub(super) struct Formula {
    pub sat: batsat::Solver<StopFlag>,
    /// Always true.
    pub truth: Lit,
    integers: BTreeMap<Var, Integer>,
    /// How many clauses there is room for, how much of that is taken, and how much by long sums.
    room: usize,
    taken: usize,
    pub taken_by_sums: usize,
    /// Whether a part was left out only for lack of room.
    pub is_cramped: bool,
    buffer: Vec<Lit>,
}

impl Formula {
    pub fn new(room: usize) -> Self {
        let options = SolverOpts { min_learnts_lim: 2000, ..SolverOpts::default() };
        let mut sat = batsat::Solver::new(options, StopFlag::default());
        let truth = Lit::new(sat.new_var_default(), true);
        sat.add_clause_reuse(&mut vec![truth]);
        Formula {
            sat,
            truth,
            integers: BTreeMap::new(),
            room,
            taken: 0,
            taken_by_sums: 0,
            is_cramped: false,
            buffer: Vec::new(),
        }
    }

    /// Takes room for this many clauses, unless they are too many.
    pub fn reserve(&mut self, clauses: usize) -> Option<()> {
        if clauses > PART_LIMIT {
            return None;
        }
        let fits = self.taken + clauses <= self.room;
        self.is_cramped |= !fits;
        fits.then(|| self.taken += clauses)
    }

    pub fn is_mostly_sums(&self) -> bool {
        2 * self.taken_by_sums > self.taken
    }

    pub fn fresh(&mut self) -> Lit {
        Lit::new(self.sat.new_var_default(), true)
    }

    pub fn clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.buffer.clear();
        self.buffer.extend(literals);
        // batsat remembers a contradiction, and reports it when asked to solve.
        self.sat.add_clause_reuse(&mut self.buffer);
    }

    pub fn at_most_one(&mut self, literals: &[Lit]) -> Option<()> {
        if literals.len() <= PAIRWISE_LIMIT {
            self.reserve(literals.len().pow(2) / 2)?;
            for (place, &later) in literals.iter().enumerate() {
                literals[..place].iter().for_each(|&earlier| self.clause([!earlier, !later]));
            }
            return Some(());
        }
        self.reserve(3 * literals.len())?;
        let mut any_earlier = !self.truth;
        for &literal in literals {
            let any = self.fresh();
            self.clause([!any_earlier, !literal]);
            self.clause([!any_earlier, any]);
            self.clause([!literal, any]);
            any_earlier = any;
        }
        Some(())
    }

    /// For each value of `var`, the literal that says it has that value.
    pub fn equals(&mut self, store: &Store, var: Var) -> Option<Literals> {
        if let Some(integer) = self.integers.get(&var) {
            return Some(integer.equals.clone());
        }
        let size = size(store, var)?;
        self.reserve(size * if size <= PAIRWISE_LIMIT { size / 2 } else { 4 })?;
        let literals: Vec<Lit> = match size {
            1 => vec![self.truth],
            2 => {
                let is_greater = self.fresh();
                vec![!is_greater, is_greater]
            }
            _ => (0..size).map(|_| self.fresh()).collect(),
        };
        let equals: Literals = store.values(var).zip(literals.iter().copied()).collect();
        self.clause(literals.iter().copied());
        let at_least = (size > PAIRWISE_LIMIT).then(|| self.ladder(&equals));
        if at_least.is_none() {
            self.at_most_one(&literals)?;
        }
        self.integers.insert(var, Integer { equals: equals.clone(), at_least });
        Some(equals)
    }

    /// For each value of `var`, the literal that says it has that value or a greater.
    pub fn at_least(&mut self, store: &Store, var: Var) -> Option<Literals> {
        let equals = self.equals(store, var)?;
        let ladder = self.integers[&var].at_least.clone().unwrap_or_else(|| self.ladder(&equals));
        self.integers.get_mut(&var)?.at_least = Some(ladder.clone());
        Some(ladder)
    }

    fn ladder(&mut self, equals: &[(i64, Lit)]) -> Literals {
        let (mut rungs, mut above) = (equals.to_vec(), !self.truth);
        for (place, &(_, equal)) in equals.iter().enumerate().rev() {
            let rung = match place {
                0 => self.truth,
                _ if place + 1 == equals.len() => equal,
                _ => self.fresh(),
            };
            self.clause([!above, rung]);
            self.clause([!equal, rung]);
            self.clause([!equal, !above]);
            self.clause([!rung, above, equal]);
            (rungs[place].1, above) = (rung, rung);
        }
        rungs.into()
    }

    /// The literal of `value` among `equals`; false if it is not there.
    pub fn literal(&self, equals: &[(i64, Lit)], value: impl TryInto<i64>) -> Lit {
        let search = |value| equals.binary_search_by_key(&value, |entry| entry.0).ok();
        value.try_into().ok().and_then(search).map_or(!self.truth, |place| equals[place].1)
    }

    /// Literals that say how the domains of `store` have shrunk since they were encoded.
    pub fn narrowing(&self, store: &Store) -> Vec<Lit> {
        let mut literals = Vec::new();
        for (&var, Integer { equals, at_least }) in &self.integers {
            let (min, max) = store.bounds(var);
            if min == max {
                literals.push(self.literal(equals, min));
                continue;
            }
            let mut unsaid = &equals[..];
            if let Some(ladder) = at_least {
                let start = ladder.partition_point(|rung| rung.0 < min);
                let end = ladder.partition_point(|rung| rung.0 <= max);
                literals.push(ladder[start].1);
                literals.extend(ladder.get(end).map(|rung| !rung.1));
                unsaid = &equals[start..end];
            }
            let gone = unsaid.iter().filter(|&&(value, _)| !store.contains(var, value));
            literals.extend(gone.map(|&(_, equal)| !equal));
        }
        literals.retain(|&literal| literal != self.truth);
        literals
    }

    /// The value of `var` in batsat's last solution.
    pub fn value(&self, var: Var) -> Option<i64> {
        let mut equals = self.integers.get(&var)?.equals.iter();
        equals.find(|&&(_, equal)| self.sat.value_lit(equal) == lbool::TRUE).map(|entry| entry.0)
    }
}

/// The number of values of `var`, unless they are too many or too big to encode.
pub(super) fn size(store: &Store, var: Var) -> Option<usize> {
    let size = store.is_narrow(var).then(|| store.size(var))?;
    (size <= MOST_VALUES).then_some(size as usize)
}
