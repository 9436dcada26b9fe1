//! From the solutions of a search in the solver to the answers of labeling/2.
//!
//! A search that has been stopped cannot go on, and one that has proved a solution best has left
//! it behind. So the values of the best solution are kept, and to give it the solver goes back to
//! where it started and takes those.
//!
//! Solutions in the order of min(Expr) come only once the best value is proved, which leaves nothing
//! to give if time runs out. So under a time-out an improving search finds that value first.

use super::options::{Aim, Flag, Options};
use super::progress::{Clock, report_best};
use crate::clpfd::{Posted, bind_fixed, known_variable, outcome, settle, why_stopped};
use crate::error::Result;
use crate::machine::{Limits, Machine, Step};
use crate::stream::Streams;
use crate::term::Cell;
use knave_number::IBig;
use knave_solver::{
    AutomaticSearch, Bound, Direction, Domain, Gauge, Objective, Search, Solver, Stop, Strategy,
    Var,
};
use rustc_hash::FxHashMap;

enum Labeling {
    Ordered(Search),
    Automatic(Box<AutomaticSearch>),
}

/// What a search is for.
struct Problem {
    vars: Vec<Var>,
    /// `None` leaves the order to the solver.
    strategy: Option<Strategy>,
    objectives: Vec<Objective>,
}

impl Problem {
    fn search(self, m: &Machine, improves: bool, gauge: Option<Gauge>) -> Labeling {
        let Problem { vars, strategy, objectives } = self;
        match strategy {
            Some(strategy) => {
                let search = match improves {
                    true => Search::improving(vars, strategy, objectives[0]),
                    false => Search::new(vars, strategy, objectives),
                };
                Labeling::Ordered(match gauge {
                    Some(gauge) => search.with_gauge(gauge),
                    None => search,
                })
            }
            None => {
                let search = match improves {
                    true => AutomaticSearch::improving(vars, objectives[0]),
                    false => AutomaticSearch::new(vars, objectives),
                };
                let search = search.with_memory(m.bytes_left());
                Labeling::Automatic(Box::new(match gauge {
                    Some(gauge) => search.with_gauge(gauge),
                    None => search,
                }))
            }
        }
    }
}

/// The best solution that an improving search has found.
struct Incumbent {
    /// The labelled variables, and then the objective.
    vars: Vec<Var>,
    /// Empty until there is a solution.
    values: Vec<IBig>,
}

/// Why a search came back.
enum Event {
    Solution { is_last: bool },
    OutOfTime,
    Stopped(Stop),
}

pub struct Answers {
    search: Labeling,
    aim: Aim,
    /// Whether the search is an improving one.
    improves: bool,
    has_objective: bool,
    /// The solver's level before the search.
    level: usize,
    incumbent: Option<Incumbent>,
    /// What to search for when the improving search has proved the best value.
    sequel: Option<Problem>,
    gauge: Option<Gauge>,
    clock: Clock,
}

impl Answers {
    pub fn new(
        m: &mut Machine,
        options: &Options,
        vars: Vec<Var>,
        objectives: Vec<Objective>,
    ) -> Self {
        let (aim, limit) = (options.aim, options.time_out.map(|(time, _)| time));
        let strategy = (!options.is_automatic()).then_some(options.strategy);
        let has_objective = !objectives.is_empty();
        let improves = aim != Aim::Every || has_objective && limit.is_some();
        let incumbent = improves.then(|| Incumbent {
            vars: vars.iter().copied().chain([objectives[0].var]).collect(),
            values: Vec::new(),
        });
        let sequel = (improves && aim == Aim::Every).then(|| Problem {
            vars: vars.clone(),
            strategy,
            objectives: objectives.clone(),
        });
        let gauge = (has_objective || m.has_status_line()).then(Gauge::default);
        let search = Problem { vars, strategy, objectives }.search(m, improves, gauge.clone());
        let level = m.constraints.solver.level();
        if improves || limit.is_some() {
            m.constraints.solver.push_level();
        }
        let clock = Clock::new(limit);
        Answers { search, aim, improves, has_objective, level, incumbent, sequel, gauge, clock }
    }

    /// Gives the next answer. `list` has the labelled terms, and `flag` is that of `time_out`.
    pub fn next(&mut self, m: &mut Machine, list: Cell, flag: Cell) -> Result<Step> {
        let answer = self.find(m, list);
        self.clock.pause();
        m.streams.status.erase();
        match answer {
            Ok((_, is_last)) if !self.clock.has_limit() => Ok(Step::after(true, !is_last)),
            Ok((found, is_last)) => {
                let found = m.term(found.name(), &[]);
                Ok(Step::after(m.unify(flag, found)?, !is_last))
            }
            Err(refused) => outcome(Err(refused)).map(|_| Step::Done),
        }
    }

    /// Binds the variables to the next answer, and says what it is and whether it is the last.
    fn find(&mut self, m: &mut Machine, list: Cell) -> Posted<(Flag, bool)> {
        loop {
            match self.run(m) {
                Event::Solution { is_last } if !self.improves => {
                    self.incumbent = None;
                    bind_fixed(m);
                    let flag = if self.has_objective { Flag::Optimality } else { Flag::Success };
                    return Ok((flag, is_last));
                }
                Event::Solution { is_last } => {
                    self.keep_solution(m);
                    if self.aim == Aim::Improving {
                        bind_fixed(m);
                        return Ok((Flag::Success, is_last));
                    }
                }
                Event::Stopped(Stop::Conflict) if self.improves && self.has_one_to_give() => {
                    match self.sequel.take() {
                        Some(problem) => self.start_sequel(m, problem)?,
                        None => return self.give_best(m).map(|()| (Flag::Optimality, true)),
                    }
                }
                Event::OutOfTime if self.has_one_to_give() => {
                    return self.give_best(m).map(|()| (Flag::Success, true));
                }
                Event::OutOfTime => {
                    m.constraints.solver.pop_to(self.level);
                    return Ok((Flag::TimeOut, true));
                }
                Event::Stopped(stop) => {
                    if stop == Stop::Interrupted && m.is_stopped_by_user() {
                        self.report(m, list);
                    }
                    return Err(why_stopped(m, stop));
                }
            }
        }
    }

    /// Searches until there is a solution, or some reason to stop.
    fn run(&mut self, m: &mut Machine) -> Event {
        let Answers { search, clock, gauge, .. } = self;
        if clock.has_run_out() {
            return Event::OutOfTime;
        }
        let gauge = gauge.as_ref().filter(|_| m.has_status_line());
        let (meter, mut is_late) = (m.search_meter(), false);
        let mut must_stop = |streams: &mut Streams, limits: &Limits| {
            streams.catch_up();
            if let Some(gauge) = gauge {
                clock.show(streams, gauge);
            }
            // The limits of callers come first, so that none is taken for the time-out.
            let must_stop = meter.should_stop(limits);
            is_late = !must_stop && clock.has_run_out();
            must_stop || is_late
        };
        let mut next = |solver: &mut Solver, mut interrupt: &mut dyn FnMut() -> bool| match search {
            Labeling::Ordered(search) => {
                search.next(solver, &mut interrupt).map(|()| search.is_exhausted())
            }
            Labeling::Automatic(search) => {
                search.next(solver, &mut interrupt).map(|()| search.is_exhausted())
            }
        };
        let found = match m.threads.is_eventful() {
            false => next(&mut m.constraints.solver, &mut || must_stop(&mut m.streams, &m.limits)),
            true => m.beside_solver(|solver, m| {
                next(solver, &mut || {
                    m.look_up_from_search() || must_stop(&mut m.streams, &m.limits)
                })
            }),
        };
        m.charge(meter);
        match found {
            Ok(is_last) => Event::Solution { is_last },
            Err(Stop::Interrupted) if is_late => Event::OutOfTime,
            Err(stop) => Event::Stopped(stop),
        }
    }

    fn keep_solution(&mut self, m: &Machine) {
        if let Some(Incumbent { vars, values }) = &mut self.incumbent {
            let value = |&var| m.constraints.solver.value(var).expect("a solution fixes it");
            values.clear();
            values.extend(vars.iter().map(value));
        }
    }

    fn best(&self) -> impl Iterator<Item = (Var, &IBig)> {
        self.incumbent.iter().flat_map(|best| best.vars.iter().copied().zip(&best.values))
    }

    /// Whether a solution has been found that has not been an answer.
    fn has_one_to_give(&self) -> bool {
        self.aim != Aim::Improving && self.best().next().is_some()
    }

    fn give_best(&self, m: &mut Machine) -> Posted {
        let solver = &mut m.constraints.solver;
        solver.pop_to(self.level);
        self.best().try_for_each(|(var, value)| solver.fix(var, value.clone()))?;
        settle(m)
    }

    /// Goes on to the solutions in order, with no need to prove the best value again.
    fn start_sequel(&mut self, m: &mut Machine, problem: Problem) -> Posted {
        let (var, best) = self.best().last().expect("there has been a solution");
        let no_better = match problem.objectives[0].direction {
            Direction::Up => Domain::interval(best.clone(), Bound::Sup),
            Direction::Down => Domain::interval(Bound::Inf, best.clone()),
        };
        let solver = &mut m.constraints.solver;
        solver.pop_to(self.level);
        solver.push_level();
        solver.restrict(var, &no_better)?;
        (self.search, self.improves) = (problem.search(m, false, self.gauge.clone()), false);
        Ok(())
    }

    /// Tells the person who has stopped the search how far it had got.
    #[cold]
    fn report(&self, m: &mut Machine, list: Cell) {
        let Some(gauge) = self.gauge.as_ref().filter(|_| self.has_objective) else { return };
        let values: FxHashMap<Var, &IBig> = self.best().collect();
        let text = |term: Cell| match known_variable(m, term).and_then(|var| values.get(&var)) {
            Some(value) => value.to_string(),
            None => m.show(term, &[]),
        };
        let texts = (!values.is_empty()).then(|| list.items().map(text).collect());
        report_best(m, &gauge.read(), texts);
    }
}
