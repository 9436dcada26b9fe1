//! One sentence of GDL, checked by itself and put in the form that `library/gdl` takes.
//!
//! In that form a body is a list of literals. Those that give variables their values are `true(F)`,
//! `does(R, M)` and `holds(Atom)`. The rest are tests, which use no other variables: `not(L)`,
//! `or(Ls)`, `and(Ls)` and `distinct(A, B)`. An `or` that gives values makes several rules.

use super::kif::{Expression, Flaw};
use knave_api::Term;
use rustc_hash::FxHashSet;

/// The most rules that the `or`s of one may stand for.
const MOST_ALTERNATIVES: usize = 1024;
/// Planning a rule takes the square of this in time, and running it recurses once for each.
const MOST_CONDITIONS: usize = 500;

/// Each rule that a sentence stands for, as its head and body.
pub fn rules(sentence: &Expression) -> Result<Vec<(Term, Term)>, Flaw> {
    let (head, body) = match sentence.arguments.split_first() {
        Some(parts) if sentence.name == "<=" => parts,
        _ => (sentence, &[][..]),
    };
    check_head(head)?;
    body.iter().try_for_each(check_literal)?;

    let (mut pending, mut rules) = (vec![conjuncts(body)], Vec::new());
    while let Some(body) = pending.pop() {
        if body.len() > MOST_CONDITIONS {
            return Err(head.flaw(format!(
                "this rule has more than {MOST_CONDITIONS} conditions; give some of them a relation \
                 of their own"
            )));
        }
        let sources = body.iter().filter(|literal| !is_test(literal));
        let bound: FxHashSet<_> =
            sources.flat_map(|it| it.variables()).map(|it| &it.name).collect();
        let loose = |expression: &Expression| {
            expression.variables().into_iter().find(|it| !bound.contains(&it.name)).cloned()
        };
        if let Some(at) = body.iter().position(|it| it.name == "or" && loose(it).is_some()) {
            for branch in body[at].arguments.chunks(1).rev() {
                pending.push([&body[..at], &conjuncts(branch), &body[at + 1..]].concat());
            }
        } else if let Some(variable) = loose(head).or_else(|| body.iter().find_map(|it| loose(it)))
        {
            return Err(variable.flaw(format!(
                "the rule is not safe: `{}` must also be in a condition that is not under `not` or \
                 `distinct`, whichever branch of an `or` is taken",
                variable.name
            )));
        } else {
            rules.push((head.term(), Term::List(body.into_iter().map(literal).collect())));
        }
        if pending.len() + rules.len() > MOST_ALTERNATIVES {
            return Err(sentence.flaw(format!(
                "the `or`s of this rule make more than {MOST_ALTERNATIVES} cases; give some of them \
                 a relation of their own"
            )));
        }
    }
    Ok(rules)
}

fn conjuncts(literals: &[Expression]) -> Vec<&Expression> {
    let parts = |it| if is_and(it) { conjuncts(&it.arguments) } else { vec![it] };
    literals.iter().flat_map(parts).collect()
}

fn is_and(literal: &Expression) -> bool {
    literal.name == "and"
}

fn is_test(literal: &Expression) -> bool {
    matches!(literal.name.as_str(), "not" | "or" | "and" | "distinct")
}

fn literal(expression: &Expression) -> Term {
    let parts = || expression.arguments.iter().map(literal).collect();
    match expression.name.as_str() {
        "true" | "does" | "distinct" => expression.term(),
        "not" => Term::compound("not", parts()),
        name @ ("or" | "and") => Term::compound(name, vec![Term::List(parts())]),
        _ => Term::compound("holds", vec![atom(expression)]),
    }
}

/// A relation may have a number for its name.
fn atom(expression: &Expression) -> Term {
    if expression.arguments.is_empty() { Term::atom(&expression.name) } else { expression.term() }
}

fn check_head(head: &Expression) -> Result<(), Flaw> {
    let instead = match head.name.as_str() {
        "true" => "use `init` or `next`",
        "does" => "use `legal`",
        "<=" => "a rule is `(<= head conditions…)`",
        _ if is_test(head) => "it is for conditions",
        name if head.span.len() == name.len() && name.parse::<i64>().is_ok() => "it is a number",
        _ => return check_literal(head),
    };
    Err(head.flaw(format!("`{}` cannot be a fact or the head of a rule: {instead}", head.name)))
}

fn check_literal(literal: &Expression) -> Result<(), Flaw> {
    let (name, found) = (literal.name.as_str(), literal.arguments.len());
    let wanted = match name {
        "<=" => return Err(misplaced_rule(literal)),
        ":-" => return Err(literal.flaw("a rule in KIF is `(<= head conditions…)`")),
        "sees" if found == 2 => {
            return Err(literal.flaw("`sees` is GDL-II, and only GDL can be read"));
        }
        _ if literal.is_variable() => return Err(literal.flaw("a variable is not a sentence")),
        "terminal" => 0,
        "role" | "init" | "true" | "next" | "not" => 1,
        "does" | "legal" | "goal" | "distinct" => 2,
        _ => found,
    };
    if found != wanted {
        let plural = if wanted == 1 { "" } else { "s" };
        return Err(literal.flaw(format!("`{name}` takes {wanted} argument{plural}, not {found}")));
    }
    let is_connective = matches!(name, "not" | "or" | "and");
    literal.arguments.iter().try_for_each(if is_connective { check_literal } else { check_term })
}

fn check_term(term: &Expression) -> Result<(), Flaw> {
    if term.name == "<=" && !term.arguments.is_empty() {
        return Err(misplaced_rule(term));
    }
    term.arguments.iter().try_for_each(check_term)
}

fn misplaced_rule(rule: &Expression) -> Flaw {
    rule.flaw("a rule cannot be inside another sentence; is a `)` missing before it?")
}
