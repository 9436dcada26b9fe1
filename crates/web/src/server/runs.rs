//! The jobs that are running: how many may, and the process of each.

use super::http_error::HttpError;
use super::relay::{Relay, Resumer};
use super::secret::secret;
use crate::protocol::Event;
use axum::http::StatusCode;
use std::collections::HashMap;
use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use tokio::process::{Child, Command};
use tokio::sync::mpsc::{self, UnboundedReceiver};

const MOST_RUNS: usize = 8;
/// Each holds a connection, and a browser opens only six for all its tabs together. The other two
/// must stay free for puzzles, moves, Next and the refusal itself.
const MOST_OPEN_ENDED: usize = 4;

pub struct Runs {
    worker: (PathBuf, Vec<OsString>),
    time_limit: Duration,
    register: Mutex<Register>,
}

#[derive(Default)]
struct Register {
    started: u64,
    live: HashMap<u64, Live>,
}

struct Live {
    is_open_ended: bool,
    resumer: Resumer,
}

impl Runs {
    pub fn new(worker: (PathBuf, Vec<OsString>), time_limit: Duration) -> Arc<Runs> {
        Arc::new(Runs { worker, time_limit, register: Mutex::default() })
    }

    /// Starts a job, and gives its number and its events. Dropping those kills it.
    pub fn start(
        self: &Arc<Self>,
        order: &[u8],
        is_open_ended: bool,
    ) -> Result<(u64, UnboundedReceiver<Event>), HttpError> {
        let mut register = self.register();
        register.check_room(is_open_ended).map_err(|why| (StatusCode::TOO_MANY_REQUESTS, why))?;
        let (secret, child) = secret().and_then(|it| Ok((it, self.spawn()?))).map_err(|error| {
            (StatusCode::INTERNAL_SERVER_ERROR, format!("cannot start a worker: {error}"))
        })?;
        let (resumer, (events, reader)) = (Resumer::default(), mpsc::unbounded_channel());
        register.started += 1;
        let number = register.started;
        register.live.insert(number, Live { is_open_ended, resumer: resumer.clone() });

        let order = one_line(order);
        let (runs, mut relay) = (self.clone(), Relay { child, secret, resumer, events });
        tokio::spawn(async move {
            let ending = relay.pass_on(&order, runs.time_limit).await;
            // Whoever hears of the end can count on the process being gone and its place free.
            _ = relay.child.kill().await;
            runs.register().live.remove(&number);
            _ = relay.events.send(ending.unwrap_or_else(|error| {
                Event::failed(format!("lost touch with the program: {error}"))
            }));
        });
        Ok((number, reader))
    }

    pub fn resume(&self, run: u64, reply: &[u8]) -> Result<(), HttpError> {
        if self.register().live.get(&run).is_some_and(|run| run.resumer.reply(one_line(reply))) {
            return Ok(());
        }
        Err((StatusCode::CONFLICT, "this query is not waiting".into()))
    }

    fn spawn(&self) -> io::Result<Child> {
        let mut command = Command::new(&self.worker.0);
        command.args(&self.worker.1).kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
    }

    fn register(&self) -> MutexGuard<'_, Register> {
        self.register.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// In JSON a raw line end can only be spacing.
fn one_line(json: &[u8]) -> Vec<u8> {
    json.iter().copied().filter(|&byte| byte != b'\n').collect()
}

impl Register {
    fn check_room(&self, is_open_ended: bool) -> Result<(), String> {
        let open_ended = self.live.values().filter(|run| run.is_open_ended).count();
        if is_open_ended && open_ended >= MOST_OPEN_ENDED {
            Err(format!(
                "{MOST_OPEN_ENDED} queries are running or waiting already: press Stop in another tab"
            ))
        } else if self.live.len() >= MOST_RUNS {
            Err(format!("{MOST_RUNS} programs are running already: stop one, or wait"))
        } else {
            Ok(())
        }
    }
}
