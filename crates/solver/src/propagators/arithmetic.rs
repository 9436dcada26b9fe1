//! Reasoning about `z = x op y` for products, divisions, extremes and absolute values.
//!
//! Mostly on bounds. With a constant factor or divisor, and for an absolute value, each range of
//! one domain is mapped to the other, so holes carry over.

use super::pair::project_ranges;
use crate::store::{Conflict, Outcome, Store, Value, Var};

pub(super) struct Equation<'a, T> {
    pub store: &'a mut Store,
    pub x: Var,
    pub y: Var,
    pub z: Var,
    pub ranges: &'a mut Vec<(T, T)>,
}

type Range<T> = (T, T);

fn hull<T: Value>(a: Range<T>, b: Range<T>) -> Range<T> {
    (a.0.min(b.0), a.1.max(b.1))
}

fn mirror<T: Value>(range: &Range<T>) -> Range<T> {
    (range.1.negated(), range.0.negated())
}

/// The least and greatest value of a function that is monotone in each argument.
fn corners<T: Value>(a: &Range<T>, b: &Range<T>, function: impl Fn(&T, &T) -> T) -> Range<T> {
    let edge = |a: &T| {
        let (first, second) = (function(a, &b.0), function(a, &b.1));
        if first <= second { (first, second) } else { (second, first) }
    };
    hull(edge(&a.0), edge(&a.1))
}

/// The negative and the positive part of a range, where it has them.
fn signed_parts<T: Value>((min, max): &Range<T>) -> impl Iterator<Item = Range<T>> + use<T> {
    let negative = (min.clone(), max.clone().min(T::ONE.negated()));
    let positive = (min.clone().max(T::ONE), max.clone());
    [negative, positive].into_iter().filter(|(min, max)| min <= max)
}

/// The integers whose product with something in `factor`, which has one sign, can be in `product`.
fn cofactors<T: Value>(product: &Range<T>, factor: &Range<T>) -> Range<T> {
    if factor.1 < T::ZERO {
        return cofactors(&mirror(product), &mirror(factor));
    }
    let (least, greatest) = product;
    let min = least.ceiling_divide(if *least > T::ZERO { &factor.1 } else { &factor.0 });
    (min, greatest.floor_divide(if *greatest < T::ZERO { &factor.1 } else { &factor.0 }))
}

/// The dividends that give a quotient in `quotient` with a divisor in `divisor`, which has one sign.
fn dividends<T: Value>(quotient: &Range<T>, divisor: &Range<T>, floored: bool) -> Range<T> {
    if divisor.1 < T::ZERO {
        return mirror(&dividends(quotient, &mirror(divisor), floored));
    }
    let scaled = |value: T| corners(&(value.clone(), value), divisor, T::times);
    let (least, greatest) = quotient.clone();
    let min = match floored || least > T::ZERO {
        true => scaled(least).0,
        false => scaled(least.predecessor()).0.successor(),
    };
    let max = match floored || greatest >= T::ZERO {
        true => scaled(greatest.successor()).1.predecessor(),
        false => scaled(greatest).1,
    };
    (min, max)
}

/// The part of `divisor`, which has one sign, that can give such a quotient with such a dividend.
fn divisors<T: Value>(
    dividend: &Range<T>,
    divisor: &Range<T>,
    quotient: &Range<T>,
    floored: bool,
) -> Range<T> {
    if divisor.1 < T::ZERO {
        return mirror(&divisors(&mirror(dividend), &mirror(divisor), quotient, floored));
    }
    let (least, greatest) = quotient;
    // As in `dividends`, each end of the quotient gives `factor * divisor <= limit`.
    let from_least = match floored || *least > T::ZERO {
        true => (least.clone(), dividend.1.clone()),
        false => (least.predecessor(), dividend.1.predecessor()),
    };
    let from_greatest = match floored || *greatest >= T::ZERO {
        true => (greatest.successor().negated(), dividend.0.successor().negated()),
        false => (greatest.negated(), dividend.0.negated()),
    };
    let (mut min, mut max) = divisor.clone();
    for (factor, limit) in [from_least, from_greatest] {
        if factor.is_infinite() || limit.is_infinite() {
        } else if factor > T::ZERO {
            max = max.min(limit.floor_divide(&factor));
        } else if factor < T::ZERO {
            min = min.max(limit.negated().ceiling_divide(&factor.negated()));
        } else if limit < T::ZERO {
            max = T::ZERO;
        }
    }
    (min, max)
}

impl<T: Value> Equation<'_, T> {
    fn bounds(&self, var: Var) -> Range<T> {
        T::bounds(self.store, var)
    }

    fn restrict(&mut self, var: Var, (min, max): Range<T>) -> Outcome {
        T::restrict(self.store, var, min, max)
    }

    /// Keeps in `to` only the images of the ranges of `from`.
    fn map(&mut self, from: Var, to: Var, image: impl Fn(&Range<T>) -> Range<T>) -> Outcome {
        self.ranges.clear();
        T::append_ranges(self.store, from, self.ranges);
        self.ranges.iter_mut().for_each(|range| *range = image(range));
        T::keep(self.store, to, self.ranges)
    }

    /// Bounds `var` by the images of the two signed parts of `y`.
    fn restrict_by_sign(
        &mut self,
        var: Var,
        y: Var,
        image: impl Fn(&Range<T>) -> Range<T>,
    ) -> Outcome {
        let images = signed_parts(&self.bounds(y)).map(|part| image(&part));
        let range = images.filter(|(min, max)| min <= max).reduce(hull).ok_or(Conflict)?;
        self.restrict(var, range)
    }

    pub fn times(&mut self) -> Outcome {
        let Equation { x, y, z, .. } = *self;
        for (var, other) in [(x, y), (y, x)] {
            let factor = self.bounds(other);
            if factor.0 == factor.1 {
                if factor.0 == T::ZERO {
                    return self.store.fix(z, 0);
                }
                self.map(z, var, |range| cofactors(range, &factor))?;
                return self.map(var, z, |range| corners(range, &factor, T::times));
            }
        }
        self.restrict(z, corners(&self.bounds(x), &self.bounds(y), T::times))?;
        let (product, nonzero) = (self.bounds(z), !self.store.contains(z, 0));
        for (var, other) in [(x, y), (y, x)] {
            if nonzero {
                self.store.remove(other, 0)?;
            }
            if !self.store.contains(other, 0) {
                self.restrict_by_sign(var, other, |factor| cofactors(&product, factor))?;
            }
        }
        Ok(())
    }

    pub fn quotient(&mut self, floored: bool) -> Outcome {
        let Equation { x, y, z, .. } = *self;
        let divide = if floored { T::floor_divide } else { T::truncating_divide };
        let divisor = self.bounds(y);
        if divisor.0 == divisor.1 {
            self.map(x, z, |range| corners(range, &divisor, divide))?;
            return self.map(z, x, |range| dividends(range, &divisor, floored));
        }
        let dividend = self.bounds(x);
        self.restrict_by_sign(z, y, |divisor| corners(&dividend, divisor, divide))?;
        let quotient = self.bounds(z);
        self.restrict_by_sign(x, y, |divisor| dividends(&quotient, divisor, floored))?;
        let dividend = self.bounds(x);
        self.ranges.clear();
        self.ranges
            .extend(signed_parts(&divisor).map(|it| divisors(&dividend, &it, &quotient, floored)));
        T::keep(self.store, y, self.ranges)
    }

    /// Moves the bounds of `x` inward to values that are `residue` more than a multiple of `period`.
    fn align(&mut self, residue: &T, period: &T) -> Outcome {
        let (mut min, mut max) = self.bounds(self.x);
        if !min.is_infinite() {
            min = min.plus(&residue.minus(&min).modulo(period));
        }
        if !max.is_infinite() {
            max = max.minus(&max.minus(residue).modulo(period));
        }
        self.restrict(self.x, (min, max))
    }

    pub fn modulo(&mut self) -> Outcome {
        let Equation { x, y, z, .. } = *self;
        let (dividend, divisor) = (self.bounds(x), self.bounds(y));
        self.restrict(
            z,
            (divisor.0.successor().min(T::ZERO), divisor.1.predecessor().max(T::ZERO)),
        )?;
        if dividend.0 >= T::ZERO {
            T::at_most(self.store, z, dividend.1.clone())?;
        } else if dividend.1 <= T::ZERO {
            T::at_least(self.store, z, dividend.0.clone())?;
        }
        let (least, greatest) = self.bounds(z);
        if least > T::ZERO {
            T::at_least(self.store, y, least.successor())?;
        } else if greatest < T::ZERO {
            T::at_most(self.store, y, greatest.predecessor())?;
        }
        if divisor.0 != divisor.1 {
            return Ok(());
        }
        let period = dividend.0.floor_divide(&divisor.0);
        if !period.is_infinite() && period == dividend.1.floor_divide(&divisor.0) {
            return self.shift(period.times(&divisor.0));
        }
        if least == greatest { self.align(&least, &divisor.0.magnitude()) } else { Ok(()) }
    }

    pub fn remainder(&mut self) -> Outcome {
        let Equation { x, y, z, .. } = *self;
        let (dividend, divisor) = (self.bounds(x), self.bounds(y));
        let reach = divisor.0.magnitude().max(divisor.1.magnitude()).predecessor();
        self.restrict(z, (reach.negated(), reach))?;
        self.restrict(z, hull(dividend, (T::ZERO, T::ZERO)))?;
        let (least, greatest) = self.bounds(z);
        if least > T::ZERO {
            T::at_least(self.store, x, least.clone())?;
        } else if greatest < T::ZERO {
            T::at_most(self.store, x, greatest.clone())?;
        }
        if least == greatest && divisor.0 == divisor.1 {
            self.align(&least, &divisor.0.magnitude())?;
        }
        Ok(())
    }

    /// `x = z + offset`.
    fn shift(&mut self, offset: T) -> Outcome {
        project_ranges(self.store, self.z, self.x, false, &offset, self.ranges)?;
        project_ranges(self.store, self.x, self.z, false, &offset.negated(), self.ranges)
    }

    /// The maximum, or else the minimum, which is the maximum in a mirror.
    pub fn extreme(&mut self, maximum: bool) -> Outcome {
        let Equation { x, y, z, .. } = *self;
        let view = |range: Range<T>| if maximum { range } else { mirror(&range) };
        let (left, right) = (view(self.bounds(x)), view(self.bounds(y)));
        self.restrict(
            z,
            view((left.0.clone().max(right.0.clone()), left.1.clone().max(right.1.clone()))),
        )?;
        let (least, greatest) = view(self.bounds(z));
        for (var, own, other) in [(x, &left, &right), (y, &right, &left)] {
            self.restrict(var, view((own.0.clone(), greatest.clone())))?;
            if other.1 < least || other.1 <= own.0 {
                self.map(var, z, Clone::clone)?;
                self.map(z, var, Clone::clone)?;
            }
        }
        Ok(())
    }

    pub fn absolute(&mut self) -> Outcome {
        self.map(self.x, self.z, |(min, max)| {
            (min.clone().max(max.negated()).max(T::ZERO), max.clone().max(min.negated()))
        })?;
        self.ranges.clear();
        T::append_ranges(self.store, self.z, self.ranges);
        for place in 0..self.ranges.len() {
            self.ranges.push(mirror(&self.ranges[place]));
        }
        T::keep(self.store, self.x, self.ranges)
    }
}
