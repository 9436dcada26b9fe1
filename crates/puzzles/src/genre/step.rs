//! One deduction, in the words of a genre's rule file.

use super::capitalised;
use crate::picture::Cell;
use knave_api::{FromTerm, ToTerm};
use serde::{Deserialize, Serialize};

/// How much it takes to see a step. A puzzle has the grade of its hardest one.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, FromTerm, ToTerm, Serialize, Deserialize,
)]
#[knave(crate = "knave_api")]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    Easy,
    Medium,
    Hard,
    Expert,
}

#[derive(Clone, Debug, PartialEq, FromTerm, Serialize)]
#[knave(crate = "knave_api")]
pub struct Step {
    #[serde(rename = "difficulty")]
    pub grade: Grade,
    pub conclusion: String,
    /// The sentences of the rules that force it.
    pub rules: Vec<String>,
    /// What it takes from earlier steps, which may be nothing.
    pub known: String,
    /// For a trial: what is supposed, and then what that leads to.
    pub trial: Vec<String>,
    /// Where the conclusion is.
    pub cells: Vec<Cell>,
    /// The clues that the rules name.
    pub clues: Vec<Cell>,
    /// `conclusion` and `known` again, for a program.
    pub conclusions: Vec<Fact>,
    pub premises: Vec<Fact>,
}

/// The answer of this name at this place has one of these values.
#[derive(Clone, Debug, PartialEq, FromTerm, Serialize)]
#[knave(crate = "knave_api")]
pub struct Fact {
    pub name: String,
    pub place: String,
    pub values: Vec<i64>,
}

impl Grade {
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }
}

/// With a capital and a full stop. A cell's name keeps its small letter at the start of a sentence.
pub fn sentence(text: &str) -> String {
    let is_cell = text.strip_prefix('r').is_some_and(|rest| rest.starts_with(char::is_numeric));
    let stop = if text.ends_with('.') { "" } else { "." };
    format!("{}{stop}", if is_cell { text.to_owned() } else { capitalised(text) })
}

impl Step {
    pub fn conclusion_sentence(&self) -> String {
        sentence(&self.conclusion)
    }

    /// Why the conclusion holds, a sentence at a time.
    pub fn reasons(&self) -> Vec<String> {
        let known = Some(&self.known).filter(|known| !known.is_empty());
        let trial = self.trial.split_first().map(|(supposed, consequences)| match consequences {
            _ if self.grade == Grade::Expert => {
                format!("If {supposed}, every way to go on breaks one of these:")
            }
            [] if self.rules.len() == 1 => format!("If {supposed}, this cannot hold:"),
            [] => format!("If {supposed}, these cannot all hold:"),
            _ => format!(
                "If {supposed}, then {}, and these cannot all hold:",
                consequences.join(", ")
            ),
        });
        let rules = self.rules.iter().map(|rule| format!("- {}", sentence(rule)));
        known
            .map(|known| format!("Known: {known}."))
            .into_iter()
            .chain(trial)
            .chain(rules)
            .collect()
    }
}
