//! b_setval/2, nb_setval/2 and their kin.

use crate::machine::prelude::*;

/// b_setval(+Name, +Value) is det.
///
/// Sets a global variable, until backtracking.
///
///     ?- b_setval(depth, 1), ( b_setval(depth, 2), fail ; b_getval(depth, D) ).
///        D = 1.
#[builtin]
fn b_setval(m: &mut Machine, name: Atom, value: Cell) -> Outcome {
    m.globals.set(&mut m.heap, name, value);
    Ok(true)
}

/// nb_setval(+Name, +Value) is det.
///
/// Sets a global variable to a copy of Value, which backtracking does not undo.
///
///     ?- ( nb_setval(best, f(2)), fail ; nb_getval(best, Best) ).
///        Best = f(2).
#[builtin]
fn nb_setval(m: &mut Machine, name: Atom, value: Cell) -> Outcome {
    let value = m.duplicate_for_good(value)?;
    nb_linkval(m, name, value)
}

/// nb_linkval(+Name, +Value) is det.
///
/// As nb_setval/2, without the copy. Backtracking still undoes bindings inside Value.
#[builtin]
fn nb_linkval(m: &mut Machine, name: Atom, value: Cell) -> Outcome {
    m.globals.set_for_good(&mut m.heap, name, value);
    Ok(true)
}

/// nb_getval(+Name, -Value) is semidet.
///
/// Value is that of a global variable, which must have been set.
#[builtin]
fn nb_getval(m: &mut Machine, name: Atom, value: Cell) -> Outcome {
    let found = m.globals.value(name).ok_or_else(|| Error::existence("variable", name))?;
    m.unify(value, found)
}

/// b_getval(+Name, -Value) is semidet.
///
/// The same as nb_getval/2.
#[builtin]
fn b_getval(m: &mut Machine, name: Atom, value: Cell) -> Outcome {
    nb_getval(m, name, value)
}

/// nb_current(?Name, ?Value) is nondet.
///
/// Name is a global variable that is set to Value.
#[builtin(control)]
fn nb_current(m: &mut Machine, name: Cell, value: Cell) -> Outcome {
    if let Some(name) = name.as_atom() {
        return m.globals.value(name).map_or(Ok(false), |found| m.unify(value, found));
    }
    let mut names: Vec<Atom> = m.globals.names().collect();
    names.sort();
    let pair = |name: Atom| Some(m.heap.pair(name.into(), m.globals.value(name)?));
    let pairs: Vec<_> = names.into_iter().filter_map(pair).collect();
    let wanted = m.heap.pair(name, value);
    m.unify_any(wanted, &pairs)
}

/// nb_delete(+Name) is det.
///
/// Removes a global variable.
#[builtin]
fn nb_delete(m: &mut Machine, name: Atom) -> Outcome {
    m.globals.remove(name);
    Ok(true)
}
