//! Plain words for the terms `error(Formal, Context)`.

use super::suggestions::indicator;
use super::{Diagnostic, Scene, absent};
use crate::machine::Machine;
use crate::term::{self, Cell, View, atoms};
use crate::text::HeapTerms;
use knave_syntax::{WriteOptions, write_term};

/// How much of a culprit is shown.
const DEPTH: usize = 12;
const LONGEST: usize = 200;

impl Machine {
    pub(super) fn word_error(&self, formal: Cell, context: Cell, scene: &Scene) -> Diagnostic {
        let (culprit, reason) = match self.name_and_arguments(context) {
            ("context", &[culprit, reason]) => {
                (self.predicate_name(culprit), (!reason.deref().is_var()).then_some(reason))
            }
            _ => (None, None),
        };
        let reason = reason.map(|reason| self.plain(reason));
        let (name, arguments) = self.name_and_arguments(formal);
        let first = arguments.first().map_or("", |&first| self.name_and_arguments(first).0);
        let mut diagnostic = match (name, first, arguments) {
            ("existence_error", "procedure", &[_, predicate]) => {
                return self.word_unknown_procedure(predicate);
            }
            ("existence_error", "source_sink", &[_, file]) => {
                let mut diagnostic = self.word_missing_file(file);
                diagnostic.notes.extend(reason.filter(|it| !it.starts_with("No such file")));
                return diagnostic;
            }
            ("syntax_error", _, &[what]) => {
                let words = reason.unwrap_or_else(|| self.spaced(what));
                return self.word_syntax_error(&words, culprit, context, scene);
            }
            ("resource_error", "stack", _) => return self.word_overflow(reason, scene),
            _ => self.word_formal(formal),
        };
        if let Some(culprit) = culprit {
            diagnostic.title = format!("{culprit}: {}", diagnostic.title);
        }
        diagnostic.notes.extend(reason);
        diagnostic
    }

    fn word_formal(&self, formal: Cell) -> Diagnostic {
        let (name, arguments) = self.name_and_arguments(formal);
        let first = arguments.first().map_or("", |&first| self.name_and_arguments(first).0);
        let title = match (name, first, arguments) {
            ("instantiation_error", _, []) => {
                "arguments are not sufficiently instantiated: a variable has no value yet".into()
            }
            ("uninstantiation_error", _, &[found]) => {
                format!("expected an unbound variable, found {}", self.quote(found))
            }
            ("type_error", "evaluable", &[_, function]) => {
                format!("{} is not a number or an arithmetic function", self.quote(function))
            }
            ("type_error", _, &[expected, found]) => {
                let (expected, kind) = (self.noun(expected), kind_of(found.deref()));
                format!("type error: expected {expected}, found {} ({kind})", self.quote(found))
            }
            ("domain_error", _, &[expected, found]) => {
                let expected = self.noun(expected);
                format!("domain error: expected {expected}, found {}", self.quote(found))
            }
            ("process_error", _, &[program, status]) => {
                format!("the program {} ended with {}", self.quote(program), self.quote(status))
            }
            ("existence_error", "matching_rule", &[_, goal]) => {
                format!("no rule matches {}", self.quote(goal))
            }
            ("existence_error", "variable", &[_, name]) => {
                format!("the global variable {} does not exist", self.quote(name))
            }
            ("existence_error", _, &[kind, missing]) => {
                format!("{} {} does not exist", self.spaced(kind), self.quote(missing))
            }
            ("existence_error", _, &[kind, missing, whole]) => {
                let (kind, missing) = (self.spaced(kind), self.quote(missing));
                format!("{kind} {missing} does not exist in {}", self.quote(whole))
            }
            ("permission_error", _, &[action, kind, culprit]) => {
                return self.word_permission(action, kind, culprit);
            }
            ("evaluation_error", "zero_divisor", _) => "division by zero".into(),
            ("evaluation_error", "undefined", _) => "the arithmetic result is undefined".into(),
            ("evaluation_error", _, &[what]) => format!("arithmetic: {}", self.spaced(what)),
            ("representation_error", "acyclic_term" | "cyclic_term", _) => {
                "a cyclic term cannot be used here".into()
            }
            ("representation_error", _, &[limit]) => {
                format!("a value cannot be represented: it is outside {}", self.quote(limit))
            }
            ("resource_error", _, &[what]) => {
                format!("not enough resources: {}", self.spaced(what))
            }
            ("conditional_compilation_error", "no_if", &[_, word]) => {
                format!("`:- {}` has no `:- if` before it", self.plain(word))
            }
            ("conditional_compilation_error", _, _) => "an `:- if` has no `:- endif`".into(),
            ("thread_error", _, &[thread, status]) => {
                format!("thread {} ended with {}", self.quote(thread), self.quote(status))
            }
            ("undefined_answer", _, []) => {
                "this answer is neither true nor false: it rests on a loop through tnot/1".into()
            }
            ("system_error", _, []) => "the system cannot do this".into(),
            ("shell", _, &[_, command]) => format!("cannot run `{}`", self.plain(command)),
            ("cosmos", _, &[words]) => self.plain(words),
            ("cosmos", _, &[words, help]) => {
                return Diagnostic::new(self.plain(words)).help(self.plain(help));
            }
            ("unsettled_constraints", _, [_]) => {
                let title = "constraints are left pending, and knave cannot tell if they can hold";
                let help = "give their variables values, or finite domains";
                return Diagnostic::new(title.to_owned()).help(help);
            }
            ("rust_error", _, &[words]) => self.plain(words),
            ("rust_panic", _, &[words]) => format!("Rust code panicked: {}", self.plain(words)),
            ("opt_error", _, &[problem]) => format!("bad option: {}", self.quote(problem)),
            ("assertion_error" | "assertion_failed", _, &[.., goal]) => {
                format!("assertion failed: {}", self.quote(goal))
            }
            ("format", _, &[problem]) => format!("bad format: {}", self.spaced(problem)),
            ("format_argument_type", _, &[directive, found]) => {
                format!("`~{}` cannot print {}", self.plain(directive), self.quote(found))
            }
            ("io_error", _, &[action, stream]) => {
                let known = stream.as_atom().and_then(|it| self.streams.description(it));
                let name = known.map_or_else(|| self.quote(stream), str::to_owned);
                let action = self.spaced(action);
                format!("cannot {action}{} {name}", if action == "write" { " to" } else { "" })
            }
            ("occurs_check", _, &[variable, term]) => {
                format!("unifying {} with {} makes a cycle", self.quote(variable), self.quote(term))
            }
            ("determinism_error", _, &[goal, _, found, _]) => {
                let fails = self.name_and_arguments(found).0 == "fail";
                let found = if fails { "failed" } else { "left a choice point" };
                format!("{} should be deterministic, but {found}", self.quote(goal))
            }
            _ => format!("unknown error term {}", self.quote(formal)),
        };
        Diagnostic::new(title)
    }

    fn word_permission(&self, action: Cell, kind: Cell, culprit: Cell) -> Diagnostic {
        let (action, kind) = (self.spaced(action), self.spaced(kind));
        let kind = if kind == "source sink" { "file" } else { &kind };
        let title = format!("no permission to {action} {kind} {}", self.quote(culprit));
        let predicate = self.predicate(culprit);
        let id = predicate.and_then(|(module, functor)| self.database.definition(module, functor));
        match id.filter(|_| matches!(kind, "static procedure" | "private procedure")) {
            Some(id) if self.database[id].functor.name() == atoms::COMMA => Diagnostic::new(title)
                .help("goals stand here without a head; is there a full stop in place of a comma?"),
            Some(id) if self.is_built_in(id) => {
                Diagnostic::new(title).help("it is built in; give your predicate another name")
            }
            Some(id) => Diagnostic::new(title).help(format!(
                "to change it while running, put `:- dynamic {}.` before its clauses",
                self.name_of(id)
            )),
            None => Diagnostic::new(title),
        }
    }

    fn word_missing_file(&self, file: Cell) -> Diagnostic {
        let Some([path]) = file.deref().unpack(atoms::LIBRARY) else {
            return Diagnostic::new(format!("the file `{}` does not exist", self.plain(file)));
        };
        let name = self.plain(path);
        absent::library(&name).unwrap_or_else(|| {
            let mut diagnostic = Diagnostic::new(format!("knave does not have library({name})"));
            let added = self.loader.added.keys().map(String::as_str);
            diagnostic.helps.extend(super::suggestions::similar_library(&name, added));
            diagnostic
        })
    }

    fn word_syntax_error(
        &self,
        words: &str,
        culprit: Option<String>,
        context: Cell,
        scene: &Scene,
    ) -> Diagnostic {
        let mut diagnostic = Diagnostic::new(format!("syntax error: {words}"));
        if let Some(culprit) = culprit {
            diagnostic.title = format!("{culprit}: {}", diagnostic.title);
        } else if let ("file" | "stream", &[file, line, ..]) = self.name_and_arguments(context) {
            diagnostic.notes.push(format!("in {}:{}", self.plain(file), self.plain(line)));
        } else if let ("string", &[text, _]) = self.name_and_arguments(context) {
            diagnostic.notes.push(format!("in the text {}", self.quote(text)));
        } else if let Some(excerpt) = &scene.excerpt {
            return self.explain_syntax_error(diagnostic, excerpt);
        }
        diagnostic
    }

    fn word_overflow(&self, limit: Option<String>, scene: &Scene) -> Diagnostic {
        let mut names: Vec<_> =
            self.recursing(&scene.callers).into_iter().map(|id| self.name_of(id)).collect();
        names.dedup();
        let mut diagnostic = Diagnostic::new(match (&names[..], scene.callers.first()) {
            ([], None) => "stack overflow".to_owned(),
            ([], Some(caller)) => format!("stack overflow in {}", self.name_of(caller.procedure)),
            ([name], _) => format!("stack overflow: {name} recursed too deeply"),
            (names, _) => format!("stack overflow: {} recursed too deeply", names.join(" and ")),
        });
        diagnostic.notes.extend(limit);
        if self.is_sandboxed {
            return diagnostic;
        }
        diagnostic.help("if the recursion does end, allow it more memory with `--stack-limit`")
    }

    /// What the name of a type or domain stands for.
    fn noun(&self, name: Cell) -> String {
        let words = match self.name_and_arguments(name) {
            ("callable", []) => "a goal",
            ("atomic", []) => "an atomic term",
            ("compound", []) => "a compound term",
            ("bool" | "boolean", []) => "`true` or `false`",
            ("not_less_than_zero" | "nonneg", []) => "an integer that is not negative",
            ("same_length", []) => "lists of the same length",
            ("consistent_labeling_options", []) => "labeling options that go together",
            ("clpfd_expression", []) => "an integer expression",
            ("clpfd_domain", []) => "a domain such as `1..9`",
            ("text", []) => "text",
            ("oneof", &[choices]) => return format!("one of {}", self.quote(choices)),
            ("between", &[low, high]) => {
                return format!("a number from {} to {}", self.plain(low), self.plain(high));
            }
            (_, []) => {
                let words = self.spaced(name);
                let is_vowel = words.starts_with(['a', 'e', 'i', 'o', 'u']);
                return format!("{} {words}", if is_vowel { "an" } else { "a" });
            }
            _ => return self.quote(name),
        };
        words.to_owned()
    }

    /// The `name/arity` of a predicate in a context, unless it is one of the engine's own.
    fn predicate_name(&self, predicate: Cell) -> Option<String> {
        let (_, functor) = self.predicate(predicate)?;
        let name = self.text(functor.name());
        (!name.starts_with('$')).then(|| indicator(name, functor.arity()))
    }

    /// A term in back quotes, cut short if it is large, with its variables lettered.
    pub(super) fn quote(&self, term: Cell) -> String {
        let term = self.heap.strip_module(atoms::USER, term);
        let variables = term::variables(&self.heap, term.1);
        let names: Vec<_> = ('A'..='Z').map(|letter| format!("_{letter}")).zip(variables).collect();
        let options = WriteOptions { max_depth: DEPTH, ..WriteOptions::writeq() };
        let (terms, mut text) = (HeapTerms { machine: self, names: &names }, String::new());
        write_term(&mut text, &terms, term.1, &self.database.operators(atoms::USER), &options);
        if let Some((end, _)) = text.char_indices().nth(LONGEST) {
            text.replace_range(end.., "…");
        }
        match term.0 {
            atoms::USER | atoms::SYSTEM => format!("`{text}`"),
            module => format!("`{}:{text}`", self.text(module)),
        }
    }

    /// The text of an atom or string, or else the term.
    pub(super) fn plain(&self, term: Cell) -> String {
        match term.deref().view() {
            View::Atom(atom) => self.text(atom).to_owned(),
            View::String(text) => text.to_owned(),
            _ => self.quote(term).trim_matches('`').to_owned(),
        }
    }

    /// A name such as `float_overflow`, as words.
    fn spaced(&self, term: Cell) -> String {
        let text = self.plain(term);
        if term.deref().as_atom().is_some() { text.replace('_', " ") } else { text }
    }
}

fn kind_of(term: Cell) -> &'static str {
    match term.view() {
        View::Var => "a variable",
        _ if term.is_nil() => "the empty list",
        _ if term.is_integer() => "an integer",
        _ if term::skip_list(term).1 == term::ListEnd::Nil => "a list",
        View::Float(_) => "a float",
        View::Atom(_) => "an atom",
        View::String(_) => "a string",
        View::Compound(_) => "a compound term",
        _ => "a rational number",
    }
}
