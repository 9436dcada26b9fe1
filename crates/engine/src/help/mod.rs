//! Help at the prompt and the reference, both made from the comments on predicates.

mod entries;

use crate::messages::nearest;
use crate::sources::Library;
use entries::{Entry, entries, opening};
use std::fmt::Write;

pub const INTRODUCTION: &str = "\
End a query with a full stop. After an answer, ; asks for the next and Enter stops.

    [puzzle].           load puzzle.pl
    [user].             type clauses, up to Ctrl-D
    make.               load again the files that have changed
    listing(name).      show a predicate's clauses
    trace, goal.        follow a goal step by step
    help(append).       describe a predicate, or help(library(lists))
    apropos(sort).      look for predicates by a word
    halt.               leave, as Ctrl-D does

Tab completes a name, and Ctrl-C stops a query.
";

/// The comments on the predicates with a name, and with an arity if any has that one.
pub fn describe(name: &str, arity: Option<usize>) -> String {
    let entries = entries();
    let having = |arity: Option<usize>| -> Vec<&Entry> {
        let fits = |it: &(&str, usize)| it.0 == name && arity.is_none_or(|arity| arity == it.1);
        entries.iter().filter(|entry| entry.predicates().iter().any(fits)).collect()
    };
    let found = Some(having(arity)).filter(|it| !it.is_empty()).unwrap_or_else(|| having(None));
    if found.is_empty() {
        return describe_library(name).unwrap_or_else(|| {
            let names = entries.iter().flat_map(Entry::predicates).map(|it| it.0);
            let advice = nearest(name, names).first().map_or_else(
                || "apropos/1 searches the descriptions.".to_owned(),
                |other| format!("did you mean `{other}`?"),
            );
            format!("There is no help on `{name}`; {advice}\n")
        });
    }
    let describe = |entry: &&Entry| {
        let mut text = entry.modes.join("\n") + "\n\n";
        entry
            .text
            .lines()
            .for_each(|line| text += &(format!("    {line}").trim_end().to_owned() + "\n"));
        text + &entry.library.map_or(String::new(), |it| format!("\n    {}\n", availability(it)))
    };
    found.iter().map(describe).collect::<Vec<_>>().join("\n")
}

pub fn describe_library(name: &str) -> Option<String> {
    let library = Library::named(name).filter(|library| !library.is_system())?;
    let list = list(|entry| entry.library.is_some_and(|it| it.name == name));
    Some(format!("{}{}\n\n{list}", opening(library), availability(library)))
}

pub fn search(word: &str) -> String {
    let lower = word.to_lowercase();
    let found = list(|entry| {
        entry.predicates().iter().any(|it| it.0.contains(&lower))
            || entry.summary().to_lowercase().contains(&lower)
    });
    if found.is_empty() { format!("No predicate is about `{word}`.\n") } else { found }
}

/// A line for each entry that is wanted.
fn list(is_wanted: impl Fn(&Entry) -> bool) -> String {
    let line = |entry: Entry| format!("{:<23} {}\n", heading(&entry), entry.summary());
    entries().into_iter().filter(is_wanted).map(line).collect()
}

fn heading(entry: &Entry) -> String {
    let indicator = |&(name, arity): &(&str, usize)| format!("{name}/{arity}");
    entry.predicates().iter().map(indicator).collect::<Vec<_>>().join(", ")
}

fn availability(library: &Library) -> String {
    let name = library.name;
    if library.autoloaded {
        format!("In library({name}), which loads by itself.")
    } else {
        format!("Needs `:- use_module(library({name})).`")
    }
}

/// The text of `docs/reference.md`.
pub fn reference() -> String {
    let entries = entries();
    let sections: Vec<_> = entries
        .chunk_by(|one, other| one.library.map(|it| it.name) == other.library.map(|it| it.name))
        .collect();
    let mut text = "# Reference\n\n\
        Every built-in and library predicate, as `help/1` describes it. This page is made from the\n\
        comments in the source by `cargo run -q -- reference > docs/reference.md`.\n\n\
        Before an argument, `+` means given, `-` returned, `?` either, `@` left as it is, and `:` a goal\n\
        or another term that belongs to a module. A predicate is `det` if it has one answer, `semidet`\n\
        at most one, `multi` at least one, and `nondet` any number. `//` marks a grammar rule.\n\n\
        [Built-ins](#built-ins)"
        .to_owned();
    for library in sections.iter().filter_map(|section| section[0].library) {
        let _ = write!(text, " ·\n[{}](#library{})", library.name, library.name.replace('/', ""));
    }
    for section in sections {
        text += &section[0].library.map_or("\n\n## Built-ins\n".to_owned(), |it| {
            format!("\n## library({})\n\n{}\n{}\n", it.name, opening(it), availability(it))
        });
        for entry in section {
            let (heading, modes) = (heading(entry), entry.modes.join("\n"));
            let _ = write!(text, "\n### `{heading}`\n\n```text\n{modes}\n```\n");
            if !entry.text.is_empty() {
                let _ = write!(text, "\n{}\n", entry.text);
            }
        }
    }
    text
}
