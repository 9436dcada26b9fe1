//! Reads and narrows any domain with big integers and infinities, where `i64` would not do.
//!
//! A domain is stored with big integers only while one of its ranges has a finite end that is not
//! small. After that it goes back to a cheaper form.

use super::broad::{BroadShape, is_small};
use super::{Conflict, FIXED, INF, LIMIT, Outcome, SUP, Store, Var};
use crate::bound::Bound;
use crate::domain::Domain;
use knave_number::IBig;

/// A domain with a finite bound that is not small.
#[derive(Clone)]
pub(super) enum Big {
    /// Kept once, where a set would hold it as both of its bounds.
    Value(IBig),
    /// Two values or more.
    Set(Domain),
}

pub(crate) fn small(value: &IBig) -> Option<i64> {
    i64::try_from(value).ok().filter(|&value| is_small(value))
}

/// How a cell holds `bound`, unless it is big.
fn narrow_bound(bound: &Bound) -> Option<i64> {
    match bound {
        Bound::Inf => Some(INF),
        Bound::Int(value) => small(value),
        Bound::Sup => Some(SUP),
    }
}

fn widen_bound(bound: i64) -> Bound {
    match bound {
        INF => Bound::Inf,
        SUP => Bound::Sup,
        value => value.into(),
    }
}

pub(super) fn widen(ranges: impl Iterator<Item = (i64, i64)>) -> Domain {
    Domain::from_ranges(ranges.map(|(min, max)| (widen_bound(min), widen_bound(max))).collect())
}

/// The domain's ranges as the store holds them, unless it has a big bound.
pub(crate) fn narrow(domain: &Domain) -> Option<Vec<(i64, i64)>> {
    domain
        .ranges()
        .iter()
        .map(|(min, max)| Some((narrow_bound(min)?, narrow_bound(max)?)))
        .collect()
}

impl Store {
    fn big_domain(&self, var: Var) -> Option<&Big> {
        match (self.word(var), self.shape(var)) {
            (None, BroadShape::Big { index }) => Some(&self.big[index]),
            _ => None,
        }
    }

    /// Whether the `i64` view hides a finite bound of one of the variable's ranges.
    pub fn is_big(&self, var: Var) -> bool {
        self.big_domain(var).is_some()
    }

    pub fn is_finite(&self, var: Var) -> bool {
        self.is_narrow(var)
            || self.big_domain(var).is_some_and(|big| match big {
                Big::Value(_) => true,
                Big::Set(set) => {
                    set.bounds().is_some_and(|(min, max)| min.is_finite() && max.is_finite())
                }
            })
    }

    /// Whether the variable has one value, of any size.
    #[inline]
    pub fn is_fixed(&self, var: Var) -> bool {
        self.word(var).map_or_else(|| self.big_value(var).is_some(), |word| word == 1)
    }

    fn big_value(&self, var: Var) -> Option<&IBig> {
        match self.big_domain(var)? {
            Big::Value(value) => Some(value),
            Big::Set(_) => None,
        }
    }

    pub fn exact_value(&self, var: Var) -> Option<IBig> {
        self.value(var).map(IBig::from).or_else(|| self.big_value(var).cloned())
    }

    pub fn exact_bounds(&self, var: Var) -> (Bound, Bound) {
        match self.big_domain(var) {
            Some(Big::Value(value)) => (value.clone().into(), value.clone().into()),
            Some(Big::Set(set)) if let Some((min, max)) = set.bounds() => {
                (min.clone(), max.clone())
            }
            _ => (widen_bound(self.min(var)), widen_bound(self.max(var))),
        }
    }

    pub fn exact_size(&self, var: Var) -> Bound {
        if self.is_narrow(var) {
            Bound::Int(self.size(var).into())
        } else {
            self.domain(var).size()
        }
    }

    pub fn domain(&self, var: Var) -> Domain {
        match self.big_domain(var) {
            Some(Big::Value(value)) => Domain::from_values([value.clone()]),
            Some(Big::Set(set)) => set.clone(),
            None => widen(self.ranges(var)),
        }
    }

    pub fn contains_exactly(&self, var: Var, value: &IBig) -> bool {
        match (self.big_domain(var), small(value)) {
            (Some(Big::Value(only)), _) => only == value,
            (Some(Big::Set(set)), _) => set.contains(value),
            (None, Some(value)) => self.contains(var, value),
            (None, None) if *value < IBig::ZERO => self.min(var) == INF,
            (None, None) => self.max(var) == SUP,
        }
    }

    pub(super) fn wide_restrict(&mut self, var: Var, min: i64, max: i64) -> Outcome {
        let min = if min == i64::MIN { Bound::Inf } else { min.into() };
        let max = if max == i64::MAX { Bound::Sup } else { max.into() };
        self.restrict_exactly(var, min, max)
    }

    pub fn restrict_exactly(&mut self, var: Var, min: Bound, max: Bound) -> Outcome {
        let (old_min, old_max) = self.exact_bounds(var);
        if min <= old_min && max >= old_max {
            return Ok(());
        }
        let (min, max) = (min.max(old_min), max.min(old_max));
        match (narrow_bound(&min), narrow_bound(&max)) {
            (Some(SUP), _) | (_, Some(INF)) => Err(Conflict),
            (Some(min), Some(max)) if self.word(var).is_some() => self.restrict(var, min, max),
            (Some(min), Some(max)) if !self.is_big(var) => self.move_bounds(var, min, max),
            _ => self.keep_domain(var, &Domain::interval(min, max)),
        }
    }

    pub fn fix_exactly(&mut self, var: Var, value: IBig) -> Outcome {
        match small(&value) {
            Some(value) => self.fix(var, value),
            None if !self.contains_exactly(var, &value) => Err(Conflict),
            None if self.is_fixed(var) => Ok(()),
            None => {
                let view = if value > IBig::ZERO { (LIMIT + 1, SUP) } else { (INF, -LIMIT - 1) };
                self.set_big(var, view, Big::Value(value));
                Ok(())
            }
        }
    }

    pub fn remove_exactly(&mut self, var: Var, value: IBig) -> Outcome {
        match small(&value) {
            Some(value) => self.remove(var, value),
            None => self.keep_domain(var, &Domain::from_values([value]).complement()),
        }
    }

    pub fn keep_domain(&mut self, var: Var, kept: &Domain) -> Outcome {
        let old = self.domain(var);
        let domain = old.intersection(kept);
        if domain == old {
            return Ok(());
        }
        if let Some(ranges) = narrow(&domain) {
            return match self.word(var) {
                Some(_) => self.keep_ranges(var, &ranges),
                None => self.set_ranges(var, &ranges),
            };
        }
        let (min, max) = domain.bounds().ok_or(Conflict)?;
        let is_positive = |bound: &Bound| *bound > Bound::from(0);
        let low = narrow_bound(min).unwrap_or(if is_positive(min) { LIMIT + 1 } else { INF });
        let high = narrow_bound(max).unwrap_or(if is_positive(max) { SUP } else { -LIMIT - 1 });
        let big = match min.integer() {
            Some(value) if min == max => Big::Value(value.clone()),
            _ => Big::Set(domain),
        };
        self.set_big(var, (low, high), big);
        Ok(())
    }

    /// Replaces a domain by a smaller one, whose `i64` view is `low..=high`.
    fn set_big(&mut self, var: Var, (low, high): (i64, i64), big: Big) {
        let events = if matches!(big, Big::Value(_)) { FIXED } else { 0 };
        let index = match self.shape(var) {
            BroadShape::Big { index } if self.marks.last().is_none_or(|mark| index >= mark.big) => {
                self.big[index] = big;
                index
            }
            _ => {
                self.big.push(big);
                self.big.len() - 1
            }
        };
        self.broad_commit(var, low, high, BroadShape::Big { index }.pack());
        self.cells[var.index()].events |= events;
    }
}
