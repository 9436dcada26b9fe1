//! Seats, players and first moves are all compared in one way: by their wins and their scores.

use super::statistics::{Estimate, Mean, Share, range};
use crate::bout::Summary;
use crate::rules::Side;

#[derive(Debug, PartialEq)]
pub struct Contest {
    pub games: usize,
    pub entries: Vec<Entry>,
    /// Between the entries that won most and least often. Each needs two entries.
    pub by_wins: Option<Gap>,
    pub by_score: Option<Gap>,
}

#[derive(Debug, PartialEq)]
pub struct Entry {
    pub name: String,
    /// The games that it had a part in.
    pub games: usize,
    pub wins: Share,
    /// The rate for one seat, which is lower if it holds several.
    pub wins_by_seat: f64,
    /// Over the games that were played to the end, if any was.
    pub mean_score: Option<Estimate>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    /// An index into the entries, as is `trailer`.
    pub leader: usize,
    pub trailer: usize,
    pub size: Estimate,
    /// Whether luck would explain it less than one time in twenty.
    pub is_clear: bool,
}

/// What stands for an entry in each of its games: the game's number, and the sides that it held.
pub type Parts<'a> = Vec<(usize, Vec<&'a Side>)>;

/// A number for each of some games, after the game's number.
type Column = Vec<(usize, f64)>;

impl Contest {
    /// `span` is the range of the game's scores, as far as that is known.
    pub(super) fn new(
        games: &[Summary],
        span: (f64, f64),
        entrants: Vec<(String, Parts)>,
    ) -> Contest {
        // A player with two seats has two chances to win, so all is reckoned for one seat.
        let columns = |measure: fn(&Summary, &Side) -> Option<f64>| -> Vec<Column> {
            let for_a_seat = |(game, sides): &(usize, Vec<&Side>)| {
                let total: Option<f64> = sides.iter().map(|it| measure(&games[*game], it)).sum();
                Some((*game, total? / sides.len() as f64))
            };
            entrants
                .iter()
                .map(|(_, parts)| parts.iter().filter_map(for_a_seat).collect())
                .collect()
        };
        let wins = columns(|game, side| Some(f64::from(u8::from(game.is_won_by(side)))));
        let scores = columns(Summary::score);
        // A side that an ending leaves out scores 0, which may be outside the range.
        let span = range(
            [span.0, span.1]
                .into_iter()
                .filter(|it| it.is_finite())
                .chain(scores.iter().flatten().map(|it| it.1)),
        );
        let entry = |(index, (name, parts)): (usize, (String, Parts))| Entry {
            name,
            games: parts.len(),
            wins: Share::new(wins[index].iter().filter(|it| it.1 > 0.0).count(), parts.len()),
            wins_by_seat: mean(&wins[index], (0.0, 1.0)).map_or(0.0, |it| it.value),
            mean_score: mean(&scores[index], span).map(Mean::estimate),
        };
        Contest {
            games: games.len(),
            entries: entrants.into_iter().enumerate().map(entry).collect(),
            by_wins: widest_gap(&wins, (0.0, 1.0)),
            by_score: widest_gap(&scores, span),
        }
    }

    /// From the highest mean score to the lowest.
    pub fn ranked(&self) -> Vec<&Entry> {
        let score = |entry: &Entry| entry.mean_score.map_or(f64::NEG_INFINITY, |it| it.value);
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_by(|left, right| score(right).total_cmp(&score(left)));
        entries
    }
}

fn mean(column: &Column, span: (f64, f64)) -> Option<Mean> {
    Mean::of(column.iter().map(|it| it.1), span)
}

fn widest_gap(columns: &[Column], span: (f64, f64)) -> Option<Gap> {
    let means = columns.iter().enumerate().filter_map(|(index, it)| Some((index, mean(it, span)?)));
    let mut means: Vec<_> = means.collect();
    means.sort_by(|left, right| right.1.value.total_cmp(&left.1.value));
    let [(leader, best), .., (trailer, worst)] = means[..] else { return None };
    let (ahead, behind) = (&columns[leader], &columns[trailer]);
    // In the same games, one's gain is the other's loss, so their errors are not independent.
    let size = if ahead.iter().map(|it| it.0).eq(behind.iter().map(|it| it.0)) {
        let differences = ahead.iter().zip(behind).map(|(ahead, behind)| ahead.1 - behind.1);
        Mean::of(differences, (span.0 - span.1, span.1 - span.0))?
    } else {
        best.less(worst)
    };
    let is_clear = size.is_clearly_positive(means.len() * (means.len() - 1) / 2);
    Some(Gap { leader, trailer, size: size.estimate(), is_clear })
}
