//! A weighted sum compared with a constant.

use crate::store::{Store, Var};
use knave_number::IBig;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Different,
    AtMost,
}

impl Relation {
    pub fn holds<T: Ord>(self, left: T, right: T) -> bool {
        match self {
            Relation::Equal => left == right,
            Relation::Different => left != right,
            Relation::AtMost => left <= right,
        }
    }
}

/// The sum of each coefficient times its variable stands in `relation` to `constant`.
#[derive(Clone, Debug, PartialEq)]
pub struct Linear {
    pub terms: Vec<(IBig, Var)>,
    pub relation: Relation,
    pub constant: IBig,
}

impl Linear {
    pub fn new<T: Into<IBig>>(
        terms: impl IntoIterator<Item = (T, Var)>,
        relation: Relation,
        constant: impl Into<IBig>,
    ) -> Self {
        let terms = terms.into_iter().map(|(coefficient, var)| (coefficient.into(), var)).collect();
        Linear { terms, relation, constant: constant.into() }
    }

    /// The constraint that holds exactly when this one does not.
    pub fn negation(mut self) -> Self {
        match self.relation {
            Relation::Equal => self.relation = Relation::Different,
            Relation::Different => self.relation = Relation::Equal,
            Relation::AtMost => {
                self.terms.iter_mut().for_each(|(coefficient, _)| *coefficient = -&*coefficient);
                self.constant = -self.constant - IBig::ONE;
            }
        }
        self
    }

    pub(crate) fn holds(&self, value: &dyn Fn(Var) -> IBig) -> bool {
        let sum: IBig = self.terms.iter().map(|(coefficient, var)| coefficient * value(*var)).sum();
        self.relation.holds(&sum, &self.constant)
    }

    /// Leaves each unfixed variable once, where it first stood, with a coefficient other than 0.
    pub(crate) fn simplify(&mut self, store: &Store) {
        let Linear { terms, constant, .. } = self;
        terms.retain(|(coefficient, var)| {
            store.exact_value(*var).map(|value| *constant -= coefficient * value).is_none()
        });
        let ordered = terms.is_sorted_by(|a, b| a.1 < b.1) || terms.is_sorted_by(|a, b| a.1 > b.1);
        if !ordered {
            let mut places: Vec<usize> = (0..terms.len()).collect();
            places.sort_by_key(|&place| terms[place].1);
            for pair in places.windows(2).rev() {
                if terms[pair[0]].1 == terms[pair[1]].1 {
                    let later = std::mem::take(&mut terms[pair[1]].0);
                    terms[pair[0]].0 += later;
                }
            }
        }
        terms.retain(|(coefficient, _)| !coefficient.is_zero());
    }

    /// Divides through by the coefficients' common factor. An equation or disequation whose
    /// constant lacks that factor is decided, and loses its terms.
    pub(crate) fn reduce(&mut self) {
        let Some(factor) = common_factor(self.terms.iter().map(|term| &term.0)) else { return };
        let remainder = &self.constant % &factor;
        if self.relation != Relation::AtMost && !remainder.is_zero() {
            return self.terms.clear();
        }
        self.terms.iter_mut().for_each(|(coefficient, _)| *coefficient /= &factor);
        self.constant = &self.constant / factor - IBig::from(remainder < IBig::ZERO);
    }
}

/// The greatest common divisor, if it is more than 1.
pub(crate) fn common_factor<'a>(numbers: impl Iterator<Item = &'a IBig>) -> Option<IBig> {
    let mut factor = IBig::ZERO;
    for number in numbers {
        let mut other = number.clone();
        while !other.is_zero() {
            (factor, other) = (other.clone(), factor % other);
        }
        if factor == IBig::ONE || factor == IBig::NEG_ONE {
            return None;
        }
    }
    (!factor.is_zero()).then(|| &factor * factor.signum())
}
