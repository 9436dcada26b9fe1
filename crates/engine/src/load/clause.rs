//! What becomes of a term that has been read: expansion, and then a clause or a directive.

use crate::database::{End, ProcedureId, is_control};
use crate::error::{Error, Result};
use crate::machine::Machine;
use crate::messages::Severity;
use crate::sources::Spot;
use crate::term::{Atom, Cell, Functor, ListEnd, atoms, skip_list};
use knave_syntax::Tree;
use smallvec::{SmallVec, smallvec};

impl Machine {
    pub(super) fn handle_term(&mut self, term: Cell, has_dots: bool) -> Result<()> {
        let module = self.loader.current().module;
        let expander = if self.has_expansions(module) {
            "expand_term"
        } else if has_dots {
            let clause = self.undotted("$undotted_clause", module, term)?;
            return self.handle_expanded(clause);
        } else if term.unpack::<2>(atoms::GRAMMAR_NECK).is_some() {
            "dcg_translate_rule"
        } else {
            return self.handle_expanded(term);
        };
        let expanded = self.heap.variable();
        let goal = self.term(expander, &[term, expanded]);
        let goal = self.heap.qualified(atoms::SYSTEM, goal);
        if self.once(goal)? { self.handle_expanded(expanded.deref()) } else { Ok(()) }
    }

    fn has_expansions(&mut self, module: Atom) -> bool {
        // The hooks that a program has put in `system` must not reach a library, least of all the
        // one that defines expand_term/2.
        let source = self.loader.current().source;
        let is_library = self.loader.sources[source].library.is_some();
        let applies = |&module: &Atom| !is_library || module != atoms::SYSTEM;
        self.database.lineage(module).filter(applies).any(|module| {
            [atoms::TERM_EXPANSION, atoms::GOAL_EXPANSION].into_iter().any(|name| {
                let has_clauses = |id: ProcedureId| !self.database[id].clauses.is_empty();
                [2, 4].into_iter().any(|arity| {
                    self.database.find(module, Functor::new(name, arity)).is_some_and(has_clauses)
                })
            })
        })
    }

    /// Handles a clause, a directive or a list of those.
    pub(crate) fn handle_expanded(&mut self, term: Cell) -> Result<()> {
        if skip_list(term).1 == ListEnd::Nil {
            return term.items().try_for_each(|item| self.handle_one(item));
        }
        self.handle_one(term)
    }

    fn handle_one(&mut self, term: Cell) -> Result<()> {
        match term.unpack(atoms::NECK).or(term.unpack(atoms::QUERY)) {
            Some([goal]) => self.handle_directive(goal),
            None if term == atoms::END_OF_FILE.into() => Ok(()),
            None => self.add_source_clause(term),
        }
    }

    fn add_source_clause(&mut self, clause: Cell) -> Result<()> {
        let loading = self.loader.current();
        let (module, location) = (loading.module, loading.location());
        let parts = self.clause_parts(module, clause)?;
        self.warn_if_imported(parts.module, parts.functor)?;
        let id = self.define(parts.module, parts.functor)?;
        if self.loader.current().previous.replace(id) != Some(id) {
            self.start_clauses(id)?;
        }
        let procedure = &self.database[id];
        if procedure.single_sided != parts.single_sided && !procedure.clauses.is_empty() {
            let error = Error::permission("define", "procedure", self.culprit(id));
            return Err(error.because("a predicate has either => rules or ordinary clauses"));
        }
        self.add_clause(id, &parts, End::Back, Some(location))?;
        if self.loader.sources[location.source as usize].library.is_none() {
            self.foresee_changes(parts.module, parts.body);
        }
        Ok(())
    }

    /// To hide a library's predicate is usual, but to hide the program's own may be a slip.
    fn warn_if_imported(&mut self, module: Atom, functor: Functor) -> Result<()> {
        let Some(import) =
            self.database.find(module, functor).and_then(|id| self.database[id].import)
        else {
            return Ok(());
        };
        let from = self.database[import].module;
        match self.database.module(from).source {
            Some(source) if self.loader.sources[source].path.is_some() => {
                self.warn_about("hidden_import", from, functor)
            }
            _ => Ok(()),
        }
    }

    /// A program may assert `table/1` or `name/2` without declaring it. The clauses that are
    /// running then must see the new predicate, and so must not have the built-in compiled into
    /// them. Likewise they must heed the flag `occurs_check` if a clause sets it.
    fn foresee_changes(&mut self, module: Atom, body: Cell) {
        let mut pending: SmallVec<[Cell; 16]> = smallvec![body];
        while let Some(goal) = pending.pop() {
            let Some((functor, parts)) = goal.as_callable() else { continue };
            let asserted = match (self.text(functor.name()), parts) {
                ("assert" | "asserta" | "assertz", &[clause]) => clause.as_callable(),
                ("set_prolog_flag", &[flag, _]) => {
                    if flag.deref().as_atom().is_some_and(|it| self.text(it) == "occurs_check") {
                        self.database.heed_occurs_check();
                    }
                    None
                }
                (name, _) if is_control(functor) || name == "forall" => {
                    pending.extend_from_slice(parts);
                    None
                }
                _ => None,
            };
            if let Some((functor, _)) = asserted
                && self
                    .database
                    .find(atoms::SYSTEM, functor)
                    .is_some_and(|id| !self.database[id].iso)
            {
                let id = self.procedure(module, functor);
                self.database[id].awaited = true;
            }
        }
    }

    /// Starts a run of clauses: warns if it is not the source's first for the procedure, and
    /// otherwise replaces another source's definition.
    fn start_clauses(&mut self, id: ProcedureId) -> Result<()> {
        let loader = &mut self.loader;
        let (source, spot) = (loader.current().source, loader.current().spot);
        let is_first = loader.sources[source].procedures.insert(id);
        let procedure = &self.database[id];
        let is_hook =
            matches!(procedure.functor.name(), atoms::TERM_EXPANSION | atoms::GOAL_EXPANSION)
                || procedure.module == atoms::USER
                    && HOOKS.contains(&(
                        self.atoms.text(procedure.functor.name()),
                        procedure.functor.arity(),
                    ));
        if procedure.multifile || procedure.dynamic || procedure.clauses.is_empty() || is_hook {
            return Ok(());
        }
        let (module, functor) = (procedure.module, procedure.functor);
        if !is_first && (procedure.discontiguous || loader.style.allow_discontiguous) {
            return Ok(());
        }
        if !is_first && !loader.current().warned_apart.insert(id) {
            return Ok(());
        }
        let indicator = self.heap.indicator(functor);
        let indicator = self.heap.qualified(module, indicator);
        let message = if is_first {
            self.erase_clauses(id, |_| true);
            let kind = self.term("static", &[]);
            self.term("redefine_procedure", &[kind, indicator])
        } else {
            let (previous, here) = (self.heap.variable(), self.heap.variable());
            self.term("discontiguous", &[indicator, previous, here])
        };
        self.report(Severity::Warning, message, Some(spot))
    }

    pub(crate) fn warn_of_singletons(&mut self, tree: Tree, term: Cell) -> Result<()> {
        let mut singletons = tree
            .variables()
            .filter(|it| it.occurrences == 1 && !it.name.starts_with('_'))
            .peekable();
        let Some(first) = singletons.peek().filter(|_| !self.loader.style.allow_singletons) else {
            return Ok(());
        };
        // A term that a directive reads is not in the source.
        let loading = self.loader.loading.last().filter(|it| it.spot.span == tree.span());
        let spot = loading.map(|loading| Spot { span: first.span, ..loading.spot });
        let names: Vec<_> =
            singletons.map(|variable| self.atoms.transient(variable.name).into()).collect();
        let names = self.heap.list(&names);
        let message = self.term("singletons", &[term, names]);
        self.report(Severity::Warning, message, spot)
    }
}

/// The predicates of `user` that any file may add to.
const HOOKS: &[(&str, usize)] =
    &[("file_search_path", 2), ("library_directory", 1), ("message_hook", 3), ("portray", 1)];
