//! Cosmos for a person: running a file, answering a goal, and the prompt.

use super::answers::Tally;
use super::{AnswerFormat, Ending};
use crate::console::Console;
use crate::error::{Error, Outcome, Result};
use crate::load::{Found, Imports};
use crate::machine::Machine;
use crate::session::Session;
use crate::term::atoms;
use knave_cosmos::{LONGEST_TEXT, is_complete};
use std::path::Path;

/// The words that carry on a block from a line that is not indented.
const SIBLINGS: &[&str] = &["else", "elseif", "case", "cond"];

impl Session {
    /// Runs a Cosmos file's top level. With `keep`, later goals can use its names.
    pub fn run_cosmos(&mut self, path: &Path, keep: bool) -> Ending {
        self.report_counting(|machine| {
            let errors = machine.loader.errors;
            let source = machine.load_clauses(find(path)?, atoms::USER, true, &Imports::ALL)?;
            if machine.loader.errors > errors {
                return Ok(None);
            }
            let has_answer = if keep {
                machine.start_cosmos(source)?
            } else {
                machine.call_cosmos("run", source)?
            };
            if !has_answer {
                machine.flush_output()?;
                machine.start_line_on_terminal();
                machine.write_to_user_error("false\n");
            }
            Ok(Some(has_answer))
        })
    }

    /// Prints the Prolog that a Cosmos file is translated to.
    pub fn print_cosmos_translation(&mut self, path: &Path) -> Ending {
        self.report_counting(|machine| {
            let prolog = machine.cosmos_as_prolog(find(path)?)?;
            prolog.map(|prolog| machine.write_output(&prolog).map(|()| true)).transpose()
        })
    }

    /// As [`Session::print_answers`], for a goal in Cosmos.
    pub fn print_cosmos_answers(
        &mut self,
        goal: &str,
        format: AnswerFormat,
        limit: Option<u64>,
    ) -> Ending {
        let mut tally = Tally::default();
        let ending = self.report_counting(|machine| {
            let Some(source) = machine.load_cosmos_query(goal)? else { return Ok(None) };
            machine.answer_cosmos(source, format, limit, &mut tally).map(Some)
        });
        tally.qualify(ending, format)
    }

    /// As [`Session::run_prompt`], for goals in Cosmos, with all the answers to each.
    pub fn run_cosmos_prompt(&mut self, mut console: Option<Box<dyn Console>>) -> Ending {
        let mut held = None;
        loop {
            let mut entry = None;
            let read = self.report(|machine| {
                machine.flush_output()?;
                entry = match &mut console {
                    Some(console) => console.read_query(machine.cosmos_names()?, is_complete),
                    None => machine.read_cosmos_entry(&mut held)?,
                };
                Ok(true)
            });
            if crate::process::is_ending() {
                return Ending::Interrupted;
            }
            let Some(entry) = entry else { return read };
            if entry.lines().map(str::trim).all(|line| line.is_empty() || line.starts_with("//")) {
                continue;
            }
            self.machine.forget_interrupt();
            match self.print_cosmos_answers(&entry, AnswerFormat::Prompt, None) {
                ending @ Ending::Halted(_) => return ending,
                ending if crate::process::is_ending() => return ending,
                Ending::Interrupted => {
                    self.machine.write_to_user_error("\nThe goal was stopped.\n")
                }
                _ => {}
            }
        }
    }

    /// As `report`, for work that gives nothing if it has reported an error itself.
    fn report_counting(
        &mut self,
        work: impl FnOnce(&mut Machine) -> Result<Option<bool>>,
    ) -> Ending {
        let mut is_faulty = false;
        let ending = self.report(|machine| {
            let outcome = work(machine)?;
            is_faulty = outcome.is_none();
            Ok(outcome.unwrap_or(false))
        });
        if is_faulty { Ending::Raised } else { ending }
    }
}

/// A Cosmos file, whose name may leave out `.co`.
fn find(path: &Path) -> Result<Found> {
    let name = path.to_string_lossy();
    let file = if crate::load::is_cosmos(&name) { name.into_owned() } else { format!("{name}.co") };
    let found = Found::file(Path::new(&file)).filter(|found| crate::load::is_cosmos(&found.name()));
    found.ok_or_else(|| Error::existence("source_sink", file))
}

impl Machine {
    fn answer_cosmos(
        &mut self,
        source: usize,
        format: AnswerFormat,
        limit: Option<u64>,
        tally: &mut Tally,
    ) -> Outcome {
        let loaded = &self.loader.sources[source];
        let module = loaded.module.unwrap_or(atoms::USER);
        let is_declaration = loaded.cosmos.as_ref().is_some_and(|it| it.is_declaration);
        if is_declaration && format == AnswerFormat::Prompt {
            let has_answer = self.start_cosmos(source)?;
            return self
                .write_line(if has_answer { "| true" } else { "| false" })
                .map(|()| has_answer);
        }
        let (export, bindings, runtime) =
            (self.heap.variable(), self.heap.variable(), self.atom("cosmos"));
        let goal = self.term("$run", &[export, bindings]);
        let goal = self.heap.qualified(module, goal);
        self.track_residue();
        self.with_query(goal, |machine, query| {
            while limit != Some(tally.count) {
                let settled = machine.next_settled_answer(query)?;
                if !tally.add(settled) {
                    break;
                }
                if format != AnswerFormat::Count {
                    machine.scratch(|machine| {
                        let layout = if format == AnswerFormat::Json { "json" } else { "prompt" };
                        let layout = machine.term(layout, &[]);
                        let write = machine.term("write_answer", &[layout, bindings]);
                        let write = machine.heap.qualified(runtime, write);
                        machine.once(write)
                    })?;
                }
                machine.warn_if_unsettled(settled)?;
            }
            Ok(())
        })?;
        match format {
            AnswerFormat::Count => self.write_line(&tally.count.to_string())?,
            AnswerFormat::Prompt if tally.count == 0 => self.write_line("| false")?,
            _ => {}
        }
        Ok(tally.count > 0)
    }

    /// The names that a goal can use, for completion.
    fn cosmos_names(&mut self) -> Result<Vec<String>> {
        let mut names: Vec<_> = self.cosmos_library()?.into_iter().map(|(name, _)| name).collect();
        names.extend(self.loader.cosmos_scope.names().map(str::to_owned));
        names.sort();
        names.dedup();
        Ok(names)
    }

    /// The next entry on standard input. A block ends at an empty line, or at a line that cannot
    /// belong to it, which is `held` for the entry after.
    fn read_cosmos_entry(&mut self, held: &mut Option<String>) -> Result<Option<String>> {
        self.heed_byte_order_mark()?;
        let Some(mut entry) =
            held.take().map_or_else(|| self.read_line("> "), |it| Ok(Some(it)))?
        else {
            return Ok(None);
        };
        while !is_complete(&entry) {
            let Some(line) = self.read_line(". ")? else { break };
            let word = line.split(|it: char| !it.is_alphanumeric() && it != '_').next();
            let is_apart = !line.is_empty()
                && !line.starts_with(char::is_whitespace)
                && !word.is_some_and(|word| SIBLINGS.contains(&word));
            entry.push('\n');
            if is_apart && is_complete(&entry) {
                *held = Some(line);
                break;
            }
            entry += &line;
        }
        Ok(Some(entry))
    }

    /// A line without its end. The prompt is shown only on a terminal.
    fn read_line(&mut self, prompt: &str) -> Result<Option<String>> {
        self.streams.next_prompt = Some(prompt.to_owned());
        let line = self.user_input(|input| {
            let mut line = String::new();
            while line.len() <= LONGEST_TEXT {
                match input.get_character()? {
                    Some('\n') => return Ok(Some(line)),
                    Some(character) => line.extend(Some(character).filter(|&it| it != '\r')),
                    None => return Ok(Some(line).filter(|line| !line.is_empty())),
                }
            }
            Ok(Some(line))
        });
        self.streams.next_prompt = None;
        match line? {
            Some(line) if line.len() > LONGEST_TEXT => {
                let words =
                    format!("the line is longer than the limit of {} MiB", LONGEST_TEXT >> 20);
                Err(Error::of("cosmos", [words.into()]))
            }
            line => Ok(line),
        }
    }
}
