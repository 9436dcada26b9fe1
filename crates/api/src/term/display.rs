//! Terms as text, with the standard operators.

use super::tree::{DICT, Packed, Term};
use knave_number::Number;
use knave_syntax::{OperatorTable, Terms, View, WriteOptions, parse_number, write_term};
use std::fmt;
use std::marker::PhantomData;
use std::sync::LazyLock;

static OPERATORS: LazyLock<OperatorTable> = LazyLock::new(OperatorTable::standard);

struct Trees<'a>(PhantomData<&'a Term>);

#[derive(Clone, Copy)]
enum Subterm<'a> {
    Whole(&'a Term),
    Items(&'a [Term]),
}

impl<'a> Terms for Trees<'a> {
    type Term = Subterm<'a>;

    fn view(&self, part: Subterm<'a>) -> View<'_, Subterm<'a>> {
        let term = match part {
            Subterm::Whole(term) => term,
            Subterm::Items([]) => return View::Nil,
            Subterm::Items([head, tail @ ..]) => {
                return View::List { head: Subterm::Whole(head), tail: Subterm::Items(tail) };
            }
        };
        match term {
            Term::Variable(name) => View::Var(name.into()),
            Term::Integer(value) => View::Number(Number::Int(*value)),
            Term::Float(value) => View::Number(Number::Float(*value)),
            Term::Exact(text) => parse_number(text).map_or(View::Atom(text), View::Number),
            Term::Atom(name) => View::Atom(name),
            Term::String(text) => View::String(text.into()),
            Term::List(items) => self.view(Subterm::Items(items)),
            Term::Compound(..) if let Some([head, tail]) = term.arguments_of("[|]", 2) => {
                View::List { head: Subterm::Whole(head), tail: Subterm::Whole(tail) }
            }
            Term::Compound(name, arguments) => View::Compound { name, arity: arguments.len() },
            Term::Dict(_, pairs) => View::Compound { name: DICT, arity: 2 * pairs.len() + 1 },
            Term::Packed(packed) => View::Var(format!("({packed})").into()),
        }
    }

    fn argument(&self, compound: Subterm<'a>, index: usize) -> Subterm<'a> {
        Subterm::Whole(match compound {
            Subterm::Whole(Term::Compound(_, arguments)) => &arguments[index],
            Subterm::Whole(Term::Dict(tag, _)) if index == 0 => tag,
            Subterm::Whole(Term::Dict(_, pairs)) if index % 2 == 1 => &pairs[index / 2].0,
            Subterm::Whole(Term::Dict(_, pairs)) => &pairs[index / 2 - 1].1,
            _ => unreachable!("it was viewed as a compound"),
        })
    }
}

/// A precision, as in `{:.80}`, cuts the text short.
impl fmt::Display for Term {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Term::Packed(packed) = self {
            return packed.fmt(formatter);
        }
        let max_bytes = formatter.precision().map_or(usize::MAX, |length| length.saturating_mul(4));
        let (mut text, options) =
            (String::new(), WriteOptions { max_bytes, ..WriteOptions::writeq() });
        write_term(&mut text, &Trees(PhantomData), Subterm::Whole(self), &*OPERATORS, &options);
        formatter.pad(&text)
    }
}

impl fmt::Display for Packed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.unpack::<Term>() {
            Ok(term) => term.fmt(formatter),
            Err(_) => formatter.pad("<a very deep term>"),
        }
    }
}

impl fmt::Debug for Packed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Packed({self})")
    }
}
