//! Primitives: the predicates that the compiler expands inline, such as `=/2`, `is/2` and
//! findall/3.
//!
//! When call/N needs one as a procedure, the linker compiles a clause such as `X is Y :- X is Y`.

use crate::arithmetic::Orders;
use crate::term::{Atom, Functor, atoms, class};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Primitive {
    True,
    Fail,
    Unify,
    Differ,
    Is,
    Numerically(Orders),
    AsTerms(Orders),
    InClass(u64),
    /// An atom or a compound, but not a dict, which no class tells from other compounds.
    Callable,
    Call,
    Not,
    Once,
    Ignore,
    ForAll,
    FindAll,
    Catch,
    /// A comparison of library(clpfd), which on integers is plain arithmetic.
    Constraint(Orders),
}

impl Primitive {
    pub fn module(self) -> Atom {
        if matches!(self, Primitive::Constraint(_)) { atoms::CLPFD } else { atoms::SYSTEM }
    }
}

pub const PRIMITIVES: &[(&str, usize, Primitive)] = {
    use Primitive::*;
    &[
        ("true", 0, True),
        ("fail", 0, Fail),
        ("false", 0, Fail),
        ("=", 2, Unify),
        ("\\=", 2, Differ),
        ("is", 2, Is),
        ("<", 2, Numerically(Orders::LESS)),
        ("=<", 2, Numerically(Orders::AT_MOST)),
        ("=:=", 2, Numerically(Orders::EQUAL)),
        ("=\\=", 2, Numerically(Orders::UNEQUAL)),
        (">=", 2, Numerically(Orders::AT_LEAST)),
        (">", 2, Numerically(Orders::GREATER)),
        ("@<", 2, AsTerms(Orders::LESS)),
        ("@=<", 2, AsTerms(Orders::AT_MOST)),
        ("==", 2, AsTerms(Orders::EQUAL)),
        ("\\==", 2, AsTerms(Orders::UNEQUAL)),
        ("@>=", 2, AsTerms(Orders::AT_LEAST)),
        ("@>", 2, AsTerms(Orders::GREATER)),
        ("var", 1, InClass(class::VAR)),
        ("nonvar", 1, InClass(class::NONVAR)),
        ("attvar", 1, InClass(class::ATTRIBUTED)),
        ("atom", 1, InClass(class::ATOM)),
        ("atomic", 1, InClass(class::ATOMIC)),
        ("number", 1, InClass(class::NUMBER)),
        ("integer", 1, InClass(class::INTEGER)),
        ("rational", 1, InClass(class::RATIONAL)),
        ("float", 1, InClass(class::FLOAT)),
        ("string", 1, InClass(class::STRING)),
        ("compound", 1, InClass(class::COMPOUND)),
        ("callable", 1, Callable),
        ("call", 1, Call),
        ("not", 1, Not),
        ("once", 1, Once),
        ("ignore", 1, Ignore),
        ("forall", 2, ForAll),
        ("findall", 3, FindAll),
        ("findall", 4, FindAll),
        ("catch", 3, Catch),
        ("#<", 2, Constraint(Orders::LESS)),
        ("#=<", 2, Constraint(Orders::AT_MOST)),
        ("#=", 2, Constraint(Orders::EQUAL)),
        ("#\\=", 2, Constraint(Orders::UNEQUAL)),
        ("#>=", 2, Constraint(Orders::AT_LEAST)),
        ("#>", 2, Constraint(Orders::GREATER)),
    ]
};

/// Whether this is a control construct, whose arguments are goals of the same body.
#[inline]
pub fn is_control(functor: Functor) -> bool {
    match functor.name() {
        atoms::COMMA | atoms::SEMICOLON | atoms::BAR | atoms::ARROW | atoms::SOFT_ARROW => {
            functor.arity() == 2
        }
        atoms::NOT => functor.arity() == 1,
        atoms::CUT => functor.arity() == 0,
        _ => false,
    }
}
