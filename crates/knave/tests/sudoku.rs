//! `examples/sudoku.pl`, run as a user would.

use std::path::Path;
use std::process::{Command, Output};

const PUZZLE: &str =
    ".3.....4.2.....3...9..8.....2....4....7...1.91...59....5.4..2......78...4.3.95..7";
const SOLUTION: &str =
    "831567942275941368694382715529813476387624159146759823758436291962178534413295687";

fn run(file: Option<(&str, String)>) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_knave"));
    command.arg("run").arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/sudoku.pl"));
    if let Some((name, text)) = file {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        std::fs::write(&path, text).unwrap();
        command.arg(path);
    }
    command.output().unwrap()
}

#[test]
fn draws_the_built_in_puzzle_solved() {
    let output = run(None);
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stdout).ends_with("1 9 8 | 7 5 2 | 4 6 3\n"));
}

#[test]
fn answers_each_line_of_a_file() {
    let clash = PUZZLE.replacen('.', "3", 1);
    let text = format!("{PUZZLE}\r\n\n{clash}\n{}", PUZZLE.replace('.', "0"));
    let output = run(Some(("puzzles.txt", text)));
    let expected = format!("{SOLUTION}\nno solution\n{SOLUTION}\n");
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
}

#[test]
fn names_the_place_and_the_fault_of_a_bad_line() {
    for (line, words) in [
        ("123", "bad.txt:2: a puzzle has 81 cells, but this line has 3"),
        ("12x", "bad.txt:2: cell 3 is `x`"),
    ] {
        let output = run(Some(("bad.txt", format!("{PUZZLE}\n{line}\n"))));
        assert_eq!(output.status.code(), Some(2));
        assert_eq!(String::from_utf8_lossy(&output.stdout), format!("{SOLUTION}\n"));
        assert!(String::from_utf8_lossy(&output.stderr).contains(words), "{output:?}");
    }
}
