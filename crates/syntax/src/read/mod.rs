//! The reader: text to a [`Tree`], one clause at a time.
//!
//! `lexer` (with `numbers` and `quoted`) cuts tokens, `parser` arranges them by operator priority,
//! and `blame` turns the place where parsing stopped into the place that is at fault.

mod blame;
pub mod dicts;
mod error;
mod lexer;
mod numbers;
mod options;
mod parser;
mod places;
mod quotations;
mod quoted;
mod tree;
mod variables;

pub use error::SyntaxError;
pub use numbers::parse_number;
pub use options::{Quotes, ReadOptions};
pub use places::{comments, token_at};
pub use tree::{Kind, Node, Tree, TreeTerm, TreeTerms, Variable};

use crate::operators::Operators;
use lexer::{Lexer, Token};
use parser::{Parser, Stacks};
use tree::Storage;

/// Buffers that are reused from clause to clause. A reader is tied to no text.
pub struct Reader {
    storage: Storage,
    stacks: Stacks,
    most_tokens: usize,
}

impl Default for Reader {
    fn default() -> Self {
        Reader::with_most_tokens(usize::MAX)
    }
}

impl Reader {
    pub fn new() -> Self {
        Self::default()
    }

    /// A reader that refuses longer clauses, so that its memory is bounded. Quoted text that
    /// stands for a list counts a token for each byte.
    pub fn with_most_tokens(most_tokens: usize) -> Self {
        Reader { storage: Storage::default(), stacks: Stacks::default(), most_tokens }
    }

    /// Reads the clause at `offset`, or gives `None` if only layout and comments are left.
    ///
    /// Moves `offset` past the clause's full stop, after an error too, so that reading can go on.
    pub fn read<'a>(
        &'a mut self,
        text: &'a str,
        offset: &mut usize,
        operators: &(impl Operators + ?Sized),
        options: ReadOptions,
    ) -> Result<Option<Tree<'a>>, SyntaxError> {
        self.storage.clear();
        let lexer = Lexer::new(text, *offset, options, &mut self.storage);
        match Parser::new(lexer, &mut self.stacks, operators).clause(self.most_tokens) {
            Ok(Some(end)) => {
                *offset = end;
                Ok(Some(Tree::new(text, &self.storage)))
            }
            Ok(None) => {
                *offset = text.len();
                Ok(None)
            }
            Err(error) => {
                let error = blame::find_culprit(error, text, *offset, operators, options);
                *offset = blame::end_of_ruler(text, &error)
                    .unwrap_or_else(|| skip_clause(text, *offset, options));
                Err(error)
            }
        }
    }
}

/// How far a clause reaches in text that may still be growing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClauseEnd {
    /// The offset just past the full stop.
    At(usize),
    /// There is only layout and finished comments.
    Blank,
    /// More text is needed. When it has come, the search can go on from `resume`.
    Incomplete { resume: usize },
}

/// Finds the full stop of the clause at `offset`, whether or not the clause is well formed.
///
/// A `.` that ends the text counts as a full stop, so give this whole lines.
pub fn clause_end(text: &str, offset: usize, options: ReadOptions) -> ClauseEnd {
    let mut storage = Storage::default();
    let mut lexer = Lexer::new(text, offset, options, &mut storage);
    let mut last_start = None;
    loop {
        // A quasi-quotation can be scanned again only from its opening.
        let is_inside = lexer.open_quotations > 0;
        match lexer.skim() {
            Ok(Token::FullStop) => return ClauseEnd::At(lexer.offset),
            Ok(Token::EndOfText) => {
                return last_start
                    .map_or(ClauseEnd::Blank, |resume| ClauseEnd::Incomplete { resume });
            }
            _ if is_inside => {}
            _ => last_start = Some(lexer.start),
        }
    }
}

/// The first word of the directive at `offset`, whether or not the rest is well formed.
pub fn directive_name(text: &str, offset: usize, options: ReadOptions) -> Option<&str> {
    let mut storage = Storage::default();
    let mut lexer = Lexer::new(text, offset, options, &mut storage);
    let mut next = || lexer.skim().ok().map(|_| &text[lexer.start..lexer.offset]);
    next().filter(|&neck| neck == ":-").and_then(|_| next())
}

/// Where reading goes on after an error in the clause at `offset`.
fn skip_clause(text: &str, offset: usize, options: ReadOptions) -> usize {
    let mut storage = Storage::default();
    let mut lexer = Lexer::new(text, offset, options, &mut storage);
    loop {
        match lexer.skim() {
            Ok(Token::FullStop | Token::EndOfText) => return lexer.offset,
            // A quote that is never closed should not take the rest of the file with it.
            Err(error) if error.name == error::UNCLOSED_QUOTE => lexer.offset = lexer.start + 1,
            Err(error) if error.name == error::UNCLOSED_QUOTATION => {
                (lexer.offset, lexer.open_quotations) = (lexer.start + 2, 0);
            }
            _ => {}
        }
    }
}
