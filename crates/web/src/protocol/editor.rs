//! What the editor asks for.

use super::Program;
use serde::Deserialize;
use std::num::NonZeroU32;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "snake_case")]
pub enum Job {
    Inspect {
        program: Program,
    },
    Start {
        program: Program,
    },
    Query {
        program: Program,
        goal: String,
        answers: NonZeroU32,
        #[serde(default)]
        trace: bool,
    },
    Names {
        cosmos: bool,
    },
    Check {
        program: Program,
    },
    Why {
        program: Program,
        goal: String,
    },
}

impl Job {
    pub fn is_open_ended(&self) -> bool {
        !matches!(self, Job::Inspect { .. } | Job::Names { .. })
    }
}
