//! Reading runs of text.

use super::arguments::{In, Out, Words};
use super::capture::Destination;

use crate::builtins::text::Form;
use crate::machine::prelude::*;
use crate::stream::{Input, StreamId};

/// How many characters are read between looks at the limits.
const BLOCK: usize = 4096;

/// read_string(+Stream, ?Length, -String) is det.
///
/// String is the next Length characters, or as many as there are. If Length is unbound, it is all
/// that is left.
///
///     ?- open_string("knave", S), read_string(S, 2, Start), read_string(S, Length, Rest).
///        Start = "kn", Length = 3, Rest = "ave".
#[builtin]
fn read_string(m: &mut Machine, In(id): In, length: VarOr<usize>, string: Cell) -> Outcome {
    let (text, _) = read_until(m, id, length.value.unwrap_or(usize::MAX), "")?;
    let counted =
        length.value.is_some() || m.unify(length.term, Cell::count(text.chars().count()))?;
    Ok(counted && Form::String.unify(m, string, &text)?)
}

/// read_string(+Stream, +Separators, +Padding, -Separator, -String) is det.
///
/// String is the text up to the next of the characters Separators, without the characters of
/// Padding at either end. Separator is the code that ended it, or -1 at the end of Stream.
///
///     ?- open_string(" a , b", S), read_string(S, ",", " ", Separator, Field).
///        Separator = 44, Field = "a".
#[builtin(name = "read_string")]
fn read_field(
    m: &mut Machine,
    In(id): In,
    separators: Words,
    padding: Words,
    separator: Cell,
    string: Cell,
) -> Outcome {
    let (text, last) = read_until(m, id, usize::MAX, &separators.0)?;
    let field = text.trim_matches(|character| padding.0.contains(character));
    Ok(m.unify(separator, Cell::small(last.map_or(-1, |last| last as i64)))?
        && Form::String.unify(m, string, field)?)
}

/// peek_string(+Stream, +Length, -String) is det.
///
/// String is the next Length characters, or as many as there are. They stay unread.
#[builtin]
fn peek_string(m: &mut Machine, In(id): In, length: usize, string: Cell) -> Outcome {
    let limit = m.text_limit();
    let text = m.reading(id, |input| input.peek_text(length, limit))?;
    Form::String.unify(m, string, &text)
}

/// fill_buffer(+Stream) is det.
///
/// Waits until Stream has something to read, or has ended.
#[builtin]
fn fill_buffer(m: &mut Machine, In(id): In) -> Outcome {
    m.reading(id, Input::peek_byte).map(|_| true)
}

/// read_pending_codes(+Stream, -Codes, ?Tail) is det.
///
/// Codes is a block of what Stream can give without waiting, followed by Tail. At the end of
/// Stream both are `[]`. Call fill_buffer/1 first.
#[builtin]
fn read_pending_codes(m: &mut Machine, In(id): In, list: Cell, tail: Cell) -> Outcome {
    read_pending(m, id, Destination::Codes { list, tail }, tail)
}

/// read_pending_chars(+Stream, -Characters, ?Tail) is det.
///
/// As read_pending_codes/3, for characters.
#[builtin]
fn read_pending_chars(m: &mut Machine, In(id): In, list: Cell, tail: Cell) -> Outcome {
    read_pending(m, id, Destination::Chars { list, tail }, tail)
}

fn read_pending(m: &mut Machine, id: StreamId, destination: Destination, tail: Cell) -> Outcome {
    let mut text = String::new();
    let has_ended = m.reading(id, |input| {
        text.clear();
        while input.buffered() > 0
            && text.len() < BLOCK
            && let Some(next) = input.get_character()?
        {
            text.push(next);
        }
        Ok(text.is_empty() && input.peek_character()?.is_none())
    })?;
    Ok((!has_ended || m.unify(tail, Cell::NIL)?) && destination.deliver(m, &text)?)
}

/// copy_stream_data(+From, +To) is det.
///
/// Writes to the stream To all that is left of the stream From.
#[builtin]
fn copy_stream_data(m: &mut Machine, from: In, to: Out) -> Outcome {
    copy_some_stream_data(m, from, to, usize::MAX)
}

/// copy_stream_data(+From, +To, +Length) is det.
///
/// As copy_stream_data/2, for at most Length characters.
#[builtin(name = "copy_stream_data")]
fn copy_some_stream_data(m: &mut Machine, In(from): In, Out(to): Out, length: usize) -> Outcome {
    for done in (0..length).step_by(BLOCK) {
        let (text, _) = read_until(m, from, BLOCK.min(length - done), "")?;
        m.put_text(to, &text)?;
        if text.chars().count() < BLOCK {
            break;
        }
    }
    Ok(true)
}

/// Reads at most `count` characters, up to one of `separators`, which it also gives.
fn read_until(
    m: &mut Machine,
    id: StreamId,
    count: usize,
    separators: &str,
) -> Result<(String, Option<char>)> {
    let mut text = String::new();
    for done in (0..count).step_by(BLOCK) {
        let before = text.len();
        let ending = m.reading(id, |input| {
            text.truncate(before);
            let mut left = BLOCK.min(count - done);
            loop {
                let plain = input.get_plain_text(left, separators);
                text.push_str(plain);
                let Some(fewer) = (left - plain.len()).checked_sub(1) else { return Ok(None) };
                left = fewer;
                match input.get_character()? {
                    Some(next) if !separators.chars().any(|separator| separator == next) => {
                        text.push(next)
                    }
                    last => return Ok(Some(last)),
                }
            }
        })?;
        if let Some(last) = ending {
            return Ok((text, last));
        }
        m.check_text_length(text.len())?;
        m.poll()?;
    }
    Ok((text, None))
}
