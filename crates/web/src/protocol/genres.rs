//! What the page of a genre of grid puzzle asks for.

use super::Program;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "snake_case")]
pub enum Job {
    GenreOpen { program: Program },
}

impl Job {
    pub fn is_open_ended(&self) -> bool {
        false
    }
}
