//! The tree to the flat form, in one pass in the order of the text, which is what decides scope.
//!
//! A name that is first mentioned as `name=constant`, on every path, gets no variable: it stands
//! for the constant. So `write=io.write` costs nothing, and nothing has to capture it.

mod calls;
mod conditions;
mod definitions;
mod expressions;
mod loops;
mod names;
mod top_level;
mod warnings;

pub use names::Scope;

use crate::error::{Error, Result};
use crate::form::*;
use crate::host::{Host, Unit};
use crate::read::tree::GoalKind;
use crate::read::{self, tree};
use knave_syntax::Span;
pub use names::{BUILT_INS, FUNCTORS};
use names::{Frame, Meaning, Slot, Use, Watcher};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use top_level::LineEnd;

const TYPES: &[&str] =
    &["Any", "Number", "Integer", "Real", "String", "List", "Table", "Functor", "Relation"];

pub struct Setting<'a> {
    pub text: &'a str,
    pub module: &'a str,
    pub unit: Unit,
    pub outer: &'a Scope,
    pub host: &'a Host<'a>,
}

pub struct Lowered {
    pub program: Program,
    pub scope: Scope,
    pub is_declaration: bool,
    pub warnings: Vec<Error>,
}

struct Lowerer<'a> {
    setting: Setting<'a>,
    mentions: &'a FxHashMap<&'a str, usize>,
    program: Program,
    /// The scopes that are open, innermost last.
    frames: Vec<Frame<'a>>,
    watchers: Vec<Watcher>,
    /// The conjunction that is being built, and the routine that it is in.
    goals: Vec<Goal>,
    routine: RoutineId,
    /// That of the innermost definition.
    kind: Kind,
    /// The top-level definitions of each name.
    public: FxHashMap<&'a str, (RoutineId, Vec<&'a tree::Definition<'a>>)>,
    /// The values taken from an outer scope, by the module that keeps them.
    imports: BTreeMap<&'a str, BTreeMap<&'a str, Variable>>,
    export: Variable,
    /// The variables that each suspended goal was the first to mention, and how often it did.
    introduced: FxHashMap<(RoutineId, Variable), usize>,
    /// The variables whose first mention is as an operand.
    new_operands: Vec<(tree::Name<'a>, Variable)>,
    warnings: Vec<Error>,
}

pub fn program<'a>(source: &'a read::Program<'a>, setting: Setting<'a>) -> Result<Lowered> {
    let mut program = Program::default();
    let (role, span) = (Role::TopLevel, source.body.span);
    program.routines.push(Routine { name: None, role, arity: 2, clauses: Vec::new(), span });
    let mut lowerer = Lowerer {
        setting,
        mentions: &source.mentions,
        export: program.variable("export", TOP_LEVEL),
        program,
        frames: vec![Frame::new(TOP_LEVEL)],
        watchers: Vec::new(),
        goals: Vec::new(),
        routine: TOP_LEVEL,
        kind: Kind::Relation,
        public: FxHashMap::default(),
        imports: BTreeMap::new(),
        introduced: FxHashMap::default(),
        new_operands: Vec::new(),
        warnings: Vec::new(),
    };
    let mut lines = Vec::new();
    conjuncts(&source.body, &mut lines);
    lowerer.declare_public(&lines)?;
    let mut ends = Vec::new();
    for line in &lines {
        match &line.kind {
            GoalKind::Define(name, definition) => {
                lowerer.add_clause(lowerer.public[name.text].0, definition, None)?;
            }
            _ => {
                lowerer.note_reached(line.span);
                lowerer.goal(line, false)?;
            }
        }
        let (goals, names) = (lowerer.goals.len(), lowerer.frames[0].order.len());
        ends.push(LineEnd { goals, names, span: line.span });
    }
    lowerer.note_reached(Span { start: span.end, end: span.end });
    Ok(lowerer.finish(&ends, lines.iter().all(|line| is_declaration(line)), span))
}

pub fn conjuncts<'a>(goal: &'a tree::Goal<'a>, found: &mut Vec<&'a tree::Goal<'a>>) {
    match &goal.kind {
        GoalKind::All(goals) => goals.iter().for_each(|goal| conjuncts(goal, found)),
        _ => found.push(goal),
    }
}

fn is_declaration(goal: &tree::Goal) -> bool {
    let is_require = |it: &tree::Expression| it.as_name().is_some_and(|it| it.text == "require");
    match &goal.kind {
        GoalKind::Define(..) | GoalKind::Functor(_) => true,
        GoalKind::Call(callee, _) => is_require(callee),
        GoalKind::Compare(Comparison::Equal, _, value) => {
            matches!(&value.kind, tree::ExpressionKind::Call(callee, _) if is_require(callee))
        }
        _ => false,
    }
}

impl<'a> Lowerer<'a> {
    /// Whether a variable has had just so many mentions, and is no part of a query's answer.
    fn is_only(&self, uses: usize, variable: Variable) -> bool {
        let declaration = &self.program.variables[variable.0];
        declaration.uses == uses
            && !(self.setting.unit == Unit::Query && declaration.owner == TOP_LEVEL)
    }

    /// Appends a goal. One that `is_last` in its definition need not hand on its variables.
    fn goal(&mut self, goal: &'a tree::Goal<'a>, is_last: bool) -> Result<()> {
        let span = goal.span;
        match &goal.kind {
            GoalKind::True => {}
            GoalKind::Fail => self.goals.push(Goal::Fail),
            GoalKind::Cut => self.goals.push(Goal::Cut),
            GoalKind::All(goals) => {
                for (position, goal) in goals.iter().enumerate() {
                    self.goal(goal, is_last && position + 1 == goals.len())?;
                }
            }
            GoalKind::Any(goals) => {
                let lower = |this: &mut Self, position| this.goal(&goals[position], is_last);
                let branches = self.branches(goals.len(), is_last, span, lower)?;
                self.goals.push(Goal::Any(branches));
            }
            GoalKind::Not(negated) if self.kind == Kind::Relation => self.logical_not(negated)?,
            GoalKind::Not(negated) | GoalKind::UnsafeNot(negated) => {
                let negated = self.without_effect(negated)?;
                self.goals.push(Goal::Not(negated));
            }
            GoalKind::Once(goal) => {
                let goals = self.collect(|this| this.goal(goal, false))?;
                self.goals.push(Goal::If(Condition::First(goals), [vec![], vec![Goal::Fail]]));
            }
            GoalKind::Assert(goal, message) => self.assertion(goal, message.as_ref(), span)?,
            GoalKind::Conditional(sort, parts) => self.conditional(*sort, parts, is_last, span)?,
            GoalKind::Define(name, definition) => self.nested_definition(*name, definition)?,
            GoalKind::While(parts) => self.while_loop(parts, span)?,
            GoalKind::Every(iteration) => self.every(iteration, span)?,
            GoalKind::Some(iteration) => self.some(iteration, span)?,
            GoalKind::Init(name, value) => self.set(Slot::Current(name.text), value, span)?,
            GoalKind::Next(name, value) => self.next(*name, value, span)?,
            GoalKind::Functor(name) => self.declare_functor(*name)?,
            GoalKind::Typed(name, declared) => {
                let meaning = self.meaning(*name, Use::Target)?;
                let value = self.value_of(meaning, name.span);
                self.check_type(*name, value, *declared)?;
            }
            GoalKind::Compare(Comparison::Equal, left, right) => {
                self.equation(left, right, span)?
            }
            GoalKind::Compare(comparison, left, right) => {
                let test = self.test(*comparison, [left, right], span)?;
                self.goals.push(Goal::Test(test));
            }
            GoalKind::In(item, collection) => {
                let (item, collection) =
                    (self.term(item, Use::Target)?, self.term(collection, Use::Value)?);
                self.goals.push(Goal::runtime("element", [collection, item], span));
            }
            GoalKind::Call(callee, arguments) => self.call_as_goal(callee, arguments, span)?,
        }
        Ok(())
    }

    /// The goals that some work appends.
    fn collect(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<Vec<Goal>> {
        let outer = std::mem::take(&mut self.goals);
        work(self)?;
        Ok(std::mem::replace(&mut self.goals, outer))
    }

    /// The goals that some work appends, as part of another routine.
    fn collect_in(
        &mut self,
        routine: RoutineId,
        work: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Vec<Goal>> {
        let outer = std::mem::replace(&mut self.routine, routine);
        let goals = self.collect(work);
        self.routine = outer;
        goals
    }

    /// A routine with no clauses yet. Without a name, it goes by that of the one around it.
    fn routine(&mut self, name: Option<&str>, role: Role, arity: usize, span: Span) -> RoutineId {
        let routines = &mut self.program.routines;
        let name = name.map(str::to_owned).or_else(|| routines[self.routine.0].name.clone());
        routines.push(Routine { name, role, arity, clauses: Vec::new(), span });
        RoutineId(routines.len() - 1)
    }

    fn temporary(&mut self, name: &str) -> Term {
        Term::Variable(self.program.variable(name, self.routine))
    }

    fn source(&self, span: Span) -> &'a str {
        &self.setting.text[span.range()]
    }

    fn equation(
        &mut self,
        left: &'a tree::Expression<'a>,
        right: &'a tree::Expression<'a>,
        span: Span,
    ) -> Result<()> {
        match (left.as_name(), &right.kind) {
            (Some(name), tree::ExpressionKind::Relation(definition)) => {
                self.bind_definition(name, definition)
            }
            (Some(name), _) if self.is_new(name) => self
                .introduce(name, span, |this, it| this.denotation(right, Use::Relation, Some(it))),
            _ => {
                let test = self.test(Comparison::Equal, [left, right], span)?;
                self.goals.push(Goal::Test(test));
                Ok(())
            }
        }
    }

    fn test(
        &mut self,
        comparison: Comparison,
        [left, right]: [&'a tree::Expression<'a>; 2],
        span: Span,
    ) -> Result<Test> {
        let lower = match comparison {
            Comparison::Equal | Comparison::Unequal => Self::formula,
            _ => Self::operand,
        };
        let sides = [lower(self, left, Use::Target)?, lower(self, right, Use::Value)?];
        Ok(Test { comparison, sides, span })
    }

    fn check_type(
        &mut self,
        name: tree::Name<'a>,
        value: Term,
        declared: Option<tree::Name<'a>>,
    ) -> Result<()> {
        let Some(word) = declared.filter(|word| word.text != "Any") else { return Ok(()) };
        let wanted = match self.peek(word.text) {
            _ if TYPES.contains(&word.text) => word.text,
            Some(Meaning::Functor(_)) => "Functor",
            _ => {
                let error = Error::new(word.span, format!("`{}` is not a type", word.text))
                    .help(format!("the types are {}", TYPES.join(", ")));
                return Err(error.suggest(word.text, TYPES.iter().copied()));
            }
        };
        let (words, span) = ([wanted, name.text].map(Term::atom), word.span.start..name.span.end);
        let arguments = [words.as_slice(), &[value]].concat();
        self.goals.push(Goal::runtime("typed", arguments, Span::new(span.start, span.end)));
        Ok(())
    }
}
