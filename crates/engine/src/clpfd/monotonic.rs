//! The flag `clpfd_monotonic`. With it, each variable in an expression must be written `#(X)`, so
//! that it cannot later be taken for an expression itself.

use crate::error::{Error, Outcome, Result};
use crate::machine::Machine;
use crate::term::{Cell, Compound, is_cyclic};
use knave_macros::builtin;
use rustc_hash::FxHashSet;

/// The arguments of a constraint, formula or expression that are formulas or expressions.
fn operands(m: &Machine, compound: Compound) -> std::ops::Range<usize> {
    match (m.text(compound.name()), compound.arity()) {
        ("#" | "?", 1) | ("in" | "in_set" | "tuples_in", 2) => 0..0,
        (_, arity) => 0..arity,
    }
}

/// Refuses a formula or an expression with a bare variable, if the flag is set.
#[inline]
pub fn check(m: &Machine, term: Cell) -> Result<()> {
    if m.constraints.is_monotonic { check_marks(m, term) } else { Ok(()) }
}

#[cold]
fn check_marks(m: &Machine, term: Cell) -> Result<()> {
    let (mut pending, mut seen) = (vec![term], FxHashSet::default());
    while let Some(term) = pending.pop() {
        if term.is_var() {
            let advice = "under the flag clpfd_monotonic, a variable is written #(X)";
            return Err(Error::instantiation().because(advice));
        }
        if let Some(compound) = term.as_compound().filter(|_| seen.insert(term)) {
            pending.extend(operands(m, compound).map(|position| compound.argument(position)));
        }
    }
    Ok(())
}

/// A residual goal as it must be written under the flag.
pub fn marked_goal(m: &mut Machine, goal: Cell) -> Cell {
    let is_formula = goal.as_compound().is_some_and(|it| m.text(it.name()).starts_with('#'));
    if is_formula { marked(m, goal) } else { goal }
}

pub fn marked_expression(m: &mut Machine, term: Cell) -> Cell {
    let is_needed = m.constraints.is_monotonic && !is_cyclic(&m.heap, term);
    if is_needed { marked(m, term) } else { term }
}

/// A long sum is deep, so the stack may have to grow.
fn marked(m: &mut Machine, term: Cell) -> Cell {
    let Some(compound) = term.as_compound() else {
        return if term.is_var() { m.term("#", &[term]) } else { term };
    };
    let mut arguments: Vec<Cell> = compound.arguments().collect();
    for position in operands(m, compound) {
        arguments[position] =
            stacker::maybe_grow(64 << 10, 1 << 20, || marked(m, arguments[position]));
    }
    m.heap.compound(compound.name(), &arguments)
}

/// '$fd_marked'(+Expression, -Marked) is det.
#[builtin(name = "$fd_marked")]
fn mark(m: &mut Machine, expression: Cell, marked: Cell) -> Outcome {
    let expression = marked_expression(m, expression);
    m.unify(marked, expression)
}
