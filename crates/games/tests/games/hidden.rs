use crate::{Play, built_in};

#[test]
fn poker_pays_the_chips_that_were_matched() {
    for (game, position, result) in [
        ("kuhn", "J K: check bet call", "second wins (first -2, second 2)"),
        ("kuhn", "J K: bet fold", "first wins"),
        (
            "leduc",
            "J K: bet raise call / J: check bet raise call",
            "first wins (first 13, second -13)",
        ),
        ("leduc", "K Q: check bet call / J: bet raise fold", "second wins (first -7, second 7)"),
        ("leduc", "Q Q: bet call / J: check check", "draw"),
    ] {
        assert_eq!(Play::new(built_in(game), position).result().unwrap(), result);
    }
}

#[test]
fn only_a_showdown_reveals_the_cards() {
    for (moves, seen) in
        [("check", "K: check"), ("bet fold", "K: bet fold"), ("bet call", "K J: bet call")]
    {
        let mut play = Play::new(built_in("kuhn"), "K J");
        let first = play.moves(moves).record.sides()[0].clone();
        let view = play.rules.view(play.record.state(), &first).unwrap();
        assert_eq!(play.rules.position_text(&view).unwrap(), seen);
    }
}

#[test]
fn a_side_is_told_only_the_plies_that_it_saw() {
    let mut play = Play::new(built_in("leduc"), "");
    play.moves("bet call");
    for (side, unseen) in play.record.sides().iter().zip([1, 0]) {
        let mut expected: Vec<_> = play.record.plies().map(|ply| ply.text.as_str()).collect();
        expected[unseen] = "(hidden)";
        let seen = play.record.plies_seen_by(&mut play.rules, side).unwrap();
        assert_eq!(seen.iter().map(|ply| &ply.text).collect::<Vec<_>>(), expected);
    }
}
