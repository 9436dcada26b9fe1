//! A big integer's magnitude in words of 64 bits, lowest first, as the heap holds it. On a 32-bit
//! target dashu's own words are half as wide.

use dashu_int::{UBig, Word};
use std::borrow::Cow;

#[cfg(target_pointer_width = "64")]
#[inline]
pub fn widened(words: &[Word]) -> Cow<'_, [u64]> {
    Cow::Borrowed(words)
}

#[cfg(target_pointer_width = "32")]
pub fn widened(words: &[Word]) -> Cow<'_, [u64]> {
    let join = |pair: &[Word]| pair.iter().rfold(0, |wide, &half| wide << 32 | u64::from(half));
    words.chunks(2).map(join).collect()
}

#[cfg(target_pointer_width = "64")]
#[inline]
pub fn from_wide_words(words: &[u64]) -> UBig {
    UBig::from_words(words)
}

#[cfg(target_pointer_width = "32")]
pub fn from_wide_words(words: &[u64]) -> UBig {
    let halves = words.iter().flat_map(|&wide| [wide as Word, (wide >> 32) as Word]);
    UBig::from_words(&halves.collect::<Vec<_>>())
}
