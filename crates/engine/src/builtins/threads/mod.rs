//! Engines and threads, and the queues, mutexes and alarms that go with them.
//!
//! `machine::threads` decides whose turn it is. Options and properties are in
//! `library/system/threads.pl`.

mod alarms;
mod engines;
mod lives;
mod mutexes;
mod queues;

pub use engines::Engines;
pub use mutexes::let_mutexes_go;

use crate::machine::Awaited;
use crate::machine::prelude::*;
use knave_host::Instant;

/// The name for something new: its alias, or a handle such as `<mutex>(0x3)` if that is unbound.
fn name_for(m: &mut Machine, alias: &VarOr<Atom>, kind: &str, number: usize) -> Atom {
    alias.value.unwrap_or_else(|| m.atoms.unique(&format!("<{kind}>({number:#x})")))
}

/// Whether something is in use though no term names it. An alias can be spelt again at any time.
fn is_alias(m: &Machine, name: Atom) -> bool {
    !m.atoms.is_unique(name)
}

/// Tries until there is an answer, and between tries waits for a change to `subject`. A thread that has
/// been woken passes that on to the next if `is_offering` says that there is still something to get.
fn wait_for<T>(
    m: &mut Machine,
    subject: Awaited,
    until: Option<Instant>,
    is_offering: impl Fn(&Machine) -> bool,
    mut attempt: impl FnMut(&mut Machine) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let mut answer = attempt(m)?;
    while answer.is_none() && until.is_none_or(|until| Instant::now() < until) {
        let outcome = m.wait(Some(subject), until).and_then(|()| attempt(m));
        if is_offering(m) {
            m.threads.notify_next(subject, Some(m.threads.current));
        }
        answer = outcome?;
    }
    Ok(answer)
}

/// `[Name-Property, …]`.
fn facts(m: &mut Machine, all: Vec<(Atom, &str, Cell)>) -> Cell {
    let fact = |(name, key, value): (Atom, &str, Cell)| {
        let property = m.term(key, &[value]);
        m.heap.pair(name.into(), property)
    };
    let pairs: Vec<_> = all.into_iter().map(fact).collect();
    m.heap.list(&pairs)
}
