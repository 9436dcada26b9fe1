//! Directives: those that the loader itself obeys, and running the rest as goals.

use super::{Loading, is_fatal};
use crate::Machine;
use crate::error::{Error, Fault, Result};
use crate::messages::{Severity, Spot};
use crate::term::{Cell, Functor, Subterms, atoms};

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

    pub(super) fn handle_directive(&mut self, goal: Cell) -> Result<()> {
        let loading = self.state.loader.current();
        let (module, spot, owner) = (loading.module, loading.spot, loading.source);
        let (functor, arguments) =
            goal.as_callable().ok_or_else(|| Error::expected("callable", goal))?;
        match (self.text(functor.name()), arguments) {
            ("module", &[name, exports] | &[name, exports, _]) => {
                self.declare_module(name.deref(), exports.deref())
            }
            ("include", &[file]) => {
                let found = self.find_source(file.deref())?;
                let source = self.register(found, Some(owner), module)?;
                self.read_source(source)
            }
            // The encoding has been recognised from the bytes.
            ("encoding", [_]) => Ok(()),
            _ => {
                let goal = self.heap.qualified(module, goal);
                self.run_directive(goal, "directive", spot)
            }
        }
    }

    /// Runs a goal once, and reports its failure or error.
    pub(super) fn run_directive(&mut self, goal: Cell, kind: &str, spot: Spot) -> Result<()> {
        let watches_main = self.state.loader.is_running_main && !self.main_was_called();
        let is_broken = watches_main && self.state.loader.errors > 0;
        if is_broken && (kind == "initialization" || self.starts_main(goal)) {
            return Err(Fault::Halt(2).into());
        }
        let status = match self.once(goal) {
            Ok(true) => return Ok(()),
            Ok(false) => {
                let kind = self.term(kind, &[]);
                let message = self.term("goal_failed", &[goal, kind]);
                self.report(Severity::Warning, message, Some(spot))?;
                1
            }
            Err(error) if is_fatal(&error) => return Err(error),
            Err(error) => self.report_error(error, Some(spot)).map(|()| 2)?,
        };
        if watches_main && self.main_was_called() {
            Err(Fault::Halt(status).into())
        } else {
            Ok(())
        }
    }

    fn starts_main(&mut self, goal: Cell) -> bool {
        let main = self.term("main", &[]);
        let is_declaration = |name: &str| {
            matches!(name, "initialization" | "dynamic" | "use_module" | "discontiguous")
        };
        let (_, plain) = self.strip_module(atoms::USER, goal);
        !plain.as_callable().is_some_and(|(functor, _)| is_declaration(self.text(functor.name())))
            && Subterms::new(&self.heap, plain).any(|term| term == main)
    }

    pub(crate) fn main_was_called(&mut self) -> bool {
        let main = Functor::new(self.atom("main"), 0);
        self.database
            .procedures()
            .any(|(_, procedure)| procedure.functor == main && procedure.was_called)
    }
}
