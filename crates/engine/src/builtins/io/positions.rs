//! Where the parts of a term were in its text: the read options `subterm_positions` and `comments`.

use super::properties::position_term;
use crate::machine::prelude::*;
use crate::stream::Position;
use knave_syntax::{Kind, ReadOptions, Span, Tree, token_at};

/// The list of `Position-Text` for the comments of `text`, which begins at `start`.
pub fn comments(
    m: &mut Machine,
    text: &str,
    start: Position,
    options: ReadOptions,
) -> Result<Cell> {
    let spans = knave_syntax::comments(text, options);
    m.reserve(16 * spans.len() + text.len() / 8)?;
    let (mut position, mut passed) = (start, 0);
    let describe = |span: Span| {
        (position, passed) = (position.after(&text[passed..span.start]), span.start);
        let (place, words) = (position_term(m, position), m.heap.string(&text[span.range()]));
        m.heap.pair(place, words)
    };
    let found: Vec<Cell> = spans.into_iter().map(describe).collect();
    Ok(m.heap.list(&found))
}

/// A subterm whose position has been built. Its span includes any parentheses.
#[derive(Clone, Copy)]
struct Placed {
    node: usize,
    span: Span,
    position: Cell,
}

pub struct Positions<'a> {
    tree: Tree<'a>,
    text: &'a str,
    options: ReadOptions,
    /// How many characters came before the text.
    start: usize,
    /// The offsets of the bytes that continue a character.
    continuations: Vec<usize>,
}

impl<'a> Positions<'a> {
    pub fn new(tree: Tree<'a>, text: &'a str, start: Position, options: ReadOptions) -> Self {
        let continuations = (0..text.len()).filter(|&at| !text.is_char_boundary(at)).collect();
        Positions { tree, text, options, start: start.characters, continuations }
    }

    /// The position of the whole term. `quotations` are those of the term that was built.
    pub fn build(&self, m: &mut Machine, quotations: &[[Cell; 3]]) -> Result<Cell> {
        m.reserve(12 * (self.tree.nodes().len() + self.tree.groups().len()))?;
        let mut groups = self.tree.groups().iter().peekable();
        let mut syntaxes = self.tree.quotations().iter().zip(quotations).peekable();
        let mut done: Vec<Placed> = Vec::new();
        for (index, node) in self.tree.nodes().enumerate() {
            let parts = done.split_off(done.len() - self.tree.children(index).len());
            let [from, to] = self.ends(node.span);
            let mut position = match node.kind {
                _ if let Some((_, &[syntax, ..])) = syntaxes.next_if(|it| *it.0 == index) => {
                    let [first, last] = self.ends(parts[1].span);
                    let text = m.heap.pair(first, last);
                    m.term("quasi_quotation_position", &[from, to, syntax, parts[0].position, text])
                }
                Kind::Compound { name, .. } => self.compound(m, name, node.span, &parts),
                Kind::List { .. } if self.is_written_as_compound(node.span) => {
                    self.compound(m, "[|]", node.span, &parts)
                }
                Kind::List { length, .. } => {
                    let tail =
                        parts.get(length).map_or_else(|| m.term("none", &[]), |it| it.position);
                    let items = listed(m, &parts[..length]);
                    m.term("list_position", &[from, to, items, tail])
                }
                _ if self.text[node.span.range()].starts_with(['"', '`']) => {
                    m.term("string_position", &[from, to])
                }
                _ => m.heap.pair(from, to),
            };
            let mut span = node.span;
            while let Some(&(_, group)) = groups.next_if(|group| group.0 == index) {
                let [from, to] = self.ends(group);
                (span, position) =
                    (group, m.term("parentheses_term_position", &[from, to, position]));
            }
            done.push(Placed { node: index, span, position });
        }
        Ok(done[0].position)
    }

    fn is_written_as_compound(&self, list: Span) -> bool {
        !self.text[list.range()].starts_with('[')
    }

    fn compound(&self, m: &mut Machine, name: &str, span: Span, parts: &[Placed]) -> Cell {
        let [from, to] = self.ends(span);
        let left = parts.first().filter(|first| first.span.start == span.start);
        let mut token =
            token_at(self.text, left.map_or(span.start, |it| it.span.end), self.options);
        if let Some(&tag) = left
            && self.text[token.range()].starts_with('{')
        {
            return self.dict(m, span, tag, &parts[1..]);
        } else if &self.text[token.range()] == "{" {
            return m.term("brace_term_position", &[from, to, parts[0].position]);
        } else if name == m.text(atoms::DOT) && left.is_some() {
            token.end = token.start + 1;
        }
        let ([first, last], arguments) = (self.ends(token), listed(m, parts));
        m.term("term_position", &[from, to, first, last, arguments])
    }

    fn dict(&self, m: &mut Machine, span: Span, tag: Placed, parts: &[Placed]) -> Cell {
        let describe = |[key, value]: &[Placed; 2]| {
            let colon = token_at(self.text, key.span.end, self.options).start;
            let name = match self.tree.node(key.node).kind {
                Kind::Number(number) => m.heap.number(number),
                Kind::Atom(name) => m.made_atom(name).into(),
                _ => unreachable!("a key is an atom or an integer"),
            };
            let [from, to] = self.ends(Span::new(key.span.start, value.span.end));
            let [first, last] = self.ends(Span::new(colon, colon + 1));
            m.term(
                "key_value_position",
                &[from, to, first, last, name, key.position, value.position],
            )
        };
        let pairs: Vec<Cell> = parts.as_chunks().0.iter().map(describe).collect();
        let ([from, to], [first, last]) = (self.ends(span), self.ends(tag.span));
        let pairs = m.heap.list(&pairs);
        m.term("dict_position", &[from, to, first, last, pairs])
    }

    /// A span's ends, in characters from the start of the stream.
    fn ends(&self, span: Span) -> [Cell; 2] {
        let count = |at| at - self.continuations.partition_point(|&byte| byte < at);
        [span.start, span.end].map(|at| Cell::count(self.start + count(at)))
    }
}

fn listed(m: &mut Machine, parts: &[Placed]) -> Cell {
    m.heap.list_from(parts.iter().map(|part| part.position), Cell::NIL)
}
