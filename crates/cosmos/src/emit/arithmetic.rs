//! Arithmetic and comparisons. Each has a fast path, which is Prolog's own arithmetic behind tests
//! that its operands are integers, and a slow one through the run-time, which can also wait, solve
//! backwards and join text.

use super::prolog::{Body, Goal};
use super::select::{POSSIBLE, Selector};
use crate::form::{Comparison, Formula, Operator, Term, Test};
use knave_syntax::Span;

/// An operator's function on integers, if it has one, and its predicate in the run-time.
fn spelling(operator: Operator) -> (Option<&'static str>, &'static str) {
    match operator {
        Operator::Add => (Some("+"), "add"),
        Operator::Subtract => (Some("-"), "subtract"),
        Operator::Multiply => (Some("*"), "multiply"),
        Operator::Divide => (None, "divide"),
        Operator::Modulo => (Some("mod"), "modulo"),
        Operator::Quotient => (Some("div"), "quotient"),
    }
}

/// A comparison's test on integers, and its predicate in the run-time.
fn comparing(comparison: Comparison) -> (&'static str, &'static str) {
    match comparison {
        Comparison::Equal => ("=:=", "equal"),
        Comparison::Unequal => ("=\\=", "unequal"),
        Comparison::Less => ("<", "less"),
        Comparison::AtMost => ("=<", "at_most"),
        Comparison::Greater => (">", "greater"),
        Comparison::AtLeast => (">=", "at_least"),
    }
}

/// The tests that a fast path needs.
struct Guards {
    goals: Body,
    tested: Vec<Term>,
    span: Span,
}

impl Guards {
    fn new(span: Span) -> Guards {
        Guards { goals: Vec::new(), tested: Vec::new(), span }
    }

    fn require(&mut self, class: &str, term: &Term) {
        if !self.tested.contains(term) {
            self.tested.push(term.clone());
            self.goals.push(Goal::primitive(class, [term.clone()], self.span));
        }
    }
}

impl Selector<'_> {
    pub fn test(&mut self, test: &Test, body: &mut Body) {
        let span = test.span;
        match (test.comparison, &test.sides) {
            (Comparison::Equal, [Formula::Term(left), Formula::Term(right)]) => {
                if self.is_integer(left) || self.is_integer(right) {
                    [left, right].into_iter().for_each(|side| self.learn(side));
                }
                body.push(Goal::primitive("=", [left.clone(), right.clone()], span));
            }
            (
                Comparison::Equal,
                [Formula::Term(result), formula] | [formula, Formula::Term(result)],
            ) if !self.is_integer(result) => {
                self.evaluate(formula, result, body);
            }
            _ => match self.fast_test(test) {
                Some((guards, fast)) if guards.is_empty() => body.push(fast),
                Some((guards, fast)) => {
                    body.push(Goal::if_else(guards, vec![fast], self.slow_test(test, false)))
                }
                None => body.extend(self.slow_test(test, true)),
            },
        }
    }

    /// A test as the condition of `->`. A guarded one is decided first, so as to need no choice point.
    pub fn committed_condition(&mut self, test: &Test, before: &mut Body) -> Body {
        let is_unification = test.comparison == Comparison::Equal
            && test.sides.iter().all(|side| matches!(side, Formula::Term(_)));
        let Some((guards, fast)) =
            self.fast_test(test).filter(|it| !it.0.is_empty() && !is_unification)
        else {
            let mut condition = Vec::new();
            self.test(test, &mut condition);
            return self.checked(condition, POSSIBLE);
        };
        let (truth, span) = (self.temporary("truth"), test.span);
        let slow = self.slow_test(test, false);
        let [fast, slow] =
            [vec![fast], self.checked(slow, POSSIBLE)].map(|it| vec![outcome(it, &truth, span)]);
        before.push(Goal::if_else(guards, fast, slow));
        is_true(truth, span)
    }

    /// A test that, while it could go either way, goes both.
    pub fn logical_condition(&mut self, test: &Test, before: &mut Body) -> Body {
        let (fast, span) = (self.fast_test(test), test.span);
        if let Some((_, fast)) = fast.clone().filter(|(guards, _)| guards.is_empty()) {
            return vec![fast];
        }
        let (truth, mut slow) = (self.temporary("truth"), Vec::new());
        let [left, right] =
            test.sides.each_ref().map(|it| self.operand(it, fast.is_none(), &mut slow));
        let comparison = Term::atom(comparing(test.comparison).1);
        slow.push(Goal::runtime("decide", [comparison, left, right, truth.clone()], span));
        match fast {
            Some((guards, fast)) => {
                before.push(Goal::if_else(guards, vec![outcome(vec![fast], &truth, span)], slow))
            }
            None => before.extend(slow),
        }
        is_true(truth, span)
    }

    /// Guards, and a goal that binds nothing and that decides the test if they hold.
    fn fast_test(&self, &Test { comparison, ref sides, span }: &Test) -> Option<(Body, Goal)> {
        let mut guards = Guards::new(span);
        let (name, operands) = match (comparison, sides) {
            (
                Comparison::Equal | Comparison::Unequal,
                [Formula::Term(left), Formula::Term(right)],
            ) => {
                for side in [left, right].into_iter().filter(|side| !self.is_integer(side)) {
                    match side {
                        Term::Variable(_) => guards.require("atomic", side),
                        Term::Text(_) | Term::Atom(_) | Term::Float(_) => {}
                        _ => return None,
                    }
                }
                (
                    if comparison == Comparison::Equal { "==" } else { "\\==" },
                    [left.clone(), right.clone()],
                )
            }
            (_, [left, right]) => (
                comparing(comparison).0,
                [self.fast(left, &mut guards)?, self.fast(right, &mut guards)?],
            ),
        };
        Some((guards.goals, Goal::primitive(name, operands, span)))
    }

    fn slow_test(&mut self, test: &Test, may_be_fast: bool) -> Body {
        let mut body = Vec::new();
        let sides = test.sides.each_ref().map(|side| self.operand(side, may_be_fast, &mut body));
        body.push(match test.comparison {
            Comparison::Equal => Goal::primitive("=", sides, test.span),
            comparison => Goal::runtime(comparing(comparison).1, sides, test.span),
        });
        body
    }

    /// A formula as Prolog arithmetic, if it can be that once some guards hold.
    fn fast(&self, formula: &Formula, guards: &mut Guards) -> Option<Term> {
        match formula {
            Formula::Term(term) if self.is_integer(term) => Some(term.clone()),
            Formula::Term(variable @ Term::Variable(_)) => {
                guards.require("integer", variable);
                Some(variable.clone())
            }
            Formula::Term(_) => None,
            Formula::Operation(operator, operands, span) => {
                let function = spelling(*operator).0?;
                let (left, right) =
                    (self.fast(&operands[0], guards)?, self.fast(&operands[1], guards)?);
                // Division by zero is left to the run-time, to word.
                let divides = matches!(operator, Operator::Modulo | Operator::Quotient);
                match &right {
                    Term::Integer(digits) if digits != "0" => {}
                    Term::Compound(..) if divides && is_large(&right) => return None,
                    _ if divides => guards.goals.push(Goal::primitive(
                        "=\\=",
                        [right.clone(), Term::count(0)],
                        *span,
                    )),
                    _ => {}
                }
                Some(Term::compound(function, [left, right]))
            }
        }
    }

    fn evaluate(&mut self, formula: &Formula, result: &Term, body: &mut Body) {
        let Formula::Operation(.., span) = *formula else {
            unreachable!("a term needs no evaluating")
        };
        let mut guards = Guards::new(span);
        let Some(expression) = self.fast(formula, &mut guards) else {
            return self.slowly(formula, result, true, body);
        };
        let fast = Goal::primitive("is", [result.clone(), expression], span);
        if guards.goals.is_empty() {
            self.learn(result);
            return body.push(fast);
        }
        let mut slow = Vec::new();
        self.slowly(formula, result, false, &mut slow);
        body.push(Goal::if_else(guards.goals, vec![fast], slow));
    }

    fn slowly(&mut self, formula: &Formula, result: &Term, may_be_fast: bool, body: &mut Body) {
        let Formula::Operation(operator, operands, span) = formula else { return };
        let [left, right] = operands.each_ref().map(|it| self.operand(it, may_be_fast, body));
        body.push(Goal::runtime(spelling(*operator).1, [left, right, result.clone()], *span));
    }

    /// A formula's value. Inside a slow path, the parts do not get fast paths of their own.
    fn operand(&mut self, formula: &Formula, may_be_fast: bool, body: &mut Body) -> Term {
        if let Formula::Term(term) = formula {
            return term.clone();
        }
        let value = self.temporary("value");
        match may_be_fast {
            true => self.evaluate(formula, &value, body),
            false => self.slowly(formula, &value, false, body),
        }
        value
    }
}

/// Whether a divisor is too much to work out twice.
fn is_large(term: &Term) -> bool {
    let mut size = 0;
    term.walk(&mut |_| size += 1);
    size > 5
}

fn outcome(condition: Body, truth: &Term, span: Span) -> Goal {
    let set = |value| vec![Goal::primitive("=", [truth.clone(), Term::atom(value)], span)];
    Goal::if_else(condition, set("true"), set("false"))
}

fn is_true(truth: Term, span: Span) -> Body {
    vec![Goal::primitive("==", [truth, Term::atom("true")], span)]
}
