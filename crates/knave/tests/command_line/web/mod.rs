//! The server of `knave web`. The page's own tests are in `crates/web/browser`.

use crate::{command, run};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use std::time::{Duration, Instant};

struct Server {
    child: Child,
    host: String,
    token: String,
    folder: tempfile::TempDir,
}

impl Server {
    fn start(options: &[&str]) -> Server {
        let folder = tempfile::tempdir().unwrap();
        let arguments = [&["web", "--port", "0", "--no-open"], options].concat();
        let mut child = command(folder.path(), &arguments).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, token) =
            address.strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        Server { child, host: host.into(), token: token.into(), folder }
    }

    /// The status, and the rest as it comes. HTTP/1.0 has no chunks to take apart.
    fn request(&self, target: &str, headers: &[String], body: &str) -> (u16, BufReader<TcpStream>) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(100))).unwrap();
        let (headers, length) = (headers.join("\r\n"), body.len());
        let request =
            format!("{target} HTTP/1.0\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        let mut reader = BufReader::new(stream);
        let status = (&mut reader).lines().next().unwrap().unwrap();
        (status.split(' ').nth(1).unwrap().parse().unwrap(), reader)
    }

    fn own_headers(&self) -> [String; 2] {
        [format!("Host: {}", self.host), format!("Authorization: Bearer {}", self.token)]
    }

    fn begin(&self, job: &Value) -> (u16, BufReader<TcpStream>) {
        self.request("POST /api/runs", &self.own_headers(), &format!("{job:#}"))
    }

    fn last_event(&self, job: &Value) -> Value {
        let last = self.begin(job).1.lines().last().unwrap().unwrap();
        serde_json::from_str(&last).expect(&last)
    }

    #[track_caller]
    fn refuses(&self, goal: &str, words: &str) {
        let event = self.last_event(&query(goal));
        assert!(event["message"].as_str().is_some_and(|it| it.contains(words)), "{goal}: {event}");
        self.solves_a_sudoku();
    }

    #[track_caller]
    fn solves_a_sudoku(&self) {
        let cells: Vec<_> =
            "1.....12.4..2..3".chars().map(|it| it.to_string().replace('.', "")).collect();
        let event =
            self.last_event(&json!({"job": "sudoku_solve", "shape": {"size": 4}, "cells": cells}));
        assert_eq!(event["value"]["solution"][3], json!([2, 1, 4, 3]), "{event}");
    }

    /// Starts a query that never ends, and waits until it is running.
    fn spin(&self) -> BufReader<TcpStream> {
        let (status, mut reader) = self.begin(&query("write(spinning), repeat, fail"));
        assert_eq!(status, 200);
        assert!((&mut reader).lines().any(|line| line.unwrap().contains(r#""output""#)));
        reader
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn query(goal: &str) -> Value {
    let text = "grow(List) :- grow([a|List]), List = [].";
    json!({"job": "query", "program": {"name": "a.pl", "text": text}, "goal": goal, "answers": 1_000_000})
}

fn rest(mut reader: impl Read) -> String {
    let mut text = String::new();
    reader.read_to_string(&mut text).unwrap();
    text
}

#[track_caller]
fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(30), "it never came to hold");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn only_its_own_page_with_its_own_token_is_served() {
    let (server, other) = (Server::start(&[]), Server::start(&[]));
    let [host, token] = server.own_headers();
    let [other_host, other_token] = other.own_headers();
    let status = |headers: &[&str]| {
        let headers: Vec<String> = headers.iter().map(|&header| header.into()).collect();
        server.request("GET /api/catalog", &headers, "").0
    };
    assert_eq!(status(&[&host, &token, &format!("Origin: http://{}", server.host)]), 200);
    assert_eq!(status(&[&host.replace("127.0.0.1", "localhost"), &token]), 200);
    for token in [other_token.as_str(), &token[..token.len() - 1], "Accept: */*"] {
        assert_eq!(status(&[&host, token]), 401, "{token}");
    }
    for host in [other_host.as_str(), &host.replace("127.0.0.1", "example.test"), "Accept: */*"] {
        assert_eq!(status(&[host, &token]), 403, "{host}");
    }
    for origin in ["null", "http://example.test", &format!("http://{}", other.host)] {
        assert_eq!(status(&[&host, &token, &format!("Origin: {origin}")]), 403, "{origin}");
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
fn no_program_takes_the_server_down() {
    let server = Server::start(&[]);
    server.refuses("catch((repeat, format('~*c', [999, 0'x]), fail), _, true)", "output limit");
    server.refuses("format(atom(X), '~*c', [99999, 0'x]), repeat", "4 MiB of answers");
    server.refuses("grow([])", "limit");
    server.refuses(
        "format(string(S), '~*c', [999999, 0'x]), repeat, assertz(kept(S)), fail",
        "memory",
    );
    server.refuses("halt(3)", "halted with status 3");
    Server::start(&["--time", "2"])
        .refuses("repeat, catch((repeat, fail), _, fail)", "time limit of 2s");
}

#[test]
fn what_is_too_much_or_no_job_is_refused_in_words() {
    let server = Server::start(&[]);
    let refusal = |body: &str| {
        let (status, reader) = server.request("POST /api/runs", &server.own_headers(), body);
        (status, rest(reader).lines().last().unwrap().to_owned())
    };
    assert_eq!(
        refusal(&" ".repeat((1 << 20) + 1)),
        (413, "a request may be no larger than 1 MiB".into())
    );
    assert!(matches!(refusal(r#"{"job":"deal"}"#), (400, why) if why.contains("`seed`")));

    let mut waiting = query("repeat");
    waiting["answers"] = 1.into();
    let mut runs: Vec<_> = (0..8).map(|_| server.begin(&waiting)).collect();
    assert!(matches!(refusal(&waiting.to_string()), (429, why) if why.contains("8 programs")));
    runs.pop();
    eventually(|| server.begin(&waiting).0 == 200);
}

#[test]
fn a_sudoku_is_solved_while_a_query_spins() {
    let server = Server::start(&[]);
    let _spinning = server.spin();
    server.solves_a_sudoku();
}

#[test]
#[cfg(target_os = "linux")]
fn no_worker_outlives_its_reader_or_its_server() {
    let read = |path: String| std::fs::read_to_string(path).unwrap_or_default();
    let server = Server::start(&[]);
    let id = server.child.id();
    let workers = || read(format!("/proc/{id}/task/{id}/children"));
    drop(server.spin());
    eventually(|| workers().is_empty());

    let _spinning = server.spin();
    let worker: u32 = workers().trim().parse().unwrap();
    drop(server);
    // A process that has ended has no command line, even before it is reaped.
    eventually(|| read(format!("/proc/{worker}/cmdline")).is_empty());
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

#[test]
fn a_pasted_variant_is_kept_or_refused_but_never_read_as_plain() {
    let server = Server::start(&[]);
    let read = |variant: &str| {
        let text = format!(r#"{{"puzzle": "1...............", {variant}}}"#);
        server.last_event(&json!({ "job": "sudoku_read", "text": text }))
    };
    assert_eq!(read(r#""diagonal": true"#)["value"]["diagonals"], true);
    assert!(read(r#""jigsaw": "aabb aabb ccdd ccdd""#).to_string().contains("only `knave sudoku`"));
}
