//! What the page asks for, and what it is told. `assets/protocol.js` has the page's side.
//!
//! A worker reads three kinds of line: a secret, an [`Order`], and then the JSON of each reply to a wait.
//! It writes the program's own output as it comes, and among that each [`Event`] as [`MARK`], the
//! secret and a line of JSON. The program cannot learn the secret, so it cannot forge an event.

pub mod editor;
pub mod games;
pub mod genres;
pub mod puzzles;
pub mod sudoku;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

/// No UTF-8 text has this byte.
#[cfg(not(target_family = "wasm"))]
pub const MARK: u8 = 0xff;

#[derive(Deserialize)]
pub struct Order {
    #[serde(flatten)]
    pub job: Job,
    /// Texts to use in place of shipped rule files, by library name.
    #[serde(default)]
    pub edits: BTreeMap<String, String>,
}

/// Each has a field `job` with its name.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub enum Job {
    Sudoku(sudoku::Job),
    Puzzles(puzzles::Job),
    Games(games::Job),
    Genres(genres::Job),
    Editor(editor::Job),
}

impl TryFrom<Value> for Job {
    type Error = String;

    fn try_from(fields: Value) -> Result<Job, String> {
        let name = fields["job"].as_str().ok_or("it has no name")?;
        let readings = [
            sudoku::Job::deserialize(&fields).map(Job::Sudoku),
            puzzles::Job::deserialize(&fields).map(Job::Puzzles),
            games::Job::deserialize(&fields).map(Job::Games),
            genres::Job::deserialize(&fields).map(Job::Genres),
            editor::Job::deserialize(&fields).map(Job::Editor),
        ];
        let unknown = format!("unknown variant `{name}`");
        readings
            .map(|reading| reading.map_err(|error| error.to_string()))
            .into_iter()
            .find(|reading| !reading.as_ref().is_err_and(|error| error.starts_with(&unknown)))
            .unwrap_or(Err(unknown))
    }
}

impl Job {
    /// Whether it may take long or wait for the page, until someone stops it.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "only the server counts jobs"))]
    pub fn is_open_ended(&self) -> bool {
        match self {
            Job::Games(job) => job.is_open_ended(),
            Job::Genres(job) => job.is_open_ended(),
            Job::Editor(job) => job.is_open_ended(),
            _ => false,
        }
    }
}

#[derive(Deserialize)]
pub struct Program {
    /// It is Cosmos if this ends in `.co`.
    pub name: String,
    pub text: String,
    /// It is one of the shipped libraries, which others may load too.
    #[serde(default)]
    pub library: bool,
}

/// Each run ends with `Done` or `Failed`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Output {
        text: String,
    },
    Problems {
        problems: Vec<Problem>,
    },
    Answer {
        bindings: Vec<Binding>,
        residuals: Vec<String>,
    },
    /// How far a long job has come, in a form that its page knows.
    Progress {
        value: Value,
    },
    /// The job sleeps until the page replies. What it has to say is in a form that its page knows.
    Waiting {
        #[serde(default)]
        value: Value,
    },
    /// The program sleeps until the page replies with a line of input, or with `null` for its end.
    Reading,
    Report {
        verdict: String,
        text: String,
    },
    Done {
        value: Value,
    },
    Failed {
        message: String,
    },
}

/// An error or a warning.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub error: bool,
    pub message: String,
    /// With its source line, as the command line prints it.
    pub drawn: String,
    /// The line, the first column and the column after the last, if it is in the program's text.
    pub span: Option<(usize, usize, usize)>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    pub name: String,
    pub text: String,
    /// Rows of cells, if the value is a grid.
    pub grid: Option<Vec<Vec<String>>>,
}

impl Event {
    pub fn failed(message: impl ToString) -> Event {
        Event::Failed { message: message.to_string() }
    }

    pub fn line(&self) -> String {
        serde_json::to_string(self).expect("an event's keys are all strings") + "\n"
    }
}
