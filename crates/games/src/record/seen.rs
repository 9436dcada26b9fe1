//! A game in progress as one side has seen it, and the moves that players choose by that.
//!
//! This is the only place where the true states and the players meet. Where something is hidden, a
//! player gets views, its side's own moves and the legal moves, and never a state.

use super::{Ply, Record, Stage};
use crate::caveat::Caveat;
use crate::error::Result;
use crate::game::Game;
use crate::players::{Advice, Belief, Budget, History, Player, Strategy, Turn, sees_all};
use crate::rules::{Rules, Side, Sight, State};
use crate::worlds::Memory;
use knave_api::Packed;
use rand::RngExt;
use rustc_hash::FxHashSet;
use std::borrow::Cow;

impl Record {
    /// What a player would do now, by what its side has seen. For a human, that is a hint.
    pub fn advice(
        &self,
        rules: &mut Rules,
        player: &Player,
        budget: Budget,
    ) -> Result<Advice<Rules>> {
        let advice = self.choose(rules, player, budget)?;
        advice.caveat.into_iter().for_each(|caveat| rules.caveats().note(caveat));
        Ok(advice)
    }

    fn choose(&self, rules: &mut Rules, player: &Player, budget: Budget) -> Result<Advice<Rules>> {
        let (state, side) = (self.state(), self.side_to_move()?);
        let view = rules.view(state, side)?;
        // Chance never drew the numbers of this ply, so they say nothing of what it dealt.
        let random = &mut self.random();
        let (strategy, budget) = match player {
            Player::Predicate(name) => {
                return rules.ask_player(name, state, &view, random.random()).map(Advice::bare);
            }
            Player::Human => (Strategy::AlphaBeta, budget),
            &Player::Strategy(strategy) => (strategy, budget),
            &Player::Budgeted(strategy, own) => (strategy, own),
        };
        if view == *state {
            let history = &*self.history_seen_by(rules, side)?;
            return strategy.advice(rules, Turn { state, side, history, random }, budget);
        }
        let steps = rules.sorted_steps(state)?;
        if !strategy.takes_budget() || steps.len() == 1 {
            return Ok(strategy.pick(steps, random));
        }
        let mut effort = strategy.effort(budget);
        let memory = self.memory(rules, side)?;
        let found = memory.worlds(rules, random, &effort, strategy.usual_nodes())?;
        let Some((worlds, origin)) = found else {
            let advice = Strategy::Random.pick(steps, random);
            return Ok(Advice { caveat: Some(Caveat::NoWorld), ..advice });
        };
        let moves = steps.iter().map(|step| step.action.clone()).collect();
        let belief = Belief { side, view: &view, moves, worlds, origin };
        Ok(strategy.choice(rules, belief, random, &mut effort)?.among(steps))
    }

    /// What a side has seen since it last saw a whole state, or else since the record began.
    fn memory<'a>(&self, rules: &mut Rules, side: &'a Side) -> Result<Memory<'a>> {
        let (mut view, mut sights) = (rules.view(self.state(), side)?, Vec::new());
        let mut is_whole = view == *self.state();
        for (stage, ply) in self.past.iter().rev() {
            if is_whole {
                break;
            }
            let own = (ply.side.as_ref() == Some(side)).then(|| stage.action.clone()).flatten();
            let before = rules.view(&stage.state, side)?;
            is_whole = before == stage.state;
            sights.push(Sight { own, view: std::mem::replace(&mut view, before) });
        }
        sights.reverse();
        Ok(Memory { side, first_view: view, is_whole, sights })
    }

    /// The positions so far, without those that a side did not wholly see.
    fn history_seen_by(&self, rules: &mut Rules, side: &Side) -> Result<Cow<'_, History<State>>> {
        if !rules.has_views() || rules.repetition_limit().is_none() {
            return Ok(Cow::Borrowed(&self.history));
        }
        let mut history = History::default();
        for stage in self.stages() {
            if sees_all(rules, &stage.state, side)? {
                *history.entry(stage.position.clone()).or_default() += 1;
            }
        }
        Ok(Cow::Owned(history))
    }

    /// The plies as a side knows them: one that it could not see has the text [`Ply::UNSEEN`]. It
    /// sees its own moves, and any for which no other legal move would have given it the same view,
    /// unless that move names a secret.
    pub fn plies_seen_by(&self, rules: &mut Rules, side: &Side) -> Result<Vec<Ply>> {
        let mut plies = Vec::with_capacity(self.past.len());
        for (index, ply) in self.plies().enumerate() {
            let text = if self.is_seen_by(rules, index, side)? { &ply.text } else { Ply::UNSEEN };
            plies.push(Ply { text: text.to_owned(), ..ply.clone() });
        }
        Ok(plies)
    }

    pub(crate) fn is_seen_by(&self, rules: &mut Rules, index: usize, side: &Side) -> Result<bool> {
        if !rules.has_views() || self.past[index].1.side.as_ref() == Some(side) {
            return Ok(true);
        }
        let (before, action) = self.move_at(index);
        let after = self.past.get(index + 1).map_or(self.state(), |(stage, _)| &stage.state);
        let (old_view, view) = (rules.view(before, side)?, rules.view(after, side)?);
        Ok(moves_that_show(rules, before, side, &view)? <= 1
            && !rules.names_a_secret(action, [before, &old_view], [after, &view])?)
    }

    /// The state that a ply was made from, and its move.
    pub(crate) fn move_at(&self, index: usize) -> (&State, &Packed) {
        let (stage, _) = &self.past[index];
        (&stage.state, stage.action.as_ref().expect("each past stage has had its move"))
    }

    fn stages(&self) -> impl DoubleEndedIterator<Item = &Stage> {
        self.past.iter().map(|(stage, _)| stage).chain([&self.present])
    }
}

/// How many of a state's moves would give a side this view.
fn moves_that_show(rules: &mut Rules, state: &State, side: &Side, view: &State) -> Result<usize> {
    let mut moves = FxHashSet::default();
    for step in rules.steps(state)? {
        if rules.view(&step.next, side)? == *view {
            moves.insert(step.action);
        }
    }
    Ok(moves.len())
}
