//! Who must hear of a change to a variable, and which propagators are waiting to run.
//!
//! Disequalities are the commonest constraints and the simplest, so they have no propagators:
//! when a variable is fixed, the solver walks its `differences` and `groups` directly.

use crate::store::{BOUNDS, Events, Outcome, Store, Var};
use knave_number::IBig;
use std::collections::VecDeque;

/// Cheaper propagators run first.
#[derive(Clone, Copy)]
pub(crate) enum Cost {
    Constant,
    Linear,
    Global,
}

#[derive(Clone, Copy)]
struct Watch {
    propagator: u32,
    events: Events,
}

/// When the owner is fixed to `value`, `other` loses `value + base + i` for each bit `i` of `mask`.
#[derive(Clone, Copy)]
struct Difference {
    other: Var,
    base: i64,
    mask: u64,
}

#[derive(Clone, Default)]
struct Listeners {
    watches: Vec<Watch>,
    differences: Vec<Difference>,
    /// Ranges of `members` in which all variables differ.
    groups: Vec<(u32, u32)>,
}

#[derive(Clone, Copy)]
struct State {
    /// The events that the propagator cares for now; none once it has retired.
    interest: Events,
    /// Its interest, or nothing while it is queued or running.
    open: Events,
    cost: Cost,
}

#[derive(Clone, Copy)]
enum Undo {
    Watch(Var),
    Difference(Var),
    DifferenceMask(Var, u8),
    Group(Var),
    Interest(u32, Events),
}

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
    queues: [VecDeque<u32>; 3],
    undo: Vec<Undo>,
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
    pub fn wake(&mut self, var: Var, events: Events) {
        let Some(listeners) = self.listeners.get(var.index()) else { return };
        for watch in &listeners.watches {
            let state = &mut self.states[watch.propagator as usize];
            if watch.events & events & state.open != 0 {
                state.open = 0;
                self.queues[state.cost as usize].push_back(watch.propagator);
            }
        }
    }

    /// Enforces the disequalities of `var`, which has just been fixed.
    #[inline]
    pub fn exclude(&self, store: &mut Store, var: Var) -> Outcome {
        let Some(listeners) = self.listeners.get(var.index()) else { return Ok(()) };
        let Some(value) = store.value(var) else { return self.exclude_big(store, var) };
        for difference in &listeners.differences {
            store.remove_window(difference.other, value + difference.base, difference.mask)?;
        }
        for &(start, end) in &listeners.groups {
            for &other in &self.members[start as usize..end as usize] {
                if other != var {
                    store.remove(other, value)?;
                }
            }
        }
        Ok(())
    }

    #[cold]
    fn exclude_big(&self, store: &mut Store, var: Var) -> Outcome {
        let Some(value) = store.exact_value(var) else { return Ok(()) };
        let listeners = &self.listeners[var.index()];
        for difference in &listeners.differences {
            for place in crate::store::ones(difference.mask) {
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

    /// The cheapest waiting propagator. It hears nothing until it is reopened.
    #[inline]
    pub fn next(&mut self) -> Option<u32> {
        self.queues.iter_mut().find_map(VecDeque::pop_front)
    }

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
