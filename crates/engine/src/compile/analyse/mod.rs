//! Terms to the analysed form: control constructs are taken apart, and each goal's name resolved.

mod commits;
mod linear;

use super::form::{Branch, Expression, Form, Goal, Guard, Pattern, Test, nested};
use super::{Compiler, check_body, check_unfolds, constraints, long};
use crate::arithmetic::Orders;
use crate::database::{Location, MAX_ARITY, Primitive, ProcedureId, Signature};
use crate::error::{Error, Result};
use crate::term::{self, Atom, Attributes, Cell, Functor, Key, Subterms, atoms, class, tag};
use commits::Commit;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Terms past these sizes become templates, which bounds the later steps' recursion and code.
const DEEPEST_PATTERN: usize = 40;
const WIDEST_PATTERN: usize = 256;
const MOST_COMPOUNDS: usize = 4096;
const LARGEST_GROUND_PATTERN: usize = 64;
/// Constructs nested deeper than this, other than chains of `,` and `;`, are refused.
const DEEPEST_BODY: usize = 1000;

/// Analyses a clause of `module` whose built-ins and meta-calls are to run in `context`.
pub fn analyse(
    compiler: &mut Compiler,
    [module, context]: [Atom; 2],
    arguments: &[Cell],
    body: Cell,
    location: Option<Location>,
    is_tabled: bool,
) -> Result<Form> {
    for &term in arguments.iter().chain([&body]).filter(|term| term.as_compound().is_some()) {
        check_unfolds(compiler.heap, term, "acyclic_term")?;
    }
    let checks_commits = compiler.checks_commits(module, location);
    let (rule, heeds_occurs_check) =
        (body.unpack(atoms::RULE), compiler.database.heeds_occurs_check);
    let mut repeats = linear::Repeats::default();
    // The head of a `=>` rule binds nothing in the call.
    let linear =
        (heeds_occurs_check && rule.is_none()).then(|| repeats.remove(compiler.heap, arguments));
    let mut analyser = Analyser {
        compiler,
        home: module,
        context,
        numbers: FxHashMap::default(),
        variables: 0,
        occurrences: FxHashMap::default(),
        compounds: 0,
        depth: 0,
        has_cut: false,
        has_called: false,
        checks_commits,
        posting_goals: 0,
        clause_mark: None,
        heeds_occurs_check,
        follows_trace: false,
    };
    let arguments = analyser.patterns(linear.as_deref().unwrap_or(arguments));
    let mut goals: Vec<_> = repeats.pairs.iter().map(|pair| analyser.checked_unify(pair)).collect();
    match rule {
        Some([guard, body]) => {
            analyser.goals(module, guard, &mut goals)?;
            goals.extend(analyser.check_since_clause_start(Commit::Keeps));
            goals.push(Goal::Cut);
            analyser.goals(module, body, &mut goals)?;
        }
        None => analyser.goals(module, body, &mut goals)?,
    }
    if is_tabled {
        goals.extend(analyser.check_since_clause_start(Commit::Drops));
    }
    analyser.mark_clause_start(&mut goals);
    let (matcher, variables) =
        (rule.and_then(|_| analyser.builtin("$subsume", 2).1), analyser.variables);
    Ok(Form { arguments, matcher, body: Goal::All(goals), variables, location })
}

struct Analyser<'a, 'b> {
    compiler: &'a mut Compiler<'b>,
    home: Atom,
    context: Atom,
    numbers: FxHashMap<Cell, usize>,
    variables: usize,
    occurrences: FxHashMap<Functor, u32>,
    compounds: usize,
    depth: usize,
    has_cut: bool,
    /// Whether an earlier goal of the clause could have changed the program.
    has_called: bool,
    checks_commits: bool,
    /// How many of the goals so far could post a constraint.
    posting_goals: usize,
    /// The variable that marks the start of the clause, once a check needs it.
    clause_mark: Option<Pattern>,
    heeds_occurs_check: bool,
    /// Whether the clause has called trace/0, so that the tracer must be shown each later goal.
    follows_trace: bool,
}

impl Analyser<'_, '_> {
    fn fresh(&mut self) -> Pattern {
        self.variables += 1;
        Pattern::Variable(self.variables - 1)
    }

    fn number(&mut self, variable: Cell) -> usize {
        let number = *self.numbers.entry(variable).or_insert(self.variables);
        self.variables = self.variables.max(number + 1);
        number
    }

    fn patterns(&mut self, terms: &[Cell]) -> Vec<Pattern> {
        terms.iter().map(|&term| self.pattern(term)).collect()
    }

    fn pattern(&mut self, term: Cell) -> Pattern {
        let heap = &*self.compiler.heap;
        let is_large = term.as_compound().is_some()
            && Subterms::new(heap, term).nth(LARGEST_GROUND_PATTERN).is_some();
        if is_large && term::is_ground(heap, term) {
            self.template(term)
        } else {
            self.subpattern(term, 0)
        }
    }

    fn subpattern(&mut self, term: Cell, depth: usize) -> Pattern {
        let term = term.deref();
        if term.is_reference() {
            return Pattern::Variable(self.number(term));
        } else if term.is_immediate() {
            return Pattern::Constant(term);
        } else if term.has_tag(tag::BOX)
            && let (&[header, word], Some(key)) = (term.boxed_cells(), Key::of(term))
        {
            return Pattern::Boxed([header, word], key);
        }
        self.compounds += 1;
        match term.as_compound() {
            Some(compound)
                if depth < DEEPEST_PATTERN
                    && (1..=WIDEST_PATTERN).contains(&compound.arity())
                    && self.compounds < MOST_COMPOUNDS =>
            {
                let arguments =
                    compound.arguments().map(|argument| self.subpattern(argument, depth + 1));
                Pattern::Compound(compound.functor, arguments.collect())
            }
            _ => self.template(term),
        }
    }

    fn template(&mut self, term: Cell) -> Pattern {
        let mut roots = term::variables(self.compiler.heap, term);
        let variables = roots.iter().map(|&variable| self.number(variable)).collect();
        roots.push(term);
        let compiler = &mut *self.compiler;
        let record = compiler.copier.record(compiler.heap, &roots, Attributes::Drop);
        record.pin_atoms(compiler.atoms);
        Pattern::Template(Arc::new(record), variables)
    }

    fn expression(&mut self, term: Cell, depth: usize) -> Expression {
        if depth < DEEPEST_PATTERN
            && self.compounds < MOST_COMPOUNDS
            && self.compiler.optimise
            && let Some((functor, arguments)) = term.as_callable()
            && let Some((function, operator)) =
                self.compiler.functions.named(self.compiler.atoms, functor)
        {
            self.compounds += 1;
            let mut operand = |position: usize| self.expression(arguments[position], depth + 1);
            return match operator {
                Some(operator) => Expression::Operate(operator, Box::new([operand(0), operand(1)])),
                None => Expression::Apply(
                    function,
                    functor,
                    (0..arguments.len()).map(operand).collect(),
                ),
            };
        }
        Expression::Term(self.pattern(term))
    }

    fn body(&mut self, module: Atom, body: Cell) -> Result<Goal> {
        if self.depth == DEEPEST_BODY {
            return Err(
                Error::resource("nesting").because("control constructs are nested too deeply")
            );
        }
        self.depth += 1;
        let mut goals = Vec::new();
        let result = nested(|| self.goals(module, body, &mut goals));
        self.depth -= 1;
        result.map(|()| Goal::All(goals))
    }

    /// A goal as call/1 would run it. One whose meaning is not known yet is left to call/1: a
    /// variable in it may be a cut by then.
    fn called(&mut self, module: Atom, goal: Cell) -> Result<Goal> {
        if check_body(self.compiler.heap, goal).is_ok_and(|has_variable_goal| !has_variable_goal) {
            self.local(module, goal)
        } else {
            Ok(self.meta_call(module, goal))
        }
    }

    /// A goal whose cuts are its own.
    fn local(&mut self, module: Atom, goal: Cell) -> Result<Goal> {
        let outer = std::mem::take(&mut self.has_cut);
        let goal = self.body(module, goal)?;
        let has_cut = std::mem::replace(&mut self.has_cut, outer);
        Ok(if has_cut { Goal::Opaque(Box::new(goal)) } else { goal })
    }

    fn condition(&mut self, module: Atom, goal: Cell) -> Result<Goal> {
        self.checked(Commit::Keeps, |it| it.local(module, goal))
    }

    /// A goal as call/1 would run it, whose success is taken for truth.
    fn trusted(&mut self, commit: Commit, module: Atom, goal: Cell) -> Result<Goal> {
        self.checked(commit, |it| it.called(module, goal))
    }

    fn context_of(&self, module: Atom) -> Atom {
        if module == self.home { self.context } else { module }
    }

    fn meta_call(&mut self, module: Atom, goal: Cell) -> Goal {
        self.posting_goals += 1;
        let procedure = self.procedure(self.context_of(module), Functor::new(atoms::CALL, 1));
        Goal::Call(procedure, vec![self.pattern(goal)])
    }

    fn goals(&mut self, module: Atom, body: Cell, goals: &mut Vec<Goal>) -> Result<()> {
        let mut pending = vec![(module, (body, false))];
        while let Some((module, (goal, is_long))) = pending.pop() {
            let (module, goal) = self.compiler.heap.strip_module(module, goal);
            let Some((functor, arguments)) = goal.as_callable().filter(|_| !is_long) else {
                goals.push(self.meta_call(module, goal));
                continue;
            };
            match (functor.name(), arguments) {
                (atoms::COMMA, [_, _]) => pending.extend(
                    long::runs(self.compiler.heap, goal).into_iter().rev().map(|run| (module, run)),
                ),
                (atoms::SEMICOLON | atoms::BAR | atoms::ARROW | atoms::SOFT_ARROW, [_, _]) => {
                    goals.push(self.choice(module, goal)?);
                }
                (atoms::NOT, &[negated]) => {
                    let negated = self.checked(Commit::Drops, |it| it.local(module, negated))?;
                    goals.push(Goal::not(negated));
                }
                (atoms::CUT | atoms::DOLLAR, []) => {
                    self.has_cut = true;
                    goals.extend(self.check_since_clause_start(Commit::Keeps));
                    goals.push(Goal::Cut);
                }
                (atoms::COLON, [_, _]) => goals.push(self.meta_call(module, goal)),
                _ if arguments.len() > MAX_ARITY => {
                    return Err(Error::representation("max_procedure_arity"));
                }
                _ => {
                    let earlier = self.occurrences.entry(functor).or_default();
                    goals.push(Goal::From(functor, *earlier));
                    *earlier += 1;
                    goals.push(match self.follows_trace {
                        true => self.traced(module, goal),
                        false => self.simple_goal(module, functor, arguments)?,
                    });
                }
            }
        }
        Ok(())
    }

    fn traced(&mut self, module: Atom, goal: Cell) -> Goal {
        self.posting_goals += 1;
        let goal = self.compiler.heap.qualified(module, goal);
        let goal = self.pattern(goal);
        self.internal("$trace", vec![goal])
    }

    fn checked_unify(&mut self, sides: &[Cell]) -> Goal {
        let sides = self.patterns(sides);
        self.internal("$unify", sides)
    }

    /// Notes a built-in that changes how the rest of the clause must run.
    fn heed(&mut self, module: Atom, builtin: &Signature, arguments: &[Cell]) {
        match (builtin.name, arguments) {
            ("trace", []) => {
                self.follows_trace =
                    self.compiler.loader.module_class(self.compiler.database, module) != "system"
            }
            ("set_prolog_flag", [flag, _]) => {
                let name = flag.deref().as_atom().map(|it| self.compiler.atoms.text(it));
                self.heeds_occurs_check |= name.is_none_or(|name| name == "occurs_check");
            }
            _ => {}
        }
    }

    fn choice(&mut self, module: Atom, whole: Cell) -> Result<Goal> {
        let mut branches = Vec::new();
        let mut rest = Some(whole);
        while let Some(goal) = rest {
            let split = goal.unpack(atoms::SEMICOLON).or(goal.unpack(atoms::BAR));
            let first = split.map_or(goal, |[first, _]| first);
            rest = split.map(|[_, rest]| rest);
            let (guard, body) = match (first.unpack(atoms::ARROW), first.unpack(atoms::SOFT_ARROW))
            {
                (Some([guard, body]), _) => (Guard::First(self.condition(module, guard)?), body),
                (_, Some([guard, body])) => (Guard::Each(self.condition(module, guard)?), body),
                _ => (Guard::None, first),
            };
            branches.push(Branch { guard, body: self.body(module, body)? });
        }
        Ok(Goal::Choice(branches))
    }

    fn simple_goal(&mut self, module: Atom, functor: Functor, arguments: &[Cell]) -> Result<Goal> {
        let database = &mut *self.compiler.database;
        if let Some(id) = database.find(module, functor).filter(|&id| database[id].awaited) {
            self.posting_goals += 1;
            return Ok(Goal::Call(id, self.patterns(arguments)));
        }
        let definition = database.rely_on_definition(module, functor).map(|id| &database[id]);
        let builtin = definition.and_then(|it| it.builtin).filter(|builtin| !builtin.control);
        let (primitive, is_protected) =
            (definition.and_then(|it| it.primitive), definition.is_some_and(|it| it.iso));
        let is_system = definition.is_some_and(|it| it.module == atoms::SYSTEM);
        let may_be_redefined = self.has_called && !is_protected;
        self.has_called |= primitive.is_none();
        let is_call =
            primitive.map_or(builtin.is_none(), |it| matches!(it, Primitive::Constraint(_)));
        self.posting_goals += usize::from(is_call || primitive.is_none() && self.checks_bindings());
        match (primitive, builtin) {
            (Some(primitive), _) if may_be_redefined && self.is_programs(module, primitive) => {
                let (version, is_changed) = (self.compiler.database.version as usize, self.fresh());
                let operands = vec![Pattern::Constant(Cell::count(version)), is_changed.clone()];
                let ask = self.internal("$names_changed", operands);
                let built_in = self.primitive(module, primitive, functor, arguments)?;
                let call = Goal::Call(self.procedure(module, functor), self.patterns(arguments));
                let is_same = Goal::Test(Test::InClass(class::VAR, is_changed));
                Ok(Goal::All(vec![ask, Goal::if_then_else(is_same, built_in, call)]))
            }
            (Some(primitive), _) => self.primitive(module, primitive, functor, arguments),
            (_, Some(builtin)) => {
                self.heed(module, builtin, arguments);
                Ok(Goal::Inline(builtin, self.context_of(module), self.patterns(arguments)))
            }
            _ => {
                let module = if is_system { self.context_of(module) } else { module };
                Ok(Goal::Call(self.procedure(module, functor), self.patterns(arguments)))
            }
        }
    }

    /// Whether this is one of the system's, in a module that may yet get its own.
    fn is_programs(&self, module: Atom, primitive: Primitive) -> bool {
        primitive.module() == atoms::SYSTEM
            && self.compiler.loader.module_class(self.compiler.database, module) == "user"
    }

    fn primitive(
        &mut self,
        module: Atom,
        primitive: Primitive,
        functor: Functor,
        arguments: &[Cell],
    ) -> Result<Goal> {
        let argument = |position: usize| arguments[position];
        let checks_bindings = self.checks_bindings();
        self.posting_goals += usize::from(checks_bindings && primitive == Primitive::Unify);
        Ok(match primitive {
            Primitive::Differ if checks_bindings => {
                Goal::not(self.checked(Commit::Drops, |it| {
                    it.primitive(module, Primitive::Unify, functor, arguments)
                })?)
            }
            Primitive::Unify if self.heeds_occurs_check => self.checked_unify(arguments),
            Primitive::Differ if self.heeds_occurs_check => {
                Goal::not(self.checked_unify(arguments))
            }
            Primitive::True => Goal::TRUE,
            Primitive::Fail => Goal::Fail,
            Primitive::Unify => Goal::Unify(self.pattern(argument(0)), self.pattern(argument(1))),
            Primitive::Is => Goal::Is(self.pattern(argument(0)), self.expression(argument(1), 0)),
            Primitive::Differ => {
                Goal::Test(Test::Differ(self.pattern(argument(0)), self.pattern(argument(1))))
            }
            Primitive::InClass(mut classes) => {
                let Compiler { loader, database, .. } = &self.compiler;
                if classes & class::ATOM != 0 && loader.is_iso_in(database, module) {
                    classes |= class::NIL;
                }
                Goal::Test(Test::InClass(classes, self.pattern(argument(0))))
            }
            Primitive::Callable => {
                let class = Primitive::InClass(class::COMPOUND | class::ATOM);
                let in_class = self.primitive(module, class, functor, arguments)?;
                let operands = self.patterns(arguments);
                let is_dict = self.internal("is_dict", operands);
                Goal::All(vec![in_class, Goal::if_then_else(is_dict, Goal::Fail, Goal::TRUE)])
            }
            Primitive::AsTerms(orders) => Goal::Test(Test::AsTerms(
                orders,
                self.pattern(argument(0)),
                self.pattern(argument(1)),
            )),
            Primitive::Numerically(orders) => {
                let sides = (self.expression(argument(0), 0), self.expression(argument(1), 0));
                Goal::Test(Test::Numerically(orders, sides.0, sides.1))
            }
            Primitive::Call => self.called(module, argument(0))?,
            Primitive::Not => Goal::not(self.trusted(Commit::Drops, module, argument(0))?),
            Primitive::Once => {
                let guard = Guard::First(self.trusted(Commit::Keeps, module, argument(0))?);
                Goal::Choice(vec![Branch { guard, body: Goal::TRUE }])
            }
            Primitive::Ignore => {
                let condition = self.trusted(Commit::Keeps, module, argument(0))?;
                Goal::if_then_else(condition, Goal::TRUE, Goal::TRUE)
            }
            Primitive::ForAll => {
                let condition = self.trusted(Commit::Drops, module, argument(0))?;
                let action = self.trusted(Commit::Drops, module, argument(1))?;
                Goal::not(Goal::All(vec![condition, Goal::not(action)]))
            }
            Primitive::FindAll => self.find_all(module, arguments)?,
            Primitive::Catch => self.catch(module, arguments)?,
            Primitive::Constraint(orders) => self.constraint(orders, functor, arguments),
        })
    }

    fn procedure(&mut self, module: Atom, functor: Functor) -> ProcedureId {
        self.compiler.database.procedure(self.compiler.atoms, module, functor)
    }

    /// A procedure of the system, and its signature if it is written in Rust.
    fn builtin(&mut self, name: &str, arity: usize) -> (ProcedureId, Option<&'static Signature>) {
        let functor = Functor::new(self.compiler.atoms.permanent(name), arity);
        let procedure = self.procedure(atoms::SYSTEM, functor);
        (procedure, self.compiler.database[procedure].builtin)
    }

    /// A call to one of the built-ins that exist for the compiler.
    fn internal(&mut self, name: &str, arguments: Vec<Pattern>) -> Goal {
        let (procedure, builtin) = self.builtin(name, arguments.len());
        match builtin {
            Some(builtin) if !builtin.control => Goal::Inline(builtin, atoms::SYSTEM, arguments),
            _ => Goal::Call(procedure, arguments),
        }
    }

    fn find_all(&mut self, module: Atom, arguments: &[Cell]) -> Result<Goal> {
        let (bag, template, list) =
            (self.fresh(), self.pattern(arguments[0]), self.pattern(arguments[2]));
        let tail = self.pattern(arguments.get(3).copied().unwrap_or(Cell::NIL));
        let goal = self.trusted(Commit::Drops, module, arguments[1])?;
        let collect = Goal::All(vec![
            goal,
            self.internal("$bag_add", vec![bag.clone(), template]),
            Goal::Fail,
        ]);
        let close = self.internal("$bag_close", vec![bag.clone(), list, tail]);
        let branches = [collect, close].map(|body| Branch { guard: Guard::None, body });
        Ok(Goal::All(vec![self.internal("$bag_open", vec![bag]), Goal::Choice(branches.into())]))
    }

    fn catch(&mut self, module: Atom, arguments: &[Cell]) -> Result<Goal> {
        let (catcher, exited, caught) = (self.pattern(arguments[1]), self.fresh(), self.fresh());
        let enter = self.internal("$catch", vec![catcher, exited.clone(), caught.clone()]);
        let goal = self.called(module, arguments[0])?;
        let goal = Goal::All(vec![goal, self.internal("$exit_catch", vec![exited])]);
        let recovery = self.called(module, arguments[2])?;
        let first_time = Goal::Test(Test::InClass(class::VAR, caught));
        Ok(Goal::All(vec![enter, Goal::if_then_else(first_time, goal, recovery)]))
    }

    fn constraint(&mut self, orders: Orders, functor: Functor, arguments: &[Cell]) -> Goal {
        let mut sides = self.patterns(arguments);
        sides.insert(0, Pattern::Constant(functor.name().into()));
        let post = self.internal("$clpfd_compare", sides);
        if self.compiler.is_monotonic {
            return post;
        }
        let (left, right) = (self.expression(arguments[0], 0), self.expression(arguments[1], 0));
        constraints::with_integer_case(self.compiler.atoms, orders, left, right, post)
    }
}
