//! Estimates with 95% confidence intervals, and whether two of them really differ.

/// 95% of a normal distribution lies within this many standard deviations.
const Z: f64 = 1.959_963_984_540_054;

/// A measured value, and its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// How often something happened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    pub count: usize,
    pub rate: Estimate,
}

impl Share {
    /// Uses Wilson's score interval, whose coverage stays near 95% even for rare events.
    pub fn new(count: usize, trials: usize) -> Share {
        let (hits, misses, all) = (count as f64, (trials - count) as f64, trials.max(1) as f64);
        let centre = (hits + Z * Z / 2.0) / (all + Z * Z);
        let reach = Z * (hits * misses / all + Z * Z / 4.0).sqrt() / (all + Z * Z);
        Share { count, rate: Estimate::around(hits / all, centre, reach, (0.0, 1.0)) }
    }
}

impl Estimate {
    fn around(value: f64, centre: f64, reach: f64, (least, most): (f64, f64)) -> Estimate {
        let (low, high) = ((centre - reach).max(least), (centre + reach).min(most));
        Estimate { value, low: low.min(value), high: high.max(value) }
    }
}

/// The mean of some numbers in a known range.
///
/// Five wins in five games have no variance, and yet prove little. So, as Agresti and Coull do for
/// proportions, the interval counts about two more numbers at each end of the range.
#[derive(Clone, Copy)]
pub struct Mean {
    pub value: f64,
    centre: f64,
    /// The square of the standard error.
    variance: f64,
    range: (f64, f64),
}

impl Mean {
    pub fn of(numbers: impl Iterator<Item = f64> + Clone, range: (f64, f64)) -> Option<Mean> {
        let (count, sum) = (numbers.clone().count() as f64, numbers.clone().sum::<f64>());
        let (added, all) = (Z * Z / 2.0, count + Z * Z);
        let centre = (sum + added * (range.0 + range.1)) / all;
        let square = |number: f64| (number - centre).powi(2);
        let squares =
            numbers.map(square).sum::<f64>() + added * (square(range.0) + square(range.1));
        let variance = squares / all / all;
        (count > 0.0).then_some(Mean { value: sum / count + 0.0, centre, variance, range })
    }

    /// The difference from a mean of other games.
    pub fn less(self, other: Mean) -> Mean {
        Mean {
            value: self.value - other.value,
            centre: self.centre - other.centre,
            variance: self.variance + other.variance,
            range: (self.range.0 - other.range.1, self.range.1 - other.range.0),
        }
    }

    pub fn estimate(self) -> Estimate {
        Estimate::around(self.value, self.centre, Z * self.variance.sqrt(), self.range)
    }

    /// Whether it is above zero beyond luck, given that it is the largest of this many differences.
    /// That is Bonferroni's correction: of many equal moves, one always looks best.
    pub fn is_clearly_positive(self, comparisons: usize) -> bool {
        let by_luck = libm::erfc(self.centre / (2.0 * self.variance).sqrt());
        self.value > 0.0 && by_luck * (comparisons as f64) < 0.05
    }
}

/// The least and the greatest of some numbers.
pub fn range(numbers: impl Iterator<Item = f64>) -> (f64, f64) {
    let widen = |(low, high): (f64, f64), number: f64| (low.min(number), high.max(number));
    numbers.fold((f64::INFINITY, f64::NEG_INFINITY), widen)
}
