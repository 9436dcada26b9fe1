//! What the floors above the machine keep in it, found by type.
//!
//! A subject declares its own type, implements [`State`] for it, and asks for it. The machine need
//! not know it, and a state that no program uses is never made.

use crate::term::{Atom, Cell};
use std::any::Any;
use std::cell::OnceCell;

pub trait State: Any + Send {
    /// Visits every word that could mention an atom which is not pinned.
    fn visit_words(&self, _visit: &mut dyn FnMut(&Cell)) {}

    /// Drops what is named only by atoms that are about to be freed.
    fn forget_unless(&mut self, _is_kept: &dyn Fn(Atom) -> bool) {}

    /// What a copy of the program takes with it. With `None`, the copy starts afresh.
    fn lasting(&self) -> Option<Box<dyn State + Sync>> {
        None
    }
}

/// A list that grows at its end, even through a shared reference. It has a handful of entries.
#[derive(Default)]
pub struct States(OnceCell<(Box<dyn State>, Box<States>)>);

impl States {
    pub fn get<T: State + Default>(&self) -> &T {
        let (first, rest) = self.0.get_or_init(|| (Box::new(T::default()), Box::default()));
        (&**first as &dyn Any).downcast_ref().unwrap_or_else(|| rest.get())
    }

    pub fn get_mut<T: State + Default>(&mut self) -> &mut T {
        self.0.get_or_init(|| (Box::new(T::default()), Box::default()));
        let (first, rest) = self.0.get_mut().expect("it was just filled");
        (&mut **first as &mut dyn Any).downcast_mut().unwrap_or_else(|| rest.get_mut())
    }

    fn iter(&self) -> impl Iterator<Item = &dyn State> {
        std::iter::successors(self.0.get(), |(_, rest)| rest.0.get()).map(|(state, _)| &**state)
    }

    pub fn visit_words(&self, visit: &mut dyn FnMut(&Cell)) {
        self.iter().for_each(|state| state.visit_words(visit));
    }

    pub fn forget_unless(&mut self, is_kept: &dyn Fn(Atom) -> bool) {
        if let Some((first, rest)) = self.0.get_mut() {
            first.forget_unless(is_kept);
            rest.forget_unless(is_kept);
        }
    }

    pub fn lasting(&self) -> Vec<Box<dyn State + Sync>> {
        self.iter().filter_map(State::lasting).collect()
    }

    /// Copies of what [`States::lasting`] returned.
    pub fn copied_from(lasting: &[Box<dyn State + Sync>]) -> States {
        let copies = lasting.iter().filter_map(|state| state.lasting());
        copies.fold(States::default(), |rest, state| States((state as _, Box::new(rest)).into()))
    }
}
