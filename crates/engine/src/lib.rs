//! knave's Prolog engine. This crate is internal: embedders use `knave`.
//!
//! | Module | Job |
//! |---|---|
//! | `term` | cells, the heap, unification, comparison, copying |
//! | `machine` | instructions, stacks, the collector, queries |
//! | `compile` | clauses to code |
//! | `database` | modules, procedures, stored clauses and their indexes |
//! | `load` | source files and the embedded libraries |
//! | `stream` | buffers, waiting, and the table of open streams |
//! | `process` | stopping every machine, and saving their output, when the process must end |
//! | `builtins` | the predicates written in Rust |
//! | `tabling` | tables, and the order in which they are filled |
//! | `clpfd` | the bridge to the solver |
//! | `messages` | errors and warnings for people |
//! | `help` | the comments on predicates, for help/1 and the reference |
//! | `session` | all that is public: it lends or copies terms, and never gives out a cell |

mod arithmetic;
mod builtins;
mod clpfd;
mod compile;
mod database;
mod error;
mod help;
mod load;
mod machine;
mod messages;
pub mod process;
mod session;
mod stream;
mod tabling;
mod term;
mod text;

use machine::Machine;
pub use messages::{Place, Report};
pub use session::json;
pub use session::{
    Allowance, AnswerFormat, Console, Ending, Foreign, Held, Image, Input, Layer, Maker, OpenQuery,
    Prepared, Refusable, Refusal, Replies, Session, Settings, Stop,
};
pub use term::Packed;
