//! Time, and the limits on it and on inferences that `library/time.pl` sets.

use crate::machine::prelude::*;
use knave_host::{Instant, since_epoch};
use rustc_hash::FxHashMap;
use std::time::Duration;

pub struct Clocks {
    pub(super) start: Instant,
    /// For the keys of statistics/2 that also give the change since they were last asked for.
    pub(super) last_readings: FxHashMap<Atom, i64>,
}

impl State for Clocks {}

impl Default for Clocks {
    fn default() -> Clocks {
        Clocks { start: Instant::now(), last_readings: FxHashMap::default() }
    }
}

/// A number of seconds. Less than none is none, and more than a century is a century.
impl Argument for Duration {
    fn decode(_: &mut Machine, term: Cell) -> Result<Duration> {
        let seconds = term.as_number().ok_or_else(|| Error::expected("float", term))?.to_f64();
        Ok(Duration::try_from_secs_f64(seconds.clamp(0.0, 3.2e9)).unwrap_or_default())
    }
}

/// get_time(-Seconds) is det.
///
/// Seconds have passed since the start of 1970, as a float.
#[builtin]
fn get_time(m: &mut Machine, seconds: Cell) -> Outcome {
    let now = m.heap.float(since_epoch().as_secs_f64());
    m.unify(seconds, now)
}

/// sleep(+Seconds) is det.
///
/// Waits, while other threads run. An interrupt or a time limit cuts the wait short.
#[builtin]
fn sleep(m: &mut Machine, time: Duration) -> Outcome {
    m.flush_streams()?;
    m.pause(time).map(|()| true)
}

/// Sets the deadline, unless one is sooner. `saved` is what `$restore_deadline` needs: `false` if
/// nothing changed, `[]` if there was none, or else the old one in microseconds from the start.
#[builtin(name = "$tighten_deadline")]
fn tighten_deadline(m: &mut Machine, time: Duration, saved: Cell) -> Outcome {
    let end = Instant::now() + time;
    let old = match m.limits.deadline {
        Some(old) if old <= end => return m.unify(saved, atoms::FALSE),
        Some(old) => {
            m.heap
                .integer(old.saturating_duration_since(m.states.get::<Clocks>().start).as_micros()
                    as i64)
        }
        None => Cell::NIL,
    };
    m.limits.deadline = Some(end);
    m.unify(saved, old)
}

#[builtin(name = "$restore_deadline")]
fn restore_deadline(m: &mut Machine, saved: Cell) -> Outcome {
    if saved != atoms::FALSE.into() {
        let time = saved.as_small().map(|time| Duration::from_micros(time.unsigned_abs()));
        m.limits.deadline = time.map(|time| m.states.get::<Clocks>().start + time);
    }
    Ok(true)
}

/// The count at which inferences now stop, or `[]`.
#[builtin(name = "$last_inference")]
fn last_inference(m: &mut Machine, last: Cell) -> Outcome {
    let current = m.limit_inferences(None);
    m.limit_inferences(current);
    let current = current.map_or(Cell::NIL, |count| m.heap.wide_integer(count.into()));
    m.unify(last, current)
}

#[builtin(name = "$set_last_inference")]
fn set_last_inference(m: &mut Machine, last: Cell) -> Outcome {
    m.limit_inferences(last.as_wide().and_then(|count| count.try_into().ok()));
    Ok(true)
}

/// Allows this many more inferences, unless fewer are left already.
#[builtin(name = "$tighten_inferences")]
fn tighten_inferences(m: &mut Machine, allowed: u64) -> Outcome {
    let last = m.inferences().saturating_add(allowed);
    let outer = m.limit_inferences(None);
    m.limit_inferences(Some(outer.map_or(last, |outer| outer.min(last))));
    Ok(true)
}
