//! Engines: goals with stacks of their own, which give their answers one at a time.

use super::{is_alias, name_for, wait_for};
use crate::machine::prelude::*;
use crate::machine::{Awaited, OwnLimits, Query, StrandId, ThreadId};
use crate::term::Record;
use rustc_hash::FxHashMap;

/// The least and the most growth in the number of engines between two looks for those that nothing names.
/// WebAssembly has room for only a few dozen.
const GROWTH: [usize; 2] = if cfg!(target_family = "wasm") { [8, 8] } else { [256, 4096] };

/// An engine that may have more answers.
struct Run {
    strand: StrandId,
    query: Query,
    /// In the strand's heap, below the query, where nothing moves.
    template: Cell,
    has_yielded: bool,
    /// The limits that it had set for itself when it last gave an answer.
    limits: OwnLimits,
}

enum Stage {
    Idle(Run),
    Running(ThreadId),
    Exhausted,
}

struct Engine {
    stage: Stage,
    posted: Option<Record>,
}

#[derive(Default)]
pub struct Engines {
    all: FxHashMap<Atom, Engine>,
    running: FxHashMap<StrandId, Atom>,
    /// What engine_yield/1 is passing out.
    yielded: Option<Record>,
    /// Those that nothing names any more. Their cleanup goals could not run when that was found.
    abandoned: Vec<Run>,
    look_at: usize,
    pub made: usize,
}

impl Engines {
    pub fn count(&self) -> usize {
        self.all.len()
    }
}

impl State for Engines {
    fn forget_unless(&mut self, is_kept: &dyn Fn(Atom) -> bool) {
        for (_, engine) in self.all.extract_if(|&name, _| !is_kept(name)) {
            if let Stage::Idle(run) = engine.stage {
                self.abandoned.push(run);
            }
        }
        self.look_at =
            2 * self.all.values().filter(|it| !matches!(it.stage, Stage::Exhausted)).count();
    }

    fn visit_words(&self, visit: &mut dyn FnMut(&Cell)) {
        self.running.values().for_each(|&name| visit(&name.into()));
    }
}

fn engine(m: &mut Machine, name: Cell) -> Result<&mut Engine> {
    let atom = name.as_atom().ok_or_else(|| Error::expected("engine", name))?;
    m.states.get_mut::<Engines>().all.get_mut(&atom).ok_or_else(|| Error::existence("engine", name))
}

/// Runs the cleanup goals that are pending, and frees the stacks.
fn end(m: &mut Machine, Run { strand, query, .. }: Run) -> Result<()> {
    let closed = m.in_strand(strand, |m| m.close_query(query, false));
    m.remove_strand(strand);
    closed
}

#[builtin(name = "$engine_create")]
fn create(m: &mut Machine, template: Cell, goal: Cell, name: VarOr<Atom>, limit: usize) -> Outcome {
    while let Some(run) = m.states.get_mut::<Engines>().abandoned.pop() {
        end(m, run)?;
    }
    let engines = m.states.get_mut::<Engines>();
    if name.value.is_some_and(|alias| engines.all.contains_key(&alias)) {
        return Err(Error::permission("create", "engine", name.term));
    }
    engines.made += 1;
    let (number, look_at) = (engines.made, engines.look_at);
    // A look takes as long as there is memory in use.
    let growth = (8 * m.heap.used() + m.database.bytes) >> 13;
    let is_crowded =
        m.strand_count() > look_at + m.threads.count() + growth.clamp(GROWTH[0], GROWTH[1]);
    m.check_strand_space()?;
    let both = m.heap.pair(template, goal);
    let (parcel, strand) = (m.parcel(both)?, m.add_strand(limit)?);
    let started = m.in_strand(strand, |m| {
        let [template, goal] =
            m.unwrap_parcel(&parcel)?.unpack(atoms::MINUS).expect("it is a copy");
        Ok(Run {
            strand,
            query: m.open_query(goal),
            template,
            has_yielded: false,
            limits: (None, None),
        })
    });
    let stage = Stage::Idle(started.inspect_err(|_| m.remove_strand(strand))?);
    let atom = name_for(m, &name, "engine", number);
    if is_alias(m, atom) {
        m.atoms.pin(atom);
    }
    m.states.get_mut::<Engines>().all.insert(atom, Engine { stage, posted: None });
    if is_crowded {
        m.request_atom_sweep();
    }
    m.unify(name.term, atom)
}

/// Waits until no other thread is running an engine, and returns its name.
fn claim(m: &mut Machine, name: Cell, action: &'static str) -> Result<Atom> {
    let (own, atom) = (m.threads.current, name.as_atom().unwrap_or(atoms::NIL));
    wait_for(
        m,
        Awaited::Engine(atom),
        None,
        |_| false,
        |m| match engine(m, name)?.stage {
            Stage::Running(thread) if thread == own => {
                Err(Error::permission(action, "engine", name).because("it is already running"))
            }
            Stage::Running(_) => Ok(None),
            _ => Ok(Some(())),
        },
    )?;
    Ok(atom)
}

fn sooner<T: Ord>(one: Option<T>, other: Option<T>) -> Option<T> {
    one.into_iter().chain(other).min()
}

/// engine_next(+Engine, -Term) is semidet.
///
/// Term is the engine's next answer, or what it yields. This fails once when there are no more, and
/// after that the engine does not exist. An exception in the engine is thrown on from here.
///
///     ?- engine_create(_X, member(_X, [a, b]), _E), engine_next(_E, First), engine_next(_E, Second).
///        First = a, Second = b.
#[builtin]
fn engine_next(m: &mut Machine, name: Cell, term: Cell) -> Outcome {
    let (atom, running) = (claim(m, name, "resume")?, Stage::Running(m.threads.current));
    let Stage::Idle(mut run) = std::mem::replace(&mut engine(m, name)?.stage, running) else {
        engine(m, name)?.stage = Stage::Exhausted;
        return Err(Error::existence("engine", name).because("it has given its last answer"));
    };
    m.states.get_mut::<Engines>().running.insert(run.strand, atom);
    let outer = m.own_limits();
    m.set_own_limits((sooner(outer.0, run.limits.0), sooner(outer.1, run.limits.1)));
    let answer = m.in_strand(run.strand, |m| {
        let found = match run.has_yielded {
            true => m.resume_query(&mut run.query)?,
            false => m.next_answer(&mut run.query)?,
        };
        let yielded = m.states.get_mut::<Engines>().yielded.take();
        run.has_yielded = yielded.is_some();
        found.then(|| yielded.map_or_else(|| m.parcel(run.template), Ok)).transpose()
    });
    if answer.is_ok() {
        let inner = m.own_limits();
        run.limits =
            (inner.0.filter(|_| inner.0 != outer.0), inner.1.filter(|_| inner.1 != outer.1));
        m.set_own_limits(outer);
    }
    m.states.get_mut::<Engines>().running.remove(&run.strand);
    m.threads.notify(Awaited::Engine(atom));
    let Ok(Some(answer)) = answer else {
        engine(m, name)?.stage = Stage::Exhausted;
        return answer.and(end(m, run)).map(|()| false);
    };
    engine(m, name)?.stage = Stage::Idle(run);
    m.check_strand_space()?;
    let answer = m.unwrap_parcel(&answer)?;
    m.unify(term, answer)
}

/// engine_post(+Engine, +Term) is det.
///
/// Leaves a copy of Term for the engine's next call of engine_fetch/1.
#[builtin]
fn engine_post(m: &mut Machine, name: Cell, term: Cell) -> Outcome {
    let parcel = m.parcel(term)?;
    claim(m, name, "post_to")?;
    match &mut engine(m, name)?.posted {
        Some(_) => Err(Error::permission("post_to", "engine", name).because("already pending")),
        empty => Ok(empty.replace(parcel).is_none()),
    }
}

/// engine_post(+Engine, +Term, -Reply) is semidet.
///
/// As engine_post/2 and then engine_next/2.
///
///     ?- engine_create(_Y, (engine_fetch(_X), _Y is 2 * _X), _E), engine_post(_E, 21, Double).
///        Double = 42.
#[builtin(name = "engine_post")]
fn engine_ask(m: &mut Machine, name: Cell, term: Cell, reply: Cell) -> Outcome {
    engine_post(m, name, term)?;
    engine_next(m, name, reply)
}

fn own_name(m: &Machine) -> Option<Cell> {
    m.states.get::<Engines>().running.get(&m.current_strand()).map(|&name| name.into())
}

/// engine_self(-Engine) is semidet.
///
/// This goal is running in Engine.
#[builtin]
fn engine_self(m: &mut Machine, name: Cell) -> Outcome {
    own_name(m).map_or(Ok(false), |own| m.unify(name, own))
}

/// engine_fetch(-Term) is det.
///
/// Takes the term that was posted to the running engine.
#[builtin]
fn engine_fetch(m: &mut Machine, term: Cell) -> Outcome {
    let name = own_name(m).ok_or_else(|| outside_engine("fetch"))?;
    let missing = || Error::of("existence_error", ["term".into(), "delivery".into(), name.into()]);
    let parcel = engine(m, name)?.posted.take().ok_or_else(missing)?;
    let posted = m.unwrap_parcel(&parcel)?;
    m.unify(term, posted)
}

fn outside_engine(action: &'static str) -> Error {
    Error::permission(action, "engine", "none").because("this goal is not running in an engine")
}

/// engine_yield(+Term) is det.
///
/// Gives Term to the caller of engine_next/2, and goes on at the next such call.
#[builtin(control)]
fn engine_yield(m: &mut Machine, term: Cell) -> Outcome {
    let name = own_name(m).ok_or_else(|| outside_engine("yield"))?;
    let parcel = m.parcel(term)?;
    if !m.suspend_query() {
        return Err(Error::permission("yield", "engine", name)
            .because("it is inside a built-in that has called a goal"));
    }
    m.states.get_mut::<Engines>().yielded = Some(parcel);
    Ok(true)
}

/// engine_destroy(+Engine) is det.
///
/// Ends an engine, as a cut would. One that nothing names any more is destroyed by itself.
#[builtin]
fn engine_destroy(m: &mut Machine, name: Cell) -> Outcome {
    let atom = claim(m, name, "destroy")?;
    match m.states.get_mut::<Engines>().all.remove(&atom).map(|engine| engine.stage) {
        Some(Stage::Idle(run)) => end(m, run).map(|()| true),
        _ => Ok(true),
    }
}

/// is_engine(@Term) is semidet.
///
/// Term names an engine.
#[builtin]
fn is_engine(m: &mut Machine, term: Cell) -> Outcome {
    Ok(engine(m, term).is_ok_and(|engine| !matches!(engine.stage, Stage::Exhausted)))
}

/// current_engine(?Engine) is nondet.
///
/// Engine is one that exists.
#[builtin(control)]
fn current_engine(m: &mut Machine, name: Cell) -> Outcome {
    let all = m.states.get::<Engines>().all.iter();
    let live = all.filter(|(_, engine)| !matches!(engine.stage, Stage::Exhausted));
    let names: Vec<Cell> = live.map(|(&name, _)| name.into()).collect();
    m.unify_any(name, &names)
}
