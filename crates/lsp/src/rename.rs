//! Renaming, and the reasons to refuse it. No edit is better than one that changes the program.

use crate::Result;
use crate::index::{File, Occurrence, Predicate, Role, Symbol, is_cosmos};
use crate::navigation::indicator;
use crate::references::{Places, places};
use crate::study::Doubt;
use crate::workspace::{Analysis, Workspace};
use knave_syntax::characters::{is_alphanumeric, is_variable_name, starts_name};
use knave_syntax::{Kind, OperatorTable, ReadOptions, Reader};
use serde_json::{Map, Value, json};

/// knave itself calls these by name.
const HOOKS: &[(&str, usize)] = &[
    ("attr_unify_hook", 2),
    ("attribute_goals", 3),
    ("file_search_path", 2),
    ("goal_expansion", 2),
    ("goal_expansion", 4),
    ("law", 3),
    ("main", 0),
    ("message", 3),
    ("message_hook", 3),
    ("portray", 1),
    ("term_expansion", 2),
    ("term_expansion", 4),
];

fn refuse<T>(reason: String) -> Result<T> {
    Err(reason.into())
}

pub fn rename(
    workspace: &mut Workspace,
    analysis: &mut Analysis,
    at: &Occurrence,
    new: &str,
) -> Result<Value> {
    let file = &analysis.files[0];
    let old = file.text.at(at.span).to_owned();
    let places = match &at.symbol {
        _ if old == new => Places::new(),
        Symbol::Predicate(predicate) => of_predicate(workspace, analysis, predicate, new)?,
        Symbol::Variable(_) | Symbol::Relation(_) => {
            match is_cosmos(&file.path) {
                true => check_cosmos_name(workspace, analysis, at, new)?,
                false => check_variable(file, at, new)?,
            }
            places(workspace, analysis, &at.symbol, |_, _| Ok(()))?
        }
        Symbol::Functor(_) => {
            return refuse(format!(
                "`{old}` is a functor, whose name is part of the program's data"
            ));
        }
        Symbol::Standard(_) | Symbol::Foreign(_) => {
            return refuse(format!("`{old}` is not a name that this file defines"));
        }
    };
    let mut changes = Map::new();
    for ((path, _), (text, occurrence)) in &places {
        let edits = changes.entry(workspace.uri(path)).or_insert_with(|| json!([]));
        if let Value::Array(edits) = edits {
            edits.push(json!({ "range": text.range(occurrence.span), "newText": new }));
        }
    }
    Ok(json!({ "changes": changes }))
}

fn check_variable(file: &File, at: &Occurrence, new: &str) -> Result<()> {
    let is_rival = |it: &Occurrence| it.extent == at.extent && file.text.at(it.span) == new;
    if !is_variable_name(new) || new == "_" {
        refuse(format!("`{new}` is not the name of a variable"))
    } else if file.occurrences.iter().any(is_rival) {
        refuse(format!("this clause has a variable `{new}` already"))
    } else if file.quoted.contains(&at.symbol) {
        refuse(format!("`{}` is also named in a string of this clause", file.text.at(at.span)))
    } else {
        Ok(())
    }
}

/// The atom that is typed as a word or in quotes. A name of symbols could run into its neighbours.
fn atom_named(typed: &str) -> Option<String> {
    let options = ReadOptions { full_stop_optional: true, ..ReadOptions::default() };
    let mut reader = Reader::new();
    let tree = reader.read(typed, &mut 0, &OperatorTable::new(), options).ok()??;
    let is_whole = tree.span().range() == (0..typed.len());
    match tree.node(tree.root()).kind {
        Kind::Atom(name) if is_whole && typed.starts_with(|it| starts_name(it) || it == '\'') => {
            Some(name.to_owned())
        }
        _ => None,
    }
}

fn of_predicate(
    workspace: &mut Workspace,
    analysis: &mut Analysis,
    predicate: &Predicate,
    typed: &str,
) -> Result<Places> {
    let (Predicate { home, name, arity }, old) = (predicate, indicator(predicate));
    let Some(new) = atom_named(typed) else {
        return refuse(format!(
            "`{typed}` is not a name: start it with a small letter, or quote it"
        ));
    };
    let symbol = Symbol::Predicate(predicate.clone());
    let is_defined = analysis.study.meaning(home, name, *arity).is_some();
    let origin = analysis.study.origin(home, name, *arity);
    if HOOKS.contains(&(name, *arity)) {
        return refuse(format!("knave calls {old} by that name"));
    } else if origin.is_some_and(|it| it.0.starts_with("library("))
        || is_defined
            && analysis.occurrences(&symbol).iter().all(|it| it.1.role == Role::Use)
            && analysis.study.help(name, Some(*arity)).is_some()
    {
        return refuse(format!("{old} is built in, or belongs to a library"));
    }
    let places = places(workspace, analysis, &symbol, |analysis, symbol| match symbol {
        Symbol::Predicate(predicate) => check_program(analysis, predicate, &new),
        _ => Ok(()),
    })?;
    if places.values().all(|it| it.1.role == Role::Use) {
        return refuse(format!("no Prolog file here has a clause or declaration of {old}"));
    }
    let callers = workspace
        .files_with(&[&format!("pl::{name}"), &format!("pl::'{name}'")], &analysis.files[0].path)?;
    match callers.iter().find(|path| is_cosmos(path)) {
        Some(path) => refuse(format!("{} may call {old}, as `pl::{name}`", path.display())),
        None => Ok(places),
    }
}

/// Refuses if the new name means something in a program, or the old may be used unseen.
fn check_program(analysis: &mut Analysis, predicate: &Predicate, new: &str) -> Result<()> {
    let (Analysis { study, files }, Predicate { name, arity, .. }) = (analysis, predicate);
    let (old, symbol) = (indicator(predicate), Symbol::Predicate(predicate.clone()));
    let rival = indicator(&Predicate { name: new.to_owned(), ..predicate.clone() });
    let calls_data = study.doubt != Doubt::None || files.iter().any(|file| file.calls_data);
    for file in files.iter() {
        if let Some(clause) = file.unreadable.iter().find(|&&it| file.text.at(it).contains(name)) {
            let offset = clause.start + file.text.at(*clause).find(name).unwrap_or(0);
            let place = file.place(offset);
            return refuse(format!("{place} mentions `{name}` in a clause with a syntax error"));
        }
        let mut strays = file.strays.iter().filter(|it| it.name == *name && it.arity <= *arity);
        if let Some(stray) = strays.find(|it| it.is_indicator || calls_data) {
            let (place, words) = (file.place(stray.span.start), file.text.at(stray.span));
            let why = if stray.is_indicator {
                ""
            } else {
                ", since the program calls goals that it builds"
            };
            return refuse(format!("`{words:.40}` at {place} may mean {old} too{why}"));
        }
        if file.occurrences_of(&symbol).next().is_none() {
            continue;
        }
        for module in &file.modules {
            let operators = study.operators(module)?;
            if let Some((operator, _)) = operators.iter().find(|it| it.0 == name || it.0 == new) {
                return refuse(format!("`{operator}` is an operator"));
            } else if study.meaning(module, new, *arity).is_some() {
                return refuse(format!("{rival} is defined already"));
            }
        }
        let is_rival = |it: &&Occurrence| matches!(&it.symbol, Symbol::Predicate(it) if it.name == new && it.arity == *arity);
        if let Some(call) = file.occurrences.iter().find(is_rival) {
            return refuse(format!("{} uses {rival} already", file.place(call.span.start)));
        }
    }
    Ok(())
}

fn check_cosmos_name(
    workspace: &mut Workspace,
    analysis: &mut Analysis,
    at: &Occurrence,
    new: &str,
) -> Result<()> {
    let (file, library) = (&analysis.files[0], analysis.study.callable(true));
    let old = file.text.at(at.span);
    let is_module = |word: &str| library.iter().any(|it| it.0.split('.').next() == Some(word));
    if let Some(word) =
        [old, new].into_iter().find(|it| knave_cosmos::is_reserved(it) || is_module(it))
    {
        return refuse(format!("`{word}` has a meaning in Cosmos itself"));
    } else if !new.chars().all(is_alphanumeric) || !new.starts_with(|it: char| !it.is_numeric()) {
        return refuse(format!("`{new}` is not a name"));
    }
    // The rename is right if, in the text that it gives, the same mentions belong together.
    let mut renamed = file.text.source.clone();
    let spans: Vec<_> = file.occurrences_of(&at.symbol).map(|it| it.span).collect();
    spans.iter().rev().for_each(|span| renamed.replace_range(span.range(), new));
    let before = grouping(&file.text.source);
    if before.is_none() || before != grouping(&renamed) {
        return refuse(format!("`{new}` would be confused with another name in this file"));
    }
    // Prolog may call a file's relations.
    if matches!(at.symbol, Symbol::Relation(_)) {
        for path in workspace.files_with(&[old], &file.path)?.iter().filter(|path| !is_cosmos(path))
        {
            if workspace.study(path)?.files.iter().any(|it| it.0 == file.path) {
                return refuse(format!("{} loads this file, and mentions `{old}`", path.display()));
            }
        }
    }
    Ok(())
}

/// For each mention in a Cosmos text, the number of the one that introduced its name.
fn grouping(text: &str) -> Option<Vec<Option<usize>>> {
    use knave_cosmos::Sense::{Functor, Relation, Variable};
    let mentions = knave_cosmos::mentions(text).ok()?;
    let group = |mention: &knave_cosmos::Mention| match mention.sense {
        Variable(first) | Relation(first) | Functor(first) => {
            Some(mentions.partition_point(|it| it.span.start < first))
        }
        _ => None,
    };
    Some(mentions.iter().map(group).collect())
}
