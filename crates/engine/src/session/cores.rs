//! Running goals that have no effects on several cores, each on a copy of the program. It serves
//! library(thread), which decides what may run so.

use super::{Allowance, Image};
use crate::machine::prelude::*;
use crate::term::{Attributes, Packed, Record, Subterms};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::channel;

enum Ending {
    Solved(Packed),
    Failed,
    Raised,
    /// The answer could not pass between machines as it is.
    Unfit,
}

impl Ending {
    fn name(&self) -> &'static str {
        match self {
            Ending::Solved(_) => "true",
            Ending::Failed => "false",
            Ending::Raised => "raised",
            Ending::Unfit => "unfit",
        }
    }
}

fn is_portable(m: &Machine, term: Cell) -> bool {
    let is_handle = |atom| atom != atoms::NIL && m.atoms.is_unique(atom);
    let is_odd = |part: Cell| part.is_attributed() || part.as_atom().is_some_and(is_handle);
    !Subterms::new(&m.heap, term).any(is_odd)
}

fn solve(m: &mut Machine, job: &Record) -> Ending {
    let ending = m.scratch(|m| {
        let [template, goal] = job.load(&mut m.heap).unpack(atoms::MINUS).expect("it was checked");
        if !m.once(goal)? {
            return Ok(Ending::Failed);
        }
        let most = 4 * m.heap.used();
        let packed = is_portable(m, template).then(|| Packed::new(&m.atoms, template, most));
        Ok(packed.flatten().map_or(Ending::Unfit, Ending::Solved))
    });
    ending.unwrap_or(Ending::Raised)
}

/// Runs each `Template-Goal` once. `endings` has `ended(Position, Kind, Template)` for each in the
/// order that they end, up to the first whose kind is among `last`. It fails if that cannot be done.
#[builtin(name = "$on_cores")]
fn on_cores(
    m: &mut Machine,
    jobs: Items,
    cores: usize,
    last: Items<Atom>,
    endings: Cell,
) -> Outcome {
    let is_plain = |&job: &Cell| job.unpack::<2>(atoms::MINUS).is_some() && is_portable(m, job);
    // Other threads could change what the goals read, and bounds are counted on one machine.
    if m.is_sandboxed
        || m.threads.has_others()
        || m.has_inference_limit()
        || !jobs.0.iter().all(is_plain)
    {
        return Ok(false);
    }
    let cores = match m.settings.threads {
        most if most == 0 || cores <= most => cores,
        // In a race all must run at once.
        _ if last.0.contains(&atoms::TRUE) => return Ok(false),
        most => most,
    };
    let record = |&job: &Cell| m.copier.record(&m.heap, &[job], Attributes::Drop);
    let jobs: Vec<Record> = jobs.0.iter().map(record).collect();
    let image = Image::of(m, Allowance::default());
    let Ok(workers) =
        (0..cores.min(jobs.len())).map(|_| image.session()).collect::<std::io::Result<Vec<_>>>()
    else {
        return Ok(false);
    };
    let flags: Vec<_> = workers.iter().map(|worker| worker.interrupt_flag()).collect();
    let (taken, is_over, (sender, receiver)) =
        (AtomicUsize::new(0), AtomicBool::new(false), channel());
    let mut ended = Vec::new();
    let is_done = std::thread::scope(|scope| {
        let mut threads = Vec::new();
        for mut worker in workers {
            let (sender, jobs, taken, is_over) = (sender.clone(), &jobs, &taken, &is_over);
            let work = move || {
                jobs.iter().for_each(|job| job.pin_atoms(&mut worker.machine.atoms));
                while let position = taken.fetch_add(1, Relaxed)
                    && position < jobs.len()
                    && !is_over.load(Relaxed)
                {
                    let _ = sender.send((position, solve(&mut worker.machine, &jobs[position])));
                }
            };
            threads
                .extend(std::thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, work));
        }
        let waited = m.wait_until(|m| {
            let is_idle = threads.iter().all(|thread| thread.is_finished());
            for (position, ending) in receiver.try_iter() {
                let is_last = last.0.contains(&m.atom(ending.name()));
                ended.push((position, ending));
                if is_last || ended.len() == jobs.len() {
                    return Some(true);
                }
            }
            is_idle.then_some(false)
        });
        is_over.store(true, Relaxed);
        flags.iter().for_each(|flag| flag.store(true, Relaxed));
        waited
    })?;
    let describe = |(position, ending): (usize, Ending)| {
        let template = match &ending {
            Ending::Solved(packed) => packed.load(&mut m.atoms, &mut m.heap),
            _ => Cell::NIL,
        };
        let kind = m.term(ending.name(), &[]);
        m.term("ended", &[Cell::count(position + 1), kind, template])
    };
    let ended: Vec<_> = ended.into_iter().map(describe).collect();
    let ended = m.heap.list(&ended);
    Ok(is_done && m.unify(endings, ended)?)
}
