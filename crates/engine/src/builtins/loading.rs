//! Loading files, and asking about the load in progress.
//!
//! These also load libraries, so a sandbox keeps them, and refuses a file where it is looked for.

use super::load_options::{Request, When};
use crate::load::{Found, Imports};
use crate::machine::prelude::*;
use crate::sources::Loading;
use std::time::UNIX_EPOCH;

/// consult(:Files) is det.
///
/// Loads a file or a list of them, replacing what each defined before. `.pl` may be left out,
/// and a name may have wildcards. The file `user` is what is typed next, up to Ctrl-D or
/// `end_of_file.`
#[builtin]
fn consult(m: &mut Machine, files: Qualified) -> Outcome {
    Request { expands: true, ..Request::new(When::Always, Imports::ALL) }.load(m, files)
}

/// [:File|:Files] is det.
///
/// The same as consult/1 on the list.
#[builtin(name = "[|]")]
fn consult_list(m: &mut Machine, first: Cell, rest: Cell) -> Outcome {
    let term = m.heap.cons(first, rest);
    consult(m, Qualified { module: m.context, term })
}

/// ensure_loaded(:Files) is det.
///
/// As consult/1, for the files that are not loaded yet.
#[builtin]
fn ensure_loaded(m: &mut Machine, files: Qualified) -> Outcome {
    Request::new(When::NotLoaded, Imports::ALL).load(m, files)
}

/// use_module(:Files) is det.
///
/// Loads module files that are not loaded yet, and imports all that they export.
#[builtin]
fn use_module(m: &mut Machine, files: Qualified) -> Outcome {
    ensure_loaded(m, files)
}

/// use_module(:File, +Imports) is det.
///
/// As use_module/1, importing a list of predicates or all `except(List)`. In either list,
/// `Name/Arity as NewName` renames.
#[builtin(name = "use_module")]
fn use_module_importing(m: &mut Machine, file: Qualified, imports: Imports) -> Outcome {
    Request::new(When::NotLoaded, imports).load(m, file)
}

/// autoload(:File) is det.
///
/// The same as use_module/1.
#[builtin]
fn autoload(m: &mut Machine, file: Qualified) -> Outcome {
    ensure_loaded(m, file)
}

/// autoload(:File, +Imports) is det.
///
/// The same as use_module/2.
#[builtin(name = "autoload")]
fn autoload_importing(m: &mut Machine, file: Qualified, imports: Imports) -> Outcome {
    use_module_importing(m, file, imports)
}

/// reexport(:Files) is det.
///
/// As use_module/1, and exports all that it imports.
#[builtin]
fn reexport(m: &mut Machine, files: Qualified) -> Outcome {
    reexport_some(m, files, Imports::ALL)
}

/// reexport(:File, +Imports) is det.
///
/// As use_module/2, and exports all that it imports.
#[builtin(name = "reexport")]
fn reexport_some(m: &mut Machine, files: Qualified, imports: Imports) -> Outcome {
    Request { reexports: true, ..Request::new(When::NotLoaded, imports) }.load(m, files)
}

/// load_files(:Files, +Options) is det.
///
/// Loads files. The options are:
///
/// - `if(When)`: `true` always, `changed`, `not_loaded`, or `exists` to pass over a missing file.
/// - `imports(Imports)` as for use_module/2, and `reexport(true)` to export them too.
/// - `module(Name)`: the module to load into, also if the file declares another.
/// - `must_be_module(true)`: a file that declares none is an error.
/// - `encoding(Name)`, `expand(true)` for wildcards, and `stream(Stream)` to read that in the
///   file's place.
#[builtin]
fn load_files(m: &mut Machine, files: Qualified, request: Request) -> Outcome {
    request.load(m, files)
}

/// load_files(:Files) is det.
///
/// As load_files/2, with no options.
#[builtin(name = "load_files")]
fn load_files_plainly(m: &mut Machine, files: Qualified) -> Outcome {
    Request::new(When::Always, Imports::ALL).load(m, files)
}

/// unload_file(+File) is det.
///
/// Removes the clauses that a file defined.
#[builtin]
fn unload_file(m: &mut Machine, file: Cell) -> Outcome {
    let name = m.find_source(file)?.name();
    if let Some(source) =
        m.loader.sources.iter().position(|it| it.name == name && it.library.is_none())
    {
        m.unload(source);
    }
    Ok(true)
}

/// exists_source(+File) is semidet.
///
/// File names something that can be loaded.
///
///     ?- exists_source(library(lists)).
///        true.
#[builtin]
fn exists_source(m: &mut Machine, file: Cell) -> Outcome {
    Ok(m.find_source(file).is_ok())
}

/// exists_source(+File, -Name) is semidet.
///
/// As exists_source/1. Name is the absolute path, or `library(Name)` as an atom for a library.
#[builtin(name = "exists_source")]
fn exists_source_named(m: &mut Machine, file: Cell, name: Cell) -> Outcome {
    let Ok(found) = m.find_source(file) else { return Ok(false) };
    let found = m.atoms.transient(&found.name());
    m.unify(name, found)
}

/// make is det.
///
/// Loads again each file that has changed since it was loaded.
#[builtin(outside)]
fn make(m: &mut Machine) -> Outcome {
    let sources = m.loader.sources.iter();
    let mut changed: Vec<_> = sources.filter(|it| it.has_changed()).map(|it| it.owner).collect();
    changed.sort_unstable();
    changed.dedup();
    for owner in changed {
        let source = &m.loader.sources[owner];
        if let Some(path) = source.path.clone() {
            m.load(Found::File(path, source.manner), source.loaded_from, true, &Imports::ALL)?;
        }
    }
    Ok(true)
}

/// initialization(:Goal) is det.
///
/// Runs Goal when the file being loaded has been loaded.
#[builtin(iso)]
fn initialization(m: &mut Machine, goal: Qualified) -> Outcome {
    let goal = goal.whole(m);
    let record = m.record(goal);
    match m.loader.loading.last_mut() {
        Some(loading) => loading.after_load.push((record, loading.spot)),
        None => return m.once(goal),
    }
    Ok(true)
}

/// initialization(:Goal, +When) is det.
///
/// With `main`, Goal is the program: it runs after loading, and then knave halts, with status 1 if
/// it failed and 2 if it raised an error. `now` runs it at once, and anything else after the load.
#[builtin(name = "initialization")]
fn initialization_when(m: &mut Machine, goal: Qualified, when: Atom) -> Outcome {
    let whole = goal.whole(m);
    match m.text(when) {
        "now" => return m.once(whole),
        "main" => m.loader.main = Some(m.record(whole)),
        _ => return initialization(m, goal),
    }
    Ok(true)
}

/// style_check(+Change) is semidet.
///
/// `-Name` turns a warning off for the rest of the file, `+Name` on, and `?(Name)` asks. The
/// warnings are `singleton` and `discontiguous`.
#[builtin]
fn style_check(m: &mut Machine, changes: Qualified) -> Outcome {
    for change in changes.members(m)? {
        let malformed = || Error::wrong_type("style_check", change.term);
        let parts = change.term.as_compound().filter(|it| it.arity() == 1).ok_or_else(malformed)?;
        let name = Atom::decode(m, parts.argument(0))?;
        let style = &mut m.loader.style;
        let allowed = match m.atoms.text(name) {
            "singleton" => &mut style.allow_singletons,
            "discontiguous" => &mut style.allow_discontiguous,
            _ => continue,
        };
        match parts.name() {
            atoms::PLUS | atoms::MINUS => *allowed = parts.name() == atoms::MINUS,
            _ if *allowed => return Ok(false),
            _ => {}
        }
    }
    Ok(true)
}

fn loading(m: &Machine) -> Option<&Loading> {
    m.loader.loading.last()
}

/// source_location(-File, -Line) is semidet.
///
/// The term that is being loaded starts on this line of File.
#[builtin]
fn source_location(m: &mut Machine, file: Cell, line: Cell) -> Outcome {
    let Some(location) = loading(m).map(Loading::location) else { return Ok(false) };
    let name = m.atoms.transient(&m.loader.sources[location.source as usize].name);
    Ok(m.unify(file, name)? && m.unify(line, Cell::count(m.loader.line(location)))?)
}

/// prolog_load_context(?Key, ?Value) is nondet.
///
/// While a file loads, Key is `module`, `source`, `file` (which may be an included one),
/// `directory`, `dialect`, `variable_names` or `stream`, which reads on after the current term.
#[builtin(control)]
fn prolog_load_context(m: &mut Machine, key: Cell, value: Cell) -> Outcome {
    let Some(loading) = loading(m) else { return Ok(false) };
    let (source, file) =
        (&m.loader.sources[loading.source], &m.loader.sources[loading.spot.source]);
    let folder = file
        .path
        .as_ref()
        .and_then(|path| path.parent())
        .map(|it| it.to_string_lossy().into_owned());
    let module = m.text(loading.module).to_owned();
    let texts = [
        ("module", Some(module)),
        ("source", Some(source.name.clone())),
        ("file", Some(file.name.clone())),
        ("directory", folder),
        ("dialect", Some("swi".to_owned())),
    ];
    let named = loading
        .variables
        .iter()
        .map(|&(span, variable)| (file.text[span.range()].to_owned(), variable));
    let named: Vec<_> = named.filter(|(name, _)| name != "_").collect();
    let mut entries: Vec<_> =
        texts.into_iter().filter_map(|(key, text)| Some((key, m.term(&text?, &[])))).collect();
    let names = m.variable_names(&named);
    entries.push(("variable_names", names));
    if key.is_var() || key == m.term("stream", &[]) {
        entries.push(("stream", m.source_stream()?.into()));
    }
    let pairs: Vec<_> = entries.into_iter().map(|(key, value)| (m.term(key, &[]), value)).collect();
    let pairs: Vec<_> = pairs.into_iter().map(|(key, value)| m.heap.pair(key, value)).collect();
    let wanted = m.heap.pair(key, value);
    m.unify_any(wanted, &pairs)
}

/// source_file(?File) is nondet.
///
/// File has been loaded.
#[builtin(control)]
fn source_file(m: &mut Machine, file: Cell) -> Outcome {
    let sources = m.loader.sources.iter().filter(|source| source.library.is_none());
    let names: Vec<_> = sources.map(|source| m.atoms.transient(&source.name).into()).collect();
    m.unify_any(file, &names)
}

/// source_file_property(?File, ?Property) is nondet.
///
/// File has been loaded, and has the property: `modified(Time)`, `source(file)`, `module(Module)`
/// that it declares, or `number_of_clauses(Count)`.
#[builtin(control)]
fn source_file_property(m: &mut Machine, file: VarOr<Atom>, property: Cell) -> Outcome {
    let mut candidates = Vec::new();
    for number in 0..m.loader.sources.len() {
        let source = &m.loader.sources[number];
        if source.library.is_some() || file.value.is_some_and(|it| m.text(it) != source.name) {
            continue;
        }
        let clauses = source.procedures.iter().flat_map(|&id| m.database[id].clauses.iter());
        let owners = clauses
            .filter_map(|(_, it)| Some(m.loader.sources[it.location?.source as usize].owner));
        let count = owners.filter(|&owner| owner == number).count();
        let age = source.modified.and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        let (name, module, is_file) =
            (m.atoms.transient(&source.name), source.module, source.path.is_some());
        let values = [
            ("modified", age.map(|age| m.heap.float(age.as_secs_f64()))),
            ("source", is_file.then(|| m.term("file", &[]))),
            ("module", module.map(Cell::atom)),
            ("number_of_clauses", Some(Cell::count(count))),
        ];
        for (key, value) in values.into_iter().filter_map(|(key, value)| Some((key, value?))) {
            let found = m.term(key, &[value]);
            candidates.push(m.heap.pair(name.into(), found));
        }
    }
    let wanted = m.heap.pair(file.term, property);
    m.unify_any(wanted, &candidates)
}

/// compile_aux_clauses(+Clauses) is det.
///
/// Adds clauses to the file being loaded, for a goal expansion that needs helpers.
#[builtin]
fn compile_aux_clauses(m: &mut Machine, clauses: Cell) -> Outcome {
    loading(m).ok_or_else(|| {
        Error::permission("compile", "aux_clauses", clauses).because("no file is being loaded")
    })?;
    m.handle_expanded(clauses).map(|()| true)
}

/// Sets the module that the rest of the file is loaded into.
#[builtin(name = "$set_source_module")]
fn set_source_module(m: &mut Machine, module: Atom) -> Outcome {
    m.database.module_mut(m.atoms.pin(module));
    m.loader.loading.last_mut().into_iter().for_each(|loading| loading.module = module);
    Ok(true)
}
