//! A procedure's entries, and what has become of each.
//!
//! When a procedure is found running its entries are *armed*: each gets a handler that counts its uses
//! and looks at its operands. Those that are used often are compiled, with the clauses that follow them.

use super::control::translate;
use super::hints::Numbers;
use super::pages::Batch;
use super::survey::{Entry, Point, State, Survey};
use crate::database::{Address, Code, Database, ProcedureId};
use crate::machine::emit::Blueprint;
use knave_host::Instant;
use memmap2::Mmap;
use std::cmp::Reverse;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

#[derive(Default)]
pub struct Progress {
    /// By position. There are none until it is first armed.
    pub entries: Vec<Entry>,
    /// For each clause.
    numbers: Vec<Numbers>,
    /// The count of inferences from which it may be armed again.
    pub next_arming: u64,
    /// A function that has been replaced may be running, so its pages stay as long as the code does.
    pub pages: Vec<Mmap>,
    /// The code that its functions name, which must keep its address. That calls nothing, and so keeps none.
    inlined: Vec<Arc<Code>>,
}

/// What a [`Code`] keeps for this back end. Machines that share the code share this too.
pub struct NativeCode {
    blueprint: Blueprint,
    progress: Mutex<Progress>,
}

/// A procedure's code, locked.
pub struct Candidate<'a> {
    code: &'a Code,
    blueprint: &'a Blueprint,
    pub progress: MutexGuard<'a, Progress>,
}

/// The address of the one function that all others share.
fn chaser() -> io::Result<usize> {
    static PAGES: OnceLock<(Mmap, usize)> = OnceLock::new();
    if let Some(&(_, start)) = PAGES.get() {
        return Ok(start);
    }
    let mut batch = Batch::default();
    batch.add(super::exits::chaser)?;
    let pages = batch.finish()?;
    Ok(PAGES.get_or_init(|| pages).1)
}

impl NativeCode {
    pub fn new(blueprint: Blueprint) -> Self {
        NativeCode { blueprint, progress: Mutex::default() }
    }
}

impl<'a> Candidate<'a> {
    pub fn of(code: &'a Code) -> Option<Self> {
        let NativeCode { blueprint, progress } = code.attachment()?;
        Some(Candidate {
            code,
            blueprint,
            progress: progress.lock().unwrap_or_else(PoisonError::into_inner),
        })
    }

    /// The same without waiting, for one who holds another.
    pub fn if_free(code: &'a Code) -> Option<Self> {
        let NativeCode { blueprint, progress } = code.attachment()?;
        Some(Candidate { code, blueprint, progress: progress.try_lock().ok()? })
    }

    /// The code of those that it calls which could be translated in place.
    pub fn leaves(&self, database: &Database) -> Vec<(ProcedureId, Arc<Code>)> {
        let leaf = |id: ProcedureId| {
            let definition = database.definition(database[id].module, database[id].functor)?;
            let code = database[definition]
                .code
                .as_ref()
                .filter(|it| it.entry() == database.entries[id.index()])?;
            Candidate::if_free(code)?.survey(false).is_leaf().then(|| (id, code.clone()))
        };
        self.survey(false).called().into_iter().filter_map(leaf).collect()
    }

    pub fn survey(&self, is_eager: bool) -> Survey<'_> {
        let Progress { entries, numbers, .. } = &*self.progress;
        Survey {
            blueprint: self.blueprint,
            code: self.code,
            entries,
            numbers,
            is_eager,
            callees: &[],
            chaser: 0,
        }
    }

    /// Gives this handler to the entries that have the interpreter's.
    pub fn arm(&mut self, trap: usize, database: &Database) {
        if self.progress.entries.is_empty() {
            self.progress.entries = self.survey(false).find_entries(database);
        }
        for entry in self.progress.entries.iter_mut().filter(|it| it.state == State::Idle) {
            (entry.state, entry.uses) = (State::Armed, 0);
            self.code.set_handler(entry.position, trap);
        }
    }

    /// Gives an entry the interpreter's handler back.
    pub fn disarm(&mut self, entry: usize) {
        let entry = &mut self.progress.entries[entry];
        entry.state = State::Idle;
        self.code.set_handler(entry.position, entry.handler);
    }

    /// Notes what the instruction at an address has met. Functions that did not expect it are dropped.
    pub fn meet_numbers(&mut self, address: Address, numbers: Numbers) {
        let (clauses, position) = (&self.blueprint.clauses, address.0 - self.code.entry().0);
        let Some(clause) = clauses.partition_point(|it| it.start <= position).checked_sub(1) else {
            return;
        };
        self.progress.numbers.resize(clauses.len(), Numbers::Small);
        if self.progress.numbers[clause] < numbers {
            (self.progress.numbers[clause], self.progress.next_arming) = (numbers, 0);
            for entry in 0..self.progress.entries.len() {
                if self.progress.entries[entry].state == State::Compiled {
                    self.disarm(entry);
                }
            }
        }
    }

    /// Compiles some armed entries: one at least, and more until a deadline.
    ///
    /// The procedure's start comes first. It may take in the steps and clauses, and spare the alternatives,
    /// so those are then left to be counted again.
    pub fn compile(
        &mut self,
        mut entries: Vec<usize>,
        deadline: Option<Instant>,
        is_eager: bool,
        database: &Database,
    ) -> io::Result<()> {
        let mut batch = Batch::default();
        let (chaser, leaves) = (chaser()?, self.leaves(database));
        let locked: Vec<_> =
            leaves.iter().filter_map(|(id, code)| Some((*id, Candidate::if_free(code)?))).collect();
        let callees =
            locked.iter().map(|(id, leaf)| (*id, Survey { chaser, ..leaf.survey(is_eager) }));
        let callees: Vec<_> =
            callees.filter(|(_, it)| !it.entries.is_empty() && it.uses(it.root()) > 0).collect();
        let (survey, mut compiled, mut covered) =
            (Survey { chaser, callees: &callees, ..self.survey(is_eager) }, Vec::new(), Vec::new());
        let point = |entry: usize| survey.entries[entry].point;
        entries.sort_by_key(|&entry| {
            (
                point(entry) != survey.root(),
                matches!(point(entry), Point::Step(_) | Point::Clause(_)),
                Reverse(survey.entries[entry].uses),
            )
        });
        if point(entries[0]) == survey.root() {
            covered.extend(
                (0..survey.entries.len()).filter(|&entry| matches!(point(entry), Point::Retry(..))),
            );
        }
        for entry in entries {
            if !compiled.is_empty() && deadline.is_some_and(|it| Instant::now() > it) {
                covered.push(entry);
            } else if !covered.contains(&entry) {
                let offset = batch.add(|function, context| {
                    let points = translate(function, context, &survey, point(entry));
                    covered.extend(
                        points.into_iter().filter_map(|it| survey.entry(survey.position(it))),
                    );
                })?;
                compiled.push((entry, offset));
            }
        }
        let (pages, start) = batch.finish()?;
        self.progress.pages.push(pages);
        self.progress.inlined.extend(leaves.iter().map(|leaf| leaf.1.clone()));
        // The interpreter may use these until its next poll, which says nothing of later.
        covered.retain(|&entry| {
            deadline.is_some() && self.progress.entries[entry].state == State::Armed
        });
        covered.into_iter().for_each(|entry| self.disarm(entry));
        self.progress.next_arming = 0;
        for (entry, offset) in compiled {
            self.progress.entries[entry].state = State::Compiled;
            self.code.set_handler(self.progress.entries[entry].position, start + offset);
        }
        Ok(())
    }
}
