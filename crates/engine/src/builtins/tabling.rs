//! Declaring tabled predicates, and looking at and removing their tables.

use crate::compile::check_unfolds;
use crate::database::{Mode, Modes, Procedure, ProcedureId, Tabling, Upkeep};
use crate::machine::prelude::*;
use crate::tabling::{Staleness, Status, TableId};

/// table(:Predicates) is det.
///
/// Makes predicates remember their answers. Each variant of a call then runs once and gives each
/// answer once, in the order found, and left recursion ends. Predicates is a comma sequence of
/// `Name/Arity`, `Name//Arity` or heads, perhaps followed by `as Options`.
///
/// A head gives each argument a mode. One answer is kept for each value of the arguments marked
/// `_`, `+` or `index`. Of another argument's values it has the `first` (or `-`), `last`, `min`,
/// `max` or `sum`; with `lattice(Name/3)`, what `Name(Old, New, Kept)` gives; with `po(Name/2)`,
/// Old if `Name(Old, New)` holds and otherwise New.
///
/// The option `dynamic` also makes the predicates dynamic. Changing clauses changes no table,
/// except that an `incremental` one is filled again after a change to an `incremental` dynamic
/// predicate that it has used. `monotonic` and `lazy` do the same. `variant`, `subsumptive`, `opaque` and `private` have no
/// effect. Each thread fills its own tables, and those that are `shared` are abolished in all.
///
///     ?- table(cheapest(_, min) as dynamic), assertz(cheapest(tea, 3)), assertz(cheapest(tea, 2)),
///        cheapest(tea, Price).
///        Price = 2.
#[builtin]
fn table(m: &mut Machine, predicates: Qualified) -> Outcome {
    for Declared { module, functor, modes, options } in declared(m, predicates)? {
        let Options { dynamic, upkeep, is_shared } = options;
        m.check_not_protected(module, functor)?;
        let id = if dynamic { m.define(module, functor)? } else { m.procedure(module, functor) };
        let source = m.loader.loading.last().map(|loading| loading.source);
        m.set_tabling(id, Some(Tabling { modes, upkeep, is_shared, source }))?;
        m.database[id].dynamic |= dynamic;
        if dynamic {
            m.database.follow(id, upkeep.min(Upkeep::Monotonic));
        }
    }
    Ok(true)
}

/// untable(:Predicates) is det.
///
/// Undoes table/1, and removes the predicates' tables.
#[builtin]
fn untable(m: &mut Machine, predicates: Qualified) -> Outcome {
    for Declared { module, functor, .. } in declared(m, predicates)? {
        if let Some(id) = m.database.find(module, functor) {
            m.set_tabling(id, None)?;
        }
    }
    Ok(true)
}

struct Declared {
    module: Atom,
    functor: Functor,
    modes: Option<Modes>,
    options: Options,
}

#[derive(Clone, Copy, Default)]
struct Options {
    dynamic: bool,
    upkeep: Upkeep,
    is_shared: bool,
}

fn declared(m: &mut Machine, predicates: Qualified) -> Result<Vec<Declared>> {
    check_unfolds(&m.heap, predicates.term, "list")?;
    let (mut all, mut pending) = (Vec::new(), vec![(predicates, Options::default())]);
    while let Some((group, options)) = pending.pop() {
        for member in group.inner_members(m)? {
            if let Some([term, more]) = member.term.unpack(m.atom("as")) {
                let options = add_options(m, options, Qualified { term: more, ..member })?;
                pending.push((Qualified { term, ..member }, options));
                continue;
            }
            let (Indicator { module, functor }, modes) = read_predicate(m, member)?;
            all.push(Declared { module, functor, modes, options });
        }
    }
    Ok(all)
}

/// Adds the options after an `as`.
fn add_options(m: &mut Machine, mut options: Options, more: Qualified) -> Result<Options> {
    for Qualified { term: option, .. } in more.members(m)? {
        let unknown = Error::domain("table_option", option);
        let Some((functor, _)) = option.as_callable() else { return Err(unknown) };
        match (m.text(functor.name()), functor.arity()) {
            ("dynamic", 0) => options.dynamic = true,
            ("incremental", 0) => options.upkeep = options.upkeep.max(Upkeep::Incremental),
            ("monotonic", 0) => options.upkeep = options.upkeep.max(Upkeep::Monotonic),
            ("lazy", 0) => options.upkeep = Upkeep::Lazy,
            ("shared", 0) => options.is_shared = true,
            // These choose how answers are stored, not what they are.
            ("variant" | "subsumptive" | "opaque" | "private", 0) => {}
            ("max_answers" | "subgoal_abstract" | "answer_abstract", 1) => {
                return Err(unknown.because("knave does not have restraints on tables"));
            }
            _ => return Err(unknown),
        }
    }
    Ok(options)
}

fn read_predicate(m: &mut Machine, predicate: Qualified) -> Result<(Indicator, Option<Modes>)> {
    let Some((functor, _)) = predicate.term.as_callable() else {
        return Err(Error::wrong_type("table_declaration", predicate.term));
    };
    if functor.arity() == 2 && matches!(functor.name(), atoms::SLASH | atoms::DOUBLE_SLASH) {
        return Ok((Indicator::of(m, predicate)?, None));
    }
    let (module, functor, arguments) = m.head_parts(predicate.module, predicate.term)?;
    let modes: Modes =
        arguments.iter().map(|mode| read_mode(m, module, mode.deref())).collect::<Result<_>>()?;
    let is_moded = modes.iter().any(|&mode| mode != Mode::Index);
    Ok((Indicator { module, functor }, is_moded.then_some(modes)))
}

fn read_mode(m: &mut Machine, module: Atom, mode: Cell) -> Result<Mode> {
    match mode.as_callable().map(|(functor, arguments)| (m.text(functor.name()), arguments)) {
        _ if mode.is_var() => Ok(Mode::Index),
        Some(("index" | "+", [])) => Ok(Mode::Index),
        Some(("first" | "-", [])) => Ok(Mode::First),
        Some(("last", [])) => Ok(Mode::Last),
        Some(("min", [])) => Ok(Mode::Min),
        Some(("max", [])) => Ok(Mode::Max),
        Some(("sum", [])) => Ok(Mode::Sum),
        Some(("lattice", &[join])) => read_helper(m, module, join, 3, "lattice_arity")
            .map(|(module, name)| Mode::Lattice(module, name)),
        Some(("po", &[order])) => read_helper(m, module, order, 2, "po_arity")
            .map(|(module, name)| Mode::PartialOrder(module, name)),
        _ => Err(Error::domain("tabled_mode", mode)),
    }
}

/// The module and name of a mode's predicate, given as `Name/Arity`, a name or a head.
fn read_helper(
    m: &mut Machine,
    module: Atom,
    helper: Cell,
    arity: usize,
    domain: &'static str,
) -> Result<(Atom, Atom)> {
    let (module, term) = m.heap.strip_module(module, helper);
    let Indicator { module, functor } = match term.as_callable() {
        Some((functor, [])) => Indicator { module, functor: Functor::new(functor.name(), arity) },
        Some((functor, _)) if functor.name() != atoms::SLASH => Indicator { module, functor },
        _ => Indicator::of(m, Qualified { module, term })?,
    };
    if functor.arity() != arity {
        return Err(Error::domain(domain, Cell::count(functor.arity())));
    }
    Ok((m.atoms.pin(module), m.atoms.pin(functor.name())))
}

/// abolish_all_tables is det.
///
/// Removes every table, so that tabled predicates run again. A table that is still being filled
/// goes once it is complete.
#[builtin]
fn abolish_all_tables(m: &mut Machine) -> Outcome {
    abolish_shared_elsewhere(m, |_| true);
    abolish_private_tables(m)
}

fn abolish_shared_elsewhere(m: &mut Machine, is_wanted: impl Fn(&Procedure) -> bool) {
    m.in_other_strands(|m| {
        for id in m.tables.store.procedures() {
            if m.database[id].tabling.as_ref().is_some_and(|it| it.is_shared)
                && is_wanted(&m.database[id])
            {
                m.tables.abolish_procedure(id);
            }
        }
    });
}

/// abolish_private_tables is det.
///
/// As abolish_all_tables/0, but only in the running thread or engine.
#[builtin]
fn abolish_private_tables(m: &mut Machine) -> Outcome {
    m.tables.abolish_all();
    Ok(true)
}

/// abolish_module_tables(+Module) is det.
///
/// Removes the tables of the predicates that Module defines.
#[builtin]
fn abolish_module_tables(m: &mut Machine, module: Atom) -> Outcome {
    abolish_shared_elsewhere(m, |procedure| procedure.module == module);
    for id in m.tables.store.procedures() {
        if m.database[id].module == module {
            m.tables.abolish_procedure(id);
        }
    }
    Ok(true)
}

/// abolish_table_subgoals(:Goal) is det.
///
/// Removes the tables whose calls unify with Goal.
#[builtin]
fn abolish_table_subgoals(m: &mut Machine, goal: Qualified) -> Outcome {
    let Some((id, arguments)) = tabled_procedure(m, goal)? else { return Ok(true) };
    if m.database[id].tabling.as_ref().is_some_and(|it| it.is_shared) {
        let name = (m.database[id].module, m.database[id].functor);
        abolish_shared_elsewhere(m, |procedure| (procedure.module, procedure.functor) == name);
    }
    let is_index = |&(position, _): &(usize, &Cell)| {
        m.table_modes(id).is_none_or(|modes| modes[position] == Mode::Index)
    };
    let indexed: Vec<Cell> =
        arguments.iter().enumerate().filter(is_index).map(|it| *it.1).collect();
    let mut doomed = m.tables.store.candidates(id, &indexed);
    m.scratch(|m| {
        doomed.retain(|&table| {
            let call = m.heap.load(m.tables.store.call(table));
            m.heap.tentatively(|heap, _| indexed.iter().zip(call).all(|(&a, &b)| heap.unify(a, b)))
        });
        Ok(())
    })?;
    m.tables.abolish(&doomed);
    Ok(true)
}

/// The procedure and arguments of a goal, if it is tabled.
pub(super) fn tabled_procedure(
    m: &mut Machine,
    goal: Qualified,
) -> Result<Option<(ProcedureId, &'static [Cell])>> {
    let (module, functor, arguments) = m.head_parts(goal.module, goal.term)?;
    let id = m.database.definition(module, functor);
    Ok(id.filter(|&id| m.database[id].tabling.is_some()).map(|id| (id, arguments)))
}

/// A procedure's tables, each with its call.
fn calls(m: &mut Machine, id: ProcedureId) -> Vec<(TableId, Cell)> {
    let rows: Vec<_> = m.tables.store.tables(id).map(|(it, row)| (it, m.heap.load(row))).collect();
    rows.into_iter().map(|(table, row)| (table, call_of(m, id, row))).collect()
}

/// The call that has these arguments, and a new variable for each moded one.
pub(super) fn call_of(m: &mut Machine, id: ProcedureId, indexed: &[Cell]) -> Cell {
    let (functor, modes) = (m.database[id].functor, m.table_modes(id).cloned());
    let is_index = |position: usize| modes.as_ref().is_none_or(|it| it[position] == Mode::Index);
    let mut indexed = indexed.iter().copied();
    let arguments: Vec<_> = (0..functor.arity())
        .map(|position| is_index(position).then(|| indexed.next()).flatten())
        .map(|argument| argument.unwrap_or_else(|| m.heap.variable()))
        .collect();
    m.heap.callable(functor.name(), &arguments)
}

/// The table for the variant of a goal, if it is open or complete.
pub(super) fn variant_table(m: &mut Machine, goal: Qualified) -> Result<Option<TableId>> {
    let Some((id, arguments)) = tabled_procedure(m, goal)? else { return Ok(None) };
    m.flatten_call(id, arguments)?;
    let found = m.tables.store.find(id, &m.tables.row);
    Ok(found.filter(|(_, status)| !matches!(status, Status::Absent)).map(|(table, _)| table))
}

/// current_table(:Goal, -Table) is nondet.
///
/// There is a table for a variant of Goal, and Table stands for it. If Goal is unbound, it is each
/// call that has a table in the module.
#[builtin(control)]
fn current_table(m: &mut Machine, goal: Qualified, table: Cell) -> Outcome {
    let handle = |m: &mut Machine, table: TableId| {
        m.term("$table", &[table.procedure.index(), table.number()].map(Cell::count))
    };
    let [module, call] = goal.term.unpack(atoms::COLON).unwrap_or([goal.module.into(), goal.term]);
    if !call.is_var() && !module.is_var() {
        let Some(found) = variant_table(m, goal)? else { return Ok(false) };
        let found = handle(m, found);
        return m.unify(table, found);
    }
    let mut candidates = Vec::new();
    for id in m.tables.store.procedures() {
        for (found, its_call) in calls(m, id) {
            if call.is_var() || term::variant(&m.heap, call, its_call) {
                let found = handle(m, found);
                candidates.push(m.heap.list(&[m.database[id].module.into(), its_call, found]));
            }
        }
    }
    let wanted = m.heap.list(&[module, call, table]);
    m.unify_any(wanted, &candidates)
}

/// Whether a goal's table merges answers with a predicate.
#[builtin(name = "$merges_by_goal")]
fn merges_by_goal(m: &mut Machine, goal: Qualified) -> Outcome {
    let modes = tabled_procedure(m, goal)?.and_then(|(id, _)| m.table_modes(id));
    let is_goal = |mode: &Mode| matches!(mode, Mode::Lattice(..) | Mode::PartialOrder(..));
    Ok(modes.is_some_and(|modes| modes.iter().any(is_goal)))
}

/// For a complete incremental table: `fresh`, `grown` or `changed`.
#[builtin(name = "$table_staleness")]
fn table_staleness(m: &mut Machine, goal: Qualified, staleness: Cell) -> Outcome {
    let is_followed = |m: &Machine, table: TableId| {
        m.database[table.procedure].tabling.as_ref().is_some_and(|it| it.upkeep != Upkeep::None)
            && matches!(m.tables.store.status(table), Status::Complete(_))
    };
    let Some(table) = variant_table(m, goal)?.filter(|&it| is_followed(m, it)) else {
        return Ok(false);
    };
    let name = match m.tables.dependencies.staleness(&m.database, table) {
        Staleness::Fresh => "fresh",
        Staleness::Grown => "grown",
        Staleness::Changed => "changed",
    };
    let name = m.atom(name);
    m.unify(staleness, name)
}

/// Makes the tables that have read a dynamic predicate stale, as a change to it would.
#[builtin(name = "$touch_clauses")]
fn touch_clauses(m: &mut Machine, goal: Qualified) -> Outcome {
    let (module, functor, _) = m.head_parts(goal.module, goal.term)?;
    if let Some(id) = m.database.definition(module, functor) {
        m.database[id].clauses.touch();
    }
    Ok(true)
}
