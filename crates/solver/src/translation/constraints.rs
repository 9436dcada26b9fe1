//! Each kind of [`Constraint`], for learning.
//!
//! A function here returns `None` if it cannot say all of its constraint. What it has added by then
//! follows from the constraint, and so may stay.

use super::Translator;
use crate::constraint::Constraint;
use crate::globals::{Global, Install};
use crate::learning::building::{DiagramArc, Operand};
use crate::learning::explainers::Job;
use crate::learning::kernel::{Bounds, Integer, Literal};
use crate::linear::{Linear, Relation};
use crate::propagators::automaton::Automaton;
use crate::propagators::cumulative::Task;
use crate::propagators::logic::Connective;
use crate::propagators::patient::moderate;
use crate::store::{Var, narrow, small};
use knave_number::IBig;

/// A diagram has about this many arcs for each of its literals.
const ARCS_A_LITERAL: usize = 4;

impl Translator<'_> {
    pub(super) fn add(&mut self, constraint: &Constraint) -> Option<()> {
        match *constraint {
            Constraint::Linear(ref linear) => self.linear(Literal::TRUE, linear)?,
            Constraint::Same(left, right) => {
                self.linear(
                    Literal::TRUE,
                    &Linear::new([(1, left), (-1, right)], Relation::Equal, 0),
                )?;
            }
            Constraint::Function { operation, left, right, result } => {
                self.function(operation, [left, right], result)?;
            }
            Constraint::PartialFunction { operation, left, right, result, defined } => {
                match self.store.value(defined) {
                    Some(1) => self.function(operation, [left, right], result)?,
                    _ => self.tabulate(operation, [left, right], result, Some(defined))?,
                }
            }
            Constraint::Apart { left, right, ref distance } => {
                let (left, right, distance) =
                    (self.integer(left)?, self.integer(right)?, moderate(distance)?);
                let orders = [(left, right), (right, left)];
                let orders = orders
                    .map(|(earlier, later)| self.builder.is_ordered(earlier + distance, later));
                self.builder.clause(orders);
            }
            Constraint::ReifiedLinear { ref linear, truth } => self.reified(linear, truth)?,
            Constraint::ReifiedMember { var, ref domain, truth } => {
                let (integer, truth) = (self.integer(var)?, self.literal(truth)?);
                let own = self.store.domain(var);
                for (condition, set) in [(truth, domain), (!truth, &domain.complement())] {
                    self.builder.within(condition, integer, &narrow(&own.intersection(set))?);
                }
            }
            Constraint::Logic { connective, left, right, truth } => {
                let literals = [self.literal(left)?, self.literal(right)?, self.literal(truth)?];
                self.logic(connective, literals);
            }
            Constraint::Compare { order, left, right } => {
                let (order, left, right) =
                    (self.integer(order)?, self.integer(left)?, self.integer(right)?);
                for (order, earlier, later) in [(order, left, right), (-order, right, left)] {
                    let is_less = self.builder.is_ordered(earlier + 1, later);
                    self.builder.equivalent(order.at_most(-1), is_less);
                }
            }
            Constraint::AllDifferent(ref vars) | Constraint::AllDistinct(ref vars) => {
                let integers = self.integers(vars)?;
                self.builder.distinct(&integers)?;
            }
            Constraint::Element { index, ref items, result } => {
                self.element(index, items, result)?
            }
            Constraint::Cardinality { ref vars, ref counts, .. } => {
                self.cardinality(vars, counts)?
            }
            Constraint::Tuple { ref vars, ref table } => {
                let integers = self.integers(vars).filter(|_| {
                    self.builder.can_afford(table.rows().len() * vars.len() / ARCS_A_LITERAL)
                })?;
                let rows = table.rows().iter().filter_map(|row| row.iter().map(small).collect());
                self.builder.table_of(&integers, rows.collect());
            }
            Constraint::Cumulative { ref tasks, ref limit } => {
                let job = |task: &Task| {
                    let (start, duration) =
                        (self.integer(task.start)?, self.integer(task.duration)?);
                    Some(Job { start, duration, usage: self.integer(task.usage)? })
                };
                let jobs = tasks.iter().map(job).collect::<Option<_>>()?;
                self.builder.cumulative(jobs, moderate(limit)?);
            }
            Constraint::Accepts { ref vars, ref automaton } => self.accepts(vars, automaton)?,
            Constraint::Lexicographic { ref left, ref right } => {
                let (left, right) = (self.integers(left)?, self.integers(right)?);
                self.builder.lexicographic(&left, &right);
            }
            Constraint::Global(ref global) => self.global(global)?,
            Constraint::Watch(_) => {}
        }
        Some(())
    }

    pub(super) fn linear(&mut self, condition: Literal, linear: &Linear) -> Option<()> {
        let (terms, constant) = self.terms(linear)?;
        match linear.relation {
            Relation::AtMost => self.builder.at_most(condition, &terms, constant),
            Relation::Equal => self.builder.equals(condition, &terms, constant),
            Relation::Different => self.builder.differs(condition, &terms, constant),
        }
        Some(())
    }

    fn reified(&mut self, linear: &Linear, truth: Var) -> Option<()> {
        if let Some(value) = self.store.value(truth) {
            let linear = if value == 1 { linear } else { &linear.clone().negation() };
            return self.linear(Literal::TRUE, linear);
        }
        let (terms, constant) = self.terms(linear)?;
        if !self.is_undefined(truth) && linear.relation == Relation::AtMost && terms.len() > 2 {
            let truth = self.literal(truth)?;
            self.linear(truth, linear)?;
            return self.linear(!truth, &linear.clone().negation());
        }
        let literal = match linear.relation {
            Relation::AtMost => self.builder.is_at_most(&terms, constant),
            Relation::Equal => self.builder.is_equal(&terms, constant),
            Relation::Different => !self.builder.is_equal(&terms, constant),
        };
        self.define(truth, literal)
    }

    fn logic(&mut self, connective: Connective, [left, right, truth]: [Literal; 3]) {
        let [a, b, both] = match connective {
            Connective::And => [left, right, truth],
            Connective::Or => [!left, !right, !truth],
            Connective::Implies => [left, !right, !truth],
            Connective::Equivalent | Connective::Xor => {
                for (a, b) in [(false, false), (false, true), (true, false), (true, true)] {
                    self.builder.clause([
                        left.when(!a),
                        right.when(!b),
                        truth.when(connective.apply(a, b)),
                    ]);
                }
                return;
            }
        };
        self.builder.clause([!both, a]);
        self.builder.clause([!both, b]);
        self.builder.clause([both, !a, !b]);
    }

    fn element(&mut self, index: Var, items: &[Var], result: Var) -> Option<()> {
        let (chosen, result) = (self.integer(index)?, self.integer(result)?);
        let store = Some(self.store).filter(|_| self.builder.can_afford(items.len()))?;
        let item = |place: i64| Some((place, self.integer(items[place as usize - 1])?));
        let options: Vec<(i64, Integer)> = store.values(index).map(item).collect::<Option<_>>()?;
        let rows =
            options.iter().map(|&(place, item)| Some(vec![self.builder.value(item)?, place]));
        match rows.collect() {
            Some(rows) => self.builder.table_of(&[result, chosen], rows),
            None => {
                let option = |(place, item)| (self.builder.equal(chosen, place), item);
                let options = options.into_iter().map(option).collect();
                self.builder.element(result, options);
            }
        }
        Some(())
    }

    fn cardinality(&mut self, vars: &[Var], counts: &[(IBig, Var)]) -> Option<()> {
        let mut total = self.builder.can_afford(vars.len() * counts.len()).then(Vec::new)?;
        for (key, count) in counts {
            let (key, count) = (small(key)?, self.operand(*count)?);
            let has_key = |&var: &Var| Some((1, Operand::Truth(self.equal(var, key)?)));
            let mut terms: Vec<_> = vars.iter().map(has_key).collect::<Option<_>>()?;
            terms.push((-1, count));
            self.builder.equals(Literal::TRUE, &terms, 0);
            total.push((1, count));
        }
        self.builder.equals(Literal::TRUE, &total, vars.len() as i64);
        Some(())
    }

    /// Unrolls the automaton from its sources, through the values that are left.
    fn accepts(&mut self, vars: &[Var], automaton: &Automaton) -> Option<()> {
        let mut exits = vec![Vec::new(); automaton.states];
        for step in &automaton.transitions {
            exits[step.from].extend(small(&step.symbol).map(|symbol| (symbol, step.to as u32)));
        }
        let (integers, mut layers, mut count) = (self.integers(vars)?, Vec::new(), 0);
        let mut states: Vec<u32> = automaton.sources.iter().map(|&state| state as u32).collect();
        for &var in vars {
            let mut arcs = Vec::new();
            for &state in &states {
                let from = if layers.is_empty() { 0 } else { state };
                let possible =
                    exits[state as usize].iter().filter(|exit| self.store.contains(var, exit.0));
                arcs.extend(possible.map(|&(value, to)| DiagramArc { from, to, value }));
            }
            states = arcs.iter().map(|arc| arc.to).collect();
            states.sort_unstable();
            states.dedup();
            count += arcs.len();
            layers.push(Some(arcs).filter(|_| self.builder.can_afford(count / ARCS_A_LITERAL))?);
        }
        let mut is_sink = vec![false; automaton.states];
        automaton.sinks.iter().for_each(|&state| is_sink[state] = true);
        layers.last_mut()?.retain(|arc| is_sink[arc.to as usize]);
        self.builder.diagram(&integers, layers);
        Some(())
    }

    fn global(&mut self, global: &Global) -> Option<()> {
        let integers = self.integers(&global.vars)?;
        match global.definition.install {
            Install::Portable(install) | Install::Both { portable: install, .. } => {
                let sizes = integers.iter().map(|&integer| self.builder.size(integer));
                self.builder.can_afford(sizes.sum::<i64>().try_into().ok()?).then_some(())?;
                if install(global, self).is_err() {
                    self.builder.clause([]);
                }
                Some(())
            }
            Install::Apart { learning, .. } => learning(global, &integers, self.builder),
        }
    }
}
