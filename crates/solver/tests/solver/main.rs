//! The solver against brute force, and in the cases that brute force cannot reach.

mod constraints;
mod domains;
mod harness;
mod limits;
mod search;
