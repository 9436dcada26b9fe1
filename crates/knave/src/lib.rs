//! Logic programming for puzzles and games: load Prolog rules, and query them with Rust values.
//!
//! ```
//! use knave::{Engine, Query};
//!
//! static CHILDREN: Query<str, String> = Query::new(&["Parent"], "parent(Parent, Child)");
//!
//! let mut engine = Engine::new()?;
//! engine.load_text("family.pl", "parent(ann, bob). parent(ann, cy). parent(bob, di).")?;
//! assert_eq!(engine.all(&CHILDREN, "ann")?, ["bob", "cy"]);
//! # Ok::<(), knave::Error>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | load rules and ask them | [`Engine`], [`Query`] |
//! | pass values | [`ToTerm`], [`FromTerm`], [`Term`] |
//! | write rules in Rust | [`relations!`], [`run!`] |
//! | call Rust from Prolog | [`Engine::define`] |
//! | run code that you do not trust | [`Limits`], [`Canceller`], [`Engine::enter_sandbox`] |
//! | use many threads | [`Program`] |
//!
//! The feature `cli` is the `knave` command, and `serde` makes terms JSON. Both are on by default.
//!
//! All that is documented here is kept in later releases. The crates named `knave-*` are internal.
#![warn(missing_docs)]

// By name, so that nothing becomes a promise by being added to the crate below.
pub use knave_api::{
    Answers, Bindings, Canceller, Diagnostic, Engine, Error, ErrorKind, FromTerm, Limits, Packed,
    Position, Program, Query, Result, Settings, Term, ToTerm, answers, relations, run,
};

#[doc(hidden)]
pub use knave_api::__private;
