//! Seeded inputs that need no libFuzzer.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Enough random bytes for a whole generated program.
pub fn noise(seed: u64) -> Vec<u8> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..2048).map(|_| random.random()).collect()
}

/// The entries of a dictionary in libFuzzer's format.
pub fn dictionary(text: &str) -> Vec<Vec<u8>> {
    let unescaped = |entry: &str| {
        let (mut bytes, mut rest) = (Vec::new(), entry.as_bytes());
        loop {
            let (byte, length) = match rest {
                [] => return bytes,
                [b'\\', b'x', ..] => {
                    let digits = String::from_utf8_lossy(&rest[2..4]);
                    (u8::from_str_radix(&digits, 16).expect("`\\x` has two digits"), 4)
                }
                [b'\\', byte, ..] => (*byte, 2),
                [byte, ..] => (*byte, 1),
            };
            bytes.push(byte);
            rest = &rest[length..];
        }
    };
    text.lines()
        .filter_map(|line| line.strip_prefix('"')?.strip_suffix('"'))
        .map(unescaped)
        .collect()
}

/// `input` with a few of its words or marks dropped, repeated, moved, or changed for `entries`.
pub fn mutated(input: &[u8], entries: &[Vec<u8>], seed: u64) -> Vec<u8> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let is_word = |one: &u8, next: &u8| one.is_ascii_alphabetic() && next.is_ascii_alphabetic();
    let mut tokens: Vec<&[u8]> = input.chunk_by(is_word).collect();
    for _ in 0..random.random_range(1..=3) {
        let start = random.random_range(0..=tokens.len());
        let end = tokens.len().min(start + random.random_range(1..=16));
        let place = random.random_range(0..=tokens.len());
        let entry = entries.choose(&mut random).map_or(&[][..], Vec::as_slice);
        let (replaced, new) = match random.random_range(0..6) {
            0 => (start..end, Vec::new()),
            1 => (start..start, tokens[start..end].to_vec()),
            2 => (place..place, tokens[start..end].to_vec()),
            3 => (start..start, vec![entry]),
            4 => (start..start, vec![b" ", entry, b" "]),
            _ => (start..end.min(start + 1), vec![entry]),
        };
        tokens.splice(replaced, new);
    }
    tokens.concat()
}
