//! `result = items[index]`, counting from 1. Domain consistent, O(values of the index).

use super::{Propagator, Status, Watcher, pair};
use crate::agenda::Cost;
use crate::bound::Bound;
use crate::store::{ANY, Outcome, Store, Value, Var};

#[derive(Clone)]
pub(crate) struct Element {
    index: Var,
    items: Vec<Var>,
    result: Var,
    scratch: Vec<(i64, i64)>,
}

impl Element {
    pub fn new(index: Var, items: Vec<Var>, result: Var) -> Self {
        Element { index, items, result, scratch: Vec::new() }
    }

    fn item(&self, place: i64) -> Var {
        self.items[place as usize - 1]
    }

    fn keep_union<T: Value>(&self, store: &mut Store, ranges: &mut Vec<(T, T)>) -> Outcome {
        ranges.clear();
        store
            .values(self.index)
            .for_each(|place| T::append_ranges(store, self.item(place), ranges));
        T::keep(store, self.result, ranges)
    }
}

fn overlap(store: &Store, item: Var, result: Var) -> bool {
    if store.is_big(item) || store.is_big(result) {
        return store.domain(item).intersection(&store.domain(result)).bounds().is_some();
    }
    match store.word(item) {
        Some(word) => word & store.window(result, store.min(item)) != 0,
        None => store.ranges(item).any(|(min, max)| store.meets(result, min, max)),
    }
}

impl Propagator for Element {
    fn cost(&self) -> Cost {
        Cost::Linear
    }

    fn watch(&self, on: Watcher) {
        self.items.iter().chain([&self.index, &self.result]).for_each(|&var| on(var, ANY));
    }

    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        let Element { index, result, .. } = *self;
        if let Some(wanted) = store.word(result) {
            let (base, mut offered) = (store.min(result), 0);
            store.retain(index, |store, place| {
                let shared = store.window(self.item(place), base) & wanted;
                offered |= shared;
                shared != 0
            })?;
            store.remove_window(result, base, !offered)?;
        } else if store.value(index).is_none() {
            store.retain(index, |store, place| overlap(store, self.item(place), result))?;
            if store.values(index).any(|place| store.is_big(self.item(place))) {
                self.keep_union::<Bound>(store, &mut Vec::new())?;
            } else {
                let mut scratch = std::mem::take(&mut self.scratch);
                let outcome = self.keep_union(store, &mut scratch);
                self.scratch = scratch;
                outcome?;
            }
        }
        let Some(place) = store.value(index) else { return Ok(Status::Stable) };
        pair::link(store, result, self.item(place), false, 0, &mut self.scratch)?;
        Ok(if store.is_fixed(result) { Status::Entailed } else { Status::Stable })
    }
}
