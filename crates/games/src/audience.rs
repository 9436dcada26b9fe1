//! Who is looking at a game, and what they may be shown.
//!
//! The terminal and the page draw only what an [`Audience`] gives them. That comes from one side's
//! view, so this is the one place where a secret could get out.

use crate::error::Result;
use crate::game::Game;
use crate::record::{Ply, Record, Standing};
use crate::rules::{Board, Choice, Picture, Rules, Side, State};
use knave_api::Packed;

/// How many moves to try in order to learn who plays.
const ROLL_CALL: usize = 8;
/// With secrets it matters more, since a person who is missed is not told to look away.
const CAREFUL_ROLL_CALL: usize = 100;

#[derive(Clone, Default, PartialEq)]
pub struct Audience {
    viewer: Viewer,
    /// Other people who may look on, since their view is the same.
    onlookers: Vec<Side>,
    /// Other people, who must look away.
    pub excluded: Vec<Side>,
}

#[derive(Clone, Default, PartialEq)]
enum Viewer {
    /// The game has no secrets, or no person plays it.
    Everyone,
    Side(Side),
    /// No person has had a turn, and there is no telling whose view to show.
    #[default]
    Nobody,
}

/// What is shown of a game in progress.
#[derive(Default)]
pub struct Scene {
    pub picture: Picture,
    /// The board before the last move, to show what that changed.
    pub previous: Option<Board>,
    /// Empty unless the audience sees what the side to move sees.
    pub choices: Vec<Choice>,
    /// People who may look now, but should not see which move is chosen.
    pub choice_is_kept_from: Vec<Side>,
}

impl Record {
    /// The sides, by seat. The protocol has no list of them, so this plays on a little. A fault can
    /// wait until it is met.
    pub fn roll_call(&self, rules: &mut Rules) -> Vec<Side> {
        let mut record = self.without_past();
        for _ in 0..if rules.has_views() { CAREFUL_ROLL_CALL } else { ROLL_CALL } {
            let Standing::Turn(_) = record.standing() else { break };
            let step = rules.steps(record.state()).ok().and_then(|mut steps| steps.pop());
            if step.is_none_or(|step| record.play(rules, step).is_err()) {
                break;
            }
        }
        match record.standing() {
            Standing::Ended(ending) if rules.has_views() => {
                record.seats(ending.scores.0.iter().map(|(side, _)| side))
            }
            _ => record.sides().to_vec(),
        }
    }

    /// The sides that have had a turn, and then the rest of `expected`.
    fn seats<'a>(&self, expected: impl IntoIterator<Item = &'a Side>) -> Vec<Side> {
        let rest = expected.into_iter().filter(|side| !self.sides().contains(side));
        self.sides().iter().cloned().chain(rest.cloned()).collect()
    }
}

impl Audience {
    /// The viewer is the person to move, or else the last who moved. `sides` is a
    /// [`Record::roll_call`]. `people` says which seats people have, and its last stands for the rest.
    pub fn of(
        rules: &mut Rules,
        record: &Record,
        sides: &[Side],
        people: &[bool],
    ) -> Result<Audience> {
        let only = |viewer| Audience { viewer, onlookers: Vec::new(), excluded: Vec::new() };
        if !rules.has_views() || !people.contains(&true) {
            return Ok(only(Viewer::Everyone));
        }
        let seats = record.seats(sides);
        let is_person = |seat: usize| people.get(seat).or(people.last()) == Some(&true);
        let sides_at = |test: &dyn Fn(usize) -> bool| -> Vec<Side> {
            (0..seats.len()).filter(|&seat| test(seat)).map(|seat| seats[seat].clone()).collect()
        };
        let persons = sides_at(&is_person);
        let movers = record.plies().filter_map(|ply| ply.side.as_ref());
        let mut movers = movers.chain(record.side_to_move().ok());
        if let Some(viewer) = movers.rfind(|side| persons.contains(side)) {
            return Audience::around(rules, record, viewer, &persons);
        }
        // Seats go by first turns, so any side that has had none may turn out to be a person's.
        let possible = sides_at(&|seat| is_person(seat) || seat >= record.sides().len());
        let possible = if possible.is_empty() { seats } else { possible };
        let Some(viewer) = possible.first() else { return Ok(only(Viewer::Nobody)) };
        let audience = Audience::around(rules, record, viewer, &possible)?;
        Ok(if audience.excluded.is_empty() { audience } else { only(Viewer::Nobody) })
    }

    fn around(
        rules: &mut Rules,
        record: &Record,
        viewer: &Side,
        persons: &[Side],
    ) -> Result<Audience> {
        let (mut onlookers, mut excluded) = (Vec::new(), Vec::new());
        for other in persons.iter().filter(|other| *other != viewer) {
            let is_alike = look_alike(rules, record.state(), viewer, other)?;
            if is_alike { &mut onlookers } else { &mut excluded }.push(other.clone());
        }
        Ok(Audience { viewer: Viewer::Side(viewer.clone()), onlookers, excluded })
    }

    /// The side whose view is shown, if it is one side's.
    pub fn viewer(&self) -> Option<&Side> {
        let Viewer::Side(side) = &self.viewer else { return None };
        Some(side)
    }

    /// Whether nothing can be shown yet.
    pub fn is_unknown(&self) -> bool {
        self.viewer == Viewer::Nobody
    }

    /// The side that must have the screen to itself before it is shown anything.
    pub fn confidant(&self) -> Option<&Side> {
        self.viewer().filter(|_| !self.excluded.is_empty())
    }

    pub fn scene(&self, rules: &mut Rules, record: &Record) -> Result<Scene> {
        let Some(view) = self.view(rules, record.state())? else { return Ok(Scene::default()) };
        let mut scene = Scene { picture: rules.picture(&view)?, ..Scene::default() };
        if let Some(state) = record.previous_state()
            && let Some(before) = self.view(rules, state)?
        {
            scene.previous = rules.board(&before)?;
        }
        let Standing::Turn(mover) = record.standing() else { return Ok(scene) };
        if self.viewer == Viewer::Everyone || rules.view(record.state(), mover)? == view {
            scene.choices = rules.choices_shown(record.state(), &view)?;
        }
        for other in self.onlookers.iter().filter(|_| self.viewer() == Some(mover)) {
            if can_be_secret(rules, &scene.choices, mover, other)? {
                scene.choice_is_kept_from.push(other.clone());
            }
        }
        Ok(scene)
    }

    pub fn position_text(&self, rules: &mut Rules, record: &Record) -> Result<String> {
        match self.view(rules, record.state())? {
            Some(view) => rules.position_text(&view),
            None => Ok("Nothing is shown until a person's first turn.".to_owned()),
        }
    }

    /// The plies from number `first` on, counted from 0, under their names for people.
    pub fn log(&self, rules: &mut Rules, record: &Record, first: usize) -> Result<Vec<Ply>> {
        let mut log = Vec::new();
        for (index, ply) in record.plies().enumerate().skip(first) {
            let mut is_seen = self.viewer != Viewer::Nobody;
            for side in self.viewer().into_iter().chain(&self.onlookers) {
                is_seen = is_seen && record.is_seen_by(rules, index, side)?;
            }
            let (state, action) = record.move_at(index);
            let text = match is_seen {
                true => self.move_name(rules, state, action)?,
                false => Ply::UNSEEN.to_owned(),
            };
            log.push(Ply { text, ..ply.clone() });
        }
        Ok(log)
    }

    /// What to call a move that the audience may know of.
    pub fn move_name(&self, rules: &mut Rules, state: &State, action: &Packed) -> Result<String> {
        match self.view(rules, state)? {
            Some(view) => rules.move_name(&view, action),
            // Any one view of that state could tell another of those who look on too much.
            None => Ok(action.to_string()),
        }
    }

    /// What all who look on have seen of a state, if that is one thing.
    fn view(&self, rules: &mut Rules, state: &State) -> Result<Option<State>> {
        let viewer = match &self.viewer {
            Viewer::Everyone => return Ok(Some(state.clone())),
            Viewer::Nobody => return Ok(None),
            Viewer::Side(side) => side,
        };
        for other in &self.onlookers {
            if !look_alike(rules, state, viewer, other)? {
                return Ok(None);
            }
        }
        rules.view(state, viewer).map(Some)
    }
}

fn look_alike(rules: &mut Rules, state: &State, one: &Side, other: &Side) -> Result<bool> {
    Ok(rules.view(state, one)? == rules.view(state, other)?)
}

/// Whether two moves that the mover can tell apart would look the same to another side.
fn can_be_secret(
    rules: &mut Rules,
    choices: &[Choice],
    mover: &Side,
    other: &Side,
) -> Result<bool> {
    let mut outcomes = rustc_hash::FxHashMap::default();
    for Choice { step, .. } in choices {
        let own = rules.view(&step.next, mover)?;
        if *outcomes.entry(rules.view(&step.next, other)?).or_insert(own.clone()) != own {
            return Ok(true);
        }
    }
    Ok(false)
}
