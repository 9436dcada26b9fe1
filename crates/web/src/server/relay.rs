//! One job's process, watched until it ends, passes a limit, or loses its reader.

use super::decoder::Decoder;
use crate::protocol::Event;
use std::io;
use std::process::ExitStatus;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, ChildStderr};
use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep_until};

/// Bytes that a program may print.
const MOST_OUTPUT: usize = 256 << 10;
/// Bytes of output and answers together, between two replies. This also bounds what is queued for a slow reader.
const MOST_BYTES: usize = 4 << 20;
/// Bytes that are kept of what a dying process says.
const MOST_LAST_WORDS: u64 = 2000;
/// How long a job waits for a reply.
const PATIENCE: Duration = Duration::from_secs(600);

pub struct Relay {
    /// Its three standard streams are piped.
    pub child: Child,
    pub secret: String,
    pub resumer: Resumer,
    pub events: UnboundedSender<Event>,
}

/// The way to reply to a job, which is open only while it waits.
#[derive(Clone, Default)]
pub struct Resumer(Arc<Mutex<Option<oneshot::Sender<Vec<u8>>>>>);

impl Resumer {
    /// Says whether the job was waiting.
    pub fn reply(&self, reply: Vec<u8>) -> bool {
        let sender = self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
        sender.is_some_and(|sender| sender.send(reply).is_ok())
    }

    fn open(&self) -> oneshot::Receiver<Vec<u8>> {
        let (sender, receiver) = oneshot::channel();
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(sender);
        receiver
    }
}

impl Relay {
    /// Passes on every event but the last, which it returns.
    pub async fn pass_on(&mut self, order: &[u8], time_limit: Duration) -> io::Result<Event> {
        let Child { stdin, stdout, stderr, .. } = &mut self.child;
        let (Some(mut input), Some(mut output), Some(errors)) =
            (stdin.take(), stdout.take(), stderr.take())
        else {
            return Err(io::Error::other("its streams are not piped"));
        };
        let last_words = tokio::spawn(last_words(errors));
        input.write_all(&[self.secret.as_bytes(), b"\n", order, b"\n"].concat()).await?;

        let (mut decoder, mut buffer) = (Decoder::new(&self.secret), vec![0; 64 << 10]);
        let mut deadline = Instant::now() + time_limit;
        let mut waiting: Option<oneshot::Receiver<Vec<u8>>> = None;
        let (mut received, mut printed) = (0, 0);
        loop {
            let is_waiting = waiting.is_some();
            let length = tokio::select! {
                length = output.read(&mut buffer) => length?,
                Some(reply) = async { waiting.as_mut()?.await.ok() } => {
                    input.write_all(&[&reply, &b"\n"[..]].concat()).await?;
                    (deadline, waiting, received) = (Instant::now() + time_limit, None, 0);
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
                return Ok(Event::failed(cause_of_death(status, &last_words.await??)));
            }
            decoder.feed(&buffer[..length]);
            while let Some(event) = decoder.next_event() {
                match &event {
                    Event::Done { .. } | Event::Failed { .. } => return Ok(event),
                    Event::Waiting { .. } | Event::Reading => {
                        deadline = Instant::now() + PATIENCE;
                        waiting = Some(self.resumer.open());
                    }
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

/// The start of a worker's standard error. The rest is read too, or the worker would block.
async fn last_words(mut errors: ChildStderr) -> io::Result<String> {
    let mut start = Vec::new();
    (&mut errors).take(MOST_LAST_WORDS).read_to_end(&mut start).await?;
    tokio::io::copy(&mut errors, &mut tokio::io::sink()).await?;
    Ok(String::from_utf8_lossy(&start).trim().to_owned())
}

/// Why a worker ended with no last event.
fn cause_of_death(status: ExitStatus, last_words: &str) -> String {
    // Both the command and Rust itself say this.
    if last_words.contains("memory allocation of") {
        "stopped, since the system would give the program no more memory".to_owned()
    } else if last_words.is_empty() {
        format!("the program's process was ended from outside, or crashed ({status})")
    } else {
        format!(
            "the program's process crashed ({status}), which is a fault in knave:\n{last_words}"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_refused_allocation_is_put_down_to_memory() {
        let cause = |words| cause_of_death(ExitStatus::default(), words);
        assert!(cause("memory allocation of 64 bytes failed").contains("no more memory"));
        let panic = cause("thread 'main' panicked at heap.rs:1");
        assert!(panic.ends_with("a fault in knave:\nthread 'main' panicked at heap.rs:1"));
    }
}
