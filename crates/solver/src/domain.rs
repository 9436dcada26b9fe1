//! Any set of integers that is a finite union of ranges. This is how domains cross the solver's
//! boundary, and how the store holds those with big integers in them.

use crate::arithmetic::Arithmetic;
use crate::bound::Bound;
use knave_number::IBig;

/// Ranges in ascending order, none empty, with a gap between each two.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Domain(Vec<(Bound, Bound)>);

impl Domain {
    /// The union of `ranges`, each of which includes both its ends.
    pub fn from_ranges(mut ranges: Vec<(Bound, Bound)>) -> Self {
        ranges.retain(|(min, max)| *min != Bound::Sup && *max != Bound::Inf);
        merge(&mut ranges);
        Domain(ranges)
    }

    pub fn interval(min: impl Into<Bound>, max: impl Into<Bound>) -> Self {
        Self::from_ranges(vec![(min.into(), max.into())])
    }

    pub fn from_values<T: Into<Bound>>(values: impl IntoIterator<Item = T>) -> Self {
        let points = values.into_iter().map(Into::into);
        Self::from_ranges(points.map(|point: Bound| (point.clone(), point)).collect())
    }

    pub fn ranges(&self) -> &[(Bound, Bound)] {
        &self.0
    }

    /// The least and greatest value, unless the set is empty.
    pub fn bounds(&self) -> Option<(&Bound, &Bound)> {
        Some((&self.0.first()?.0, &self.0.last()?.1))
    }

    pub fn size(&self) -> Bound {
        let lengths = self.0.iter().map(|(min, max)| max.minus(min).successor());
        lengths.fold(Bound::ZERO, |sum, length| sum.plus(&length))
    }

    pub fn contains(&self, value: &IBig) -> bool {
        let value = Bound::Int(value.clone());
        let place = self.0.partition_point(|(_, max)| *max < value);
        self.0.get(place).is_some_and(|(min, _)| *min <= value)
    }

    pub fn intersection(&self, other: &Domain) -> Domain {
        let mut common = Vec::new();
        intersect(self.0.iter().cloned(), &other.0, &mut common);
        Domain(common)
    }

    pub fn complement(&self) -> Domain {
        let mut gaps = Vec::with_capacity(self.0.len() + 1);
        let mut start = Bound::Inf;
        for (min, max) in &self.0 {
            gaps.push((std::mem::replace(&mut start, max.successor()), min.predecessor()));
        }
        gaps.push((start, Bound::Sup));
        Self::from_ranges(gaps)
    }
}

/// Sorts `ranges`, drops the empty ones and joins those that touch.
pub(crate) fn merge<T: Arithmetic>(ranges: &mut Vec<(T, T)>) {
    ranges.retain(|(min, max)| min <= max);
    ranges.sort_unstable();
    ranges.dedup_by(|next, kept| {
        let touches = next.0 <= kept.1.successor();
        if touches && next.1 > kept.1 {
            kept.1 = next.1.clone();
        }
        touches
    });
}

/// Appends to `common` what two ascending lists of ranges share.
pub(crate) fn intersect<T: Arithmetic>(
    left: impl Iterator<Item = (T, T)>,
    mut right: &[(T, T)],
    common: &mut Vec<(T, T)>,
) {
    for (min, max) in left {
        while right.first().is_some_and(|range| range.1 < min) {
            right = &right[1..];
        }
        for (low, high) in right.iter().take_while(|range| range.0 <= max) {
            common.push((low.max(&min).clone(), high.min(&max).clone()));
        }
    }
}
