//! Reading the comments on predicates: a built-in's doc comment, or a library's `%!` block.

use crate::machine::Builtin;
use crate::sources::Library;

/// One comment, which may cover several predicates.
pub struct Entry {
    /// Such as `append(?Front, ?Back, ?Whole) is nondet.`
    pub modes: Vec<String>,
    /// Paragraphs, and examples indented by four spaces.
    pub text: String,
    /// Nothing for a built-in.
    pub library: Option<&'static Library>,
}

impl Entry {
    /// The name and arity of each mode.
    pub fn predicates(&self) -> Vec<(&str, usize)> {
        let mut found: Vec<_> = self.modes.iter().map(|mode| predicate(mode)).collect();
        found.dedup();
        found
    }

    /// The first sentence.
    pub fn summary(&self) -> String {
        let paragraph = self.text.split("\n\n").next().unwrap_or_default().replace('\n', " ");
        paragraph.split_inclusive(". ").next().unwrap_or_default().trim().to_owned()
    }
}

/// The built-ins by name, and then each library's predicates in its own order.
pub fn entries() -> Vec<Entry> {
    let builtins = Builtin::all().filter(|it| !it.name.starts_with('$'));
    let mut entries: Vec<_> = builtins.filter_map(of_builtin).collect();
    for library in Library::all() {
        entries.extend(of_library(library));
    }
    entries.sort_by_cached_key(|entry| match entry.library {
        Some(library) => (Some(library.name), None),
        None => (None, entry.predicates().first().map(|&(name, arity)| (name.to_owned(), arity))),
    });
    entries
}

fn of_builtin(builtin: &Builtin) -> Option<Entry> {
    let (modes, text) = builtin.help.split_once("\n\n").unwrap_or((builtin.help, ""));
    let modes: Vec<_> = modes.lines().map(str::to_owned).collect();
    (!modes.is_empty()).then(|| Entry { modes, text: text.trim_end().to_owned(), library: None })
}

fn of_library(library: &'static Library) -> Vec<Entry> {
    let (mut lines, mut entries) = (library.text.lines().peekable(), Vec::new());
    let owner = (!library.is_system()).then(|| library.whole().unwrap_or(library));
    while let Some(line) = lines.next() {
        let Some(first) = line.strip_prefix("%!") else { continue };
        let mut modes = vec![first.trim().to_owned()];
        while let Some(line) = lines.next_if(|line| line.starts_with("%!")) {
            modes.push(line[2..].trim().to_owned());
        }
        let mut text = String::new();
        while let Some(line) = lines.next_if(|it| it.starts_with('%') && !it.starts_with("%!")) {
            text += line.strip_prefix("%   ").unwrap_or(line[1..].trim_start());
            text.push('\n');
        }
        entries.push(Entry { modes, text: text.trim_matches('\n').to_owned(), library: owner });
    }
    entries
}

/// The comment that opens a library.
pub fn opening(library: &Library) -> String {
    let lines = library.text.lines().take_while(|line| !line.starts_with("%!"));
    let comments = lines.map_while(|line| line.strip_prefix('%'));
    comments.map(|line| format!("{}\n", line.strip_prefix(' ').unwrap_or(line))).collect()
}

/// The name and arity in a mode: `name(+A, -B) is det.`, `name(+A)//`, `+A op +B` or `op +A`.
fn predicate(mode: &str) -> (&str, usize) {
    let mode = mode.strip_suffix('.').unwrap_or(mode);
    let is_determinism = |word: &str| word.chars().all(|it| it.is_ascii_lowercase());
    let head = mode.rsplit_once(" is ").filter(|it| is_determinism(it.1)).map_or(mode, |it| it.0);
    let (head, hidden) = head.strip_suffix("//").map_or((head, 0), |head| (head, 2));
    let (name, arity) = match (head.split_once('('), &head.split(' ').collect::<Vec<_>>()[..]) {
        _ if head.starts_with('[') => ("[|]", 2),
        (Some((name, ")")), _) => (name, 0),
        (Some((name, rest)), _) if !name.is_empty() && !name.contains(' ') => {
            (name, count_arguments(rest))
        }
        (_, &[left, _]) if left.ends_with(',') => (",", 2),
        (_, &[name, _]) => (name, 1),
        (_, &[_, name, ..]) => (name, 2),
        _ => (head, 0),
    };
    (name.trim_matches('\''), arity + hidden)
}

fn count_arguments(text: &str) -> usize {
    let mut depth = 0;
    let is_separator = |character: &char| {
        depth += i32::from("([{".contains(*character)) - i32::from(")]}".contains(*character));
        depth == 0 && *character == ','
    };
    1 + text.chars().filter(is_separator).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::database::PRIMITIVES;

    #[test]
    fn modes_give_names_and_arities() {
        for (mode, expected) in [
            ("nl is det.", ("nl", 0)),
            ("halt(+Status).", ("halt", 1)),
            ("-Value is +Expression is semidet.", ("is", 2)),
            ("?Left #= ?Right.", ("#=", 2)),
            ("\\+ :Goal is semidet.", ("\\+", 1)),
            (":First, :Second is nondet.", (",", 2)),
            ("digits(?Codes)// is det.", ("digits", 3)),
            ("f(+g(A, B), [C, D]) is det.", ("f", 2)),
        ] {
            assert_eq!(predicate(mode), expected, "{mode}");
        }
    }

    #[test]
    fn every_built_in_has_help() {
        let entries = entries();
        let described: Vec<_> = entries.iter().flat_map(Entry::predicates).collect();
        let builtins = Builtin::all().map(|it| (it.name, it.arity));
        let all = builtins.chain(PRIMITIVES.iter().map(|it| (it.0, it.1)));
        let missing: Vec<_> =
            all.filter(|it| !it.0.starts_with('$') && !described.contains(it)).collect();
        assert_eq!(missing, []);
    }
}
