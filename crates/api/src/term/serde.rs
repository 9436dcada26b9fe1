//! Terms as JSON and its kin. Any JSON becomes a term that gives the same JSON back.
//!
//! The engine writes them, as it does for `knave query --json`. No JSON becomes a
//! variable, since data from outside could then match anything.

use super::convert::ToTerm;
use super::tree::{DICT, Term, dict_parts};
use knave_engine::json::{Json, Node, Tree};
use knave_number::Number;
use knave_syntax::parse_number;
use serde_core::de::{self, MapAccess, SeqAccess, Visitor};
use serde_core::ser;
use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

impl Serialize for Term {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if has_packed(self) {
            return Json(Unpacked(&unpacked(self).map_err(ser::Error::custom)?))
                .serialize(serializer);
        }
        Json(Unpacked(self)).serialize(serializer)
    }
}

/// A part of a term that has nothing packed.
#[derive(Clone, Copy)]
struct Unpacked<'a>(&'a Term);

impl Tree for Unpacked<'_> {
    fn node(&self) -> Node<'_, Self> {
        match self.0 {
            Term::Variable(name) => Node::Variable(name.clone()),
            Term::Integer(value) => Node::Number(Number::Int(*value)),
            Term::Float(value) => Node::Number(Number::Float(*value)),
            Term::Exact(text) => parse_number(text).map_or(Node::String(text), Node::Number),
            Term::Atom(name) => Node::Atom(name),
            Term::String(text) => Node::String(text),
            Term::List(items) => Node::List(items.iter().map(Unpacked).collect()),
            Term::Compound(name, parts) => {
                Node::Compound(name, parts.iter().map(Unpacked).collect())
            }
            Term::Dict(tag, pairs) => {
                Node::Compound(DICT, dict_parts(tag, pairs).map(Unpacked).collect())
            }
            Term::Packed(_) => unreachable!("it was unpacked"),
        }
    }
}

fn has_packed(term: &Term) -> bool {
    match term {
        Term::List(parts) | Term::Compound(_, parts) => parts.iter().any(has_packed),
        Term::Dict(tag, pairs) => dict_parts(tag, pairs).any(has_packed),
        _ => matches!(term, Term::Packed(_)),
    }
}

fn unpacked(term: &Term) -> crate::error::Result<Term> {
    let all = |parts: &[Term]| parts.iter().map(unpacked).collect::<crate::error::Result<_>>();
    match term {
        Term::Packed(packed) => packed.unpack(),
        Term::List(items) => all(items).map(Term::List),
        Term::Compound(name, parts) => Ok(Term::compound(name, all(parts)?)),
        Term::Dict(tag, pairs) => {
            let parts = dict_parts(tag, pairs).map(unpacked);
            Ok(Term::compound(DICT, parts.collect::<crate::error::Result<_>>()?))
        }
        _ => Ok(term.clone()),
    }
}

impl<'de> Deserialize<'de> for Term {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Term, D::Error> {
        deserializer.deserialize_any(AnyTerm)
    }
}

struct AnyTerm;

fn constant(word: impl ToString) -> Term {
    Term::compound("@", vec![Term::Atom(word.to_string())])
}

impl<'de> Visitor<'de> for AnyTerm {
    type Value = Term;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a number, a string, a boolean, null, an array or an object")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Term, E> {
        Ok(constant("null"))
    }

    fn visit_bool<E: de::Error>(self, truth: bool) -> Result<Term, E> {
        Ok(constant(truth))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Term, E> {
        Ok(Term::Integer(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Term, E> {
        Ok(value.to_term())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Term, E> {
        Ok(Term::Float(value))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Term, E> {
        Ok(Term::atom(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Term, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Term::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Term, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry().transpose());
        let mut fields: Vec<(String, Term)> = entries.collect::<Result<_, _>>()?;
        if let [(functor, Term::Atom(name)), (key, Term::List(arguments))]
        | [(key, Term::List(arguments)), (functor, Term::Atom(name))] = &mut fields[..]
            && functor == "functor"
            && key == "arguments"
        {
            return Ok(Term::Compound(std::mem::take(name), std::mem::take(arguments)));
        }
        let field = |(key, value)| Term::compound("=", vec![Term::Atom(key), value]);
        Ok(Term::compound("json", vec![Term::List(fields.into_iter().map(field).collect())]))
    }
}
