//! Conditional compilation: `:- if`, `:- elif`, `:- else` and `:- endif`.

use crate::error::{Error, Result};
use crate::machine::Machine;
use crate::sources::Condition;
use crate::term::{Cell, atoms};

impl Machine {
    /// Obeys `:- if`, `:- elif`, `:- else` or `:- endif`, and says whether the term is one.
    pub(super) fn follow_condition(&mut self, term: Cell) -> Result<bool> {
        let Some((functor, arguments)) =
            term.unpack(atoms::NECK).and_then(|[goal]| goal.as_callable())
        else {
            return Ok(false);
        };
        let loading = self.loader.current();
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
        self.loader.current().conditions.push(match (before, &holds) {
            (Condition::NotYet, Ok(true)) => Condition::Taken,
            (Condition::NotYet, _) => Condition::NotYet,
            _ => Condition::Over,
        });
        holds.map(|_| true)
    }

    pub(super) fn check_conditions_closed(&mut self) -> Result<()> {
        if self.loader.current().conditions.is_empty() {
            return Ok(());
        }
        Err(Error::of("conditional_compilation_error", ["unterminated".into(), "if".into()]))
    }
}
