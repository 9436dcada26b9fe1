//! Terms as JSON and its kin. Any JSON becomes a term that gives the same JSON back.
//!
//! A term with no JSON of its own is an object, as in `knave query --json`. No JSON becomes a
//! variable, since data from outside could then match anything.

use crate::{Bindings, Term};
use serde_core::de::{self, MapAccess, SeqAccess, Visitor};
use serde_core::ser::{self, SerializeMap};
use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

impl Serialize for Term {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Term::Variable(name) => serializer.collect_map([("variable", name)]),
            Term::Integer(value) => serializer.serialize_i64(*value),
            Term::Float(value) if value.is_finite() => serializer.serialize_f64(*value),
            Term::Float(_) => serializer.collect_str(self),
            Term::Exact(text) if let Ok(value) = text.parse() => serializer.serialize_u64(value),
            Term::Exact(text) | Term::Atom(text) | Term::String(text) => {
                serializer.serialize_str(text)
            }
            Term::List(items) => serializer.collect_seq(items),
            Term::Packed(packed) => {
                packed.unpack::<Term>().map_err(ser::Error::custom)?.serialize(serializer)
            }
            _ if let Some(fields) = fields(self) => serializer.collect_map(fields),
            Term::Compound(name, arguments) => match (name.as_str(), &arguments[..]) {
                ("@", [Term::Atom(word)]) if word == "null" => serializer.serialize_unit(),
                ("@", [Term::Atom(word)]) if let Ok(truth) = word.parse() => {
                    serializer.serialize_bool(truth)
                }
                _ => {
                    let mut map = serializer.serialize_map(Some(2))?;
                    map.serialize_entry("functor", name)?;
                    map.serialize_entry("arguments", arguments)?;
                    map.end()
                }
            },
        }
    }
}

/// The keys and values of `json([Key=Value, …])`.
fn fields(term: &Term) -> Option<Vec<(&String, &Term)>> {
    let [Term::List(items)] = term.arguments_of("json", 1)? else { return None };
    let fields = items.iter().map(|item| match item.arguments_of("=", 2)? {
        [Term::Atom(key), value] => Some((key, value)),
        _ => None,
    });
    fields.collect()
}

impl Serialize for Bindings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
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
        Ok(crate::ToTerm::to_term(&value))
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
