//! `knave game solve`, `balance` and `match --swap`. The guide shows their text.

use crate::{Run, run_in};
use serde_json::{Value, json};
use std::path::Path;

fn knave_in(folder: &Path, words: &str) -> Run {
    run_in(folder, &words.split(' ').collect::<Vec<_>>(), "")
}

fn answer(words: &str) -> Value {
    serde_json::from_str(&knave_in(Path::new("."), &format!("game {words} --json")).output).unwrap()
}

#[test]
fn solve_gives_values_by_player_and_by_move() {
    let found = answer("solve tictactoe --position xx./oo./...");
    assert_eq!(found["values"], json!({"x": 1.0, "o": -1.0}));
    assert_eq!(found["best_moves"], json!(["3"]));
    assert_eq!(found["moves"]["6"]["values"], json!({"x": 0.0, "o": 0.0}));
    assert_eq!(answer("solve tictactoe --position xxx/oo./...")["values"]["x"], 1.0);
}

#[test]
fn a_search_gives_no_scores_that_it_has_not_proved() {
    let folder = tempfile::tempdir().unwrap();
    let rules = "start([]).  turn(_, a).  move(Way, Step, [Step|Way]) :- between(1, 9, Step).
        over([1|Way], [a-Length, b-0]) :- length([1|Way], Length).";
    std::fs::write(folder.path().join("far.pl"), rules).unwrap();
    let solve = |options| knave_in(folder.path(), &format!("game solve far.pl {options}")).output;
    let found: Value = serde_json::from_str(&solve("--max-positions 99 --json")).unwrap();
    assert_eq!((&found["values"], &found["result"]), (&Value::Null, &json!("a wins")));
    assert!(solve("--max-positions 99").starts_with("result: a wins in 1 ply\n"));
}

#[test]
fn solve_gives_a_strategy_and_says_if_it_stopped_short() {
    let found = answer("solve kuhn");
    assert!(found["exploitability"].as_f64().unwrap() < 0.001 && found["converged"] == true);
    assert!(found["strategy"]["second"]["K: bet"]["call"].as_f64().unwrap() > 0.99);
    let found = answer("solve kuhn --iterations 3");
    assert_eq!((&found["iterations"], &found["converged"]), (&json!(3), &json!(false)));
}

#[test]
fn a_strategy_stays_readable_with_long_views_and_much_history() {
    let folder = tempfile::tempdir().unwrap();
    let rules = "start(0).  turn(S, P) :- ( S = seen(_, 3) -> P = you ; P = chance ).
        move(0, Face, seen(Face, 1)) :- member(Face, [heads, tails]).
        move(seen(Face, N), wait, seen(Face, M)) :- N < 3, M is N + 1.
        move(seen(Face, 3), Guess, end(Face, Guess)) :- member(Guess, [heads, tails]).
        over(end(Face, Guess), [you-S]) :- ( Face == Guess -> S = 0 ; S = -1 ).
        player_view(S, _, V) :- ( S = seen(_, 3) -> V = the_coin_is_now_under_a_cup ; V = S ).";
    std::fs::write(folder.path().join("cup.pl"), rules).unwrap();
    let output = knave_in(folder.path(), "game solve cup.pl").output;
    let name = "the_coin_is_now_under_a_cup (after seeing seen(tails,1))\n           50.0%";
    assert!(output.contains(name), "{output}");
}

#[test]
fn a_view_that_lacks_its_player_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let rules = "start(0). turn(_, a). move(0, go, 1). over(1, [a-1]). player_view(_, hidden).";
    std::fs::write(folder.path().join("open.pl"), rules).unwrap();
    knave_in(folder.path(), "game solve open.pl").complains("player_view/2 hides nothing");
}

#[test]
fn swap_adds_results_by_player() {
    let words = "match tictactoe --players first,random --games 2 --seed 1";
    assert_eq!(answer(words).get("wins_by_player"), None);
    let found = answer("match tictactoe --position xx./oo./... --players first --games 2 --swap");
    assert_eq!(found["wins_by_player"], json!({"first": 2}));
}

#[test]
fn balance_gives_json_and_a_chart() {
    let folder = tempfile::tempdir().unwrap();
    let words =
        "game balance tictactoe --players random,first --games 20 --seed 1 --json --svg a.svg";
    let found: Value = serde_json::from_str(&knave_in(folder.path(), words).output).unwrap();
    let ends = [&found["seats"]["x"]["wins"], &found["seats"]["o"]["wins"], &found["draws"]];
    assert_eq!(ends.iter().map(|it| it["count"].as_u64().unwrap()).sum::<u64>(), 20);
    assert_eq!(found["first_moves"].as_object().unwrap().len(), 9);
    let svg = std::fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(svg.contains("Wins by seat, in 20 games"), "{svg}");
}

#[test]
fn bad_requests_are_explained() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.pl"), "start(1).").unwrap();
    let late = "start([]).  turn(Ns, P) :- length(Ns, N), nth0(N, [a, b, c], P).
        move(Ns, N, [N|Ns]) :- between(1, 2, N).  over([C, _, A], [a-0, b-0, c-S]) :- S is -abs(A - C).
        player_view(Ns, P, View) :- ( P == c -> length(Ns, N), View = hidden(N) ; View = Ns ).";
    std::fs::write(folder.path().join("late.pl"), late).unwrap();
    for (words, complaint) in [
        ("solve late.pl --moves 1", "something is hidden from c"),
        ("solve connect4 --max-positions 100", "more than 100 positions"),
        ("solve kuhn --moves bet", "something is hidden from first"),
        ("solve kuhn --target nan", "expected a number"),
        ("balance tictactoe --players human", "not human"),
        ("balance tictactoe --players first,first,random", "`random` had no side to play"),
        ("balance tictactoe --position xxx/oo./...", "over before any move: x wins"),
        ("balance tictactoe --svg mine.pl", "would overwrite mine.pl"),
    ] {
        let run = knave_in(folder.path(), &format!("game {words}"));
        assert_eq!(run.complains(complaint).result(), (2, ""), "{words}");
    }
}
