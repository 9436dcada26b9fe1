//! What a search has learnt about the moves of one information set: the states that look alike to
//! their mover.

use super::turn::Random;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

/// The weight of curiosity about a move, in standard deviations of the scores.
const EXPLORATION: f64 = 1.4;
/// How often a move is drawn from those made so far. Rivals then learn to answer a mixture, and do
/// not just chase each other's last move: Smooth UCT, of Heinrich and Silver.
const SMOOTHING: f64 = 0.2;
/// A move that was made less than this share as often as the favourite was only being explored.
const RARE: f64 = 0.2;

pub struct Decision<Move> {
    pub arms: Vec<Arm<Move>>,
    pub visits: u32,
    /// The sums of all scores, and of their squares.
    sums: (f64, f64),
    /// It learns no more, and keeps to the mixture of moves that it has.
    pub is_settled: bool,
}

pub struct Arm<Move> {
    pub action: Move,
    pub visits: u32,
    total: f64,
}

impl<Move> Arm<Move> {
    pub fn mean(&self) -> f64 {
        self.total / f64::from(self.visits)
    }
}

impl<Move> Decision<Move> {
    pub fn new(moves: impl Iterator<Item = Move>, random: &mut Random) -> Self {
        let mut arms: Vec<_> = moves.map(|action| Arm { action, visits: 0, total: 0.0 }).collect();
        arms.shuffle(random);
        Decision { arms, visits: 0, sums: (0.0, 0.0), is_settled: false }
    }

    /// The arm to try next. `range` is that of all scores in the search.
    pub fn select(&self, range: f64, random: &mut Random) -> usize {
        if let Some(untried) = self.arms.iter().position(|arm| arm.visits == 0) {
            return untried;
        }
        if self.is_settled || random.random_bool(SMOOTHING) {
            return self.draw(|_| true, random);
        }
        // A few scores that happen to be equal must not end all curiosity.
        let deviation = self.deviation().max(range / 10.0);
        let logarithm = f64::from(self.visits).ln();
        self.greatest(|arm| {
            arm.mean() + EXPLORATION * deviation * (logarithm / f64::from(arm.visits)).sqrt()
        })
    }

    pub fn learn(&mut self, arm: usize, score: f64) {
        if !self.is_settled {
            self.arms[arm].visits += 1;
            self.arms[arm].total += score;
            self.visits += 1;
            self.sums = (self.sums.0 + score, self.sums.1 + score * score);
        }
    }

    /// The most visited arm, and of several the best.
    pub fn favourite(&self) -> usize {
        let most = self.arms.iter().map(|arm| arm.visits).max();
        self.greatest(|arm| if Some(arm.visits) == most { arm.total } else { f64::NEG_INFINITY })
    }

    /// Any arm that cannot be told from the favourite, as often as it was tried. A bluff is such a
    /// move, and would be worth nothing if it were made always or never.
    pub fn mixed(&self, random: &mut Random) -> usize {
        let (best, deviation) = (&self.arms[self.favourite()], self.deviation());
        let is_rival = |arm: &Arm<Move>| {
            let (visits, most) = (f64::from(arm.visits), f64::from(best.visits));
            let error = deviation * (1.0 / visits + 1.0 / most).sqrt();
            visits >= RARE * most && arm.mean() + 2.0 * error >= best.mean()
        };
        self.draw(is_rival, random)
    }

    fn deviation(&self) -> f64 {
        let visits = f64::from(self.visits);
        (self.sums.1 / visits - (self.sums.0 / visits).powi(2)).max(0.0).sqrt()
    }

    fn draw(&self, is_fit: impl Fn(&Arm<Move>) -> bool, random: &mut Random) -> usize {
        let fit: Vec<_> = (0..self.arms.len()).filter(|&it| is_fit(&self.arms[it])).collect();
        fit.choose_weighted(random, |&it| self.arms[it].visits).map_or(0, |&it| it)
    }

    fn greatest(&self, measure: impl Fn(&Arm<Move>) -> f64) -> usize {
        let measured = self.arms.iter().map(measure).enumerate();
        measured.max_by(|(_, left), (_, right)| left.total_cmp(right)).map_or(0, |(index, _)| index)
    }
}
