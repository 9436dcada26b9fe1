//! Trees to and from the engine's own terms.

use super::tree::{DICT, Packed, Term};
use crate::error::{Error, Result};
use knave_engine::{Held, Layer, Maker};
use knave_number::Number;
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};

/// A tree is dropped, cloned and compared by recursion, which must fit a small thread's stack.
const DEEPEST: usize = 1000;

/// A term in the engine that is being read.
#[derive(Clone, Copy)]
pub struct Lent<'a> {
    held: Held<'a>,
    reading: &'a Reading,
    /// How many more levels may be entered.
    depth: usize,
}

/// What the parts of one answer share.
struct Reading {
    variables: RefCell<FxHashMap<u64, usize>>,
    nodes_left: Cell<usize>,
}

impl<'a> Lent<'a> {
    #[inline]
    pub(crate) fn lend<T>(held: Held, read: impl FnOnce(Lent) -> T) -> T {
        let reading =
            Reading { variables: RefCell::default(), nodes_left: held.most_cells().into() };
        read(Lent { held, reading: &reading, depth: DEEPEST })
    }

    pub(crate) fn to_term(self) -> Result<Term> {
        self.tree(self.held, self.depth)
    }

    fn tree(self, held: Held, depth: usize) -> Result<Term> {
        let depth = deeper(depth)?;
        let trees = |parts: &[Held]| {
            self.spend(parts.len())?;
            let mut trees = Vec::with_capacity(parts.len());
            for &part in parts {
                trees.push(self.tree(part, depth)?);
            }
            Ok(trees)
        };
        Ok(match held.layer() {
            Layer::Variable(identity) => {
                let mut variables = self.reading.variables.borrow_mut();
                let next = variables.len();
                Term::Variable(format!("_{}", variables.entry(identity).or_insert(next)))
            }
            Layer::Number(Number::Int(value)) => Term::Integer(value),
            Layer::Number(Number::Float(value)) => Term::Float(value),
            Layer::Number(exact) => Term::Exact(self.copy(&exact.to_string())?),
            Layer::Atom(name) => Term::Atom(self.copy(name)?),
            Layer::String(text) => Term::String(self.copy(text)?),
            Layer::List(items) => Term::List(trees(&items)?),
            Layer::Compound(name, arguments) => compound(self.copy(name)?, trees(&arguments)?),
        })
    }

    fn copy(self, text: &str) -> Result<String> {
        self.spend(text.len() / size_of::<Term>()).map(|()| text.to_owned())
    }

    /// Sharing can make a small term stand for a vast tree.
    fn spend(self, nodes: usize) -> Result<()> {
        let left = self.reading.nodes_left.get().checked_sub(nodes);
        let too_large =
            || Error::unfit("a term is too large to copy, for the engine's memory limit");
        left.map(|left| self.reading.nodes_left.set(left)).ok_or_else(too_large)
    }

    pub(crate) fn pack(self) -> Result<Packed> {
        let refusal =
            || Error::unfit("a term is cyclic, or too large for the engine's memory limit");
        self.held.pack().map(Packed).ok_or_else(refusal)
    }

    pub(crate) fn items(self) -> Result<impl ExactSizeIterator<Item = Lent<'a>>> {
        let Layer::List(items) = self.held.layer() else {
            return Err(Error::mismatch("a list", &self.to_term()?));
        };
        self.spend(items.len())?;
        let inside = self.inside()?;
        Ok(items.into_iter().map(move |held| Lent { held, ..inside }))
    }

    /// The same term, for a reader that has gone one level into its own value.
    pub(crate) fn inside(self) -> Result<Lent<'a>> {
        Ok(Lent { depth: deeper(self.depth)?, ..self })
    }

    /// The name and arguments of an atom or a compound.
    pub(crate) fn callable(self) -> Result<Option<(&'a str, Vec<Lent<'a>>)>> {
        Ok(match self.held.layer() {
            Layer::Atom(name) => Some((name, Vec::new())),
            Layer::Compound(name, arguments) if !arguments.is_empty() => {
                let inside = self.spend(arguments.len()).and_then(|()| self.inside())?;
                Some((name, arguments.iter().map(|&held| Lent { held, ..inside }).collect()))
            }
            _ => None,
        })
    }

    /// The keys and values of a dict.
    pub(crate) fn dict_pairs(self) -> Result<Option<Vec<[Lent<'a>; 2]>>> {
        Ok(match self.callable()? {
            Some((DICT, parts)) if parts.len() % 2 == 1 => Some(parts[1..].as_chunks().0.to_vec()),
            _ => None,
        })
    }

    /// The parts of `A-B-C`.
    pub(crate) fn parts(self, count: usize) -> Result<Vec<Lent<'a>>> {
        let mut parts = vec![self; count];
        for place in (1..count).rev() {
            match parts[0].held.layer() {
                Layer::Compound("-", pair) if pair.len() == 2 => {
                    (parts[0].held, parts[place].held) = (pair[0], pair[1]);
                }
                _ => return Err(Error::mismatch(&joined(count), &self.to_term()?)),
            }
        }
        Ok(parts)
    }
}

/// Kept out of the recursion, whose frames must stay small.
#[inline(never)]
fn compound(name: String, arguments: Vec<Term>) -> Term {
    if name != DICT || arguments.len().is_multiple_of(2) {
        return Term::Compound(name, arguments);
    }
    let mut parts = arguments.into_iter();
    let tag = Box::new(parts.next().expect("their number is odd"));
    Term::Dict(tag, std::iter::from_fn(|| parts.next().zip(parts.next())).collect())
}

fn deeper(depth: usize) -> Result<usize> {
    let refusal =
        || Error::unfit("a term is cyclic, or too deep for a `Term`: take it as `Packed`");
    depth.checked_sub(1).ok_or_else(refusal)
}

pub(super) fn joined(count: usize) -> String {
    format!("{count} terms joined by `-`")
}

/// Builds one term, even if there is an error.
pub(crate) fn write(maker: &mut Maker, term: &Term) -> Result<()> {
    let mut builder = Builder { maker, named: FxHashMap::default(), variables: 0, outcome: Ok(()) };
    builder.write(term);
    builder.outcome
}

struct Builder<'a, 'm> {
    maker: &'a mut Maker<'m>,
    named: FxHashMap<&'a str, usize>,
    variables: usize,
    outcome: Result<()>,
}

impl<'a> Builder<'a, '_> {
    fn write(&mut self, term: &'a Term) {
        match term {
            Term::Variable(name) => self.variable(name),
            Term::Integer(value) => self.maker.number(&Number::Int(*value)),
            Term::Float(value) => self.maker.number(&Number::Float(*value)),
            Term::Exact(text) => match knave_syntax::parse_number(text) {
                Ok(number) => self.maker.number(&number),
                Err(_) => {
                    self.outcome = Err(Error::mismatch("a number", &Term::String(text.clone())));
                    self.variable("_");
                }
            },
            Term::Atom(name) => self.maker.atom(name),
            Term::String(text) => self.maker.string(text),
            Term::Packed(packed) => self.maker.packed(&packed.0),
            Term::List(items) => {
                items.iter().for_each(|item| self.write(item));
                self.maker.list(items.len());
            }
            Term::Dict(tag, pairs) => self.dict(term, tag, pairs),
            Term::Compound(name, arguments) => {
                arguments.iter().for_each(|argument| self.write(argument));
                self.maker.compound(name, arguments.len());
            }
        }
    }

    fn dict(&mut self, whole: &Term, tag: &'a Term, pairs: &'a [(Term, Term)]) {
        self.write(tag);
        for (key, value) in pairs {
            self.write(key);
            self.write(value);
        }
        if !self.maker.dict(pairs.len()) {
            let expected = "a dict whose keys are distinct atoms or small integers";
            self.outcome = Err(Error::mismatch(expected, whole));
        }
    }

    fn variable(&mut self, name: &'a str) {
        let new = self.variables;
        let number = if name == "_" { new } else { *self.named.entry(name).or_insert(new) };
        self.variables += usize::from(number == new);
        self.maker.variable(number);
    }
}
