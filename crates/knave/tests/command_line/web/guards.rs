//! What the server refuses, and what a program cannot do.

use super::{Server, await_event, eventually, query, rest};
use crate::run;
use serde_json::json;

#[test]
fn only_its_own_page_with_its_own_token_is_served() {
    let (server, other) = (Server::start(&[]), Server::start(&[]));
    let [host, token] = server.own_headers();
    let [other_host, other_token] = other.own_headers();
    for (route, usual) in [
        ("GET /api/catalog", 200),
        ("GET /api/file", 404),
        ("POST /api/runs", 400),
        ("POST /api/runs/1/reply", 409),
        ("GET /", 200),
        ("GET /main.js", 200),
    ] {
        let status = |headers: &[&str]| {
            let headers: Vec<String> = headers.iter().map(|&header| header.into()).collect();
            server.request(route, &headers, "").0
        };
        assert_eq!(status(&[&host, &token, &format!("Origin: http://{}", server.host)]), usual);
        assert_eq!(status(&[&host.replace("127.0.0.1", "localhost"), &token]), usual);
        let without_token = if route.contains("/api/") { 401 } else { usual };
        for token in [other_token.as_str(), &token[..token.len() - 1], "Accept: */*"] {
            assert_eq!(status(&[&host, token]), without_token, "{route} {token}");
        }
        for host in [&other_host, &host.replace("127.0.0.1", "example.test"), "Accept: */*"] {
            assert_eq!(status(&[host, &token]), 403, "{route} {host}");
        }
        for origin in ["null", "http://example.test", &format!("http://{}", other.host)] {
            let origin = format!("Origin: {origin}");
            assert_eq!(status(&[&host, &token, &origin]), 403, "{route} {origin}");
        }
    }
    assert!(rest(server.request("GET /", &[host], "").1).contains("policy: default-src 'none';"));
}

#[test]
fn a_program_reaches_no_file_and_starts_no_process() {
    let server = Server::start(&[]);
    std::fs::write(server.folder.path().join("secret.pl"), "secret.").unwrap();
    for goal in [
        "read_file_to_string('secret.pl', S, [])",
        "consult(secret)",
        "tell(made)",
        "shell('touch made')",
    ] {
        server.refuses(goal, "sandbox");
    }
    let game = json!({"name": "game.pl", "text": ":- shell('touch made')."});
    let event =
        server.last_event(&json!({"job": "position", "program": game, "seed": 1, "moves": []}));
    assert!(event.to_string().contains("sandbox"), "{event}");
    let event = server
        .last_event(&json!({"job": "deal", "seed": 1, "edits": {"twenty_four": ":- tell(made)."}}));
    assert!(event.to_string().contains("sandbox"), "{event}");
    assert!(!server.folder.path().join("made").exists());
}

#[test]
fn no_program_takes_the_server_down_or_catches_a_limit() {
    let server = Server::start(&[]);
    for (goal, words) in [
        ("repeat, format('~*c', [999, 0'x]), fail", "output limit"),
        ("format(atom(X), '~*c', [99999, 0'x]), repeat", "4 MiB of answers"),
        ("grow([])", "limit (256 MiB) exceeded"),
        ("halt(3)", "halted with status 3"),
    ] {
        server.refuses(&format!("catch(({goal}), _, true)"), words);
    }
    Server::start(&["--time", "2"])
        .refuses("repeat, catch((repeat, fail), _, fail)", "time limit of 2s");
}

#[test]
fn clauses_and_tables_have_limits_that_a_program_cannot_raise() {
    let server = Server::start(&[]);
    let text = ":- table large/1.
        large(N-S) :- megabyte(N, S).
        megabyte(N, S) :- between(1, 400, N), format(string(S), '~d~*c', [N, 999999, 0'x]).";
    let raise = "forall(member(F, [stack_limit, table_space, program_space]),
                        catch(set_prolog_flag(F, 1000000000), _, true))";
    for (goal, words) in [("megabyte(_, S), assertz(kept(S))", "clauses"), ("large(_)", "tables")] {
        let mut job = query(&format!("{raise}, catch(({goal}, fail), _, true)"));
        job["program"]["text"] = text.into();
        let event = server.last_event(&job);
        assert!(event["message"].as_str().is_some_and(|it| it.contains(words)), "{event}");
    }
}

#[test]
fn what_is_too_large_or_no_job_is_refused_in_words() {
    let server = Server::start(&[]);
    let refusal = |body: &str| {
        let (status, reader) = server.request("POST /api/runs", &server.own_headers(), body);
        (status, rest(reader).lines().last().unwrap().to_owned())
    };
    // The larger cannot all wait in the connection's buffers.
    for size in [(1 << 20) + 1, 32 << 20] {
        let why = "a request may be no larger than 1 MiB".to_owned();
        assert_eq!(refusal(&" ".repeat(size)), (413, why));
    }
    assert!(matches!(refusal(r#"{"job":"deal"}"#), (400, why) if why.contains("`seed`")));
}

#[test]
fn queries_leave_room_for_puzzles_and_all_jobs_are_capped() {
    let server = Server::start(&[]);
    let sleeping = json!({"name": "a.pl", "text": ":- sleep(100)."});
    let game = json!({"job": "position", "program": sleeping, "seed": 1, "moves": []});
    let mut runs = Vec::new();
    let mut fill = |job, words: &str| {
        runs.extend((0..4).map(|_| server.begin(&job)).inspect(|run| assert_eq!(run.0, 200)));
        let (status, reader) = server.begin(&job);
        assert_eq!((status, rest(reader).contains(words)), (429, true));
    };
    fill(query("sleep(100)"), "4 queries");
    server.solves_a_sudoku();
    fill(game, "8 programs");
    runs.remove(0);
    eventually(|| server.begin(&query("true")).0 == 200);
}

#[test]
fn only_a_waiting_query_can_be_asked_for_more() {
    let server = Server::start(&[]);
    let more =
        |run| server.request(&format!("POST /api/runs/{run}/reply"), &server.own_headers(), "1").0;
    let mut job = query("true ; sleep(100)");
    job["answers"] = 1.into();
    let mut reader = server.begin(&job).1;
    await_event(&mut reader, "waiting");
    assert_eq!([2, 1, 1].map(more), [409, 204, 409]);
}

#[test]
fn a_missing_file_or_a_taken_port_is_named() {
    assert_eq!(
        run("", &["web", "--no-open", "absent.pl"]).complains("cannot read absent.pl").status,
        2
    );
    let server = Server::start(&[]);
    let port = server.host.rsplit(':').next().unwrap();
    run("", &["web", "--no-open", "--port", port])
        .complains(&format!("cannot listen on port {port}"));
}
