//! An index stored after each long non-ASCII string, to find the nth character without scanning
//! from the start.
//!
//! After the text come the byte offset of every [`STRIDE`]th character, the number of characters,
//! the number of bytes, and the text's last word again, since a clause index reads a box's two
//! ends. Equal texts have equal indexes, so boxes still compare word by word.

/// A string of at most this many bytes has no index.
pub(super) const SHORT: usize = 256;
const STRIDE: usize = 128;

#[derive(Clone, Copy)]
pub struct StringIndex {
    offsets: &'static [u64],
    pub characters: usize,
    pub(super) bytes: usize,
}

impl StringIndex {
    pub(super) fn words_for(text: &str) -> Vec<u64> {
        let offsets = text.char_indices().step_by(STRIDE).map(|(offset, _)| offset as u64);
        let last = u64::from_le_bytes(*text.as_bytes().last_chunk().expect("the text is long"));
        offsets.chain([text.chars().count() as u64, text.len() as u64, last]).collect()
    }

    /// The index at the end of a box's payload.
    pub(super) fn of(payload: &'static [u64]) -> StringIndex {
        let (rest, &[characters, bytes, _]) = payload.split_last_chunk().expect("it has an index");
        let (characters, bytes) = (characters as usize, bytes as usize);
        StringIndex { offsets: &rest[bytes.div_ceil(8)..], characters, bytes }
    }

    /// How many characters and bytes come before the last indexed place that has at most
    /// `characters` before it.
    pub fn before(&self, characters: usize) -> (usize, usize) {
        let place = (characters / STRIDE).min(self.offsets.len() - 1);
        (place * STRIDE, self.offsets[place] as usize)
    }
}
