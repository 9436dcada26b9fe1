//! The constraints that are still pending on some variables, as goals that would post them again.
//! Where SWI-Prolog has a settled way of writing one, it is written that way.

use super::domains::range_term;
use super::expression::FUNCTIONS;
use super::formula::CONNECTIVES;
use super::{integer_term, known_variable, monotonic, value_term};
use crate::error::Result;
use crate::machine::Machine;
use crate::term::{Cell, atoms};
use knave_number::IBig;
use knave_solver::{
    Automaton, Bound, Connective, Constraint, ConstraintId, Domain, Global, Linear, Operation,
    Relation, Shape, Var,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// Goals of library(clpfd) that say all that is known of `terms`, which are variables, and of
/// those that constraints connect to them. Variables that only the solver knows get new names.
pub(crate) fn residual_goals(m: &mut Machine, terms: &[Cell]) -> Result<Vec<Cell>> {
    write_goals(m, terms, false)
}

/// The same goals, with the domains first and then the rest in the order in which they were posted.
pub(crate) fn constraints_as_posted(m: &mut Machine, terms: &[Cell]) -> Result<Vec<Cell>> {
    write_goals(m, terms, true)
}

fn write_goals(m: &mut Machine, terms: &[Cell], as_posted: bool) -> Result<Vec<Cell>> {
    m.constraints.solver.catch_up();
    let mut pending: Vec<Var> =
        terms.iter().rev().filter_map(|&term| known_variable(m, term)).collect();
    let (mut visited, mut written) = (FxHashSet::default(), FxHashSet::default());
    let mut writer = Writer { m, names: FxHashMap::default(), goals: Vec::new() };
    while let Some(var) = pending.pop() {
        if visited.contains(&var) {
            continue;
        }
        let (aliases, mut constraints) = writer.gather(var);
        visited.extend(aliases);
        writer.m.poll()?;
        // A propagator that is written in Prolog shows itself, but its copy must be watched too.
        let solver = &writer.m.constraints.solver;
        constraints
            .retain(|&id| as_posted || !matches!(solver.constraint(id), Constraint::Watch(_)));
        writer.domain(var, constraints.is_empty());
        let first_neighbour = pending.len();
        for id in constraints.into_iter().filter(|&id| written.insert(id)) {
            let solver = &writer.m.constraints.solver;
            solver.constraint(id).each_variable(|var| {
                pending.extend(Some(var).filter(|&var| !solver.is_fixed(var)))
            });
            if !as_posted {
                writer.constraint(id);
            }
        }
        pending[first_neighbour..].reverse();
    }
    if as_posted {
        BTreeSet::from_iter(written).into_iter().for_each(|id| writer.constraint(id));
    }
    let finish = |goal| {
        // The flag may be set by the time that a stored goal is called.
        let needs_marks = as_posted || writer.m.constraints.is_monotonic;
        let goal = if needs_marks { monotonic::marked_goal(writer.m, goal) } else { goal };
        writer.m.heap.qualified(atoms::CLPFD, goal)
    };
    Ok(writer.goals.into_iter().map(finish).collect())
}

/// A goal that gives a copy of `terms` their constraints. Posted afresh, these may show a conflict
/// that was hidden before. Copying must not fail, so the copy's variables then refuse every value.
pub(crate) fn restoring_goal(m: &mut Machine, terms: &[Cell]) -> Result<Cell> {
    let (goals, membership) = (constraints_as_posted(m, terms)?, m.atom("in"));
    let is_domain = |goal: &Cell| {
        goal.unpack(atoms::COLON).is_some_and(|[_, goal]| goal.unpack::<2>(membership).is_some())
    };
    let (mut goals, others): (Vec<Cell>, Vec<Cell>) = goals.into_iter().partition(is_domain);
    if !others.is_empty() {
        let refuse = |&term| m.term("freeze", &[term, atoms::FALSE.into()]);
        let refusals: Vec<Cell> = terms.iter().map(refuse).collect();
        let [others, refusals] = [others, refusals].map(|goals| m.heap.conjunction(&goals));
        let attempt = m.heap.compound(atoms::ARROW, &[others, Cell::TRUE]);
        goals.push(m.heap.compound(atoms::SEMICOLON, &[attempt, refusals]));
    }
    Ok(m.heap.conjunction(&goals))
}

struct Writer<'a> {
    m: &'a mut Machine,
    names: FxHashMap<Var, Cell>,
    goals: Vec<Cell>,
}

/// What is still to be written of a [`Global`].
struct Parts<'a> {
    vars: &'a [Var],
    integers: &'a [IBig],
    lengths: &'a [usize],
}

impl Writer<'_> {
    /// The solver variables that have been unified with `var`, and their other constraints.
    fn gather(&mut self, var: Var) -> (FxHashSet<Var>, Vec<ConstraintId>) {
        let (mut aliases, mut pending, mut constraints) =
            (FxHashSet::from_iter([var]), vec![var], Vec::new());
        let state = &self.m.constraints;
        while let Some(alias) = pending.pop() {
            for id in state.solver.constraints_on(alias) {
                match *state.solver.constraint(id) {
                    Constraint::Same(a, b)
                        if state.unbound_term(a).is_some()
                            && state.unbound_term(a) == state.unbound_term(b) =>
                    {
                        pending.extend([a, b].into_iter().filter(|&other| aliases.insert(other)));
                    }
                    _ => constraints.push(id),
                }
            }
        }
        (aliases, constraints)
    }

    fn var(&mut self, var: Var) -> Cell {
        let known = value_term(self.m, var).or_else(|| self.m.constraints.unbound_term(var));
        known.unwrap_or_else(|| *self.names.entry(var).or_insert_with(|| self.m.heap.variable()))
    }

    fn vars(&mut self, vars: &[Var]) -> Cell {
        self.list(vars, |writer, &var| writer.var(var))
    }

    fn integer(&mut self, value: &IBig) -> Cell {
        integer_term(self.m, value.clone())
    }

    fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T) -> Cell) -> Cell {
        let terms: Vec<Cell> = items.iter().map(|item| write(self, item)).collect();
        self.m.heap.list(&terms)
    }

    fn term<const N: usize>(
        &mut self,
        name: &str,
        arguments: impl FnOnce(&mut Self) -> [Cell; N],
    ) -> Cell {
        let arguments = arguments(self);
        self.m.term(name, &arguments)
    }

    fn membership(&mut self, var: Var, domain: &Domain) -> Cell {
        self.term("in", |w| [w.var(var), range_term(w.m, domain, false)])
    }

    fn domain(&mut self, var: Var, is_alone: bool) {
        let state = &self.m.constraints;
        let domain = state.solver.domain(var);
        if !state.is_order(var) && (is_alone || domain != Domain::interval(Bound::Inf, Bound::Sup))
        {
            let goal = self.membership(var, &domain);
            self.goals.push(goal);
        }
    }

    fn reified(&mut self, formula: Cell, truth: Var) -> Cell {
        match self.var(truth) {
            truth if truth == Cell::small(1) => formula,
            truth => self.m.term("#<==>", &[formula, truth]),
        }
    }

    fn constraint(&mut self, id: ConstraintId) {
        let goal = match self.m.constraints.solver.constraint(id).clone() {
            Constraint::Watch(var) => self.term("$fd_watch", |w| [w.var(var)]),
            Constraint::Linear(ref linear) => self.linear(linear),
            Constraint::Same(left, right) => self.term("#=", |w| [w.var(left), w.var(right)]),
            Constraint::Function { operation, left, right, result } => {
                self.equation(operation, left, right, result)
            }
            Constraint::PartialFunction { operation, left, right, result, defined } => {
                let equation = self.equation(operation, left, right, result);
                if !self.m.constraints.solver.is_fixed(defined)
                    || self.var(defined) == Cell::small(0)
                {
                    let call = self.call(operation, left, right);
                    let has_value = self.m.term("#=", &[call, call]);
                    let goal = self.reified(has_value, defined);
                    self.goals.push(goal);
                    self.term("#==>", |w| [w.var(defined), equation])
                } else {
                    equation
                }
            }
            Constraint::Apart { left, right, ref distance } => {
                let difference = self.term("-", |w| [w.var(left), w.var(right)]);
                self.term("#>=", |w| [w.m.term("abs", &[difference]), w.integer(distance)])
            }
            Constraint::ReifiedLinear { ref linear, truth } => {
                match self.m.constraints.solver.small_value(truth) {
                    Some(0) => self.linear(&linear.clone().negation()),
                    _ => {
                        let formula = self.linear(linear);
                        self.reified(formula, truth)
                    }
                }
            }
            Constraint::ReifiedMember { var, ref domain, truth } => {
                let formula = self.membership(var, domain);
                self.reified(formula, truth)
            }
            Constraint::Logic { connective: Connective::Xor, left, right, truth }
                if self.var(truth) == Cell::small(1) =>
            {
                let negation = self.term("#\\", |w| [w.var(left)]);
                self.reified(negation, right)
            }
            Constraint::Logic { connective, left, right, truth } => {
                let formula =
                    self.term(name_of(&CONNECTIVES, connective), |w| [w.var(left), w.var(right)]);
                match connective {
                    Connective::Or => self.term("#<==>", |w| [formula, w.var(truth)]),
                    _ => self.reified(formula, truth),
                }
            }
            Constraint::Compare { order, left, right } => {
                self.term("zcompare", |w| [order, left, right].map(|var| w.var(var)))
            }
            Constraint::AllDifferent(ref vars) => self.term("all_different", |w| [w.vars(vars)]),
            Constraint::AllDistinct(ref vars) => self.term("all_distinct", |w| [w.vars(vars)]),
            Constraint::Element { index, ref items, result } => {
                self.term("element", |w| [w.var(index), w.vars(items), w.var(result)])
            }
            Constraint::Cardinality { ref vars, ref counts, .. } => {
                let pairs = self.list(counts, |w, (key, count)| {
                    w.term("-", |w| [w.integer(key), w.var(*count)])
                });
                self.term("global_cardinality", |w| [w.vars(vars), pairs])
            }
            Constraint::Tuple { ref vars, ref table } => {
                let rows = self.list(table.rows(), |w, row| w.list(row, Self::integer));
                self.term("tuples_in", |w| [w.list(&[vars], |w, vars| w.vars(vars)), rows])
            }
            Constraint::Cumulative { ref tasks, ref limit } => {
                let tasks = self.list(tasks, |w, task| {
                    let [end, name] = [(); 2].map(|()| w.m.heap.variable());
                    w.term("task", |w| {
                        [w.var(task.start), w.var(task.duration), end, w.var(task.usage), name]
                    })
                });
                let option = self.term("limit", |w| [w.integer(limit)]);
                self.term("cumulative", |w| [tasks, w.m.heap.list(&[option])])
            }
            Constraint::Accepts { ref vars, ref automaton } => self.automaton(vars, automaton),
            Constraint::Global(Global { definition, ref vars, ref integers, ref lengths }) => {
                let mut parts = Parts { vars, integers, lengths };
                self.record(definition.name(), definition.arguments, &mut parts)
            }
            Constraint::Lexicographic { ref left, ref right } => {
                self.term("lex_chain", |w| [w.list(&[left, right], |w, vars| w.vars(vars))])
            }
        };
        self.goals.push(goal);
    }

    fn record(&mut self, name: &str, fields: &[Shape], parts: &mut Parts) -> Cell {
        let arguments: Vec<Cell> = fields.iter().map(|shape| self.shaped(shape, parts)).collect();
        self.m.term(name, &arguments)
    }

    fn shaped(&mut self, shape: &Shape, parts: &mut Parts) -> Cell {
        const READ: &str = "the parts were read by the same shapes";
        match *shape {
            Shape::Variable => self.var(*parts.vars.split_off_first().expect(READ)),
            Shape::Integer => self.integer(parts.integers.split_off_first().expect(READ)),
            Shape::List(item) => {
                let length = *parts.lengths.split_off_first().expect(READ);
                let items: Vec<Cell> = (0..length).map(|_| self.shaped(item, parts)).collect();
                self.m.heap.list(&items)
            }
            Shape::Record { name, fields, .. } => self.record(name, fields, parts),
        }
    }

    fn call(&mut self, operation: Operation, left: Var, right: Var) -> Cell {
        let arguments = [self.var(left), self.var(right)];
        self.m.term(
            name_of(&FUNCTIONS, operation),
            &arguments[..if operation.is_unary() { 1 } else { 2 }],
        )
    }

    fn equation(&mut self, operation: Operation, left: Var, right: Var, result: Var) -> Cell {
        use Operation::*;
        let mut sides = [self.call(operation, left, right), self.var(result)];
        if operation.is_unary() || matches!(operation, Minimum | Maximum | BitAnd | BitOr | BitXor)
        {
            sides.reverse();
        }
        self.m.term("#=", &sides)
    }

    fn automaton(&mut self, vars: &[Var], automaton: &Automaton) -> Cell {
        let sources = automaton.sources.iter().map(|&state| ("source", state));
        let nodes: Vec<_> =
            sources.chain(automaton.sinks.iter().map(|&state| ("sink", state))).collect();
        let nodes = self.list(&nodes, |w, &(name, state)| w.m.term(name, &[Cell::count(state)]));
        let arcs = self.list(&automaton.transitions, |w, step| {
            w.term("arc", |w| {
                [Cell::count(step.from), w.integer(&step.symbol), Cell::count(step.to)]
            })
        });
        self.term("automaton", |w| [w.vars(vars), nodes, arcs])
    }

    /// The terms with positive weights go on the left, and the others on the right.
    fn linear(&mut self, linear: &Linear) -> Cell {
        let (mut constant, mut sides) = (linear.constant.clone(), [Vec::new(), Vec::new()]);
        for (weight, var) in &linear.terms {
            match self.m.constraints.solver.value(*var) {
                Some(value) => constant -= weight * value,
                None => {
                    sides[usize::from(*weight < IBig::ZERO)].push((weight * weight.signum(), *var))
                }
            }
        }
        let is_bare = |side: &[(IBig, Var)]| matches!(side, [(weight, _)] if weight.is_one());
        let (left_is_bare, right_is_bare) = (is_bare(&sides[0]), is_bare(&sides[1]));
        let is_pair = left_is_bare && right_is_bare;
        let constant_stays = constant >= IBig::ZERO
            || sides[1].is_empty()
            || is_pair && linear.relation == Relation::AtMost;
        let (left, right) = match constant_stays {
            true => (self.sum(&sides[0], &IBig::ZERO), self.sum(&sides[1], &constant)),
            false => (self.sum(&sides[0], &-&constant), self.sum(&sides[1], &IBig::ZERO)),
        };
        let is_plain_definition = match &sides[1][..] {
            [_] if right_is_bare => constant > IBig::ZERO,
            [_] => constant.is_zero(),
            [(a, _), (b, _)] => a.is_one() && b.is_one() && constant.is_zero(),
            _ => false,
        };
        match linear.relation {
            Relation::Equal if left_is_bare && is_plain_definition => {
                self.m.term("#=", &[right, left])
            }
            Relation::Equal => self.m.term("#=", &[left, right]),
            Relation::Different if is_pair && !constant_stays => {
                self.m.term("#\\=", &[right, left])
            }
            Relation::Different => self.m.term("#\\=", &[left, right]),
            Relation::AtMost
                if is_pair && constant.is_zero() || sides[1].is_empty() && left_is_bare =>
            {
                self.m.term("#>=", &[right, left])
            }
            Relation::AtMost if sides[0].is_empty() => self.m.term("#>=", &[right, left]),
            Relation::AtMost => self.m.term("#=<", &[left, right]),
        }
    }

    fn sum(&mut self, terms: &[(IBig, Var)], constant: &IBig) -> Cell {
        let product = |(weight, var): &(IBig, Var)| match weight.is_one() {
            true => self.var(*var),
            false => self.term("*", |w| [w.integer(weight), w.var(*var)]),
        };
        let mut parts: Vec<Cell> = terms.iter().map(product).collect();
        parts.extend((!constant.is_zero()).then(|| self.integer(constant)));
        parts
            .into_iter()
            .reduce(|sum, part| self.m.term("+", &[sum, part]))
            .unwrap_or(Cell::small(0))
    }
}

fn name_of<T: PartialEq>(table: &[(&'static str, T)], item: T) -> &'static str {
    table.iter().find(|entry| entry.1 == item).expect("the table is complete").0
}
