//! The named values beside a round's cards, in a JSON object or in the columns of a table.
//!
//! Data sets have all manner of columns, so a key is a remark unless it may be a target or a rule.

use super::{Options, card};
use crate::input::{BadInput, names};
use crate::wording::quoted;

pub const TARGETS: [&str; 2] = ["target", "goal"];

/// A key that has one of these words is about the rules.
const RULES: &str = "
    allow allowed banned concat concatenation constraint countdown exponent factorial forbid
    forbidden fraction mode op operation operator power rule variant";

/// A key that has one of these may be meant as the target.
const AIMS: &str = "aim goal make objective target tgt";

/// Whether a column or a key has a name such as `Goal`, `target_value` or `Target number`.
pub fn is_target(name: &str) -> bool {
    let name = name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
    let rest = TARGETS.iter().find_map(|target| name.strip_prefix(target));
    matches!(rest, Some("" | "s" | "value" | "number" | "num" | "total" | "result"))
}

/// The round's own target, if its keys give one. Those that ask for other rules are refused.
pub fn target<'a>(
    entries: impl Iterator<Item = (&'a str, String)>,
    options: Options,
) -> Result<Option<i64>, BadInput> {
    let mut target = None;
    for (name, text) in entries.filter(|(_, text)| !text.is_empty()) {
        let refuse = |why: &str| {
            Err(BadInput::new(format!("{} is {}, but {why}", quoted(name), quoted(&text))))
        };
        let words = names::words(name);
        let has = |list| words.iter().any(|word| is_like(word, list));
        if is_target(name) {
            let own = card::value(&text)?;
            if *target.get_or_insert(own) != own {
                return refuse("the round has another target too");
            }
        } else if words == ["countdown"] {
            if names::truth(&text) != Some(options.is_countdown) {
                return refuse("only --countdown chooses those rules");
            }
        } else if has(AIMS) && card::value(&text).is_ok() {
            return refuse("a round's target must be named `target`");
        } else if (has(RULES) || words == ["type"] && is_like(&text.to_lowercase(), RULES))
            && !names::is_ordinary(&text)
        {
            return refuse("a round can give only its `numbers` and its `target`");
        }
    }
    Ok(target)
}

/// Whether a word is one of the list's, or a slip of the hand away. Short words have innocent
/// neighbours, as `mode` has `model`, so in those only two letters may have changed places.
fn is_like(word: &str, list: &str) -> bool {
    let is_near = |word: &str, known: &str| match known.len() {
        _ if word.len().abs_diff(known.len()) > 1 => false,
        6.. => strsim::osa_distance(word, known) <= 1,
        4.. => strsim::osa_distance(word, known) == 1 && strsim::levenshtein(word, known) == 2,
        _ => false,
    };
    let singular = word.strip_suffix('s').unwrap_or(word);
    names::is_among(word, list)
        || list.split_whitespace().any(|known| is_near(word, known) || is_near(singular, known))
}
