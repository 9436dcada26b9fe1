//! Writes a term as JSON, in SWI-Prolog's layout: an array or an object goes on one line if its
//! estimated length fits the width, and otherwise has a line for each member.

use super::{Constants, WORDS};
use crate::builtins::io::Setting;
use crate::builtins::text::Text;
use crate::machine::prelude::*;
use crate::stream::StreamId;
use crate::term::{Dict, ListEnd, compare, is_cyclic, skip_list};
use knave_number::Number;
use std::fmt::Write;
use std::iter::repeat_n;

/// So many bytes are written between looks at the limits.
const BLOCK: usize = 1 << 14;

/// The outermost layer of a value.
enum Node {
    Constant(&'static str),
    Number(Number),
    Text(Text),
    /// What a hook has written.
    Verbatim(Text),
    Nested(Members),
}

/// Those of an array or an object that are still to come.
#[derive(Clone, Copy)]
enum Members {
    Items(Cell),
    Fields(Cell),
    /// The tag as a key and a value, and then the pairs from a place on.
    Pairs(Option<[Cell; 2]>, Dict, usize),
}

impl Members {
    /// The next one's key, if it has one, and its value.
    fn next(&mut self) -> Result<Option<(Option<Cell>, Cell)>> {
        let is_array = matches!(self, Members::Items(_));
        let [key, value] = match self {
            Members::Items(list) | Members::Fields(list) => {
                let Some((first, rest)) = list.as_cons() else { return Ok(None) };
                *list = rest.deref();
                match first.deref().as_callable() {
                    _ if is_array => return Ok(Some((None, first.deref()))),
                    Some((functor, &[key, value]))
                        if matches!(functor.name(), atoms::EQUAL | atoms::MINUS) =>
                    {
                        [key, value]
                    }
                    Some((functor, &[value])) => [functor.name().into(), value],
                    _ => return Err(Error::expected("pair", first.deref())),
                }
            }
            &mut Members::Pairs(Some(tag), dict, place) => {
                *self = Members::Pairs(None, dict, place);
                tag
            }
            Members::Pairs(_, dict, place) if *place == dict.pairs().len() => return Ok(None),
            Members::Pairs(_, dict, place) => {
                *place += 1;
                dict.pair(*place - 1)
            }
        };
        Ok(Some((Some(key.deref()), value.deref())))
    }
}

/// An array or an object that is being written.
struct Open {
    members: Members,
    /// That of its closing bracket. It has none if it is on one line.
    indent: Option<usize>,
    is_started: bool,
}

pub struct Writer {
    constants: Constants,
    tag: Option<Cell>,
    /// With 0, everything fits.
    width: usize,
    indent: usize,
    step: usize,
    tab: usize,
    json: Atom,
    verbatim: Atom,
    stream: Option<StreamId>,
    /// The last character that the stream can hold.
    highest: char,
    text: String,
    /// Scratch space for [`Writer::fits`].
    pending: Vec<Members>,
}

impl Writer {
    pub fn new(
        m: &mut Machine,
        is_dict: bool,
        options: Cell,
        stream: Option<StreamId>,
    ) -> Result<Writer> {
        let mut writer = Writer {
            constants: Constants::new(m, is_dict),
            tag: None,
            width: 72,
            indent: 0,
            step: 2,
            tab: 8,
            json: m.atom("json"),
            verbatim: m.atom("$verbatim"),
            stream,
            highest: stream.map_or(Ok(char::MAX), |id| m.highest_character(id))?,
            text: String::new(),
            pending: Vec::new(),
        };
        for setting in Items::<Setting>::decode(m, options)?.0 {
            let mut positive = || match setting.get(m)? {
                0 => Err(Error::wrong_type("positive_integer", setting.value)),
                number => Ok(number),
            };
            match &*setting.name {
                "step" => writer.step = positive()?,
                "tab" => writer.tab = positive()?,
                "width" => writer.width = setting.get(m)?,
                "indent" => writer.indent = setting.get(m)?,
                "tag" => writer.tag = Some(setting.get::<Atom>(m)?.into()),
                _ => writer.constants.take(&setting),
            }
        }
        Ok(writer)
    }

    /// Gives the text that has not been passed on to the stream.
    pub fn write(mut self, m: &mut Machine, term: Cell) -> Result<String> {
        if is_cyclic(&m.heap, term) {
            return Err(Error::wrong_type("acyclic_term", term));
        }
        let column = match self.stream {
            Some(id) => m.stream(id)?.position().column,
            None => 0,
        };
        let mut open = Vec::new();
        open.extend(self.start(
            m,
            term,
            Some(self.indent),
            column != 0 && column != self.indent,
        )?);
        let mut look_at = BLOCK;
        while let Some(innermost) = open.last_mut() {
            let is_array = matches!(innermost.members, Members::Items(_));
            let Some((key, value)) = innermost.members.next()? else {
                match innermost.indent {
                    Some(indent) => _ = self.new_line(m, indent)?,
                    None if is_array && innermost.is_started => self.text.push(' '),
                    None => {}
                }
                self.text.push(if is_array { ']' } else { '}' });
                open.pop();
                self.look(m, &mut look_at)?;
                continue;
            };
            if std::mem::replace(&mut innermost.is_started, true) {
                self.text.push_str(if innermost.indent.is_some() { "," } else { ", " });
            }
            let indent = innermost.indent.map(|it| it + self.step);
            let is_past_margin = indent.map_or(Ok(true), |indent| self.new_line(m, indent))?;
            if let Some(key) = key {
                self.string(&Text::of(m, key, "text")?);
                self.text.push(':');
            }
            open.extend(self.start(m, value, indent, is_past_margin || key.is_some())?);
            self.look(m, &mut look_at)?;
        }
        Ok(self.text)
    }

    #[inline]
    fn look(&mut self, m: &mut Machine, look_at: &mut usize) -> Result<()> {
        if self.text.len() < *look_at {
            return Ok(());
        } else if let Some(id) = self.stream {
            m.put_text(id, &self.text)?;
            self.text.clear();
        }
        *look_at = self.text.len() + BLOCK;
        m.check_text_length(self.text.len())?;
        m.poll()
    }

    /// Writes a plain value, or the opening bracket of any other.
    fn start(
        &mut self,
        m: &mut Machine,
        term: Cell,
        indent: Option<usize>,
        is_past_margin: bool,
    ) -> Result<Option<Open>> {
        match self.node(m, term)? {
            Node::Constant(word) => self.text.push_str(word),
            Node::Number(number) => _ = write!(self.text, "{number}"),
            Node::Text(text) => self.string(&text),
            Node::Verbatim(text) => self.text.push_str(&text),
            Node::Nested(members) => {
                self.text.extend(is_past_margin.then_some(' '));
                self.text.push(if matches!(members, Members::Items(_)) { '[' } else { '{' });
                let indent = match indent {
                    Some(indent) if !self.fits(m, members, indent)? => Some(indent),
                    _ => None,
                };
                return Ok(Some(Open { members, indent, is_started: false }));
            }
        }
        Ok(None)
    }

    fn node(&self, m: &Machine, term: Cell) -> Result<Node> {
        let is_same = |constant: &Cell| {
            *constant == term
                || constant.tag() == term.tag()
                    && !term.is_immediate()
                    && compare(&m.heap, &m.atoms, *constant, term).is_eq()
        };
        if let Some(place) = self.constants.0.iter().position(is_same) {
            return Ok(Node::Constant(WORDS[place]));
        }
        Ok(match term.view() {
            View::Int(value) => Node::Number(Number::Int(value)),
            View::Float(value) if !value.is_finite() => {
                return Err(Error::wrong_type("json_term", term).because("JSON has no such number"));
            }
            _ if let Some(number) = term.as_number() => Node::Number(if term.is_integer() {
                number
            } else {
                Number::Float(number.to_f64())
            }),
            _ if let Some(text) = Text::of_atomic(m, term) => Node::Text(text),
            _ if let Some(dict) = Dict::of(term) => {
                let tag = self.tag.filter(|_| !dict.tag().is_var()).map(|key| [key, dict.tag()]);
                Node::Nested(Members::Pairs(tag, dict, 0))
            }
            _ if let Some([fields]) = term.unpack(self.json) => match skip_list(fields).1 {
                ListEnd::Nil => Node::Nested(Members::Fields(fields)),
                ListEnd::Variable(_) => return Err(Error::instantiation()),
                _ => return Err(Error::wrong_type("list", fields)),
            },
            _ if let Some([text]) = term.unpack(self.verbatim) => {
                Node::Verbatim(Text::of(m, text, "text")?)
            }
            _ if skip_list(term).1 == ListEnd::Nil => Node::Nested(Members::Items(term)),
            _ => return Err(Error::expected("json_term", term)),
        })
    }

    /// Whether it may go on one line. This stops counting once it has passed the width.
    fn fits(&mut self, m: &mut Machine, whole: Members, indent: usize) -> Result<bool> {
        if self.width == 0 {
            return Ok(true);
        }
        // Each member counts two for a separator, which the brackets of a whole make up for.
        let brackets = |mut members: Members| Ok::<_, Error>(members.next()?.map_or(2, |_| 0));
        let (mut length, mut steps) = (indent + brackets(whole)?, 0_usize);
        self.pending.clear();
        self.pending.push(whole);
        while length <= self.width {
            let Some(innermost) = self.pending.last_mut() else { return Ok(true) };
            let Some((key, value)) = innermost.next()? else {
                self.pending.pop();
                continue;
            };
            if let Some(key) = key {
                length += Text::of(m, key, "text")?.count() + 4;
            }
            length += 2 + match self.node(m, value)? {
                Node::Constant(word) => word.len(),
                Node::Number(Number::Int(value)) => {
                    value.unsigned_abs().max(1).ilog10() as usize + 1 + usize::from(value < 0)
                }
                Node::Number(number) => number.to_string().len(),
                Node::Text(text) => text.count() + 2,
                Node::Verbatim(text) => text.count(),
                Node::Nested(members) => {
                    self.pending.push(members);
                    brackets(members)?
                }
            };
            steps += 1;
            if steps.is_multiple_of(BLOCK) {
                m.poll()?;
            }
        }
        Ok(false)
    }

    /// Says whether the tabs reach past the indent, as those of less than 8 columns do.
    fn new_line(&mut self, m: &Machine, indent: usize) -> Result<bool> {
        m.check_text_length(indent)?;
        self.text.push('\n');
        self.text.extend(repeat_n('\t', indent / self.tab));
        self.text.extend(repeat_n(' ', indent % self.tab));
        Ok(self.tab < 8 && indent >= self.tab)
    }

    fn string(&mut self, text: &str) {
        self.text.push('"');
        let mut done = 0;
        for (offset, character) in text.char_indices() {
            let escape = match character {
                '"' => "\\\"",
                '\\' => "\\\\",
                // So that `</script>` cannot end a script in a page.
                '/' if text[..offset].ends_with('<') => "\\/",
                _ if character >= ' ' && character <= self.highest => continue,
                '\n' => "\\n",
                '\r' => "\\r",
                '\t' => "\\t",
                '\u{8}' => "\\b",
                '\u{C}' => "\\f",
                _ => "",
            };
            self.text.push_str(&text[done..offset]);
            self.text.push_str(escape);
            if escape.is_empty() {
                for unit in character.encode_utf16(&mut [0; 2]) {
                    _ = write!(self.text, "\\u{unit:04x}");
                }
            }
            done = offset + character.len_utf8();
        }
        self.text.push_str(&text[done..]);
        self.text.push('"');
    }
}
