//! Constraints as the attribute `clpfd`, which is where SWI-Prolog keeps them and so where programs
//! look. Here they are in the solver, and the attribute's value is made up when it is asked for.

use super::domains::{domain_of_set, restrict, set_term};
use super::{Posted, add, known_variable, outcome, revive, settle, value_term, variable};
use crate::error::{Error, Outcome, Result};
use crate::machine::Machine;
use crate::term::Cell;
use knave_macros::builtin;
use knave_solver::{Constraint, ConstraintId, Var};
use rustc_hash::FxHashSet;

/// The attribute's value, if the variable has constraints. It holds the domain and, if there is
/// more, says whose that is.
pub(crate) fn attribute(m: &mut Machine, term: Cell) -> Result<Option<Cell>> {
    revive(m, term)?;
    let Some(var) = known_variable(m, term) else { return Ok(None) };
    let solver = &mut m.constraints.solver;
    solver.catch_up();
    let (domain, is_free) = (solver.domain(var), m.constraints.is_free(var));
    let owner = [term, Cell::count(var.index())];
    let others = if is_free { Cell::NIL } else { m.term("native", &owner) };
    let (no, set) = (m.term("no", &[]), set_term(m, domain.ranges()));
    let propagators = m.term("fd_props", &[Cell::NIL, Cell::NIL, others]);
    Ok(Some(m.term("clpfd_attr", &[no, no, no, set, propagators])))
}

/// Gives a variable the domain in a value that [`attribute`] made, and the constraints if they were
/// its own.
pub(crate) fn put_attribute(m: &mut Machine, term: Cell, value: Cell) -> Outcome {
    let invalid = || Error::domain("clpfd_attribute", value);
    let [.., set, propagators] = value.unpack::<5>(m.atom("clpfd_attr")).ok_or_else(invalid)?;
    let lists = propagators.unpack::<3>(m.atom("fd_props")).ok_or_else(invalid)?;
    if !lists.iter().all(|list| list.is_nil()) {
        let var = lists[2].unpack(m.atom("native")).and_then(|owner| own_variable(m, term, owner));
        let advice = "knave moves constraints with copy_term/2,3, and not so";
        if !reattach(m, term, var.ok_or_else(|| invalid().because(advice))?)? {
            return Ok(false);
        }
    }
    let term = term.deref();
    outcome(domain_of_set(m, set).and_then(|it| restrict(m, term, &it)).and_then(|()| settle(m)))
}

/// The solver variable that `term` stood for, if it is the owner that a value names.
fn own_variable(m: &Machine, term: Cell, [owner, number]: [Cell; 2]) -> Option<Var> {
    let names = &m.constraints.names;
    let is_own = |&index: &usize| names.get(index).is_some_and(|it| it.term.deref() == term);
    let number = number.as_small().filter(|_| owner == term)? as usize;
    // The collector may have numbered the solver's variables anew.
    std::iter::once(number).chain(0..names.len()).find(is_own).map(Var::from_index)
}

/// Undoes [`delete_attribute`]. The constraints may have fixed the value meanwhile.
fn reattach(m: &mut Machine, term: Cell, var: Var) -> Outcome {
    if m.constraints.unbound_term(var).is_some() {
        return Ok(true);
    } else if let Some(value) = value_term(m, var) {
        return m.unify(term, value);
    }
    delete_attribute(m, term)?;
    let term = m.heap.set_solver_variable(term, var.index());
    m.note_residue(term);
    m.constraints.note_attribute(term);
    Ok(true)
}

/// Parts a variable from its constraints, which go on as if on a variable with no name.
pub(crate) fn delete_attribute(m: &mut Machine, term: Cell) -> Result<()> {
    revive(m, term)?;
    let Some(var) = known_variable(m, term) else { return Ok(()) };
    let constraints = &m.constraints;
    let aliases = constraints.solver.aliases_of(var);
    let names = aliases.filter_map(|alias| constraints.names.get(alias.index())).map(|it| it.term);
    for name in
        names.filter(|name| name.deref() == term && name.solver_variable().is_some()).chain([term])
    {
        m.heap.clear_solver_variable(name);
    }
    Ok(())
}

/// Finds the variables that constraints link to others, passing each constraint once.
#[derive(Default)]
pub(crate) struct Links {
    vars: FxHashSet<Var>,
    constraints: FxHashSet<ConstraintId>,
}

impl Links {
    /// Those that are linked to `term` directly, or through variables that only the solver knows.
    pub fn follow(&mut self, m: &Machine, term: Cell) -> Vec<Cell> {
        let (state, mut found) = (&m.constraints, Vec::new());
        let mut pending = Vec::from_iter(known_variable(m, term));
        while let Some(var) = pending.pop() {
            for id in state.solver.constraints_on(var).filter(|&id| self.constraints.insert(id)) {
                state.solver.constraint(id).each_variable(|other| {
                    if !state.solver.is_fixed(other) && self.vars.insert(other) {
                        let name = state.unbound_term(other);
                        found.extend(name);
                        if name.is_none_or(|name| known_variable(m, name) != Some(other)) {
                            pending.push(other);
                        }
                    }
                });
            }
        }
        found
    }
}

/// '$fd_watch'(?Variable) is semidet.
///
/// From now on, each change to the domain of Variable runs the propagators that are written in Prolog.
#[builtin(name = "$fd_watch")]
fn watch(m: &mut Machine, term: Cell) -> Outcome {
    let post = |m: &mut Machine| -> Posted {
        let var = variable(m, term)?;
        add(m, Constraint::Watch(var))?;
        settle(m)
    };
    outcome(post(m))
}
