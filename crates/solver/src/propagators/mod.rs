//! One file for each family of constraints. Each names its strength and its cost.

pub mod apart;
mod arithmetic;
pub mod automaton;
pub mod automaton_bits;
pub mod cardinality;
pub mod components;
pub mod cumulative;
pub mod distinct;
pub mod element;
mod flow;
pub mod function;
pub mod lexicographic;
pub mod linear;
pub mod linear_exact;
pub mod logic;
pub mod notice;
pub mod pair;
pub mod patient;
mod power;
pub mod table;

use crate::agenda::Cost;
use crate::store::{ANY, Events, Outcome, Store, Var};

/// What a propagator knows after a run that found no conflict.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    /// Its own changes may let it do more.
    Unsettled,
    /// It has no more to do until another changes a domain.
    Stable,
    /// Stable, and from now on interested in every event that it watches.
    WantsHoles,
    /// It holds for all the values that are left.
    Entailed,
}

pub(crate) type Watcher<'a> = &'a mut dyn FnMut(Var, Events);

/// Removes values that are in no solution of one constraint. Once all its variables are fixed
/// it must find a conflict unless the constraint holds.
pub(crate) trait Propagator: BoxedClone + Send + Sync {
    fn cost(&self) -> Cost;

    /// Names each variable with the events that can give the propagator work.
    fn watch(&self, on: Watcher);

    /// A further variable, which gives it work only by being fixed or by losing this value.
    fn watched_value(&self) -> Option<(Var, i64)> {
        None
    }

    /// Which of those events matter until it reports [`Status::WantsHoles`].
    fn interest(&self) -> Events {
        ANY
    }

    fn propagate(&mut self, store: &mut Store) -> Outcome<Status>;
}

pub(crate) trait BoxedClone {
    fn boxed_clone(&self) -> Box<dyn Propagator>;
}

impl<P: Propagator + Clone + 'static> BoxedClone for P {
    fn boxed_clone(&self) -> Box<dyn Propagator> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Propagator> {
    fn clone(&self) -> Self {
        (**self).boxed_clone()
    }
}
