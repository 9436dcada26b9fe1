//! The timers under library(time)'s alarms.

use crate::machine::prelude::*;
use crate::machine::{SignalId, ThreadId};
use knave_host::Instant;
use rustc_hash::FxHashMap;
use std::time::Duration;

/// By the number of its alarm.
#[derive(Default)]
struct Timers(FxHashMap<usize, (ThreadId, SignalId)>);

impl State for Timers {}

/// Has the running thread call a goal after a time.
#[builtin(name = "$start_timer")]
fn start_timer(m: &mut Machine, alarm: usize, time: Duration, goal: Cell) -> Outcome {
    let (thread, goal) = (m.threads.current, m.parcel(goal)?);
    let signal = m.threads.signal(thread, Instant::now() + time, goal);
    m.states.get_mut::<Timers>().0.insert(alarm, (thread, signal));
    Ok(true)
}

#[builtin(name = "$stop_timer")]
fn stop_timer(m: &mut Machine, alarm: usize) -> Outcome {
    if let Some((thread, signal)) = m.states.get_mut::<Timers>().0.remove(&alarm) {
        m.threads.cancel(thread, signal);
    }
    Ok(true)
}
