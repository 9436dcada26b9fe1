//! Elimination, against trying every assignment.

use crate::harness::Dice;
use knave_number::{IBig, RBig};
use knave_solver::{Feasibility, Numbers, Relation, Row, eliminate};

fn holds(row: &Row, values: &[RBig]) -> bool {
    let sum = row.terms.iter().fold(RBig::ZERO, |sum, (var, weight)| sum + &values[*var] * weight);
    if row.is_strict { sum < row.bound } else { row.relation.holds(&sum, &row.bound) }
}

#[test]
fn it_refutes_only_what_has_no_solution_and_its_values_fit() {
    let mut counts = [0; 2];
    for seed in 0..1500 {
        let mut dice = Dice::new(seed);
        let row = |dice: &mut Dice| {
            use Relation::*;
            let relation = dice.pick(&[AtMost, AtMost, AtMost, Equal, Different]);
            let terms =
                (0..dice.between(1, 3)).map(|_| (dice.below(3), dice.between(-2, 2).into()));
            let terms: Vec<(usize, IBig)> = terms.collect();
            let is_strict = relation == AtMost && dice.one_in(2);
            Row { terms, relation, bound: dice.between(-3, 3).into(), is_strict }
        };
        let rows: Vec<Row> = (0..dice.between(2, 6)).map(|_| row(&mut dice)).collect();
        let numbers = dice.pick(&[Numbers::Integers, Numbers::Rationals]);
        match eliminate(&rows, 3, numbers, 100_000) {
            Feasibility::Refuted => {
                let parts = IBig::from(1 + u8::from(numbers == Numbers::Rationals));
                let value = |code: i32| RBig::from(code % 9 - 4) / &parts;
                let mut all = (0..729).map(|code| [code, code / 9, code / 81].map(value));
                assert!(!all.any(|values| rows.iter().all(|it| holds(it, &values))), "seed {seed}");
                counts[0] += 1;
            }
            Feasibility::Feasible(values) => {
                let mut convex = rows.iter().filter(|row| row.relation != Relation::Different);
                assert!(convex.all(|row| holds(row, &values)), "seed {seed}");
                counts[1] += 1;
            }
            Feasibility::Unknown => panic!("seed {seed} is small"),
        }
    }
    assert!(counts.iter().all(|&count| count > 300), "{counts:?}");
}
