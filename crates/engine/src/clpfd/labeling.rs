//! labeling/2 and count_labelings/2. The search runs in the solver behind one choice point, and Prolog sees only the
//! solutions. Where goals wait on the problem's variables they must see every step, so the
//! library's own loop takes over.

use super::expression::expression_variable;
use super::{
    Posted, bind_fixed, integer, integer_term, items, known_variable, monotonic, outcome, require,
    revive, settle, solver, why_stopped,
};
use crate::error::{Error, Outcome, Result};
use crate::machine::{Machine, Step};
use crate::term::{Cell, Functor, atoms};
use knave_macros::builtin;
use knave_solver::{
    AutomaticSearch, Branching, Direction, Interrupt, Objective, Search, Selection, Solver, Stop,
    Strategy, Var,
};

/// The options that exclude one another: selection, value order and branching, defaults first.
const DEFAULTS: [&str; 3] = ["leftmost", "up", "step"];

#[derive(Default)]
struct Options {
    strategy: Strategy,
    /// The option given of each kind in [`DEFAULTS`].
    given: [Option<Cell>; 3],
    objectives: Vec<(Direction, Cell)>,
    is_random: bool,
    is_automatic: bool,
    /// For `upto_in`: the term for the number of solutions that an answer stands for.
    upto_in: Option<Cell>,
}

enum Labeling {
    Ordered(Search),
    Automatic(AutomaticSearch),
}

impl Labeling {
    /// Goes to the next solution, and says whether there may be another.
    fn next(
        &mut self,
        solver: &mut Solver,
        interrupt: Interrupt,
    ) -> std::result::Result<bool, Stop> {
        match self {
            Self::Ordered(search) => {
                search.next(solver, interrupt).map(|()| !search.is_exhausted())
            }
            Self::Automatic(search) => {
                search.next(solver, interrupt).map(|()| !search.is_exhausted())
            }
        }
    }
}

fn selection_named(name: &str) -> Option<Selection> {
    Some(match name {
        "leftmost" => Selection::Leftmost,
        "ff" => Selection::FirstFail,
        "ffc" => Selection::MostConstrained,
        "min" => Selection::LowestMinimum,
        "max" => Selection::HighestMaximum,
        _ => return None,
    })
}

fn read_options(m: &mut Machine, list: Cell) -> Result<Options> {
    let mut options = Options::default();
    for option in items(list)? {
        let invalid = || {
            if option.is_var() {
                Error::instantiation()
            } else {
                Error::domain("labeling_option", option)
            }
        };
        let (functor, arguments) = option.as_callable().ok_or_else(invalid)?;
        let (name, strategy) = (m.text(functor.name()), &mut options.strategy);
        let kind = match (name, arguments) {
            (_, []) if let Some(selection) = selection_named(name) => {
                strategy.selection = selection;
                0
            }
            ("up" | "down", []) => {
                strategy.direction = if name == "up" { Direction::Up } else { Direction::Down };
                1
            }
            ("step", []) => 2,
            ("enum" | "bisect", []) => {
                strategy.branching =
                    if name == "enum" { Branching::Enumerate } else { Branching::Bisect };
                2
            }
            ("random_variable" | "random_value", &[seed]) => {
                integer(seed)?;
                options.is_random = true;
                usize::from(name == "random_value")
            }
            ("min" | "max", &[expression]) => {
                let direction = if name == "min" { Direction::Up } else { Direction::Down };
                options.objectives.push((direction, expression.deref()));
                continue;
            }
            ("auto", []) if options.is_automatic => {
                return Err(Error::domain("nonrepeating_labeling_options", list));
            }
            ("auto", []) => {
                options.is_automatic = true;
                continue;
            }
            ("upto_ground", []) => continue,
            ("upto_in", [] | [_]) => {
                let count = arguments.first().copied().unwrap_or_else(|| m.heap.variable());
                options.upto_in = Some(count);
                continue;
            }
            _ => return Err(invalid()),
        };
        match options.given[kind].replace(option) {
            Some(earlier) if earlier == option => {
                return Err(Error::domain("nonrepeating_labeling_options", list));
            }
            Some(_) => return Err(Error::domain("consistent_labeling_options", list)),
            None => {}
        }
    }
    if options.is_automatic && options.given.iter().any(Option::is_some) {
        return Err(Error::domain("consistent_labeling_options", list)
            .because("auto chooses the order itself, and goes only with min(Expr) and max(Expr)"));
    }
    Ok(options)
}

/// The solver variables in a list of integers and variables with finite domains.
fn finite_variables(m: &mut Machine, list: Cell) -> Result<Vec<Var>> {
    items(list)?.try_for_each(|term| revive(m, term))?;
    m.constraints.solver.catch_up();
    let constraints = &m.constraints;
    let mut vars = Vec::new();
    for (place, term) in (1..).zip(items(list)?).filter(|(_, term)| !term.is_integer()) {
        match known_variable(m, term)
            .filter(|&var| constraints.solver.is_finite(var) && !constraints.is_order(var))
        {
            Some(var) => vars.push(var),
            None if term.is_var() => {
                return Err(Error::instantiation()
                    .because(format!("item {place} of the list has no finite domain")));
            }
            None => return Err(Error::wrong_type("integer", term)),
        }
    }
    Ok(vars)
}

fn prepare(m: &mut Machine, options: &Options, vars: Vec<Var>) -> Posted<Labeling> {
    let objective = |&(direction, expression)| {
        Ok(Objective { var: expression_variable(m, expression)?, direction })
    };
    let objectives = options.objectives.iter().map(objective).collect::<Posted<_>>()?;
    // The search must start in a level that is older than its choice point.
    solver(m);
    settle(m)?;
    Ok(match options.is_automatic {
        true => Labeling::Automatic(AutomaticSearch::new(vars, objectives)),
        false => Labeling::Ordered(Search::new(vars, options.strategy, objectives)),
    })
}

fn next_solution(m: &mut Machine, search: &mut Labeling) -> Result<Step> {
    let (limits, meter) = (&m.limits, m.search_meter());
    let found = search.next(&mut m.constraints.solver, &mut || {
        m.streams.catch_up();
        meter.should_stop(limits)
    });
    m.charge(meter);
    match found {
        Ok(has_more) => {
            bind_fixed(m);
            Ok(Step::after(true, has_more))
        }
        Err(Stop::Conflict) => Ok(Step::Done),
        Err(stop) => outcome(Err(why_stopped(m, stop))).map(|_| Step::Done),
    }
}

fn label(m: &mut Machine, options: Cell, list: Cell) -> Outcome {
    let (options, vars) = (read_options(m, options)?, finite_variables(m, list)?);
    // With one variable, each solution is a step.
    let has_steps = vars.len() > 1
        || !options.objectives.is_empty()
        || options.strategy.branching == Branching::Bisect;
    let needs_prolog = options.is_random || options.upto_in.is_some();
    if needs_prolog || has_steps && m.constraints.is_watched() {
        return label_stepwise(m, &options, list);
    }
    match prepare(m, &options, vars) {
        Ok(mut search) => m.enumerate(&[], move |m, _| next_solution(m, &mut search)),
        Err(refused) => outcome(Err(refused)),
    }
}

fn label_stepwise(m: &mut Machine, options: &Options, list: Cell) -> Outcome {
    let mut chosen: [Cell; 3] = std::array::from_fn(|kind| {
        options.given[kind].unwrap_or_else(|| m.term(DEFAULTS[kind], &[]))
    });
    // A restart would run the waiting goals again, and learning knows nothing of them.
    if options.is_automatic {
        chosen[0] = m.term("ff", &[]);
    }
    let cost = |&(direction, expression)| {
        let expression = monotonic::marked_expression(m, expression);
        match direction {
            Direction::Up => expression,
            Direction::Down => m.heap.compound(atoms::MINUS, &[expression]),
        }
    };
    let costs: Vec<Cell> = options.objectives.iter().map(cost).collect();
    let extent = match options.upto_in {
        Some(count) => m.term("upto_in", &[count]),
        None => m.term("upto_ground", &[]),
    };
    let arguments = [m.heap.list(&costs), list, m.term("strategy", &chosen), extent];
    let goal = m.term("$label_stepwise", &arguments);
    let goal = m.heap.qualified(atoms::CLPFD, goal);
    m.continue_as(goal)
}

/// '$fd_label'(+Options, +Variables) is nondet.
#[builtin(name = "$fd_label", control)]
fn labeling(m: &mut Machine, options: Cell, list: Cell) -> Outcome {
    label(m, options, list).map_err(|error| {
        let name = m.atom("labeling");
        m.with_context(error, Some(Functor::new(name, 2)))
    })
}

fn count(m: &mut Machine, list: Cell, total: Cell) -> Posted<bool> {
    let vars = finite_variables(m, list)?;
    if !total.is_var() {
        integer(total)?;
    }
    if m.constraints.is_watched() {
        let goal = m.term("$count_stepwise", &[list, total]);
        let goal = m.heap.qualified(atoms::CLPFD, goal);
        return Ok(m.continue_as(goal)?);
    }
    // The threads that count cannot write out what is waiting.
    m.flush_stream(crate::stream::StreamId::STANDARD_OUTPUT)?;
    let (limits, threads, meter) = (&m.limits, m.settings.threads, m.search_meter());
    let counted = m.constraints.solver.count(vars, threads, &|| meter.should_stop(limits));
    m.charge(meter);
    let solutions = counted.map_err(|stop| why_stopped(m, stop))?;
    let solutions = integer_term(m, solutions.into());
    Ok(m.unify(total, solutions)?)
}

/// '$fd_count'(+Variables, ?Count) is semidet.
#[builtin(name = "$fd_count", control)]
fn count_labelings(m: &mut Machine, list: Cell, total: Cell) -> Outcome {
    outcome(count(m, list, total).and_then(require)).map_err(|error| {
        let name = m.atom("count_labelings");
        m.with_context(error, Some(Functor::new(name, 2)))
    })
}

/// '$fd_select'(+Options, +Variables, -Variable) is semidet.
///
/// Variable is the one that Options would label next.
#[builtin(name = "$fd_select")]
fn select(m: &mut Machine, options: Cell, list: Cell, chosen: Cell) -> Outcome {
    let (selection, vars) =
        (read_options(m, options)?.strategy.selection, finite_variables(m, list)?);
    let constraints = &m.constraints;
    let place = selection.select(&constraints.solver, &vars);
    match place.and_then(|place| constraints.unbound_term(vars[place])) {
        Some(term) => m.unify(chosen, term),
        None => Ok(false),
    }
}
