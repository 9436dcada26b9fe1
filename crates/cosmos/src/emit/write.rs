//! Clauses to text, in the usual layout, noting where each goal comes from.

use super::predicates::Predicates;
use super::prolog::{Clause, Goal, each_term};
use super::source_map::SourceMap;
use crate::form::{Program, Role, RoutineId, Term, Variable};
use knave_syntax::{OperatorTable, Operators, quote_atom};
use rustc_hash::{FxHashMap, FxHashSet};

const WIDTH: usize = 100;
const STEP: usize = 4;
/// A construct with more goals than this is not tried on one line.
const MOST_ON_A_LINE: usize = 6;

/// The text and priority of the operators that are written as such.
fn infix(name: &str) -> Option<(&'static str, u16)> {
    const SPACED: &[(&str, u16)] = &[
        (" = ", 700),
        (" is ", 700),
        (" == ", 700),
        (" \\== ", 700),
        (" =:= ", 700),
        (" =\\= ", 700),
        (" < ", 700),
        (" =< ", 700),
        (" > ", 700),
        (" >= ", 700),
        (" + ", 500),
        (" - ", 500),
        (" * ", 400),
        ("/", 400),
        (" mod ", 400),
        (" div ", 400),
        (":", 200),
    ];
    SPACED.iter().copied().find(|(text, _)| text.trim() == name)
}

pub struct Writer<'a> {
    program: &'a Program,
    predicates: &'a Predicates,
    module: &'a str,
    source: &'a str,
    line_starts: Vec<usize>,
    operators: OperatorTable,
    text: String,
    map: SourceMap,
    /// What the variables of the current clause are called.
    names: FxHashMap<Variable, String>,
}

/// The branches of a construct, each with the arrow and the condition that it has.
type Arms<'a> = Vec<(Option<(&'a str, &'a [Goal])>, &'a [Goal])>;

fn arms(mut goal: &Goal) -> Arms<'_> {
    let mut arms = Vec::new();
    loop {
        match goal {
            Goal::If(arrow, [condition, then, otherwise]) => {
                arms.push((Some((*arrow, condition.as_slice())), then.as_slice()));
                match otherwise.as_slice() {
                    [next @ Goal::If(..)] => goal = next,
                    _ => break arms.push((None, otherwise)),
                }
            }
            Goal::Any(branches) => {
                break arms.extend(branches.iter().map(|it| (None, it.as_slice())));
            }
            _ => break,
        }
    }
    arms
}

impl<'a> Writer<'a> {
    pub fn new(
        program: &'a Program,
        predicates: &'a Predicates,
        module: &'a str,
        source: &'a str,
    ) -> Self {
        let line_starts =
            std::iter::once(0).chain(source.match_indices('\n').map(|it| it.0 + 1)).collect();
        let (text, map, names) = Default::default();
        Writer {
            program,
            predicates,
            module,
            source,
            line_starts,
            operators: OperatorTable::standard(),
            text,
            map,
            names,
        }
    }

    pub fn finish(self) -> (String, SourceMap) {
        (self.text, self.map)
    }

    pub fn directive(&mut self, goal: &Term) {
        self.text += ":- ";
        self.term(goal, 999);
        self.text += ".\n";
    }

    pub fn gap(&mut self) {
        self.text.push('\n');
    }

    pub fn comment(&mut self, words: &str) {
        self.text += &format!("\n% {words}\n");
    }

    /// Says where a routine comes from.
    pub fn introduce(&mut self, id: RoutineId) {
        let routine = &self.program.routines[id.0];
        if routine.role == Role::TopLevel {
            return self.comment("The top level.");
        }
        let line = self.line_starts.partition_point(|&start| start <= routine.span.start);
        let header: Vec<_> = self.source[routine.span.range()].split_whitespace().collect();
        self.comment(&format!("Line {line}: {}", header.join(" ")));
    }

    pub fn clause(&mut self, id: RoutineId, clause: &Clause) {
        if let Some(relation) = &self.program.routines[id.0].name {
            self.map.relations.insert(clause.name.clone(), relation.clone());
        }
        self.name_variables(clause);
        self.map.places.push((self.text.len(), clause.span));
        self.term(&super::prolog::callable(&clause.name, clause.parameters.clone()), 999);
        if !clause.body.is_empty() {
            self.text += " :-";
            self.new_line(STEP);
            self.body(&clause.body, Some(STEP));
        }
        self.text += ".\n";
    }

    /// A variable goes by its Cosmos name with a capital, or `_` if it occurs only once.
    fn name_variables(&mut self, clause: &Clause) {
        let mut occurrences = Vec::new();
        let mut note = |term: &Term| {
            term.walk(&mut |part| match part {
                Term::Variable(_) => occurrences.push(part.clone()),
                Term::Relation(id) | Term::Closure(id) => {
                    occurrences.extend_from_slice(&self.predicates.0[id.0].1)
                }
                _ => {}
            });
        };
        clause.parameters.iter().for_each(&mut note);
        each_term(&clause.body, &mut note);
        let variables = occurrences.iter().filter_map(|term| match term {
            Term::Variable(variable) => Some(*variable),
            _ => None,
        });
        let mut counts = FxHashMap::<_, usize>::default();
        variables.clone().for_each(|variable| *counts.entry(variable).or_default() += 1);
        let (mut taken, mut numbers) = (FxHashSet::default(), FxHashMap::<_, usize>::default());
        self.names.clear();
        for variable in variables.filter(|variable| counts[variable] > 1) {
            self.names.entry(variable).or_insert_with(|| {
                let stem = capitalised(&self.program.variables[variable.0].name);
                let (number, mut name) = (numbers.entry(stem.clone()).or_default(), stem.clone());
                while !taken.insert(name.clone()) {
                    *number += 1;
                    name = format!("{stem}{number}");
                }
                name
            });
        }
    }

    fn new_line(&mut self, column: usize) {
        self.text.push('\n');
        self.text.extend(std::iter::repeat_n(' ', column));
    }

    /// Goes on at a column of the next line or, given none, after a space.
    fn separate(&mut self, column: Option<usize>) {
        match column {
            Some(column) => self.new_line(column),
            None => self.text.push(' '),
        }
    }

    fn body(&mut self, goals: &[Goal], column: Option<usize>) {
        if goals.is_empty() {
            self.text += "true";
        }
        for (position, goal) in goals.iter().enumerate() {
            if position > 0 {
                self.text.push(',');
                self.separate(column);
            }
            if column.is_none() || !self.fits_on_line(goal) {
                self.goal(goal, column);
            }
        }
    }

    /// Writes a goal on the rest of the line, if it is small and there is room.
    fn fits_on_line(&mut self, goal: &Goal) -> bool {
        let (start, places, mut count) = (self.text.len(), self.map.places.len(), 0);
        each_term(std::slice::from_ref(goal), &mut |_| count += 1);
        if count > MOST_ON_A_LINE {
            return false;
        }
        self.goal(goal, None);
        let width = self.text.len() - self.text[..start].rfind('\n').unwrap_or(0);
        if width >= WIDTH {
            self.text.truncate(start);
            self.map.places.truncate(places);
        }
        width < WIDTH
    }

    fn goal(&mut self, goal: &Goal, column: Option<usize>) {
        match goal {
            Goal::Simple(term, span, _) => {
                self.map.places.push((self.text.len(), *span));
                self.term(term, 999);
            }
            Goal::Not(body) if matches!(body[..], [Goal::Simple(..)]) => {
                self.text += "\\+ ";
                self.body(body, None);
            }
            Goal::Not(body) => {
                self.text += "\\+ ";
                self.construct(vec![(None, body)], column.map(|column| column + 3));
            }
            _ => self.construct(arms(goal), column),
        }
    }

    fn construct(&mut self, arms: Arms, column: Option<usize>) {
        let inner = column.map(|column| column + STEP);
        let mark = |this: &mut Self, mark: &str| {
            let width = if column.is_some() { STEP } else { mark.len() + 1 };
            this.text += &format!("{mark:width$}");
        };
        for (position, (guard, body)) in arms.into_iter().enumerate() {
            mark(self, if position == 0 { "(" } else { ";" });
            if let Some((arrow, condition)) = guard {
                let is_short = condition.len() < 4
                    && condition.iter().all(|it| matches!(it, Goal::Simple(..)));
                self.body(condition, inner.filter(|_| !is_short));
                self.separate(column);
                mark(self, arrow);
            }
            self.body(body, inner);
            self.separate(column);
        }
        self.text.push(')');
    }

    fn term(&mut self, term: &Term, priority: u16) {
        match term {
            Term::Variable(variable) => {
                self.text += self.names.get(variable).map_or("_", String::as_str)
            }
            Term::Integer(digits) => self.text += digits,
            // This has no exponent, and having a fraction it has a point.
            Term::Float(value) => self.text += &value.to_string(),
            Term::Text(text) => self.quoted(text),
            Term::Atom(name) if self.operators.is_operator(name) => self.quoted(name),
            Term::Atom(name) => self.name(name),
            Term::List(items, tail) => {
                self.text.push('[');
                self.terms(items);
                if let Some(tail) = tail {
                    self.text.push('|');
                    self.term(tail, 999);
                }
                self.text.push(']');
            }
            Term::Compound(name, arguments) => self.compound(name, arguments, priority),
            &Term::Relation(id) => {
                let routine = &self.program.routines[id.0];
                let name = routine.name.as_deref().unwrap_or_default();
                self.term(
                    &Term::relation(name, Term::count(routine.arity), Term::Closure(id)),
                    priority,
                );
            }
            Term::Library(name, arities) => {
                let arities = match arities[..] {
                    [only] => Term::count(only),
                    _ => Term::list(arities.iter().copied().map(Term::count)),
                };
                let closure = Term::qualified("cosmos", Term::atom(name));
                self.term(&Term::relation(name, arities, closure), priority);
            }
            &Term::Closure(id) => {
                self.term(&Term::qualified(self.module, self.predicates.goal(id, &[])), priority)
            }
        }
    }

    fn compound(&mut self, name: &str, arguments: &[Term], priority: u16) {
        let (Some((operator, own)), [left, right]) = (infix(name), arguments) else {
            self.name(name);
            self.text.push('(');
            self.terms(arguments);
            return self.text.push(')');
        };
        self.text.extend((own > priority).then_some('('));
        self.term(left, if matches!(own, 400 | 500) { own } else { own - 1 });
        self.text += operator;
        self.term(right, own - 1);
        self.text.extend((own > priority).then_some(')'));
    }

    fn terms(&mut self, terms: &[Term]) {
        for (position, term) in terms.iter().enumerate() {
            if position > 0 {
                self.text.push(',');
                let line = &self.text[self.text.rfind('\n').map_or(0, |newline| newline + 1)..];
                self.separate((line.len() > WIDTH - 12).then_some(3 * STEP));
            }
            self.term(term, 999);
        }
    }

    /// Symbols are quoted too, so that they cannot run into their neighbours.
    fn name(&mut self, name: &str) {
        if name == "!" || name.starts_with(|first: char| first.is_ascii_lowercase()) {
            self.text += &quote_atom(name);
        } else {
            self.quoted(name);
        }
    }

    fn quoted(&mut self, text: &str) {
        match quote_atom(text) {
            std::borrow::Cow::Owned(quoted) => self.text += &quoted,
            bare => self.text += &format!("'{}'", bare.replace('\\', "\\\\")),
        }
    }
}

fn capitalised(name: &str) -> String {
    let name = name.trim_start_matches('_');
    match name.chars().next().filter(char::is_ascii_alphabetic) {
        Some(first) => format!("{}{}", first.to_ascii_uppercase(), &name[1..]),
        None => format!("V{name}"),
    }
}
