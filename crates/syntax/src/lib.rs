//! Prolog text to terms and back, as SWI-Prolog 9 reads and writes it.
//!
//! This crate knows no machine. The [`Reader`] gives a flat [`Tree`], and [`write_term`] looks at
//! the caller's terms through the [`Terms`] trait. Neither recurses, so depth costs only heap.
//!
//! ```
//! use knave_syntax::{OperatorTable, ReadOptions, Reader, WriteOptions, write_term};
//!
//! let operators = OperatorTable::standard();
//! let (mut reader, mut offset) = (Reader::new(), 0);
//! let tree = reader.read("is(X, (1+2)*3).", &mut offset, &operators, ReadOptions::default())?;
//! let tree = tree.expect("the text holds a clause");
//!
//! let mut text = String::new();
//! write_term(&mut text, &tree.terms(), tree.root().into(), &operators, &WriteOptions::writeq());
//! assert_eq!(text, "X is (1+2)*3");
//! # Ok::<(), knave_syntax::SyntaxError>(())
//! ```

#![forbid(unsafe_code)]

pub mod characters;
mod encoding;
mod operators;
mod read;
mod source;
mod write;

pub use encoding::Encoding;
pub use operators::{Fixity, Operator, OperatorTable, Operators, Specifier};
pub use read::{
    ClauseEnd, Kind, Node, Quotes, ReadOptions, Reader, SyntaxError, Tree, TreeTerm, TreeTerms,
    Variable, clause_end, comments, directive_name, parse_number, token_at,
};
pub use source::{
    Lines, Position, Span, Strays, Undecodable, decode_source, position, tidy_source,
};
pub use write::{Terms, View, WriteOptions, atom_needs_quotes, quote_atom, write_term};
