//! What jobs answer, where the page's own tests cannot tell.

use super::{Server, await_event, query, rest};
use serde_json::{Value, json};

fn program(text: &str) -> Value {
    json!({"name": "a.pl", "text": text})
}

#[test]
fn a_pasted_variant_is_solved_by_its_own_rules() {
    let server = Server::start(&[]);
    let text =
        r#"{"puzzle": "12..............", "jigsaw": "aaab cabb ccdb cddd", "killer": "4 r1c3"}"#;
    let shape = &server.last_event(&json!({"job": "sudoku_read", "text": text}))["value"]["shape"];
    let solve = |first: &str| {
        let cells = [vec![first, "2"], vec![""; 14]].concat();
        server.last_event(&json!({"job": "sudoku_solve", "shape": shape, "cells": cells}))
    };
    let solution = &solve("1")["value"]["solution"];
    assert_eq!((&solution[0], &solution[1][1]), (&json!([1, 2, 4, 3]), &json!(3)));
    assert_eq!(solve("4")["value"]["clash"], json!([0]));
}

#[test]
fn a_pasted_rule_that_the_page_lacks_is_refused() {
    let text = r#"{"puzzle": "12..............", "anti_knight": true}"#;
    let event = Server::start(&[]).last_event(&json!({"job": "sudoku_read", "text": text}));
    assert!(event.to_string().contains("does not have the rule `anti_knight`"), "{event}");
}

#[test]
fn edited_rules_cannot_name_a_cell_off_the_grid() {
    let server = Server::start(&[]);
    for (row, column) in [(0, 1), (1, 5), (5, 1)] {
        let rules = format!(":- module(sudoku, []). repeated(_, _, [{row}-{column}-1]).");
        let (cells, edits) = (vec![""; 16], json!({"sudoku": rules}));
        let job =
            json!({"job": "sudoku_review", "shape": {"size": 4}, "cells": cells, "edits": edits});
        let why = format!("the rules name row {row}, column {column}, which is off the grid");
        assert_eq!(server.last_event(&job)["message"], why);
    }
}

#[test]
fn with_no_query_main_runs_once_however_it_is_started() {
    let server = Server::start(&[]);
    let start = |text: &str| server.events(&json!({"job": "start", "program": program(text)}));
    for directive in ["", ":- main.", ":- initialization(main).", ":- initialization(main, main)."]
    {
        let events = start(&format!("main :- write(x). {directive}"));
        let output: String = events.iter().filter_map(|event| event["text"].as_str()).collect();
        assert_eq!((&*output, &events.last().unwrap()["value"]["main"]), ("x", &json!(true)));
    }
    for (text, field, wanted) in [
        ("other.", "value", json!({"main": false})),
        ("main :- halt.", "value", json!({"main": true})),
        ("main :- halt(3).", "message", json!("the program halted with status 3")),
        ("main :- fail.", "message", json!("the main goal did not succeed")),
    ] {
        assert_eq!(start(text).pop().unwrap()[field], wanted, "{text}");
    }
}

#[test]
fn why_does_not_blame_its_own_predicates_for_a_full_memory() {
    let job = json!({"job": "why", "program": program(""), "goal": "length(_, 99999999)"});
    let event = Server::start(&[]).last_event(&job);
    assert!(
        event["message"].as_str().is_some_and(|it| it.contains("filled the memory")),
        "{event}"
    );
}

#[test]
fn listing_needs_no_file() {
    let job =
        json!({"job": "query", "program": program("p(1)."), "goal": "listing(p/1)", "answers": 1});
    let events = Server::start(&[]).events(&job);
    let output: String = events.iter().filter_map(|event| event["text"].as_str()).collect();
    assert_eq!(output.trim(), "p(1).", "{events:?}");
}

#[test]
fn a_bounded_law_names_no_option_of_the_command_line() {
    let counting =
        program("start(0). turn(_, me). move(N, up, M) :- M is N + 1. over(_, _) :- fail.");
    let mut events = Server::start(&[]).events(&json!({"job": "check", "program": counting}));
    events.retain(|event| event["verdict"] == "bounded");
    let text = events[0]["text"].as_str().unwrap();
    assert!(text.contains("; the limit on ") && !text.contains("--"), "{text}");
}

#[test]
fn a_program_that_reads_is_given_the_page_s_lines_and_then_the_end() {
    let server = Server::start(&[]);
    let mut reader = server.begin(&query("read(A), read(B), read(C), print(A-B-C)")).1;
    for reply in [r#""é(""#, r#""1). two.""#, "null"] {
        await_event(&mut reader, "reading");
        assert_eq!(server.request("POST /api/runs/1/reply", &server.own_headers(), reply).0, 204);
    }
    let rest = rest(reader);
    assert!(["é(1)", "two", "end_of_file"].iter().all(|it| rest.contains(it)), "{rest}");
}
