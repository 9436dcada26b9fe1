//! Numbers in all their notations: `1_000`, `0xff`, `16'ff`, `0'c`, `1r3`, `1.5e3` and `1.0Inf`.

use knave_number::{IBig, Number, RBig, UBig};

use super::error::SyntaxError;
use super::quoted;
use crate::characters::{is_alphanumeric, is_digit};
use crate::source::Span;

/// The number that is the whole of `text`, perhaps after a sign. No layout is allowed around it.
pub fn parse_number(text: &str) -> Result<Number, SyntaxError> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let mut offset = 0;
    if unsigned.starts_with(is_digit) {
        let number = scan(text, &mut offset, true)?;
        if offset == text.len() {
            return Ok(number);
        }
    }
    Err(SyntaxError::new("illegal_number", Span::new(offset, text.len()), "this is not a number"))
}

/// Reads the number at `offset`, where there is a digit, or a sign and a digit.
pub(super) fn scan(text: &str, offset: &mut usize, escapes: bool) -> Result<Number, SyntaxError> {
    let mut scanner = Scanner { text, start: *offset, offset: *offset, escapes };
    let sign = scanner.byte(0);
    scanner.offset += usize::from(matches!(sign, b'-' | b'+'));
    if !scanner.byte(0).is_ascii() {
        return scan_other_script(text, offset, scanner.offset);
    }
    let result = scanner.unsigned();
    *offset = scanner.offset;
    Ok(match result? {
        number if sign != b'-' => number,
        Number::Int(value) => Number::Int(-value),
        Number::Big(value) => (-value).into(),
        Number::Rational(value) => Number::Rational(-value),
        Number::Float(value) => Number::Float(-value),
    })
}

/// Reads a number whose first digit, at `first`, is not ASCII. All its digits are of one script.
#[cold]
fn scan_other_script(text: &str, offset: &mut usize, first: usize) -> Result<Number, SyntaxError> {
    // Unicode has each script's digits in order, in runs of ten that may adjoin.
    let digit = text[first..].chars().next().map_or(0, u32::from);
    let before = (0..digit).rev().take_while(|&it| char::from_u32(it).is_some_and(is_digit));
    let zero = digit - before.count() as u32 % 10;
    // There is room for both signs, a point and an exponent's letter.
    let mut marks = 0..4;
    let as_ascii = |next: char| match char::from_digit(u32::from(next).wrapping_sub(zero), 10) {
        None if "+-.eEr".contains(next) => marks.next().map(|_| next),
        digit => digit,
    };
    let (start, mut length) = (*offset, 0);
    let result =
        scan(&text[start..].chars().map_while(as_ascii).collect::<String>(), &mut length, false);
    *offset += text[start..].chars().take(length).map(char::len_utf8).sum::<usize>();
    result.map_err(|error| SyntaxError::new(error.name, Span::new(start, *offset), &*error.message))
}

struct Scanner<'a> {
    text: &'a str,
    start: usize,
    offset: usize,
    escapes: bool,
}

impl Scanner<'_> {
    fn unsigned(&mut self) -> Result<Number, SyntaxError> {
        match (self.byte(0), self.byte(1)) {
            (b'0', b'\'') => return self.character_code(),
            (b'0', b'x') => return self.prefixed(16),
            (b'0', b'o') => return self.prefixed(8),
            (b'0', b'b') => return self.prefixed(2),
            _ => {}
        }
        let from = self.offset;
        let whole = self.integer(10);
        let ungrouped = || self.text[from..self.offset].bytes().all(|byte| byte.is_ascii_digit());
        match (self.byte(0), &whole) {
            (b'\'', &Number::Int(radix @ 2..=36)) if self.is_digit(1, radix as u32) => {
                self.offset += 1;
                Ok(self.integer(radix as u32))
            }
            (b'r', _) if self.is_digit(1, 10) => self.rational(from),
            (b'.', _) if self.is_digit(1, 10) => match ungrouped() {
                true => self.float(from),
                false => Err(self.illegal("a float's digits cannot be split into groups")),
            },
            (b'e' | b'E', _) if self.exponent_marker() > 0 && ungrouped() => self.float(from),
            _ => Ok(whole),
        }
    }

    fn prefixed(&mut self, radix: u32) -> Result<Number, SyntaxError> {
        self.offset += 2;
        if !self.is_digit(0, radix) {
            return Err(self.illegal(&format!("a digit in base {radix} must follow this")));
        }
        Ok(self.integer(radix))
    }

    /// Digits, in groups that are joined by `_` and any layout, or by one space.
    fn integer(&mut self, radix: u32) -> Number {
        let from = self.offset;
        let mut small = Some(0_i64);
        loop {
            while let Some(digit) = char::from(self.byte(0)).to_digit(radix) {
                small =
                    small.and_then(|sum| sum.checked_mul(radix.into())?.checked_add(digit.into()));
                self.offset += 1;
            }
            let gap = match self.byte(0) {
                b'_' => (1..).find(|&ahead| !self.byte(ahead).is_ascii_whitespace()).unwrap_or(1),
                b' ' if self.is_digit(1, 10) => 1,
                _ => break,
            };
            if !self.is_digit(gap, radix) {
                break;
            }
            self.offset += gap;
        }
        small.map_or_else(|| IBig::from(self.magnitude(from, radix)).into(), Number::Int)
    }

    /// The value of the digits scanned since `from`.
    fn magnitude(&self, from: usize, radix: u32) -> UBig {
        let digits = self.text[from..self.offset].replace(|next: char| !next.is_digit(radix), "");
        UBig::from_str_radix(&digits, radix).expect("only digits are left")
    }

    fn rational(&mut self, from: usize) -> Result<Number, SyntaxError> {
        let numerator = self.magnitude(from, 10);
        self.offset += 1;
        let from = self.offset;
        if self.integer(10) == Number::Int(0) {
            return Err(self.illegal("a rational's denominator cannot be zero"));
        }
        Ok(RBig::from_parts(numerator.into(), self.magnitude(from, 10)).into())
    }

    fn float(&mut self, from: usize) -> Result<Number, SyntaxError> {
        if self.byte(0) == b'.' {
            self.skip_digits_after(1);
            if self.take_word("Inf") {
                return Ok(Number::Float(f64::INFINITY));
            } else if self.take_word("NaN") {
                return Ok(Number::Float(f64::NAN));
            }
        }
        if let marker @ 1.. = self.exponent_marker() {
            self.skip_digits_after(marker);
        }
        match self.text[from..self.offset].parse() {
            Ok(value) if f64::is_finite(value) => Ok(Number::Float(value)),
            _ => Err(SyntaxError::new(
                "float_overflow",
                self.span(),
                "this is too large for a float",
            )),
        }
    }

    /// The length of the `e` or `e-` that is next, or 0 if no digit follows it.
    fn exponent_marker(&self) -> usize {
        let length = 1 + usize::from(matches!(self.byte(1), b'+' | b'-'));
        if matches!(self.byte(0), b'e' | b'E') && self.is_digit(length, 10) { length } else { 0 }
    }

    fn character_code(&mut self) -> Result<Number, SyntaxError> {
        self.offset += 2;
        let mut character = self.text[self.offset..].chars().next();
        self.offset += character.map_or(0, char::len_utf8);
        if character == Some('\\') && self.escapes {
            character = quoted::escape(self.text, &mut self.offset)
                .map_err(|error| self.illegal(&error.message))?;
        } else if character == Some('\'') && self.byte(0) == b'\'' {
            self.offset += 1;
        }
        let character = character.ok_or_else(|| self.illegal("a character must follow `0'`"))?;
        Ok(Number::Int(character as i64))
    }

    fn take_word(&mut self, word: &str) -> bool {
        let after = self.text[self.offset..].strip_prefix(word);
        let found = after.is_some_and(|after| !after.starts_with(is_alphanumeric));
        self.offset += if found { word.len() } else { 0 };
        found
    }

    fn skip_digits_after(&mut self, marker: usize) {
        self.offset += marker;
        while self.is_digit(0, 10) {
            self.offset += 1;
        }
    }

    /// The byte that is `ahead` of the offset, or 0 past the end.
    #[inline]
    fn byte(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.offset + ahead).copied().unwrap_or(0)
    }

    #[inline]
    fn is_digit(&self, ahead: usize, radix: u32) -> bool {
        char::from(self.byte(ahead)).is_digit(radix)
    }

    fn span(&self) -> Span {
        Span::new(self.start, self.offset)
    }

    fn illegal(&self, message: &str) -> SyntaxError {
        SyntaxError::new("illegal_number", self.span(), message)
    }
}
