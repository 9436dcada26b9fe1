//! Taking terms apart, building and copying them.

use super::io::Settings;
use crate::machine::as_count;
use crate::machine::prelude::*;
use crate::term::{Attributes, Subterms, class};
use rustc_hash::FxHashMap;

/// functor(?Term, ?Name, ?Arity) is semidet.
///
/// Term has this name and arity. An atomic term is its own name, with arity 0.
///
///     ?- functor(Term, square, 2).
///        Term = square(_, _).
#[builtin(iso)]
fn functor(m: &mut Machine, term: Cell, name: Cell, arity: Cell) -> Outcome {
    if let Some(compound) = term.as_compound() {
        if compound.arity() == 0 {
            return Err(Error::domain("compound_non_zero_arity", term));
        }
        return Ok(
            m.unify(name, compound.name())? && m.unify(arity, Cell::count(compound.arity()))?
        );
    } else if !term.is_var() {
        return Ok(m.unify(name, term)? && m.unify(arity, Cell::small(0))?);
    } else if !name.is_in(class::ATOMIC) {
        return Err(Error::expected("atomic", name));
    }
    let built = match i64::decode(m, arity)? {
        0 => name,
        ..0 => return Err(Error::domain("not_less_than_zero", arity)),
        arity => skeleton(
            m,
            name.as_atom().ok_or_else(|| Error::wrong_type("atom", name))?,
            as_count(arity),
        )?,
    };
    m.unify(term, built)
}

fn skeleton(m: &mut Machine, name: Atom, arity: usize) -> Result<Cell> {
    m.reserve(arity)?;
    if arity > Functor::MAX_ARITY {
        return Err(Error::representation("max_arity"));
    }
    Ok(m.heap.skeleton(Functor::new(name, arity)))
}

/// compound_name_arity(?Compound, ?Name, ?Arity) is semidet.
///
/// As functor/3, for compounds only, and so also for `f()`.
///
///     ?- compound_name_arity(Term, f, 0).
///        Term = f().
#[builtin]
fn compound_name_arity(m: &mut Machine, term: VarOr<Compound>, name: Cell, arity: Cell) -> Outcome {
    if let Some(compound) = term.value {
        return Ok(
            m.unify(name, compound.name())? && m.unify(arity, Cell::count(compound.arity()))?
        );
    }
    let (name, arity) = (Atom::decode(m, name)?, usize::decode(m, arity)?);
    let built = skeleton(m, name, arity)?;
    m.unify(term.term, built)
}

/// compound_name_arguments(?Compound, ?Name, ?Arguments) is semidet.
///
///     ?- compound_name_arguments(f(a, b), Name, Arguments).
///        Name = f, Arguments = [a, b].
#[builtin]
fn compound_name_arguments(
    m: &mut Machine,
    term: VarOr<Compound>,
    name: Cell,
    arguments: Cell,
) -> Outcome {
    if let Some(compound) = term.value {
        let list = m.heap.list(compound.raw_arguments());
        return Ok(m.unify(name, compound.name())? && m.unify(arguments, list)?);
    }
    let (name, Items(arguments)) = (Atom::decode(m, name)?, Items::decode(m, arguments)?);
    let built = m.heap.compound(name, &arguments);
    m.unify(term.term, built)
}

/// ?Term =.. ?List is semidet.
///
/// List is Term's name followed by its arguments.
///
///     ?- Term =.. [move, e2, e4].
///        Term = move(e2, e4).
#[builtin(name = "=..", iso)]
fn univ(m: &mut Machine, term: Cell, list: Cell) -> Outcome {
    if term.is_var() {
        let Items::<Cell>(items) = Items::decode(m, list)?;
        let built = match items[..] {
            [] => return Err(Error::domain("non_empty_list", list)),
            [only] if only.is_in(class::ATOMIC) => only,
            [only] => return Err(Error::expected("atomic", only)),
            [name, ref arguments @ ..] => {
                let name = Atom::decode(m, name)?;
                m.heap.compound(name, arguments)
            }
        };
        return m.unify(term, built);
    }
    let (name, arguments) = match term.as_compound() {
        Some(compound) if compound.arity() == 0 => {
            return Err(Error::domain("compound_non_zero_arity", term));
        }
        Some(compound) => (compound.name().into(), m.heap.list(compound.raw_arguments())),
        None => (term, Cell::NIL),
    };
    // A tail that is no list is an error only once all before it has matched.
    let (mut rest, mut parts) = (list, m.heap.cons(name, arguments));
    while let Some(((item, tail), (part, later))) = rest.as_cons().zip(parts.as_cons()) {
        if !m.unify(item, part)? {
            return Ok(false);
        }
        (rest, parts) = (tail.deref(), later.deref());
    }
    if !rest.is_var() && !rest.is_nil() && rest.as_cons().is_none() {
        return Err(Error::wrong_type("list", rest));
    }
    m.unify(rest, parts)
}

/// arg(?Position, +Term, ?Argument) is nondet.
///
/// Argument is at this position in Term, counted from 1.
///
///     ?- arg(N, f(a, b), X).
///        N = 1, X = a ; N = 2, X = b.
#[builtin(iso)]
fn arg(m: &mut Machine, position: Cell, term: Cell, argument: Cell) -> Outcome {
    let compound = Compound::decode(m, term)?;
    if position.is_var() {
        return m.defer("$each_argument", &[position, term, argument]);
    }
    argument_at(m, position, compound, argument)
}

#[builtin(name = "$each_argument", control)]
fn each_argument(m: &mut Machine, position: Cell, term: Cell, argument: Cell) -> Outcome {
    let (compound, mut done) = (Compound::decode(m, term)?, 0);
    Ok(compound.arity() > 0
        && m.enumerate(&[position, term, argument], move |m, terms| {
            let compound = Compound::decode(m, terms[1])?;
            // Looking for an atom on a board is common, and a plain mismatch needs no retry.
            let differs =
                |found: Cell| terms[2].is_immediate() && found.is_immediate() && found != terms[2];
            done += 1;
            while done < compound.arity() && differs(compound.argument(done - 1)) {
                done += 1;
            }
            let unified = m.unify(terms[2], compound.argument(done - 1))?
                && m.unify(terms[0], Cell::count(done))?;
            Ok(Step::after(unified, done < compound.arity()))
        })?)
}

fn argument_at(m: &mut Machine, position: Cell, compound: Compound, argument: Cell) -> Outcome {
    match position.as_small() {
        Some(at) if (1..=compound.arity() as i64).contains(&at) => {
            m.unify(argument, compound.argument(at as usize - 1))
        }
        Some(..0) => Err(Error::domain("not_less_than_zero", position)),
        _ if position.is_integer() => Ok(false),
        _ => Err(Error::expected("integer", position)),
    }
}

/// setarg(+Position, +Term, +Value) is semidet.
///
/// Replaces an argument of Term, until backtracking.
///
///     ?- Term = f(a), setarg(1, Term, b).
///        Term = f(b).
#[builtin]
fn setarg(m: &mut Machine, position: usize, term: Compound, value: Cell) -> Outcome {
    if !(1..=term.arity()).contains(&position) {
        return Ok(false);
    }
    // An unbound argument may be a variable that other terms share, so it is bound instead.
    match term.argument(position - 1) {
        old if old.is_var() && !old.is_attributed() => return m.unify(old, value),
        _ => m.heap.set_argument(term, position - 1, value),
    }
    Ok(true)
}

/// nb_setarg(+Position, +Term, +Value) is semidet.
///
/// Replaces an argument of Term with a copy of Value, which backtracking does not undo.
///
///     ?- Count = count(0), forall(between(1, 3, N), nb_setarg(1, Count, N)).
///        Count = count(3).
#[builtin]
fn nb_setarg(m: &mut Machine, position: usize, term: Compound, value: Cell) -> Outcome {
    if !(1..=term.arity()).contains(&position) {
        return Ok(false);
    }
    let value = m.duplicate_for_good(value)?;
    m.heap.set_argument_for_good(term, position - 1, value);
    Ok(true)
}

/// nb_linkarg(+Position, +Term, +Value) is semidet.
///
/// As nb_setarg/3, without the copy. Backtracking still undoes bindings inside Value.
#[builtin]
fn nb_linkarg(m: &mut Machine, position: usize, term: Compound, value: Cell) -> Outcome {
    let exists = (1..=term.arity()).contains(&position);
    if exists {
        m.heap.set_argument_for_good(term, position - 1, value);
    }
    Ok(exists)
}

/// copy_term(+Term, -Copy) is semidet.
///
/// Copy is Term with new variables, which have the same attributes and constraints. Its ground
/// parts are shared with Term.
///
///     ?- copy_term(f(X, X, _), Copy).
///        Copy = f(A, A, _).
#[builtin(iso)]
fn copy_term(m: &mut Machine, term: Cell, copy: Cell) -> Outcome {
    let copied = match term::renamed(&mut m.heap, term, Attributes::Keep) {
        Some(copied) => copied,
        None if term::is_ground(&m.heap, term) => term,
        None => m.duplicate(term)?,
    };
    m.unify(copy, copied)
}

/// duplicate_term(+Term, -Copy) is semidet.
///
/// As copy_term/2, but ground terms are copied too, so that setarg/3 on one spares the other.
#[builtin]
fn duplicate_term(m: &mut Machine, term: Cell, copy: Cell) -> Outcome {
    let copied = m.duplicate(term)?;
    m.unify(copy, copied)
}

/// copy_term_nat(+Term, -Copy) is semidet.
///
/// As copy_term/2, without attributes or constraints.
#[builtin]
fn copy_term_nat(m: &mut Machine, term: Cell, copy: Cell) -> Outcome {
    let copied = term::renamed(&mut m.heap, term, Attributes::Drop)
        .unwrap_or_else(|| m.copier.duplicate(&mut m.heap, term, Attributes::Drop));
    m.unify(copy, copied)
}

#[builtin(name = "$term_size")]
fn term_size(m: &mut Machine, term: Cell, cells: Cell) -> Outcome {
    m.unify(cells, Cell::count(term::cell_count(term)))
}

/// term_variables(+Term, -Variables) is semidet.
///
/// Variables are those of Term, each once, from left to right.
///
///     ?- term_variables(f(X, g(Y, X)), Variables).
///        Variables = [X, Y].
#[builtin(iso)]
fn term_variables(m: &mut Machine, term: Cell, variables: Cell) -> Outcome {
    if !variables.is_var() && !variables.is_nil() && variables.as_cons().is_none() {
        return Err(Error::wrong_type("list", variables));
    }
    term_variables_with_tail(m, term, variables, Cell::NIL)
}

/// term_variables(+Term, -Variables, ?Tail) is semidet.
///
/// As term_variables/2, with Variables ending in Tail.
#[builtin(name = "term_variables")]
fn term_variables_with_tail(m: &mut Machine, term: Cell, variables: Cell, tail: Cell) -> Outcome {
    let list = m.heap.list_from(term::variables(&m.heap, term), tail);
    m.unify(variables, list)
}

/// term_singletons(+Term, -Variables) is semidet.
///
/// Variables are those that occur just once in Term.
///
///     ?- term_singletons(f(X, Y, X), Variables).
///        Variables = [Y].
#[builtin]
fn term_singletons(m: &mut Machine, term: Cell, variables: Cell) -> Outcome {
    let counts = occurrences(m, term);
    let once = term::variables(&m.heap, term).into_iter().filter(|variable| counts[variable] == 1);
    let list = m.heap.list_from(once, Cell::NIL);
    m.unify(variables, list)
}

fn occurrences(m: &Machine, term: Cell) -> FxHashMap<Cell, usize> {
    let mut counts = FxHashMap::default();
    Subterms::new(&m.heap, term)
        .filter(|it| it.is_var())
        .for_each(|it| *counts.entry(it).or_default() += 1);
    counts
}

/// ground(@Term) is semidet.
///
/// Term has no variable.
#[builtin(iso)]
fn ground(m: &mut Machine, term: Cell) -> Outcome {
    Ok(term.is_immediate() || term::is_ground(&m.heap, term))
}

/// nonground(@Term, -Variable) is semidet.
///
/// Variable is the first variable of Term.
#[builtin]
fn nonground(m: &mut Machine, term: Cell, variable: Cell) -> Outcome {
    Subterms::new(&m.heap, term)
        .find(|it| it.is_var())
        .map_or(Ok(false), |first| m.unify(variable, first))
}

/// cyclic_term(@Term) is semidet.
///
/// Term has a part that contains itself.
///
///     ?- _X = f(_X), cyclic_term(_X).
///        true.
#[builtin]
fn cyclic_term(m: &mut Machine, term: Cell) -> Outcome {
    Ok(term::is_cyclic(&m.heap, term))
}

/// acyclic_term(@Term) is semidet.
///
/// Term is a finite tree.
#[builtin(iso)]
fn acyclic_term(m: &mut Machine, term: Cell) -> Outcome {
    Ok(!term::is_cyclic(&m.heap, term))
}

/// blob(@Term, ?Kind) is semidet.
///
/// Term is an atom (Kind is `text`), `[]` (`reserved_symbol`) or a handle such as a `stream`.
#[builtin]
fn blob(m: &mut Machine, term: Cell, kind: Cell) -> Outcome {
    let name = match term.as_atom() {
        None => return Ok(false),
        Some(atoms::NIL) => "reserved_symbol".to_owned(),
        Some(atom) if m.atoms.is_unique(atom) => {
            m.text(atom).split(['<', '>']).nth(1).unwrap_or("handle").to_owned()
        }
        Some(_) => "text".to_owned(),
    };
    let name = m.atom(&name);
    m.unify(kind, name)
}

/// numbervars(+Term, +Start, -End) is det.
///
/// Binds Term's variables to `'$VAR'(Start)` and on, which print/1 writes as A, B and so on.
///
///     ?- numbervars(f(X, Y), 0, End).
///        X = '$VAR'(0), Y = '$VAR'(1), End = 2.
#[builtin(iso)]
fn numbervars(m: &mut Machine, term: Cell, start: i64, end: Cell) -> Outcome {
    numbervars_with(m, term, start, end, Settings(Vec::new()))
}

/// numbervars(+Term) is det.
///
/// As numbervars/3 from 0.
#[builtin(name = "numbervars")]
fn numbervars_from_zero(m: &mut Machine, term: Cell) -> Outcome {
    let end = m.heap.variable();
    numbervars(m, term, 0, end)
}

/// numbervars(+Term, +Start, -End, +Options) is det.
///
/// As numbervars/3. Options are `functor_name(Name)`; `singletons(true)`, which names a variable
/// that occurs once `_`; and `attvar(Action)`, where Action is `error`, `skip` or `bind`.
#[builtin(name = "numbervars")]
fn numbervars_with(
    m: &mut Machine,
    term: Cell,
    start: i64,
    end: Cell,
    options: Settings,
) -> Outcome {
    let (mut name, mut singletons, mut attributed) = (atoms::VAR, false, None);
    for setting in options.0 {
        match &*setting.name {
            "functor_name" => name = setting.get(m)?,
            "singletons" => singletons = setting.get(m)?,
            "attvar" => attributed = Some(setting.get::<Atom>(m)?),
            _ => setting.ignore()?,
        }
    }
    let counts = if singletons { occurrences(m, term) } else { FxHashMap::default() };
    let mut next = start;
    for variable in term::variables(&m.heap, term) {
        match attributed.map(|action| m.text(action)) {
            _ if !variable.is_attributed() => {}
            Some("skip") => continue,
            Some("bind") => {}
            _ => return Err(Error::expected("free_of_attvar", term)),
        }
        let label = if counts.get(&variable) == Some(&1) {
            m.term("_", &[])
        } else {
            next = next.checked_add(1).ok_or_else(|| Error::representation("int64_t"))?;
            m.heap.integer(next - 1)
        };
        let numbered = m.heap.compound(name, &[label]);
        m.heap.bind_quietly(variable, numbered);
    }
    let next = m.heap.integer(next);
    m.unify(end, next)
}

/// var_number(@Term, -Number) is semidet.
///
/// Term is `'$VAR'(Number)`.
#[builtin]
fn var_number(m: &mut Machine, term: Cell, number: Cell) -> Outcome {
    term.unpack(atoms::VAR).map_or(Ok(false), |[found]| m.unify(number, found))
}
