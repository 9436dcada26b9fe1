//! Adding, finding and removing clauses. A running call sees them as they were when it started.

use crate::database::{ClauseId, End, ProcedureId};
use crate::machine::SearchMode;
use crate::machine::prelude::*;

fn add(m: &mut Machine, clause: Cell, end: End) -> Result<(ProcedureId, ClauseId)> {
    let parts = m.clause_parts(m.context, clause)?;
    let id = m.dynamic_procedure(parts.module, parts.functor)?;
    if m.database.has_module_limits {
        m.check_module_space(m.database[id].module)?;
    }
    Ok((id, m.add_clause(id, &parts, end, None)?))
}

fn add_with_reference(m: &mut Machine, clause: Cell, end: End, reference: Cell) -> Outcome {
    if !reference.is_var() {
        return Err(Error::uninstantiation(reference));
    }
    let (id, clause) = add(m, clause, end)?;
    let added = m.clause_reference(id, clause);
    m.unify(reference, added)
}

/// assertz(:Clause) is det.
///
/// Adds a clause at the end of a dynamic predicate, which is made if it does not exist.
///
///     ?- assertz(seen(a)), assertz(seen(b)), findall(X, retract(seen(X)), Seen).
///        Seen = [a, b].
#[builtin(iso)]
fn assertz(m: &mut Machine, clause: Cell) -> Outcome {
    add(m, clause, End::Back).map(|_| true)
}

/// assert(:Clause) is det.
///
/// The same as assertz/1.
#[builtin]
fn assert(m: &mut Machine, clause: Cell) -> Outcome {
    assertz(m, clause)
}

/// asserta(:Clause) is det.
///
/// As assertz/1, at the start.
#[builtin(iso)]
fn asserta(m: &mut Machine, clause: Cell) -> Outcome {
    add(m, clause, End::Front).map(|_| true)
}

/// assertz(:Clause, -Reference) is det.
///
/// As assertz/1, giving a reference for erase/1 and clause/3.
#[builtin(name = "assertz")]
fn assertz_with_reference(m: &mut Machine, clause: Cell, reference: Cell) -> Outcome {
    add_with_reference(m, clause, End::Back, reference)
}

/// assert(:Clause, -Reference) is det.
///
/// The same as assertz/2.
#[builtin(name = "assert")]
fn assert_with_reference(m: &mut Machine, clause: Cell, reference: Cell) -> Outcome {
    add_with_reference(m, clause, End::Back, reference)
}

/// asserta(:Clause, -Reference) is det.
///
/// As assertz/2, at the start.
#[builtin(name = "asserta")]
fn asserta_with_reference(m: &mut Machine, clause: Cell, reference: Cell) -> Outcome {
    add_with_reference(m, clause, End::Front, reference)
}

/// retract(:Clause) is nondet.
///
/// Removes a clause that unifies with Clause, and on backtracking the next.
#[builtin(iso, control)]
fn retract(m: &mut Machine, clause: Qualified) -> Outcome {
    let rule = clause.term.unpack(atoms::MATCH_NECK);
    let [head, body] = match rule {
        Some([left, body]) => {
            let [head, guard] = left.unpack(atoms::COMMA).unwrap_or([left, Cell::TRUE]);
            [head, m.heap.compound(atoms::RULE, &[guard, body])]
        }
        None => clause.term.unpack(atoms::NECK).unwrap_or([clause.term, Cell::TRUE]),
    };
    let (module, functor, arguments) = m.head_parts(clause.module, head)?;
    match m.database.definition(module, functor) {
        Some(id) if m.database[id].dynamic && m.database[id].single_sided != rule.is_some() => {
            Ok(false)
        }
        Some(id) if m.database[id].dynamic => {
            m.continue_with_clauses(id, SearchMode::Retract, arguments, [body, Cell::NIL])
        }
        Some(id) if m.database[id].iso => Err(m.static_procedure(id)),
        // The program may yet assert its own predicate of this name.
        Some(id) if m.is_built_in(id) => Ok(false),
        Some(id) => Err(Error::permission("access", "private_procedure", m.culprit(id))),
        None => Ok(false),
    }
}

/// retractall(:Head) is det.
///
/// Removes every clause whose head unifies with Head. An unknown predicate becomes dynamic.
#[builtin(iso)]
fn retractall(m: &mut Machine, head: Cell) -> Outcome {
    let (module, functor, arguments) = m.head_parts(m.context, head)?;
    let id = m.dynamic_procedure(module, functor)?;
    let arguments: smallvec::SmallVec<[Cell; 8]> =
        arguments.iter().map(|argument| argument.deref()).collect();
    m.tidy_cursors(id);
    let mut cursor = m.database[id].clauses.open(&arguments);
    while let Some(clause) = m.database[id].clauses.next(&mut cursor, &arguments) {
        let (cells, top) = (m.database[id].clauses[clause].record.cells(), m.heap.top);
        let matches = m.heap.tentatively(|heap, _| {
            let roots = heap.load(cells);
            (0..arguments.len()).all(|position| heap.unify(arguments[position], roots[position]))
        });
        m.heap.top = top;
        if matches {
            m.database.erase(id, clause);
        }
    }
    Ok(true)
}

/// abolish(:Name/Arity) is det.
///
/// Removes a predicate, which is then unknown again.
#[builtin(iso)]
fn abolish(m: &mut Machine, predicate: Indicator) -> Outcome {
    let Some(id) = m.database.definition(predicate.module, predicate.functor) else {
        return Ok(true);
    };
    if m.is_built_in(id) || m.is_iso() && !m.database[id].dynamic {
        return Err(m.static_procedure(id));
    } else if m.database[id].module == predicate.module {
        m.erase_clauses(id, |_| true);
        (m.database[id].defined, m.database[id].dynamic) = (false, false);
        m.database.meaning_changed(id);
    }
    Ok(true)
}

/// abolish(:Name, +Arity) is det.
///
/// The same as `abolish(Name/Arity)`.
#[builtin(name = "abolish")]
fn abolish_by_parts(m: &mut Machine, name: Cell, arity: Cell) -> Outcome {
    let indicator = m.heap.compound(atoms::SLASH, &[name, arity]);
    let predicate = Indicator::decode(m, indicator)?;
    abolish(m, predicate)
}

/// clause(:Head, ?Body) is nondet.
///
/// `Head :- Body` is a clause of the program. A fact's body is `true`, and that of a `=>` rule
/// with a guard is `Guard, !, Body`.
///
///     ?- assertz((twice(X, Y) :- Y is 2 * X)), clause(twice(3, Z), Body).
///        Body = (Z is 2 * 3).
#[builtin(iso, control)]
fn clause(m: &mut Machine, head: Cell, body: Cell) -> Outcome {
    search(m, head, body, Cell::NIL)
}

fn search(m: &mut Machine, head: Cell, body: Cell, reference: Cell) -> Outcome {
    let (module, functor, arguments) = m.head_parts(m.context, head)?;
    let is_iso = m.is_iso();
    if is_iso && !body.is_var() && body.as_callable().is_none() {
        return Err(Error::wrong_type("callable", body));
    }
    match m.resolve(module, functor)? {
        Some(id)
            if m.database[id].module != module && m.database.offer(module, functor).is_some() =>
        {
            Ok(false)
        }
        Some(id) if !m.database[id].dynamic && (is_iso || m.is_built_in(id)) => {
            Err(Error::permission("access", "private_procedure", functor))
        }
        Some(id) => m.continue_with_clauses(id, SearchMode::Inspect, arguments, [body, reference]),
        None => Ok(false),
    }
}

/// clause(:Head, ?Body, ?Reference) is nondet.
///
/// As clause/2, with the clause's reference. Given that, Head may be unbound.
#[builtin(name = "clause", control)]
fn clause_with_reference(m: &mut Machine, head: Qualified, body: Cell, reference: Cell) -> Outcome {
    if reference.is_var() {
        let head = head.whole(m);
        return search(m, head, body, reference);
    }
    let Some((id, clause)) = m.referenced_clause(reference)? else { return Ok(false) };
    let (module, functor) = (m.database[id].module, m.database[id].functor);
    let roots = m.heap.load(m.database[id].clauses[clause].record.cells());
    let mut found = m.heap.callable(functor.name(), &roots[..functor.arity()]);
    if head.term.unpack::<2>(atoms::COLON).is_some() || head.term.is_var() && module != head.module
    {
        found = m.heap.qualified(module, found);
    }
    let shown = m.shown_body(id, roots[functor.arity()]);
    Ok(m.unify(head.term, found)? && m.unify(body, shown)?)
}

/// erase(+Reference) is semidet.
///
/// Removes the clause or record that Reference names. Fails if it is gone already.
#[builtin]
fn erase(m: &mut Machine, reference: Cell) -> Outcome {
    let Some((id, clause)) = m.referenced_clause(reference)? else { return Ok(false) };
    if !m.database[id].dynamic {
        return Err(m.static_procedure(id));
    }
    m.tidy_cursors(id);
    m.database.erase(id, clause);
    Ok(true)
}
