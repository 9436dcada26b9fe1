//! Lowering disjunctions, conditions and local cuts.

use super::{Lowerer, Path};
use crate::compile::form::{Branch, Goal, Guard, Pattern, nested};
use crate::compile::operation::{Condition, Operation, Target, Value, Variable};
use rustc_hash::FxHashMap;

/// A branch that has been lowered, up to where it would meet the others.
struct Lowered {
    operations: Vec<Operation>,
    end: Path,
    /// The Prolog variables that it gave a value.
    values: FxHashMap<usize, Value>,
}

impl Lowerer {
    pub(super) fn opaque(&mut self, goal: &Goal, last: bool) {
        self.wake();
        let saved = self.compute(Operation::SaveChoice);
        let outer = std::mem::replace(&mut self.cut_to, saved);
        self.goal(goal, last);
        self.cut_to = outer;
    }

    pub(super) fn choice(&mut self, branches: &[Branch], last: bool) {
        self.wake();
        let before = std::mem::take(&mut self.operations);
        let (mut start, named, first_variable) = (self.path, self.named.len(), self.renamed.len());
        let mut lowered = Vec::new();
        // The label of the next branch, and whether a choice point leads there.
        let mut entry: Option<(usize, bool)> = None;
        for (position, branch) in branches.iter().enumerate() {
            self.path = start;
            if let Some((label, forked)) = entry {
                self.path.reachable = false;
                self.place(label);
                if forked {
                    self.push(Operation::Join);
                }
                start = self.path;
            }
            let next = (position + 1 < branches.len()).then(|| self.label());
            let forked = self.guard(&branch.guard, next);
            entry = next.map(|label| (label, forked));
            self.goal(&branch.body, last);
            let taken_back = self.named.drain(named..);
            let values = taken_back.filter_map(|it| Some((it, self.values[it].take()?))).collect();
            lowered.push(Lowered {
                operations: std::mem::take(&mut self.operations),
                end: self.path,
                values,
            });
        }
        self.operations = before;
        self.meet(lowered, first_variable as Variable);
    }

    /// Lowers a guard that goes to `next` if it fails, and says whether that takes a choice point.
    fn guard(&mut self, guard: &Guard, next: Target) -> bool {
        match (guard, next) {
            (Guard::None, _) => {
                next.into_iter().for_each(|label| self.push(Operation::Fork(label)))
            }
            (Guard::First(goal), _) if self.optimise && self.needs_no_choice(goal) => {
                self.decide(goal, next);
                return false;
            }
            (Guard::Each(goal), None) => self.goal(goal, false),
            (Guard::First(goal) | Guard::Each(goal), _) => {
                let older = self.compute(Operation::SaveChoice);
                next.into_iter().for_each(|label| self.push(Operation::Fork(label)));
                self.goal(goal, false);
                self.wake();
                self.push(match (guard, next) {
                    (Guard::Each(_), Some(alternative)) => {
                        Operation::SoftCut { older, alternative }
                    }
                    _ => Operation::Cut(Some(older)),
                });
            }
        }
        true
    }

    /// Whether a condition is tests, then at most one unification that builds nothing.
    fn needs_no_choice(&self, condition: &Goal) -> bool {
        let mut goals = condition.conjuncts();
        let is_flat = |term: &Pattern| matches!(term, Pattern::Variable(_) | Pattern::Constant(_));
        if let Some(Goal::Unify(left, right)) = goals.clone().next_back()
            && is_flat(left)
            && is_flat(right)
        {
            goals.next_back();
        }
        let mut results = Vec::new();
        goals.all(|goal| match goal {
            // Naming a value binds nothing, unless the name has been used.
            Goal::Is(result @ Pattern::Variable(variable), _) => {
                let mut is_new = self.is_new(result) && !results.contains(variable);
                goal.each_variable(&mut |other| results.push(other));
                is_new &= results.iter().filter(|other| *other == variable).count() == 1;
                is_new
            }
            _ => {
                goal.each_variable(&mut |other| results.push(other));
                self.is_test(goal)
            }
        })
    }

    /// Whether a goal is built from tests by conjunction, disjunction and negation.
    fn is_test(&self, goal: &Goal) -> bool {
        match goal {
            Goal::Test(_) | Goal::Fail | Goal::From(..) => true,
            Goal::All(goals) => goals.iter().all(|goal| self.is_test(goal)),
            Goal::Choice(branches) => {
                // Its paths meet again, so none of them may give a variable its first value.
                let mut is_known = true;
                goal.each_variable(&mut |variable| is_known &= self.values[variable].is_some());
                let is_simple = |branch: &Branch| match &branch.guard {
                    Guard::None => self.is_test(&branch.body),
                    Guard::First(guard) => self.is_test(guard) && self.is_test(&branch.body),
                    Guard::Each(_) => false,
                };
                is_known && nested(|| branches.iter().all(is_simple))
            }
            _ => false,
        }
    }

    /// Lowers a condition that needs no choice point.
    fn decide(&mut self, goal: &Goal, otherwise: Target) {
        match goal {
            Goal::All(goals) => return goals.iter().for_each(|goal| self.decide(goal, otherwise)),
            Goal::Choice(branches) => {
                return nested(|| self.decide_any(branches, otherwise));
            }
            Goal::Test(test) => self.test(test, otherwise),
            Goal::Fail => self.jump(otherwise),
            Goal::Unify(left, right) if !self.is_new(left) && !self.is_new(right) => {
                let (left, right) = (self.put(left), self.put(right));
                self.branch(Condition::Unifies, left, right, otherwise);
            }
            _ => self.simple_goal(goal, false),
        }
        self.passed(goal);
    }

    fn decide_any(&mut self, branches: &[Branch], otherwise: Target) {
        let holds = self.label();
        for branch in branches {
            let next = self.label();
            if let Guard::First(guard) = &branch.guard {
                self.decide(guard, Some(next));
                self.decide(&branch.body, otherwise);
            } else {
                self.decide(&branch.body, Some(next));
            }
            self.jump(Some(holds));
            self.place(next);
        }
        self.jump(otherwise);
        self.place(holds);
    }

    /// Joins branches. A Prolog variable that one of them names, and that occurs later, gets one
    /// variable that all of them set.
    fn meet(&mut self, branches: Vec<Lowered>, first_variable: Variable) {
        let arriving = || branches.iter().filter(|branch| branch.end.reachable);
        let mut needed: Vec<_> =
            arriving().flat_map(|branch| branch.values.keys().copied()).collect();
        needed.retain(|&variable| self.remaining[variable] > 0);
        needed.sort_unstable();
        needed.dedup();
        let after = Path {
            reachable: arriving().next().is_some(),
            may_have_woken: arriving().any(|branch| branch.end.may_have_woken),
            barrier_intact: arriving().all(|branch| branch.end.barrier_intact),
        };
        let shared: Vec<_> = needed.iter().map(|_| self.variable()).collect();
        let (end, count) = (self.label(), branches.len());
        for (position, branch) in branches.into_iter().enumerate() {
            self.operations.extend(branch.operations);
            self.path = branch.end;
            for (variable, &to) in needed.iter().zip(&shared).filter(|_| branch.end.reachable) {
                match branch.values.get(variable) {
                    Some(&Value::Variable(own))
                        if own >= first_variable && self.renamed[own as usize] == own =>
                    {
                        self.renamed[own as usize] = to;
                    }
                    Some(&from) => self.push(Operation::Move { from, to }),
                    None => self.push(Operation::Fresh(to)),
                }
            }
            if position + 1 < count {
                self.jump(Some(end));
            }
        }
        self.path = after;
        self.place(end);
        needed
            .into_iter()
            .zip(shared)
            .for_each(|(variable, to)| self.name(variable, Value::Variable(to)));
    }
}
