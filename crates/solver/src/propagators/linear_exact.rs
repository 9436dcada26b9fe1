//! Weighted sums with big or infinite bounds: as strong as `linear`, but exact and slow.

use super::{Propagator, Status, Watcher, pair};
use crate::agenda::Cost;
use crate::arithmetic::Arithmetic;
use crate::bound::Bound;
use crate::linear::{Linear, Relation};
use crate::store::{ANY, Outcome, Store, Var, require};
use knave_number::IBig;

/// A sum with a big coefficient or constant.
#[derive(Clone)]
pub(crate) struct BigSum {
    pub linear: Linear,
    pub truth: Option<Var>,
}

impl Propagator for BigSum {
    fn cost(&self) -> Cost {
        Cost::Linear
    }

    fn watch(&self, on: Watcher) {
        self.linear.terms.iter().map(|term| term.1).chain(self.truth).for_each(|var| on(var, ANY));
    }

    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        propagate(store, self.linear.clone(), self.truth)
    }
}

pub(super) fn propagate(
    store: &mut Store,
    mut linear: Linear,
    truth: Option<Var>,
) -> Outcome<Status> {
    linear.simplify(store);
    linear.reduce();
    match truth.map(|truth| (truth, store.value(truth))) {
        Some((_, Some(0))) => enforce(store, linear.negation()),
        Some((truth, None)) => match decision(store, &linear) {
            Some(holds) => store.fix(truth, holds.into()).map(|()| Status::Entailed),
            None if linear.terms.len() == 1 => Ok(Status::WantsHoles),
            None => Ok(Status::Stable),
        },
        _ => enforce(store, linear),
    }
}

/// The least and greatest value of a term.
fn range(store: &Store, (coefficient, var): &(IBig, Var)) -> (Bound, Bound) {
    let ((min, max), factor) = (store.exact_bounds(*var), Bound::Int(coefficient.clone()));
    let (a, b) = (min.times(&factor), max.times(&factor));
    if a <= b { (a, b) } else { (b, a) }
}

/// Whether a reduced constraint holds, if the domains decide that.
fn decision(store: &Store, linear: &Linear) -> Option<bool> {
    let ranges = linear.terms.iter().map(|term| range(store, term));
    let (min, max) = ranges
        .fold((Bound::ZERO, Bound::ZERO), |sum, term| (sum.0.plus(&term.0), sum.1.plus(&term.1)));
    let constant = Bound::Int(linear.constant.clone());
    let unequal = Some(linear.relation == Relation::Different);
    match (linear.relation, linear.terms.as_slice()) {
        (Relation::AtMost, _) => (max <= constant || constant < min).then_some(max <= constant),
        (relation, []) => Some(relation.holds(&min, &constant)),
        (_, [(sign, var)]) if !store.contains_exactly(*var, &(sign * &linear.constant)) => unequal,
        _ => unequal.filter(|_| constant < min || max < constant),
    }
}

fn enforce(store: &mut Store, mut linear: Linear) -> Outcome<Status> {
    if let Some(holds) = decision(store, &linear) {
        return require(holds).map(|()| Status::Entailed);
    }
    let is_unit = |coefficient: &IBig| coefficient.is_one() || *coefficient == IBig::NEG_ONE;
    let constant = &linear.constant;
    match (linear.relation, linear.terms.as_slice()) {
        (Relation::Equal, [(sign, var)]) => store.fix_exactly(*var, sign * constant)?,
        (Relation::Different, [(sign, var)]) => store.remove_exactly(*var, sign * constant)?,
        (Relation::Different, _) => return Ok(Status::Stable),
        (Relation::Equal, [(a, x), (b, y)]) if is_unit(a) && is_unit(b) => {
            pair::project_ranges(
                store,
                *y,
                *x,
                a == b,
                &Bound::Int(a * constant),
                &mut Vec::new(),
            )?;
            pair::project_ranges(
                store,
                *x,
                *y,
                a == b,
                &Bound::Int(b * constant),
                &mut Vec::new(),
            )?;
            return Ok(Status::WantsHoles);
        }
        (Relation::Equal, _) => {
            at_most(store, &linear)?;
            linear.terms.iter_mut().for_each(|(coefficient, _)| *coefficient = -&*coefficient);
            linear.constant = -linear.constant;
            at_most(store, &linear)?;
            return Ok(Status::Unsettled);
        }
        (Relation::AtMost, terms) => {
            at_most(store, &linear)?;
            return Ok(if terms.len() == 1 { Status::Entailed } else { Status::Stable });
        }
    }
    Ok(Status::Entailed)
}

/// Bounds each term by the constant less the least that the others can be.
fn at_most(store: &mut Store, linear: &Linear) -> Outcome {
    let mut slack = linear.constant.clone();
    let mut unbounded = None;
    for (place, term) in linear.terms.iter().enumerate() {
        match range(store, term).0 {
            Bound::Int(least) => slack -= least,
            _ if unbounded.is_some() => return Ok(()),
            _ => unbounded = Some(place),
        }
    }
    for term in &linear.terms[unbounded.map_or(0..linear.terms.len(), |place| place..place + 1)] {
        let own = range(store, term).0.integer().cloned().unwrap_or_default();
        let (most, coefficient) = (Bound::Int(&slack + own), Bound::Int(term.0.clone()));
        if coefficient > Bound::ZERO {
            store.restrict_exactly(term.1, Bound::Inf, most.floor_divide(&coefficient))?;
        } else {
            store.restrict_exactly(term.1, most.ceiling_divide(&coefficient), Bound::Sup)?;
        }
    }
    Ok(())
}
