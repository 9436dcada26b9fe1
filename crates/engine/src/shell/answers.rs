//! Printing the answers to a query. `library/system/answers.pl` lays each one out.

use super::Ending;
use crate::database::Scrutiny;
use crate::error::{Outcome, Result};
use crate::machine::{Machine, Query, Settled};
use crate::messages::Severity;
use crate::session::Session;
use crate::term::Cell;

/// How [`Session::print_answers`] prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnswerFormat {
    /// As the prompt does, but with no term cut short.
    Prompt,
    /// One JSON object of bindings a line.
    Json,
    /// Only how many there are.
    Count,
}

impl Session {
    /// Prints a goal's answers, or the first `limit` of them, to standard output. It has failed if
    /// there is none.
    pub fn print_answers(
        &mut self,
        goal: &str,
        format: AnswerFormat,
        limit: Option<u64>,
    ) -> Ending {
        let mut tally = Tally::default();
        let ending = self.with_goal(goal, |machine, goal, names| {
            let bindings = machine.variable_names(names);
            machine.database.scrutinise(Scrutiny::Posted);
            machine.track_residue();
            machine.with_query(goal, |machine, query| {
                while limit != Some(tally.count) {
                    let settled = machine.next_settled_answer(query)?;
                    if !tally.add(settled) {
                        if format == AnswerFormat::Prompt {
                            machine.write_line("false.")?;
                        }
                        break;
                    }
                    let is_last = !machine.has_alternatives(query);
                    machine.print_answer(bindings, format, is_last, limit == Some(tally.count))?;
                    machine.warn_if_unsettled(settled)?;
                    if is_last {
                        break;
                    }
                }
                Ok(())
            })?;
            if format == AnswerFormat::Count {
                machine.write_line(&tally.count.to_string())?;
            }
            Ok(tally.count > 0)
        });
        tally.qualify(ending, format)
    }
}

/// The answers that were not refuted, and how many of them could not be settled.
#[derive(Default)]
pub(super) struct Tally {
    pub count: u64,
    unsettled: u64,
}

impl Tally {
    /// Says whether there was an answer.
    pub fn add(&mut self, settled: Settled) -> bool {
        self.count += u64::from(settled != Settled::Refuted);
        self.unsettled += u64::from(matches!(settled, Settled::Unknown(_)));
        settled != Settled::Refuted
    }

    /// Success says that there is an answer, or that there are so many, which must then be known.
    pub fn qualify(&self, ending: Ending, format: AnswerFormat) -> Ending {
        let is_in_doubt = format == AnswerFormat::Count || self.unsettled == self.count;
        match ending {
            Ending::Succeeded if self.unsettled > 0 && is_in_doubt => Ending::Raised,
            _ => ending,
        }
    }
}

impl Machine {
    pub(super) fn with_query<T>(
        &mut self,
        goal: Cell,
        work: impl FnOnce(&mut Machine, &mut Query) -> Result<T>,
    ) -> Result<T> {
        let mut query = self.open_query(goal);
        let result = work(self, &mut query);
        let closed = self.close_query(query, false);
        result.and_then(|result| closed.map(|()| result))
    }

    pub(super) fn warn_if_unsettled(&mut self, settled: Settled) -> Result<()> {
        let Settled::Unknown(error) = settled else { return Ok(()) };
        self.report(Severity::Warning, error, None)
    }

    fn print_answer(
        &mut self,
        bindings: Cell,
        format: AnswerFormat,
        is_last: bool,
        is_enough: bool,
    ) -> Result<()> {
        let (layout, ending) = match format {
            AnswerFormat::Count => return Ok(()),
            AnswerFormat::Json => ("json", "\n"),
            AnswerFormat::Prompt if is_last => ("whole", ".\n"),
            AnswerFormat::Prompt if is_enough => ("whole", " .\n"),
            AnswerFormat::Prompt => ("whole", " ;\n"),
        };
        self.write_answer(bindings, layout)?;
        self.write_output(ending)
    }

    /// Writes the list of `Name = Value` as `json`, `whole` or `brief`, on a line of its own.
    pub(super) fn write_answer(&mut self, bindings: Cell, layout: &str) -> Outcome {
        self.scratch(|machine| {
            let layout = machine.term(layout, &[]);
            let goal = machine.term("$write_answer", &[layout, bindings]);
            machine.once(goal)
        })
    }
}
