//! Makes a term of the tokens of a JSON value.

use super::Constants;
use super::scan::{Scanned, Token};
use crate::builtins::io::Setting;
use crate::builtins::text::Form;
use crate::machine::prelude::*;
use crate::term::sort_pairs;

/// The options of a read. Here and in a write, the last of a name wins.
pub struct Reading {
    is_dict: bool,
    constants: Constants,
    strings: Form,
    /// The key whose value is a dict's tag.
    tag: Option<Cell>,
    default_tag: Option<Cell>,
    pub end_of_file: Option<Cell>,
}

impl Reading {
    pub fn new(m: &mut Machine, is_dict: bool, options: Cell) -> Result<Reading> {
        let mut reading = Reading {
            is_dict,
            constants: Constants::new(m, is_dict),
            strings: if is_dict { Form::String } else { Form::Atom },
            tag: None,
            default_tag: None,
            end_of_file: None,
        };
        for setting in Items::<Setting>::decode(m, options)?.0 {
            match &*setting.name {
                "value_string_as" => reading.strings = setting.get(m)?,
                "tag" => reading.tag = Some(setting.get::<Atom>(m)?.into()),
                "default_tag" => {
                    reading.default_tag = Some(setting.value).filter(|it| !it.is_var())
                }
                "end_of_file" => {
                    reading.end_of_file =
                        Some(setting.value).filter(|it| *it != atoms::ERROR.into())
                }
                _ => reading.constants.take(&setting),
            }
        }
        Ok(reading)
    }

    pub fn build(&self, m: &mut Machine, Scanned { tokens, text }: &Scanned) -> Result<Cell> {
        m.poll_if_large(tokens.len())?;
        m.reserve(4 * tokens.len() + text.len() / 8)?;
        let (mut stack, mut text) = (Vec::new(), text.as_str());
        let mut next_text = |length| {
            let (first, rest) = text.split_at(length);
            text = rest;
            first
        };
        for token in tokens {
            let (parts, term) = match *token {
                Token::String(length) => (0, self.strings.make(m, next_text(length))?),
                Token::Key(length) => (0, m.made_atom(next_text(length)).into()),
                Token::Number(ref number) => (0, m.heap.number(number)),
                Token::Constant(place) => (0, self.constants.0[place]),
                Token::Array(length) => (length, m.heap.list(&stack[stack.len() - length..])),
                Token::Object(length) => {
                    let start = stack.len() - 2 * length;
                    (2 * length, self.object(m, stack[start..].as_chunks_mut().0)?)
                }
            };
            stack.truncate(stack.len() - parts);
            stack.push(term);
        }
        Ok(stack[0])
    }

    fn object(&self, m: &mut Machine, mut pairs: &mut [[Cell; 2]]) -> Result<Cell> {
        if !self.is_dict {
            let fields = pairs.iter().rfold(Cell::NIL, |rest, pair| {
                let field = m.heap.compound(atoms::EQUAL, pair);
                m.heap.cons(field, rest)
            });
            return Ok(m.term("json", &[fields]));
        }
        sort_pairs(&m.heap, &m.atoms, pairs);
        if let Some(both) = pairs.windows(2).find(|both| both[0][0] == both[1][0]) {
            return Err(Error::of("duplicate_key", [both[0][0].into()]));
        }
        let mut tag = self.default_tag;
        if let Some(place) = self.tag.and_then(|key| pairs.iter().position(|it| it[0] == key)) {
            let named = match pairs[place][1].view() {
                View::String(text) => Some(m.made_atom(text)),
                _ => pairs[place][1].as_atom().filter(|it| *it != atoms::NIL),
            };
            if let Some(name) = named {
                pairs[..=place].rotate_right(1);
                (tag, pairs) = (Some(name.into()), &mut pairs[1..]);
            }
        }
        let tag = tag.unwrap_or_else(|| m.heap.variable());
        Ok(m.heap.dict(tag, pairs))
    }
}
