//! Delimited continuations: reset/3 and shift/1.
//!
//! reset/3 calls its goal under a marked frame. shift/1 turns the frames above that one into terms
//! `'$frame'(Site, LiveSlot…)`, where the site numbers a continuation whose code is then kept for
//! good. Those terms can be copied, stored and called any number of times. As in SWI-Prolog, a
//! resumed continuation's cuts reach no further back than its call.

use super::code::{Address, Code, LiveSet};
use super::stacks::{choice_at, level};
use super::{Machine, stubs};
use crate::error::{Error, Outcome};
use crate::term::{Cell, tag};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A continuation, with the live slots that hold terms and those that hold choice points.
struct Site {
    continuation: Address,
    terms: Vec<usize>,
    levels: Vec<usize>,
    code: Option<Arc<Code>>,
}

#[derive(Default)]
pub struct Sites {
    all: Vec<Site>,
    numbers: FxHashMap<Address, usize>,
}

impl Sites {
    /// The code that captured frames keep alive, which may mention atoms that nothing else does.
    pub(super) fn words(&self) -> impl Iterator<Item = &u64> {
        self.all.iter().flat_map(|site| &site.code).flat_map(|code| code.words())
    }
}

impl Machine {
    /// Makes a `control` built-in call a goal that can shift to it.
    pub(crate) fn reset(&mut self, goal: Cell, ball: Cell, rest: Cell) -> Outcome {
        let frame = self.push_frame(3, self.continuation);
        [Cell::count(3), ball, rest]
            .into_iter()
            .enumerate()
            .for_each(|(slot, cell)| frame.set(slot, cell));
        self.continuation = stubs().reset;
        self.continue_as(goal)
    }

    /// The goal of reset/3 has ended without shifting.
    pub(super) fn leave_reset(&mut self) -> Address {
        let rest = self.frame.get(2);
        self.pop_frame();
        if self.heap.unify(rest, Cell::small(0)) { stubs().proceed } else { self.fail() }
    }

    /// Makes a `control` built-in return from the nearest reset/3 that takes the ball.
    pub(crate) fn shift(&mut self, ball: Cell) -> Outcome {
        let bottom = choice_at(self.query_base).protected;
        let (mut frame, mut continuation) = (self.frame, self.continuation);
        let mut captured = Vec::new();
        while frame > bottom {
            if continuation == stubs().reset && self.try_unifying(frame.get(1), ball, true)? {
                let frames = self.heap.list(&captured);
                let rest = self.term("call_continuation", &[frames]);
                self.frame = frame;
                self.pop_frame();
                return self.unify(frame.get(2), rest);
            }
            let site = self.site_of(continuation, |slot| frame.get(slot));
            let terms = self.continuations.all[site].terms.iter().map(|&slot| frame.get(slot));
            let arguments: Vec<_> = std::iter::once(Cell::count(site)).chain(terms).collect();
            captured.push(self.term("$frame", &arguments));
            if continuation != stubs().reset
                && LiveSet::before(continuation) == LiveSet::WHOLE_FRAME
            {
                return Err(Error::permission("shift", "attribute_hook", ball));
            }
            (frame, continuation) = (frame.parent(), frame.continuation());
        }
        Err(Error::of(
            "existence_error",
            [
                crate::error::Part::Compound("/", vec!["reset".into(), Cell::count(3).into()]),
                ball.into(),
            ],
        )
        .because("No matching reset/1 call"))
    }

    fn site_of(&mut self, continuation: Address, slot: impl Fn(usize) -> Cell) -> usize {
        if let Some(&number) = self.continuations.numbers.get(&continuation) {
            return number;
        }
        let mut live = Vec::new();
        match LiveSet::before(continuation) {
            LiveSet::WHOLE_FRAME => live.extend([1, 2]),
            set => set.for_each(|member| live.push(member)),
        }
        let (levels, terms) = live.into_iter().partition(|&live| slot(live).has_tag(tag::HEADER));
        let code =
            self.database.code_at(continuation).or_else(|| self.shapes.code_at(continuation));
        let Sites { all, numbers } = &mut self.continuations;
        numbers.insert(continuation, all.len());
        all.push(Site { continuation, terms, levels, code });
        all.len() - 1
    }

    /// Makes a `control` built-in go on with one captured frame, and then return.
    pub(crate) fn resume_frame(&mut self, captured: Cell) -> Outcome {
        let malformed = || Error::expected("continuation", captured);
        let parts =
            captured.as_compound().filter(|parts| parts.arity() > 0).ok_or_else(malformed)?;
        let number = parts.argument(0).as_small().ok_or_else(malformed)? as usize;
        let site = self.continuations.all.get(number).ok_or_else(malformed)?;
        let continuation = site.continuation;
        let is_reset = continuation == stubs().reset;
        let is_whole = LiveSet::before(continuation) == LiveSet::WHOLE_FRAME;
        if site.terms.len() != parts.arity() - 1 || is_whole && !is_reset {
            return Err(malformed());
        }
        let slots = if is_reset { 3 } else { Machine::slots_before(continuation) };
        let frame = self.push_frame(slots, self.continuation);
        if is_reset {
            frame.set(0, Cell::count(3));
        }
        let site = &self.continuations.all[number];
        site.terms
            .iter()
            .zip(parts.arguments().skip(1))
            .for_each(|(&slot, term)| frame.set(slot, term));
        site.levels.iter().for_each(|&slot| frame.set(slot, level(self.choice)));
        self.continuation = continuation;
        Ok(true)
    }
}
