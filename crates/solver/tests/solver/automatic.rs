//! Automatic search against leftmost labeling. The harness also runs it on every constraint alone.

use crate::counting::queens;
use crate::harness::{Dice, gather, seeds, solutions};
use crate::search::{cost, model_with_objectives};
use knave_number::IBig;
use knave_solver::*;

/// Learning at once, after a restart, and never.
pub const BUDGETS: [u64; 3] = [0, 1, u64::MAX];

pub fn automatic_solutions(
    solver: &mut Solver,
    mut search: AutomaticSearch,
    vars: &[Var],
) -> Vec<Vec<IBig>> {
    gather(solver, vars, |solver| search.next(solver, &mut || false))
}

fn search(vars: &[Var], budget: u64) -> AutomaticSearch {
    AutomaticSearch::new(vars.to_vec(), Vec::new()).with_budget(budget)
}

fn assert_same_as_leftmost(solver: &mut Solver, vars: &[Var], seed: u64) -> usize {
    let leftmost = Search::new(vars.to_vec(), Strategy::default(), Vec::new());
    let expected = solutions(solver, leftmost, vars);
    for budget in BUDGETS {
        let mut found = automatic_solutions(solver, search(vars, budget), vars);
        found.sort();
        assert_eq!(found, expected, "seed {seed}, budget {budget}");
    }
    assert_eq!(solver.count(vars.to_vec(), 2, &|| false), Ok(expected.len() as u64), "seed {seed}");
    expected.len()
}

fn random_constraint(dice: &mut Dice, vars: &[Var]) -> Constraint {
    let [a, b, c, d] = [(); 4].map(|()| dice.pick(vars));
    let relation = dice.pick(&[Relation::Equal, Relation::Different, Relation::AtMost]);
    let terms = [a, b, c, d].map(|var| (dice.between(-2, 2), var));
    let linear = Linear::new(terms, relation, dice.between(-2, 4));
    match dice.below(8) {
        0 => Constraint::AllDifferent(vars[dice.below(3)..][..4].to_vec()),
        1 => Constraint::ReifiedLinear { linear, truth: dice.pick(vars) },
        2 => Constraint::Function { operation: Operation::Times, left: a, right: b, result: c },
        3 => Constraint::Element { index: a, items: vec![b, c], result: d },
        4 => Constraint::Lexicographic { left: vec![a, b], right: vec![c, d] },
        5 => Constraint::Apart { left: a, right: b, distance: 2.into() },
        _ => Constraint::Linear(linear),
    }
}

#[test]
fn models_have_the_same_solutions_even_if_some_variables_are_not_labelled() {
    let mut solvable = 0;
    for seed in seeds() {
        let (mut dice, mut solver) = (Dice::new(seed), Solver::default());
        let vars = [(); 6].map(|()| solver.variable(&Domain::interval(0, 3)));
        let posted = (0..dice.between(2, 6)).try_for_each(|_| {
            solver.post(random_constraint(&mut dice, &vars))?;
            solver.propagate(&mut || false)
        });
        if posted.is_ok() {
            let labelled = &vars[..6 - dice.below(4)];
            solvable += u64::from(assert_same_as_leftmost(&mut solver, labelled, seed) > 0);
        }
    }
    assert!(solvable > seeds().end / 4);
}

#[test]
fn restarts_neither_lose_nor_repeat_a_solution() {
    // Few solutions among many failures: nine queens, with a given weighted sum of five.
    for total in 10..20 {
        let (mut solver, vars) = queens(9);
        let weighted = (1..).zip(vars.iter().copied());
        let sum = Linear::new(weighted.take(5), Relation::Equal, 4 * total);
        solver.post(Constraint::Linear(sum)).unwrap();
        solver.propagate(&mut || false).unwrap();
        assert_same_as_leftmost(&mut solver, &vars, total as u64);
    }
}

#[test]
fn solutions_come_in_order_of_objectives() {
    for seed in seeds() {
        let (mut model, objectives) = model_with_objectives(seed, 1);
        let vars = model.variables();
        let Ok(mut solver) = model.post() else { continue };
        let search = AutomaticSearch::new(vars.clone(), objectives.clone())
            .with_budget(model.dice.pick(&BUDGETS));
        let mut found = automatic_solutions(&mut solver, search, &vars);
        let score = |row: &Vec<IBig>| cost(&objectives, row);
        assert!(found.is_sorted_by_key(score), "{}", model.describe());
        found.sort();
        assert_eq!(found, model.brute_force(), "{}", model.describe());
    }
}

#[test]
fn learning_leads_straight_to_a_solution_and_always_the_same() {
    let first = |budget| {
        let (mut solver, vars) = queens(40);
        search(&vars, budget).next(&mut solver, &mut || false).unwrap();
        let values: Vec<_> = vars.iter().map(|&var| solver.value(var).unwrap()).collect();
        (solver.statistics().failures, values)
    };
    assert_eq!(first(0).0, 0);
    assert_eq!(first(0), first(0));
    assert!(first(u64::MAX).0 > 0);
}

#[test]
fn learning_waits_until_the_search_has_earned_its_clauses() {
    // The chain needs many clauses, and search alone refutes the rest in a few thousand steps.
    let mut solver = Solver::default();
    let pigeons = [(); 7].map(|()| solver.variable(&Domain::interval(1, 6)));
    let chain = [(); 10].map(|()| solver.variable(&Domain::interval(1, 4000)));
    solver.post(Constraint::AllDifferent(pigeons.to_vec())).unwrap();
    for pair in chain.windows(2) {
        let ordered = Linear::new([(1, pair[0]), (-1, pair[1])], Relation::AtMost, 0);
        solver.post(Constraint::Linear(ordered)).unwrap();
    }
    let vars = [&pigeons[..], &chain].concat();
    let allocations = |mut search: AutomaticSearch| {
        let mut solver = solver.clone();
        let run = || assert_eq!(search.next(&mut solver, &mut || false), Err(Stop::Conflict));
        allocation_counter::measure(run).bytes_total
    };
    let thrifty = allocations(AutomaticSearch::new(vars.clone(), Vec::new()));
    assert!(2 * thrifty < allocations(search(&vars, 0)));
}

#[test]
fn an_interrupt_stops_every_stage() {
    // One pigeon too many defeats both kinds of search.
    let mut solver = Solver::default();
    let vars = [(); 21].map(|()| solver.variable(&Domain::interval(1, 20)));
    solver.post(Constraint::AllDifferent(vars.to_vec())).unwrap();
    for budget in BUDGETS {
        for patience in [1, 3, 10, 100] {
            let mut polls = 0;
            let outcome = search(&vars, budget).next(&mut solver.clone(), &mut || {
                polls += 1;
                polls == patience
            });
            assert_eq!(outcome, Err(Stop::Interrupted));
        }
    }
}
