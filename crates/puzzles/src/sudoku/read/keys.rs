//! The named values beside a puzzle, in a JSON object or in the columns of a table.
//!
//! Sudoku has endless variants, and to pass over the rule of one is to solve another puzzle. So a
//! key is either a rule that is obeyed, or known to be a remark, or an error.

use super::form::NAMES;
use crate::input::BadInput;
use crate::sudoku::shape::{Cage, Options};
use crate::wording::quoted;
use serde_json::Value;

/// A key that ends in one of these words is a remark, as `forum_id` is.
const SUBJECTS: &str = "
    answer author comment copyright creator credit date description difficulty grade hash id idx
    index level licence license link message meta metadata name note origin publisher rank rating
    remark
    score seed setter slug solution source status step tag time timestamp title uid url uuid version";

/// So is a key made of only these words, as `num_clues` is and `sum_clues` is not. With the
/// subjects they cover all that `--json` prints.
const REMARKS: &str = "
    at blank book by category cell clash clue collection complete count created day difficulty
    elapsed empty filled generated generator given guess hardest has hint info is key label language
    missing modified ms n no num number of on page published puzzle second solution solvable solve
    solved solver split sudoku taken technique time unique updated valid year";

/// A key that has one of these words is about the rules, whatever else it says.
const RULES: &str = "
    anti antiking antiknight arrow box cage constraint diagonal jigsaw killer kropki region
    rule sandwich thermo variant windoku";

/// What `variant`, `type` or the like may say of an ordinary Sudoku.
const ORDINARY: [&str; 7] = ["classic", "standard", "normal", "regular", "sudoku", "none", "no"];

/// Whether a table's column of this name is about the rules. Its other columns are passed over.
pub fn names_rule(name: &str) -> bool {
    words(name).iter().any(|word| is_among(word, RULES))
}

fn names_remark(name: &str) -> bool {
    let words = words(name);
    let is_remark = words.last().is_some_and(|last| is_among(last, SUBJECTS))
        || !words.is_empty() && words.iter().all(|word| is_among(word, REMARKS));
    is_remark && !names_rule(name)
}

/// The words of a name such as `createdAt` or `Puzzle ID`, in lower case.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for character in name.chars() {
        spaced.extend((last.is_lowercase() && character.is_uppercase()).then_some(' '));
        spaced.extend(character.to_lowercase());
        last = character;
    }
    let words = spaced.split(|character: char| !character.is_alphabetic());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|known| matches!(word.strip_prefix(known), Some("" | "s" | "es")))
}

/// Adds to `own` the rules that some keys give, under the names of the command's options.
pub fn obey<'a>(
    entries: impl Iterator<Item = (&'a String, &'a Value)>,
    own: &mut Options,
) -> Result<(), BadInput> {
    let mut has_boxes = false;
    for (name, value) in entries.filter(|(_, value)| !value.is_null()) {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let blame = |bad: BadInput| {
            BadInput::new(format!("{} is {}: {}", quoted(name), quoted(&text), bad.message))
        };
        match name.to_lowercase().as_str() {
            "box" => {
                let sides = text.trim_matches(['[', ']']).replace(',', "x");
                (own.boxes, has_boxes) = (Some(sides.parse().map_err(blame)?), true);
            }
            "diagonal" => {
                let bad = || blame(BadInput::new("expected true or false"));
                own.diagonals = value.as_bool().ok_or_else(bad)?;
            }
            "boxes" => return Err(unknown(name)),
            _ if matches!(text.as_str(), "false" | "" | "[]" | "{}") => {}
            "jigsaw" => own.regions = Some(text.parse().map_err(blame)?),
            "killer" | "cages" => own.cages.extend(Cage::parse_all(&text).map_err(blame)?),
            "symbols" => own.symbols = Some(text.parse().map_err(blame)?),
            "size" | "n" | "rows" | "columns" | "cols" | "width" | "height"
                if let Ok(size) = text.split('x').next().unwrap_or_default().parse() =>
            {
                own.size = Some(size);
            }
            name if NAMES.contains(&name) => {}
            _ if ORDINARY.contains(&text.to_lowercase().as_str()) => {}
            _ if names_remark(name) => {}
            _ => return Err(unknown(name)),
        }
    }
    if has_boxes && own.regions.is_some() {
        return Err(BadInput::new("a puzzle has either `box` or `jigsaw`, and this has both"));
    }
    Ok(())
}

fn unknown(name: &str) -> BadInput {
    BadInput::new(format!(
        "{} is not known, and may be a rule. The rules are `box`, `diagonal`, `jigsaw` and \
         `killer`; a remark can go under `metadata`",
        quoted(name)
    ))
}
