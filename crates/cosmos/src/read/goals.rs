//! Reading goals and definitions.

use super::lexer::Class;
use super::tree::*;
use super::{Parser, joined};
use crate::error::{Error, Result};
use knave_syntax::Span;

const MODES: &[&str] = &["In", "Out", "InOut"];
const DETERMINISM_WORDS: &[&str] = &["det", "semidet", "multi", "nondet"];

/// What may follow a bracket that closes part of an expression, and never one that closes a goal.
const AFTER_OPERAND: &[&str] =
    &["=", "!=", "<", "<=", ">", ">=", "in", "+", "-", "*", "/", "%", ".", "(", "["];

pub fn kind_named(word: &str) -> Option<Kind> {
    match word {
        "rel" => Some(Kind::Relation),
        "fun" | "function" | "void" => Some(Kind::Function),
        "bool" => Some(Kind::Bool),
        _ => None,
    }
}

impl<'a> Parser<'a> {
    pub(super) fn goal(&mut self) -> Result<Goal<'a>> {
        self.connected("or", GoalKind::Any, |parser| {
            parser.connected("and", GoalKind::All, Parser::unary)
        })
    }

    fn connected(
        &mut self,
        connective: &str,
        join: fn(Vec<Goal<'a>>) -> GoalKind<'a>,
        read: fn(&mut Self) -> Result<Goal<'a>>,
    ) -> Result<Goal<'a>> {
        let start = self.upcoming().span;
        let mut goals = vec![read(self)?];
        while self.accept(connective) {
            goals.push(read(self)?);
        }
        Ok(joined(goals, join, self.since(start)))
    }

    fn unary(&mut self) -> Result<Goal<'a>> {
        self.nested(|parser| {
            let is_definition = kind_named(parser.peek(0)).is_some();
            match parser.peek(0) {
                "(" if parser.bracket_holds_goal() => parser.bracketed_goal(),
                _ if is_definition && parser.peek(1) == "(" => parser.simple_goal(),
                _ if parser.peek_class(0) == Class::Keyword => parser.keyword_goal(),
                _ if parser.starts_type() => parser.typed_goal(),
                "functor" if parser.peek(1) == "(" => parser.functor_declaration(),
                _ => parser.simple_goal(),
            }
        })
    }

    fn bracket_holds_goal(&self) -> bool {
        let after = self.on_line(self.upcoming().partner + 1);
        !after.is_some_and(|token| AFTER_OPERAND.contains(&token.text))
    }

    fn bracketed_goal(&mut self) -> Result<Goal<'a>> {
        self.expect("(")?;
        let goal = self.goal()?;
        self.expect(")").map(|()| goal)
    }

    fn keyword_goal(&mut self) -> Result<Goal<'a>> {
        let keyword = self.word()?;
        let start = keyword.span;
        if let Some(kind) = kind_named(keyword.text) {
            let name = self.name()?;
            let definition = self.definition(kind, start)?;
            return Ok(Goal { span: definition.header, kind: GoalKind::Define(name, definition) });
        }
        let kind = match keyword.text {
            "true" => GoalKind::True,
            "false" | "fail" => GoalKind::Fail,
            "cut" => GoalKind::Cut,
            "not" => GoalKind::Not(self.unary()?.into()),
            "unsafeNot" => GoalKind::UnsafeNot(self.unary()?.into()),
            "once" => GoalKind::Once(self.unary()?.into()),
            "assert" => self.assertion()?,
            "case" | "cond" => self.cases()?,
            "if" => return self.conditional(Sort::If, start),
            "when" => return self.conditional(Sort::When, start),
            "choose" => return self.conditional(Sort::Choose, start),
            "soft_if" => return self.conditional(Sort::SoftIf, start),
            "while" => {
                let (test, span) = (self.bracketed_goal()?, self.since(start));
                return Ok(Goal { kind: GoalKind::While([test, self.body()?].into()), span });
            }
            "for" if !self.starts_iteration() => return self.counted_loop(start),
            "for" => return self.iteration(GoalKind::Every, start),
            "some" => return self.iteration(GoalKind::Some, start),
            "init" => {
                let name = self.name()?;
                self.expect("=")?;
                GoalKind::Init(name, self.expression()?)
            }
            "next" => self.next()?,
            word @ ("else" | "elseif") => {
                let error = Error::new(start, format!("this `{word}` belongs to no `if`"));
                return Err(error.help("it must be level with its `if`, straight after the body"));
            }
            word => {
                let error = Error::new(start, format!("expected a goal, found `{word}`"));
                return Err(error.help("to carry a line on, end it with `and` or `or`"));
            }
        };
        Ok(Goal { kind, span: self.since(start) })
    }

    fn assertion(&mut self) -> Result<GoalKind<'a>> {
        if !(self.peek(0) == "(" && self.bracket_holds_goal()) {
            return Ok(GoalKind::Assert(self.unary()?.into(), None));
        }
        self.advance();
        let goal = self.goal()?;
        let message = self.accept(",").then(|| self.expression()).transpose()?;
        self.expect(")").map(|()| GoalKind::Assert(goal.into(), message))
    }

    fn cases(&mut self) -> Result<GoalKind<'a>> {
        let (mut cases, owns_level) = (vec![self.body()?], !self.company.has_header);
        while ["case", "cond"].iter().any(|word| self.accept_sibling(word, owns_level)) {
            cases.push(self.body()?);
        }
        Ok(GoalKind::Any(cases))
    }

    fn conditional(&mut self, sort: Sort, start: Span) -> Result<Goal<'a>> {
        let (condition, span) = (self.bracketed_goal()?, self.since(start));
        let is_inner = std::mem::replace(&mut self.company.has_conditional, true);
        let then = self.body()?;
        self.company.has_conditional = is_inner;
        let next = self.upcoming().span;
        let otherwise = if self.accept_sibling("elseif", !is_inner) {
            self.nested(|parser| parser.conditional(sort, next))?
        } else if self.accept_sibling("else", !is_inner) {
            self.body()?
        } else {
            Goal { kind: GoalKind::True, span }
        };
        Ok(Goal { kind: GoalKind::Conditional(sort, [condition, then, otherwise].into()), span })
    }

    fn starts_iteration(&self) -> bool {
        self.peek(2) == "in" || self.peek(2) == "," && self.peek(4) == "in"
    }

    fn iteration(
        &mut self,
        quantify: fn(Box<Iteration<'a>>) -> GoalKind<'a>,
        start: Span,
    ) -> Result<Goal<'a>> {
        self.expect("(")?;
        let first = self.name()?;
        let (key, value) =
            if self.accept(",") { (Some(first), self.name()?) } else { (None, first) };
        self.expect("in")?;
        let collection = self.expression()?;
        self.expect(")")?;
        let span = self.since(start);
        Ok(Goal {
            kind: quantify(Iteration { key, value, collection, body: self.body()? }.into()),
            span,
        })
    }

    /// `for(First; Test; Step) Body` is `First and while(Test) Body and Step`.
    fn counted_loop(&mut self, start: Span) -> Result<Goal<'a>> {
        self.expect("(")?;
        let first = self.goal()?;
        self.expect(";")?;
        let test = self.goal()?;
        self.expect(";")?;
        let step = self.goal()?;
        self.accept(";");
        self.expect(")")?;
        let span = self.since(start);
        let body = Goal { kind: GoalKind::All(vec![self.body()?, step]), span };
        let repeated = Goal { kind: GoalKind::While([test, body].into()), span };
        Ok(Goal { kind: GoalKind::All(vec![first, repeated]), span })
    }

    fn next(&mut self) -> Result<GoalKind<'a>> {
        let name = self.name()?;
        if !self.accept("+=") {
            self.expect("=")?;
            return Ok(GoalKind::Next(name, self.expression()?));
        }
        let operands = [Expression::named(name), self.expression()?];
        let kind = ExpressionKind::Operation(Operator::Add, operands.into());
        Ok(GoalKind::Next(name, Expression { kind, span: self.since(name.span) }))
    }

    fn functor_declaration(&mut self) -> Result<Goal<'a>> {
        let start = self.advance().span;
        self.expect("(")?;
        let name = self.name()?;
        if self.accept(",") {
            self.name()?;
            while self.peek_class(0) == Class::Name {
                self.advance();
            }
        }
        self.expect(")")?;
        Ok(Goal { kind: GoalKind::Functor(name), span: self.since(start) })
    }

    fn starts_type(&self) -> bool {
        self.peek_class(0) == Class::Name
            && (self.peek_class(1) == Class::Name || kind_named(self.peek(1)).is_some())
    }

    /// A name, and the first of the type words before it that is not a mode.
    fn typed_name(&mut self) -> Result<(Name<'a>, Option<Name<'a>>)> {
        let mut words = vec![self.name()?];
        while self.peek_class(0) == Class::Name {
            words.push(self.name()?);
        }
        let is_left_out = |(position, word): &(usize, &Name)| match position {
            0 => {
                ["class", "protocol", "meta"].contains(&word.text)
                    || DETERMINISM_WORDS.contains(&word.text)
            }
            _ => word.text == "is",
        };
        if let Some((_, word)) = words.iter().enumerate().find(is_left_out) {
            return Err(Error::unsupported(word.span, format!("`{}`", word.text)));
        }
        let name = words.remove(words.len() - 1);
        Ok((name, words.into_iter().find(|word| !MODES.contains(&word.text))))
    }

    /// `Type name = value` is `name = value and Type name`.
    fn typed_goal(&mut self) -> Result<Goal<'a>> {
        let start = self.upcoming().span;
        let (name, declared) = self.typed_name()?;
        let value = self.accept("=").then(|| self.expression()).transpose()?;
        let span = self.since(start);
        let equation =
            value.map(|it| GoalKind::Compare(Comparison::Equal, Expression::named(name), it));
        let kinds = equation.into_iter().chain([GoalKind::Typed(name, declared)]);
        Ok(joined(kinds.map(|kind| Goal { kind, span }).collect(), GoalKind::All, span))
    }

    /// A comparison or a call.
    fn simple_goal(&mut self) -> Result<Goal<'a>> {
        if self.peek_class(0) == Class::End {
            return Err(self.expected("a goal"));
        }
        let (start, left) = (self.upcoming().span, self.expression()?);
        let comparison = match self.peek(0) {
            "=" => Comparison::Equal,
            "!=" => Comparison::Unequal,
            "<" => Comparison::Less,
            "<=" => Comparison::AtMost,
            ">" => Comparison::Greater,
            ">=" => Comparison::AtLeast,
            _ => return self.goal_without_comparison(left, start),
        };
        self.advance();
        let kind = GoalKind::Compare(comparison, left, self.expression()?);
        Ok(Goal { kind, span: self.since(start) })
    }

    fn goal_without_comparison(&mut self, left: Expression<'a>, start: Span) -> Result<Goal<'a>> {
        let next = self.upcoming().span;
        let kind = match (self.peek(0), left.kind) {
            ("in", kind) => {
                self.advance();
                GoalKind::In(Expression { kind, span: left.span }, self.expression()?)
            }
            ("is", _) => return Err(Error::unsupported(next, "`is`")),
            ("+=", _) => {
                let error = Error::new(next, "a variable cannot change");
                return Err(error.help("in a loop, `next x+=1` gives it a value for the next pass"));
            }
            (_, ExpressionKind::Call(callee, arguments)) => GoalKind::Call(callee, arguments),
            _ => {
                let error = Error::new(left.span, "this is a value, where a goal is needed");
                return Err(
                    error.help("a goal is a call such as `f(x)`, or a comparison such as `x=1`")
                );
            }
        };
        Ok(Goal { kind, span: self.since(start) })
    }

    /// The parameters and body of a definition that began at `start`.
    pub(super) fn definition(&mut self, kind: Kind, start: Span) -> Result<Definition<'a>> {
        self.expect("(")?;
        let parameters = self.separated(")", |parser| {
            if !parser.starts_type() {
                return Ok(Parameter { pattern: parser.expression()?, declared: None });
            }
            let (name, declared) = parser.typed_name()?;
            Ok(Parameter { pattern: Expression::named(name), declared })
        })?;
        let header = self.since(start);
        if DETERMINISM_WORDS.contains(&self.peek(0)) && self.peek_class(1) == Class::End {
            return Err(Error::unsupported(self.upcoming().span, format!("`{}`", self.peek(0))));
        }
        let earlier = self.called.len();
        let body = self.body()?.into();
        Ok(Definition { kind, parameters, body, header, called: self.called[earlier..].to_vec() })
    }
}
