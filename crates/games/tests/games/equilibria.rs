//! `solve` on hidden games.

use crate::{built_in, own};
use knave_games::solve::{Equilibrium, Finish, Solution, Solver};
use knave_games::{History, Result, Rules};

fn solve(mut rules: Rules, finish: Finish) -> Result<Equilibrium> {
    let (solver, start) = (Solver { threads: 1, most_positions: 5000, finish }, rules.start()?);
    match solver.solve(&mut rules, &start, &History::default(), &|_| {})? {
        Solution::Hidden(equilibrium) => Ok(equilibrium),
        Solution::Open(_) => panic!("taken to be open"),
    }
}

fn iterations(count: u64) -> Finish {
    Finish { iterations: Some(count), ..Finish::default() }
}

fn names(equilibrium: &Equilibrium, side: usize) -> Vec<&str> {
    equilibrium.strategies[side].iter().map(|it| it.name.as_str()).collect()
}

#[test]
fn kuhn_has_its_known_value_and_the_second_player_its_only_equilibrium() {
    let found = solve(built_in("kuhn"), Finish::default()).unwrap();
    assert!((found.values[0] + 1.0 / 18.0).abs() < 0.0002 && found.exploitability < 0.0001);
    for (name, odds, reach) in [
        ("Q: bet", 1.0 / 3.0, None),
        ("J: check", 1.0 / 3.0, None),
        ("K: bet", 1.0, None),
        ("Q:", 0.0, Some(1.0 / 3.0)),
    ] {
        let decision = found.strategies.iter().flatten().find(|it| it.name == name).unwrap();
        assert!((decision.moves[1].1 - odds).abs() < 0.01, "{decision:?}");
        assert!(reach.is_none_or(|reach: f64| (decision.reach - reach).abs() < 1e-9));
    }
}

#[test]
fn leduc_has_its_known_value() {
    let finish = Finish { target: Some(0.001), ..Finish::default() };
    let found = solve(built_in("leduc"), finish).unwrap();
    assert!((found.values[0] + 0.0856).abs() < 0.002 && found.exploitability < 0.001);
    assert_eq!((names(&found, 0).len(), names(&found, 1).len()), (144, 144));
}

/// After one iteration the average strategy is uniform. The figures are OpenSpiel's for that.
#[test]
fn exploitability_is_that_of_an_exact_best_response() {
    for (game, truth) in [("kuhn", 11.0 / 24.0), ("leduc", 2.373_611_111_111)] {
        let found = solve(built_in(game), iterations(1)).unwrap();
        assert!((found.exploitability - truth).abs() < 1e-9, "{}", found.exploitability);
    }
}

/// A coin is shown, covered, and then guessed.
const GLIMPSE: &str = "
    start(toss).  turn(covered(_), you) :- !.  turn(_, chance).  face(heads).  face(tails).
    move(toss, F, shown(F)) :- face(F).
    move(shown(F), cover, covered(F)).
    move(covered(F), G, guessed(F, G)) :- face(G).
    over(guessed(F, G), [you-S]) :- ( F == G -> S = 1 ; S = 0 ).
    player_view(covered(_), _, covered) :- !.";

#[test]
fn a_side_remembers_what_it_saw_between_its_turns() {
    let found = solve(own(&format!("{GLIMPSE} player_view(S, _, S).")), Finish::default()).unwrap();
    assert!(found.values[0] > 0.999);
    assert_eq!(
        names(&found, 0),
        ["covered (after seeing shown(heads))", "covered (after seeing shown(tails))"]
    );
    let blind =
        solve(own(&format!("{GLIMPSE} player_view(_, _, dark).")), Finish::default()).unwrap();
    assert_eq!((blind.values[0], names(&blind, 0)), (0.5, vec!["covered"]));
}

#[test]
fn a_side_remembers_its_own_moves() {
    let rules = "
        start([]).  turn(_, you).  move(Ms, M, [M|Ms]) :- member(M, [l, r]).
        over([A, B], [you-S]) :- ( A-B == l-r -> S = 1 ; S = 0 ).  player_view(_, _, dark).";
    let found = solve(own(rules), Finish::default()).unwrap();
    assert_eq!(names(&found, 0), ["dark", "dark (after l)", "dark (after r)"]);
    assert!(found.values[0] > 0.999);
}

/// `a` picks in secret, and then `b` does.
const SECRET: &str = "
    start([]).  turn([], a).  turn([_], b).  player_view(Ms, _, N) :- length(Ms, N).";

#[test]
fn moves_are_matched_whatever_their_order() {
    let rules = "
        move(Ms, M, [M|Ms]) :- ( Ms == [r] -> member(M, [r, l]) ; member(M, [l, r]) ).
        over([B, A], [a-S, b-T]) :- ( A \\== B -> S = 0 ; A == l -> S = 3 ; S = 1 ), T is 100 - S.";
    let found = solve(own(&format!("{SECRET} {rules}")), Finish::default()).unwrap();
    assert!(found.is_pure_conflict && (found.values[0] - 0.75).abs() < 0.001);
    assert!((found.strategies[1][0].moves[0].1 - 0.25).abs() < 0.001);
}

#[test]
fn the_prisoners_confess() {
    let rules = "
        move(Ms, M, [M|Ms]) :- member(M, [quiet, talk]).
        over([B, A], [a-S, b-T]) :- pay(A, B, S), pay(B, A, T).
        pay(quiet, quiet, 3).  pay(quiet, talk, 0).  pay(talk, quiet, 5).  pay(talk, talk, 1).";
    let found = solve(own(&format!("{SECRET} {rules}")), Finish::default()).unwrap();
    assert!(!found.is_pure_conflict && found.values.iter().all(|it| (it - 1.0).abs() < 0.001));
}

#[test]
fn states_that_look_alike_must_have_the_same_moves() {
    let rules = "move(Ms, M, [M|Ms]) :- member(M, [l, r]), Ms \\== [M].  over([_, _], [a-0, b-0]).";
    let fault =
        solve(own(&format!("{SECRET} {rules}")), Finish::default()).unwrap_err().to_string();
    let wanted = "player_view/3 does not let b tell apart two states with different moves: r is \
                  legal in this one, but not in [r]\n  state: [l]";
    assert_eq!(fault, wanted);
}

#[test]
fn a_hidden_game_with_a_cycle_is_refused() {
    let rules =
        "move([], l, [l]).  move([l], back, []).  move([l], on, [l, l]).  over([_, _], []).";
    let refusal = solve(own(&format!("{SECRET} {rules}")), Finish::default()).unwrap_err();
    assert!(refusal.to_string().starts_with("a position can come again"), "{refusal}");
}
