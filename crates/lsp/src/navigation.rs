//! Hover, definitions and the outline.

use crate::index::{File, Occurrence, Predicate, Role, Symbol};
use crate::text::Text;
use crate::workspace::{Analysis, Workspace};
use knave_syntax::{Span, quote_atom};
use serde_json::{Value, json};
use std::collections::HashMap;

/// The protocol's numbers for kinds of symbol.
const FUNCTION: u8 = 12;
const STRUCT: u8 = 23;

pub fn indicator(Predicate { name, arity, .. }: &Predicate) -> String {
    format!("{}/{arity}", quote_atom(name))
}

pub fn hover(workspace: &Workspace, analysis: &mut Analysis, at: &Occurrence) -> Value {
    let Some(words) = describe(workspace, analysis, &at.symbol) else { return Value::Null };
    // The words may have backquotes of their own.
    let fence = "`".repeat(words.split(|it| it != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    let value = format!("{fence}text\n{}\n{fence}", words.trim_end());
    let range = analysis.files[0].text.range(at.span);
    json!({ "contents": { "kind": "markdown", "value": value }, "range": range })
}

fn describe(workspace: &Workspace, analysis: &mut Analysis, symbol: &Symbol) -> Option<String> {
    let own =
        definitions(analysis, symbol).first().map(|&(file, it)| (file.text.clone(), it.extent));
    let study = &mut analysis.study;
    match (symbol, own) {
        (Symbol::Predicate(predicate), Some((text, clause))) => {
            Some(format!("{}\n\n{}", indicator(predicate), comment_above(&text, clause.start, "%")))
        }
        (Symbol::Predicate(predicate @ Predicate { home, name, arity }), None) => {
            let added = study.origin(home, name, *arity).and_then(|(file, line)| {
                let library = file.strip_prefix("library(")?.strip_suffix(')')?;
                let text = Text::new((workspace.library_text)(library)?);
                let comment = comment_above(&text, text.offset_of_place(line, 1), "%");
                Some(format!("{}\n\n{comment}\nIn {file}.", indicator(predicate)))
            });
            added.or_else(|| study.help(name, Some(*arity)))
        }
        (Symbol::Relation(_), Some((text, header))) => {
            Some(format!("{}\n\n{}", text.at(header), comment_above(&text, header.start, "//")))
        }
        (Symbol::Foreign(name), _) => study.help(name, None),
        (Symbol::Standard(name), _) => {
            let relations = study.callable(true).into_iter().filter(|it| it.0 == *name);
            let lines: String = relations.map(|it| format!("{name}/{}\n", it.1)).collect();
            let words = "In the standard library. Its result, if it has one, comes last.";
            (!lines.is_empty()).then(|| format!("{lines}\n{words}"))
        }
        _ => None,
    }
}

/// The lines of comment that end just above an offset's line, less their marks.
fn comment_above(text: &Text, offset: usize, mark: &str) -> String {
    let before = text.source[..offset].rsplit('\n').skip(1);
    let mut lines: Vec<_> = before.map_while(|line| line.trim_start().strip_prefix(mark)).collect();
    lines.reverse();
    let plain = lines.iter().map(|line| line.strip_prefix('!').map_or(*line, str::trim_start));
    plain.map(|line| format!("{}\n", line.strip_prefix(' ').unwrap_or(line))).collect()
}

/// The first clause in each file that has any, or else the declarations.
fn definitions<'a>(analysis: &'a Analysis, symbol: &Symbol) -> Vec<(&'a File, &'a Occurrence)> {
    let mut found = analysis.occurrences(symbol);
    let best = found.iter().map(|it| it.1.role).min().filter(|&role| role != Role::Use);
    found.retain(|it| Some(it.1.role) == best);
    found.dedup_by_key(|it| &it.0.path);
    found
}

pub fn definition(workspace: &Workspace, analysis: &Analysis, at: &Occurrence) -> Value {
    let location = |(file, it): (&File, &Occurrence)| json!({ "uri": workspace.uri(&file.path), "range": file.text.range(it.span) });
    definitions(analysis, &at.symbol).into_iter().map(location).collect()
}

/// Each predicate, relation and functor that a file defines, with its first run of clauses.
pub fn outline(file: &File) -> Value {
    let (mut entries, mut numbers) = (Vec::<(&Occurrence, Span)>::new(), HashMap::new());
    let defining = file.occurrences.iter().filter(|it| it.role != Role::Use);
    let mut defining: Vec<_> =
        defining.filter(|it| !matches!(it.symbol, Symbol::Variable(_))).collect();
    // A declaration stands for a predicate only if that has no clause.
    defining.sort_by_key(|it| it.role);
    for occurrence in defining {
        let number = *numbers.entry(&occurrence.symbol).or_insert(entries.len());
        if number == entries.len() {
            entries.push((occurrence, occurrence.extent));
        } else if number + 1 == entries.len() && occurrence.role == Role::Definition {
            entries[number].1.end = occurrence.extent.end;
        }
    }
    entries.sort_by_key(|entry| entry.0.span.start);
    let entry = |&(first, extent): &(&Occurrence, Span)| {
        let (name, kind) = match &first.symbol {
            Symbol::Predicate(predicate) => (indicator(predicate), FUNCTION),
            Symbol::Functor(_) => (file.text.at(first.span).to_owned(), STRUCT),
            _ => (file.text.at(first.span).to_owned(), FUNCTION),
        };
        let [range, selection] = [extent, first.span].map(|span| file.text.range(span));
        json!({ "name": name, "kind": kind, "range": range, "selectionRange": selection })
    };
    entries.iter().map(entry).collect()
}
