//! Long chains and cycles of inequalities, where the solver takes shortcuts that must not show.

use crate::harness::Dice;
use knave_solver::{Constraint, Domain, Linear, Operation, Relation, Solver, Stop, Var};

fn less(x: Var, y: Var, gap: i64) -> Constraint {
    Constraint::Linear(Linear::new([(1, x), (-1, y)], Relation::AtMost, -gap))
}

fn post(solver: &mut Solver, constraint: Constraint) -> Result<(), Stop> {
    solver.post(constraint)?;
    solver.propagate(&mut || false)
}

#[test]
fn a_chain_takes_a_few_propagations_a_link_however_it_is_posted() {
    const LENGTH: usize = 20_000;
    for (is_rising, is_batch) in [(true, false), (false, false), (true, true), (false, true)] {
        let mut solver = Solver::default();
        let vars: Vec<Var> =
            (0..LENGTH).map(|_| solver.variable(&Domain::interval(0, 99_999))).collect();
        for place in 1..LENGTH {
            let place = if is_rising { place } else { LENGTH - place };
            solver.post(less(vars[place - 1], vars[place], 1)).unwrap();
            if !is_batch {
                solver.propagate(&mut || false).unwrap();
            }
        }
        solver.propagate(&mut || false).unwrap();
        solver.catch_up();
        assert_eq!(solver.domain(vars[0]), Domain::interval(0, 80_000));
        assert_eq!(solver.domain(vars[LENGTH - 1]), Domain::interval(19_999, 99_999));
        assert!(solver.statistics().propagations < 30 * LENGTH as u64, "{:?}", solver.statistics());
    }
}

/// One solver catches up after each step, and so holds nothing back.
#[test]
fn what_a_chain_holds_back_changes_no_outcome() {
    for seed in 0..12 {
        let mut dice = Dice::new(seed);
        let mut solvers = [Solver::default(), Solver::default()];
        let domain = Domain::interval(0, dice.between(850, 1100));
        let vars: Vec<Var> =
            (0..900).map(|_| solvers.each_mut().map(|it| it.variable(&domain))[0]).collect();
        let (mut end, mut ends) = (0, Vec::new());
        for step in 0..1200 {
            let (other, kind) =
                (vars[dice.below(vars.len())], if step < 600 { 99 } else { dice.below(100) });
            let (value, from) = (dice.between(500, 1000), vars[end - dice.below(2).min(end)]);
            if kind == 0
                && let Some(earlier) = ends.pop()
            {
                end = earlier;
                solvers.iter_mut().for_each(|solver| solver.pop_to(ends.len()));
            }
            let outcomes = solvers.each_mut().map(|solver| {
                solver.push_level();
                match kind {
                    1 => solver.restrict(other, &Domain::interval(0, value))?,
                    2 => solver.restrict(other, &Domain::from_values([value]))?,
                    3 => solver.restrict(other, &Domain::from_values([value]).complement())?,
                    4 => solver.post(Constraint::AllDifferent(vec![other, vars[end]]))?,
                    _ if seed % 2 == 0 => solver.post(less(from, vars[(end + 1).min(899)], 1))?,
                    _ => solver.post(less(vars[(end + 1).min(899)], from, 1))?,
                }
                solver.propagate(&mut || false)
            });
            assert_eq!(outcomes[0], outcomes[1], "seed {seed}, step {step}");
            if outcomes[0].is_err() {
                solvers.iter_mut().for_each(|solver| solver.pop_to(ends.len()));
                continue;
            }
            ends.push(end);
            end = (end + usize::from(kind > 4)).min(899);
            solvers[1].catch_up();
            let is_same = |&var: &Var| solvers[0].is_fixed(var) == solvers[1].is_fixed(var);
            assert!(vars.iter().all(is_same), "seed {seed}, step {step}");
        }
        solvers[0].catch_up();
        assert!(vars.iter().all(|&var| solvers[0].domain(var) == solvers[1].domain(var)));
    }
}

#[test]
fn a_cycle_over_vast_domains_is_refuted_at_once() {
    let function =
        |operation, left, right, result| Constraint::Function { operation, left, right, result };
    let cycles: [&dyn Fn([Var; 4]) -> Vec<Constraint>; 7] = [
        &|[x, y, z, small]| {
            let element = Constraint::Element { index: small, items: vec![x, z], result: y };
            vec![element, less(y, x, 1), less(y, z, 1)]
        },
        &|[x, y, z, _]| vec![function(Operation::Maximum, x, z, y), less(x, y, 1), less(z, y, 1)],
        &|[x, y, ..]| vec![less(x, y, 1), less(y, x, 0)],
        &|[x, y, z, _]| {
            vec![
                Constraint::Linear(Linear::new([(1, x), (1, z), (-1, y)], Relation::Equal, -1)),
                less(y, x, 0),
            ]
        },
        &|[x, y, z, _]| vec![function(Operation::Maximum, x, z, y), less(y, x, 1)],
        &|[x, y, _, small]| vec![function(Operation::Times, x, small, y), less(y, x, 1)],
        &|[x, y, ..]| vec![function(Operation::Absolute, x, x, y), less(x, y, 1)],
    ];
    for cycle in cycles {
        let mut solver = Solver::default();
        let vars = [(0, 1 << 59), (0, 1 << 59), (0, 1 << 59), (1, 2)]
            .map(|(min, max): (i64, i64)| solver.variable(&Domain::interval(min, max)));
        let outcome = cycle(vars).into_iter().try_for_each(|it| post(&mut solver, it));
        assert_eq!(outcome, Err(Stop::Conflict));
    }
}

#[test]
fn a_domain_that_is_given_again_with_each_link_does_not_slow_a_chain() {
    let (mut solver, domain) = (Solver::default(), Domain::interval(0, 99_999));
    let mut last = solver.variable(&domain);
    for _ in 0..10_000 {
        let next = solver.unbounded();
        for var in [last, next] {
            solver.restrict(var, &domain).unwrap();
            solver.propagate(&mut || false).unwrap();
        }
        post(&mut solver, less(last, next, 1)).unwrap();
        last = next;
    }
    solver.catch_up();
    assert_eq!(solver.domain(last), Domain::interval(10_000, 99_999));
    assert!(solver.statistics().propagations < 1_000_000, "{:?}", solver.statistics());
}
