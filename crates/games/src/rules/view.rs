//! All that there is to see of a state: the same for a terminal as for a page.

use super::board::Board;
use super::fault::{blame, misfit};
use super::piece::Piece;
use super::{Rules, State, words};
use crate::error::{Error, Result};
use knave_api::{Packed, Query, Term};

const MOST_HANDS: usize = 100;
const MOST_CARDS: usize = 1000;

#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub board: Option<Board>,
    pub hands: Vec<Hand>,
    /// A few words to show beside the board, such as the score.
    pub caption: Option<String>,
}

/// A named row of cards.
#[derive(Clone, Debug)]
pub struct Hand {
    pub(super) term: Term,
    pub name: String,
    /// `None` is a card that lies face down.
    pub cards: Vec<Option<Piece>>,
}

impl Rules {
    pub fn picture(&mut self, state: &State) -> Result<Picture> {
        let (board, hands) = (self.board(state)?, self.hands(state)?);
        Ok(Picture { board, hands, caption: self.caption(state)? })
    }

    pub(super) fn hands(&mut self, state: &State) -> Result<Vec<Hand>> {
        static HANDS: Query<Packed, (Term, Term)> = Query::new(
            &["State"],
            "current_predicate(displayed_hand/3), displayed_hand(State, Name, Cards)",
        );
        let predicate = "displayed_hand/3";
        let answers = self.engine.answers(&HANDS, state).take(MOST_HANDS + 1).collect();
        let answers: Vec<_> = blame(predicate, Some(state), answers)?;
        if answers.len() > MOST_HANDS {
            let problem = format!("has more than {MOST_HANDS} answers");
            return Err(Error::fault(predicate, Some(state), &problem));
        }
        let mut hands = Vec::new();
        for (term, cards) in answers {
            let cards = match cards {
                Term::List(cards) if cards.len() <= MOST_CARDS => cards,
                other => {
                    let wanted = format!("a list of at most {MOST_CARDS} cards");
                    return Err(misfit(predicate, Some(state), &other, &wanted));
                }
            };
            let face = |card: &Term| match card {
                Term::Atom(name) if name == "hidden" => Ok(None),
                card => self.piece(state, card).map(Some),
            };
            let cards = cards.iter().map(face).collect::<Result<_>>()?;
            hands.push(Hand { name: words(&term), term, cards });
        }
        Ok(hands)
    }

    pub fn caption(&mut self, state: &State) -> Result<Option<String>> {
        static CAPTION: Query<Packed, Term> = Query::new(
            &["State"],
            "current_predicate(state_caption/2), state_caption(State, Caption)",
        );
        let answer = self.engine.first(&CAPTION, state);
        Ok(blame("state_caption/2", Some(state), answer)?.as_ref().map(words))
    }
}
