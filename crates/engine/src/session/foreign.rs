//! An embedder's predicates.
//!
//! Each is a clause that calls `'$foreign'(Number, Input, Output)`, with its first arguments joined
//! into Input and the rest into Output. The embedder's code sees Input and builds answers, but never
//! runs the machine, so a panic in it is just an exception.

use super::{Held, Maker, Session, Stop};
use crate::machine::prelude::*;
use crate::term::HeapExhausted;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

/// Gives the answers for an input.
pub type Foreign = Arc<dyn Fn(Held) -> Refusable<Box<dyn Replies>> + Send + Sync>;

#[derive(Clone, Default)]
struct ForeignPredicates(Vec<(Functor, Foreign)>);

impl State for ForeignPredicates {
    fn lasting(&self) -> Option<Box<dyn State + Sync>> {
        Some(Box::new(self.clone()))
    }
}

pub type Refusable<T> = std::result::Result<T, Refusal>;

/// Builds the first argument of the `error/2` term to throw.
pub type Refusal = Box<dyn FnOnce(&mut Maker)>;

pub trait Replies: Send {
    /// Goes to the next answer, if there is one.
    fn advance(&mut self) -> bool;
    /// Builds the current answer, or some term before it refuses.
    fn make(&self, maker: &mut Maker) -> Refusable<()>;
    /// Whether there is sure to be no further one.
    fn is_last(&self) -> bool;
}

impl Session {
    /// Defines `name/N` in `user`, where N is `inputs + outputs`.
    pub fn define(
        &mut self,
        name: &str,
        [inputs, outputs]: [usize; 2],
        foreign: Foreign,
    ) -> std::result::Result<(), Stop> {
        let defined = self.machine().scratch(|m| {
            let functor = Functor::new(m.atom(name), inputs + outputs);
            let arguments: Vec<Cell> = (0..functor.arity()).map(|_| m.heap.variable()).collect();
            let head = m.heap.callable(functor.name(), &arguments);
            let (id, known) =
                (m.procedure(atoms::USER, functor), &m.states.get::<ForeignPredicates>().0);
            let number = known.iter().position(|it| it.0 == functor).unwrap_or(known.len());
            if number == known.len() && !m.database[id].clauses.is_empty() {
                let refusal = Error::permission("define", "procedure", functor);
                return Err(refusal.because("the program already has clauses for it"));
            }
            let (input, output) = (m.joined(&arguments[..inputs]), m.joined(&arguments[inputs..]));
            let body = m.term("$foreign", &[Cell::count(number), input, output]);
            m.define_as(head, body)?;
            let known = &mut m.states.get_mut::<ForeignPredicates>().0;
            known.splice(number..known.len().min(number + 1), [(functor, foreign)]);
            Ok(())
        });
        defined.map_err(|error| self.machine.stop(error, None))
    }
}

/// Answers whose drop, which may happen in the middle of any instruction, cannot unwind.
struct Shielded(Option<Box<dyn Replies>>);

impl Drop for Shielded {
    fn drop(&mut self) {
        // The panic's message has been printed, and its query may be over.
        let _ = catch_unwind(AssertUnwindSafe(|| self.0 = None));
    }
}

/// Runs the embedder's code, and turns its refusal or its panic into an exception.
fn shielded<T>(
    m: &mut Machine,
    culprit: Functor,
    work: impl FnOnce(&mut Machine) -> Refusable<T>,
) -> Result<T> {
    let attempt = || work(m).map_err(|refusal| m.make(refusal));
    let formal = match catch_unwind(AssertUnwindSafe(attempt)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(formal)) => formal,
        Err(panic) if panic.is::<HeapExhausted>() => resume_unwind(panic),
        Err(panic) => {
            let owned = panic.downcast_ref::<String>().map(String::as_str);
            let message = owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
            let message = m.heap.string(message);
            m.term("rust_panic", &[message])
        }
    };
    let context = [m.heap.indicator(culprit), m.heap.variable()];
    let context = m.term("context", &context);
    let ball = m.heap.compound(atoms::ERROR, &[formal, context]);
    m.end_unwinding();
    Err(m.ball(ball))
}

#[builtin(name = "$foreign", control)]
fn call_foreign(m: &mut Machine, number: usize, input: Cell, output: Cell) -> Outcome {
    let missing = || Error::existence("foreign_predicate", Cell::count(number));
    let (culprit, foreign) =
        m.states.get_mut::<ForeignPredicates>().0.get(number).ok_or_else(missing)?.clone();
    let mut replies = Shielded(Some(shielded(m, culprit, |m| foreign(m.lend(input)))?));
    m.enumerate(&[output], move |m, terms| {
        let replies = replies.0.as_mut().expect("they are there until dropped");
        shielded(m, culprit, |m| {
            if !replies.advance() {
                return Ok(Step::Done);
            }
            let mut made = Ok(());
            let answer = m.make(|maker| made = replies.make(maker));
            made?;
            Ok(Step::after(m.heap.unify(terms[0], answer), !replies.is_last()))
        })
    })
}
