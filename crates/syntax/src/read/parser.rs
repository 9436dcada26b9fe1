//! Arranges tokens into a tree by operator priority, with two explicit stacks.
//!
//! The parser wants an operand or an operator, in turn. An operand becomes nodes at once. An
//! operator waits until its right side is complete, and a bracket until it closes; each then adds
//! its own node, which is what puts the tree in post-order. A waiting prefix operator that gets no
//! argument becomes an atom, so `- = x` and `f(-)` need no look-ahead.

use super::blame;
use super::dicts::{self, DICT, DOT};
use super::error::SyntaxError;
use super::lexer::{Lexer, Token};
use super::options::Quotes;
use super::quotations::QUOTATION;
use super::tree::{Shape, StoredNode, Text};
use super::variables::VariableIndex;
use crate::characters::is_digit;
use crate::operators::{Fixity, Operator, Operators, Specifier};
use crate::source::Span;
use crate::write::atom_needs_quotes;

const COMMA: Operator = Operator { priority: 1000, specifier: Specifier::Xfy };
const ACCESS: Operator = Operator { priority: 100, specifier: Specifier::Yfx };
const BAR: Operator = Operator { priority: 1105, specifier: Specifier::Xfy };

#[derive(Default)]
pub(super) struct Stacks {
    waiting: Vec<Waiting>,
    brackets: Vec<Bracket>,
}

/// Where a term begins, in the text and among the nodes.
#[derive(Clone, Copy, Default)]
struct Origin {
    offset: usize,
    node: usize,
}

/// The term most recently completed.
#[derive(Clone, Copy, Default)]
struct Operand {
    origin: Origin,
    end: usize,
    priority: u16,
}

/// An operator whose right side is still being read.
#[derive(Clone, Copy)]
struct Waiting {
    name: Text,
    span: Span,
    operator: Operator,
    origin: Origin,
}

#[derive(Clone, Copy)]
struct Bracket {
    role: Role,
    /// The offset of the opening bracket.
    opening: usize,
    origin: Origin,
    /// How many arguments or elements have been begun.
    count: usize,
    /// The operators below this many are outside the bracket.
    outer_waiting: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Group,
    Arguments(Text),
    List,
    ListTail,
    Braces,
    Dict,
    Quotation,
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Operand,
    Operator,
}

pub(super) struct Parser<'a, O: ?Sized> {
    lexer: Lexer<'a>,
    stacks: &'a mut Stacks,
    operators: &'a O,
    operand: Operand,
    variables: VariableIndex<'a>,
}

impl<'a, O: Operators + ?Sized> Parser<'a, O> {
    pub fn new(lexer: Lexer<'a>, stacks: &'a mut Stacks, operators: &'a O) -> Self {
        stacks.waiting.clear();
        stacks.brackets.clear();
        Parser {
            lexer,
            stacks,
            operators,
            operand: Operand::default(),
            variables: VariableIndex::default(),
        }
    }

    /// Reads a clause into the lexer's storage and gives its end, or `None` if there is no clause.
    pub fn clause(mut self, most_tokens: usize) -> Result<Option<usize>, SyntaxError> {
        let mut token = self.lexer.next()?;
        if token == Token::EndOfText {
            return Ok(None);
        }
        let (mut wanted, first, mut tokens) = (Wanted::Operand, self.lexer.span(), 0);
        while !matches!(token, Token::FullStop | Token::EndOfText) {
            tokens += self.weight(token);
            if tokens > most_tokens {
                return Err(blame::too_large(first, most_tokens));
            }
            wanted = match wanted {
                Wanted::Operand => self.operand(token)?,
                Wanted::Operator => self.operator(token)?,
            };
            token = self.lexer.next()?;
        }
        let stops = token == Token::FullStop || self.lexer.options.full_stop_optional;
        if let Some(bracket) = self.stacks.brackets.last() {
            let name = match (stops, wanted) {
                (false, _) => "end_of_file",
                (true, Wanted::Operand) => "end_of_clause",
                (true, Wanted::Operator) => "operator_expected",
            };
            return Err(blame::unclosed_bracket(name, self.lexer.text, bracket.opening));
        }
        if wanted == Wanted::Operand && !self.settle_operator(u16::MAX) {
            return Err(self.missing_operand(token));
        }
        if !stops {
            return Err(blame::no_final_full_stop(self.lexer.text, self.operand.end));
        }
        self.reduce(u16::MAX)?;
        Ok(Some(self.lexer.offset))
    }

    /// How many tokens take about as much room in a term as the current one.
    #[inline]
    fn weight(&self, token: Token) -> usize {
        let (options, bytes) = (&self.lexer.options, self.lexer.offset - self.lexer.start);
        let quotes = match token {
            Token::Quoted(b'"') => options.double_quotes,
            Token::Quoted(b'`') => options.back_quotes,
            Token::Quotation => Quotes::Codes,
            _ => Quotes::Atom,
        };
        if matches!(quotes, Quotes::Codes | Quotes::Chars) { bytes } else { 1 + bytes / 16 }
    }

    #[inline]
    fn operand(&mut self, token: Token) -> Result<Wanted, SyntaxError> {
        let shape = match token {
            Token::Variable => {
                let shape = Shape::Var(self.variables.note(&mut self.lexer));
                if self.lexer.peek() == Some(b'{') {
                    return self.dict(shape);
                }
                shape
            }
            Token::Name => return self.name(),
            Token::Number => Shape::Number(self.lexer.storage.numbers.len() - 1),
            Token::Quoted(b'\'') => return self.quoted_name(),
            Token::Quoted(quote) => self.lexer.quoted_text(quote),
            Token::Open(b'(') => return Ok(self.open(Role::Group, self.lexer.start)),
            Token::Open(b'[') if self.lexer.take_close(b']')? => match self.lexer.peek() {
                Some(b'(') => return self.atom_or_compound(Text::Fixed("[]")),
                _ => Shape::Nil,
            },
            Token::Open(b'[') => return Ok(self.open(Role::List, self.lexer.start)),
            Token::Open(_) if self.lexer.take_close(b'}')? => {
                return self.atom_or_compound(Text::Fixed("{}"));
            }
            Token::Open(_) => return Ok(self.open(Role::Braces, self.lexer.start)),
            Token::OpenQuotation => return Ok(self.open(Role::Quotation, self.lexer.start)),
            _ if self.settle_operator(u16::MAX) => return self.operator(token),
            _ => return Err(self.missing_operand(token)),
        };
        Ok(self.leaf(shape, self.lexer.span()))
    }

    /// An unquoted atom where an operand is wanted.
    #[inline]
    fn name(&mut self) -> Result<Wanted, SyntaxError> {
        let span = self.lexer.span();
        let name = &self.lexer.text[span.range()];
        match self.lexer.peek() {
            Some(b'(') => return self.atom_or_compound(Text::Source(span)),
            Some(b'{') if self.is_tag(name) => {
                return self.dict(Shape::Atom(Text::Source(span)));
            }
            Some(b'0'..=b'9' | 0x80..)
                if name == "-" && self.lexer.text[span.end..].starts_with(is_digit) =>
            {
                let number = self.lexer.number()?;
                return self.operand(number);
            }
            _ => {}
        }
        if let Some(operator) = self.operators.prefix(name)
            && (!self.operators.is_article(name) || self.is_before_noun()?)
        {
            return Ok(self.prefix(Text::Source(span), span, operator));
        }
        if self.unsettled_operator().is_some()
            && let Some(next) = self.operators.infix(name).or_else(|| self.operators.postfix(name))
            && self.settle_operator(next.priority)
        {
            return self.operator(Token::Name);
        }
        Ok(self.leaf(Shape::Atom(Text::Source(span)), span))
    }

    #[cold]
    fn is_before_noun(&mut self) -> Result<bool, SyntaxError> {
        Ok(self.operators.starts_with_noun(self.lexer.upcoming()?))
    }

    /// Quotes stop an atom from being a prefix operator, unless it cannot be written without them.
    fn quoted_name(&mut self) -> Result<Wanted, SyntaxError> {
        let (content, span) = (self.lexer.content, self.lexer.span());
        let name = self.lexer.storage.text(self.lexer.text, content);
        match self.operators.prefix(name) {
            _ if self.lexer.peek() == Some(b'{') => self.dict(Shape::Atom(content)),
            Some(operator) if atom_needs_quotes(name) && self.lexer.peek() != Some(b'(') => {
                Ok(self.prefix(content, span, operator))
            }
            _ => self.atom_or_compound(content),
        }
    }

    /// Whether a name that touches `{` starts a dict. In `-{a}` it is an operator.
    fn is_tag(&self, name: &str) -> bool {
        name.starts_with(char::is_alphabetic)
            || !matches!(name, "!" | ";") && self.operators.prefix(name).is_none()
    }

    /// Starts a dict, whose tag has just been read.
    #[cold]
    fn dict(&mut self, tag: Shape) -> Result<Wanted, SyntaxError> {
        let (span, opening) = (self.lexer.span(), self.lexer.offset);
        self.lexer.offset += 1;
        self.open(Role::Dict, opening);
        self.leaf(tag, span);
        if self.lexer.take_close(b'}')? {
            self.stacks.brackets.last_mut().expect("it has just been opened").count = 0;
            return self.close(b'}');
        }
        self.key()
    }

    fn key(&mut self) -> Result<Wanted, SyntaxError> {
        let (shape, span) = dicts::key(&mut self.lexer)?;
        self.leaf(shape, span);
        Ok(Wanted::Operand)
    }

    /// Reads what follows the dot of `Dict.key`, which is never an operator.
    #[cold]
    fn dot(&mut self) -> Result<Wanted, SyntaxError> {
        self.apply(Text::Fixed(DOT), ACCESS)?;
        match self.lexer.next()? {
            Token::Name => self.atom_or_compound(Text::Source(self.lexer.span())),
            Token::Quoted(b'\'') => self.atom_or_compound(self.lexer.content),
            token => self.operand(token),
        }
    }

    fn is_after_dot(&self) -> bool {
        self.innermost_waiting().is_some_and(|it| it.name == Text::Fixed(DOT))
    }

    fn prefix(&mut self, name: Text, span: Span, operator: Operator) -> Wanted {
        let origin = self.origin(span.start);
        self.stacks.waiting.push(Waiting { name, span, operator, origin });
        Wanted::Operand
    }

    fn atom_or_compound(&mut self, name: Text) -> Result<Wanted, SyntaxError> {
        if self.lexer.peek() != Some(b'(') {
            return Ok(self.leaf(Shape::Atom(name), self.lexer.span()));
        }
        let opening = self.lexer.offset;
        self.lexer.offset += 1;
        if self.lexer.take_close(b')')? {
            return Ok(self.leaf(Shape::Compound { name, arity: 0 }, self.lexer.span()));
        }
        Ok(self.open(Role::Arguments(name), opening))
    }

    #[inline]
    fn operator(&mut self, token: Token) -> Result<Wanted, SyntaxError> {
        let role = self.stacks.brackets.last().map(|bracket| bracket.role);
        let span = self.lexer.span();
        match (token, role) {
            (Token::Comma, Some(Role::Arguments(_) | Role::List))
            | (Token::Bar, Some(Role::List)) => {
                self.reduce(u16::MAX)?;
                self.check_argument()?;
                if let Some(bracket) = self.stacks.brackets.last_mut() {
                    match token {
                        Token::Comma => bracket.count += 1,
                        _ => bracket.role = Role::ListTail,
                    }
                }
                Ok(Wanted::Operand)
            }
            (Token::Comma, Some(Role::Dict)) => {
                self.reduce(u16::MAX)?;
                self.stacks.brackets.last_mut().expect("it has a role").count += 1;
                self.key()
            }
            (Token::Comma | Token::Bar, Some(Role::ListTail)) => Err(SyntaxError::new(
                "list_rest",
                span,
                "only one term can follow the `|` of a list",
            )),
            (Token::Quotation, Some(Role::Quotation)) => self.quotation(),
            (Token::Bar, Some(Role::Quotation)) => Err(SyntaxError::new(
                "double_bar_expected",
                span,
                "the text of a quasi-quotation starts with `||`",
            )),
            (Token::Comma, _) => self.apply(Text::Fixed(","), COMMA),
            (Token::Bar, _) => {
                self.apply(Text::Fixed("|"), self.operators.infix("|").unwrap_or(BAR))
            }
            (Token::Close(bracket), _) => self.close(bracket),
            (Token::Name | Token::Quoted(b'\''), _) => {
                let text =
                    if token == Token::Name { Text::Source(span) } else { self.lexer.content };
                let name = self.lexer.storage.text(self.lexer.text, text);
                match self.operators.infix(name).or_else(|| self.operators.postfix(name)) {
                    Some(operator) if name != "." => self.apply(text, operator),
                    _ if name == "."
                        && token == Token::Name
                        && dicts::is_dot(&self.lexer, self.operand_span(), self.is_after_dot()) =>
                    {
                        self.dot()
                    }
                    _ => Err(blame::not_an_operator(&self.lexer, token, self.operand_span())),
                }
            }
            _ => Err(blame::not_an_operator(&self.lexer, token, self.operand_span())),
        }
    }

    /// Ends a quasi-quotation, whose text has just been read.
    #[cold]
    fn quotation(&mut self) -> Result<Wanted, SyntaxError> {
        self.reduce(u16::MAX)?;
        let origin = self.stacks.brackets.pop().expect("it has a role").origin;
        let (start, end) = (self.lexer.start, self.lexer.offset);
        self.leaf(Shape::String(self.lexer.content), Span::new(start + 2, end - 2));
        self.lexer.storage.quotations.push(self.lexer.storage.nodes.len());
        self.complete(Shape::Compound { name: Text::Fixed(QUOTATION), arity: 2 }, origin, end, 0);
        Ok(Wanted::Operator)
    }

    /// Checks the operand, which is a whole argument or element.
    #[inline]
    fn check_argument(&self) -> Result<(), SyntaxError> {
        if self.lexer.options.iso && self.operand.priority >= COMMA.priority {
            return Err(blame::loose_argument(self.lexer.text, self.operand_span()));
        }
        Ok(())
    }

    /// Gives the operand to the infix or postfix operator that has just been read.
    #[inline]
    fn apply(&mut self, name: Text, operator: Operator) -> Result<Wanted, SyntaxError> {
        let span = self.lexer.span();
        self.reduce(operator.left_limit())?;
        if self.operand.priority > operator.left_limit() {
            return Err(self.clash(span));
        }
        let origin = self.operand.origin;
        if operator.specifier.fixity() == Fixity::Postfix {
            self.complete(Shape::Compound { name, arity: 1 }, origin, span.end, operator.priority);
            return Ok(Wanted::Operator);
        }
        self.stacks.waiting.push(Waiting { name, span, operator, origin });
        Ok(Wanted::Operand)
    }

    /// Completes the waiting operators whose priority is at most `limit`.
    #[inline]
    fn reduce(&mut self, limit: u16) -> Result<(), SyntaxError> {
        while let Some(&Waiting { name, span, operator, origin }) = self.innermost_waiting()
            && operator.priority <= limit
        {
            if self.operand.priority > operator.right_limit() {
                return Err(self.clash(span));
            }
            self.stacks.waiting.pop();
            let arity = if operator.specifier.fixity() == Fixity::Infix { 2 } else { 1 };
            self.complete(
                Shape::Compound { name, arity },
                origin,
                self.operand.end,
                operator.priority,
            );
        }
        Ok(())
    }

    #[inline]
    fn innermost_waiting(&self) -> Option<&Waiting> {
        let outer = self.stacks.brackets.last().map_or(0, |bracket| bracket.outer_waiting);
        self.stacks.waiting[outer..].last()
    }

    /// The operator just read, if it could do without a right side, and its priority if it did.
    fn unsettled_operator(&self) -> Option<(Waiting, u16)> {
        let waiting = *self.innermost_waiting()?;
        if waiting.operator.specifier.fixity() == Fixity::Prefix {
            return Some((waiting, 0));
        }
        let name = self.lexer.storage.text(self.lexer.text, waiting.name);
        Some((waiting, self.operators.postfix(name)?.priority))
    }

    /// Takes the operator just read as an atom or a postfix operator, if what follows it has a
    /// higher priority, `next`. Says whether there is now an operand.
    fn settle_operator(&mut self, next: u16) -> bool {
        match self.unsettled_operator() {
            Some((Waiting { name, span, operator, origin }, priority))
                if operator.priority < next =>
            {
                self.stacks.waiting.pop();
                let shape = if priority == 0 {
                    Shape::Atom(name)
                } else {
                    Shape::Compound { name, arity: 1 }
                };
                self.complete(shape, origin, span.end, priority);
                true
            }
            _ => false,
        }
    }

    fn open(&mut self, role: Role, opening: usize) -> Wanted {
        let (origin, outer_waiting) = (self.origin(self.lexer.start), self.stacks.waiting.len());
        self.stacks.brackets.push(Bracket { role, opening, origin, count: 1, outer_waiting });
        Wanted::Operand
    }

    fn close(&mut self, closing: u8) -> Result<Wanted, SyntaxError> {
        self.reduce(u16::MAX)?;
        let (bracket, end) = (self.stacks.brackets.pop(), self.lexer.offset);
        let Some(Bracket { role, opening, origin, count, .. }) = bracket else {
            return Err(blame::wrong_bracket(&self.lexer, None));
        };
        if matches!(role, Role::Arguments(_) | Role::List | Role::ListTail) {
            self.check_argument()?;
        }
        let shape = match (role, closing) {
            (Role::Group, b')') => {
                let storage = &mut *self.lexer.storage;
                storage.groups.push((storage.nodes.len() - 1, Span::new(opening, end)));
                self.operand = Operand { origin, end, priority: 0 };
                return Ok(Wanted::Operator);
            }
            (Role::Arguments(name), b')') => match self.lexer.storage.text(self.lexer.text, name) {
                "[|]" if count == 2 => Shape::List { length: 1, has_tail: true },
                "." if count == 2 && self.lexer.options.dotlists => {
                    Shape::List { length: 1, has_tail: true }
                }
                _ => Shape::Compound { name, arity: count },
            },
            (Role::List, b']') => Shape::List { length: count, has_tail: false },
            (Role::ListTail, b']') => Shape::List { length: count, has_tail: true },
            (Role::Braces, b'}') => Shape::Compound { name: Text::Fixed("{}"), arity: 1 },
            (Role::Dict, b'}') => {
                dicts::check_keys(&self.lexer, count)?;
                Shape::Compound { name: Text::Fixed(DICT), arity: 1 + 2 * count }
            }
            _ => return Err(blame::wrong_bracket(&self.lexer, Some(opening))),
        };
        self.complete(shape, origin, end, 0);
        Ok(Wanted::Operator)
    }

    #[inline]
    fn leaf(&mut self, shape: Shape, span: Span) -> Wanted {
        self.complete(shape, self.origin(span.start), span.end, 0);
        Wanted::Operator
    }

    #[inline]
    fn complete(&mut self, shape: Shape, origin: Origin, end: usize, priority: u16) {
        let span = Span::new(origin.offset, end);
        self.lexer.storage.nodes.push(StoredNode { shape, span, first: origin.node });
        self.operand = Operand { origin, end, priority };
    }

    #[inline]
    fn origin(&self, offset: usize) -> Origin {
        Origin { offset, node: self.lexer.storage.nodes.len() }
    }

    fn operand_span(&self) -> Span {
        Span::new(self.operand.origin.offset, self.operand.end)
    }

    fn clash(&self, operator: Span) -> SyntaxError {
        blame::clash(self.lexer.text, operator, self.operand_span())
    }

    fn missing_operand(&self, token: Token) -> SyntaxError {
        blame::missing_operand(
            &self.lexer,
            token,
            self.innermost_waiting().map(|waiting| waiting.span),
        )
    }
}
