//! Domains that span 64 values or more, and so do not fit one word. Each is an interval, a bitset
//! or a list of ranges. Values outside the cell's bounds are ignored, so moving a bound copies
//! nothing.

use super::{
    ANY, Conflict, FIXED, INF, LIMIT, Outcome, SUP, Store, Var, low_bits, ones, require, shift,
};
use crate::domain::{Domain, intersect};

/// A domain with holes is a bitset if it spans less than this, and a list of ranges otherwise.
const BITSET_SPAN: i64 = 2048;

#[derive(Clone, Copy)]
pub(super) enum BroadShape {
    Interval,
    /// `words[start]` is the `value >> 6` that the next word holds; `length` words follow it.
    Bitset {
        start: usize,
        length: usize,
    },
    /// `ranges[start..][..length]`, with room up to the next power of two.
    Ranges {
        start: usize,
        length: usize,
    },
    /// `big[index]`, which the `i64` view takes for an interval.
    Big {
        index: usize,
    },
}

impl BroadShape {
    pub(super) fn pack(self) -> u64 {
        let (tag, start, length) = match self {
            BroadShape::Interval => (0, 0, 0),
            BroadShape::Bitset { start, length } => (1, start, length),
            BroadShape::Ranges { start, length } => (2, start, length),
            BroadShape::Big { index } => (3, index, 0),
        };
        (start as u64) << 32 | (length as u64) << 2 | tag
    }

    fn unpack(packed: u64) -> Self {
        let (start, length) = ((packed >> 32) as usize, (packed as u32 >> 2) as usize);
        match packed & 3 {
            0 => BroadShape::Interval,
            1 => BroadShape::Bitset { start, length },
            2 => BroadShape::Ranges { start, length },
            _ => BroadShape::Big { index: start },
        }
    }
}

pub(super) fn is_small(value: i64) -> bool {
    (-LIMIT..=LIMIT).contains(&value)
}

/// Which of `base..base + 64` lie in `min..=max`, as bits.
fn range_window(min: i64, max: i64, base: i64) -> u64 {
    let (low, high) = ((min - base).max(0), (max - base).min(63));
    if low > high { 0 } else { low_bits(high - low + 1) << low }
}

impl Store {
    /// The shape of a broad domain.
    pub(super) fn shape(&self, var: Var) -> BroadShape {
        BroadShape::unpack(self.cell(var).shape)
    }

    /// Whether the variable's `i64` view is a single range.
    pub fn is_interval(&self, var: Var) -> bool {
        match self.word(var) {
            Some(word) => word & word.wrapping_add(1) == 0,
            None => matches!(self.shape(var), BroadShape::Interval | BroadShape::Big { .. }),
        }
    }

    /// The listed ranges from the first that does not end before `value`.
    fn ranges_from(&self, start: usize, length: usize, value: i64) -> &[(i64, i64)] {
        let ranges = &self.ranges[start..][..length];
        &ranges[ranges.partition_point(|range| range.1 < value)..]
    }

    pub(super) fn broad_window(&self, var: Var, base: i64) -> u64 {
        let (min, max) = self.bounds(var);
        let inside = range_window(min, max, base);
        match self.shape(var) {
            BroadShape::Interval | BroadShape::Big { .. } => inside,
            BroadShape::Bitset { start, length } => {
                let words = &self.words[start + 1..][..length];
                let word = |place: i64| {
                    usize::try_from(place).ok().and_then(|it| words.get(it)).copied().unwrap_or(0)
                };
                let (place, offset) = ((base >> 6) - self.words[start] as i64, base & 63);
                inside & (word(place) >> offset | shift(word(place + 1), 64 - offset))
            }
            BroadShape::Ranges { start, length } => {
                let near = self.ranges_from(start, length, base).iter();
                let near = near.take_while(|range| range.0 < base + 64);
                inside & near.fold(0, |word, range| word | range_window(range.0, range.1, base))
            }
        }
    }

    pub(super) fn broad_contains(&self, var: Var, value: i64) -> bool {
        let (min, max) = self.bounds(var);
        match self.shape(var) {
            _ if !is_small(value) => self.contains_exactly(var, &value.into()),
            _ if value < min || max < value => false,
            BroadShape::Interval => true,
            BroadShape::Bitset { start, .. } => {
                let place = (value >> 6) - self.words[start] as i64;
                self.words[start + 1 + place as usize] >> (value & 63) & 1 != 0
            }
            BroadShape::Ranges { start, length } => {
                self.ranges_from(start, length, value)[0].0 <= value
            }
            BroadShape::Big { .. } => self.contains_exactly(var, &value.into()),
        }
    }

    pub(super) fn broad_size(&self, var: Var) -> u64 {
        let (min, max) = self.bounds(var);
        match self.shape(var) {
            BroadShape::Interval => (max - min + 1) as u64,
            BroadShape::Bitset { start, .. } => {
                let first = start + 1 + ((min >> 6) - self.words[start] as i64) as usize;
                let words = &self.words[first..][..=((max >> 6) - (min >> 6)) as usize];
                let below = words[0] & !(u64::MAX << (min & 63));
                let above = words[words.len() - 1] >> (max & 63) >> 1;
                let all: u32 = words.iter().map(|word| word.count_ones()).sum();
                (all - below.count_ones() - above.count_ones()).into()
            }
            _ => self.ranges(var).map(|(low, high)| (high - low + 1) as u64).sum(),
        }
    }

    /// The least member that is at least `value`, which is at most the maximum.
    pub fn next_from(&self, var: Var, value: i64) -> i64 {
        let mut value = value.max(self.min(var));
        if let (None, BroadShape::Ranges { start, length }) = (self.word(var), self.shape(var)) {
            return self.ranges_from(start, length, value)[0].0.max(value);
        }
        loop {
            match self.window(var, value) {
                0 => value += 64,
                word => return value + i64::from(word.trailing_zeros()),
            }
        }
    }

    /// The greatest member of a broad domain that is at most `value`, which is within its bounds.
    fn previous_from(&self, var: Var, mut value: i64) -> i64 {
        if let BroadShape::Ranges { start, length } = self.shape(var) {
            let ranges = &self.ranges[start..][..length];
            return ranges[ranges.partition_point(|range| range.0 <= value) - 1].1.min(value);
        }
        loop {
            match self.broad_window(var, value - 63) {
                0 => value -= 64,
                word => return value - i64::from(word.leading_zeros()),
            }
        }
    }

    /// The end of the unbroken run of members that starts at the member `value`.
    fn run_end(&self, var: Var, mut value: i64) -> i64 {
        match (self.word(var), self.shape(var)) {
            (None, BroadShape::Interval | BroadShape::Big { .. }) => self.max(var),
            (None, BroadShape::Ranges { start, length }) => {
                self.ranges_from(start, length, value)[0].1.min(self.max(var))
            }
            _ => loop {
                match self.window(var, value).trailing_ones() {
                    64 => value += 64,
                    run => return value + i64::from(run) - 1,
                }
            },
        }
    }

    /// The ranges of the variable's `i64` view, ascending.
    pub fn ranges(&self, var: Var) -> impl Iterator<Item = (i64, i64)> {
        let (mut from, max) = self.bounds(var);
        // A list is walked, which spares a search for each range.
        let mut listed = match (self.word(var), self.shape(var)) {
            (None, BroadShape::Ranges { start, length }) => {
                self.ranges_from(start, length, from).iter()
            }
            _ => [].iter(),
        };
        std::iter::from_fn(move || {
            if let Some(&(low, high)) = listed.next() {
                let range = (low.max(from), high.min(max));
                from = high + 1;
                return (range.0 <= range.1).then_some(range);
            }
            let low = (from <= max).then(|| self.next_from(var, from))?;
            let high = self.run_end(var, low);
            from = high + 1;
            Some((low, high))
        })
    }

    /// Whether the variable's `i64` view has a value in `min..=max`.
    pub fn meets(&self, var: Var, min: i64, max: i64) -> bool {
        min <= self.max(var) && self.next_from(var, min) <= max
    }

    /// `i64::MIN` and `i64::MAX` leave their side alone.
    #[inline]
    pub(super) fn broad_restrict(&mut self, var: Var, min: i64, max: i64) -> Outcome {
        let (old_min, old_max) = self.bounds(var);
        if !self.is_narrow(var) {
            self.wide_restrict(var, min, max)
        } else if min <= old_min && max >= old_max {
            Ok(())
        } else {
            self.move_bounds(var, min.max(old_min), max.min(old_max))
        }
    }

    /// Shrinks a broad domain that is not big to `min..=max`, which lie within its bounds.
    pub(super) fn move_bounds(&mut self, var: Var, mut min: i64, mut max: i64) -> Outcome {
        require(min <= max)?;
        let shape = self.cell(var).shape;
        if shape != BroadShape::Interval.pack() {
            (min, max) = (self.next_from(var, min), self.previous_from(var, max));
            require(min <= max)?;
        }
        let word = || self.broad_window(var, min) & low_bits(max - min + 1);
        self.broad_commit(var, min, max, if max - min < 64 { word() } else { shape });
        Ok(())
    }

    /// Any change to a variable that is not narrow counts as a move of both bounds: the `i64`
    /// view may hide a move, and the solver may have withheld an earlier one.
    pub(super) fn broad_commit(&mut self, var: Var, min: i64, max: i64, shape: u64) {
        let was_narrow = self.is_narrow(var);
        self.commit(var, min, max, shape);
        if !was_narrow {
            self.cells[var.index()].events |= ANY & !FIXED;
        }
    }

    #[inline(never)]
    pub(super) fn broad_remove_window(&mut self, var: Var, base: i64, mask: u64) -> Outcome {
        if !is_small(base) || !is_small(base + 63) || self.is_big(var) {
            let gone = Domain::from_values(ones(mask).map(|place| base + place as i64));
            return self.keep_domain(var, &gone.complement());
        }
        let gone = self.broad_window(var, base) & mask;
        if gone == 0 {
            return Ok(());
        }
        let (min, max) = self.bounds(var);
        if max - min >= BITSET_SPAN {
            let mut values = ones(gone).map(|place| base + place as i64);
            return values.try_for_each(|value| self.remove_range(var, value, value));
        }
        let (start, length) = self.own_bitset(var);
        let place = (base >> 6) - self.words[start] as i64;
        for (place, gone) in
            [(place, gone << (base & 63)), (place + 1, shift(gone, (base & 63) - 64))]
        {
            if gone != 0 {
                self.words[start + 1 + place as usize] &= !gone;
            }
        }
        self.commit(var, min, max, BroadShape::Bitset { start, length }.pack());
        if gone & (range_window(min, min, base) | range_window(max, max, base)) == 0 {
            return Ok(());
        }
        require((min..=max).step_by(64).any(|base| self.broad_window(var, base) != 0))?;
        self.move_bounds(var, min, max)
    }

    /// The place of a bitset that equals the domain and that this level may write to.
    fn own_bitset(&mut self, var: Var) -> (usize, usize) {
        if let BroadShape::Bitset { start, length } = self.shape(var)
            && self.marks.last().is_none_or(|mark| start >= mark.words)
        {
            return (start, length);
        }
        let (start, first, last) = (self.words.len(), self.min(var) >> 6, self.max(var) >> 6);
        self.words.push(first as u64);
        for place in first..=last {
            self.words.push(self.broad_window(var, place << 6));
        }
        (start, (last - first + 1) as usize)
    }

    /// Removes `min..=max`, which are small.
    pub fn remove_range(&mut self, var: Var, min: i64, max: i64) -> Outcome {
        if min > max || max < self.min(var) || self.max(var) < min {
            Ok(())
        } else if self.word(var).is_some() {
            self.remove_window(var, self.min(var), range_window(min, max, self.min(var)))
        } else if min <= self.min(var) {
            self.raise_min(var, max + 1)
        } else if max >= self.max(var) {
            self.lower_max(var, min - 1)
        } else if max - min < 64 && self.max(var) - self.min(var) < BITSET_SPAN {
            self.broad_remove_window(var, min, low_bits(max - min + 1))
        } else {
            self.keep_ranges(var, &[(INF, min - 1), (max + 1, SUP)])
        }
    }

    /// Keeps the values in `ranges`, which ascend with gaps between them. [`INF`] and [`SUP`]
    /// stand for the infinities.
    pub fn keep_ranges(&mut self, var: Var, ranges: &[(i64, i64)]) -> Outcome {
        if self.word(var).is_some() {
            let base = self.min(var);
            let mask =
                ranges.iter().fold(0, |mask, range| mask | range_window(range.0, range.1, base));
            return self.remove_window(var, base, !mask);
        }
        let plain = |&(low, high): &(i64, i64)| {
            (low == INF || is_small(low)) && (high == SUP || is_small(high))
        };
        if !self.is_narrow(var) && (self.is_big(var) || !ranges.iter().all(plain)) {
            return self.keep_domain(var, &super::exact::widen(ranges.iter().copied()));
        }
        let mut common = std::mem::take(&mut self.scratch);
        common.clear();
        intersect(self.ranges(var), ranges, &mut common);
        let unchanged = self.ranges(var).eq(common.iter().copied());
        let outcome = if unchanged { Ok(()) } else { self.set_ranges(var, &common) };
        self.scratch = common;
        outcome
    }

    /// Replaces a broad domain by a smaller one without big values, in the tier that suits it.
    pub(super) fn set_ranges(&mut self, var: Var, ranges: &[(i64, i64)]) -> Outcome {
        let (Some(&(min, _)), Some(&(_, max))) = (ranges.first(), ranges.last()) else {
            return Err(Conflict);
        };
        let shape = if max - min < 64 {
            ranges.iter().fold(0, |word, range| word | range_window(range.0, range.1, min))
        } else if ranges.len() == 1 {
            BroadShape::Interval.pack()
        } else if max - min < BITSET_SPAN {
            self.write_bitset(ranges, min >> 6, max >> 6).pack()
        } else {
            self.write_ranges(var, ranges).pack()
        };
        self.broad_commit(var, min, max, shape);
        Ok(())
    }

    fn write_bitset(&mut self, ranges: &[(i64, i64)], first: i64, last: i64) -> BroadShape {
        let (start, length) = (self.words.len(), (last - first + 1) as usize);
        self.words.push(first as u64);
        self.words.resize(start + 1 + length, 0);
        for &(low, high) in ranges {
            for place in low >> 6..=high >> 6 {
                self.words[start + 1 + (place - first) as usize] |=
                    range_window(low, high, place << 6);
            }
        }
        BroadShape::Bitset { start, length }
    }

    fn write_ranges(&mut self, var: Var, ranges: &[(i64, i64)]) -> BroadShape {
        let start = match self.shape(var) {
            BroadShape::Ranges { start, length }
                if ranges.len() <= length.next_power_of_two()
                    && self.marks.last().is_none_or(|mark| start >= mark.ranges) =>
            {
                start
            }
            _ => {
                let start = self.ranges.len();
                self.ranges.resize(start + ranges.len().next_power_of_two(), (0, 0));
                start
            }
        };
        self.ranges[start..][..ranges.len()].copy_from_slice(ranges);
        BroadShape::Ranges { start, length: ranges.len() }
    }
}
