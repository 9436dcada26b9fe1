//! The evaluable functions, by name and arity.

use super::Operator;
use crate::term::{Atoms, Functor};
use knave_number::{FUNCTIONS, Function, ISO_DIVISION};
use rustc_hash::FxHashMap;

/// Filled on first use, so that a program without arithmetic does not pay for it at start-up.
#[derive(Default)]
pub struct Functions {
    by_name: FxHashMap<Functor, (Function, Option<Operator>)>,
    by_operator: Vec<(Functor, Function)>,
    /// Whether `/` always gives a float. It is then no operator, so those need not know.
    is_iso: bool,
}

impl Functions {
    pub fn new(is_iso: bool) -> Functions {
        Functions { is_iso, ..Functions::default() }
    }

    /// The function of this name and arity, and its operator if it has one.
    #[inline]
    pub fn named(
        &mut self,
        atoms: &mut Atoms,
        functor: Functor,
    ) -> Option<(Function, Option<Operator>)> {
        self.fill_if_empty(atoms);
        self.by_name.get(&functor).copied()
    }

    #[inline]
    pub fn of_operator(&mut self, atoms: &mut Atoms, operator: Operator) -> (Functor, Function) {
        self.fill_if_empty(atoms);
        self.by_operator[operator as usize]
    }

    /// The operator of this name and arity. Before the first use of the others there is none.
    #[inline]
    pub fn known_operator(&self, functor: Functor) -> Option<Operator> {
        self.by_name.get(&functor)?.1
    }

    #[inline]
    fn fill_if_empty(&mut self, atoms: &mut Atoms) {
        if self.by_operator.is_empty() {
            self.fill(atoms);
        }
    }

    #[cold]
    fn fill(&mut self, atoms: &mut Atoms) {
        for &(name, function) in FUNCTIONS {
            let functor = Functor::new(atoms.permanent(name), function.arity());
            self.by_name.insert(functor, (function, None));
        }
        for (&operator, name) in Operator::ALL.iter().zip(Operator::NAMES) {
            let functor = Functor::new(atoms.permanent(name), 2);
            let entry = self.by_name.get_mut(&functor).expect("operators are functions");
            entry.1 = Some(operator);
            self.by_operator.push((functor, entry.0));
            if self.is_iso && operator == Operator::Divide {
                *entry = (ISO_DIVISION, None);
            }
        }
    }
}
