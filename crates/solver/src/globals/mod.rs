//! Global constraints that the rest of the solver need not know: each is one file here.
//!
//! A file gives a [`Definition`] and a propagator. Reading the constraint's goal, checking its
//! arguments, writing it as a residual goal, profiling it and explaining it all follow from that.

use crate::store::Outcome;
use crate::{Solver, Var};
use knave_number::IBig;

macro_rules! globals {
    ($($file:ident),*) => {
        $(pub(crate) mod $file;)*
        const ALL: &[&Definition] = &[$(&$file::DEFINITION),*];
    };
}

globals!(circuit, disjoint, serialized);

#[derive(Debug)]
pub struct Definition {
    /// `Name/Arity`.
    pub indicator: &'static str,
    pub arguments: &'static [Shape],
    /// Whether it is true when each variable has its value.
    pub(crate) holds: fn(&Global, &dyn Fn(Var) -> IBig) -> bool,
    /// Adds its propagators. False if the domains now say all that it does.
    pub(crate) install: fn(&Global, &mut Solver) -> Outcome<bool>,
    /// As how many constraints it counts for the variable at a place, when ties are broken.
    pub degree: fn(&Global, usize) -> usize,
}

/// What an argument must be.
#[derive(Debug)]
pub enum Shape {
    /// A variable or an integer.
    Variable,
    Integer,
    List(&'static Shape),
    /// A compound of any name, which errors call a `kind` and residual goals a `name`.
    Record {
        kind: &'static str,
        name: &'static str,
        fields: &'static [Shape],
    },
}

/// A use of a definition. Each list has its parts in the order in which the goal does.
#[derive(Clone, Debug)]
pub struct Global {
    pub definition: &'static Definition,
    pub vars: Vec<Var>,
    pub integers: Vec<IBig>,
    /// The length of each list in the goal.
    pub lengths: Vec<usize>,
}

impl Definition {
    pub fn name(&self) -> &'static str {
        self.indicator.rsplit_once('/').map_or(self.indicator, |(name, _)| name)
    }
}

impl Shape {
    /// Whether some part of it cannot be a variable.
    pub fn has_integers(&self) -> bool {
        match self {
            Shape::Variable => false,
            Shape::Integer => true,
            Shape::List(item) => item.has_integers(),
            Shape::Record { fields, .. } => fields.iter().any(Shape::has_integers),
        }
    }
}

impl Global {
    /// The constraint of this name, with its arguments still to be filled in.
    pub fn named(name: &str, arity: usize) -> Option<Global> {
        let definition = *ALL.iter().find(|it| it.name() == name && it.arguments.len() == arity)?;
        Some(Global { definition, vars: Vec::new(), integers: Vec::new(), lengths: Vec::new() })
    }
}
