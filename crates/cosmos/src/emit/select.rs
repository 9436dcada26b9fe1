//! From the flat form to Prolog goals, a routine at a time.
//!
//! Along each path it keeps the variables that are known to hold integers, whose arithmetic needs
//! no test.

use super::loops::Loops;
use super::predicates::Predicates;
use super::prolog::{self, Body, Target, callable, each_term};
use crate::form::*;
use knave_syntax::Span;
use rustc_hash::FxHashSet;

/// The engine's built-ins that mark the waiting goals, and check those since a mark. The first check
/// fails if they cannot hold, and the second also raises an error if there is no telling.
const MARK: &str = "$residue_mark";
pub const POSSIBLE: &str = "$possible_since";
const SETTLED: &str = "$settled_since";

/// Whether a goal neither leaves another waiting nor wakes one.
fn is_plain_test(goal: &Term) -> bool {
    match goal {
        // Only the compiler's own variables are unified with its atoms.
        Term::Compound(name, sides) if name == "=" => matches!(sides[1], Term::Atom(_)),
        Term::Compound(name, _) => matches!(
            &**name,
            "==" | "\\==" | "=:=" | "=\\=" | "<" | "=<" | ">" | ">=" | "integer" | "atomic"
        ),
        _ => false,
    }
}

pub struct Selector<'a> {
    pub routines: &'a [Routine],
    pub predicates: &'a Predicates,
    variables: &'a mut Vec<Declaration>,
    integers: FxHashSet<Variable>,
    /// Those in the order that they became known, so that a branch can forget its own.
    trail: Vec<Variable>,
    pub loops: Loops,
    pub routine: RoutineId,
    /// The mark that the current clause must make at its start, if it has a cut.
    cut_mark: Option<Term>,
    pub selected: Vec<Vec<prolog::Clause>>,
}

/// The clauses of each routine.
pub fn select(program: &mut Program, predicates: &Predicates) -> Vec<Vec<prolog::Clause>> {
    let Program { routines, variables, .. } = program;
    let (integers, trail, loops) = Default::default();
    let selected = routines.iter().map(|_| Vec::new()).collect();
    let mut selector = Selector {
        routines,
        predicates,
        variables,
        integers,
        trail,
        loops,
        routine: TOP_LEVEL,
        cut_mark: None,
        selected,
    };
    for (id, routine) in selector.routines.iter().enumerate() {
        if !matches!(routine.role, Role::Loop(_)) {
            selector.selected[id] = selector.clauses(RoutineId(id), &predicates.0[id].0, &[]);
        }
    }
    selector.selected
}

impl Selector<'_> {
    /// A routine's clauses under a name, given which of its parameters are integers.
    pub fn clauses(
        &mut self,
        id: RoutineId,
        name: &str,
        are_integers: &[bool],
    ) -> Vec<prolog::Clause> {
        let outer = std::mem::replace(&mut self.routine, id);
        let clauses = self.routines[id.0].clauses.iter().map(|clause| {
            let outer_mark = self.cut_mark.take();
            let (mut body, _) = self.branch(|this| {
                let known = clause.parameters.iter().zip(are_integers).filter(|it| *it.1);
                known.for_each(|(parameter, _)| this.learn(parameter));
                this.goals(&clause.body)
            });
            if let Some(mark) = std::mem::replace(&mut self.cut_mark, outer_mark) {
                body.insert(0, prolog::Goal::primitive(MARK, [mark], clause.span));
            }
            let parameters = [&self.predicates.0[id.0].1[..], &clause.parameters].concat();
            prolog::Clause { name: name.to_owned(), parameters, body, span: clause.span }
        });
        let clauses = clauses.collect();
        self.routine = outer;
        clauses
    }

    pub fn is_integer(&self, term: &Term) -> bool {
        match term {
            Term::Variable(variable) => self.integers.contains(variable),
            _ => matches!(term, Term::Integer(_)),
        }
    }

    /// Notes that a term is an integer from here on.
    pub fn learn(&mut self, term: &Term) {
        if let &Term::Variable(variable) = term
            && self.integers.insert(variable)
        {
            self.trail.push(variable);
        }
    }

    pub fn temporary(&mut self, name: &str) -> Term {
        self.variables.push(Declaration { name: name.to_owned(), owner: self.routine, uses: 0 });
        Term::Variable(Variable(self.variables.len() - 1))
    }

    /// Does some work, and then takes back and gives what it learnt.
    pub fn branch<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Vec<Variable>) {
        let before = self.trail.len();
        let result = work(self);
        let learnt = self.trail.split_off(before);
        for variable in &learnt {
            self.integers.remove(variable);
        }
        (result, learnt)
    }

    /// Keeps what every branch learnt.
    fn join(&mut self, learnt: &[Vec<Variable>]) {
        let common =
            learnt[0].iter().filter(|it| learnt[1..].iter().all(|other| other.contains(it)));
        common.for_each(|&variable| self.learn(&Term::Variable(variable)));
    }

    fn goals(&mut self, goals: &[Goal]) -> Body {
        let mut body = Vec::new();
        goals.iter().for_each(|goal| self.goal(goal, &mut body));
        body
    }

    fn goal(&mut self, goal: &Goal, body: &mut Body) {
        let span = self.routines[self.routine.0].span;
        match goal {
            Goal::Fail => body.push(prolog::Goal::primitive("fail", [], span)),
            Goal::Cut => {
                let mark = self.cut_mark.take().unwrap_or_else(|| self.temporary("mark"));
                body.push(prolog::Goal::primitive(POSSIBLE, [mark.clone()], span));
                body.push(prolog::Goal::primitive("!", [], span));
                self.cut_mark = Some(mark);
            }
            Goal::Test(test) => self.test(test, body),
            Goal::Call(callee, arguments, span) => body.push(self.call(callee, arguments, *span)),
            Goal::Not(goals) => {
                let negated = self.branch(|this| this.goals(goals)).0;
                body.push(prolog::Goal::Not(self.checked(negated, SETTLED)))
            }
            Goal::Any(branches) => {
                let select = |goals: &Vec<Goal>| self.branch(|this| this.goals(goals));
                let (mut bodies, learnt): (Vec<_>, Vec<_>) = branches.iter().map(select).unzip();
                self.join(&learnt);
                match bodies.as_mut_slice() {
                    [only] => body.append(only),
                    _ => body.push(prolog::Goal::Any(bodies)),
                }
            }
            Goal::If(condition, [then, otherwise]) => {
                let arrow = if matches!(condition, Condition::Each(_)) { "*->" } else { "->" };
                let ([test, then], first) =
                    self.branch(|this| [this.condition(condition, body), this.goals(then)]);
                let (otherwise, second) = self.branch(|this| this.goals(otherwise));
                self.join(&[first, second]);
                body.push(prolog::Goal::If(arrow, [test, then, otherwise]));
            }
        }
    }

    /// A condition's goals. Any that must come before the conditional are added to `before`.
    fn condition(&mut self, condition: &Condition, before: &mut Body) -> Body {
        match condition {
            Condition::Logical(test) => self.logical_condition(test, before),
            Condition::First(goals) if let [Goal::Test(test)] = goals.as_slice() => {
                self.committed_condition(test, before)
            }
            Condition::First(goals) | Condition::Each(goals) => {
                let goals = self.goals(goals);
                self.checked(goals, POSSIBLE)
            }
        }
    }

    /// Goals whose success is taken for truth, followed by a check of what they leave waiting.
    pub fn checked(&mut self, mut goals: Body, check: &str) -> Body {
        let mut may_wait = false;
        each_term(&goals, &mut |goal| may_wait |= !is_plain_test(goal));
        if may_wait {
            let (mark, span) = (self.temporary("mark"), self.routines[self.routine.0].span);
            goals.insert(0, prolog::Goal::primitive(MARK, [mark.clone()], span));
            goals.push(prolog::Goal::primitive(check, [mark], span));
        }
        goals
    }

    fn call(&mut self, callee: &Callee, arguments: &[Term], span: Span) -> prolog::Goal {
        match callee {
            Callee::Runtime(name) => prolog::Goal::runtime(name, arguments, span),
            Callee::Closure => prolog::Goal::primitive("call", arguments, span),
            Callee::Prolog(module, name) => {
                let goal = Term::qualified(module, callable(name, arguments.to_vec()));
                prolog::Goal::Simple(goal, span, Target::Foreign)
            }
            &Callee::Routine(id) => {
                let role = self.routines[id.0].role;
                if let Role::Loop(states) = role {
                    return self.call_loop(id, arguments, states, span);
                }
                let target = if role.kind() == Some(Kind::Function) {
                    Target::Function
                } else {
                    Target::Other
                };
                prolog::Goal::Simple(self.predicates.goal(id, arguments), span, target)
            }
        }
    }
}
