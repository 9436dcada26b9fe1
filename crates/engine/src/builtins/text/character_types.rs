//! Classes of characters, as a C library has them in a UTF-8 locale.

use super::{Form, as_char, as_code, char_atom, only_char, to_lower, to_upper};
use crate::machine::prelude::*;
use knave_syntax::characters;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

type Mapping = fn(char) -> Option<char>;

#[derive(Clone, Copy)]
enum Class {
    Plain(fn(char) -> bool),
    /// With a digit's weight, and for the ASCII ones the digit of a weight.
    Weighted(fn(char) -> Option<u32>, Option<fn(u32) -> Option<char>>),
    /// With another character, and the way back from it.
    Paired(Mapping, Mapping),
}

use Class::{Paired, Plain, Weighted};

/// The commonest come first, since the table is searched.
const CLASSES: &[(&str, Class)] = &[
    ("digit", Plain(|c| c.is_ascii_digit())),
    ("digit", Weighted(|c| c.to_digit(10), Some(|weight| char::from_digit(weight, 10)))),
    ("space", Plain(is_space)),
    ("alpha", Plain(is_letter)),
    ("alnum", Plain(is_alphanumeric)),
    ("white", Plain(|c| c == ' ' || c == '\t')),
    ("upper", Plain(char::is_uppercase)),
    ("lower", Plain(char::is_lowercase)),
    ("upper", Paired(lower_of_upper, upper_of_lower)),
    ("lower", Paired(upper_of_lower, lower_of_upper)),
    ("to_lower", Paired(|c| Some(to_upper(c)), |c| Some(to_lower(c)))),
    ("to_upper", Paired(|c| Some(to_lower(c)), |c| Some(to_upper(c)))),
    ("csym", Plain(|c| c == '_' || is_alphanumeric(c))),
    ("csymf", Plain(|c| c == '_' || is_letter(c))),
    ("punct", Plain(|c| is_graphic(c) && !is_alphanumeric(c))),
    ("graph", Plain(is_graphic)),
    ("print", Plain(is_printable)),
    ("cntrl", Plain(is_control)),
    ("ascii", Plain(|c| c.is_ascii())),
    ("xdigit", Weighted(|c| c.to_digit(16), Some(|weight| char::from_digit(weight, 16)))),
    ("decimal", Plain(is_decimal)),
    ("decimal", Weighted(decimal_weight, None)),
    ("end_of_line", Plain(|c| matches!(c, '\n'..='\r'))),
    ("newline", Plain(|c| c == '\n')),
    ("end_of_file", Plain(|_| false)),
    ("period", Plain(|c| ".?!".contains(c))),
    ("quote", Plain(|c| "'\"`".contains(c))),
    ("paren", Paired(|c| translate(c, "([{", ")]}"), |c| translate(c, ")]}", "([{"))),
    ("prolog_var_start", Plain(characters::starts_variable)),
    ("prolog_atom_start", Plain(characters::starts_name)),
    ("prolog_identifier_continue", Plain(characters::is_alphanumeric)),
    ("prolog_symbol", Plain(characters::is_symbol)),
];

/// Spaces that forbid a line break do not count.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() && !matches!(c, '\u{85}' | '\u{a0}' | '\u{2007}' | '\u{202f}')
}

/// Digits of other scripts count as letters, since `digit` is ASCII alone.
fn is_letter(c: char) -> bool {
    c.is_alphabetic() || !c.is_ascii() && is_decimal(c)
}

fn is_alphanumeric(c: char) -> bool {
    c.is_ascii_digit() || is_letter(c)
}

fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

fn is_printable(c: char) -> bool {
    !is_control(c) && (c.is_ascii() || c.general_category() != GeneralCategory::Unassigned)
}

fn is_graphic(c: char) -> bool {
    is_printable(c) && !is_space(c)
}

fn is_decimal(c: char) -> bool {
    c.general_category() == GeneralCategory::DecimalNumber
}

/// Unicode lays out each script's digits in a run from zero to nine.
fn decimal_weight(c: char) -> Option<u32> {
    let run = ('0'..=c).rev().take_while(|&it| is_decimal(it)).count();
    Some(run.checked_sub(1)? as u32 % 10)
}

fn lower_of_upper(c: char) -> Option<char> {
    c.is_uppercase().then(|| to_lower(c))
}

fn upper_of_lower(c: char) -> Option<char> {
    c.is_lowercase().then(|| to_upper(c))
}

fn translate(c: char, from: &str, to: &str) -> Option<char> {
    to.chars().nth(from.find(c)?)
}

/// A character given as an atom, a code or a string.
fn given(m: &Machine, term: Cell) -> Option<char> {
    match term.view() {
        View::String(text) => only_char(text),
        _ => as_code(term).or_else(|| as_char(m, term)),
    }
}

fn character_term(m: &mut Machine, form: Form, character: char) -> Cell {
    if matches!(form, Form::Chars) {
        char_atom(m, character)
    } else {
        Cell::small(character as i64)
    }
}

impl Class {
    fn arity(self) -> usize {
        usize::from(!matches!(self, Plain(_)))
    }

    fn admits(self, character: char) -> bool {
        match self {
            Plain(test) => test(character),
            Weighted(weight, _) => weight(character).is_some(),
            Paired(other, _) => other(character).is_some(),
        }
    }

    /// The class's argument for a character that it admits.
    fn argument(self, m: &mut Machine, form: Form, character: char) -> Option<Cell> {
        match self {
            Plain(_) => None,
            Weighted(weight, _) => Some(Cell::small(weight(character)?.into())),
            Paired(other, _) => Some(character_term(m, form, other(character)?)),
        }
    }

    fn holds(self, m: &mut Machine, form: Form, character: char, class: Cell) -> Outcome {
        let Some(argument) = class.as_compound().map(|class| class.argument(0)) else {
            return Ok(self.admits(character));
        };
        if let (Paired(there, back), Some(other)) = (self, given(m, argument)) {
            return Ok(there(character) == Some(other) || back(other) == Some(character));
        }
        self.argument(m, form, character).map_or(Ok(false), |value| m.unify(argument, value))
    }
}

fn classify(m: &mut Machine, form: Form, character: Cell, class: Cell) -> Outcome {
    let is_end = character == Cell::small(-1) || character == atoms::END_OF_FILE.into();
    let known = given(m, character);
    if class == atoms::END_OF_FILE.into() && character.is_var() {
        return m
            .unify(character, if matches!(form, Form::Chars) { class } else { Cell::small(-1) });
    } else if is_end {
        return m.unify(class, atoms::END_OF_FILE);
    } else if known.is_none() && (class.is_var() || !character.is_var()) {
        return Err(Error::expected("character", character));
    }
    let row = class.as_callable().and_then(|(functor, _)| {
        let name = m.text(functor.name());
        CLASSES.iter().find(|row| row.0 == name && row.1.arity() == functor.arity())
    });
    match (known, row) {
        (Some(known), Some((_, found))) => found.holds(m, form, known, class),
        (None, Some((_, found))) => members(m, form, *found, character, class),
        (Some(known), None) if class.is_var() => {
            let classes: Vec<Cell> = (CLASSES.iter().filter(|row| row.1.admits(known)))
                .map(|(name, class)| {
                    let argument = class.argument(m, form, known);
                    m.term(name, argument.as_slice())
                })
                .collect();
            m.unify_any(class, &classes)
        }
        _ => Err(Error::wrong_type("char_type", class)),
    }
}

fn members(m: &mut Machine, form: Form, class: Class, character: Cell, term: Cell) -> Outcome {
    let argument = term.as_compound().map(|term| term.argument(0)).filter(|it| !it.is_var());
    let only = match (class, argument) {
        (Paired(_, back), Some(other)) => given(m, other).and_then(back),
        (Weighted(_, Some(digit)), Some(weight)) => {
            weight.as_small().and_then(|weight| digit(weight.try_into().ok()?))
        }
        _ => {
            let mut candidates = ('\0'..=char::MAX).filter(move |&it| class.admits(it));
            return m.enumerate(&[character, term], move |m, terms| {
                let Some(candidate) = candidates.next() else { return Ok(Step::Done) };
                let found = character_term(m, form, candidate);
                let fits =
                    m.unify(terms[0], found)? && class.holds(m, form, candidate, terms[1])?;
                Ok(Step::after(fits, true))
            });
        }
    };
    let found = only.map(|only| character_term(m, form, only));
    found.map_or(Ok(false), |found| m.unify(character, found))
}

/// char_type(?Char, ?Type) is nondet.
///
/// Char is of Type: `alpha`, `alnum`, `digit`, `decimal`, `space`, `white`, `upper`, `lower`,
/// `punct`, `graph`, `print`, `cntrl`, `ascii`, `csym`, `csymf`, `period`, `quote`, `newline`,
/// `end_of_line`, `end_of_file`, `prolog_var_start`, `prolog_atom_start`,
/// `prolog_identifier_continue`, `prolog_symbol`; `digit(Weight)`, `xdigit(Weight)`,
/// `decimal(Weight)`; `upper(Lower)`, `lower(Upper)`, `to_lower(Upper)`, `to_upper(Lower)` or
/// `paren(Closing)`. Char may also be given as a code.
///
///     ?- char_type('7', digit(Weight)).
///        Weight = 7.
///     ?- char_type(Upper, upper(a)).
///        Upper = 'A'.
#[builtin(control)]
fn char_type(m: &mut Machine, character: Cell, class: Cell) -> Outcome {
    classify(m, Form::Chars, character, class)
}

/// code_type(?Code, ?Type) is nondet.
///
/// As char_type/2, but the characters that it gives are codes.
#[builtin(control)]
fn code_type(m: &mut Machine, code: Cell, class: Cell) -> Outcome {
    classify(m, Form::Codes, code, class)
}
