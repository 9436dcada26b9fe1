//! The store's tiers against a plain set, through random changes and backtracking.

use crate::harness::{Dice, seeds};
use knave_solver::{Bound, Constraint, Domain, Linear, Relation, Solver};
use std::collections::BTreeSet;

#[test]
fn domains_act_as_sets() {
    for seed in seeds().take(300) {
        let mut dice = Dice::new(seed);
        let (span, base) =
            (dice.pick(&[40, 70, 300, 2500]), dice.pick(&[0, -100, 1 << 40, (1 << 60) - 50]));
        let mut solver = Solver::default();
        let var = solver.variable(&Domain::interval(base, base + span));
        // A mirror image shows what the propagators see.
        let image = solver.unbounded();
        solver
            .post(Constraint::Linear(Linear::new([(1, var), (1, image)], Relation::Equal, 7)))
            .unwrap();
        solver.propagate(&mut || false).unwrap();
        let mut sets = vec![(base..=base + span).collect::<BTreeSet<i64>>()];
        for _ in 0..30 {
            if dice.one_in(3) || sets.len() == 1 {
                solver.push_level();
                sets.push(sets[sets.len() - 1].clone());
            }
            let set = sets.last_mut().unwrap();
            let value = dice.between(set.first().unwrap() - 1, set.last().unwrap() + 1);
            let mut post = |sign: i64, relation| {
                solver.post(Constraint::Linear(Linear::new([(sign, var)], relation, sign * value)))
            };
            let end = value + dice.between(0, span / 2);
            let (outcome, gone) = match dice.below(8) {
                0 => (post(1, Relation::AtMost), value + 1..=i64::MAX),
                1 => (post(-1, Relation::AtMost), i64::MIN..=value - 1),
                2..6 => (post(1, Relation::Different), value..=value),
                _ => {
                    (solver.restrict(var, &Domain::interval(value, end).complement()), value..=end)
                }
            };
            set.retain(|value| !gone.contains(value));
            assert_eq!(outcome.is_err(), set.is_empty(), "seed {seed}");
            if outcome.is_ok() {
                solver.propagate(&mut || false).unwrap();
            }
            if outcome.is_err() || dice.one_in(5) {
                sets.pop();
                solver.pop_to(sets.len() - 1);
            }
            let set = &sets[sets.len() - 1];
            assert_eq!(solver.domain(var), Domain::from_values(set.iter().copied()), "seed {seed}");
            assert_eq!(
                solver.domain(image),
                Domain::from_values(set.iter().map(|value| 7 - value)),
                "seed {seed}"
            );
            assert_eq!(solver.size(var), Bound::from(set.len() as i64), "seed {seed}");
        }
    }
}
