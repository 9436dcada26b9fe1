//! Attributed variables. When one is bound, `Module:attr_unify_hook(Value, Other)` runs for each
//! of its attributes.

use crate::clpfd;
use crate::machine::prelude::*;
use crate::term::Subterms;
use rustc_hash::FxHashSet;

/// The links of a variable's `att(Module, Value, More)` chain, which a program can make cyclic.
fn links(m: &Machine, variable: Cell) -> impl Iterator<Item = Compound> + use<> {
    let link =
        |chain: Cell| chain.as_compound().filter(|it| it.functor == Functor::new(atoms::ATT, 3));
    std::iter::successors(link(variable.attributes()), move |previous| link(previous.argument(2)))
        .take(m.heap.used())
}

/// Gives a variable these attributes. With none, and no constraints, it becomes plain again.
fn replace_chain(m: &mut Machine, variable: Cell, chain: Cell) {
    if chain.is_nil() && variable.solver_variable().is_none() {
        let plain = m.heap.variable();
        m.heap.bind_quietly(variable, plain);
    } else {
        m.heap.set_attributes(variable, chain);
    }
}

/// put_attr(+Variable, +Module, +Value) is det.
///
/// Sets the variable's attribute for Module, until backtracking.
///
///     ?- put_attr(_X, colour, red), get_attr(_X, colour, Value), del_attr(_X, colour).
///        Value = red.
#[builtin]
fn put_attr(m: &mut Machine, variable: Cell, module: Atom, value: Cell) -> Outcome {
    if !variable.is_var() {
        return Err(Error::uninstantiation(variable));
    }
    if module == atoms::CLPFD {
        return clpfd::put_attribute(m, variable, value);
    }
    m.note_residue(variable);
    if let Some(link) = links(m, variable).find(|link| link.argument(0) == module.into()) {
        m.heap.set_argument(link, 1, value);
        return Ok(true);
    }
    let added = m.heap.compound(atoms::ATT, &[module.into(), value, Cell::NIL]);
    match links(m, variable).last() {
        Some(last) => m.heap.set_argument(last, 2, added),
        None => m.heap.set_attributes(variable, added),
    }
    m.constraints.note_attribute(variable);
    Ok(true)
}

/// get_attr(@Variable, +Module, -Value) is semidet.
///
/// Value is the variable's attribute for Module.
#[builtin]
fn get_attr(m: &mut Machine, variable: Cell, module: Atom, value: Cell) -> Outcome {
    let found = match module {
        atoms::CLPFD => clpfd::attribute(m, variable)?,
        _ => links(m, variable).find(|it| it.argument(0) == module.into()).map(|it| it.argument(1)),
    };
    found.map_or(Ok(false), |found| m.unify(value, found))
}

/// del_attr(@Variable, +Module) is det.
///
/// Removes the variable's attribute for Module, if it has one.
#[builtin]
fn del_attr(m: &mut Machine, variable: Cell, module: Atom) -> Outcome {
    if module == atoms::CLPFD && variable.is_attributed() {
        clpfd::delete_attribute(m, variable)?;
        replace_chain(m, variable.deref(), variable.deref().attributes());
        return Ok(true);
    }
    let mut previous = None;
    for link in links(m, variable) {
        if link.argument(0) == module.into() {
            match previous {
                Some(previous) => m.heap.set_argument(previous, 2, link.argument(2)),
                None => replace_chain(m, variable, link.argument(2)),
            }
            break;
        }
        previous = Some(link);
    }
    Ok(true)
}

/// get_attrs(@Variable, -Attributes) is semidet.
///
/// Attributes are all of the variable's, as `att(Module, Value, More)` ending in `[]`.
#[builtin]
fn get_attrs(m: &mut Machine, variable: Cell, attributes: Cell) -> Outcome {
    let (constraints, variable) = (clpfd::attribute(m, variable)?, variable.deref());
    let mut chain = variable.attributes();
    if let Some(constraints) = constraints {
        chain = m.heap.compound(atoms::ATT, &[atoms::CLPFD.into(), constraints, chain]);
    }
    Ok(variable.is_attributed() && m.unify(attributes, chain)?)
}

/// As get_attrs/2, without the solver's.
#[builtin(name = "$hooked_attributes")]
fn hooked_attributes(m: &mut Machine, variable: Cell, attributes: Cell) -> Outcome {
    m.unify(attributes, variable.attributes())
}

/// put_attrs(+Variable, +Attributes) is det.
///
/// Replaces all the variable's attributes, given as get_attrs/2 gives them.
#[builtin]
fn put_attrs(m: &mut Machine, variable: Cell, attributes: Cell) -> Outcome {
    if !variable.is_var() {
        return Err(Error::uninstantiation(variable));
    }
    let chain = std::iter::successors(attributes.unpack::<3>(atoms::ATT), |link| {
        link[2].unpack(atoms::ATT)
    });
    let mut links: Vec<[Cell; 3]> = chain.take(m.heap.used() + 1).collect();
    if links.len() > m.heap.used() {
        return Err(Error::wrong_type("attributes", attributes));
    }
    let mut chain = attributes;
    let constraints = links.iter().position(|link| link[0] == atoms::CLPFD.into());
    if let Some(place) = constraints {
        chain = links[place][2];
        for [module, value, _] in links.drain(..place).rev() {
            chain = m.heap.compound(atoms::ATT, &[module, value, chain]);
        }
    } else {
        clpfd::delete_attribute(m, variable)?;
    }
    m.heap.set_attributes(variable, chain);
    m.note_residue(variable);
    m.constraints.note_attribute(variable);
    constraints.map_or(Ok(true), |_| clpfd::put_attribute(m, variable.deref(), links[0][1]))
}

/// del_attrs(@Variable) is det.
///
/// Removes all the variable's attributes.
#[builtin]
fn del_attrs(m: &mut Machine, variable: Cell) -> Outcome {
    if variable.is_attributed() {
        clpfd::delete_attribute(m, variable)?;
        replace_chain(m, variable.deref(), Cell::NIL);
    }
    Ok(true)
}

/// term_attvars(@Term, -Variables) is det.
///
/// Variables are the attributed variables in Term, in their attributes, and in their constraints.
#[builtin]
fn term_attvars(m: &mut Machine, term: Cell, variables: Cell) -> Outcome {
    let found = attributed_variables(m, term)?;
    let list = m.heap.list(&found);
    m.unify(variables, list)
}

pub(super) fn attributed_variables(m: &mut Machine, term: Cell) -> Result<Vec<Cell>> {
    let (mut walk, mut seen, mut found) =
        (Subterms::new(&m.heap, term), FxHashSet::default(), Vec::new());
    let mut links = clpfd::Links::default();
    while let Some(subterm) = walk.next() {
        if subterm.is_attributed() {
            clpfd::revive(m, subterm)?;
        }
        let subterm = subterm.deref();
        if subterm.is_attributed() && seen.insert(subterm) {
            found.push(subterm);
            links.follow(m, subterm).into_iter().rev().for_each(|linked| walk.include(linked));
            walk.include(subterm.attributes());
        }
    }
    Ok(found)
}

/// Whether any variable of a term has attributes, which is quicker to say than which.
#[builtin(name = "$has_attributes")]
fn has_attributes(m: &mut Machine, term: Cell) -> Outcome {
    Ok(Subterms::new(&m.heap, term).any(Cell::is_attributed))
}

/// The solver's residual goals for those of the variables that are its own.
#[builtin(name = "$constraint_goals")]
fn constraint_goals(m: &mut Machine, variables: Items, goals: Cell) -> Outcome {
    let own: Vec<_> = variables.0.into_iter().filter(|it| it.solver_variable().is_some()).collect();
    let found = if own.is_empty() { own } else { clpfd::residual_goals(m, &own)? };
    let list = m.heap.list(&found);
    m.unify(goals, list)
}

/// A goal that gives a copy of the variables their constraints.
#[builtin(name = "$restoring_goal")]
fn restoring_goal(m: &mut Machine, variables: Items, goal: Cell) -> Outcome {
    let own: Vec<_> = variables.0.into_iter().filter(|it| it.solver_variable().is_some()).collect();
    let found = clpfd::restoring_goal(m, &own)?;
    m.unify(goal, found)
}
