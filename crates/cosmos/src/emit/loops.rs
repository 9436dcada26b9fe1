//! Taking the tests for integers out of loops.
//!
//! A loop's parameter is taken to be an integer until a call is met that may pass anything else,
//! and then the loop is done again. An innermost loop that is still left testing what it was given
//! gets a second copy for integers, and one test on the way in chooses between them.

use super::prolog::{Clause, Goal, Target, callable, each_term};
use super::select::Selector;
use crate::form::{RoutineId, Term};
use knave_syntax::Span;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Loops {
    /// Which of each loop's parameters are always integers. These only ever shrink, which bounds
    /// how often nested loops are done again.
    assumed: FxHashMap<String, Vec<bool>>,
    /// The predicate that the innermost loop is becoming.
    current: String,
    /// How many loops have been entered.
    entered: usize,
}

/// The variables that clauses test for being integers, once for each test.
fn tested(clauses: &[Clause]) -> Vec<Term> {
    let mut tested = Vec::new();
    for clause in clauses {
        each_term(&clause.body, &mut |goal| match goal {
            Term::Compound(name, arguments) if name == "integer" => {
                tested.extend_from_slice(arguments)
            }
            _ => {}
        });
    }
    tested
}

impl Selector<'_> {
    pub fn call_loop(
        &mut self,
        id: RoutineId,
        arguments: &[Term],
        states: usize,
        span: Span,
    ) -> Goal {
        let ((name, captures), (given, last)) =
            (&self.predicates.0[id.0], arguments.split_at(arguments.len() - states));
        let call = |name: &str| {
            Goal::Simple(callable(name, [captures, arguments].concat()), span, Target::Other)
        };
        if id == self.routine {
            let current = self.loops.current.clone();
            self.assume_only(&current, given);
            return call(&current);
        }
        self.loops.entered += 1;
        let entered = self.loops.entered;
        self.selected[id.0] = self.settled(id, name, given);
        let are_integers = self.loops.assumed[name][given.len() - states..].to_vec();
        let mut entry = call(name);
        if self.loops.entered == entered {
            let copy = format!("{name}$integers");
            let guard = |term| Goal::primitive("integer", [term], span);
            let guards: Vec<_> = self.add_copy(id, &copy, given).into_iter().map(guard).collect();
            if !guards.is_empty() {
                entry = Goal::if_else(guards, vec![call(&copy)], vec![entry]);
            }
        }
        last.iter().zip(are_integers).filter(|it| it.1).for_each(|(last, _)| self.learn(last));
        entry
    }

    fn assume_only(&mut self, name: &str, given: &[Term]) {
        let known: Vec<_> = given.iter().map(|argument| self.is_integer(argument)).collect();
        let assumed = self.loops.assumed.entry(name.to_owned()).or_insert_with(|| known.clone());
        assumed.iter_mut().zip(known).for_each(|(assumed, known)| *assumed &= known);
    }

    /// A loop's clauses, once what they assume is what they pass on.
    fn settled(&mut self, id: RoutineId, name: &str, given: &[Term]) -> Vec<Clause> {
        self.assume_only(name, given);
        let outer = std::mem::replace(&mut self.loops.current, name.to_owned());
        loop {
            let assumed = self.loops.assumed[name].clone();
            let clauses = self.clauses(id, name, &assumed);
            if self.loops.assumed[name] == assumed {
                self.loops.current = outer;
                return clauses;
            }
        }
    }

    /// Adds a copy of a loop if that spares tests, and gives the terms that it needs to be integers.
    fn add_copy(&mut self, id: RoutineId, name: &str, given: &[Term]) -> Vec<Term> {
        let (before, captures) = (tested(&self.selected[id.0]), &self.predicates.0[id.0].1);
        let parameters = self.selected[id.0].last().map_or(&[][..], |clause| &clause.parameters);
        let mut needed = Vec::new();
        for (parameter, argument) in parameters.iter().zip(captures.iter().chain(given)) {
            let is_unknown = matches!(argument, Term::Variable(_)) && !self.is_integer(argument);
            if is_unknown && before.contains(parameter) && !needed.contains(argument) {
                needed.push(argument.clone());
            }
        }
        if needed.is_empty() {
            return needed;
        }
        self.loops.assumed.remove(name);
        let (copy, _) = self.branch(|this| {
            needed.iter().for_each(|term| this.learn(term));
            this.settled(id, name, given)
        });
        if tested(&copy).len() == before.len() {
            return Vec::new();
        }
        self.selected[id.0].extend(copy);
        needed
    }
}
