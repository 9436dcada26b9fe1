//! Reading expressions.

use super::Parser;
use super::goals::kind_named;
use super::lexer::{Class, unquoted};
use super::tree::{Expression, ExpressionKind, Name, Operator};
use crate::error::{Error, Result};

/// The operators of each level, from the loosest.
const LEVELS: &[&[(&str, Operator)]] = &[
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Modulo)],
];

impl<'a> Parser<'a> {
    pub(super) fn expression(&mut self) -> Result<Expression<'a>> {
        self.nested(|parser| parser.operations(LEVELS))
    }

    fn operations(&mut self, levels: &[&[(&str, Operator)]]) -> Result<Expression<'a>> {
        let [operators, tighter @ ..] = levels else { return self.nested(Parser::prefixed) };
        let start = self.upcoming().span;
        let mut left = self.operations(tighter)?;
        while let Some(&(_, operator)) = operators.iter().find(|it| it.0 == self.peek(0)) {
            self.advance();
            let kind =
                ExpressionKind::Operation(operator, [left, self.operations(tighter)?].into());
            left = Expression { kind, span: self.since(start) };
            self.grow()?;
        }
        Ok(left)
    }

    fn prefixed(&mut self) -> Result<Expression<'a>> {
        let apply = match self.peek(0) {
            "-" => ExpressionKind::Negate,
            "#" => ExpressionKind::Size,
            _ => return self.suffixed(),
        };
        let start = self.advance().span;
        let kind = apply(self.nested(Parser::prefixed)?.into());
        Ok(Expression { kind, span: self.since(start) })
    }

    fn suffixed(&mut self) -> Result<Expression<'a>> {
        let start = self.upcoming().span;
        let mut whole = self.primary()?;
        match (whole.as_name(), self.peek(0)) {
            (Some(name), "(" | ".") => self.called.push(name.text),
            (Some(name), _) => *self.mentions.entry(name.text).or_default() += 1,
            _ => {}
        }
        loop {
            let kind = if self.accept("(") {
                ExpressionKind::Call(whole.into(), self.separated(")", Parser::expression)?)
            } else if self.accept("[") {
                let key = self.expression()?;
                self.expect("]")?;
                ExpressionKind::Index([whole, key].into())
            } else if self.accept(".") {
                let field = self.word()?;
                if self.accept(":") {
                    ExpressionKind::Replace([whole, self.expression()?].into(), field)
                } else {
                    ExpressionKind::Field(whole.into(), field)
                }
            } else {
                return Ok(whole);
            };
            whole = Expression { kind, span: self.since(start) };
            self.grow()?;
        }
    }

    fn primary(&mut self) -> Result<Expression<'a>> {
        let (start, text) = (self.upcoming().span, self.peek(0));
        let kind = match self.peek_class(0) {
            Class::Number => ExpressionKind::Number(self.advance().text),
            Class::Text => ExpressionKind::Text(unquoted(self.advance().text)),
            Class::Name if self.peek(1) == "::" => self.foreign_name()?,
            Class::Name if text == "new" && self.peek_class(1) == Class::Name => {
                return Err(Error::unsupported(start, "`new`"));
            }
            Class::Name => ExpressionKind::Name(self.advance().text),
            _ if self.accept("(") => {
                let inner = self.expression()?;
                return self.expect(")").map(|()| inner);
            }
            _ if self.accept(":") => ExpressionKind::Functor(self.name()?.text),
            _ if self.accept("[") => self.list()?,
            _ if self.accept("{") => self.table()?,
            Class::Keyword if matches!(text, "true" | "false") => {
                let help = "`true` and `false` are goals; as data, use strings or functors";
                return Err(self.expected("a value").help(help));
            }
            _ => {
                let kind = kind_named(text).ok_or_else(|| self.expected("a value"))?;
                self.advance();
                ExpressionKind::Relation(self.definition(kind, start)?)
            }
        };
        Ok(Expression { kind, span: self.since(start) })
    }

    /// `pl::name`, or `pl::'#='` for a name that is no word.
    fn foreign_name(&mut self) -> Result<ExpressionKind<'a>> {
        let language = self.name()?;
        if !matches!(language.text, "pl" | "c") {
            let error = Error::unsupported(language.span, format!("`{}::`", language.text));
            return Err(error.help("`pl::name` calls Prolog"));
        }
        self.expect("::")?;
        Ok(ExpressionKind::Prolog(match self.peek_class(0) {
            Class::Text => unquoted(self.advance().text),
            _ => self.word()?.text.to_owned(),
        }))
    }

    /// Items with commas between them, and then a closing bracket.
    pub(super) fn separated<T>(
        &mut self,
        closing: &str,
        read: fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let items = self.until(closing, read)?;
        self.close(closing).map(|()| items)
    }

    fn until<T>(&mut self, closing: &str, read: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while items.is_empty() && self.peek(0) != closing || !items.is_empty() && self.accept(",") {
            items.push(read(self)?);
        }
        Ok(items)
    }

    fn close(&mut self, closing: &str) -> Result<()> {
        self.expect(closing).map_err(|_| self.expected(&format!("`,` or `{closing}`")))
    }

    fn list(&mut self) -> Result<ExpressionKind<'a>> {
        let items = self.until("]", Parser::expression)?;
        let tail = self.accept("|").then(|| self.expression()).transpose()?;
        self.close("]").map(|()| ExpressionKind::List(items, tail.map(Box::new)))
    }

    fn table(&mut self) -> Result<ExpressionKind<'a>> {
        let (outer, mut entries) = (self.indentation, Vec::new());
        let company = std::mem::take(&mut self.company);
        loop {
            self.open_line();
            if self.accept("}") {
                (self.indentation, self.company) = (outer, company);
                return Ok(ExpressionKind::Table(entries));
            }
            entries.push(self.entry()?);
            if self.upcoming().text == "," {
                self.open_line();
            }
            let is_closed = self.tokens[self.position - 1].text == ";";
            let is_last = matches!(self.peek(0), "" | "}");
            if !(self.accept(",") || self.accept("and") || is_last || is_closed) {
                return Err(self.expected("`,`, `}` or the end of the line"));
            }
        }
    }

    fn entry(&mut self) -> Result<(Option<Expression<'a>>, Expression<'a>)> {
        let key =
            |Name { text, span }| Expression { kind: ExpressionKind::Text(text.into()), span };
        if matches!(self.peek_class(0), Class::Name | Class::Keyword) && self.peek(1) == "=" {
            let name = self.word()?;
            self.advance();
            return Ok((Some(key(name)), self.expression()?));
        }
        if let Some(kind) = kind_named(self.peek(0)).filter(|_| self.peek(1) != "(") {
            let (start, name) = (self.advance().span, self.word()?);
            let definition = self.nested(|parser| parser.definition(kind, start))?;
            let (span, kind) = (definition.header, ExpressionKind::Relation(definition));
            return Ok((Some(key(name)), Expression { kind, span }));
        }
        let first = self.expression()?;
        Ok(if self.accept("=") { (Some(first), self.expression()?) } else { (None, first) })
    }
}
