//! Input and output. A file for each subject.

mod arguments;
mod capture;
mod characters;
mod fast;
mod files;
mod format;
mod open;
mod opening;
mod operators;
mod pairs;
mod paths;
mod positions;
mod processes;
mod properties;
mod protocol;
mod read;
mod strings;
mod terminal;
mod write;

pub(super) use arguments::{In, Out, Setting, Settings, choose};
pub(super) use paths::expanded_names;
