//! Which constraints clause learning may use.
//!
//! Labeling reports a solution once its own variables are fixed and propagation succeeds, even if
//! other variables could then be given no values. The clauses must not refute such a solution. So
//! they encode only the constraints whose variables will all be fixed once the labelled ones are.

use crate::constraint::Constraint;
use crate::linear::Relation;
use crate::solver::Solver;
use crate::stop::{Interrupt, Stop};
use crate::store::Var;
use std::collections::BTreeSet;

/// The constraints that labeling `vars` decides, and whether they are all that bear on `vars`.
pub(super) fn decided_by<'a>(
    solver: &'a Solver,
    vars: &[Var],
    interrupt: Interrupt,
) -> Result<(Vec<&'a Constraint>, bool), Stop> {
    let mut known: Vec<bool> =
        (0..solver.variable_count()).map(|index| solver.is_fixed(Var::from_index(index))).collect();
    vars.iter().for_each(|var| known[var.index()] = true);
    let (mut waiting, mut decided) = (connected(solver, vars), Vec::new());
    loop {
        if interrupt() {
            return Err(Stop::Interrupted);
        }
        let before = decided.len();
        waiting.retain(|&constraint| {
            let is_decided = is_decided(constraint, &known);
            if is_decided {
                constraint.each_variable(|var| known[var.index()] = true);
                decided.push(constraint);
            }
            !is_decided
        });
        if decided.len() == before {
            return Ok((decided, waiting.is_empty()));
        }
    }
}

/// The constraints that can be reached from `vars`, oldest first.
fn connected<'a>(solver: &'a Solver, vars: &[Var]) -> Vec<&'a Constraint> {
    let (mut ids, mut pending) = (BTreeSet::new(), vars.to_vec());
    let mut seen = vec![false; solver.variable_count()];
    while let Some(var) = pending.pop() {
        if std::mem::replace(&mut seen[var.index()], true) || solver.is_fixed(var) {
            continue;
        }
        for id in solver.constraints_on(var).filter(|&id| ids.insert(id)) {
            solver.constraint(id).each_variable(|other| pending.push(other));
        }
    }
    ids.into_iter().map(|id| solver.constraint(id)).collect()
}

/// Whether fixing the `known` variables makes propagation fix all the constraint's others.
fn is_decided(constraint: &Constraint, known: &[bool]) -> bool {
    let all = |vars: &[Var]| vars.iter().all(|var| known[var.index()]);
    let mut unknown = 0;
    constraint.each_variable(|var| unknown += usize::from(!known[var.index()]));
    match constraint {
        _ if unknown == 0 => true,
        Constraint::Linear(linear) => linear.relation == Relation::Equal && unknown == 1,
        Constraint::Same(..) => unknown == 1,
        Constraint::ReifiedLinear { linear, .. } => linear.terms.iter().all(|term| all(&[term.1])),
        Constraint::ReifiedMember { var, .. } => all(&[*var]),
        Constraint::Function { operation, left, .. } if operation.is_unary() => all(&[*left]),
        Constraint::Function { left, right, .. }
        | Constraint::PartialFunction { left, right, .. }
        | Constraint::Logic { left, right, .. }
        | Constraint::Compare { left, right, .. } => all(&[*left, *right]),
        Constraint::Element { index, items, .. } => all(&[*index]) && all(items),
        Constraint::Cardinality { vars, .. } => all(vars),
        _ => false,
    }
}
