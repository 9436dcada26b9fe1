//! Games in the Game Description Language, compiled to the protocol.
//!
//! Rust reads the text and checks each rule alone. The Prolog of `library/gdl` checks the rules
//! together, and compiles them; its `compile.pl` has the map.

mod kif;
mod rule;

use crate::error::{Error, Result};
use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use kif::{Expression, Flaw, Reader};
use knave_api::{Engine, Query, Term, ToTerm};
use knave_syntax::{Encoding, Position, Strays, decode_source, position};
use std::path::Path;

/// Lines that are longer than this in all are not quoted in a message.
const LONGEST_QUOTATION: usize = 2000;
const MOST_WARNINGS: usize = 10;

const LIBRARIES: [(&str, &str); 8] = [
    ("gdl/compile", include_str!("../../library/gdl/compile.pl")),
    ("gdl/emit", include_str!("../../library/gdl/emit.pl")),
    ("gdl/grid", include_str!("../../library/gdl/grid.pl")),
    ("gdl/plan", include_str!("../../library/gdl/plan.pl")),
    ("gdl/play", include_str!("../../library/gdl/play.pl")),
    ("gdl/relations", include_str!("../../library/gdl/relations.pl")),
    ("gdl/successor", include_str!("../../library/gdl/successor.pl")),
    ("gdl/validity", include_str!("../../library/gdl/validity.pl")),
];

/// In GDL all roles move at once. This is what one ply of the protocol is made to mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Plies {
    /// The move of a role that has a choice. The others do not see it until all have chosen.
    Turns,
    /// A move of every role.
    Joint,
    /// The same, for a count that does not ask how games end. over/2 lists no scores.
    Unscored,
}

/// Whether a file's name says that it is GDL.
pub fn is_named(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["kif", "gdl"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// As [`load_text`], for a file.
pub fn load_file(engine: &mut Engine, path: &Path, plies: Plies) -> Result<Vec<String>> {
    let file = path.display().to_string();
    let unread = |why: String| Error::Refused(format!("cannot read {file}: {why}"));
    let bytes = std::fs::read(path).map_err(|error| unread(error.to_string()))?;
    let text = decode_source(&bytes, Encoding::Utf8, Strays::Marked);
    load_text(engine, &file, &text.map_err(|error| unread(error.to_string()))?, plies)
}

/// Defines the protocol in an engine that has no game yet, and returns any warnings.
pub fn load_text(engine: &mut Engine, file: &str, text: &str, plies: Plies) -> Result<Vec<String>> {
    static COMPILE: Query<(Term, bool), (usize, String)> = Query::new(
        &["Rules", "IsScored"],
        "gdl_compile:compile_game(Rules, IsScored, flaw(Number, Problem))",
    );
    static DOUBT: Query<(), (usize, String)> = Query::new(&[], "gdl_validity:doubt(Number, Words)");
    static GRID: Query = Query::new(&[], "use_module(library(gdl/grid), []), gdl_grid:find_grid");
    let refusal = |flaw: Flaw| Error::Refused(drawn(Level::ERROR.no_name(), &flaw, file, text));
    let mut reader = Reader::new();
    let sentences = reader.read(text).map_err(refusal)?;
    let mut rules = Vec::new();
    for (number, sentence) in (1..).zip(&sentences) {
        for (head, body) in rule::rules(sentence).map_err(refusal)? {
            rules.push(Term::compound("rule", vec![head, body, Term::Integer(number)]));
        }
    }
    // Variables are known by name throughout an input, and assert/1 parts those of two rules.
    let rules = Term::List(rules);

    LIBRARIES.iter().for_each(|&(name, text)| engine.add_library(name, text));
    engine.define("$kif_facts", move |text: String| Some(facts(reader.clone(), &text)))?;
    let library = match plies {
        Plies::Turns => include_str!("../../library/gdl/turns.pl"),
        Plies::Joint | Plies::Unscored => include_str!("../../library/gdl/joint.pl"),
    };
    engine.add_library("gdl/plies", library);
    engine.load_text("<gdl>", include_str!("../../library/gdl/protocol.pl"))?;
    match engine.first(&COMPILE, &(rules, plies != Plies::Unscored))? {
        None => {}
        Some((0, problem)) => return Err(Error::Refused(format!("{file}: {problem}"))),
        Some((number, problem)) => return Err(refusal(sentences[number - 1].flaw(problem))),
    }
    if plies == Plies::Turns && engine.holds(&GRID, &())? {
        engine.load_text("<gdl board>", include_str!("../../library/gdl/board.pl"))?;
    }
    let doubts = engine.all(&DOUBT, &())?.into_iter().take(MOST_WARNINGS);
    let flaws = doubts.map(|(number, words)| sentences[number - 1].flaw(words));
    Ok(flaws.map(|flaw| drawn(Level::WARNING, &flaw, file, text)).collect())
}

/// A position, as a list of facts or else the reason that it is none.
fn facts(mut reader: Reader, text: &str) -> Term {
    match reader.read(text) {
        Ok(facts) => Term::List(facts.iter().map(Expression::term).collect()),
        Err(flaw) => flaw.problem.to_term(),
    }
}

fn drawn(level: Level, flaw: &Flaw, file: &str, text: &str) -> String {
    let Position { line, column } = position(text, flaw.span.start);
    let start = text[..flaw.span.start].rfind('\n').map_or(0, |newline| newline + 1);
    let end = text[flaw.span.end..].find('\n').map_or(text.len(), |length| flaw.span.end + length);
    let title = level.primary_title(&flaw.problem);
    let group = if end - start > LONGEST_QUOTATION {
        title.element(Origin::path(file).line(line).char_column(column))
    } else {
        let mark = AnnotationKind::Primary.span(flaw.span.start - start..flaw.span.end - start);
        let lines = Snippet::source(&text[start..end]).path(file).line_start(line);
        title.element(lines.fold(false).annotation(mark))
    };
    Renderer::plain().render(&[group])
}
