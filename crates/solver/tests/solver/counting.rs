//! Counting solutions, on any number of threads.

use knave_solver::*;
use std::collections::HashSet;
use std::sync::Mutex;

pub fn queens(count: i64) -> (Solver, Vec<Var>) {
    let mut solver = Solver::default();
    let vars: Vec<Var> = (0..count).map(|_| solver.variable(&Domain::interval(1, count))).collect();
    for (row, &queen) in (0..).zip(&vars) {
        for (earlier, &other) in (0..row).zip(&vars) {
            for offset in [0_i64, row - earlier, earlier - row] {
                let apart = Linear::new([(1, queen), (-1, other)], Relation::Different, offset);
                solver.post(Constraint::Linear(apart)).unwrap();
            }
        }
    }
    solver.propagate(&mut || false).unwrap();
    (solver, vars)
}

/// The count, and how many threads took part.
fn count_on(solver: &mut Solver, vars: Vec<Var>, threads: usize) -> (u64, usize) {
    let seen = Mutex::new(HashSet::new());
    let note = || {
        seen.lock().unwrap().insert(std::thread::current().id());
        false
    };
    let solutions = solver.count(vars, threads, &note).unwrap();
    (solutions, seen.into_inner().unwrap().len())
}

fn count_queens(count: i64, threads: usize) -> (u64, usize) {
    let (mut solver, vars) = queens(count);
    count_on(&mut solver, vars, threads)
}

/// Repeats a check, which says how many threads took part, until several have. A count never waits
/// for a new thread, so on a busy machine it may end before that has had a turn.
fn until_shared(mut check: impl FnMut() -> usize) {
    assert!((0..200).any(|_| check() > 1), "no count was ever shared");
}

#[test]
fn the_count_does_not_depend_on_the_threads() {
    assert_eq!(count_queens(11, 1), (2680, 1));
    assert_eq!(count_queens(11, 0).0, 2680);
    for threads in [2, 3, 16] {
        until_shared(|| {
            let (solutions, used) = count_queens(11, threads);
            assert_eq!(solutions, 2680);
            assert!(used <= threads);
            used
        });
    }
}

#[test]
fn a_short_count_starts_no_thread() {
    assert_eq!(count_queens(8, 16), (92, 1));
}

#[test]
fn an_interrupt_seen_by_one_thread_stops_all() {
    let (mut solver, vars) = queens(30);
    let caller = std::thread::current().id();
    let outcome = solver.count(vars.clone(), 3, &|| std::thread::current().id() != caller);
    assert_eq!(outcome, Err(Stop::Interrupted));
    assert!(vars.iter().all(|&var| solver.domain(var) == Domain::interval(1, 30)));
}

#[test]
fn statistics_and_the_profile_cover_every_thread() {
    let measure = |threads| {
        let (mut solver, vars) = queens(11);
        solver.post(Constraint::AllDistinct(vars.clone())).unwrap();
        solver.propagate(&mut || false).unwrap();
        let before = solver.statistics().propagations;
        assert!(solver.profile().is_empty());
        solver.start_profile();
        let (_, used) = count_on(&mut solver, vars, threads);
        let rows = solver.profile();
        assert!(rows.iter().any(|row| row.0 == "all_distinct/1"));
        assert_eq!(
            rows.iter().map(|row| row.1).sum::<u64>(),
            solver.statistics().propagations - before
        );
        ((solver.statistics().choices, solver.statistics().failures), used)
    };
    let (alone, _) = measure(1);
    until_shared(|| {
        let (together, used) = measure(3);
        assert_eq!(together, alone);
        used
    });
}
