use crate::{COUNTER, NIM, Play, built_in, own};
use knave_games::count::Counter;

#[test]
fn tictactoe_has_its_known_counts() {
    let mut rules = built_in("tictactoe");
    let start = rules.start().unwrap();
    let sequences = [1, 9, 72, 504, 3024, 15120, 54720];
    for (depth, count) in (0..).zip(sequences) {
        assert_eq!(COUNTER.sequences(&mut rules, &start, depth).unwrap(), count);
    }
    for (depth, count) in [(0, 1), (3, 252), (6, 1520), (9, 78), (10, 0), (u32::MAX, 0)] {
        assert_eq!(COUNTER.positions(&mut rules, &start, depth).unwrap(), count);
    }
    let census = COUNTER.census(&mut rules, &start).unwrap();
    let wins: Vec<_> = census.wins.iter().map(|(side, wins)| format!("{side} {wins}")).collect();
    assert_eq!(wins, ["x 131184", "o 77904"]);
    assert_eq!((census.games, census.draws), (255_168_u32.into(), 46_080_u32.into()));
    assert_eq!(census.positions, 5478);
}

#[test]
fn connect4_has_its_known_counts_on_any_number_of_threads() {
    let mut rules = built_in("connect4");
    let start = rules.start().unwrap();
    for threads in [1, 3] {
        let counter = Counter { threads, ..COUNTER };
        assert_eq!(counter.positions(&mut rules, &start, 5).unwrap(), 4263);
        assert_eq!(counter.sequences(&mut rules, &start, 5).unwrap(), 16807);
    }
}

#[test]
fn a_full_board_can_be_won() {
    let play = Play::new(built_in("connect4"), "211131416572345677654327654322345677654321");
    assert_eq!(play.result().unwrap(), "yellow wins");
}

#[test]
fn a_printed_state_reads_back() {
    let mut play = Play::new(built_in("connect4"), "4453");
    let again = Play::new(built_in("connect4"), &play.position());
    assert_eq!(again.record.state(), play.record.state());
}

#[test]
fn games_are_counted_beyond_any_machine_integer() {
    let Play { mut rules, record } = Play::new(own(NIM), "a-200");
    let tribonacci = (0..200).fold([0.0, 0.0, 1.0], |[a, b, c]: [f64; 3], _| [b, c, a + b + c])[2];
    let games = COUNTER.census(&mut rules, record.state()).unwrap().games.to_string();
    assert!((games.parse::<f64>().unwrap() / tribonacci - 1.0).abs() < 1e-12, "{games}");
}

#[test]
fn counts_that_cannot_end_are_refused() {
    let mut rules = own("start(0). turn(_, a). over(x, []). move(N, on, M) :- M is (N + 1) mod 3.");
    let start = rules.start().unwrap();
    assert!(COUNTER.census(&mut rules, &start).unwrap_err().to_string().contains("endless"));
    assert_eq!(COUNTER.sequences(&mut rules, &start, 100_000).unwrap(), 1);

    let mut rules = built_in("connect4");
    let start = rules.start().unwrap();
    let error = Counter { most_positions: 100, ..COUNTER }.census(&mut rules, &start).unwrap_err();
    assert!(error.to_string().contains("more than 100 positions"));
}

#[test]
fn a_vast_game_is_refused_without_being_counted() {
    // Counting up to this limit would take hours, and more memory than a machine has.
    let counter = Counter { most_positions: 1 << 30, ..COUNTER };
    let mut chess = built_in("chess");
    let start = chess.start().unwrap();
    assert!(counter.census(&mut chess, &start).unwrap_err().to_string().contains("endless"));

    let mut rules = own("
        :- dynamic(asked/0).
        start(0-0). turn(_, a). over(40-_, [a-1]).
        move(N-X, D, M-Y) :- assertz(asked), M is N + 1, between(0, 9, D), Y is X * 10 + D.");
    let start = rules.start().unwrap();
    let counter = Counter { threads: 1, most_positions: 1_000_000 };
    let refusal = counter.census(&mut rules, &start).unwrap_err().to_string();
    assert!(refusal.contains("more than 1000000 positions"), "{refusal}");
    let asked = knave_api::Query::<(), u64>::new(&[], "aggregate_all(count, asked, Count)");
    assert!(rules.engine().first(&asked, &()).unwrap().unwrap() < 20_000);
}

#[test]
fn a_game_that_just_fits_is_counted() {
    // No two paths meet, which makes a game look as large as it can.
    let mut rules = own("
        start(1). turn(_, a). over(N, [a-1]) :- N >= 8192.
        move(N, D, M) :- between(0, 1, D), M is 2 * N + D.");
    let start = rules.start().unwrap();
    let census =
        |most_positions, rules: &mut _| Counter { most_positions, ..COUNTER }.census(rules, &start);
    assert_eq!(census(16_383, &mut rules).unwrap().games, 8192_u32.into());
    assert!(census(16_382, &mut rules).is_err());
}
