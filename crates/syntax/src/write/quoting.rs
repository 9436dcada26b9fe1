//! When text needs quotes, and how it is escaped between them.

use std::borrow::Cow;
use std::fmt::Write;

use super::WriteOptions;
use crate::characters::{is_alphanumeric, is_symbol, is_visible, starts_name};

/// Whether the atom would be read as something else if it were written bare.
pub fn atom_needs_quotes(name: &str) -> bool {
    match name.chars().next() {
        Some(first) if starts_name(first) => !name.chars().all(is_alphanumeric),
        Some(first) if is_symbol(first) => {
            name == "." || name.starts_with("/*") || !name.chars().all(is_symbol)
        }
        _ => !matches!(name, "!" | ";" | "{}" | "¹" | "²" | "³" | "¼" | "½" | "¾"),
    }
}

/// The atom as `writeq/1` writes it.
pub fn quote_atom(name: &str) -> Cow<'_, str> {
    if !atom_needs_quotes(name) {
        return name.into();
    }
    let mut text = String::new();
    push_quoted(&mut text, name, '\'', &WriteOptions::writeq());
    text.into()
}

pub(super) fn push_quoted(output: &mut String, text: &str, quote: char, options: &WriteOptions) {
    output.push(quote);
    for character in text.chars() {
        if !options.character_escapes {
            output.push(character);
            output.extend((character == quote || character == '\\').then_some(character));
        } else if character == quote || character == '\\' {
            output.extend(['\\', character]);
        } else if is_visible(character) && character <= options.highest {
            output.push(character);
        } else {
            push_escape(output, character, options.character_escapes_unicode);
        }
    }
    output.push(quote);
}

fn push_escape(output: &mut String, character: char, unicode: bool) {
    // Writing to a string cannot fail.
    let _ = match u32::from(character) {
        code @ 7..=13 => write!(output, "\\{}", char::from(b"abtnvfr"[code as usize - 7])),
        code if !unicode => write!(output, "\\x{code:X}\\"),
        code @ ..=0xFFFF => write!(output, "\\u{code:04X}"),
        code => write!(output, "\\U{code:08X}"),
    };
}
