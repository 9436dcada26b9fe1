//! A saved game is a seed and the moves, as `knave play` prints them and as the page stores them.
//!
//! These were saved by the first release. Never change one: if it fails, a change to the rules or
//! to the random numbers has spoilt the games that people have kept.

use crate::run;

const SLIDES: &str = "left down right down left right up left down right down";

const SAVED: [(&str, &str, &str, &str); 5] = [
    ("2048", "5", SLIDES, ". . . 2\n. . . 4\n. . 8 8\n2 2 2 4\nScore 28\n"),
    ("2048", "18446744073709551615", SLIDES, ". 2 . .\n. . . 2\n. . . 4\n2 8 4 4\nScore 28\n"),
    ("chess", "1", "e2e4 b8a6 g1f3 a8b8 f1c4 b8a8 e1g1 a8b8", " 1 R N B Q . R K .\n"),
    ("connect4", "1", "4 4 5 3", ". . . ◆ . . .\n. . ◆ ● ● . .\n"),
    ("tictactoe", "1", "5 1", "o . .\n. x .\n. . .\nx to move\n"),
];

#[test]
fn games_of_the_first_release_open_as_they_were_left() {
    for (game, seed, moves, board) in SAVED {
        let opened = run("", &["play", game, "--seed", seed, "--moves", moves]);
        assert!(opened.status == 0 && opened.output.contains(board), "{}", opened.output);
        assert!(opened.output.ends_with(&format!("--seed {seed} --moves '{moves}'\n")));
    }
}

#[test]
fn a_fault_in_the_rules_does_not_lose_the_moves() {
    let rules = knave_games::source("tictactoe").unwrap();
    let faulty = format!("{rules}\nestimate(_, _, _) :- throw(oops).");
    let ended = run(&faulty, &["play", "a.pl", "--seed", "3", "--moves", "5"]);
    assert_eq!(ended.complains("--seed 3 --moves '5'").complains("estimate/3 raised").status, 2);
}
