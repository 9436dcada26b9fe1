//! Where a text mentions each name, for an editor. It needs only that the text can be read.
//!
//! The scopes are those of `lower`: the file, a definition and a loop. The versions that `init` and
//! `next` give a name count as that one name.

use crate::error::Result;
use crate::lower::{BUILT_INS, FUNCTORS, conjuncts};
use crate::read::tree::{Definition, Expression, ExpressionKind, Goal, GoalKind, Name};
use crate::read::{self, KEYWORDS};
use knave_syntax::Span;
use rustc_hash::FxHashMap;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub span: Span,
    pub sense: Sense,
    /// The header of the definition that it names, if it stands in one.
    pub header: Option<Span>,
}

/// What a name means. One of the text's own has the offset of the mention that introduced it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sense {
    Variable(usize),
    Relation(usize),
    Functor(usize),
    /// Such as `list.push`, which the standard library may or may not have.
    Standard(String),
    /// `pl::name`.
    Prolog(String),
}

/// The names in a text, in order.
pub fn mentions(text: &str) -> Result<Vec<Mention>> {
    stacker::grow(crate::STACK_SIZE, || {
        let program = read::program(text)?;
        let mut walker = Walker { scopes: vec![FxHashMap::default()], found: Vec::new() };
        let mut lines = Vec::new();
        conjuncts(&program.body, &mut lines);
        for line in &lines {
            if let GoalKind::Define(name, _) = &line.kind {
                walker.scopes[0].entry(name.text).or_insert(Sense::Relation(name.span.start));
            }
        }
        lines.iter().for_each(|line| walker.goal(line));
        walker.found.sort_by_key(|mention| mention.span.start);
        walker.found.dedup_by_key(|mention| mention.span);
        Ok(walker.found)
    })
}

/// The keywords, and the relations and functors that need no module.
pub fn standard_names() -> impl Iterator<Item = &'static str> {
    let relations = BUILT_INS.iter().map(|it| it.0).chain(["require", "export", "functor"]);
    KEYWORDS.iter().chain(FUNCTORS).copied().chain(relations)
}

/// Whether a word may mean something in a text that does not define it.
pub fn is_reserved(word: &str) -> bool {
    matches!(word, "_" | "pl") || standard_names().any(|name| name == word)
}

struct Walker<'a> {
    /// Innermost last.
    scopes: Vec<FxHashMap<&'a str, Sense>>,
    found: Vec<Mention>,
}

impl<'a> Walker<'a> {
    fn find(&self, name: &str) -> Option<&Sense> {
        self.scopes.iter().rev().find_map(|scope| scope.get(name))
    }

    fn innermost(&mut self) -> &mut FxHashMap<&'a str, Sense> {
        self.scopes.last_mut().expect("the file's scope is always open")
    }

    fn note(&mut self, span: Span, sense: Sense) {
        self.found.push(Mention { span, sense, header: None });
    }

    fn declare(&mut self, name: Name<'a>, sense: fn(usize) -> Sense) {
        if name.text != "_" {
            let sense = self.innermost().entry(name.text).or_insert(sense(name.span.start)).clone();
            self.note(name.span, sense);
        }
    }

    fn mention(&mut self, name: Name<'a>) {
        match self.find(name.text) {
            Some(sense) => self.note(name.span, sense.clone()),
            None if FUNCTORS.contains(&name.text) => {}
            None => self.declare(name, Sense::Variable),
        }
    }

    fn scoped(&mut self, work: impl FnOnce(&mut Self)) {
        self.scopes.push(FxHashMap::default());
        work(self);
        self.scopes.pop();
    }

    fn goal(&mut self, goal: &'a Goal<'a>) {
        match &goal.kind {
            GoalKind::True | GoalKind::Fail | GoalKind::Cut => {}
            GoalKind::All(goals) | GoalKind::Any(goals) => self.goals(goals),
            GoalKind::Conditional(_, goals) => self.goals(&**goals),
            GoalKind::Not(goal) | GoalKind::UnsafeNot(goal) | GoalKind::Once(goal) => {
                self.goal(goal);
            }
            GoalKind::Assert(goal, message) => {
                self.goal(goal);
                self.expressions(message);
            }
            GoalKind::Define(name, definition) => {
                // A nested definition hides an outer one.
                match self.find(name.text) {
                    None | Some(Sense::Relation(_)) => self.declare(*name, Sense::Relation),
                    Some(_) => self.mention(*name),
                }
                if let Some(last) = self.found.last_mut().filter(|it| it.span == name.span) {
                    last.header = Some(definition.header);
                }
                self.definition(definition);
            }
            GoalKind::While(parts) => self.scoped(|this| this.goals(&**parts)),
            GoalKind::Every(iteration) | GoalKind::Some(iteration) => {
                self.expression(&iteration.collection);
                self.scoped(|this| {
                    let names = iteration.key.into_iter().chain([iteration.value]);
                    names.for_each(|name| this.declare(name, Sense::Variable));
                    this.goal(&iteration.body);
                });
            }
            GoalKind::Init(name, value) | GoalKind::Next(name, value) => {
                self.expression(value);
                self.mention(*name);
            }
            GoalKind::Functor(name) => self.declare(*name, Sense::Functor),
            GoalKind::Typed(name, declared) => {
                self.mention(*name);
                self.declared_type(*declared);
            }
            GoalKind::Compare(_, left, right) | GoalKind::In(left, right) => {
                self.expressions([left, right]);
            }
            GoalKind::Call(callee, arguments) => self.call(callee, arguments),
        }
    }

    fn goals(&mut self, goals: &'a [Goal<'a>]) {
        goals.iter().for_each(|goal| self.goal(goal));
    }

    fn declared_type(&mut self, name: Option<Name<'a>>) {
        if let Some(name) = name.filter(|it| matches!(self.find(it.text), Some(Sense::Functor(_))))
        {
            self.mention(name);
        }
    }

    fn definition(&mut self, definition: &'a Definition<'a>) {
        self.scoped(|this| {
            definition.parameters.iter().for_each(|it| this.declare_parameters(&it.pattern));
            for parameter in &definition.parameters {
                this.expression(&parameter.pattern);
                this.declared_type(parameter.declared);
            }
            this.goal(&definition.body);
        });
    }

    fn declare_parameters(&mut self, pattern: &'a Expression<'a>) {
        let parts: Vec<_> = match &pattern.kind {
            ExpressionKind::List(items, tail) => items.iter().chain(tail.as_deref()).collect(),
            ExpressionKind::Table(entries) => entries.iter().map(|entry| &entry.1).collect(),
            ExpressionKind::Call(_, arguments) => arguments.iter().collect(),
            ExpressionKind::Operation(_, operands) => operands.iter().collect(),
            ExpressionKind::Negate(operand) => vec![operand],
            &ExpressionKind::Name(text) => {
                if !FUNCTORS.contains(&text) && !matches!(self.find(text), Some(Sense::Functor(_)))
                {
                    self.declare(Name { text, span: pattern.span }, Sense::Variable);
                }
                return;
            }
            _ => return,
        };
        parts.into_iter().for_each(|part| self.declare_parameters(part));
    }

    fn call(&mut self, callee: &'a Expression<'a>, arguments: &'a [Expression<'a>]) {
        match callee.as_name().filter(|name| self.find(name.text).is_none()) {
            Some(name) => {
                let built_in = BUILT_INS.iter().find(|it| it.0 == name.text);
                self.note(name.span, Sense::Standard(built_in.map_or(name.text, |it| it.1).into()));
            }
            None => self.expression(callee),
        }
        self.expressions(arguments);
    }

    fn expressions(&mut self, all: impl IntoIterator<Item = &'a Expression<'a>>) {
        all.into_iter().for_each(|expression| self.expression(expression));
    }

    fn expression(&mut self, expression: &'a Expression<'a>) {
        let span = expression.span;
        match &expression.kind {
            ExpressionKind::Number(_) | ExpressionKind::Text(_) | ExpressionKind::Functor(_) => {}
            &ExpressionKind::Name(text) => self.mention(Name { text, span }),
            ExpressionKind::Prolog(name) => self.note(span, Sense::Prolog(name.clone())),
            ExpressionKind::List(items, tail) => {
                self.expressions(items.iter().chain(tail.as_deref()));
            }
            ExpressionKind::Table(entries) => {
                self.expressions(entries.iter().flat_map(|(key, value)| key.iter().chain([value])));
            }
            ExpressionKind::Relation(definition) => self.definition(definition),
            ExpressionKind::Call(callee, arguments) => self.call(callee, arguments),
            ExpressionKind::Field(owner, field) => {
                let name = owner.as_name();
                if let Some(name) = name {
                    self.note(field.span, Sense::Standard(format!("{}.{}", name.text, field.text)));
                }
                // Before a `.`, an unknown name is a module's and no new variable.
                if name.is_none_or(|name| self.find(name.text).is_some()) {
                    self.expression(owner);
                }
            }
            ExpressionKind::Replace(parts, _)
            | ExpressionKind::Index(parts)
            | ExpressionKind::Operation(_, parts) => self.expressions(parts.iter()),
            ExpressionKind::Negate(operand) | ExpressionKind::Size(operand) => {
                self.expression(operand);
            }
        }
    }
}
