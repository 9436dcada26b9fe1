//! An embedder's queries.
//!
//! Each is compiled as a clause `Name(Input, Output) :- Goal` in a module of its own. Input joins
//! the parameters with `-`, and Output the variables that make the answer.

use super::{Held, Maker, Session, Stop};
use crate::compile::check_body;
use crate::database::{End, Scrutiny};
use crate::error::{Error, Result};
use crate::machine::{Machine, Query, Settled};
use crate::messages::{Excerpt, Messages};
use crate::term::{Atom, Cell, HeapExhausted, atoms};
use knave_syntax::{ReadOptions, Reader};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

/// A compiled query. It is valid in the session that made it, and in later copies of that.
#[derive(Clone)]
pub struct Prepared {
    module: Atom,
    name: Atom,
    /// The variables of the answer, in order.
    pub outputs: Arc<[String]>,
}

impl Session {
    /// Compiles a goal. Its answer is the variables that are not parameters and do not start
    /// with `_`.
    pub fn prepare(
        &mut self,
        parameters: &[&str],
        goal: &str,
    ) -> std::result::Result<Prepared, Stop> {
        if let Some((error, excerpt)) = self.machine.syntax_error_in(goal) {
            return Err(self.machine.stop(error, Some(excerpt)));
        }
        self.machine.database.scrutinise(Scrutiny::Posted);
        let prepared = self.machine.scratch(|machine| machine.prepare(parameters, goal));
        prepared.map_err(|error| self.machine.stop(error, None))
    }

    /// Starts a query, whose answers are found as they are asked for. If it `settles`, the
    /// constraints that an answer leaves pending must be shown to have a solution.
    #[inline]
    pub fn open(
        &mut self,
        prepared: &Prepared,
        settles: bool,
        input: impl FnOnce(&mut Maker),
    ) -> OpenQuery<'_> {
        let machine = self.machine();
        machine.open_scope();
        if settles {
            machine.track_residue();
        }
        let built = catch_unwind(AssertUnwindSafe(|| {
            let (input, output) = (machine.make(input), machine.heap.variable());
            let goal = machine.heap.compound(prepared.name, &[input, output]);
            (machine.heap.qualified(prepared.module, goal), output)
        }));
        let (goal, output) = built.unwrap_or_else(|panic| {
            machine.close_scope();
            if !panic.is::<HeapExhausted>() {
                resume_unwind(panic);
            }
            machine.open_scope();
            let ball = machine.error_term(machine.out_of_memory()).unwrap_or(Cell::NIL);
            (machine.term("throw", &[ball]), Cell::NIL)
        });
        self.query = Some(self.machine.open_query(goal));
        self.unspent = self.allowance;
        OpenQuery { session: self, output, settles }
    }

    /// The machine, with no query open. One may have been forgotten rather than dropped.
    pub(crate) fn machine(&mut self) -> &mut Machine {
        assert!(!self.is_running, "the engine panicked, and cannot be used again");
        if let Some(query) = self.query.take() {
            self.close(query);
        }
        self.machine.collect_if_idle();
        &mut self.machine
    }

    #[inline]
    fn close(&mut self, query: Query) {
        // There is no one left to tell of an error in a cleanup goal, or in writing.
        let _ = self.guarded(|machine| machine.close_query(query, false));
        self.machine.end_unwinding();
        self.machine.close_scope();
        self.machine.drop_idle_enumerators();
    }
}

impl Machine {
    /// The next answer whose residue is not refuted. If there is none, the query is refuted.
    #[inline]
    pub(crate) fn next_settled_answer(&mut self, query: &mut Query) -> Result<Settled> {
        while self.next_answer(query)? {
            match self.settle_residue()? {
                Settled::Refuted => {}
                settled => return Ok(settled),
            }
        }
        Ok(Settled::Refuted)
    }

    fn prepare(&mut self, parameters: &[&str], text: &str) -> Result<Prepared> {
        let (goal, named) = self.parse_goal(text)?;
        check_body(&self.heap, goal)?;
        let variable = |&parameter: &&str| {
            let found = named.iter().find(|(name, _)| name == parameter).map(|named| named.1);
            let missing = Error::existence("parameter", parameter.to_owned());
            found.ok_or(missing.because(format!("`{text}` has no such variable")))
        };
        let inputs: Vec<Cell> = parameters.iter().map(variable).collect::<Result<_>>()?;
        let (outputs, results): (Vec<String>, Vec<Cell>) = named
            .iter()
            .filter(|(name, _)| !name.starts_with('_') && !parameters.contains(&name.as_str()))
            .cloned()
            .unzip();
        let arguments = [inputs, results].map(|variables| self.joined(&variables));
        let (module, name) = (self.atom("$queries"), self.atoms.unique(text));
        let head = self.heap.compound(name, &arguments);
        let head = self.heap.qualified(module, head);
        self.define_as(head, goal)?;
        Ok(Prepared { module, name, outputs: outputs.into() })
    }

    /// `A-B-C`; for no terms, `[]`.
    pub(super) fn joined(&mut self, terms: &[Cell]) -> Cell {
        let joined = terms.iter().copied().reduce(|left, right| self.heap.pair(left, right));
        joined.unwrap_or(Cell::NIL)
    }

    /// Gives a predicate one clause, in place of any that it has.
    pub(super) fn define_as(&mut self, head: Cell, body: Cell) -> Result<()> {
        let clause = self.heap.compound(atoms::NECK, &[head, body]);
        let parts = self.clause_parts(atoms::USER, clause)?;
        let id = self.define(parts.module, parts.functor)?;
        self.erase_clauses(id, |_| true);
        self.add_clause(id, &parts, End::Back, None).map(|_| ())
    }

    /// What is wrong with a goal's text, and where.
    pub(crate) fn syntax_error_in(&self, text: &str) -> Option<(Error, Excerpt)> {
        let module = self.typein_module();
        let operators = self.database.operators(module);
        let options = ReadOptions { full_stop_optional: true, ..self.read_options(module) };
        let error = Reader::new().read(text, &mut 0, &operators, options).err()?;
        let excerpt = Excerpt::of_text(text, error.span);
        Some((error.into(), excerpt))
    }
}

pub struct OpenQuery<'a> {
    session: &'a mut Session,
    output: Cell,
    settles: bool,
}

impl OpenQuery<'_> {
    /// The next answer. After an error there are no more.
    #[inline]
    pub fn next_answer(&mut self) -> std::result::Result<Option<Held<'_>>, Stop> {
        let session = &mut *self.session;
        let Some(mut query) = session.query.take() else { return Ok(None) };
        session.machine.states.get_mut::<Messages>().load_errors = Some(Vec::new());
        let outcome = session.guarded(|machine| match self.settles {
            true => match machine.next_settled_answer(&mut query)? {
                Settled::Unknown(error) => Err(machine.ball(error)),
                settled => Ok(settled == Settled::Holds),
            },
            false => machine.next_answer(&mut query),
        });
        let mut outcome = outcome.map_err(|error| session.stop(error));
        if let Some(errors) = session.machine.states.get_mut::<Messages>().load_errors.take()
            && !errors.is_empty()
        {
            outcome = Err(Stop::Misloaded(errors, outcome.err().map(Box::new)));
        }
        if matches!(outcome, Ok(true)) {
            session.query = Some(query);
        } else {
            session.close(query);
        }
        Ok(outcome?.then(|| session.machine.lend(self.output)))
    }
}

impl Drop for OpenQuery<'_> {
    #[inline]
    fn drop(&mut self) {
        if !self.session.is_running {
            self.session.machine();
        }
    }
}
