//! The variables that each routine must be given: those that it, or a routine that it mentions,
//! uses and that it does not own.

use crate::form::{Callee, Condition, Goal, Program, RoutineId, Term, Variable};
use std::collections::BTreeSet;

pub fn captures(program: &Program) -> Vec<BTreeSet<Variable>> {
    let mut users = vec![BTreeSet::new(); program.routines.len()];
    let mut needs = Vec::new();
    for (user, routine) in program.routines.iter().enumerate() {
        let mut note = |term: &Term| match *term {
            Term::Variable(variable) => needs.push((user, variable)),
            Term::Relation(id) | Term::Closure(id) => drop(users[id.0].insert(user)),
            _ => {}
        };
        for clause in &routine.clauses {
            clause.parameters.iter().for_each(|term| term.walk(&mut note));
            each_term(&clause.body, &mut |term| term.walk(&mut note));
        }
    }
    let mut captures = vec![BTreeSet::new(); program.routines.len()];
    while let Some((routine, variable)) = needs.pop() {
        if program.variables[variable.0].owner != RoutineId(routine)
            && captures[routine].insert(variable)
        {
            needs.extend(users[routine].iter().map(|&user| (user, variable)));
        }
    }
    captures
}

/// Visits the goals' terms. A routine that is called counts as its closure.
fn each_term(goals: &[Goal], visit: &mut impl FnMut(&Term)) {
    for goal in goals {
        match goal {
            Goal::Fail | Goal::Cut => {}
            Goal::Test(test) => test.sides.iter().for_each(|side| side.each_operand(visit)),
            Goal::Call(callee, arguments, _) => {
                if let Callee::Routine(id) = callee {
                    visit(&Term::Closure(*id));
                }
                arguments.iter().for_each(&mut *visit);
            }
            Goal::Any(branches) => branches.iter().for_each(|goals| each_term(goals, visit)),
            Goal::Not(goals) => each_term(goals, visit),
            Goal::If(condition, branches) => {
                match condition {
                    Condition::First(goals) | Condition::Each(goals) => each_term(goals, visit),
                    Condition::Logical(test) => {
                        test.sides.iter().for_each(|it| it.each_operand(visit))
                    }
                }
                branches.iter().for_each(|goals| each_term(goals, visit));
            }
        }
    }
}
