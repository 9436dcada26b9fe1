//! Control: exceptions, cleanup, loops, continuations and halting.

use crate::error::Fault;
use crate::machine::prelude::*;
use knave_number::IBig;

/// throw(+Ball).
///
/// Abandons the current goal, and resumes at the innermost catch/3 that takes a copy of Ball.
///
///     ?- catch(throw(oops), Ball, true).
///        Ball = oops.
#[builtin(iso)]
fn throw(m: &mut Machine, ball: Cell) -> Outcome {
    if ball.is_var() {
        return Err(Error::instantiation());
    }
    m.end_unwinding();
    Err(m.constrained_ball(ball)?)
}

#[builtin(name = "$catch", control)]
fn enter_catch(m: &mut Machine, _catcher: Cell, _exited: Cell, _caught: Cell) -> Outcome {
    m.enter_catch();
    Ok(true)
}

#[builtin(name = "$exit_catch")]
fn exit_catch(m: &mut Machine, exited: Cell) -> Outcome {
    m.exit_catch(exited)
}

#[builtin(name = "$enter_cleanup", control)]
fn enter_cleanup(m: &mut Machine, cleanup: Qualified, _catcher: Cell) -> Outcome {
    cleanup.term.as_callable().ok_or_else(|| Error::expected("callable", cleanup.term))?;
    m.enter_cleanup();
    Ok(true)
}

#[builtin(name = "$exit_cleanup")]
fn exit_cleanup(m: &mut Machine, choice: usize) -> Outcome {
    m.exit_cleanup(choice).map(|()| true)
}

/// halt.
///
/// Ends the program with status 0, or 1 after a message whose flag `on_error` or `on_warning` is
/// `status`.
#[builtin(iso)]
fn halt(m: &mut Machine) -> Outcome {
    let status = m.closing_status();
    halt_with(m, status.into())
}

/// halt(+Status).
///
/// Ends the program with this exit status. The goals of at_halt/1 run, but no pending cleanup goal.
#[builtin(name = "halt", iso)]
fn halt_with(m: &mut Machine, status: i64) -> Outcome {
    let status = status.try_into().map_err(|_| Error::representation("int"))?;
    m.prepare_to_halt();
    Err(Fault::Halt(status).into())
}

/// abort.
///
/// Abandons the whole query, as an interrupt does.
#[builtin]
fn abort(_: &mut Machine) -> Outcome {
    Err(Fault::Interrupted.into())
}

/// repeat is multi.
///
/// Succeeds again on every backtrack.
///
///     ?- repeat.
///        true ; true ; ... .
#[builtin(iso, control)]
fn repeat(m: &mut Machine) -> Outcome {
    let counter = m.heap.variable();
    m.count_through(counter, 0, Cell::MAX_SMALL)
}

/// between(+Low, +High, ?Value) is nondet.
///
/// Value is an integer from Low to High, which may be `inf` or `infinite`.
///
///     ?- between(1, 3, X).
///        X = 1 ; X = 2 ; X = 3.
#[builtin(control)]
fn between(m: &mut Machine, low: Cell, high: Cell, value: Cell) -> Outcome {
    if let (Some(low), Some(high), true) = (low.as_small(), high.as_small(), value.is_var()) {
        return m.count_through(value, low, high);
    }
    let mut next = IBig::decode(m, low)?;
    let is_endless = high.as_atom().is_some_and(|atom| matches!(m.text(atom), "inf" | "infinite"));
    let last = if is_endless { None } else { Some(IBig::decode(m, high)?) };
    if !value.is_var() {
        let value = IBig::decode(m, value)?;
        return Ok(next <= value && last.is_none_or(|last| value <= last));
    }
    // No program counts this far, so the end of the small integers is as good as none.
    if let Some(low) = low.as_small().filter(|&low| is_endless && low < Cell::MAX_SMALL / 2) {
        return m.count_through(value, low, Cell::MAX_SMALL);
    }
    m.enumerate(&[value], move |m, terms| {
        if last.as_ref().is_some_and(|last| next > *last) {
            return Ok(Step::Done);
        }
        let (value, more) = (m.heap.number(&next.clone().into()), last.as_ref() != Some(&next));
        next += 1;
        Ok(Step::after(m.unify(terms[0], value)?, more))
    })
}

/// reset(:Goal, ?Ball, -Continuation) is nondet.
///
/// Calls Goal. If it calls shift/1 with a term that unifies with Ball, Continuation is the rest of
/// Goal, ready to be called; otherwise it is 0.
///
///     ?- reset((shift(ask(X)), Y is X + 1), ask(2), _Rest), call(_Rest).
///        X = 2, Y = 3.
#[builtin(control)]
fn reset(m: &mut Machine, goal: Qualified, ball: Cell, continuation: Cell) -> Outcome {
    let goal = goal.whole(m);
    m.reset(goal, ball, continuation)
}

/// shift(+Ball).
///
/// Returns from the innermost reset/3 that takes Ball.
#[builtin(control)]
fn shift(m: &mut Machine, ball: Cell) -> Outcome {
    m.shift(ball)
}

/// shift_for_copy(+Ball).
///
/// The same as shift/1, since every continuation can be copied, and called more than once.
///
///     ?- reset((shift_for_copy(pause), write(a)), pause, _Rest), copy_term(_Rest, _Copy),
///        call(_Rest), call(_Copy).
///        outputs("aa").
#[builtin(control)]
fn shift_for_copy(m: &mut Machine, ball: Cell) -> Outcome {
    m.shift(ball)
}

#[builtin(name = "$resume_frame", control)]
fn resume_frame(m: &mut Machine, frame: Cell) -> Outcome {
    m.resume_frame(frame)
}

/// prolog_current_choice(-Choice) is det.
///
/// Choice stands for the newest choice point.
#[builtin]
fn prolog_current_choice(m: &mut Machine, choice: Cell) -> Outcome {
    m.unify(choice, Cell::count(m.choice_number()))
}

/// prolog_cut_to(+Choice) is det.
///
/// Drops the choice points made since prolog_current_choice/1 gave Choice.
///
///     ?- prolog_current_choice(_C), between(1, 3, X), prolog_cut_to(_C).
///        X = 1.
#[builtin(control)]
fn prolog_cut_to(m: &mut Machine, choice: usize) -> Outcome {
    m.cut_to_number(choice).map(|()| true)
}

/// garbage_collect is det.
///
/// Frees the terms that nothing can reach. This happens by itself when needed.
#[builtin(control)]
fn garbage_collect(m: &mut Machine) -> Outcome {
    m.request_collection();
    Ok(true)
}

/// garbage_collect_atoms is det.
///
/// Frees the atoms that nothing mentions, and the engines, queues and mutexes that they name. This
/// too happens by itself.
#[builtin(control)]
fn garbage_collect_atoms(m: &mut Machine) -> Outcome {
    m.request_atom_sweep();
    Ok(true)
}

#[builtin(name = "$no_rule_matches")]
fn no_rule_matches(m: &mut Machine, goal: Qualified) -> Outcome {
    let (_, functor, _) = m.head_parts(goal.module, goal.term)?;
    let predicate = Qualified { term: m.heap.indicator(functor), ..goal };
    let [goal, predicate] =
        [goal, predicate].map(|it| if it.module == atoms::USER { it.term } else { it.whole(m) });
    let (kind, unknown) = (m.term("matching_rule", &[]), m.heap.variable());
    let formal = m.term("existence_error", &[kind, goal]);
    let context = m.term("context", &[predicate, unknown]);
    let ball = m.heap.compound(atoms::ERROR, &[formal, context]);
    Err(m.ball(ball))
}

/// Gives a goal that runs the predicate of `goal` as if `context` had imported it and called it.
#[builtin(name = "$in_context")]
fn in_context(m: &mut Machine, goal: Qualified, context: Atom, moved: Cell) -> Outcome {
    let (module, functor, arguments) = m.head_parts(goal.module, goal.term)?;
    let Some(target) = m.resolve(module, functor)?.filter(|_| functor.name() != atoms::CALL) else {
        let goal = m.heap.qualified(context, goal.term);
        return m.unify(moved, goal);
    };
    let home = m.database[target].module;
    let mut name = functor.name();
    if m.database.definition(context, functor) != Some(target) {
        name = m.atom(&format!("${}:{}", m.text(home), m.text(name)));
        let alias = m.procedure(context, Functor::new(name, functor.arity()));
        m.database[alias].import = Some(target);
    }
    let goal = m.heap.callable(name, arguments);
    let goal = m.heap.qualified(context, goal);
    m.unify(moved, goal)
}

/// Binds its second argument if what names mean has changed since the database had this version.
#[builtin(name = "$names_changed")]
fn names_changed(m: &mut Machine, version: usize, is_changed: Cell) -> Outcome {
    Ok(m.database.version == version as u64 || m.unify(is_changed, Cell::TRUE)?)
}
