//! What a name means where it stands.
//!
//! A first mention lasts to the end of its scope, whatever branch it is in. `init`, `next` and
//! loops give a name new versions instead, which belong to one path, and are merged where paths meet.

use super::Lowerer;
use crate::error::{Error, Result};
use crate::form::{Goal, RoutineId, TOP_LEVEL, Term, Variable};
use crate::read::tree::{Expression, Name};
use knave_syntax::Span;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};

pub const FUNCTORS: &[&str] = &["Cons", "T", "Tuple", "Pair", "Some", "None"];

/// The relations that need no module, each with its predicate in the run-time and its arity.
pub const BUILT_INS: &[(&str, &str, usize)] = &[
    ("print", "io.writeln", 1),
    ("throw", "logic.throw", 1),
    ("str", "logic.toString", 2),
    ("num", "num", 2),
    ("real", "num", 2),
    ("int", "int", 2),
    ("size", "size", 2),
];

pub const MODULES_LEFT_OUT: &[&str] = &["set", "mutable", "events", "debug"];

/// The top-level names of texts that have been run.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    names: BTreeMap<String, Kept>,
}

#[derive(Clone, Debug)]
enum Kept {
    /// The run-time has its value, under the name of this Prolog module.
    Value(String),
    Module(String),
    Functor,
}

impl Scope {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.keys().map(String::as_str)
    }

    /// Adds the names of another scope, which hide any of this one.
    pub fn extend(&mut self, other: &Scope) {
        self.names.extend(other.names.clone());
    }

    pub(super) fn keep(&mut self, name: &str, meaning: &Meaning, module: &str) {
        let kept = match meaning {
            Meaning::Value(_) => Kept::Value(module.to_owned()),
            Meaning::Module(name) => Kept::Module(name.clone()),
            Meaning::Functor(_) => Kept::Functor,
        };
        self.names.insert(name.to_owned(), kept);
    }
}

#[derive(Clone)]
pub enum Meaning {
    Value(Term),
    /// One of the standard library's.
    Module(String),
    Functor(String),
}

/// How a name is used, which tells a built-in from a new variable that happens to be called `size`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// On the left of a comparison.
    Target,
    Value,
    /// As an argument that is not the last, where a variable that is mentioned once is unlikely.
    Input,
    /// As a value, where a relation or module is likely.
    Relation,
    /// Before `(` or `.`, where a new variable could only be a mistake.
    Operand,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot<'a> {
    Current(&'a str),
    /// The value for the coming pass.
    Next(&'a str),
}

impl<'a> Slot<'a> {
    fn name(self) -> &'a str {
        let (Slot::Current(name) | Slot::Next(name)) = self;
        name
    }
}

/// A scope: the file, a definition or a loop's body.
pub struct Frame<'a> {
    pub routine: RoutineId,
    pub names: FxHashMap<&'a str, Meaning>,
    pub versions: BTreeMap<Slot<'a>, Term>,
    /// For a loop, the names that it carries, with their values as the pass began.
    pub states: Vec<(&'a str, Term)>,
    /// The names that it has given to `init`.
    pub started: FxHashSet<&'a str>,
    /// The outer names that a loop inside it has carried, and that nothing has mentioned since.
    pub unread: BTreeMap<&'a str, Span>,
    /// Its names in the order of their first mention, some more than once.
    pub order: Vec<&'a str>,
    /// How many branches are open in it.
    branches: usize,
}

impl Frame<'_> {
    pub fn new(routine: RoutineId) -> Self {
        let (names, versions, states, started, unread, order) = Default::default();
        Frame { routine, names, versions, states, started, unread, order, branches: 0 }
    }
}

/// Collects the variables that a negated goal must wait for.
pub struct Watcher {
    /// Those of the scopes that the goal opens, and the versions that it makes, are its own.
    frames: usize,
    first_variable: usize,
    variables: BTreeSet<Variable>,
}

impl<'a> Lowerer<'a> {
    pub(super) fn frame(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("the file's scope is always open")
    }

    /// The meaning that the text has given a name, with the depth of the scope that has it.
    fn find(&self, name: &str) -> Option<(Meaning, usize)> {
        self.frames.iter().enumerate().rev().find_map(|(depth, frame)| {
            let version = frame.versions.iter().find(|it| *it.0 == Slot::Current(name));
            let version = version.map(|(_, term)| Meaning::Value(term.clone()));
            Some((version.or_else(|| frame.names.get(name).cloned())?, depth))
        })
    }

    /// The meaning that a name has already, without counting as a mention of it.
    pub(super) fn peek(&mut self, name: &'a str) -> Option<Meaning> {
        if let Some((meaning, _)) = self.find(name) {
            return Some(meaning);
        }
        match self.setting.outer.names.get(name) {
            Some(Kept::Value(module)) => {
                let import = self.imports.entry(module).or_default().entry(name);
                let variable = *import.or_insert_with(|| self.program.variable(name, TOP_LEVEL));
                Some(Meaning::Value(Term::Variable(variable)))
            }
            Some(Kept::Module(module)) => Some(Meaning::Module(module.clone())),
            None if !FUNCTORS.contains(&name) => None,
            _ => Some(Meaning::Functor(name.to_owned())),
        }
    }

    pub(super) fn is_new(&mut self, name: Name<'a>) -> bool {
        name.text != "_" && self.peek(name.text).is_none()
    }

    /// The meaning of a name that is mentioned, which may make it a new variable.
    pub(super) fn meaning(&mut self, name: Name<'a>, usage: Use) -> Result<Meaning> {
        if name.text == "_" {
            return Ok(Meaning::Value(self.temporary("_")));
        } else if let Some(meaning) = self.peek(name.text) {
            if let Meaning::Value(Term::Variable(variable)) = meaning {
                self.note_mention(name.text, variable);
            }
            return Ok(meaning);
        }
        let may_be_built_in = match usage {
            Use::Target => false,
            _ if matches!(name.text, "print" | "throw") => true,
            Use::Value => false,
            Use::Input => self.mentions.get(name.text) == Some(&1),
            Use::Relation | Use::Operand => true,
        };
        match self.built_in(name.text).filter(|_| may_be_built_in) {
            Some(meaning) => Ok(meaning),
            None if usage == Use::Operand => Err(self.unknown(name)),
            None => {
                self.declare(name.text);
                self.meaning(name, usage)
            }
        }
    }

    fn note_mention(&mut self, name: &'a str, variable: Variable) {
        self.program.variables[variable.0].uses += 1;
        let depth = self.find(name).map_or(0, |(_, depth)| depth);
        self.frames[depth].unread.remove(name);
        let is_version = self.frames[depth].versions.contains_key(&Slot::Current(name));
        for watcher in &mut self.watchers {
            if depth < watcher.frames && !(is_version && variable.0 >= watcher.first_variable) {
                watcher.variables.insert(variable);
            }
        }
    }

    /// Does some work, and gives the named outer variables that it mentions as well as its result.
    pub(super) fn watch<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Vec<Term>)> {
        let (frames, first_variable) = (self.frames.len(), self.program.variables.len());
        self.watchers.push(Watcher { frames, first_variable, variables: BTreeSet::new() });
        let result = work(self)?;
        let variables = self.watchers.pop().into_iter().flat_map(|watcher| watcher.variables);
        Ok((result, variables.map(Term::Variable).collect()))
    }

    pub(super) fn modules(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.setting.host.library.iter().filter_map(|(name, _)| Some(name.split_once('.')?.0))
    }

    fn built_in(&self, name: &str) -> Option<Meaning> {
        if let Some(&(_, predicate, arity)) = BUILT_INS.iter().find(|it| it.0 == name) {
            return Some(Meaning::Value(Term::Library(predicate.to_owned(), vec![arity])));
        }
        self.modules().any(|module| module == name).then(|| Meaning::Module(name.to_owned()))
    }

    fn unknown(&self, Name { text, span }: Name) -> Error {
        if MODULES_LEFT_OUT.contains(&text) && self.setting.text[span.end..].starts_with('.') {
            return Error::unsupported(span, format!("the module `{text}`"));
        }
        let own = self.frames.iter().flat_map(|frame| frame.order.iter().copied());
        let standard = BUILT_INS.iter().map(|it| it.0).chain(["require", "export"]);
        let help = match text.starts_with(char::is_uppercase) {
            true => format!("if it is a functor, declare it first: `functor({text}, Functor)`"),
            false => "a name must be a top-level relation, or be mentioned earlier".to_owned(),
        };
        let candidates =
            own.chain(self.setting.outer.names()).chain(standard).chain(self.modules());
        Error::new(span, format!("`{text}` is not defined")).help(help).suggest(text, candidates)
    }

    pub(super) fn give(&mut self, name: &'a str, meaning: Meaning) {
        let frame = self.frame();
        frame.order.push(name);
        frame.names.insert(name, meaning);
    }

    /// A variable that the innermost scope owns.
    pub(super) fn scoped_variable(&mut self, name: &str) -> Variable {
        let owner = self.frame().routine;
        self.program.variable(name, owner)
    }

    /// Makes a name a new variable of the innermost scope.
    pub(super) fn declare(&mut self, name: &'a str) -> Variable {
        let variable = self.scoped_variable(name);
        if name != "_" {
            self.give(name, Meaning::Value(Term::Variable(variable)));
        }
        variable
    }

    pub(super) fn declare_functor(&mut self, name: Name<'a>) -> Result<()> {
        if let Some(Meaning::Value(_)) = self.frame().names.get(name.text) {
            return Err(Error::new(name.span, format!("`{}` has a meaning already", name.text)));
        }
        self.give(name.text, Meaning::Functor(name.text.to_owned()));
        Ok(())
    }

    /// `name=value`, for a new name. The value may put itself in the variable that it is offered.
    pub(super) fn introduce(
        &mut self,
        name: Name<'a>,
        span: Span,
        value: impl FnOnce(&mut Self, Variable) -> Result<Meaning>,
    ) -> Result<()> {
        let variable = self.declare(name.text);
        self.note_mention(name.text, variable);
        let meaning = value(self, variable)?;
        let is_constant = !matches!(&meaning, Meaning::Value(term) if !term.is_constant());
        if is_constant && self.frame().branches == 0 && self.program.variables[variable.0].uses == 1
        {
            self.give(name.text, meaning);
        } else {
            self.store(variable, meaning, span);
        }
        Ok(())
    }

    fn store(&mut self, variable: Variable, meaning: Meaning, span: Span) {
        let (variable, value) = (Term::Variable(variable), self.value_of(meaning, span));
        if value != variable {
            self.goals.push(Goal::unify(variable, value, span));
        }
    }

    /// Gives a slot a new version.
    pub(super) fn set(
        &mut self,
        slot: Slot<'a>,
        value: &'a Expression<'a>,
        span: Span,
    ) -> Result<()> {
        let variable = self.scoped_variable(slot.name());
        let version = match self.denotation(value, Use::Relation, Some(variable))? {
            Meaning::Value(constant) if constant.is_constant() => constant,
            meaning => {
                self.store(variable, meaning, span);
                Term::Variable(variable)
            }
        };
        if let Slot::Current(name) = slot {
            self.frame().started.insert(name);
        }
        self.set_version(slot, version);
        Ok(())
    }

    pub(super) fn set_version(&mut self, slot: Slot<'a>, version: Term) {
        let frame = self.frame();
        frame.order.push(slot.name());
        frame.versions.insert(slot, version);
    }

    /// Does work that lies on only some paths, and gives the versions that it ended with.
    pub(super) fn branch(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<(Vec<Goal>, BTreeMap<Slot<'a>, Term>)> {
        let before = self.frame().versions.clone();
        self.frame().branches += 1;
        let goals = self.collect(work)?;
        self.frame().branches -= 1;
        Ok((goals, std::mem::replace(&mut self.frame().versions, before)))
    }

    /// Lowers alternatives. Unless they are last, each ends by handing on the versions it changed.
    pub(super) fn branches(
        &mut self,
        count: usize,
        is_last: bool,
        span: Span,
        mut lower: impl FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<Vec<Vec<Goal>>> {
        let lowered = (0..count).map(|position| self.branch(|this| lower(this, position)));
        let mut branches = lowered.collect::<Result<Vec<_>>>()?;
        let before = &self.frame().versions;
        let changed = branches.iter().flat_map(|(_, versions)| versions);
        let changed = changed.filter(|(slot, term)| !is_last && before.get(slot) != Some(term));
        for slot in changed.map(|(&slot, _)| slot).collect::<BTreeSet<_>>() {
            let merged = Term::Variable(self.scoped_variable(slot.name()));
            let unchanged = match slot {
                Slot::Next(name) => {
                    self.frame().states.iter().find(|it| it.0 == name).map(|it| it.1.clone())
                }
                Slot::Current(name) => match self.peek(name) {
                    Some(Meaning::Value(term)) => Some(term),
                    _ => None,
                },
            };
            for (goals, versions) in &mut branches {
                let version = versions.get(&slot).or(unchanged.as_ref());
                goals.extend(version.map(|it| Goal::unify(merged.clone(), it.clone(), span)));
            }
            self.set_version(slot, merged);
        }
        Ok(branches.into_iter().map(|(goals, _)| goals).collect())
    }

    /// The file's names as they stand, each with the place in `order` of its first mention.
    pub(super) fn top_level_names(&self) -> Vec<(usize, &'a str, Meaning)> {
        let mut seen = BTreeSet::new();
        let names = self.frames[0].order.iter().copied().enumerate();
        let names = names.filter(|&(_, name)| name != "_" && seen.insert(name));
        names.filter_map(|(place, name)| Some((place, name, self.find(name)?.0))).collect()
    }
}
