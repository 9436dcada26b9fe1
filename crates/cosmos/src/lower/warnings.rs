//! Text that is lawful, and so must run, but that is seldom what its writer meant.

use super::Lowerer;
use super::names::Use;
use crate::error::{Error, Result};
use crate::form::{Formula, Term};
use crate::read::tree::{Expression, Name};

/// Each of these searches all the names for a likely spelling.
const MOST_LONE_OPERANDS: usize = 10;

impl<'a> Lowerer<'a> {
    /// As `formula`, for what arithmetic or an ordering will wait for.
    pub(super) fn operand(
        &mut self,
        expression: &'a Expression<'a>,
        usage: Use,
    ) -> Result<Formula> {
        let new = expression.as_name().filter(|&it| !it.text.starts_with('_') && self.is_new(it));
        let formula = self.formula(expression, usage)?;
        if let (Some(name), Formula::Term(Term::Variable(variable))) = (new, &formula) {
            self.new_operands.push((name, *variable));
        }
        Ok(formula)
    }

    /// Notes that a loop has left its final value for a name in the innermost scope.
    pub(super) fn note_final_value(&mut self, Name { text, span }: Name<'a>) {
        let frame = self.frame();
        let is_carried = frame.states.iter().any(|state| state.0 == text);
        if !frame.started.contains(text) && (is_carried || !frame.names.contains_key(text)) {
            frame.unread.insert(text, span);
        }
    }

    /// Closes a loop's scope, in which the results of inner loops end.
    pub(super) fn leave_loop(&mut self) {
        for (name, span) in self.frames.pop().into_iter().flat_map(|frame| frame.unread) {
            let message = format!("the outer loop drops what this loop makes of `{name}`");
            let help = format!("to keep it, put `next {name}={name}` after the inner loop");
            self.warnings.push(Error::new(span, message).help(help));
        }
    }

    pub(super) fn warn_if_replacing(&mut self, Name { text, span }: Name) {
        if self.setting.outer.names().any(|name| name == text) {
            let warning = Error::new(span, format!("this replaces the earlier `{text}`"));
            self.warnings.push(warning.help("clauses of one relation go in one entry"));
        }
    }

    /// The warnings in the order of the text, which must all have been lowered.
    pub(super) fn all_warnings(&mut self) -> Vec<Error> {
        let mut warnings = std::mem::take(&mut self.warnings);
        let lone = self.new_operands.iter().filter(|it| self.is_only(1, it.1));
        for &(Name { text, span }, _) in lone.take(MOST_LONE_OPERANDS) {
            let message = format!("`{text}` is a new variable that nothing else mentions");
            let others = self.mentions.keys().copied().filter(|&other| other != text);
            let help = format!("if that is meant, call it `_{text}`");
            warnings.push(Error::new(span, message).help(help).suggest(text, others));
        }
        warnings.sort_by_key(|warning| warning.span.start);
        warnings
    }
}
