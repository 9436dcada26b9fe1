//! `knave query`, `knave test`, and the prompt where a file of its input cannot show enough.

use crate::{Run, command, run};
use std::io::{BufRead, BufReader, Write};
use std::time::{Duration, SystemTime};

fn query(arguments: &[&str]) -> Run {
    let program = ":- use_module(library(clpfd)).\nkind(knight). kind(knave). kind(spy).";
    run(program, &[&["query", "a.pl"], arguments].concat())
}

#[test]
fn query_prints_every_answer() {
    assert_eq!(query(&["kind(X)"]).result(), (0, "X = knight ;\nX = knave ;\nX = spy.\n"));
    assert_eq!(query(&["kind(X), X == knave."]).result(), (0, "X = knave ;\nfalse.\n"));
    assert_eq!(query(&["kind(king)"]).result(), (1, "false.\n"));
    assert_eq!(query(&["X #> 3"]).result(), (0, "X in 4..sup.\n"));
    let whole = "L = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].\n";
    assert_eq!(query(&["numlist(1, 12, L)"]).result(), (0, whole));
}

#[test]
fn query_limits_and_counts() {
    assert_eq!(query(&["between(1, inf, X)", "--limit", "2"]).result(), (0, "X = 1 ;\nX = 2 .\n"));
    assert_eq!(query(&["(X = 1 ; throw(far))", "--limit", "1"]).result(), (0, "X = 1 .\n"));
    assert_eq!(query(&["kind(_)", "--count"]).result(), (0, "3\n"));
    assert_eq!(query(&["repeat", "--count", "--limit", "5"]).result(), (0, "5\n"));
    assert_eq!(query(&["fail", "--count"]).result(), (1, "0\n"));
}

#[test]
fn query_writes_json() {
    let json = |goal| query(&["--json", goal]).output;
    assert_eq!(json("member(X, [1, b])"), "{\"X\":1}\n{\"X\":\"b\"}\n");
    assert_eq!(json("fail"), "");
    for (goal, expected) in [
        ("true", "{}"),
        (r#"X = ["a\"\\\n\e", [], -1.5, 'é']"#, r#"{"X":["a\"\\\n\u001b",[],-1.5,"é"]}"#),
        (
            "X is 2**70, Y is inf, Z is 1r3",
            r#"{"X":1180591620717411303424,"Y":"1.0Inf","Z":"1r3"}"#,
        ),
        (
            "X = f(Y, _)",
            r#"{"X":{"functor":"f","arguments":[{"variable":"Y"},{"variable":"_"}]},"Y":{"variable":"Y"}}"#,
        ),
        ("X in 1..3", r#"{"X":{"variable":"X"},"residuals":["X in 1..3"]}"#),
    ] {
        assert_eq!(json(goal), format!("{expected}\n"));
    }
    assert_eq!(query(&["--json", "X = f(X)"]).complains("cyclic").result(), (2, ""));
}

#[test]
fn query_and_serde_write_the_same_json() {
    let mut engine = knave::Engine::new().unwrap();
    for (goal, expected) in [
        ("X is -(10**50)", format!("-1{}", "0".repeat(50))),
        ("X = [1.0e22, 0.1, 1r3]", r#"[1e+22,0.1,"1r3"]"#.into()),
        ("X = json([a= @(true), b=json([]), c= @(null)])", r#"{"a":true,"b":{},"c":null}"#.into()),
        ("X = @(x)", r#"{"functor":"@","arguments":["x"]}"#.into()),
        (
            "X = json([a=1, a=2])",
            r#"{"functor":"json","arguments":[[{"functor":"=","arguments":["a",1]},{"functor":"=","arguments":["a",2]}]]}"#.into(),
        ),
    ] {
        let expected = format!("{{\"X\":{expected}}}");
        assert_eq!(query(&["--json", goal]).output.trim(), expected);
        let question = knave::Query::<(), knave::Bindings>::from_text(&[], goal);
        let answer = engine.first(&question, &()).unwrap().unwrap();
        assert_eq!(serde_json::to_string(&answer).unwrap(), expected);
    }
}

#[test]
fn query_writes_json_of_any_depth() {
    let program = "nest(0, []) :- !.  nest(N, [X]) :- M is N - 1, nest(M, X).";
    let output = run(program, &["query", "a.pl", "--json", "nest(99999, X)"]).output;
    assert!(output == format!("{{\"X\":{}{}}}\n", "[".repeat(100_000), "]".repeat(100_000)));
}

#[test]
fn query_stops_at_an_error() {
    assert_eq!(query(&["kinds(X)"]).complains("did you mean kind/1?").result(), (2, ""));
    assert_eq!(query(&["(X = 1 ; X is a)"]).complains("`a/0`").result(), (2, "X = 1 ;\n"));
    assert_eq!(query(&["kind(X"]).complains("^").result(), (2, ""));
    assert_eq!(run("oops(.", &["query", "a.pl", "true"]).complains("a.pl:1").result(), (2, ""));
}

#[test]
fn test_shows_what_was_expected_and_what_came() {
    let test = |clause| {
        let program = format!(":- begin_tests(sums).\n{clause}\n:- end_tests(sums).");
        run(&program, &["test", "a.pl", "b.pl"])
    };
    assert_eq!(test("test(add, X == 2) :- X is 1 + 1.").complains("1 passed, 0 failed").status, 0);
    let failed = test("test(add, X == 3) :- X is 1 + 1.");
    failed.complains("a.pl:2").complains("expected: 3").complains("actual:   2");
    assert_eq!(failed.status, 1);
    assert_eq!(test("test(add) :- true(.").complains("syntax error").status, 2);
    for halting in ["test(add) :- fail.\ntest(end) :- halt.", "test(add) :- fail.\n:- halt."] {
        assert_eq!(test(halting).complains("called halt").status, 2);
    }
    assert_eq!(test("").complains("no tests").status, 2);
}

#[test]
fn make_loads_what_has_changed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.pl");
    std::fs::write(&file, "size(4).").unwrap();
    let mut child = command(folder.path(), &["a.pl"]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    writeln!(input, "size(N).").unwrap();
    assert_eq!(lines.next().unwrap(), "N = 4.");

    let mut changed = std::fs::File::create(&file).unwrap();
    write!(changed, "size(8).").unwrap();
    changed.set_modified(SystemTime::now() + Duration::from_secs(5)).unwrap();
    writeln!(input, "make, size(N).\nhalt(3).").unwrap();
    assert_eq!(lines.collect::<Vec<_>>(), ["", "N = 8.", ""]);
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[cfg(unix)]
#[test]
fn an_interrupt_stops_the_query_and_keeps_the_program() {
    let pigeons = "length(L, 20), L ins 1..19, all_different(L), label(L)";
    for endless in ["repeat, fail", pigeons] {
        let mut child =
            command(".".as_ref(), &["-g", "use_module(library(clpfd))"]).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        writeln!(input, "assertz(kept(1)), writeln(begun), flush_output, {endless}.").unwrap();
        assert_eq!(lines.next().unwrap(), "begun");

        let kill = format!("kill -INT {}", child.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        writeln!(input, "kept(X).\nhalt.").unwrap();
        assert_eq!(lines.collect::<Vec<_>>(), ["", "X = 1.", ""]);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn run_measures_on_request() {
    let program = ":- use_module(library(clpfd)).
        main :- sleep(0.02), count(1000), garbage_collect,
                length(L, 5), L ins 1..4, all_different(L), sum(L, #>, 4), \\+ label(L).
        count(N) :- ( N =:= 0 -> true ; M is N - 1, count(M) ).";
    let measured = run(program, &["run", "--profile", "--stats", "a.pl"]);
    measured.complains("%  sleep/1\n").complains("share  constraint\n");
    let count = |name: &str| -> u64 {
        let line = measured.errors.lines().find_map(|line| line.strip_suffix(name));
        line.unwrap().trim().parse().unwrap()
    };
    assert!((1000..3000).contains(&count("inferences")) && count("propagations") > 0);
    // Each order of three values leaves two variables the same fourth.
    assert_eq!((measured.result(), count("failures"), count("collections")), ((0, ""), 24, 1));
    assert_eq!(run(program, &["run", "a.pl"]).errors, "");
}

#[test]
fn a_burst_of_output_arrives_while_the_search_goes_on() {
    let goal = "forall(between(1, 200, N), writeln(N)), call_with_time_limit(20, (repeat, fail))";
    let mut child = command(".".as_ref(), &["-g", goal]).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.nth(199).unwrap(), "200");
    child.kill().unwrap();
    // The report of the time limit would have brought the lines out too.
    assert_eq!(child.wait_with_output().unwrap().stderr, b"");
}
