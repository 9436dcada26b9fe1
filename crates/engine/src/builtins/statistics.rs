//! statistics/2: the measures of a run, under SWI-Prolog's names.

use super::clocks::Clocks;
use super::threads::Engines;
use crate::machine::Sweeps;
use crate::machine::as_count;
use crate::machine::prelude::*;
use crate::messages::Messages;
use knave_host::{process_time, since_epoch, thread_time};
use rustc_hash::FxHashSet;
use std::time::Duration;

enum Reading {
    Seconds(Duration),
    Count(usize),
    /// A count that may pass 32 bits.
    Total(u64),
    /// A total, shown with its change since the last reading.
    Running(u128),
    Counts(Vec<usize>),
}

fn reading(m: &Machine, key: &str) -> Option<Reading> {
    use Reading::{Count, Counts, Running, Seconds, Total};
    let (heap, limit) = (m.heap.used() * size_of::<Cell>(), m.settings.stack_limit);
    let in_use = heap + m.stack_bytes() + m.trail_bytes();
    let free = limit.saturating_sub(in_use);
    let (collections, collected) =
        (m.memory.collections as usize, as_count(m.memory.bytes_collected as i64));
    let program = m.database.bytes + m.atoms.bytes();
    let outside_stacks = program + m.tables.bytes() + m.streams.bytes;
    let procedures = || m.database.procedures().map(|(_, procedure)| procedure);
    let summary = |it: Sweeps| Counts(vec![it.count, it.freed, it.time.as_millis() as usize]);
    let (atom_sweeps, code_sweeps) = (m.memory.atom_sweeps, m.memory.code_sweeps);
    Some(match key {
        "cputime" => Seconds(thread_time()?),
        "process_cputime" => Seconds(process_time()?),
        "thread_cputime" => Seconds(process_time()?.saturating_sub(thread_time()?)),
        "system_time" => Running(system_time()?.as_millis()),
        "gctime" => Seconds(m.memory.collection_time),
        "epoch" | "process_epoch" => {
            Seconds(since_epoch().saturating_sub(m.states.get::<Clocks>().start.elapsed()))
        }
        "runtime" => Running(thread_time()?.as_millis()),
        "walltime" => Running(m.states.get::<Clocks>().start.elapsed().as_millis()),
        "real_time" => Running(since_epoch().as_secs().into()),
        "inferences" => Total(m.inferences()),
        "atoms" => Count(m.atoms.count()),
        "atom_space" => Count(m.atoms.bytes()),
        "errors" => Count(m.loader.errors),
        "warnings" => Count(m.states.get::<Messages>().warnings),
        "modules" => Count(m.database.modules.len()),
        "predicates" => Count(procedures().count()),
        "functors" => Count(procedures().map(|it| it.functor).collect::<FxHashSet<_>>().len()),
        "clauses" => Count(procedures().map(|it| it.clauses.len()).sum()),
        "codes" => {
            let codes = procedures().flat_map(|it| it.codes());
            Count(codes.map(|code| code.words().len()).sum())
        }
        // A stack takes memory only as it is used.
        "global" | "globalused" => Count(heap),
        "local" | "localused" => Count(m.stack_bytes()),
        "trail" | "trailused" => Count(m.trail_bytes()),
        "c_stack" => Count(stacker::remaining_stack()?),
        "heapused" => Count(outside_stacks),
        "program" => Counts(vec![program, m.program_space().saturating_sub(program)]),
        "table_space_used" => Count(m.tables.bytes()),
        "agc" => Count(atom_sweeps.count),
        "agc_gained" => Count(atom_sweeps.freed),
        "agc_time" => Seconds(atom_sweeps.time),
        "atom_garbage_collection" => summary(atom_sweeps),
        "cgc" => Count(code_sweeps.count),
        "cgc_gained" => Count(code_sweeps.freed),
        "cgc_time" => Seconds(code_sweeps.time),
        "clause_garbage_collection" => summary(code_sweeps),
        // Stacks never move, and a functor is part of its cell.
        "global_shifts" | "local_shifts" | "trail_shifts" | "functor_space" => Count(0),
        "engines" => Count(m.states.get::<Engines>().count()),
        "engines_created" => Count(m.states.get::<Engines>().made),
        "shift_time" => Seconds(Duration::ZERO),
        "stack_shifts" => Counts(vec![0; 3]),
        "threads" => Count(m.threads.count()),
        "threads_created" => Count(m.threads.made + 1),
        "threads_peak" => Count(m.threads.peak.max(1)),
        "stack" => Count(in_use),
        "stack_limit" => Count(limit),
        "collections" => Count(collections),
        "collected" => Total(m.memory.bytes_collected),
        "global_stack" => Counts(vec![heap, free]),
        "local_stack" => Counts(vec![m.stack_bytes(), free]),
        "stacks" => Counts(vec![heap, m.stack_bytes()]),
        "memory" | "core" => Counts(vec![in_use + outside_stacks, free]),
        "garbage_collection" => Counts(vec![
            collections,
            collected,
            m.memory.collection_time.as_millis() as usize,
            free,
        ]),
        _ => return None,
    })
}

/// statistics(+Key, -Value) is det.
///
/// Value measures the run so far. Key is any of SWI-Prolog's, and these are the most useful.
///
/// - Seconds: `cputime`, `process_cputime`, `gctime` and `epoch`.
/// - `[Total, SinceLastAsked]`: `runtime`, `system_time` and `walltime` in milliseconds, and
///   `real_time` in seconds.
/// - Counts: `inferences`, `atoms`, `clauses`, `predicates`, `modules`, `errors`, `warnings`,
///   `collections`, and `agc` for the times that atoms were freed.
/// - Bytes: `stack`, `stack_limit`, `globalused`, `localused`, `trailused`, `heapused`,
///   `atom_space`, `table_space_used` and `collected`.
/// - `[Used, Free]`: `memory`, `program`, `global_stack` and `local_stack`.
/// - `garbage_collection` is `[Count, BytesFreed, Milliseconds, Free]`.
#[builtin]
fn statistics(m: &mut Machine, key: Atom, value: Cell) -> Outcome {
    let found = match reading(m, m.text(key)).ok_or_else(|| Error::domain("statistics_key", key))? {
        Reading::Seconds(time) => m.heap.float(time.as_secs_f64()),
        Reading::Count(count) => Cell::count(count),
        Reading::Total(total) => m.heap.integer(total as i64),
        Reading::Counts(counts) => m.heap.list_from(counts.into_iter().map(Cell::count), Cell::NIL),
        Reading::Running(total) => {
            let total = total as i64;
            let last = m
                .states
                .get_mut::<Clocks>()
                .last_readings
                .insert(m.atoms.pin(key), total)
                .unwrap_or(0);
            m.heap.list(&[Cell::small(total), Cell::small(total - last)])
        }
    };
    m.unify(value, found)
}

/// The time that the system has spent working for this process.
#[cfg(unix)]
fn system_time() -> Option<Duration> {
    use nix::sys::resource::{UsageWho, getrusage};
    let time = getrusage(UsageWho::RUSAGE_SELF).ok()?.system_time();
    Some(Duration::from_secs(time.tv_sec() as u64) + Duration::from_micros(time.tv_usec() as u64))
}

#[cfg(not(unix))]
fn system_time() -> Option<Duration> {
    None
}
