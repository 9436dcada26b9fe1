//! How many constraints a variable counts as having, for fd_degree/2 and the ties of `ffc`.
//!
//! SWI-Prolog builds some constraints from several, and its fd_degree/2 counts each piece, even a
//! finished one. Which solution `ffc` finds first depends on these counts, so they are matched.
//! The solver counts one for each constraint; this adds the rest.

use knave_solver::{Constraint, Operation, Solver, Var};

pub fn add_extra(solver: &mut Solver, constraint: &Constraint) {
    let mut weigh = |vars: &[Var], degree: usize| {
        vars.iter().for_each(|&var| solver.add_degree(var, degree as i64 - 1))
    };
    match constraint {
        Constraint::AllDistinct(vars) => weigh(vars, 2),
        Constraint::Cardinality { .. } => constraint.each_variable(|var| weigh(&[var], 2)),
        Constraint::Element { index, items, result } => {
            weigh(&[*index], items.len() + 1);
            weigh(items, ELEMENT_ITEM);
            weigh(&[*result], items.len());
        }
        Constraint::Function {
            operation: Operation::Minimum | Operation::Maximum,
            left,
            right,
            result,
        } => {
            weigh(&[*left, *right], 2);
            weigh(&[*result], 3);
        }
        Constraint::Global(global) => {
            for (place, &var) in global.vars.iter().enumerate() {
                weigh(&[var], (global.definition.degree)(global, place));
            }
        }
        &Constraint::Same(kept, merged) => solver.add_degree(kept, solver.degree(merged) - 1),
        _ => {}
    }
}

/// What element/3 adds to each of its items.
pub const ELEMENT_ITEM: usize = 2;
