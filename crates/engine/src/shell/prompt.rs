//! The prompt: reading queries, and giving their answers one at a time.
//!
//! A person's queries and keys come from a [`Console`]. Without one they come from standard input,
//! which the queries themselves may read too.

use super::Ending;
use crate::console::{Console, Dialogue, END_OF_FILE, skip_blank_line, split_queries};
use crate::error::{Error, Outcome, Result};
use crate::machine::Machine;
use crate::process;
use crate::session::Session;
use crate::stream::{Channel, Input, Role, StreamId};
use crate::term::{Cell, Subterms, atoms, unfolded_size};
use knave_syntax::{ClauseEnd, ReadOptions, clause_end};
use std::sync::atomic::Ordering::Relaxed;

/// In cells. A larger answer is not kept for `$Name`.
const LARGEST_KEPT_ANSWER: usize = 1 << 16;

const KEYS: &str = "  ; or space: the next answer    Enter or .: stop    w: write terms in full";

impl Session {
    /// Answers queries until the input ends or one halts. An error or an interrupt ends only the
    /// query. Without a console, queries come from standard input and no prompt is shown.
    pub fn run_prompt(&mut self, console: Option<Box<dyn Console>>) -> Ending {
        self.machine.states.get_mut::<Dialogue>().console = console;
        let ending = self.converse();
        self.machine.states.get_mut::<Dialogue>().console = None;
        ending
    }

    fn converse(&mut self) -> Ending {
        loop {
            let mut text = None;
            let read = self.report(|machine| {
                text = machine.read_queries()?;
                if let Some(text) = &text {
                    machine.add_to_protocol(&format!("?- {}\n", text.trim()))?;
                }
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
                if is_stopped {
                    self.machine.database.set_traced(false);
                }
                let written = self.report(|machine| {
                    if is_stopped {
                        machine.start_line_on_terminal();
                        machine.write_to_user_error("\n% The query was stopped.\n");
                    }
                    machine.write_line("").map(|()| true)
                });
                if let halted @ Ending::Halted(_) = self.let_threads_run() {
                    return halted;
                }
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
        for id in self.streams.all() {
            let _ = self.stream(id)?.flush();
        }
        let Some(mut console) = self.states.get_mut::<Dialogue>().console.take() else {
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
        self.states.get_mut::<Dialogue>().console = Some(console);
        Ok(text)
    }

    fn read_piped_query(&mut self) -> Result<Option<String>> {
        self.heed_byte_order_mark()?;
        self.streams.next_prompt = Some("?- ".to_owned());
        let text = self.read_clause_text();
        self.streams.next_prompt = None;
        if matches!(text, Ok(None)) {
            self.write_output("\n")?;
        }
        text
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
            let earlier = self.states.get_mut::<Dialogue>().earlier_answers.get(name);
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
                self.states.get_mut::<Dialogue>().earlier_answers.insert(name.clone(), value);
            } else {
                self.states.get_mut::<Dialogue>().earlier_answers.remove(name);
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

    /// Hands a goal to the tracer if tracing is on.
    pub(super) fn traced_if_wanted(&mut self, goal: Cell) -> Cell {
        if self.database.is_traced { self.term("$trace", &[goal]) } else { goal }
    }
}

fn is_complete(text: &str) -> bool {
    let has_end = |query| matches!(clause_end(query, 0, ReadOptions::default()), ClauseEnd::At(_));
    split_queries(text).last().copied().is_none_or(has_end)
}
