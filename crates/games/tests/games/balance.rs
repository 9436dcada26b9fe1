//! `balance`, and matches in which the players change seats.

use crate::own;
use knave_games::balance::{Report, Share, Study};
use knave_games::{Budget, Player, Rules, Series};

fn players(names: &str, rules: &mut Rules) -> Vec<Player> {
    names.split(',').map(|name| Player::named(name, rules).unwrap()).collect()
}

fn study(text: &str, names: &str, games: usize, seed: u64, threads: usize) -> Report {
    let rules = &mut own(text);
    let (players, start) = (players(names, rules), rules.start().unwrap());
    let budget = Budget::default();
    let study = Study { players, budget, games: Some(games), seed, threads, most_moves: 20 };
    let plan = study.plan(rules, &start).unwrap();
    study.run(rules, &start, &plan, || {}).unwrap()
}

/// Each of three sides names a number, and scores it.
const NUMBERS: &str = "
    start([]).  turn(Ns, P) :- length(Ns, N), nth0(N, [a, b, c], P).
    move(Ns, N, [N|Ns]) :- between(1, 3, N).  over([C, B, A], [a-A, b-B, c-C]).
    high(_, 3).  low(_, 1).  any(_, N) :- random_between(1, 3, N).";

/// Whatever `a` says, a coin decides.
const COIN: &str = "
    start(ask).  turn(ask, a).  turn(toss, chance).
    move(ask, N, toss) :- between(1, 10, N).  move(toss, S, S) :- member(S, [1, -1]).
    over(S, [a-S, b-T]) :- integer(S), T is -S.  any(_, N) :- random_between(1, 10, N).";

#[test]
fn intervals_cover_the_truth_about_95_times_in_100() {
    let (trials, truth) = (1000, 737.0 / 1260.0_f64);
    let (mut log_odds, mut coverage) = (trials as f64 * (1.0 - truth).ln(), 0.0);
    for wins in 0..=trials {
        let rate = Share::new(wins, trials).rate;
        coverage += if rate.low <= truth && truth <= rate.high { log_odds.exp() } else { 0.0 };
        log_odds += ((trials - wins) as f64 / (wins + 1) as f64 * truth / (1.0 - truth)).ln();
    }
    assert!((coverage - 0.95).abs() < 0.005, "{coverage}");
    let none = Share::new(0, 10).rate;
    assert!(none.low == 0.0 && (none.high - 0.2775).abs() < 0.0001);
}

#[test]
fn threads_change_nothing_and_near_seeds_share_no_games() {
    assert_eq!(study(NUMBERS, "any", 30, 1, 1), study(NUMBERS, "any", 30, 1, 3));
    // With shared games, the wins of neighbouring seeds would differ by one at most.
    let wins = (0..5).map(|seed| study(COIN, "any", 60, seed, 1).seats.entries[0].wins.count);
    let wins: Vec<_> = wins.collect();
    assert!(wins.windows(2).any(|pair| pair[0].abs_diff(pair[1]) > 1), "{wins:?}");
}

#[test]
fn a_game_of_luck_gets_no_claims() {
    let report = study(COIN, "any", 200, 1, 1);
    let verdict = report.verdict().join("\n");
    for words in ["no seat is clearly ahead", "Skill does not show", "No first move is clearly"] {
        assert!(verdict.contains(words), "{verdict}");
    }
    assert_eq!((report.length.longest, report.branching, report.has_stakes), (1, 10.0, false));
    assert!(report.first_moves.unwrap().entries.iter().all(|it| it.games == 20));
}

#[test]
fn unequal_players_take_each_seat_in_turn() {
    let report = study(NUMBERS, "high,low", 30, 1, 2);
    assert!(report.seats.entries.iter().all(|seat| seat.wins.count == 10));
    let scores = report
        .skill
        .as_ref()
        .unwrap()
        .entries
        .iter()
        .map(|it| (it.wins.count, it.mean_score.unwrap().value));
    assert_eq!(scores.collect::<Vec<_>>(), [(30, 3.0), (0, 1.0)]);
    let verdict = report.verdict().join("\n");
    assert!(verdict.contains("Skill pays: high is ahead"), "{verdict}");
    assert!(verdict.contains("3 scored best, and is clearly better than 1,"), "{verdict}");
}

#[test]
fn a_lucky_deal_is_not_taken_for_a_good_move() {
    let rules = "start(deal).  turn(deal, chance) :- !.  turn(_, a).
        move(deal, Card, has(Card)) :- member(Card, [1, -1]).
        move(has(Card), Hand-Card, Card) :- member(Hand, [left, right]).
        over(S, [a-S, b-T]) :- integer(S), T is -S.  left(has(Card), left-Card).";
    let report = study(rules, "left", 60, 1, 1);
    assert!(report.verdict().last().unwrap().starts_with("First moves cannot be compared"));
    assert_eq!(report.first_moves.unwrap().by_score, None);
}

#[test]
fn a_player_with_two_seats_is_quoted_for_one() {
    // The one wins fewer games than the two others together, but more than either.
    let rules = "start([]).  turn(Ns, P) :- length(Ns, N), nth0(N, [a, b, c, chance], P).
        move(Ns, N, [N|Ns]) :- between(1, 3, N).  high(_, 3).  low(_, 1).
        weight([C, B, A], N, W) :- nth1(N, [A, B, C], Said), W is Said + 2.5.
        over([N, _, _, _], [P-1, Q-0, R-0]) :- nth1(N, [a, b, c], P, [Q, R]).";
    let verdict = study(rules, "high,low,low", 400, 1, 1).verdict().join("\n");
    assert!(verdict.contains("high is ahead"), "{verdict}");
    assert!(verdict.contains("for each seat that it holds, and low 30"), "{verdict}");
}

#[test]
fn players_that_share_a_score_are_not_said_to_lack_skill() {
    let rules = NUMBERS.replace("[a-A, b-B, c-C])", "[a-S, b-S, c-S]) :- S is A + B + C");
    let verdict = study(&rules, "high,low", 3, 1, 1).verdict().join("\n");
    assert!(verdict.contains("good play may help the other side too"), "{verdict}");
}

#[test]
fn the_starter_is_followed_whichever_side_that_is() {
    let rules = "start(toss).  turn(toss, chance) :- !.  turn(P, P).  other(a, b).  other(b, a).
        move(toss, P, P) :- other(P, _).  move(P, win, won(P)) :- other(P, _).
        over(won(P), [P-1, Q-0]) :- other(P, Q).  only(_, win).";
    let report = study(rules, "only", 20, 1, 1);
    assert_eq!((report.starter.unwrap().count, report.first_moves), (20, None));
}

#[test]
fn a_few_games_prove_nothing() {
    let skill = study(NUMBERS, "high,low", 2, 1, 1).skill.unwrap();
    assert!(!skill.by_wins.unwrap().is_clear && !skill.by_score.unwrap().is_clear);
    let rules = "start(0).  turn(_, a).  move(N, K, M) :- between(1, 2, K), M is N + K.
        over(N, [a-1]) :- N >= 4.  any(_, K) :- random_between(1, 2, K).";
    let length = study(rules, "any", 1, 1, 1).length.mean;
    assert!(length.low < length.high, "{length:?}");
}

#[test]
fn a_game_that_never_ends_has_no_scores() {
    let report = study(
        "start(0). turn(_, a). move(0, M, 0) :- member(M, [l, r]). over(1, []). l(_, l).",
        "l",
        3,
        1,
        1,
    );
    assert_eq!((report.unfinished.count, report.seats.entries[0].mean_score), (3, None));
    assert!(!report.svg("loop").contains("NaN"));
}

#[test]
fn names_stay_text_in_a_chart() {
    let rules = COIN.replace("b-T", "'<b>&\\1\\'-T");
    let svg = study(&rules, "any", 5, 1, 1).svg("</title><script>");
    assert!(
        svg.contains("&lt;b&gt;&amp;\u{fffd}") && !svg.contains("<script") && !svg.contains("<b>")
    );
}

#[test]
fn a_match_can_rotate_its_players() {
    let rules = &mut own(NUMBERS);
    let (players, budget) = (players("high,low", rules), Budget::default());
    let series = Series {
        players,
        budget,
        games: 6,
        seed: 0,
        threads: 2,
        most_moves: 9,
        stops_at_goal: false,
    };
    let start = rules.start().unwrap();
    let tally = series.play_swapping(rules, &start, || {}).unwrap();
    assert!(tally.sides.iter().all(|side| side.wins == 2));
    let results: Vec<_> = tally.players.iter().map(|it| (it.wins, it.mean_score())).collect();
    assert_eq!(results, [(6, Some(3.0)), (0, Some(1.0))]);
}

#[test]
fn a_default_search_does_not_play_one_game_over_and_over() {
    // It is too wide for mcts, and a search would always open with an odd number, which wins.
    let rules = &mut own("
        start(start).  turn(start, a).  turn(said(_), b).  estimate(_, _, 0).
        move(start, N, said(Odd)) :- between(1, 20, N), Odd is N mod 2.
        move(said(Odd), N, end(Odd)) :- between(1, 400, N).
        over(end(Odd), [a-Odd, b-Even]) :- Even is 1 - Odd.");
    let (start, budget) = (rules.start().unwrap(), Budget::default());
    let study =
        Study { players: vec![], budget, games: Some(20), seed: 1, threads: 2, most_moves: 20 };
    let plan = study.plan(rules, &start).unwrap();
    let report = study.run(rules, &start, &plan, || {}).unwrap();
    assert!(report.players[0].to_string().starts_with("alphabeta"), "{:?}", report.players);
    assert!(report.seats.entries.iter().all(|seat| seat.wins.count > 0));
    assert!(report.verdict()[1].contains("random, so that games differ"));
}
