//! Questions about one node of a Prolog term that has been read.

use knave_syntax::{Kind, ReadOptions, Span, Tree, token_at};

/// The name and children of an atom or a compound.
pub fn callable(tree: Tree<'_>, node: usize) -> Option<(&str, Vec<usize>)> {
    match tree.node(node).kind {
        Kind::Atom(name) | Kind::Compound { name, .. } => Some((name, tree.children(node))),
        _ => None,
    }
}

pub fn atom(tree: Tree<'_>, node: usize) -> Option<&str> {
    if let Kind::Atom(name) = tree.node(node).kind { Some(name) } else { None }
}

pub fn count(tree: Tree, node: usize) -> Option<usize> {
    let Kind::Number(number) = tree.node(node).kind else { return None };
    number.to_string().parse().ok()
}

/// Where a node's name is: first, unless it is an operator that follows its first argument.
pub fn name_span(tree: Tree, node: usize, source: &str) -> Span {
    let start = tree.node(node).span.start;
    let token = |offset| token_at(source, offset, ReadOptions::default());
    let Some(&first) = tree.children(node).first() else { return token(start) };
    let argument = tree.node(first).span;
    if start < argument.start && !source[start..].starts_with('(') {
        return token(start);
    }
    let mut span = token(argument.end);
    while &source[span.range()] == ")" {
        span = token(span.end);
    }
    span
}
