//! Which Prolog predicate each routine becomes.

use super::captures;
use super::prolog::callable;
use crate::form::{Program, Role, RoutineId, Term};
use crate::host::{Host, Owner};

/// Names that mean something to Prolog whatever their arity.
const RESERVED: &[&str] = &["call", "end_of_file", "goal_expansion", "term_expansion"];

/// The name and the captures of each routine's predicate.
pub struct Predicates(pub Vec<(String, Vec<Term>)>);

impl Predicates {
    pub fn new(program: &Program, host: &Host) -> Predicates {
        let captures = captures::captures(program);
        let named =
            program.routines.iter().zip(captures).enumerate().map(|(id, (routine, captures))| {
                let label = routine.name.as_deref().unwrap_or_default();
                let word = label.split(['(', ' ']).next().unwrap_or_default();
                let name = match routine.role {
                    Role::TopLevel => "$run".to_owned(),
                    Role::Public(_) if is_free(host, label, captures.len() + routine.arity) => {
                        label.to_owned()
                    }
                    Role::Public(_) | Role::Nested(_) => format!("{word}${id}"),
                    Role::Loop(_) => format!("{word}$loop{id}"),
                    Role::Condition => format!("{word}$condition{id}"),
                };
                (name, captures.into_iter().map(Term::Variable).collect())
            });
        Predicates(named.collect())
    }

    pub fn goal(&self, id: RoutineId, arguments: &[Term]) -> Term {
        let (name, captures) = &self.0[id.0];
        callable(name, [captures, arguments].concat())
    }
}

/// Whether a module may define a predicate.
pub fn is_free(host: &Host, name: &str, arity: usize) -> bool {
    !RESERVED.contains(&name) && (host.owner)(name, arity) != Owner::System
}
