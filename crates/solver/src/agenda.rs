//! Each variable's watch lists, and the queue of propagators that are waiting to run.
//!
//! Disequalities are the commonest constraints and the simplest, so they have no propagators: when
//! a variable is fixed, the solver walks its `differences` and `groups` directly.

use crate::store::{BOUNDS, Events, FIXED, Outcome, Store, Var, ones};
use knave_number::IBig;
use std::collections::VecDeque;

/// Cheaper propagators run first.
#[derive(Clone, Copy)]
pub(crate) enum Cost {
    Constant,
    Linear,
    Global,
}

/// An entry in a watch list: one of `events` wakes the propagator.
#[derive(Clone, Copy)]
struct Watch {
    propagator: u32,
    events: Events,
}

/// Wakes the propagator only when the watched variable is fixed or has lost `value`.
#[derive(Clone, Copy)]
struct ValueWatch {
    propagator: u32,
    value: i64,
}

/// Up to 64 disequalities with another variable. When this one is fixed to `value`, `other` loses
/// `value + base + i` for each bit `i` of `mask`.
#[derive(Clone, Copy)]
struct Difference {
    other: Var,
    base: i64,
    mask: u64,
}

/// The watch lists of one variable.
#[derive(Clone, Default)]
struct Listeners {
    watches: Vec<Watch>,
    value_watches: Vec<ValueWatch>,
    differences: Vec<Difference>,
    /// The `all_different` constraints that it is in, as ranges of `Agenda::members`.
    groups: Vec<(u32, u32)>,
}

/// What the agenda knows of one propagator.
#[derive(Clone, Copy)]
struct State {
    /// The events that may wake it. None once it is retired, because its constraint is entailed.
    interest: Events,
    /// The events that wake it now: its `interest`, or none while it is queued or running.
    open: Events,
    cost: Cost,
}

/// An entry on the agenda's trail.
#[derive(Clone, Copy)]
enum Undo {
    Watch(Var),
    ValueWatch(Var),
    Difference(Var),
    DifferenceMask(Var, u8),
    Group(Var),
    Interest(u32, Events),
}

/// How long the agenda's stacks were when a decision level began.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    undo: usize,
    members: usize,
}

#[derive(Clone, Default)]
pub(crate) struct Agenda {
    /// By variable. Entries outlive their variables, so that their buffers are used again.
    listeners: Vec<Listeners>,
    members: Vec<Var>,
    states: Vec<State>,
    /// One for each [`Cost`].
    queues: [VecDeque<u32>; 3],
    undo: Vec<Undo>,
}

/// Visits the items that pass `test`, which should have no branches. Which items pass is hard to
/// predict, so finding them first, as bits, saves a mispredicted branch for most of them.
#[inline(always)]
fn each_passing<Item, Context: ?Sized>(
    items: &[Item],
    context: &mut Context,
    test: impl Fn(&Context, &Item) -> bool,
    mut visit: impl FnMut(&mut Context, &Item) -> Outcome,
) -> Outcome {
    for chunk in items.chunks(64) {
        let mark = |bits: u64, item| bits << 1 | u64::from(test(context, item));
        for place in ones(chunk.iter().rfold(0, mark)) {
            visit(context, &chunk[place])?;
        }
    }
    Ok(())
}

impl Agenda {
    fn listeners(&mut self, var: Var) -> &mut Listeners {
        if self.listeners.len() <= var.index() {
            self.listeners.resize_with(var.index() + 1, Listeners::default);
        }
        &mut self.listeners[var.index()]
    }

    /// Registers the next propagator and queues it.
    pub fn add(&mut self, cost: Cost, interest: Events) -> u32 {
        let propagator = self.states.len() as u32;
        self.states.push(State { interest: interest | BOUNDS, open: 0, cost });
        self.queues[cost as usize].push_back(propagator);
        propagator
    }

    pub fn watch(&mut self, propagator: u32, var: Var, events: Events) {
        self.listeners(var).watches.push(Watch { propagator, events });
        self.undo.push(Undo::Watch(var));
    }

    pub fn watch_value(&mut self, propagator: u32, var: Var, value: i64) {
        self.listeners(var).value_watches.push(ValueWatch { propagator, value });
        self.undo.push(Undo::ValueWatch(var));
    }

    /// Makes `other` differ from `var + offset` once `var` is fixed.
    pub fn add_difference(&mut self, var: Var, other: Var, offset: i64) {
        let differences = &mut self.listeners(var).differences;
        // Models often keep a pair apart in several ways at once, and one mask does them all.
        let undo = match differences.last_mut() {
            Some(last) if last.other == other && (0..64).contains(&(offset - last.base)) => {
                let place = (offset - last.base) as u8;
                if last.mask >> place & 1 != 0 {
                    return;
                }
                last.mask |= 1 << place;
                Undo::DifferenceMask(var, place)
            }
            _ => {
                differences.push(Difference { other, base: offset - 32, mask: 1 << 32 });
                Undo::Difference(var)
            }
        };
        self.undo.push(undo);
    }

    /// Makes `vars`, which are distinct and not fixed, all differ.
    pub fn add_group(&mut self, vars: &[Var]) {
        let start = self.members.len() as u32;
        self.members.extend_from_slice(vars);
        for &var in vars {
            self.listeners(var).groups.push((start, start + vars.len() as u32));
            self.undo.push(Undo::Group(var));
        }
    }

    /// Queues the propagators that wait for one of `events` on `var`.
    #[inline]
    pub fn wake(&mut self, store: &Store, var: Var, events: Events) {
        let Some(listeners) = self.listeners.get(var.index()) else { return };
        let queues = &mut self.queues;
        let mut queue = |states: &mut [State], propagator: u32| {
            let state = &mut states[propagator as usize];
            if std::mem::take(&mut state.open) != 0 {
                queues[state.cost as usize].push_back(propagator);
            }
            Ok(())
        };
        let _ = each_passing(
            &listeners.watches,
            &mut self.states[..],
            |states, watch| watch.events & events & states[watch.propagator as usize].open != 0,
            |states, watch| queue(states, watch.propagator),
        );
        for watch in &listeners.value_watches {
            if self.states[watch.propagator as usize].open != 0
                && (events & FIXED != 0 || !store.contains(var, watch.value))
            {
                let _ = queue(&mut self.states, watch.propagator);
            }
        }
    }

    /// Enforces the disequalities of `var`, which has just been fixed.
    #[inline]
    pub fn exclude(&self, store: &mut Store, var: Var) -> Outcome {
        let Some(listeners) = self.listeners.get(var.index()) else { return Ok(()) };
        let Some(value) = store.value(var) else { return self.exclude_big(store, var) };
        each_passing(
            &listeners.differences,
            store,
            |store, it| store.may_meet_window(it.other, value + it.base, it.mask),
            |store, it| store.remove_window(it.other, value + it.base, it.mask),
        )?;
        for &(start, end) in &listeners.groups {
            each_passing(
                &self.members[start as usize..end as usize],
                store,
                |store, &other| (other != var) & store.may_contain(other, value),
                |store, &other| store.remove(other, value),
            )?;
        }
        Ok(())
    }

    #[cold]
    fn exclude_big(&self, store: &mut Store, var: Var) -> Outcome {
        let Some(value) = store.exact_value(var) else { return Ok(()) };
        let listeners = &self.listeners[var.index()];
        for difference in &listeners.differences {
            for place in ones(difference.mask) {
                let offset = IBig::from(difference.base + place as i64);
                store.remove_exactly(difference.other, &value + offset)?;
            }
        }
        for &(start, end) in &listeners.groups {
            let others = self.members[start as usize..end as usize].iter();
            for &other in others.filter(|&&other| other != var) {
                store.remove_exactly(other, value.clone())?;
            }
        }
        Ok(())
    }

    /// Takes the cheapest propagator off the queue. Nothing wakes it until [`Agenda::reopen`].
    #[inline]
    pub fn next(&mut self) -> Option<u32> {
        self.queues.iter_mut().find_map(VecDeque::pop_front)
    }

    pub fn is_idle(&self) -> bool {
        self.queues.iter().all(VecDeque::is_empty)
    }

    /// Whether any propagator, even a retired one, is on a watch list of `var`.
    pub fn is_watched(&self, var: Var) -> bool {
        let listeners = self.listeners.get(var.index());
        listeners.is_some_and(|it| !it.watches.is_empty() || !it.value_watches.is_empty())
    }

    /// Has these propagators run next, in this order, whether or not they are waiting.
    pub fn run_first(&mut self, propagators: impl DoubleEndedIterator<Item = u32>) {
        for propagator in propagators.rev() {
            if !self.is_retired(propagator) {
                self.states[propagator as usize].open = 0;
                self.queues[0].push_front(propagator);
            }
        }
    }

    /// Lets events wake a propagator again, after it has run.
    #[inline]
    pub fn reopen(&mut self, propagator: u32) {
        let state = &mut self.states[propagator as usize];
        state.open = state.interest;
    }

    #[inline]
    pub fn set_interest(&mut self, propagator: u32, interest: Events) {
        let old = std::mem::replace(&mut self.states[propagator as usize].interest, interest);
        if old != interest {
            self.undo.push(Undo::Interest(propagator, old));
        }
    }

    pub fn is_retired(&self, propagator: u32) -> bool {
        self.states[propagator as usize].interest == 0
    }

    pub fn mark(&self) -> Mark {
        Mark { undo: self.undo.len(), members: self.members.len() }
    }

    /// Goes back to `mark`, when there were `propagators` and none was queued.
    pub fn restore(&mut self, mark: Mark, propagators: usize) {
        while let Some(propagator) = self.next() {
            self.reopen(propagator);
        }
        for undo in self.undo.drain(mark.undo..).rev() {
            match undo {
                Undo::Watch(var) => drop(self.listeners[var.index()].watches.pop()),
                Undo::ValueWatch(var) => drop(self.listeners[var.index()].value_watches.pop()),
                Undo::Difference(var) => drop(self.listeners[var.index()].differences.pop()),
                Undo::Group(var) => drop(self.listeners[var.index()].groups.pop()),
                Undo::DifferenceMask(var, place) => {
                    if let Some(last) = self.listeners[var.index()].differences.last_mut() {
                        last.mask &= !(1 << place);
                    }
                }
                Undo::Interest(propagator, interest) => {
                    let state = &mut self.states[propagator as usize];
                    (state.interest, state.open) = (interest, interest);
                }
            }
        }
        self.members.truncate(mark.members);
        self.states.truncate(propagators);
    }
}
