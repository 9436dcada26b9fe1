//! The commands that take Cosmos, and the example.

use crate::{Run, here, run, run_in};

const SHOP: (&str, &str) = (
    "shop.co",
    "prices={tea=3, jam=5}\nInteger limit and limit>4\nfunctor(Sale, Functor)\n\
     rel price(item, cost) some(k,v in prices) item=k and cost=v\nprint('open')",
);

#[test]
fn a_goal_sees_the_names_of_the_file() {
    let goal = "price(item, n) and limit=n and s=Sale(item)";
    let answers = "open\n| item = 'jam' and n = 5 and s = Sale('jam')\n";
    assert_eq!(run(&[SHOP], &["query", "shop.co", goal]).output(), answers);
    assert_eq!(run(&[SHOP], &["cosmos", "-l", "shop", "-q", goal]).output(), answers);
    assert_eq!(run(&[SHOP], &["cosmos", "-l", "shop.co"]).output(), "open\n");
}

#[test]
fn query_takes_its_usual_options() {
    let query = |goal, option| run(&[SHOP], &["query", "shop.co", goal, option]).output();
    assert_eq!(query("price(_, n)", "--count"), "open\n2\n");
    assert_eq!(query("price(_, n)", "--limit=1"), "open\n| n = 5\n");
    let json = r#"{"t":{"functor":"{}","arguments":[["a",[1,"b"]]]},"n":{"variable":"n"},"residuals":["n > 1"]}"#;
    assert_eq!(query("t={a=[1,'b']} and n>1", "--json"), format!("open\n{json}\n"));
}

#[test]
fn the_status_tells_failure_from_error() {
    let failed = Run { status: 1, output: String::new(), errors: "false\n".to_owned() };
    assert_eq!(run(&[("a.co", "1=2")], &["run", "a.co"]), failed);
    assert_eq!(run(&[("a.co", "1=2")], &["query", "a.co", "true"]), failed);
    let status = |arguments: &[&str]| run(&[], &[&["cosmos"], arguments].concat()).status;
    assert_eq!(["1<2", "2<1", "1<", "throw(1)"].map(|goal| status(&["-q", goal])), [0, 1, 2, 2]);
    assert_eq!([status(&["-l", "absent"]), status(&["-c", "absent"]), status(&["-v"])], [2, 2, 0]);
}

#[test]
fn the_prompt_goes_on_after_an_error_and_ends_a_block_at_an_unindented_line() {
    let typed = "x=1/0\nrel f(x)\n\tx=1\nf(y)\nx=)\nline=io.read()\ntyped\nos.exit()\nx=2";
    let ran = run_in(&here(""), &["cosmos", "-i"], typed);
    assert_eq!((ran.status, ran.output.as_str()), (0, "| true\n| y = 1\n| line = 'typed'\n"));
    assert!(ran.errors.contains("division by zero") && ran.errors.contains("closes nothing"));
}

#[test]
fn the_printed_prolog_is_the_same_program() {
    let cases = here("cases");
    let prolog = run_in(&cases, &["cosmos", "-c", "closures"], "").output();
    assert!(prolog.contains("% Line 4: rel twice(f,n,out)\ntwice(F, N, Out) :-"), "{prolog}");
    assert_eq!(run(&[("a.pl", &prolog)], &["run", "a.pl"]).output(), "23\n5\n");
}

#[test]
fn prolog_calls_cosmos_and_cosmos_calls_back() {
    let prolog = ":- use_module(shop), use_module('more.co').
        mine(own).
        main :- price(tea, Cost), ours(Sum), adder(Add), call(Add, 1, Two), cosmos_table(Table, [k-7]),
                field(Table, Seven), catch(refuse, Ball, true), print([Cost, Sum, Two, Seven, Ball]).";
    let more = "rel adder(f) f=math.inc\nrel field(t, v) v=t.k\nrel refuse() throw('no')\n\
                rel ours(x) pl::mine(x)";
    let files = [SHOP, ("more.co", more), ("a.pl", prolog)];
    assert_eq!(run(&files, &["run", "a.pl"]).output(), "open\n[3,own,2,7,no]");
}

#[test]
fn a_relation_can_be_a_player() {
    let player = "liked=[5, 1, 3, 7, 9, 2, 4, 6, 8]\nrel move(a, b, c) pl::move(a, b, c)\n\
                  rel centre(state, square) square in liked and move(state, square, _)";
    let arguments = ["game", "best", "tictactoe", "--load", "p.CO", "--player", "centre"];
    assert!(run(&[("p.CO", player)], &arguments).output().starts_with("5\n"));
}

fn tictactoe(players: [&str; 2], input: &str) -> String {
    let arguments = [&["run", "examples/tictactoe.co"], &players[..]].concat();
    run_in(&here("../../../.."), &arguments, input).output()
}

#[test]
fn the_example_plays_tictactoe() {
    assert!(tictactoe(["first", "first"], "").ends_with("X O X\nO X O\nX 8 9\n\nX wins.\n"));
    assert!(tictactoe(["first", "optimal"], "").ends_with("O wins.\n"));
    assert!(tictactoe(["optimal", "optimal"], "").ends_with("It is a draw.\n"));
    assert!(!tictactoe(["random", "optimal"], "").contains("X wins."));
    let game = tictactoe(["human", "first"], "5\n1\nten\n3\n7\n");
    assert_eq!(game.matches("That is not a free square.").count(), 2);
    assert!(game.ends_with("X wins.\n"));
    assert!(tictactoe(["human", "human"], "").ends_with("X gives up.\n"));
}
