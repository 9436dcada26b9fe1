//! The prompt: reading queries, and giving their answers one at a time.
//!
//! A person's queries and keys come from a [`Console`]. Without one they come from standard input,
//! which the queries themselves may read too.

use super::{Ending, Session};
use crate::Machine;
use crate::error::{Error, Fault, Outcome, Result};
use crate::load::Found;
use crate::process;
use crate::stream::{Channel, Input, Role, StreamId};
use crate::term::{Cell, Record, Subterms, atoms, unfolded_size};
use knave_syntax::{ClauseEnd, ReadOptions, clause_end};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;

/// The person at the prompt.
pub trait Console: Send {
    /// Asks for text until it `is_complete`, offering `predicates` as completions. `None` ends the
    /// prompt.
    fn read_query(
        &mut self,
        predicates: Vec<String>,
        is_complete: fn(&str) -> bool,
    ) -> Option<String>;

    /// Waits for one key, without echoing it. `None` abandons the query.
    fn read_key(&mut self) -> Option<char>;
}

/// What the prompt, the tracer and the end of the program keep.
#[derive(Default)]
pub struct Dialogue {
    pub console: Option<Box<dyn Console>>,
    pub is_tracing: bool,
    /// Whether the running query is in the tracer's hands, so that trace/0 can start it at once.
    pub is_interpreted: bool,
    pub halt_goals: VecDeque<Record>,
    /// The last value that each variable of a query has had, for `$Name`.
    earlier_answers: FxHashMap<String, Record>,
}

const END_OF_FILE: &str = "end_of_file.";

/// In cells. A larger answer is not kept for `$Name`.
const LARGEST_KEPT_ANSWER: usize = 1 << 16;

const KEYS: &str = "  ; or space: the next answer    Enter or .: stop    w: write terms in full";

impl Session {
    /// Answers queries until the input ends or one halts. An error or an interrupt ends only the
    /// query. Without a console, queries come from standard input and no prompt is shown.
    pub fn run_prompt(&mut self, console: Option<Box<dyn Console>>) -> Ending {
        self.machine.state.dialogue.console = console;
        let ending = self.converse();
        self.machine.state.dialogue.console = None;
        ending
    }

    fn converse(&mut self) -> Ending {
        loop {
            let mut text = None;
            let read = self.report(|machine| {
                text = machine.read_queries()?;
                Ok(true)
            });
            if process::is_ending() {
                return Ending::Interrupted;
            } else if read == Ending::Interrupted {
                continue;
            }
            let Some(text) = text else { return read };
            for query in split_queries(&text) {
                if query == END_OF_FILE {
                    return Ending::Succeeded;
                }
                self.machine.forget_interrupt();
                let ending = self.with_goal(query, Machine::answer_query);
                if matches!(ending, Ending::Halted(_)) || process::is_ending() {
                    return ending;
                }
                let is_stopped = ending == Ending::Interrupted;
                self.machine.state.dialogue.is_tracing &= !is_stopped;
                let written = self.report(|machine| {
                    if is_stopped {
                        machine.start_line_on_terminal();
                        machine.write_to_user_error("\n% The query was stopped.\n");
                    }
                    machine.write_line("").map(|()| true)
                });
                // With nowhere to write, there is no one to talk to.
                if written != Ending::Succeeded {
                    return written;
                }
            }
        }
    }
}

impl Machine {
    /// Drops a Ctrl-C that came between two queries.
    pub(super) fn forget_interrupt(&mut self) {
        self.limits.interrupt.store(false, Relaxed);
        self.limits.interrupt.fetch_or(process::is_ending(), Relaxed);
    }

    /// Lets a file that is piped to a prompt start with a byte order mark.
    pub(super) fn heed_byte_order_mark(&mut self) -> Result<()> {
        let input = self.stream(self.stream_playing(Role::UserInput))?;
        if !input.is_terminal && input.position().bytes == 0 {
            self.user_input(Input::take_byte_order_mark)?;
        }
        Ok(())
    }

    fn read_queries(&mut self) -> Result<Option<String>> {
        self.flush_output()?;
        // The process may be killed while it waits. A stream remembers a loss, for the end.
        for id in self.state.streams.all() {
            let _ = self.stream(id)?.flush();
        }
        let Some(mut console) = self.state.dialogue.console.take() else {
            return self.read_piped_query();
        };
        // The Enter that ended a program's input must not be taken as its next.
        if let Ok(stream) = self.stream(StreamId::STANDARD_INPUT)
            && let Channel::Input(input) = &mut stream.channel
            && input.buffered() > 0
        {
            let _ = skip_blank_line(input);
        }
        let predicates = self.callable_predicates(atoms::USER);
        let mut names: Vec<_> = predicates.into_iter().map(|(name, _)| name.to_owned()).collect();
        names.sort();
        names.dedup();
        let text = console.read_query(names, is_complete);
        self.state.dialogue.console = Some(console);
        Ok(text)
    }

    fn read_piped_query(&mut self) -> Result<Option<String>> {
        self.heed_byte_order_mark()?;
        self.state.streams.next_prompt = Some("?- ".to_owned());
        let text = self.read_clause_text();
        self.state.streams.next_prompt = None;
        if matches!(text, Ok(None)) {
            self.write_output("\n")?;
        }
        text
    }

    /// Takes no more than one clause, and the rest of its line if nothing else is on it.
    fn read_clause_text(&mut self) -> Result<Option<String>> {
        let (options, limit) = (ReadOptions::default(), self.text_limit());
        let text = self.user_input(|input| {
            let text = input.clause(options, limit);
            // A terminal has more to give after Ctrl-D.
            input.reset();
            text
        })?;
        let text = text.ok_or_else(|| self.too_much_text())?;
        if split_queries(&text).is_empty() {
            return Ok(None);
        }
        self.user_input(skip_blank_line).map(|()| Some(text))
    }

    /// The clauses that follow `[user].`
    pub(crate) fn read_typed_source(&mut self) -> Result<Found> {
        let mut text = String::new();
        while let Some(clause) = self.read_clause_text()?.filter(|it| it.trim() != END_OF_FILE) {
            text += &clause;
            text.push('\n');
            self.check_text_length(text.len())?;
        }
        Ok(Found::Text { name: format!("user://{}", self.state.loader.sources.len()), text })
    }

    fn answer_query(&mut self, goal: Cell, names: &[(String, Cell)]) -> Outcome {
        let goal = self.with_earlier_answers(goal, names)?;
        let bindings = self.variable_names(names);
        self.with_query(goal, |machine, query| {
            let mut layout = "brief";
            'answers: while machine.next_answer(query)? {
                machine.keep_answer(names);
                machine.write_answer(bindings, layout)?;
                if !machine.has_alternatives(query) {
                    return machine.write_output(".\n").map(|()| true);
                }
                loop {
                    machine.write_output(" ")?;
                    match machine.read_reply()? {
                        ';' | ' ' | '\t' | 'n' | 'r' => {
                            machine.write_output(";\n")?;
                            machine.flush_output()?;
                            continue 'answers;
                        }
                        '.' | '\n' | 'c' | 'a' => {
                            return machine.write_output(".\n").map(|()| true);
                        }
                        'w' => layout = "whole",
                        'p' => layout = "brief",
                        _ => machine.write_line(KEYS)?,
                    }
                    machine.write_answer(bindings, layout)?;
                }
            }
            machine.write_line("false.").map(|()| false)
        })
    }

    /// Puts for each `$Name` in a query the value that Name had in an earlier one.
    fn with_earlier_answers(&mut self, goal: Cell, names: &[(String, Cell)]) -> Result<Cell> {
        let dollar = self.atom("$");
        let marked: Vec<_> =
            Subterms::new(&self.heap, goal).filter_map(|term| term.unpack::<1>(dollar)).collect();
        let mut recalled = Vec::new();
        for (name, variable) in names.iter().filter(|it| marked.contains(&[it.1.deref()])) {
            let earlier = self.state.dialogue.earlier_answers.get(name);
            let earlier =
                earlier.ok_or_else(|| Error::existence("answer_variable", name.clone()))?;
            let value = earlier.load(&mut self.heap);
            recalled.push(self.heap.pair(*variable, value));
        }
        if recalled.is_empty() {
            return Ok(goal);
        }
        let (recalled, plain) = (self.heap.list(&recalled), self.heap.variable());
        let recall = self.term("$recall", &[recalled, goal, plain]);
        self.once(recall).map(|_| plain.deref())
    }

    fn keep_answer(&mut self, names: &[(String, Cell)]) {
        for (name, value) in names.iter().filter(|it| !it.1.deref().is_var()) {
            if unfolded_size(&self.heap, *value).is_some_and(|size| size <= LARGEST_KEPT_ANSWER) {
                let value = self.record(*value);
                self.state.dialogue.earlier_answers.insert(name.clone(), value);
            } else {
                self.state.dialogue.earlier_answers.remove(name);
            }
        }
    }

    /// The key that follows an answer. Piped text that is no reply is left to be the next query.
    fn read_reply(&mut self) -> Result<char> {
        if let Some(key) = self.read_key()? {
            return Ok(key);
        }
        self.user_input(|input| {
            let reply = input.peek_character()?.filter(|next| matches!(next, ';' | '.'));
            if reply.is_some() {
                input.get_character()?;
            }
            skip_blank_line(input).map(|()| reply.unwrap_or('.'))
        })
    }

    /// A key from the console, if there is one.
    pub(crate) fn read_key(&mut self) -> Result<Option<char>> {
        self.flush_output()?;
        let Some(console) = &mut self.state.dialogue.console else { return Ok(None) };
        console.read_key().map(Some).ok_or_else(|| Fault::Interrupted.into())
    }

    /// Hands a goal to the tracer if tracing is on, or if the goal may turn it on.
    pub(super) fn traced_if_wanted(&mut self, goal: Cell) -> Cell {
        let trace = self.term("trace", &[]);
        let dialogue = &mut self.state.dialogue;
        dialogue.is_interpreted =
            dialogue.is_tracing || Subterms::new(&self.heap, goal).any(|term| term == trace);
        if dialogue.is_interpreted { self.term("$trace", &[goal]) } else { goal }
    }
}

fn skip_blank_line(input: &mut Input) -> std::io::Result<()> {
    let mut is_comment = false;
    while let Some(next) = input.peek_character()? {
        is_comment |= next == '%';
        if !is_comment && !next.is_whitespace() || input.get_character()? == Some('\n') {
            break;
        }
    }
    Ok(())
}

/// Each query up to its full stop, and then any text that has none.
fn split_queries(mut text: &str) -> Vec<&str> {
    let mut queries = Vec::new();
    loop {
        let end = match clause_end(text, 0, ReadOptions::default()) {
            ClauseEnd::Blank => return queries,
            ClauseEnd::At(end) => end,
            ClauseEnd::Incomplete { .. } => text.len(),
        };
        queries.push(text[..end].trim());
        text = &text[end..];
    }
}

fn is_complete(text: &str) -> bool {
    let has_end = |query| matches!(clause_end(query, 0, ReadOptions::default()), ClauseEnd::At(_));
    split_queries(text).last().copied().is_none_or(has_end)
}
