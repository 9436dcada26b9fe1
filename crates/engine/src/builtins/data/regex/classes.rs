//! The parts of a pattern that match one character: classes in brackets, and escapes.

use super::options::Flags;
use super::translate::{Result, Translator};
use regex_syntax::hir::{self, ClassUnicodeRange, HirKind};

pub type Class = hir::ClassUnicode;

/// A member of a class in brackets. Only a character can be the end of a range.
enum Member {
    Character(char),
    Class(Class),
}

const HORIZONTAL: &str = r"[\t \xA0\x{1680}\x{180E}\x{2000}-\x{200A}\x{202F}\x{205F}\x{3000}]";
const VERTICAL: &str = r"[\n-\r\x85\x{2028}\x{2029}]";

/// The POSIX classes that have a meaning with `ucp(true)`, in the syntax of `regex-syntax`.
const UNICODE: [(&str, &str); 9] = [
    ("alnum", r"[\p{gc=L}\p{gc=N}]"),
    ("alpha", r"\p{gc=L}"),
    ("ascii", "[[:ascii:]]"),
    ("blank", HORIZONTAL),
    ("digit", r"\p{gc=Nd}"),
    ("lower", r"\p{gc=Ll}"),
    ("space", r"[\p{gc=Z}\t-\r\x85\x{180E}]"),
    ("upper", r"\p{gc=Lu}"),
    ("word", r"[\p{gc=L}\p{gc=N}_]"),
];

const POSIX: &str =
    "alnum alpha ascii blank cntrl digit graph lower print punct space upper word xdigit";

fn of(ranges: &[(char, char)]) -> Class {
    Class::new(ranges.iter().map(|&(start, end)| ClassUnicodeRange::new(start, end)))
}

pub fn all_but(ranges: &[(char, char)]) -> Class {
    negated_if(true, of(ranges))
}

fn negated_if(is_negated: bool, mut class: Class) -> Class {
    if is_negated {
        class.negate();
    }
    class
}

/// A class in the syntax of `regex-syntax`, which has the tables of Unicode.
fn parsed(text: &str) -> Option<Class> {
    match regex_syntax::parse(text).ok()?.into_kind() {
        HirKind::Class(hir::Class::Unicode(class)) => Some(class),
        HirKind::Literal(only) => {
            str::from_utf8(&only.0).ok()?.chars().next().map(|it| of(&[(it, it)]))
        }
        _ => None,
    }
}

impl Translator<'_> {
    /// A range, with the other cases if those do not matter. Named classes never get them.
    pub fn cased(&self, start: char, end: char) -> Class {
        let mut class = of(&[(start, end)]);
        if self.flags.contains(Flags::CASELESS) {
            class.case_fold_simple();
        }
        class
    }

    /// The class of `\d` and its kin.
    pub fn shorthand(&self, letter: char) -> Option<Class> {
        let class = match letter.to_ascii_lowercase() {
            'd' => self.posix("digit"),
            's' => self.posix("space"),
            'w' => self.posix("word"),
            'h' => parsed(HORIZONTAL),
            'v' => parsed(VERTICAL),
            _ => None,
        };
        Some(negated_if(letter.is_ascii_uppercase(), class?))
    }

    fn posix(&self, name: &str) -> Option<Class> {
        match name {
            _ if self.flags.contains(Flags::UNICODE_CLASSES) => {
                parsed(UNICODE.iter().find(|it| it.0 == name)?.1)
            }
            "lower" | "upper" if self.flags.contains(Flags::CASELESS) => self.posix("alpha"),
            _ => POSIX
                .split(' ')
                .find(|it| *it == name)
                .and_then(|_| parsed(&format!("[[:{name}:]]"))),
        }
    }

    /// After a `[`: the inside of a `[:name:]`, `[.name.]` or `[=name=]`, with its marks.
    fn posix_ahead(&self) -> Result<Option<&str>> {
        let Some(mark) = self.rest.chars().next().filter(|it| ":.=".contains(*it)) else {
            return Ok(None);
        };
        let inside = self.rest.split_once(']').map_or("", |it| it.0);
        if inside.ends_with('\\') {
            return self.wrong(format!(r"`[{mark}` before `\]` is ambiguous; write `\{mark}`"));
        }
        Ok(Some(inside).filter(|it| it.len() > 1 && it.ends_with(mark)))
    }

    /// After its opening bracket.
    pub fn class(&mut self) -> Result<Class> {
        if self.posix_ahead()?.is_some() {
            return self.wrong("POSIX named classes are supported only within a class");
        }
        self.skip_in_class();
        let is_negated = !self.is_quoting && self.take("^");
        let (mut ranges, mut may_end) = (Vec::new(), self.flags.contains(Flags::EMPTY_CLASS));
        loop {
            self.skip_in_class();
            if std::mem::replace(&mut may_end, true) && !self.is_quoting && self.take("]") {
                return Ok(negated_if(is_negated, Class::new(ranges)));
            }
            let first = self.member()?;
            self.skip_in_class();
            let (before, mut last) = (self.rest, None);
            if !self.is_quoting && self.take("-") {
                self.skip_in_class();
                match self.is_quoting || !self.rest.starts_with(']') {
                    true => last = Some(self.member()?),
                    false => self.rest = before,
                }
            }
            let class = match (first, last) {
                (Member::Class(class), None) => class,
                (Member::Character(only), None) => self.cased(only, only),
                (Member::Character(start), Some(Member::Character(end))) if start <= end => {
                    self.cased(start, end)
                }
                (Member::Character(_), Some(Member::Character(_))) => {
                    return self.wrong("range out of order in character class");
                }
                _ => return self.wrong("invalid range in character class"),
            };
            ranges.extend(class.iter());
        }
    }

    fn skip_in_class(&mut self) {
        let skips_blanks = self.flags.contains(Flags::EXTENDED_MORE);
        while self.take_quote_mark()
            || skips_blanks && !self.is_quoting && (self.take(" ") || self.take("\t"))
        {}
    }

    fn member(&mut self) -> Result<Member> {
        Ok(match self.next() {
            None => return self.wrong("missing terminating ] for character class"),
            Some(character) if self.is_quoting => Member::Character(character),
            Some('\\') => self.escaped()?,
            Some('[') if let Some(inside) = self.posix_ahead()? => {
                let name = inside.trim_matches(':');
                let class = self.posix(name.strip_prefix('^').unwrap_or(name));
                let Some(class) = class else {
                    return self.lacking(&format!("the class `[{inside}]`"));
                };
                let class = negated_if(name.starts_with('^'), class);
                self.until(']')?;
                Member::Class(class)
            }
            Some(character) => Member::Character(character),
        })
    }

    /// After a backslash outside brackets.
    pub fn escaped_class(&mut self) -> Result<Class> {
        Ok(match self.escaped()? {
            Member::Character(only) => self.cased(only, only),
            Member::Class(class) => class,
        })
    }

    fn escaped(&mut self) -> Result<Member> {
        if self.rest.starts_with(|it: char| it.is_digit(8)) {
            return self.code(8, 3);
        }
        Ok(Member::Character(match self.next() {
            None => return self.wrong(r"\ at end of pattern"),
            Some(letter) if let Some(class) = self.shorthand(letter) => {
                return Ok(Member::Class(class));
            }
            Some(letter @ ('p' | 'P')) => return self.property(letter == 'P').map(Member::Class),
            Some('x') if self.take("{") => return self.braced_code(16),
            Some('o') if self.take("{") => return self.braced_code(8),
            Some('N') if self.take("{U+") => return self.braced_code(16),
            Some('x') => return self.code(16, 2),
            Some('c') => match self.next() {
                Some(key @ ' '..='~') => char::from(key.to_ascii_uppercase() as u8 ^ 0x40),
                _ => return self.wrong(r"\c must be followed by a printable ASCII character"),
            },
            Some('a') => '\u{7}',
            Some('b') => '\u{8}',
            Some('e') => '\u{1B}',
            Some('f') => '\u{C}',
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some(letter @ ('X' | 'C')) => return self.lacking(&format!(r"`\{letter}`")),
            Some(letter) if letter.is_ascii_alphabetic() => {
                return self.wrong(r"unrecognized character follows \");
            }
            Some(other) => other,
        }))
    }

    fn code(&mut self, radix: u32, most_digits: usize) -> Result<Member> {
        let count = self.rest.chars().take(most_digits).take_while(|it| it.is_digit(radix)).count();
        let (digits, rest) = self.rest.split_at(count);
        self.rest = rest;
        let code = if count == 0 { Some(0) } else { u32::from_str_radix(digits, radix).ok() };
        code.and_then(char::from_u32).map_or_else(
            || self.wrong("no character has this code"),
            |it| Ok(Member::Character(it)),
        )
    }

    fn braced_code(&mut self, radix: u32) -> Result<Member> {
        let is_empty = self.rest.starts_with('}');
        let character = self.code(radix, usize::MAX)?;
        if !is_empty && self.take("}") {
            Ok(character)
        } else {
            self.wrong("expected digits and `}`")
        }
    }

    /// A general category by its short name, or a script.
    fn property(&mut self, is_negated: bool) -> Result<Class> {
        let written = match self.take("{") {
            true => self.until('}')?.to_owned(),
            false => self.next().map(String::from).unwrap_or_default(),
        };
        let class = match written.strip_prefix('^').unwrap_or(&written) {
            "Any" => Some(all_but(&[])),
            "L&" => parsed(r"\p{gc=LC}"),
            name if name.len() <= 2 && name != "Yi" => parsed(&format!(r"\p{{gc={name}}}")),
            name @ ("Common" | "Inherited") => parsed(&format!(r"\p{{sc={name}}}")),
            name => parsed(&format!(r"[\p{{sc={name}}}\p{{scx={name}}}]")),
        };
        let Some(class) = class else { return self.lacking(&format!("the property `{written}`")) };
        Ok(negated_if(is_negated != written.starts_with('^'), class))
    }
}
