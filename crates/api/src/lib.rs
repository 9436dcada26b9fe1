//! What an embedder of knave gets. This crate is internal: use it through `knave`.

pub use knave_engine::{
    Answer, AnswerFormat, Console, Ending, OpenQuery as Answers, Session as Engine, Settings, Stop,
};
