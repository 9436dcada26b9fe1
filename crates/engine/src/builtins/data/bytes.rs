//! Text as bytes, and bytes as hexadecimal, base 32 or base 64.

use crate::builtins::io::choose;
use crate::builtins::text::{Form, Text};
use crate::machine::prelude::*;
use crate::stream::Encoding;
use data_encoding::{
    BASE32, BASE32_NOPAD, BASE64, BASE64_NOPAD, BASE64URL, BASE64URL_NOPAD, DecodeKind,
    HEXLOWER_PERMISSIVE,
};
use std::borrow::Cow;

/// Each with padding, and without.
static BASES: [(&str, [&data_encoding::Encoding; 2]); 4] = [
    ("hex", [&HEXLOWER_PERMISSIVE, &HEXLOWER_PERMISSIVE]),
    ("base32", [&BASE32, &BASE32_NOPAD]),
    ("classic", [&BASE64, &BASE64_NOPAD]),
    ("url", [&BASE64URL, &BASE64URL_NOPAD]),
];

pub fn bytes_of(text: &str, encoding: Encoding) -> Result<Cow<'_, [u8]>> {
    let highest = encoding.highest();
    match (highest < char::MAX).then(|| text.chars().find(|it| *it > highest)).flatten() {
        None => Ok(encoding.encode(text)),
        Some(unfit) => Err(Error::representation("encoding")
            .because(format!("the encoding {} has no `{unfit}`", encoding.name()))),
    }
}

pub fn text_of(mut bytes: &[u8], encoding: Encoding) -> Result<String> {
    let (mut text, length) = (String::with_capacity(bytes.len()), bytes.len());
    while !bytes.is_empty() {
        let (character, width) = match bytes[0] {
            byte @ ..0x80 if !encoding.has_long_units() => (byte.into(), 1),
            _ => encoding.first_character(bytes).ok_or_else(|| {
                let words = format!("byte {} is not {}", length - bytes.len(), encoding.title());
                Error::representation("encoding").because(words)
            })?,
        };
        text.push(character);
        bytes = &bytes[width..];
    }
    Ok(text)
}

pub fn byte_list(m: &mut Machine, bytes: &[u8]) -> Result<Cell> {
    m.reserve(2 * bytes.len())?;
    Ok(m.heap.list_from(bytes.iter().map(|&byte| Cell::small(byte.into())), Cell::NIL))
}

#[builtin(name = "$base_encode")]
fn base_encode(
    m: &mut Machine,
    base: Cell,
    is_padded: bool,
    encoding: Encoding,
    plain: Cell,
    form: Form,
    encoded: Cell,
) -> Outcome {
    let base = choose(m, base, "charset", &BASES)?[usize::from(!is_padded)];
    let written = base.encode(&bytes_of(&Text::of_words(m, plain)?, encoding)?);
    form.unify(m, encoded, &written)
}

/// Padding may be left out.
#[builtin(name = "$base_decode")]
fn base_decode(
    m: &mut Machine,
    base: Cell,
    encoding: Encoding,
    encoded: Cell,
    form: Form,
    plain: Cell,
) -> Outcome {
    let text = Text::of_words(m, encoded)?;
    let digits = choose(m, base, "charset", &BASES)?[usize::from(!text.contains('='))];
    let bytes = digits.decode(text.as_bytes()).map_err(|error| {
        let stray = text.char_indices().find(|(_, it)| !it.is_ascii_graphic());
        let offset = stray.map_or(text.floor_char_boundary(error.position), |it| it.0);
        let (place, found) = (text[..offset].chars().count(), text[offset..].chars().next());
        let words = match found {
            Some(found) if stray.is_some() || error.kind != DecodeKind::Length => {
                format!("{found:?} cannot be character {} of the encoded text", place + 1)
            }
            _ => "the encoded text has been cut short".into(),
        };
        if base == m.term("hex", &[]) {
            return Error::domain("hex_encoding", encoded).because(words);
        }
        let code = Cell::small(found.map_or(-1, |it| it as i64));
        Error::of("syntax_error", [m.term("base64_char", &[Cell::count(place), code]).into()])
            .because(words)
    })?;
    form.unify(m, plain, &text_of(&bytes, encoding)?)
}

/// From the system's generator, which is fit for keys.
#[builtin(name = "$random_bytes")]
fn random_bytes(m: &mut Machine, count: usize, list: Cell) -> Outcome {
    m.check_text_length(count.saturating_mul(4))?;
    let mut bytes = vec![0; count];
    knave_host::fill_at_random(&mut bytes)
        .map_err(|error| Error::resource("entropy").because(error.to_string()))?;
    let made = byte_list(m, &bytes)?;
    m.unify(list, made)
}
