//! Branching by a plan: the model's own order, or else the fewest options first.

use super::activity::toward;
use crate::learning::building::{Builder, MOST_VALUES, Switch};
use crate::learning::kernel::{Bounds, Integer, Literal, Trail};
use crate::plan::{ValueChoice, VariableChoice};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::Rng;
use rustc_hash::FxHashSet;

/// A choice is among this many open variables, so that a huge easy problem is not quadratic.
const MOST_CANDIDATES: usize = 4096;

struct Candidate {
    integer: Integer,
    /// Each value, ascending, with its literal if it has one. Empty if its bounds say all.
    values: Vec<(i64, Option<Literal>)>,
    is_symbol: bool,
    /// One more than the conflicts that have come just after a decision on it.
    weight: i64,
}

impl Candidate {
    fn new(builder: &mut Builder, integer: Integer, value: ValueChoice) -> Self {
        let size = builder.size(integer);
        let mut values = Vec::new();
        let is_symbol = builder.is_symbol(integer);
        if is_symbol || size > 2 && size <= MOST_VALUES && builder.has_values(integer) {
            let needs_all =
                matches!(value, ValueChoice::Median | ValueChoice::Middle | ValueChoice::Random);
            for value in builder.values(integer) {
                let equal = if needs_all {
                    Some(builder.equal(integer, value))
                } else {
                    builder.known_equal(integer, value)
                };
                values.push((value, equal));
            }
        }
        Candidate { integer, values, is_symbol, weight: 1 }
    }

    fn possible(&self, trail: &Trail) -> impl Iterator<Item = (i64, Option<Literal>)> {
        let (min, max) = (trail.min(self.integer), trail.max(self.integer));
        let from = self.values.partition_point(|value| value.0 < min);
        let inside = self.values[from..].iter().copied().take_while(move |value| value.0 <= max);
        inside.filter(|value| value.1.is_none_or(|equal| !trail.is_false(equal)))
    }

    /// Counts only as far as `enough`.
    fn size(&self, trail: &Trail, enough: i64) -> i64 {
        match self.values.is_empty() {
            true => trail.max(self.integer) - trail.min(self.integer) + 1,
            false => {
                self.possible(trail).take(enough.try_into().unwrap_or(usize::MAX)).count() as i64
            }
        }
    }

    /// The value with `rank` others below it.
    fn nth(&self, trail: &Trail, rank: i64) -> (i64, Option<Literal>) {
        self.possible(trail).nth(rank as usize).unwrap_or((trail.min(self.integer) + rank, None))
    }

    fn decision(
        &self,
        trail: &Trail,
        choice: ValueChoice,
        dice: &mut Xoshiro256PlusPlus,
    ) -> Literal {
        let integer = self.integer;
        let (min, max) = (trail.min(integer), trail.max(integer));
        let (middle, size) = ((min + max).div_euclid(2), || self.size(trail, i64::MAX));
        let (value, equal) = match choice {
            // The bounds of a symbol do not keep up with its values.
            ValueChoice::Least if self.is_symbol => self.nth(trail, 0),
            ValueChoice::Greatest if self.is_symbol => self.nth(trail, size() - 1),
            ValueChoice::Least => return integer.at_most(min),
            ValueChoice::Greatest => return integer.at_least(max),
            ValueChoice::AllButLeast => return integer.at_least(min + 1),
            ValueChoice::AllButGreatest => return integer.at_most(max - 1),
            ValueChoice::LowerHalf => return integer.at_most(middle),
            ValueChoice::UpperHalf => return integer.at_least(middle + 1),
            ValueChoice::Median => self.nth(trail, (size() - 1) / 2),
            ValueChoice::Random => self.nth(trail, (dice.next_u64() % size() as u64) as i64),
            ValueChoice::Middle => self
                .possible(trail)
                .min_by_key(|it| (2 * it.0 - min - max).abs())
                .unwrap_or((middle, None)),
        };
        equal.unwrap_or_else(|| toward(integer, value, min, max))
    }
}

struct Stage {
    candidates: Vec<Candidate>,
    variable: VariableChoice,
    value: ValueChoice,
}

impl Stage {
    /// The place of the candidate to branch on, and its score, in which less is better. The one at
    /// `first` is open.
    fn select(
        &self,
        trail: &mut Trail,
        first: usize,
        dice: &mut Xoshiro256PlusPlus,
    ) -> (usize, i64) {
        let open = (first..self.candidates.len())
            .filter(|&it| trail.value(self.candidates[it].integer).is_none());
        let (mut best, mut work) = ((first, i64::MAX), 0);
        for place in open.take(MOST_CANDIDATES) {
            let candidate = &self.candidates[place];
            let score = match self.variable {
                VariableChoice::First => return best,
                VariableChoice::FewestValues => candidate.size(trail, best.1),
                VariableChoice::MostValues => -candidate.size(trail, i64::MAX),
                VariableChoice::LowestMinimum => trail.min(candidate.integer),
                VariableChoice::HighestMaximum => -trail.max(candidate.integer),
                VariableChoice::MostRegret => {
                    trail.min(candidate.integer) - candidate.nth(trail, 1).0
                }
                VariableChoice::MostConflicts => {
                    (candidate.size(trail, i64::MAX) << 24) / candidate.weight
                }
                VariableChoice::Random => dice.next_u32().into(),
            };
            work += 4 + candidate.values.len() as u64 / 2;
            if score < best.1 {
                best = (place, score);
                if score == 2 && self.variable == VariableChoice::FewestValues {
                    break;
                }
            }
        }
        trail.work += work;
        best
    }
}

#[derive(Default)]
pub(crate) struct Guide {
    stages: Vec<Stage>,
    /// Sets of literals of which exactly one is true. With these, the guide chooses as Algorithm X
    /// does (Knuth, 2000): from the set with the fewest left.
    choices: Vec<Vec<Literal>>,
    /// Whether the model has suggested it.
    is_planned: bool,
    is_opening: bool,
    /// Only the guide makes this true.
    pub(super) switch: Option<Literal>,
    /// Each has a level, and the stage and place of the first candidate that was open there.
    cursors: Vec<(usize, usize, usize)>,
}

impl Guide {
    pub fn add_stage(
        &mut self,
        builder: &mut Builder,
        integers: &[Integer],
        variable: VariableChoice,
        value: ValueChoice,
    ) {
        let candidates =
            integers.iter().map(|&integer| Candidate::new(builder, integer, value)).collect();
        self.stages.push(Stage { candidates, variable, value });
    }

    /// Call this after the last stage.
    pub fn finish(&mut self, builder: &mut Builder, is_planned: bool) {
        self.is_planned = is_planned;
        let Some(Switch { literal, variables }) = builder.switch.take() else { return };
        let candidates = self.stages.iter().flat_map(|stage| &stage.candidates);
        let own: FxHashSet<usize> = candidates.map(|it| it.integer.view.variable()).collect();
        let is_first = !is_planned && variables.iter().any(|it| own.contains(&it.view.variable()));
        let all: Vec<Integer> =
            [-builder.indicator(literal)].into_iter().chain(variables).collect();
        self.add_stage(
            builder,
            &all[..if is_first { 1 } else { all.len() }],
            VariableChoice::First,
            ValueChoice::Least,
        );
        self.stages.rotate_right(is_first.into());
        self.switch = Some(literal);
    }

    /// The order for a model that suggests none.
    pub fn fewest_options(builder: &mut Builder, integers: &[Integer]) -> Self {
        let mut guide = Guide { choices: std::mem::take(&mut builder.choices), ..Guide::default() };
        guide.add_stage(builder, integers, VariableChoice::FewestValues, ValueChoice::Least);
        guide
    }

    /// Until [`Guide::end_opening`], it first gives each of `integers` its least value.
    pub(super) fn open_with(&mut self, builder: &mut Builder, integers: &[Integer]) {
        self.add_stage(builder, integers, VariableChoice::First, ValueChoice::Least);
        self.stages.rotate_right(1);
        self.is_opening = true;
    }

    pub(super) fn end_opening(&mut self) {
        if std::mem::take(&mut self.is_opening) {
            self.stages.remove(0);
            self.cursors.clear();
        }
    }

    /// The least share of the work that it should get, beside search by activity. A model
    /// with an objective suggests its order above all for finding a solution to start from.
    pub(super) fn least_share(&self, needs_start: bool) -> f64 {
        let candidates: usize = self.stages.iter().map(|stage| stage.candidates.len()).sum();
        let is_exact_cover =
            self.stages.iter().flat_map(|stage| &stage.candidates).all(|it| it.values.is_empty())
                && self.choices.iter().map(Vec::len).sum::<usize>() >= 3 * candidates.max(1);
        match () {
            () if is_exact_cover => 3.0,
            () if self.is_planned && needs_start => 1.0,
            () if self.is_planned => 0.25,
            () => 0.05,
        }
    }

    pub(super) fn backtrack(&mut self, level: usize) {
        self.cursors.truncate(self.cursors.partition_point(|cursor| cursor.0 <= level));
    }

    /// Notes a conflict after a decision on this candidate.
    pub(super) fn blame(&mut self, (stage, place): (usize, usize)) {
        self.stages[stage].candidates[place].weight += 1;
    }

    /// The next decision and its candidate, unless they are all fixed.
    pub(super) fn choose(
        &mut self,
        trail: &mut Trail,
        dice: &mut Xoshiro256PlusPlus,
    ) -> Option<(Literal, (usize, usize))> {
        let (_, mut number, mut first) = self.cursors.last().copied().unwrap_or_default();
        while let Some(stage) = self.stages.get(number) {
            match stage.candidates.get(first) {
                None => (number, first) = (number + 1, 0),
                Some(candidate) if trail.value(candidate.integer).is_some() => first += 1,
                Some(_) => break,
            }
        }
        self.cursors.pop_if(|cursor| cursor.0 == trail.level());
        self.cursors.push((trail.level(), number, first));
        let stage = self.stages.get(number)?;
        let (place, size) = stage.select(trail, first, dice);
        let candidate = &stage.candidates[place];
        // A Boolean's two values say nothing of how many options it is one of.
        let to_beat = if trail.root.max(candidate.integer) - trail.root.min(candidate.integer) == 1
        {
            i64::MAX
        } else {
            size
        };
        let decision = self.smallest_choice(
            trail,
            if stage.variable == VariableChoice::FewestValues { to_beat } else { 0 },
        );
        Some((
            decision.unwrap_or_else(|| candidate.decision(trail, stage.value, dice)),
            (number, place),
        ))
    }

    fn smallest_choice(&self, trail: &mut Trail, mut to_beat: i64) -> Option<Literal> {
        let mut best = None;
        for literals in &self.choices {
            if to_beat <= 2 {
                break;
            }
            let mut possible = literals.iter().filter(|&&literal| !trail.is_false(literal));
            if let Some(&first) = possible.next().filter(|&&first| !trail.is_true(first)) {
                let size = 1
                    + possible.take((to_beat - 1).try_into().unwrap_or(usize::MAX)).count() as i64;
                if size < to_beat {
                    (best, to_beat) = (Some(first), size);
                }
            }
            trail.work += 1 + literals.len() as u64 / 3;
        }
        best
    }
}
