//! Every constraint that can be posted, and what it means: [`Constraint::holds`] is the
//! definition that the propagators are tested against.

use crate::domain::Domain;
use crate::globals::{Global, all_pairs};
use crate::linear::{Linear, Relation};
use crate::measure::DISEQUALITIES;
use crate::operation::Operation;
use crate::propagators::automaton::Automaton;
use crate::propagators::cumulative::Task;
use crate::propagators::logic::Connective;
use crate::propagators::table::Table;
use crate::store::Var;
use knave_number::IBig;
use std::sync::Arc;

/// A `truth` or `defined` variable is 1 for true and 0 for false. Places count from 1.
#[derive(Clone, Debug)]
pub enum Constraint {
    Linear(Linear),
    /// Two names for one variable.
    Same(Var, Var),
    Function {
        operation: Operation,
        left: Var,
        right: Var,
        result: Var,
    },
    /// `defined` says whether the function has a value; `result` is that value, or else 0.
    PartialFunction {
        operation: Operation,
        left: Var,
        right: Var,
        result: Var,
        defined: Var,
    },
    /// `|left - right| >= distance`.
    Apart {
        left: Var,
        right: Var,
        distance: IBig,
    },
    ReifiedLinear {
        linear: Linear,
        truth: Var,
    },
    ReifiedMember {
        var: Var,
        domain: Domain,
        truth: Var,
    },
    Logic {
        connective: Connective,
        left: Var,
        right: Var,
        truth: Var,
    },
    /// `order` is -1, 0 or 1 as `left` is below, at or above `right`.
    Compare {
        order: Var,
        left: Var,
        right: Var,
    },
    /// Acts only when a variable is fixed.
    AllDifferent(Vec<Var>),
    /// Removes every value that is in no solution.
    AllDistinct(Vec<Var>),
    Element {
        index: Var,
        items: Vec<Var>,
        result: Var,
    },
    /// Each variable is one of the keys, which differ, and each key occurs as often as its count.
    /// With `by_flow`, values that fit no distribution are removed too.
    Cardinality {
        vars: Vec<Var>,
        counts: Vec<(IBig, Var)>,
        by_flow: bool,
    },
    /// The variables are a row of the table.
    Tuple {
        vars: Vec<Var>,
        table: Arc<Table>,
    },
    /// The tasks that run at any one time use at most `limit`. Neither durations nor uses are negative.
    Cumulative {
        tasks: Vec<Task>,
        limit: IBig,
    },
    Accepts {
        vars: Vec<Var>,
        automaton: Arc<Automaton>,
    },
    /// `left` is lexicographically at most `right`, which is as long.
    Lexicographic {
        left: Vec<Var>,
        right: Vec<Var>,
    },
    Global(Global),
    /// Always holds, and has [`Solver::next_noticed`](crate::Solver::next_noticed) report each
    /// change to the variable's domain.
    Watch(Var),
}

/// Calls `$visit` on each place in a constraint that holds a variable, by the same kind of
/// reference that `$constraint` is.
macro_rules! each_place {
    ($constraint:expr, $visit:ident) => {
        match $constraint {
            Self::Linear(Linear { terms, .. }) => {
                for (_, var) in terms {
                    $visit(var);
                }
            }
            Self::ReifiedLinear { linear: Linear { terms, .. }, truth } => {
                for (_, var) in terms {
                    $visit(var);
                }
                $visit(truth);
            }
            Self::Watch(var) => $visit(var),
            Self::Same(first, second)
            | Self::Apart { left: first, right: second, .. }
            | Self::ReifiedMember { var: first, truth: second, .. } => {
                [first, second].into_iter().for_each($visit)
            }
            Self::Function { operation, left, result, .. } if operation.is_unary() => {
                [left, result].into_iter().for_each($visit)
            }
            Self::Function { left, right, result: third, .. }
            | Self::Logic { left, right, truth: third, .. }
            | Self::Compare { left, right, order: third } => {
                [left, right, third].into_iter().for_each($visit)
            }
            Self::PartialFunction { left, right, result, defined, .. } => {
                [left, right, result, defined].into_iter().for_each($visit)
            }
            Self::AllDifferent(vars)
            | Self::AllDistinct(vars)
            | Self::Tuple { vars, .. }
            | Self::Accepts { vars, .. }
            | Self::Global(Global { vars, .. }) => IntoIterator::into_iter(vars).for_each($visit),
            Self::Element { index, items, result } => {
                [index, result].into_iter().chain(items).for_each($visit)
            }
            Self::Cardinality { vars, counts, .. } => {
                IntoIterator::into_iter(vars).for_each(&mut $visit);
                for (_, count) in counts {
                    $visit(count);
                }
            }
            Self::Cumulative { tasks, .. } => {
                for Task { start, duration, usage } in tasks {
                    [start, duration, usage].into_iter().for_each(&mut $visit);
                }
            }
            Self::Lexicographic { left, right } => {
                [left, right].into_iter().flatten().for_each($visit)
            }
        }
    };
}

impl Constraint {
    /// Calls `visit` on each place that holds a variable.
    pub fn each_variable(&self, mut visit: impl FnMut(Var)) {
        let mut visit = |var: &Var| visit(*var);
        each_place!(self, visit);
    }

    /// The same constraint on other variables.
    pub fn renamed(&self, new_name: impl Fn(Var) -> Var) -> Constraint {
        let mut copy = self.clone();
        let mut rename = |var: &mut Var| *var = new_name(*var);
        each_place!(&mut copy, rename);
        if let Self::Function { operation, left, right, .. } = &mut copy
            && operation.is_unary()
        {
            *right = *left;
        }
        copy
    }

    /// Its name in the profile, which is that of its predicate in `library(clpfd)`.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Linear(linear) => match linear.relation {
                Relation::Equal => "#=/2 (linear)",
                Relation::Different => "#\\=/2 (linear)",
                Relation::AtMost => "#=</2 (linear)",
            },
            Self::Same(..) => "=/2 (two constrained variables)",
            Self::Function { operation, .. } | Self::PartialFunction { operation, .. } => {
                match operation {
                    Operation::Times => "#=/2 (product)",
                    Operation::Absolute => "#=/2 (abs)",
                    Operation::Minimum | Operation::Maximum => "#=/2 (min, max)",
                    Operation::Modulo | Operation::Remainder => "#=/2 (mod, rem)",
                    _ => "#=/2 (other functions)",
                }
            }
            Self::Apart { .. } => "#>=/2 (distance)",
            Self::ReifiedLinear { .. } | Self::ReifiedMember { .. } => "#<==>/2 (reification)",
            Self::Logic { .. } => "#\\//2 (connectives)",
            Self::Watch(_) => "propagators in Prolog",
            Self::Compare { .. } => "zcompare/3",
            Self::AllDifferent(_) => DISEQUALITIES,
            Self::AllDistinct(_) => "all_distinct/1",
            Self::Element { .. } => "element/3",
            Self::Cardinality { .. } => "global_cardinality/2",
            Self::Tuple { .. } => "tuples_in/2",
            Self::Cumulative { .. } => "cumulative/2",
            Self::Accepts { .. } => "automaton/3",
            Self::Lexicographic { .. } => "lex_chain/1",
            Self::Global(global) => global.definition.indicator,
        }
    }

    /// Whether the constraint is true when each variable has its `value`.
    pub fn holds(&self, value: &dyn Fn(Var) -> IBig) -> bool {
        let values = |vars: &[Var]| vars.iter().map(|&var| value(var)).collect::<Vec<_>>();
        let says = |truth: &Var, fact: bool| value(*truth) == IBig::from(fact);
        let place = |var: Var| usize::try_from(value(var) - IBig::ONE).ok();
        match self {
            Self::Linear(linear) => linear.holds(value),
            Self::Same(left, right) => value(*left) == value(*right),
            Self::Function { operation, left, right, result } => {
                operation.apply(&value(*left), &value(*right)) == Ok(value(*result))
            }
            Self::PartialFunction { operation, left, right, result, defined } => {
                let outcome = operation.apply(&value(*left), &value(*right));
                says(defined, outcome.is_ok()) && value(*result) == outcome.unwrap_or_default()
            }
            Self::Apart { left, right, distance } => {
                let difference = value(*left) - value(*right);
                difference >= *distance || -difference >= *distance
            }
            Self::ReifiedLinear { linear, truth } => says(truth, linear.holds(value)),
            Self::ReifiedMember { var, domain, truth } => {
                says(truth, domain.contains(&value(*var)))
            }
            Self::Logic { connective, left, right, truth } => {
                let (a, b) = (says(left, true), says(right, true));
                says(left, a) && says(right, b) && says(truth, connective.apply(a, b))
            }
            Self::Compare { order, left, right } => {
                value(*order) == (value(*left) - value(*right)).signum()
            }
            Self::AllDifferent(vars) | Self::AllDistinct(vars) => {
                all_pairs(vars.len(), |a, b| value(vars[a]) != value(vars[b]))
            }
            Self::Element { index, items, result } => {
                let item = place(*index).and_then(|place| items.get(place));
                item.is_some_and(|&item| value(item) == value(*result))
            }
            Self::Cardinality { vars, counts, .. } => {
                let values = values(vars);
                let count = |key: &IBig| values.iter().filter(|&other| other == key).count();
                counts.iter().all(|(key, var)| value(*var) == count(key).into())
                    && counts.iter().map(|(key, _)| count(key)).sum::<usize>() == vars.len()
            }
            Self::Tuple { vars, table } => table.rows().contains(&values(vars)),
            Self::Cumulative { tasks, limit } => {
                let load = |time: IBig| -> IBig {
                    let runs = |task: &&Task| {
                        value(task.start) <= time && time < value(task.start) + value(task.duration)
                    };
                    tasks.iter().filter(runs).map(|task| value(task.usage)).sum()
                };
                tasks.iter().all(|task| {
                    value(task.duration).min(value(task.usage)) >= IBig::ZERO
                        && load(value(task.start)) <= *limit
                })
            }
            Self::Accepts { vars, automaton } => automaton.accepts(&values(vars)),
            Self::Lexicographic { left, right } => values(left) <= values(right),
            Self::Global(global) => (global.definition.holds)(global, value),
            Self::Watch(_) => true,
        }
    }
}
