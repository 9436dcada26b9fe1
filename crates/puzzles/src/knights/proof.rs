//! The proofs of `library(knights_proof)`, in English.

use super::Puzzle;
use super::claim::{Claim, Role};
use crate::wording::listed;
use knave_api::FromTerm;
use serde::Serialize;

/// Statements are numbered from 1.
#[derive(FromTerm)]
#[knave(crate = "knave_api")]
pub(super) enum Step {
    Forced(String, Role, usize),
    Contradiction(usize),
    Consistent(Vec<String>),
    Cases(String, Vec<Step>, Vec<Step>),
    Omitted,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ProofLine {
    /// The number of suppositions that it lies within.
    pub depth: usize,
    pub text: String,
}

struct Writer<'a> {
    puzzle: &'a Puzzle,
    /// What is known in the case at hand.
    known: Vec<(&'a str, Role)>,
    lines: Vec<ProofLine>,
}

pub(super) fn lines(puzzle: &Puzzle, steps: &[Step]) -> Vec<ProofLine> {
    let mut writer = Writer { puzzle, known: Vec::new(), lines: Vec::new() };
    writer.write(steps, 0);
    writer.lines
}

fn is_refuted(steps: &[Step]) -> bool {
    match steps.last() {
        Some(Step::Contradiction(_)) => true,
        Some(Step::Cases(_, one, other)) => is_refuted(one) && is_refuted(other),
        _ => false,
    }
}

impl<'a> Writer<'a> {
    fn write(&mut self, steps: &'a [Step], depth: usize) {
        let (roles, known) = (&self.puzzle.roles, self.known.len());
        for step in steps {
            let text = match step {
                Step::Forced(person, role, number) => {
                    let text = self.forced(person, *role, *number);
                    self.known.push((person, *role));
                    text
                }
                Step::Contradiction(number) => self.contradiction(*number),
                Step::Consistent(free) if free.is_empty() => "Every statement now fits.".to_owned(),
                Step::Consistent(free) => {
                    let verb = if free.len() == 1 { "is" } else { "are" };
                    format!("Every statement now fits, whatever {} {verb}.", listed(free, "and"))
                }
                Step::Omitted => "(The proof is too long to go on with.)".to_owned(),
                Step::Cases(person, if_knight, if_knave) => {
                    let mut cases = [(Role::Knight, if_knight), (Role::Knave, if_knave)];
                    cases.sort_by_key(|(_, steps)| !is_refuted(steps));
                    // Once one case has failed, the other is no supposition.
                    let is_decided = is_refuted(cases[0].1);
                    for (at, (role, steps)) in cases.into_iter().enumerate() {
                        let (word, inner) = if at == 1 && is_decided {
                            ("So", depth)
                        } else {
                            ("Suppose", depth + 1)
                        };
                        let text = format!("{word} {}.", roles.describe(person, role));
                        self.lines.push(ProofLine { depth, text });
                        self.known.push((person, role));
                        self.write(steps, inner);
                        self.known.pop();
                    }
                    continue;
                }
            };
            self.lines.push(ProofLine { depth, text });
        }
        self.known.truncate(known);
    }

    /// Who made a statement, and their role if it is known.
    fn speaker(&self, number: usize) -> Option<(&'a str, Option<Role>)> {
        let Claim::Says(speaker, _) = &self.puzzle.statements.get(number - 1)?.claim else {
            return None;
        };
        Some((speaker, self.known.iter().find(|(name, _)| name == speaker).map(|it| it.1)))
    }

    fn forced(&self, person: &str, role: Role, number: usize) -> String {
        let roles = &self.puzzle.roles;
        let result = roles.describe(person, role);
        match self.speaker(number) {
            Some((speaker, Some(own))) => {
                format!("{speaker}'s statement ({number}) is {}, so {result}.", truth(own))
            }
            Some((speaker, None)) if speaker == person => {
                let other = if role == Role::Knight { Role::Knave } else { Role::Knight };
                let other = roles.with_article(other);
                format!("As {other}, {speaker} could not say ({number}), so {result}.")
            }
            Some((speaker, None)) => {
                format!("Whichever {speaker} is, saying ({number}) means {result}.")
            }
            None => format!("By ({number}), {result}."),
        }
    }

    fn contradiction(&self, number: usize) -> String {
        match self.speaker(number) {
            Some((speaker, Some(own))) => format!(
                "But {}, and ({number}) cannot be {}: a contradiction.",
                self.puzzle.roles.describe(speaker, own),
                truth(own)
            ),
            Some((speaker, None)) => {
                format!("But {speaker} could not say ({number}) in either role: a contradiction.")
            }
            None => format!("But ({number}) cannot be true: a contradiction."),
        }
    }
}

fn truth(speaker: Role) -> bool {
    speaker == Role::Knight
}
