//! Errors and warnings for people.
//!
//! Programs see a message as SWI-Prolog's term, and may word it or take it with a hook. Otherwise
//! it is worded here as a [`Diagnostic`], and drawn with the source that it is about.

mod absent;
mod callers;
mod closures;
mod cosmos;
mod diagnostic;
mod errors;
mod suggestions;
mod warnings;

pub use diagnostic::{Excerpt, Place, Report};
pub use suggestions::nearest;

use crate::error::{Error, Fault, Result};
use crate::machine::{Machine, State};
use crate::sources::Spot;
use crate::term::{Atom, Cell, Functor, View, atoms};
use callers::Caller;
use diagnostic::Diagnostic;

/// How deep hooks may print messages of their own before they are passed over.
const DEEPEST_HOOK: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Default)]
pub struct Messages {
    /// How many warnings have been printed.
    pub warnings: usize,
    /// Whether a directive has raised an error, which counts as a warning too.
    has_implied_warning: bool,
    /// While this is a list, errors and warnings go to it and are not printed.
    pub kept: Option<Vec<Report>>,
    /// While this is a list, the errors in sources go to it and are not printed.
    pub load_errors: Option<Vec<Report>>,
    hook_depth: usize,
    /// The features that a source has been told that knave does not have.
    explained: Vec<(usize, &'static str)>,
}

impl State for Messages {}

/// Where a message arose.
#[derive(Default)]
struct Scene {
    /// The term that was being loaded or read.
    excerpt: Option<Excerpt>,
    /// The source that holds it.
    source: Option<usize>,
    /// For an uncaught error, the code that was running, innermost first.
    callers: Vec<Caller>,
    /// Whether it is the error of a hook that was given another message.
    is_in_hook: bool,
}

impl Machine {
    /// Reports a message term, in SWI-Prolog's form, unless `user:message_hook/3` takes it.
    pub(crate) fn report(
        &mut self,
        severity: Severity,
        message: Cell,
        spot: Option<Spot>,
    ) -> Result<()> {
        let kind = self.term(if severity == Severity::Error { "error" } else { "warning" }, &[]);
        self.announce(kind, message, &self.scene(spot))
    }

    /// Reports an exception that nothing caught. A halt or an interrupt is passed on instead.
    pub(crate) fn report_error(&mut self, error: Error, spot: Option<Spot>) -> Result<()> {
        self.report_uncaught(error, self.scene(spot))
    }

    /// Reports an error in text that is no source, such as a query.
    pub(crate) fn report_error_in(&mut self, error: Error, excerpt: Excerpt) -> Result<()> {
        self.report_uncaught(error, Scene { excerpt: Some(excerpt), ..Scene::default() })
    }

    fn report_uncaught(&mut self, error: Error, mut scene: Scene) -> Result<()> {
        let ball = self.error_term(error);
        scene.callers = ball.as_ref().map_or(Vec::new(), |&ball| self.callers(ball));
        self.end_unwinding();
        let (message, kind) = (self.uncaught_message(ball?, &scene)?, self.term("error", &[]));
        self.announce(kind, message, &scene)
    }

    /// What would be reported of a ball that has just been thrown.
    pub(crate) fn describe_uncaught(
        &mut self,
        ball: Cell,
        excerpt: Option<Excerpt>,
    ) -> Result<Report> {
        let scene = Scene { excerpt, source: None, callers: self.callers(ball), is_in_hook: false };
        let message = self.uncaught_message(ball, &scene)?;
        Ok(self.word(message, &scene)?.0.report(Severity::Error))
    }

    fn uncaught_message(&mut self, ball: Cell, scene: &Scene) -> Result<Cell> {
        if ball.unpack::<2>(atoms::ERROR).is_some() {
            return Ok(ball);
        }
        let message = self.cosmos_uncaught(ball, &scene.callers)?;
        Ok(message.unwrap_or_else(|| self.term("unhandled_exception", &[ball])))
    }

    /// What print_message/2 does.
    pub(crate) fn print_message(&mut self, kind: Cell, message: Cell) -> Result<()> {
        let spot = self.loader.loading.last().map(|loading| loading.spot);
        self.announce(kind, message, &self.scene(spot))
    }

    /// A message's words, without its place.
    pub(crate) fn message_text(&mut self, message: Cell) -> Result<String> {
        Ok(self.word(message, &Scene::default())?.0.title)
    }

    fn scene(&self, spot: Option<Spot>) -> Scene {
        Scene {
            excerpt: spot.map(|spot| self.excerpt(spot)),
            source: spot.map(|spot| spot.source),
            ..Scene::default()
        }
    }

    fn announce(&mut self, kind: Cell, message: Cell, scene: &Scene) -> Result<()> {
        let (diagnostic, lines) = self.word(message, scene)?;
        if self.is_taken_by_hook(message, kind, lines)? {
            return Ok(());
        }
        let severity = match self.name_and_arguments(kind).0 {
            "error" => Severity::Error,
            "warning" => Severity::Warning,
            "silent" => return Ok(()),
            "informational" | "banner" if self.settings.quiet => return Ok(()),
            "informational" | "information" | "debug" => {
                let lines = diagnostic.title.lines().map(|line| format!("% {line}\n"));
                self.tell(&lines.collect::<String>());
                return Ok(());
            }
            _ => {
                self.tell(&format!("{}\n", diagnostic.title));
                return Ok(());
            }
        };
        match severity {
            Severity::Error => self.loader.errors += 1,
            Severity::Warning => self.states.get_mut::<Messages>().warnings += 1,
        }
        if !self.repeats_loss(message) {
            self.deliver(&diagnostic, severity, scene);
        }
        if self.reacts(severity, "halt") { Err(Fault::Halt(1).into()) } else { Ok(()) }
    }

    fn deliver(&mut self, diagnostic: &Diagnostic, severity: Severity, scene: &Scene) {
        // A file that relies on a missing feature goes wrong in every clause, for the one reason.
        if let Some(told) = scene.source.zip(diagnostic.absent_feature) {
            if self.states.get_mut::<Messages>().explained.contains(&told) {
                return;
            }
            self.states.get_mut::<Messages>().explained.push(told);
        }
        let Messages { kept, load_errors, .. } = self.states.get_mut::<Messages>();
        let is_load_error = severity == Severity::Error && scene.source.is_some();
        match kept.as_mut().or(load_errors.as_mut().filter(|_| is_load_error)) {
            Some(kept) => kept.push(diagnostic.report(severity)),
            None => self.tell(&diagnostic.render(severity, self.settings.colour)),
        }
    }

    /// Whether the flag `on_error` or `on_warning` has this value.
    fn reacts(&mut self, severity: Severity, reaction: &str) -> bool {
        let flag = if severity == Severity::Error { "on_error" } else { "on_warning" };
        self.changed_flag(flag).is_some_and(|it| self.name_and_arguments(it).0 == reaction)
    }

    /// Obeys the flag `on_warning`, for a warning that would only repeat the error before it.
    pub(crate) fn imply_warning(&mut self) -> Result<()> {
        self.states.get_mut::<Messages>().has_implied_warning = true;
        if self.reacts(Severity::Warning, "halt") { Err(Fault::Halt(1).into()) } else { Ok(()) }
    }

    /// The exit status of a program that ends well: 1 if a flag asks for that after a message.
    pub(crate) fn closing_status(&mut self) -> i32 {
        let messages = self.states.get_mut::<Messages>();
        let has_warned = messages.warnings > 0 || messages.has_implied_warning;
        (self.loader.errors > 0 && self.reacts(Severity::Error, "status")
            || has_warned && self.reacts(Severity::Warning, "status"))
        .into()
    }

    fn tell(&mut self, text: &str) {
        self.start_line_on_terminal();
        self.write_to_user_error(text);
    }

    /// Lets a source that is loaded again be told again what knave does not have.
    pub(crate) fn forget_explanations(&mut self, source: usize) {
        self.states.get_mut::<Messages>().explained.retain(|told| told.0 != source);
    }

    /// The message for people, and as the lines that a hook is given.
    fn word(&mut self, message: Cell, scene: &Scene) -> Result<(Diagnostic, Cell)> {
        let own = self.program_wording(message)?;
        let mut diagnostic = match (&own, message.unpack(atoms::ERROR)) {
            (Some((text, _)), _) => Diagnostic::new(text.trim_end()),
            (None, Some([formal, context])) => self.word_error(formal, context, scene),
            (None, None) => self.word_warning(message, scene),
        };
        self.blame_closure(&mut diagnostic, message, scene);
        self.place(&mut diagnostic, scene);
        if scene.is_in_hook {
            diagnostic.notes.push("a message hook raised this, on the message that follows".into());
        }
        let lines = own.map(|(_, lines)| lines).unwrap_or_else(|| {
            let (format, title) = (self.term("~w", &[]), self.heap.string(&diagnostic.title));
            let arguments = self.heap.list(&[title]);
            let line = self.heap.pair(format, arguments);
            self.heap.list(&[line])
        });
        Ok((diagnostic, lines))
    }

    /// The text and lines of a `format/2` message, or of one that the program's grammar words.
    fn program_wording(&mut self, message: Cell) -> Result<Option<(String, Cell)>> {
        let prolog = self.atom("prolog");
        if !matches!(self.name_and_arguments(message), ("format", [_, _]))
            && !self.has_hook(prolog, "message")
            && !self.has_hook(prolog, "error_message")
        {
            return Ok(None);
        }
        let (lines, text) = (self.heap.variable(), self.heap.variable());
        let goal = self.term("$program_wording", &[message, lines, text]);
        Ok(match (self.run_hook(goal)?, text.deref().view()) {
            (true, View::String(text)) => Some((text.to_owned(), lines)),
            _ => None,
        })
    }

    fn is_taken_by_hook(&mut self, message: Cell, kind: Cell, lines: Cell) -> Result<bool> {
        if !self.has_hook(atoms::USER, "message_hook") {
            return Ok(false);
        }
        let goal = self.term("message_hook", &[message, kind, lines]);
        self.scratch(|machine| machine.run_hook(goal))
    }

    fn has_hook(&mut self, module: Atom, name: &str) -> bool {
        let hook = Functor::new(self.atom(name), 3);
        self.database.find(module, hook).is_some_and(|id| !self.database[id].clauses.is_empty())
    }

    /// A hook that raises an error has failed: both that and the message are printed.
    fn run_hook(&mut self, goal: Cell) -> Result<bool> {
        let depth = self.states.get_mut::<Messages>().hook_depth;
        if depth >= DEEPEST_HOOK {
            return Ok(false);
        }
        self.states.get_mut::<Messages>().hook_depth += 1;
        let outcome = self.once(goal).or_else(|error| {
            self.states.get_mut::<Messages>().hook_depth = DEEPEST_HOOK;
            self.report_uncaught(error, Scene { is_in_hook: true, ..Scene::default() })
                .map(|()| false)
        });
        self.states.get_mut::<Messages>().hook_depth = depth;
        outcome
    }

    /// A callable term's parts, for matching. Any other term has an empty name.
    fn name_and_arguments(&self, term: Cell) -> (&str, &'static [Cell]) {
        let parts = term.deref().as_callable();
        parts.map_or(("", &[]), |(functor, arguments)| (self.text(functor.name()), arguments))
    }
}
