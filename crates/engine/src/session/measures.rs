//! What a run has cost, as text for a person.

use super::Session;
use crate::database::ProcedureId;
use crate::machine::{Machine, Profile, Subject};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::time::Duration;

const MOST_ROWS: usize = 20;

impl Session {
    pub fn statistics(&self) -> String {
        let (machine, solver) = (&self.machine, self.machine.constraints.statistics());
        let counts = [
            (machine.inferences(), "inferences"),
            (solver.choices, "choices"),
            (solver.failures, "failures"),
            (solver.propagations, "propagations"),
            (machine.memory.collections, "collections"),
        ];
        counts.iter().map(|(count, name)| format!("{count:>12}  {name}\n")).collect()
    }

    pub fn start_profile(&mut self) -> std::io::Result<()> {
        self.machine.profile = Some(Box::new(Profile::start()?));
        self.machine.constraints.start_profile();
        Ok(())
    }

    /// Ends the profile, and lists the predicates and then the constraints that took most time.
    pub fn finish_profile(&mut self) -> String {
        let Some(profile) = self.machine.profile.take() else { return String::new() };
        let mut times: FxHashMap<String, Duration> = FxHashMap::default();
        for (&subject, &time) in &profile.times {
            *times.entry(self.machine.describe(subject)).or_default() +=
                Duration::from_micros(time);
        }
        let mut text = table("predicate", times.into_iter().collect());
        let constraints = self.machine.constraints.profile();
        if !constraints.is_empty() {
            let row = |(name, runs, time)| (format!("{name} ({runs} runs)"), time);
            text += "\n";
            text += &table("constraint", constraints.into_iter().map(row).collect());
        }
        text
    }
}

fn table(heading: &str, mut rows: Vec<(String, Duration)>) -> String {
    rows.sort_by_key(|(name, time)| (Reverse(*time), name.clone()));
    let total: Duration = rows.iter().map(|row| row.1).sum();
    if rows.len() > MOST_ROWS {
        let others: Vec<Duration> = rows.drain(MOST_ROWS - 1..).map(|row| row.1).collect();
        rows.push((format!("({} others)", others.len()), others.iter().sum()));
    }
    let line = |(name, time): &(String, Duration)| {
        let share = 100.0 * time.div_duration_f64(total.max(Duration::from_nanos(1)));
        format!("{:>10.1} {share:>5.1}%  {name}\n", time.as_secs_f64() * 1e3)
    };
    format!("{:>10} {:>6}  {heading}\n", "ms", "share") + &rows.iter().map(line).collect::<String>()
}

impl Machine {
    /// A library's private predicate would mean nothing without its library.
    fn name_in_profile(&self, id: ProcedureId) -> String {
        let (procedure, name) = (&self.database[id], self.name_of(id));
        let module = self.database.module(procedure.module);
        match module.source.and_then(|source| self.loader.sources[source].library) {
            Some(library) if !module.exports.contains(&procedure.functor) => {
                format!("{name} in library({})", library.name)
            }
            _ => name,
        }
    }

    fn describe(&self, subject: Subject) -> String {
        match subject {
            Subject::Procedure(id) => self.name_in_profile(id),
            Subject::Code(address) => match self.database.procedure_at(address) {
                Some(id) => self.name_in_profile(id),
                None => "(meta-calls and clause search)".into(),
            },
            Subject::Builtin("$fd_label", _) => "labeling/2".into(),
            Subject::Builtin("$fd_count", _) => "count_labelings/2".into(),
            Subject::Builtin(name, _)
                if name.starts_with("$fd_") || name.starts_with("$clpfd_") =>
            {
                "(posting constraints)".into()
            }
            Subject::Builtin(name, _) if name.starts_with("$bag_") => "(gathering answers)".into(),
            Subject::Builtin(name, arity) => format!("{name}/{arity}"),
            Subject::Chore(name) => format!("({name})"),
        }
    }
}
