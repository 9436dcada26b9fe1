//! Definitions: at the top level, where they are clauses, and nested, where they are closures.

use super::Lowerer;
use super::names::{Frame, Meaning, Use};
use crate::error::{Error, Result};
use crate::form::{Clause, Goal, Kind, Role, RoutineId, Term};
use crate::read::tree::{self, Definition, Expression, ExpressionKind, GoalKind, Name};
use knave_syntax::position;

impl<'a> Lowerer<'a> {
    /// Names the top-level relations first, so that a use may come before its definition.
    pub(super) fn declare_public(&mut self, lines: &[&'a tree::Goal<'a>]) -> Result<()> {
        for line in lines {
            let GoalKind::Define(name, definition) = &line.kind else { continue };
            let (kind, arity) = (definition.kind, definition.parameters.len());
            let Some((_, clauses)) = self.public.get_mut(name.text) else {
                self.warn_if_replacing(*name);
                let id =
                    self.routine(Some(name.text), Role::Public(kind), arity, definition.header);
                self.public.insert(name.text, (id, vec![definition]));
                self.give(name.text, Meaning::Value(Term::Relation(id)));
                continue;
            };
            let first = clauses[0];
            clauses.push(definition);
            if (first.kind, first.parameters.len()) != (kind, arity) {
                let what = if first.kind == kind { "number of parameters" } else { "kind" };
                let line = position(self.setting.text, first.header.start).line;
                let message = format!("the definitions of `{}` differ in their {what}", name.text);
                let help = format!("line {line} has `{}`", self.source(first.header));
                return Err(Error::new(definition.header, message).help(help));
            }
        }
        Ok(())
    }

    /// `rel name(...)` below the top level, which is the goal `name=rel(...)`.
    pub(super) fn nested_definition(
        &mut self,
        name: Name<'a>,
        definition: &'a Definition<'a>,
    ) -> Result<()> {
        if let Some(Meaning::Value(Term::Relation(_))) = self.frame().names.get(name.text) {
            let error = Error::new(name.span, format!("`{}` is defined already", name.text));
            return Err(
                error.help("only a top-level relation may have several clauses; use `case`")
            );
        }
        // It could never equal another definition, so it hides that.
        if let Some(Meaning::Value(Term::Relation(_))) = self.peek(name.text) {
            let value =
                |this: &mut Self, _| this.closure(definition, Some(name), true).map(Meaning::Value);
            return self.introduce(name, definition.header, value);
        }
        self.bind_definition(name, definition)
    }

    /// `name=rel(...)`.
    pub(super) fn bind_definition(
        &mut self,
        name: Name<'a>,
        definition: &'a Definition<'a>,
    ) -> Result<()> {
        let value =
            |this: &mut Self| this.closure(definition, Some(name), true).map(Meaning::Value);
        if self.is_new(name) {
            return self.introduce(name, definition.header, |this, _| value(this));
        }
        let sides = [self.meaning(name, Use::Target)?, value(self)?];
        let [left, right] = sides.map(|side| self.value_of(side, name.span));
        self.goals.push(Goal::unify(left, right, definition.header));
        Ok(())
    }

    /// A nested definition as a value. If it `is_in_scope`, its body may call it by its name.
    pub(super) fn closure(
        &mut self,
        definition: &'a Definition<'a>,
        name: Option<Name<'a>>,
        is_in_scope: bool,
    ) -> Result<Term> {
        let Definition { kind, ref parameters, header, .. } = *definition;
        let unnamed = self.source(header).split_whitespace().collect::<Vec<_>>().join(" ");
        let label = name.map_or(unnamed.as_str(), |name| name.text);
        let id = self.routine(Some(label), Role::Nested(kind), parameters.len(), header);
        self.add_clause(id, definition, name.filter(|_| is_in_scope))?;
        Ok(Term::Relation(id))
    }

    pub(super) fn add_clause(
        &mut self,
        id: RoutineId,
        definition: &'a Definition<'a>,
        own_name: Option<Name<'a>>,
    ) -> Result<()> {
        let watchers = std::mem::take(&mut self.watchers);
        let outer_kind = std::mem::replace(&mut self.kind, definition.kind);
        self.frames.push(Frame::new(id));
        if let Some(name) = own_name {
            self.give(name.text, Meaning::Value(Term::Relation(id)));
        }
        // The body is a scope of its own inside that, so that it may hide the name.
        self.frames.push(Frame::new(id));
        definition.parameters.iter().for_each(|it| self.declare_parameters(&it.pattern));
        let mut parameters = Vec::new();
        let mut body = self.collect_in(id, |this| {
            for parameter in &definition.parameters {
                let term = this.term(&parameter.pattern, Use::Target)?;
                if let Some(name) = parameter.pattern.as_name() {
                    this.check_type(name, term.clone(), parameter.declared)?;
                }
                parameters.push(term);
            }
            this.goal(&definition.body, true)
        })?;
        body.extend((definition.kind == Kind::Bool).then_some(Goal::Cut));
        self.frames.truncate(self.frames.len() - 2);
        (self.watchers, self.kind) = (watchers, outer_kind);
        self.program.routines[id.0].clauses.push(Clause {
            parameters,
            body,
            span: definition.header,
        });
        Ok(())
    }

    /// Makes each name in a parameter's pattern a new variable, unless it is a functor.
    fn declare_parameters(&mut self, pattern: &'a Expression<'a>) {
        let mut each = |parts: &mut dyn Iterator<Item = &'a Expression<'a>>| {
            parts.for_each(|part| self.declare_parameters(part));
        };
        match &pattern.kind {
            ExpressionKind::List(items, tail) => each(&mut items.iter().chain(tail.as_deref())),
            ExpressionKind::Table(entries) => each(&mut entries.iter().map(|entry| &entry.1)),
            ExpressionKind::Call(_, arguments) => each(&mut arguments.iter()),
            ExpressionKind::Operation(_, operands) => each(&mut operands.iter()),
            ExpressionKind::Negate(operand) => self.declare_parameters(operand),
            &ExpressionKind::Name(name)
                if !self.frame().names.contains_key(name)
                    && !matches!(self.peek(name), Some(Meaning::Functor(_))) =>
            {
                self.declare(name);
            }
            _ => {}
        }
    }
}
