//! Tasks on one machine. Detectable precedences (Vilím, 2004), overload checking and edge
//! finding (Carlier and Pinson, 1989), on the bounds of the starts. O(n²).

use super::patient::Schedule;
use crate::store::{INF, Outcome, Store, Var, require};

/// A task's window, in the direction of time that is being looked at.
#[derive(Clone, Copy)]
struct Window {
    start: Var,
    duration: i64,
    release: i64,
    deadline: i64,
    /// The best release found so far.
    improved: i64,
    /// The earliest end of the tasks from here on that are due by the deadline under study.
    completion: i64,
}

#[derive(Clone)]
pub(crate) struct Serialized {
    /// Forward in time and backward, each kept sorted by release, so that sorting again is quick.
    views: [Vec<Window>; 2],
}

impl Serialized {
    pub fn new(starts: &[Var], durations: &[i64]) -> Self {
        let window = |(&start, &duration)| Window {
            start,
            duration,
            release: 0,
            deadline: 0,
            improved: 0,
            completion: 0,
        };
        let windows: Vec<Window> = starts.iter().zip(durations).map(window).collect();
        Serialized { views: [windows.clone(), windows] }
    }
}

/// A task that cannot end before another must start comes after it, and after all such together.
fn detect_precedences(windows: &mut [Window]) {
    for place in 0..windows.len() {
        let end = windows[place].release + windows[place].duration;
        let mut completion = INF;
        for (other, window) in windows.iter().enumerate() {
            if other != place && end > window.deadline - window.duration {
                completion = completion.max(window.release) + window.duration;
            }
        }
        windows[place].improved = windows[place].improved.max(completion);
    }
}

/// A task that cannot fit among those due by `deadline` comes after them all.
fn find_edges(windows: &mut [Window], deadline: i64) -> Outcome {
    let (mut work, mut completion) = (0, INF);
    for window in windows.iter_mut().rev() {
        if window.deadline <= deadline {
            work += window.duration;
            completion = completion.max(window.release + work);
        }
        window.completion = completion;
    }
    require(completion <= deadline)?;
    let mut earlier_completion = INF;
    for window in windows {
        if window.deadline <= deadline {
            earlier_completion = earlier_completion.max(window.release + work);
            work -= window.duration;
        } else if earlier_completion + window.duration > deadline {
            window.improved = window.improved.max(completion);
        } else if window.release + work + window.duration > deadline {
            window.improved = window.improved.max(window.completion);
        }
    }
    Ok(())
}

impl Schedule for Serialized {
    fn narrow(&mut self, store: &mut Store) -> Outcome {
        for (windows, is_forward) in self.views.iter_mut().zip([true, false]) {
            for window in windows.iter_mut() {
                let (min, max) = store.bounds(window.start);
                let end = max + window.duration;
                (window.release, window.deadline) =
                    if is_forward { (min, end) } else { (-end, -min) };
                window.improved = window.release;
            }
            windows.sort_unstable_by_key(|window| (window.release, window.duration));
            detect_precedences(windows);
            for place in 0..windows.len() {
                let deadline = windows[place].deadline;
                find_edges(windows, deadline)?;
            }
            for window in windows.iter().filter(|window| window.improved > window.release) {
                match is_forward {
                    true => store.raise_min(window.start, window.improved)?,
                    false => store.lower_max(window.start, -window.improved - window.duration)?,
                }
            }
        }
        Ok(())
    }
}
