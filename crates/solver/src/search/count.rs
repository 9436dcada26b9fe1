//! Counts solutions on several threads.
//!
//! The count starts on the caller's thread. Now and then a busy thread looks whether there is room
//! for another, and if so starts one on its oldest untried branch, which is likely its largest.
//! So a short count starts no thread, and the tree is the same however it is shared out.

use super::{Search, Selection, Strategy};
use crate::{ProfileRow, Solver, Statistics, Stop, Var};
use std::num::NonZero;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};
use std::thread::{self, Scope};

/// Steps of search between looks: enough to outweigh copying the solver and starting a thread.
const SHARING_INTERVAL: u32 = 4096;

/// Asking the system takes longer than a short count.
static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));

/// What the threads of one count share.
struct Tally<'a> {
    threads: usize,
    busy: AtomicUsize,
    solutions: AtomicU64,
    stop: OnceLock<Stop>,
    /// What each of the other threads measured.
    measured: Mutex<Vec<(Statistics, Vec<ProfileRow>)>>,
    interrupt: &'a (dyn Fn() -> bool + Sync),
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
        let (busy, solutions, stop) = (1.into(), 0.into(), OnceLock::new());
        let tally = Tally { threads, busy, solutions, stop, measured: Mutex::default(), interrupt };
        let strategy = Strategy { selection: Selection::FirstFail, ..Strategy::default() };
        let search = Search::new(vars, strategy, Vec::new());
        let level = self.level();
        self.push_level();
        thread::scope(|scope| tally.work(scope, self, search, Ok(())));
        self.pop_to(level);
        for (statistics, rows) in tally.measured.into_inner().unwrap_or_default() {
            self.add_measurements(statistics, rows);
        }
        tally.stop.into_inner().map_or(Ok(tally.solutions.into_inner()), Err)
    }
}

impl Tally<'_> {
    /// Counts all that is left of `search`, whose last step had this `outcome`.
    fn work<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        solver: &mut Solver,
        mut search: Search,
        mut outcome: Result<(), Stop>,
    ) {
        let mut interrupt = || self.stop.get().is_some() || (self.interrupt)();
        let (mut solutions, mut steps) = (0, 0_u32);
        loop {
            steps = steps.wrapping_add(1);
            if steps.is_multiple_of(SHARING_INTERVAL) {
                self.share(scope, solver, &mut search);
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
        self.busy.fetch_sub(1, Relaxed);
    }

    /// Gives the oldest untried branch to a new thread, if there is room for one.
    #[cold]
    fn share<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        solver: &Solver,
        search: &mut Search,
    ) {
        let threads = if self.threads == 0 { *CORES } else { self.threads };
        let one_more = |busy| (busy < threads).then_some(busy + 1);
        if search.choices.is_empty() || self.busy.fetch_update(Relaxed, Relaxed, one_more).is_err()
        {
            return;
        }
        let (mut copy, mut branch) = (solver.fork(), search.clone());
        branch.choices.truncate(1);
        let job = move || {
            let outcome = branch.backtrack(&mut copy).expect("the branch has one choice");
            self.work(scope, &mut copy, branch, outcome);
            let mut measured = self.measured.lock().unwrap_or_else(PoisonError::into_inner);
            measured.push((copy.statistics(), copy.profile()));
        };
        // If the system has no thread to give, the branch stays here.
        if thread::Builder::new().spawn_scoped(scope, job).is_ok() {
            search.choices.remove(0);
        } else {
            self.busy.fetch_sub(1, Relaxed);
        }
    }
}
