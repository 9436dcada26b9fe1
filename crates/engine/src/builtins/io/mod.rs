//! Input and output. A file for each subject.

mod arguments;
mod capture;
mod characters;
mod files;
mod format;
mod open;
mod opening;
mod operators;
mod paths;
mod processes;
mod properties;
mod read;
mod strings;
mod terminal;
mod write;

pub(super) use arguments::{In, Out, Setting, choose};
pub(super) use paths::expanded_names;
