//! Bounds reasoning about `z = x ^ y` and `z = x >> y`. Powers outgrow any fixed width, so only squares have a
//! path on machine integers.

use crate::arithmetic::Arithmetic;
use crate::bound::Bound;
use crate::operation::{bit_length, power};
use crate::store::{Outcome, Store, Value, Var};
use knave_number::IBig;

/// A bound with more bits than this costs more than it is worth.
const BOUND_BITS: usize = 1 << 14;

/// `base ^ exponent` for an exponent that is not negative, unless it is infinite or huge.
fn raised(base: &Bound, exponent: &Bound) -> Option<Bound> {
    power(base.integer()?, exponent.integer()?, BOUND_BITS).ok().map(Bound::Int)
}

/// The greatest integer whose `degree`th power is at most `value`. The degree is odd if the
/// value is negative.
fn floor_root(value: &Bound, degree: usize) -> Bound {
    let Bound::Int(number) = value else { return value.clone() };
    if *number < IBig::ZERO {
        floor_root(&value.negated().predecessor(), degree).successor().negated()
    } else if degree >= bit_length(number) {
        Bound::Int(number.signum())
    } else {
        Bound::Int(number.nth_root(degree))
    }
}

fn ceiling_root(value: &Bound, degree: usize) -> Bound {
    floor_root(&value.predecessor(), degree).successor()
}

/// The greatest exponent that keeps `base`, at least 2, within `value`; -1 if there is none.
fn floor_log(value: &Bound, base: &Bound) -> Bound {
    let (Bound::Int(value), Bound::Int(base)) = (value, base) else { return value.clone() };
    if *value < IBig::ONE {
        return Bound::from(-1);
    }
    let (mut low, mut high) = (0, bit_length(value) / (bit_length(base) - 1) + 1);
    while high - low > 1 {
        let middle = low.midpoint(high);
        if base.pow(middle) <= *value { low = middle } else { high = middle }
    }
    Bound::Int(low.into())
}

pub(super) fn narrow(store: &mut Store, x: Var, y: Var, z: Var) -> Outcome {
    if store.value(x) == Some(1) || store.value(y) == Some(0) {
        return store.fix(z, 1);
    }
    if let Some(degree) = store.value(y).and_then(|degree| usize::try_from(degree).ok()) {
        return fixed_exponent(store, x, degree, z);
    }
    if store.max(y) < 0 {
        store.keep_ranges(x, &[(-1, -1), (1, 1)])?;
    } else if !store.contains(x, 1) && !store.contains(x, -1) {
        store.raise_min(y, 0)?;
    }
    let ((x_min, x_max), (y_min, y_max)) = (store.exact_bounds(x), store.exact_bounds(y));
    let largest = x_min.magnitude().max(x_max.magnitude()).max(Bound::ONE);
    let reach = match largest == Bound::ONE {
        true => Bound::ONE,
        false => raised(&largest, &y_max.max(Bound::ZERO)).unwrap_or(Bound::Sup),
    };
    if x_min <= Bound::ZERO {
        let least = if x_min == Bound::ZERO { Bound::ZERO } else { reach.negated() };
        return store.restrict_exactly(z, least, reach);
    }
    let least = raised(&x_min, &y_min.clone().max(Bound::ZERO)).unwrap_or(Bound::ONE);
    store.restrict_exactly(z, least, reach)?;
    let (z_min, z_max) = store.exact_bounds(z);
    if x_min > Bound::ONE {
        Bound::at_most(store, y, floor_log(&z_max, &x_min))?;
    }
    if x_max > Bound::ONE && x_max.is_finite() && z_min > Bound::ONE {
        Bound::at_least(store, y, floor_log(&z_min.predecessor(), &x_max).successor())?;
    }
    match y_min.integer().and_then(|degree| usize::try_from(degree).ok()) {
        Some(degree @ 1..) => Bound::at_most(store, x, floor_root(&z_max, degree)),
        _ => Ok(()),
    }
}

/// `z = x ^ 2`, where the squares of `x` are small.
pub(super) fn square(store: &mut Store, x: Var, z: Var) -> Outcome {
    let (min, max) = store.bounds(x);
    store.restrict(z, min.max(-max).max(0).pow(2), max.max(-min).pow(2))?;
    let (least, greatest) = store.bounds(z);
    store.restrict(x, -greatest.isqrt(), greatest.isqrt())?;
    match (least - 1).checked_isqrt() {
        Some(too_near) => store.remove_range(x, -too_near, too_near),
        None => Ok(()),
    }
}

fn fixed_exponent(store: &mut Store, x: Var, degree: usize, z: Var) -> Outcome {
    let (mut min, mut max) = store.exact_bounds(x);
    let is_even = degree.is_multiple_of(2);
    if is_even {
        (min, max) = (min.clone().max(max.negated()).max(Bound::ZERO), max.max(min.negated()));
    }
    let exponent = Bound::Int(degree.into());
    let floor = if min >= Bound::ZERO { Bound::ZERO } else { Bound::Inf };
    let least = raised(&min, &exponent).unwrap_or(floor);
    store.restrict_exactly(z, least, raised(&max, &exponent).unwrap_or(Bound::Sup))?;
    let (least, greatest) = store.exact_bounds(z);
    let inner =
        if is_even && least == Bound::ZERO { Bound::ZERO } else { ceiling_root(&least, degree) };
    let outer = floor_root(&greatest, degree);
    if !is_even {
        return store.restrict_exactly(x, inner, outer);
    }
    store.restrict_exactly(x, outer.negated(), outer.clone())?;
    if store.min(x) >= 0 {
        return Bound::at_least(store, x, inner);
    }
    Bound::keep(store, x, &mut vec![(outer.negated(), inner.negated()), (inner, outer)])
}

/// `z = x >> y`, which for a negative `y` is a shift to the left. It bounds each of the three
/// roughly, which is enough to make labeling possible.
pub(super) fn shift(store: &mut Store, x: Var, y: Var, z: Var) -> Outcome {
    let reach = |store: &Store, var| {
        let (min, max) = store.exact_bounds(var);
        min.magnitude().max(max.magnitude())
    };
    let scaled = |value: Bound, bits: Bound| {
        let factor = raised(&Bound::from(2), &bits.max(Bound::ZERO));
        value.times(&factor.unwrap_or(Bound::Sup))
    };
    let (y_min, y_max) = store.exact_bounds(y);
    let most = scaled(reach(store, x), y_min.negated());
    store.restrict_exactly(z, most.negated(), most)?;
    let most = scaled(reach(store, z).successor(), y_max.clone());
    store.restrict_exactly(x, most.negated(), most)?;
    if store.min(x) >= 0 {
        store.raise_min(z, i64::from(store.min(x) > 0 && y_max <= Bound::ZERO))?;
    } else if store.max(x) < 0 {
        store.lower_max(z, -1)?;
    }
    let bits = |value: Bound| floor_log(&value, &Bound::from(2)).successor();
    if !store.contains(x, 0) {
        Bound::at_least(store, y, bits(reach(store, z)).negated())?;
    }
    // A long enough shift to the right gives 0 or -1, by the sign.
    let may_end =
        store.max(x) >= 0 && store.contains(z, 0) || store.min(x) < 0 && store.contains(z, -1);
    if may_end { Ok(()) } else { Bound::at_most(store, y, bits(reach(store, x))) }
}
