//! What is known of a batch of states: relations, whose rows each hold in some of the lanes.

use super::mask::Mask;
use super::terms::{Pattern, Terms, UNBOUND, Value};
use rustc_hash::{FxHashMap, FxHasher};
use std::hash::Hasher;

#[derive(Clone, Default)]
pub struct Relation {
    /// Its rows hold in every lane of every batch, so it has no masks.
    pub is_constant: bool,
    pub rows: Vec<Value>,
    pub masks: Vec<Mask>,
    /// The rows that are new, or hold in more lanes, since this was last taken.
    pub changed: Vec<usize>,
    places: FxHashMap<Value, usize>,
    clearings: u64,
}

impl Relation {
    pub fn clear(&mut self) {
        self.rows.clear();
        self.masks.clear();
        self.changed.clear();
        self.places.clear();
        self.clearings += 1;
    }

    pub fn add(&mut self, row: Value, mask: &Mask) {
        let place = *self.places.entry(row).or_insert(self.rows.len());
        if place == self.rows.len() {
            self.rows.push(row);
            self.masks.extend((!self.is_constant).then_some(mask));
        } else if self.is_constant || mask.without(&self.masks[place]).is_empty() {
            return;
        } else {
            self.masks[place] = &self.masks[place] | mask;
        }
        self.changed.push(place);
    }
}

/// A way to look into a relation. The first `keys` variables of the pattern have values already.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Access {
    pub relation: usize,
    pub pattern: Pattern,
    pub keys: usize,
    pub variables: usize,
}

/// The rows that match a pattern, in chains by the hash of their keys.
#[derive(Clone)]
pub struct Index {
    pub access: Access,
    newest: FxHashMap<u64, usize>,
    pub entries: Vec<Entry>,
    /// The values of the variables, for one entry after another.
    values: Vec<Value>,
    /// How many times the relation had been cleared, and how many rows it had, when last read.
    read: (u64, usize),
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub place: usize,
    pub earlier: Option<usize>,
}

impl Index {
    /// The newest entry that may have these keys.
    pub fn chain(&self, keys: impl Iterator<Item = Value>) -> Option<usize> {
        self.newest.get(&hash(keys)).copied()
    }

    pub fn values(&self, entry: usize) -> &[Value] {
        &self.values[entry * self.access.variables..][..self.access.variables]
    }

    /// How many rows have the same keys, on average.
    pub fn fan_out(&self) -> f64 {
        self.entries.len() as f64 / self.newest.len().max(1) as f64
    }
}

fn hash(keys: impl Iterator<Item = Value>) -> u64 {
    let mut hasher = FxHasher::default();
    keys.for_each(|key| hasher.write_u32(key));
    hasher.finish()
}

#[derive(Clone, Default)]
pub struct Database {
    pub terms: Terms,
    pub relations: Vec<Relation>,
    pub indexes: Vec<Index>,
    numbers: FxHashMap<Access, usize>,
}

impl Database {
    /// The number of an index, which all who look in the same way share.
    pub fn index(&mut self, access: Access) -> usize {
        *self.numbers.entry(access).or_insert_with_key(|access| {
            self.indexes.push(Index {
                access: access.clone(),
                newest: FxHashMap::default(),
                entries: Vec::new(),
                values: Vec::new(),
                read: (0, 0),
            });
            self.indexes.len() - 1
        })
    }

    /// Brings an index up to date with its relation.
    pub fn refresh(&mut self, index: usize) -> &Index {
        let index = &mut self.indexes[index];
        let Access { relation, pattern, keys, variables } = &index.access;
        let relation = &self.relations[*relation];
        if index.read.0 != relation.clearings {
            index.newest.clear();
            index.entries.clear();
            index.values.clear();
            index.read = (relation.clearings, 0);
        }
        for (place, &row) in relation.rows.iter().enumerate().skip(index.read.1) {
            let start = index.values.len();
            index.values.resize(start + variables, UNBOUND);
            if self.terms.matches(pattern, row, &mut index.values[start..]) {
                let hash = hash(index.values[start..start + keys].iter().copied());
                let earlier = index.newest.insert(hash, index.entries.len());
                index.entries.push(Entry { place, earlier });
            } else {
                index.values.truncate(start);
            }
        }
        index.read.1 = relation.rows.len();
        index
    }
}
