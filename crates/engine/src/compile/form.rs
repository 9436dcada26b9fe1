//! The analysed form of a clause: a syntax tree with numbered variables and resolved goal names. It
//! does not refer to the heap or to instructions.

use crate::arithmetic::{Operator, Orders};
use crate::database::{Location, ProcedureId, Signature};
use crate::term::{Atom, Cell, Functor, Key, Record};
use knave_number::Function;
use std::sync::Arc;

pub struct Form {
    pub arguments: Vec<Pattern>,
    /// Set for a `=>` rule, whose head must match without binding the call's variables: the
    /// built-in that checks this for the parts of the head that are too large to be compiled.
    pub matcher: Option<&'static Signature>,
    pub body: Goal,
    pub variables: usize,
    pub location: Option<Location>,
}

/// A term in a clause. Its depth is bounded, so the compiler can recurse over it.
#[derive(Clone)]
pub enum Pattern {
    Variable(usize),
    /// An atom or small integer.
    Constant(Cell),
    /// A float or other boxed value of one word, with its index key.
    Boxed([Cell; 2], Key),
    Compound(Functor, Vec<Pattern>),
    /// A term that is too large to compile, and is copied from a record at run time. The record's
    /// roots are these variables and then the term.
    Template(Arc<Record>, Vec<usize>),
}

#[derive(Clone)]
pub enum Expression {
    /// A number, or a term to evaluate when the code runs.
    Term(Pattern),
    Operate(Operator, Box<[Expression; 2]>),
    Apply(Function, Functor, Vec<Expression>),
}

/// A goal that leaves no choice point, and binds nothing if it fails.
pub enum Test {
    Numerically(Orders, Expression, Expression),
    AsTerms(Orders, Pattern, Pattern),
    InClass(u64, Pattern),
    Differ(Pattern, Pattern),
}

pub enum Goal {
    Fail,
    Cut,
    Unify(Pattern, Pattern),
    Is(Pattern, Expression),
    Test(Test),
    Inline(&'static Signature, Atom, Vec<Pattern>),
    Call(ProcedureId, Vec<Pattern>),
    /// A conjunction; `true` if empty.
    All(Vec<Goal>),
    /// Disjunctions, if-then-elses and negations: branches, tried in order.
    Choice(Vec<Branch>),
    /// A goal that is opaque to cut: a cut inside it drops only the goal's own choice points.
    Opaque(Box<Goal>),
    /// Does nothing, but says that what follows is the source's `n`th goal of this name.
    From(Functor, u32),
}

pub struct Branch {
    pub guard: Guard,
    pub body: Goal,
}

pub enum Guard {
    None,
    /// The condition of `->`: its first answer commits to this branch.
    First(Goal),
    /// The condition of `*->`: an answer commits to this branch, but the condition can be retried.
    Each(Goal),
}

impl Pattern {
    pub fn key(&self) -> Option<Key> {
        match self {
            Pattern::Variable(_) => None,
            Pattern::Constant(constant) => Key::of(*constant),
            Pattern::Boxed(_, key) => Some(*key),
            Pattern::Compound(functor, _) => Some(Key(functor.header().0)),
            Pattern::Template(record, variables) => record.key(variables.len()),
        }
    }

    pub fn each_variable(&self, visit: &mut impl FnMut(usize)) {
        match self {
            Pattern::Variable(variable) => visit(*variable),
            Pattern::Constant(_) | Pattern::Boxed(..) => {}
            Pattern::Compound(_, arguments) => {
                arguments.iter().for_each(|it| it.each_variable(visit))
            }
            Pattern::Template(_, variables) => variables.iter().copied().for_each(visit),
        }
    }
}

impl Expression {
    pub fn each_variable(&self, visit: &mut impl FnMut(usize)) {
        match self {
            Expression::Term(term) => term.each_variable(visit),
            Expression::Operate(_, operands) => {
                operands.iter().for_each(|it| it.each_variable(visit))
            }
            Expression::Apply(_, _, operands) => {
                operands.iter().for_each(|it| it.each_variable(visit))
            }
        }
    }
}

impl Goal {
    pub const TRUE: Goal = Goal::All(Vec::new());

    pub fn if_then_else(condition: Goal, then: Goal, otherwise: Goal) -> Goal {
        Goal::Choice(vec![
            Branch { guard: Guard::First(condition), body: then },
            Branch { guard: Guard::None, body: otherwise },
        ])
    }

    pub fn not(goal: Goal) -> Goal {
        Goal::if_then_else(goal, Goal::Fail, Goal::TRUE)
    }

    pub fn is_true(&self) -> bool {
        match self {
            Goal::All(goals) => goals.iter().all(Goal::is_true),
            goal => matches!(goal, Goal::From(..)),
        }
    }

    /// The goals of a conjunction, without the marks of where they come from.
    pub fn conjuncts(&self) -> impl DoubleEndedIterator<Item = &Goal> + Clone {
        let goals = match self {
            Goal::All(goals) => goals,
            goal => std::slice::from_ref(goal),
        };
        goals.iter().filter(|goal| !matches!(goal, Goal::From(..)))
    }

    pub fn each_variable(&self, visit: &mut impl FnMut(usize)) {
        match self {
            Goal::Fail | Goal::Cut | Goal::From(..) => {}
            Goal::Unify(left, right)
            | Goal::Test(Test::AsTerms(_, left, right) | Test::Differ(left, right)) => {
                left.each_variable(visit);
                right.each_variable(visit);
            }
            Goal::Is(result, expression) => {
                result.each_variable(visit);
                expression.each_variable(visit);
            }
            Goal::Test(Test::Numerically(_, left, right)) => {
                left.each_variable(visit);
                right.each_variable(visit);
            }
            Goal::Test(Test::InClass(_, term)) => term.each_variable(visit),
            Goal::Inline(_, _, arguments) | Goal::Call(_, arguments) => {
                arguments.iter().for_each(|argument| argument.each_variable(visit));
            }
            Goal::All(goals) => goals.iter().for_each(|goal| goal.each_variable(visit)),
            Goal::Opaque(goal) => nested(|| goal.each_variable(visit)),
            Goal::Choice(branches) => nested(|| {
                for branch in branches {
                    if let Guard::First(guard) | Guard::Each(guard) = &branch.guard {
                        guard.each_variable(visit);
                    }
                    branch.body.each_variable(visit);
                }
            }),
        }
    }
}

/// Runs one level of the compiler's recursion over control constructs, on a stack that grows.
pub fn nested<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 << 10, 2 << 20, level)
}
