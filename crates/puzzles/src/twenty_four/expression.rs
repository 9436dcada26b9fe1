//! Arithmetic as people write it.

use knave_api::{Error, FromTerm, Term};
use std::fmt;

/// It shows with only the brackets that it needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expression {
    Number(i64),
    /// One of `+ - * /`, and its two sides.
    Operation(char, Box<[Expression; 2]>),
}

impl Expression {
    fn tightness(&self) -> u8 {
        match self {
            Expression::Number(..0) => 0,
            Expression::Operation('+' | '-', _) => 1,
            Expression::Operation(..) => 2,
            Expression::Number(_) => 3,
        }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Expression::Number(number) => write!(formatter, "{number}"),
            Expression::Operation(operator, sides) => {
                let side = |side: &Expression, needed: u8| match side.tightness() < needed {
                    true => format!("({side})"),
                    false => side.to_string(),
                };
                let (own, [left, right]) = (self.tightness(), &**sides);
                write!(formatter, "{}{operator}{}", side(left, own), side(right, own + 1))
            }
        }
    }
}

impl FromTerm for Expression {
    fn from_term(term: Term) -> Result<Self, Error> {
        match &term {
            Term::Integer(number) => Ok(Expression::Number(*number)),
            Term::Compound(name, sides)
                if let (Ok(operator @ ('+' | '-' | '*' | '/')), [left, right]) =
                    (name.parse(), &sides[..]) =>
            {
                let sides = [Self::from_term(left.clone())?, Self::from_term(right.clone())?];
                Ok(Expression::Operation(operator, Box::new(sides)))
            }
            _ => Err(Error::mismatch("an arithmetic expression", &term)),
        }
    }
}
