//! Posts a long chain `x1 < x2, x2 < x3, …` in linear time.
//!
//! Each new link lowers the upper bound of every variable before it, so propagating after each
//! would take quadratic time. While links keep coming, those updates are deferred. When anything
//! else happens they go down the chain in one pass. A chain that grows downward is the mirror
//! image.
//!
//! Deferring changes no result, as long as the domains are intervals and only links watch them.
//! Lower bounds are still propagated at once, so if a variable has two values left, so will every
//! variable before it. A deferred update can therefore neither fix a variable nor fail.

use super::{Solver, Undo};
use crate::constraint::Constraint;
use crate::linear::{Linear, Relation};
use crate::store::{BOUNDS, Outcome, Var};
use knave_number::IBig;

/// After a propagation of this many steps, it is worth looking for a chain.
const LONG_PROPAGATION: usize = 2 * super::POLL_INTERVAL as usize;

#[derive(Clone, Default)]
pub(super) struct Chain {
    /// The variables of every chain so far, each after those that its bounds are passed on to.
    pub members: Vec<Var>,
    /// Where those of the current chain start. The others have nothing held back.
    pub start: usize,
    /// Whether it grows at its greater end.
    pub is_rising: bool,
}

/// The lesser and the greater variable, if the constraint only orders two.
fn link_of(constraint: &Constraint) -> Option<[Var; 2]> {
    let Constraint::Linear(Linear { terms, relation: Relation::AtMost, constant }) = constraint
    else {
        return None;
    };
    let [(a, x), (b, y)] = &terms[..] else { return None };
    let (sign, [lesser, greater]) = if a.is_one() { (b, [*x, *y]) } else { (a, [*y, *x]) };
    (*sign == IBig::NEG_ONE && (a + b).is_zero() && x != y && i32::try_from(constant).is_ok())
        .then_some([lesser, greater])
}

impl Solver {
    /// Propagates the bounds that a chain has deferred. Call it before reading bounds or sizes;
    /// which variables are fixed is always up to date.
    pub fn catch_up(&mut self) {
        if self.end_chain() {
            self.propagate(&mut || false).expect("what was held back cannot fail");
        }
    }

    /// Ends the current chain, and queues its deferred updates. False if there was none.
    #[inline]
    pub(crate) fn end_chain(&mut self) -> bool {
        let Chain { members, start, is_rising } = &mut self.chain;
        if *start == members.len() {
            return false;
        }
        members[*start..].iter().rev().for_each(|&var| self.agenda.wake(&self.store, var, BOUNDS));
        self.undo.push(Undo::ChainEnd(members[*start], *is_rising));
        *start = members.len();
        true
    }

    /// After `var` is narrowed: ends the chain, unless `var` is unfixed, unwatched and no member of
    /// it.
    #[inline]
    pub(super) fn end_chain_unless_apart(&mut self, var: Var) {
        if self.chain.start < self.chain.members.len()
            && (!self.is_loose(var) || self.is_fixed(var))
        {
            self.end_chain();
        }
    }

    /// The variable that `constraint` adds to the chain, if it is a link. Otherwise the chain ends.
    #[inline]
    pub(super) fn next_in_chain(&mut self, constraint: &Constraint) -> Option<Var> {
        let is_running = self.chain.start < self.chain.members.len();
        if !is_running && self.last_propagation < LONG_PROPAGATION {
            return None;
        }
        let is_idle = self.agenda.is_idle() && self.store.changed.is_empty();
        let next = link_of(constraint).filter(|_| is_idle).and_then(|[lesser, greater]| {
            let is_rising = if is_running { self.chain.is_rising } else { self.is_loose(greater) };
            let (old, new) = if is_rising { (lesser, greater) } else { (greater, lesser) };
            self.chain.is_rising = is_rising;
            let is_new = self.is_loose(new) && self.has_plain_domain(new);
            (is_new && (self.is_in_chain(old) || self.gather(old))).then_some(new)
        });
        if next.is_none() {
            self.end_chain();
        }
        next
    }

    /// Runs the link that was just installed for `new`. It wakes no other propagator unless it
    /// fixes a variable.
    pub(super) fn extend_chain(&mut self, new: Var) -> Outcome {
        self.join_chain(new);
        if let Some(id) = self.agenda.next() {
            let outcome = self.propagators[id as usize].propagator.propagate(&mut self.store);
            self.agenda.reopen(id);
            outcome?;
        }
        if self.store.changed.iter().any(|&var| self.is_fixed(var)) {
            self.end_chain();
        } else {
            self.store.forget_changes();
        }
        Ok(())
    }

    fn join_chain(&mut self, var: Var) {
        let place = self.chain.members.len() as u32;
        let earlier = self.histories[var.index()].chain_place.replace(place);
        self.chain.members.push(var);
        self.undo.push(Undo::ChainMember(var, earlier));
    }

    fn is_in_chain(&self, var: Var) -> bool {
        self.histories[var.index()].chain_place.is_some_and(|it| it as usize >= self.chain.start)
    }

    /// Whether changing the variable's domain wakes no propagator.
    fn is_loose(&self, var: Var) -> bool {
        !self.agenda.is_watched(var) && !self.is_in_chain(var)
    }

    fn has_plain_domain(&self, var: Var) -> bool {
        self.store.is_narrow(var) && self.store.is_interval(var) && !self.is_fixed(var)
    }

    /// Adds to the chain every variable connected to `first`, if all the constraints between them
    /// are links. It gives up after work in proportion to the last propagation.
    fn gather(&mut self, first: Var) -> bool {
        let mut looks = 8 + 8 * std::mem::take(&mut self.last_propagation);
        let (mut found, mut seen) = (vec![first], std::collections::HashSet::from([first]));
        let mut followed = 0;
        while let Some(&var) = found.get(followed) {
            followed += 1;
            if !self.has_plain_domain(var) {
                return false;
            }
            for id in self.all_constraints_on(var) {
                let Some(left) = looks.checked_sub(1) else { return false };
                looks = left;
                // Disequalities have no propagators, and act only when a variable is fixed.
                if self.posted[id.0 as usize].propagators.is_empty() {
                    continue;
                }
                let Some(ends) = link_of(self.constraint(id)) else { return false };
                let is_new = |&end: &Var| !self.is_fixed(end) && !self.is_in_chain(end);
                found.extend(ends.into_iter().filter(is_new).filter(|&end| seen.insert(end)));
            }
        }
        found.into_iter().rev().for_each(|var| self.join_chain(var));
        true
    }
}
