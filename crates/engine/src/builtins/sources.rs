//! A clause's source, for the libraries that check and explain programs.

use crate::database::Location;
use crate::machine::prelude::*;
use crate::messages::Severity;
use crate::sources::Spot;
use knave_syntax::{Kind, Reader, Span};

fn location(m: &mut Machine, reference: Cell) -> Result<Option<Location>> {
    let clause = m.referenced_clause(reference)?;
    Ok(clause.and_then(|(id, clause)| m.database[id].clauses[clause].location))
}

/// A span given as `Start-End`; any other term stands for the start of the clause.
fn spot(location: Location, span: Cell) -> Spot {
    let start = location.offset as usize;
    let span = match span.unpack(atoms::MINUS).map(|ends| ends.map(Cell::as_small)) {
        Some([Some(start), Some(end)]) => Span::new(start as usize, end as usize),
        _ => Span::new(start, start + 1),
    };
    Spot { source: location.source as usize, span }
}

/// Reads a clause again. Nodes has `node(Name, Arity, Start-End)` for each atom and compound, outer
/// before inner and left before right.
#[builtin(name = "$clause_source")]
fn clause_source(
    m: &mut Machine,
    reference: Cell,
    term: Cell,
    names: Cell,
    nodes: Cell,
) -> Outcome {
    let Some(location) = location(m, reference)? else { return Ok(false) };
    let mut reader = Reader::new();
    let text = m.loader.sources[location.source as usize].text.clone();
    let Some(tree) = m.read_again(location, &text, &mut reader) else { return Ok(false) };
    let read = m.build_tree(tree);
    let named = tree.variables().map(|variable| variable.name.to_owned()).zip(read.variables);
    let named: Vec<_> = named.filter(|(name, _)| name != "_").collect();
    let mut callables: Vec<(Span, &str, usize)> = tree
        .nodes()
        .filter_map(|node| match node.kind {
            Kind::Atom(name) => Some((node.span, name, 0)),
            Kind::Compound { name, arity } => Some((node.span, name, arity)),
            _ => None,
        })
        .collect();
    callables.sort_by_key(|(span, ..)| (span.start, std::cmp::Reverse(span.end)));
    let node = |(span, name, arity): (Span, &str, usize)| {
        let span = m.heap.pair(Cell::count(span.start), Cell::count(span.end));
        let name = m.atoms.transient(name).into();
        m.term("node", &[name, Cell::count(arity), span])
    };
    let found: Vec<Cell> = callables.into_iter().map(node).collect();
    let (named, found) = (m.variable_names(&named), m.heap.list(&found));
    Ok(m.unify(term, read.term)? && m.unify(names, named)? && m.unify(nodes, found)?)
}

/// Place is `place(File, Line, Text)` for a span in a clause's source, with the text of its line.
#[builtin(name = "$source_place")]
fn source_place(m: &mut Machine, reference: Cell, span: Cell, place: Cell) -> Outcome {
    let Some(location) = location(m, reference)? else { return Ok(false) };
    let excerpt = m.excerpt(spot(location, span));
    let number = excerpt.text.position(excerpt.span.start).line;
    let line = m.heap.string(excerpt.text.lines().nth(number - 1).unwrap_or_default().trim());
    let file = m.atoms.transient(excerpt.file.as_deref().unwrap_or_default()).into();
    let found = m.term("place", &[file, Cell::count(number), line]);
    m.unify(place, found)
}

/// Prints a warning about a span in a clause's source.
#[builtin(name = "$warn_at")]
fn warn_at(m: &mut Machine, reference: Cell, span: Cell, message: Cell) -> Outcome {
    let spot = location(m, reference)?.map(|location| spot(location, span));
    m.report(Severity::Warning, message, spot).map(|()| true)
}
