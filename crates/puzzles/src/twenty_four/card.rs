//! One number or card.

use crate::input::{BadInput, whole_number};
use crate::wording::quoted;

/// The value of a word such as `7`, `Q` or `10H`.
pub fn value(word: &str) -> Result<i64, BadInput> {
    const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
    let rank = word.strip_suffix(|suit| "CDHScdhs♣♦♥♠".contains(suit)).unwrap_or(word);
    let card = (1..).zip(RANKS).find(|(_, name)| name.eq_ignore_ascii_case(rank));
    card.map(|(value, _)| value).or_else(|| whole_number(word)).ok_or_else(|| {
        let found = quoted(word);
        BadInput::new(format!("{found} is not A, J, Q, K or a whole number of at most 12 digits"))
    })
}
