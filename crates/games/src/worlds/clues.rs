//! Which unseen moves to change when a story fails, judged by the terms alone.
//!
//! If a rival was seen to play the seven of hearts, and in this story he cannot, then that card is
//! in the view that was seen and in none that his moves would give. The cards that he does hold are
//! the other way round. So the moves that name the one, or the others, are the ones to exchange.
//! These are only hints: rules whose moves name nothing in their views are just slower to repair.

use crate::rules::State;
use knave_api::{Packed, Term};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::BuildHasher;
use std::rc::Rc;

/// The hash of a subterm.
type Part = u64;

#[derive(Default)]
struct Parts {
    all: Vec<Part>,
    /// The elements of lists, such as the cards of a hand. Each is hashed with its list's place.
    elements: Vec<Part>,
}

impl Parts {
    /// A term that is too deep to read gives no clues.
    fn of(packed: &Packed) -> Parts {
        let mut parts = Parts::default();
        if let Ok(term) = packed.unpack() {
            parts.add(&term, 0);
        }
        parts
    }

    fn add(&mut self, term: &Term, place: u64) -> Part {
        // One round of this hasher leaves small numbers too much alike to be combined.
        let mix = |left: u64, right: u64| FxBuildHasher.hash_one((left, right, left >> 32));
        let part = match term {
            Term::List(elements) => elements.iter().fold(1, |hash, element| {
                let part = self.add(element, place);
                self.elements.push(mix(place, part));
                mix(hash, part)
            }),
            Term::Compound(name, arguments) => {
                let numbered = (1..).zip(arguments);
                numbered.fold(FxBuildHasher.hash_one(name), |hash, (number, argument)| {
                    mix(hash, self.add(argument, mix(place, number)))
                })
            }
            Term::Atom(text) | Term::String(text) => FxBuildHasher.hash_one(text),
            Term::Integer(number) => mix(2, *number as u64),
            other => FxBuildHasher.hash_one(other.to_string()),
        };
        self.all.push(part);
        part
    }
}

#[derive(Default)]
pub struct Clues {
    moves: FxHashMap<Packed, Rc<Parts>>,
    /// How often each part occurs in those moves. A common one, such as a suit, says little.
    counts: FxHashMap<Part, f64>,
    /// How much more often each part is in the view that was seen than in those that were not.
    lack: FxHashMap<Part, f64>,
}

impl Clues {
    pub fn compare(&mut self, seen: &State, others: &[State]) {
        self.lack.clear();
        let shares = others.iter().map(|view| (view, -1.0 / others.len() as f64));
        for (view, share) in shares.chain([(seen, 1.0)]) {
            Parts::of(view)
                .all
                .iter()
                .for_each(|&part| *self.lack.entry(part).or_default() += share);
        }
    }

    /// Above zero if a move names what is lacking, and below if it names what is there in its place.
    pub fn need(&mut self, action: &Packed) -> f64 {
        let parts = self.parts(action);
        let needs = parts.all.iter().filter_map(|it| Some(self.lack.get(it)? / self.counts[it]));
        needs.sum()
    }

    /// The moves so far that name nothing in particular of these views, such as the deals of the
    /// cards that have never been shown.
    pub fn unshown<'a>(&self, views: impl Iterator<Item = &'a State>) -> FxHashSet<Packed> {
        let shown: FxHashSet<Part> = views.flat_map(|view| Parts::of(view).all).collect();
        let exposure = |parts: &Parts| {
            let parts = parts.all.iter().filter(|part| shown.contains(part));
            parts.map(|part| 1.0 / self.counts[part]).fold(0.0, f64::max)
        };
        let most = self.moves.values().map(|parts| exposure(parts)).fold(0.0, f64::max);
        let moves = self.moves.iter().filter(|(_, parts)| exposure(parts) <= most / 3.0);
        moves.map(|(action, _)| action.clone()).collect()
    }

    pub fn meet(&mut self, action: &Packed) {
        self.parts(action);
    }

    /// How many elements two moves have in the same lists.
    pub fn overlap(&mut self, left: &Packed, right: &Packed) -> usize {
        let (left, right) = (self.parts(left), self.parts(right));
        left.elements.iter().filter(|element| right.elements.contains(element)).count()
    }

    fn parts(&mut self, action: &Packed) -> Rc<Parts> {
        let parts = self.moves.entry(action.clone()).or_insert_with(|| {
            let parts = Parts::of(action);
            parts.all.iter().for_each(|&part| *self.counts.entry(part).or_default() += 1.0);
            Rc::new(parts)
        });
        parts.clone()
    }
}
