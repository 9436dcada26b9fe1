//! Times all 92 answers of 8 queens as Rust relations, against the same program in Prolog.
//!
//!     cargo run --release --example queens
#![allow(clippy::print_stdout)]

use knave::{Engine, Query, Result, relations, run};
use std::time::{Duration, Instant};

const ROWS: [u8; 8] = [1, 2, 3, 4, 5, 6, 7, 8];
const ROUNDS: usize = 200;

pub const PROLOG: &str = r"
    place([], Queens, Queens).
    place([Row|Rows], Placed, Queens) :-
        pick([Row|Rows], Queen, Free),
        unattacked(Placed, Queen, 1),
        place(Free, [Queen|Placed], Queens).

    pick([Item|Rest], Item, Rest).
    pick([First|Others], Item, [First|Kept]) :- pick(Others, Item, Kept).

    unattacked([], _, _).
    unattacked([Other|Others], Queen, Distance) :-
        abs(Queen - Other) =\= Distance,
        Next is Distance + 1,
        unattacked(Others, Queen, Next).
";

relations! {
    fn place(rows, placed, queens) {
        match rows {
            [] => queens == placed,
            [_, ..] => fresh(|queen, free| {
                pick(rows, queen, free);
                unattacked(placed, queen, 1);
                place(free, [queen, ..placed], queens);
            }),
        }
    }

    fn pick([first, others @ ..], item, rest) {
        conde(
            [item == first, rest == others],
            [fresh(|kept| rest == [first, ..kept] && pick(others, item, kept))],
        )
    }

    fn unattacked(placed, queen, distance) {
        match placed {
            [] => true,
            [other, others @ ..] => {
                (queen - other).abs() != distance;
                unattacked(others, queen, distance + 1);
            }
        }
    }
}

pub fn in_prolog(engine: &mut Engine) -> Result<Vec<[u8; 8]>> {
    engine.all(&Query::new(&["Rows"], "place(Rows, [], Queens)"), &ROWS)
}

pub fn in_rust(engine: &mut Engine) -> Result<Vec<[u8; 8]>> {
    run!(engine, |queens| place(ROWS, [], queens))
}

fn main() -> Result<()> {
    let mut engine = Engine::new()?;
    engine.load_text("queens.pl", PROLOG)?;
    let answers = in_rust(&mut engine)?;
    assert_eq!(answers, in_prolog(&mut engine)?);

    // The two take turns, and each keeps its best time, so that a busy machine treats them alike.
    let mut best = [Duration::MAX; 2];
    for _ in 0..ROUNDS {
        for (solve, best) in [in_prolog, in_rust].into_iter().zip(&mut best) {
            let start = Instant::now();
            solve(&mut engine)?;
            *best = start.elapsed().min(*best);
        }
    }
    let [prolog, rust] = best;
    println!("{} answers: Prolog {prolog:.2?}, Rust relations {rust:.2?}", answers.len());
    println!("ratio {:.2}", rust.div_duration_f64(prolog));
    Ok(())
}
