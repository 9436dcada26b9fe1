//! Positions in a long atom that is not ASCII, so that a loop over them does not scan it each time.

use smol_str::SmolStr;
use std::cell::RefCell;

/// About this many bytes lie between landmarks. A shorter text needs none.
pub const SPACING: usize = 256;
/// How many atoms are remembered, for loops that go through several side by side.
const KEPT: usize = 4;

/// How many characters, and how many bytes, come before a place.
type Landmark = (usize, usize);

thread_local! {
    /// The latest used is last. Holding an atom's text keeps its address from meaning another.
    static RECENT: RefCell<Vec<(SmolStr, Vec<Landmark>)>> = const { RefCell::new(Vec::new()) };
}

/// The last landmark that has at most `characters` before it. The text's end is one.
pub fn before(text: &SmolStr, characters: usize) -> Landmark {
    RECENT.with_borrow_mut(|recent| {
        let known = recent.iter().position(|(it, _)| std::ptr::eq(it.as_str(), text.as_str()));
        let entry = known.map_or_else(|| (text.clone(), landmarks(text)), |at| recent.remove(at));
        let landmark = entry.1[entry.1.partition_point(|it| it.0 <= characters) - 1];
        if recent.len() == KEPT {
            recent.remove(0);
        }
        recent.push(entry);
        landmark
    })
}

fn landmarks(text: &str) -> Vec<Landmark> {
    let next = |&(characters, start): &Landmark| {
        let end = text.ceil_char_boundary(start + SPACING);
        (start < end).then(|| (characters + text[start..end].chars().count(), end))
    };
    std::iter::successors(Some((0, 0)), next).collect()
}
