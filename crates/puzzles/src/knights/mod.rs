//! Knights and knaves in English, through `library(knights)` and its companions.

mod claim;
mod proof;

pub use claim::{Claim, Role, Roles};
pub use proof::ProofLine;

use crate::input::BadInput;
use crate::libraries;
use crate::wording::excerpt;
use knave_api::{Engine, Error, FromTerm, Packed, Query, Term};
use unicode_normalization::UnicodeNormalization;

/// Room for thousands of statements. Reading costs more than in proportion to the cast.
const LONGEST_TEXT: usize = 256 << 10;

/// A puzzle as it was understood.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub roles: Roles,
    pub people: Vec<String>,
    pub statements: Vec<Statement>,
    /// The statements' claims, as the engine has them.
    claims: Packed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// The sentence that it came from.
    pub sentence: String,
    pub claim: Claim,
}

/// Why `library(knights_english)` refused a sentence.
#[derive(FromTerm)]
#[knave(crate = "knave_api")]
enum Fault {
    Grammar,
    TooDeep,
    Question,
    Unattributed,
    Pronoun,
    Ambiguous((String, String), Claim, Claim),
    Stranger(String),
    Heads(usize, usize),
}

#[derive(FromTerm)]
#[knave(crate = "knave_api")]
enum Reading {
    Puzzle((String, String), Vec<String>, Vec<(String, Claim)>),
    Unreadable(Fault, u64, String),
}

/// Readies `engine`, which has the crate's libraries, for the methods of [`Puzzle`].
pub fn load(engine: &mut Engine) -> Result<(), Error> {
    libraries::load(engine, &["knights", "knights_english"])
}

impl Puzzle {
    /// Reads English. The inner error quotes the first sentence that cannot be read.
    pub fn read(engine: &mut Engine, text: &str) -> Result<Result<Puzzle, BadInput>, Error> {
        static READ: Query<Term, (Reading, Packed)> = Query::new(
            &["Text"],
            "catch(knights_english:english_puzzle(Text, Reading),
                   error(unreadable(_Why, _Line, _Sentence), _),
                   Reading = unreadable(_Why, _Line, _Sentence)),
             ( Reading = puzzle(_, _, _Facts) -> pairs_values(_Facts, Claims) ; Claims = [] )",
        );
        if text.len() > LONGEST_TEXT {
            let message =
                format!("the puzzle is longer than the limit of {} KiB", LONGEST_TEXT >> 10);
            return Ok(Err(BadInput::new(message)));
        }
        // An accent may be its own character in one mention of a name, and not in the next.
        Ok(match engine.first(&READ, &Term::String(text.nfc().collect()))? {
            Some((Reading::Unreadable(fault, line, sentence), _)) => {
                Err(BadInput::at(line, fault.message(&sentence)))
            }
            Some((Reading::Puzzle(roles, people, facts), claims)) if !people.is_empty() => {
                let statement = |(sentence, claim)| Statement { sentence, claim };
                let statements = facts.into_iter().map(statement).collect();
                Ok(Puzzle { roles: roles.into(), people, statements, claims })
            }
            _ => Err(BadInput::new("there is no puzzle: the text names no one")),
        })
    }

    /// The first `limit` solutions, sorted. Each has a role for each of the people.
    pub fn solutions(&self, engine: &mut Engine, limit: usize) -> Result<Vec<Vec<Role>>, Error> {
        static SOLVE: Query<(Vec<String>, Packed), Vec<Role>> = Query::new(
            &["People", "Claims"],
            "pairs_keys_values(_Cast, People, Roles), knights:solve(Claims, _Cast)",
        );
        let puzzle = (self.people.clone(), self.claims.clone());
        let mut solutions =
            engine.answers(&SOLVE, &puzzle).take(limit).collect::<Result<Vec<_>, _>>()?;
        solutions.sort_unstable();
        Ok(solutions)
    }

    /// A proof by cases that finds every solution.
    pub fn proof(&self, engine: &mut Engine) -> Result<Vec<ProofLine>, Error> {
        static PROVE: Query<(Vec<String>, Packed), Vec<proof::Step>> = Query::new(
            &["People", "Claims"],
            "use_module(library(knights_proof), []), knights_proof:proof(People, Claims, Proof)",
        );
        let steps = engine.first(&PROVE, &(self.people.clone(), self.claims.clone()))?;
        Ok(proof::lines(self, &steps.unwrap_or_default()))
    }
}

impl From<(String, String)> for Roles {
    fn from((truthful, lying): (String, String)) -> Self {
        Roles { truthful, lying }
    }
}

impl Roles {
    pub fn word(&self, role: Role) -> &str {
        match role {
            Role::Knight => &self.truthful,
            Role::Knave => &self.lying,
        }
    }

    /// As in `Ann is an angel`.
    pub fn describe(&self, person: &str, role: Role) -> String {
        format!("{person} is {}", self.with_article(role))
    }

    fn with_article(&self, role: Role) -> String {
        let word = self.word(role);
        format!("{} {word}", if word.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
    }
}

impl Fault {
    fn message(self, sentence: &str) -> String {
        let cause = match self {
            Fault::Grammar => "cannot read this sentence".to_owned(),
            Fault::TooDeep => "this sentence is nested too deeply".to_owned(),
            Fault::Question => "this could be a question or a fact".to_owned(),
            Fault::Unattributed => "this could be a fact or more of the speech before it; \
                                    quotation marks or `You know that` would say which"
                .to_owned(),
            Fault::Pronoun => "it is unclear who `they` are; name them".to_owned(),
            Fault::Stranger(name) => {
                format!("{} is not among the people introduced", excerpt(&name, 100))
            }
            Fault::Heads(said, found) => {
                format!("this sentence is about {said} people, but the puzzle has {found}")
            }
            Fault::Ambiguous(roles, one, other) => {
                let roles = roles.into();
                format!(
                    "this sentence could mean `{}` or `{}`; brackets or quotation marks would say which",
                    one.show(&roles),
                    other.show(&roles)
                )
            }
        };
        format!("{cause}: {}", excerpt(sentence, 400))
    }
}
