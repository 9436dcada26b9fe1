//! The language server of `knave lsp`, for Prolog and Cosmos. This crate is internal.
//!
//! It never runs the program that it reads. An engine *skims* the files: it loads their clauses and
//! declarations with the usual loader, but can run none of them. So the faults are those of
//! `knave check`, and operators, imports and meta-predicates mean what they mean in a real load.
//!
//! | Module | Job |
//! |---|---|
//! | `server`, `transport` | The protocol's messages, and their framing |
//! | `rename`, `references`, `completion`, `navigation` | The answers to requests |
//! | `workspace` | The open documents, and the files near them |
//! | `index` | Where each name stands in a program's files |
//! | `study` | A skimmed program: its faults, and what its names mean |
//! | `text`, `uri` | The protocol's positions and addresses |

#![forbid(unsafe_code)]

mod completion;
mod index;
mod navigation;
mod references;
mod rename;
mod server;
mod study;
mod text;
mod transport;
mod uri;
mod workspace;

pub use server::serve;
pub use study::LibraryText;

/// The error is the reason, in words for the person at the editor.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
