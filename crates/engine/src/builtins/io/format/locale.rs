//! How the current locale writes numbers. Locales themselves are in `library/system/locales.pl`.

use crate::builtins::io::arguments::Words;
use crate::machine::prelude::*;

#[derive(Clone)]
pub struct Locale {
    point: String,
    separator: String,
    /// The sizes of the groups of digits, from the right. The last of them may repeat.
    groups: Vec<usize>,
    repeats: bool,
}

impl Default for Locale {
    fn default() -> Self {
        Locale { point: ".".into(), separator: String::new(), groups: Vec::new(), repeats: false }
    }
}

impl State for Locale {
    fn lasting(&self) -> Option<Box<dyn State + Sync>> {
        Some(Box::new(self.clone()))
    }
}

impl Locale {
    /// A plain numeral, such as `-1234.5`, with this locale's point and groups.
    pub fn spell(&self, numeral: &str) -> String {
        let (sign, rest) = numeral.split_at(usize::from(numeral.starts_with('-')));
        let (mut whole, fraction) =
            rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let repeated = self.groups.last().filter(|_| self.repeats).into_iter().cycle();
        let (mut sizes, mut groups) = (self.groups.iter().chain(repeated), Vec::new());
        while let Some(size) = sizes.next().filter(|size| (1..whole.len()).contains(size)) {
            let (front, group) = whole.split_at(whole.len() - size);
            whole = front;
            groups.push(group);
        }
        groups.push(whole);
        groups.reverse();
        [sign, &groups.join(&self.separator), &fraction.replace('.', &self.point)].concat()
    }

    /// The most bytes that [`Locale::spell`] can make of a numeral.
    pub fn most_bytes(&self, numeral: &str) -> usize {
        numeral.len().saturating_mul(1 + self.separator.len()).saturating_add(self.point.len())
    }
}

#[builtin(name = "$set_numerals")]
fn set_numerals(
    m: &mut Machine,
    point: Words,
    separator: Words,
    groups: Items<usize>,
    repeats: bool,
) -> Outcome {
    *m.states.get_mut() =
        Locale { point: point.0, separator: separator.0, groups: groups.0, repeats };
    Ok(true)
}
