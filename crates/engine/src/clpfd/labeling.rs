//! labeling/2. The search runs in the solver behind one choice point, and Prolog sees only the
//! solutions. Where goals wait on the problem's variables they must see every step, so the
//! library's own loop takes over.

use super::expression::expression_variable;
use super::{Posted, bind_fixed, integer, items, known_variable, outcome, refusal, settle, solver};
use crate::error::{Error, Outcome, Result};
use crate::machine::{Machine, Step};
use crate::term::{Cell, Functor, atoms};
use knave_macros::builtin;
use knave_solver::{Branching, Direction, Objective, Search, Selection, Stop, Strategy, Var};

/// The options that exclude one another: selection, value order and branching, defaults first.
const DEFAULTS: [&str; 3] = ["leftmost", "up", "step"];

#[derive(Default)]
struct Options {
    strategy: Strategy,
    /// The option given of each kind in [`DEFAULTS`].
    given: [Option<Cell>; 3],
    objectives: Vec<(Direction, Cell)>,
    is_random: bool,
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

fn read_options(m: &Machine, list: Cell) -> Result<Options> {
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
            ("upto_ground", []) => continue,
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
    Ok(options)
}

/// The solver variables in a list of integers and variables with finite domains.
fn finite_variables(m: &Machine, list: Cell) -> Result<Vec<Var>> {
    let constraints = &m.state.constraints;
    let mut vars = Vec::new();
    for (place, term) in (1..).zip(items(list)?).filter(|(_, term)| !term.is_integer()) {
        match known_variable(term)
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

/// Whether binding some constrained variable would run a goal.
fn is_watched(m: &Machine) -> bool {
    m.state.constraints.names.iter().any(|name| !name.term.deref().attributes().is_nil())
}

fn prepare(m: &mut Machine, options: &Options, vars: Vec<Var>) -> Posted<Search> {
    let objective = |&(direction, expression)| {
        Ok(Objective { var: expression_variable(m, expression)?, direction })
    };
    let objectives = options.objectives.iter().map(objective).collect::<Posted<_>>()?;
    // The search must start in a level that is older than its choice point.
    solver(m);
    settle(m)?;
    Ok(Search::new(vars, options.strategy, objectives))
}

fn next_solution(m: &mut Machine, search: &mut Search) -> Result<Step> {
    let limits = &m.limits;
    match search.next(&mut m.state.constraints.solver, &mut || limits.should_stop()) {
        Ok(()) => {
            bind_fixed(m);
            Ok(Step::after(true, !search.is_exhausted()))
        }
        Err(Stop::Conflict) => Ok(Step::Done),
        Err(stop) => outcome(Err(refusal(m, stop))).map(|_| Step::Done),
    }
}

fn label(m: &mut Machine, options: Cell, list: Cell) -> Outcome {
    let (options, vars) = (read_options(m, options)?, finite_variables(m, list)?);
    // With one variable, each solution is a step.
    let has_steps = vars.len() > 1
        || !options.objectives.is_empty()
        || options.strategy.branching == Branching::Bisect;
    if options.is_random || has_steps && is_watched(m) {
        return label_stepwise(m, &options, list);
    }
    match prepare(m, &options, vars) {
        Ok(mut search) => m.enumerate(&[], move |m, _| next_solution(m, &mut search)),
        Err(refusal) => outcome(Err(refusal)),
    }
}

fn label_stepwise(m: &mut Machine, options: &Options, list: Cell) -> Outcome {
    let chosen: [Cell; 3] = std::array::from_fn(|kind| {
        options.given[kind].unwrap_or_else(|| m.term(DEFAULTS[kind], &[]))
    });
    let cost = |&(direction, expression)| match direction {
        Direction::Up => expression,
        Direction::Down => m.heap.compound(atoms::MINUS, &[expression]),
    };
    let costs: Vec<Cell> = options.objectives.iter().map(cost).collect();
    let arguments = [m.heap.list(&costs), list, m.term("strategy", &chosen)];
    let goal = m.term("label_stepwise", &arguments);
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

/// '$fd_select'(+Options, +Variables, -Variable) is semidet.
///
/// Variable is the one that Options would label next.
#[builtin(name = "$fd_select")]
fn select(m: &mut Machine, options: Cell, list: Cell, chosen: Cell) -> Outcome {
    let (selection, vars) =
        (read_options(m, options)?.strategy.selection, finite_variables(m, list)?);
    let constraints = &m.state.constraints;
    let place = selection.select(&constraints.solver, &vars);
    match place.and_then(|place| constraints.unbound_term(vars[place])) {
        Some(term) => m.unify(chosen, term),
        None => Ok(false),
    }
}
