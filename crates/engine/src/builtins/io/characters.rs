//! Reading and writing single characters and bytes.

use super::arguments::{Character, In, Out};
use crate::builtins::text::Form;
use crate::machine::prelude::*;
use crate::stream::{Channel, Encoding, Input, StreamId};
use knave_number::Number;

/// How many spaces are written at a time.
const BLOCK: usize = 4096;

/// nl is det.
///
/// Writes a newline.
#[builtin(iso)]
fn nl(m: &mut Machine) -> Outcome {
    nl_to(m, Out::current(m))
}

/// nl(+Stream) is det.
///
/// As nl/0, to Stream.
#[builtin(name = "nl", iso)]
fn nl_to(m: &mut Machine, Out(id): Out) -> Outcome {
    m.put_text(id, "\n")
}

/// put_char(+Character) is det.
///
/// Writes a character.
#[builtin(iso)]
fn put_char(m: &mut Machine, character: Character) -> Outcome {
    put_char_to(m, Out::current(m), character)
}

/// put_char(+Stream, +Character) is det.
///
/// As put_char/1, to Stream.
#[builtin(name = "put_char", iso)]
fn put_char_to(m: &mut Machine, Out(id): Out, character: Character) -> Outcome {
    m.put_text(id, character.0.encode_utf8(&mut [0; 4]))
}

/// put_code(+Code) is det.
///
/// Writes the character that has this code.
#[builtin(iso)]
fn put_code(m: &mut Machine, code: Character) -> Outcome {
    put_code_to(m, Out::current(m), code)
}

/// put_code(+Stream, +Code) is det.
///
/// As put_code/1, to Stream.
#[builtin(name = "put_code", iso)]
fn put_code_to(m: &mut Machine, Out(id): Out, code: Character) -> Outcome {
    put_char_to(m, Out(id), code)
}

/// put_byte(+Byte) is det.
///
/// Writes a byte. The output must be binary.
#[builtin(iso)]
fn put_byte(m: &mut Machine, byte: Cell) -> Outcome {
    put_byte_to(m, Out::current(m), byte)
}

/// put_byte(+Stream, +Byte) is det.
///
/// As put_byte/1, to Stream.
#[builtin(name = "put_byte", iso)]
fn put_byte_to(m: &mut Machine, Out(id): Out, byte: Cell) -> Outcome {
    let value = byte.as_small().and_then(|value| u8::try_from(value).ok());
    let value = value.ok_or_else(|| Error::expected("byte", byte))?;
    require_bytes(m, id, "output")?;
    m.writing(id, |output| output.write_bytes(&[value])).map(|()| true)
}

/// tab(+Count) is det.
///
/// Writes as many spaces as the expression Count says.
#[builtin]
fn tab(m: &mut Machine, count: Cell) -> Outcome {
    tab_to(m, Out::current(m), count)
}

/// tab(+Stream, +Count) is det.
///
/// As tab/1, to Stream.
#[builtin(name = "tab")]
fn tab_to(m: &mut Machine, Out(id): Out, count: Cell) -> Outcome {
    let Number::Int(count) = m.evaluate(count)? else {
        return Err(Error::wrong_type("integer", count));
    };
    for done in (0..count).step_by(BLOCK) {
        m.put_text(id, &" ".repeat((count - done).min(BLOCK as i64) as usize))?;
        m.poll()?;
    }
    Ok(true)
}

/// flush_output is det.
///
/// Passes on what has been written but is still in a buffer.
#[builtin(iso)]
fn flush_output(m: &mut Machine) -> Outcome {
    flush_output_to(m, Out::current(m))
}

/// flush_output(+Stream) is det.
///
/// As flush_output/0, for Stream.
#[builtin(name = "flush_output", iso)]
fn flush_output_to(m: &mut Machine, Out(id): Out) -> Outcome {
    m.flush_stream(id).map(|()| true)
}

/// get_char(-Character) is det.
///
/// Character is the next one read from the current input, or `end_of_file`.
#[builtin(iso)]
fn get_char(m: &mut Machine, character: Cell) -> Outcome {
    get_char_from(m, In::current(m), character)
}

/// get_char(+Stream, -Character) is det.
///
/// As get_char/1, from Stream.
///
///     ?- open_string("a", S), peek_char(S, A), get_char(S, B), get_char(S, C).
///        A = a, B = a, C = end_of_file.
#[builtin(name = "get_char", iso)]
fn get_char_from(m: &mut Machine, In(id): In, character: Cell) -> Outcome {
    let next = m.reading(id, Input::get_character)?;
    unify_character(m, character, next)
}

/// get_code(-Code) is det.
///
/// As get_char/1, for a character code. The end is -1.
#[builtin(iso)]
fn get_code(m: &mut Machine, code: Cell) -> Outcome {
    get_code_from(m, In::current(m), code)
}

/// get_code(+Stream, -Code) is det.
///
/// As get_code/1, from Stream.
#[builtin(name = "get_code", iso)]
fn get_code_from(m: &mut Machine, In(id): In, code: Cell) -> Outcome {
    let next = m.reading(id, Input::get_character)?;
    m.unify(code, Cell::small(next.map_or(-1, |character| character as i64)))
}

/// get_byte(-Byte) is det.
///
/// As get_char/1, for a byte of binary input. The end is -1.
#[builtin(iso)]
fn get_byte(m: &mut Machine, byte: Cell) -> Outcome {
    get_byte_from(m, In::current(m), byte)
}

/// get_byte(+Stream, -Byte) is det.
///
/// As get_byte/1, from Stream.
#[builtin(name = "get_byte", iso)]
fn get_byte_from(m: &mut Machine, In(id): In, byte: Cell) -> Outcome {
    require_bytes(m, id, "input")?;
    let next = m.reading(id, Input::get_byte)?;
    m.unify(byte, Cell::small(next.map_or(-1, i64::from)))
}

/// peek_char(-Character) is det.
///
/// Character is the next one that is waiting in the current input, or `end_of_file`.
#[builtin(iso)]
fn peek_char(m: &mut Machine, character: Cell) -> Outcome {
    peek_char_from(m, In::current(m), character)
}

/// peek_char(+Stream, -Character) is det.
///
/// As peek_char/1, from Stream.
#[builtin(name = "peek_char", iso)]
fn peek_char_from(m: &mut Machine, In(id): In, character: Cell) -> Outcome {
    let next = m.reading(id, Input::peek_character)?;
    unify_character(m, character, next)
}

/// peek_code(-Code) is det.
///
/// As peek_char/1, for a character code. The end is -1.
#[builtin(iso)]
fn peek_code(m: &mut Machine, code: Cell) -> Outcome {
    peek_code_from(m, In::current(m), code)
}

/// peek_code(+Stream, -Code) is det.
///
/// As peek_code/1, from Stream.
#[builtin(name = "peek_code", iso)]
fn peek_code_from(m: &mut Machine, In(id): In, code: Cell) -> Outcome {
    let next = m.reading(id, Input::peek_character)?;
    m.unify(code, Cell::small(next.map_or(-1, |character| character as i64)))
}

/// peek_byte(-Byte) is det.
///
/// As peek_char/1, for a byte of binary input. The end is -1.
#[builtin(iso)]
fn peek_byte(m: &mut Machine, byte: Cell) -> Outcome {
    peek_byte_from(m, In::current(m), byte)
}

/// peek_byte(+Stream, -Byte) is det.
///
/// As peek_byte/1, from Stream.
#[builtin(name = "peek_byte", iso)]
fn peek_byte_from(m: &mut Machine, In(id): In, byte: Cell) -> Outcome {
    require_bytes(m, id, "input")?;
    let next = m.reading(id, Input::peek_byte)?;
    m.unify(byte, Cell::small(next.map_or(-1, i64::from)))
}

/// skip(+Character) is det.
///
/// Reads up to and with the next Character, or to the end.
#[builtin]
fn skip(m: &mut Machine, last: Character) -> Outcome {
    skip_from(m, In::current(m), last)
}

/// skip(+Stream, +Character) is det.
///
/// As skip/1, from Stream.
#[builtin(name = "skip")]
fn skip_from(m: &mut Machine, In(id): In, last: Character) -> Outcome {
    while m.reading(id, Input::get_character)?.is_some_and(|next| next != last.0) {
        m.poll()?;
    }
    Ok(true)
}

/// at_end_of_stream is semidet.
///
/// The current input has nothing more to read.
#[builtin(iso)]
fn at_end_of_stream(m: &mut Machine) -> Outcome {
    at_end_of_stream_from(m, In::current(m))
}

/// at_end_of_stream(+Stream) is semidet.
///
/// As at_end_of_stream/0, for Stream.
#[builtin(name = "at_end_of_stream", iso)]
fn at_end_of_stream_from(m: &mut Machine, In(id): In) -> Outcome {
    let is_past = matches!(&m.stream(id)?.channel, Channel::Input(input) if input.past_end);
    Ok(is_past || m.reading(id, Input::peek_byte)?.is_none())
}

fn unify_character(m: &mut Machine, term: Cell, character: Option<char>) -> Outcome {
    match character {
        Some(character) => Form::Atom.unify(m, term, character.encode_utf8(&mut [0; 4])),
        None => m.unify(term, atoms::END_OF_FILE),
    }
}

/// A byte could split a character of a text file. The standard streams have no declared type.
pub(super) fn require_bytes(m: &mut Machine, id: StreamId, action: &'static str) -> Result<()> {
    let stream = m.stream(id)?;
    let is_bytewise = matches!(stream.encoding(), Encoding::Octet | Encoding::Latin1);
    let is_string = matches!(&stream.channel, Channel::Input(input) if input.is_memory());
    if is_bytewise || is_string || id.file_number().is_some() {
        return Ok(());
    }
    Err(Error::permission(action, "text_stream", m.stream_handle(id)))
}
