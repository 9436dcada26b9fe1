//! The predicates written in Rust, a file for each subject.
//!
//! `#[builtin]` on a function is the whole declaration: the parameters' types check the arguments
//! (see [`Argument`]), and the doc comment is the help text, whose examples run as tests.

mod argument;
mod attributes;
mod clause_references;
mod clauses;
mod clocks;
mod control;
mod cosmos;
mod counters;
mod cycles;
mod dates;
mod declarations;
mod dialogue;
mod elimination;
mod environment;
mod flags;
mod globals;
mod hashing;
pub mod io;
mod lists;
mod load_options;
mod loading;
mod messages;
mod numbers;
mod reflection;
mod residue;
mod solutions;
mod sorting;
mod statistics;
mod tabling;
mod terms;
pub mod text;
mod unification;

pub use argument::{Argument, Indicator, Items, Qualified, VarOr};
pub use residue::Settled;

use crate::Machine;
use crate::error::Outcome;
use crate::term::{Atom, Cell, Functor, Record};

/// What every file of built-ins uses.
pub mod prelude {
    pub use super::{Argument, Indicator, Items, Qualified, VarOr};
    pub use crate::error::{Error, Outcome, Result};
    pub use crate::machine::{Machine, Step};
    pub(crate) use crate::term::{self, Atom, Cell, Compound, Functor, View, atoms};
    pub use knave_macros::builtin;
}

pub const MAX_BUILTIN_ARITY: usize = 8;

pub struct Builtin {
    pub name: &'static str,
    pub arity: usize,
    pub help: &'static str,
    /// Whether programs may not redefine it.
    pub iso: bool,
    /// Whether it may leave a choice point or go on as another goal, and so must be called.
    pub control: bool,
    pub run: fn(&mut Machine, &[Cell]) -> Outcome,
}

inventory::collect!(Builtin);

/// A built-in that the engine itself relies on.
pub fn find(name: &str, arity: usize) -> &'static Builtin {
    let mut all = inventory::iter::<Builtin>.into_iter();
    all.find(|builtin| builtin.name == name && builtin.arity == arity).expect("it is declared")
}

/// What built-ins keep between calls. Making it must be cheap, since every start pays for it.
#[derive(Default)]
pub struct State {
    pub clocks: clocks::Clocks,
    pub constraints: crate::clpfd::Constraints,
    pub counters: counters::Counters,
    pub environment: environment::Environment,
    pub flags: flags::Flags,
    pub dialogue: crate::session::Dialogue,
    /// The embedder's predicates.
    pub foreign: Vec<(Functor, crate::session::Foreign)>,
    pub globals: globals::Globals,
    pub is_sandboxed: bool,
    pub loader: crate::load::Loader,
    pub messages: crate::messages::Messages,
    pub residue: residue::Residue,
    pub solutions: solutions::Bags,
    pub streams: crate::stream::Streams,
    pub tables: crate::tabling::Tables,
}

impl State {
    /// Visits every word kept here that could mention an atom which is not pinned.
    pub fn visit_words(&self, visit: &mut impl FnMut(&Cell)) {
        let atoms = self.counters.atoms().chain(self.globals.names()).chain(self.streams.names());
        atoms.for_each(|atom| visit(&atom.into()));
        self.solutions.words().for_each(&mut *visit);
        self.tables.visit_words(visit);
    }
}

/// The part of [`State`] that a copy of a program takes with it.
pub struct Lasting {
    counters: counters::Counters,
    environment: environment::Environment,
    flags: flags::Flags,
    foreign: Vec<(Functor, crate::session::Foreign)>,
    globals: Vec<(Atom, Record)>,
    is_monotonic: bool,
    is_sandboxed: bool,
    loader: crate::load::Loader,
}

impl Machine {
    pub(crate) fn lasting_state(&mut self) -> Lasting {
        let (globals, state) = (self.recorded_globals(), &self.state);
        Lasting {
            counters: state.counters.clone(),
            environment: state.environment.clone(),
            flags: state.flags.clone(),
            foreign: state.foreign.clone(),
            globals,
            is_monotonic: state.constraints.is_monotonic,
            is_sandboxed: state.is_sandboxed,
            loader: state.loader.idle_copy(),
        }
    }

    pub(crate) fn adopt_state(&mut self, lasting: &Lasting) {
        let state = &mut self.state;
        state.counters = lasting.counters.clone();
        state.environment = lasting.environment.clone();
        state.flags = lasting.flags.clone();
        state.foreign = lasting.foreign.clone();
        state.constraints.is_monotonic = lasting.is_monotonic;
        state.is_sandboxed = lasting.is_sandboxed;
        state.loader = lasting.loader.idle_copy();
        for (name, value) in &lasting.globals {
            let value = value.load(&mut self.heap);
            self.link_global(*name, value);
        }
    }
}
