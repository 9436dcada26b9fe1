//! Loops. Each is a routine that takes its state and gives the final one, but for `some`, which
//! makes a single pass and stays in line.

use super::Lowerer;
use super::names::{Frame, Meaning, Slot, Use};
use crate::error::{Error, Result};
use crate::form::*;
use crate::read::tree::{self, Expression, GoalKind, Iteration, Name};
use knave_syntax::Span;

/// A loop whose body is being lowered. Its vectors have an item for each name that it carries.
struct Loop<'a> {
    id: RoutineId,
    names: Vec<Name<'a>>,
    initial: Vec<Term>,
    current: Vec<Term>,
    last: Vec<Term>,
    span: Span,
}

/// The names after `next` in a body, leaving out those in the loops inside it.
fn carried<'a>(goal: &tree::Goal<'a>, names: &mut Vec<Name<'a>>) {
    match &goal.kind {
        GoalKind::Next(name, _) if names.iter().all(|it| it.text != name.text) => names.push(*name),
        GoalKind::All(goals) | GoalKind::Any(goals) => {
            goals.iter().for_each(|it| carried(it, names))
        }
        GoalKind::Conditional(_, goals) => goals.iter().for_each(|it| carried(it, names)),
        GoalKind::Not(goal)
        | GoalKind::UnsafeNot(goal)
        | GoalKind::Once(goal)
        | GoalKind::Assert(goal, _) => {
            carried(goal, names);
        }
        _ => {}
    }
}

fn successor(number: &Term, span: Span) -> Formula {
    let operands = [number.clone(), Term::count(1)].map(Formula::Term);
    Formula::Operation(Operator::Add, operands.into(), span)
}

impl<'a> Lowerer<'a> {
    pub(super) fn next(
        &mut self,
        name: Name<'a>,
        value: &'a Expression<'a>,
        span: Span,
    ) -> Result<()> {
        let frame = self.frame();
        if frame.states.iter().all(|state| state.0 != name.text) {
            return Err(Error::new(span, "`next` is outside the body of a loop"));
        } else if frame.versions.contains_key(&Slot::Next(name.text)) {
            let message = format!("`{}` has been given a next value already", name.text);
            return Err(
                Error::new(span, message).help("a pass may meet only one `next` for a name")
            );
        }
        self.set(Slot::Next(name.text), value, span)
    }

    pub(super) fn while_loop(
        &mut self,
        [test, body]: &'a [tree::Goal<'a>; 2],
        span: Span,
    ) -> Result<()> {
        let open = self.open_loop(body, Some(0), span)?;
        let test = self.collect_in(open.id, |this| this.goal(test, false))?;
        self.frame().states = open.states();
        let pass = self.pass(&open, body, Vec::new())?;
        self.guarded_clause(&open, Vec::new(), test, pass);
        self.close_loop(open, Vec::new());
        Ok(())
    }

    pub(super) fn every(&mut self, iteration: &'a Iteration<'a>, span: Span) -> Result<()> {
        let collection = self.term(&iteration.collection, Use::Value)?;
        match &collection {
            Term::Compound(name, bounds) if name == ".." => {
                self.every_number(iteration, bounds, span)
            }
            _ => self.every_item(iteration, collection, span),
        }
    }

    /// A range that is written in the header is counted through, and never built.
    fn every_number(
        &mut self,
        iteration: &'a Iteration<'a>,
        bounds: &[Term],
        span: Span,
    ) -> Result<()> {
        if !bounds.iter().all(|bound| matches!(bound, Term::Integer(_))) {
            self.goals.push(Goal::runtime("bounds", bounds, iteration.collection.span));
        }
        let names: Vec<_> = [iteration.value].into_iter().chain(iteration.key).collect();
        let open = self.open_loop(&iteration.body, Some(names.len()), span)?;
        self.frame().states = open.states();
        let counters: Vec<_> =
            names.iter().map(|it| Term::Variable(self.declare(it.text))).collect();
        let steps = counters.iter().map(|counter| successor(counter, span)).collect();
        let pass = self.pass(&open, &iteration.body, steps)?;
        let sides = [&counters[0], &bounds[1]].map(|side| Formula::Term(side.clone()));
        self.guarded_clause(
            &open,
            counters,
            vec![Goal::test(Comparison::AtMost, sides, span)],
            pass,
        );
        self.close_loop(open, [bounds[0].clone(), Term::count(0)][..names.len()].to_vec());
        Ok(())
    }

    fn every_item(
        &mut self,
        iteration: &'a Iteration<'a>,
        collection: Term,
        span: Span,
    ) -> Result<()> {
        let (items, lister) =
            (self.temporary("items"), iteration.key.map_or("items", |_| "entries"));
        self.goals.push(Goal::runtime(
            lister,
            [collection, items.clone()],
            iteration.collection.span,
        ));
        let open = self.open_loop(&iteration.body, Some(1), span)?;
        self.frame().states = open.states();
        let item = match self.loop_variables(iteration) {
            both if both.len() == 2 => Term::compound("-", both),
            mut only => only.remove(0),
        };
        let rest = Term::Variable(self.scoped_variable("rest"));
        let pass = self.pass(&open, &iteration.body, vec![Formula::Term(rest.clone())])?;
        let ends = [&[Term::list([])], &open.current[..], &open.current[..]].concat();
        let goes_on =
            [&[Term::List(vec![item], Some(rest.into()))], &open.current[..], &open.last[..]];
        self.program.routines[open.id.0].clauses = vec![
            Clause { parameters: ends, body: Vec::new(), span },
            Clause { parameters: goes_on.concat(), body: pass, span },
        ];
        self.close_loop(open, vec![items]);
        Ok(())
    }

    pub(super) fn some(&mut self, iteration: &'a Iteration<'a>, span: Span) -> Result<()> {
        let collection = self.term(&iteration.collection, Use::Value)?;
        let open = self.open_loop(&iteration.body, None, span)?;
        self.frame().states = open.states();
        let arguments = [vec![collection], self.loop_variables(iteration)].concat();
        self.goals.push(Goal::runtime("element", arguments, iteration.collection.span));
        self.goal(&iteration.body, false)?;
        let reached = self.next_states(&open);
        self.leave_loop();
        for (last, reached) in self.rename_states(&open).into_iter().zip(reached) {
            self.goals.push(Goal::unify(last, reached, span));
        }
        Ok(())
    }

    /// Declares the key, if there is one, and the value.
    fn loop_variables(&mut self, iteration: &Iteration<'a>) -> Vec<Term> {
        let names = iteration.key.into_iter().chain([iteration.value]);
        names.map(|name| Term::Variable(self.declare(name.text))).collect()
    }

    /// Opens a loop's scope. If it is a routine, it has `drivers` parameters before its state.
    fn open_loop(
        &mut self,
        body: &tree::Goal<'a>,
        drivers: Option<usize>,
        span: Span,
    ) -> Result<Loop<'a>> {
        let mut names = Vec::new();
        carried(body, &mut names);
        let initial: Vec<_> =
            names.iter().map(|&it| self.initial_state(it)).collect::<Result<_>>()?;
        let (role, states) = (Role::Loop(names.len()), names.len());
        let id = drivers.map_or(self.routine, |it| self.routine(None, role, it + 2 * states, span));
        self.frames.push(Frame::new(id));
        let mut variables = |prefix: &str| -> Vec<_> {
            let name = |name: &Name| format!("{prefix}{}", name.text);
            names.iter().map(|it| Term::Variable(self.scoped_variable(&name(it)))).collect()
        };
        let current = if drivers.is_some() { variables("") } else { initial.clone() };
        let last = variables("last_");
        for (name, value) in names.iter().zip(&current).filter(|_| drivers.is_some()) {
            self.give(name.text, Meaning::Value(value.clone()));
        }
        Ok(Loop { id, names, initial, current, last, span })
    }

    fn initial_state(&mut self, name: Name<'a>) -> Result<Term> {
        if name.text == "_" || self.is_new(name) {
            let error =
                Error::new(name.span, format!("`{}` has no value before this loop", name.text));
            return Err(
                error.help(format!("start it above the loop, as in `init {}=0`", name.text))
            );
        }
        let meaning = self.meaning(name, Use::Value)?;
        Ok(self.value_of(meaning, name.span))
    }

    fn next_states(&mut self, open: &Loop<'a>) -> Vec<Term> {
        let versions = &self.frame().versions;
        let next = |(name, kept): (&Name<'a>, _)| {
            versions.get(&Slot::Next(name.text)).unwrap_or(kept).clone()
        };
        open.names.iter().zip(&open.current).map(next).collect()
    }

    /// A loop's body, and then its call to itself with the `steps` for its drivers.
    fn pass(
        &mut self,
        open: &Loop<'a>,
        body: &'a tree::Goal<'a>,
        steps: Vec<Formula>,
    ) -> Result<Vec<Goal>> {
        self.collect_in(open.id, |this| {
            this.goal(body, false)?;
            let drivers = steps.into_iter().map(|step| this.evaluated(step, None)).collect();
            let arguments = [drivers, this.next_states(open), open.last.clone()].concat();
            this.goals.push(Goal::Call(Callee::Routine(open.id), arguments, open.span));
            Ok(())
        })
    }

    /// `loop(Drivers, State, Last) :- ( Test -> Pass ; Last = State )`.
    fn guarded_clause(
        &mut self,
        open: &Loop,
        drivers: Vec<Term>,
        test: Vec<Goal>,
        pass: Vec<Goal>,
    ) {
        let ends = open.last.iter().cloned().zip(open.current.iter().cloned());
        let ends = ends.map(|(last, current)| Goal::unify(last, current, open.span)).collect();
        self.program.routines[open.id.0].clauses.push(Clause {
            parameters: [&drivers[..], &open.current, &open.last].concat(),
            body: vec![Goal::If(Condition::First(test), [pass, ends])],
            span: open.span,
        });
    }

    /// Closes a loop's scope, and enters it.
    fn close_loop(&mut self, open: Loop<'a>, drivers: Vec<Term>) {
        self.leave_loop();
        let arguments = [drivers, open.initial.clone(), self.rename_states(&open)].concat();
        self.goals.push(Goal::Call(Callee::Routine(open.id), arguments, open.span));
    }

    /// After a loop, each name that it carried is a new variable for the final value.
    fn rename_states(&mut self, open: &Loop<'a>) -> Vec<Term> {
        let rename = |name: &Name<'a>| {
            let last = Term::Variable(self.scoped_variable(name.text));
            self.set_version(Slot::Current(name.text), last.clone());
            self.note_final_value(*name);
            last
        };
        open.names.iter().map(rename).collect()
    }
}

impl<'a> Loop<'a> {
    fn states(&self) -> Vec<(&'a str, Term)> {
        self.names.iter().map(|name| name.text).zip(self.current.iter().cloned()).collect()
    }
}
