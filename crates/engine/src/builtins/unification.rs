//! Comparing terms, and the careful kinds of unification.

use super::prelude::*;
use crate::term::Heap;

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
/// The terms are the same up to a renaming of variables.
///
///     ?- f(_A, _B) =@= f(_B, _A).
///        true.
#[builtin(name = "=@=")]
fn variant(m: &mut Machine, left: Cell, right: Cell) -> Outcome {
    Ok(term::variant(&m.heap, left, right))
}

/// @Left \=@= @Right is semidet.
///
/// The terms are not variants.
#[builtin(name = "\\=@=")]
fn not_variant(m: &mut Machine, left: Cell, right: Cell) -> Outcome {
    Ok(!term::variant(&m.heap, left, right))
}

/// same_term(@Left, @Right) is semidet.
///
/// The terms are one and the same, so that setarg/3 on one would show in the other.
#[builtin]
fn same_term(m: &mut Machine, left: Cell, right: Cell) -> Outcome {
    Ok(left == right || left.as_compound().is_none() && term::identical(&m.heap, left, right))
}

/// The bindings that would unify two terms, without running hooks; nothing if none would.
fn unifier(heap: &mut Heap, left: Cell, right: Cell) -> Option<Vec<(Cell, Cell)>> {
    heap.tentatively(|heap, mark| heap.unify(left, right).then(|| heap.bindings_since(mark)))
}

/// unifiable(@Left, @Right, -Unifier) is semidet.
///
/// Unifier lists, as `Variable = Value`, the bindings that would unify the terms.
///
///     ?- unifiable(f(X, b), f(a, b), Unifier).
///        Unifier = [X = a].
#[builtin]
fn unifiable(m: &mut Machine, left: Cell, right: Cell, list: Cell) -> Outcome {
    let Some(bindings) = unifier(&mut m.heap, left, right) else { return Ok(false) };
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
    Ok(unifier(&mut m.heap, left, right).is_none_or(|bindings| bindings.is_empty()))
}

/// unify_with_occurs_check(?Left, ?Right) is semidet.
///
/// Unifies the terms, unless that would bind a variable to a term that contains it.
///
///     ?- unify_with_occurs_check(X, f(X)).
///        false.
#[builtin(iso)]
fn unify_with_occurs_check(m: &mut Machine, left: Cell, right: Cell) -> Outcome {
    let is_sound = m.heap.tentatively(|heap, mark| {
        if !heap.unify(left, right) {
            return false;
        }
        !term::is_cyclic(heap, left)
            || !heap.bindings_since(mark).iter().any(|&(variable, _)| heap.reaches_itself(variable))
    });
    Ok(is_sound && m.unify(left, right)?)
}

/// subsumes_term(@General, @Specific) is semidet.
///
/// Specific is an instance of General. Nothing is bound.
///
///     ?- subsumes_term(f(_), f(a)).
///        true.
#[builtin(iso)]
fn subsumes_term(m: &mut Machine, general: Cell, specific: Cell) -> Outcome {
    let before = term::variables(&m.heap, specific);
    Ok(m.heap.tentatively(|heap, _| {
        heap.unify(general, specific) && {
            let mut after: Vec<_> = before.iter().map(|variable| variable.deref()).collect();
            after.sort_unstable_by_key(|variable| variable.0);
            after.dedup();
            after.len() == before.len() && after.iter().all(|variable| variable.is_var())
        }
    }))
}

#[builtin(name = "$subsume")]
fn subsume(m: &mut Machine, general: Cell, specific: Cell) -> Outcome {
    Ok(subsumes_term(m, general, specific)? && m.unify(general, specific)?)
}
