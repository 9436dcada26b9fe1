//! Rules written in Rust, with the operators of core.logic.
//!
//! [`relations!`](crate::relations!) defines them, and [`run!`](crate::run!) and
//! [`answers!`](crate::answers!) ask them. This module has those that come ready-made.
//!
//! ```
//! use knave::relations::appendo;
//! use knave::{Engine, relations, run};
//!
//! relations! {
//!     fn rotation(list, rotated) {
//!         fresh(|front, back| {
//!             appendo(front, back, list);
//!             back != [];
//!             appendo(back, front, rotated);
//!         })
//!     }
//! }
//!
//! let mut engine = Engine::new()?;
//! let rotations = run!(engine, |list: [u8; 3]| rotation([1, 2, 3], list))?;
//! assert_eq!(rotations, [[1, 2, 3], [2, 3, 1], [3, 1, 2]]);
//! # Ok::<(), knave::Error>(())
//! ```

mod library;
mod link;
mod macros;
pub(crate) mod writer;

pub use library::*;

use std::fmt;
use writer::Source;

/// A relation with so many arguments. In Rust its name is a function that returns this, so it is
/// imported, documented and kept private as any function is.
///
/// ```
/// use knave::relations::{Relation, membero};
///
/// let member: Relation<2> = membero();
/// knave::Engine::new()?.define_relation(member)?;
/// # Ok::<(), knave::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use = "a relation is called only inside `relations!`, `run!` or `answers!`"]
pub struct Relation<const ARITY: usize>(Target);

#[derive(Clone, Copy)]
enum Target {
    Rust(&'static Source),
    Library { name: &'static str, module: &'static str, predicate: &'static str },
}

impl<const ARITY: usize> Relation<ARITY> {
    /// What `relations!` expands to.
    #[doc(hidden)]
    pub const fn __from_source(source: &'static Source) -> Self {
        Relation(Target::Rust(source))
    }
}

impl<const ARITY: usize> fmt::Debug for Relation<ARITY> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (Target::Rust(&Source { name, .. }) | Target::Library { name, .. }) = self.0;
        write!(formatter, "Relation({name}/{ARITY})")
    }
}
