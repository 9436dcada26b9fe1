//! Rounds from text: one on each line, such as `A 5 5 K`, or `25 50 75 100 3 6 = 952`.

use super::{MOST_NUMBERS, Options, Round};
use crate::input::{BadInput, Line, Lines, column, fields, without_comment};
use crate::wording::quoted;
use serde::Deserialize;
use std::collections::VecDeque;
use std::io::Read;

const MOST_TITLES: usize = 8;

/// The closest value to such a target still fits in 64 bits.
const LARGEST: i64 = 999_999_999_999;

/// The rounds of a file, in order. A bad one is an error in its place, and the rest follow.
pub struct Reader<R> {
    lines: Lines<R>,
    options: Options,
    columns: Option<Columns>,
    /// Those that were read in looking for a header.
    first: VecDeque<Result<Round, BadInput>>,
}

/// Where a table's header puts things.
struct Columns {
    numbers: Vec<usize>,
    target: Option<usize>,
}

#[derive(Deserialize)]
struct JsonRound {
    #[serde(alias = "cards")]
    numbers: Vec<i64>,
    target: Option<i64>,
}

impl Round {
    /// Reads numbers or cards, and after any `=` the round's own target; or a JSON object with
    /// `numbers` and perhaps `target`.
    pub fn parse(text: &str, options: Options) -> Result<Self, BadInput> {
        let (numbers, own_target) = if text.trim_start().starts_with('{') {
            let round: JsonRound = serde_json::from_str(text)
                .map_err(|error| BadInput::new(format!("bad JSON: {error}")))?;
            (round.numbers, round.target)
        } else {
            let (hand, target) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b)));
            let is_gap =
                |character: char| character.is_whitespace() || ",;[]\"".contains(character);
            let words = hand.split(is_gap).filter(|word| !word.is_empty());
            let target = target.map(|word| number(word.trim_matches(is_gap))).transpose()?;
            (words.map(number).collect::<Result<_, _>>()?, target)
        };
        let Options { target, is_countdown } = options;
        let target = own_target.or(target).or((!is_countdown).then_some(24)).ok_or_else(|| {
            BadInput::new("Countdown needs a target: give --target N, or `= N` after the numbers")
        })?;
        let least = if is_countdown { 1 } else { -LARGEST };
        if !(1..=MOST_NUMBERS).contains(&numbers.len()) {
            let count = numbers.len();
            return Err(BadInput::new(format!(
                "there are {count} numbers, but a round has 1 to 6"
            )));
        }
        match numbers
            .iter()
            .copied()
            .chain([target])
            .find(|number| !(least..=LARGEST).contains(number))
        {
            Some(number) => {
                Err(BadInput::new(format!("{number} is not from {least} to {LARGEST}")))
            }
            None => Ok(Round { numbers, target, is_countdown }),
        }
    }
}

fn number(word: &str) -> Result<i64, BadInput> {
    Ok(match word {
        "A" | "a" => 1,
        "J" | "j" => 11,
        "Q" | "q" => 12,
        "K" | "k" => 13,
        _ => word.strip_suffix(".0").unwrap_or(word).parse().map_err(|_| {
            let found = quoted(word);
            BadInput::new(format!(
                "{found} is not A, J, Q, K or a whole number of at most 12 digits"
            ))
        })?,
    })
}

impl Columns {
    /// What `text` says as a header, if it is one.
    fn of_header(text: &str) -> Option<Self> {
        let fields = fields(text);
        let target = column(&fields, &["target"]);
        let others = (0..fields.len()).filter(|&at| Some(at) != target && !fields[at].is_empty());
        let others: Vec<usize> = others.collect();
        // As in `card1,card2,card3,card4` or `a,b,c,d`.
        let is_name = |&at: &usize| fields[at].starts_with(char::is_alphabetic);
        let is_series = others.iter().all(is_name)
            && others.iter().filter(|&&at| number(fields[at]).is_err()).count() >= 3;
        match column(&fields, &["numbers", "cards", "hand"]) {
            Some(hand) => Some(Columns { numbers: vec![hand], target }),
            None => (is_series || target.is_some()).then_some(Columns { numbers: others, target }),
        }
    }

    /// A line of the table as [`Round::parse`] reads it.
    fn plain(&self, text: &str) -> Result<String, BadInput> {
        let fields = fields(text);
        let field = |at: usize| fields.get(at).copied().filter(|field| !field.is_empty());
        let needed = |&at: &usize| {
            field(at).ok_or_else(|| BadInput::new(format!("column {} is empty", at + 1)))
        };
        let hand = self.numbers.iter().map(needed).collect::<Result<Vec<_>, _>>()?.join(" ");
        Ok(match self.target.and_then(field) {
            Some(target) => format!("{hand} = {target}"),
            None => hand,
        })
    }
}

impl<R: Read> Reader<R> {
    pub fn new(source: R, options: Options) -> Self {
        let mut reader =
            Reader { lines: Lines::new(source), options, columns: None, first: VecDeque::new() };
        // Lines above a header are titles, so the first few faults wait to see if one comes.
        while reader.first.len() < MOST_TITLES
            && reader.first.iter().all(Result::is_err)
            && let Some(line) = reader.line()
        {
            let round = reader.round(&line);
            if round.is_err()
                && let Some(columns) = Columns::of_header(&line.text)
            {
                return Reader { columns: Some(columns), first: VecDeque::new(), ..reader };
            }
            reader.first.push_back(round);
        }
        reader
    }

    /// The next that has something on it.
    fn line(&mut self) -> Option<Line> {
        self.lines.find_map(|Line { number, text }| {
            let text = without_comment(&text);
            let is_blank = fields(text).iter().all(|field| field.is_empty());
            (!is_blank && !text.starts_with("sep=")).then(|| Line { number, text: text.to_owned() })
        })
    }

    fn round(&self, Line { number, text }: &Line) -> Result<Round, BadInput> {
        let plain = self.columns.as_ref().map_or_else(|| Ok(text.clone()), |it| it.plain(text));
        plain.and_then(|text| Round::parse(&text, self.options)).map_err(|bad| bad.or_at(*number))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Round, BadInput>;

    fn next(&mut self) -> Option<Self::Item> {
        self.first.pop_front().or_else(|| match self.line() {
            Some(line) => Some(self.round(&line)),
            None => self.lines.failure().map(Err),
        })
    }
}
