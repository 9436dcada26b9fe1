//! Queries with typed parameters and answers.

use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::term::{FromTerm, Lent, Term, ToTerm, check_parts, write};
use knave_engine::{OpenQuery, Prepared};
use std::borrow::Cow;
use std::marker::PhantomData;
use std::sync::Arc;

/// A goal that takes an `Input` and gives `Output`s. It belongs to no engine: each compiles it when
/// first asked to run it, and keeps the code.
///
/// The variables named as parameters take the input, which is a tuple if there are several. The
/// others, in order of appearance, make an answer in the same way, unless they start with `_`.
///
/// ```
/// use knave::{Engine, Query};
///
/// static SPLITS: Query<Vec<i64>, (Vec<i64>, i64)> =
///     Query::new(&["List"], "append(Before, [Item|_After], List)");
///
/// let splits = Engine::new()?.all(&SPLITS, &vec![7, 8])?;
/// assert_eq!(splits, [(vec![], 7), (vec![7], 8)]);
/// # Ok::<(), knave::Error>(())
/// ```
pub struct Query<Input: ?Sized = (), Output = ()> {
    parameters: &'static [&'static str],
    goal: Cow<'static, str>,
    is_conditional: bool,
    /// Covariant in the input, so that a `static` query over `(&str, i64)` takes any borrow.
    types: PhantomData<fn() -> (*const Input, Output)>,
}

impl<Input: ?Sized, Output> Query<Input, Output> {
    /// A query from its parameters' names and its goal.
    pub const fn new(parameters: &'static [&'static str], goal: &'static str) -> Self {
        Query { parameters, goal: Cow::Borrowed(goal), is_conditional: false, types: PhantomData }
    }

    /// A query whose goal is known only at run time, such as one that a user has typed. Each
    /// different goal stays compiled for the engine's life, so pass data as parameters.
    pub fn from_text(parameters: &'static [&'static str], goal: impl Into<String>) -> Self {
        let goal = Cow::Owned(goal.into());
        Query { parameters, goal, is_conditional: false, types: PhantomData }
    }

    /// The same query, taking every answer as Prolog's prompt does: one that leaves constraints
    /// pending holds only if they do. Otherwise they are settled first, and an answer is dropped if
    /// they cannot hold, or is an [`ErrorKind::Unsettled`](crate::ErrorKind::Unsettled) if there is
    /// no telling.
    ///
    /// ```
    /// use knave::{Engine, Query};
    ///
    /// let never: Query = Query::new(&[], "freeze(_X, fail)");
    /// let mut engine = Engine::new()?;
    /// assert!(engine.holds(&never, &()).is_err());
    /// assert!(engine.holds(&never.conditional(), &())?);
    /// # Ok::<(), knave::Error>(())
    /// ```
    pub const fn conditional(mut self) -> Self {
        self.is_conditional = true;
        self
    }
}

impl<Input: ?Sized, Output> Clone for Query<Input, Output> {
    fn clone(&self) -> Self {
        Query { goal: self.goal.clone(), ..*self }
    }
}

impl<Input: ?Sized, Output> std::fmt::Debug for Query<Input, Output> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_tuple("Query").field(&self.parameters).field(&self.goal).finish()
    }
}

impl Engine {
    /// Compiles a query now, to hear of a fault in its text before it is run.
    pub fn prepare<Input: ToTerm + ?Sized, Output>(
        &mut self,
        query: &Query<Input, Output>,
    ) -> Result<()> {
        self.prepared(query).map(drop)
    }

    fn prepared<Input: ToTerm + ?Sized, Output>(
        &mut self,
        Query { parameters, goal, .. }: &Query<Input, Output>,
    ) -> Result<Prepared> {
        check_parts(parameters, Input::PARTS, "parameters")?;
        let mut known = self.compiled.get(&**goal).into_iter().flatten();
        if let Some((_, prepared)) = known.find(|known| known.0 == *parameters) {
            return Ok(prepared.clone());
        }
        let prepared = self.session.prepare(parameters, goal).map_err(Error::stopped)?;
        self.compiled.entry((**goal).into()).or_default().push((parameters, prepared.clone()));
        Ok(prepared)
    }

    /// The answers to a query, each found when it is asked for. Dropping them drops the rest.
    ///
    /// ```
    /// use knave::{Engine, Query};
    ///
    /// let squares: Query<i64, i64> = Query::new(&["From"], "between(From, inf, _N), S is _N * _N");
    /// let mut engine = Engine::new()?;
    /// let three: knave::Result<Vec<i64>> = engine.answers(&squares, &2).take(3).collect();
    /// assert_eq!(three?, [4, 9, 16]);
    /// # Ok::<(), knave::Error>(())
    /// ```
    pub fn answers<Input: ToTerm + ?Sized, Output: FromTerm>(
        &mut self,
        query: &Query<Input, Output>,
        input: &Input,
    ) -> Answers<'_, Output> {
        match self.open(query, input) {
            Ok((query, names)) => Answers { state: State::Open(query, names), output: PhantomData },
            Err(error) => Answers::refused(error),
        }
    }

    fn open<Input: ToTerm + ?Sized, Output>(
        &mut self,
        query: &Query<Input, Output>,
        input: &Input,
    ) -> Result<(OpenQuery<'_>, Arc<[String]>)> {
        let (prepared, input) = (self.prepared(query)?, input.to_term());
        let mut written = Ok(());
        let settles = !query.is_conditional;
        let open = self.session.open(&prepared, settles, |maker| written = write(maker, &input));
        written.map(|()| (open, prepared.outputs))
    }

    /// The first answer to a query, if it has one.
    pub fn first<Input: ToTerm + ?Sized, Output: FromTerm>(
        &mut self,
        query: &Query<Input, Output>,
        input: &Input,
    ) -> Result<Option<Output>> {
        self.answers(query, input).next().transpose()
    }

    /// All the answers to a query.
    pub fn all<Input: ToTerm + ?Sized, Output: FromTerm>(
        &mut self,
        query: &Query<Input, Output>,
        input: &Input,
    ) -> Result<Vec<Output>> {
        self.answers(query, input).collect()
    }

    /// Whether a query has an answer.
    pub fn holds<Input: ToTerm + ?Sized, Output>(
        &mut self,
        query: &Query<Input, Output>,
        input: &Input,
    ) -> Result<bool> {
        let mut open = self.open(query, input)?.0;
        Ok(open.next_answer().map_err(Error::stopped)?.is_some())
    }
}

/// The iterator of [`Engine::answers`]. After an error other than a mismatch, it ends.
#[must_use = "a query runs only when its answers are asked for"]
pub struct Answers<'a, Output> {
    state: State<'a>,
    output: PhantomData<fn() -> Output>,
}

enum State<'a> {
    Open(OpenQuery<'a>, Arc<[String]>),
    Refused(Option<Error>),
}

impl<Output> Answers<'_, Output> {
    pub(crate) fn refused(error: Error) -> Self {
        Answers { state: State::Refused(Some(error)), output: PhantomData }
    }
}

impl<Output: FromTerm> Iterator for Answers<'_, Output> {
    type Item = Result<Output>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.state {
            State::Refused(error) => error.take().map(Err),
            State::Open(query, variables) => {
                let answer = query.next_answer().map_err(Error::stopped).transpose()?;
                Some(answer.and_then(|held| {
                    Lent::lend(held, |source| Output::read_answer(variables, source))
                }))
            }
        }
    }
}

impl<Output: FromTerm> std::iter::FusedIterator for Answers<'_, Output> {}

impl<Output> std::fmt::Debug for Answers<'_, Output> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Answers").finish_non_exhaustive()
    }
}

/// An answer as its variables' names and values, for a query that is not known until run time.
///
/// ```
/// use knave::{Bindings, Engine, Query, Term};
///
/// let typed: Query<(), Bindings> = Query::from_text(&[], String::from("X is 6 * 7, Y = f(X)"));
/// let answer = Engine::new()?.first(&typed, &())?.unwrap();
/// assert_eq!(answer.get("X"), Some(&Term::Integer(42)));
/// assert_eq!(answer.iter().last().unwrap().1.to_string(), "f(42)");
/// # Ok::<(), knave::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings(Vec<(String, Term)>);

impl Bindings {
    /// The value of a variable.
    pub fn get(&self, name: &str) -> Option<&Term> {
        self.iter().find(|binding| binding.0 == name).map(|binding| binding.1)
    }

    /// The names and values, in order of appearance.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Term)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}

#[cfg(feature = "serde")]
impl serde_core::Serialize for Bindings {
    fn serialize<S: serde_core::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl FromTerm for Bindings {
    fn from_term(term: Term) -> Result<Self> {
        Err(Error::mismatch("a whole answer", &term))
    }

    fn read_answer(variables: &[String], source: Lent) -> Result<Self> {
        let values = source.parts(variables.len())?.into_iter().map(Lent::to_term);
        let bindings =
            variables.iter().cloned().zip(values).map(|(name, value)| Ok((name, value?)));
        bindings.collect::<Result<_>>().map(Bindings)
    }
}
