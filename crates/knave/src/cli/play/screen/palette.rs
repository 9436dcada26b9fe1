//! The screen's colours, from the 256 that nearly every terminal has.

use knave_games::{Colour, Piece};
use ratatui::style::Color;

pub const LIGHT_SQUARE: Color = Color::Indexed(137);
pub const DARK_SQUARE: Color = Color::Indexed(94);
pub const FRAME: Color = Color::Indexed(18);
pub const MOVED_IN_FRAME: Color = Color::Indexed(20);
pub const LIGHT_FELT: Color = Color::Indexed(29);
pub const DARK_FELT: Color = Color::Indexed(28);
pub const WOOD: Color = Color::Indexed(180);
pub const GRAIN: Color = Color::Indexed(94);
pub const MOVED_ON_WOOD: Color = Color::Indexed(186);
pub const NO_TILE: Color = Color::Indexed(244);
pub const MOVED: Color = Color::Indexed(100);
pub const CHOSEN: Color = Color::Indexed(30);
pub const WHITE: Color = Color::Indexed(231);
pub const BLACK: Color = Color::Indexed(16);

/// Themes make the named black and white grey, and not every terminal has all of RGB.
pub fn ink(piece: &Piece) -> Option<Color> {
    let colour = piece.colour.as_ref()?;
    Some(match colour.text.parse() {
        Ok(Color::White) => WHITE,
        Ok(Color::Black) => BLACK,
        Ok(Color::Red) => Color::Indexed(203),
        Ok(Color::Yellow) => Color::Indexed(220),
        Ok(Color::Blue) => Color::Indexed(33),
        Ok(Color::Rgb(..)) | Err(_) => nearest(colour),
        Ok(named) => named,
    })
}

/// For a light background, such as wood or a card.
pub fn strong_ink(piece: &Piece) -> Color {
    piece.colour.as_ref().map_or(BLACK, nearest)
}

pub fn nearest(colour: &Colour) -> Color {
    let level = |value: u8| if value < 48 { 0 } else { (value.saturating_sub(35) / 40).max(1) };
    let [red, green, blue] = colour.rgb.map(level);
    Color::Indexed(16 + 36 * red + 6 * green + blue)
}
