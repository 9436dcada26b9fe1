//! A finite-domain constraint solver, for knave.
