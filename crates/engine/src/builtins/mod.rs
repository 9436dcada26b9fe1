//! The predicates written in Rust, a file for each subject.
//!
//! `#[builtin]` on a function is the whole declaration: the parameters' types check the arguments
//! (see `machine::Argument`), and the doc comment is the help text, whose examples run as tests.

mod attributes;
mod clause_references;
mod clauses;
mod clocks;
mod control;
mod cosmos;
mod counters;
mod cycles;
mod data;
mod dates;
mod declarations;
mod delays;
mod dialogue;
mod dicts;
mod elimination;
mod environment;
mod flags;
mod globals;
mod hashing;
mod io;
mod iso;
mod lists;
mod load_options;
mod loading;
mod messages;
mod modules;
mod numbers;
mod places;
mod reflection;
mod residue;
mod solutions;
mod sorting;
mod sources;
mod statistics;
mod substitution;
mod tabling;
mod temporary_modules;
mod terms;
mod text;
mod threads;
mod transactions;
mod unification;

pub use clocks::Clocks;
