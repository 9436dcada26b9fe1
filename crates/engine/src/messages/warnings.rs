//! Plain words for the messages that are not `error/2` terms: mostly the loader's warnings.

use super::{Diagnostic, Scene, nearest};
use crate::machine::Machine;
use crate::term::Cell;
use knave_syntax::Span;

impl Machine {
    pub(super) fn word_warning(&self, message: Cell, scene: &Scene) -> Diagnostic {
        match self.name_and_arguments(message) {
            ("singletons", &[_, names]) => self.word_singletons(names, scene),
            ("discontiguous", &[predicate, _, _]) => self.word_discontiguous(predicate, scene),
            ("redefine_procedure", &[_, predicate]) => {
                let title = format!("this replaces another file's {}", self.quote(predicate));
                let mut diagnostic = Diagnostic::new(title)
                    .help("to have clauses in several files, declare it with `:- multifile`");
                self.blame_head(&mut diagnostic, scene, "");
                diagnostic
            }
            ("undefined_export", &[module, predicate]) => Diagnostic::new(format!(
                "module {} exports {}, but does not define it",
                self.quote(module),
                self.plain(predicate)
            )),
            ("undefined_import", &[module, predicate]) => Diagnostic::new(format!(
                "module {} has no {} to import",
                self.quote(module),
                self.plain(predicate)
            )),
            ("hidden_import", &[module, predicate]) => {
                let (module, predicate) = (self.quote(module), self.plain(predicate));
                let title = format!("this hides the {predicate} that was imported from {module}");
                let mut diagnostic = Diagnostic::new(title);
                self.blame_head(&mut diagnostic, scene, "");
                diagnostic
            }
            ("goal_failed", &[goal, kind]) => {
                let what = match self.name_and_arguments(kind).0 {
                    "directive" => "directive",
                    "initialization" => "initialization goal",
                    _ => "goal",
                };
                Diagnostic::new(format!("the {what} {} failed", self.quote(goal)))
            }
            ("trusted_constraints", []) => Diagnostic::new(
                "the program acted on the success of a goal whose constraints could not be settled",
            )
            .help("answers may be wrong or missing; label its variables before the `\\+`, cut or findall/3 ends"),
            ("unhandled_exception", &[ball]) => match self.name_and_arguments(ball) {
                ("time_limit_exceeded", _) => Diagnostic::new("the time limit was exceeded"),
                _ => Diagnostic::new(format!("nothing caught the exception {}", self.quote(ball))),
            },
            _ => Diagnostic::new(format!("unknown message {}", self.quote(message))),
        }
    }

    fn word_singletons(&self, names: Cell, scene: &Scene) -> Diagnostic {
        let count = crate::term::skip_list(names.deref()).0;
        let names: Vec<_> = names.deref().items().take(count).map(|it| self.plain(it)).collect();
        let plural = if names.len() == 1 { "" } else { "s" };
        let mut diagnostic =
            Diagnostic::new(format!("singleton variable{plural} `{}`", names.join("`, `")));
        let (Some(excerpt), Some(loading), Some(first)) =
            (&scene.excerpt, self.loader.loading.last(), names.first())
        else {
            return diagnostic;
        };
        let spans = loading.variables.iter().map(|variable| variable.0);
        let variables = spans.filter_map(|span| Some((excerpt.text.get(span.range())?, span)));
        let is_singleton = |variable: &str| names.iter().any(|name| name == variable);
        for (name, span) in variables.clone().filter(|it| is_singleton(it.0)) {
            // Of two singletons, the later is taken for the slip.
            let is_model = |it: &(&str, Span)| it.1.start < span.start || !is_singleton(it.0);
            // Short names are all alike, so nothing can be guessed from them.
            let others =
                variables.clone().filter(is_model).map(|it| it.0).filter(|it| it.len() > 2);
            let is_numbered = |it: &&str| it.ends_with(|last: char| last.is_ascii_digit());
            let words = match nearest(name, others.filter(|it| !is_numbered(it))).first() {
                Some(other) if name.len() > 2 => format!("did you mean `{other}`?"),
                _ => "used only here".to_owned(),
            };
            diagnostic.blame(excerpt.at(span), words);
        }
        diagnostic.help(format!("if that is intended, start the name with `_`, as in `_{first}`"))
    }

    fn word_discontiguous(&self, predicate: Cell, scene: &Scene) -> Diagnostic {
        let found = self.predicate(predicate);
        let Some(id) = found.and_then(|(module, functor)| self.database.find(module, functor))
        else {
            return Diagnostic::new(format!("the clauses of {} are apart", self.quote(predicate)));
        };
        let name = self.name_of(id);
        let mut diagnostic = Diagnostic::new(format!("the clauses of {name} are not together"));
        self.blame_head(&mut diagnostic, scene, "this one comes after another predicate");
        if let Some(location) = self.database[id].clauses.iter().last().and_then(|it| it.1.location)
        {
            diagnostic.mention(self.goal_excerpt(location, None), "the one before it");
        }
        diagnostic.help(format!("move them together, or declare `:- discontiguous {name}.`"))
    }

    /// Marks the head of the clause that is being loaded.
    fn blame_head(&self, diagnostic: &mut Diagnostic, scene: &Scene, words: &str) {
        if let Some(loading) = self.loader.loading.last().filter(|_| scene.source.is_some()) {
            diagnostic.blame(self.goal_excerpt(loading.location(), None), words);
        }
    }
}
