//! Runs one rule over a batch. A join carries the lanes in which all its rows hold, and turns back
//! when none is left.

use super::database::Database;
use super::mask::Mask;
use super::plan::{Condition, Lookup, Plan, Rule, Step};
use super::terms::{UNBOUND, Value};

pub struct Join<'a> {
    database: &'a mut Database,
    rule: &'a Rule,
    plan: &'a Plan,
    values: Vec<Value>,
    /// How much more may be done. Once it is spent nothing more is found, and the answer is void.
    fuel: &'a mut u64,
}

/// A new row costs this much more than looking at one, so that fuel limits memory too.
const ROW_FUEL: u64 = 16;

impl<'a> Join<'a> {
    pub fn new(
        database: &'a mut Database,
        rule: &'a Rule,
        plan: &'a Plan,
        fuel: &'a mut u64,
    ) -> Self {
        plan.indexes.iter().for_each(|&index| _ = database.refresh(index));
        Join { database, rule, plan, values: vec![UNBOUND; rule.variables], fuel }
    }

    /// Adds the rule's conclusions, or if the plan has a lead those that rest on these of its rows.
    pub fn run(&mut self, places: &[usize], lanes: &Mask) {
        let plan = self.plan;
        let Some(lead) = &plan.lead else { return self.conclude(&plan.steps, lanes) };
        for &place in places {
            let relation = &self.database.relations[lead.relation];
            let lanes = *relation.masks.get(place).unwrap_or(lanes);
            self.values.fill(UNBOUND);
            if self.database.terms.matches(&lead.pattern, relation.rows[place], &mut self.values) {
                self.conclude(&plan.steps, &lanes);
            }
        }
    }

    fn conclude(&mut self, steps: &[Step], lanes: &Mask) {
        let (plan, head) = (self.plan, &self.rule.head);
        self.each(steps, lanes, &mut |join, lanes| {
            let (mut proved, mut is_proved) = (Mask::NONE, false);
            join.each(&plan.proof, lanes, &mut |_, found| {
                (proved, is_proved) = (&proved | found, true);
                !lanes.without(&proved).is_empty()
            });
            if is_proved {
                let row = join.database.terms.build(&head.pattern, &join.values);
                let relation = &mut join.database.relations[head.relation];
                let before = relation.rows.len();
                relation.add(row, &proved);
                let is_new = relation.rows.len() > before;
                *join.fuel = join.fuel.saturating_sub(if is_new { ROW_FUEL } else { 1 });
            }
            true
        });
    }

    /// Calls `found` for each way through the steps, until it says false. Then this does too.
    fn each(
        &mut self,
        steps: &[Step],
        lanes: &Mask,
        found: &mut dyn FnMut(&mut Self, &Mask) -> bool,
    ) -> bool {
        let Some((step, rest)) = steps.split_first() else { return found(self, lanes) };
        let lookup = match step {
            Step::Check(test) => return !self.is_true(test) || self.each(rest, lanes, found),
            Step::Test(test) => {
                let lanes = self.passing(test, lanes);
                return lanes.is_empty() || self.each(rest, &lanes, found);
            }
            Step::Each(lookup) => lookup,
        };
        let mut chain = self.chain(lookup);
        while let Some(place) = self.next_row(lookup, &mut chain) {
            *self.fuel = self.fuel.saturating_sub(1);
            let goes_on = match self.mask(lookup, place).map(|mask| mask & lanes) {
                None => self.each(rest, lanes, found),
                Some(lanes) => lanes.is_empty() || self.each(rest, &lanes, found),
            };
            if !goes_on || *self.fuel == 0 {
                return false;
            }
        }
        true
    }

    fn chain(&self, lookup: &Lookup) -> Option<usize> {
        let index = &self.database.indexes[lookup.index];
        index.chain(lookup.variables[..index.access.keys].iter().map(|&it| self.values[it]))
    }

    /// Moves along a chain to a row with the right keys, and takes its other values.
    fn next_row(&mut self, lookup: &Lookup, chain: &mut Option<usize>) -> Option<usize> {
        let index = &self.database.indexes[lookup.index];
        loop {
            let (entry, values) =
                chain.map(|number| (index.entries[number], index.values(number)))?;
            *chain = entry.earlier;
            let mut pairs = lookup.variables.iter().zip(values);
            if pairs.by_ref().take(index.access.keys).all(|(&it, &key)| self.values[it] == key) {
                pairs.for_each(|(&variable, &value)| self.values[variable] = value);
                return Some(entry.place);
            }
        }
    }

    fn only_row(&mut self, lookup: &Lookup) -> Option<usize> {
        self.next_row(lookup, &mut self.chain(lookup))
    }

    fn mask(&self, lookup: &Lookup, place: usize) -> Option<&Mask> {
        let relation = self.database.indexes[lookup.index].access.relation;
        self.database.relations[relation].masks.get(place)
    }

    fn is_true(&mut self, test: &Condition<Lookup>) -> bool {
        match test {
            Condition::Holds(lookup) => self.only_row(lookup).is_some(),
            Condition::Distinct(left, right) => {
                let terms = &mut self.database.terms;
                terms.build(left, &self.values) != terms.build(right, &self.values)
            }
            Condition::Not(inner) => !self.is_true(inner),
            Condition::Any(inner) => inner.iter().any(|test| self.is_true(test)),
            Condition::All(inner) => inner.iter().all(|test| self.is_true(test)),
        }
    }

    fn passing(&mut self, test: &Condition<Lookup>, lanes: &Mask) -> Mask {
        match test {
            Condition::Holds(lookup) => match self.only_row(lookup) {
                Some(place) => self.mask(lookup, place).map_or(*lanes, |mask| mask & lanes),
                None => Mask::NONE,
            },
            Condition::Distinct(..) if self.is_true(test) => *lanes,
            Condition::Distinct(..) => Mask::NONE,
            Condition::Not(inner) => lanes.without(&self.passing(inner, lanes)),
            Condition::Any(inner) => {
                inner.iter().fold(Mask::NONE, |passed, test| &passed | &self.passing(test, lanes))
            }
            Condition::All(inner) => inner.iter().fold(*lanes, |left, it| self.passing(it, &left)),
        }
    }
}
