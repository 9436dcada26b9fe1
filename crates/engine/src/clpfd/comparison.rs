//! `#=` and its kin, and the weighted sums that are compared in the same way.

use super::expression::{Flattener, Unknown};
use super::{Posted, add, as_integer, integer_term, require, solver, variable};
use crate::machine::Machine;
use crate::term::{Cell, atoms};
use knave_number::IBig;
use knave_solver::{Connective, Constraint, Linear, Relation, Var};

/// Says that `sign * (left - right) + gap` stands in `relation` to zero.
#[derive(Clone, Copy, PartialEq)]
pub struct Comparison {
    pub relation: Relation,
    sign: i8,
    gap: i8,
}

impl Comparison {
    pub fn named(name: &str) -> Option<Self> {
        let (relation, sign, gap) = match name {
            "#=" => (Relation::Equal, 1, 0),
            "#\\=" => (Relation::Different, 1, 0),
            "#=<" => (Relation::AtMost, 1, 0),
            "#<" => (Relation::AtMost, 1, 1),
            "#>=" => (Relation::AtMost, -1, 0),
            "#>" => (Relation::AtMost, -1, 1),
            _ => return None,
        };
        Some(Comparison { relation, sign, gap })
    }

    fn flatten(
        self,
        m: &mut Machine,
        left: impl Iterator<Item = (IBig, Cell)>,
        right: Cell,
        is_reified: bool,
    ) -> Posted<Flattener> {
        let mut flattener = Flattener::reified(is_reified);
        flattener.sum.constant = self.gap.into();
        for (weight, term) in left.chain([(IBig::NEG_ONE, right)]) {
            flattener.add(m, if self.sign > 0 { weight } else { -weight }, term)?;
        }
        Ok(flattener)
    }

    pub fn post(self, m: &mut Machine, left: Cell, right: Cell) -> Posted {
        let mirrored = Comparison { sign: -self.sign, ..self };
        if self.post_distance(m, left, right)? || mirrored.post_distance(m, right, left)? {
            return Ok(());
        }
        self.post_sum(m, [(IBig::ONE, left)].into_iter(), right)
    }

    /// Keeps two variables apart, if the comparison is of `abs(X - Y)` with a constant and does that.
    fn post_distance(self, m: &mut Machine, left: Cell, right: Cell) -> Posted<bool> {
        if let Some(outer) = left.as_compound().filter(|outer| outer.arity() == 1)
            && let Some([x, y]) = outer.argument(0).unpack(atoms::MINUS)
            && let Some(distance) = as_integer(right).filter(|distance| *distance >= IBig::ZERO)
            && (self.relation == Relation::Different
                || self.relation == Relation::AtMost && self.sign < 0)
            && x.is_var()
            && y.is_var()
            && m.text(outer.name()) == "abs"
        {
            let (left, right) = (variable(m, x)?, variable(m, y)?);
            if self.relation == Relation::AtMost {
                add(m, Constraint::Apart { left, right, distance: distance + self.gap })?;
                return Ok(true);
            }
            for offset in [-&distance, distance] {
                add(
                    m,
                    Constraint::Linear(Linear::new(
                        [(1, left), (-1, right)],
                        Relation::Different,
                        offset,
                    )),
                )?;
            }
            // The two count as one.
            [left, right].into_iter().for_each(|var| solver(m).add_degree(var, -1));
            return Ok(true);
        }
        Ok(false)
    }

    /// Compares a sum of weighted terms with `right`.
    pub fn post_sum(
        self,
        m: &mut Machine,
        left: impl Iterator<Item = (IBig, Cell)>,
        right: Cell,
    ) -> Posted {
        let mut flattener = self.flatten(m, left, right, false)?;
        let Flattener { sum, newest, .. } = &mut flattener;
        let is_equation = self.relation == Relation::Equal;
        match (&sum.terms[..], newest) {
            ([], None) => return require(self.relation.holds(&sum.constant, &IBig::ZERO)),
            ([(weight, Unknown::Term(term))], None) if is_equation && !weight.is_zero() => {
                require((&sum.constant % weight).is_zero())?;
                let value = integer_term(m, -&sum.constant / weight);
                return require(m.heap.unify(*term, value));
            }
            ([(a, x), (b, y)], newest)
                if is_equation && !a.is_zero() && (a + b).is_zero() && sum.constant.is_zero() =>
            {
                match (*x, *y, newest) {
                    (Unknown::Term(x), Unknown::Term(y), None) => {
                        variable(m, if y.is_attributed() { y } else { x })?;
                        return require(m.heap.unify(x, y));
                    }
                    (Unknown::Auxiliary(var), named, Some(Constraint::Function { result, .. }))
                    | (named, Unknown::Auxiliary(var), Some(Constraint::Function { result, .. }))
                        if var == *result =>
                    {
                        *result = named.variable(m)?;
                        return flattener.flush(m);
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        flattener.flush(m)?;
        let linear = flattener.sum.compare(m, self.relation)?;
        add(m, Constraint::Linear(linear))
    }

    /// Makes `truth` say whether both sides are defined and compare in this way.
    pub fn reify(self, m: &mut Machine, left: Cell, right: Cell, mut truth: Var) -> Posted {
        let mut flattener = self.flatten(m, [(IBig::ONE, left)].into_iter(), right, true)?;
        flattener.flush(m)?;
        for &defined in &flattener.conditions {
            let rest = solver(m).boolean();
            add(
                m,
                Constraint::Logic {
                    connective: Connective::And,
                    left: defined,
                    right: rest,
                    truth,
                },
            )?;
            truth = rest;
        }
        let linear = flattener.sum.compare(m, self.relation)?;
        match solver(m).small_value(truth) {
            Some(0) => add(m, Constraint::Linear(linear.negation())),
            _ => add(m, Constraint::ReifiedLinear { linear, truth }),
        }
    }
}
