//! A term that has been read: a flat list of nodes in post-order, children first and root last.
//!
//! To build the term, walk the nodes with one stack of values: each node pops its children and
//! pushes itself. Names are slices of the source, unless an escape made a copy necessary.

use knave_number::Number;

use crate::source::Span;
use crate::write::{Terms, View};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind<'a> {
    /// An index into [`Tree::variables`].
    Var(usize),
    Atom(&'a str),
    /// `[]`, which is not the atom `'[]'`.
    Nil,
    Number(&'a Number),
    String(&'a str),
    /// Quoted text that stands for the list of its character codes.
    Codes(&'a str),
    /// Quoted text that stands for the list of its characters.
    Chars(&'a str),
    /// Has `arity` children, perhaps none. It is never `'[|]'/2`, which is read as a list.
    Compound {
        name: &'a str,
        arity: usize,
    },
    /// Has `length` children, at least one, and then one more if it `has_tail`.
    List {
        length: usize,
        has_tail: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node<'a> {
    pub kind: Kind<'a>,
    pub span: Span,
}

/// A variable of the clause. Each `_` is one of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variable<'a> {
    pub name: &'a str,
    pub occurrences: usize,
    /// Where it first occurs.
    pub span: Span,
}

#[derive(Clone, Copy)]
pub struct Tree<'a> {
    source: &'a str,
    storage: &'a Storage,
}

impl<'a> Tree<'a> {
    pub(super) fn new(source: &'a str, storage: &'a Storage) -> Self {
        Tree { source, storage }
    }

    /// Every node, children first.
    pub fn nodes(self) -> impl ExactSizeIterator<Item = Node<'a>> + DoubleEndedIterator {
        (0..self.storage.nodes.len()).map(move |index| self.node(index))
    }

    /// The variables, in order of first occurrence.
    pub fn variables(self) -> impl ExactSizeIterator<Item = Variable<'a>> + DoubleEndedIterator {
        self.storage.variables.iter().map(move |&(span, occurrences)| Variable {
            name: &self.source[span.range()],
            occurrences,
            span,
        })
    }

    /// Each pair of parentheses that groups a term, with that term's node. They are in the order
    /// of the nodes, and inner before outer.
    pub fn groups(self) -> &'a [(usize, Span)] {
        &self.storage.groups
    }

    /// The nodes that are quasi-quotations, in order. Each has its syntax and its text as children.
    pub fn quotations(self) -> &'a [usize] {
        &self.storage.quotations
    }

    /// The index of the whole term's node.
    pub fn root(self) -> usize {
        self.storage.nodes.len() - 1
    }

    /// The whole term's span, without the full stop.
    pub fn span(self) -> Span {
        self.storage.nodes[self.root()].span
    }

    #[inline]
    pub fn node(self, index: usize) -> Node<'a> {
        let StoredNode { shape, span, .. } = self.storage.nodes[index];
        let text = |text| self.storage.text(self.source, text);
        let kind = match shape {
            Shape::Var(index) => Kind::Var(index),
            Shape::Atom(name) => Kind::Atom(text(name)),
            Shape::Nil => Kind::Nil,
            Shape::Number(index) => Kind::Number(&self.storage.numbers[index]),
            Shape::String(content) => Kind::String(text(content)),
            Shape::Codes(content) => Kind::Codes(text(content)),
            Shape::Chars(content) => Kind::Chars(text(content)),
            Shape::Compound { name, arity } => Kind::Compound { name: text(name), arity },
            Shape::List { length, has_tail } => Kind::List { length, has_tail },
        };
        Node { kind, span }
    }

    /// The indices of a node's children, from left to right.
    pub fn children(self, index: usize) -> Vec<usize> {
        let nodes = &self.storage.nodes;
        let mut children = Vec::new();
        let mut end = index;
        while end > nodes[index].first {
            children.push(end - 1);
            end = nodes[end - 1].first;
        }
        children.reverse();
        children
    }

    /// The tree in the form that [`crate::write_term`] takes.
    pub fn terms(self) -> TreeTerms<'a> {
        TreeTerms {
            tree: self,
            children: (0..=self.root()).map(|node| self.children(node)).collect(),
        }
    }
}

/// Shows a [`Tree`] to the writer, with variables under their own names.
pub struct TreeTerms<'a> {
    tree: Tree<'a>,
    children: Vec<Vec<usize>>,
}

/// A subterm of a tree, made from a node's index.
#[derive(Clone, Copy)]
pub struct TreeTerm {
    node: usize,
    part: Part,
}

/// A list is one node but many terms. The number counts children, or bytes of quoted text.
#[derive(Clone, Copy)]
enum Part {
    From(usize),
    CharacterAt(usize),
}

impl From<usize> for TreeTerm {
    fn from(node: usize) -> Self {
        TreeTerm { node, part: Part::From(0) }
    }
}

impl Terms for TreeTerms<'_> {
    type Term = TreeTerm;

    fn view(&self, TreeTerm { node, part }: TreeTerm) -> View<'_, TreeTerm> {
        let (Part::From(at) | Part::CharacterAt(at)) = part;
        let rest = |at| TreeTerm { node, part: Part::From(at) };
        match self.tree.node(node) {
            Node { kind: Kind::Var(_), span } => View::Var(self.tree.source[span.range()].into()),
            Node { kind, .. } => match kind {
                Kind::Atom(name) => View::Atom(name),
                Kind::Number(number) => View::Number(number.clone()),
                Kind::String(text) => View::String(text.into()),
                Kind::Compound { name, arity } => View::Compound { name, arity },
                Kind::List { length, has_tail } if at < length => {
                    let children = &self.children[node];
                    let ends = has_tail && at + 1 == length;
                    let tail = if ends { children[length].into() } else { rest(at + 1) };
                    View::List { head: children[at].into(), tail }
                }
                Kind::Codes(text) | Kind::Chars(text) => {
                    let Some(character) = text[at..].chars().next() else { return View::Nil };
                    let next = at + character.len_utf8();
                    let head = TreeTerm { node, part: Part::CharacterAt(at) };
                    match (part, kind) {
                        (Part::From(_), _) => View::List { head, tail: rest(next) },
                        (_, Kind::Chars(_)) => View::Atom(&text[at..next]),
                        _ => View::Number(Number::Int(character as i64)),
                    }
                }
                _ => View::Nil,
            },
        }
    }

    fn argument(&self, compound: TreeTerm, index: usize) -> TreeTerm {
        self.children[compound.node][index].into()
    }
}

/// What a tree owns. It borrows nothing, so that it can be kept between clauses.
#[derive(Default)]
pub(super) struct Storage {
    pub nodes: Vec<StoredNode>,
    pub numbers: Vec<Number>,
    /// Each variable's first occurrence and number of occurrences.
    pub variables: Vec<(Span, usize)>,
    pub copied: String,
    pub groups: Vec<(usize, Span)>,
    pub quotations: Vec<usize>,
}

impl Storage {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.numbers.clear();
        self.variables.clear();
        self.copied.clear();
        self.groups.clear();
        self.quotations.clear();
    }

    #[inline]
    pub fn text<'a>(&'a self, source: &'a str, text: Text) -> &'a str {
        match text {
            Text::Source(span) => &source[span.range()],
            Text::Copied(span) => &self.copied[span.range()],
            Text::Fixed(text) => text,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Text {
    Source(Span),
    /// In [`Storage::copied`].
    Copied(Span),
    Fixed(&'static str),
}

#[derive(Clone, Copy)]
pub(super) struct StoredNode {
    pub shape: Shape,
    pub span: Span,
    /// The first node of the subtree that this one ends.
    pub first: usize,
}

/// A [`Kind`] that has indices in place of references.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Var(usize),
    Atom(Text),
    Nil,
    Number(usize),
    String(Text),
    Codes(Text),
    Chars(Text),
    Compound { name: Text, arity: usize },
    List { length: usize, has_tail: bool },
}
