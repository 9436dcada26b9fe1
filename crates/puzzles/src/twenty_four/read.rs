//! Rounds from text: one on each line, such as `A 5 5 K`, or `25 50 75 100 3 6 = 952`.

use super::table::Columns;
use super::{MOST_NUMBERS, Options, Round, card, json};
use crate::input::{BadInput, Line, MOST_BYTES, Records, too_long, without_comment};
use crate::wording::quoted;
use std::collections::VecDeque;
use std::io::Read;

const MOST_TITLES: usize = 8;

/// The closest value to such a target still fits in 64 bits.
const LARGEST: i64 = 999_999_999_999;

/// The rounds of a file, in order. A bad one is an error in its place, and the rest follow.
pub struct Reader<R> {
    records: Records<R>,
    options: Options,
    columns: Option<Columns>,
    /// Whether it is too late for a header.
    has_begun: bool,
    /// Those that were read in looking for a header.
    first: VecDeque<Result<Round, BadInput>>,
}

impl Round {
    /// Reads numbers or cards, and after any `=` the round's own target; or a JSON object with
    /// `numbers` and perhaps `target`.
    pub fn parse(text: &str, options: Options) -> Result<Self, BadInput> {
        let (numbers, own_target) = if text.trim_start().starts_with('{') {
            json::parts(&json::parse(text, 1).map_err(|bad| BadInput::new(bad.message))?, options)?
        } else {
            let (hand, target) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b)));
            check_grouping(hand)?;
            let target = target.map(|word| card::value(word.trim_matches(is_gap))).transpose()?;
            (words(hand).map(card::value).collect::<Result<_, _>>()?, target)
        };
        Round::checked(numbers, own_target, options)
    }

    fn checked(
        numbers: Vec<i64>,
        own_target: Option<i64>,
        options: Options,
    ) -> Result<Self, BadInput> {
        let Options { target, is_countdown } = options;
        let target = own_target.or(target).or((!is_countdown).then_some(24)).ok_or_else(|| {
            BadInput::new("Countdown needs a target: give --target N, or `= N` after the numbers")
        })?;
        let least = if is_countdown { 1 } else { -LARGEST };
        if !(1..=MOST_NUMBERS).contains(&numbers.len()) {
            let count = numbers.len();
            return Err(BadInput::new(format!(
                "there are {count} numbers, but a round has 1 to {MOST_NUMBERS}"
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

fn is_gap(character: char) -> bool {
    character.is_whitespace() || ",;[]\"".contains(character)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// Brackets and commas are only gaps, so a hand in which they may mean more is refused.
fn check_grouping(hand: &str) -> Result<(), BadInput> {
    if hand.matches('[').count() > 1 {
        let found = quoted(hand.trim());
        return Err(BadInput::new(format!("{found} has several lists; put one round on a line")));
    }
    let is_spaced = hand.split_whitespace().count() > 1;
    let has_thousands = |word: &&str| {
        let groups = || word.trim_matches(is_gap).split(',').skip(1);
        groups().any(|group| group.len() == 3 && group.starts_with('0'))
            || is_spaced && groups().count() > 0 && groups().all(|group| group.len() == 3)
    };
    hand.split_whitespace().find(has_thousands).map_or(Ok(()), |word| {
        let found = quoted(word);
        Err(BadInput::new(format!("{found} could be one number or several; leave out the comma")))
    })
}

/// Whether a line is mostly numbers and cards, so that it is a round even if a bad one.
fn resembles_round(text: &str) -> bool {
    let numbers = words(text).filter(|word| card::value(word).is_ok()).count();
    text.trim_start().starts_with('{') || numbers * 2 > words(text).count()
}

impl<R: Read> Reader<R> {
    pub fn new(source: R, options: Options) -> Self {
        let mut reader = Reader {
            records: Records::new(source),
            options,
            columns: None,
            has_begun: false,
            first: VecDeque::new(),
        };
        // Lines above a header are titles, so the first few faults wait to see if one comes.
        let mut bad_rounds = VecDeque::new();
        while reader.first.len() < MOST_TITLES
            && reader.first.iter().all(Result::is_err)
            && let Some(line) = reader.line()
        {
            if reader.first.is_empty() && json::opens_document(&line.text) {
                reader.first = reader.document(line).unwrap_or_else(|bad| [Err(bad)].into());
                break;
            }
            let mut round = reader.round(&line);
            let text = without_comment(&line.text);
            if round.is_err() && resembles_round(text) {
                bad_rounds.push_back(round.clone());
            } else if round.is_err()
                && let Some(columns) = Columns::of_header(&line.text)
            {
                let Some(doubt) = columns.doubt() else {
                    return Reader { columns: Some(columns), first: bad_rounds, ..reader };
                };
                round = Err(doubt.or_at(line.number));
                reader.columns = Some(columns);
            }
            reader.first.push_back(round);
        }
        Reader { has_begun: true, ..reader }
    }

    /// The rounds of a file that is one JSON value, which starts with `first`.
    fn document(&mut self, first: Line) -> Result<VecDeque<Result<Round, BadInput>>, BadInput> {
        let Line { number, mut text } = first;
        for line in &mut self.records.lines {
            text.extend(["\n", &line.text]);
            if text.len() > MOST_BYTES {
                break;
            }
        }
        if text.len() > MOST_BYTES {
            self.records.lines.stop(BadInput::at(number, too_long("the JSON that starts here")));
            return Ok(VecDeque::new());
        }
        let whole = json::parse(&text, number)
            .map_err(|bad| self.records.lines.explained(bad, u64::MAX))?;
        let round = |(place, value): (usize, _)| {
            json::parts(value, self.options)
                .and_then(|(numbers, target)| Round::checked(numbers, target, self.options))
                .map_err(|bad| BadInput::new(format!("round {place}: {}", bad.message)))
        };
        Ok((1..).zip(json::rounds(&whole)).map(round).collect())
    }

    /// The next that has something on it.
    fn line(&mut self) -> Option<Line> {
        loop {
            let line = self.records.next()?;
            let text = without_comment(&line.text);
            let is_blank = text.chars().all(|it| it.is_whitespace() || ",;\"'".contains(it));
            let is_comment = is_blank && text != line.text || text.starts_with("//");
            if !is_blank && !is_comment || is_comment && self.is_of_table(&line) {
                return Some(line);
            }
        }
    }

    /// Whether what looks like a comment is a row of the table, or the header that is still to come.
    fn is_of_table(&self, line: &Line) -> bool {
        match &self.columns {
            Some(columns) => columns.claims(&line.text, || self.round(line).is_ok()),
            None if self.has_begun || !line.text.starts_with('#') => false,
            None => Columns::of_header(&line.text).is_some_and(|it| it.starts_with_remark()),
        }
    }

    fn round(&self, Line { number, text }: &Line) -> Result<Round, BadInput> {
        let plain = match &self.columns {
            Some(columns) => columns.plain(text, self.options),
            None => Ok(without_comment(text).to_owned()),
        };
        plain.and_then(|text| Round::parse(&text, self.options)).map_err(|bad| {
            self.records.lines.explained(bad.or_at(*number), number + text.lines().count() as u64)
        })
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Round, BadInput>;

    fn next(&mut self) -> Option<Self::Item> {
        self.first.pop_front().or_else(|| match self.line() {
            Some(line) => Some(self.round(&line)),
            None => self.records.lines.failure().map(Err),
        })
    }
}
