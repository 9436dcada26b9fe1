//! What `library/system/tabling.pl` and library(wfs) need of negation and the delay list.

use super::tabling::{call_of, tabled_procedure, variant_table};
use crate::database::Mode;
use crate::machine::prelude::*;
use crate::tabling::Doubt;

#[builtin(name = "$must_be_tabled")]
fn must_be_tabled(m: &mut Machine, goal: Qualified) -> Outcome {
    let (_, functor, _) = m.head_parts(goal.module, goal.term)?;
    let error = || {
        Error::permission("tnot", "non_tabled_procedure", functor)
            .because("declare it with `:- table`, or use not_exists/1")
    };
    tabled_procedure(m, goal)?.map(|_| true).ok_or_else(error)
}

/// Negates a goal that has just been called. Its table may have been abolished meanwhile.
#[builtin(name = "$negate", control)]
fn negate(m: &mut Machine, goal: Qualified, is_abolished: Cell) -> Outcome {
    match variant_table(m, goal)? {
        Some(table) => m.negate(table),
        None => m.unify(is_abolished, Cell::TRUE),
    }
}

/// The delay list: literals as integers, newest first.
#[builtin(name = "$delays")]
fn delays(m: &mut Machine, literals: Cell) -> Outcome {
    m.unify(literals, m.delays())
}

#[builtin(name = "$set_delays")]
fn set_delays(m: &mut Machine, literals: Cell) -> Outcome {
    Items::<i64>::decode(m, literals)?;
    m.set_delays(literals);
    Ok(true)
}

/// What a proposition stands for, `answer(Goal)` or `call(Goal)`, and the literals of each of its
/// proofs. It fails if the table is open or gone.
#[builtin(name = "$doubt")]
fn doubt(m: &mut Machine, node: i64, meaning: Cell, proofs: Cell) -> Outcome {
    let Some(Doubt { procedure, call, answer, bodies }) = m.tables.store.doubt(node) else {
        return Ok(false);
    };
    let list = |body: &[i64]| m.heap.list_from(body.iter().copied().map(Cell::small), Cell::NIL);
    let bodies: Vec<_> = bodies.iter().map(|body| &**body).map(list).collect();
    let (id, call) = (*procedure, m.heap.load(call));
    let answer = answer.as_ref().map(|answer| m.heap.load(answer));
    let goal = call_of(m, id, call);
    if let (Some(values), Some((_, arguments))) = (answer, goal.as_callable()) {
        m.flatten_call(id, arguments)?;
        let mut template = m.tables.variables.clone();
        let modes = m.table_modes(id).into_iter().flat_map(|modes| modes.iter());
        template.extend(modes.zip(arguments).filter(|it| *it.0 != Mode::Index).map(|it| *it.1));
        template
            .into_iter()
            .zip(values)
            .for_each(|(variable, &value)| _ = m.heap.unify(variable, value));
    }
    let goal = m.heap.qualified(m.database[id].module, goal);
    let (found, bodies) =
        (m.term(if answer.is_some() { "answer" } else { "call" }, &[goal]), m.heap.list(&bodies));
    Ok(m.unify(meaning, found)? && m.unify(proofs, bodies)?)
}
