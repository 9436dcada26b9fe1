//! How a person makes a move without typing it: `input/3`.

use super::board::{Board, BoardPlace, coordinate, place};
use super::fault::{blame, misfit};
use super::view::Hand;
use super::{Rules, State, words};
use crate::error::Result;
use knave_api::{Packed, Query, Term};

/// Something to point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spot {
    Place(BoardPlace),
    /// Both are counted from 0.
    Card {
        hand: usize,
        index: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gesture {
    Click(Spot),
    Drag(Spot, Spot),
    Column(u16),
    /// A character, or `up`, `down`, `left`, `right` or `space`.
    Key(String),
}

/// What the gestures of one state can point at.
pub(super) struct Surface {
    board: Option<Board>,
    hands: Vec<Hand>,
}

/// What a term should have been.
type Reading<T> = std::result::Result<T, &'static str>;

const A_GESTURE: &str =
    "click(Column-Row), drag(Column-Row, Column-Row), column(Column) or key(Key)";

impl Surface {
    fn gesture(&self, term: &Term) -> Reading<Gesture> {
        let Term::Compound(name, arguments) = term else { return Err(A_GESTURE) };
        Ok(match (name.as_str(), &arguments[..]) {
            ("click", [at]) => Gesture::Click(self.spot(at)?),
            ("drag", [from, to]) => Gesture::Drag(self.spot(from)?, self.spot(to)?),
            ("column", [column]) => {
                let column = coordinate(column).ok_or(A_GESTURE)?;
                self.check(|board| column <= board.columns)?;
                Gesture::Column(column)
            }
            ("key", [key @ (Term::Atom(_) | Term::String(_) | Term::Integer(_))]) => {
                Gesture::Key(key_name(words(key))?)
            }
            _ => return Err(A_GESTURE),
        })
    }

    fn spot(&self, term: &Term) -> Reading<Spot> {
        if let Some([name, number]) = term.arguments_of("card", 2) {
            return self.card(name, number).ok_or("on a card that displayed_hand/3 shows");
        }
        let place = place(term, self.board.as_ref().map(|board| board.columns)).ok_or(A_GESTURE)?;
        self.check(|board| board.places.contains(&place))?;
        Ok(Spot::Place(place))
    }

    fn card(&self, name: &Term, number: &Term) -> Option<Spot> {
        let hand = self.hands.iter().position(|hand| hand.term == *name)?;
        let &Term::Integer(number @ 1..) = number else { return None };
        let index = usize::try_from(number - 1).ok()?;
        (index < self.hands[hand].cards.len()).then_some(Spot::Card { hand, index })
    }

    fn check(&self, has: impl Fn(&Board) -> bool) -> Reading<()> {
        if self.board.as_ref().is_none_or(has) { Ok(()) } else { Err("on the board") }
    }
}

/// A number of several digits is typed.
fn key_name(key: String) -> Reading<String> {
    match key.as_str() {
        " " => Ok("space".to_owned()),
        "up" | "down" | "left" | "right" | "space" => Ok(key),
        _ if key.chars().count() == 1 || key.parse::<u32>().is_ok() => Ok(key),
        _ => Err("a key: a character, a number, up, down, left, right or space"),
    }
}

impl Rules {
    pub(super) fn surface(&mut self, state: &State) -> Result<Surface> {
        Ok(Surface { board: self.empty_board()?, hands: self.hands(state)? })
    }

    pub(super) fn gestures(
        &mut self,
        state: &State,
        action: &Packed,
        surface: &Surface,
    ) -> Result<Vec<Gesture>> {
        static INPUT: Query<(Packed, Packed), Term> = Query::new(
            &["State", "Move"],
            "current_predicate(input/3), system:limit(10000, user:input(State, Move, Gesture))",
        );
        let answers = self.engine.all(&INPUT, &(state.clone(), action.clone()));
        let read = |term| {
            surface.gesture(term).map_err(|wanted| misfit("input/3", Some(state), term, wanted))
        };
        blame("input/3", Some(state), answers)?.iter().map(read).collect()
    }
}
