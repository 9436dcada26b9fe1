//! Positions and moves as text. Rules with no notation of their own use Prolog's.

use super::fault::{blame, check_ground, required};
use super::gesture::{Gesture, Spot};
use super::piece::Piece;
use super::{BoardPlace, Rules, State, words};
use crate::error::{Error, Result};
use crate::game::{Game, Step};
use knave_api::{Packed, Query, Term};
use std::collections::BTreeSet;

/// A refusal lists no more legal moves than this.
const MOST_LISTED: usize = 40;
/// More ways than this to type one move are taken to be endless.
const MOST_SPELLINGS: u32 = 1000;

/// A legal move, with every way to ask for it.
#[derive(Clone)]
pub struct Choice {
    pub step: Step<Rules>,
    /// How it is saved, and printed for programs.
    pub text: String,
    /// How it is shown to people.
    pub name: String,
    /// What tells it from other moves with the same gesture.
    pub label: Option<Piece>,
    /// How else it may be typed.
    pub spellings: Vec<String>,
    pub gestures: Vec<Gesture>,
}

impl Choice {
    /// Whatever may be typed for this move.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let keys = self.gestures.iter().filter_map(|gesture| match gesture {
            Gesture::Key(key) => Some(key),
            _ => None,
        });
        [&self.text, &self.name].into_iter().chain(&self.spellings).chain(keys).map(String::as_str)
    }

    /// The choices that some typing could mean. Spaces may be added or left out, but not moved
    /// within a word, and `!` or `?` may follow.
    ///
    /// Case matters wherever the rules spell moves in both cases, for then the other case may name
    /// a move that is not legal here, as `Bxc3` does beside `bxc3`.
    pub fn meant<'a>(choices: &'a [Choice], typed: &str) -> Vec<&'a Choice> {
        let has = |is_of_case: fn(char) -> bool| {
            choices.iter().flat_map(Choice::names).any(|name| name.contains(is_of_case))
        };
        let exactly = |typed: &str| {
            let is_same = |name: &str| tight(name).eq(tight(typed)) && parts_alike(name, typed);
            let printed: Vec<_> = choices.iter().filter(|it| is_same(&it.text)).collect();
            let shown: Vec<_> = choices.iter().filter(|it| is_same(&it.name)).collect();
            if let Some(meant) = [printed, shown].into_iter().find(|meant| !meant.is_empty()) {
                return meant;
            }
            let spelt: Vec<_> = choices.iter().filter(|it| it.names().any(is_same)).collect();
            if !spelt.is_empty() || has(char::is_uppercase) && has(char::is_lowercase) {
                return spelt;
            }
            choices.iter().filter(|it| it.name_in_any_case(typed).is_some()).collect()
        };
        match exactly(typed) {
            meant if meant.is_empty() && unannotated(typed) != typed => exactly(unannotated(typed)),
            meant => meant,
        }
    }

    /// The one choice that some typing means, or a refusal that says what would do.
    pub fn named<'a>(choices: &'a [Choice], typed: &str) -> Result<&'a Choice> {
        let (meant, shown) = (Choice::meant(choices, typed), excerpt(typed));
        let near = || choices.iter().find_map(|it| it.name_in_any_case(unannotated(typed)));
        let reason = match meant[..] {
            [choice] => return Ok(choice),
            [] if let Some(name) = near() => {
                format!("`{shown}` is not a legal move. Case matters: did you mean `{name}`?")
            }
            [] => format!("`{shown}` is not a legal move. Try one of: {}", listed(choices.iter())),
            ref several => {
                format!("`{shown}` could be any of: {}", listed(several.iter().copied()))
            }
        };
        Err(Error::Refused(reason))
    }

    /// The place that is clicked, if the move is known only as its `Column-Row`.
    fn bare_place(&self) -> Option<BoardPlace> {
        let [Gesture::Click(Spot::Place(place))] = self.gestures[..] else { return None };
        let text = format!("{}-{}", place.column, place.row);
        self.names().all(|name| name == text).then_some(place)
    }

    fn name_in_any_case(&self, typed: &str) -> Option<&str> {
        let small = |text| tight(text).flat_map(char::to_lowercase);
        self.names().find(|name| small(name).eq(small(typed)) && parts_alike(name, typed))
    }
}

fn tight(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|character| !character.is_whitespace())
}

/// Whether one text parts letters and digits wherever the other does: `1 11` is not `11 1`.
fn parts_alike(one: &str, other: &str) -> bool {
    let gaps = |text: &str| {
        let (mut gaps, mut length, mut is_in_word) = (BTreeSet::new(), 0, false);
        for word in text.split_whitespace() {
            gaps.extend((is_in_word && word.starts_with(char::is_alphanumeric)).then_some(length));
            length += word.chars().count();
            is_in_word = word.ends_with(char::is_alphanumeric);
        }
        gaps
    };
    let (one, other) = (gaps(one), gaps(other));
    one.is_subset(&other) || other.is_subset(&one)
}

/// A move without its reader's opinion of it.
fn unannotated(typed: &str) -> &str {
    typed.trim_end().trim_end_matches(['!', '?', '‼', '⁇', '⁉', '⁈'])
}

/// What was typed, short and safe to show on one line.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 200;
    let visible =
        |it: char| if it.is_control() { it.escape_default().to_string() } else { it.into() };
    let ellipsis = text.trim().chars().nth(LONGEST).map(|_| "…".to_owned());
    text.trim().chars().take(LONGEST).map(visible).chain(ellipsis).collect()
}

fn listed<'a>(choices: impl ExactSizeIterator<Item = &'a Choice>) -> String {
    let more = (choices.len() > MOST_LISTED).then_some("…");
    let texts = choices.take(MOST_LISTED).map(|choice| choice.name.as_str());
    texts.chain(more).collect::<Vec<_>>().join(" ")
}

impl Rules {
    /// The legal moves of a state that is not over, each once. They have no names for people, which
    /// a saved game must not depend on.
    pub fn choices(&mut self, state: &State) -> Result<Vec<Choice>> {
        self.choices_in_view(state, state)
    }

    /// The same for a person, who has this view of the state.
    pub(crate) fn choices_shown(&mut self, state: &State, view: &State) -> Result<Vec<Choice>> {
        static LABEL: Query<(Packed, Packed), Term> = Query::new(
            &["State", "Move"],
            "current_predicate(move_picker_label/3), move_picker_label(State, Move, Label)",
        );
        let mut choices = self.choices_in_view(state, view)?;
        let board = self.empty_board()?;
        for choice in &mut choices {
            choice.name = self.move_name(view, &choice.step.action)?;
            // Rules with no notation of their own leave a person to read it off the board's edges.
            let place = choice.bare_place().zip(board.as_ref());
            choice.spellings.extend(place.and_then(|(place, board)| board.place_name(place)));
            let answer = self.engine.first(&LABEL, &(view.clone(), choice.step.action.clone()));
            let label = blame("move_picker_label/3", Some(view), answer)?;
            choice.label = label.map(|label| self.piece(view, &label)).transpose()?;
        }
        Ok(choices)
    }

    fn choices_in_view(&mut self, state: &State, view: &State) -> Result<Vec<Choice>> {
        let mut choices = Vec::new();
        let mut met = rustc_hash::FxHashSet::default();
        let steps = if state == view { self.steps(state)? } else { self.sorted_steps(state)? };
        let surface = self.surface(view)?;
        for step in steps {
            if met.insert(step.action.clone()) {
                let (text, spellings) = self.move_texts(view, &step.action, MOST_SPELLINGS)?;
                let gestures = self.gestures(view, &step.action, &surface)?;
                let name = text.clone();
                choices.push(Choice { step, text, name, label: None, spellings, gestures });
            }
        }
        Ok(choices)
    }

    /// What people call a move, which is its text unless the rules have a better name.
    pub fn move_name(&mut self, state: &State, action: &Packed) -> Result<String> {
        static NAME: Query<(Packed, Packed), Term> = Query::new(
            &["State", "Move"],
            "current_predicate(move_display_name/3), move_display_name(State, Move, Name)",
        );
        let answer = self.engine.first(&NAME, &(state.clone(), action.clone()));
        match blame("move_display_name/3", Some(state), answer)? {
            Some(name) => Ok(words(&name)),
            None => self.move_text(state, action),
        }
    }

    pub fn move_text(&mut self, state: &State, action: &Packed) -> Result<String> {
        Ok(self.move_texts(state, action, 1)?.0)
    }

    fn move_texts(
        &mut self,
        state: &State,
        action: &Packed,
        most: u32,
    ) -> Result<(String, Vec<String>)> {
        static TEXTS: Query<(Packed, Packed, u32), Vec<Term>> = Query::new(
            &["State", "Move", "Most"],
            "(   current_predicate(move_text/3),
                 findall(_Text, system:limit(Most, user:move_text(State, Move, _Text)), Texts),
                 Texts = [_|_]
             ->  true
             ;   format(string(_Text), '~w', [Move]), Texts = [_Text]
             )",
        );
        let answer = self.engine.first(&TEXTS, &(state.clone(), action.clone(), most));
        let texts = required("move_text/3", Some(state), answer)?;
        let mut texts = texts.iter().map(words);
        Ok((texts.next().unwrap_or_default(), texts.collect()))
    }

    /// A state as [`Rules::parse_position`] reads it.
    pub fn position_text(&mut self, state: &State) -> Result<String> {
        static TEXT: Query<Packed, Term> = Query::new(
            &["State"],
            "(   current_predicate(position_text/2)
             ->  position_text(State, Text)
             ;   format(string(Text), '~q', [State])
             )",
        );
        let answer = self.engine.first(&TEXT, state);
        Ok(words(&required("position_text/2", Some(state), answer)?))
    }

    pub fn parse_position(&mut self, text: &str) -> Result<State> {
        static PARSE: Query<Term, Packed> = Query::new(&["Text"], "parse_position(Text, State)");
        let refusal = |reason: &str| {
            Error::Refused(format!("bad position `{}`: {}", excerpt(text), excerpt(reason)))
        };
        if !self.defines("parse_position", 2)? {
            let state = self.parse_term(text).filter(Packed::is_ground);
            let reason = "without parse_position/2, it must be a state as a term with no variables";
            let state = state.ok_or_else(|| refusal(reason))?;
            if self.is_masked(&state)? {
                return Err(refusal("it is a view: write anything that fits in place of `hidden`"));
            }
            return Ok(state);
        }
        let answer = self.engine.first(&PARSE, &Term::atom(text.trim()));
        if let Err(error) = &answer
            && let Some([reason]) = error.term().and_then(|it| it.arguments_of("bad_position", 1))
        {
            return Err(refusal(&format!("{} (parse_position/2)", words(reason))));
        }
        let state = match blame("parse_position/2", None, answer)? {
            Some(state) => state,
            None => self.parse_printed(text)?.ok_or_else(|| refusal("parse_position/2 failed"))?,
        };
        check_ground("parse_position/2", None, "a state", &state)?;
        Ok(state)
    }

    /// Rules that read positions but do not write them have their states printed as terms, which
    /// must read back.
    fn parse_printed(&mut self, text: &str) -> Result<Option<State>> {
        static ALIKE: Query<(Packed, Packed), ()> = Query::new(
            &["State", "Start"],
            "\\+ current_predicate(position_text/2), compound(State),
             functor(State, _Name, _Arity), functor(Start, _Name, _Arity)",
        );
        let Some(state) = self.parse_term(text) else { return Ok(None) };
        let states = (state, self.start()?);
        Ok(self.engine.holds(&ALIKE, &states)?.then_some(states.0))
    }

    fn parse_term(&mut self, text: &str) -> Option<Packed> {
        static READ: Query<Term, Packed> =
            Query::new(&["Text"], "term_to_atom(State, Text), State \\== end_of_file");
        self.engine.first(&READ, &Term::atom(text)).ok().flatten()
    }
}
