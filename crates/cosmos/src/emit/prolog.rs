//! Prolog clauses, with the Cosmos text that each goal comes from.

use crate::form::Term;
use knave_syntax::Span;

pub type Body = Vec<Goal>;

pub struct Clause {
    pub name: String,
    pub parameters: Vec<Term>,
    pub body: Body,
    pub span: Span,
}

#[derive(Clone)]
pub enum Goal {
    Simple(Term, Span, Target),
    Any(Vec<Body>),
    /// The arrow, which is `->` or `*->`, and then the condition and the two branches.
    If(&'static str, [Body; 3]),
    Not(Body),
}

/// What a simple goal calls, as far as that matters when it is a clause's last.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Other,
    /// A Cosmos function, which never fails without having had an answer.
    Function,
    /// Code that is not Cosmos, and that may raise an error.
    Foreign,
}

impl Goal {
    /// A goal that the engine compiles in line.
    pub fn primitive(name: &str, arguments: impl Into<Vec<Term>>, span: Span) -> Goal {
        Goal::Simple(callable(name, arguments.into()), span, Target::Other)
    }

    pub fn runtime(name: &str, arguments: impl Into<Vec<Term>>, span: Span) -> Goal {
        // logic.apply is a call like any other, and may be how a relation repeats.
        let target = if name == "logic.apply" { Target::Other } else { Target::Foreign };
        Goal::Simple(Term::qualified("cosmos", callable(name, arguments.into())), span, target)
    }

    pub fn if_else(condition: Body, then: Body, otherwise: Body) -> Goal {
        Goal::If("->", [condition, then, otherwise])
    }
}

pub fn callable(name: &str, arguments: Vec<Term>) -> Term {
    if arguments.is_empty() { Term::atom(name) } else { Term::compound(name, arguments) }
}

/// Visits each conjunction that may be the last to run, and that ends in a simple goal.
pub fn each_ending(body: &mut Body, visit: &mut impl FnMut(&mut Body, Span, Target)) {
    match body.last_mut() {
        Some(&mut Goal::Simple(_, span, target)) => visit(body, span, target),
        Some(Goal::Any(branches)) => branches.iter_mut().for_each(|it| each_ending(it, visit)),
        Some(Goal::If(_, [_, branches @ ..])) => {
            branches.iter_mut().for_each(|it| each_ending(it, visit))
        }
        Some(Goal::Not(_)) | None => {}
    }
}

/// Visits each simple goal.
pub fn each_term(goals: &[Goal], visit: &mut impl FnMut(&Term)) {
    for goal in goals {
        match goal {
            Goal::Simple(term, ..) => visit(term),
            Goal::Any(bodies) => bodies.iter().for_each(|body| each_term(body, visit)),
            Goal::If(_, bodies) => bodies.iter().for_each(|body| each_term(body, visit)),
            Goal::Not(body) => each_term(body, visit),
        }
    }
}
