//! A short, repeatable run of each fuzz target.

use knave_fuzz::{cosmos, dictionary, english, fen, machine, mutated, noise, prolog, sudoku};
use std::fs;
use std::path::Path;

/// Every seed must be accepted, and so must some of its mutants, or little has been checked.
fn check_mutants(target: &str, check: fn(&[u8]) -> bool, count: u64) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let entries = fs::read_to_string(root.join(format!("dictionaries/{target}.dict"))).unwrap();
    let entries = dictionary(&entries);
    let (mut accepted, mut refused) = (0, 0);
    for file in fs::read_dir(root.join("seeds").join(target)).unwrap() {
        let path = file.unwrap().path();
        let input = fs::read(&path).unwrap();
        assert!(check(&input), "{} is refused", path.display());
        for seed in 0..count {
            let mutant = mutated(&input, &entries, seed);
            match std::panic::catch_unwind(|| check(&mutant)) {
                Ok(true) => accepted += 1,
                Ok(false) => refused += 1,
                Err(_) => panic!("on \"{}\"", mutant.escape_ascii()),
            }
        }
    }
    assert!(accepted > 0 && refused > 0, "{accepted} accepted and {refused} refused");
}

#[test]
fn prolog() {
    check_mutants("prolog", prolog::check, 1000);
}

#[test]
fn cosmos() {
    check_mutants("cosmos", cosmos::check, 200);
}

#[test]
fn sudoku() {
    check_mutants("sudoku", sudoku::check, 100);
}

#[test]
fn english() {
    check_mutants("english", english::check, 100);
}

#[test]
fn fen() {
    check_mutants("fen", fen::check, 200);
}

#[test]
fn machine() {
    let programs = (0..100).map(|seed| machine::program(&noise(seed)));
    let outputs: Vec<_> = programs.filter_map(|program| machine::agreed_output(&program)).collect();
    let answers = outputs.iter().flat_map(|it| it.lines()).filter(|it| it.starts_with('[')).count();
    assert!(outputs.len() >= 90 && answers >= 500, "{} ran, to {answers} answers", outputs.len());
}
