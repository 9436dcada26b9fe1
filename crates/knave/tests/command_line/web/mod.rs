//! The server of `knave web`. The page's own tests are in `crates/web/browser`.

mod files;
mod guards;
mod jobs;
mod workers;

use crate::command;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command};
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
        Server::spawn(command(folder.path(), &arguments), folder)
    }

    fn spawn(mut command: Command, folder: tempfile::TempDir) -> Server {
        let mut child = command.spawn().unwrap();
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

    fn events(&self, job: &Value) -> Vec<Value> {
        let reply = rest(self.begin(job).1);
        let body = reply.split_once("\r\n\r\n").unwrap().1;
        body.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    fn last_event(&self, job: &Value) -> Value {
        self.events(job).pop().unwrap()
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
        await_event(&mut reader, "output");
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

#[track_caller]
fn await_event(reader: &mut impl BufRead, name: &str) {
    let wanted = format!(r#""event":"{name}""#);
    assert!(reader.lines().any(|line| line.unwrap().contains(&wanted)), "no {name} came");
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
