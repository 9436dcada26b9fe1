//! All the places of a name, in every program that shares it.

use crate::Result;
use crate::index::{Occurrence, Predicate, Role, Symbol, is_cosmos};
use crate::text::Text;
use crate::workspace::{Analysis, Workspace};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// The places of one symbol, by file and offset.
pub type Places = BTreeMap<(PathBuf, usize), (Rc<Text>, Occurrence)>;

/// Finds a symbol in its own program, and in each other that shares a place of it. `inspect` sees
/// each of those programs, with the symbol as it is known there.
pub fn places(
    workspace: &mut Workspace,
    analysis: &mut Analysis,
    symbol: &Symbol,
    mut inspect: impl FnMut(&mut Analysis, &Symbol) -> Result<()>,
) -> Result<Places> {
    let mut add = |places: &mut Places, analysis: &mut Analysis, symbol: &Symbol| {
        for (file, it) in analysis.occurrences(symbol) {
            places.insert((file.path.clone(), it.span.start), (file.text.clone(), it.clone()));
        }
        inspect(analysis, symbol)
    };
    let mut places = Places::new();
    add(&mut places, analysis, symbol)?;
    let Symbol::Predicate(Predicate { name, .. }) = symbol else { return Ok(places) };
    let root = &analysis.files[0].path;
    let mut others = workspace.files_with(&[name], root)?;
    // A file that only loads others joins their programs, so it counts although it lacks the name.
    let is_module =
        |path: &Path| workspace.text(path).is_some_and(|it| it.source.contains(":- module("));
    let parts = others.iter().chain([root]).filter(|path| !is_module(path));
    let stems: Vec<_> = parts.filter_map(|path| path.file_stem()?.to_str()).collect();
    others.extend(workspace.files_with(&stems, root)?);
    others.retain(|path| !is_cosmos(path));
    others.sort();
    others.dedup();
    // An engine is too large to keep for each, so those that are wanted are analysed again.
    let mut candidates = Vec::new();
    for path in others {
        let files = workspace.study(&path)?.files;
        candidates.push((path, files));
    }
    let shares = |places: &Places, files: &[(PathBuf, String)]| {
        files.iter().any(|file| places.keys().any(|place| place.0 == file.0))
    };
    while let Some(next) = candidates.iter().position(|it| shares(&places, &it.1)) {
        let mut other = workspace.analyse(&candidates.swap_remove(next).0)?;
        let shared = other.files.iter().find_map(|file| {
            let is_known =
                |it: &&Occurrence| places.contains_key(&(file.path.clone(), it.span.start));
            Some(file.occurrences.iter().find(is_known)?.symbol.clone())
        });
        if let Some(symbol) = shared {
            add(&mut places, &mut other, &symbol)?;
        }
    }
    Ok(places)
}

pub fn references(
    workspace: &mut Workspace,
    analysis: &mut Analysis,
    at: &Occurrence,
    with_definitions: bool,
) -> Result<Value> {
    let places = places(workspace, analysis, &at.symbol, |_, _| Ok(()))?;
    let wanted = places.iter().filter(|(_, (_, it))| with_definitions || it.role == Role::Use);
    let location = |((path, _), (text, it)): (&(PathBuf, _), &(Rc<Text>, Occurrence))| json!({ "uri": workspace.uri(path), "range": text.range(it.span) });
    Ok(wanted.map(location).collect())
}
