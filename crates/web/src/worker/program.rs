//! Loading the editor's text, and placing what is wrong with it.

use super::line::Line;
use crate::protocol::{Event, Problem, Program};
use knave_api::inspection::{self, Scope};
use knave_api::{Diagnostic, Engine, Error, Position, Result};

/// What a load has left.
pub struct Loaded {
    pub warnings: Vec<Diagnostic>,
    /// A directive asked for tracing. It is off again, or it would show the worker's own goals.
    pub is_traced: bool,
}

impl Program {
    pub fn is_cosmos(&self) -> bool {
        self.name.ends_with(".co")
    }

    pub fn load(&self, engine: &mut Engine) -> Result<Vec<Diagnostic>> {
        if !self.library {
            return engine.load_text(&self.name, &self.text);
        }
        // Loaded as text, its module would be defined again by whatever else uses the library.
        let library = self.library_name();
        engine.add_library(library, self.text.clone());
        engine.load_text("editor", &format!(":- ensure_loaded(library({library}))."))
    }

    /// Loads it without starting it. The page is told what to mark.
    pub(super) fn study(&self, engine: &mut Engine, line: &Line) -> Result<Loaded> {
        inspection::hold_main(engine)?;
        self.load_and_mark(engine, line)
    }

    /// Loads it. The page is told what to mark.
    pub(super) fn load_and_mark(&self, engine: &mut Engine, line: &Line) -> Result<Loaded> {
        let loaded = self.load(engine);
        self.mark(line, loaded.as_deref().unwrap_or_else(|error| error.diagnostics()));
        Ok(Loaded { warnings: loaded?, is_traced: inspection::stop_tracing(engine) })
    }

    /// Marks the faults that `knave check` finds in the text, beside the warnings of its load.
    pub(super) fn lint(
        &self,
        engine: &mut Engine,
        line: &Line,
        warnings: Vec<Diagnostic>,
    ) -> Result<()> {
        self.mark(line, &[warnings, inspection::faults(engine, self.scope())?].concat());
        Ok(())
    }

    pub(super) fn scope(&self) -> Scope {
        if self.library { Scope::Libraries } else { Scope::Files }
    }

    fn mark(&self, line: &Line, diagnostics: &[Diagnostic]) {
        line.send(&Event::Problems { problems: self.problems(diagnostics) });
    }

    /// Marks where a query threw, if that is in this text.
    pub(super) fn mark_if_own(&self, line: &Line, error: &Error) {
        let problems = self.problems(error.diagnostics());
        if problems.iter().any(|problem| problem.span.is_some()) {
            line.send(&Event::Problems { problems });
        }
    }

    fn problems(&self, diagnostics: &[Diagnostic]) -> Vec<Problem> {
        let library = format!("library({})", self.library_name());
        let own = if self.library { &library } else { &self.name };
        let span = |at: &Position| {
            (at.file.as_ref() == Some(own)).then_some((at.line, at.column, at.end_column))
        };
        let problem = |diagnostic: &Diagnostic| Problem {
            error: diagnostic.is_error,
            message: [std::slice::from_ref(&diagnostic.message), &diagnostic.helps]
                .concat()
                .join("; "),
            drawn: diagnostic.to_string(),
            span: diagnostic.position.as_ref().and_then(span),
        };
        diagnostics.iter().map(problem).collect()
    }

    fn library_name(&self) -> &str {
        self.name.trim_end_matches(".pl")
    }
}
