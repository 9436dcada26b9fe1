//! Clauses for each kind of constraint.
//!
//! Every function here returns `None` if the clauses would be too many. Those it has added by
//! then follow from the constraint, so they may stay.

use super::formula::{Formula, Literals, PART_LIMIT, size};
use super::sums::Term;
use crate::constraint::Constraint;
use crate::linear::{Linear, Relation};
use crate::operation::Operation;
use crate::propagators::automaton::Automaton;
use crate::propagators::table::Table;
use crate::store::{Store, Var};
use batsat::Lit;
use knave_number::IBig;
use std::collections::BTreeMap;

impl Formula {
    pub fn encode(&mut self, store: &Store, constraint: &Constraint) -> Option<()> {
        match constraint {
            Constraint::Linear(Linear { terms, relation: Relation::Different, constant })
                if let [left, right] = &terms[..] =>
            {
                self.pair_differs(store, [left, right], constant)
            }
            // Clauses over values remove holes, which those over ladders do not.
            Constraint::Linear(linear) if is_small_pair(store, linear) => {
                self.tabulate(store, constraint)
            }
            Constraint::Linear(linear) => self.linear(store, self.truth, linear),
            Constraint::Same(left, right) => self.same(store, self.truth, *left, *right),
            Constraint::ReifiedLinear { linear, truth } => {
                let equals = self.equals(store, *truth)?;
                let holds = self.literal(&equals, 1);
                self.linear(store, holds, linear)?;
                self.linear(store, !holds, &linear.clone().negation())
            }
            Constraint::Function { operation, left, right, result } => {
                self.function(store, *operation, [*left, *right], *result)
            }
            Constraint::AllDifferent(vars) | Constraint::AllDistinct(vars) => {
                self.all_different(store, vars)
            }
            Constraint::Element { index, items, result } => {
                self.equals(store, *index)?.iter().try_for_each(|&(place, chosen)| {
                    self.same(store, chosen, items[place as usize - 1], *result)
                })
            }
            Constraint::Cardinality { vars, counts, .. } => self.cardinality(store, vars, counts),
            Constraint::Tuple { vars, table } => self.tuple(store, vars, table),
            Constraint::Accepts { vars, automaton } => self.accepts(store, vars, automaton),
            Constraint::Global(tasks) if tasks.definition.name() == "serialized" => {
                self.serialized(store, &tasks.vars, &tasks.integers)
            }
            Constraint::Lexicographic { left, right } => self.lexicographic(store, left, right),
            _ => self.tabulate(store, constraint),
        }
    }

    fn all_equals(&mut self, store: &Store, vars: &[Var]) -> Option<Vec<Literals>> {
        vars.iter().map(|&var| self.equals(store, var)).collect()
    }

    /// Encodes any constraint on few values from its definition: each assignment to the other
    /// variables allows some values of the largest. A pair is encoded both ways.
    fn tabulate(&mut self, store: &Store, constraint: &Constraint) -> Option<()> {
        let (mut vars, mut places) = (Vec::new(), 0);
        constraint.each_variable(|var| {
            places += 1;
            if store.value(var).is_none() {
                vars.push(var);
            }
        });
        vars.sort_by_key(|&var| (size(store, var), var));
        vars.dedup();
        let multiply = |product: usize, &var| product.checked_mul(size(store, var)?);
        let assignments = vars.iter().try_fold(1, multiply)?;
        // A constraint on many places is slow to test, however few of them are open.
        self.reserve(assignments.checked_mul(1 + places * places / 16)?)?;
        for _ in 0..if vars.len() == 2 { 2 } else { 1 } {
            let columns = self.all_equals(store, &vars)?;
            let (last, others) = columns.split_last()?;
            for mut number in 0..assignments / last.len() {
                let mut row = Vec::new();
                for column in others {
                    row.push(column[number % column.len()]);
                    number /= column.len();
                }
                let (allowed, forbidden): (Vec<_>, Vec<_>) = last.iter().partition(|entry| {
                    constraint.holds(&|var| match vars.iter().position(|&open| open == var) {
                        Some(place) => row.get(place).unwrap_or(entry).0.into(),
                        None => store.min(var).into(),
                    })
                });
                let unless = || row.iter().map(|entry| !entry.1);
                if forbidden.len() < allowed.len() {
                    for &(_, equal) in forbidden {
                        self.clause(unless().chain([!equal]));
                    }
                } else {
                    self.clause(unless().chain(allowed.iter().map(|entry| entry.1)));
                }
            }
            vars.reverse();
        }
        Some(())
    }

    /// Each value of one variable forbids at most one of the other.
    fn pair_differs(
        &mut self,
        store: &Store,
        [(a, left), (b, right)]: [&(IBig, Var); 2],
        constant: &IBig,
    ) -> Option<()> {
        let (left, right) = (self.equals(store, *left)?, self.equals(store, *right)?);
        self.reserve(left.len())?;
        for &(value, equal) in left.iter() {
            let rest = constant - a * value;
            if (&rest % b).is_zero() {
                self.clause([!equal, !self.literal(&right, rest / b)]);
            }
        }
        Some(())
    }

    /// Makes two variables equal if `condition` holds.
    fn same(&mut self, store: &Store, condition: Lit, left: Var, right: Var) -> Option<()> {
        let (left, right) = (self.equals(store, left)?, self.equals(store, right)?);
        let ways = [(&left, &right), (&right, &left)];
        // A constant says it all in one clause.
        for (from, to) in ways.into_iter().filter(|(from, to)| from.len() == 1 || to.len() > 1) {
            self.reserve(from.len())?;
            for &(value, equal) in from.iter() {
                self.clause([!condition, !equal, self.literal(to, value)]);
            }
        }
        Some(())
    }

    fn function(
        &mut self,
        store: &Store,
        operation: Operation,
        [left, right]: [Var; 2],
        result: Var,
    ) -> Option<()> {
        let lefts = self.equals(store, left)?;
        let rights = if operation.is_unary() {
            [(0, self.truth)].into()
        } else {
            self.equals(store, right)?
        };
        self.reserve(lefts.len() * rights.len())?;
        let results = self.equals(store, result)?;
        // For each result, the values of the left argument that can give it.
        let mut sources: BTreeMap<Lit, Vec<Lit>> = BTreeMap::new();
        for &(a, is_a) in lefts.iter() {
            for &(b, is_b) in rights.iter() {
                let value = operation.apply(&a.into(), &b.into());
                let is_value = value.map_or(!self.truth, |value| self.literal(&results, value));
                self.clause([!is_a, !is_b, is_value]);
                sources.entry(is_value).or_default().push(is_a);
            }
        }
        for &(_, is_value) in results.iter() {
            self.clause(sources.remove(&is_value).into_iter().flatten().chain([!is_value]));
        }
        Some(())
    }

    /// For each value, the literals that say that one of `vars` has it.
    fn takers(&mut self, store: &Store, vars: &[Var]) -> Option<BTreeMap<i64, Vec<Lit>>> {
        let mut takers: BTreeMap<i64, Vec<Lit>> = BTreeMap::new();
        for &(value, equal) in self.all_equals(store, vars)?.iter().flat_map(|it| it.iter()) {
            takers.entry(value).or_default().push(equal);
        }
        Some(takers)
    }

    fn all_different(&mut self, store: &Store, vars: &[Var]) -> Option<()> {
        let takers = self.takers(store, vars)?;
        // In a permutation each value occurs. That follows from the rest, but learning it is slow.
        let is_permutation = takers.len() <= vars.len();
        for literals in takers.values() {
            self.at_most_one(literals)?;
            if is_permutation {
                self.clause(literals.iter().copied());
            }
        }
        Some(())
    }

    fn cardinality(&mut self, store: &Store, vars: &[Var], counts: &[(IBig, Var)]) -> Option<()> {
        let mut takers = self.takers(store, vars)?;
        for (key, count) in counts {
            let literals = i64::try_from(key).ok().and_then(|key| takers.remove(&key));
            let one_if = |equal| vec![(0, self.truth), (1, equal)];
            let mut terms: Vec<Term> = literals.into_iter().flatten().map(one_if).collect();
            terms.push(self.term(store, -1, *count)?);
            self.sum(self.truth, terms, Relation::Equal, 0)?;
        }
        Some(())
    }

    /// A literal for each row implies its values, and each value needs one of its rows.
    fn tuple(&mut self, store: &Store, vars: &[Var], table: &Table) -> Option<()> {
        self.reserve(table.rows().len() * vars.len())?;
        let columns = self.all_equals(store, vars)?;
        let chosen: Vec<Lit> = table.rows().iter().map(|_| self.fresh()).collect();
        for (place, column) in columns.iter().enumerate() {
            let mut supports: BTreeMap<Lit, Vec<Lit>> = BTreeMap::new();
            for (row, &is_chosen) in table.rows().iter().zip(&chosen) {
                let equal = self.literal(column, &row[place]);
                self.clause([!is_chosen, equal]);
                supports.entry(equal).or_default().push(is_chosen);
            }
            for &(_, equal) in column.iter() {
                self.clause(supports.remove(&equal).into_iter().flatten().chain([!equal]));
            }
        }
        Some(())
    }

    /// Literals for each state and each transition at each place say that an accepting run
    /// goes through them.
    fn accepts(&mut self, store: &Store, vars: &[Var], automaton: &Automaton) -> Option<()> {
        let Automaton { states, sources, sinks, transitions } = automaton;
        self.reserve(vars.len() * (3 * transitions.len() + 2 * states))?;
        let mut here = vec![!self.truth; *states];
        sources.iter().for_each(|&state| here[state] = self.fresh());
        self.clause(here.iter().copied());
        for column in self.all_equals(store, vars)? {
            let next: Vec<Lit> = (0..*states).map(|_| self.fresh()).collect();
            // A state needs a way in and a way out, and a value needs a transition.
            let needy = here.iter().chain(&next).chain(column.iter().map(|entry| &entry.1));
            let mut supports: BTreeMap<Lit, Vec<Lit>> = needy.map(|&it| (it, Vec::new())).collect();
            for step in transitions {
                let taken = self.fresh();
                for part in [here[step.from], self.literal(&column, &step.symbol), next[step.to]] {
                    self.clause([!taken, part]);
                    supports.entry(part).or_default().push(taken);
                }
            }
            for (part, steps) in supports {
                self.clause(steps.into_iter().chain([!part]));
            }
            here = next;
        }
        sinks.iter().for_each(|&state| here[state] = !self.truth);
        here.into_iter().for_each(|rejecting| self.clause([!rejecting]));
        Some(())
    }

    /// Makes `earlier + gap <= later` if `condition` holds.
    fn precedes(
        &mut self,
        store: &Store,
        condition: Lit,
        [earlier, later]: [Var; 2],
        gap: &IBig,
    ) -> Option<()> {
        let linear = Linear::new([(1, earlier), (-1, later)], Relation::AtMost, -gap);
        self.linear(store, condition, &linear)
    }

    fn serialized(&mut self, store: &Store, starts: &[Var], durations: &[IBig]) -> Option<()> {
        let values: usize = starts.iter().map(|&var| size(store, var)).sum::<Option<_>>()?;
        if values.saturating_mul(starts.len()) > PART_LIMIT {
            return None;
        }
        for a in 0..starts.len() {
            for b in 0..a {
                let is_first = self.fresh();
                self.precedes(store, is_first, [starts[a], starts[b]], &durations[a])?;
                self.precedes(store, !is_first, [starts[b], starts[a]], &durations[b])?;
            }
        }
        Some(())
    }

    fn lexicographic(&mut self, store: &Store, left: &[Var], right: &[Var]) -> Option<()> {
        let mut is_tied = self.truth;
        for (&a, &b) in left.iter().zip(right) {
            let (is_less, stays_tied) = (self.fresh(), self.fresh());
            self.precedes(store, is_tied, [a, b], &IBig::ZERO)?;
            self.precedes(store, is_less, [a, b], &IBig::ONE)?;
            self.clause([!is_tied, is_less, stays_tied]);
            is_tied = stays_tied;
        }
        Some(())
    }
}

/// Whether `linear` is an equation between two variables with few values.
fn is_small_pair(store: &Store, linear: &Linear) -> bool {
    let is_small = |term: &(IBig, Var)| size(store, term.1).is_some_and(|size| size <= 64);
    linear.relation == Relation::Equal
        && linear.terms.len() == 2
        && linear.terms.iter().all(is_small)
}
