//! Expressions to terms, with the goals that compute their parts put first.

use super::Lowerer;
use super::names::{Meaning, Use};
use crate::error::{Error, Result};
use crate::form::{Comparison, Formula, Goal, Operator, Term, Variable};
use crate::read::tree::{Expression, ExpressionKind, Name};
use knave_syntax::Span;

/// The longest table with the keys 0, 1, 2... that is one flat term. A test checks that
/// cosmos/tables.pl agrees.
const LONGEST_ROW: usize = 128;

/// A whole value is an integer however it is written.
fn number(digits: &str, is_negative: bool, span: Span) -> Result<Term> {
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let whole = match digits.parse::<f64>() {
        _ if fraction.bytes().all(|digit| digit == b'0') => whole.to_owned(),
        Ok(value) if value.is_finite() && value.fract() == 0.0 => format!("{value:.0}"),
        Ok(value) if value.is_finite() => {
            return Ok(Term::Float(if is_negative { -value } else { value }));
        }
        _ => return Err(Error::new(span, "this number is too large to have a fraction")),
    };
    Ok(match whole.trim_start_matches('0') {
        "" => Term::count(0),
        digits => Term::Integer(format!("{}{digits}", if is_negative { "-" } else { "" })),
    })
}

impl<'a> Lowerer<'a> {
    pub(super) fn term(&mut self, expression: &'a Expression<'a>, usage: Use) -> Result<Term> {
        let meaning = self.denotation(expression, usage, None)?;
        Ok(self.value_of(meaning, expression.span))
    }

    pub(super) fn terms(&mut self, expressions: &'a [Expression<'a>]) -> Result<Vec<Term>> {
        expressions.iter().map(|expression| self.term(expression, Use::Value)).collect()
    }

    pub(super) fn value_of(&mut self, meaning: Meaning, span: Span) -> Term {
        match meaning {
            Meaning::Value(term) => term,
            Meaning::Module(name) => self.computed("standard", vec![Term::Atom(name)], None, span),
            Meaning::Functor(name) if name == "Cons" => Term::list([]),
            // With no arguments it is still a compound, and so differs from any string.
            Meaning::Functor(name) => Term::Compound(name, Vec::new()),
        }
    }

    /// What an expression stands for. If a goal computes it, that may use the unbound `result`.
    pub(super) fn denotation(
        &mut self,
        expression: &'a Expression<'a>,
        usage: Use,
        result: Option<Variable>,
    ) -> Result<Meaning> {
        let span = expression.span;
        Ok(Meaning::Value(match &expression.kind {
            ExpressionKind::Number(digits) => number(digits, false, span)?,
            ExpressionKind::Text(text) => Term::Text(text.clone()),
            &ExpressionKind::Name(text) => match self.meaning(Name { text, span }, usage)? {
                functor @ Meaning::Functor(_) if usage != Use::Operand => {
                    self.value_of(functor, span)
                }
                meaning => return Ok(meaning),
            },
            &ExpressionKind::Functor(name) => match Meaning::Functor(name.to_owned()) {
                functor if usage == Use::Operand => return Ok(functor),
                functor => self.value_of(functor, span),
            },
            ExpressionKind::Prolog(name) => self.prolog_value(name),
            ExpressionKind::List(items, tail) => {
                let items = self.terms(items)?;
                match tail.as_ref().map(|tail| self.term(tail, Use::Value)).transpose()? {
                    Some(tail) if items.is_empty() => tail,
                    tail => Term::List(items, tail.map(Box::new)),
                }
            }
            ExpressionKind::Table(entries) => self.table(entries, result, span)?,
            ExpressionKind::Relation(definition) => self.closure(definition, None, false)?,
            ExpressionKind::Call(callee, arguments) if self.quotient(expression).is_none() => {
                return self.call_as_value(callee, arguments, result, span);
            }
            ExpressionKind::Field(table, field) => {
                match self.denotation(table, Use::Operand, None)? {
                    Meaning::Module(module) => self.library_relation(&module, *field)?,
                    meaning => {
                        let arguments =
                            vec![self.value_of(meaning, span), Term::Text(field.text.into())];
                        self.computed("field", arguments, result, span)
                    }
                }
            }
            ExpressionKind::Replace(parts, field) => {
                let table = self.term(&parts[0], Use::Operand)?;
                let arguments =
                    vec![table, Term::Text(field.text.into()), self.term(&parts[1], Use::Value)?];
                self.computed("table.set", arguments, result, span)
            }
            ExpressionKind::Index(parts) => {
                let arguments = self.terms(parts.as_slice())?;
                self.computed("get", arguments, result, span)
            }
            ExpressionKind::Size(whole) => {
                let whole = self.term(whole, Use::Target)?;
                self.computed("size", vec![whole], result, span)
            }
            ExpressionKind::Call(..)
            | ExpressionKind::Negate(_)
            | ExpressionKind::Operation(..) => {
                let formula = self.formula(expression, usage)?;
                self.evaluated(formula, result)
            }
        }))
    }

    /// The value that a predicate of the run-time gives as one more argument.
    fn computed(
        &mut self,
        name: &str,
        mut arguments: Vec<Term>,
        result: Option<Variable>,
        span: Span,
    ) -> Term {
        let result = self.result(result);
        arguments.push(result.clone());
        self.goals.push(Goal::runtime(name, arguments, span));
        result
    }

    pub(super) fn result(&mut self, offered: Option<Variable>) -> Term {
        offered.map_or_else(|| self.temporary("value"), Term::Variable)
    }

    pub(super) fn formula(
        &mut self,
        expression: &'a Expression<'a>,
        usage: Use,
    ) -> Result<Formula> {
        let span = expression.span;
        let (operator, [left, right]) = match (&expression.kind, self.quotient(expression)) {
            (_, Some(operands)) => (Operator::Quotient, operands),
            (ExpressionKind::Operation(operator, operands), _) => (*operator, &**operands),
            (ExpressionKind::Negate(operand), _) => {
                if let ExpressionKind::Number(digits) = operand.kind {
                    return number(digits, true, span).map(Formula::Term);
                }
                let operands = [Formula::Term(Term::count(0)), self.operand(operand, Use::Target)?];
                return Ok(Formula::Operation(Operator::Subtract, operands.into(), span));
            }
            _ => return self.term(expression, usage).map(Formula::Term),
        };
        let operands = [self.operand(left, Use::Target)?, self.operand(right, Use::Target)?];
        Ok(Formula::Operation(operator, operands.into(), span))
    }

    /// The `a` and `b` of `int(a/b)`.
    fn quotient(&mut self, expression: &'a Expression<'a>) -> Option<&'a [Expression<'a>; 2]> {
        let ExpressionKind::Call(callee, arguments) = &expression.kind else { return None };
        let [Expression { kind: ExpressionKind::Operation(Operator::Divide, operands), .. }] =
            &arguments[..]
        else {
            return None;
        };
        callee
            .as_name()
            .is_some_and(|name| name.text == "int" && self.is_new(name))
            .then_some(operands)
    }

    pub(super) fn evaluated(&mut self, formula: Formula, result: Option<Variable>) -> Term {
        match formula {
            Formula::Term(term) => term,
            Formula::Operation(.., span) => {
                let result = self.result(result);
                let sides = [Formula::Term(result.clone()), formula];
                self.goals.push(Goal::test(Comparison::Equal, sides, span));
                result
            }
        }
    }

    fn table(
        &mut self,
        entries: &'a [(Option<Expression<'a>>, Expression<'a>)],
        result: Option<Variable>,
        span: Span,
    ) -> Result<Term> {
        let (mut keys, mut values, mut unkeyed) = (Vec::new(), Vec::new(), 0);
        for (key, value) in entries {
            keys.push(match key {
                Some(key) => self.term(key, Use::Value)?,
                None => Term::count(unkeyed),
            });
            unkeyed += usize::from(key.is_none());
            values.push(match (key, &value.kind) {
                (
                    Some(Expression { kind: ExpressionKind::Text(text), span }),
                    ExpressionKind::Relation(it),
                ) => self.closure(it, Some(Name { text, span: *span }), false)?,
                (Some(_), _) => self.term(value, Use::Relation)?,
                (None, _) => self.term(value, Use::Value)?,
            });
        }
        if unkeyed == entries.len() && (1..=LONGEST_ROW).contains(&unkeyed) {
            return Ok(Term::compound("$row", [Term::compound("values", values)]));
        }
        let pairs =
            keys.into_iter().zip(values).map(|(key, value)| Term::compound("-", [key, value]));
        Ok(self.computed("new_table", vec![Term::list(pairs)], result, span))
    }
}
