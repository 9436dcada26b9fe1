//! What an embedder of knave gets. This crate is internal: use it through `knave`.
//!
//! The engine lends terms and takes them apart in its own way. Here they become Rust values, and
//! what stopped a query becomes an [`Error`].
//!
//! [`shell`], [`inspection`] and [`Stress`] serve knave's own commands and tests. `knave` does not
//! export them, and they may change in any release.
#![warn(missing_docs)]

mod closure;
mod engine;
mod error;
pub mod inspection;
mod linked;
mod query;
pub mod relations;
mod settings;
pub mod shell;
mod term;

pub use engine::{Canceller, Engine, Program};
pub use error::{Diagnostic, Error, ErrorKind, Position, Result};
pub use knave_macros::{FromTerm, ToTerm};
pub use query::{Answers, Bindings, Query};
pub use settings::{Limits, Settings, Stress};
pub use term::{FromTerm, Packed, Term, ToTerm};

/// For the code that the macros write, and no other.
#[doc(hidden)]
pub mod __private {
    pub use crate::relations::Relation;
    pub use crate::relations::writer::{LogicVariable, Source, Values, projected};
    pub use crate::term::{Fields, Lent, Part, Shape, Shaped};
    pub use crate::{Result, ToTerm};
    pub use knave_macros::{query, relations};
}
