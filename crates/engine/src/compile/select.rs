//! Clause selection: a tree of switches that narrows a procedure's clauses, and at each leaf a
//! chain of choice instructions through those that are left.
//!
//! A switch looks at any argument, at an argument of a compound that an earlier switch has found,
//! or at how two integers compare where clauses open with a comparison. It only ever rules out
//! clauses that would fail before having any effect, and the clauses still make their own checks.

use super::allocate::SCRATCH;
use super::form::{Expression, Form, Goal, Pattern, Test};
use crate::arithmetic::Orders;
use crate::machine::code::{Assembler, Label};
use crate::machine::instructions::*;
use crate::term::{Cell, Functor, Key, class, tag};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// How many switches one call may pass.
const DEEPEST: usize = 6;
/// How many of a compound's arguments are worth looking at.
const WIDEST: usize = 3;

/// What a clause demands of a call before it does anything else.
struct Demands<'a> {
    /// For each argument, a term that it must unify with.
    patterns: Vec<&'a Pattern>,
    /// An argument, and the classes that it must be in.
    classes: Option<(usize, u64)>,
    comparison: Option<(Comparison, Orders)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Comparison {
    Arguments(usize, usize),
    WithConstant(usize, Cell),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    Argument(usize),
    /// An argument of the compound that is in an argument.
    Inside(usize, Functor, usize),
    Order(Comparison),
}

/// A point in the tree: the clauses still possible, and the questions that could tell them apart.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Node {
    clauses: Vec<usize>,
    questions: Vec<Question>,
    depth: usize,
}

#[derive(Clone)]
pub enum KeySwitch {
    Key { argument: Register, cases: Vec<(Key, Label)>, other: Label, unbound: Label },
    Order { comparison: ComparedValues, outcomes: [Label; 4] },
}

#[derive(Clone, Copy)]
pub struct ComparedValues(Comparison);

impl<'a> Demands<'a> {
    fn of(form: &'a Form) -> Self {
        let mut demands =
            Demands { patterns: form.arguments.iter().collect(), classes: None, comparison: None };
        let position = |pattern: &Pattern| {
            let &Pattern::Variable(wanted) = pattern else { return None };
            form.arguments
                .iter()
                .position(|argument| matches!(argument, Pattern::Variable(it) if *it == wanted))
        };
        for goal in form.body.conjuncts() {
            match goal {
                Goal::Unify(left, right) => {
                    for (variable, term) in [(left, right), (right, left)] {
                        if let Some(argument) = position(variable).filter(|_| term.key().is_some())
                        {
                            demands.patterns[argument] = term;
                        }
                    }
                    continue;
                }
                Goal::Test(Test::InClass(classes, term)) => {
                    demands.classes = position(term).map(|at| (at, *classes))
                }
                Goal::Test(Test::Numerically(
                    orders,
                    Expression::Term(left),
                    Expression::Term(right),
                )) => {
                    let with = |argument, constant: Cell| {
                        constant
                            .has_tag(tag::INT)
                            .then_some(Comparison::WithConstant(argument, constant))
                    };
                    demands.comparison = match (position(left), position(right), left, right) {
                        (Some(one), Some(other), ..) if one < other => {
                            Some((Comparison::Arguments(one, other), *orders))
                        }
                        (Some(one), Some(other), ..) => {
                            Some((Comparison::Arguments(other, one), orders.mirrored()))
                        }
                        (Some(one), _, _, &Pattern::Constant(constant)) => {
                            with(one, constant).zip(Some(*orders))
                        }
                        (_, Some(one), &Pattern::Constant(constant), _) => {
                            with(one, constant).zip(Some(orders.mirrored()))
                        }
                        _ => None,
                    };
                }
                _ => {}
            }
            break;
        }
        demands
    }

    fn key(&self, question: Question) -> Option<Key> {
        match question {
            Question::Argument(argument) => self.patterns[argument].key(),
            Question::Inside(argument, _, position) => match self.patterns[argument] {
                Pattern::Compound(_, arguments) => arguments[position].key(),
                _ => None,
            },
            Question::Order(_) => None,
        }
    }

    /// Whether the clause may take a bound term that has this key, or a key that no clause names.
    fn admits(&self, question: Question, key: Option<Key>) -> bool {
        let classes =
            self.classes.filter(|&(argument, _)| question == Question::Argument(argument));
        let fits = classes.is_none_or(|(_, classes)| match key {
            Some(key) if key.is_functor() => classes & class::COMPOUND != 0,
            Some(key) if Cell(key.0).is_immediate() => Cell(key.0).is_in(classes),
            _ => classes & class::NONVAR != 0,
        });
        fits && self.key(question).is_none_or(|own| Some(own) == key)
    }

    fn allows(&self, comparison: Comparison, order: Orders) -> bool {
        match (self.comparison, comparison) {
            (Some((own, orders)), _) if own == comparison => orders.0 & order.0 != 0,
            _ => true,
        }
    }
}

struct Selector<'a> {
    code: &'a mut Assembler,
    demands: Vec<Demands<'a>>,
    clauses: &'a [Label],
    fail: Label,
    arity: usize,
    known: FxHashMap<Node, Label>,
    pending: VecDeque<(Node, Label)>,
    /// How many more clause mentions the tree may have before it stops branching.
    allowance: isize,
}

/// Emits the code that picks among the clauses. Returns its first switch, if that is short enough
/// to repeat in a recursive call.
pub fn emit_selection(
    code: &mut Assembler,
    forms: &[Form],
    clauses: &[Label],
    fail: Label,
    optimise: bool,
) -> Option<KeySwitch> {
    let demands: Vec<_> = forms.iter().map(Demands::of).collect();
    let arity = forms[0].arguments.len();
    let mut questions: Vec<_> = (0..arity).map(Question::Argument).collect();
    for (comparison, _) in demands.iter().filter_map(|it| it.comparison) {
        if !questions.contains(&Question::Order(comparison)) {
            questions.push(Question::Order(comparison));
        }
    }
    // With optimisations off, arguments are still indexed: programs count on that to leave no
    // choice point.
    questions.truncate(if optimise { usize::MAX } else { arity });
    let allowance = 256 + 24 * forms.len() as isize;
    let (known, pending) = Default::default();
    let mut selector = Selector { code, demands, clauses, fail, arity, known, pending, allowance };
    selector.label(Node { clauses: (0..forms.len()).collect(), questions, depth: 0 });
    let mut switches = Vec::new();
    while let Some((node, label)) = selector.pending.pop_front() {
        selector.code.place(label);
        let switch = selector.emit(node);
        if switches.is_empty() {
            switches.push(switch);
        }
    }
    let is_short =
        |switch: &KeySwitch| !matches!(switch, KeySwitch::Key { cases, .. } if cases.len() > 4);
    switches.pop().flatten().filter(|switch| optimise && is_short(switch))
}

impl Selector<'_> {
    fn label(&mut self, mut node: Node) -> Label {
        match node.clauses[..] {
            [] => return self.fail,
            [only] => return self.clauses[only],
            _ => {}
        }
        self.allowance -= node.clauses.len() as isize;
        let may_ask = node.depth < DEEPEST && (self.allowance > 0 || node.depth == 0);
        node.questions.retain(|&question| may_ask && self.tells_apart(question, &node.clauses));
        if node.questions.is_empty() {
            node.depth = 0;
        }
        *self.known.entry(node).or_insert_with_key(|node| {
            let label = self.code.label();
            self.pending.push_back((node.clone(), label));
            label
        })
    }

    fn tells_apart(&self, question: Question, clauses: &[usize]) -> bool {
        let all = || clauses.iter().map(|&clause| &self.demands[clause]);
        if let Question::Order(comparison) = question {
            return all().any(|it| it.comparison.is_some_and(|(own, _)| own == comparison));
        }
        let first = self.demands[clauses[0]].key(question);
        let inside = match (question, first) {
            (Question::Argument(argument), Some(key)) => inner_questions(argument, key),
            _ => Vec::new(),
        };
        all().any(|it| it.key(question) != first || first.is_none() && !it.admits(question, None))
            || inside.into_iter().any(|question| self.tells_apart(question, clauses))
    }

    fn emit(&mut self, node: Node) -> Option<KeySwitch> {
        let Some((&question, rest)) = node.questions.split_first() else {
            self.chain(&node.clauses);
            return None;
        };
        let child = |selector: &mut Self, inner: Vec<Question>, keep: &dyn Fn(&Demands) -> bool| {
            let clauses =
                node.clauses.iter().copied().filter(|&it| keep(&selector.demands[it])).collect();
            selector.label(Node {
                clauses,
                questions: [&inner, rest].concat(),
                depth: node.depth + 1,
            })
        };
        let argument = match question {
            Question::Order(comparison) => {
                let outcomes = [Orders::LESS, Orders::EQUAL, Orders::GREATER, Orders(7)]
                    .map(|order| child(self, Vec::new(), &|it| it.allows(comparison, order)));
                let switch = KeySwitch::Order { comparison: ComparedValues(comparison), outcomes };
                switch.emit(self.code);
                return Some(switch);
            }
            Question::Argument(argument) => Register(argument as u32),
            Question::Inside(argument, functor, position) => {
                let offset = position as u32 + u32::from(functor != Functor::LIST);
                self.code.emit(Peek {
                    from: Register(argument as u32),
                    offset,
                    to: Register(SCRATCH),
                });
                Register(SCRATCH)
            }
        };
        // The fallbacks come first, so that the allowance is not spent before other arguments.
        let unbound = child(self, Vec::new(), &|_| true);
        let other = child(self, Vec::new(), &|it| it.admits(question, None));
        let mut cases: Vec<(Key, Label)> = Vec::new();
        for &clause in &node.clauses {
            if let Some(key) = self.demands[clause].key(question)
                && cases.iter().all(|case| case.0 != key)
            {
                let inner = match question {
                    Question::Argument(argument) => inner_questions(argument, key),
                    _ => Vec::new(),
                };
                cases.push((key, child(self, inner, &|it| it.admits(question, Some(key)))));
            }
        }
        let switch = KeySwitch::Key { argument, cases, other, unbound };
        switch.emit(self.code);
        Some(switch)
    }

    fn chain(&mut self, clauses: &[usize]) {
        macro_rules! by_arity {
            ($($arity:literal)*) => {
                match self.arity { $($arity => self.chain_of::<$arity>(clauses),)* _ => self.chain_of::<ANY_ARITY>(clauses) }
            };
        }
        by_arity!(0 1 2 3 4 5 6);
    }

    fn chain_of<const ARITY: usize>(&mut self, clauses: &[usize]) {
        for (position, &clause) in clauses.iter().enumerate() {
            let (clause, arity) = (self.clauses[clause], self.arity);
            match position {
                0 => self.code.emit(Try::<ARITY> { clause, arity }),
                _ if position + 1 < clauses.len() => {
                    self.code.emit(Retry::<ARITY, false> { clause, arity })
                }
                _ => self.code.emit(Retry::<ARITY, true> { clause, arity }),
            }
        }
    }
}

/// What can be asked next, once an argument is known to have this key.
fn inner_questions(argument: usize, key: Key) -> Vec<Question> {
    let functor = Functor::from_header(Cell(key.0));
    let count = if key.is_functor() { functor.arity().min(WIDEST) } else { 0 };
    (0..count).map(|position| Question::Inside(argument, functor, position)).collect()
}

impl KeySwitch {
    pub fn emit(&self, code: &mut Assembler) {
        match *self {
            KeySwitch::Order { comparison, outcomes: [less, equal, greater, other] } => {
                match comparison.0 {
                    Comparison::Arguments(left, right) => {
                        let (left, right) = (Register(left as u32), Register(right as u32));
                        code.emit(OrderSwitch { left, right, less, equal, greater, other });
                    }
                    Comparison::WithConstant(left, right) => {
                        let (left, right) = (Register(left as u32), Constant(right));
                        code.emit(OrderSwitch { left, right, less, equal, greater, other });
                    }
                }
            }
            KeySwitch::Key { argument, ref cases, other, unbound } => {
                let (lists, rest): (Vec<_>, Vec<_>) =
                    cases.iter().copied().partition(|case| case.0 == Key::LIST);
                let list = lists.first().map_or(other, |case| case.1);
                let case = |position: usize| {
                    rest.get(position).copied().unwrap_or((HashSwitch::FREE, other))
                };
                match rest.len() {
                    0 => code.emit(Switch { argument, list, cases: [], other, unbound }),
                    1 => code.emit(Switch { argument, list, cases: [0].map(case), other, unbound }),
                    2 => code.emit(Switch {
                        argument,
                        list,
                        cases: [0, 1].map(case),
                        other,
                        unbound,
                    }),
                    3 | 4 => code.emit(Switch {
                        argument,
                        list,
                        cases: [0, 1, 2, 3].map(case),
                        other,
                        unbound,
                    }),
                    _ => emit_hash_switch(code, argument, cases, other, unbound),
                }
            }
        }
    }
}

fn emit_hash_switch(
    code: &mut Assembler,
    argument: Register,
    cases: &[(Key, Label)],
    other: Label,
    unbound: Label,
) {
    let mask = (3 * cases.len()).next_power_of_two() as u32 - 1;
    let mut table = vec![(HashSwitch::FREE, other); mask as usize + 1];
    for &case in cases {
        let mut position = HashSwitch::home(case.0) & mask;
        while table[position as usize].0 != HashSwitch::FREE {
            position = (position + 1) & mask;
        }
        table[position as usize] = case;
    }
    code.emit(HashSwitch { argument, mask, unbound });
    for (key, label) in table {
        code.word(key.0);
        code.label_word(label);
    }
}
