//! Names of moves, cards and secrets in plain lines, and the names of the newer games.

use crate::run_in;
use std::fs;
use std::path::Path;

fn play(arguments: &[&str], input: &str) -> String {
    run_in(Path::new("."), &[&["play", "--seed", "1"], arguments].concat(), input).output
}

#[test]
fn chess_is_shown_in_its_own_notation_and_saved_in_coordinates() {
    let output = play(&["chess", "--players", "human", "--moves", "e4 f5 Qh5"], "hint\n");
    for words in ["white: Qh5+\n", "Marked: e8\n", "Moves: g6\n", "Hint: g6", "'e2e4 f7f5 d1h5'"] {
        assert!(output.contains(words), "{output}");
    }
}

#[test]
fn a_place_may_be_typed_as_the_board_labels_it() {
    let folder = tempfile::tempdir().unwrap();
    let rules = "start([]).  turn(_, a).  over([_, _, _], [a-1]).
        move(Taken, C-R, [C-R|Taken]) :- between(1, 3, C), between(1, 3, R), \\+ member(C-R, Taken).
        board(3, 3, points).  cell(Taken, Place, x) :- member(Place, Taken).  input(_, P, click(P)).";
    fs::write(folder.path().join("go.pl"), rules).unwrap();
    let run = run_in(folder.path(), &["play", "go.pl", "--players", "human"], "b3\nC1\nquit\n");
    assert!(run.output.contains("--moves '2-1 3-3'"), "{}", run.output);
}

#[test]
fn the_other_card_changes_nothing_that_is_printed() {
    let input = "hint\ncheck fold\ncheck nonsense\ncheck\nfold\n";
    let [one, other] = ["Q K:", "Q J:"].map(|cards| {
        play(&["kuhn", "--players", "human,first", "--nodes", "200", "--position", cards], input)
    });
    assert!(one.ends_with("first: [Q]\nsecond: [?]\nPot 3\nGame over: second wins\n"), "{one}");
    assert!(one == other && !one.contains("one move a line"), "{one}\n{other}");
}

#[test]
fn two_people_are_told_to_look_away_and_can_resume() {
    let output = play(&["leduc", "--players", "human"], "\nbet\nhint\nundo\nquit\n");
    let (first, covered) = output.split_once("Only second may see this: first, look").unwrap();
    assert!(
        first.contains("chance: (hidden)\nfirst: [") && first.contains("second: [?]"),
        "{first}"
    );
    assert!(!covered.contains('[') && !covered.contains("Hint"), "{covered}");
    assert!(covered.ends_with("use --seed 1 --moves 'bet'\n"), "{covered}");
    assert!(play(&["kuhn", "--players", "human"], "bet\ncall\n").contains("Game over"));
}

#[test]
fn a_file_of_the_users_comes_before_a_newer_game() {
    let folder = tempfile::tempdir().unwrap();
    let knave =
        |words: &str| run_in(folder.path(), &words.split(' ').collect::<Vec<_>>(), "").output;
    assert_eq!(knave("game count hex --depth 1"), "49\n");
    let own = "start(0). turn(_, a). move(0, up, 1). over(1, [a-1]). law(mine, true, true).";
    for name in ["hex.pl", "chess.pl"] {
        fs::write(folder.path().join(name), own).unwrap();
    }
    assert_eq!(knave("game count hex --depth 1"), "1\n");
    assert_eq!(knave("game count chess --depth 1"), "20\n");
    assert!(knave("check hex").contains("mine"));
    let start = |library| {
        knave(&format!(
            "-p library=. -g ensure_loaded(library({library})),start(S),print(S) -t halt"
        ))
    };
    assert_eq!((start("hex"), start("knave/hex")), ("0".to_owned(), "game(red,0,0)".to_owned()));
}

#[test]
fn check_follows_points_cards_and_views() {
    let game = "start([7]). turn(_, a). move([7], up, []). over([], [a-1]).";
    for (view, reason) in [
        ("board(2, 1, graph). board_line(1, 1). cell(_, 2-1, x).", "not one of the board's points"),
        ("board(1, 1, felt). cell(_, 1-1, x). board_highlight(_, 2, red).", "2 is not on a board"),
        ("displayed_hand(S, h, S). input(_, _, click(card(h, 2))).", "does not show card(h,"),
        ("displayed_hand(S, h, S). player_view(_, _, hidden).", "not a list of cards"),
    ] {
        let output = crate::run(&format!("{game} {view}"), &["check", "a.pl"]).output;
        assert!(output.contains(reason), "{output}");
    }
}
