//! From one form of text to another, and between text and numbers.

use super::{Atomic, Form, Text, as_char, as_code, char_atom, to_lower, to_upper};
use crate::builtins::numbers::unify_number;
use crate::machine::prelude::*;
use crate::term::{ListEnd, skip_list};
use knave_number::Number;
use knave_syntax::characters::is_layout;
use knave_syntax::parse_number;

/// atom_length(+Text, ?Length) is semidet.
///
/// Length is the number of characters in Text.
///
///     ?- atom_length(knave, N).
///        N = 5.
#[builtin(iso)]
fn atom_length(m: &mut Machine, text: Cell, length: Cell) -> Outcome {
    m.check_iso_atom(text)?;
    let text = m.iso_atom(text);
    let (text, length) = (Text::decode(m, text)?, VarOr::<i64>::decode(m, length)?);
    if m.is_iso() && length.value.is_some_and(i64::is_negative) {
        return Err(Error::domain("not_less_than_zero", length.term));
    }
    string_length(m, text, length)
}

/// string_length(+Text, ?Length) is semidet.
///
/// The same as atom_length/2.
#[builtin]
fn string_length(m: &mut Machine, text: Text, length: VarOr<i64>) -> Outcome {
    m.unify(length.term, Cell::count(text.count()))
}

/// char_code(?Char, ?Code) is semidet.
///
/// Code is the Unicode number of the character Char.
///
///     ?- char_code(Char, 97).
///        Char = a.
#[builtin(iso)]
fn char_code(m: &mut Machine, character: Cell, code: Cell) -> Outcome {
    let named = as_char(m, character);
    if named.is_none() && !character.is_var() {
        return Err(Error::wrong_type("character", character));
    }
    match (named, as_code(code)) {
        (_, None) if code.is_integer() => Err(m.not_a_code(code)),
        (Some(named), None) if code.is_var() => m.unify(code, Cell::small(named as i64)),
        (_, None) => Err(Error::expected("integer", code)),
        (_, Some(coded)) => {
            let atom = char_atom(m, coded);
            m.unify(character, atom)
        }
    }
}

/// Whether a list is known well enough to be read, rather than unified with.
fn is_complete(list: Cell) -> bool {
    let (length, end) = skip_list(list);
    !matches!(end, ListEnd::Variable(_)) && !list.items().take(length).any(Cell::is_var)
}

/// Unifies `list` with the spelling of a text. A string may stand for the list.
fn spell(m: &mut Machine, text: &str, list: Cell, form: Form) -> Outcome {
    if matches!(list.view(), View::String(_)) {
        return Ok(*Text::of_list(m, list)? == *text);
    }
    if is_complete(list) {
        Text::of_list(m, list)?;
    }
    form.unify(m, list, text)
}

fn atom_list(m: &mut Machine, atom: Cell, list: Cell, form: Form) -> Outcome {
    let atom = m.iso_atom(atom);
    match Text::of_atomic(m, atom) {
        Some(text) => spell(m, &text, list, form),
        None if atom.is_var() => Form::Atom.unify(m, atom, &Text::of_list(m, list)?),
        None => Err(Error::wrong_type("atom", atom)),
    }
}

/// atom_codes(?Atom, ?Codes) is semidet.
///
/// Codes are the character codes of Atom, which may also be a string or a number.
///
///     ?- atom_codes(Atom, [104,105]).
///        Atom = hi.
#[builtin(iso)]
fn atom_codes(m: &mut Machine, atom: Cell, codes: Cell) -> Outcome {
    atom_list(m, atom, codes, Form::Codes)
}

/// atom_chars(?Atom, ?Chars) is semidet.
///
/// Chars are the characters of Atom, which may also be a string or a number.
///
///     ?- atom_chars(42, Chars).
///        Chars = ['4','2'].
#[builtin(iso)]
fn atom_chars(m: &mut Machine, atom: Cell, chars: Cell) -> Outcome {
    atom_list(m, atom, chars, Form::Chars)
}

fn string_list(m: &mut Machine, string: VarOr<Text>, list: Cell, form: Form) -> Outcome {
    match string.value {
        Some(text) => spell(m, &text, list, form),
        None => Form::String.unify(m, string.term, &Text::of_list(m, list)?),
    }
}

/// string_codes(?String, ?Codes) is semidet.
///
/// Codes are the character codes of String, which may be any text.
#[builtin]
fn string_codes(m: &mut Machine, string: VarOr<Text>, codes: Cell) -> Outcome {
    string_list(m, string, codes, Form::Codes)
}

/// string_chars(?String, ?Chars) is semidet.
///
/// Chars are the characters of String, which may be any text.
///
///     ?- string_chars(String, [h,i]).
///        String = "hi".
#[builtin]
fn string_chars(m: &mut Machine, string: VarOr<Text>, chars: Cell) -> Outcome {
    string_list(m, string, chars, Form::Chars)
}

/// atom_string(?Atom, ?String) is semidet.
///
/// Atom and String have the same text. The one that is given may be any text.
#[builtin]
fn atom_string(m: &mut Machine, atom: Cell, string: Cell) -> Outcome {
    if atom.is_var() {
        Form::Atom.unify(m, atom, &Text::of(m, string, "string")?)
    } else {
        Form::String.agree(m, string, &Text::of(m, atom, "atom")?)
    }
}

/// text_to_string(+Text, -String) is det.
///
/// String has the text of an atom, a string, or a list of codes or characters.
#[builtin]
fn text_to_string(m: &mut Machine, text: Cell, string: Cell) -> Outcome {
    Form::String.unify(m, string, &Text::of_words(m, text)?)
}

/// string_bytes(?String, ?Bytes, +Encoding) is det.
///
/// Bytes encode String in `utf8`, `iso_latin_1`, `octet`, `utf16be` or `utf16le`.
///
///     ?- string_bytes("é", Bytes, utf8).
///        Bytes = [195,169].
#[builtin]
fn string_bytes(m: &mut Machine, string: VarOr<Text>, bytes: Cell, encoding: Atom) -> Outcome {
    let is_big_endian = m.text(encoding) == "utf16be";
    let in_order = |[high, low]: [u8; 2]| if is_big_endian { [high, low] } else { [low, high] };
    let latin_1 =
        |text: &str| text.chars().map(|it| u8::try_from(it).ok()).collect::<Option<Vec<u8>>>();
    let unfit = || Error::representation("encoding");
    let unknown = || Error::domain("encoding", encoding);
    if let Some(text) = string.value {
        let encoded = match m.text(encoding) {
            "utf8" => text.as_bytes().to_vec(),
            "iso_latin_1" | "octet" => latin_1(&text).ok_or_else(unfit)?,
            "utf16be" | "utf16le" => {
                text.encode_utf16().flat_map(|unit| in_order(unit.to_be_bytes())).collect()
            }
            _ => return Err(unknown()),
        };
        m.reserve(2 * encoded.len())?;
        let list =
            m.heap.list_from(encoded.into_iter().map(|byte| Cell::small(byte.into())), Cell::NIL);
        return m.unify(bytes, list);
    }
    let encoded = latin_1(&Text::of_list(m, bytes)?).ok_or_else(unfit)?;
    let text = match (m.text(encoding), encoded.as_chunks()) {
        ("utf8", _) => str::from_utf8(&encoded).ok().map(str::to_owned),
        ("iso_latin_1" | "octet", _) => Some(encoded.iter().copied().map(char::from).collect()),
        ("utf16be" | "utf16le", (_, [_])) => {
            return Err(Error::of("syntax_error", ["incomplete_multibyte_sequence".into()]));
        }
        ("utf16be" | "utf16le", (pairs, _)) => {
            let units = pairs.iter().map(|&pair| u16::from_be_bytes(in_order(pair)));
            char::decode_utf16(units).map(|it| it.ok()).collect::<Option<String>>()
        }
        _ => return Err(unknown()),
    };
    Form::String.unify(m, string.term, &text.ok_or_else(unfit)?)
}

fn number_list(m: &mut Machine, number: VarOr<Number>, list: Cell, form: Form) -> Outcome {
    match number.value {
        Some(value) if !is_complete(list) => form.unify(m, list, &value.to_string()),
        _ => {
            let text = Text::of_list(m, list)?;
            let value = parse_number(text.trim_start_matches(is_layout)).map_err(|_| {
                Error::of("syntax_error", ["illegal_number".into()])
                    .because(format!("\"{:.60}\" is not a number", &*text))
            })?;
            unify_number(m, number.term, value)
        }
    }
}

/// number_codes(?Number, ?Codes) is semidet.
///
/// Codes spell Number, perhaps after white space. Other text is a syntax error.
///
///     ?- number_codes(Number, ` 0x1f`).
///        Number = 31.
#[builtin(iso)]
fn number_codes(m: &mut Machine, number: VarOr<Number>, codes: Cell) -> Outcome {
    number_list(m, number, codes, Form::Codes)
}

/// number_chars(?Number, ?Chars) is semidet.
///
/// As number_codes/2, with characters.
#[builtin(iso)]
fn number_chars(m: &mut Machine, number: VarOr<Number>, chars: Cell) -> Outcome {
    number_list(m, number, chars, Form::Chars)
}

/// number_string(?Number, ?String) is semidet.
///
/// String spells Number, with nothing around it. Fails on other text.
#[builtin]
fn number_string(m: &mut Machine, number: VarOr<Number>, string: Cell) -> Outcome {
    match number.value {
        Some(value) if string.is_var() => Form::String.unify(m, string, &value.to_string()),
        _ => parse_number(&Text::of_list(m, string)?)
            .map_or(Ok(false), |value| unify_number(m, number.term, value)),
    }
}

/// atom_number(?Atom, ?Number) is semidet.
///
/// Atom, which may be a string, spells Number. Fails on other text.
///
///     ?- atom_number('-1.5', Number).
///        Number = -1.5.
///     ?- atom_number(knave, _).
///        false.
#[builtin]
fn atom_number(m: &mut Machine, atom: Cell, number: Cell) -> Outcome {
    match Text::of_atomic(m, atom).filter(|_| !atom.is_number()) {
        Some(text) => parse_number(&text).map_or(Ok(false), |value| unify_number(m, number, value)),
        None if atom.is_var() => {
            let text = Number::decode(m, number)?.to_string();
            Form::Atom.unify(m, atom, &text)
        }
        None => Err(Error::wrong_type("atom", atom)),
    }
}

/// name(?Atomic, ?Codes) is semidet.
///
/// Codes spell Atomic, which is a number if they can be read as one, and otherwise an atom.
#[builtin]
fn name(m: &mut Machine, atomic: VarOr<Atomic>, codes: Cell) -> Outcome {
    match atomic.value {
        Some(Atomic(text)) if !(atomic.term.is_number() && is_complete(codes)) => {
            spell(m, &text, codes, Form::Codes)
        }
        _ => {
            let text = Text::of_list(m, codes)?;
            match parse_number(&text) {
                Ok(number) => unify_number(m, atomic.term, number),
                Err(_) => Form::Atom.unify(m, atomic.term, &text),
            }
        }
    }
}

/// upcase_atom(+Text, -Upper) is det.
///
/// Upper is Text in upper case, as an atom.
///
///     ?- upcase_atom('café', Upper).
///        Upper = 'CAFÉ'.
#[builtin]
fn upcase_atom(m: &mut Machine, text: Atomic, upper: Cell) -> Outcome {
    Form::Atom.agree(m, upper, &text.0.chars().map(to_upper).collect::<String>())
}

/// downcase_atom(+Text, -Lower) is det.
///
/// Lower is Text in lower case, as an atom.
#[builtin]
fn downcase_atom(m: &mut Machine, text: Atomic, lower: Cell) -> Outcome {
    Form::Atom.agree(m, lower, &text.0.chars().map(to_lower).collect::<String>())
}

/// string_upper(+Text, -Upper) is det.
///
/// Upper is Text in upper case, as a string.
#[builtin]
fn string_upper(m: &mut Machine, text: Atomic, upper: Cell) -> Outcome {
    Form::String.agree(m, upper, &text.0.chars().map(to_upper).collect::<String>())
}

/// string_lower(+Text, -Lower) is det.
///
/// Lower is Text in lower case, as a string.
#[builtin]
fn string_lower(m: &mut Machine, text: Atomic, lower: Cell) -> Outcome {
    Form::String.agree(m, lower, &text.0.chars().map(to_lower).collect::<String>())
}

#[builtin(name = "$single_spaced")]
fn single_spaced(m: &mut Machine, text: Atomic, spaced: Cell) -> Outcome {
    let words = text.0.split(super::character_types::is_space).filter(|word| !word.is_empty());
    let joined: String = words.flat_map(|word| [" ", word]).skip(1).collect();
    Form::String.unify(m, spaced, &joined)
}
