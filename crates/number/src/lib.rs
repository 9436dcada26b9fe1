//! Prolog's numbers and arithmetic functions, for knave. This crate knows no terms.
//!
//! [`FUNCTIONS`] lists what `is/2` can evaluate. Results and errors are those of SWI-Prolog 9 with
//! its default flags: an integer never overflows, and an infinity or a NaN that enters or leaves
//! a float operation is an evaluation error.
//!
//! ```
//! use knave_number::{Context, Function, Number};
//!
//! let Some(Function::Binary(power)) = Function::named("**", 2) else { unreachable!() };
//! let result = power(&mut Context::default(), Number::Int(2), Number::Int(64)).unwrap();
//! assert_eq!(result.to_string(), "18446744073709551616");
//! ```

mod basic;
mod bits;
mod compare;
mod context;
mod convert;
mod display;
mod division;
mod float;
mod fraction;
mod functions;
mod number;
mod power;
mod rounding;
mod words;

pub use context::Context;
pub use dashu_int::{IBig, Sign, UBig};
pub use dashu_ratio::RBig;
pub use fraction::in_lowest_terms;
pub use functions::{FUNCTIONS, Function, ISO_DIVISION};
pub use number::{Error, Number};
pub use words::{from_wide_words, widened};
