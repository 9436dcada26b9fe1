//! What the author may have meant: a name that is close, or a library that is not loaded.

use super::{Diagnostic, Excerpt, absent};
use crate::database::Procedure;
use crate::machine::Machine;
use crate::sources::Library;
use crate::term::{Atom, Cell, Functor, atoms};
use knave_syntax::characters::{is_alphanumeric, is_symbol};
use knave_syntax::{Fixity, Kind, OperatorTable, Operators, ReadOptions, Reader};

const MOST_SUGGESTIONS: usize = 3;

impl Machine {
    /// The parts of `Module:Name/Arity`.
    pub(super) fn predicate(&self, term: Cell) -> Option<(Atom, Functor)> {
        let (module, term) = self.heap.strip_module(atoms::USER, term);
        let [name, arity] = term.unpack(atoms::SLASH)?;
        let (module, name) = self.heap.strip_module(module, name);
        let arity =
            usize::try_from(arity.as_small()?).ok().filter(|&it| it <= Functor::MAX_ARITY)?;
        Some((module, Functor::new(name.as_atom()?, arity)))
    }

    /// The name and arity of all that can be called from a module, loaded or not. The program's own
    /// come first.
    pub(crate) fn callable_predicates(&self, module: Atom) -> Vec<(&str, usize)> {
        let mut found = Vec::new();
        for module in self.database.lineage(module) {
            let procedures = self.database.procedures().map(|(_, procedure)| procedure);
            let here =
                procedures.filter(|it| it.module == module && (it.defined || it.import.is_some()));
            found.extend(here.map(|it| (self.text(it.functor.name()), it.functor.arity())));
        }
        let offers = self.database.lineage(module).flat_map(|it| &self.database.module(it).offers);
        let offered = offers.map(|&id| self.database[id].functor);
        found.extend(offered.map(|functor| (self.text(functor.name()), functor.arity())));
        let autoloaded = Library::all_exports().filter(|(_, library)| library.autoloaded);
        found.extend(autoloaded.map(|(predicate, _)| predicate));
        found.retain(|(name, _)| !name.starts_with('$'));
        found
    }

    pub(super) fn word_unknown_procedure(&self, predicate: Cell) -> Diagnostic {
        let Some((module, functor)) = self.predicate(predicate) else {
            return Diagnostic::new(format!("unknown procedure {}", self.quote(predicate)));
        };
        let (name, arity) = (self.text(functor.name()), functor.arity());
        if let Some(mut diagnostic) = absent::predicate(name, arity) {
            // The name may be a slip for one of the program's own.
            let procedures = self.database.procedures().map(|(_, procedure)| procedure);
            let own = procedures.filter(|it| it.defined && it.module == module);
            let own: Vec<_> =
                own.map(|it| (self.text(it.functor.name()), it.functor.arity())).collect();
            diagnostic.helps.extend(did_you_mean(name, arity, &own));
            return diagnostic;
        }
        // library(main) gives every program a main/0, which calls main/1.
        let main = Functor::new(functor.name(), 0);
        let is_own = |id| self.is_programs(self.database[id].module);
        if (name, arity) == ("main", 1)
            && !self.database.definition(module, main).is_some_and(is_own)
        {
            let title = "unknown procedure: the program has neither main/0 nor main/1";
            let mut diagnostic = Diagnostic::new(title);
            diagnostic.helps.extend(self.unimported(main).or_else(|| self.unimported(functor)));
            return diagnostic;
        }
        let prefix = if module == atoms::USER { "" } else { &format!("{}:", self.text(module)) };
        let mut diagnostic =
            Diagnostic::new(format!("unknown procedure {prefix}{}", indicator(name, arity)));
        diagnostic.helps.extend(self.advice_on(module, functor));
        diagnostic
    }

    fn is_programs(&self, module: Atom) -> bool {
        let source = self.database.module(module).source;
        source.is_none_or(|source| self.loader.sources[source].library.is_none())
    }

    /// Names a module of the program that has a predicate.
    fn unimported(&self, functor: Functor) -> Option<String> {
        let mut procedures = self.database.procedures().map(|(_, procedure)| procedure);
        let found = procedures
            .find(|it| it.defined && it.functor == functor && self.is_programs(it.module))?;
        Some(format!(
            "module `{}` has it, but it is not imported from there",
            self.text(found.module)
        ))
    }

    fn advice_on(&self, module: Atom, functor: Functor) -> Option<String> {
        let (name, arity) = (self.text(functor.name()), functor.arity());
        if matches!((name, arity), (":-", 1 | 2) | ("-->", 2)) {
            return Some("clauses and directives belong in a file; or use assertz/1".to_owned());
        }
        if (name, arity) == ("^", 2) {
            return Some(
                "`Variable^Goal` belongs only in front of the goal of bagof/3 or setof/3".into(),
            );
        }
        // A program that has its own path/2 and calls path/3 hardly means that of library(clpfd).
        let is_own = |it: &Procedure| {
            it.defined && it.functor.name() == functor.name() && self.is_programs(it.module)
        };
        let means_own =
            Library::offers(name, arity) && self.database.procedures().any(|it| is_own(it.1));
        let must_be_loaded = |library: &&Library| {
            !means_own && !self.autoloads(library, module) && library.whole().is_none()
        };
        if let Some(library) = Library::exporting(name, arity).filter(must_be_loaded) {
            return Some(how_to_load(&indicator(name, arity), library));
        }
        if let Some(advice) = self.unimported(functor) {
            return Some(advice);
        }
        did_you_mean(name, arity, &self.callable_predicates(module))
    }

    /// Looks around a syntax error for an operator that only a library declares.
    pub(super) fn explain_syntax_error(&self, plain: Diagnostic, excerpt: &Excerpt) -> Diagnostic {
        let loading = self.loader.loading.last();
        let operators = self.database.operators(loading.map_or(atoms::USER, |it| it.module));
        let is_unknown = |word: &&str| {
            [Fixity::Prefix, Fixity::Infix].iter().all(|&it| operators.lookup(word, it).is_none())
        };
        for word in words_around(excerpt).into_iter().filter(is_unknown) {
            let mut unloaded = Library::all().iter().filter(|library| !library.autoloaded);
            if let Some(library) = unloaded.rfind(|library| exports_operator(library, word)) {
                return plain.help(how_to_load(&format!("the operator `{word}`"), library));
            }
        }
        plain
    }
}

fn did_you_mean(name: &str, arity: usize, known: &[(&str, usize)]) -> Option<String> {
    let with_name = |name: &str| {
        let mut found: Vec<_> = known.iter().copied().filter(|it| it.0 == name).collect();
        found.sort_by_key(|it| (it.1.abs_diff(arity), it.1));
        found.dedup();
        found
    };
    let mut guesses = with_name(name);
    if guesses.is_empty() {
        let alike = known.iter().filter(|it| it.1 == arity).map(|it| it.0);
        guesses = nearest(name, alike).into_iter().map(|name| (name, arity)).collect();
    }
    if guesses.is_empty() {
        // With the arity wrong as well, a name that is two slips away is another word.
        let alike = *nearest(name, known.iter().map(|it| it.0)).first()?;
        if strsim::osa_distance(&name.to_lowercase(), &alike.to_lowercase()) > 1 {
            return None;
        }
        guesses = with_name(alike);
    }
    guesses.truncate(MOST_SUGGESTIONS);
    let guesses: Vec<_> = guesses.iter().map(|it| indicator(it.0, it.1)).collect();
    Some(format!("did you mean {}?", guesses.join(" or ")))
}

fn how_to_load(what: &str, library: &Library) -> String {
    let name = library.name;
    format!("{what} is in library({name}); load it with `:- use_module(library({name})).`")
}

/// The token at an error, and those beside it that the reader may have stumbled on.
fn words_around(Excerpt { text, span, .. }: &Excerpt) -> Vec<&str> {
    fn first_word(text: &str) -> &str {
        let class = if text.starts_with(is_symbol) { is_symbol } else { is_alphanumeric };
        &text[..text.len() - text.trim_start_matches(class).len()]
    }
    let (Some((before, at)), Some(after)) =
        (text.split_at_checked(span.start), text.get(span.end..))
    else {
        return Vec::new();
    };
    let before = before.trim_end();
    let last = before.trim_end_matches(|it| is_symbol(it) || is_alphanumeric(it));
    let mut words = vec![first_word(at), &before[last.len()..]];
    if after.trim_start_matches(' ').starts_with('\n') {
        words.push(first_word(after.trim_start()));
    }
    words
}

/// Whether a library's opening `:- module(Name, Exports)` has `op(_, _, word)`.
fn exports_operator(library: &Library, word: &str) -> bool {
    let (mut reader, operators) = (Reader::new(), OperatorTable::standard());
    let Ok(Some(tree)) = reader.read(library.text, &mut 0, &operators, ReadOptions::default())
    else {
        return false;
    };
    (0..tree.root()).any(|index| {
        tree.node(index).kind == Kind::Compound { name: "op", arity: 3 } && {
            let children = tree.children(index);
            (children[1] + 1..=children[2]).any(|name| tree.node(name).kind == Kind::Atom(word))
        }
    })
}

/// `added` are the names of the embedder's libraries.
pub fn similar_library<'a>(name: &str, added: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut names: Vec<_> = added.collect();
    names.sort_unstable();
    let embedded = Library::all().iter().filter(|it| !it.is_system()).map(|it| it.name);
    let names = embedded.chain(names);
    nearest(name, names).first().map(|name| format!("did you mean library({name})?"))
}

/// The candidates that are closest to a word, in their order, if it could be a slip for them.
pub fn nearest<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let word = word.to_lowercase();
    let (mut best, mut found) = ((word.chars().count() / 3).min(3), Vec::new());
    for candidate in candidates.filter(|it| it.len().abs_diff(word.len()) <= 3 && it.len() < 100) {
        let distance = strsim::osa_distance(&word, &candidate.to_lowercase());
        if distance < best {
            (best, found) = (distance, Vec::new());
        }
        if distance == best && !found.contains(&candidate) {
            found.push(candidate);
        }
    }
    found
}

/// `name/arity`, as it would be typed.
pub fn indicator(name: &str, arity: usize) -> String {
    if name.starts_with(is_symbol) {
        format!("({name})/{arity}")
    } else if knave_syntax::atom_needs_quotes(name) {
        format!("'{}'/{arity}", name.escape_debug())
    } else {
        format!("{name}/{arity}")
    }
}
