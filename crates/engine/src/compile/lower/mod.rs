//! Lowering: turns a clause's analysed form into operations.
//!
//! It follows each path through the clause, tracking which Prolog variables have a value so far. So
//! a variable's first occurrence often needs no code: it only names a value that already exists.

mod control;
mod terms;

use super::form::{Form, Goal, Pattern, nested};
use super::operation::{Body, Operation, Target, Value, Variable};
use crate::database::Signature;

pub fn lower(form: &Form, optimise: bool) -> Body {
    let arity = form.arguments.len();
    let mut remaining = vec![0; form.variables];
    form.body.each_variable(&mut |variable| remaining[variable] += 1);
    let barrier = arity as Variable;
    let mut lowerer = Lowerer {
        operations: vec![Operation::SaveBarrier(barrier)],
        values: vec![None; form.variables],
        named: Vec::new(),
        remaining,
        renamed: (0..=barrier).collect(),
        jumped_to: Vec::new(),
        path: Path { reachable: true, may_have_woken: false, barrier_intact: true },
        barrier,
        cut_to: barrier,
        in_head: true,
        matcher: form.matcher,
        optimise,
    };
    // Naming arguments first lets a compound that mentions one use it as it is.
    let (plain, others): (Vec<_>, Vec<_>) = form
        .arguments
        .iter()
        .zip(0..)
        .partition(|(pattern, _)| matches!(pattern, Pattern::Variable(_)));
    for (pattern, argument) in plain.into_iter().chain(others) {
        if form.matcher.is_some() {
            lowerer.subsume(Value::Variable(argument), pattern);
        } else {
            lowerer.get(Value::Variable(argument), pattern);
        }
    }
    lowerer.goal(&form.body, true);

    let Lowerer { mut operations, renamed, jumped_to, .. } = lowerer;
    for operation in &mut operations {
        operation.each_variable(&mut |variable, _| {
            while renamed[*variable as usize] != *variable {
                *variable = renamed[*variable as usize];
            }
        });
    }
    Body { operations, arity, variables: renamed.len(), labels: jumped_to.len() }
}

/// What is known at a point on one path.
#[derive(Clone, Copy)]
struct Path {
    reachable: bool,
    /// Whether something may have been bound since hooks last had the chance to run.
    may_have_woken: bool,
    /// Whether the machine's cut barrier is still this clause's.
    barrier_intact: bool,
}

struct Lowerer {
    operations: Vec<Operation>,
    /// The value of each Prolog variable that has one on this path.
    values: Vec<Option<Value>>,
    /// Those variables in order, so that a branch can take back its own.
    named: Vec<usize>,
    /// How often each Prolog variable occurs in the goals not yet lowered.
    remaining: Vec<usize>,
    /// For each variable, the one that it is merged into, or itself.
    renamed: Vec<Variable>,
    /// For each label, whether anything goes there.
    jumped_to: Vec<bool>,
    path: Path,
    barrier: Variable,
    /// The saved choice point that a cut here goes back to.
    cut_to: Variable,
    /// Whether only unifications have come so far, which count as part of the head.
    in_head: bool,
    matcher: Option<&'static Signature>,
    optimise: bool,
}

impl Lowerer {
    fn variable(&mut self) -> Variable {
        self.renamed.push(self.renamed.len() as Variable);
        self.renamed.len() as Variable - 1
    }

    fn label(&mut self) -> usize {
        self.jumped_to.push(false);
        self.jumped_to.len() - 1
    }

    fn name(&mut self, variable: usize, value: Value) {
        self.values[variable] = Some(value);
        self.named.push(variable);
    }

    fn push(&mut self, operation: Operation) {
        use Operation::*;
        if !self.path.reachable {
            return;
        }
        if let Branch { otherwise: Some(label), .. } | Jump(Some(label)) | Fork(label) = operation {
            self.jumped_to[label] = true;
        }
        match operation {
            Unify(..) | Get { .. } | Inline { .. } | Select { .. } => {
                self.path.may_have_woken = true
            }
            Wake => self.path.may_have_woken = false,
            Call { last: true, .. } | Proceed | Jump(_) => self.path.reachable = false,
            Call { .. } | Join => {
                (self.path.may_have_woken, self.path.barrier_intact) = (false, false)
            }
            _ => {}
        }
        self.operations.push(operation);
    }

    /// Pushes an operation that sets a new variable.
    fn compute(&mut self, operation: impl FnOnce(Variable) -> Operation) -> Variable {
        let variable = self.variable();
        self.push(operation(variable));
        variable
    }

    fn place(&mut self, label: usize) {
        self.path.reachable |= self.jumped_to[label];
        self.push(Operation::Label(label));
    }

    /// Runs any woken goals, before an operation that could observe whether they have run.
    fn wake(&mut self) {
        if self.path.may_have_woken {
            self.push(Operation::Wake);
        }
    }

    fn jump(&mut self, to: Target) {
        self.push(Operation::Jump(to));
    }

    /// Lowers a goal. If it is the `last` of the clause, every path through it leaves the clause.
    fn goal(&mut self, goal: &Goal, last: bool) {
        match goal {
            Goal::All(goals) => {
                let end = goals.iter().rposition(|goal| !goal.is_true()).map_or(0, |at| at + 1);
                for (position, goal) in goals[..end].iter().enumerate() {
                    self.goal(goal, last && position + 1 == end);
                }
            }
            Goal::Choice(branches) => nested(|| self.choice(branches, last)),
            Goal::Opaque(goal) => nested(|| self.opaque(goal, last)),
            _ => {
                self.simple_goal(goal, last);
                self.passed(goal);
            }
        }
        if last {
            self.push(Operation::Proceed);
        }
    }

    fn passed(&mut self, goal: &Goal) {
        goal.each_variable(&mut |variable| self.remaining[variable] -= 1);
    }

    fn simple_goal(&mut self, goal: &Goal, last: bool) {
        match goal {
            Goal::From(..) => {}
            Goal::Unify(left, right) if self.in_head || self.is_new(left) || self.is_new(right) => {
            }
            Goal::Call(..) => self.in_head = false,
            _ => {
                self.in_head = false;
                self.wake();
            }
        }
        match goal {
            Goal::Fail => self.jump(None),
            Goal::Cut => {
                let intact = self.cut_to == self.barrier && self.path.barrier_intact;
                self.push(Operation::Cut((!intact).then_some(self.cut_to)));
            }
            Goal::Unify(left, right) => self.unify(left, right),
            Goal::Is(result, expression) => {
                let value = self.number(expression);
                self.get(value, result);
            }
            Goal::Test(test) => self.test(test, None),
            Goal::Inline(builtin, _, arguments) if self.as_function(builtin.name, arguments) => {}
            Goal::Inline(builtin, module, arguments) => {
                let values = arguments.iter().map(|it| self.put(it)).collect();
                let values = self.in_variables(values);
                self.push(Operation::Inline { builtin, module: *module, values });
            }
            Goal::Call(procedure, arguments) => {
                let values = arguments.iter().map(|argument| self.put(argument)).collect();
                self.push(Operation::Call { procedure: *procedure, values, last });
            }
            Goal::From(functor, earlier) => self.push(Operation::From(*functor, *earlier)),
            Goal::All(_) | Goal::Choice(_) | Goal::Opaque(_) => unreachable!("not a simple goal"),
        }
    }
}
