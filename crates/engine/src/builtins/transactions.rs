//! Changes to dynamic predicates that stand or fall together.

use crate::database::End;
use crate::machine::prelude::*;
use rustc_hash::FxHashSet;

fn run(m: &mut Machine, goal: Qualified, commits: bool) -> Outcome {
    let goal = goal.whole(m);
    super::threads::let_mutexes_go(m)?;
    m.database.begin_transaction();
    let outcome = m.once(goal);
    match outcome {
        Ok(true) if commits => m.database.commit(),
        _ => m.database.roll_back(),
    }
    outcome
}

#[builtin(name = "$in_transaction")]
fn in_transaction(m: &mut Machine) -> Outcome {
    Ok(m.database.is_in_transaction())
}

/// transaction(:Goal) is semidet.
///
/// As once/1, but if Goal fails or throws, its changes to dynamic predicates are undone. No other
/// thread runs meanwhile, so it is an error for Goal to wait for one.
///
///     ?- assertz(stock(1)), \+ transaction((retract(stock(1)), fail)), stock(N).
///        N = 1.
#[builtin]
fn transaction(m: &mut Machine, goal: Qualified) -> Outcome {
    run(m, goal, true)
}

/// snapshot(:Goal) is semidet.
///
/// As transaction/1, but the changes are undone even if Goal succeeds.
///
///     ?- dynamic(guess/1), snapshot((assertz(guess(7)), guess(N))), \+ guess(_).
///        N = 7.
#[builtin]
fn snapshot(m: &mut Machine, goal: Qualified) -> Outcome {
    run(m, goal, false)
}

/// transaction_updates(-Updates) is det.
///
/// Updates has `asserta(Reference)`, `assertz(Reference)` or `erased(Reference)` for each clause
/// that the innermost transaction has changed so far.
#[builtin]
fn transaction_updates(m: &mut Machine, updates: Cell) -> Outcome {
    let (changes, mut added) = (Vec::from_iter(m.database.uncommitted()), FxHashSet::default());
    let mut terms = Vec::new();
    for change in changes {
        let is_own = !added.insert((change.procedure, change.clause.index()));
        let name = match change.added_at {
            Some(_) if m.database[change.procedure].clauses.is_erased(change.clause) => continue,
            Some(End::Front) => "asserta",
            Some(End::Back) => "assertz",
            None if is_own => continue,
            None => "erased",
        };
        let reference = m.clause_reference(change.procedure, change.clause);
        terms.push(m.term(name, &[reference]));
    }
    let list = m.heap.list(&terms);
    m.unify(updates, list)
}
