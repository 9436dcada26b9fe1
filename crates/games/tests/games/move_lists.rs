use crate::{built_in, own};
use knave_games::{Record, Rules};

/// The moves as knave would save them, or the refusal.
fn read(rules: &mut Rules, text: &str) -> String {
    let start = rules.start().unwrap();
    let record = Record::from_move_list(rules, start, 1, text);
    record.map_or_else(|refusal| refusal.to_string(), |record| record.move_list())
}

#[test]
fn a_game_is_read_as_people_paste_it() {
    let chess = &mut built_in("chess");
    for text in [
        "1. e4 e5 2. Nf3!",
        "1.e4 e5 2.Nf3 1-0",
        "1 e4 e5 2 Nf3 ½–½",
        "1. e4 1... e5 2. Nf3 *",
        "1.e4 1…e5?! 2.♘f3 !? +/-",
        "1. e4 {best (by test} 1. ... e5 $1 2. Nf3$14 1/2-1/2",
        "1. e4{[%clk 0:03:00]}e5(1... c5 {a ) here} (1... e6 2. d4) 2. Nf3) 2. Nf3 0-1 {resigns}",
        "1. e4 ; the usual d4 is slower\r\n% skipped\r\n1... e5 2. Nf3;develops",
        "\u{feff}[Event \"A \\\"big\\\" [one]\"]\n[Variant \"Standard\"]\n\n1. e4 e5\n2. Nf3 *\n",
        "e4, e5,Nf3",
        "1) e4 e5 2) Nf3",
        "1.) e4 e5 2)Nf3",
        "1. e4 N e5! TN 2. Nf3 N",
    ] {
        assert_eq!(read(chess, text), "e2e4 e7e5 g1f3", "{text}");
    }
    assert!(read(chess, "1. e4 a6 2. e5 d5 3. exd6 e.p. cxd6").ends_with("e5d6 c7d6"));
    assert!(read(chess, "1.e4 e5 2.Nf3 Nf6 3.Be2 Be7 4.0-0 0-0 0-1").ends_with("e1g1 e8g8"));
    assert!(read(chess, "1. f3 e5 2. g4?? Qh4# {mate} 0-1").ends_with("d8h4"));
    assert_eq!(read(&mut built_in("tictactoe"), "1. 5 1! 2.9 {a trap}"), "5 1 9");
}

#[test]
fn a_tag_gives_the_first_position_and_is_saved() {
    let chess = &mut built_in("chess");
    let tag = "[FEN \"7k/7p/8/8/8/8/8/KR6 b - - 0 23\"]";
    let saved = read(chess, &format!("[SetUp \"1\"]\n{tag}\n23... h5 24. Rb8+"));
    assert_eq!(saved, format!("{tag} h7h5 b1b8"));
    assert_eq!(read(chess, &saved), saved);
}

#[test]
fn no_move_is_passed_over() {
    let chess = &mut built_in("chess");
    for (text, refusal) in [
        ("1. e4 e5 2. Nf6", "move 3 of --moves: `Nf6` is not a legal move"),
        ("1. e4 {oops e5", "`{oops e5` is never closed"),
        ("1. e4 (1. d4 e5", "is never closed"),
        ("1. e4 ) e5", "`)` is not a legal move"),
        ("e4 e5 N f3", "`N f3` could be one move, or a novelty"),
        ("1. e4 e5 2. N d4", "`N` is not a legal move"),
        ("1. e4 -- 2. d4", "`--` is not a legal move"),
        ("1. e4 1-0 1. d4", "`d4` comes after the result"),
        ("1. e4 *\n[Event \"next\"]\n1. d4", "starts another game"),
        ("[Variant \"Atomic\"] 1. e4", "asks for the rules of `Atomic`"),
        ("e4; e5; Nf3", "could be a comment or more moves"),
        ("1. f3 e5 2. g4 Qh4# 3. a3", "the game is over"),
    ] {
        assert!(read(chess, text).contains(refusal), "{text}: {}", read(chess, text));
    }
    assert!(read(&mut built_in("tictactoe"), "5 1 1").contains("`1` is not a legal move"));
}

/// Each of these moves can be made once, in any order.
fn spelt(moves: &str) -> Rules {
    own(&format!(
        "start([last, {moves}]). turn(_, a). over([], [a-1]). move(Ms, M, Rest) :- select(M, Ms, Rest)."
    ))
}

#[test]
fn a_saved_move_may_look_like_any_mark() {
    let rules = &mut spelt("'1.', '1-0', '{a}', '(1,2)', 'a;b', '$1', *, 'go!', '[1,2]', '%'");
    let saved = "% 1. 1-0 {a} (1,2) a;b $1 * go! [1,2]";
    assert_eq!(read(rules, saved), saved);
    let rules = &mut spelt("'1-1', '(1,2)', '1.5', '5'");
    for illegal in ["1-0", "(3,4)", "2.5"] {
        assert!(read(rules, illegal).contains("is not a legal move"), "{illegal}");
    }
}

#[test]
fn case_matters_in_a_notation_that_has_both() {
    assert_eq!(read(&mut spelt("a1, b1"), "A1 LAST"), "a1 last");
    assert!(read(&mut spelt("a1, 'B1'"), "A1").ends_with("did you mean `a1`?"));
}

#[test]
fn rules_may_turn_autoloading_off() {
    let rules = &mut own(":- set_prolog_flag(autoload, false).
         start(2). turn(_, a). over(0, [a-1]). move(N, down, M) :- M is N - 1.
         move_text(_, down, d). input(_, down, key(x)).");
    assert_eq!(read(rules, "d x"), "d d");
}
