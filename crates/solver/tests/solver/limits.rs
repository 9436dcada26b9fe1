//! Work that would never end, or never fit.

use crate::harness::global;
use knave_solver::*;

fn cycle(domain: Domain) -> (Solver, Var) {
    let mut solver = Solver::default();
    let [x, y] = [(); 2].map(|()| solver.variable(&domain));
    for (less, more) in [(x, y), (y, x)] {
        solver
            .post(Constraint::Linear(Linear::new([(1, less), (-1, more)], Relation::AtMost, -1)))
            .unwrap();
    }
    (solver, x)
}

#[test]
fn bounds_that_run_away_are_left_until_the_domain_is_finite() {
    let (mut solver, x) = cycle(Domain::interval(0, Bound::Sup));
    assert_eq!(solver.propagate(&mut || false), Ok(()));
    solver.restrict(x, &Domain::interval(0, 1000)).unwrap();
    assert_eq!(solver.propagate(&mut || false), Err(Stop::Conflict));
}

#[test]
fn a_long_propagation_can_be_interrupted() {
    let (mut solver, _) = cycle(Domain::interval(0, 1 << 59));
    assert_eq!(solver.propagate(&mut || true), Err(Stop::Interrupted));
}

#[test]
fn a_long_search_can_be_interrupted_on_another_thread() {
    let mut solver = Solver::default();
    let pigeons: Vec<Var> = (0..30).map(|_| solver.variable(&Domain::interval(1, 29))).collect();
    solver.post(Constraint::AllDifferent(pigeons.clone())).unwrap();
    let mut search = Search::new(pigeons, Strategy::default(), Vec::new());
    let outcome = std::thread::spawn(move || search.next(&mut solver, &mut || true)).join();
    assert_eq!(outcome.unwrap(), Err(Stop::Interrupted));
}

#[test]
fn a_power_too_large_to_compute_is_reported() {
    let mut solver = Solver::default();
    let (left, right) = (solver.constant(3.into()), solver.constant((1_i64 << 50).into()));
    let result = solver.unbounded();
    solver.post(Constraint::Function { operation: Operation::Power, left, right, result }).unwrap();
    assert_eq!(solver.propagate(&mut || false), Err(Stop::TooLarge));
}

#[test]
fn popping_removes_variables_and_constraints() {
    let mut solver = Solver::default();
    let x = solver.boolean();
    solver.push_level();
    let y = solver.boolean();
    solver.post(Constraint::AllDifferent(vec![x, y])).unwrap();
    assert_eq!(solver.constraints_on(x).count(), 1);
    solver.pop_to(0);
    assert_eq!((solver.variable_count(), solver.constraints_on(x).count()), (1, 0));
    let z = solver.boolean();
    solver.fix(x, 0.into()).unwrap();
    solver.propagate(&mut || false).unwrap();
    assert!(!solver.is_fixed(z));
}

#[test]
fn search_allocates_nothing_once_its_buffers_have_grown() {
    let mut solver = Solver::default();
    let vars: Vec<Var> = (0..7).map(|_| solver.variable(&Domain::interval(1, 7))).collect();
    let [product, quotient, sum] = [(); 3].map(|()| solver.unbounded());
    let constraints = [
        global("circuit", 1, vars.clone(), Vec::new()),
        Constraint::Function {
            operation: Operation::Times,
            left: vars[0],
            right: vars[1],
            result: product,
        },
        Constraint::Function {
            operation: Operation::Quotient,
            left: product,
            right: vars[2],
            result: quotient,
        },
        Constraint::Linear(Linear::new(
            [(1000, vars[3]), (7, quotient), (-1, sum)],
            Relation::Equal,
            0,
        )),
        Constraint::Element { index: vars[4], items: vars.clone(), result: vars[5] },
        global("serialized", 2, vars.clone(), vec![1.into(); 7]),
        Constraint::AllDistinct(vec![product, sum, vars[6]]),
    ];
    for constraint in constraints {
        solver.post(constraint).unwrap();
    }
    solver.propagate(&mut || false).unwrap();
    let mut run = || {
        let mut search = Search::new(vars.clone(), Strategy::default(), Vec::new());
        let mut solutions = 0;
        solver.push_level();
        let allocations = allocation_counter::measure(|| {
            while search.next(&mut solver, &mut || false).is_ok() {
                solutions += 1;
            }
        });
        solver.pop_to(0);
        (solutions, allocations.count_total)
    };
    run();
    let (solutions, allocations) = run();
    assert!(solutions > 50);
    // Only the new search's stack of choices.
    assert!(allocations <= 2, "{allocations} allocations");
}
