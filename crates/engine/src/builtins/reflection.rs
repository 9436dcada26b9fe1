//! Asking what predicates and modules there are.

use crate::database::{Procedure, ProcedureId};
use crate::machine::prelude::*;

/// Splits `Module:Term` where the module may be a variable.
fn open_module(m: &Machine, term: Cell) -> (Cell, Cell) {
    let (module, term) = m.heap.strip_module(m.context, term);
    term.unpack(atoms::COLON).map_or((module.into(), term), |[module, term]| (module, term))
}

/// The program's predicates that fit a module and name, either of which may be unbound.
fn visible(m: &Machine, module: Cell, name: Cell) -> Vec<(Atom, Functor)> {
    let has_name = |procedure: &Procedure| name.is_var() || name == procedure.functor.name().into();
    let mut found = Vec::new();
    for (_, procedure) in m.database.procedures().filter(|(_, procedure)| has_name(procedure)) {
        let is_here = procedure.defined || procedure.import.is_some() && !name.is_var();
        let is_wanted = module.as_atom().is_none_or(|module| {
            module == procedure.module
                || !name.is_var() && procedure.module == atoms::USER && module != atoms::SYSTEM
        });
        let entry = (module.as_atom().unwrap_or(procedure.module), procedure.functor);
        if is_here
            && is_wanted
            && is_current(m, entry.0, entry.1)
            && (name.is_var() || !found.contains(&entry))
        {
            found.push(entry);
        }
    }
    found
}

fn is_current(m: &Machine, module: Atom, functor: Functor) -> bool {
    m.database.definition(module, functor).is_some()
}

/// current_predicate(:Name/Arity) is nondet.
///
/// The predicate is defined. Libraries that have not been loaded do not count.
///
///     ?- assertz(shade(red)), current_predicate(shade/Arity).
///        Arity = 1.
#[builtin(iso, control)]
fn current_predicate(m: &mut Machine, predicate: Cell) -> Outcome {
    let (mut module, indicator) = open_module(m, predicate);
    let skeleton = m.heap.skeleton(Functor::new(atoms::SLASH, 2));
    if indicator.is_var() {
        m.unify(indicator, skeleton)?;
    }
    let hidden = if indicator.unpack::<2>(atoms::DOUBLE_SLASH).is_some() { 2 } else { 0 };
    let malformed = || Error::wrong_type("predicate_indicator", predicate);
    let [mut name, arity] = indicator
        .unpack(atoms::SLASH)
        .or(indicator.unpack(atoms::DOUBLE_SLASH))
        .ok_or_else(malformed)?;
    if let Some(parts) = name.unpack(atoms::COLON) {
        [module, name] = parts;
    }
    let known_name = VarOr::<Atom>::decode(m, name).map_err(|_| malformed())?.value;
    let known_arity = VarOr::<usize>::decode(m, arity).map_err(|_| malformed())?.value;
    if let (Some(module), Some(name), Some(arity)) = (module.as_atom(), known_name, known_arity) {
        return Ok(arity < Functor::MAX_ARITY - 2
            && is_current(m, module, Functor::new(name, arity + hidden)));
    }
    let found = visible(m, module, name);
    let describe = |(module, functor): (Atom, Functor)| {
        Some(m.heap.list(&[
            module.into(),
            functor.name().into(),
            Cell::count(functor.arity().checked_sub(hidden)?),
        ]))
    };
    let candidates: Vec<_> = found.into_iter().filter_map(describe).collect();
    let wanted = m.heap.list(&[module, name, arity]);
    m.unify_any(wanted, &candidates)
}

/// current_predicate(?Name, :Head) is nondet.
///
/// Head is a goal for a defined predicate with this name.
#[builtin(name = "current_predicate", control)]
fn current_head(m: &mut Machine, name: Cell, head: Cell) -> Outcome {
    let (module, head) = open_module(m, head);
    let known = head.as_callable().map(|(functor, _)| functor);
    if let (Some(module), Some(functor)) = (module.as_atom(), known) {
        return Ok(is_current(m, module, functor) && m.unify(name, functor.name())?);
    }
    let mut candidates = Vec::new();
    for (module, functor) in visible(m, module, known.map_or(name, |functor| functor.name().into()))
    {
        let head = general_head(m, functor);
        candidates.push(m.heap.list(&[module.into(), functor.name().into(), head]));
    }
    let wanted = m.heap.list(&[module, name, head]);
    m.unify_any(wanted, &candidates)
}

fn general_head(m: &mut Machine, functor: Functor) -> Cell {
    if functor.arity() == 0 { functor.name().into() } else { m.heap.skeleton(functor) }
}

/// predicate_property(:Head, ?Property) is nondet.
///
/// Head's predicate has the property: `defined`, `visible`, `static`, `dynamic`, `built_in`,
/// `system`, `iso`, `foreign`, `multifile`, `discontiguous`, `transparent`, `exported`, `ssu`,
/// `det`, `tabled`, `imported_from(Module)`, `implementation_module(Module)`, `meta_predicate(Head)`,
/// `number_of_clauses(N)`, `number_of_rules(N)`, `file(File)` or `line_count(Line)`.
///
///     ?- predicate_property(append(_, _, _), imported_from(Module)).
///        Module = lists.
#[builtin(control)]
fn predicate_property(m: &mut Machine, head: Cell, property: Cell) -> Outcome {
    let (module, head) = open_module(m, head);
    let predicates = match (module.as_atom(), head.as_callable()) {
        (Some(module), Some((functor, _))) => vec![(module, functor)],
        (_, known) => visible(m, module, known.map_or(head, |(functor, _)| functor.name().into())),
    };
    let mut candidates = Vec::new();
    for (module, functor) in predicates {
        let Some(id) = m.resolve(module, functor)? else { continue };
        // A head that is given stays as it is: `go()` names go/0, and does not unify with `go`.
        let head = if head.as_callable().is_some_and(|(given, _)| given == functor) {
            head
        } else {
            general_head(m, functor)
        };
        for found in properties(m, module, id, property) {
            candidates.push(m.heap.list(&[module.into(), head, found]));
        }
    }
    let wanted = m.heap.list(&[module, head, property]);
    m.unify_any(wanted, &candidates)
}

fn properties(m: &mut Machine, asker: Atom, id: ProcedureId, wanted: Cell) -> Vec<Cell> {
    let (built_in, procedure) = (m.is_built_in(id), &m.database[id]);
    let (module, functor, clauses) = (procedure.module, procedure.functor, &procedure.clauses);
    let is_foreign = procedure.builtin.is_some() || built_in && clauses.is_empty();
    let flags = [
        ("defined", true),
        ("visible", true),
        ("static", !procedure.dynamic),
        ("dynamic", procedure.dynamic),
        ("built_in", built_in),
        ("system", built_in),
        ("iso", procedure.iso),
        ("foreign", is_foreign),
        ("multifile", procedure.multifile),
        ("discontiguous", procedure.discontiguous),
        ("transparent", procedure.transparent || procedure.module_sensitive().next().is_some()),
        ("exported", m.database.module(module).exports.contains(&functor)),
        ("ssu", procedure.single_sided),
        ("det", procedure.is_deterministic),
        ("tabled", procedure.tabling.is_some()),
        ("thread_local", m.database.is_thread_local(id)),
    ];
    // These take a pass over the clauses or the source, so they are found only when asked for.
    let asks =
        |name: &str| wanted.as_callable().is_none_or(|(functor, _)| m.text(functor.name()) == name);
    let is_rule =
        |clause: &crate::database::Clause| clause.record.cells()[functor.arity()] != Cell::TRUE;
    let location = clauses.iter().next().and_then(|(_, clause)| clause.location);
    let file = location.map(|location| m.loader.sources[location.source as usize].name.clone());
    let line = location.filter(|_| asks("line_count")).map(|location| m.loader.line(location));
    let rules = (!is_foreign && asks("number_of_rules"))
        .then(|| clauses.iter().filter(|(_, it)| is_rule(it)).count());
    let count = (!is_foreign).then(|| clauses.len());
    let modes = procedure.meta_arguments.clone();
    let values = [
        ("imported_from", (module != asker).then_some(module.into())),
        ("implementation_module", Some(module.into())),
        ("meta_predicate", modes.map(|modes| m.heap.callable(functor.name(), &modes))),
        ("number_of_clauses", count.map(Cell::count)),
        ("number_of_rules", rules.map(Cell::count)),
        ("file", file.map(|file| m.atom(&file).into())),
        ("line_count", line.map(Cell::count)),
    ];
    let mut found: Vec<_> =
        flags.iter().filter(|flag| flag.1).map(|(name, _)| m.term(name, &[])).collect();
    found.extend(values.into_iter().filter_map(|(name, value)| Some(m.term(name, &[value?]))));
    found
}

/// The meta_predicate/1 declaration for a goal, whose predicate may have no clauses yet. It loads
/// no library, since the program may be about to define the name itself.
#[builtin(name = "$meta_declaration")]
fn meta_declaration(m: &mut Machine, goal: Qualified, head: Cell) -> Outcome {
    let Some((functor, _)) = goal.term.as_callable() else { return Ok(false) };
    let ids = [m.database.find(goal.module, functor), m.database.definition(goal.module, functor)];
    let modes = ids.into_iter().flatten().find_map(|id| m.database[id].meta_arguments.clone());
    let Some(modes) = modes else { return Ok(false) };
    let declared = m.heap.callable(functor.name(), &modes);
    m.unify(head, declared)
}

fn modules(m: &Machine) -> Vec<Atom> {
    let mut names: Vec<_> = m.database.modules.keys().copied().collect();
    names.sort();
    names
}

/// current_module(?Module) is nondet.
///
/// Module exists.
#[builtin(control)]
fn current_module(m: &mut Machine, module: Cell) -> Outcome {
    let names: Vec<_> = modules(m).into_iter().map(Cell::atom).collect();
    m.unify_any(module, &names)
}

/// module_property(?Module, ?Property) is nondet.
///
/// Module has the property: `class(Class)`, `exports(Predicates)`, `file(File)`,
/// `program_size(Bytes)` for what its clauses take, or `program_space(Bytes)` for its limit.
#[builtin(control)]
fn module_property(m: &mut Machine, module: Cell, property: Cell) -> Outcome {
    // This takes a pass over all procedures.
    let asks_size =
        property.as_callable().is_none_or(|(it, _)| m.text(it.name()) == "program_size");
    let mut candidates = Vec::new();
    for name in modules(m).into_iter().filter(|&name| module.is_var() || module == name.into()) {
        let found = m.database.module(name);
        let source = found.source.map(|source| &m.loader.sources[source]);
        let class = m.loader.module_class(&m.database, name);
        let file = source.map(|source| source.name.clone());
        let space = found.program_space;
        let exports: Vec<_> =
            found.exports.iter().map(|&functor| m.heap.indicator(functor)).collect();
        let values = [
            ("class", Some(m.term(class, &[]))),
            ("exports", Some(m.heap.list(&exports))),
            ("file", file.map(|file| m.term(&file, &[]))),
            ("program_size", asks_size.then(|| Cell::count(m.database.module_bytes(name)))),
            ("program_space", space.map(Cell::count)),
        ];
        for (key, value) in values.into_iter().filter_map(|(key, value)| Some((key, value?))) {
            let found = m.term(key, &[value]);
            candidates.push(m.heap.pair(name.into(), found));
        }
    }
    let wanted = m.heap.pair(module, property);
    m.unify_any(wanted, &candidates)
}

/// default_module(+Module, ?Default) is nondet.
///
/// Default is Module, or one that it inherits from.
///
///     ?- default_module(user, Default).
///        Default = user ; Default = system.
#[builtin(control)]
fn default_module(m: &mut Machine, module: Atom, default: Cell) -> Outcome {
    let lineage: Vec<_> = m.database.lineage(module).map(Cell::atom).collect();
    m.unify_any(default, &lineage)
}

/// current_atom(?Atom) is nondet.
///
/// Atom is in use, or has not been freed yet.
///
///     ?- once(( current_atom(Atom), sub_atom(Atom, 0, _, _, knaver), atom_length(Atom, 7) )).
///        Atom = knavery.
#[builtin(control)]
fn current_atom(m: &mut Machine, atom: Cell) -> Outcome {
    if !atom.is_var() {
        return Ok(atom.as_atom().is_some_and(|it| !m.atoms.is_unique(it)));
    }
    let all: Vec<_> = m.atoms.all().map(Cell::atom).collect();
    m.unify_any(atom, &all)
}

/// current_functor(?Name, ?Arity) is nondet.
///
/// The program mentions this name and arity, as a predicate or as a compound in a clause.
///
///     ?- assertz(holds(tower_of(a, b))), current_functor(tower_of, Arity).
///        Arity = 2.
#[builtin(control)]
fn current_functor(m: &mut Machine, name: VarOr<Atom>, arity: VarOr<usize>) -> Outcome {
    let mut found = std::collections::BTreeSet::new();
    for (_, procedure) in m.database.procedures() {
        let inner = procedure.clauses.iter().flat_map(|(_, clause)| clause.record.functors());
        let all = inner.chain([procedure.functor]).map(|it| (it.name(), it.arity()));
        found.extend(all.filter(|it| name.value.is_none_or(|name| name == it.0)));
    }
    let pairs: Vec<_> =
        found.into_iter().map(|it| m.heap.pair(it.0.into(), Cell::count(it.1))).collect();
    let wanted = m.heap.pair(name.term, arity.term);
    m.unify_any(wanted, &pairs)
}
