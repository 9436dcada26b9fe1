//! Counts the move sequences of a game in GDL, thousands of states at a time.
//!
//! GDL is Datalog, so its rules can be run from the facts up, with no regard to order. Here each
//! fact carries a mask of the states, or *lanes*, in which it holds. Neighbouring states share most
//! of their facts, so one pass over the rules serves them all, and `and`, `or` and `not` become
//! operations on masks. Every state is made, as in any other count.

mod batch;
mod database;
mod join;
mod mask;
mod plan;
mod program;
mod terms;

use crate::crew;
use crate::error::{Error, Result};
use crate::rules::{Rules, State};
use batch::{Batch, Fork};
use knave_api::{ErrorKind, Query, Term};
use mask::Mask;
use program::{Program, Source};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use terms::Value;

/// Batches differ in what lies below them, so each thread should have many.
const JOBS_A_THREAD: u64 = 16;
/// The batches at the top are all held at once, so there are never more than this many can use.
const MOST_THREADS: usize = 64;

pub struct Lanes {
    program: Program,
    roles: Vec<Value>,
}

impl Lanes {
    /// `None` unless the rules are GDL with joint moves, and fit this way of counting.
    pub fn new(rules: &mut Rules) -> Result<Option<Lanes>> {
        static GAME: Query<(), (Vec<Term>, Vec<Source>)> = Query::new(
            &[],
            "current_predicate(gdl_plies:whole_game/2), gdl_plies:whole_game(Roles, Components)",
        );
        let Some((roles, sources)) = rules.engine().first(&GAME, &())? else { return Ok(None) };
        Ok(Program::new(&sources).map(|mut program| {
            let roles = roles.iter().map(|role| value(&mut program, role)).collect();
            Lanes { program, roles }
        }))
    }

    /// The sequences of `depth` joint moves. `None` means that the work was too much or the rules
    /// are faulty: going a state at a time will get past the one and explain the other.
    pub fn sequences(
        &mut self,
        rules: &mut Rules,
        start: &State,
        depth: u32,
        threads: usize,
    ) -> Result<Option<u64>> {
        static FLUENT: Query<State, Term> =
            Query::new(&["State"], "gdl_play:fluent(State, _Fluent), Row = next(_Fluent)");
        let rows = rules.engine().all(&FLUENT, start)?;
        let fluents = rows.iter().map(|row| (value(&mut self.program, row), Mask::first(1)));
        let start = Batch { fluents: fluents.collect(), lanes: 1 };
        self.shared(rules, start, depth, threads)
    }

    /// Goes down a ply at a time until there are batches enough to share among the threads.
    fn shared(
        &mut self,
        rules: &mut Rules,
        start: Batch,
        mut depth: u32,
        threads: usize,
    ) -> Result<Option<u64>> {
        let (program, roles) = (&mut self.program, &self.roles);
        let wanted = JOBS_A_THREAD * threads.clamp(1, MOST_THREADS) as u64;
        let mut batches = vec![start];
        let forks = loop {
            if depth == 0 || batches.is_empty() {
                return Ok(Some(batches.iter().map(|batch| batch.lanes as u64).sum()));
            }
            attend(rules)?;
            let forks = batches.into_iter().map(|batch| Fork::new(program, roles, batch));
            let Some(forks) = forks.collect::<Option<Vec<_>>>() else { return Ok(None) };
            if forks.iter().map(Fork::batches).fold(0, u64::saturating_add) >= wanted {
                break forks;
            }
            let all = forks.iter().flat_map(|fork| (0..fork.batches()).map(move |it| (fork, it)));
            let made = all.map(|(fork, number)| fork.batch(program, number));
            let Some(made) = made.collect() else { return Ok(None) };
            (batches, depth) = (made, depth - 1);
        };

        let jobs = forks.iter().flat_map(|fork| {
            let (batches, size) = (fork.batches(), fork.batches().div_ceil(wanted).max(1));
            (0..batches).step_by(size as usize).map(move |it| (fork, it..batches.min(it + size)))
        });
        let jobs: Vec<_> = jobs.collect();
        // Terms that are new below here get numbers that only one copy of the program knows.
        let (idle, is_given_up) = (Mutex::new(Vec::new()), AtomicBool::new(false));
        let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        let counts = crew::share(rules, threads, jobs.len(), |rules, job| {
            if is_given_up.load(Relaxed) {
                return Ok(None);
            }
            let mut own = idle().pop().unwrap_or_else(|| program.clone());
            let (fork, numbers) = jobs[job].clone();
            let count = below(rules, &mut own, roles, fork, numbers, depth)?;
            is_given_up.fetch_or(count.is_none(), Relaxed);
            idle().push(own);
            Ok(count)
        })?;
        Ok(counts.into_iter().sum())
    }
}

/// The sequences of `depth` plies from a fork that pass through some of its batches.
fn below(
    rules: &mut Rules,
    program: &mut Program,
    roles: &[Value],
    top: &Fork,
    numbers: Range<u64>,
    depth: u32,
) -> Result<Option<u64>> {
    // A fork is dropped before its last batch is gone into, so a long narrow game needs no memory.
    let (mut count, mut pending) = (0, vec![(None::<Fork>, numbers, depth)]);
    while let Some((fork, mut numbers, depth)) = pending.pop() {
        let Some(number) = numbers.next() else { continue };
        attend(rules)?;
        let Some(batch) = fork.as_ref().unwrap_or(top).batch(program, number) else {
            return Ok(None);
        };
        pending.extend((!numbers.is_empty()).then_some((fork, numbers, depth)));
        if depth == 1 {
            count += batch.lanes as u64;
        } else {
            let Some(fork) = Fork::new(program, roles, batch) else { return Ok(None) };
            let numbers = 0..fork.batches();
            pending.push((Some(fork), numbers, depth - 1));
        }
    }
    Ok(Some(count))
}

/// It is the engine that hears of an interrupt.
fn attend(rules: &mut Rules) -> Result<()> {
    static NOTHING: Query = Query::new(&[], "true");
    match rules.engine().holds(&NOTHING, &()) {
        Err(error) if error.kind() == ErrorKind::Cancelled => Err(Error::Interrupted),
        answer => Ok(answer.map(drop)?),
    }
}

fn value(program: &mut Program, term: &Term) -> Value {
    let pattern = program.database.terms.pattern(term, &mut Vec::new());
    program.database.terms.build(&pattern, &[])
}
