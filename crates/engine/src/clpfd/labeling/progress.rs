//! The time that a search has taken, and what a person is told of how far it has got.

use crate::machine::Machine;
use crate::stream::Streams;
use knave_host::Instant;
use knave_solver::{Gauge, Reading};
use std::time::Duration;

/// A search is shown once it has taken this long.
pub const PATIENCE: Duration = Duration::from_secs(2);

/// The time from one showing to the next, and from the start of the search for an answer to the
/// first, so that the line does not flicker between answers that come quickly.
pub const PERIOD: Duration = Duration::from_millis(100);

/// Adds up the time of a search, without what the program does between its answers. It starts when
/// it is first read, so a search that nobody times never asks for the time.
pub struct Clock {
    limit: Option<Duration>,
    /// The time taken before `since`.
    spent: Duration,
    since: Option<Instant>,
    /// The reading at which to show the search next.
    due: Duration,
}

impl Clock {
    pub fn new(limit: Option<Duration>) -> Self {
        Clock { limit, spent: Duration::ZERO, since: None, due: PATIENCE }
    }

    fn read(&mut self) -> Duration {
        let now = Instant::now();
        self.spent + (now - *self.since.get_or_insert(now))
    }

    pub fn pause(&mut self) {
        if let Some(since) = self.since.take() {
            self.spent += since.elapsed();
            self.due = PATIENCE.max(self.spent + PERIOD);
        }
    }

    pub fn has_limit(&self) -> bool {
        self.limit.is_some()
    }

    pub fn has_run_out(&mut self) -> bool {
        self.limit.is_some_and(|limit| self.read() >= limit)
    }

    /// Puts the gauge's reading on the status line, if it is time to.
    pub fn show(&mut self, streams: &mut Streams, gauge: &Gauge) {
        let spent = self.read();
        if spent >= self.due {
            self.due = spent + PERIOD;
            show(streams, spent, &gauge.read());
        }
    }
}

pub fn show(streams: &mut Streams, spent: Duration, reading: &Reading) {
    streams.show_status(&format!("% Searching for {} s: {}", spent.as_secs(), words(reading)));
}

/// Tells what an interrupted search had found. `values` are those of the labelled terms.
pub fn report_best(m: &mut Machine, reading: &Reading, values: Option<Vec<String>>) {
    let lack = if reading.best.is_none() { "no solution yet, " } else { "" };
    let mut text = format!("\n% The search was stopped: {lack}{}.\n", words(reading));
    if let Some(values) = values {
        text += &format!("% The best labeling so far: [{}]\n", values.join(", "));
    }
    m.write_to_user_error(&text);
}

fn words(Reading { best, bound, conflicts }: &Reading) -> String {
    let best = best.iter().map(|best| format!("best {best}, "));
    let bound = bound.iter().map(|bound| format!("bound {bound}, "));
    let plural = if *conflicts == 1 { "" } else { "s" };
    best.chain(bound).chain([format!("{conflicts} conflict{plural}")]).collect()
}
