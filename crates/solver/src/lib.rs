//! A finite-domain constraint solver over all the integers. It knows no Prolog.
//!
//! ```
//! use knave_solver::{Constraint, Domain, Linear, Relation, Search, Solver, Strategy};
//!
//! let mut solver = Solver::default();
//! let [x, y] = [(); 2].map(|()| solver.variable(&Domain::interval(1, 9)));
//! // 2x + 3y = 12
//! let sum = Linear::new([(2, x), (3, y)], Relation::Equal, 12);
//! solver.post(Constraint::Linear(sum)).unwrap();
//!
//! let mut search = Search::new(vec![x, y], Strategy::default(), Vec::new());
//! assert_eq!(search.next(&mut solver, &mut || false), Ok(()));
//! assert_eq!((solver.value(x), solver.value(y)), (Some(3.into()), Some(2.into())));
//! ```
//!
//! A [`Constraint`] is remembered as it was posted, and `install` turns it into propagators.
//! These narrow the domains in the `store`; the `agenda` wakes them again when a domain changes;
//! the [`Solver`] runs them until nothing changes; a [`Search`] guesses, and undoes its guesses by
//! popping levels. An [`AutomaticSearch`] picks its own order, and turns to clause `learning`.

mod agenda;
mod aliases;
mod arithmetic;
mod bound;
mod constraint;
mod domain;
mod elimination;
mod globals;
mod learning;
mod linear;
mod measure;
mod operation;
mod propagators;
mod search;
mod solver;
mod stop;
mod store;

pub use bound::Bound;
pub use constraint::Constraint;
pub use domain::Domain;
pub use elimination::{Feasibility, Numbers, Row, eliminate};
pub use globals::{Definition, Global, Shape};
pub use linear::{Linear, Relation};
pub use measure::{ProfileRow, Statistics};
pub use operation::Operation;
pub use propagators::automaton::{Automaton, Transition};
pub use propagators::cumulative::Task;
pub use propagators::logic::Connective;
pub use propagators::table::Table;
pub use search::{AutomaticSearch, Branching, Direction, Objective, Search, Selection, Strategy};
pub use solver::{ConstraintId, Needs, Solver};
pub use stop::{Interrupt, Stop};
pub use store::{Conflict, Var};
