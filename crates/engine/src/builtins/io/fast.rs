//! Terms as bytes, which are quicker to read than text and keep sharing and cycles.
//!
//! A term is [`MAGIC`], the length of the rest, and then its parts, outer before inner and left
//! before right. Variables, compounds and atoms are numbered as they come, and any later mention is
//! that number. The bytes may come from anywhere, so reading checks all of them.

use super::arguments::{In, Out, Words};
use super::characters::require_bytes;
use crate::builtins::text::Form;
use crate::machine::prelude::*;
use crate::stream::Input;
use knave_syntax::parse_number;
use rustc_hash::FxHashMap;

const MAGIC: [u8; 2] = *b"k1";
const HEADER: usize = MAGIC.len() + size_of::<u32>();

/// What a part is. Each is followed by a count, and the last three by that many bytes of text.
mod kind {
    pub const EARLIER: u8 = 0;
    pub const VARIABLE: u8 = 1;
    pub const NIL: u8 = 2;
    pub const LIST: u8 = 3;
    /// The count is the arity. The name comes before the arguments.
    pub const COMPOUND: u8 = 4;
    pub const NATURAL: u8 = 5;
    pub const NEGATIVE: u8 = 6;
    pub const FLOAT: u8 = 7;
    pub const NUMERAL: u8 = 8;
    pub const STRING: u8 = 9;
    pub const ATOM: u8 = 10;
}

/// fast_term_serialized(?Term, ?Bytes) is det.
///
/// Bytes is a string that holds Term, in a form that only knave reads. Term may be cyclic, but may
/// not have a handle or an attributed variable.
///
///     ?- fast_term_serialized(f(_X, _X, 1.5), _Bytes), fast_term_serialized(Term, _Bytes).
///        Term = f(A, A, 1.5).
#[builtin]
fn fast_term_serialized(m: &mut Machine, term: Cell, bytes: VarOr<Words>) -> Outcome {
    let Some(Words(text)) = bytes.value else {
        let text: String = encode(m, term)?.into_iter().map(char::from).collect();
        return Form::String.unify(m, bytes.term, &text);
    };
    let bytes: Option<Vec<u8>> = text.chars().map(|it| it.try_into().ok()).collect();
    let decoded = decode(m, &bytes.ok_or_else(damaged)?)?;
    m.unify(term, decoded)
}

/// fast_write(+Stream, +Term) is det.
///
/// Writes Term to a binary stream, as the bytes of fast_term_serialized/2.
#[builtin]
fn fast_write(m: &mut Machine, Out(id): Out, term: Cell) -> Outcome {
    require_bytes(m, id, "output")?;
    let bytes = encode(m, term)?;
    m.writing(id, |output| output.write_bytes(&bytes)).map(|()| true)
}

/// fast_read(+Stream, -Term) is det.
///
/// Term is the next that fast_write/2 has written to Stream, or `end_of_file`.
#[builtin]
fn fast_read(m: &mut Machine, In(id): In, term: Cell) -> Outcome {
    fn take(input: &mut Input, count: usize) -> std::io::Result<Vec<u8>> {
        std::iter::from_fn(|| input.get_byte().transpose()).take(count).collect()
    }
    require_bytes(m, id, "input")?;
    let mut bytes = m.reading(id, |input| take(input, HEADER))?;
    if bytes.is_empty() {
        return m.unify(term, atoms::END_OF_FILE);
    }
    let length = stated_length(&bytes).ok_or_else(damaged)?;
    m.check_text_length(length)?;
    bytes.extend(m.reading(id, |input| take(input, length))?);
    let decoded = decode(m, &bytes)?;
    m.unify(term, decoded)
}

fn damaged() -> Error {
    Error::of("syntax_error", ["fastrw_magic_expected".into()])
        .because("these bytes are not a whole term as knave's fast_write/2 writes one")
}

fn stated_length(bytes: &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.strip_prefix(&MAGIC)?.first_chunk()?) as usize)
}

fn encode(m: &Machine, whole: Cell) -> Result<Vec<u8>> {
    let (mut bytes, mut pending, mut numbers) =
        (vec![0; HEADER], vec![whole], FxHashMap::default());
    while let Some(term) = pending.pop().map(Cell::deref) {
        let numeral;
        let (kind, count, text) = match term.view() {
            _ if let Some(&number) = numbers.get(&term) => (kind::EARLIER, number, None),
            View::Var if term.is_attributed() => {
                return Err(Error::wrong_type("free_of_attvar", whole));
            }
            View::Var => (kind::VARIABLE, 0, None),
            View::Int(value @ 0..) => (kind::NATURAL, value.unsigned_abs(), None),
            View::Int(value) => (kind::NEGATIVE, value.unsigned_abs(), None),
            View::Float(value) => (kind::FLOAT, value.to_bits(), None),
            View::Big => {
                numeral = term.as_number().map(|it| it.to_string());
                (kind::NUMERAL, 0, numeral.as_deref())
            }
            View::String(text) => (kind::STRING, 0, Some(text)),
            View::Atom(atoms::NIL) => (kind::NIL, 0, None),
            View::Atom(handle) if m.atoms.is_unique(handle) => {
                return Err(Error::permission("fast_serialize", "blob", term));
            }
            View::Atom(atom) => (kind::ATOM, 0, Some(m.text(atom))),
            View::Compound(compound) => {
                pending.extend(compound.arguments().rev());
                let is_list = term.as_cons().is_some();
                pending.extend((!is_list).then_some(Cell::atom(compound.name())));
                (if is_list { kind::LIST } else { kind::COMPOUND }, compound.arity() as u64, None)
            }
        };
        if is_numbered(kind) {
            numbers.insert(term, numbers.len() as u64);
        }
        bytes.push(kind);
        // Seven bits at a time, lowest first. The top bit says that more follow.
        let mut count = text.map_or(count, |text| text.len() as u64);
        while count >= 0x80 {
            bytes.push(count as u8 | 0x80);
            count >>= 7;
        }
        bytes.push(count as u8);
        bytes.extend(text.unwrap_or_default().as_bytes());
        m.check_text_length(bytes.len())?;
    }
    let length = u32::try_from(bytes.len() - HEADER).map_err(|_| m.too_much_text())?;
    bytes[..HEADER].copy_from_slice(&[&MAGIC[..], &length.to_le_bytes()].concat());
    Ok(bytes)
}

fn is_numbered(kind: u8) -> bool {
    matches!(kind, kind::VARIABLE | kind::LIST | kind::COMPOUND | kind::ATOM)
}

fn decode(m: &mut Machine, bytes: &[u8]) -> Result<Cell> {
    let length = stated_length(bytes).filter(|length| HEADER + length == bytes.len());
    // No part takes more than two cells for each of its bytes.
    m.reserve(2 * length.ok_or_else(damaged)?)?;
    Decoder { rest: &bytes[HEADER..], numbered: Vec::new() }.whole(m).ok_or_else(damaged)
}

struct Decoder<'a> {
    rest: &'a [u8],
    numbered: Vec<Cell>,
}

impl<'a> Decoder<'a> {
    fn whole(&mut self, m: &mut Machine) -> Option<Cell> {
        let root = m.heap.variable();
        let mut slots = vec![root];
        while let Some(slot) = slots.pop() {
            let (kind, count) = self.opening()?;
            let value = match kind {
                kind::VARIABLE => {
                    self.numbered.push(slot);
                    continue;
                }
                kind::LIST | kind::COMPOUND => {
                    // Each slot has yet to take at least two bytes.
                    let room =
                        (self.rest.len() / 2).checked_sub(slots.len())?.min(Functor::MAX_ARITY);
                    let arity = usize::try_from(count).ok().filter(|&arity| arity <= room)?;
                    self.numbered.push(slot);
                    let name = if kind == kind::LIST { atoms::CONS } else { self.name(m)? };
                    let compound = m.heap.skeleton(Functor::new(name, arity));
                    slots.extend(compound.as_compound()?.arguments().rev());
                    compound
                }
                _ => self.leaf(m, kind, count)?,
            };
            m.heap.bind_quietly(slot, value);
        }
        self.rest.is_empty().then(|| root.deref())
    }

    fn name(&mut self, m: &mut Machine) -> Option<Atom> {
        let (kind, count) = self.opening()?;
        self.leaf(m, kind, count)?.as_atom()
    }

    fn leaf(&mut self, m: &mut Machine, kind: u8, count: u64) -> Option<Cell> {
        Some(match kind {
            kind::EARLIER => self.numbered.get(usize::try_from(count).ok()?)?.deref(),
            kind::NIL => Cell::NIL,
            kind::NATURAL => m.heap.wide_integer(count.into()),
            kind::NEGATIVE => m.heap.wide_integer(-i128::from(count)),
            kind::FLOAT => m.heap.float(f64::from_bits(count)),
            kind::NUMERAL => m.heap.number(&parse_number(self.text(count)?).ok()?),
            kind::STRING => m.heap.string(self.text(count)?),
            kind::ATOM => {
                let atom = m.made_atom(self.text(count)?).into();
                self.numbered.push(atom);
                atom
            }
            _ => return None,
        })
    }

    /// The kind and the count of the next part.
    fn opening(&mut self) -> Option<(u8, u64)> {
        let (kind, mut count) = (*self.rest.split_off_first()?, 0);
        for shift in (0..u64::BITS).step_by(7) {
            let byte = *self.rest.split_off_first()?;
            count |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some((kind, count));
            }
        }
        None
    }

    fn text(&mut self, length: u64) -> Option<&'a str> {
        str::from_utf8(self.rest.split_off(..usize::try_from(length).ok()?)?).ok()
    }
}
