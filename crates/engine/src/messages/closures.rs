//! Where an unknown procedure was named, when a library such as maplist/2 has called it.
//!
//! A clause whose last goal is that library's has left no frame, so the stack shows only a caller
//! of the clause. From there the program's text is searched, callee by callee, for the name.

use super::{Diagnostic, Scene, Spot};
use crate::database::{Location, Procedure, ProcedureId};
use crate::machine::Machine;
use crate::term::{Cell, Functor, atoms};
use knave_syntax::{Kind, Reader, Span};
use rustc_hash::FxHashSet;

/// A procedure with more clauses is a table of facts, and is not read again.
const MOST_CLAUSES: usize = 512;

/// An atom or a compound in the body of a clause.
struct Mention {
    name: String,
    arity: usize,
    span: Span,
    clause: Location,
    procedure: ProcedureId,
}

impl Machine {
    /// Blames the one clause that names the unknown procedure of a message, unless that is running.
    pub(super) fn blame_closure(&self, diagnostic: &mut Diagnostic, message: Cell, scene: &Scene) {
        if let Some(unknown) = self.unknown_procedure_in(message)
            && let Some(Mention { span, clause, procedure, .. }) = self.find_mention(unknown, scene)
        {
            let excerpt = self.excerpt(Spot { source: clause.source as usize, span });
            diagnostic.blame(excerpt, format!("in {}", self.name_of(procedure)));
        }
    }

    fn unknown_procedure_in(&self, message: Cell) -> Option<Functor> {
        let [formal, _] = message.unpack(atoms::ERROR)?;
        let ("existence_error", &[kind, culprit]) = self.name_and_arguments(formal) else {
            return None;
        };
        let (_, functor) = self.predicate(culprit)?;
        (self.name_and_arguments(kind).0 == "procedure").then_some(functor)
    }

    fn find_mention(&self, unknown: Functor, scene: &Scene) -> Option<Mention> {
        let could_call = |mention: &Mention, functor: Functor| {
            mention.name == self.text(functor.name()) && mention.arity <= functor.arity()
        };
        let mut placed = scene.callers.iter().filter_map(|it| Some((it.procedure, it.origin?)));
        placed.next().filter(|(_, origin)| !self.is_in_program(origin.location))?;
        let caller = placed.find(|(_, origin)| self.is_in_program(origin.location));
        let mut reached = caller.map(|(procedure, origin)| {
            let goal = self.goal_excerpt(origin.location, origin.goal).span;
            let mut mentions = self.mentions(procedure, origin.location);
            mentions.retain(|it| goal.range().contains(&it.span.start));
            mentions
        });
        let directive = scene.excerpt.as_ref().and_then(|it| it.text.get(it.span.range()));
        if reached.iter().flatten().any(|it| could_call(it, unknown))
            || caller.is_none()
                && directive.is_some_and(|it| it.contains(self.text(unknown.name())))
        {
            return None;
        }
        let mut seen = FxHashSet::default();
        loop {
            // With no caller left on the stack, any procedure that has run may be the one.
            let is_reached = |procedure: &Procedure| {
                let is_named =
                    |all: &Vec<_>| all.iter().any(|it| could_call(it, procedure.functor));
                procedure.was_called
                    && procedure.clauses.len() <= MOST_CLAUSES
                    && reached.as_ref().is_none_or(is_named)
            };
            let callees =
                self.database.procedures().filter(|it| is_reached(it.1) && seen.insert(it.0));
            let clauses = callees.flat_map(|(id, procedure)| {
                procedure.clauses.iter().filter_map(move |(_, clause)| Some((id, clause.location?)))
            });
            let own = clauses.filter(|&(_, location)| self.is_in_program(location));
            let mentions = own.flat_map(|(id, location)| self.mentions(id, location));
            let (found, others): (Vec<_>, Vec<_>) =
                mentions.partition(|it| could_call(it, unknown));
            if !found.is_empty() || others.is_empty() {
                let is_certain = found.iter().all(|it| it.clause == found[0].clause);
                return found.into_iter().next().filter(|_| is_certain);
            }
            reached = Some(others);
        }
    }

    fn is_in_program(&self, location: Location) -> bool {
        let source = &self.loader.sources[location.source as usize];
        source.library.is_none() && source.cosmos.is_none()
    }

    fn mentions(&self, procedure: ProcedureId, clause: Location) -> Vec<Mention> {
        let (text, mut reader) = (&self.loader.sources[clause.source as usize].text, Reader::new());
        let Some(tree) = self.read_again(clause, text, &mut reader) else { return Vec::new() };
        let Kind::Compound { name: ":-" | "-->" | "=>", arity: 2 } = tree.node(tree.root()).kind
        else {
            return Vec::new();
        };
        let body = tree.node(tree.children(tree.root())[1]).span;
        let mention = |node: knave_syntax::Node| {
            let (name, arity) = match node.kind {
                Kind::Atom(name) => (name, 0),
                Kind::Compound { name, arity } => (name, arity),
                _ => return None,
            };
            Some(Mention { name: name.to_owned(), arity, span: node.span, clause, procedure })
        };
        tree.nodes().filter(|node| node.span.start >= body.start).filter_map(mention).collect()
    }
}
