//! Every game that can be played. Games far outnumber positions, so this builds the graph of
//! positions once and counts the paths through it.

use super::{BATCH, Counter, Fingerprint, Natural, endless, fingerprint, keyed};
use crate::error::Result;
use crate::game::{Game, Status};
use crate::record::{Ending, GameResult};
use crate::rules::{Rules, Side, State};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

#[derive(Debug, Default, PartialEq)]
pub struct Census {
    pub games: Natural,
    pub positions: u64,
    /// By side, with the first to move first.
    pub wins: Vec<(Side, Natural)>,
    pub draws: Natural,
    /// In a game for one.
    pub losses: Natural,
}

enum Node<Next> {
    End(Ending),
    Fork(Vec<Next>),
}

impl Counter {
    pub fn census(self, rules: &mut Rules, start: &State) -> Result<Census> {
        self.survey(rules, start)?;
        let nodes = self.graph(rules, start)?;
        let mut census = Census { positions: nodes.len() as u64, ..Census::default() };
        if let Status::Turn(side) = rules.status(start)? {
            census.wins_of(&side);
        }

        // A position is taken once all the ways into it have been.
        let mut waiting = vec![0_usize; nodes.len()];
        for node in &nodes {
            if let Node::Fork(next) = node {
                next.iter().for_each(|&next| waiting[next] += 1);
            }
        }
        let mut paths = vec![Natural::ZERO; nodes.len()];
        paths[0] = Natural::ONE;
        let mut ready = if waiting[0] == 0 { vec![0] } else { Vec::new() };
        while let Some(index) = ready.pop() {
            let ways = std::mem::take(&mut paths[index]);
            match &nodes[index] {
                Node::End(ending) => census.add(ending, ways),
                Node::Fork(next) => {
                    for &next in next {
                        paths[next] += &ways;
                        waiting[next] -= 1;
                        ready.extend((waiting[next] == 0).then_some(next));
                    }
                }
            }
        }
        if waiting.iter().any(|&ways| ways > 0) {
            return Err(endless());
        }
        Ok(census)
    }

    /// The positions that can be reached, numbered from the start in the order of their discovery.
    fn graph(self, rules: &mut Rules, start: &State) -> Result<Vec<Node<usize>>> {
        let mut numbers = FxHashMap::from_iter([(fingerprint(rules, start)?, 0)]);
        let (mut waiting, mut nodes) = (VecDeque::from([start.clone()]), Vec::new());
        while !waiting.is_empty() {
            let batch: Vec<_> = waiting.drain(..waiting.len().min(BATCH)).collect();
            for node in self.each(rules, &batch, examine)? {
                let number = |(position, state)| {
                    let unused = numbers.len();
                    *numbers.entry(position).or_insert_with(|| {
                        waiting.push_back(state);
                        unused
                    })
                };
                nodes.push(match node {
                    Node::End(ending) => Node::End(ending),
                    Node::Fork(next) => Node::Fork(next.into_iter().map(number).collect()),
                });
            }
            self.check_room(numbers.len())?;
        }
        Ok(nodes)
    }
}

fn examine(rules: &mut Rules, state: &State) -> Result<Node<(Fingerprint, State)>> {
    if let Status::Over(scores) = rules.status(state)? {
        return Ending::scored(rules, state, scores).map(Node::End);
    }
    let next = rules.steps(state)?.into_iter().map(|step| step.next).collect();
    keyed(rules, next).map(Node::Fork)
}

impl Census {
    fn add(&mut self, ending: &Ending, games: Natural) {
        // A side that never wins is listed too.
        ending.scores.0.iter().for_each(|(side, _)| _ = self.wins_of(side));
        self.games += &games;
        *match &ending.verdict {
            GameResult::Win(side) => self.wins_of(side),
            GameResult::Draw => &mut self.draws,
            GameResult::Loss => &mut self.losses,
        } += games;
    }

    fn wins_of(&mut self, side: &Side) -> &mut Natural {
        let index = self.wins.iter().position(|(known, _)| known == side).unwrap_or_else(|| {
            self.wins.push((side.clone(), Natural::ZERO));
            self.wins.len() - 1
        });
        &mut self.wins[index].1
    }
}
