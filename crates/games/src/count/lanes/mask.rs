//! A set of lanes, each of which holds one state.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Range};

const WORDS: usize = 32;
pub const LANES: usize = WORDS * 64;

#[derive(Clone, Copy)]
pub struct Mask([u64; WORDS]);

impl Mask {
    pub const NONE: Mask = Mask([0; WORDS]);

    pub fn first(lanes: usize) -> Mask {
        let mut mask = Mask::NONE;
        mask.fill(0..lanes);
        mask
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn without(&self, other: &Mask) -> Mask {
        Mask(from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub fn insert(&mut self, lane: usize) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    pub fn fill(&mut self, Range { mut start, end }: Range<usize>) {
        while start < end {
            let length = (end - start).min(64 - start % 64);
            self.0[start / 64] |= u64::MAX >> (64 - length) << (start % 64);
            start += length;
        }
    }

    /// Stretches of lanes that are in the set, in order. None crosses from one word to the next.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        self.0.iter().enumerate().flat_map(|(index, &(mut word))| {
            std::iter::from_fn(move || {
                let start = (word != 0).then(|| word.trailing_zeros())?;
                let end = start + (word >> start).trailing_ones();
                word &= u64::MAX.unbounded_shl(end);
                Some(index * 64 + start as usize..index * 64 + end as usize)
            })
        })
    }
}

impl BitAnd for &Mask {
    type Output = Mask;

    fn bitand(self, other: &Mask) -> Mask {
        Mask(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for &Mask {
    type Output = Mask;

    fn bitor(self, other: &Mask) -> Mask {
        Mask(from_fn(|word| self.0[word] | other.0[word]))
    }
}
