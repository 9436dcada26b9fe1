//! Encodes a linear constraint as a decision diagram over its terms' order encodings (Abío and
//! Stuckey, 2014).
//!
//! The diagram has a layer for each term. A node's literal says that the terms from its layer on
//! add up to at most some number, the node's `allowance`.

use super::formula::{Formula, size};
use crate::linear::{Linear, Relation};
use crate::store::{Store, Var, small};
use batsat::Lit;
use std::collections::BTreeMap;

/// What one term can add, ascending, each with the literal that says it adds at least that.
pub(super) type Term = Vec<(i128, Lit)>;

/// Keeps any sum of terms far from overflow.
const LARGEST_COEFFICIENT: u64 = 1 << 32;

impl Formula {
    /// Makes `linear` hold if `condition` does.
    pub fn linear(&mut self, store: &Store, condition: Lit, linear: &Linear) -> Option<()> {
        let constant = i128::from(small(&linear.constant)?);
        // No variable gets literals for a sum that one of the others rules out.
        linear.terms.iter().try_for_each(|&(_, var)| size(store, var).map(drop))?;
        let term = |(coefficient, var): &(_, Var)| self.term(store, small(coefficient)?, *var);
        let terms: Vec<Term> = linear.terms.iter().map(term).collect::<Option<_>>()?;
        self.sum(condition, terms, linear.relation, constant)
    }

    pub fn term(&mut self, store: &Store, coefficient: i64, var: Var) -> Option<Term> {
        let magnitude = Some(coefficient.unsigned_abs()).filter(|&it| it <= LARGEST_COEFFICIENT)?;
        let scale = |&(value, rung): &(i64, Lit)| (i128::from(value) * i128::from(magnitude), rung);
        let term: Term = self.at_least(store, var)?.iter().map(scale).collect();
        Some(if coefficient < 0 { self.negated(&term) } else { term })
    }

    /// Makes the sum of `terms` stand in `relation` to `constant` if `condition` holds.
    pub fn sum(
        &mut self,
        condition: Lit,
        mut terms: Vec<Term>,
        relation: Relation,
        constant: i128,
    ) -> Option<()> {
        // The last term needs no nodes, so the longest goes there.
        terms.sort_by_key(Vec::len);
        if relation == Relation::AtMost {
            return self.sum_at_most(condition, &terms, constant);
        }
        let negated: Vec<Term> = terms.iter().map(|term| self.negated(term)).collect();
        if relation == Relation::Equal {
            self.sum_at_most(condition, &terms, constant)?;
            return self.sum_at_most(condition, &negated, -constant);
        }
        let (below, above) = (self.fresh(), self.fresh());
        self.clause([!condition, below, above]);
        self.sum_at_most(below, &terms, constant - 1)?;
        self.sum_at_most(above, &negated, -constant - 1)
    }

    fn negated(&self, term: &Term) -> Term {
        let at_most = |place: usize| term.get(place + 1).map_or(self.truth, |next| !next.1);
        (0..term.len()).rev().map(|place| (-term[place].0, at_most(place))).collect()
    }

    fn sum_at_most(&mut self, condition: Lit, terms: &[Term], limit: i128) -> Option<()> {
        let Some((last, others)) = terms.split_last() else {
            if limit < 0 {
                self.clause([!condition]);
            }
            return Some(());
        };
        let clauses = diagram_size(terms, limit);
        self.reserve(clauses)?;
        if terms.len() > 2 {
            self.taken_by_sums += clauses;
        }
        let truth = self.truth;
        let last_within = |allowance: i128| {
            let beyond = last.partition_point(|step| step.0 <= allowance);
            last.get(beyond).map_or(truth, |step| !step.1)
        };
        if others.is_empty() {
            self.clause([!condition, last_within(limit)]);
        }
        let (mut least, mut most) = range(terms);
        let mut layer = BTreeMap::from([(limit, condition)]);
        for (place, term) in others.iter().enumerate() {
            (least, most) = (least - term[0].0, most - term[term.len() - 1].0);
            for (allowance, node) in std::mem::take(&mut layer) {
                for &(amount, reached) in term.iter().filter(|step| allowance - step.0 < most) {
                    let left = allowance - amount;
                    if left < least {
                        self.clause([!node, !reached]);
                        break;
                    }
                    let next = if place + 1 == others.len() {
                        last_within(left)
                    } else {
                        *layer.entry(left).or_insert_with(|| self.fresh())
                    };
                    self.clause([!node, !reached, next]);
                }
            }
        }
        Some(())
    }
}

/// The least and the most that `terms` can add up to.
fn range(terms: &[Term]) -> (i128, i128) {
    let widen = |(least, most), term: &Term| (least + term[0].0, most + term[term.len() - 1].0);
    terms.iter().fold((0, 0), widen)
}

/// An upper bound on the clauses for `terms`, of which there is at least one.
fn diagram_size(terms: &[Term], limit: i128) -> usize {
    let (least, most) = range(terms);
    let slack = (limit - least).min(most - limit).max(0);
    let (mut clauses, mut nodes, mut behind) = (1_usize, 1_usize, 0);
    for term in &terms[..terms.len() - 1] {
        let edges = nodes.saturating_mul(term.len());
        clauses = clauses.saturating_add(edges);
        behind += term[term.len() - 1].0 - term[0].0;
        let allowances = behind.min(most - least - behind).min(slack) + 1;
        nodes = edges.min(usize::try_from(allowances).unwrap_or(usize::MAX));
    }
    clauses
}
