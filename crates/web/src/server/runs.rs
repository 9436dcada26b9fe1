//! A process for each job, watched until it ends, passes a limit, or loses its reader.

use super::decoder::Decoder;
use super::{Refusal, secret};
use crate::protocol::Event;
use axum::http::StatusCode;
use std::collections::HashMap;
use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, Command};
use tokio::sync::mpsc::{self, Receiver, Sender, UnboundedReceiver, UnboundedSender};
use tokio::time::{Instant, sleep_until};

const MOST_RUNS: usize = 8;
/// Bytes that a program may print.
const MOST_OUTPUT: usize = 256 << 10;
/// Bytes of output and answers together. This also bounds what is queued for a slow reader.
const MOST_BYTES: usize = 4 << 20;
/// How long a query waits to be asked for more answers.
const PATIENCE: Duration = Duration::from_secs(600);

pub struct Runs {
    worker: (PathBuf, Vec<OsString>),
    time_limit: Duration,
    register: Mutex<Register>,
}

#[derive(Default)]
struct Register {
    started: u64,
    /// Where to send each live run's requests for more answers.
    live: HashMap<u64, Sender<u32>>,
}

struct Run {
    child: Child,
    secret: String,
    requests: Receiver<u32>,
    events: UnboundedSender<Event>,
}

impl Runs {
    pub fn new(worker: (PathBuf, Vec<OsString>), time_limit: Duration) -> Arc<Runs> {
        Arc::new(Runs { worker, time_limit, register: Mutex::default() })
    }

    /// Starts a job, and gives its number and its events. Dropping those kills it.
    pub fn start(
        self: &Arc<Self>,
        order: &[u8],
    ) -> Result<(u64, UnboundedReceiver<Event>), Refusal> {
        let mut register = self.register();
        if register.live.len() >= MOST_RUNS {
            let why = format!("{MOST_RUNS} programs are running already: stop one, or wait");
            return Err((StatusCode::TOO_MANY_REQUESTS, why));
        }
        let (secret, child) = secret().and_then(|it| Ok((it, self.spawn()?))).map_err(|error| {
            (StatusCode::INTERNAL_SERVER_ERROR, format!("cannot start a worker: {error}"))
        })?;
        let ((resumer, requests), (events, reader)) = (mpsc::channel(1), mpsc::unbounded_channel());
        register.started += 1;
        let number = register.started;
        register.live.insert(number, resumer);

        // In JSON a raw line end can only be spacing.
        let order: Vec<u8> = order.iter().copied().filter(|&byte| byte != b'\n').collect();
        let (runs, mut run) = (self.clone(), Run { child, secret, requests, events });
        tokio::spawn(async move {
            let ending = run.relay(&order, runs.time_limit).await;
            // Whoever hears of the end can count on the process being gone and its place free.
            _ = run.child.kill().await;
            runs.register().live.remove(&number);
            _ = run.events.send(ending.unwrap_or_else(|error| {
                Event::failed(format!("lost touch with the program: {error}"))
            }));
        });
        Ok((number, reader))
    }

    pub fn resume(&self, run: u64, answers: u32) -> Result<(), Refusal> {
        let sent = self.register().live.get(&run).and_then(|run| run.try_send(answers).ok());
        sent.ok_or((StatusCode::CONFLICT, "this query is not waiting".into()))
    }

    fn spawn(&self) -> io::Result<Child> {
        let mut command = Command::new(&self.worker.0);
        command.args(&self.worker.1).kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()
    }

    fn register(&self) -> MutexGuard<'_, Register> {
        self.register.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Run {
    /// Passes on every event but the last, which it returns.
    async fn relay(&mut self, order: &[u8], time_limit: Duration) -> io::Result<Event> {
        let pipes = self.child.stdin.take().zip(self.child.stdout.take());
        let (mut input, mut output) = pipes.expect("both were piped");
        input.write_all(&[self.secret.as_bytes(), b"\n", order, b"\n"].concat()).await?;

        let (mut decoder, mut buffer) = (Decoder::new(&self.secret), vec![0; 64 << 10]);
        let (mut deadline, mut is_waiting) = (Instant::now() + time_limit, false);
        let (mut received, mut printed) = (0, 0);
        loop {
            let length = tokio::select! {
                length = output.read(&mut buffer) => length?,
                Some(answers) = self.requests.recv(), if is_waiting => {
                    input.write_all(format!("{answers}\n").as_bytes()).await?;
                    (deadline, is_waiting) = (Instant::now() + time_limit, false);
                    continue;
                }
                () = sleep_until(deadline) => return Ok(Event::failed(match is_waiting {
                    true => "the query was closed, since it was left waiting".to_owned(),
                    false => format!("stopped at the time limit of {time_limit:?}"),
                })),
                () = self.events.closed() => return Ok(Event::failed("stopped")),
            };
            if length == 0 {
                let status = self.child.wait().await?;
                return Ok(Event::failed(format!(
                    "the program's process died ({status}), most likely for want of memory"
                )));
            }
            decoder.feed(&buffer[..length]);
            while let Some(event) = decoder.next_event() {
                match &event {
                    Event::Done { .. } | Event::Failed { .. } => return Ok(event),
                    Event::Waiting => (deadline, is_waiting) = (Instant::now() + PATIENCE, true),
                    Event::Output { text } => printed += text.len(),
                    _ => {}
                }
                _ = self.events.send(event);
            }
            received += length;
            if printed > MOST_OUTPUT {
                return Ok(Event::failed("stopped at the output limit of 256 KiB"));
            } else if received > MOST_BYTES {
                return Ok(Event::failed("stopped at the limit of 4 MiB of answers"));
            }
        }
    }
}
