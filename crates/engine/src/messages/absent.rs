//! What SWI-Prolog has and knave leaves out, so that a program which needs it is told so plainly.
//! The list is `absent.txt`, which is searched only when a message is worded.

use super::Diagnostic;
use super::suggestions::indicator;
use crate::sources::Library;

/// A paragraph of the list: a name, and then lines that each start with a keyword.
#[derive(Clone, Copy)]
struct Feature(&'static str);

impl Feature {
    fn all() -> impl Iterator<Item = Feature> {
        include_str!("absent.txt").split("\n\n").skip(1).map(Feature)
    }

    fn lines(self, keyword: &'static str) -> impl Iterator<Item = &'static str> {
        self.0.lines().skip(1).filter_map(move |line| line.strip_prefix(keyword)?.strip_prefix(' '))
    }

    fn words(self, keyword: &'static str) -> impl Iterator<Item = &'static str> {
        self.lines(keyword).flat_map(str::split_whitespace)
    }

    fn explain(self, wanted: &str) -> Diagnostic {
        let name = self.0.lines().next().unwrap_or_default();
        Diagnostic {
            helps: self.lines("advice").map(String::from).collect(),
            absent_feature: Some(name),
            ..Diagnostic::new(format!("knave does not have {name}, so there is no {wanted}"))
        }
    }
}

pub fn library(name: &str) -> Option<Diagnostic> {
    let fits = |word| word == name || fits_prefix(word, name);
    let feature = Feature::all().find(|it| it.words("libraries").any(fits))?;
    Some(feature.explain(&format!("library({name})")))
}

/// Nothing for a predicate whose library only has to be loaded, whatever the list says.
pub fn predicate(name: &str, arity: usize) -> Option<Diagnostic> {
    if Library::exporting(name, arity).is_some() {
        return None;
    }
    let fits = |word| names(word, name, arity) || fits_prefix(word, name);
    let feature = Feature::all().find(|it| it.words("predicates").any(fits))?;
    Some(feature.explain(&indicator(name, arity)))
}

fn fits_prefix(word: &str, name: &str) -> bool {
    word.strip_suffix('*').is_some_and(|prefix| name.starts_with(prefix))
}

/// Whether a word such as `edit/0,1` stands for the predicate.
fn names(word: &str, name: &str, arity: usize) -> bool {
    let arities = word.strip_prefix(name).and_then(|rest| rest.strip_prefix('/'));
    arities.is_some_and(|arities| arities.split(',').any(|it| it.parse() == Ok(arity)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Builtin;

    fn listed(keyword: &'static str) -> Vec<&'static str> {
        Feature::all().flat_map(|it| it.words(keyword)).collect()
    }

    /// `compare_exports.py --prune` takes out what this finds.
    #[test]
    fn nothing_that_knave_has_is_listed() {
        let builtins = Builtin::all().map(|it| (it.name, it.arity));
        let all = builtins.chain(Library::all_exports().map(|export| export.0));
        let words = listed("predicates");
        let stale: Vec<_> =
            all.filter(|&(name, arity)| words.iter().any(|it| names(it, name, arity))).collect();
        assert_eq!(stale, []);
        assert_eq!(listed("libraries").into_iter().find(|it| Library::named(it).is_some()), None);
    }

    #[test]
    fn each_line_has_a_keyword() {
        for line in Feature::all().flat_map(|it| it.0.lines().skip(1)) {
            let keyword = line.split(' ').next();
            assert!(matches!(keyword, Some("advice" | "libraries" | "predicates")), "{line}");
        }
    }

    #[test]
    fn an_ordinary_word_needs_its_arity() {
        assert!(predicate("edit", 1).is_some() && predicate("redis_scan", 3).is_some());
        assert!(predicate("edit", 3).is_none() && predicate("table_row", 2).is_none());
    }
}
