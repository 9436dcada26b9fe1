//! A sample of the worlds, where they are too many to list.
//!
//! A *story* is a sequence of moves, which fits what the side saw up to some ply. To start again
//! whenever one fails would take for ever, since a random deal hardly ever holds the cards that were
//! later played. So a story is *retold*: one unseen move is changed, and the later ones are kept
//! where they still fit. One that does not gives way to a move that has only now become possible,
//! so changing a card that was dealt exchanges it with another.
//!
//! A retelling is kept if it gets at least as far. Once a story fits throughout, more retellings
//! are a Metropolis walk, which visits worlds about as often as chance would deal them. Every other
//! step of it deals anew many of the cards that were never shown, which gets further for its cost.

use super::clues::Clues;
use super::{Heap, Inquiry, MOST_WORK, Worlds};
use crate::error::Result;
use crate::players::{Effort, Random, roll};
use crate::rules::{Outcome, State};
use knave_api::Packed;
use rand::RngExt;
use rand::seq::IteratorRandom;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// After this many retellings that get no further, the next is kept even if it is worse.
const PATIENCE: u32 = 60;
/// How often a choice goes by the clues.
const TRUST: f64 = 0.85;
/// A move that deals a whole hand is this much likelier to replace another for each card they share.
const CLOSENESS: f64 = 30.0;
/// No more outcomes than this are remembered.
const CAPACITY: usize = 1 << 17;

#[derive(Clone)]
struct Story {
    root: State,
    /// Those after `told` are left from an earlier telling, and are tried first in the next.
    links: Vec<Link>,
    /// How many plies fit.
    told: usize,
}

#[derive(Clone)]
struct Link {
    outcome: Outcome,
    /// Whether another move would have looked the same.
    is_unseen: bool,
}

impl Story {
    fn before(&self, ply: usize) -> &State {
        ply.checked_sub(1).map_or(&self.root, |last| &self.links[last].outcome.step.next)
    }

    fn action(&self, ply: usize) -> &Packed {
        &self.links[ply].outcome.step.action
    }

    fn unseen(&self) -> Vec<usize> {
        (0..self.told).filter(|&ply| self.links[ply].is_unseen).collect()
    }

    fn log_odds(&self) -> f64 {
        self.links[..self.told].iter().map(|link| link.outcome.odds.ln()).sum()
    }

    fn set(&mut self, ply: usize, link: Link) {
        match self.links.get_mut(ply) {
            Some(old) => *old = link,
            None => self.links.push(link),
        }
        self.told = ply + 1;
    }
}

struct Teller<'a, 'b> {
    inquiry: &'a mut Inquiry<'b>,
    roots: &'a Worlds,
    random: &'a mut Random,
    clues: Clues,
    options: FxHashMap<(usize, State), Rc<[Outcome]>>,
    remembered: usize,
    /// The moves that seem free to change places, and the share of them that a reshuffle changes.
    unshown: FxHashSet<Packed>,
    boldness: f64,
}

/// The first world may take more than the allowance and the time. There are none if it is not found.
pub fn sample(
    inquiry: &mut Inquiry,
    roots: &Worlds,
    random: &mut Random,
    allowance: u64,
    effort: &Effort,
) -> Result<Worlds> {
    let (end, last_hope) = (inquiry.work + allowance, inquiry.work + MOST_WORK);
    let (clues, options, unshown) = Default::default();
    let mut teller =
        Teller { inquiry, roots, random, clues, options, remembered: 0, unshown, boldness: 1.0 };
    let mut sample = Heap::default();
    let may_go_on = |work| work < end && !effort.is_down_to(0.5);
    loop {
        let (start, is_first) = (teller.inquiry.work, sample.worlds.is_empty());
        let story = teller.repaired(|work| may_go_on(work) || is_first && work < last_hope)?;
        let Some(mut story) = story else { return Ok(sample.scaled().0) };
        if is_first && may_go_on(teller.inquiry.work) {
            teller.find_unshown(&story)?;
        }
        // A walk has truer odds, but may never leave the neighbourhood of its first story.
        let walk_end = teller.inquiry.work + 2 * (teller.inquiry.work - start);
        let mut walk = Heap::default();
        loop {
            walk.add(story.before(story.told).clone(), 1.0);
            if teller.inquiry.work >= walk_end || !may_go_on(teller.inquiry.work) {
                break;
            }
            story = teller.wander(story)?;
        }
        walk.scaled().0.into_iter().for_each(|(state, share)| sample.add(state, share));
        if !may_go_on(teller.inquiry.work) {
            return Ok(sample.scaled().0);
        }
    }
}

impl Teller<'_, '_> {
    fn is_whole(&self, story: &Story) -> bool {
        story.told == self.inquiry.memory.sights.len()
    }

    /// A new story that fits throughout.
    fn repaired(&mut self, may_go_on: impl Fn(u64) -> bool) -> Result<Option<Story>> {
        let mut story = self.new_story()?;
        let (mut failures, mut is_studied) = (0, false);
        while !self.is_whole(&story) {
            if !may_go_on(self.inquiry.work) {
                return Ok(None);
            }
            if !is_studied {
                self.study(&story)?;
            }
            let is_stuck = failures >= PATIENCE;
            let retold = match self.retold(&story, true)? {
                Some(retold) if !is_stuck || self.random.random_bool(0.75) => retold,
                None if !is_stuck => story.clone(),
                _ => self.new_story()?,
            };
            failures = if is_stuck || retold.told > story.told { 0 } else { failures + 1 };
            is_studied = !is_stuck && retold.told < story.told;
            if !is_studied {
                story = retold;
            }
        }
        Ok(Some(story))
    }

    fn find_unshown(&mut self, story: &Story) -> Result<()> {
        for ply in story.unseen() {
            let options = self.options(story.before(ply), ply)?;
            options.iter().for_each(|it| self.clues.meet(&it.step.action));
        }
        self.unshown = self.clues.unshown(self.inquiry.memory.sights.iter().map(|it| &it.view));
        Ok(())
    }

    /// Two steps of the walk among stories that fit.
    fn wander(&mut self, mut story: Story) -> Result<Story> {
        if let Some(retold) = self.retold(&story, false)?
            && self.accepts(&retold, &story)
        {
            story = retold;
        }
        let mut plies = story.unseen();
        plies.retain(|&ply| {
            self.unshown.contains(story.action(ply)) && self.random.random_bool(self.boldness)
        });
        let factor = match plies.first() {
            None => 2.0,
            Some(&told) => match self.continued(Story { told, ..story.clone() }, &story, &plies)? {
                retold if self.accepts(&retold, &story) => {
                    story = retold;
                    2.0
                }
                _ => 0.6,
            },
        };
        self.boldness = (self.boldness * factor).min(1.0);
        Ok(story)
    }

    fn accepts(&mut self, retold: &Story, story: &Story) -> bool {
        self.is_whole(retold)
            && self.random.random::<f64>() < (retold.log_odds() - story.log_odds()).exp()
    }

    fn new_story(&mut self) -> Result<Story> {
        let weights: Vec<_> = self.roots.iter().map(|&(_, weight)| weight).collect();
        let root = self.roots[roll(&weights, self.random)?].0.clone();
        let story = Story { root, links: Vec::new(), told: 0 };
        self.continued(story.clone(), &story, &[])
    }

    /// Gathers clues from the ply at which a story fails.
    fn study(&mut self, story: &Story) -> Result<()> {
        let memory = self.inquiry.memory;
        let (state, sight) = (story.before(story.told), &memory.sights[story.told]);
        let views = self.inquiry.rules.views_after(state, memory.side, sight.own.as_ref())?;
        self.inquiry.work += 1 + 2 * views.len() as u64;
        self.clues.compare(&sight.view, &views);
        Ok(())
    }

    /// The story with one unseen move changed, if the move that was picked has a rival.
    fn retold(&mut self, story: &Story, has_clues: bool) -> Result<Option<Story>> {
        self.inquiry.work += 1;
        let plies = story.unseen();
        if plies.is_empty() {
            return Ok(None);
        }
        // Either what is lacking is given up by its holder, or what is in its place is.
        let sign = if self.random.random() { 1.0 } else { -1.0 };
        let actions = plies.iter().map(|&ply| story.action(ply));
        let weights = self.leads(actions, sign, has_clues);
        let ply = plies[roll(&weights, self.random)?];

        let (options, old) = (self.options(story.before(ply), ply)?, story.action(ply));
        let others: Vec<_> = options.iter().filter(|it| it.step.action != *old).collect();
        if others.is_empty() {
            return Ok(None);
        }
        let weights = self.leads(others.iter().map(|it| &it.step.action), -sign, has_clues);
        let outcome = self.near(old, &others, weights)?;
        let mut retold = story.clone();
        retold.set(ply, Link { outcome, is_unseen: true });
        self.continued(retold, story, &[]).map(Some)
    }

    /// Weights for moves: mostly by how much they are needed, or with a negative sign unwanted.
    fn leads<'m>(
        &mut self,
        actions: impl ExactSizeIterator<Item = &'m Packed>,
        sign: f64,
        has_clues: bool,
    ) -> Vec<f64> {
        let even = vec![1.0; actions.len()];
        if !has_clues || !self.random.random_bool(TRUST) {
            return even;
        }
        let needs: Vec<_> = actions.map(|action| sign * self.clues.need(action)).collect();
        // Rounding leaves a trace of the parts that every view has.
        let lead = |&need: &f64| if need > 1e-9 { need * need } else { 0.0 };
        let weights: Vec<_> = needs.iter().map(lead).collect();
        if weights.iter().any(|&weight| weight > 0.0) { weights } else { even }
    }

    /// Draws an outcome, and favours those that keep most of an old move.
    fn near(
        &mut self,
        old: &Packed,
        options: &[&Outcome],
        mut weights: Vec<f64>,
    ) -> Result<Outcome> {
        self.inquiry.work += options.len() as u64 / 32;
        let overlaps = options.iter().map(|it| self.clues.overlap(old, &it.step.action));
        let overlaps: Vec<_> = overlaps.collect();
        let most = overlaps.iter().copied().max().unwrap_or_default();
        for (weight, overlap) in weights.iter_mut().zip(overlaps) {
            *weight /= CLOSENESS.powi((most - overlap).min(20) as i32);
        }
        Ok(options[roll(&weights, self.random)?].clone())
    }

    /// Tells a story on as far as it fits, keeping to the moves of an old one but at `redrawn`.
    fn continued(&mut self, mut story: Story, old: &Story, redrawn: &[usize]) -> Result<Story> {
        while !self.is_whole(&story) {
            let (ply, state) = (story.told, story.before(story.told).clone());
            if redrawn.is_empty() && 0 < ply && ply <= old.told && state == *old.before(ply) {
                // The change has left no trace, so the rest is as it was.
                story.told = old.told;
                break;
            }
            let link = if redrawn.contains(&ply) {
                self.unshown_link(&state, ply)?
            } else {
                self.link(&state, ply, old)?
            };
            let Some(link) = link else { break };
            story.set(ply, link);
        }
        Ok(story)
    }

    fn unshown_link(&mut self, state: &State, ply: usize) -> Result<Option<Link>> {
        let options = self.options(state, ply)?;
        let unshown = options.iter().filter(|it| self.unshown.contains(&it.step.action));
        Ok(unshown.choose(self.random).map(|it| Link { outcome: it.clone(), is_unseen: true }))
    }

    fn link(&mut self, state: &State, ply: usize, old: &Story) -> Result<Option<Link>> {
        if let Some(&Link { is_unseen, .. }) = old.links.get(ply) {
            let action = old.action(ply);
            let kept = match self.options.get(&(ply, state.clone())) {
                Some(options) => options.iter().find(|it| it.step.action == *action).cloned(),
                None => self.inquiry.outcomes(state, ply, Some(action))?.pop(),
            };
            if let Some(outcome) = kept {
                return Ok(Some(Link { outcome, is_unseen }));
            }
        }
        let options = self.options(state, ply)?;
        let mut fit: Vec<_> = options.iter().collect();
        let odds = |fit: &[&Outcome]| fit.iter().map(|it| it.odds).collect::<Vec<_>>();
        let outcome = match fit[..] {
            [] => return Ok(None),
            [only] => only.clone(),
            _ if ply >= old.links.len() => fit[roll(&odds(&fit), self.random)?].clone(),
            _ => {
                let before = self.options(old.before(ply), ply)?;
                let before: FxHashSet<_> = before.iter().map(|it| &it.step.action).collect();
                if fit.iter().any(|it| !before.contains(&it.step.action)) {
                    fit.retain(|it| !before.contains(&it.step.action));
                }
                self.near(old.action(ply), &fit, odds(&fit))?
            }
        };
        Ok(Some(Link { outcome, is_unseen: options.len() > 1 }))
    }

    fn options(&mut self, state: &State, ply: usize) -> Result<Rc<[Outcome]>> {
        let key = (ply, state.clone());
        if let Some(options) = self.options.get(&key) {
            return Ok(options.clone());
        }
        let options: Rc<[Outcome]> = self.inquiry.outcomes(state, ply, None)?.into();
        if self.remembered > CAPACITY {
            (self.options, self.remembered) = Default::default();
        }
        self.remembered += 1 + options.len();
        self.options.insert(key, options.clone());
        Ok(options)
    }
}
