//! Counts solutions on several threads.
//!
//! The count starts on the caller's thread. Now and then a busy thread looks whether another is
//! idle, and if so gives it its oldest untried branch, which is likely its largest. So a short count
//! starts no thread, and the tree is the same however it is shared out. Threads are kept to the
//! end, since a new one may wait milliseconds for a core of its own.

use super::Search;
use super::strategy::{Selection, Strategy};
use crate::measure::{ProfileRow, Statistics};
use crate::solver::Solver;
use crate::stop::Stop;
use crate::store::Var;
use std::num::NonZero;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, Scope};

/// Steps of search that outweigh copying the solver, and that outweigh starting a thread.
const SHARING_INTERVAL: u32 = 512;
const HIRING_INTERVAL: u32 = 4096;

/// Asking the system takes longer than a short count.
static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));

/// What the threads of one count share.
struct Tally<'a> {
    threads: usize,
    hired: AtomicUsize,
    pool: Mutex<Pool>,
    changed: Condvar,
    solutions: AtomicU64,
    stop: OnceLock<Stop>,
    interrupt: &'a (dyn Fn() -> bool + Sync),
}

#[derive(Default)]
struct Pool {
    /// Each search has one choice, whose second branch is the work.
    offered: Vec<(Solver, Search)>,
    /// The branches that are offered or being counted.
    unfinished: usize,
    idle: usize,
    /// What was measured on copies of the solver.
    measured: Vec<(Statistics, Vec<ProfileRow>)>,
}

/// Ends a branch when dropped, so that a panic leaves no thread waiting.
struct Finishing<'a>(&'a Tally<'a>);

impl Drop for Finishing<'_> {
    fn drop(&mut self) {
        let mut pool = self.0.pool();
        pool.unfinished -= 1;
        if pool.unfinished == 0 {
            self.0.changed.notify_all();
        }
    }
}

impl Solver {
    /// How many solutions a [`Search`] for `vars` has. It uses at most `threads` threads, or all
    /// cores for 0, and leaves the solver as it was. Propagation must be complete.
    ///
    /// ```
    /// use knave_solver::Solver;
    ///
    /// let mut solver = Solver::default();
    /// let coins = [(); 3].map(|()| solver.boolean());
    /// assert_eq!(solver.count(coins.to_vec(), 0, &|| false), Ok(8));
    /// ```
    pub fn count(
        &mut self,
        vars: Vec<Var>,
        threads: usize,
        interrupt: &(dyn Fn() -> bool + Sync),
    ) -> Result<u64, Stop> {
        self.catch_up();
        let tally = Tally {
            threads,
            hired: 1.into(),
            pool: Mutex::new(Pool { unfinished: 1, ..Pool::default() }),
            changed: Condvar::new(),
            solutions: 0.into(),
            stop: OnceLock::new(),
            interrupt,
        };
        let strategy = Strategy { selection: Selection::FirstFail, ..Strategy::default() };
        let search = Search::new(vars, strategy, Vec::new());
        let level = self.level();
        self.push_level();
        thread::scope(|scope| {
            tally.work(scope, self, search, Ok(()));
            tally.serve(scope);
        });
        self.pop_to(level);
        for (statistics, rows) in std::mem::take(&mut tally.pool().measured) {
            self.add_measurements(statistics, rows);
        }
        tally.stop.into_inner().map_or(Ok(tally.solutions.into_inner()), Err)
    }
}

impl Tally<'_> {
    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts the branches that are offered, until none is unfinished.
    fn serve<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        loop {
            let mut pool = self.pool();
            pool.idle += 1;
            let is_waiting = |pool: &mut Pool| pool.offered.is_empty() && pool.unfinished > 0;
            pool =
                self.changed.wait_while(pool, is_waiting).unwrap_or_else(PoisonError::into_inner);
            pool.idle -= 1;
            let Some((mut solver, mut branch)) = pool.offered.pop() else { return };
            drop(pool);
            let outcome = branch.backtrack(&mut solver).expect("the branch has one choice");
            self.work(scope, &mut solver, branch, outcome);
            self.pool().measured.push((solver.statistics(), solver.profile()));
        }
    }

    /// Counts all that is left of `search`, whose last step had this `outcome`.
    fn work<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        solver: &mut Solver,
        mut search: Search,
        mut outcome: Result<(), Stop>,
    ) {
        let _finishing = Finishing(self);
        let mut interrupt = || self.stop.get().is_some() || (self.interrupt)();
        let (mut solutions, mut steps) = (0, 0_u32);
        loop {
            steps = steps.wrapping_add(1);
            if steps.is_multiple_of(SHARING_INTERVAL) {
                self.share(solver, &mut search);
                if steps.is_multiple_of(HIRING_INTERVAL) {
                    self.hire(scope);
                }
            }
            match outcome.and_then(|()| search.advance(solver, &mut interrupt)) {
                Ok(false) => continue,
                Ok(true) => solutions += 1,
                Err(Stop::Conflict) => solver.statistics.failures += 1,
                Err(stop) => {
                    self.stop.get_or_init(|| stop);
                    break;
                }
            }
            let Some(next) = search.backtrack(solver) else { break };
            outcome = next;
        }
        self.solutions.fetch_add(solutions, Relaxed);
    }

    /// Offers the oldest untried branch, if a thread is idle.
    #[cold]
    fn share(&self, solver: &Solver, search: &mut Search) {
        let mut pool = self.pool();
        if pool.idle > pool.offered.len() && !search.choices.is_empty() {
            let mut branch = search.clone();
            branch.choices.truncate(1);
            search.choices.remove(0);
            pool.offered.push((solver.fork(), branch));
            pool.unfinished += 1;
            self.changed.notify_one();
        }
    }

    /// Starts another thread, if none is idle and there is room for one.
    #[cold]
    fn hire<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let threads = if self.threads == 0 { *CORES } else { self.threads };
        let one_more = |hired| (hired < threads).then_some(hired + 1);
        if self.pool().idle == 0 && self.hired.fetch_update(Relaxed, Relaxed, one_more).is_ok() {
            // If the system has no thread to give, the others do the work.
            let _ = thread::Builder::new().spawn_scoped(scope, move || self.serve(scope));
        }
    }
}
