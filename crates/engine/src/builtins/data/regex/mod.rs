//! Regular expressions, for library(pcre). They run on `fancy-regex`, after a translation.

mod classes;
mod groups;
mod options;
mod search;
mod translate;

use crate::builtins::text::{Form, Text};
use crate::machine::prelude::*;
use crate::term::sort_pairs;
use options::{Capture, Purpose, Request};
use search::{Cache, Found, Search, compiled, whole};
use std::ops::Range;

/// So many matches are found between looks at the limits.
const BLOCK: usize = 256;

fn search(
    m: &mut Machine,
    regex: Cell,
    subject: Cell,
    options: Cell,
    purpose: Purpose,
) -> Result<Search> {
    let request = Request::new(m, regex, options, purpose)?;
    Search::new(m, request, subject)
}

/// Makes terms of what a search has captured.
#[derive(Default)]
struct Maker {
    /// The bytes and characters before the last range, so that the next need not count from the start.
    passed: (usize, usize),
}

impl Maker {
    fn captured(
        &mut self,
        m: &mut Machine,
        subject: &str,
        bytes: Range<usize>,
        capture: Capture,
    ) -> Result<Cell> {
        let text = &subject[bytes.clone()];
        match capture {
            Capture::String => Form::String.make(m, text),
            Capture::Atom => Form::Atom.make(m, text),
            Capture::Range if bytes == (0..0) => Ok(m.heap.pair(Cell::count(0), Cell::count(0))),
            Capture::Range => {
                let (offset, count) = self.passed;
                let start = match subject.get(offset..bytes.start) {
                    Some(between) => count + between.chars().count(),
                    None => count - subject[bytes.start..offset].chars().count(),
                };
                self.passed = (bytes.start, start);
                Ok(m.heap.pair(Cell::count(start), Cell::count(text.chars().count())))
            }
            Capture::Term if let Some(number) = number(text) => Ok(m.heap.number(&number)),
            Capture::Term => {
                let (term, string) = (m.heap.variable(), Form::String.make(m, text)?);
                let goal = m.term("term_string", &[term, string]);
                m.once(goal).map(|_| term.deref())
            }
        }
    }

    fn dict(
        &mut self,
        m: &mut Machine,
        search: &Search,
        found: &Found,
        capture: Capture,
    ) -> Result<Cell> {
        let mut pairs = Vec::with_capacity(found.len());
        for (number, (bytes, (name, own))) in found.iter().zip(&search.compiled.groups).enumerate()
        {
            let key = name.as_ref().map_or(Cell::count(number), |name| m.made_atom(name).into());
            let bytes = bytes.clone().unwrap_or_default();
            pairs.push([key, self.captured(m, &search.subject, bytes, own.unwrap_or(capture))?]);
        }
        sort_pairs(&m.heap, &m.atoms, &mut pairs);
        if let Some(both) = pairs.windows(2).find(|both| both[0][0] == both[1][0]) {
            return Err(Error::of("duplicate_key", [both[0][0].into()]));
        }
        let tag = m.term("re_match", &[]);
        Ok(m.heap.dict(tag, &pairs))
    }
}

/// The commonest terms, which need no reader.
fn number(text: &str) -> Option<knave_number::Number> {
    knave_syntax::parse_number(text).ok().filter(|_| !text.starts_with('+'))
}

/// Keeps a long list of results within the limits.
fn check_growth(m: &mut Machine, results: usize) -> Result<()> {
    if results.is_multiple_of(BLOCK) {
        m.reserve(2 * results).and_then(|()| m.poll())
    } else {
        Ok(())
    }
}

#[builtin(name = "$re_check")]
fn re_check(m: &mut Machine, regex: Cell, options: Cell) -> Outcome {
    let request = Request::new(m, regex, options, Purpose::Match)?;
    compiled(m, &request.pattern, request.flags).map(|_| true)
}

#[builtin(name = "$re_limits")]
fn re_limits(m: &mut Machine, backtracks: Cell, depth: Cell) -> Outcome {
    Ok(m.unify(backtracks, Cell::count(search::MOST_BACKTRACKS))?
        && m.unify(depth, Cell::count(translate::DEEPEST))?)
}

#[builtin(name = "$re_flush")]
fn re_flush(m: &mut Machine) -> Outcome {
    *m.states.get_mut() = Cache::default();
    Ok(true)
}

#[builtin(name = "$re_match")]
fn re_match(m: &mut Machine, regex: Cell, subject: Cell, options: Cell) -> Outcome {
    Ok(search(m, regex, subject, options, Purpose::Match)?.next(m, false)?.is_some())
}

#[builtin(name = "$re_first")]
fn re_first(m: &mut Machine, regex: Cell, subject: Cell, options: Cell, dict: Cell) -> Outcome {
    let mut search = search(m, regex, subject, options, Purpose::Match)?;
    let Some(found) = search.next(m, true)? else { return Ok(false) };
    let made = Maker::default().dict(m, &search, &found, search.request.capture)?;
    m.unify(dict, made)
}

#[builtin(name = "$re_all")]
fn re_all(m: &mut Machine, regex: Cell, subject: Cell, options: Cell, list: Cell) -> Outcome {
    let mut search = search(m, regex, subject, options, Purpose::Match)?;
    let (mut maker, mut dicts) = (Maker::default(), Vec::new());
    while let Some(found) = search.next(m, true)? {
        dicts.push(maker.dict(m, &search, &found, search.request.capture)?);
        check_growth(m, dicts.len())?;
    }
    let made = m.heap.list(&dicts);
    m.unify(list, made)
}

#[builtin(name = "$re_split")]
fn re_split(m: &mut Machine, regex: Cell, subject: Cell, options: Cell, list: Cell) -> Outcome {
    let mut search = search(m, regex, subject, options, Purpose::Split)?;
    let Request { capture, has_own_letter: wants_numbers, .. } = search.request;
    let form = if capture == Capture::Atom || wants_numbers { Form::Atom } else { Form::String };
    let part = |m: &mut Machine, text: &str| match wants_numbers
        .then(|| knave_syntax::parse_number(text))
    {
        Some(Ok(number)) => Ok(m.heap.number(&number)),
        _ => form.make(m, text),
    };
    let (mut parts, mut done) = (Vec::new(), 0);
    while let Some(found) = search.next(m, false)? {
        let Range { start, end } = whole(&found);
        parts.extend([
            part(m, &search.subject[done..start])?,
            part(m, &search.subject[start..end])?,
        ]);
        done = end;
        check_growth(m, parts.len())?;
    }
    parts.push(part(m, &search.subject[done..])?);
    let made = m.heap.list(&parts);
    m.unify(list, made)
}

#[builtin(name = "$re_replace")]
fn re_replace(
    m: &mut Machine,
    regex: Cell,
    with: Text,
    subject: Cell,
    options: Cell,
    result: Cell,
) -> Outcome {
    let mut search = search(m, regex, subject, options, Purpose::Replace)?;
    let (mut text, mut done, mut count) = (String::new(), 0, 0_usize);
    let has_references = with.contains(['$', '\\']);
    while let Some(found) = search.next(m, has_references)? {
        text += &search.subject[done..whole(&found).start];
        expand(m, &with, &search, &found, &mut text)?;
        (done, count) = (whole(&found).end, count + 1);
        if !search.request.has_own_letter {
            break;
        } else if count.is_multiple_of(BLOCK) {
            m.poll()?;
        }
    }
    text += &search.subject[done..];
    let form = if search.request.capture == Capture::Atom { Form::Atom } else { Form::String };
    form.unify(m, result, &text)
}

/// Adds a replacement to `text`, with each `$1`, `\1`, `$name` or `${name}` filled in.
fn expand(
    m: &mut Machine,
    mut with: &str,
    search: &Search,
    found: &Found,
    text: &mut String,
) -> Result<()> {
    while let Some(start) = with.find(['$', '\\']) {
        let (sign, rest) = with[start..].split_at(1);
        *text += &with[..start];
        let Some((key, after)) = reference(rest) else {
            *text += sign;
            with = rest.strip_prefix(sign).unwrap_or(rest);
            continue;
        };
        let (groups, number) = (&search.compiled.groups, key.parse::<usize>().ok());
        let place = match number {
            Some(number) => groups.get(number).filter(|it| it.0.is_none()).map(|_| number),
            None => groups.iter().position(|it| it.0.as_deref() == Some(key)),
        };
        let Some(place) = place else {
            let number = number.filter(|it| *it <= u32::MAX as usize);
            let key = number.map_or_else(|| m.made_atom(key).into(), Cell::count);
            let dict = Maker::default().dict(m, search, found, Capture::Range)?;
            return Err(Error::of("existence_error", ["key".into(), key.into(), dict.into()]));
        };
        let captured = &search.subject[found.get(place).cloned().flatten().unwrap_or_default()];
        match (groups[place].1 == Some(Capture::Term)).then(|| self::number(captured)).flatten() {
            Some(number) => *text += &number.to_string(),
            None => *text += captured,
        }
        m.check_text_length(text.len())?;
        with = after;
    }
    *text += with;
    m.check_text_length(text.len())
}

/// The number or name that starts a text, perhaps in braces, and the rest.
fn reference(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('{').unwrap_or(text);
    let is_number = inside.starts_with(|it: char| it.is_ascii_digit());
    let belongs =
        |it: char| if is_number { it.is_ascii_digit() } else { it.is_alphanumeric() || it == '_' };
    let (key, rest) = inside.split_at(inside.find(|it| !belongs(it)).unwrap_or(inside.len()));
    let rest = if text.starts_with('{') { rest.strip_prefix('}')? } else { rest };
    (!key.is_empty()).then_some((key, rest))
}
