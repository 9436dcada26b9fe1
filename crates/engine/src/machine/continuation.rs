//! Delimited continuations: reset/3 and shift/1.
//!
//! reset/3 calls its goal under a marked frame. shift/1 turns the frames above that one into terms
//! `'$frame'(Site, LiveTerm…)`, which can be copied, stored and called any number of times.

use super::stacks::choice_at;
use super::{Machine, stubs};
use crate::database::Address;
use crate::error::{Error, Outcome, Part, Result};
use crate::term::Cell;

impl Machine {
    /// Makes a `control` built-in call a goal that can shift to it.
    pub(crate) fn reset(&mut self, goal: Cell, ball: Cell, rest: Cell) -> Outcome {
        self.push_reset_frame(ball, rest);
        self.continue_as(goal)
    }

    pub(super) fn push_reset_frame(&mut self, ball: Cell, rest: Cell) {
        let slots = [Cell::count(4), ball, rest, Cell::count(self.bags.depth())];
        let frame = self.push_frame(slots.len(), self.continuation);
        slots.into_iter().enumerate().for_each(|(slot, cell)| frame.set(slot, cell));
        self.continuation = stubs().reset;
    }

    /// The goal of reset/3 has ended without shifting.
    pub(super) fn leave_reset(&mut self) -> Address {
        let rest = self.frame.get(2);
        self.pop_frame();
        if self.heap.unify(rest, Cell::small(0)) { stubs().proceed } else { self.fail() }
    }

    /// Makes a `control` built-in return from the nearest reset/3 that takes the ball.
    pub(crate) fn shift(&mut self, ball: Cell) -> Outcome {
        let unmatched =
            |why| Error::of("existence_error", ["reset".into(), ball.into()]).because(why);
        let bottom = choice_at(self.query_base).protected;
        let mut walk = self.walk_continuation();
        let (mut captured, mut guarded) = (Vec::new(), 0);
        while walk.frame > bottom {
            let frame = walk.frame;
            if walk.continuation == stubs().reset && self.try_unifying(frame.get(1), ball, true)? {
                if frame.get(3) != Cell::count(self.bags.depth()) {
                    return Err(unmatched("a continuation cannot reach through findall/3"));
                }
                // Frames come back one at a time, but a reset or catch must be under those it
                // guards.
                if guarded > 1 {
                    let together = self.term("$frames", &captured[..guarded]);
                    captured.splice(..guarded, [together]);
                }
                let frames = self.heap.list(&captured);
                let rest = self.term("call_continuation", &[frames]);
                // Their choice points remain, but the goals of these catch/3 calls have been left.
                walk.exits.iter().for_each(|&exited| self.heap.bind(exited, Cell::TRUE));
                self.frame = frame;
                self.pop_frame();
                return self.unify(frame.get(2), rest);
            }
            let (is_reset, catches) = (walk.continuation == stubs().reset, walk.exits.len());
            let mut arguments = vec![Cell::NIL];
            let site = self.capture_frame(&mut walk, &mut arguments).ok_or_else(|| {
                unmatched("a continuation cannot reach through a tabled or woken goal")
            })?;
            arguments[0] = Cell::count(site);
            captured.push(self.term("$frame", &arguments));
            if is_reset || walk.exits.len() > catches {
                guarded = captured.len();
            }
        }
        let reset = Part::Compound("/", vec!["reset".into(), Cell::count(3).into()]);
        Err(Error::of("existence_error", [reset, ball.into()])
            .because("no reset/3 takes this ball"))
    }

    /// Makes a `control` built-in go on with a captured frame or group of them, and then return.
    pub(crate) fn resume_frame(&mut self, captured: Cell) -> Outcome {
        let group = self.atom("$frames");
        match captured.as_compound().filter(|compound| compound.name() == group) {
            Some(frames) => frames.arguments().rev().try_for_each(|it| self.push_captured(it))?,
            None => self.push_captured(captured)?,
        }
        Ok(true)
    }

    fn push_captured(&mut self, captured: Cell) -> Result<()> {
        let malformed = || Error::expected("continuation", captured);
        let parts = captured.as_compound().map(|compound| compound.raw_arguments());
        let (site, terms) = parts.and_then(<[Cell]>::split_first).ok_or_else(malformed)?;
        let site = site.as_small().ok_or_else(malformed)? as usize;
        if self.sites.terms_of(site) != Some(terms.len()) {
            return Err(malformed());
        }
        self.rebuild_frame(site, terms);
        Ok(())
    }
}
