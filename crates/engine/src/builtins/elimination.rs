//! Linear constraints as terms, for the solver's elimination.

use crate::machine::prelude::*;
use knave_number::{IBig, Number, RBig};
use knave_solver::{Feasibility, Numbers, Relation, Row, eliminate};
use rustc_hash::FxHashMap;

#[derive(Default)]
struct Columns {
    numbers: FxHashMap<Cell, usize>,
    variables: Vec<Cell>,
}

/// A float stands for the simplest fraction that rounds to it, so 0.1 is a tenth.
fn exact(term: Cell) -> Option<RBig> {
    match term.as_number()? {
        Number::Float(value) => RBig::simplest_from_f64(value),
        Number::Rational(value) => Some(RBig::clone(&value)),
        integer => integer.into_integer().ok().map(RBig::from),
    }
}

/// Nothing unless the term compares sums of constant multiples of variables.
fn row(m: &Machine, comparison: Cell, columns: &mut Columns) -> Option<Row> {
    let (functor, &[left, right]) = comparison.as_callable()? else { return None };
    let (relation, is_strict) = match m.text(functor.name()) {
        "=" => (Relation::Equal, false),
        "\\=" => (Relation::Different, false),
        "=<" => (Relation::AtMost, false),
        "<" => (Relation::AtMost, true),
        _ => return None,
    };
    let mut pending = vec![(RBig::ONE, left.deref()), (RBig::NEG_ONE, right.deref())];
    let (mut terms, mut bound, mut steps) = (Vec::new(), RBig::ZERO, m.heap.used());
    while let Some((weight, term)) = pending.pop() {
        steps = steps.checked_sub(1)?;
        if term.is_var() {
            terms.push((term, weight));
            continue;
        }
        let Some(compound) = term.as_compound() else {
            bound -= weight * exact(term)?;
            continue;
        };
        match (m.text(compound.name()), &Vec::from_iter(compound.arguments())[..]) {
            ("#", &[inner]) => pending.push((weight, inner)),
            ("+", &[a, b]) => pending.extend([(weight.clone(), a), (weight, b)]),
            ("-", &[a, b]) => pending.extend([(weight.clone(), a), (-weight, b)]),
            ("*", &[a, b]) if let Some(factor) = exact(a) => pending.push((weight * factor, b)),
            ("*", &[a, b]) => pending.push((weight * exact(b)?, a)),
            _ => return None,
        }
    }
    let scale: IBig = terms.iter().map(|term| IBig::from(term.1.denominator().clone())).product();
    let column = |(variable, weight): (Cell, RBig)| {
        let number = *columns.numbers.entry(variable).or_insert_with(|| {
            columns.variables.push(variable);
            columns.variables.len() - 1
        });
        (number, (weight * &scale).floor())
    };
    let terms = terms.into_iter().map(column).collect();
    Some(Row { terms, relation, bound: bound * scale, is_strict })
}

/// '$eliminate'(+Work, +AreIntegers, +Comparisons, -Values, -IsComplete) is semidet.
///
/// Fails if the linear ones of Comparisons, by `=`, `\=`, `=<` and `<`, have no solution. Values
/// lists `Variable-Value` for a likely solution, if one was found. IsComplete is `true` if all of
/// Comparisons are known to have a solution in the rationals. Elimination may write Work terms, and
/// as many again for every 5,000 that it is given.
#[builtin(name = "$eliminate")]
fn eliminate_terms(
    m: &mut Machine,
    work: usize,
    are_integers: bool,
    comparisons: Items,
    values: Cell,
    is_complete: Cell,
) -> Outcome {
    let mut columns = Columns::default();
    let rows: Vec<Row> = comparisons.0.iter().filter_map(|&it| row(m, it, &mut columns)).collect();
    let numbers = if are_integers { Numbers::Integers } else { Numbers::Rationals };
    let work = work + work / 5000 * rows.iter().map(|row| row.terms.len()).sum::<usize>();
    let (solution, is_whole) = match eliminate(&rows, columns.variables.len(), numbers, work) {
        Feasibility::Refuted => return Ok(false),
        Feasibility::Feasible(solution) => (solution, rows.len() == comparisons.0.len()),
        Feasibility::Unknown => (Vec::new(), false),
    };
    let pair = |(&variable, value): (&Cell, RBig)| {
        let value = m.heap.number(&value.into());
        m.heap.pair(variable, value)
    };
    let pairs: Vec<Cell> = columns.variables.iter().zip(solution).map(pair).collect();
    let pairs = m.heap.list(&pairs);
    Ok(m.unify(values, pairs)?
        && m.unify(is_complete, if is_whole { atoms::TRUE } else { atoms::FALSE })?)
}
