//! Checks where a program takes a goal's success for truth: `\+`, a condition, a cut, findall/3.
//!
//! A goal can succeed with constraints that have no solution. For a verdict those must be settled
//! before the program acts on that success, so the goal is put between a mark and a check. See
//! `machine::verdict`.

use super::Analyser;
use crate::compile::Compiler;
use crate::compile::form::{Goal, Pattern};
use crate::database::{Location, Scrutiny};
use crate::error::Result;
use crate::term::{Atom, Cell, atoms};

/// The libraries that act on the success of their callers' goals.
const TRUSTING_LIBRARIES: [&str; 6] =
    ["aggregate", "apply", "solution_sequences", "system/control", "system/solutions", "time"];

/// What becomes of a goal's constraints.
#[derive(Clone, Copy, PartialEq)]
pub enum Commit {
    /// They stay, and the final verdict will see them.
    Keeps,
    /// Backtracking takes them away.
    Drops,
}

impl Compiler<'_> {
    /// Whether a clause gets the checks. Cosmos has checks of its own.
    pub(super) fn checks_commits(&self, module: Atom, location: Option<Location>) -> bool {
        if !self.database.checks_commits() {
            return false;
        }
        let source = location.map(|it| it.source as usize).or(self.database.module(module).source);
        source.map(|it| &self.loader.sources[it]).is_none_or(|source| match source.library {
            Some(library) => TRUSTING_LIBRARIES.contains(&library.name),
            None => source.cosmos.is_none() && !source.name.starts_with("library("),
        })
    }
}

impl Analyser<'_, '_> {
    /// Whether a goal that only binds variables needs a check too.
    pub(super) fn checks_bindings(&self) -> bool {
        self.checks_commits && self.compiler.database.scrutiny == Scrutiny::Bound
    }

    /// The goal that `analyse` makes, between a mark and a check if it needs them.
    pub(super) fn checked(
        &mut self,
        commit: Commit,
        analyse: impl FnOnce(&mut Self) -> Result<Goal>,
    ) -> Result<Goal> {
        let before = self.posting_goals;
        let goal = analyse(self)?;
        if !self.checks_commits || self.posting_goals == before {
            return Ok(goal);
        }
        let mark = self.fresh();
        Ok(Goal::All(vec![self.mark(mark.clone()), goal, self.check(commit, mark)]))
    }

    /// The check of all that the clause has posted so far, if it needs one.
    pub(super) fn check_since_clause_start(&mut self, commit: Commit) -> Option<Goal> {
        // The head binds variables before any mark could be taken, so all that is pending counts.
        if commit == Commit::Keeps && self.checks_bindings() {
            return Some(self.check(commit, Pattern::Constant(Cell::count(0))));
        } else if !self.checks_commits || self.posting_goals == 0 {
            return None;
        }
        let mark = self.clause_mark.take().unwrap_or_else(|| self.fresh());
        self.clause_mark = Some(mark.clone());
        Some(self.check(commit, mark))
    }

    /// Adds the mark for those checks. It comes after the opening tests, which select the clause.
    pub(super) fn mark_clause_start(&mut self, goals: &mut Vec<Goal>) {
        let Some(mark) = self.clause_mark.take() else { return };
        let is_plain = |goal: &&Goal| {
            matches!(goal, Goal::From(..) | Goal::Unify(..) | Goal::Test(_) | Goal::Cut)
        };
        goals.insert(goals.iter().take_while(is_plain).count(), self.mark(mark));
    }

    fn mark(&mut self, mark: Pattern) -> Goal {
        self.internal("$commit_mark", vec![mark])
    }

    fn check(&mut self, commit: Commit, mark: Pattern) -> Goal {
        let drops = if commit == Commit::Drops { Cell::TRUE } else { atoms::FALSE.into() };
        self.internal("$may_commit", vec![mark, Pattern::Constant(drops)])
    }
}
