//! The life of a thread: its start, its signals, its end and its status.

use super::{facts, is_alias, mutexes, queues, wait_for};
use crate::error::Fault;
use crate::machine::prelude::*;
use crate::machine::{Awaited, ThreadId};
use crate::term::Record;
use knave_host::Instant;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

struct Life {
    name: Atom,
    is_detached: bool,
    /// How its goal ended. Its exit hooks run after that, and then it is over.
    status: Option<Record>,
    is_over: bool,
}

/// The threads that are running, or have not been joined.
#[derive(Default)]
struct Lives {
    all: BTreeMap<ThreadId, Life>,
    ids: FxHashMap<Atom, ThreadId>,
}

impl Lives {
    fn add(&mut self, id: ThreadId, name: Atom, is_detached: bool) {
        self.all.insert(id, Life { name, is_detached, status: None, is_over: false });
        self.ids.insert(name, id);
    }
}

impl State for Lives {
    fn visit_words(&self, visit: &mut dyn FnMut(&Cell)) {
        self.all.values().filter(|life| !life.is_over).for_each(|life| visit(&life.name.into()));
    }

    fn forget_unless(&mut self, is_kept: &dyn Fn(Atom) -> bool) {
        self.all.retain(|_, life| is_kept(life.name));
        self.ids.retain(|&name, _| is_kept(name));
    }
}

fn lives(m: &mut Machine) -> &mut Lives {
    if m.states.get::<Lives>().all.is_empty() {
        let main = m.atom("main");
        m.states.get_mut::<Lives>().add(ThreadId::MAIN, main, false);
        queues::add_for_thread(m, main);
    }
    m.states.get_mut()
}

pub(super) fn name_of(m: &mut Machine, id: ThreadId) -> Atom {
    lives(m).all[&id].name
}

/// The thread that has a name or a number, if it exists.
pub(super) fn find(m: &mut Machine, term: Cell) -> Option<ThreadId> {
    let lives = lives(m);
    match term.view() {
        View::Atom(name) => lives.ids.get(&name).copied(),
        View::Int(number @ 1..) => {
            Some(ThreadId(number as usize - 1)).filter(|id| lives.all.contains_key(id))
        }
        _ => None,
    }
}

impl Argument for ThreadId {
    fn decode(m: &mut Machine, term: Cell) -> Result<ThreadId> {
        find(m, term).ok_or_else(|| match term.view() {
            View::Atom(_) | View::Int(_) => Error::existence("thread", term),
            _ => Error::expected("thread", term),
        })
    }
}

fn life(m: &mut Machine, id: ThreadId) -> &mut Life {
    lives(m).all.get_mut(&id).expect("the thread has not been forgotten")
}

fn forget(m: &mut Machine, id: ThreadId) {
    let lives = lives(m);
    if let Some(Life { name, .. }) = lives.all.remove(&id) {
        lives.ids.remove(&name);
        queues::remove(m, name);
    }
}

#[builtin(name = "$thread_create")]
fn create(
    m: &mut Machine,
    goal: Cell,
    name: VarOr<Atom>,
    is_detached: bool,
    limit: usize,
) -> Outcome {
    m.check_not_sandboxed("thread_create")?;
    lives(m);
    if name.value.is_some_and(|alias| queues::exists(m, alias)) {
        return Err(Error::permission("create", "thread", name.term).because("the alias is in use"));
    }
    let goal = m.parcel(goal)?;
    let id = m.spawn(limit, move |m| live(m, &goal))?;
    let atom = match name.value {
        Some(alias) => m.atoms.pin(alias),
        None => m.atoms.unique(&format!("<thread>({})", id.0 + 1)),
    };
    lives(m).add(id, atom, is_detached);
    queues::add_for_thread(m, atom);
    m.unify(name.term, atom)
}

fn live(m: &mut Machine, goal: &Record) {
    let id = m.threads.current;
    let outcome = m.unwrap_parcel(goal).and_then(|goal| m.once(goal));
    let status = match outcome.map_err(|error| m.error_term(error)) {
        Ok(succeeded) => Cell::from(if succeeded { atoms::TRUE } else { atoms::FALSE }),
        Err(Ok(ball)) => m.term("exception", &[ball]),
        Err(Err(error)) => {
            pass_on_halt(m, error);
            let aborted = m.term("$aborted", &[]);
            m.term("exception", &[aborted])
        }
    };
    m.end_unwinding();
    let status = m.record(status);
    let status = life(m, id).status.get_or_insert(status).clone().load(&mut m.heap);
    while let Err(error) = m.run_signals() {
        pass_on_halt(m, error);
    }
    let hooks = m.term("$thread_ends", &[status]);
    if let Err(error) = m.holding_signals(|m| m.once(hooks)) {
        pass_on_halt(m, error);
    }
    mutexes::unlock_all(m);
    let life = life(m, id);
    life.is_over = true;
    let (name, is_detached) = (life.name, life.is_detached);
    m.threads.notify(Awaited::Thread(name));
    if is_detached {
        forget(m, id);
    }
}

/// Only the main thread can end the program.
fn pass_on_halt(m: &mut Machine, error: Error) {
    if matches!(*error.0, Fault::Halt(_)) {
        m.threads.stop(ThreadId::MAIN, error);
    }
}

/// thread_self(-Thread) is det.
///
/// Thread is the alias or the handle of the running thread.
///
///     ?- thread_self(Me).
///        Me = main.
#[builtin]
fn thread_self(m: &mut Machine, thread: Cell) -> Outcome {
    let own = m.threads.current;
    let name = name_of(m, own);
    Ok(find(m, thread) == Some(own) || m.unify(thread, name)?)
}

/// is_thread(@Term) is semidet.
///
/// Term names a thread that is running or has not been joined.
#[builtin]
fn is_thread(m: &mut Machine, term: Cell) -> Outcome {
    Ok(find(m, term).is_some())
}

/// thread_join(+Thread, -Status) is det.
///
/// Waits for Thread to end, and forgets it. Status is `true`, `false`, `exception(Ball)` or
/// `exited(Term)`.
///
///     ?- thread_create(throw(oops), _T), thread_join(_T, Status).
///        Status = exception(oops).
#[builtin(name = "thread_join")]
fn join(m: &mut Machine, thread: Cell, status: Cell) -> Outcome {
    let id = ThreadId::decode(m, thread)?;
    let refused = |why| Err(Error::permission("join", "thread", thread).because(why));
    if id == m.threads.current {
        return refused("a thread cannot wait for itself");
    } else if life(m, id).is_detached {
        return refused("it is detached");
    }
    let name = name_of(m, id);
    let ending = wait_for(
        m,
        Awaited::Thread(name),
        None,
        |_| false,
        |m| {
            let life = lives(m).all.get(&id).ok_or_else(|| Error::existence("thread", thread))?;
            Ok(life.status.clone().filter(|_| life.is_over))
        },
    )?;
    forget(m, id);
    let ending = ending.expect("there is no time limit").load(&mut m.heap);
    m.unify(status, ending)
}

/// thread_detach(+Thread) is det.
///
/// Has Thread forgotten as soon as it ends, so that it need not be joined.
#[builtin]
fn thread_detach(m: &mut Machine, id: ThreadId) -> Outcome {
    life(m, id).is_detached = true;
    if life(m, id).is_over {
        forget(m, id);
    }
    Ok(true)
}

/// thread_exit(+Term).
///
/// Ends the running thread with the status `exited(Term)`, after its cleanup goals.
#[builtin]
fn thread_exit(m: &mut Machine, term: Cell) -> Outcome {
    let (id, status) = (m.threads.current, m.term("exited", &[term]));
    if id == ThreadId::MAIN {
        return Err(Error::permission("exit", "thread", "main").because("halt/0 ends the program"));
    }
    life(m, id).status = Some(m.record(status));
    Err(Fault::Interrupted.into())
}

/// thread_signal(+Thread, :Goal) is det.
///
/// Has Thread run Goal between two of its own goals. An exception from Goal is thrown there.
///
///     ?- thread_create((repeat, fail), _T), thread_signal(_T, throw(stop)), thread_join(_T, Status).
///        Status = exception(stop).
#[builtin]
fn thread_signal(m: &mut Machine, thread: Cell, goal: Qualified) -> Outcome {
    let id = ThreadId::decode(m, thread)?;
    goal.term.as_callable().ok_or_else(|| Error::expected("callable", goal.term))?;
    let goal = goal.whole(m);
    let goal = m.parcel(goal)?;
    if life(m, id).status.is_some() {
        return Err(Error::existence("thread", thread).because("it has ended"));
    }
    m.threads.signal(id, Instant::now(), goal);
    m.run_signals().map(|_| true)
}

/// sig_atomic(:Goal) is semidet.
///
/// As once/1, but signals and alarms wait until Goal has ended.
#[builtin]
fn sig_atomic(m: &mut Machine, goal: Qualified) -> Outcome {
    let goal = goal.whole(m);
    m.run_signals()?;
    m.holding_signals(|m| m.once(goal))
}

#[builtin(name = "$expects_signals")]
fn expects_signals(m: &mut Machine) -> Outcome {
    Ok(m.threads.is_eventful())
}

/// `Name-Property` for one thread, or for all.
#[builtin(name = "$thread_facts")]
fn thread_facts(m: &mut Machine, thread: VarOr<ThreadId>, pairs: Cell) -> Outcome {
    let ids: Vec<_> =
        thread.value.map_or_else(|| lives(m).all.keys().copied().collect(), |id| vec![id]);
    let mut all = Vec::new();
    for id in ids {
        let Life { name, is_detached, ref status, .. } = *life(m, id);
        let status = status.clone().map(|it| it.load(&mut m.heap));
        all.push((name, "id", Cell::count(id.0 + 1)));
        all.extend(is_alias(m, name).then_some((name, "alias", name.into())));
        all.push((name, "status", status.unwrap_or_else(|| m.term("running", &[]))));
        all.push((name, "detached", if is_detached { Cell::TRUE } else { atoms::FALSE.into() }));
        all.push((name, "engine", atoms::FALSE.into()));
    }
    let all = facts(m, all);
    m.unify(pairs, all)
}
