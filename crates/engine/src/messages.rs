//! Errors and warnings for people.

use crate::Machine;
use crate::error::{Error, Result};
use crate::term::{Cell, Functor, atoms};
use knave_syntax::{Span, position};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// The stretch of source that a message is about.
#[derive(Clone, Copy)]
pub struct Spot {
    pub source: usize,
    pub span: Span,
}

impl Machine {
    /// Reports a message term, in SWI-Prolog's form, unless `user:message_hook/3` takes it.
    pub(crate) fn report(
        &mut self,
        severity: Severity,
        message: Cell,
        spot: Option<Spot>,
    ) -> Result<()> {
        let kind = if severity == Severity::Error { "error" } else { "warning" };
        let hook = Functor::new(self.atom("message_hook"), 3);
        if self
            .database
            .find(atoms::USER, hook)
            .is_some_and(|id| !self.database[id].clauses.is_empty())
        {
            let kind = self.term(kind, &[]);
            let goal = self.heap.compound(hook.name(), &[message, kind, Cell::NIL]);
            if self.once(goal)? {
                return Ok(());
            }
        }
        self.state.loader.errors += usize::from(severity == Severity::Error);
        let mut text = format!("{kind}: {}\n", self.show(message, &[]));
        if let Some(Spot { source, span }) = spot {
            let source = &self.state.loader.sources[source];
            let at = position(&source.text, span.start);
            let line = source.text.lines().nth(at.line - 1).unwrap_or_default();
            text += &format!(
                " --> {}:{}:{}\n  | {line}\n  | {}^\n",
                source.name,
                at.line,
                at.column,
                " ".repeat(at.column - 1)
            );
        }
        self.write_to_user_error(&text);
        Ok(())
    }

    /// Reports an exception that nothing caught. A halt or an interrupt is passed on instead.
    pub(crate) fn report_error(&mut self, error: Error, spot: Option<Spot>) -> Result<()> {
        let ball = self.error_term(error)?;
        self.end_unwinding();
        self.report(Severity::Error, ball, spot)
    }
}
