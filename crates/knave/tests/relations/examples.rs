#![expect(dead_code, reason = "each example has a main")]

#[path = "../../examples/chess_moves.rs"]
mod chess_moves;
#[path = "../../examples/queens.rs"]
mod queens;
#[path = "../../examples/slide_row.rs"]
mod slide_row;

use crate::engine;
use slide_row::{FAULTY_RULES, RULES, row, slide};

#[test]
fn chess_moves() {
    let expected = [
        "knight 336",
        "king 420",
        "rook 896",
        "bishop 560",
        "queen 1456",
        "pawn 56",
        "from a1 a knight reaches b3 c2",
        "to g2 a knight comes from e1 e3 f4 h4",
    ];
    assert_eq!(chess_moves::report(&mut engine()).unwrap(), expected);
}

#[test]
fn queens_are_the_same_in_both_languages() {
    let mut engine = engine();
    engine.load_text("queens.pl", queens::PROLOG).unwrap();
    let answers = queens::in_rust(&mut engine).unwrap();
    assert_eq!(answers.len(), 92);
    assert_eq!(answers, queens::in_prolog(&mut engine).unwrap());
}

#[test]
fn a_row_keeps_its_length() {
    let mut engine = engine();
    engine.load_text("rules.pl", RULES).unwrap();
    assert_eq!(slide(&mut engine, row([4, 0, 2, 2])).unwrap(), row([4, 4, 0, 0]));
    assert_eq!(slide(&mut engine, row([2, 2, 2, 2, 2])).unwrap(), row([4, 4, 2, 0, 0]));
    assert_eq!(slide(&mut engine, row([])).unwrap(), []);

    engine.load_text("rules.pl", FAULTY_RULES).unwrap();
    let error = slide(&mut engine, row([0, 2])).unwrap_err();
    assert_eq!(
        error.to_string(),
        "expected a list of length 2, found `[some(2)]`, in the answer for Slid"
    );
}
