use crate::{COUNTER, Play, built_in, depth};

#[test]
fn othello_has_its_known_counts() {
    let mut rules = built_in("othello");
    let start = rules.start().unwrap();
    let counts = (1..=5).map(|plies| COUNTER.sequences(&mut rules, &start, plies).unwrap());
    assert_eq!(counts.collect::<Vec<_>>(), [4, 12, 56, 244, 1396]);
}

#[test]
fn othello_has_a_pass_and_ends_when_neither_can_place() {
    let mut play = Play::new(built_in("othello"), &format!("xo{} o", ".".repeat(62)));
    assert_eq!(play.best("first", depth(1)), "pass");
    assert_eq!(play.moves("pass c1").result().unwrap(), "black wins");
    let mut shortest = Play::new(built_in("othello"), "");
    assert_eq!(shortest.moves("e6 f4 e3 f6 g5 d6 e7 f5 c5").result().unwrap(), "black wins");
}

#[test]
fn hex_is_won_along_the_short_diagonal_but_not_the_long_or_round_an_edge() {
    for (position, result) in [
        ("g1 a1 f2 b1 e3 c1 d4 d1 c5 e1 b6 f1 a7", Some("red wins")),
        ("a1 b1 b2 c1 c3 d1 d4 e1 e5 f1 f6 g1 g7", None),
        ("a1 a4 a2 b4 a3 c4 b1 d4 b2 e4 b3 f4 c1 g4", Some("blue wins")),
        ("d1 g3 d2 a4", None),
    ] {
        assert_eq!(Play::new(built_in("hex"), position).result().as_deref(), result, "{position}");
    }
}

#[test]
fn the_estimates_prefer_a_corner_and_the_centre() {
    assert!(Play::new(built_in("hex"), "").best("alphabeta", depth(2)).starts_with("d4"));
    let position =
        format!("-----OX- {} ---OX--- ---XO--- {} -----XO- X", "-".repeat(16), "-".repeat(16));
    assert!(
        Play::new(built_in("othello"), &position).best("alphabeta", depth(1)).starts_with("h8")
    );
}

#[test]
fn the_estimate_of_hex_blocks_a_bridge_from_afar() {
    // Red's stones are as good as joined to each other and to the top, so blue must go below them.
    let block = Play::new(built_in("hex"), "d4 a1 e2").best("alphabeta", depth(1));
    assert!(block[1..2] > *"4", "{block}");
}
