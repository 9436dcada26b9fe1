//! The macros as users see them. Each only tells a procedural macro where this crate is.

/// Defines named relations, which may be recursive.
///
/// A relation is written as a function whose parameters are patterns without types, and whose
/// statements are goals that must all hold. It becomes Prolog clauses, loaded into an engine when
/// a query first needs them. rustc checks its names, the arity of its calls and the fields of its
/// structs; an error at run time gives its file and line.
///
/// ```
/// use knave::{Engine, relations, run};
///
/// relations! {
///     fn sum(numbers, total) {
///         match numbers {
///             [] => total == 0,
///             [first, rest @ ..] => sum(rest, total - first),
///         }
///     }
/// }
///
/// let mut engine = Engine::new()?;
/// assert_eq!(run!(engine, |total: i64| sum([1, 2, 3], total))?, [6]);
/// assert_eq!(run!(engine, |missing: i64| sum([1, missing, 3], 10))?, [6]);
/// # Ok::<(), knave::Error>(())
/// ```
///
/// # Goals
///
/// | Goal | Holds when |
/// |---|---|
/// | `a == b` | the terms unify |
/// | `a != b` | they never become equal |
/// | `a < b`, `<=`, `>`, `>=` | the integers so compare, now or when they are known |
/// | `name(a, b)` | that relation does |
/// | `prolog::name(a, b)`, `prolog::module::name(a, b)` | that predicate does; a library is loaded if need be |
/// | `{ g; h }`, `[g, h]`, `g && h` | both do |
/// | `conde([g, h], [i, j])`, `g \|\| h` | any branch does |
/// | `match a { pattern => g, pattern if g => h }` | any arm does: all that fit are tried |
/// | `fresh(\|x, y\| g)`; in a block, `let (x, y);` | `g`, or the rest of the block, does with new variables |
/// | `let pattern = a;` | the terms unify |
/// | `conda([test, g], [test, h])` | the first branch whose test has an answer does |
/// | `condu([test, g], [test, h])`, `if test { g } else { h }` | the same, with only the test's first answer |
/// | `once(g)` | `g` does; only its first answer is kept |
/// | `not(g)`, `!g` | `g` has no answer |
/// | `project(\|x: T, y: U\| expression)` | the Rust expression is true of the variables' values |
/// | `true`, `false` | always, never |
///
/// `conda`, `condu`, `if`, `once`, `not` and `project` act on what is known when they run, so
/// bind their variables first. `#[tabled]` on a relation makes it remember its answers, which
/// ends left recursion.
///
/// # Terms
///
/// | Term | Meaning |
/// |---|---|
/// | `x`, `_` | A logic variable; a new one |
/// | `[a, b]`, `[a, ..rest]`; in a pattern, `[a, rest @ ..]` | A list |
/// | `(a, b)`, `Some(a)`, `None` | As for [`ToTerm`](trait@crate::ToTerm) |
/// | `Point { x, y: 0 }`, `Tree::Leaf(a)` | A type that derives `ToTerm`, with terms as its fields |
/// | `+ - * / % & \| ^ << >>`, `.abs()`, `.min(b)`, `.max(b)`, `.pow(b)` | Integer arithmetic, as constraints: it runs in any direction and never overflows |
/// | `a..b`, `a..=b`, `a..` | A range, for [`domain`](crate::relations::domain) |
/// | `project(\|x: T\| expression)` | The value of the Rust expression |
/// | `prolog::name(a, b)` | That Prolog compound |
/// | `\|\| g` | A goal, for a predicate such as `prolog::findall` |
/// | Any other expression | Its value in Rust. It cannot use a logic variable |
///
/// Rust values are computed before the search, whichever branches it takes: in a relation once for
/// each engine, and in a query each time it is run.
#[macro_export]
macro_rules! relations {
    ($($definitions:tt)*) => { $crate::__private::relations! { $crate $($definitions)* } };
}

/// Finds the answers to a goal: `run!(engine, [fair,] [count,] |answer| goal)`.
///
/// The goal is written as in [`relations!`], and may use the Rust values around it. The closure's
/// parameters are new logic variables, or patterns of them. Their values make an answer, a tuple
/// if there are several, of any type that has [`FromTerm`](trait@crate::FromTerm). The result is
/// a [`Result`](crate::Result) with a `Vec` of all the answers, or of the first `count`.
///
/// ```
/// use knave::relations::{domains, label};
/// use knave::{Engine, run};
///
/// let mut engine = Engine::new()?;
/// let total = 10;
/// let throws = run!(engine, 2, |first: u8, second: u8| {
///     domains([first, second], 1..=6);
///     first + second == total;
///     label([first, second]);
/// })?;
/// assert_eq!(throws, [(4, 6), (5, 5)]);
/// # Ok::<(), knave::Error>(())
/// ```
///
/// The search is depth-first. With `fair`, branches take turns, so one that never ends hides no
/// answer of another. That is much slower.
///
/// ```
/// use knave::{Engine, relations, run};
///
/// relations! {
///     fn always(value, x) { x == value || always(value, x) }
/// }
///
/// let mut engine = Engine::new()?;
/// assert_eq!(run!(engine, 4, |x: u8| always(1, x) || always(2, x))?, [1, 1, 1, 1]);
/// assert_eq!(run!(engine, fair, 4, |x: u8| always(1, x) || always(2, x))?, [1, 2, 1, 2]);
/// # Ok::<(), knave::Error>(())
/// ```
#[macro_export]
macro_rules! run {
    ($($query:tt)*) => { $crate::__private::query!($crate run $($query)*) };
}

/// As [`run!`], but gives the lazy iterator [`Answers`](crate::Answers):
/// `answers!(engine, [fair,] |answer| goal)`.
///
/// ```
/// use knave::relations::appendo;
/// use knave::{Engine, Term, answers};
///
/// let mut engine = Engine::new()?;
/// let mut lists = answers!(engine, |list: Term| appendo(_, [0], list));
/// assert_eq!(lists.nth(2).unwrap()?.to_string(), "[_0,_1,0]");
/// # Ok::<(), knave::Error>(())
/// ```
#[macro_export]
macro_rules! answers {
    ($($query:tt)*) => { $crate::__private::query!($crate answers $($query)*) };
}
