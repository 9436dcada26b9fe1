//! For `why`: finds a minimal set of conflicting constraints with the solver's clause learning.

use super::{outcome, settle, solver};
use crate::error::{Error, Outcome, Result};
use crate::machine::{Argument, Items, Machine};
use crate::term::{Cell, atoms};
use knave_host::Instant;
use knave_macros::builtin;
use knave_solver::{Suspects, Verdict};
use std::time::Duration;

/// `Group-Goal`: a goal that posts constraints, and the number of those that it belongs with.
pub(super) struct Suspect {
    pub group: usize,
    pub goal: Cell,
}

impl Argument for Suspect {
    fn decode(m: &mut Machine, term: Cell) -> Result<Suspect> {
        let [group, goal] =
            term.unpack(atoms::MINUS).ok_or_else(|| Error::expected("pair", term))?;
        Ok(Suspect { group: usize::decode(m, group)?, goal })
    }
}

pub(super) enum Gathered {
    All(Box<Suspects>),
    /// The one at this position cannot hold by itself.
    Impossible(usize),
    /// The background cannot hold, or time has run out.
    Nothing,
}

fn is_over(m: &Machine, deadline: Option<Instant>) -> bool {
    m.limits.should_stop() || deadline.is_some_and(|deadline| Instant::now() >= deadline)
}

/// Posts each goal by itself, and gives its constraints to the learner.
pub(super) fn gather(
    m: &mut Machine,
    all: &[Suspect],
    deadline: Option<Instant>,
) -> Result<Gathered> {
    solver(m);
    if !outcome(settle(m))? {
        return Ok(Gathered::Nothing);
    }
    let room = m.bytes_left();
    let mut suspects = Suspects::new(&m.constraints.solver, room, &mut || is_over(m, deadline));
    for (position, &Suspect { group, goal }) in all.iter().enumerate() {
        let can_hold = m.scratch(|m| {
            if !m.once(goal)? {
                return Ok(false);
            }
            // Posting may have put off some of its propagation.
            solver(m).catch_up();
            let can_hold = outcome(settle(m))?;
            if can_hold {
                suspects.add_to_group(&m.constraints.solver, group, &mut || is_over(m, deadline));
            }
            Ok(can_hold)
        })?;
        if !can_hold {
            return Ok(Gathered::Impossible(position));
        } else if deadline.is_some() && is_over(m, deadline) {
            return m.poll().map(|()| Gathered::Nothing);
        }
    }
    Ok(Gathered::All(Box::new(suspects)))
}

fn judge(m: &mut Machine, all: &[Suspect], time: Duration) -> Result<Verdict> {
    let deadline = Instant::now().checked_add(time);
    let verdict = match gather(m, all, deadline)? {
        Gathered::All(suspects) => suspects.minimal_conflict(&mut || is_over(m, deadline)),
        Gathered::Impossible(only) => Verdict::Conflict { members: vec![only], is_minimal: true },
        Gathered::Nothing => Verdict::Unknown,
    };
    m.poll().map(|()| verdict)
}

/// '$fd_minimal_conflict'(+Suspects, +Seconds, -Verdict) is det.
///
/// Suspects are Group-Goal, on variables that all have finite domains, which are the background.
/// Verdict is `satisfiable`, `unknown`, or conflict(Positions, IsMinimal), counting from 1.
#[builtin(name = "$fd_minimal_conflict")]
fn minimal_conflict(m: &mut Machine, all: Items<Suspect>, time: Duration, found: Cell) -> Outcome {
    let verdict = match judge(m, &all.0, time)? {
        // With no member, the fault is in constraints of the caller's own.
        Verdict::Conflict { members, is_minimal } if !members.is_empty() => {
            let positions = members.into_iter().map(|member| Cell::count(member + 1));
            let positions = m.heap.list_from(positions, Cell::NIL);
            let is_minimal = if is_minimal { atoms::TRUE } else { atoms::FALSE };
            m.term("conflict", &[positions, is_minimal.into()])
        }
        Verdict::Satisfiable => m.term("satisfiable", &[]),
        _ => m.term("unknown", &[]),
    };
    m.unify(found, verdict)
}
