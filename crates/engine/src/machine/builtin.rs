//! What a built-in is. `#[builtin]` makes one from a function, wherever that is.

use super::{Machine, Subject};
use crate::database::Signature;
use crate::error::{Error, Outcome, Part, Result};
use crate::term::{Cell, Functor};
use std::sync::LazyLock;

pub const MAX_BUILTIN_ARITY: usize = 8;

pub struct Builtin {
    pub name: &'static str,
    pub arity: usize,
    pub help: &'static str,
    /// Whether programs may not redefine it.
    pub iso: bool,
    /// Whether it may leave a choice point or go on as another goal, and so must be called.
    pub control: bool,
    pub run: fn(&mut Machine, &[Cell]) -> Outcome,
}

inventory::collect!(Builtin);

/// Every built-in, with what the floors below the machine may know of it.
static ALL: LazyLock<Vec<(Signature, &Builtin)>> = LazyLock::new(|| {
    let with_signature = |(number, builtin): (usize, &'static Builtin)| {
        let &Builtin { name, arity, iso, control, .. } = builtin;
        (Signature { number, name, arity, iso, control }, builtin)
    };
    let mut all = Vec::with_capacity(512);
    all.extend(inventory::iter::<Builtin>.into_iter().enumerate().map(with_signature));
    all
});

impl Builtin {
    pub fn all() -> impl Iterator<Item = &'static Builtin> {
        ALL.iter().map(|(_, builtin)| *builtin)
    }

    pub(super) fn signatures() -> impl Iterator<Item = &'static Signature> {
        ALL.iter().map(|(signature, _)| signature)
    }

    pub(super) fn of(signature: &Signature) -> &'static Builtin {
        ALL[signature.number].1
    }

    /// A built-in that the machine itself relies on.
    pub(super) fn named(name: &str, arity: usize) -> &'static Builtin {
        Builtin::all().find(|it| it.name == name && it.arity == arity).expect("it is declared")
    }
}

impl Machine {
    /// Refuses, in a sandbox, what would reach outside.
    #[inline]
    pub(crate) fn check_not_sandboxed(&self, culprit: impl Into<Part>) -> Result<()> {
        if !self.is_sandboxed {
            return Ok(());
        }
        Err(Error::permission("access", "sandboxed", culprit)
            .because("the sandbox has no files, processes or environment"))
    }

    /// Runs a built-in, and gives any error its name.
    #[inline(always)]
    pub(super) fn run_builtin(
        &mut self,
        builtin: &'static Builtin,
        arguments: &[Cell],
    ) -> Result<bool> {
        let subject = Subject::Builtin(builtin.name, builtin.arity);
        self.timed(subject, |machine| (builtin.run)(machine, arguments)).map_err(|error| {
            let name = self.atom(builtin.name);
            self.with_context(error, Some(Functor::new(name, builtin.arity)))
        })
    }
}
