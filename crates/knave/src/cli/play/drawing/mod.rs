//! A board in characters, apart from its pieces: for the full screen and for plain lines alike.

mod grid;
mod lattice;

pub use grid::Grid;
pub use lattice::{draw_lattice, empty_point};
