//! Reads English with `library(knights_english)`, and words its refusals.

use super::claim::Claim;
use super::puzzle::{Puzzle, Statement};
use super::roles::Roles;
use crate::input::BadInput;
use crate::wording::{excerpt, quoted};
use knave_api::{Engine, Error, FromTerm, Query, Term};
use unicode_normalization::UnicodeNormalization;

/// Room for thousands of statements.
const LONGEST_TEXT: usize = 256 << 10;

/// How many characters of a sentence, and how many solutions of a reading, a refusal shows.
const LONGEST_SHOWN: usize = 400;
const MOST_SHOWN: usize = 4;

/// A sentence's line and words.
type Place = (u64, String);

#[derive(FromTerm)]
#[knave(crate = "knave_api")]
enum Reading {
    Puzzle(Vec<String>, Vec<String>, Vec<String>, Vec<(String, Term)>, Vec<String>),
    /// Each reading has the sentence's statements, and the whole puzzle's.
    Ambiguous(Vec<String>, Vec<String>, Vec<String>, Place, Vec<(Vec<Claim>, Term)>),
    Refused(String, Place, String, String),
    Nobody,
}

impl Puzzle {
    /// Reads English. The inner error is about the first sentence that cannot be read.
    pub fn read(engine: &mut Engine, text: &str) -> Result<Result<Puzzle, BadInput>, Error> {
        static READ: Query<Term, Reading> =
            Query::new(&["Text"], "knights_english:english_puzzle(Text, Reading)");
        if text.len() > LONGEST_TEXT {
            let message =
                format!("the puzzle is longer than the limit of {} KiB", LONGEST_TEXT >> 10);
            return Ok(Err(BadInput::new(message)));
        }
        let shown = |text: &str| excerpt(text, LONGEST_SHOWN);
        // An accent may be its own character in one mention of a name, and not in the next.
        Ok(match engine.first(&READ, &Term::String(text.nfc().collect()))? {
            Some(Reading::Puzzle(roles, people, facts, told, passed)) => {
                let passed_over = passed.iter().map(|it| excerpt(it, LONGEST_TEXT)).collect();
                let claims = Term::List(told.iter().map(|it| it.1.clone()).collect());
                let statement = |(sentence, term): (String, Term)| {
                    let sentence = excerpt(&sentence, LONGEST_TEXT);
                    Ok(Statement { sentence, claim: Claim::from_term(term)? })
                };
                let statements = told.into_iter().map(statement).collect::<Result<_, Error>>()?;
                Ok(Puzzle { roles: Roles(roles), people, facts, statements, passed_over, claims })
            }
            Some(Reading::Ambiguous(roles, people, facts, (line, sentence), readings)) => {
                let (statements, passed_over, claims) =
                    (Vec::new(), Vec::new(), Term::List(Vec::new()));
                let mut puzzle =
                    Puzzle { roles: Roles(roles), people, facts, statements, passed_over, claims };
                let mut message = format!(
                    "this sentence could mean two things, with different answers: {}",
                    shown(&sentence)
                );
                for (order, (own, claims)) in ["one", "the other"].into_iter().zip(readings) {
                    puzzle.claims = claims;
                    let sentences: Vec<_> =
                        own.iter().map(|it| it.sentence(&puzzle.roles)).collect();
                    message += &match sentences.join(" ") {
                        words if words.is_empty() => format!("\n  for {order}, leave it out"),
                        words => format!("\n  for {order}, write: {}", shown(&words)),
                    };
                    for line in puzzle.answer(engine)? {
                        message += &format!("\n      {}", shown(&line));
                    }
                }
                Err(BadInput::at(line, message))
            }
            Some(Reading::Refused(cause, (line, sentence), word, advice)) => Err(BadInput::at(
                line,
                format!(
                    "{}: {}\n  reading stopped at {}\n  a sentence that would be read: {}",
                    shown(&cause),
                    shown(&sentence),
                    quoted(&word),
                    shown(&advice)
                ),
            )),
            Some(Reading::Nobody) | None => {
                Err(BadInput::new("there is no puzzle: the text names no one"))
            }
        })
    }

    /// A line for each of the first few solutions.
    fn answer(&self, engine: &mut Engine) -> Result<Vec<String>, Error> {
        let solutions = self.solutions(engine, MOST_SHOWN + 1)?;
        let mut lines: Vec<_> =
            solutions.iter().take(MOST_SHOWN).map(|it| self.show(it) + ".").collect();
        match solutions.len() {
            0 => lines.push("There is no solution.".to_owned()),
            count if count > MOST_SHOWN => lines.push("There are more solutions.".to_owned()),
            _ => {}
        }
        Ok(lines)
    }
}
