//! How characters are stored as bytes, in sources and in streams.

use encoding_rs::{DecoderResult, UTF_8, UTF_16BE, UTF_16LE};
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Octet,
    Ascii,
    Latin1,
    Utf8,
    Utf16Big,
    Utf16Little,
    /// C's `wchar_t`: four bytes for each character, in this machine's order.
    Wide,
}

const NAMES: [(&str, Encoding); 14] = [
    ("octet", Encoding::Octet),
    ("ascii", Encoding::Ascii),
    ("iso_latin_1", Encoding::Latin1),
    ("utf8", Encoding::Utf8),
    ("utf16be", Encoding::Utf16Big),
    ("utf16le", Encoding::Utf16Little),
    ("wchar_t", Encoding::Wide),
    ("unicode_be", Encoding::Utf16Big),
    ("unicode_le", Encoding::Utf16Little),
    ("text", Encoding::Utf8),
    ("ISO-8859-1", Encoding::Latin1),
    ("UTF-8", Encoding::Utf8),
    ("UTF-16BE", Encoding::Utf16Big),
    ("UTF-16LE", Encoding::Utf16Little),
];

impl Encoding {
    pub fn from_name(name: &str) -> Option<Self> {
        NAMES.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    pub fn name(self) -> &'static str {
        NAMES[self as usize].0
    }

    /// The name that people know it by.
    pub fn title(self) -> &'static str {
        self.codec().map_or(self.name(), encoding_rs::Encoding::name)
    }

    /// Nothing where each byte, or each four, is the character of its number.
    fn codec(self) -> Option<&'static encoding_rs::Encoding> {
        match self {
            Encoding::Utf8 => Some(UTF_8),
            Encoding::Utf16Big => Some(UTF_16BE),
            Encoding::Utf16Little => Some(UTF_16LE),
            _ => None,
        }
    }

    /// Whether even an ASCII character takes several bytes.
    pub fn has_long_units(self) -> bool {
        matches!(self, Encoding::Utf16Big | Encoding::Utf16Little | Encoding::Wide)
    }

    /// The encoding that a byte order mark at the start announces, and the mark's length.
    pub fn announced_by(bytes: &[u8]) -> Option<(Encoding, usize)> {
        let (codec, length) = encoding_rs::Encoding::for_bom(bytes)?;
        Some((Encoding::from_name(codec.name())?, length))
    }

    /// The bytes that announce this encoding at the start of a file.
    pub fn byte_order_mark(self) -> Option<&'static [u8]> {
        match self {
            Encoding::Utf8 => Some(b"\xEF\xBB\xBF"),
            Encoding::Utf16Big => Some(b"\xFE\xFF"),
            Encoding::Utf16Little => Some(b"\xFF\xFE"),
            _ => None,
        }
    }

    /// The last character that this encoding can hold.
    pub fn highest(self) -> char {
        match self {
            Encoding::Ascii => '\x7f',
            Encoding::Octet | Encoding::Latin1 => 'ÿ',
            _ => char::MAX,
        }
    }

    /// The bytes of a text, all of which fits.
    #[inline]
    pub fn encode(self, text: &str) -> Cow<'_, [u8]> {
        match self {
            Encoding::Utf8 => text.as_bytes().into(),
            Encoding::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Encoding::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Wide => text.chars().flat_map(|it| u32::from(it).to_ne_bytes()).collect(),
            _ => encoding_rs::mem::encode_latin1_lossy(text),
        }
    }

    /// How many bytes the character that starts `bytes` needs, as far as they show.
    pub fn width(self, bytes: &[u8]) -> usize {
        match (self, bytes) {
            (Encoding::Utf8, [first @ 0xC2..=0xF4, ..]) => first.leading_ones() as usize,
            (Encoding::Utf16Big, [0xD8..=0xDB, ..])
            | (Encoding::Utf16Little, [_, 0xD8..=0xDB, ..]) => 4,
            (Encoding::Utf16Big | Encoding::Utf16Little, _) => 2,
            (Encoding::Wide, _) => 4,
            _ => 1,
        }
    }

    /// The character that starts `bytes`, which are not empty, and its width, if they hold one.
    pub fn first_character(self, bytes: &[u8]) -> Option<(char, usize)> {
        if self == Encoding::Wide {
            return Some((char::from_u32(u32::from_ne_bytes(*bytes.first_chunk()?))?, 4));
        }
        let Some(codec) = self.codec() else { return Some((bytes[0].into(), 1)) };
        let bytes = bytes.get(..self.width(bytes))?;
        let text = codec.decode_without_bom_handling_and_without_replacement(bytes)?;
        Some((text.chars().next()?, bytes.len()))
    }

    /// The text of some bytes. `stray` is given each run of them that is no character.
    pub(crate) fn decode(self, bytes: &[u8], mut stray: impl FnMut(&[u8], &mut String)) -> String {
        if self == Encoding::Wide {
            let mut text = String::new();
            for unit in bytes.chunks(4) {
                match self.first_character(unit) {
                    Some((character, _)) => text.push(character),
                    None => stray(unit, &mut text),
                }
            }
            return text;
        }
        let Some(codec) = self.codec() else {
            return encoding_rs::mem::decode_latin1(bytes).into_owned();
        };
        let mut decoder = codec.new_decoder_without_bom_handling();
        let (mut text, mut done) = (String::with_capacity(bytes.len()), 0);
        let mut block = "\0".repeat(4096);
        loop {
            let (result, read, written) =
                decoder.decode_to_str_without_replacement(&bytes[done..], &mut block, true);
            text.push_str(&block[..written]);
            done += read;
            match result {
                DecoderResult::InputEmpty => return text,
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(length, read_past) => {
                    let end = done - usize::from(read_past);
                    stray(&bytes[end - usize::from(length)..end], &mut text);
                }
            }
        }
    }
}
