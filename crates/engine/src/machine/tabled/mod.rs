//! Running tabled calls. They use the machine's own stacks, so deep nesting takes no native stack.
//!
//! A call's *template* is a term that holds its variables and then its moded arguments. An answer
//! is a value of the template.
//!
//! The first call of a variant is its *generator*. It pushes a choice point, and runs the clauses
//! under an *answer frame*: an environment frame whose continuation adds the template to the table
//! and fails.
//!
//! A later call that finds the table still open is a *consumer*. It saves the frames down to the
//! nearest answer frame, and fails too.
//!
//! So control always backtracks to the generator's choice point. That resumes consumers until none
//! has an unread answer, and only then returns answers to its own caller.

mod declare;
mod delays;
mod flatten;
mod record;

use crate::database::{Address, Mode, ProcedureId, Upkeep};
use crate::error::{Error, Outcome, Result};
use crate::machine::stacks::{choice_at, saved_by};
use crate::machine::{Machine, Step, stubs};
use crate::tabling::{Answers, Consumer, Status, TableId, Tables};
use crate::term::{Attributes, Cell, Heap, atoms};
use smallvec::SmallVec;

/// The slots of an answer frame. The first holds their number, as in any frame made in Rust.
mod slot {
    pub const TABLE: usize = 1;
    pub const TEMPLATE: usize = 2;
    /// How many calls of findall/3 were running.
    pub const BAGS: usize = 3;
    pub const COUNT: usize = 4;
}

type Cells = SmallVec<[Cell; 8]>;

#[inline]
fn unify_row(heap: &mut Heap, terms: &[Cell], row: &[Cell]) -> bool {
    let is_plain = row[..terms.len()].iter().all(|cell| cell.is_immediate());
    let row = if is_plain { row } else { heap.load(row) };
    (0..terms.len()).all(|position| heap.unify(terms[position], row[position]))
}

fn parts(template: Cell) -> &'static [Cell] {
    template.as_compound().map_or(&[], |compound| compound.raw_arguments())
}

impl Machine {
    /// The code of a tabled procedure.
    pub(crate) fn call_tabled(&mut self, id: ProcedureId) -> Address {
        self.enter_table(id).unwrap_or_else(|error| {
            let error = self.with_context(error, Some(self.database[id].functor));
            self.throw_from_call(error)
        })
    }

    fn enter_table(&mut self, id: ProcedureId) -> Result<Address> {
        let arguments = Cells::from_slice(&self.registers[..self.database[id].functor.arity()]);
        // Linking may load a library, so it comes before the row is made.
        let worker = self.database.worker(id);
        let clauses = self.link(worker)?;
        self.flatten_call(id, &arguments)?;
        if self.database[id].tabling.as_ref().is_some_and(|it| it.upkeep != Upkeep::None) {
            self.tables.note_call(&self.database, id);
        }
        let mut terms = Cells::from_slice(&self.tables.variables);
        if let Some(modes) = self.table_modes(id) {
            let moded = modes.iter().zip(&arguments).filter(|(mode, _)| **mode != Mode::Index);
            terms.extend(moded.map(|(_, &argument)| argument));
        }
        let Tables { store, row, .. } = &mut self.tables;
        let table = match store.find(id, row) {
            Some((_, Status::Complete(Answers::One(row)))) => {
                let unified = unify_row(&mut self.heap, &terms, row);
                return Ok(self.proceed_if(unified));
            }
            Some((_, Status::Complete(answers))) => {
                let (answers, template) = (answers.clone(), self.template(&terms));
                return self.return_answers(answers, template).map(|it| self.proceed_if(it));
            }
            Some((_, &Status::Open(table))) => {
                let template = self.template(&terms);
                return self.wait_for(table, template).map(|it| self.proceed_if(it));
            }
            Some((table, Status::Absent)) => table,
            None => store.add(id, row),
        };
        self.start_generator(table, terms)?;
        Ok(clauses)
    }

    fn proceed_if(&self, succeeded: bool) -> Address {
        if succeeded { stubs().proceed } else { self.fail() }
    }

    fn template(&mut self, terms: &[Cell]) -> Cell {
        self.heap.callable(atoms::RET, terms)
    }

    /// Opens a table, and prepares to call its clauses with the arguments in the registers.
    fn start_generator(&mut self, id: TableId, mut terms: Cells) -> Result<()> {
        let mut template = self.template(&terms);
        self.push_choice(stubs().schedule, 0, &[template]);
        self.set_delays(Cell::NIL);
        let modes = self.table_modes(id.procedure).cloned();
        if let Some(modes) = &modes {
            // The caller's moded arguments may be aliased or constrained, and the table is not.
            terms.truncate(self.tables.variables.len());
            for position in (0..modes.len()).filter(|&position| modes[position] != Mode::Index) {
                self.registers[position] = self.heap.variable();
                terms.push(self.registers[position]);
            }
            template = self.template(&terms);
        }
        let choice = self.choice_number();
        let table = self.tables.agenda.open(id, modes, choice);
        self.tables.store.set(id, Status::Open(table));
        self.push_answer_frame(table, template);
        self.barrier = self.choice;
        self.check_table_space()
    }

    fn push_answer_frame(&mut self, table: usize, template: Cell) {
        let frame = self.push_frame(slot::COUNT, self.continuation);
        frame.set(0, Cell::count(slot::COUNT));
        frame.set(slot::TABLE, Cell::count(table));
        frame.set(slot::TEMPLATE, template);
        frame.set(slot::BAGS, Cell::count(self.bags.depth()));
        self.continuation = stubs().answer;
    }

    /// The continuation of an answer frame.
    pub(super) fn add_answer(&mut self) -> Address {
        let table = (self.frame.get(slot::TABLE).0 >> 3) as usize;
        let recorded = self.record_answer(table, self.frame.get(slot::TEMPLATE)).and_then(|()| {
            let agenda = &self.tables.agenda;
            match agenda.newest_generator() {
                // A ground call has one answer at most, so its other clauses need not run.
                Some(generator) if generator.table == table && agenda.tables[table].is_settled => {
                    self.cut_to_number(generator.choice)
                }
                _ => Ok(()),
            }
        });
        match recorded {
            Ok(()) => self.fail(),
            Err(error) => self.throw(error),
        }
    }

    /// The alternative of a generator's choice point.
    pub(super) fn schedule(&mut self) -> Address {
        if let Some(detour) = self.spend_fuel_on_retry() {
            return detour;
        }
        self.restore();
        match self.advance_generator() {
            Ok(succeeded) => self.proceed_if(succeeded),
            Err(error) => self.throw(error),
        }
    }

    fn advance_generator(&mut self) -> Outcome {
        let template = saved_by(self.choice)[0];
        let agenda = &mut self.tables.agenda;
        let table = agenda.newest_generator().expect("the choice point has a generator").table;
        if !agenda.is_leader(table) {
            agenda.defer();
            self.pop_choice();
            return self.wait_for(table, template);
        }
        if let Some(consumer) = agenda.next_consumer() {
            return self.resume_consumer(consumer);
        }
        let answers = self.tables.complete().map_err(|moded| {
            Error::permission("merge", "conditional_answer", self.culprit(moded))
                .because("a moded table has used an answer that a loop through tnot/1 then refuted")
        })?;
        self.pop_choice();
        self.return_answers(answers, template)
    }

    fn return_answers(&mut self, answers: Answers, template: Cell) -> Outcome {
        match answers {
            Answers::None => Ok(false),
            Answers::One(row) => Ok(unify_row(&mut self.heap, parts(template), &row)),
            Answers::Many(rows) => {
                let mut read = 0;
                self.enumerate(&[template], move |machine, terms| {
                    let unified = unify_row(&mut machine.heap, parts(terms[0]), rows.get(read));
                    read += 1;
                    Ok(Step::after(unified, read < rows.len()))
                })
            }
            Answers::Doubtful(doubtful) => {
                let mut read = 0;
                self.enumerate(&[template], move |machine, terms| {
                    machine.delay(doubtful.nodes[read]);
                    let row = doubtful.rows.get(read);
                    read += 1;
                    let unified = unify_row(&mut machine.heap, parts(terms[0]), row);
                    Ok(Step::after(unified, read < doubtful.rows.len()))
                })
            }
        }
    }

    fn wait_for(&mut self, source: usize, template: Cell) -> Outcome {
        self.add_consumer(source, template, false)
    }

    /// Suspends the current continuation as a consumer of an open table, and fails.
    fn add_consumer(&mut self, source: usize, template: Cell, is_negative: bool) -> Outcome {
        if self.tables.agenda.tables[source].is_settled {
            return Ok(!is_negative);
        }
        let bottom = choice_at(self.query_base).protected;
        let mut walk = self.walk_continuation();
        let mut terms = Cells::from_slice(&[template, Cell::NIL, Cell::TRUE, self.delays()]);
        let mut sites = SmallVec::new();
        while walk.continuation != stubs().answer {
            if walk.frame <= bottom {
                return Err(self.cannot_wait(source, "a built-in predicate"));
            }
            let site = self.capture_frame(&mut walk, &mut terms);
            sites.push(site.ok_or_else(|| self.cannot_wait(source, "a woken goal"))?);
        }
        let frame = walk.frame;
        if frame.get(slot::BAGS) != Cell::count(self.bags.depth()) {
            return Err(self.cannot_wait(source, "findall/3"));
        }
        terms[1] = frame.get(slot::TEMPLATE);
        let mut record = self.copier.record(&self.heap, &terms, Attributes::Keep);
        if let Some(goal) = self.missing_constraints()? {
            terms[2] = goal;
            record = self.copier.record(&self.heap, &terms, Attributes::Keep);
        }
        let target = (frame.get(slot::TABLE).0 >> 3) as usize;
        let consumer = Consumer { source, target, is_negative, read: 0, sites, terms: record };
        self.tables.agenda.add_consumer(consumer);
        self.check_table_space().map(|()| false)
    }

    #[cold]
    fn cannot_wait(&self, table: usize, obstacle: &str) -> Error {
        let culprit = self.culprit(self.tables.agenda.tables[table].id.procedure);
        Error::of("existence_error", ["reset".into(), culprit])
            .because(format!("a tabled goal depends on itself through {obstacle}"))
    }

    /// Rebuilds a consumer's frames, and returns into them with each answer that it has not read.
    fn resume_consumer(&mut self, number: usize) -> Outcome {
        let consumer = &self.tables.agenda.consumers[number];
        let (source, target, sites) = (consumer.source, consumer.target, consumer.sites.clone());
        let (terms, is_negative) = (self.heap.load(consumer.terms.cells()), consumer.is_negative);
        self.tables.agenda.running = Some(target);
        self.set_delays(terms[3].deref());
        if terms[2] != Cell::TRUE && !self.once(terms[2])? {
            self.tables.agenda.consumers[number].read = usize::MAX;
            return Ok(false);
        }
        self.push_answer_frame(target, terms[1]);
        let size = |machine: &Machine, site| machine.sites.terms_of(site).unwrap_or(0);
        let mut rest = &terms[4..][..sites.iter().map(|&site| size(self, site)).sum()];
        for &site in sites.iter().rev() {
            let (inner, own) = rest.split_at(rest.len() - size(self, site));
            self.rebuild_frame(site, own);
            rest = inner;
        }
        if is_negative {
            let any = self.tables.agenda.conditions(source).any;
            self.delay(Some(-any));
            return Ok(true);
        }
        // If a cut removes this choice point, the consumer is resumed again for the other answers.
        self.enumerate(&terms[..1], move |machine, terms| {
            let agenda = &mut machine.tables.agenda;
            let (table, read) = (&agenda.tables[source], &mut agenda.consumers[number].read);
            let Some(row) = table.log.read(read) else { return Ok(Step::Done) };
            let unified = unify_row(&mut machine.heap, parts(terms[0]), row);
            let condition = table.condition(*read - 1);
            machine.delay(condition);
            Ok(Step::after(unified, true))
        })
    }
}
