//! Decides systems of linear constraints by eliminating one variable after another: through an
//! equation where there is one (Gauss), and otherwise by adding each lower bound on the variable to
//! each upper bound (Fourier and Motzkin).
//!
//! Propagation looks at one constraint at a time, so it cannot see that `x > y, y > x` has no
//! solution except by running out of values. This sees it at once, whatever the domains. Over the
//! rationals it is exact. Over the integers it rounds each bound, which refutes more but not all.

use crate::linear::Relation;
use knave_number::{IBig, RBig};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

/// The sum of each variable times its coefficient stands in `relation` to `bound`.
#[derive(Clone, Debug)]
pub struct Row {
    /// Variables are numbered from zero.
    pub terms: Vec<(usize, IBig)>,
    pub relation: Relation,
    pub bound: RBig,
    /// Makes [`Relation::AtMost`] mean "less than".
    pub is_strict: bool,
}

/// What the variables range over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    Integers,
    Rationals,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Feasibility {
    Refuted,
    /// There is a solution in the rationals. These values satisfy the equations and inequalities,
    /// and are whole and satisfy the disequalities where that was easy to arrange.
    Feasible(Vec<RBig>),
    /// It would take more than the work allowed.
    Unknown,
}

/// Decides `rows` over so many variables, writing at most about `work` terms on the way.
pub fn eliminate(rows: &[Row], variables: usize, numbers: Numbers, mut work: usize) -> Feasibility {
    let (apart, others): (Vec<&Row>, Vec<&Row>) =
        rows.iter().partition(|row| row.relation == Relation::Different);
    let mut run = |extra: Option<Row>| {
        let mut system = System::new(variables, numbers, &mut work);
        others.iter().map(|&row| row.clone()).chain(extra).try_for_each(|row| system.add(row))?;
        system.eliminate_all()
    };
    let values = match run(None) {
        Ok(steps) => substitute_back(&steps, &apart),
        Err(ending) => return ending,
    };
    // The solutions are a convex set, so they miss all the hyperplanes unless they lie in one.
    for &row in apart.iter().filter(|row| row.slack(&values).is_zero()) {
        let below = Row { relation: Relation::AtMost, is_strict: true, ..row.clone() };
        let above = below.scaled(&IBig::NEG_ONE);
        let outcome = match run(Some(below)) {
            Err(Feasibility::Refuted) => run(Some(above)),
            outcome => outcome,
        };
        if let Err(ending) = outcome {
            return ending;
        }
    }
    Feasibility::Feasible(values)
}

impl Row {
    fn coefficient(&self, variable: usize) -> IBig {
        self.terms.iter().filter(|term| term.0 == variable).map(|term| &term.1).sum()
    }

    /// The bound less the sum.
    fn slack(&self, values: &[RBig]) -> RBig {
        let less = |slack, (variable, coefficient): &(usize, IBig)| {
            slack - &values[*variable] * coefficient
        };
        self.terms.iter().fold(self.bound.clone(), less)
    }

    fn scaled(&self, factor: &IBig) -> Row {
        let terms = self.terms.iter().map(|(variable, it)| (*variable, it * factor)).collect();
        Row { terms, bound: &self.bound * factor, ..*self }
    }

    /// This row plus the multiple of `other` that cancels `variable`. Unless `other` is an equation,
    /// the variable must have opposite signs in the two.
    fn cancelled(&self, other: &Row, variable: usize) -> Row {
        let (own, theirs) = (self.coefficient(variable), other.coefficient(variable));
        let mut sum = self.scaled(&(&theirs * theirs.signum()));
        let added = other.scaled(&(-own * theirs.signum()));
        sum.terms.extend(added.terms);
        Row { bound: sum.bound + added.bound, is_strict: sum.is_strict || added.is_strict, ..sum }
    }

    /// Leaves each variable once, in order, and the coefficients with no common factor.
    fn normalise(&mut self) {
        self.terms.sort_by_key(|term| term.0);
        self.terms.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            if is_same {
                kept.1 += &later.1;
            }
            is_same
        });
        self.terms.retain(|term| !term.1.is_zero());
        if let Some(factor) = crate::linear::common_factor(self.terms.iter().map(|term| &term.1)) {
            self.terms.iter_mut().for_each(|term| term.1 /= &factor);
            self.bound = &self.bound / factor;
        }
    }
}

fn is_unit(number: &IBig) -> bool {
    number.is_one() || *number == IBig::NEG_ONE
}

/// A variable, and the rows that it was in when it was eliminated.
type Step = (usize, Vec<Row>);

/// The error is the answer for the whole system.
type Going<T = ()> = Result<T, Feasibility>;

#[derive(Clone, Default)]
struct Column {
    /// The rows that have had this variable, some since removed.
    rows: Vec<usize>,
    /// How many of those that are left are equations in which its coefficient is 1 or -1, other
    /// equations, upper bounds on it, and lower bounds.
    counts: [usize; 4],
    is_eliminated: bool,
}

impl Column {
    /// Equations go first, since they add no rows, and a unit coefficient loses nothing on integers.
    fn cost(&self) -> (u8, usize) {
        match self.counts {
            [0, 0, upper, lower] => (2, upper * lower),
            counts => (u8::from(counts[0] == 0), counts.iter().sum()),
        }
    }
}

struct System<'a> {
    numbers: Numbers,
    work: &'a mut usize,
    rows: Vec<Option<Row>>,
    columns: Vec<Column>,
    /// The tightest inequality with each left side.
    tightest: HashMap<Vec<(usize, IBig)>, usize>,
    /// An entry is stale unless its cost is still the column's.
    cheapest: BinaryHeap<Reverse<((u8, usize), usize)>>,
}

impl<'a> System<'a> {
    fn new(variables: usize, numbers: Numbers, work: &'a mut usize) -> Self {
        let columns = vec![Column::default(); variables];
        let cheapest = (0..variables).map(|variable| Reverse(((2, 0), variable))).collect();
        System { numbers, work, rows: Vec::new(), columns, tightest: HashMap::new(), cheapest }
    }

    fn add(&mut self, mut row: Row) -> Going {
        let words: usize = row.terms.iter().map(|term| term.1.as_sign_words().1.len()).sum();
        *self.work = self.work.checked_sub(1 + words).ok_or(Feasibility::Unknown)?;
        row.normalise();
        let is_equation = row.relation == Relation::Equal;
        if self.numbers == Numbers::Integers && !is_equation {
            let whole = if row.is_strict { row.bound.ceil() - 1 } else { row.bound.floor() };
            (row.bound, row.is_strict) = (whole.into(), false);
        } else if self.numbers == Numbers::Integers && !row.bound.is_int() {
            return Err(Feasibility::Refuted);
        }
        if row.terms.is_empty() {
            let holds = match row.is_strict {
                true => row.bound > RBig::ZERO,
                false => row.relation.holds(&RBig::ZERO, &row.bound),
            };
            return if holds { Ok(()) } else { Err(Feasibility::Refuted) };
        }
        if !is_equation {
            if let Some(&rival) = self.tightest.get(&row.terms) {
                let is_as_tight =
                    |it: &Row| (&it.bound, !it.is_strict) <= (&row.bound, !row.is_strict);
                if self.rows[rival].as_ref().is_some_and(is_as_tight) {
                    return Ok(());
                }
                self.remove(rival);
            }
            self.tightest.insert(row.terms.clone(), self.rows.len());
        }
        row.terms.iter().for_each(|term| self.columns[term.0].rows.push(self.rows.len()));
        self.count(&row, 1);
        self.rows.push(Some(row));
        Ok(())
    }

    fn remove(&mut self, place: usize) -> Option<Row> {
        self.rows[place].take().inspect(|row| self.count(row, -1))
    }

    fn count(&mut self, row: &Row, change: isize) {
        for (variable, coefficient) in &row.terms {
            let kind = match row.relation {
                Relation::Equal => usize::from(!is_unit(coefficient)),
                _ => 2 + usize::from(*coefficient < IBig::ZERO),
            };
            let column = &mut self.columns[*variable];
            column.counts[kind] = column.counts[kind].wrapping_add_signed(change);
            self.cheapest.push(Reverse((column.cost(), *variable)));
        }
    }

    fn eliminate_all(mut self) -> Going<Vec<Step>> {
        let mut steps = Vec::new();
        while let Some(Reverse((cost, variable))) = self.cheapest.pop() {
            let column = &mut self.columns[variable];
            if !column.is_eliminated && column.cost() == cost {
                column.is_eliminated = true;
                steps.push((variable, self.eliminate_one(variable)?));
            }
        }
        Ok(steps)
    }

    /// Returns the rows that bound the variable, given those that are left.
    fn eliminate_one(&mut self, variable: usize) -> Going<Vec<Row>> {
        let places = std::mem::take(&mut self.columns[variable].rows);
        let mut rows: Vec<Row> = places.into_iter().filter_map(|it| self.remove(it)).collect();
        let equations = (0..rows.len()).filter(|&place| rows[place].relation == Relation::Equal);
        let cost = |row: &Row| (!is_unit(&row.coefficient(variable)), row.terms.len());
        if let Some(best) = equations.min_by_key(|&place| cost(&rows[place])) {
            let equation = rows.swap_remove(best);
            rows.iter().try_for_each(|row| self.add(row.cancelled(&equation, variable)))?;
            return Ok(vec![equation]);
        }
        let (uppers, lowers): (Vec<&Row>, Vec<&Row>) =
            rows.iter().partition(|row| row.coefficient(variable) > IBig::ZERO);
        for upper in uppers {
            lowers.iter().try_for_each(|lower| self.add(upper.cancelled(lower, variable)))?;
        }
        Ok(rows)
    }
}

/// Gives the variables values, in the opposite order to that in which they were eliminated.
fn substitute_back(steps: &[Step], disequalities: &[&Row]) -> Vec<RBig> {
    let mut turns = vec![0; steps.len()];
    steps.iter().enumerate().for_each(|(turn, step)| turns[step.0] = turn);
    // A disequality is up to the variable that gets its value last.
    let mut duties = vec![Vec::new(); steps.len()];
    for &row in disequalities {
        let last = row.terms.iter().map(|term| term.0).min_by_key(|&variable| turns[variable]);
        last.into_iter().for_each(|variable| duties[variable].push(row));
    }
    let mut values = vec![RBig::ZERO; steps.len()];
    for (variable, rows) in steps.iter().rev() {
        // The value that makes both sides equal. The variable's own is still zero.
        let root = |row: &Row| {
            let coefficient = row.coefficient(*variable);
            (!coefficient.is_zero()).then(|| row.slack(&values) / coefficient)
        };
        let mut avoided: HashSet<RBig> =
            duties[*variable].iter().filter_map(|it| root(it)).collect();
        let (mut lower, mut upper) = (None, None::<RBig>);
        for (row, root) in rows.iter().filter_map(|row| Some((row, root(row)?))) {
            let (is_equation, is_positive) =
                (row.relation == Relation::Equal, row.coefficient(*variable) > IBig::ZERO);
            if is_equation || is_positive {
                upper = upper.into_iter().chain([root.clone()]).min();
            }
            if is_equation || !is_positive {
                lower = lower.max(Some(root.clone()));
            }
            avoided.extend(row.is_strict.then_some(root));
        }
        values[*variable] = plain_value(lower, upper, &avoided);
    }
    values
}

/// A value between the bounds that is not one to be avoided, unless the bounds are equal. It is
/// whole and near zero if it can be.
fn plain_value(lower: Option<RBig>, upper: Option<RBig>, avoided: &HashSet<RBig>) -> RBig {
    let (least, greatest) = (lower.as_ref().map(RBig::ceil), upper.as_ref().map(RBig::floor));
    let start = least.iter().fold(IBig::ZERO, |start, least| start.max(least.clone()));
    let start = greatest.iter().fold(start, |start, greatest| start.min(greatest.clone()));
    let fits = |value: &RBig| {
        lower.iter().all(|it| it <= value)
            && upper.iter().all(|it| value <= it)
            && !avoided.contains(value)
    };
    let nearby = (0..=avoided.len()).flat_map(|distance| [&start + distance, &start - distance]);
    nearby.map(RBig::from).find(fits).unwrap_or_else(|| {
        let (lower, upper) = lower.clone().zip(upper.clone()).expect("a ray has room for all");
        let inner = |parts: usize| &lower + (&upper - &lower) / IBig::from(parts);
        (2..avoided.len() + 3).map(inner).find(fits).unwrap_or(lower)
    })
}
