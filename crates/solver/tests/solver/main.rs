//! The solver against brute force, and in the cases that brute force cannot reach.

mod automatic;
mod constraints;
mod counting;
mod domains;
mod harness;
mod limits;
mod search;
