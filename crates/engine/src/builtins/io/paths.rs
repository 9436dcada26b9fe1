//! File names: their parts, their absolute forms, and wildcards.

use super::arguments::{Settings, Words};
use super::files::{File, current_directory, unify_path, unify_paths};
use crate::builtins::environment::Environment;
use crate::builtins::text::Form;
use crate::machine::prelude::*;
use glob::{MatchOptions, Pattern};
use std::env;
use std::path::{Component, PathBuf};

/// In bytes. Matching takes native stack for each `*`.
const LONGEST_PATTERN: usize = 8192;
/// The most bytes of names that the braces of one pattern may stand for.
const LONGEST_EXPANSION: usize = 4 << 20;

/// file_base_name(+Path, -Name) is det.
///
/// Name is the last part of Path.
///
///     ?- file_base_name('puzzles/easy.txt', Name).
///        Name = 'easy.txt'.
#[builtin]
fn file_base_name(m: &mut Machine, Words(path): Words, name: Cell) -> Outcome {
    Form::Atom.unify(m, name, split_path(&path).1)
}

/// file_directory_name(+Path, -Directory) is det.
///
/// Directory is Path without its last part.
///
///     ?- file_directory_name('puzzles/easy.txt', Directory).
///        Directory = puzzles.
#[builtin]
fn file_directory_name(m: &mut Machine, Words(path): Words, directory: Cell) -> Outcome {
    Form::Atom.unify(m, directory, split_path(&path).0)
}

fn split_path(path: &str) -> (&str, &str) {
    match path.trim_end_matches('/').rsplit_once('/') {
        Some((directory, name)) if directory.trim_end_matches('/').is_empty() => ("/", name),
        Some((directory, name)) => (directory.trim_end_matches('/'), name),
        None if path.starts_with('/') => ("/", "/"),
        None => (".", path.trim_end_matches('/')),
    }
}

/// file_name_extension(?Base, ?Extension, ?Name) is semidet.
///
/// Name is Base with Extension, which is not added twice.
///
///     ?- file_name_extension(Base, Extension, 'easy.txt').
///        Base = easy, Extension = txt.
#[builtin]
fn file_name_extension(
    m: &mut Machine,
    base: Cell,
    extension: Cell,
    name: VarOr<Words>,
) -> Outcome {
    if let Some(Words(name)) = name.value {
        let (stem, found) =
            name.rsplit_once('.').filter(|(_, after)| !after.contains('/')).unwrap_or((&name, ""));
        let fits = match VarOr::<Words>::decode(m, extension)?.value {
            Some(Words(wanted)) => wanted.trim_start_matches('.') == found,
            None => Form::Atom.unify(m, extension, found)?,
        };
        return Ok(fits && Form::Atom.unify(m, base, stem)?);
    }
    let (Words(base), Words(extension)) = (Words::decode(m, base)?, Words::decode(m, extension)?);
    let ending = format!(".{}", extension.trim_start_matches('.'));
    let whole = if ending == "." || base.ends_with(&ending) { base } else { base + &ending };
    Form::Atom.unify(m, name.term, &whole)
}

/// is_absolute_file_name(@Name) is semidet.
///
/// Name starts from the root, or is an `Alias(Path)`.
#[builtin]
fn is_absolute_file_name(m: &mut Machine, name: Cell) -> Outcome {
    let is_alias = name.as_compound().is_some_and(|alias| alias.arity() == 1);
    Ok(is_alias || File::decode(m, name).is_ok_and(|file| file.path.has_root()))
}

/// absolute_file_name(+Name, -Path) is det.
///
/// Path is Name from the root, with no `.` or `..` in it.
///
///     ?- absolute_file_name('/a/b/../c', Path).
///        Path = '/a/c'.
#[builtin(outside)]
fn absolute_file_name(m: &mut Machine, name: Cell, path: Cell) -> Outcome {
    if name.as_compound().is_some() && name.as_cons().is_none() {
        let goal = m.term("absolute_file_name", &[name, path, Cell::NIL]);
        return m.once(goal);
    }
    let given = File::decode(m, name)?.path;
    let mut absolute = if given.has_root() { PathBuf::new() } else { current_directory()? };
    for component in given.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = absolute.pop(),
            part => absolute.push(part),
        }
    }
    unify_path(m, path, &absolute)
}

/// prolog_to_os_filename(?Path, ?Native) is det.
///
/// Native is Path with the system's own separator.
#[builtin]
fn prolog_to_os_filename(m: &mut Machine, path: Cell, native: Cell) -> Outcome {
    let separator = std::path::MAIN_SEPARATOR_STR;
    let (known, wanted, from, to) =
        if path.is_var() { (native, path, separator, "/") } else { (path, native, "/", separator) };
    let Words(name) = Words::decode(m, known)?;
    Form::Atom.unify(m, wanted, &name.replace(from, to))
}

/// wildcard_match(+Pattern, +Text) is semidet.
///
/// Text matches Pattern, in which `?` is any character, `*` any text, `[a-z]` one of a set and
/// `{one,two}` one of some patterns.
///
///     ?- wildcard_match("*.{pl,txt}", 'easy.txt').
///        true.
#[builtin]
fn wildcard_match(m: &mut Machine, pattern: Cell, Words(text): Words) -> Outcome {
    let Words(whole) = Words::decode(m, pattern)?;
    Ok(patterns(&whole, pattern)?.iter().any(|pattern| pattern.matches(&text)))
}

/// wildcard_match(+Pattern, +Text, +Options) is semidet.
///
/// As wildcard_match/2. With `case_sensitive(false)`, the case of letters does not count.
///
///     ?- wildcard_match("*.PL", 'easy.pl', [case_sensitive(false)]).
///        true.
#[builtin(name = "wildcard_match")]
fn wildcard_match_with(m: &mut Machine, pattern: Cell, text: Words, options: Settings) -> Outcome {
    let option = options.0.iter().find(|setting| setting.name == "case_sensitive");
    if option.map_or(Ok(true), |setting| setting.get(m))? {
        return wildcard_match(m, pattern, text);
    }
    let (whole, text) = (Words::decode(m, pattern)?.0.to_lowercase(), text.0.to_lowercase());
    Ok(patterns(&whole, pattern)?.iter().any(|pattern| pattern.matches(&text)))
}

/// expand_file_name(+Pattern, -Files) is det.
///
/// Files are those that match Pattern, as in wildcard_match/2, in alphabetical order. `~` and
/// `$NAME` are expanded first. A name with no wildcard stands for itself, even if it is no file's.
#[builtin(outside)]
fn expand_file_name(m: &mut Machine, pattern: Cell, files: Cell) -> Outcome {
    let found = expanded_names(m, pattern)?;
    unify_paths(m, files, found)
}

/// The files that a pattern stands for, as in expand_file_name/2.
pub(crate) fn expanded_names(m: &mut Machine, pattern: Cell) -> Result<Vec<PathBuf>> {
    let Words(name) = Words::decode(m, pattern)?;
    let name = expand_variables(m, &name)?;
    if !name.contains(['*', '?', '[', '{']) {
        return Ok(vec![name.into()]);
    }
    let mut found = Vec::new();
    for pattern in patterns(&name, pattern)? {
        let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
        // As in a shell, a directory that cannot be read has no matches.
        let matches = glob::glob_with(pattern.as_str(), options).into_iter().flatten().flatten();
        let prefix = if name.starts_with("./") { "." } else { "" };
        found.extend(matches.map(|path| PathBuf::from(prefix).join(path)));
    }
    found.sort();
    found.dedup();
    Ok(found)
}

/// One pattern for each way through the braces of `whole`.
fn patterns(whole: &str, term: Cell) -> Result<Vec<Pattern>> {
    let malformed = |why: &str| Error::domain("pattern", term).because(why);
    let (mut patterns, mut pending) = (Vec::new(), vec![whole.to_owned()]);
    if whole.len() > LONGEST_PATTERN {
        return Err(malformed(&format!("it is longer than {LONGEST_PATTERN} bytes")));
    }
    let mut expanded = 0;
    while let Some(mut text) = pending.pop() {
        expanded += text.len() + 1;
        if expanded > LONGEST_EXPANSION {
            return Err(malformed("its braces stand for too many names"));
        } else if let Some((before, rest)) = text.rsplit_once('{') {
            let (inside, after) =
                rest.split_once('}').ok_or_else(|| malformed("a `{` is never closed"))?;
            pending
                .extend(inside.split(',').map(|alternative| [before, alternative, after].concat()));
        } else {
            // Two stars mean no more than one.
            while text.contains("**") {
                text = text.replace("**", "*");
            }
            // Where a backslash separates no directories, it makes the next character plain.
            for special in ["[", "*", "?"].into_iter().filter(|_| !cfg!(windows)) {
                text = text.replace(&format!("\\{special}"), &Pattern::escape(special));
            }
            patterns.push(Pattern::new(&text).map_err(|error| malformed(error.msg))?);
        }
    }
    Ok(patterns)
}

fn expand_variables(m: &Machine, name: &str) -> Result<String> {
    let environment = &m.states.get::<Environment>();
    let home = || environment.get("HOME").or_else(|| Some(env::home_dir()?.to_str()?.to_owned()));
    let value = |variable: &str| environment.get(variable).map(Some).ok_or(());
    match shellexpand::full_with_context(name, home, value) {
        Ok(expanded) => Ok(expanded.into_owned()),
        Err(missing) => Err(Error::existence("variable", missing.var_name)),
    }
}
