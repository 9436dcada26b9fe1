//! The relations that come with knave.

use super::{Relation, Target};

/// A relation that is a predicate of a Prolog library.
const fn library<const ARITY: usize>(
    name: &'static str,
    module: &'static str,
    predicate: &'static str,
) -> Relation<ARITY> {
    Relation(Target::Library { name, module, predicate })
}

/// `membero(item, list)`: the item is in the list.
///
/// ```
/// # use knave::{relations::*, run};
/// # let mut engine = knave::Engine::new()?;
/// assert_eq!(run!(engine, |x: i64| membero(x, [1, 2]))?, [1, 2]);
/// # Ok::<(), knave::Error>(())
/// ```
pub fn membero() -> Relation<2> {
    library("membero", "lists", "member")
}

/// `appendo(front, back, whole)`: the two lists make the third.
///
/// ```
/// # use knave::{relations::*, run};
/// # let mut engine = knave::Engine::new()?;
/// assert_eq!(run!(engine, |front: Vec<i64>| appendo(front, [3], [1, 2, 3]))?, [[1, 2]]);
/// # Ok::<(), knave::Error>(())
/// ```
pub fn appendo() -> Relation<3> {
    library("appendo", "lists", "append")
}

/// `domain(x, range)`: the variable is an integer in the range, which may be open.
///
/// ```
/// # use knave::{relations::*, run};
/// # let mut engine = knave::Engine::new()?;
/// assert_eq!(run!(engine, |x: i64| domain(x, 0..) && x * x == 49)?, [7]);
/// # Ok::<(), knave::Error>(())
/// ```
pub fn domain() -> Relation<2> {
    library("domain", "clpfd", "in")
}

/// `domains(list, range)`: each variable is an integer in the range.
///
/// ```
/// # use knave::{relations::*, run};
/// # let mut engine = knave::Engine::new()?;
/// assert_eq!(run!(engine, |x: u8, y: u8| domains([x, y], 1..=6) && x + y == 12)?, [(6, 6)]);
/// # Ok::<(), knave::Error>(())
/// ```
pub fn domains() -> Relation<2> {
    library("domains", "clpfd", "ins")
}

/// `all_different(list)`: no two of the integers are equal. It does far more pruning than
/// [`distincto`].
///
/// ```
/// # use knave::{relations::*, run};
/// # let mut engine = knave::Engine::new()?;
/// assert_eq!(run!(engine, |x: u8| domain(x, 1..=3) && all_different([1, x, 3]))?, [2]);
/// # Ok::<(), knave::Error>(())
/// ```
pub fn all_different() -> Relation<1> {
    library("all_different", "clpfd", "all_different")
}

/// `label(list)`: tries each value of each variable, in order. Their domains must be finite.
///
/// ```
/// # use knave::{relations::*, run};
/// # let mut engine = knave::Engine::new()?;
/// assert_eq!(run!(engine, |x: u8| domain(x, 0..3) && label([x]))?, [0, 1, 2]);
/// # Ok::<(), knave::Error>(())
/// ```
pub fn label() -> Relation<1> {
    library("label", "clpfd", "label")
}

/// `labeling(options, list)`: as [`label`], with the options of Prolog's `labeling/2`, such as
/// `"ff"` or `prolog::max(x)`.
///
/// ```
/// # use knave::{relations::*, run};
/// # let mut engine = knave::Engine::new()?;
/// assert_eq!(run!(engine, |x: u8| domain(x, 0..3) && labeling(["down"], [x]))?, [2, 1, 0]);
/// # Ok::<(), knave::Error>(())
/// ```
pub fn labeling() -> Relation<2> {
    library("labeling", "clpfd", "labeling")
}

crate::relations! {
    /// `conso(head, tail, list)`: the list is its head followed by its tail.
    ///
    /// ```
    /// # use knave::{relations::*, run};
    /// # let mut engine = knave::Engine::new()?;
    /// assert_eq!(run!(engine, |tail: Vec<i64>| conso(1, tail, [1, 2, 3]))?, [[2, 3]]);
    /// # Ok::<(), knave::Error>(())
    /// ```
    pub fn conso(head, tail, [head, tail @ ..]) {}

    /// `distincto(list)`: no two of the terms are ever equal.
    ///
    /// ```
    /// # use knave::{relations::*, run};
    /// # let mut engine = knave::Engine::new()?;
    /// assert_eq!(run!(engine, |x: char| distincto([x, 'a']) && membero(x, ['a', 'b']))?, ['b']);
    /// # Ok::<(), knave::Error>(())
    /// ```
    pub fn distincto(list) {
        match list {
            [] => true,
            [first, rest @ ..] => absent(first, rest) && distincto(rest),
        }
    }

    fn absent(item, list) {
        match list {
            [] => true,
            [first, rest @ ..] => item != first && absent(item, rest),
        }
    }
}
