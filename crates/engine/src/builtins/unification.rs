//! Comparing terms, and the careful kinds of unification.

use crate::machine::OccursCheck;
use crate::machine::prelude::*;
use crate::term::Subterms;

/// compare(?Order, @Left, @Right) is semidet.
///
/// Order is `<`, `=` or `>` in the standard order: variables, numbers, strings, atoms, compounds.
///
///     ?- compare(Order, 1, a).
///        Order = (<).
#[builtin(iso)]
fn compare(m: &mut Machine, order: VarOr<Atom>, left: Cell, right: Cell) -> Outcome {
    const ORDERS: [Atom; 3] = [atoms::LESS, atoms::EQUAL, atoms::GREATER];
    if order.value.is_some_and(|order| !ORDERS.contains(&order)) {
        return Err(Error::domain("order", order.term));
    }
    let found = term::compare(&m.heap, &m.atoms, left, right);
    m.unify(order.term, found)
}

/// @Left =@= @Right is semidet.
///
/// The terms are the same up to a renaming of variables, and so are their attributes and constraints.
///
///     ?- f(_A, _B) =@= f(_B, _A).
///        true.
#[builtin(name = "=@=")]
fn variant(m: &mut Machine, left: Cell, right: Cell) -> Outcome {
    let is_attributed = |term| Subterms::new(&m.heap, term).any(Cell::is_attributed);
    if !term::variant(&m.heap, left, right) {
        return Ok(false);
    } else if !is_attributed(left) || term::identical(&m.heap, left, right) {
        return Ok(true);
    } else if have_other_domains(m, left, right) {
        return Ok(false);
    }
    m.scratch(|m| {
        let (left, right) = (with_attributes(m, left)?, with_attributes(m, right)?);
        Ok(term::variant(&m.heap, left, right))
    })
}

/// Whether two terms of one shape differ in a variable's domain. This follows no constraint.
fn have_other_domains(m: &mut Machine, left: Cell, right: Cell) -> bool {
    m.constraints.solver.catch_up();
    let [lefts, rights] = [left, right].map(|term| term::variables(&m.heap, term));
    let domain = |term| {
        let var = m.constraints.variable_of(term)?;
        Some(m.constraints.solver.domain(var))
    };
    let differ = |(left, right)| domain(left).zip(domain(right)).is_some_and(|it| it.0 != it.1);
    lefts.into_iter().zip(rights).any(differ)
}

/// A term that has `term` and all that is known of its variables.
fn with_attributes(m: &mut Machine, term: Cell) -> Result<Cell> {
    let variables = super::attributes::attributed_variables(m, term)?;
    let mut parts = crate::clpfd::constraints_as_posted(m, &variables)?;
    let hooked = variables.iter().filter(|variable| !variable.attributes().is_nil());
    parts.extend(hooked.flat_map(|&variable| [variable, variable.attributes()]));
    let whole = m.heap.list_from([term].into_iter().chain(parts), Cell::NIL);
    // In a copy, variables that only the solver knew have names.
    Ok(m.copier.duplicate(&mut m.heap, whole, term::Attributes::Drop))
}

/// @Left \=@= @Right is semidet.
///
/// The terms are not variants.
#[builtin(name = "\\=@=")]
fn not_variant(m: &mut Machine, left: Cell, right: Cell) -> Outcome {
    variant(m, left, right).map(|is_variant| !is_variant)
}

/// same_term(@Left, @Right) is semidet.
///
/// The terms are one and the same, so that setarg/3 on one would show in the other.
#[builtin]
fn same_term(m: &mut Machine, left: Cell, right: Cell) -> Outcome {
    Ok(left == right || left.as_compound().is_none() && term::identical(&m.heap, left, right))
}

/// The bindings that would unify two terms, without running hooks; nothing if none would.
fn unifier(m: &mut Machine, left: Cell, right: Cell) -> Result<Option<Vec<(Cell, Cell)>>> {
    let passes = m.passes(m.occurs_check, left, right)?;
    Ok(m.heap.tentatively(|heap, mark| {
        (passes && heap.unify(left, right)).then(|| heap.bindings_since(mark))
    }))
}

/// unifiable(@Left, @Right, -Unifier) is semidet.
///
/// Unifier lists, as `Variable = Value`, the bindings that would unify the terms.
///
///     ?- unifiable(f(X, b), f(a, b), Unifier).
///        Unifier = [X = a].
#[builtin]
fn unifiable(m: &mut Machine, left: Cell, right: Cell, list: Cell) -> Outcome {
    let Some(bindings) = unifier(m, left, right)? else { return Ok(false) };
    let equation =
        |&(variable, value): &(Cell, Cell)| m.heap.compound(atoms::EQUAL, &[variable, value]);
    let equations: Vec<_> = bindings.iter().rev().map(equation).collect();
    let equations = m.heap.list(&equations);
    m.unify(list, equations)
}

/// ?=(@Left, @Right) is semidet.
///
/// The terms are identical or cannot unify, so no binding can change whether they are equal.
#[builtin(name = "?=")]
fn decided(m: &mut Machine, left: Cell, right: Cell) -> Outcome {
    Ok(unifier(m, left, right)?.is_none_or(|bindings| bindings.is_empty()))
}

/// unify_with_occurs_check(?Left, ?Right) is semidet.
///
/// Unifies the terms, unless that would bind a variable to a term that contains it.
///
///     ?- unify_with_occurs_check(X, f(X)).
///        false.
#[builtin(iso)]
fn unify_with_occurs_check(m: &mut Machine, left: Cell, right: Cell) -> Outcome {
    m.unify_finitely(left, right, OccursCheck::Fail)
}

/// Unifies as the flag `occurs_check` says.
#[builtin(name = "$unify")]
fn unify(m: &mut Machine, left: Cell, right: Cell) -> Outcome {
    m.unify(left, right)
}

/// subsumes_term(@General, @Specific) is semidet.
///
/// Specific is an instance of General that its constraints allow. Nothing is bound.
///
///     ?- subsumes_term(f(_), f(a)).
///        true.
#[builtin(iso)]
fn subsumes_term(m: &mut Machine, general: Cell, specific: Cell) -> Outcome {
    let before = term::variables(&m.heap, specific);
    let mut wakes = false;
    let is_instance = m.heap.tentatively(|heap, _| {
        let woken = heap.woken.len();
        let is_unified = heap.unify(general, specific);
        wakes = is_unified && heap.woken.len() > woken;
        is_unified && are_still_distinct(&before)
    });
    if !wakes {
        return Ok(is_instance);
    }
    m.try_unifying_so_that(general, specific, false, || are_still_distinct(&before))
}

fn are_still_distinct(variables: &[Cell]) -> bool {
    let mut now: Vec<_> = variables.iter().map(|variable| variable.deref()).collect();
    now.sort_unstable_by_key(|variable| variable.0);
    now.dedup();
    now.len() == variables.len() && now.iter().all(|variable| variable.is_var())
}

#[builtin(name = "$subsume")]
fn subsume(m: &mut Machine, general: Cell, specific: Cell) -> Outcome {
    let before = term::variables(&m.heap, specific);
    Ok(m.heap.tentatively(|heap, _| heap.unify(general, specific) && are_still_distinct(&before))
        && m.unify(general, specific)?)
}
