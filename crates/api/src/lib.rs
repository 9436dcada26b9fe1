//! What an embedder of knave gets. This crate is internal: use it through `knave`.
//!
//! The engine lends terms and takes them apart in its own way. Here they become Rust values, and
//! what stopped a query becomes an [`Error`].
#![warn(missing_docs)]

mod closure;
mod engine;
mod error;
mod query;
mod settings;
pub mod shell;
mod term;

pub use engine::{Canceller, Engine, Program};
pub use error::{Diagnostic, Error, ErrorKind, Position, Result};
pub use query::{Answers, Bindings, Query};
pub use settings::{Limits, Settings};
pub use term::{FromTerm, Packed, Term, ToTerm};
