//! `solve` on open games, against plain recursion and against what is known.

use crate::{NIM, Play, built_in, own};
use knave_games::solve::{Analysis, Finish, Method, Outcome, Progress, Solution, Solver};
use knave_games::{Game, History, Random, Result, Rules, State, Status};
use rand::{RngExt, SeedableRng};

fn solve_from(
    rules: &mut Rules,
    start: &State,
    history: &History<State>,
    most_positions: usize,
) -> Result<Analysis> {
    let solver = Solver { threads: 2, most_positions, finish: Finish::default() };
    match solver.solve(rules, start, history, &|_| {})? {
        Solution::Open(analysis) => Ok(analysis),
        Solution::Hidden(_) => panic!("taken to be hidden"),
    }
}

fn solve(text: &str) -> Result<Analysis> {
    let mut rules = own(text);
    let start = rules.start()?;
    solve_from(&mut rules, &start, &History::default(), 5000)
}

fn solve_play(play: &mut Play, most_positions: usize) -> Result<Analysis> {
    solve_from(&mut play.rules, play.record.state(), play.record.history(), most_positions)
}

fn best(analysis: &Analysis) -> String {
    let best = analysis.moves.iter().filter(|it| it.is_best).map(|it| it.text.as_str());
    best.collect::<Vec<_>>().join(" ")
}

fn value(analysis: &Analysis, side: &str) -> f64 {
    analysis.outcome.values[analysis.sides.iter().position(|it| it.to_string() == side).unwrap()]
}

/// Games on numbered nodes, all in one file: a state is `Game-Node`. `end` scores the last nodes,
/// and `target` says where a move from a node leads.
fn random_games(
    movers: &[&str],
    end: impl Fn(&mut Random) -> String,
    target: impl Fn(usize, &mut Random) -> usize,
) -> Rules {
    let random = &mut Random::seed_from_u64(1);
    let (mut turns, mut moves, mut ends) = (String::new(), String::new(), String::new());
    for game in 0..25 {
        for node in 0..8 {
            turns +=
                &format!("turn({game}-{node}, {}).\n", movers[random.random_range(..movers.len())]);
            for name in 1..=random.random_range(2..=3) {
                moves +=
                    &format!("move({game}-{node}, {name}, {game}-{}).\n", target(node, random));
            }
        }
        (8..12).for_each(|node| ends += &format!("over({game}-{node}, {}).\n", end(random)));
    }
    own(&format!("start(0-0). weight(_, Move, Move).\n{turns}{moves}{ends}"))
}

fn each_start(rules: &mut Rules, check: impl Fn(&mut Rules, &State, Analysis)) {
    for game in 0..25 {
        let start = rules.parse_position(&format!("{game}-0")).unwrap();
        let analysis = solve_from(rules, &start, &History::default(), 100).unwrap();
        check(rules, &start, analysis);
    }
}

/// The scores of `a`, `b` and `c` by plain recursion. To come back to a state is a draw.
fn truth(rules: &mut Rules, state: &State, path: &mut Vec<State>) -> [f64; 3] {
    let names = ["a", "b", "c"];
    let status = rules.status(state).unwrap();
    if let Status::Over(scores) = status {
        return names.map(|name| {
            scores.0.iter().find(|it| it.0.to_string() == name).map_or(0.0, |it| it.1)
        });
    }
    if path.contains(state) {
        return [0.0; 3];
    }
    let steps = rules.steps(state).unwrap();
    path.push(state.clone());
    let values: Vec<_> = steps.iter().map(|step| truth(rules, &step.next, path)).collect();
    path.pop();
    let Status::Turn(side) = status else {
        let weights = rules.weights(state, &steps).unwrap();
        let sum = |side: usize| {
            values.iter().zip(&weights).map(|(it, odds)| it[side] * odds).sum::<f64>()
        };
        return [0, 1, 2].map(|side| sum(side) / weights.iter().sum::<f64>());
    };
    let side = names.iter().position(|name| *name == side.to_string()).unwrap();
    let rank = |it: &[f64; 3]| [it[side], -it.iter().sum::<f64>()].map(|it| (it * 1e9).round());
    values.into_iter().reduce(|best, it| if rank(&it) > rank(&best) { it } else { best }).unwrap()
}

fn assert_is_truth(rules: &mut Rules, start: &State, analysis: Analysis) {
    let truth = truth(rules, start, &mut Vec::new());
    for (name, truth) in ["a", "b", "c"].into_iter().zip(truth).take(analysis.sides.len()) {
        assert!((value(&analysis, name) - truth).abs() < 1e-9, "{start}: {truth} {analysis:?}");
    }
}

#[test]
fn three_sides_with_chance_and_ties_agree_with_plain_recursion() {
    let end = |random: &mut Random| {
        let [a, b, c] = [(); 3].map(|()| random.random_range(0..3));
        format!("[a-{a}, b-{b}, c-{c}]")
    };
    let onwards = |node: usize, random: &mut Random| random.random_range(node + 1..12);
    each_start(&mut random_games(&["a", "b", "c", "chance"], end, onwards), assert_is_truth);
}

#[test]
fn games_with_cycles_agree_with_plain_recursion() {
    let end = |random: &mut Random| {
        let lead = random.random_range(-2..=2);
        format!("[a-({lead}), b-({})]", -lead)
    };
    let anywhere = |_, random: &mut Random| random.random_range(0..12);
    each_start(&mut random_games(&["a", "b"], end, anywhere), assert_is_truth);
}

#[test]
fn tictactoe_is_a_draw_and_every_best_move_is_listed() {
    let mut play = Play::new(built_in("tictactoe"), "");
    let analysis = solve_play(play.moves("5"), 5000).unwrap();
    assert_eq!(
        (best(&analysis).as_str(), &analysis.outcome.values[..]),
        ("1 3 7 9", &[0.0; 2][..])
    );
    let analysis = solve_play(play.moves("2"), 5000).unwrap();
    assert_eq!((value(&analysis, "x"), analysis.outcome.plies), (1.0, Some(5)));
    assert_eq!(best(&analysis), "1 3 4 6 7 9");
    assert_eq!(best(&solve(NIM).unwrap()), "2");
}

/// Nothing depends on the order of the moves but the state, so this is too large to map.
const WIDE_NIM: &str = "
    start(s(a, 13, [])).  turn(s(P, _, _), P).  other(a, b).  other(b, a).
    move(s(P, N, Ks), K, s(Q, M, [K|Ks])) :- other(P, Q), between(1, 3, K), M is N - K, M >= 0.
    hash(Ks, H) :- foldl([K, S0, S]>>(S is (S0 * 7 + K) mod 23), Ks, 0, H).";

#[test]
fn pruning_agrees_with_mapping() {
    for (ending, method) in [
        ("over(s(P, 0, _), [P-0, Q-100]) :- other(P, Q).", Method::Pruning),
        (
            "over(s(_, 0, Ks), Scores) :- hash(Ks, H), ( H < 9 -> Scores = [] ; prize(H, Scores) ).
             prize(H, [a-3, b-(-3)]) :- H < 14.  prize(H, [a-(-1), b-1]) :- H >= 14.",
            Method::Pruning,
        ),
        (
            "over(s(_, 0, Ks), [a-A, b-B]) :- hash(Ks, H), A is H - 11, B is -A.",
            Method::PruningForResult,
        ),
    ] {
        let mut play = Play::new(own(&format!("{WIDE_NIM} {ending}")), "");
        let (mapped, pruned) =
            (solve_play(&mut play, 10_000).unwrap(), solve_play(&mut play, 3700).unwrap());
        assert!(matches!(mapped.method, Method::Induction { .. }));
        assert_eq!(pruned.method, method);
        let claim = |outcome: &Outcome| {
            (outcome.leader(), (method == Method::Pruning).then(|| outcome.values.clone()))
        };
        assert_eq!(claim(&pruned.outcome), claim(&mapped.outcome));
        assert!(pruned.moves[0].is_best);
        for found in pruned.moves.iter().filter(|it| it.outcome.is_some()) {
            let truth = mapped.moves.iter().find(|it| it.text == found.text).unwrap();
            assert_eq!(found.outcome.as_ref().map(claim), truth.outcome.as_ref().map(claim));
        }
    }
}

/// `a` may take a small win at once, or walk a vast maze, in which one rare way reaches `prize`.
const MAZE: &str = "
    start(door).  turn(_, a).
    move(door, grab, small).  move(door, enter, []).
    move(Way, Step, [Step|Way]) :- is_list(Way), between(1, 4, Step).
    over(small, [a-1, b-(-1)]).
    over(Way, Scores) :- is_list(Way), length(Way, 12), ( sort(Way, [4]) -> prize(Scores) ; Scores = [] ).";

#[test]
fn an_ending_that_was_not_seen_cannot_make_a_search_wrong() {
    let solve = |prize| solve_play(&mut Play::new(own(&format!("{MAZE} {prize}")), ""), 400);
    let analysis = solve("prize([a-1, b-(-1)]).").unwrap();
    assert_eq!((analysis.method, value(&analysis, "a")), (Method::Pruning, 1.0));
    assert!(solve("prize([a-9, b-(-9)]).").is_err());
    for prize in [
        "prize([a-9, b-9]).",
        "prize([a-9, b-(-9), c-0]).",
        "prize([a-A, b-B]) :- A is 9, B is -9.",
        ":- dynamic prize/1. prize([a-1, b-(-1)]).",
    ] {
        let analysis = solve(prize).unwrap();
        assert_eq!((analysis.method, best(&analysis).as_str()), (Method::PruningForResult, "grab"));
    }
}

#[test]
fn a_huge_score_does_not_blur_small_ones() {
    let rules = "
        start(ask).  turn(ask, you).  turn(toss, chance).
        move(ask, cheat, -1.0e15).  move(ask, keep, 1).  move(ask, gamble, toss).
        move(toss, N, N) :- member(N, [0, 3]).  over(N, [you-N]) :- number(N).";
    let analysis = solve(rules).unwrap();
    assert_eq!((value(&analysis, "you"), best(&analysis).as_str()), (1.5, "gamble"));
}

#[test]
fn a_mate_in_two_has_all_its_keys_and_the_fifty_move_rule_can_spoil_it() {
    let position = |quiet| format!("7k/8/5K2/8/8/8/8/R7 w - - {quiet} 80");
    let analysis = solve_play(&mut Play::new(built_in("chess"), &position(0)), 4000).unwrap();
    assert_eq!((best(&analysis).as_str(), analysis.outcome.plies), ("f6f7 f6g6", Some(3)));
    let analysis = solve_play(&mut Play::new(built_in("chess"), &position(98)), 4000).unwrap();
    assert_eq!(analysis.outcome.values, [0.0, 0.0]);
}

/// The only way to win is through the hall.
const ROOMS: &str = "
    start(hall).  turn(_, you).  over(garden, [you-1]).
    move(hall, in, study).  move(hall, out, garden).  move(study, back, hall).";

#[test]
fn only_the_quickest_win_is_best_where_play_can_go_round() {
    let analysis = solve(ROOMS).unwrap();
    assert_eq!(best(&analysis), "out");
    assert_eq!(analysis.moves[1].outcome.as_ref().unwrap().plies, Some(3));
}

#[test]
fn repetition_counts_the_game_so_far() {
    let mut play = Play::new(own(&format!("{ROOMS} repetition_limit(3).")), "");
    assert_eq!(solve_play(play.moves("in"), 100).unwrap().outcome.values, [1.0]);
    assert_eq!(solve_play(play.moves("back in"), 100).unwrap().outcome.values, [0.0]);
    let refusal = solve_play(play.moves("back"), 100).unwrap_err().to_string();
    assert_eq!(refusal, "the game is over: draw by repetition");
}

/// The first to throw a six wins, so the starter does with probability 6/11.
const SIXES: &str = "
    start(a).  turn(_, chance).  other(a, b).  other(b, a).
    move(P, six, won(P)).  move(P, less, Q) :- other(P, Q).
    weight(_, less, 5).  over(won(P), [P-1, Q-0]) :- other(P, Q).";

#[test]
fn chance_may_bring_a_position_back() {
    assert!((value(&solve(SIXES).unwrap(), "a") - 6.0 / 11.0).abs() < 1e-12);
    let refusal = solve(&format!("{SIXES} repetition_limit(3).")).unwrap_err().to_string();
    assert!(refusal.contains("repetition_limit/1"), "{refusal}");
}

#[test]
fn a_value_cannot_feed_on_itself() {
    // The gamble looks good until its slow loss is known, and waiting would keep that first value.
    let rules = "
        start(home).  turn(home, you) :- !.  turn(_, chance).
        move(home, wait, home).  move(home, gamble, coin).
        move(coin, heads, won).  move(coin, tails, slide).
        move(slide, stay, slide).  move(slide, fall, lost).  weight(slide, stay, 99).
        over(won, [you-1]).  over(lost, [you-(-10)]).";
    let analysis = solve(rules).unwrap();
    assert_eq!((value(&analysis, "you"), best(&analysis).as_str()), (0.0, "wait"));
}

#[test]
fn views_that_hide_nothing_leave_a_game_open() {
    assert_eq!(best(&solve(&format!("{NIM} player_view(State, _, State).")).unwrap()), "2");
}

#[test]
fn a_large_game_is_refused() {
    for game in ["connect4", "2048"] {
        let refusal = solve_play(&mut Play::new(built_in(game), ""), 300).unwrap_err().to_string();
        assert!(refusal.contains("more than 300 positions"), "{refusal}");
    }
    let wide = "start(0). turn(_, a). move(0, M, 1) :- between(1, 100, M). over(1, [a-1]).";
    assert!(solve_play(&mut Play::new(own(wide), ""), 2).is_err() && solve(wide).is_ok());
}

#[test]
fn a_vast_hidden_tree_is_refused_before_its_positions_are_mapped() {
    let rules = &mut own("
        start(0).  turn(_, a).  move(N, Move, M) :- between(1, 9, Move), M is N + 1.
        over(20, [a-1]).  player_view(N, _, hidden(N)).");
    let solver = Solver { threads: 1, most_positions: 1_000_000, finish: Finish::default() };
    let start = rules.start().unwrap();
    let refusal = solver.solve(rules, &start, &History::default(), &|_| panic!("it was mapped"));
    assert!(refusal.unwrap_err().to_string().contains("more than 1000000 positions"));
}

#[test]
fn an_easy_win_does_not_wait_for_all_the_positions_that_are_allowed() {
    // The game is too large to map, but random games meet too often to show it.
    let rules = &mut own("
        start(0).  turn(_, a).  over(won, [a-1, b-(-1)]).
        move(_, win, won).
        move(0, wait, 1).
        move(1, N, wide(N, 0)) :- between(1, 300, N).
        move(wide(N, 0), M, wide(N, M)) :- between(1, 300, M).
        move(wide(_, M), join, 2) :- M > 0.
        move(N, on, M) :- integer(N), between(2, 9, N), M is N + 1.");
    let solver = Solver { threads: 2, most_positions: 80_000, finish: Finish::default() };
    let start = rules.start().unwrap();
    let watch = |progress| assert!(matches!(progress, Progress::Positions(..=60_000)));
    let Ok(Solution::Open(found)) = solver.solve(rules, &start, &History::default(), &watch) else {
        panic!("not solved")
    };
    assert_eq!((value(&found, "a"), best(&found).as_str()), (1.0, "win wait"));
}
