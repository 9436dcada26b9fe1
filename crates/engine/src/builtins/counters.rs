//! flag/3 and its kin: numbers and atoms kept under a key, whatever backtracking happens.

use crate::machine::prelude::*;
use knave_number::Number;
use rustc_hash::FxHashMap;

#[derive(Clone, Default)]
pub struct Counters(FxHashMap<Key, Value>);

/// Of a compound, only the name and arity count.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Immediate(Cell),
    Compound(Functor),
}

#[derive(Clone)]
enum Value {
    Atom(Atom),
    Number(Number),
}

impl State for Counters {
    /// Keys are pinned, so only the values count.
    fn visit_words(&self, visit: &mut dyn FnMut(&Cell)) {
        for value in self.0.values() {
            if let Value::Atom(atom) = *value {
                visit(&atom.into());
            }
        }
    }

    fn lasting(&self) -> Option<Box<dyn State + Sync>> {
        Some(Box::new(self.clone()))
    }
}

impl Argument for Key {
    fn decode(m: &mut Machine, term: Cell) -> Result<Key> {
        if let Some((functor, _)) = term.as_callable() {
            m.atoms.pin(functor.name());
        }
        match term.as_compound() {
            Some(compound) => Ok(Key::Compound(compound.functor)),
            None if term.is_immediate() => Ok(Key::Immediate(term)),
            None => Err(Error::expected("key", term)),
        }
    }
}

impl Key {
    fn term(self, m: &mut Machine) -> Cell {
        match self {
            Key::Immediate(term) => term,
            Key::Compound(functor) => m.heap.skeleton(functor),
        }
    }
}

/// flag(+Key, -Old, +New) is semidet.
///
/// Old is the value under Key, at first 0. It then becomes New: an atom, or an expression's value.
///
///     ?- forall(between(1, 3, _), flag(visits, N, N+1)), get_flag(visits, Count).
///        Count = 3.
#[builtin]
fn flag(m: &mut Machine, key: Key, old: Cell, new: Cell) -> Outcome {
    if !get_flag(m, key, old)? {
        return Ok(false);
    }
    let value = match new.as_atom() {
        Some(atom) => Value::Atom(atom),
        None => Value::Number(m.evaluate(new.deref())?),
    };
    m.states.get_mut::<Counters>().0.insert(key, value);
    Ok(true)
}

/// get_flag(+Key, -Value) is det.
///
/// Value is what flag/3 keeps under Key.
#[builtin]
fn get_flag(m: &mut Machine, key: Key, value: Cell) -> Outcome {
    if !m.states.get_mut::<Counters>().0.contains_key(&key) {
        m.check_program_space()?;
        // While the table grows, it has room for three times its entries.
        m.database.bytes += 3 * size_of::<(Key, Value)>();
    }
    let found = match m
        .states
        .get_mut::<Counters>()
        .0
        .entry(key)
        .or_insert(Value::Number(Number::Int(0)))
    {
        Value::Atom(atom) => (*atom).into(),
        Value::Number(number) => m.heap.number(number),
    };
    m.unify(value, found)
}

/// set_flag(+Key, +Value) is det.
///
/// Keeps a number or an atom under Key.
#[builtin]
fn set_flag(m: &mut Machine, key: Key, value: Cell) -> Outcome {
    if !value.is_number() && value.as_atom().is_none() {
        return Err(Error::expected("flag_value", value));
    }
    let old = m.heap.variable();
    flag(m, key, old, value)
}

/// current_flag(?Key) is nondet.
///
/// Key has been used with flag/3.
#[builtin(control)]
fn current_flag(m: &mut Machine, key: Cell) -> Outcome {
    let keys: Vec<Key> = m.states.get_mut::<Counters>().0.keys().copied().collect();
    let keys: Vec<Cell> = keys.into_iter().map(|key| key.term(m)).collect();
    m.unify_any(key, &keys)
}

/// The recorded database has the same keys.
#[builtin(name = "$general_key")]
fn general_key(m: &mut Machine, key: Key, general: Cell) -> Outcome {
    let key = key.term(m);
    m.unify(general, key)
}
