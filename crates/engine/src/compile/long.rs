//! Conjunctions of thousands of goals, as generated programs have.
//!
//! Compiling costs time and space for each live variable at each call, which is quadratic in such a
//! body. So a long run of goals is built as a term instead, and run by call/1. The term is split in
//! halves recursively, so that call/1 compiles only one small shape.

use crate::database::is_control;
use crate::term::{Cell, Functor, Heap, atoms};

/// The most goals without a cut among them that are compiled one by one.
const LONGEST_RUN: usize = 1000;

/// The goals of an acyclic conjunction, in order.
pub fn conjuncts(conjunction: Cell) -> Vec<Cell> {
    let (mut goals, mut pending) = (Vec::new(), vec![conjunction]);
    while let Some(goal) = pending.pop() {
        match goal.unpack(atoms::COMMA) {
            Some([first, rest]) => pending.extend([rest, first]),
            None => goals.push(goal),
        }
    }
    goals
}

/// Whether an acyclic goal might mean something else if call/1 ran it later: it has a cut, or a
/// variable that could be a cut or a condition by then.
pub fn may_cut(goal: Cell) -> bool {
    let mut pending = vec![goal];
    while let Some(goal) = pending.pop() {
        match goal.as_callable() {
            Some((functor, [])) if matches!(functor.name(), atoms::CUT | atoms::DOLLAR) => {
                return true;
            }
            Some((functor, parts))
                if is_control(functor) || functor == Functor::new(atoms::COLON, 2) =>
            {
                pending.extend(parts)
            }
            None => return true,
            Some(_) => {}
        }
    }
    false
}

/// A goal that runs one or more goals without cuts, and whose shape is always the same.
pub fn called_in_halves(heap: &mut Heap, goals: &[Cell]) -> Cell {
    if let [only] = *goals {
        return only;
    }
    let halves = <[_; 2]>::from(goals.split_at(goals.len() / 2)).map(|half| {
        let half = called_in_halves(heap, half);
        heap.compound(atoms::CALL, &[half])
    });
    heap.compound(atoms::COMMA, &halves)
}

/// The goals of a conjunction. Each long run of them is one goal for call/1, and marked so.
pub(super) fn runs(heap: &mut Heap, conjunction: Cell) -> Vec<(Cell, bool)> {
    let goals = conjuncts(conjunction);
    if goals.len() <= LONGEST_RUN {
        return goals.into_iter().map(|goal| (goal, false)).collect();
    }
    let mut runs = Vec::new();
    for run in goals.chunk_by(|&first, &second| !may_cut(first) && !may_cut(second)) {
        if run.len() > LONGEST_RUN {
            runs.push((called_in_halves(heap, run), true));
        } else {
            runs.extend(run.iter().map(|&goal| (goal, false)));
        }
    }
    runs
}
