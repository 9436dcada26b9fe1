//! Making a cyclic term finite, so that it can be shown.

use crate::machine::prelude::*;
use crate::text::cycle_points;
use rustc_hash::FxHashMap;

/// Finite is Term with a new variable in each cycle, and Equations has `Variable = Value` for each.
#[builtin(name = "$cut_cycles")]
fn cut_cycles(m: &mut Machine, term: Cell, finite: Cell, equations: Cell) -> Outcome {
    if !term::is_cyclic(&m.heap, term) {
        return Ok(m.unify(finite, term)? && m.unify(equations, Cell::NIL)?);
    }
    // What stands for each compound: a variable at a cycle point, and otherwise its copy.
    let mut copies = FxHashMap::default();
    // Each copy whose arguments are still to be filled in, after its original.
    let mut pending = Vec::new();
    let begin_copy = |m: &mut Machine, pending: &mut Vec<_>, original: Compound| {
        let copy = m.heap.skeleton(Functor::new(original.name(), original.arity()));
        pending.extend(copy.as_compound().map(|copy| (original, copy)));
        copy
    };
    let mut found = Vec::new();
    for point in cycle_points(term) {
        let Some(compound) = point.as_compound() else { continue };
        let (variable, value) = (m.heap.variable(), begin_copy(m, &mut pending, compound));
        copies.insert(point, variable);
        found.push(m.heap.compound(atoms::EQUAL, &[variable, value]));
    }
    let mut copy_of = |m: &mut Machine, pending: &mut Vec<_>, term: Cell| match term.as_compound() {
        Some(compound) => *copies.entry(term).or_insert_with(|| begin_copy(m, pending, compound)),
        None => term,
    };
    let root = copy_of(m, &mut pending, term);
    while let Some((original, copy)) = pending.pop() {
        for (argument, slot) in original.arguments().zip(copy.arguments()) {
            let value = copy_of(m, &mut pending, argument);
            m.unify(slot, value)?;
        }
    }
    let found = m.heap.list(&found);
    Ok(m.unify(finite, root)? && m.unify(equations, found)?)
}
