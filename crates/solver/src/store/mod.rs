//! The domains of all variables, and the trail that undoes changes to them.
//!
//! A domain is a 32-byte [`Cell`]: its least value, its greatest, and a `shape`. When the two
//! are less than 64 apart, the shape is the domain itself: bit `i` stands for `min + i`. Most
//! puzzles never leave this tier, and this file handles it inline. A broader domain is an
//! interval, a bitset, a list of ranges (see `broad`) or a set of big integers (see `exact`).
//!
//! Values within ±[`LIMIT`] are *small*: a few can be added without overflow. A bound that is
//! infinite or not small reads as [`INF`] or [`SUP`], so the `i64` view of a domain is always a
//! superset of the truth, and it is the truth if the variable [is narrow](Store::is_narrow).
//! The `i64` methods that change a domain are exact on every tier.
//!
//! A cell is saved at most once a level, and what a broad shape points to is copied before a
//! level first writes to it, so popping a level is a copy of cells and a few truncations.

mod broad;
mod exact;
mod value;

use exact::Big;
pub(crate) use exact::{narrow, small};
use std::hint::select_unpredictable;
pub(crate) use value::Value;

pub(crate) const LIMIT: i64 = 1 << 60;
pub(crate) const SUP: i64 = 1 << 61;
pub(crate) const INF: i64 = -SUP;

/// An integer variable. They are numbered from zero in order of creation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(pub(crate) u32);

impl Var {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn from_index(index: usize) -> Self {
        Var(index as u32)
    }
}

/// The constraints cannot all hold. The domains may be half updated, so the current decision level
/// must be popped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict;

pub(crate) type Outcome<T = ()> = Result<T, Conflict>;

/// The ways in which a domain has changed, as bits.
pub(crate) type Events = u8;
pub(crate) const MIN: Events = 1;
pub(crate) const MAX: Events = 2;
pub(crate) const FIXED: Events = 4;
/// Set by every change; alone, it means that only inner values went.
pub(crate) const CHANGED: Events = 8;
pub(crate) const BOUNDS: Events = MIN | MAX | FIXED;
pub(crate) const ANY: Events = BOUNDS | CHANGED;

#[derive(Clone, Copy)]
struct Cell {
    min: i64,
    max: i64,
    shape: u64,
    /// The level that made or last saved this cell.
    level: u32,
    /// What has happened since the agenda last looked.
    events: Events,
}

impl Cell {
    fn is_word(&self) -> bool {
        self.max - self.min < 64
    }
}

/// A trailed integer: state of a propagator that backtracking restores.
#[derive(Clone, Copy)]
pub(crate) struct Slot(u32);

impl Slot {
    /// The slot made `offset` slots after this one.
    pub fn after(self, offset: usize) -> Slot {
        Slot(self.0 + offset as u32)
    }
}

/// How long each of the store's stacks was when a level began.
#[derive(Clone, Copy, Default)]
struct Mark {
    cells: usize,
    saved_cells: usize,
    slots: usize,
    saved_slots: usize,
    words: usize,
    ranges: usize,
    big: usize,
}

#[derive(Clone, Default)]
pub(crate) struct Store {
    cells: Vec<Cell>,
    /// The trail of domains: each cell as it was before a level first changed it.
    saved_cells: Vec<(Var, Cell)>,
    slots: Vec<i64>,
    /// The trail of slots.
    saved_slots: Vec<(Slot, i64)>,
    /// This and the next two hold the contents of broad domains.
    words: Vec<u64>,
    ranges: Vec<(i64, i64)>,
    big: Vec<Big>,
    /// One for each decision level.
    marks: Vec<Mark>,
    scratch: Vec<(i64, i64)>,
    /// The variables whose `events` are not empty.
    pub changed: Vec<Var>,
    /// The watched variables that have changed since the solver's caller last asked.
    pub noticed: Vec<Var>,
    /// Set with a [`Conflict`] that really means a result too large to compute.
    pub too_large: bool,
}

/// The lowest `count` bits, for `count` in `1..=64`.
#[inline(always)]
fn low_bits(count: i64) -> u64 {
    u64::MAX >> (64 - count)
}

/// Shifts up by `distance`, or down if it is negative.
#[inline(always)]
fn shift(bits: u64, distance: i64) -> u64 {
    // The sign is hard to predict.
    let (up, down) = (bits << (distance & 63), bits >> (-distance & 63));
    let shifted = select_unpredictable(distance < 0, down, up);
    select_unpredictable(distance.unsigned_abs() < 64, shifted, 0)
}

/// The places of the ones in `word`, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

pub(crate) fn require(condition: bool) -> Outcome {
    if condition { Ok(()) } else { Err(Conflict) }
}

impl Store {
    pub fn variable_count(&self) -> usize {
        self.cells.len()
    }

    /// A variable over `min..=max`, each of which is small or an infinity.
    pub fn variable(&mut self, min: i64, max: i64) -> Var {
        let shape = if max - min < 64 { low_bits(max - min + 1) } else { 0 };
        self.cells.push(Cell { min, max, shape, level: self.marks.len() as u32, events: 0 });
        Var::from_index(self.cells.len() - 1)
    }

    #[inline]
    fn cell(&self, var: Var) -> &Cell {
        &self.cells[var.index()]
    }

    #[inline]
    pub fn min(&self, var: Var) -> i64 {
        self.cell(var).min
    }

    #[inline]
    pub fn max(&self, var: Var) -> i64 {
        self.cell(var).max
    }

    #[inline]
    pub fn bounds(&self, var: Var) -> (i64, i64) {
        let cell = self.cell(var);
        (cell.min, cell.max)
    }

    /// The variable's value, if it has just one and that is small.
    #[inline]
    pub fn value(&self, var: Var) -> Option<i64> {
        let (min, max) = self.bounds(var);
        (min == max).then_some(min)
    }

    /// Whether all the variable's values are small.
    #[inline]
    pub fn is_narrow(&self, var: Var) -> bool {
        let (min, max) = self.bounds(var);
        min != INF && max != SUP
    }

    /// The whole domain as bits counted from the minimum, if it fits.
    #[inline]
    pub fn word(&self, var: Var) -> Option<u64> {
        let cell = self.cell(var);
        cell.is_word().then_some(cell.shape)
    }

    /// The number of values of a narrow variable.
    #[inline]
    pub fn size(&self, var: Var) -> u64 {
        self.word(var).map_or_else(|| self.broad_size(var), |word| word.count_ones().into())
    }

    #[inline]
    pub fn contains(&self, var: Var, value: i64) -> bool {
        let cell = self.cell(var);
        if cell.is_word() {
            let place = value.wrapping_sub(cell.min) as u64;
            place < 64 && cell.shape >> place & 1 != 0
        } else {
            self.broad_contains(var, value)
        }
    }

    /// True if the domain has `value`, and perhaps otherwise if it is broad. It has no branch.
    #[inline(always)]
    pub fn may_contain(&self, var: Var, value: i64) -> bool {
        let cell = self.cell(var);
        let (place, span) = (value.wrapping_sub(cell.min) as u64, (cell.max - cell.min) as u64);
        (place <= span) & ((span >= 64) | (cell.shape >> (place & 63) & 1 != 0))
    }

    /// True if [`Store::remove_window`] would remove a value, and perhaps otherwise. It has no branch.
    #[inline(always)]
    pub fn may_meet_window(&self, var: Var, base: i64, mask: u64) -> bool {
        let cell = self.cell(var);
        !cell.is_word() | (cell.shape & mask.rotate_left(base.wrapping_sub(cell.min) as u32) != 0)
    }

    /// Which of `base..base + 64` are in the domain, as bits.
    #[inline]
    pub fn window(&self, var: Var, base: i64) -> u64 {
        let cell = self.cell(var);
        if cell.is_word() {
            shift(cell.shape, cell.min - base)
        } else {
            self.broad_window(var, base)
        }
    }

    /// The values of a narrow variable, ascending.
    pub fn values(&self, var: Var) -> impl Iterator<Item = i64> {
        let (mut base, max) = self.bounds(var);
        let mut word = self.window(var, base);
        std::iter::from_fn(move || {
            if word == 0 {
                if base + 64 > max {
                    return None;
                }
                base = self.next_from(var, base + 64);
                word = self.window(var, base);
            }
            let value = base + i64::from(word.trailing_zeros());
            word &= word - 1;
            Some(value)
        })
    }

    #[inline]
    pub fn raise_min(&mut self, var: Var, min: i64) -> Outcome {
        let cell = *self.cell(var);
        if !cell.is_word() {
            self.broad_restrict(var, min, i64::MAX)
        } else if min <= cell.min {
            Ok(())
        } else if min > cell.max {
            Err(Conflict)
        } else {
            self.set_word(var, min, cell.shape >> (min - cell.min))
        }
    }

    #[inline]
    pub fn lower_max(&mut self, var: Var, max: i64) -> Outcome {
        let cell = *self.cell(var);
        if !cell.is_word() {
            self.broad_restrict(var, i64::MIN, max)
        } else if max >= cell.max {
            Ok(())
        } else if max < cell.min {
            Err(Conflict)
        } else {
            self.set_word(var, cell.min, cell.shape & low_bits(max - cell.min + 1))
        }
    }

    #[inline]
    pub fn restrict(&mut self, var: Var, min: i64, max: i64) -> Outcome {
        self.raise_min(var, min)?;
        self.lower_max(var, max)
    }

    #[inline]
    pub fn fix(&mut self, var: Var, value: i64) -> Outcome {
        let cell = self.cell(var);
        if !cell.is_word() {
            return self.broad_restrict(var, value, value);
        }
        require(self.contains(var, value))?;
        if cell.shape != 1 {
            self.commit(var, value, value, 1);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn remove(&mut self, var: Var, value: i64) -> Outcome {
        self.remove_window(var, value, 1)
    }

    /// Removes `base + i` for each bit `i` of `mask`.
    #[inline(always)]
    pub fn remove_window(&mut self, var: Var, base: i64, mask: u64) -> Outcome {
        let cell = *self.cell(var);
        if !cell.is_word() {
            return self.broad_remove_window(var, base, mask);
        }
        let gone = cell.shape & shift(mask, base - cell.min);
        if gone == 0 { Ok(()) } else { self.set_word(var, cell.min, cell.shape ^ gone) }
    }

    /// Keeps the values of a narrow variable that pass `test`.
    #[inline]
    pub fn retain(&mut self, var: Var, mut test: impl FnMut(&Store, i64) -> bool) -> Outcome {
        let mut base = self.min(var);
        loop {
            let failed = ones(self.window(var, base)).filter(|&i| !test(self, base + i as i64));
            let gone = failed.fold(0, |gone, i| gone | 1 << i);
            self.remove_window(var, base, gone)?;
            if base + 64 > self.max(var) {
                return Ok(());
            }
            base = self.next_from(var, base + 64);
        }
    }

    #[inline(always)]
    fn set_word(&mut self, var: Var, base: i64, word: u64) -> Outcome {
        require(word != 0)?;
        let low = word.trailing_zeros();
        self.commit(var, base + i64::from(low), base + i64::from(word.ilog2()), word >> low);
        Ok(())
    }

    /// Replaces a domain by a smaller one.
    #[inline(always)]
    fn commit(&mut self, var: Var, min: i64, max: i64, shape: u64) {
        let level = self.marks.len() as u32;
        let cell = &mut self.cells[var.index()];
        if cell.level != level {
            self.saved_cells.push((var, Cell { events: 0, ..*cell }));
        }
        if cell.events == 0 {
            self.changed.push(var);
        }
        let events = cell.events
            | CHANGED
            | (u8::from(min != cell.min) * MIN)
            | (u8::from(max != cell.max) * MAX)
            | (u8::from(min == max) * FIXED);
        *cell = Cell { min, max, shape, level, events };
    }

    #[inline]
    pub fn take_events(&mut self, var: Var) -> Events {
        std::mem::take(&mut self.cells[var.index()].events)
    }

    /// Drops the events that the agenda has not looked at.
    #[inline]
    pub fn forget_changes(&mut self) {
        for var in self.changed.drain(..) {
            self.cells[var.index()].events = 0;
        }
    }

    pub fn slot(&mut self, value: i64) -> Slot {
        self.slots([value])
    }

    /// Makes consecutive slots and returns the first.
    pub fn slots(&mut self, values: impl IntoIterator<Item = i64>) -> Slot {
        let first = Slot(self.slots.len() as u32);
        self.slots.extend(values);
        first
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> i64 {
        self.slots[slot.0 as usize]
    }

    #[inline]
    pub fn set(&mut self, slot: Slot, value: i64) {
        let old = std::mem::replace(&mut self.slots[slot.0 as usize], value);
        if old != value {
            self.saved_slots.push((slot, old));
        }
    }

    pub fn push_level(&mut self) {
        self.marks.push(Mark {
            cells: self.cells.len(),
            saved_cells: self.saved_cells.len(),
            slots: self.slots.len(),
            saved_slots: self.saved_slots.len(),
            words: self.words.len(),
            ranges: self.ranges.len(),
            big: self.big.len(),
        });
    }

    /// How many variables there were before the levels above `level`, of which there must be one.
    pub fn variables_below(&self, level: usize) -> usize {
        self.marks[level].cells
    }

    /// The variables that have changed in the levels above `level`. Some may be repeated.
    pub fn changed_above(&self, level: usize) -> impl Iterator<Item = Var> {
        self.saved_cells[self.marks[level].saved_cells..].iter().map(|saved| saved.0)
    }

    /// Backtracks: undoes the levels above `level`, of which there must be one.
    pub fn pop_to(&mut self, level: usize) {
        let mark = self.marks[level];
        self.marks.truncate(level);
        self.forget_changes();
        self.noticed.clear();
        for (var, cell) in self.saved_cells.drain(mark.saved_cells..).rev() {
            self.cells[var.index()] = cell;
        }
        for (slot, value) in self.saved_slots.drain(mark.saved_slots..).rev() {
            self.slots[slot.0 as usize] = value;
        }
        self.cells.truncate(mark.cells);
        self.slots.truncate(mark.slots);
        self.words.truncate(mark.words);
        self.ranges.truncate(mark.ranges);
        self.big.truncate(mark.big);
    }
}
