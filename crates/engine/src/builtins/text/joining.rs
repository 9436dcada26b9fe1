//! Joining texts, and splitting one at separators.

use super::{Atomic, Form, Text};
use crate::machine::prelude::*;
use crate::term::{ListEnd, skip_list};

type Operand = VarOr<Atomic>;

/// Most texts are short, and are joined without allocating.
#[inline]
fn with_joined<T>(front: &str, back: &str, user: impl FnOnce(&str) -> T) -> T {
    if front.len() + back.len() > 23 {
        return user(&[front, back].concat());
    }
    let mut joined = smol_str::SmolStrBuilder::new();
    joined.push_str(front);
    joined.push_str(back);
    user(joined.as_str())
}

#[inline]
fn concatenate(
    m: &mut Machine,
    form: Form,
    front: Operand,
    back: Operand,
    whole: Operand,
) -> Outcome {
    fn text(operand: &Operand) -> Option<&str> {
        operand.value.as_ref().map(|text| &*text.0)
    }
    let mut give =
        |term, text: Option<&str>| text.map_or(Ok(false), |text| form.unify(m, term, text));
    match (text(&front), text(&back), text(&whole)) {
        (Some(front), Some(back), Some(whole)) => Ok(whole.strip_prefix(front) == Some(back)),
        (Some(front), Some(back), None) => {
            with_joined(front, back, |it| give(whole.term, Some(it)))
        }
        (Some(front), None, Some(whole)) => give(back.term, whole.strip_prefix(front)),
        (None, Some(back), Some(whole)) => give(front.term, whole.strip_suffix(back)),
        (_, _, None) => Err(Error::instantiation()),
        (None, None, Some(text)) => {
            let (text, mut cut) = (text.to_owned(), 0);
            m.enumerate(&[front.term, back.term], move |m, terms| {
                let (front, back) = text.split_at(cut);
                cut += back.chars().next().map_or(0, char::len_utf8);
                let fits = form.unify(m, terms[0], front)? && form.unify(m, terms[1], back)?;
                Ok(Step::after(fits, !back.is_empty()))
            })
        }
    }
}

/// atom_concat(?Front, ?Back, ?Whole) is nondet.
///
/// Whole is Front followed by Back. Given Whole alone, it is cut at each place in turn.
///
///     ?- atom_concat(Front, ave, knave).
///        Front = kn.
#[builtin(iso, control)]
fn atom_concat(m: &mut Machine, front: Cell, back: Cell, whole: Cell) -> Outcome {
    let mut operand = |term| {
        m.check_iso_atom(term)?;
        let term = m.iso_atom(term);
        Operand::decode(m, term)
    };
    let (front, back, whole) = (operand(front)?, operand(back)?, operand(whole)?);
    concatenate(m, Form::Atom, front, back, whole)
}

/// string_concat(?Front, ?Back, ?Whole) is nondet.
///
/// As atom_concat/3, but it makes strings.
#[builtin(control)]
fn string_concat(m: &mut Machine, front: Operand, back: Operand, whole: Operand) -> Outcome {
    concatenate(m, Form::String, front, back, whole)
}

/// atomic_concat(+Front, +Back, -Atom) is det.
///
/// Atom has the text of Front followed by that of Back.
#[builtin]
fn atomic_concat(m: &mut Machine, front: Atomic, back: Atomic, atom: Cell) -> Outcome {
    with_joined(&front.0, &back.0, |joined| Form::Atom.unify(m, atom, joined))
}

fn item_text(m: &Machine, item: Cell) -> Result<Text> {
    Text::of_atomic(m, item).ok_or_else(|| Error::expected("text", item))
}

/// `None` if the list or an item of it is unbound.
fn join(m: &Machine, list: Cell, separator: &str) -> Result<Option<String>> {
    let (length, end) = skip_list(list);
    let mut joined = String::new();
    for (index, item) in list.items().take(length).enumerate() {
        if item.is_var() {
            return Ok(None);
        }
        joined.extend([if index == 0 { "" } else { separator }, &item_text(m, item)?]);
        m.check_text_length(joined.len())?;
    }
    match end {
        ListEnd::Nil => Ok(Some(joined)),
        ListEnd::Variable(_) => Ok(None),
        ListEnd::Other(tail) => Err(Error::wrong_type("list", tail)),
    }
}

fn join_as(m: &mut Machine, form: Form, list: Cell, separator: &str, whole: Cell) -> Outcome {
    let joined = join(m, list, separator)?.ok_or_else(Error::instantiation)?;
    form.unify(m, whole, &joined)
}

fn unify_all<'a>(
    m: &mut Machine,
    form: Form,
    list: Cell,
    texts: impl Iterator<Item = &'a str>,
) -> Outcome {
    let (mut items, mut cells) = (Vec::new(), 0);
    for text in texts {
        // A short text makes no check of its own, and there may be a great many.
        cells += 4 + text.len() / 8;
        if items.len() % 4096 == 4095 {
            m.reserve(cells)?;
        }
        items.push(form.make(m, text)?);
    }
    let items = m.heap.list(&items);
    m.unify(list, items)
}

/// atomic_list_concat(+List, -Atom) is det.
///
/// Atom has the texts of the atoms, strings and numbers in List, one after another.
#[builtin]
fn atomic_list_concat(m: &mut Machine, list: Cell, atom: Cell) -> Outcome {
    join_as(m, Form::Atom, list, "", atom)
}

/// atomic_list_concat(?List, +Separator, ?Atom) is semidet.
///
/// Atom has the texts in List with Separator between them. If List is not all known, Atom is
/// split into atoms.
///
///     ?- atomic_list_concat([a,1,"b"], '-', Atom).
///        Atom = 'a-1-b'.
///     ?- atomic_list_concat(Parts, ', ', 'x, y').
///        Parts = [x,y].
#[builtin(name = "atomic_list_concat")]
fn atomic_list_separated(m: &mut Machine, list: Cell, separator: Cell, atom: Cell) -> Outcome {
    let between = item_text(m, separator)?;
    if let Some(joined) = join(m, list, &between)? {
        return Form::Atom.unify(m, atom, &joined);
    }
    let Atomic(whole) = Atomic::decode(m, atom)?;
    if between.is_empty() {
        return Err(Error::domain("non_empty_atom", separator));
    }
    unify_all(m, Form::Atom, list, whole.split(&*between))
}

/// atomics_to_string(+List, -String) is det.
///
/// As atomic_list_concat/2, but it makes a string.
#[builtin]
fn atomics_to_string(m: &mut Machine, list: Cell, string: Cell) -> Outcome {
    join_as(m, Form::String, list, "", string)
}

/// atomics_to_string(+List, +Separator, -String) is det.
///
/// String has the texts in List with Separator between them.
#[builtin(name = "atomics_to_string")]
fn atomics_separated(m: &mut Machine, list: Cell, separator: Cell, string: Cell) -> Outcome {
    join_as(m, Form::String, list, &item_text(m, separator)?, string)
}

/// split_string(+Text, +Separators, +Padding, -Fields) is det.
///
/// Splits Text at each character of Separators, and strips the characters of Padding from both
/// ends of each field. A run of separators that are also padding counts as one.
///
///     ?- split_string("a, b,,c", ",", " ", Fields).
///        Fields = ["a","b","","c"].
///     ?- split_string(" two  words ", " ", " ", Fields).
///        Fields = ["two","words"].
#[builtin]
fn split_string(
    m: &mut Machine,
    text: Cell,
    separators: Cell,
    padding: Cell,
    fields: Cell,
) -> Outcome {
    let text = Text::of_words(m, text)?;
    let (separators, padding) = (Text::of_words(m, separators)?, Text::of_words(m, padding)?);
    let is_separator = |character| separators.chars().any(|it| it == character);
    let is_padding = |character| padding.chars().any(|it| it == character);
    let mut rest = Some(text.trim_matches(is_padding));
    let texts = std::iter::from_fn(|| {
        let mut remaining = rest.take()?;
        if !remaining.starts_with(is_separator) {
            remaining = remaining.trim_start_matches(is_padding);
        }
        let (field, after) =
            remaining.split_at(remaining.find(is_separator).unwrap_or(remaining.len()));
        rest = after.chars().next().map(|separator| match is_padding(separator) {
            true => after.trim_start_matches(is_padding),
            false => &after[separator.len_utf8()..],
        });
        Some(field.trim_end_matches(is_padding))
    });
    unify_all(m, Form::String, fields, texts)
}
