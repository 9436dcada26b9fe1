//! Parts of a text, by position or by search.

use super::{Atomic, Form, Text, to_lower};
use crate::machine::as_count;
use crate::machine::prelude::*;

/// A count of characters, which may be unbound.
struct Count {
    term: Cell,
    value: Option<usize>,
}

impl Argument for Count {
    #[inline]
    fn decode(m: &mut Machine, term: Cell) -> Result<Count> {
        let value = VarOr::<i64>::decode(m, term)?.value;
        if value.is_some_and(i64::is_negative) {
            return Err(Error::domain("not_less_than_zero", term));
        }
        Ok(Count { term, value: value.map(as_count) })
    }
}

/// A place between two characters.
#[derive(Clone, Copy, Default)]
struct Boundary {
    characters: usize,
    bytes: usize,
}

impl Boundary {
    fn after(self, text: &Text, characters: usize) -> Option<Boundary> {
        let bytes = text.advance(self.bytes, characters)?;
        Some(Boundary { characters: self.characters + characters, bytes })
    }
}

/// The arguments of sub_atom/5, in order.
type Terms = [Cell; 5];

fn operand(m: &Machine, form: Form, term: Cell) -> Result<Text> {
    let expected = if matches!(form, Form::Atom) { "atom" } else { "string" };
    Text::of_atomic(m, term).ok_or_else(|| Error::expected(expected, term))
}

fn unify_counts(
    m: &mut Machine,
    terms: &[Cell],
    start: usize,
    end: usize,
    total: usize,
) -> Outcome {
    Ok(m.unify(terms[1], Cell::count(start))?
        && m.unify(terms[2], Cell::count(end - start))?
        && m.unify(terms[3], Cell::count(total - end))?)
}

fn part(m: &mut Machine, form: Form, whole: Cell, counts: [Count; 3], part: Cell) -> Outcome {
    let whole = m.iso_atom(whole);
    if matches!(form, Form::Atom) {
        m.check_iso_atom(whole)?;
        m.check_iso_atom(part)?;
    }
    let text = operand(m, form, whole)?;
    let wanted = (!part.is_var()).then(|| operand(m, form, part)).transpose()?;
    let terms: Terms = [whole, counts[0].term, counts[1].term, counts[2].term, part];
    let [before, length, after] = counts.map(|count| count.value);
    let (length, total) = (wanted.as_ref().map(Text::count).or(length), text.count());
    let known = [before, length, after].into_iter().flatten();
    let Some(unknown) = known.clone().try_fold(total, usize::checked_sub) else { return Ok(false) };

    // With one count unknown, it is what the others leave. With more, this is the first answer.
    let is_fixed = known.count() >= 2;
    let skipped = before.unwrap_or(if is_fixed { unknown } else { 0 });
    let taken = length.unwrap_or(if after.is_some() { unknown } else { 0 });
    let Some(start) = Boundary::default().after(&text, skipped) else { return Ok(false) };
    let Some(end) = start.after(&text, taken) else { return Ok(false) };
    if is_fixed {
        return Ok(unify_counts(m, &terms, start.characters, end.characters, total)?
            && form.agree(m, part, &text[start.bytes..end.bytes])?);
    }
    if let Some(wanted) = wanted {
        return occurrences(m, form, terms, &text, &wanted, total);
    }
    let mut span = (start, end);
    m.enumerate(&terms, move |m, terms| {
        let (text, (start, end)) = (operand(m, form, terms[0])?, span);
        let on = |place: Boundary| place.after(&text, 1);
        let next = match (before, length, after) {
            (Some(_), _, _) => on(end).map(|end| (start, end)),
            (_, Some(_), _) => on(start).zip(on(end)),
            (_, _, Some(_)) => on(start).filter(|_| start.bytes < end.bytes).zip(Some(end)),
            _ => on(end).map(|end| (start, end)).or_else(|| on(start).map(|start| (start, start))),
        };
        span = next.unwrap_or(span);
        let fits = unify_counts(m, terms, start.characters, end.characters, total)?
            && form.unify(m, terms[4], &text[start.bytes..end.bytes])?;
        Ok(Step::after(fits, next.is_some()))
    })
}

/// Each place where the part occurs, overlapping or not.
fn occurrences(
    m: &mut Machine,
    form: Form,
    terms: Terms,
    text: &str,
    wanted: &Text,
    total: usize,
) -> Outcome {
    fn find(text: &str, wanted: &str, from: Boundary) -> Option<Boundary> {
        let rest = &text[from.bytes..];
        // Setting up a real search costs more than trying each place in a short text.
        let starts_here = |&at: &usize| rest.as_bytes()[at..].starts_with(wanted.as_bytes());
        let found =
            if rest.len() < 32 { (0..=rest.len()).find(starts_here) } else { rest.find(wanted) };
        let passed = &rest[..found?];
        Some(Boundary {
            characters: from.characters + passed.chars().count(),
            bytes: from.bytes + passed.len(),
        })
    }
    let Some(mut place) = find(text, wanted, Boundary::default()) else { return Ok(false) };
    let length = wanted.count();
    m.enumerate(&terms, move |m, terms| {
        let (text, wanted) = (operand(m, form, terms[0])?, operand(m, form, terms[4])?);
        let fits = unify_counts(m, terms, place.characters, place.characters + length, total)?;
        let next = place.after(&text, 1).and_then(|from| find(&text, &wanted, from));
        place = next.unwrap_or(place);
        Ok(Step::after(fits, next.is_some()))
    })
}

/// sub_atom(+Text, ?Before, ?Length, ?After, ?Part) is nondet.
///
/// Part is Length characters of Text, with Before characters before it and After after it.
///
///     ?- sub_atom(knave, 1, 3, _, Part).
///        Part = nav.
///     ?- sub_atom(banana, Before, _, _, ana).
///        Before = 1 ; Before = 3.
#[builtin(iso, control)]
fn sub_atom(
    m: &mut Machine,
    text: Cell,
    before: Count,
    length: Count,
    after: Count,
    sub: Cell,
) -> Outcome {
    part(m, Form::Atom, text, [before, length, after], sub)
}

/// sub_string(+Text, ?Before, ?Length, ?After, ?Part) is nondet.
///
/// As sub_atom/5, but Part is a string.
#[builtin(control)]
fn sub_string(
    m: &mut Machine,
    text: Cell,
    before: Count,
    length: Count,
    after: Count,
    sub: Cell,
) -> Outcome {
    part(m, Form::String, text, [before, length, after], sub)
}

/// sub_atom_icasechk(+Text, ?Before, +Part) is semidet.
///
/// Part occurs in Text after Before characters, where a lower case letter of Part matches either
/// case. Finds the first such place.
#[builtin]
fn sub_atom_icasechk(m: &mut Machine, text: Text, before: Count, part: Text) -> Outcome {
    let matches = |&start: &usize| {
        let mut rest = text[start..].chars();
        part.chars()
            .all(|wanted| rest.next().is_some_and(|it| it == wanted || to_lower(it) == wanted))
    };
    if let Some(before) = before.value {
        return Ok(text.advance(0, before).is_some_and(|start| matches(&start)));
    }
    for (passed, start) in text.char_indices().map(|it| it.0).chain([text.len()]).enumerate() {
        if matches(&start) {
            return m.unify(before.term, Cell::count(passed));
        } else if passed % 256 == 255 {
            m.poll()?;
        }
    }
    Ok(false)
}

/// atom_prefix(+Text, +Prefix) is semidet.
///
/// Text starts with Prefix.
#[builtin]
fn atom_prefix(_: &mut Machine, text: Atomic, prefix: Atomic) -> Outcome {
    Ok(text.0.starts_with(&*prefix.0))
}

fn code_at(text: &Text, index: usize) -> Option<Cell> {
    let start = text.advance(0, index.checked_sub(1)?)?;
    Some(Cell::small(text[start..].chars().next()? as i64))
}

/// string_code(?Index, +Text, ?Code) is nondet.
///
/// Code is the character of Text at Index, counted from 1.
///
///     ?- string_code(2, "abc", Code).
///        Code = 98.
#[builtin(control)]
fn string_code(m: &mut Machine, index: Count, text: Cell, code: Cell) -> Outcome {
    let text = Text::of_words(m, text)?;
    if let Some(index) = index.value {
        return code_at(&text, index).map_or(Ok(false), |found| m.unify(code, found));
    }
    let (text, mut place) = (text.to_string(), Boundary::default());
    m.enumerate(&[index.term, code], move |m, terms| {
        let Some(character) = text[place.bytes..].chars().next() else { return Ok(Step::Done) };
        place = Boundary {
            characters: place.characters + 1,
            bytes: place.bytes + character.len_utf8(),
        };
        let fits = m.unify(terms[0], Cell::count(place.characters))?
            && m.unify(terms[1], Cell::small(character as i64))?;
        Ok(Step::after(fits, place.bytes < text.len()))
    })
}

/// get_string_code(+Index, +Text, -Code) is det.
///
/// As string_code/3, but an Index outside Text is an error.
#[builtin]
fn get_string_code(m: &mut Machine, index: Cell, text: Cell, code: Cell) -> Outcome {
    let (position, text) = (i64::decode(m, index)?, Text::of_words(m, text)?);
    match usize::try_from(position).ok().and_then(|position| code_at(&text, position)) {
        Some(found) => m.unify(code, found),
        None => {
            let range = m.term("range", &[Cell::count(1), Cell::count(text.count())]);
            Err(Error::of("domain_error", [range.into(), index.into()]))
        }
    }
}
