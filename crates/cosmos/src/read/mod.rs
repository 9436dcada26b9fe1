//! Text to a tree, by recursive descent that never backs up.
//!
//! Layout is one rule: a token that starts a line is hidden from the parser until something that
//! may span lines (a block, a table, an `else`) opens that line. So all else stops at a line's end.

mod expressions;
mod goals;
mod lexer;
pub mod tree;

use crate::error::{Error, Result};
use knave_syntax::Span;
pub use lexer::KEYWORDS;
use lexer::{Class, Token};
use rustc_hash::FxHashMap;
use tree::{Goal, GoalKind, Name};

/// The tallest tree that is read, which bounds every later step's recursion.
const TALLEST: usize = 1000;

/// The longest text that is read, in bytes. Its tokens and trees take a hundred times as much.
pub const LONGEST_TEXT: usize = 4 << 20;

pub struct Program<'a> {
    pub body: Goal<'a>,
    /// How often each name is used as a plain value.
    pub mentions: FxHashMap<&'a str, usize>,
}

pub fn program(text: &str) -> Result<Program<'_>> {
    if text.len() > LONGEST_TEXT {
        let message =
            format!("this program is longer than the limit of {} MiB", LONGEST_TEXT >> 20);
        return Err(Error::new(Span::default(), message).help("move parts of it into modules"));
    }
    let mut parser = Parser { tokens: lexer::tokens(text)?, ..Parser::default() };
    let body = match parser.upcoming().indentation {
        Some(indentation) => parser.block(indentation)?,
        None => Goal { kind: GoalKind::True, span: Span::default() },
    };
    match parser.upcoming() {
        Token { class: Class::End, .. } => Ok(Program { body, mentions: parser.mentions }),
        Token { indentation: Some(_), span, .. } => Err(misaligned(span)),
        _ => Err(parser.expected("the end of the line")),
    }
}

/// Whether any line of a text is indented under another.
pub fn has_block(text: &str) -> bool {
    let tokens = lexer::tokens(text).unwrap_or_default();
    let mut levels = tokens.iter().filter_map(|token| token.indentation);
    levels.next().is_some_and(|first| levels.any(|level| level > first))
}

/// What stands earlier on the current line, and so has first claim on the lines level with it.
#[derive(Clone, Copy, Default)]
struct Company {
    has_header: bool,
    /// A conditional that has had no `else` yet.
    has_conditional: bool,
}

#[derive(Default)]
struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    position: usize,
    /// That of the line that was opened last, or else of the header whose body has just ended.
    indentation: usize,
    company: Company,
    /// How many indented bodies have been read.
    blocks: usize,
    depth: usize,
    /// The height of the tallest tree that the current level has read.
    height: usize,
    called: Vec<&'a str>,
    mentions: FxHashMap<&'a str, usize>,
}

impl<'a> Parser<'a> {
    /// The next token, on whatever line.
    fn upcoming(&self) -> Token<'a> {
        self.tokens[self.position]
    }

    /// The token at a position, unless it starts a line that has not been opened.
    fn on_line(&self, position: usize) -> Option<Token<'a>> {
        self.tokens.get(position).copied().filter(|token| token.indentation.is_none())
    }

    /// The text of a token ahead on this line, or nothing.
    fn peek(&self, ahead: usize) -> &'a str {
        self.on_line(self.position + ahead).map_or("", |token| token.text)
    }

    fn peek_class(&self, ahead: usize) -> Class {
        self.on_line(self.position + ahead).map_or(Class::End, |token| token.class)
    }

    fn advance(&mut self) -> Token<'a> {
        self.position += 1;
        self.tokens[self.position - 1]
    }

    fn open_line(&mut self) {
        if let Some(indentation) = self.tokens[self.position].indentation.take() {
            self.indentation = indentation;
        }
    }

    fn accept(&mut self, text: &str) -> bool {
        let is_next = self.peek(0) == text;
        self.position += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.accept(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    fn name(&mut self) -> Result<Name<'a>> {
        if self.peek_class(0) == Class::Keyword {
            let help = format!("`{}` is a keyword", self.peek(0));
            return Err(self.expected("a name").help(help));
        }
        self.word()
    }

    /// A name or a keyword.
    fn word(&mut self) -> Result<Name<'a>> {
        if !matches!(self.peek_class(0), Class::Name | Class::Keyword) {
            return Err(self.expected("a name"));
        }
        let Token { text, span, .. } = self.advance();
        Ok(Name { text, span })
    }

    /// From the start of a span to the end of the last token read.
    fn since(&self, start: Span) -> Span {
        Span::new(start.start, self.tokens[self.position.max(1) - 1].span.end.max(start.start))
    }

    fn expected(&self, wanted: &str) -> Error {
        let token = self.upcoming();
        if self.peek_class(0) != Class::End {
            let found =
                if token.class == Class::Text { "a string" } else { &format!("`{}`", token.text) };
            return Error::new(token.span, format!("expected {wanted}, found {found}"));
        }
        let last = self.tokens[self.position.max(1) - 1];
        let error = Error::new(last.span, format!("expected {wanted} after `{}`", last.text));
        let is_awaited = matches!(last.text, ")" | "and" | "or" | "case" | "cond" | "else");
        if token.class == Class::End && is_awaited { error.unfinished() } else { error }
    }

    /// Reads one level of the tree.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let beside = std::mem::take(&mut self.height);
        self.depth += 1;
        self.check_height(self.depth)?;
        let tree = read(self)?;
        self.grow()?;
        self.depth -= 1;
        self.height = self.height.max(beside);
        Ok(tree)
    }

    /// Notes that what has been read is put under a new node, as in a chain of operators.
    fn grow(&mut self) -> Result<()> {
        self.height += 1;
        self.check_height(self.height)
    }

    fn check_height(&self, height: usize) -> Result<()> {
        if height <= TALLEST {
            return Ok(());
        }
        let error = Error::new(self.upcoming().span, "this is nested too deeply");
        Err(error.help("give some of its parts names"))
    }

    /// The lines that have an indentation, as a conjunction.
    fn block(&mut self, indentation: usize) -> Result<Goal<'a>> {
        let (span, mut lines) = (self.upcoming().span, Vec::new());
        loop {
            self.open_line();
            let blocks = self.blocks;
            lines.push(self.goal()?);
            let next = self.upcoming();
            match next.indentation.filter(|_| !matches!(next.text, "}" | ",")) {
                Some(level) if level == indentation => {}
                Some(level) if level > indentation && self.blocks > blocks => {
                    return Err(misaligned(next.span));
                }
                Some(level) if level > indentation => {
                    let message = "this line is indented, but no header is waiting for a body";
                    return Err(Error::new(next.span, message));
                }
                _ => return Ok(joined(lines, GoalKind::All, span)),
            }
        }
    }

    /// The rest of a header's line, or the lines under it.
    fn body(&mut self) -> Result<Goal<'a>> {
        let (header, company, next) = (self.indentation, self.company, self.upcoming());
        let body = match next.indentation {
            Some(level) if level > header => {
                self.blocks += 1;
                self.company = Company::default();
                self.block(level)?
            }
            None if next.class != Class::End => {
                self.company.has_header = true;
                let goal = self.goal()?;
                self.accept(";");
                goal
            }
            _ => {
                let help = "put a goal on the same line, or indent the lines under it";
                return Err(self.expected("a body").help(help));
            }
        };
        (self.indentation, self.company) = (header, company);
        Ok(body)
    }

    /// Takes a word that carries on the last header: on its line, or, if it `owns_level`, on one
    /// that is level with it.
    fn accept_sibling(&mut self, word: &str, owns_level: bool) -> bool {
        let next = self.upcoming();
        if owns_level && next.text == word && next.indentation == Some(self.indentation) {
            self.open_line();
        }
        self.accept(word)
    }
}

fn misaligned(span: Span) -> Error {
    Error::new(span, "this line's indentation matches no block that is open")
        .help("each tab is taken as 4 columns")
}

fn joined<'a>(
    mut goals: Vec<Goal<'a>>,
    join: fn(Vec<Goal<'a>>) -> GoalKind<'a>,
    span: Span,
) -> Goal<'a> {
    if goals.len() == 1 { goals.remove(0) } else { Goal { kind: join(goals), span } }
}
