//! The person at the prompt: their keys, and the clauses that they type.

use crate::error::{Fault, Result};
use crate::machine::{Machine, State};
use crate::stream::Input;
use crate::term::{Atom, Record};
use knave_syntax::{ClauseEnd, ReadOptions, clause_end};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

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
    /// The debug mode, in which a spy point starts the tracer.
    pub heeds_spy_points: bool,
    /// The module that module/1 has chosen for queries. It is pinned.
    pub module: Option<Atom>,
    pub halt_goals: VecDeque<Record>,
    /// The last value that each variable of a query has had, for `$Name`.
    pub earlier_answers: FxHashMap<String, Record>,
}

impl State for Dialogue {}

pub const END_OF_FILE: &str = "end_of_file.";

impl Machine {
    /// A key from the console, if there is one.
    pub(crate) fn read_key(&mut self) -> Result<Option<char>> {
        self.flush_output()?;
        let Some(console) = &mut self.states.get_mut::<Dialogue>().console else { return Ok(None) };
        console.read_key().map(Some).ok_or_else(|| Fault::Interrupted.into())
    }

    /// Takes no more than one clause, and the rest of its line if nothing else is on it.
    pub(crate) fn read_clause_text(&mut self) -> Result<Option<String>> {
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
    pub(crate) fn read_typed_source(&mut self) -> Result<String> {
        let mut text = String::new();
        while let Some(clause) = self.read_clause_text()?.filter(|it| it.trim() != END_OF_FILE) {
            text += &clause;
            text.push('\n');
            self.check_text_length(text.len())?;
        }
        Ok(text)
    }
}

pub fn skip_blank_line(input: &mut Input) -> std::io::Result<()> {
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
pub fn split_queries(mut text: &str) -> Vec<&str> {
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
