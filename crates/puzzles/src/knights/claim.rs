//! The statements of `library(knights)`, and English for them that has only one reading.

use knave_api::{Error, FromTerm, Term};

/// The text's own words for one who tells the truth and one who lies: singular and lower case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roles {
    pub truthful: String,
    pub lying: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, FromTerm)]
#[knave(crate = "knave_api")]
pub enum Role {
    Knight,
    Knave,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    Is(String, Role),
    Says(String, Box<Claim>),
    Not(Box<Claim>),
    All(Vec<Claim>),
    Any(Vec<Claim>),
    If(Box<Claim>, Box<Claim>),
    Iff(Box<Claim>, Box<Claim>),
    Exactly(i64, Vec<Claim>),
    AtLeast(i64, Vec<Claim>),
    AtMost(i64, Vec<Claim>),
}

/// The operators as terms, before `and` and `or` are flattened.
#[derive(FromTerm)]
#[knave(crate = "knave_api")]
enum Written {
    Is(String, Article),
    Says(String, Box<Claim>),
    Not(Box<Claim>),
    And(Claim, Claim),
    Or(Claim, Claim),
    If(Consequence),
    Iff(Box<Claim>, Box<Claim>),
    Exactly(i64, Vec<Claim>),
    AtLeast(i64, Vec<Claim>),
    AtMost(i64, Vec<Claim>),
}

#[derive(FromTerm)]
#[knave(crate = "knave_api", rename = "a")]
struct Article(Role);

#[derive(FromTerm)]
#[knave(crate = "knave_api", rename = "then")]
struct Consequence(Box<Claim>, Box<Claim>);

impl FromTerm for Claim {
    fn from_term(term: Term) -> Result<Self, Error> {
        if let Term::List(_) = term {
            let mut claims = Vec::from_term(term)?;
            return Ok(if claims.len() == 1 { claims.remove(0) } else { Claim::All(claims) });
        }
        Ok(match Written::from_term(term)? {
            Written::Is(person, Article(role)) => Claim::Is(person, role),
            Written::Says(speaker, claim) => Claim::Says(speaker, claim),
            Written::Not(claim) => Claim::Not(claim),
            Written::And(first, Claim::All(rest)) => Claim::All([vec![first], rest].concat()),
            Written::And(first, second) => Claim::All(vec![first, second]),
            Written::Or(first, Claim::Any(rest)) => Claim::Any([vec![first], rest].concat()),
            Written::Or(first, second) => Claim::Any(vec![first, second]),
            Written::If(Consequence(condition, result)) => Claim::If(condition, result),
            Written::Iff(one, other) => Claim::Iff(one, other),
            Written::Exactly(count, claims) => Claim::Exactly(count, claims),
            Written::AtLeast(count, claims) => Claim::AtLeast(count, claims),
            Written::AtMost(count, claims) => Claim::AtMost(count, claims),
        })
    }
}

impl Claim {
    pub fn show(&self, roles: &Roles) -> String {
        let part = |claim: &Claim| match claim {
            Claim::Is(..) => claim.show(roles),
            Claim::Not(inner) if matches!(**inner, Claim::Is(..)) => claim.show(roles),
            _ => format!("({})", claim.show(roles)),
        };
        let joined =
            |claims: &[Claim], link| claims.iter().map(part).collect::<Vec<_>>().join(link);
        let counted =
            |bound, count, claims| format!("{bound} {count} of: {}", joined(claims, ", "));
        match self {
            Claim::Is(person, role) => roles.describe(person, *role),
            Claim::Says(speaker, claim) => format!("{speaker} says: {}", claim.show(roles)),
            Claim::Not(claim) if let Claim::Is(person, role) = &**claim => {
                format!("{person} is not {}", roles.with_article(*role))
            }
            Claim::Not(claim) => format!("not ({})", claim.show(roles)),
            Claim::All(claims) if claims.is_empty() => "true".to_owned(),
            Claim::All(claims) => joined(claims, " and "),
            Claim::Any(claims) => joined(claims, " or "),
            Claim::If(condition, result) => format!("if {} then {}", part(condition), part(result)),
            Claim::Iff(one, other) => format!("{} if and only if {}", part(one), part(other)),
            Claim::Exactly(count, claims) => counted("exactly", count, claims),
            Claim::AtLeast(count, claims) => counted("at least", count, claims),
            Claim::AtMost(count, claims) => counted("at most", count, claims),
        }
    }
}
