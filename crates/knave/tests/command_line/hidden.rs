//! Games with secrets, and warnings about blind players.

use crate::run;

const SIGNS: &str = "
    beats(rock, scissors).  beats(scissors, paper).  beats(paper, rock).
    start([]).  turn([], a).  turn([_], b).
    move(Signs, Sign, [Sign|Signs]) :- beats(Sign, _).
    over([B, A], [a-X, b-Y]) :- ( beats(A, B) -> X = 1 ; beats(B, A) -> X = -1 ; X = 0 ), Y is -X.
    player_view(State, Player, View) :- ( State-Player = [_]-b -> View = [hidden] ; View = State ).";

#[test]
fn best_prints_nothing_that_depends_on_a_secret() {
    for (game, option, one, other) in [
        ("leduc", "--position", "K Q: bet call / J:", "K J: bet call / J:"),
        ("a.pl", "--moves", "rock", "paper"),
    ] {
        for more in [&["--json"][..], &["--player", "first"]] {
            let [one, other] = [one, other].map(|text| {
                let best = run(
                    SIGNS,
                    &[&["game", "best", game, "--nodes", "500", option, text], more].concat(),
                );
                (best.status, best.output, best.errors)
            });
            assert_eq!((one.0, &one), (0, &other));
        }
    }
    let dealt = run("", &["game", "best", "kuhn", "--player", "first", "--json"]);
    let json: serde_json::Value = serde_json::from_str(&dealt.output).unwrap();
    let card = json["dealt"][0].as_str().unwrap();
    assert_eq!(json["dealt"][1], "(hidden)");
    assert_eq!(json["position"], format!("{card}:"));
    dealt.complains(&format!("`{card}:`"));
}

#[test]
fn each_law_of_views_catches_a_broken_game() {
    assert_eq!(run(SIGNS, &["check", "a.pl"]).status, 0);
    for (old, new, law) in [
        ("; View = State", "; State \\== [], View = State", "every_player_has_one_view"),
        ("-> View = [hidden]", ", View = [hidden]", "every_player_has_one_view"),
        ("[hidden]", "[_]", "every_player_has_one_view"),
        (
            "start([]).",
            "start([]). position_text(S, x) :- S \\== [hidden].",
            "every_view_can_be_written",
        ),
        ("turn([_], b).", "turn([rock], c). turn([_], b).", "equal_views_have_the_same_turn"),
        ("beats(Sign, _).", "beats(Sign, _), Signs \\== [Sign].", "equal_views_have_equal_moves"),
        ("start([]).", "start([]). move_text(S, M, M-S).", "equal_views_have_equal_moves"),
        ("[hidden]", "[rock]", "a_secret_leaves_a_mark"),
        (
            "beats(Sign, _).",
            "flag(n, N, N + 1), ( N mod 2 =:= 0 -> Sign = rock ; Sign = paper ).",
            "only_chance_is_random",
        ),
    ] {
        assert_eq!(SIGNS.matches(old).count(), 1, "{old}");
        let checked = run(&SIGNS.replace(old, new), &["check", "a.pl"]);
        assert!(checked.output.contains(&format!("BROKEN   {law}")), "{new}: {}", checked.output);
    }
}

#[test]
fn a_blind_search_is_warned_of_once() {
    let race = "start(a-0). turn(P-_, P). other(a, b). other(b, a). over(P-N, [P-0, Q-1]) :- N > 30, other(P, Q).
                move(P-N, K, Q-M) :- other(P, Q), between(1, 2, K), M is N + K.";
    let warnings = |rules: &str, words: &str| {
        let ended = run(rules, &words.split(' ').collect::<Vec<_>>());
        assert_eq!(ended.status, 0, "{}", ended.errors);
        ended.errors.matches("no estimate/3").count()
    };
    for words in [
        "game best a.pl --depth 2",
        "game match a.pl --players expectimax:2ply --games 2 --threads 2",
        "play a.pl --players alphabeta:2ply",
    ] {
        assert_eq!(warnings(race, words), 1, "{words}");
        assert_eq!(warnings(&format!("{race} estimate(_, _, 0)."), words), 0, "{words}");
    }
    assert_eq!(warnings(race, "game best a.pl --seed 1"), 0);
    let solved = "game match tictactoe --players expectimax,alphabeta --games 20 --seed 16";
    assert_eq!(warnings("", solved), 0);
}
