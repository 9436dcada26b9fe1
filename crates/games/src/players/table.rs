//! The transposition table: what a search has learnt about the positions that it has met.
//!
//! Keys are whole positions, not hashes, so no two are ever confused. Values are stored as seen
//! from the position itself, since it may come again at another ply.

use super::value::{Mover, Value, Window};
use crate::game::Game;
use rustc_hash::FxHashMap;

/// Beyond this many positions, new ones are not remembered.
const CAPACITY: usize = 1 << 20;

/// The depth of a value that rests on no estimate, and so holds for a search of any depth.
pub const TO_THE_END: i32 = i32::MAX;

struct Entry<Move> {
    depth: i32,
    bounds: Window,
    best: Option<Move>,
}

pub struct Table<G: Game>(FxHashMap<G::State, Entry<G::Move>>);

impl<G: Game> Table<G> {
    pub fn new() -> Self {
        Table(FxHashMap::default())
    }

    pub fn best(&self, position: &G::State) -> Option<&G::Move> {
        self.0.get(position)?.best.as_ref()
    }

    /// A value that settles the position for this depth and window, and the depth that it has.
    pub fn value(
        &self,
        position: &G::State,
        depth: i32,
        ply: u32,
        window: Window,
    ) -> Option<(Value, i32)> {
        let entry = self.0.get(position).filter(|entry| entry.depth >= depth)?;
        let [low, high] = [entry.bounds.low, entry.bounds.high].map(|it| it.later(ply.into()));
        if low >= window.high || low == high {
            Some((low, entry.depth))
        } else {
            (high <= window.low).then_some((high, entry.depth))
        }
    }

    /// Notes what a search within `window` found. Outside the window a value is only a bound.
    pub fn note_value(
        &mut self,
        position: &G::State,
        depth: i32,
        ply: u32,
        window: Window,
        value: Value,
    ) {
        let Some(entry) = self.entry(position) else { return };
        if entry.depth != depth {
            (entry.depth, entry.bounds) = (depth, Window::OPEN);
        }
        let own = value.later(-f64::from(ply));
        if value > window.low {
            entry.bounds.secure(Mover::Own, own);
        }
        if value < window.high {
            entry.bounds.secure(Mover::Rival, own);
        }
    }

    pub fn note_best(&mut self, position: &G::State, best: G::Move) {
        if let Some(entry) = self.entry(position) {
            entry.best = Some(best);
        }
    }

    fn entry(&mut self, position: &G::State) -> Option<&mut Entry<G::Move>> {
        if self.0.len() >= CAPACITY {
            return self.0.get_mut(position);
        }
        let unknown = Entry { depth: 0, bounds: Window::OPEN, best: None };
        Some(self.0.entry(position.clone()).or_insert(unknown))
    }
}
