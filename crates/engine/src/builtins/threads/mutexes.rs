//! Mutexes. The thread that holds one may lock it again.

use super::{facts, is_alias, lives, name_for, wait_for};
use crate::machine::prelude::*;
use crate::machine::{Awaited, ThreadId};
use knave_host::Instant;
use rustc_hash::FxHashMap;
use std::time::Duration;

#[derive(Default)]
struct Mutex {
    /// Who holds it, and how many times.
    holder: Option<(ThreadId, usize)>,
    /// Whether it is to go once it is free.
    is_doomed: bool,
}

#[derive(Default)]
struct Mutexes {
    all: FxHashMap<Atom, Mutex>,
    made: usize,
}

impl State for Mutexes {
    fn forget_unless(&mut self, is_kept: &dyn Fn(Atom) -> bool) {
        self.all.retain(|&name, _| is_kept(name));
    }
}

struct Name(Atom);

impl Argument for Name {
    fn decode(_: &mut Machine, term: Cell) -> Result<Name> {
        term.as_atom().map(Name).ok_or_else(|| Error::expected("mutex", term))
    }
}

fn mutex(m: &mut Machine, name: Atom) -> Result<&mut Mutex> {
    m.states.get_mut::<Mutexes>().all.get_mut(&name).ok_or_else(|| Error::existence("mutex", name))
}

/// mutex_create(?Mutex) is det.
///
/// Makes a mutex, whose alias is Mutex if that is an atom. Locking an alias also makes its mutex.
#[builtin]
fn mutex_create(m: &mut Machine, name: VarOr<Atom>) -> Outcome {
    let number = m.states.get::<Mutexes>().made + 1;
    let atom = name_for(m, &name, "mutex", number);
    if is_alias(m, atom) {
        m.atoms.pin(atom);
    }
    let mutexes = m.states.get_mut::<Mutexes>();
    if mutexes.all.contains_key(&atom) {
        return Err(Error::permission("create", "mutex", atom));
    }
    mutexes.made = number;
    mutexes.all.insert(atom, Mutex::default());
    m.unify(name.term, atom)
}

/// mutex_destroy(+Mutex) is det.
///
/// Removes a mutex, as soon as no thread holds it.
#[builtin]
fn mutex_destroy(m: &mut Machine, name: Name) -> Outcome {
    let mutex = mutex(m, name.0)?;
    mutex.is_doomed = true;
    if mutex.holder.is_none() {
        release(m, name.0);
    }
    Ok(true)
}

/// mutex_trylock(+Mutex) is semidet.
///
/// Locks Mutex, unless another thread holds it.
#[builtin]
fn mutex_trylock(m: &mut Machine, name: Name) -> Outcome {
    if is_alias(m, name.0) && !m.states.get::<Mutexes>().all.contains_key(&name.0) {
        mutex_create(m, VarOr { term: name.0.into(), value: Some(name.0) })?;
    }
    let own = m.threads.current;
    let (holder, count) = mutex(m, name.0)?.holder.get_or_insert((own, 0));
    *count += usize::from(*holder == own);
    Ok(*holder == own)
}

/// mutex_lock(+Mutex) is det.
///
/// Locks Mutex, and waits while another thread holds it.
#[builtin]
fn mutex_lock(m: &mut Machine, name: Name) -> Outcome {
    let is_free = |m: &Machine| {
        m.states.get::<Mutexes>().all.get(&name.0).is_none_or(|it| it.holder.is_none())
    };
    wait_for(m, Awaited::Mutex(name.0), None, is_free, |m| {
        Ok(mutex_trylock(m, Name(name.0))?.then_some(()))
    })
    .map(|_| true)
}

/// mutex_unlock(+Mutex) is det.
///
/// Undoes one lock by the running thread.
#[builtin]
fn mutex_unlock(m: &mut Machine, name: Name) -> Outcome {
    let own = m.threads.current;
    match &mut mutex(m, name.0)?.holder {
        Some((holder, 1)) if *holder == own => release(m, name.0),
        Some((holder, count)) if *holder == own => *count -= 1,
        _ => return Err(Error::permission("unlock", "mutex", name.0).because("not locked")),
    }
    Ok(true)
}

fn release(m: &mut Machine, name: Atom) {
    let all = &mut m.states.get_mut::<Mutexes>().all;
    match all.get_mut(&name) {
        Some(mutex) if !mutex.is_doomed => mutex.holder = None,
        _ => _ = all.remove(&name),
    }
    // Otherwise a thread that locks it in a loop would nearly always have it when its turn ended.
    if let Some(waiter) = m.threads.notify_next(Awaited::Mutex(name), None) {
        m.threads.prefer(waiter);
        m.end_turn();
    }
}

/// Before a transaction, which cannot wait: lets each thread whose turn ended while it held a mutex
/// go on until it unlocks that, if that is soon.
pub fn let_mutexes_go(m: &mut Machine) -> Result<()> {
    const TRIES: usize = 50;
    if m.database.is_in_transaction() {
        return Ok(());
    }
    for _ in 0..TRIES {
        let mut holders = m
            .states
            .get::<Mutexes>()
            .all
            .iter()
            .filter_map(|(&name, it)| Some((name, it.holder?.0)));
        let Some((name, holder)) = holders.find(|it| m.threads.is_ready(it.1)) else { break };
        m.threads.prefer(holder);
        let waited =
            m.wait(Some(Awaited::Mutex(name)), Some(Instant::now() + Duration::from_millis(2)));
        m.threads.notify_next(Awaited::Mutex(name), None);
        waited?;
    }
    Ok(())
}

pub(super) fn unlock_all(m: &mut Machine) {
    let is_own = |mutex: &Mutex| mutex.holder.is_some_and(|it| it.0 == m.threads.current);
    let all = m.states.get::<Mutexes>().all.iter();
    let held: Vec<Atom> = all.filter(|it| is_own(it.1)).map(|it| *it.0).collect();
    held.into_iter().for_each(|name| release(m, name));
}

/// mutex_unlock_all is det.
///
/// Frees every mutex that the running thread holds, as its end does.
#[builtin]
fn mutex_unlock_all(m: &mut Machine) -> Outcome {
    unlock_all(m);
    Ok(true)
}

/// with_mutex(+Mutex, :Goal) is semidet.
///
/// As once/1, while holding Mutex.
///
///     ?- with_mutex(score, member(X, [1, 2])).
///        X = 1.
#[builtin]
fn with_mutex(m: &mut Machine, name: Name, goal: Qualified) -> Outcome {
    let goal = goal.whole(m);
    mutex_lock(m, Name(name.0))?;
    let outcome = m.once(goal);
    let unlocked = mutex_unlock(m, name);
    outcome.and_then(|succeeded| unlocked.map(|_| succeeded))
}

/// `Name-Property` for one mutex, or for all.
#[builtin(name = "$mutex_facts")]
fn mutex_facts(m: &mut Machine, wanted: VarOr<Name>, pairs: Cell) -> Outcome {
    let all = m.states.get::<Mutexes>().all.keys().copied();
    let names: Vec<_> = wanted.value.map_or_else(|| all.collect(), |name| vec![name.0]);
    let mut all = Vec::new();
    for name in names {
        let status = match mutex(m, name)?.holder {
            Some((thread, count)) => {
                let thread = lives::name_of(m, thread);
                m.term("locked", &[thread.into(), Cell::count(count)])
            }
            None => m.term("unlocked", &[]),
        };
        all.extend(is_alias(m, name).then_some((name, "alias", name.into())));
        all.push((name, "status", status));
    }
    let all = facts(m, all);
    m.unify(pairs, all)
}
