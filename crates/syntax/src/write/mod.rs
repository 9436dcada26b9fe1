//! The writer: a term to text, byte for byte as SWI-Prolog writes it.
//!
//! `layout` decides on operators and brackets, `tokens` on the spaces that keep tokens apart, and
//! `quoting` on quotes and escapes.

mod layout;
mod quoting;
mod tokens;

use std::borrow::Cow;

use knave_number::Number;

pub use layout::write_term;
pub use quoting::{atom_needs_quotes, quote_atom};

/// How the writer sees terms that live elsewhere, without copying them.
pub trait Terms {
    /// A handle to a term.
    type Term: Copy;

    fn view(&self, term: Self::Term) -> View<'_, Self::Term>;

    /// An argument of a term that was viewed as [`View::Compound`], counting from 0.
    fn argument(&self, compound: Self::Term, index: usize) -> Self::Term;

    /// Text to write in place of `term`. It is asked for only under [`WriteOptions::portray`].
    fn portray(&self, _term: Self::Term) -> Option<String> {
        None
    }
}

/// The outermost layer of a term.
pub enum View<'a, Term> {
    /// A variable, with the name to write: `_123`, or `X`.
    Var(Cow<'a, str>),
    Atom(&'a str),
    Nil,
    Number(Number),
    String(Cow<'a, str>),
    Compound {
        name: &'a str,
        arity: usize,
    },
    List {
        head: Term,
        tail: Term,
    },
}

/// The options of `write_term/2`, with its defaults.
#[derive(Clone, Copy, Debug)]
pub struct WriteOptions {
    pub quoted: bool,
    pub ignore_ops: bool,
    /// Write `'$VAR'(1)` as `B`.
    pub numbervars: bool,
    /// Write `...` for what is deeper than this; 0 sets no limit.
    pub max_depth: usize,
    /// `spacing(next_argument)`: a space after each comma.
    pub spacing: bool,
    /// A term of a higher priority than this is put in parentheses.
    pub priority: u16,
    /// The term is an operator's argument, so an atom that is an operator needs parentheses too.
    pub operand: bool,
    pub portray: bool,
    /// Write `{a}` rather than `{}(a)`.
    pub brace_terms: bool,
    /// Write `.(a,[])` for `[a]`.
    pub dotlists: bool,
    /// Write `'[|]'(a,[])` for `[a]`.
    pub no_lists: bool,
    pub character_escapes: bool,
    /// Write `\u001B` rather than `\x1B\`.
    pub character_escapes_unicode: bool,
    /// Quote atoms that have characters beyond Latin-1.
    pub quote_non_ascii: bool,
    /// The last character that the output can hold. Quoted text has escapes for the others.
    pub highest: char,
    /// `back_quotes(string)`: quote a string with back quotes.
    pub back_quoted_strings: bool,
    /// The text goes on from what is in the output, after a space if the two would merge.
    pub partial: bool,
    /// Stop once the output has more bytes than this, which a term with much sharing soon does.
    pub max_bytes: usize,
}

impl Default for WriteOptions {
    fn default() -> Self {
        WriteOptions {
            quoted: false,
            ignore_ops: false,
            numbervars: false,
            max_depth: 0,
            spacing: false,
            priority: 1200,
            operand: false,
            portray: false,
            brace_terms: true,
            dotlists: false,
            no_lists: false,
            character_escapes: true,
            character_escapes_unicode: true,
            quote_non_ascii: false,
            highest: char::MAX,
            back_quoted_strings: false,
            partial: false,
            max_bytes: usize::MAX,
        }
    }
}

impl WriteOptions {
    pub fn write() -> Self {
        WriteOptions { numbervars: true, character_escapes_unicode: false, ..Self::default() }
    }

    pub fn writeq() -> Self {
        WriteOptions { quoted: true, ..Self::write() }
    }

    pub fn write_canonical() -> Self {
        WriteOptions {
            ignore_ops: true,
            numbervars: false,
            brace_terms: false,
            quote_non_ascii: true,
            ..Self::writeq()
        }
    }
}
