//! Functions. A soft cut guards the body, so that it throws if it finds no answer and still offers
//! all that it does find.
//!
//! A final call of another function needs no such guard, so it goes outside and stays a last call.
//! Where only some branches end so, each notes which call is to follow.

use super::prolog::{Body, Clause, Goal, Target, callable, each_ending};
use crate::form::{Program, RoutineId, Term};
use knave_syntax::Span;

/// The clauses of a function, given those that it would have as a relation.
pub fn guarded(
    program: &mut Program,
    id: RoutineId,
    mut clauses: Vec<Clause>,
    captures: usize,
) -> Vec<Clause> {
    let (label, span) = (program.routines[id.0].name.clone().unwrap_or_default(), clauses[0].span);
    let mut variable = |name: &str| Term::Variable(program.variable(name, id));
    let (name, mut has_last_call) = (clauses[0].name.clone(), false);
    for clause in &mut clauses {
        each_ending(&mut clause.body, &mut |_, _, target| {
            has_last_call |= target == Target::Function
        });
    }
    // A parameter that is a variable of its own needs no unifying.
    let first = &clauses[0].parameters;
    let parameter = |(position, term): (usize, &Term)| {
        let is_plain = matches!(term, Term::Variable(_)) && !first[..position].contains(term);
        if position < captures || is_plain && clauses.len() == 1 {
            term.clone()
        } else {
            variable("argument")
        }
    };
    let parameters: Vec<_> = first.iter().enumerate().map(parameter).collect();

    // Clauses of their own are indexed, and so leave fewer choice points than branches would.
    let mut body = if clauses.len() > 1 && !has_last_call {
        let helper = format!("{name}$clauses");
        clauses.iter_mut().for_each(|clause| clause.name.clone_from(&helper));
        vec![Goal::Simple(callable(&helper, parameters.clone()), span, Target::Other)]
    } else {
        let mut branches: Vec<_> =
            clauses.drain(..).map(|clause| branch(clause, &parameters)).collect();
        if branches.len() == 1 { branches.remove(0) } else { vec![Goal::Any(branches)] }
    };
    let after = last_calls(&mut body, variable("ending"), span);
    let failure =
        Goal::primitive("throw", [Term::compound("function_failed", [Term::Atom(label)])], span);
    let guard = Goal::If("*->", [body, after, vec![failure]]);
    clauses.insert(0, Clause { name, parameters, body: vec![guard], span });
    clauses
}

fn branch(clause: Clause, parameters: &[Term]) -> Body {
    let pairs =
        parameters.iter().cloned().zip(clause.parameters).filter(|(given, own)| given != own);
    let unify = |(given, own)| Goal::primitive("=", [given, own], clause.span);
    pairs.map(unify).chain(clause.body).collect()
}

/// Takes the last calls to functions out of a body, and gives the goals that make them.
fn last_calls(body: &mut Body, ending: Term, span: Span) -> Body {
    if let Some(Goal::Simple(_, _, Target::Function)) = body.last() {
        return body.split_off(body.len() - 1);
    }
    let mut calls = Vec::new();
    each_ending(body, &mut |branch, _, target| {
        if target == Target::Function {
            calls.extend(branch.pop());
            branch.push(Goal::primitive("=", [ending.clone(), Term::count(calls.len())], span));
        }
    });
    calls.into_iter().enumerate().rev().fold(Vec::new(), |otherwise, (position, call)| {
        let test = Goal::primitive("==", [ending.clone(), Term::count(position + 1)], span);
        vec![Goal::if_else(vec![test], vec![call], otherwise)]
    })
}
