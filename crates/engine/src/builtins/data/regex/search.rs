//! Compiling patterns, keeping them for the next use, and finding their matches.

use super::options::{Capture, Flags, Request};
use super::translate::{Fault, translate};
use crate::builtins::text::Text;
use crate::machine::prelude::*;
use fancy_regex::{CompileError, Regex, RegexBuilder, RegexInput};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use smol_str::SmolStr;
use std::ops::Range;
use std::sync::Arc;

/// How often one search may backtrack.
pub const MOST_BACKTRACKS: usize = 10_000_000;
const MOST_KEPT: usize = 512;

/// The bytes of the whole match and of each group, up to the last that took part.
pub type Found = SmallVec<[Option<Range<usize>>; 4]>;

pub struct Compiled {
    /// None if it can never match.
    regex: Option<Regex>,
    /// The name of the whole match and of each group, and the type that its suffix asks for.
    pub groups: Vec<(Option<SmolStr>, Option<Capture>)>,
}

#[derive(Default)]
pub struct Cache(FxHashMap<String, Vec<(Flags, Arc<Compiled>)>>);

impl State for Cache {}

pub fn compiled(m: &mut Machine, pattern: &str, flags: Flags) -> Result<Arc<Compiled>> {
    let Cache(kept) = m.states.get_mut();
    if let Some(found) = kept.get(pattern).and_then(|all| all.iter().find(|it| it.0 == flags)) {
        return Ok(found.1.clone());
    }
    let compiled = Arc::new(compile(pattern, flags)?);
    if kept.len() == MOST_KEPT {
        kept.clear();
    }
    kept.entry(pattern.into()).or_default().push((flags, compiled.clone()));
    m.poll().map(|()| compiled)
}

fn compile(pattern: &str, flags: Flags) -> Result<Compiled> {
    let refusal = |words: String, place: String| {
        let whole = format!("{words}, {place} the pattern `{pattern:.80}`");
        Error::of("syntax_error", [words.into()]).because(whole)
    };
    let translation = translate(pattern, flags).map_err(|Fault(words, offset)| {
        refusal(words, format!("at character {} of", pattern[..offset].chars().count()))
    })?;
    let built = RegexBuilder::new(&translation.pattern)
        .backtrack_limit(MOST_BACKTRACKS)
        .find_not_empty(flags.contains(Flags::NOT_EMPTY))
        // The translation relies on its repeats being run as they are written.
        .optimize(false)
        .seek(true)
        .build();
    let regex = match built {
        Ok(regex) => Some(regex),
        Err(fancy_regex::Error::CompileError(error)) => match *error {
            CompileError::PatternCanNeverMatch => None,
            CompileError::InnerError(_) => {
                return Err(refusal("regular expression is too large".into(), "in".into()));
            }
            CompileError::LookBehindNotConst | CompileError::VariableLookBehindRequiresFeature => {
                return Err(refusal(
                    "lookbehind assertion is not fixed length".into(),
                    "in".into(),
                ));
            }
            other => return Err(refusal(other.to_string(), "in".into())),
        },
        Err(other) => return Err(refusal(other.to_string(), "in".into())),
    };
    let names = [None].into_iter().chain(translation.names);
    Ok(Compiled { regex, groups: names.map(typed).collect::<Result<_>>()? })
}

/// A name such as `year_I` ends in a type.
fn typed(name: Option<String>) -> Result<(Option<SmolStr>, Option<Capture>)> {
    let suffixed = name.as_ref().and_then(|it| it.rsplit_once('_')).filter(|it| it.1.len() == 1);
    let Some((stem, letter)) = suffixed else { return Ok((name.map(Into::into), None)) };
    let capture = match letter {
        "S" => Capture::String,
        "A" => Capture::Atom,
        "R" => Capture::Range,
        "I" | "F" | "N" | "T" => Capture::Term,
        _ => return Err(Error::existence("re_type_flag", letter.to_owned())),
    };
    Ok((Some(stem.into()), Some(capture)))
}

/// The matches of a pattern in a subject, from left to right.
pub struct Search {
    pub request: Request,
    pub subject: Text,
    pub compiled: Arc<Compiled>,
    offset: usize,
    was_empty: bool,
}

impl Search {
    pub fn new(m: &mut Machine, mut request: Request, subject: Cell) -> Result<Search> {
        if let Some(setting) = request.lacking.first() {
            return Err(Error::domain("re_option", setting.term)
                .because("knave's regular expressions do not have this option"));
        }
        let subject = Text::of_words(m, subject)?;
        request.flags.set(Flags::FINAL_NEWLINE, subject.ends_with('\n'));
        let compiled = compiled(m, &request.pattern, request.flags)?;
        let offset = match request.start {
            0 => Some(0),
            start => subject.advance(0, start).filter(|offset| *offset < subject.len()),
        };
        let offset = offset.ok_or_else(|| Error::domain("offset", Cell::count(request.start)))?;
        m.poll_if_large(subject.len())?;
        Ok(Search { request, subject, compiled, offset, was_empty: false })
    }

    /// The groups cost time, so they are found only if they are wanted.
    pub fn next(&mut self, m: &mut Machine, wants_groups: bool) -> Result<Option<Found>> {
        let Request { pattern, flags, .. } = &self.request;
        let moving_on = self
            .was_empty
            .then(|| compiled(m, pattern, *flags | Flags::NOT_EMPTY_AT_START))
            .transpose()?;
        let Some(regex) = &moving_on.as_ref().unwrap_or(&self.compiled).regex else {
            return Ok(None);
        };
        let input = RegexInput::new(&*self.subject)
            .from_pos(self.offset)
            .anchored(flags.contains(Flags::ANCHORED));
        let found: std::result::Result<Option<Found>, _> =
            if wants_groups && self.compiled.groups.len() > 1 {
                regex
                    .captures_input(input)
                    .map(|it| Some(it?.iter().map(|group| Some(group?.range())).collect()))
            } else {
                regex.find_input(input).map(|it| Some([Some(it?.range())].into_iter().collect()))
            };
        let found = found.map_err(|_| {
            Error::resource("match_limit")
                .because(format!("the pattern `{:.80}` backtracks too much", &**pattern))
        })?;
        let Some(mut found) = found else { return Ok(None) };
        while found.last() == Some(&None) {
            found.pop();
        }
        let whole = whole(&found);
        (self.offset, self.was_empty) = (whole.end, whole.is_empty());
        Ok(Some(found))
    }
}

pub fn whole(found: &Found) -> Range<usize> {
    found[0].clone().expect("a match has its place")
}
