//! Rust closures as predicates.

use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::term::{FromTerm, Lent, Term, ToTerm, write};
use knave_engine::{Foreign, Maker, Refusable, Refusal, Replies};
use std::convert::Infallible;
use std::fmt::Display;
use std::sync::Arc;

impl Engine {
    /// Defines a predicate whose first arguments are the closure's input and whose others are each
    /// of its outputs. A tuple stands for several arguments, and `()` for none. So a closure that
    /// returns `Some(value)` is a function, and one that returns an iterator has many answers,
    /// which are taken as Prolog backtracks.
    ///
    /// Terms are copied both ways, so a variable in an output is new, whatever its name.
    /// An argument that does not fit the input is a type error. A panic is the exception
    /// `error(rust_panic(Message), _)`, and leaves the engine sound.
    ///
    /// ```
    /// use knave::{Engine, Query};
    ///
    /// let mut engine = Engine::new()?;
    /// engine.define("divisor", |n: i64| (1..=n).filter(move |d| n % d == 0))?;
    /// engine.define("divides", |(d, n): (i64, i64)| (n % d == 0).then_some(()))?;
    /// let common: Vec<i64> = engine.all(&Query::new(&[], "divisor(12, D), divides(D, 18)"), &())?;
    /// assert_eq!(common, [1, 2, 3, 6]);
    /// # Ok::<(), knave::Error>(())
    /// ```
    pub fn define<Input, Outputs>(
        &mut self,
        name: &str,
        closure: impl Fn(Input) -> Outputs + Send + Sync + 'static,
    ) -> Result<()>
    where
        Input: FromTerm,
        Outputs: IntoIterator<Item: ToTerm, IntoIter: Send + 'static>,
    {
        self.try_define(name, move |input| Ok::<_, Infallible>(closure(input)))
    }

    /// As [`Engine::define`], for a closure that can go wrong. Its error is thrown as
    /// `error(rust_error(Message), _)`.
    ///
    /// ```
    /// use knave::{Engine, Query};
    ///
    /// let mut engine = Engine::new()?;
    /// engine.try_define("parsed", |text: String| text.parse::<i64>().map(Some))?;
    /// let parsed: Query<str, i64> = Query::new(&["Text"], "parsed(Text, N)");
    /// assert_eq!(engine.first(&parsed, "12")?, Some(12));
    /// assert!(engine.first(&parsed, "twelve").is_err());
    /// # Ok::<(), knave::Error>(())
    /// ```
    pub fn try_define<Input, Outputs, Problem>(
        &mut self,
        name: &str,
        closure: impl Fn(Input) -> Result<Outputs, Problem> + Send + Sync + 'static,
    ) -> Result<()>
    where
        Input: FromTerm,
        Outputs: IntoIterator<Item: ToTerm, IntoIter: Send + 'static>,
        Problem: Display,
    {
        let foreign: Foreign = Arc::new(move |held| {
            let input = Lent::lend(held, Input::read).map_err(refusal)?;
            let outputs = closure(input).map_err(|problem| throwing(rust_error(problem)))?;
            Ok(Box::new(Remaining { outputs: outputs.into_iter(), current: Term::Integer(0) }))
        });
        let arities = [Input::PARTS, <Outputs::Item as ToTerm>::PARTS];
        self.session.define(name, arities, foreign).map_err(Error::stopped)
    }
}

struct Remaining<Outputs> {
    outputs: Outputs,
    current: Term,
}

impl<Outputs: Iterator<Item: ToTerm> + Send> Replies for Remaining<Outputs> {
    fn advance(&mut self) -> bool {
        self.outputs.next().map(|output| self.current = output.to_term()).is_some()
    }

    fn make(&self, maker: &mut Maker) -> Refusable<()> {
        write(maker, &self.current).map_err(refusal)
    }

    fn is_last(&self) -> bool {
        self.outputs.size_hint().1 == Some(0)
    }
}

fn rust_error(problem: impl Display) -> Term {
    Term::compound("rust_error", vec![Term::String(problem.to_string())])
}

fn refusal(error: Error) -> Refusal {
    throwing(error.term().cloned().unwrap_or_else(|| rust_error(error)))
}

fn throwing(formal: Term) -> Refusal {
    // A faulty number in it leaves a variable, which is as good a culprit as any.
    Box::new(move |maker| _ = write(maker, &formal))
}
