use crate::players::{nodes, series};
use crate::{NIM, Play, built_in, depth, own};
use knave_games::{Advice, Caveat, Forecast, Player, Record, Rules};
use std::collections::BTreeMap;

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

const PLAYERS: [&str; 8] =
    ["human", "first", "random", "alphabeta", "expectimax", "mcts", "ismcts", "nosy"];

/// A player that picks its move by all that it is given.
const NOSY: &str = "
    nosy(Given, Move) :- term_hash(Given, Hash), legal(Given, Moves), length(Moves, Count),
        Index is Hash mod Count, nth0(Index, Moves, Move).";

/// A sign is hidden until both are made. The moves of b come in an order that gives a's away.
const SIGNS: &str = "
    beats(rock, scissors).  beats(scissors, paper).  beats(paper, rock).
    start([]).  turn([], a).  turn([_], b).
    move([], Sign, [Sign]) :- beats(Sign, _).
    move([A], B, [A, B]) :- beats(B, A) ; B = A ; beats(A, B).
    over([A, B], [a-X, b-Y]) :- ( beats(A, B) -> X = 1 ; beats(B, A) -> X = -1 ; X = 0 ), Y is -X.
    player_view(State, Player, View) :- ( State-Player = [_]-b -> View = [hidden] ; View = State ).
    legal(_, [rock, paper, scissors]).";

/// The setter picks five digits, too many ways to list, and the guesser is told their sum.
const DIGITS: &str = "
    start(s([], none)).  turn(s(Ds, _), P) :- ( length(Ds, 5) -> P = guesser ; P = setter ).
    move(S, D, Next) :- S = s(Ds, none), between(0, 9, D),
        ( turn(S, setter) -> Next = s([D|Ds], none) ; Next = s(Ds, D) ).
    over(s([D|_], G), [guesser-X, setter-0]) :- G \\== none, X is -abs(D - G).
    player_view(S, setter, S).
    player_view(s(Ds, G), guesser, s(hidden(N, Sum), G)) :- length(Ds, N),
        ( N = 5 -> sum_list(Ds, Sum) ; Sum = hidden ).
    legal(_, Moves) :- numlist(0, 9, Moves).";

fn shipped_and(game: &str, more: &str) -> Rules {
    own(&format!("{}\n{more}", knave_games::source(game).unwrap()))
}

/// Whist with the cards from `lowest` up to the ace, which are dealt `together` at a time.
fn whist(seats: &str, lowest: u32, hand: u32, together: u32) -> Rules {
    let size = format!("lowest({lowest}). hand_size({hand}). dealt_together({together}).");
    own(&format!("{}\nseats([{seats}]). {size}", include_str!("rules/whist.pl")))
}

impl Play {
    fn restart(&mut self, position: &str, seed: u64) -> &mut Play {
        let rules = &mut self.rules;
        let start =
            if position.is_empty() { rules.start() } else { rules.parse_position(position) };
        self.record = Record::new(rules, start.unwrap(), seed).unwrap();
        self
    }

    /// All that every player says.
    fn opinions(&mut self) -> Vec<String> {
        let opinion = |player| {
            let Advice { step, forecast, sequel, depth, nodes, caveat } =
                self.advice(player, nodes(400));
            format!(
                "{player} {} {forecast:?} {} {depth} {nodes} {caveat:?}",
                step.action,
                sequel.len()
            )
        };
        PLAYERS.map(opinion).into()
    }

    /// How often a player makes each move, over some seeds.
    fn habits(
        &mut self,
        position: &str,
        moves: &str,
        player: &str,
        seeds: u64,
    ) -> BTreeMap<String, u64> {
        let mut habits = BTreeMap::new();
        for seed in 0..seeds {
            let advice = self.restart(position, seed).moves(moves).advice(player, nodes(2500));
            *habits.entry(advice.step.action.to_string()).or_default() += 1;
        }
        habits
    }
}

#[test]
fn games_that_look_alike_get_the_same_advice() {
    let poker = |game| shipped_and(game, &format!("{NOSY} legal(_, [fold, call])."));
    let game = |rules| own(&format!("{rules}{NOSY}"));
    for (rules, one, other) in [
        (poker("kuhn"), ("Q K: check bet", ""), ("Q J: check bet", "")),
        (poker("leduc"), ("K Q", "bet"), ("Q Q", "bet")),
        (game(SIGNS), ("", "rock"), ("", "paper")),
        (game(SIGNS), ("[rock]", ""), ("[scissors]", "")),
        (game(DIGITS), ("", "9 9 2 0 0"), ("", "1 2 3 5 9")),
    ] {
        let mut play = Play::new(rules, "");
        for seed in 0..2 {
            let opinions = play.restart(one.0, seed).moves(one.1).opinions();
            assert_eq!(play.restart(other.0, seed).moves(other.1).opinions(), opinions);
            assert!(opinions[6].contains("Sample"), "{opinions:?}");
        }
    }
}

#[test]
fn a_players_random_numbers_say_nothing_of_the_deal() {
    let mut play = Play::new(built_in("kuhn"), "");
    let mut counts = BTreeMap::new();
    for seed in 0..1200 {
        let case = (play.restart("", seed).position(), play.best("random", nodes(1)));
        *counts.entry(case).or_insert(0) += 1;
    }
    assert!(counts.len() == 12 && counts.values().all(|it| (70..130).contains(it)), "{counts:?}");
}

#[test]
fn the_hint_plays_poker_as_if_its_card_were_secret() {
    let mut play = Play::new(built_in("kuhn"), "");
    assert_eq!(play.habits("Q K: bet", "", "human", 8)["call"], 8);
    assert_eq!(play.habits("Q J: bet", "", "alphabeta", 8)["fold"], 8);
    // A rival who knew of the king would never pay to see it, and it would be worth just the ante.
    let values = (0..4).map(|seed| {
        match play.restart("J K: check", seed).advice("human", nodes(10_000)).forecast {
            Some(Forecast::Sample { mean, .. }) => mean / 4.0,
            other => panic!("{other:?}"),
        }
    });
    assert!((1.1..1.5).contains(&values.sum::<f64>()));
}

#[test]
fn rock_paper_scissors_is_not_played_predictably() {
    let mut play = Play::new(own(SIGNS), "");
    for (player, moves) in [("alphabeta", ""), ("mcts", ""), ("expectimax", "rock")] {
        let habits = play.habits("", moves, player, 24);
        assert!(habits.len() == 3 && habits.values().all(|&it| it < 16), "{player}: {habits:?}");
        assert!(play.best(player, nodes(500)).contains("about"));
    }
}

#[test]
fn a_rivals_hidden_move_is_taken_to_be_its_best() {
    // Against a random sign b should say `low`. But a always says `high`, which pays it more.
    let rules = "
        start([]).  turn([], a).  turn([_], b).
        move(S, M, [M|S]) :- member(M, [low, high]).
        over([B, A], [a-X, b-Y]) :- member(A-B-X-Y, [low-low-0-9, low-high-0-0, high-low-5-0, high-high-5-2]).
        player_view(S, P, V) :- ( S-P = [_]-b -> V = [hidden] ; V = S ).";
    assert_eq!(Play::new(own(rules), "").habits("", "low", "ismcts", 5)["high"], 5);
}

#[test]
fn views_that_hide_nothing_change_nothing() {
    let mut open = Play::new(built_in("tictactoe"), "x../.o./..x");
    let mut viewed = Play::new(shipped_and("tictactoe", "player_view(S, _, S)."), "x../.o./..x");
    for player in &PLAYERS[..7] {
        let [open, viewed] = [&mut open, &mut viewed]
            .map(|play| (play.best(player, nodes(1500)), play.advice(player, nodes(1500)).nodes));
        assert_eq!(open, viewed);
    }
    assert!(viewed.best("alphabeta", nodes(1500)).ends_with("draw"));
}

#[test]
fn only_what_needs_no_secret_is_proved() {
    let with = |more| own(&SIGNS.replace("over([A, B]", &format!("{more} over([A, B]")));
    let shortcut = with("move([], cheat, won). over(won, [a-1, b-0]).");
    assert_eq!(Play::new(shortcut, "").best("alphabeta", nodes(500)), "cheat: win in 1 ply");
    // With the cards on the table, whoever goes second would win.
    let estimated = with("estimate(_, _, 0).");
    assert!(Play::new(estimated, "").best("alphabeta", depth(5)).contains("random games"));
}

#[test]
fn worlds_have_the_odds_that_chance_gives() {
    // Each of twelve coins is heads one time in four, and only the number of heads counts.
    for coins in [4, 16] {
        let rules = format!(
            "start(s([], none)).  turn(s(Cs, _), P) :- ( length(Cs, {coins}) -> P = you ; P = chance ).
             move(S, M, Next) :- S = s(Cs, none),
                 ( turn(S, you) -> member(M, [take, leave]), Next = s(Cs, M) ; member(M, [0, 1]), Next = s([M|Cs], none) ).
             weight(_, 0, 3).
             over(s(Cs, take), [you-Share]) :- sum_list(Cs, Heads), Share is Heads / {coins}.
             over(s(_, leave), [you-0]).
             player_view(s(Cs, M), _, s(hidden(N), M)) :- length(Cs, N)."
        );
        let forecast = Play::new(own(&rules), "").advice("ismcts", nodes(12_000)).forecast;
        assert!(
            matches!(forecast, Some(Forecast::Sample { mean: 0.21..0.29, .. })),
            "{forecast:?}"
        );
    }
}

#[test]
fn ismcts_beats_random_at_poker_and_whist() {
    // The true gains are about 0.35, 1.05 and 0.35. Each margin is 2.5 standard errors less.
    let games: [(fn() -> Rules, _, _); 3] = [
        (|| built_in("kuhn"), 400, 0.1),
        (|| built_in("leduc"), 500, 0.25),
        (|| whist("n, s", 13, 4, 1), 100, 0.1),
    ];
    for (rules, games, margin) in games {
        // The same seeds give both the same deals.
        let [thinking, guessing] = ["random,ismcts", "random"].map(|players| {
            series(rules(), players, games, nodes(100), 2).sides[1].mean_score().unwrap()
        });
        assert!(thinking > guessing + margin, "{thinking} against {guessing}");
    }
}

#[test]
fn worlds_are_found_late_in_a_real_card_game() {
    for (rules, moves) in [(whist("n, e, s, w", 2, 13, 1), 28), (whist("n, e, s", 12, 4, 4), 4)] {
        let mut play = Play::new(rules, "");
        while play.record.moves_made() < moves
            || play.record.choices(&mut play.rules).unwrap().len() < 2
        {
            let step = play.advice("random", nodes(1)).step;
            play.record.play(&mut play.rules, step).unwrap();
        }
        let advice = play.advice("ismcts", nodes(200));
        assert!(advice.caveat.is_none() && advice.forecast.is_some());
    }
}

#[test]
fn with_no_world_a_player_says_so_and_still_moves() {
    // The rules throw a die of their own, so the game cannot be played again.
    let rules = "
        start(none).  turn(none, chance).  turn(_-_, you).  over(done, [you-1]).
        move(none, deal, Shown-secret) :- flag(deals, Shown, Shown + 1).
        move(_-_, Move, done) :- member(Move, [left, right]).
        player_view(S, _, V) :- ( S = Shown-_ -> V = Shown-hidden ; V = S ).";
    let mut play = Play::new(own(rules), "");
    assert_eq!(play.advice("mcts", nodes(100)).caveat, Some(Caveat::NoWorld));
    assert_eq!(play.rules.caveats().news(), [Caveat::NoWorld]);
}

#[test]
fn faulty_views_and_impossible_positions_are_explained() {
    let complaint = |rules: &str, position: &str, moves: &str| {
        let Play { mut rules, record } = {
            let mut play = Play::new(own(rules), position);
            play.moves(moves);
            play
        };
        record.advice(&mut rules, &Player::Human, nodes(500)).err().unwrap().to_string()
    };
    let differ = "player_view/3 gives the player to move this view of states whose turns or moves \
                  differ\n  state: [hidden]";
    assert_eq!(complaint(&SIGNS.replace("; B = A ;", ";"), "", "rock"), differ);
    let turns = SIGNS.replace("turn([_], b)", "turn([paper], c). turn([_], b)");
    assert_eq!(complaint(&turns, "", "rock"), differ);
    let partial = SIGNS.replace("( State-Player", "State \\== [paper], ( State-Player");
    assert_eq!(complaint(&partial, "", "rock"), "player_view/3 failed for b\n  state: [paper]");
    let view = own(SIGNS).parse_position("[hidden]").err().unwrap().to_string();
    assert!(view.contains("it is a view"), "{view}");
    let unreachable = DIGITS.replace("between(0, 9, D)", "between(0, 1, D)");
    assert!(complaint(&unreachable, "s([9,9,9,9,9],none)", "").contains("can arise from start/1"));
}

#[test]
fn a_rule_file_keeps_its_own_ismcts() {
    let mut rules = own(&format!("{NIM} ismcts(_, 3)."));
    assert_eq!(
        Player::named("ismcts", &mut rules).unwrap(),
        Player::Predicate("ismcts".to_owned())
    );
}

#[test]
fn a_deal_with_many_answers_does_not_use_up_the_search() {
    let rules = "
        start(none).  turn(none, chance).  turn(_-_, you).  over(won(N), [you-N]).
        move(none, A-B, A-B) :- between(1, 100, A), between(1, 50, B).
        move(A-B, Move, won(N)) :- member(Move-N, [mine-A, other-B]).
        player_view(S, _, V) :- ( S = A-_ -> V = A-hidden ; V = S ).";
    let advice = Play::new(own(rules), "").advice("ismcts", nodes(1000));
    assert!(advice.nodes < 1100 && advice.forecast.is_some());
}

#[test]
fn a_repetition_is_not_found_among_unseen_states() {
    // To enter the room that a has been in would draw, and the other loses.
    let rules = "
        start(door).  repetition_limit(2).  over(out, [a-1, b-0]).
        turn(S, P) :- ( S == hall -> P = b ; P = a ).
        move(S, R, room(R)) :- member(S, [door, hall]), member(R, [1, 2]).
        move(room(_), S, S) :- member(S, [hall, out]).
        player_view(S, P, V) :- ( S-P = room(_)-b -> V = room(hidden) ; V = S ).";
    let mut play = Play::new(own(rules), "");
    let [one, other] =
        ["1 hall", "2 hall"].map(|moves| play.restart("", 0).moves(moves).best("human", depth(4)));
    assert_eq!(one, other);
}
