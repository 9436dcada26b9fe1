//! `knave sudoku`, `knights`, `24` and `rules`.

use crate::{Run, run, run_in};
use serde_json::{Value, json};
use std::path::Path;

const PUZZLE: &str =
    "..52.........37..634......2.53....9.7.2.....4.8.6..7.52..4..9......6.8...98.....3";
const SOLUTION: &str =
    "865241379921837546347596182653174298712985634489623715236418957574369821198752463";

fn knave(arguments: &[&str], input: &str) -> Run {
    run_in(Path::new(env!("CARGO_MANIFEST_DIR")), arguments, input)
}

fn object(run: &Run) -> Value {
    serde_json::from_str(&run.output).unwrap()
}

#[test]
fn one_sudoku_gets_a_verdict() {
    let solved = knave(&["sudoku", &PUZZLE.replace('.', "-")], "");
    assert_eq!(solved.complains("is unique").result(), (0, &*format!("{SOLUTION}\n")));
    knave(&["sudoku", "-"], &".".repeat(16)).complains("not unique");
    assert_eq!(knave(&["sudoku", "--count", "-"], &".".repeat(16)).result(), (0, "288\n"));
    let clashing = knave(&["sudoku", "1.2........3..2."], "");
    assert_eq!(clashing.complains("clash: r1c3 = 2, r4c3 = 2.").result(), (1, "no solution\n"));
    let bad = knave(&["sudoku", "1.2........5...."], "");
    assert_eq!(bad.complains("row 3, column 4 is 5").result(), (2, "invalid\n"));
    assert_eq!(knave(&["sudoku", "absent.txt"], "").complains("cannot open absent.txt").status, 2);
}

#[test]
fn a_batch_keeps_its_order_on_any_number_of_threads() {
    let input = format!("{PUZZLE}\n55{}\n123\n", &PUZZLE[2..]).repeat(30);
    let output = format!("{SOLUTION}\nno solution\ninvalid\n").repeat(30);
    for threads in ["1", "4"] {
        let batch = knave(&["sudoku", "--threads", threads, "-"], &input);
        assert_eq!(batch.complains("line 90: the puzzle has 3 cells").result(), (2, &*output));
    }
    let hands = knave(&["24", "-"], "3 3 8 8\n1 1 1 1\n");
    assert_eq!(hands.result(), (1, "8/(3-8/3) = 24\nno solution\n"));
}

#[test]
fn a_grid_has_walls_between_its_regions() {
    let arguments = ["sudoku", "--format", "grid", "--jigsaw", "aaab cabb ccdb cddd", "-"];
    let drawn = "\
┌───────────┬───┐
│ 1   2   3 │ 4 │
├───┐   ┌───┘   │
│ 2 │ 4 │ 1   3 │
│   └───┼───┐   │
│ 3   1 │ 4 │ 2 │
│   ┌───┘   └───┤
│ 4 │ 3   2   1 │
└───┴───────────┘
The solution is unique.
";
    assert_eq!(knave(&arguments, "123.2.1.3..2.32.").result(), (0, drawn));
}

#[test]
fn a_hint_does_not_give_the_solution_away() {
    let hint = "hidden single: r2c2 = 2. No other cell of box 1 can be 2.\n";
    assert_eq!(knave(&["sudoku", "--hint", PUZZLE], "").result(), (0, hint));
    let answer = object(&knave(&["sudoku", "--hint", "--json", PUZZLE], ""));
    assert_eq!(answer["solution"], Value::Null);
    assert_eq!(answer["steps"][0]["effect"], json!({"place": {"row": 2, "column": 2, "value": 2}}));
    let open = knave(&["sudoku", "--explain", "123............."], "");
    assert!(open.output.starts_with("  1. naked single: r1c4 = 4."));
    assert!(open.output.contains("No step follows from here"));
}

#[test]
fn what_it_generates_it_can_read() {
    for style in ["--format=line", "--format=grid", "--json"] {
        let made = knave(&["sudoku", "--generate", "3", "--size", "6", "--seed", "7", style], "");
        assert_eq!(knave(&["sudoku", "--count", "-"], &made.output).result(), (0, "1\n1\n1\n"));
    }
}

#[test]
fn knights_shows_its_reading_and_its_proof() {
    let text =
        "Ann says that Bob is a knave. Bob says, \"We are the same.\" Cy says that Cy is a knight.";
    let text = text.replace("We are", "Ann and I are");
    let explained = "\
(1) Ann says: Bob is a knave
(2) Bob says: Ann is a knight if and only if Bob is a knight
(3) Cy says: Cy is a knight

Whichever Bob is, saying (2) means Ann is a knight.
Ann's statement (1) is true, so Bob is a knave.
Every statement now fits, whatever Cy is.

2 solutions:
  Ann is a knight, Bob is a knave, Cy is a knight.
  Ann is a knight, Bob is a knave, Cy is a knave.
";
    assert_eq!(knave(&["knights", "--explain", &text], "").result(), (0, explained));
    let cut = knave(&["knights", "--json", "--limit", "1", &text], "");
    assert_eq!(object(cut.complains("more than 1"))["complete"], false);
    let paradox =
        knave(&["knights", "--explain", "A says B is a knave. B says A is a knight."], "");
    assert!(paradox.output.contains("Suppose A is a knight.\n    "), "{}", paradox.output);
    assert_eq!((paradox.output.matches("a contradiction").count(), paradox.status), (2, 1));
}

#[test]
fn a_proof_does_not_start_with_but() {
    for (text, first) in [
        ("Al says Al is a knave.", "Al could not say (1) in either role"),
        (
            "You meet Al. You know that Al is a knight and Al is a knave.",
            "Statement (1) cannot be true",
        ),
    ] {
        let proof = knave(&["knights", "--explain", text], "").output;
        assert!(proof.contains(&format!("\n\n{first}: a contradiction.\n")), "{proof}");
    }
}

#[test]
fn knights_shows_control_characters_as_escapes() {
    let story =
        "It is a \x1b[31mfine\u{9b} day. You meet Al and Bo. Al says, \x1b\"Bo is a knave.\"";
    let unread = "You meet Al. Al says, \"Perhaps \x1b[2J it \u{9b}is so.\"";
    for text in [story, unread] {
        for options in [&["knights", "--explain", "-"], &["knights", "--json", "-"]] {
            let run = knave(options, text);
            let shown = run.output + &run.errors;
            assert!(shown.contains("u{1b}") && shown.contains("u{9b}"), "{shown}");
            assert!(!shown.contains(['\x1b', '\u{9b}']) && !shown.contains("u001b"), "{shown}");
        }
    }
}

#[test]
fn knights_answers_in_the_puzzle_s_words() {
    let text =
        "Angels always tell the truth, and devils always lie. Zed says, “Al and I are devils.”";
    let answer = knave(&["knights", "--json", "-"], text);
    assert!(answer.output.contains(r#""solutions":[{"Zed":"devil","Al":"angel"}]"#));
    let paradox = knave(&["knights", "--json", "Al says Al is a knave."], "");
    assert_eq!((&object(&paradox)["solutions"], paradox.status), (&json!([]), 1));
    assert_eq!(
        knave(&["knights", "Al fibs a lot."], "").complains("Al fibs a lot.").result(),
        (2, "")
    );
    let text = "It is dusk. Al, who is no spy, says, \"There is gold here iff I am a knight.\"";
    let answer = object(&knave(&["knights", "--json", text], ""));
    assert_eq!(answer["roles"], json!(["knight", "knave", "spy"]));
    assert_eq!(answer["solutions"], json!([{"Al": "knight"}, {"Al": "knave"}]));
    assert_eq!(
        answer["facts"],
        json!([{"text": "there is gold here", "holds": true, "by_solution": [true, true]}])
    );
    assert_eq!(answer["passed_over"], json!(["It is dusk."]));
}

#[test]
fn twenty_four_and_countdown() {
    assert_eq!(knave(&["24", "3", "3", "8", "8"], "").result(), (0, "8/(3-8/3) = 24\n"));
    assert_eq!(knave(&["24", "--target", "-2", "J", "K"], "").result(), (0, "11-13 = -2\n"));
    let all = object(&knave(&["24", "--all", "--json", "2", "2", "=", "4"], ""));
    assert_eq!(all["solutions"], json!(["2+2", "2*2"]));
    let near = knave(&["24", "--countdown", "--target", "100", "7", "2", "9"], "");
    assert_eq!(near.complains("19 away").result(), (1, "(7+2)*9 = 81\n"));
    assert_eq!(knave(&["24", "--countdown", "1", "2"], "").complains("needs a target").status, 2);
}

#[test]
fn a_printed_rule_file_can_be_changed_and_run() {
    let rules = knave(&["rules", "24"], "").output;
    let without_division =
        rules.replace("A / B) :-", "A / B) :- fail,").replace("B / A) :-", "B / A) :- fail,");
    let status = |text: &str| run(text, &["query", "a.pl", "solve([3,3,8,8], 24, _)"]).status;
    assert_eq!((status(&rules), status(&without_division)), (0, 1));
    assert!(knave(&["rules"], "").output.lines().any(|line| line.starts_with("knights ")));
    assert_eq!(knave(&["rules", "go"], "").complains("sudoku").status, 2);
}

#[test]
fn the_plain_example_solves_any_size() {
    let solved = knave(&["run", "../../examples/sudoku_plain.pl"], "");
    assert_eq!(solved.output.replace([' ', '\n'], ""), SOLUTION);
    let count =
        |goal| knave(&["query", "--count", "../../examples/sudoku_plain.pl", goal], "").output;
    assert_eq!(count("sudoku(2, _)"), "288\n");
    assert_eq!(count("sudoku(2, [[1,1,_,_]|_])"), "0\n");
    assert_eq!(count("once(sudoku(2-3, _))"), "1\n");
}

#[test]
fn cages_apply_to_a_piped_puzzle() {
    let arguments = ["sudoku", "--count", "--killer", "3 r1c1 r1c2"];
    assert_eq!(knave(&arguments, "12....12.4..2..3").result(), (0, "1\n"));
    assert_eq!(knave(&arguments, "").result(), (0, "48\n"));
}

#[test]
fn json_keeps_a_puzzle_s_variant() {
    let variants: [&[&str]; 3] = [
        &["--diagonal"],
        &["--jigsaw", "aaab cabb ccdb cddd"],
        &["--killer", "3 r1c1 r1c2 4 r4c4"],
    ];
    let count = ["sudoku", "--count", "--json", "-"];
    for variant in variants {
        let first = knave(&[&count[..], variant].concat(), &".".repeat(16));
        assert_ne!(object(&first)["count"], 288);
        assert_eq!(object(&knave(&count, &first.output)), object(&first));
    }
}
