//! All variables differ. Domain consistent (Régin, 1994), on single words when all the values
//! fit in one.
//!
//! The agenda has already removed each fixed variable's value from the others, so only the
//! unfixed ones matter here.

use super::flow::Flow;
use super::{Propagator, Status, Watcher};
use crate::agenda::Cost;
use crate::store::{ANY, Outcome, Store, Var, ones, require};

#[derive(Clone)]
pub(crate) struct Distinct {
    /// Each variable, with the value it was last matched to: likely to serve again.
    entries: Vec<(Var, i64)>,
    words: Vec<Word>,
    general: Option<Box<General>>,
}

/// An unfixed variable's domain and its matched value, as bits.
#[derive(Clone, Copy)]
struct Word {
    entry: usize,
    domain: u64,
    matched: u64,
}

#[derive(Clone, Default)]
struct General {
    flow: Flow,
    /// The entries in the flow, and the values that they have.
    members: Vec<usize>,
    values: Vec<i64>,
}

impl Distinct {
    pub fn new(vars: Vec<Var>) -> Self {
        let words = Vec::with_capacity(vars.len());
        Distinct { entries: vars.into_iter().map(|var| (var, 0)).collect(), words, general: None }
    }

    /// All values lie in `base..base + 64`.
    fn propagate_words(&mut self, store: &mut Store, base: i64) -> Outcome {
        let words = &mut self.words[..];
        let (mut used, mut all) = (0, 0);
        for word in words.iter_mut() {
            let (var, last) = self.entries[word.entry];
            word.domain = store.window(var, base);
            word.matched = word.domain & !used & 1 << ((last - base) & 63);
            used |= word.matched;
            all |= word.domain;
        }
        for place in 0..words.len() {
            if words[place].matched == 0 {
                require(augment(words, place, &mut used, &mut 0))?;
            }
        }
        for word in words.iter() {
            self.entries[word.entry].1 = base + i64::from(word.matched.trailing_zeros());
        }
        // The variables that can reach a free value form one group, and each of the other groups
        // is a strongly connected component. A variable keeps only the values of its group.
        let mut rest = words;
        let mut values = all & !used;
        let mut count = gather(rest, &mut values);
        loop {
            let (group, others) = rest.split_at_mut(count);
            for word in group.iter().filter(|word| word.domain & !values != 0) {
                store.remove_window(self.entries[word.entry].0, base, !values)?;
            }
            rest = others;
            let Some(first) = rest.first() else { return Ok(()) };
            let (mut reached, mut before) = (first.domain, 0);
            while reached != before {
                before = reached;
                reached = rest.iter().fold(reached, |set, word| {
                    set | if word.matched & set != 0 { word.domain } else { 0 }
                });
            }
            values = first.matched;
            let inside = partition(rest, |word| word.matched & reached != 0);
            count = gather(&mut rest[..inside], &mut values);
        }
    }

    fn propagate_general(&mut self, store: &mut Store) -> Outcome {
        let General { flow, members, values } = &mut **self.general.get_or_insert_default();
        // A variable with as many values as there are variables always finds one left over.
        let is_tight = |var: Var| store.is_narrow(var) && store.size(var) < self.words.len() as u64;
        members.clear();
        members.extend(
            self.words
                .iter()
                .map(|word| word.entry)
                .filter(|&entry| is_tight(self.entries[entry].0)),
        );
        let vars = || members.iter().map(|&entry| self.entries[entry].0);
        let Some((min, max)) =
            vars().map(|var| store.bounds(var)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        else {
            return Ok(());
        };
        values.clear();
        let is_dense = max - min < 16 * members.len() as i64;
        if is_dense {
            values.extend(min..=max);
        } else {
            values.extend(vars().flat_map(|var| store.values(var)));
            values.sort_unstable();
            values.dedup();
        }
        let place = |value: i64| match is_dense {
            true => (value - min) as usize,
            false => values.partition_point(|&other| other < value),
        };
        flow.choices.clear();
        vars().for_each(|var| flow.choices.add_node(store.values(var).map(place)));
        flow.taken.clear();
        flow.taken.extend(members.iter().map(|&entry| place(self.entries[entry].1)));
        flow.demands.clear();
        flow.demands.resize(values.len(), (0, 1));
        flow.solve()?;
        for (member, &entry) in members.iter().enumerate() {
            let (var, last) = &mut self.entries[entry];
            *last = values[flow.taken[member]];
            for value in
                flow.choices.targets(member).filter(|&value| !flow.is_possible(member, value))
            {
                store.remove(*var, values[value])?;
            }
        }
        if members.len() < self.words.len() {
            for &value in flow.taken.iter().filter(|&&value| !flow.can_spare(value)) {
                for word in
                    self.words.iter().filter(|word| members.binary_search(&word.entry).is_err())
                {
                    store.remove(self.entries[word.entry].0, values[value])?;
                }
            }
        }
        Ok(())
    }
}

/// Finds a value for `words[place]`, moving others aside, but not those holding a `tried` value.
fn augment(words: &mut [Word], place: usize, used: &mut u64, tried: &mut u64) -> bool {
    let free = words[place].domain & !*used;
    if free != 0 {
        words[place].matched = free & free.wrapping_neg();
        *used |= words[place].matched;
        return true;
    }
    let untried = words[place].domain & !*tried;
    *tried |= untried;
    for value in ones(untried).map(|value| 1 << value) {
        let holder = words.iter().position(|word| word.matched == value);
        if holder.is_some_and(|holder| augment(words, holder, used, tried)) {
            words[place].matched = value;
            return true;
        }
    }
    false
}

/// Moves to the front the variables that can reach one of `values`, adds their matched values
/// to those, and returns their number.
fn gather(words: &mut [Word], values: &mut u64) -> usize {
    let mut count = 0;
    loop {
        let found = partition(&mut words[count..], |word| {
            let reaches = word.domain & *values != 0;
            *values |= if reaches { word.matched } else { 0 };
            reaches
        });
        count += found;
        if found == 0 {
            return count;
        }
    }
}

/// Moves the words that pass `test` to the front and returns their number.
fn partition(words: &mut [Word], mut test: impl FnMut(&Word) -> bool) -> usize {
    let mut count = 0;
    for place in 0..words.len() {
        if test(&words[place]) {
            words.swap(count, place);
            count += 1;
        }
    }
    count
}

impl Propagator for Distinct {
    fn cost(&self) -> Cost {
        Cost::Global
    }

    fn watch(&self, on: Watcher) {
        self.entries.iter().for_each(|&(var, _)| on(var, ANY));
    }

    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        self.words.clear();
        let (mut least, mut greatest) = (i64::MAX, i64::MIN);
        for (entry, &(var, _)) in self.entries.iter().enumerate() {
            if !store.is_fixed(var) {
                (least, greatest) = (least.min(store.min(var)), greatest.max(store.max(var)));
                self.words.push(Word { entry, domain: 0, matched: 0 });
            }
        }
        match self.words.len() {
            0 | 1 => return Ok(Status::Entailed),
            2 => {}
            _ if greatest - least < 64 => self.propagate_words(store, least)?,
            _ => self.propagate_general(store)?,
        }
        Ok(Status::Stable)
    }
}
