//! `cumulative/2`: tasks that share a resource, by time-tabling. O(n²).
//!
//! A task's compulsory part is the time that it covers wherever it starts. These parts add up to a
//! resource profile, and no task may be placed where it would lift the profile over the limit.

use super::patient::Schedule;
use crate::store::{Outcome, Store, Var, require};

#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub start: Var,
    pub duration: Var,
    pub usage: Var,
}

#[derive(Clone)]
pub(crate) struct Timetable {
    tasks: Vec<Task>,
    limit: i64,
    /// By task, as the profile counted it: where its certain part starts and ends, and its height.
    parts: Vec<(i64, i64, i64)>,
    /// Each time at which the profile changes, and by how much.
    changes: Vec<(i64, i64)>,
    /// The start, end and height of each step above zero.
    profile: Vec<(i64, i64, i64)>,
}

impl Timetable {
    pub fn new(tasks: Vec<Task>, limit: i64) -> Self {
        Timetable { tasks, limit, parts: Vec::new(), changes: Vec::new(), profile: Vec::new() }
    }

    fn build_profile(&mut self, store: &Store) -> Outcome {
        self.parts.clear();
        self.changes.clear();
        self.profile.clear();
        for task in &self.tasks {
            let (start, end) =
                (store.max(task.start), store.min(task.start) + store.min(task.duration));
            let height = store.min(task.usage);
            self.parts.push((start, end, height));
            if start < end && height > 0 {
                self.changes.extend([(start, height), (end, -height)]);
            }
        }
        self.changes.sort_unstable_by_key(|change| change.0);
        let mut height = 0;
        for pair in self.changes.windows(2) {
            height += pair[0].1;
            if pair[0].0 < pair[1].0 && height > 0 {
                require(height <= self.limit)?;
                self.profile.push((pair[0].0, pair[1].0, height));
            }
        }
        Ok(())
    }
}

impl Schedule for Timetable {
    fn narrow(&mut self, store: &mut Store) -> Outcome {
        require(self.limit >= 0 || self.tasks.is_empty())?;
        self.build_profile(store)?;
        for (task, &(own_start, own_end, usage)) in self.tasks.iter().zip(&self.parts) {
            let duration = store.min(task.duration);
            // The profile already accounts for all of a task that has no freedom left.
            let is_settled =
                own_end - own_start == store.max(task.duration) && usage == store.max(task.usage);
            if duration == 0 || is_settled {
                continue;
            }
            store.lower_max(task.usage, self.limit)?;
            let first = self.profile.partition_point(|step| step.1 <= store.min(task.start));
            for &(start, end, height) in &self.profile[first..] {
                if start >= store.max(task.start) + store.max(task.duration) {
                    break;
                } else if own_start <= start && end <= own_end {
                    store.lower_max(task.usage, self.limit - height + usage)?;
                } else if height + usage > self.limit {
                    store.remove_range(task.start, start - duration + 1, end - 1)?;
                    if store.max(task.start) < start {
                        store.lower_max(task.duration, start - store.min(task.start))?;
                    }
                }
            }
        }
        Ok(())
    }
}
