//! A regular expression as a program gives it: a pattern, letters after a slash, and options.

use crate::builtins::data::settings;
use crate::builtins::io::{Setting, choose};
use crate::builtins::text::Text;
use crate::machine::prelude::*;

bitflags::bitflags! {
    /// All but the pattern that decides what matches.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct Flags: u32 {
        const ANCHORED = 1;
        const END_ANCHORED = 1 << 1;
        const NOT_LINE_START = 1 << 2;
        const NOT_LINE_END = 1 << 3;
        const NOT_EMPTY = 1 << 4;
        const NOT_EMPTY_AT_START = 1 << 5;
        /// Those above, which a compiled pattern takes at each match.
        const OF_MATCH = (1 << 6) - 1;
        const CASELESS = 1 << 6;
        const MULTILINE = 1 << 7;
        const DOT_ALL = 1 << 8;
        const EXTENDED = 1 << 9;
        const EXTENDED_MORE = 1 << 10;
        const DOLLAR_AT_END = 1 << 11;
        const NO_CAPTURE = 1 << 12;
        const LAZY = 1 << 13;
        const UNICODE_CLASSES = 1 << 14;
        const LITERAL = 1 << 15;
        const EMPTY_CLASS = 1 << 16;
        const WHOLE_WORD = 1 << 17;
        const WHOLE_LINE = 1 << 18;
        const ONLY_CRLF = 1 << 19;
        /// Of the subject. Without one, `^` and `$` need no look-around, which is much quicker.
        const FINAL_NEWLINE = 1 << 20;
    }
}

/// An option, the value that sets a flag, and the flag.
const SWITCHES: [(&str, bool, Flags); 19] = [
    ("anchored", true, Flags::ANCHORED),
    ("endanchored", true, Flags::END_ANCHORED),
    ("bol", false, Flags::NOT_LINE_START),
    ("eol", false, Flags::NOT_LINE_END),
    ("empty", false, Flags::NOT_EMPTY),
    ("empty_atstart", false, Flags::NOT_EMPTY_AT_START),
    ("caseless", true, Flags::CASELESS),
    ("multiline", true, Flags::MULTILINE),
    ("dotall", true, Flags::DOT_ALL),
    ("extended", true, Flags::EXTENDED),
    ("extended_more", true, Flags::EXTENDED_MORE),
    ("dollar_endonly", true, Flags::DOLLAR_AT_END),
    ("auto_capture", false, Flags::NO_CAPTURE),
    ("greedy", false, Flags::LAZY),
    ("ucp", true, Flags::UNICODE_CLASSES),
    ("literal", true, Flags::LITERAL),
    ("allow_empty_class", true, Flags::EMPTY_CLASS),
    ("extra_match_word", true, Flags::WHOLE_WORD),
    ("extra_match_line", true, Flags::WHOLE_LINE),
];

/// Options that would change the meaning, with the value that does so.
const LACKING: [(&str, bool); 10] = [
    ("alt_bsux", true),
    ("alt_circumflex", true),
    ("extra_alt_bsux", true),
    ("extra_bad_escape_is_literal", true),
    ("extra_escaped_cr_is_lf", true),
    ("firstline", true),
    ("match_unset_backref", true),
    ("partial_hard", true),
    ("partial_soft", true),
    ("utf", false),
];

/// What a captured text becomes.
#[derive(Clone, Copy, PartialEq)]
pub enum Capture {
    String,
    Atom,
    Range,
    Term,
}

const CAPTURES: [(&str, Capture); 4] = [
    ("string", Capture::String),
    ("atom", Capture::Atom),
    ("range", Capture::Range),
    ("term", Capture::Term),
];

/// The letters differ between the predicates.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Match,
    Split,
    Replace,
}

pub struct Request {
    pub pattern: Text,
    pub flags: Flags,
    pub capture: Capture,
    /// In characters.
    pub start: usize,
    /// The letter `g` of a replacement, or `n` of a split.
    pub has_own_letter: bool,
    /// The options that cannot be honoured.
    pub lacking: Vec<Setting>,
}

impl Request {
    pub fn new(m: &mut Machine, regex: Cell, options: Cell, purpose: Purpose) -> Result<Request> {
        let (regex, letters) =
            regex.unpack(atoms::SLASH).map_or((regex, None), |[a, b]| (a, Some(b)));
        let compiled = regex.as_compound().and_then(|_| regex.unpack(m.atom("<regex>")));
        let [pattern, own_options] = compiled.unwrap_or([regex, options]);
        let mut request = Request {
            pattern: Text::of_words(m, pattern)?,
            flags: Flags::empty(),
            capture: Capture::String,
            start: 0,
            has_own_letter: false,
            lacking: Vec::new(),
        };
        request.take_options(m, own_options)?;
        if compiled.is_some() {
            let (own, capture) = (std::mem::take(&mut request.flags), request.capture);
            request.start = 0;
            request.take_options(m, options)?;
            let lasting = !Flags::OF_MATCH | Flags::ANCHORED | Flags::END_ANCHORED;
            request.flags = (own & lasting) | (request.flags & Flags::OF_MATCH);
            if purpose == Purpose::Match {
                request.capture = capture;
            }
        }
        if let Some(letters) = letters {
            for letter in Text::of_words(m, letters)?.chars().rev() {
                request.take_letter(letter, purpose)?;
            }
        }
        Ok(request)
    }

    fn take_letter(&mut self, letter: char, purpose: Purpose) -> Result<()> {
        match (letter, purpose) {
            ('i', _) => self.flags |= Flags::CASELESS,
            ('m', _) => self.flags |= Flags::MULTILINE,
            ('x', _) => self.flags |= Flags::EXTENDED,
            ('s', Purpose::Match) => self.flags |= Flags::DOT_ALL,
            ('s', _) => self.capture = Capture::String,
            ('a', _) => self.capture = Capture::Atom,
            ('r', _) => self.capture = Capture::Range,
            ('t', _) => self.capture = Capture::Term,
            ('g', Purpose::Replace) | ('n', Purpose::Split) => self.has_own_letter = true,
            _ => return Err(Error::existence("re_flag", letter.to_string())),
        }
        Ok(())
    }

    fn take_options(&mut self, m: &mut Machine, options: Cell) -> Result<()> {
        for setting in settings(m, options)? {
            let (name, term) = (setting.name.clone(), setting.term);
            let unknown = |_| Error::wrong_type("option", term);
            let is_lacking = match &*name {
                _ if term.unpack::<2>(atoms::EQUAL).is_some() || name == "compat" => {
                    return Err(Error::wrong_type("option", term));
                }
                "newline" | "newline2" => {
                    let kinds =
                        ["lf", "cr", "crlf", "any", "anycrlf", "nul"].map(|it| (it, it != "lf"));
                    choose(m, setting.value, "newline", &kinds).map_err(unknown)?
                }
                _ if let Some(&(_, value)) = LACKING.iter().find(|it| it.0 == name) => {
                    setting.get::<bool>(m)? == value
                }
                other => {
                    match other {
                        "start" => self.start = setting.get(m)?,
                        "capture_type" => {
                            self.capture =
                                setting.choose(m, "capture_type", &CAPTURES).map_err(unknown)?
                        }
                        "bsr" | "bsr2" => {
                            let kinds = [("unicode", false), ("anycrlf", true)];
                            self.flags.set(
                                Flags::ONLY_CRLF,
                                setting.choose(m, "bsr", &kinds).map_err(unknown)?,
                            );
                        }
                        _ if let Some(&(_, value, flag)) =
                            SWITCHES.iter().find(|it| it.0 == name) =>
                        {
                            self.flags.set(flag, setting.get::<bool>(m)? == value)
                        }
                        _ => {}
                    }
                    continue;
                }
            };
            self.lacking.retain(|it| it.name != name);
            self.lacking.extend(is_lacking.then_some(setting));
        }
        Ok(())
    }
}
