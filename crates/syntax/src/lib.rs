//! Prolog text to terms and back, for knave.
