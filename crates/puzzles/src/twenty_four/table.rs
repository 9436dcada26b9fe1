//! Which columns of a table hold the cards and the target.

use super::Options;
use super::keys::{self, TARGETS, is_target};
use crate::input::{BadInput, Header, column, without_comment};
use crate::wording::{counted, listed, quoted};

const HANDS: &[&str] = &["numbers", "cards", "hand", "nums", "puzzle", "puzzles"];
const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];
/// A message may name every column.
const MOST_COLUMNS: usize = 1000;

/// Where a table's header puts things.
pub struct Columns {
    /// Empty if the header does not tell.
    numbers: Vec<usize>,
    target: Option<usize>,
    header: Header,
}

impl Columns {
    /// What `text` says as a header, if it may be one.
    pub fn of_header(text: &str) -> Option<Self> {
        let header = Header::new(text);
        let fields = &header.names;
        if fields.len() > MOST_COLUMNS {
            return None;
        }
        let target =
            column(fields, &TARGETS).or_else(|| fields.iter().position(|it| is_target(it)));
        let others = (0..fields.len()).filter(|&at| Some(at) != target && !fields[at].is_empty());
        let others: Vec<usize> = others.collect();
        let are_names = others
            .iter()
            .all(|&at| fields[at].starts_with(|it: char| it.is_alphabetic() || it == '#'));
        let numbers = match column(fields, HANDS) {
            Some(hand) => vec![hand],
            None if others.len() == 1 && target.is_some() => others,
            None if others.len() >= 2 && are_names => series(fields).unwrap_or_default(),
            None => return None,
        };
        Some(Columns { numbers, target, header })
    }

    /// Why the header does not tell where the cards are, if it does not.
    pub fn doubt(&self) -> Option<BadInput> {
        self.numbers.is_empty().then(|| {
            let names = listed(self.header.names.iter().map(|name| quoted(name)), "and");
            BadInput::new(format!(
                "it is unclear which of the columns {names} hold the cards; \
                 name one `cards`, or several `card1`, `card2` and so on"
            ))
        })
    }

    fn is_used(&self, at: usize) -> bool {
        self.numbers.contains(&at) || self.target == Some(at)
    }

    /// Whether the first cell may hold any text, and so may start as a comment does.
    pub fn starts_with_remark(&self) -> bool {
        !self.numbers.is_empty() && !self.is_used(0)
    }

    /// Whether a line that looks like a comment is a row.
    pub fn claims(&self, text: &str, has_round: impl FnOnce() -> bool) -> bool {
        self.starts_with_remark() && self.header.claims(text, has_round)
    }

    /// A line of the table as a round is written.
    pub fn plain(&self, text: &str, options: Options) -> Result<String, BadInput> {
        let is_used = |at| self.is_used(at);
        let (fields, width) = (self.header.fields(text, is_used), self.header.names.len());
        let text = without_comment(text);
        let found = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        match self.doubt() {
            Some(doubt) if (found..=fields.len()).contains(&width) => return Err(doubt),
            // A line of another width shows that those words were no header.
            Some(_) => return Ok(text.to_owned()),
            None if width == 1 => return Ok(text.to_owned()),
            None if found > width => {
                let found = counted(found, "field");
                let message = format!("the line has {found}, but the header has {width}");
                return Err(BadInput::new(message));
            }
            None => {}
        }
        let field =
            |at: usize| fields.get(at).map(|it| without_comment(it)).filter(|it| !it.is_empty());
        let needed = |&at: &usize| {
            field(at).ok_or_else(|| BadInput::new(format!("column {} is empty", at + 1)))
        };
        let hand = self.numbers.iter().map(needed).collect::<Result<Vec<_>, _>>()?.join(" ");
        let others = (0..width).filter(|at| !self.numbers.contains(at));
        let entries =
            others.filter_map(|at| Some((&*self.header.names[at], field(at)?.to_owned())));
        Ok(match keys::target(entries, options)? {
            Some(target) => format!("{hand} = {target}"),
            None => hand,
        })
    }
}

/// The columns whose names count, as `card1,card2`, `a,b,c` or `first,second` do, if one set does.
fn series(names: &[String]) -> Option<Vec<usize>> {
    let ranked = names.iter().enumerate().filter_map(|(at, name)| Some((rank(name)?, at)));
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_unstable();
    let mut sets = ranked.chunk_by(|one, next| one.0.0 == next.0.0).filter(|set| set.len() > 1);
    let set = sets.next().filter(|_| sets.next().is_none())?;
    let counts = set.windows(2).all(|pair| pair[1].0.1 - pair[0].0.1 == 1);
    counts.then(|| set.iter().map(|&(_, at)| at).collect())
}

/// What a name shares with the rest of its series, and its place in that.
fn rank(name: &str) -> Option<(String, usize)> {
    let name = name.to_lowercase();
    let after = |(place, word)| Some((format!("1st{}", name.strip_prefix(word)?), place));
    if let Some(rank) = ORDINALS.into_iter().enumerate().find_map(after) {
        return Some(rank);
    }
    let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
    match name.as_bytes() {
        [letter] | [.., b'_' | b' ', letter] if letter.is_ascii_lowercase() => {
            Some((format!("{}?", &name[..name.len() - 1]), usize::from(*letter)))
        }
        _ => Some((stem.to_owned(), name[stem.len()..].parse().ok()?)),
    }
}
