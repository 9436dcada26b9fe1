//! What a person at the prompt asks of the system itself: tracing, help, and goals for the end.

use crate::console::Dialogue;
use crate::machine::prelude::*;

/// trace is det.
///
/// Shows each goal at its four ports: Call, Exit, Redo and Fail. Put it in a query or a clause, as
/// in `trace, solve(X)`, or give it alone to trace the queries that follow. Library predicates are
/// one step. On a terminal it waits at each port: Enter or space goes on, `s` skips over the call,
/// `l` leaps to the next spy point, `n` stops debugging, and `a` abandons the query.
#[builtin]
fn trace(m: &mut Machine) -> Outcome {
    m.database.set_traced(true);
    Ok(true)
}

/// notrace is det.
///
/// Stops tracing, until the next spy point.
#[builtin]
fn notrace(m: &mut Machine) -> Outcome {
    m.database.set_traced(false);
    Ok(true)
}

/// debug is det.
///
/// Makes spy points start the tracer, as they do after spy/1.
#[builtin]
fn debug(m: &mut Machine) -> Outcome {
    m.states.get_mut::<Dialogue>().heeds_spy_points = true;
    Ok(true)
}

/// nodebug is det.
///
/// Stops tracing, and passes over spy points until debug/0.
#[builtin]
fn nodebug(m: &mut Machine) -> Outcome {
    m.states.get_mut::<Dialogue>().heeds_spy_points = false;
    notrace(m)
}

#[builtin(name = "$set_spy_point")]
fn set_spy_point(m: &mut Machine, predicate: Indicator, is_spied: bool) -> Outcome {
    let Some(id) = m.database.definition(predicate.module, predicate.functor) else {
        return Ok(false);
    };
    if m.is_built_in(id) {
        return Err(Error::permission("spy", "built_in_procedure", predicate.functor));
    }
    m.database[id].is_spied = is_spied;
    m.database.unlink(id);
    Ok(true)
}

/// Whether calling a goal leads to the tracer, and whether that then starts.
#[builtin(name = "$leads_to_tracer")]
fn leads_to_tracer(m: &mut Machine, goal: Qualified, starts: Cell) -> Outcome {
    let (module, functor, _) = m.head_parts(goal.module, goal.term)?;
    let found = m.database.definition(module, functor).filter(|&id| m.leads_to_tracer(id));
    let Some(id) = found else { return Ok(false) };
    let is_due = m.database[id].is_spied && m.states.get::<Dialogue>().heeds_spy_points;
    m.unify(starts, if is_due { atoms::TRUE } else { atoms::FALSE })
}

/// tracing is semidet.
///
/// Tracing is on.
///
///     ?- tracing.
///        false.
#[builtin]
fn tracing(m: &mut Machine) -> Outcome {
    Ok(m.database.is_traced)
}

/// Fails if no one is at the prompt to press a key.
#[builtin(name = "$read_key")]
fn read_key(m: &mut Machine, key: Cell) -> Outcome {
    let Some(pressed) = m.read_key()? else { return Ok(false) };
    let pressed = m.atoms.transient(&pressed.to_string());
    m.unify(key, pressed)
}

#[builtin(name = "$has_console")]
fn has_console(m: &mut Machine) -> Outcome {
    Ok(m.states.get_mut::<Dialogue>().console.is_some())
}

/// at_halt(:Goal) is det.
///
/// Runs Goal once when the program ends. Goals from directives run in the order of their files,
/// after those given later, which run newest first.
#[builtin]
fn at_halt(m: &mut Machine, goal: Qualified) -> Outcome {
    goal.term.as_callable().ok_or_else(|| Error::expected("callable", goal.term))?;
    let goal = goal.whole(m);
    let goal = m.record(goal);
    if m.loader.loading.is_empty() {
        m.states.get_mut::<Dialogue>().halt_goals.push_front(goal);
    } else {
        m.states.get_mut::<Dialogue>().halt_goals.push_back(goal);
    }
    Ok(true)
}

/// help is det.
///
/// Says how to use the prompt.
#[builtin(name = "help")]
fn introduction(m: &mut Machine) -> Outcome {
    m.write_output(crate::help::INTRODUCTION).map(|()| true)
}

/// help(+Topic) is det.
///
/// Describes the built-in and library predicates that Topic names: Name, Name/Arity or Name//Arity.
/// For `library(Name)` it lists that library's predicates.
#[builtin]
fn help(m: &mut Machine, topic: Cell) -> Outcome {
    let text = if let Some([name]) = topic.unpack(atoms::LIBRARY) {
        let name = m.show(name, &[]);
        crate::help::describe_library(&name)
            .ok_or_else(|| Error::existence("source_sink", topic))?
    } else if let Some(name) = topic.as_atom() {
        crate::help::describe(m.text(name), None)
    } else {
        let functor = Indicator::decode(m, topic)?.functor;
        crate::help::describe(m.text(functor.name()), Some(functor.arity()))
    };
    m.write_output(&text).map(|()| true)
}

/// apropos(+Word) is det.
///
/// Lists the predicates whose names or descriptions hold Word.
#[builtin]
fn apropos(m: &mut Machine, word: Atom) -> Outcome {
    let text = crate::help::search(m.text(word));
    m.write_output(&text).map(|()| true)
}

#[builtin(name = "$write_reference")]
fn write_reference(m: &mut Machine) -> Outcome {
    m.write_output(&crate::help::reference()).map(|()| true)
}
