use crate::{NIM, Play, built_in, depth, own};
use knave_games::{
    Budget, Forecast, Game, History, Player, Random, Result, Rules, Scores, Series, Status, Step,
    Strategy, Tally, Turn,
};
use rand::{RngExt, SeedableRng};
use std::collections::HashMap;

pub fn series(
    mut rules: Rules,
    players: &str,
    games: usize,
    budget: Budget,
    threads: usize,
) -> Tally {
    let players = players.split(',').map(|it| Player::named(it, &mut rules).unwrap()).collect();
    let series =
        Series { players, budget, games, seed: 7, threads, most_moves: 60, stops_at_goal: false };
    let start = rules.start().unwrap();
    series.play(&mut rules, &start, || {}).unwrap()
}

pub fn nodes(nodes: u64) -> Budget {
    Budget { nodes: Some(nodes), ..Budget::default() }
}

/// Plain minimax for `side`: a win is worth 1000 less its length.
fn truth<G: Game>(
    game: &mut G,
    state: &G::State,
    side: &G::Side,
    known: &mut HashMap<G::State, i32>,
) -> i32 {
    if let Some(&value) = known.get(state) {
        return value;
    }
    let value = match game.status(state).unwrap() {
        Status::Over(scores) => 1000 * (scores.lead(side).unwrap() as i32).signum(),
        status => {
            let steps = game.steps(state).unwrap();
            let values = steps.iter().map(|step| truth(game, &step.next, side, known));
            let is_own = status == Status::Turn(side.clone());
            later(if is_own { values.max() } else { values.min() }.unwrap())
        }
    };
    known.insert(state.clone(), value);
    value
}

fn later(value: i32) -> i32 {
    value - value.signum()
}

/// Checks the move and the forecast in every reachable state where it is `side`'s turn.
fn assert_perfect<G: Game>(game: &mut G, start: &G::State, side: &G::Side) -> usize {
    let mut known = HashMap::new();
    truth(game, start, side, &mut known);
    let mut checked = 0;
    for (state, &value) in &known {
        if game.status(state).unwrap() == Status::Turn(side.clone()) {
            let (history, random) = (&History::default(), &mut Random::seed_from_u64(0));
            let turn = Turn { state, side, history, random };
            let advice = Strategy::AlphaBeta.advice(game, turn, Budget::default()).unwrap();
            let forecast = match value {
                0 => Forecast::Draw,
                1.. => Forecast::Win { plies: 1000 - value.unsigned_abs() },
                _ => Forecast::Loss { plies: 1000 - value.unsigned_abs() },
            };
            assert_eq!((later(known[&advice.step.next]), advice.forecast), (value, Some(forecast)));
            checked += 1;
        }
    }
    checked
}

#[test]
fn alphabeta_is_perfect_in_every_position_of_tictactoe() {
    let mut play = Play::new(built_in("tictactoe"), "");
    let start = play.record.state().clone();
    let sides = play.moves("1").record.sides().to_vec();
    let checked = sides.iter().map(|side| assert_perfect(&mut play.rules, &start, side));
    assert_eq!(checked.sum::<usize>(), 5478 - 958);
}

/// A game in Rust: a random graph, where a state may come at many plies, turns do not alternate,
/// and estimates mislead.
struct Maze(Vec<(Status<bool>, Vec<usize>, f64)>);

impl Game for Maze {
    type State = usize;
    type Move = usize;
    type Side = bool;

    fn status(&mut self, &state: &usize) -> Result<Status<bool>> {
        Ok(self.0[state].0.clone())
    }

    fn steps(&mut self, &state: &usize) -> Result<Vec<Step<Self>>> {
        Ok(self.0[state]
            .1
            .iter()
            .enumerate()
            .map(|(action, &next)| Step { action, next })
            .collect())
    }

    fn estimate(&mut self, &state: &usize, _: &bool) -> Result<f64> {
        Ok(self.0[state].2)
    }
}

#[test]
fn alphabeta_agrees_with_minimax_on_random_graphs() {
    let mut checked = 0;
    for seed in 0..300 {
        let random = &mut Random::seed_from_u64(seed);
        let states = (0..60).map(|state| {
            let score = f64::from(random.random_range(-1..=1));
            let status = match state >= 50 || random.random_bool(0.1) {
                true => Status::Over(Scores(vec![(true, score), (false, -score)])),
                false => Status::Turn(random.random()),
            };
            let next = (0..3).map(|_| state + random.random_range(1..=10_usize)).collect();
            (status, next, random.random_range(-500.0..500.0))
        });
        checked += assert_perfect(&mut Maze(states.collect()), &0, &true);
    }
    assert!(checked > 3000, "{checked}");
}

#[test]
fn each_strategy_wins_a_won_nim() {
    let mut play = Play::new(own(NIM), "");
    assert_eq!(play.best("alphabeta", Budget::default()), "2: win in 5 plies");
    assert_eq!(play.best("expectimax", Budget::default()), "2: 1");
    assert!(play.best("mcts", nodes(5000)).starts_with("2: about 0.9"));
    assert_eq!(play.best("alphabeta", depth(2)).split_once(": ").unwrap().1, "about 0");
}

#[test]
fn every_search_holds_the_draw_at_tictactoe_on_its_default_budget() {
    assert!(
        Play::new(built_in("tictactoe"), "").best("expectimax", Budget::default()).ends_with(": 0")
    );
    for player in ["alphabeta", "expectimax", "mcts"] {
        let mut play = Play::new(built_in("tictactoe"), "x../.../...");
        assert!(play.best(player, Budget::default()).starts_with("5:"), "{player}");
    }
}

#[test]
fn first_against_itself_wins_on_the_seventh_move() {
    let mut play = Play::new(built_in("tictactoe"), "");
    while play.result().is_none() {
        let text = play.best("first", Budget::default());
        play.moves(&text);
    }
    assert_eq!((play.position(), play.result().unwrap()), ("xox/oxo/x..".into(), "x wins".into()));
}

#[test]
fn chance_is_weighed_and_may_go_on() {
    let rules = "
        start(choose).  turn(choose, me).  turn(bet(_), chance).  over(got(N), [me-N]).
        move(choose, keep, got(3)).
        move(choose, bet(Odds), bet(Odds)) :- member(Odds, [1, 2]).
        move(bet(_), win, got(10)).        move(bet(_), lose, got(0)).
        weight(bet(Odds), win, Odds).      weight(bet(_), lose, 3).";
    for player in ["alphabeta", "expectimax"] {
        assert_eq!(Play::new(own(rules), "").best(player, Budget::default()), "bet(2): 4");
    }
    assert!(Play::new(own(rules), "").best("mcts", nodes(5000)).starts_with("bet(2)"));

    let again = rules.replace("move(bet(_), lose, got(0))", "move(bet(Odds), lose, bet(Odds))");
    assert_eq!(Play::new(own(&again), "").best("expectimax", depth(30)), "bet(2): about 10");
}

#[test]
fn mcts_beats_random_from_either_seat() {
    for (players, seat) in [("mcts,random", 0), ("random,mcts", 1)] {
        let tally = series(built_in("connect4"), players, 4, nodes(5000), 2);
        assert_eq!(tally.sides[seat].wins, 4, "{tally:?}");
    }
}

#[test]
fn a_seed_fixes_a_match_on_any_number_of_threads() {
    let rules =
        || own(&format!("{NIM} dice(S, M) :- findall(K, move(S, K, _), L), random_member(M, L)."));
    let tally = series(rules(), "dice,random", 40, Budget::default(), 1);
    assert_eq!(series(rules(), "dice,random", 40, Budget::default(), 3), tally);
    assert!(tally.sides.iter().all(|side| side.wins > 5), "{tally:?}");
}

#[test]
fn an_endless_game_is_left_unfinished() {
    let rules = own("start(0). turn(N, N). over(x, []). move(N, on, M) :- M is (N + 1) mod 3.");
    let tally = series(rules, "alphabeta,mcts", 1, nodes(300), 1);
    assert_eq!((tally.unfinished, tally.moves, tally.sides.len()), (1, 60, 3));
}

#[test]
fn a_budget_is_kept() {
    let mut play = Play::new(built_in("chess"), "");
    for player in ["alphabeta", "expectimax", "mcts"] {
        assert!(play.advice(player, nodes(1)).nodes < 100);
        assert!((300..2100).contains(&play.advice(player, nodes(2000)).nodes));
        let time = Some(std::time::Duration::from_nanos(1));
        assert!(play.advice(player, Budget { time, ..Budget::default() }).nodes < 100);
    }
}

#[test]
fn a_player_takes_its_own_budget() {
    let mut play = Play::new(built_in("connect4"), "");
    assert!((100..150).contains(&play.advice("mcts:100", nodes(5000)).nodes));
    assert_eq!(play.advice("alphabeta:3ply", nodes(1)).depth, 3);
    let mut named = |name| match Player::named(name, &mut play.rules) {
        Ok(player) => player.to_string(),
        Err(error) => error.to_string(),
    };
    for name in ["mcts:100", "mcts:50ms", "mcts:0.5ms", "expectimax:2s", "alphabeta:4ply"] {
        assert_eq!(named(name), name);
    }
    assert_eq!(named(" mcts : 1.5 s"), "mcts:1500ms");
    for name in ["mcts:", "mcts:0", "mcts:-1", "mcts:1.5", "mcts:0ms", "mcts:1e3", "mcts:1:2"] {
        assert!(named(name).ends_with("as in mcts:1000, mcts:50ms or mcts:4ply"), "{name}");
    }
    assert_eq!(named("random:5"), "bad player `random:5`: random takes no budget");
    assert_eq!(named("human:1s"), "bad player `human:1s`: human takes no budget");
    assert!(named("mtcs:100").starts_with("there is no player `mtcs`"));
}
