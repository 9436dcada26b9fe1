//! The parts of a pattern in parentheses, and the references to them.

use super::options::Flags;
use super::translate::{DEEPEST, Result, Translator, Width, split_digits};
use std::fmt::Write;

impl Translator<'_> {
    /// After its opening parenthesis.
    pub fn group(&mut self) -> Result<Width> {
        let outer_flags = self.flags;
        let look = ["?=", "?!", "?<=", "?<!"].into_iter().find(|it| self.take(it));
        let mut name = None;
        let opener = if let Some(look) = look {
            look
        } else if self.take("?>") {
            "?>"
        } else if self.take("?P=") {
            return self.named_reference(')');
        } else if let Some((_, closer)) =
            [("?<", '>'), ("?P<", '>'), ("?'", '\'')].into_iter().find(|it| self.take(it.0))
        {
            name = Some(self.new_name(closer)?);
            ""
        } else if self.take("?") {
            if !self.inline_flags()? {
                return Ok(Width::Place);
            }
            "?:"
        } else if self.rest.starts_with('*') {
            return self.lacking("verbs such as `(*SKIP)`");
        } else if self.flags.contains(Flags::NO_CAPTURE) {
            "?:"
        } else {
            ""
        };
        if self.open.len() == DEEPEST {
            return self.wrong(format!("parentheses are nested more than {DEEPEST} deep"));
        }
        self.names.extend(opener.is_empty().then_some(name));
        self.open.push(if opener.is_empty() { self.names.len() } else { 0 });
        // PCRE2 never goes back into a look-around for other captures.
        self.written.extend(look.map(|_| "(?>"));
        _ = write!(self.written, "({opener}");
        let width = self.alternatives()?;
        if !self.take(")") {
            return self.wrong("missing closing parenthesis");
        }
        self.written += if look.is_some() { "))" } else { ")" };
        self.open.pop();
        self.flags = outer_flags;
        Ok(if look.is_some() { Width::MaybeNothing } else { width })
    }

    fn new_name(&mut self, closer: char) -> Result<String> {
        let name = self.until(closer)?;
        if !name.starts_with(|it: char| !it.is_numeric())
            || !name.chars().all(|it| it.is_alphanumeric() || it == '_')
        {
            return self.wrong("a group's name has letters, digits and `_`, and no digit first");
        } else if self.names.iter().flatten().any(|it| it == name) {
            return self.wrong("two named subpatterns have the same name");
        }
        Ok(name.into())
    }

    /// Reads the rest of `(?i)` or `(?i:`, and says whether it is the second.
    fn inline_flags(&mut self) -> Result<bool> {
        let spacing = Flags::EXTENDED | Flags::EXTENDED_MORE;
        if self.take("^") {
            self.flags -=
                Flags::CASELESS | Flags::MULTILINE | Flags::NO_CAPTURE | Flags::DOT_ALL | spacing;
        }
        let mut is_on = true;
        loop {
            let flag = match self.next() {
                Some(end @ (')' | ':')) => return Ok(end == ':'),
                Some('-') if is_on => {
                    is_on = false;
                    continue;
                }
                Some('i') => Flags::CASELESS,
                Some('m') => Flags::MULTILINE,
                Some('n') => Flags::NO_CAPTURE,
                Some('s') => Flags::DOT_ALL,
                Some('U') => Flags::LAZY,
                Some('x') => {
                    self.flags -= spacing;
                    if self.take("x") { spacing } else { Flags::EXTENDED }
                }
                Some('R' | 'P' | '&' | '+' | '0'..='9') => return self.lacking("recursion"),
                Some('(') => return self.lacking("conditions"),
                Some(other @ ('|' | 'C' | 'J' | '*')) => {
                    return self.lacking(&format!("`(?{other}`"));
                }
                _ => return self.wrong("unrecognized character after (? or (?-"),
            };
            self.flags.set(flag, is_on);
        }
    }

    /// After `\g`.
    pub fn numbered_reference(&mut self) -> Result<Width> {
        if self.rest.starts_with(['<', '\'']) {
            return self.lacking("recursion");
        }
        let is_braced = self.take("{");
        let is_relative = self.take("-");
        let (digits, rest) = split_digits(self.rest);
        if digits.is_empty() && is_braced && !is_relative {
            return self.named_reference('}');
        }
        self.rest = rest;
        let number = digits.parse().ok().filter(|_| !is_braced || self.take("}"));
        let counted_back = |back| (self.names.len() + 1).checked_sub(back);
        self.reference(if is_relative { number.and_then(counted_back) } else { number })
    }

    pub fn named_reference(&mut self, closer: char) -> Result<Width> {
        let name = self.until(closer)?;
        self.reference(
            self.names.iter().position(|it| it.as_deref() == Some(name)).map(|it| it + 1),
        )
    }

    pub fn reference(&mut self, number: Option<usize>) -> Result<Width> {
        let has_ended = |it: &usize| (1..=self.names.len()).contains(it) && !self.open.contains(it);
        let Some(number) = number.filter(has_ended) else {
            return self.wrong("reference to a group that has not ended before it");
        };
        let flag = if self.flags.contains(Flags::CASELESS) { "i" } else { "" };
        _ = write!(self.written, r"(?{flag}:\{number})");
        Ok(Width::MaybeNothing)
    }
}
