//! Global constraints that are each defined whole in one file.
//!
//! To add one, write a file with a [`Definition`] and a propagator, and name it below: as a module,
//! and in `ALL`. Reading its goal, checking its arguments, writing it as a residual goal, profiling
//! it and explaining it all follow from the definition.

mod circuit;
mod definition;
mod disjoint;
mod serialized;

pub use definition::{Definition, Global, Shape};
pub(crate) use definition::{Installer, all_pairs};

const ALL: &[&Definition] = &[&circuit::DEFINITION, &disjoint::DEFINITION, &serialized::DEFINITION];

impl Global {
    /// The constraint of this name, with its arguments still to be filled in.
    pub fn named(name: &str, arity: usize) -> Option<Global> {
        let definition = *ALL.iter().find(|it| it.name() == name && it.arguments.len() == arity)?;
        Some(Global { definition, vars: Vec::new(), integers: Vec::new(), lengths: Vec::new() })
    }
}
