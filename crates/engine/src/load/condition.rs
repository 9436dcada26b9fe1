//! Conditional compilation: `:- if`, `:- elif`, `:- else` and `:- endif`.

use super::Loading;
use crate::Machine;
use crate::error::{Error, Result};
use crate::term::{Cell, atoms};

/// Where an `:- if` stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    Taken,
    NotYet,
    /// A branch has been taken, or the whole is inside one that is skipped.
    Over,
}

impl Loading {
    pub(super) fn is_skipping(&self) -> bool {
        self.conditions.last().is_some_and(|&condition| condition != Condition::Taken)
    }

    /// Keeps the nesting in step with a term that has a syntax error, given the name that it has as
    /// a directive. A condition that cannot be read is false. Says whether it was to be tried.
    pub(super) fn pass_unreadable(&mut self, directive: Option<&str>) -> bool {
        let before = match directive {
            Some("if") if self.is_skipping() => Some(Condition::Over),
            Some("if") => Some(Condition::NotYet),
            Some("elif") => self.conditions.pop(),
            _ => None,
        };
        let is_due = before == Some(Condition::NotYet);
        self.conditions.extend(before.map(|it| if is_due { it } else { Condition::Over }));
        is_due
    }
}

impl Machine {
    /// Obeys `:- if`, `:- elif`, `:- else` or `:- endif`, and says whether the term is one.
    pub(super) fn follow_condition(&mut self, term: Cell) -> Result<bool> {
        let Some((functor, arguments)) =
            term.unpack(atoms::NECK).and_then(|[goal]| goal.as_callable())
        else {
            return Ok(false);
        };
        let loading = self.state.loader.current();
        let (module, name) = (loading.module, self.atoms.text(functor.name()));
        let before = match (name, arguments.len()) {
            ("if", 1) if loading.is_skipping() => Condition::Over,
            ("if", 1) => Condition::NotYet,
            ("elif", 1) | ("else" | "endif", 0) => {
                let unmatched = || {
                    Error::of(
                        "conditional_compilation_error",
                        ["no_if".into(), functor.name().into()],
                    )
                };
                loading.conditions.pop().ok_or_else(unmatched)?
            }
            _ => return Ok(false),
        };
        if name == "endif" {
            return Ok(true);
        }
        let holds = match (before, arguments) {
            (Condition::NotYet, &[goal]) => {
                let goal = self.heap.qualified(module, goal);
                self.once(goal)
            }
            _ => Ok(true),
        };
        self.state.loader.current().conditions.push(match (before, &holds) {
            (Condition::NotYet, Ok(true)) => Condition::Taken,
            (Condition::NotYet, _) => Condition::NotYet,
            _ => Condition::Over,
        });
        holds.map(|_| true)
    }

    pub(super) fn check_conditions_closed(&mut self) -> Result<()> {
        if self.state.loader.current().conditions.is_empty() {
            return Ok(());
        }
        Err(Error::of("conditional_compilation_error", ["unterminated".into(), "if".into()]))
    }
}
