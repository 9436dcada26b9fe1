//! `global_cardinality/2`: each key occurs among the variables as often as its count says. The keys
//! are sorted, and posting has already removed all other values from the variables.

use super::flow::Flow;
use super::{Propagator, Status, Watcher};
use crate::agenda::Cost;
use crate::store::{ANY, BOUNDS, Outcome, Store, Var};

fn place(counts: &[(i64, Var)], key: i64) -> usize {
    // Keys are usually consecutive.
    let guess = (key - counts[0].0) as usize;
    match counts.get(guess) {
        Some(count) if count.0 == key => guess,
        _ => counts.partition_point(|count| count.0 < key),
    }
}

fn watch(vars: &[Var], counts: &[(i64, Var)], on: Watcher) {
    vars.iter().for_each(|&var| on(var, ANY));
    counts.iter().for_each(|&(_, count)| on(count, BOUNDS));
}

/// Filters each key separately: its count lies between the number of variables fixed to it and the
/// number that still have it. O(values).
#[derive(Clone)]
pub(crate) struct Counting {
    vars: Vec<Var>,
    counts: Vec<(i64, Var)>,
    takers: Vec<(i64, i64)>,
}

impl Counting {
    pub fn new(vars: Vec<Var>, counts: Vec<(i64, Var)>) -> Self {
        Counting { vars, takers: vec![(0, 0); counts.len()], counts }
    }
}

impl Propagator for Counting {
    fn cost(&self) -> Cost {
        Cost::Linear
    }

    fn watch(&self, on: Watcher) {
        watch(&self.vars, &self.counts, on);
    }

    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        self.takers.fill((0, 0));
        for &var in &self.vars {
            let is_certain = i64::from(store.value(var).is_some());
            for key in store.values(var) {
                let takers = &mut self.takers[place(&self.counts, key)];
                *takers = (takers.0 + is_certain, takers.1 + 1);
            }
        }
        for (&(_, count), &(certain, possible)) in self.counts.iter().zip(&self.takers) {
            store.restrict(count, certain, possible)?;
        }
        for (&(key, count), &(certain, possible)) in self.counts.iter().zip(&self.takers) {
            let (is_full, needs_all) = (store.max(count) == certain, store.min(count) == possible);
            if certain < possible && (is_full || needs_all) {
                for &var in &self.vars {
                    if store.value(var).is_none() && store.contains(var, key) {
                        if is_full { store.remove(var, key)? } else { store.fix(var, key)? }
                    }
                }
            }
        }
        Ok(Status::Unsettled)
    }
}

/// Domain consistent on the variables, given the bounds of the counts.
#[derive(Clone)]
pub(crate) struct Distribution {
    vars: Vec<Var>,
    counts: Vec<(i64, Var)>,
    flow: Flow,
}

impl Distribution {
    pub fn new(vars: Vec<Var>, counts: Vec<(i64, Var)>) -> Self {
        Distribution { vars, counts, flow: Flow::default() }
    }
}

impl Propagator for Distribution {
    fn cost(&self) -> Cost {
        Cost::Global
    }

    fn watch(&self, on: Watcher) {
        watch(&self.vars, &self.counts, on);
    }

    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        let Distribution { vars, counts, flow } = self;
        flow.choices.clear();
        for &var in vars.iter() {
            flow.choices.add_node(store.values(var).map(|key| place(counts, key)));
        }
        flow.demands.clear();
        flow.demands.extend(
            counts.iter().map(|&(_, count)| (store.min(count) as usize, store.max(count) as usize)),
        );
        if flow.solve()? {
            for (member, &var) in vars.iter().enumerate() {
                for key in
                    flow.choices.targets(member).filter(|&key| !flow.is_possible(member, key))
                {
                    store.remove(var, counts[key].0)?;
                }
            }
        }
        Ok(Status::Stable)
    }
}
