//! What arithmetic needs that is not the machine: the operators, and functions by name.

mod functions;
mod operator;

pub use functions::Functions;
pub use operator::{Operator, Orders, floats};
