//! How characters are stored as bytes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Octet,
    Ascii,
    Latin1,
    Utf8,
    Utf16Big,
    Utf16Little,
}

const NAMES: [(&str, Encoding); 9] = [
    ("octet", Encoding::Octet),
    ("ascii", Encoding::Ascii),
    ("iso_latin_1", Encoding::Latin1),
    ("utf8", Encoding::Utf8),
    ("utf16be", Encoding::Utf16Big),
    ("utf16le", Encoding::Utf16Little),
    ("unicode_be", Encoding::Utf16Big),
    ("unicode_le", Encoding::Utf16Little),
    ("text", Encoding::Utf8),
];

impl Encoding {
    pub fn from_name(name: &str) -> Option<Self> {
        NAMES.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    pub fn name(self) -> &'static str {
        NAMES[self as usize].0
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

    /// The first character that this encoding cannot hold.
    pub fn first_unfit(self, text: &str) -> Option<char> {
        let highest = match self {
            Encoding::Ascii => '\x7f',
            Encoding::Octet | Encoding::Latin1 => 'ÿ',
            _ => return None,
        };
        text.chars().find(|&character| character > highest)
    }

    /// Appends text, all of which fits.
    pub fn encode(self, text: &str, bytes: &mut Vec<u8>) {
        match self {
            Encoding::Utf8 => bytes.extend_from_slice(text.as_bytes()),
            Encoding::Utf16Big => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            Encoding::Utf16Little => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            _ => bytes.extend(text.chars().map(|character| character as u8)),
        }
    }

    /// How many bytes the character that starts `bytes` needs, as far as they show.
    pub fn width(self, bytes: &[u8]) -> usize {
        match (self, bytes) {
            (Encoding::Utf8, [first @ 0xC2..=0xF4, ..]) => first.leading_ones() as usize,
            (Encoding::Utf16Big, [0xD8..=0xDB, ..])
            | (Encoding::Utf16Little, [_, 0xD8..=0xDB, ..]) => 4,
            (Encoding::Utf16Big | Encoding::Utf16Little, _) => 2,
            _ => 1,
        }
    }

    /// The character that starts `bytes`, which are not empty, and its width. As in source files,
    /// a byte that is not UTF-8 is taken as Latin-1.
    pub fn decode(self, bytes: &[u8]) -> (char, usize) {
        let bytes = &bytes[..self.width(bytes).min(bytes.len())];
        let unit = match self {
            Encoding::Utf16Big => u16::from_be_bytes,
            Encoding::Utf16Little => u16::from_le_bytes,
            _ => {
                let decoded = str::from_utf8(bytes).ok().and_then(|text| text.chars().next());
                return decoded.map_or((bytes[0].into(), 1), |character| (character, bytes.len()));
            }
        };
        match char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit)).next() {
            Some(Ok(character)) => (character, bytes.len()),
            _ => (char::REPLACEMENT_CHARACTER, bytes.len().min(2)),
        }
    }
}
