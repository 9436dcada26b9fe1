//! Games in GDL: known counts, what makes rules invalid, and the two evaluators against each other.

use crate::{COUNTER, Play};
use knave_api::Engine;
use knave_games::gdl::{self, Plies};
use knave_games::{Budget, Error, Game, Random, Record, Rules, State, Status};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

const TICTACTOE: &str = "
    (role x) (role o) (index 1) (index 2) (index 3) (other x o) (other o x)
    (<= (init (cell ?c ?r b)) (index ?c) (index ?r)) (init (control x))
    (<= (legal ?p (mark ?c ?r)) (true (cell ?c ?r b)) (true (control ?p)))
    (<= (legal ?p noop) (not (true (control ?p))) (role ?p))
    (<= (next (cell ?c ?r ?p)) (does ?p (mark ?c ?r)))
    (<= (next (cell ?c ?r ?m)) (or (distinct ?c ?a) (distinct ?r ?b))
        (true (cell ?c ?r ?m)) (does ?p (mark ?a ?b)))
    (<= (next (control ?q)) (true (control ?p)) (other ?p ?q))
    (<= (line ?p) (role ?p)
        (or (and (true (cell ?c 1 ?p)) (true (cell ?c 2 ?p)) (true (cell ?c 3 ?p)))
            (and (true (cell 1 ?r ?p)) (true (cell 2 ?r ?p)) (true (cell 3 ?r ?p)))))
    (<= (line ?p) (true (cell 2 2 ?p)) (role ?p) (mirror ?a ?b) (true (cell 1 ?a ?p)) (true (cell 3 ?b ?p)))
    (mirror 1 3) (mirror 3 1)
    (<= open (true (cell ?c ?r b)))
    (<= terminal (or (line ?p) (not open)))
    (<= (goal ?p 100) (line ?p))
    (<= (goal ?p 0) (other ?p ?q) (goal ?q 100))
    (<= (goal ?p 50) (role ?p) (not (goal ?p 100)) (not (goal ?p 0)))";

const PENNIES: &str = "
    (role even) (role odd) (side heads) (side tails)
    (<= (legal ?p (show ?s)) (role ?p) (side ?s))
    (<= (next (shown ?p ?s)) (does ?p (show ?s)))
    (<= terminal (true (shown ?p ?s)))
    (<= alike (true (shown even ?s)) (true (shown odd ?s)))
    (<= (goal even 100) alike) (<= (goal even 0) (not alike))
    (<= (goal odd 0) alike) (<= (goal odd 100) (not alike))";

/// All that a game needs besides its `next`.
const FRAME: &str = "(role r) (legal r go) (<= terminal (true end)) (init end) (goal r 100)\n";

fn loaded(text: &str, plies: Plies) -> Result<(Rules, Vec<String>), Error> {
    let mut engine = Engine::new()?;
    let warnings = gdl::load_text(&mut engine, "a.kif", text, plies)?;
    Ok((Rules::new(engine)?, warnings))
}

fn game(text: &str, plies: Plies) -> Rules {
    loaded(text, plies).unwrap_or_else(|error| panic!("{error}\n{text}")).0
}

/// Both the count and that of the compiled Prolog, which must agree.
fn count(text: &str, depth: u32) -> u64 {
    fn walk(rules: &mut Rules, state: &State, depth: u32) -> u64 {
        match rules.status(state).unwrap() {
            _ if depth == 0 => 1,
            Status::Over(_) => 0,
            _ => {
                rules.steps(state).unwrap().iter().map(|it| walk(rules, &it.next, depth - 1)).sum()
            }
        }
    }
    let mut rules = game(text, Plies::Unscored);
    let start = rules.start().unwrap();
    let count = COUNTER.sequences(&mut rules, &start, depth).unwrap();
    assert_eq!(count, walk(&mut rules, &start, depth), "at depth {depth} of\n{text}");
    count
}

#[test]
fn tic_tac_toe_has_its_known_counts() {
    assert_eq!(count(TICTACTOE, 3), 504);
    let mut rules = game(TICTACTOE, Plies::Joint);
    let start = rules.start().unwrap();
    assert_eq!(COUNTER.sequences(&mut rules, &start, 6).unwrap(), 54_720);
    let census = COUNTER.census(&mut rules, &start).unwrap();
    assert_eq!((census.games, census.positions), (255_168_u32.into(), 5478));
}

#[test]
fn a_role_with_no_choice_is_passed_over() {
    let mut play = Play::new(game(TICTACTOE, Plies::Turns), "");
    play.moves("mark(1,1) mark(2,1) mark(1,2) mark(2,2)");
    assert_eq!(play.best("alphabeta", Budget::default()), "mark(1,3): win in 1 ply");
    let position = play.position();
    assert_eq!(&play.rules.parse_position(&position).unwrap(), play.record.state());
    assert_eq!(play.moves("mark(1,3)").result().unwrap(), "x wins (x 100, o 0)");
}

#[test]
fn a_grid_of_facts_is_a_board() {
    let mut play = Play::new(game(TICTACTOE, Plies::Turns), "");
    let state = play.moves("mark(2,1)").record.state().clone();
    let board = play.rules.board(&state).unwrap().unwrap();
    let pieces: Vec<_> =
        board.pieces.iter().map(|(at, it)| (at.column, at.row, &*it.name)).collect();
    assert_eq!((board.columns, board.rows, pieces), (3, 3, vec![(2, 3, "x")]));
    assert_eq!(play.rules.caption(&state).unwrap().unwrap(), "(control o)");
    assert!(!game(PENNIES, Plies::Turns).defines("board", 3).unwrap());
    for (one, two, is_board) in
        [("a", "b", true), ("c1", "c2", false), ("0", "a", false), ("(f 1)", "(f 2)", false)]
    {
        let cells = format!("(at {one}) (at {two}) (<= (init (cell ?x ?y b)) (at ?x) (at ?y))");
        let mut rules = game(&format!("{FRAME}{cells}"), Plies::Turns);
        assert_eq!(rules.defines("board", 3).unwrap(), is_board, "{one} and {two}");
    }
}

#[test]
fn a_move_in_brackets_is_no_variation() {
    let rules = &mut game(TICTACTOE, Plies::Turns);
    let start = rules.start().unwrap();
    let mut read =
        |text| Record::from_move_list(rules, start.clone(), 0, text).map(|it| it.move_list());
    assert_eq!(read("(mark 1 1) mark(2,2) ( MARK 3 3 )").unwrap(), "mark(1,1) mark(2,2) mark(3,3)");
    assert!(read("(mark 1 1) (mark 1 1)").unwrap_err().to_string().contains("not a legal move"));
}

#[test]
fn a_move_is_never_skipped_or_taken_for_another() {
    let text = "(role r) (legal r wait) (<= (legal r (go 1 11)) (true (did wait)))
        (<= (legal r (go 11 1)) (true (did ?m))) (<= (next (did ?m)) (does r ?m))
        (<= terminal (true (did end))) (goal r 0)";
    let rules = &mut game(text, Plies::Turns);
    let start = rules.start().unwrap();
    let mut read =
        |text| Record::from_move_list(rules, start.clone(), 0, text).map(|it| it.move_list());
    assert_eq!(read("(wait) (go 1 11) (go 11 1)").unwrap(), "wait go(1,11) go(11,1)");
    for illegal in ["(go 1 11)", "wait (go 11 1) (go 1 11)", "wait (go 11 1) (GO 1 11)"] {
        assert!(read(illegal).unwrap_err().to_string().contains("not a legal move"), "{illegal}");
    }
}

#[test]
fn a_role_named_chance_chooses_like_any_other() {
    let mut play = Play::new(game(&PENNIES.replace("even", "chance"), Plies::Turns), "");
    let start = play.record.state().clone();
    let Status::Turn(side) = play.rules.status(&start).unwrap() else { panic!("it is no die") };
    let state = play.moves("show(tails)").record.state().clone();
    assert_eq!(play.rules.view(&state, &side).unwrap(), state);
    assert_eq!(play.moves("show(tails)").result().unwrap(), "chance wins (chance 100, odd 0)");
}

#[test]
fn recursion_that_takes_terms_apart_ends() {
    let text = "
        (role r) (init (at (s (s z)))) (goal r 0)
        (<= (below ?x) (true (at ?x))) (<= (below ?x) (below (s ?x)))
        (<= (legal r (go ?x)) (below ?x)) (<= (next (at ?x)) (does r (go ?x)))
        (<= terminal (not (below (s z))))";
    assert_eq!([1, 2].map(|depth| count(text, depth)), [3, 5]);
    assert_eq!(count(&format!("{text} (<= (legal r (run ?x)) (legal r (go ?x)))"), 1), 6);
}

#[test]
fn a_repeated_variable_makes_no_cyclic_term() {
    let text = "
        (role r) (init (link 1 1)) (init (link (f 2) 2)) (goal r 0) (<= terminal (true (link 0 0)))
        (<= (pair ?x ?y) (true (link ?x ?y))) (<= (pair ?x (f ?x)) (pair (f ?x) ?y))
        (<= (legal r (same ?x)) (pair ?x ?x)) (<= (legal r (from ?y)) (pair 2 ?y))";
    assert_eq!(count(text, 1), 2);
}

#[test]
fn rules_that_are_told_apart_keep_their_names_and_their_size() {
    let steps = (0..200).map(|n| format!("(<= (legal r {n}) (not (legal r {})))", n + 1));
    let text = FRAME.replace("(init end)", "") + &steps.collect::<String>();
    assert_eq!(count(&text, 1), 101);
    let (_, warnings) = loaded(&text, Plies::Unscored).unwrap();
    assert!(warnings.iter().any(|it| it.contains("gives `legal` with these")), "{warnings:?}");
}

#[test]
fn a_state_may_have_thousands_of_kinds_of_fact() {
    let facts: String = (0..8000).map(|n| format!("(init p{n})")).collect();
    let mut rules = game(&format!("{FRAME}{facts}"), Plies::Unscored);
    let start = rules.start().unwrap();
    assert_eq!(rules.position_text(&start).unwrap().split(' ').count(), 8001);
}

#[test]
fn a_simultaneous_choice_is_hidden_until_all_have_chosen() {
    assert_eq!((count(PENNIES, 1), count(PENNIES, 2)), (4, 0));
    let [heads, tails] = ["show(heads)", "show(tails)"].map(|first| {
        let mut play = Play::new(game(PENNIES, Plies::Turns), "");
        let state = play.moves(first).record.state().clone();
        let Status::Turn(side) = play.rules.status(&state).unwrap() else { panic!("odd moves") };
        let choice = play.best("mcts:200", Budget::default());
        (
            play.rules.view(&state, &side).unwrap(),
            choice,
            play.moves("show(heads)").result().unwrap(),
        )
    });
    assert_eq!((&heads.0, &heads.1), (&tails.0, &tails.1));
    assert!(heads.2.starts_with("even wins") && tails.2.starts_with("odd wins"));
}

#[test]
fn left_recursion_round_a_cycle_ends() {
    let text = "
        (role r) (init (at 1)) (init (road 1 2)) (init (road 2 1)) (init (road 2 3))
        (<= (reaches ?a ?c) (reaches ?a ?b) (true (road ?b ?c)))
        (<= (reaches ?a ?b) (true (road ?a ?b)))
        (<= (legal r (go ?b)) (reaches ?a ?b) (true (at ?a)))
        (<= (next (at ?b)) (does r (go ?b)))
        (<= (next ?road) (true ?road) (kept ?road))
        (<= (kept (road ?a ?b)) (true (road ?a ?b)) (not (does r (go ?b))))
        (<= terminal (true (at ?a)) (not (leaves ?a))) (<= (leaves ?a) (reaches ?a ?b)) (goal r 0)";
    assert_eq!([1, 2, 3].map(|depth| count(text, depth)), [3, 4, 1]);
}

#[test]
fn case_comments_and_line_ends_do_not_matter() {
    let untidy = format!(
        "; (role nobody)\r{}",
        TICTACTOE.replace("(cell ?c", "(Cell ?C").replace("true", "TRUE")
    );
    assert_eq!(count(&untidy.replace('\n', " ; note\r\n"), 2), 72);
}

#[test]
fn invalid_rules_are_shown_with_the_reason() {
    let deep = format!("(p {}{})", "(f ".repeat(200), ")".repeat(200));
    let wide: String = (0..11).map(|n| format!("(or (q ?a{n}) (s ?a{n}))")).collect();
    for (rule, reason) in [
        ("(<= (next (at ?x)) (true end))", "not safe: `?x`"),
        ("(<= (next end) (not (true (at ?x))))", "not safe: `?x`"),
        ("(<= (next (at ?x)) (or (true (at ?x)) (true end)))", "not safe: `?x`"),
        ("(<= (legal r stop) (does r go))", "`legal` must not depend on `does`"),
        ("(<= (init start) (true end))", "`init` must not depend on `true`"),
        ("(<= terminal (not terminal))", "`terminal` depends on its own negation"),
        ("(<= (legal r (s ?m)) (legal r ?m))", "ever larger terms"),
        ("(p 1) (p 2) (<= terminal (p 1 2))", "`p` is 2 here, but 1 elsewhere"),
        ("(<= (true end) terminal)", "use `init` or `next`"),
        ("(<= (legal go) terminal)", "`legal` takes 2 arguments, not 1"),
        ("(<= (next end) (true end) (<= p q))", "is a `)` missing"),
        ("(<= (next end) ?x)", "a variable is not a sentence"),
        ("(<= (sees r end) (true end))", "GDL-II"),
        ("(<= (SEES r end) (true end))", "GDL-II"),
        (&format!("(<= p {})", "q ".repeat(501)), "more than 500 conditions"),
        ("(next end", "never closed"),
        ("(next end))", "has no `(`"),
        ("(next ())", "empty"),
        (&deep, "nest more than"),
        (&format!("(<= p {wide})"), "more than 1024 cases"),
    ] {
        let error = loaded(&format!("{FRAME}{rule}"), Plies::Turns).err().expect(rule).to_string();
        assert!(error.contains(reason) && error.contains("a.kif:2:"), "{rule}: {error}");
    }
    let empty = loaded("; nothing", Plies::Turns).err().unwrap().to_string();
    assert_eq!(empty, "a.kif: a game in GDL needs `role`, and there is none");
    let nobody = loaded(&FRAME.replace("(role r)", "(<= (role ?r) (p ?r))"), Plies::Turns);
    assert!(nobody.err().unwrap().to_string().contains("`role` holds of nobody"));
}

#[test]
fn a_condition_that_can_never_hold_is_warned_of() {
    let text = format!("{FRAME}(<= (next end) (true edn))\n(<= (next end) (not termnial))");
    let (_, warnings) = loaded(&text, Plies::Turns).unwrap();
    assert!(warnings[0].contains("`edn`") && warnings[1].contains("a.kif:3:"), "{warnings:?}");
    assert!(loaded(TICTACTOE, Plies::Turns).unwrap().1.is_empty());
}

#[test]
fn a_fault_that_only_play_shows_names_the_role() {
    let mut rules = game(&format!("{FRAME}(goal r 0)"), Plies::Turns);
    let start = rules.start().unwrap();
    let error = rules.status(&start).unwrap_err().to_string();
    assert!(error.contains("`goal` must give r one number, but gives 0 and 100"), "{error}");

    let mut rules =
        game(&PENNIES.replace("(role ?p) (side ?s)", "(side ?s) (side ?p)"), Plies::Unscored);
    let start = rules.start().unwrap();
    let error = COUNTER.sequences(&mut rules, &start, 1).unwrap_err().to_string();
    assert!(error.contains("even has no `legal` move"), "{error}");
}

/// A safe rule whose conditions come in any order. `plain` may be negated, and `own` may not.
fn random_rule(random: &mut Random, head: &str, plain: &[&str], own: &[&str]) -> String {
    let filled = |random: &mut Random, shape: &str, words: &[&str]| {
        let word = |it: char| {
            if it == '_' { words.choose(random).unwrap().to_string() } else { it.into() }
        };
        shape.chars().map(word).collect::<String>()
    };
    let mut body = Vec::new();
    for _ in 0..random.random_range(1..=3) {
        let shape = *[plain, own].concat().choose(random).unwrap();
        body.push(filled(random, shape, &["?x", "?y", "?z", "?x", "?y", "1"]));
    }
    let is_bound = |word: &&str| !word.starts_with('?') || body.concat().contains(word);
    let known: Vec<_> = ["?x", "?y", "?z", "?x", "?y", "2"].into_iter().filter(is_bound).collect();
    for _ in 0..random.random_range(0..=1) {
        let atom = plain.choose(random).unwrap();
        let tests = [format!("(not {atom})"), format!("(or (distinct _ _) {atom})")];
        let test = tests.choose(random).unwrap();
        body.push(filled(random, test, &known));
    }
    body.shuffle(random);
    format!("(<= {} {})\n", filled(random, head, &known), body.join(" "))
}

#[test]
fn both_evaluators_agree_on_random_games() {
    let state = ["(edge _ _)", "(true (link _ _))", "(true (lit _))"];
    let views = [&state[..], &["(joined _ _)"]].concat();
    let moves = [&views[..], &["(does a (pick _))", "(does b (pick _))"]].concat();
    let mut counts = std::collections::HashSet::new();
    for seed in 0..25 {
        let random = &mut Random::seed_from_u64(seed);
        let mut text = "(role a) (role b) (edge 1 2) (edge 2 3) (edge 3 1) (edge 1 1) (goal a 0)
            (init (link 1 2)) (init (link 2 1)) (init (link 3 3)) (init (lit 1)) (init (lit 3))
            (legal a (pick 1)) (legal b (pick 2)) (<= terminal (true (link 1 3)) (true (lit 2)))
            (<= (next (link ?x ?y)) (true (link ?x ?y)) (not (moved ?y)))\n"
            .to_owned();
        for (head, plain, own) in [
            ("(joined _ _)", &state[..], &["(joined _ _)"][..]),
            ("(moved _)", &moves, &["(moved _)"]),
            ("(legal a (pick _))", &views, &[]),
            ("(legal b (pick _))", &views, &[]),
            ("(next (link _ _))", &moves, &["(moved _)"]),
            ("(next (lit _))", &moves, &["(moved _)"]),
        ] {
            text.extend((0..3).map(|_| random_rule(random, head, plain, own)));
        }
        counts.insert(count(&text, 3));
    }
    assert!(counts.len() > 12, "the games must differ: {counts:?}");
}
