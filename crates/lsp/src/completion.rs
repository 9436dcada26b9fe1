//! The names that could finish the word before the cursor. That word is rarely in a clause that can
//! be read yet, so it is found in the text.

use crate::index::{File, Role, Symbol, is_cosmos};
use crate::workspace::Analysis;
use knave_syntax::characters::{is_alphanumeric, is_variable_name, starts_name};
use knave_syntax::{Span, atom_needs_quotes};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// The protocol's numbers for kinds of item.
const WORD: u8 = 1;
const FUNCTION: u8 = 3;
const VARIABLE: u8 = 6;
const MODULE: u8 = 9;
const KEYWORD: u8 = 14;

/// Each name, with its kind and its arities.
#[derive(Default)]
struct Offers(BTreeMap<String, (u8, BTreeSet<usize>)>);

impl Offers {
    fn add(&mut self, name: &str, kind: u8, arity: Option<usize>) {
        self.0.entry(name.to_owned()).or_insert((kind, BTreeSet::new())).1.extend(arity);
    }

    fn add_predicates(&mut self, predicates: Vec<(String, usize)>) {
        let is_word = |name: &str| name.starts_with(starts_name) && !atom_needs_quotes(name);
        for (name, arity) in predicates.iter().filter(|it| is_word(&it.0)) {
            self.add(name, FUNCTION, Some(*arity));
        }
    }
}

pub fn complete(analysis: &mut Analysis, offset: usize) -> Value {
    let text = analysis.files[0].text.clone();
    let before = text.source[..offset].trim_end_matches(is_alphanumeric);
    let word = Span::new(before.len(), offset);
    let offers = match is_cosmos(&analysis.files[0].path) {
        true => in_cosmos(analysis, word),
        false => in_prolog(analysis, word),
    };
    let range = text.range(word);
    let item = |(name, (kind, arities)): (&String, &(u8, BTreeSet<usize>))| {
        let detail: Vec<_> = arities.iter().map(|arity| format!("{name}/{arity}")).collect();
        let edit = json!({ "range": range, "newText": name });
        json!({ "label": name, "kind": kind, "detail": detail.join(", "), "textEdit": edit })
    };
    offers.0.iter().filter(|offer| offer.0.starts_with(text.at(word))).map(item).collect()
}

/// The words in a stretch of a file, but for the one that is being typed.
fn words_around(file: &File, stretch: Span, typed: Span) -> impl Iterator<Item = &str> {
    let source = &file.text.source;
    let after = source[typed.end..stretch.end.max(typed.end)].trim_start_matches(is_alphanumeric);
    let parts = [&source[stretch.start.min(typed.start)..typed.start], after];
    parts.into_iter().flat_map(|part| part.split(|character| !is_alphanumeric(character)))
}

fn in_prolog(analysis: &mut Analysis, word: Span) -> Offers {
    let (mut offers, file) = (Offers::default(), &analysis.files[0]);
    let mut clauses =
        file.unreadable.iter().copied().chain(file.occurrences.iter().map(|it| it.extent));
    if let Some(clause) = clauses.find(|it| it.start <= word.start && word.end <= it.end) {
        let variables = words_around(file, clause, word).filter(|it| is_variable_name(it));
        variables.filter(|&it| it != "_").for_each(|name| offers.add(name, VARIABLE, None));
    }
    let own =
        file.occurrences.iter().filter(|it| it.role != Role::Use && it.span.start != word.start);
    let own = own.filter_map(|it| match &it.symbol {
        Symbol::Predicate(predicate) => Some((predicate.name.clone(), predicate.arity)),
        _ => None,
    });
    offers.add_predicates(own.collect());
    if let Some((_, module)) = analysis.study.files.iter().find(|it| it.0 == file.path).cloned() {
        offers.add_predicates(analysis.study.imported(&module));
    }
    offers.add_predicates(analysis.study.callable(false));
    offers
}

fn in_cosmos(analysis: &mut Analysis, word: Span) -> Offers {
    let (mut offers, file) = (Offers::default(), &analysis.files[0]);
    let before = &file.text.source[..word.start];
    if before.ends_with("pl::") {
        offers.add_predicates(analysis.study.callable(false));
        return offers;
    }
    let owner =
        before.strip_suffix('.').map(|it| &it[it.trim_end_matches(is_alphanumeric).len()..]);
    for (relation, arity) in analysis.study.callable(true) {
        match (relation.split_once('.'), owner) {
            (Some((module, name)), Some(owner)) if module == owner => {
                offers.add(name, FUNCTION, Some(arity));
            }
            (Some((module, _)), None) => offers.add(module, MODULE, None),
            _ => {}
        }
    }
    if owner.is_some() {
        return offers;
    }
    knave_cosmos::standard_names().for_each(|name| offers.add(name, KEYWORD, None));
    for occurrence in file.occurrences.iter().filter(|it| it.span.start != word.start) {
        match occurrence.symbol {
            Symbol::Variable(_) => offers.add(file.text.at(occurrence.span), VARIABLE, None),
            Symbol::Relation(_) | Symbol::Functor(_) => {
                offers.add(file.text.at(occurrence.span), FUNCTION, None);
            }
            _ => {}
        }
    }
    for &whole in &file.unreadable {
        let names =
            words_around(file, whole, word).filter(|it| it.starts_with(char::is_alphabetic));
        names.for_each(|name| offers.add(name, WORD, None));
    }
    offers
}
