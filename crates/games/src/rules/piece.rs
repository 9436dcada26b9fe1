//! How a piece or a card looks: `piece_look/3`.

use super::fault::{blame, misfit};
use super::{Rules, State, words};
use crate::error::Result;
use knave_api::{Query, Term};

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// As the rules have it.
    pub name: String,
    pub glyph: String,
    pub colour: Option<Colour>,
}

/// A name such as `red`, or `#rrggbb`, as CSS writes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Colour {
    pub text: String,
    pub rgb: [u8; 3],
}

impl Colour {
    /// `light_blue` is read as `lightblue`.
    pub(super) fn read(predicate: &str, state: &State, term: &Term) -> Result<Colour> {
        let text = words(term).to_lowercase();
        let text = if text.contains('(') { text } else { text.replace(['_', '-', ' '], "") };
        // The parser would also take `bad` or `123` for hexadecimal digits, as no browser does.
        let lacks_hash = text.chars().all(|character| character.is_ascii_hexdigit());
        let Some(parsed) = csscolorparser::parse(&text).ok().filter(|_| !lacks_hash) else {
            let wanted = "a colour: a name from CSS such as red, or '#rrggbb'";
            return Err(misfit(predicate, Some(state), term, wanted));
        };
        let [red, green, blue, _] = parsed.to_rgba8();
        Ok(Colour { text, rgb: [red, green, blue] })
    }
}

impl Rules {
    /// The state is only for the report of a fault.
    pub(super) fn piece(&mut self, state: &State, piece: &Term) -> Result<Piece> {
        static LOOK: Query<Term, (Term, Term)> = Query::new(
            &["Piece"],
            "current_predicate(piece_look/3), piece_look(Piece, Glyph, Colour)",
        );
        let answer = self.engine.first(&LOOK, piece);
        let look = blame("piece_look/3", Some(state), answer)?;
        let colour = match look.as_ref().map(|(_, colour)| colour) {
            None | Some(Term::Variable(_)) => None,
            Some(term) if words(term) == "none" => None,
            Some(term) => Some(Colour::read("piece_look/3", state, term)?),
        };
        let glyph = words(look.as_ref().map_or(piece, |(glyph, _)| glyph));
        Ok(Piece { name: words(piece), glyph, colour })
    }
}
