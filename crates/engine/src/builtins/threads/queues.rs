//! Message queues. Each thread has one under its own name.

use super::{facts, is_alias, lives, name_for, wait_for};
use crate::machine::Awaited;
use crate::machine::prelude::*;
use crate::term::{Key, Record};
use knave_host::Instant;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::time::Duration;

#[derive(Default)]
struct Queue {
    /// Oldest first, each with a number that grows.
    messages: VecDeque<(usize, Record)>,
    most: Option<usize>,
    is_threads: bool,
}

#[derive(Default)]
struct Queues {
    all: FxHashMap<Atom, Queue>,
    /// How many queues and messages there have been.
    made: usize,
}

impl State for Queues {
    fn forget_unless(&mut self, is_kept: &dyn Fn(Atom) -> bool) {
        self.all.retain(|&name, _| is_kept(name));
    }
}

pub(super) fn add_for_thread(m: &mut Machine, name: Atom) {
    m.states.get_mut::<Queues>().all.insert(name, Queue { is_threads: true, ..Queue::default() });
}

pub(super) fn exists(m: &Machine, name: Atom) -> bool {
    m.states.get::<Queues>().all.contains_key(&name)
}

pub(super) fn remove(m: &mut Machine, name: Atom) {
    m.states.get_mut::<Queues>().all.remove(&name);
    m.threads.notify(Awaited::Queue(name));
}

/// The name of a queue, which may have been destroyed.
#[derive(Clone, Copy)]
struct Name(Atom);

impl Argument for Name {
    fn decode(m: &mut Machine, term: Cell) -> Result<Name> {
        match lives::find(m, term) {
            Some(thread) => Ok(Name(lives::name_of(m, thread))),
            None => term.as_atom().map(Name).ok_or_else(|| Error::expected("message_queue", term)),
        }
    }
}

fn queue(m: &mut Machine, Name(name): Name) -> Result<&mut Queue> {
    let found = m.states.get_mut::<Queues>().all.get_mut(&name);
    found.ok_or_else(|| Error::existence("message_queue", name))
}

/// `most` is 0 for no limit.
#[builtin(name = "$queue_create")]
fn create(m: &mut Machine, name: VarOr<Atom>, most: usize) -> Outcome {
    if lives::find(m, name.term).is_some() || name.value.is_some_and(|alias| exists(m, alias)) {
        return Err(Error::permission("create", "message_queue", name.term));
    }
    let number = m.states.get::<Queues>().made + 1;
    let atom = name_for(m, &name, "message_queue", number);
    if is_alias(m, atom) {
        m.atoms.pin(atom);
    }
    let queues = m.states.get_mut::<Queues>();
    queues.made = number;
    queues.all.insert(atom, Queue { most: (most > 0).then_some(most), ..Queue::default() });
    m.unify(name.term, atom)
}

/// message_queue_destroy(+Queue) is det.
///
/// Removes a queue and its messages. A thread that is waiting for it gets an error.
#[builtin]
fn message_queue_destroy(m: &mut Machine, name: Name) -> Outcome {
    if queue(m, name)?.is_threads {
        return Err(Error::permission("destroy", "thread_message_queue", name.0));
    }
    remove(m, name.0);
    Ok(true)
}

fn has_messages(m: &Machine, name: Atom) -> bool {
    m.states.get::<Queues>().all.get(&name).is_some_and(|queue| !queue.messages.is_empty())
}

fn send(m: &mut Machine, name: Name, term: Cell, until: Option<Instant>) -> Outcome {
    let message = m.parcel(term)?;
    let has_room = |queue: &mut Queue| queue.most.is_none_or(|most| queue.messages.len() < most);
    if wait_for(
        m,
        Awaited::Queue(name.0),
        until,
        |m| has_messages(m, name.0),
        |m| Ok(has_room(queue(m, name)?).then_some(())),
    )?
    .is_none()
    {
        return Ok(false);
    }
    let queues = m.states.get_mut::<Queues>();
    queues.made += 1;
    let number = queues.made;
    queue(m, name)?.messages.push_back((number, message));
    m.threads.notify_next(Awaited::Queue(name.0), None);
    Ok(true)
}

/// thread_send_message(+Queue, +Term) is det.
///
/// Adds a copy of Term to a queue, or to that of a thread. It waits while the queue is full.
#[builtin]
fn thread_send_message(m: &mut Machine, name: Name, term: Cell) -> Outcome {
    send(m, name, term, None)
}

#[builtin(name = "$send_within")]
fn send_within(m: &mut Machine, name: Name, term: Cell, time: Duration) -> Outcome {
    send(m, name, term, Some(Instant::now() + time))
}

/// Unifies `pattern` with the oldest message that fits and is numbered `next` or more, and returns
/// that one's position. `next` moves past those that do not fit.
fn find(m: &mut Machine, name: Name, pattern: Cell, next: &mut usize) -> Result<Option<usize>> {
    let position = |queue: &Queue, number| queue.messages.partition_point(|it| it.0 < number);
    let (wanted, wrapper) =
        (Key::of(pattern), Key::of(m.heap.skeleton(Functor::new(atoms::CONSTRAINED, 2))));
    loop {
        let messages = queue(m, name)?;
        let Some((number, message)) = messages.messages.get(position(messages, *next)).cloned()
        else {
            return Ok(None);
        };
        *next = number + 1;
        if wanted.is_some() && ![None, wanted, wrapper].contains(&message.key(0)) {
            continue;
        }
        let mut place = None;
        m.tentatively(|m| {
            let term = m.unwrap_parcel(&message)?;
            if m.try_unifying(pattern, term, true)? {
                // A goal that this woke may have let another thread take the message.
                let queue = queue(m, name)?;
                place = Some(position(queue, number));
                place.take_if(|at| queue.messages.get(*at).is_none_or(|it| it.0 != number));
            }
            Ok(place.is_some())
        })?;
        if place.is_some() {
            return Ok(place);
        }
    }
}

fn receive(m: &mut Machine, name: Name, pattern: Cell, until: Option<Instant>) -> Outcome {
    let mut next = 0;
    let found = wait_for(
        m,
        Awaited::Queue(name.0),
        until,
        |m| has_messages(m, name.0),
        |m| find(m, name, pattern, &mut next),
    )?;
    let Some(position) = found else { return Ok(false) };
    let queue = queue(m, name)?;
    let was_full = queue.most == Some(queue.messages.len());
    queue.messages.remove(position);
    if was_full {
        m.threads.notify(Awaited::Queue(name.0));
    }
    Ok(true)
}

fn own_queue(m: &mut Machine) -> Name {
    Name(lives::name_of(m, m.threads.current))
}

/// thread_get_message(?Term) is det.
///
/// Takes the oldest message of the running thread that unifies with Term, and waits if there is none.
///
///     ?- thread_create(thread_send_message(main, hello(you)), _T), thread_get_message(hello(Who)),
///        thread_join(_T).
///        Who = you.
#[builtin]
fn thread_get_message(m: &mut Machine, pattern: Cell) -> Outcome {
    let name = own_queue(m);
    receive(m, name, pattern, None)
}

/// thread_get_message(+Queue, ?Term) is det.
///
/// The same for any queue.
#[builtin(name = "thread_get_message")]
fn get_message_from(m: &mut Machine, name: Name, pattern: Cell) -> Outcome {
    receive(m, name, pattern, None)
}

#[builtin(name = "$receive_within")]
fn receive_within(m: &mut Machine, name: Name, pattern: Cell, time: Duration) -> Outcome {
    receive(m, name, pattern, Some(Instant::now() + time))
}

/// thread_peek_message(?Term) is semidet.
///
/// A message of the running thread unifies with Term. It stays in the queue.
#[builtin]
fn thread_peek_message(m: &mut Machine, pattern: Cell) -> Outcome {
    let name = own_queue(m);
    peek_message_in(m, name, pattern)
}

/// thread_peek_message(+Queue, ?Term) is semidet.
///
/// The same for any queue.
#[builtin(name = "thread_peek_message")]
fn peek_message_in(m: &mut Machine, name: Name, pattern: Cell) -> Outcome {
    Ok(find(m, name, pattern, &mut 0)?.is_some())
}

/// `Name-Property` for one queue, or for all but those of threads.
#[builtin(name = "$queue_facts")]
fn queue_facts(m: &mut Machine, wanted: VarOr<Name>, pairs: Cell) -> Outcome {
    let all =
        m.states.get::<Queues>().all.iter().filter(|it| !it.1.is_threads).map(|it| Name(*it.0));
    let names: Vec<_> = wanted.value.map_or_else(|| all.collect(), |name| vec![name]);
    let mut all = Vec::new();
    for name @ Name(atom) in names {
        all.extend(is_alias(m, atom).then_some((atom, "alias", atom.into())));
        let queue = queue(m, name)?;
        all.push((atom, "size", Cell::count(queue.messages.len())));
        all.extend(queue.most.map(|most| (atom, "max_size", Cell::count(most))));
    }
    let all = facts(m, all);
    m.unify(pairs, all)
}
