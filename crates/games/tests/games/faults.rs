use crate::COUNTER;
use knave_games::{Budget, Player, Record, Result, Rules, Standing};

const SOUND: [&str; 4] =
    ["start(s(0)).", "turn(_, a).", "move(s(N), up, s(M)) :- M is N + 1.", "over(s(5), [a-1])."];

/// The sound game, with `clauses` in place of the predicate that they start with.
fn changed(clauses: &str) -> Result<Rules> {
    let name = clauses.split('(').next().unwrap();
    let kept = SOUND.iter().filter(|clause| !clause.starts_with(name));
    Rules::from_text("faulty.pl", &kept.chain([&clauses]).copied().collect::<Vec<_>>().join("\n"))
}

fn play(clauses: &str, player: &str) -> Result<()> {
    let mut rules = changed(clauses)?;
    let (start, player) = (rules.start()?, Player::named(player, &mut rules)?);
    let mut record = Record::new(&mut rules, start, 0)?;
    while let Standing::Turn(_) = record.standing() {
        rules.picture(record.state())?;
        record.choices(&mut rules)?;
        let advice = record.advice(&mut rules, &player, Budget::default())?;
        record.play(&mut rules, advice.step)?;
    }
    Ok(())
}

#[track_caller]
fn says(result: Result<impl Sized>, phrases: &[&str]) {
    let message = result.err().expect("it is refused").to_string();
    assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{message}");
}

#[test]
fn the_sound_game_is_played() {
    play("start(s(1)).", "alphabeta").unwrap();
}

#[test]
fn a_missing_predicate_is_named() {
    says(changed("over(_)."), &["over/2 is not defined"]);
    says(changed("turn(_, a"), &["faulty.pl:4"]);
}

#[test]
fn a_fault_names_the_predicate_and_the_state() {
    let rules: [(&str, &[&str]); _] = [
        ("start(s(_)).", &["start/1", "variables", "s(_"]),
        ("start(_) :- fail.", &["start/1 failed"]),
        ("turn(s(0), a).", &["turn/2 failed", "state: s(1)"]),
        ("turn(_, _).", &["turn/2 gave _", "state: s(0)"]),
        ("turn(_, a) :- halt.", &["turn/2 halted", "state: s(0)"]),
        ("move(s(0), up, s(1)).", &["move/3 has no move", "state: s(1)"]),
        ("move(s(0), up, s(_)).", &["move/3", "a state that has variables", "state: s(0)"]),
        ("move(s(0), _, s(5)).", &["move/3", "a move that has variables"]),
        ("move(_, N, s(5)) :- between(1, inf, N).", &["move/3 seems to loop", "state: s(0)"]),
        ("over(s(2), _) :- throw(oops).", &["over/2 raised", "state: s(2)", "oops"]),
        ("over(s(2), _) :- lost(it).", &["over/2 raised", "lost/1", "faulty.pl:4"]),
        ("over(s(2), a).", &["over/2 gave a, which is not a list of Player-Score"]),
        ("estimate(_, _, high).", &["estimate/3", "state: s(1)"]),
        ("position_key(_, _).", &["position_key/2", "variables"]),
        ("repetition_limit(1).", &["repetition_limit/1 gave 1"]),
        ("turn(_, chance). weight(_, _, -1).", &["weight/3", "negative", "state: s(0)"]),
        ("board(0, 3, lines).", &["board/3 gave 0"]),
        ("board(3, 3, lines).", &["cell/3", "state: s(0)"]),
        ("input(_, _, wave).", &["input/3 gave wave"]),
        ("input(_, _, key(enter)).", &["input/3 gave key(enter), which is not a key"]),
        ("board(3, 3, chequered).", &["board/3 gave chequered, which is not a style"]),
        ("board(1, 1, lines). cell(_, _, p). input(_, _, click(2-1)).", &["not on the board"]),
        ("board(1, 1, lines). cell(_, _, p). piece_look(p, p, bleu).", &["piece_look/3 gave bleu"]),
        ("board(1, 1, lines). cell(_, _, p). piece_look(p, p, fade).", &["not a colour"]),
        ("board(2, 2, graph).", &["board_line/2"]),
        ("board(2, 2, graph). board_line(1-1, 3-1).", &["board_line/2 gave 3-1", "2 columns"]),
        ("board(2, 2, points). board_point(5).", &["board_point/1 gave 5"]),
        (
            "board(2, 2, graph). board_line(1, 2). cell(_, _, p). input(_, _, click(3)).",
            &["not on the board"],
        ),
        ("board(1, 1, hexagons). cell(_, _, p). board_border(up, p).", &["up", "not an edge"]),
        ("board(1, 1, felt). cell(_, _, p). board_highlight(_, 2, red).", &["board_highlight/3"]),
        ("board(1, 1, felt). cell(_, _, p). board_highlight(_, 1, won).", &["not a colour"]),
        ("displayed_hand(_, a, ace).", &["displayed_hand/3 gave ace", "state: s(0)"]),
        ("displayed_hand(_, N, []) :- between(1, inf, N).", &["more than 100 answers"]),
        ("displayed_hand(_, a, [ace]). input(_, _, click(card(a, 2))).", &["not on a card"]),
    ];
    for (clauses, phrases) in rules {
        says(play(clauses, "alphabeta"), phrases);
    }
}

#[test]
fn a_rule_that_loops_is_stopped() {
    says(play("over(s(2), S) :- over(s(2), S).", "first"), &["over/2 seems to loop", "s(2)"]);
}

#[test]
fn a_count_explains_a_fault_below_the_root() {
    for (clauses, phrase) in [
        ("over(s(3), _) :- throw(oops).", "over/2 raised an error\n  state: s(3)"),
        ("move(s(N), up, s(M)) :- N < 3, M is N + 1.", "does not end the game\n  state: s(3)"),
        ("move(s(N), up, s(M)) :- N < 3 -> M is N + 1 ; true.", "\n  state: s(3)"),
    ] {
        let mut rules = changed(clauses).unwrap();
        let start = rules.start().unwrap();
        says(COUNTER.sequences(&mut rules, &start, 4), &[phrase]);
    }
}

#[test]
fn a_faulty_player_is_named() {
    says(play("sly(_, down).", "sly"), &["sly/2 chose down", "not a legal move", "s(0)"]);
    says(play("shy(s(0), up).", "shy"), &["shy/2 failed", "state: s(1)"]);
    says(play("shy(s(0), up).", "member"), &["there is no player `member`"]);
}

#[test]
fn a_colour_has_any_of_its_usual_names() {
    for (colour, rgb) in [
        ("orange", Some([255, 165, 0])),
        ("light_blue", Some([173, 216, 230])),
        ("'#A0522d'", Some([160, 82, 45])),
        ("none", None),
    ] {
        let clauses = format!("board(1, 1, lines). cell(_, _, p). piece_look(p, p, {colour}).");
        let mut rules = changed(&clauses).unwrap();
        let start = rules.start().unwrap();
        let (_, piece) = rules.board(&start).unwrap().unwrap().pieces.pop_first().unwrap();
        assert_eq!(piece.colour.map(|colour| colour.rgb), rgb);
    }
}

#[test]
fn a_rule_holds_only_if_the_constraints_that_it_leaves_can() {
    let never = "never :- L = [_,_,_], clpfd:ins(L, '..'(1, 2)), clpfd:all_different(L).
                 :- use_module(library(clpfd), []).";
    let moves =
        format!("move(s(N), Move, s(M)) :- M is N + 1, ( Move = up ; Move = no, never ). {never}");
    let endings = format!("over(s(N), [a-1]) :- ( N =:= 5 ; never ). {never}");
    for clauses in [moves, endings] {
        let mut rules = changed(&clauses).unwrap();
        let start = rules.start().unwrap();
        let record = Record::new(&mut rules, start.clone(), 0).unwrap();
        assert_eq!(record.choices(&mut rules).unwrap().len(), 1);
        assert_eq!(COUNTER.sequences(&mut rules, &start, 4).unwrap(), 1);
    }
    says(play("over(_, [a-1]) :- freeze(X, print(X)).", "first"), &["over/2", "pending"]);
}
