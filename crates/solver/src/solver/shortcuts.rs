//! Speeds up a propagation that takes far more steps than the model has propagators.
//!
//! There are two causes. The queue may be in a bad order, so that a bound crosses a long chain of
//! constraints in many small moves; running the propagators along the chain and back makes those
//! moves at once. Or a cycle such as `x > y, y > x` may shrink the domains a value at a time until
//! one is empty; Fourier-Motzkin elimination on a linear relaxation finds that conflict directly.

use super::{ConstraintId, Solver};
use crate::bound::Bound;
use crate::constraint::Constraint;
use crate::elimination::{Feasibility, Numbers, Row, eliminate};
use crate::linear::{Linear, Relation};
use crate::operation::Operation;
use crate::store::{Outcome, Var, require};
use knave_number::IBig;
use std::collections::{HashMap, HashSet};

/// A constraint on more variables than this is no link of a chain.
const LINK_VARIABLES: usize = 4;
/// How many constraints that have several cases are each tried case by case.
const MOST_SPLITS: usize = 4;

impl Solver {
    /// `busy` are the propagators that have run lately, and `work` is how many runs that was.
    pub(super) fn take_shortcuts(&mut self, busy: &[u32], work: usize) -> Outcome {
        let mut constraints: Vec<_> = busy.iter().map(|&it| self.owner_of(it)).collect();
        constraints.sort_unstable();
        constraints.dedup();
        require(!self.is_refuted(&constraints, work))?;
        let order = self.depth_first(&constraints);
        let sweeps = order.iter().rev().chain(&order);
        let propagators = sweeps.flat_map(|id| self.posted[id.0 as usize].propagators.clone());
        self.agenda.run_first(propagators);
        Ok(())
    }

    /// The small ones among `constraints`, which are sorted, each before those that it leads to.
    fn depth_first(&self, constraints: &[ConstraintId]) -> Vec<ConstraintId> {
        let (mut order, mut is_seen) = (Vec::new(), vec![false; constraints.len()]);
        let (mut pending, mut followed) = (constraints.to_vec(), HashSet::new());
        while let Some(id) = pending.pop() {
            let Ok(place) = constraints.binary_search(&id) else { continue };
            if std::mem::replace(&mut is_seen[place], true) {
                continue;
            }
            let mut vars = Vec::new();
            self.constraint(id).each_variable(|var| vars.push(var));
            if vars.len() <= LINK_VARIABLES {
                order.push(id);
                vars.retain(|&var| followed.insert(var));
                pending.extend(vars.into_iter().flat_map(|var| self.all_constraints_on(var)));
            }
        }
        order
    }

    fn is_refuted(&self, constraints: &[ConstraintId], work: usize) -> bool {
        let mut linears = Vec::new();
        constraints.iter().for_each(|&id| self.relax(self.constraint(id), &mut linears));
        if self.has_no_solution(&linears, work) {
            return true;
        }
        let splits = constraints.iter().filter_map(|&id| self.cases(self.constraint(id)));
        splits.take(MOST_SPLITS).any(|cases| {
            let share = work / cases.len();
            // Each case copies every row, so there must be work enough for that too.
            share >= linears.len()
                && cases.into_iter().all(|case| {
                    linears.push(case);
                    let is_refuted = self.has_no_solution(&linears, share);
                    linears.pop();
                    is_refuted
                })
        })
    }

    /// Equations of which `constraint` makes one hold, if it picks its result among variables.
    fn cases(&self, constraint: &Constraint) -> Option<Vec<Linear>> {
        let (options, result) = match *constraint {
            Constraint::Element { index, ref items, result } => {
                let places = self.domain(index);
                let open =
                    items.iter().zip(1..).filter(|&(_, place)| places.contains(&place.into()));
                (open.map(|(&item, _)| item).collect(), result)
            }
            Constraint::Function {
                operation: Operation::Maximum | Operation::Minimum,
                left,
                right,
                result,
            } => (vec![left, right], result),
            _ => return None,
        };
        let equation = |&option: &Var| Linear::new([(1, option), (-1, result)], Relation::Equal, 0);
        (options.len() > 1).then(|| options.iter().map(equation).collect())
    }

    fn has_no_solution(&self, linears: &[Linear], work: usize) -> bool {
        let mut columns: HashMap<Var, usize> = HashMap::new();
        let mut rows = Vec::new();
        let row = |terms, relation, bound: IBig| Row {
            terms,
            relation,
            bound: bound.into(),
            is_strict: false,
        };
        for Linear { terms, relation, constant } in linears.iter().cloned() {
            let mut column = |var: Var| {
                let next = columns.len();
                *columns.entry(var).or_insert_with(|| {
                    let (min, max) = self.bounds(var);
                    for (sign, bound) in [(IBig::NEG_ONE, min), (IBig::ONE, max)] {
                        let bound = bound.integer().map(|bound| bound * &sign);
                        rows.extend(bound.map(|it| row(vec![(next, sign)], Relation::AtMost, it)));
                    }
                    next
                })
            };
            let terms = terms.into_iter().map(|(weight, var)| (column(var), weight)).collect();
            rows.push(row(terms, relation, constant));
        }
        eliminate(&rows, columns.len(), Numbers::Integers, work) == Feasibility::Refuted
    }

    /// Adds linear constraints that `constraint` implies, given the domains.
    fn relax(&self, constraint: &Constraint, linears: &mut Vec<Linear>) {
        // `a * x + b * y <= constant`
        let mut at_most = |[(a, x), (b, y)]: [(IBig, Var); 2], constant: IBig| {
            linears.push(Linear::new([(a, x), (b, y)], Relation::AtMost, constant))
        };
        let mut ordered = |earlier: Var, later: Var, gap: IBig| {
            at_most([(IBig::ONE, earlier), (IBig::NEG_ONE, later)], -gap)
        };
        match *constraint {
            Constraint::Linear(ref linear) => linears.push(linear.clone()),
            Constraint::ReifiedLinear { ref linear, truth } => match self.small_value(truth) {
                Some(0) => linears.push(linear.clone().negation()),
                Some(_) => linears.push(linear.clone()),
                None => {}
            },
            Constraint::Same(left, right) => {
                linears.push(Linear::new([(1, left), (-1, right)], Relation::Equal, 0))
            }
            Constraint::Compare { order, left, right } => {
                let (least, greatest) = self.store.bounds(order);
                if greatest <= 0 {
                    ordered(left, right, (-greatest).into());
                }
                if least >= 0 {
                    ordered(right, left, least.into());
                }
            }
            Constraint::Lexicographic { ref left, ref right } => {
                let is_open = |&(&x, &y): &(&Var, &Var)| {
                    x != y && (!self.is_fixed(x) || self.value(x) != self.value(y))
                };
                if let Some((&x, &y)) = left.iter().zip(right).find(is_open) {
                    ordered(x, y, IBig::ZERO);
                }
            }
            Constraint::Element { index, ref items, result } => {
                if let Some(place) = self.small_value(index) {
                    self.relax(&Constraint::Same(items[place as usize - 1], result), linears);
                }
            }
            Constraint::Function { operation, left, right, result } => match operation {
                Operation::Maximum | Operation::Minimum => {
                    let is_maximum = operation == Operation::Maximum;
                    for (own, other) in [(left, right), (right, left)] {
                        let [lesser, greater] =
                            if is_maximum { [other, own] } else { [own, other] };
                        let [low, high] = if is_maximum { [own, result] } else { [result, own] };
                        ordered(low, high, IBig::ZERO);
                        // The other argument can pass this one by no more than the domains allow.
                        if let (Bound::Int(max), Bound::Int(min)) =
                            (self.bounds(lesser).1, self.bounds(greater).0)
                        {
                            ordered(high, low, (min - max).min(IBig::ZERO));
                        }
                    }
                }
                Operation::Modulo | Operation::Remainder
                    if self.store.min(left) >= 0 && self.store.min(right) > 0 =>
                {
                    ordered(result, left, IBig::ZERO);
                    ordered(result, right, IBig::ONE);
                    if self.store.max(left) < self.store.min(right) {
                        ordered(left, result, IBig::ZERO);
                    }
                }
                Operation::Absolute => {
                    for (sign, is_exact) in
                        [(1, self.store.min(left) >= 0), (-1, self.store.max(left) <= 0)]
                    {
                        let relation = if is_exact { Relation::Equal } else { Relation::AtMost };
                        linears.push(Linear::new([(sign, left), (-1, result)], relation, 0));
                    }
                }
                Operation::Times => {
                    for (var, factor) in [(left, right), (right, left)] {
                        if self.store.min(var) >= 0 || self.is_fixed(factor) {
                            let (min, max) = self.bounds(factor);
                            for (sign, bound) in [(IBig::ONE, min), (IBig::NEG_ONE, max)] {
                                if let Some(bound) = bound.integer() {
                                    at_most([(bound * &sign, var), (-sign, result)], IBig::ZERO);
                                }
                            }
                        }
                    }
                }
                Operation::Quotient | Operation::FloorQuotient
                    if let Some(divisor) = self.value(right).filter(|it| *it > IBig::ZERO) =>
                {
                    let rounds_down =
                        operation == Operation::FloorQuotient || self.store.min(left) >= 0;
                    let most = &divisor - IBig::ONE;
                    let excess = if rounds_down { IBig::ZERO } else { most.clone() };
                    at_most([(divisor.clone(), result), (IBig::NEG_ONE, left)], excess);
                    at_most([(IBig::ONE, left), (-divisor, result)], most);
                }
                _ => {}
            },
            _ => {}
        }
    }
}
