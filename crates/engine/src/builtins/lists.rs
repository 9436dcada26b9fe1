//! The list predicates that are part of the system.

use crate::machine::as_count;
use crate::machine::prelude::*;
use crate::term::{Key, ListEnd, skip_list};

/// is_list(@Term) is semidet.
///
/// Term is a proper list.
#[builtin]
fn is_list(_: &mut Machine, term: Cell) -> Outcome {
    Ok(skip_list(term).1 == ListEnd::Nil)
}

/// length(?List, ?Length) is nondet.
///
/// List has Length items.
///
///     ?- length([a|Rest], 3).
///        Rest = [_, _].
///     ?- length(List, N).
///        List = [], N = 0 ; List = [_], N = 1 ; ... .
#[builtin(iso)]
fn length(m: &mut Machine, list: Cell, length: Cell) -> Outcome {
    if !length.is_var() && !length.is_integer() {
        return Err(Error::wrong_type("integer", length));
    }
    let is_negative = length
        .as_number()
        .is_some_and(|it| it.compare(&knave_number::Number::Int(0)).is_some_and(|it| it.is_lt()));
    let (known, tail) = match skip_list(list) {
        _ if is_negative => return Err(Error::domain("not_less_than_zero", length)),
        (known, ListEnd::Nil) => return m.unify(length, Cell::count(known)),
        (known, ListEnd::Variable(tail)) => (known, tail),
        _ => return Err(Error::wrong_type("list", list)),
    };
    if !length.is_var() {
        let wanted = length.as_small().map_or(usize::MAX, as_count);
        return Ok(wanted >= known && extend(m, tail, wanted - known)?);
    } else if tail == length {
        return Err(Error::resource("length"));
    }
    m.defer("$each_length", &[tail, Cell::count(known), length])
}

fn extend(m: &mut Machine, tail: Cell, count: usize) -> Outcome {
    m.reserve(count.saturating_mul(2))?;
    let rest = m.heap.list_of_variables(count);
    m.unify(tail, rest)
}

/// Unifications may have come between length/2 and this, and settled the length.
#[builtin(name = "$each_length", control)]
fn each_length(m: &mut Machine, list: Cell, known: usize, length: Cell) -> Outcome {
    let (known, tail) = match skip_list(list) {
        (more, ListEnd::Variable(tail)) => (known + more, tail),
        (more, end) => {
            return Ok(end == ListEnd::Nil && m.unify(length, Cell::count(known + more))?);
        }
    };
    if !length.is_var() {
        let missing = length
            .as_small()
            .filter(|&length| length >= 0)
            .and_then(|length| as_count(length).checked_sub(known));
        return missing.map_or(Ok(false), |missing| extend(m, tail, missing));
    }
    let mut counts = 0..;
    m.enumerate(&[tail, length], move |m, terms| {
        let count = counts.next().expect("the range is endless");
        Ok(Step::after(
            extend(m, terms[0], count)? && m.unify(terms[1], Cell::count(known + count))?,
            true,
        ))
    })
}

/// memberchk(?Item, ?List) is semidet.
///
/// Unifies Item with the first member of List that it can.
///
///     ?- memberchk(b-X, [a-1, b-2, b-3]).
///        X = 2.
#[builtin]
fn memberchk(m: &mut Machine, item: Cell, list: Cell) -> Outcome {
    let key = Key::of(item);
    let first_key = item.as_compound().and_then(|it| it.arguments().next()).and_then(Key::of);
    let mut rest = list;
    // A list longer than the heap is cyclic.
    for _ in 0..=m.heap.used() {
        let Some((member, tail)) = rest.as_cons() else { break };
        let may_unify = match key.zip(Key::of(member)) {
            Some((key, its)) if key != its => false,
            Some(_) if first_key.is_some() => member
                .as_compound()
                .and_then(|it| Key::of(it.argument(0)))
                .is_none_or(|its| Some(its) == first_key),
            _ => true,
        };
        if member == item
            || may_unify
                && m.passes(m.occurs_check, item, member)?
                && m.try_unifying(item, member, true)?
        {
            return Ok(true);
        }
        rest = tail;
    }
    if rest.is_var() {
        let tail = m.heap.variable();
        let extended = m.heap.cons(item, tail);
        if !rest.is_attributed() {
            return m.unify(rest, extended);
        }
        // A lazy list's hook decides what its next cell holds.
        return m.defer("$memberchk", &[item, rest]);
    }
    if rest.is_nil() { Ok(false) } else { Err(Error::wrong_type("list", rest)) }
}

/// Rest is what follows the Length cells of List. Programs that were made from SWI-Prolog's
/// libraries call this.
#[builtin(name = "$skip_list")]
fn skip_cells(m: &mut Machine, length: Cell, list: Cell, rest: Cell) -> Outcome {
    let (count, end) = term::skip_list(list);
    let end = match end {
        term::ListEnd::Nil => Cell::NIL,
        term::ListEnd::Variable(end) | term::ListEnd::Other(end) => end,
    };
    Ok(m.unify(length, Cell::count(count))? && m.unify(rest, end)?)
}
