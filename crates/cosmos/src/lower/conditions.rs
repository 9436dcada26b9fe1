//! Conditionals and negation, committed and logical.

use super::Lowerer;
use super::names::{Slot, Use};
use crate::error::{Error, Result};
use crate::form::{
    Callee, Clause, Comparison, Condition, Formula, Goal, Kind, Role, RoutineId, Term, Variable,
};
use crate::read::tree::{self, Expression, GoalKind, Sort};
use knave_syntax::Span;

/// A goal without the `not`s in front of it, and whether they cancel out.
fn without_nots<'a>(mut goal: &'a tree::Goal<'a>) -> (&'a tree::Goal<'a>, bool) {
    let mut is_positive = true;
    while let GoalKind::Not(inner) = &goal.kind {
        (goal, is_positive) = (inner, !is_positive);
    }
    (goal, is_positive)
}

/// Whether goals have no effects and few answers, so that trying them ahead of time cannot be seen.
fn only_tests(goals: &[Goal]) -> bool {
    goals.iter().all(|goal| match goal {
        Goal::Fail | Goal::Test(_) => true,
        Goal::Call(Callee::Runtime(name), ..) => matches!(&**name, "get" | "field" | "size"),
        Goal::Any(branches) => branches.iter().all(|branch| only_tests(branch)),
        _ => false,
    })
}

/// Stops each suspended goal from waiting for the variables that `is_own` says are its own.
fn release(goals: &mut [Goal], is_own: &impl Fn(RoutineId, Variable) -> bool) {
    for goal in goals {
        match goal {
            Goal::Call(Callee::Runtime(_), arguments, _) => {
                if let [Term::List(awaited, _), Term::Closure(id), ..] = &mut arguments[..] {
                    awaited.retain(|term| !matches!(*term, Term::Variable(it) if is_own(*id, it)));
                }
            }
            Goal::Any(branches) => branches.iter_mut().for_each(|it| release(it, is_own)),
            Goal::If(condition, branches) => {
                if let Condition::First(goals) | Condition::Each(goals) = condition {
                    release(goals, is_own);
                }
                branches.iter_mut().for_each(|it| release(it, is_own));
            }
            Goal::Not(goals) => release(goals, is_own),
            Goal::Fail | Goal::Cut | Goal::Test(_) | Goal::Call(..) => {}
        }
    }
}

impl<'a> Lowerer<'a> {
    /// Nothing could ever bind a variable that only a negated goal mentions, so the goal must not
    /// wait for it. Which those are is known only when the whole text has been lowered.
    pub(super) fn release_own_variables(&mut self) {
        let mut routines = std::mem::take(&mut self.program.routines);
        let is_own = |id: RoutineId, variable: Variable| {
            self.introduced.get(&(id, variable)).is_some_and(|&uses| self.is_only(uses, variable))
        };
        for clause in routines.iter_mut().flat_map(|routine| &mut routine.clauses) {
            release(&mut clause.body, &is_own);
        }
        self.program.routines = routines;
    }

    pub(super) fn conditional(
        &mut self,
        sort: Sort,
        [condition, then, otherwise]: &'a [tree::Goal<'a>; 3],
        is_last: bool,
        span: Span,
    ) -> Result<()> {
        let is_logical = sort == Sort::If && self.kind == Kind::Relation;
        let (mut decision, mut goals) = (None, Vec::new());
        let mut branches = self.branches(2, is_last, span, |this, position| {
            if position == 0 && is_logical {
                goals = this.collect(|this| {
                    decision = Some(this.decision(condition)?);
                    Ok(())
                })?;
            } else if position == 0 {
                goals = this.collect(|this| this.goal(condition, false))?;
            }
            this.goal([then, otherwise][position], is_last)
        })?;
        if sort == Sort::When {
            branches[0].splice(..0, goals);
            self.goals.push(Goal::Any(branches));
            return Ok(());
        }
        let condition = match decision {
            Some(decision) => {
                self.goals.append(&mut goals);
                decision
            }
            None if sort == Sort::SoftIf => Condition::Each(goals),
            None => Condition::First(goals),
        };
        self.goals.push(Goal::If(condition, [branches.remove(0), branches.remove(0)]));
        Ok(())
    }

    /// The condition of a logical `if`, after the goals that it needs.
    fn decision(&mut self, condition: &'a tree::Goal<'a>) -> Result<Condition> {
        let (goal, is_positive) = without_nots(condition);
        match goal.kind {
            GoalKind::Compare(comparison, ref left, ref right) => {
                let comparison = if is_positive { comparison } else { comparison.opposite() };
                Ok(Condition::Logical(self.test(comparison, [left, right], goal.span)?))
            }
            _ => {
                let truth = self.temporary("truth");
                let mut arguments = self.suspension(goal)?;
                arguments.push(truth.clone());
                let predicate = match arguments[1] {
                    _ if !is_positive => "truth_of_not",
                    Term::Closure(id) if self.is_choice_of_tests(id) => "truth_of_tests",
                    _ => "truth",
                };
                self.goals.push(Goal::runtime(predicate, arguments, goal.span));
                let sides = [truth, Term::atom("true")].map(Formula::Term);
                Ok(Condition::First(vec![Goal::test(Comparison::Equal, sides, goal.span)]))
            }
        }
    }

    fn is_choice_of_tests(&self, condition: RoutineId) -> bool {
        let body = &self.program.routines[condition.0].clauses[0].body;
        body.iter().any(|goal| matches!(goal, Goal::Any(_))) && only_tests(body)
    }

    pub(super) fn logical_not(&mut self, negated: &'a tree::Goal<'a>) -> Result<()> {
        let (goal, is_negated) = without_nots(negated);
        match goal.kind {
            _ if !is_negated => self.goal(goal, false)?,
            GoalKind::True => self.goals.push(Goal::Fail),
            GoalKind::Fail => {}
            GoalKind::Compare(comparison, ref left, ref right) => {
                let test = self.test(comparison.opposite(), [left, right], goal.span)?;
                self.goals.push(Goal::Test(test));
            }
            _ => {
                let goals = self.discarding_versions(goal.span, |this| {
                    let arguments = this.suspension(goal)?;
                    this.goals.push(Goal::runtime("refute", arguments, goal.span));
                    Ok(())
                })?;
                self.goals.extend(goals);
            }
        }
        Ok(())
    }

    /// What the run-time needs to put off negating a goal: what to wait for, the goal and its text.
    fn suspension(&mut self, goal: &'a tree::Goal<'a>) -> Result<Vec<Term>> {
        let (id, span) = (self.routine(None, Role::Condition, 0, goal.span), goal.span);
        let first_new = self.program.variables.len();
        let (body, mut awaited) =
            self.watch(|this| this.collect_in(id, |it| it.goal(goal, false)))?;
        for term in &awaited {
            if let Term::Variable(variable) = *term
                && variable.0 >= first_new
            {
                self.introduced.insert((id, variable), self.program.variables[variable.0].uses);
            }
        }
        // Whether a table has a key does not depend on its values, so those are not searched.
        if let (GoalKind::Call(..), Some(Goal::Call(Callee::Runtime(name), arguments, _))) =
            (&goal.kind, body.last())
            && name == "table.has"
        {
            awaited.retain(|variable| *variable != arguments[0]);
        }
        self.program.routines[id.0].clauses.push(Clause { parameters: Vec::new(), body, span });
        let text = self.source(span).split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(vec![Term::list(awaited), Term::Closure(id), Term::Text(text)])
    }

    /// The goals of something that is run only to see whether it fails.
    pub(super) fn without_effect(&mut self, goal: &'a tree::Goal<'a>) -> Result<Vec<Goal>> {
        self.discarding_versions(goal.span, |this| this.goal(goal, false))
    }

    fn discarding_versions(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Vec<Goal>> {
        let (goals, versions) = self.branch(work)?;
        let before = &self.frame().versions;
        if versions.keys().any(|slot| matches!(slot, Slot::Next(_)) && !before.contains_key(slot)) {
            return Err(Error::new(span, "`next` can have no effect under `not`"));
        }
        Ok(goals)
    }

    pub(super) fn assertion(
        &mut self,
        goal: &'a tree::Goal<'a>,
        message: Option<&'a Expression<'a>>,
        span: Span,
    ) -> Result<()> {
        let condition = self.collect(|this| this.goal(goal, false))?;
        let (complaint, _) = self.branch(|this| {
            let message = message.map(|it| this.term(it, Use::Value)).transpose()?;
            let message = message.unwrap_or(Term::Text("assert error".to_owned()));
            this.goals.push(Goal::runtime("logic.throw", [message], span));
            Ok(())
        })?;
        self.goals.push(Goal::If(Condition::First(condition), [Vec::new(), complaint]));
        Ok(())
    }
}
