//! Global variables. Each is the argument of a term in the heap, so setting one is setarg/3 or
//! nb_setarg/3, and reading one copies nothing.

use super::prelude::*;
use crate::term::{Attributes, Record};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Globals {
    /// Each holds its value, whether it has one, and whether b_setval/2 has ever set it.
    holders: FxHashMap<Atom, Cell>,
}

impl Globals {
    pub fn visit_roots(&mut self, visit: &mut dyn FnMut(&mut Cell)) {
        self.holders.values_mut().for_each(visit);
    }

    pub fn names(&self) -> impl Iterator<Item = Atom> {
        self.holders.keys().copied()
    }

    fn value(&self, name: Atom) -> Option<Cell> {
        let [value, is_set, _] = self.holders.get(&name)?.unpack(atoms::MINUS)?;
        (is_set == Cell::TRUE).then_some(value)
    }
}

impl Machine {
    pub(super) fn link_global(&mut self, name: Atom, value: Cell) {
        let mut holder = holder(self, name);
        // Backtracking would undo b_setval/2 over the new value, so it gets a new holder.
        if holder.argument(2) == Cell::TRUE {
            self.state.globals.holders.remove(&name);
            holder = self::holder(self, name);
        }
        self.heap.set_argument_for_good(holder, 0, value);
        self.heap.set_argument_for_good(holder, 1, Cell::TRUE);
    }

    pub(super) fn recorded_globals(&mut self) -> Vec<(Atom, Record)> {
        let globals = &self.state.globals;
        let set = globals.holders.keys().filter_map(|&name| Some((name, globals.value(name)?)));
        set.map(|(name, value)| (name, self.copier.record(&self.heap, &[value], Attributes::Keep)))
            .collect()
    }
}

fn holder(m: &mut Machine, name: Atom) -> Compound {
    let holder = *m.state.globals.holders.entry(name).or_insert_with(|| {
        let holder = m.heap.compound(atoms::MINUS, &[Cell::NIL; 3]);
        m.heap.freeze();
        holder
    });
    holder.as_compound().expect("it was made so")
}

/// b_setval(+Name, +Value) is det.
///
/// Sets a global variable, until backtracking.
///
///     ?- b_setval(depth, 1), ( b_setval(depth, 2), fail ; b_getval(depth, D) ).
///        D = 1.
#[builtin]
fn b_setval(m: &mut Machine, name: Atom, value: Cell) -> Outcome {
    let holder = holder(m, name);
    m.heap.set_argument(holder, 0, value);
    if holder.argument(1) != Cell::TRUE {
        m.heap.set_argument(holder, 1, Cell::TRUE);
    }
    m.heap.set_argument_for_good(holder, 2, Cell::TRUE);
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
    m.link_global(name, value);
    Ok(true)
}

/// nb_getval(+Name, -Value) is semidet.
///
/// Value is that of a global variable, which must have been set.
#[builtin]
fn nb_getval(m: &mut Machine, name: Atom, value: Cell) -> Outcome {
    let found = m.state.globals.value(name).ok_or_else(|| Error::existence("variable", name))?;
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
    let globals = &m.state.globals;
    let mut names: Vec<Atom> =
        name.as_atom().map_or_else(|| globals.holders.keys().copied().collect(), |it| vec![it]);
    names.sort();
    let pair = |name: Atom| Some(m.heap.pair(name.into(), m.state.globals.value(name)?));
    let pairs: Vec<_> = names.into_iter().filter_map(pair).collect();
    let wanted = m.heap.pair(name, value);
    m.unify_any(wanted, &pairs)
}

/// nb_delete(+Name) is det.
///
/// Removes a global variable.
#[builtin]
fn nb_delete(m: &mut Machine, name: Atom) -> Outcome {
    m.state.globals.holders.remove(&name);
    Ok(true)
}
