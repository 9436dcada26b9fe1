//! Reads a pattern in PCRE2's syntax, and writes one with the same meaning for `fancy-regex`.
//!
//! The two dialects give many spellings different meanings, so no text is passed through. Flags are
//! applied here, each class is written as its ranges, and what has no sure translation is refused.

use super::classes::{self, Class};
use super::options::Flags;
use std::fmt::Write;

/// `fancy-regex` allows 64 levels, and a translation adds some.
pub const DEEPEST: usize = 28;
const MOST_REPEATS: usize = 65535;
const LONGEST: usize = 1 << 24;
const NEVER: &str = r"[^\x{0}-\x{10FFFF}]";

/// What is wrong with a pattern, and at which byte.
pub struct Fault(pub String, pub usize);

pub type Result<T> = std::result::Result<T, Fault>;

pub struct Translation {
    pub pattern: String,
    /// For each group, from the first.
    pub names: Vec<Option<String>>,
}

/// What a part of a pattern matches.
#[derive(Clone, Copy, PartialEq)]
pub enum Width {
    /// A place, which cannot be repeated.
    Place,
    MaybeNothing,
    Something,
}

pub(super) struct Translator<'a> {
    pub rest: &'a str,
    length: usize,
    pub flags: Flags,
    /// Between `\Q` and `\E`.
    pub is_quoting: bool,
    pub written: String,
    pub names: Vec<Option<String>>,
    /// The groups that have begun and not ended, with 0 for each that does not capture.
    pub open: Vec<usize>,
}

pub fn translate(pattern: &str, flags: Flags) -> Result<Translation> {
    let mut it = Translator {
        rest: pattern,
        length: pattern.len(),
        flags,
        is_quoting: flags.contains(Flags::LITERAL),
        written: String::new(),
        names: Vec::new(),
        open: Vec::new(),
    };
    let edge = |it: &mut Translator, anchor: fn(&mut Translator)| {
        if flags.contains(Flags::WHOLE_LINE) {
            anchor(it)
        } else if flags.contains(Flags::WHOLE_WORD) {
            it.word_boundary(true)
        }
    };
    edge(&mut it, |it| it.line_start());
    it.written += "(?:";
    it.alternatives()?;
    if !it.rest.is_empty() {
        return it.wrong("unmatched closing parenthesis");
    }
    (it.flags, it.written) = (flags, it.written + ")");
    edge(&mut it, |it| it.line_end());
    for (flag, ending) in [(Flags::END_ANCHORED, r"\z"), (Flags::NOT_EMPTY_AT_START, r"(?!\G)")] {
        it.written.extend(flags.contains(flag).then_some(ending));
    }
    Ok(Translation { pattern: it.written, names: it.names })
}

impl<'a> Translator<'a> {
    pub fn wrong<T>(&self, words: impl Into<String>) -> Result<T> {
        Err(Fault(words.into(), self.length - self.rest.len()))
    }

    pub fn lacking<T>(&self, what: &str) -> Result<T> {
        self.wrong(format!("knave's regular expressions do not have {what}"))
    }

    pub fn take(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    pub fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    /// The text up to a closer, which is passed too.
    pub fn until(&mut self, closer: char) -> Result<&'a str> {
        let Some((inside, rest)) = self.rest.split_once(closer) else {
            return self.wrong(format!("missing `{closer}`"));
        };
        self.rest = rest;
        Ok(inside)
    }

    /// Passes a `\Q` or a `\E`.
    pub fn take_quote_mark(&mut self) -> bool {
        let starts = !self.is_quoting && self.take(r"\Q");
        let is_taken = starts || !self.flags.contains(Flags::LITERAL) && self.take(r"\E");
        if is_taken {
            self.is_quoting = starts;
        }
        is_taken
    }

    /// Passes comments and whatever else matches nothing.
    fn skip(&mut self) -> Result<()> {
        let is_blank = |it| {
            matches!(
                it,
                '\t'..='\r' | ' ' | '\u{85}' | '\u{200E}' | '\u{200F}' | '\u{2028}' | '\u{2029}'
            )
        };
        loop {
            let is_extended = self.flags.intersects(Flags::EXTENDED | Flags::EXTENDED_MORE);
            if self.take_quote_mark() {
            } else if self.is_quoting {
                return Ok(());
            } else if self.take("(?#") {
                self.until(')')?;
            } else if is_extended && self.take("#") {
                self.rest = self.rest.split_once('\n').map_or("", |it| it.1);
            } else if is_extended && self.rest.starts_with(is_blank) {
                self.next();
            } else {
                return Ok(());
            }
        }
    }

    /// Goes on to a closing parenthesis or the end.
    pub fn alternatives(&mut self) -> Result<Width> {
        let (mut whole, mut branch) = (Width::Something, Width::MaybeNothing);
        loop {
            self.skip()?;
            let ends = self.rest.is_empty() || !self.is_quoting && self.rest.starts_with(')');
            if ends || !self.is_quoting && self.take("|") {
                if std::mem::replace(&mut branch, Width::MaybeNothing) == Width::MaybeNothing {
                    whole = Width::MaybeNothing;
                }
                if ends {
                    return Ok(whole);
                }
                self.written.push('|');
            } else if self.piece()? == Width::Something {
                branch = Width::Something;
            }
            if self.written.len() > LONGEST {
                return self.wrong("regular expression is too large");
            }
        }
    }

    /// An item with its quantifier.
    fn piece(&mut self) -> Result<Width> {
        const NOT_REPEATABLE: &str = "quantifier does not follow a repeatable item";
        if self.quantifier()?.is_some() {
            return self.wrong(NOT_REPEATABLE);
        }
        let (start, groups) = (self.written.len(), self.names.len());
        let width = self.item()?;
        self.skip()?;
        let Some((least, most)) = self.quantifier()? else { return Ok(width) };
        self.skip()?;
        let is_possessive = !self.is_quoting && self.take("+");
        let is_marked = !is_possessive && !self.is_quoting && self.take("?");
        if width == Width::Place {
            return self.wrong(NOT_REPEATABLE);
        } else if most == Some(0) && self.names.len() > groups {
            return self.lacking("groups that are repeated no times");
        } else if width == Width::MaybeNothing && (most.is_none() || self.written.ends_with("(?:)"))
        {
            // PCRE2 leaves a loop after an empty round. The crate does so only when it backtracks,
            // which an empty look-ahead forces.
            self.written.insert_str(start, "(?:");
            self.written += "(?=))";
        }
        _ = write!(
            self.written,
            "{{{least},{}}}",
            most.map(|it| it.to_string()).unwrap_or_default()
        );
        if is_possessive {
            self.written.insert_str(start, "(?>");
            self.written.push(')');
        } else if is_marked != self.flags.contains(Flags::LAZY) {
            self.written.push('?');
        }
        Ok(if least == 0 { Width::MaybeNothing } else { width })
    }

    /// The least and most repeats. Any other brace is a plain character.
    fn quantifier(&mut self) -> Result<Option<(usize, Option<usize>)>> {
        if self.is_quoting {
            return Ok(None);
        }
        for (sign, bounds) in [("*", (0, None)), ("+", (1, None)), ("?", (0, Some(1)))] {
            if self.take(sign) {
                return Ok(Some(bounds));
            }
        }
        let Some((least, most, rest)) = braces(self.rest) else { return Ok(None) };
        self.rest = rest;
        let count = |digits: &str| match digits.parse() {
            Ok(count @ ..=MOST_REPEATS) => Ok(count),
            _ => self.wrong("number too big in {} quantifier"),
        };
        let (least, most) = (count(least)?, (!most.is_empty()).then(|| count(most)).transpose()?);
        if most.is_some_and(|most| most < least) {
            return self.wrong("numbers out of order in {} quantifier");
        }
        Ok(Some((least, most)))
    }

    fn item(&mut self) -> Result<Width> {
        let class = match self.next().expect("the caller has looked") {
            character if self.is_quoting => self.cased(character, character),
            '(' => return self.group(),
            '\\' => return self.escape(),
            '[' => self.class()?,
            '.' if self.flags.contains(Flags::DOT_ALL) => classes::all_but(&[]),
            '.' => classes::all_but(&[('\n', '\n')]),
            anchor @ ('^' | '$') => {
                if anchor == '^' {
                    self.line_start()
                } else {
                    self.line_end()
                }
                return Ok(Width::Place);
            }
            character => self.cased(character, character),
        };
        self.written += &spelled(&class);
        Ok(Width::Something)
    }

    fn line_start(&mut self) {
        let has = |flag| self.flags.contains(flag);
        self.written += match (has(Flags::MULTILINE), has(Flags::NOT_LINE_START)) {
            (false, false) => r"\A",
            (false, true) => "(?!)",
            (true, false) if has(Flags::FINAL_NEWLINE) => r"(?m:^)(?!\z)",
            (true, false) => "(?m:^)",
            (true, true) => r"(?<=\n)(?!\z)",
        };
    }

    fn line_end(&mut self) {
        let has = |flag| self.flags.contains(flag);
        self.written += match (has(Flags::MULTILINE), has(Flags::NOT_LINE_END)) {
            (false, false) if has(Flags::DOLLAR_AT_END) => r"\z",
            (false, false) => self.end_before_newline(),
            (false, true) => "(?!)",
            (true, false) => "(?m:$)",
            (true, true) => r"(?=\n)",
        };
    }

    fn end_before_newline(&self) -> &'static str {
        if self.flags.contains(Flags::FINAL_NEWLINE) { r"(?=\n?\z)" } else { r"\z" }
    }

    fn word_boundary(&mut self, is_wanted: bool) {
        let word = spelled(&self.shorthand('w').expect("it is one"));
        let (after_word, after_other) = if is_wanted { ('!', '=') } else { ('=', '!') };
        _ = write!(
            self.written,
            "(?:(?<={word})(?{after_word}{word})|(?<!{word})(?{after_other}{word}))"
        );
    }

    fn escape(&mut self) -> Result<Width> {
        if self.rest.starts_with(|it| matches!(it, '1'..='9')) {
            let (digits, rest) = split_digits(self.rest);
            let number = digits.parse().unwrap_or(usize::MAX);
            if number < 10 || number <= self.names.len() || digits.starts_with(['8', '9']) {
                self.rest = rest;
                return self.reference(Some(number));
            }
        }
        let before = self.rest;
        let place = match self.next() {
            Some('A') => r"\A",
            Some('z') => r"\z",
            Some('Z') => self.end_before_newline(),
            Some('G') => r"\G",
            Some('K') => return self.lacking(r"`\K`"),
            Some(letter @ ('b' | 'B')) => {
                self.word_boundary(letter == 'b');
                ""
            }
            Some('g') => return self.numbered_reference(),
            Some('k') => {
                let closer =
                    [("<", '>'), ("{", '}'), ("'", '\'')].into_iter().find(|it| self.take(it.0));
                let Some((_, closer)) = closer else {
                    return self.wrong(r"\k is not followed by a name");
                };
                return self.named_reference(closer);
            }
            other => {
                let class = match other {
                    Some('R') if self.flags.contains(Flags::ONLY_CRLF) => r"(?>\r\n|[\r\n])".into(),
                    Some('R') => {
                        format!(r"(?>\r\n|{})", spelled(&self.shorthand('v').expect("it is one")))
                    }
                    Some('N') if !self.rest.starts_with('{') || braces(self.rest).is_some() => {
                        r"[^\n]".into()
                    }
                    _ => {
                        self.rest = before;
                        spelled(&self.escaped_class()?)
                    }
                };
                self.written += &class;
                return Ok(Width::Something);
            }
        };
        self.written += place;
        Ok(Width::Place)
    }
}

pub fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// The two bounds of a `{2}`, `{2,}` or `{2,3}` that starts a text, and the rest.
fn braces(text: &str) -> Option<(&str, &str, &str)> {
    let (least, rest) = split_digits(text.strip_prefix('{')?);
    let (most, rest) = rest.strip_prefix(',').map_or((least, rest), split_digits);
    Some((least, most, rest.strip_prefix('}').filter(|_| !least.is_empty())?))
}

fn spelled(class: &Class) -> String {
    let code = |character: char| format!(r"\x{{{:X}}}", u32::from(character));
    match class.ranges() {
        [] => NEVER.into(),
        [only] if only.start() == only.end() => code(only.start()),
        ranges => {
            let ranges = ranges.iter().map(|it| code(it.start()) + "-" + &code(it.end()));
            format!("[{}]", ranges.collect::<String>())
        }
    }
}
