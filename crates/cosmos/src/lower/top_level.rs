//! Closing the top level, which gives the values of its names as a list of `Name = Value`.

use super::names::{Meaning, Scope};
use super::{Lowered, Lowerer};
use crate::form::{Clause, Goal, TOP_LEVEL, Term, Variable};
use crate::host::Unit;
use knave_syntax::Span;
use std::collections::BTreeMap;

/// How much of the list is built at a time. Built whole, it would keep every variable alive at
/// every goal, and the engine would take quadratic time to compile a long file.
const BINDINGS_AT_ONCE: usize = 100;

/// How many goals and names the top level had at the end of a line.
pub struct LineEnd {
    pub goals: usize,
    pub names: usize,
    pub span: Span,
}

fn binding(name: &str, value: Term) -> Term {
    Term::compound("=", [Term::atom(name), value])
}

impl Lowerer<'_> {
    /// Makes a watched file note that it has got as far as this text.
    pub(super) fn note_reached(&mut self, span: Span) {
        if self.setting.unit == Unit::WatchedFile {
            let place =
                [Term::atom(self.setting.module), Term::count(span.start), Term::count(span.end)];
            self.goals.push(Goal::runtime("reached", place, span));
        }
    }

    pub(super) fn finish(mut self, ends: &[LineEnd], is_declaration: bool, span: Span) -> Lowered {
        let (mut scope, mut bindings) = (Scope::default(), Vec::new());
        let is_answer = self.setting.unit == Unit::Query && !is_declaration;
        let names =
            if self.setting.unit == Unit::Program { Vec::new() } else { self.top_level_names() };
        for (place, name, meaning) in names {
            scope.keep(name, &meaning, self.setting.module);
            let Meaning::Value(value) = meaning else { continue };
            if let Term::Relation(id) = value
                && matches!(self.setting.unit, Unit::File | Unit::WatchedFile)
            {
                self.program.entries.push((name.to_owned(), id));
            }
            if !(is_answer && self.public.contains_key(name)) {
                bindings.push((place, binding(name, value)));
            }
        }
        let parameters = vec![Term::Variable(self.export), self.spread(&bindings, ends, span)];
        let recall = |(module, names): (&&str, &BTreeMap<&str, Variable>)| {
            let wanted = names.iter().map(|(name, &it)| binding(name, Term::Variable(it)));
            Goal::runtime("recall", [Term::atom(module), Term::list(wanted)], span)
        };
        let body = self.imports.iter().map(recall).chain(std::mem::take(&mut self.goals)).collect();
        self.program.routines[TOP_LEVEL.0].clauses.push(Clause { parameters, body, span });
        self.release_own_variables();
        let warnings = self.all_warnings();
        Lowered { program: self.program, scope, is_declaration, warnings }
    }

    /// The start of the list. Each later piece is added just before the line that first needs it.
    fn spread(&mut self, bindings: &[(usize, Term)], ends: &[LineEnd], span: Span) -> Term {
        let mut tail = None;
        for (number, piece) in bindings.chunks(BINDINGS_AT_ONCE).enumerate().rev() {
            let list = Term::List(piece.iter().map(|it| it.1.clone()).collect(), tail.take());
            if number == 0 {
                return list;
            }
            let earlier = &ends[..ends.partition_point(|end| end.names <= piece[0].0)];
            let (position, span) = earlier.last().map_or((0, span), |end| (end.goals, end.span));
            let rest = self.temporary("bindings");
            self.goals.insert(position, Goal::unify(rest.clone(), list, span));
            tail = Some(Box::new(rest));
        }
        Term::list([])
    }
}
