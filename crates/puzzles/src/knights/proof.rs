//! The proofs of `library(knights_proof)`, in English.

use super::claim::Claim;
use super::puzzle::{MODEL, Model, Puzzle};
use super::roles::Role;
use crate::wording::listed;
use knave_api::{Engine, Error, FromTerm, Query};
use serde::Serialize;

/// Statements are numbered from 1.
#[derive(FromTerm)]
#[knave(crate = "knave_api")]
enum Step {
    Forced(Claim, usize),
    Contradiction(usize),
    Consistent(Vec<String>, Vec<String>),
    Cases(Vec<(Claim, Vec<Step>)>),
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
    known: Vec<&'a Claim>,
    lines: Vec<ProofLine>,
}

impl Puzzle {
    /// A proof by cases that finds every solution.
    pub fn proof(&self, engine: &mut Engine) -> Result<Vec<ProofLine>, Error> {
        static PROVE: Query<Model, Vec<Step>> = Query::new(
            MODEL,
            "use_module(library(knights_proof), []),
             knights_proof:proof(Kinds, People, Facts, Claims, Proof)",
        );
        let steps = engine.first(&PROVE, &self.model())?.unwrap_or_default();
        let mut writer = Writer { puzzle: self, known: Vec::new(), lines: Vec::new() };
        writer.write(&steps, 0);
        Ok(writer.lines)
    }
}

fn is_refuted(steps: &[Step]) -> bool {
    match steps.last() {
        Some(Step::Contradiction(_)) => true,
        Some(Step::Cases(cases)) => cases.iter().all(|case| is_refuted(&case.1)),
        _ => false,
    }
}

impl<'a> Writer<'a> {
    fn write(&mut self, steps: &'a [Step], depth: usize) {
        let known = self.known.len();
        for step in steps {
            let text = match step {
                Step::Forced(setting, number) => {
                    let text = self.forced(setting, *number);
                    self.known.push(setting);
                    text
                }
                Step::Contradiction(number) => self.contradiction(*number),
                Step::Consistent(people, facts) => {
                    let verb = if people.len() == 1 { "is" } else { "are" };
                    let people = (!people.is_empty())
                        .then(|| format!(", whatever {} {verb}", listed(people, "and")));
                    let facts = facts.iter().map(|fact| format!(", whether or not {fact}"));
                    format!(
                        "Every statement now fits{}.",
                        people.into_iter().chain(facts).collect::<String>()
                    )
                }
                Step::Omitted => "(The proof is too long to go on with.)".to_owned(),
                Step::Cases(cases) => {
                    self.cases(cases, depth);
                    continue;
                }
            };
            self.lines.push(ProofLine { depth, text });
        }
        self.known.truncate(known);
    }

    fn cases(&mut self, cases: &'a [(Claim, Vec<Step>)], depth: usize) {
        let mut cases: Vec<_> = cases.iter().collect();
        cases.sort_by_key(|(_, steps)| !is_refuted(steps));
        // Once the other cases have failed, the last is no supposition.
        let last = cases.len() - 1;
        let is_decided = cases[..last].iter().all(|(_, steps)| is_refuted(steps));
        for (at, (setting, steps)) in cases.into_iter().enumerate() {
            let (word, inner) =
                if at == last && is_decided { ("So", depth) } else { ("Suppose", depth + 1) };
            let text = format!("{word} {}.", setting.show(&self.puzzle.roles));
            self.lines.push(ProofLine { depth, text });
            self.known.push(setting);
            self.write(steps, inner);
            self.known.pop();
        }
    }

    /// Who made a statement, and their role if it is known.
    fn speaker(&self, number: usize) -> Option<(&'a str, Option<Role>)> {
        let Claim::Says(speaker, _) = &self.puzzle.statements.get(number - 1)?.claim else {
            return None;
        };
        let role = self.known.iter().find_map(|setting| match setting {
            Claim::Is(name, role) if name == speaker => Some(*role),
            _ => None,
        });
        Some((speaker, role))
    }

    fn forced(&self, setting: &Claim, number: usize) -> String {
        let roles = &self.puzzle.roles;
        let result = setting.show(roles);
        match (self.speaker(number), setting) {
            (Some((speaker, Some(own))), _) => {
                format!("{speaker}'s statement ({number}) is {}, so {result}.", truth(own))
            }
            (Some((speaker, None)), Claim::Is(person, role)) if speaker == person => {
                let others = roles.all().into_iter().filter(|it| it != role);
                let others = listed(others.map(|it| roles.with_article(it)), "or");
                format!("As {others}, {speaker} could not say ({number}), so {result}.")
            }
            (Some((speaker, None)), _) => {
                format!("Whichever {speaker} is, saying ({number}) means {result}.")
            }
            (None, _) => format!("By ({number}), {result}."),
        }
    }

    fn contradiction(&self, number: usize) -> String {
        // With nothing before it, there is nothing for "But" to go against.
        let is_first = self.lines.is_empty();
        match self.speaker(number) {
            Some((speaker, Some(own))) => format!(
                "But {}, and ({number}) cannot be {}: a contradiction.",
                self.puzzle.roles.describe(speaker, own),
                truth(own)
            ),
            Some((speaker, None)) => {
                let but = if is_first { "" } else { "But " };
                format!("{but}{speaker} could not say ({number}) in either role: a contradiction.")
            }
            None if is_first => format!("Statement ({number}) cannot be true: a contradiction."),
            None => format!("But ({number}) cannot be true: a contradiction."),
        }
    }
}

/// Nothing follows from what a normal says, so no step cites it.
fn truth(speaker: Role) -> bool {
    speaker == Role::Knight
}
