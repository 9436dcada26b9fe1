//! Prolog terms as Rust values.

mod collections;
mod convert;
mod display;
#[cfg(feature = "serde")]
mod serde;
mod shape;
mod transfer;
pub(crate) mod tree;
mod tuples;

pub(crate) use convert::check_parts;
pub use convert::{FromTerm, ToTerm};
pub use shape::{Fields, Part, Shape, Shaped};
pub use transfer::Lent;
pub(crate) use transfer::write;
pub use tree::{Packed, Term};
