//! Draws the squares and pieces. Each mark is a character as well as a colour.

use super::controls::Controls;
use super::geometry::Geometry;
use super::scene::Scene;
use knave_games::{Board, BoardPlace, BoardStyle, Gesture, Piece};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Widget;

// From the 256 colours that nearly every terminal has.
const LIGHT_SQUARE: Color = Color::Indexed(137);
const DARK_SQUARE: Color = Color::Indexed(94);
const FRAME: Color = Color::Indexed(18);
const NO_TILE: Color = Color::Indexed(244);
const MOVED: Color = Color::Indexed(100);
const CHOSEN: Color = Color::Indexed(30);
const WHITE: Color = Color::Indexed(231);
const BLACK: Color = Color::Indexed(16);

pub struct BoardView<'a> {
    pub board: &'a Board,
    pub scene: &'a Scene,
    pub controls: &'a Controls,
    pub geometry: Geometry,
}

impl BoardView<'_> {
    pub fn draw(&self, buffer: &mut Buffer) {
        if self.board.style == BoardStyle::Lines && self.geometry.has_gaps() {
            self.draw_lines(buffer);
        }
        for place in self.board.places() {
            self.draw_square(place, buffer);
            self.draw_labels(place, buffer);
        }
    }

    fn draw_lines(&self, buffer: &mut Buffer) {
        for position in self.geometry.squares().positions() {
            let Some(place) = self.geometry.place_at(position.x, position.y) else { continue };
            let square = self.geometry.square(place);
            let symbol = match (position.x == square.right(), position.y == square.bottom()) {
                (true, true) => "┼",
                (true, false) => "│",
                (false, true) => "─",
                (false, false) => continue,
            };
            buffer[position].set_symbol(symbol).set_style(Style::new().dim());
        }
    }

    fn draw_square(&self, place: BoardPlace, buffer: &mut Buffer) {
        let area = self.geometry.square(place);
        let piece = self.board.piece(place);
        let (is_target, is_chosen) = (self.is_target(place), self.is_chosen(place));
        let glyph = match piece {
            Some(piece) => &piece.glyph,
            None if self.board.style == BoardStyle::Holes => "○",
            None if is_target && self.controls.held.is_some() => "•",
            None if is_target => "·",
            None => " ",
        };
        buffer.set_style(area, self.style(place, is_chosen));
        let middle = middle_line(area);
        Line::from(glyph).centered().render(middle, buffer);
        let (left, right) = match () {
            () if self.controls.cursor == Some(place) => ("[", "]"),
            () if is_chosen => (">", "<"),
            () if is_target && piece.is_some() => ("(", ")"),
            () => return,
        };
        buffer[(middle.left(), middle.y)].set_symbol(left);
        buffer[(middle.right() - 1, middle.y)].set_symbol(right);
    }

    fn style(&self, place: BoardPlace, is_chosen: bool) -> Style {
        let piece = self.board.piece(place);
        let colour = piece.and_then(colour);
        let has_changed = self.scene.previous.as_ref().is_some_and(|it| it.piece(place) != piece);
        let (ink, paper) = match self.board.style {
            BoardStyle::Tiles if piece.is_some() => (BLACK, colour.unwrap_or(WHITE)),
            BoardStyle::Tiles => (BLACK, NO_TILE),
            _ if is_chosen => (colour.unwrap_or(WHITE), CHOSEN),
            BoardStyle::Checkered if has_changed => (colour.unwrap_or(WHITE), MOVED),
            BoardStyle::Checkered if (place.column + place.row).is_multiple_of(2) => {
                (colour.unwrap_or(WHITE), LIGHT_SQUARE)
            }
            BoardStyle::Checkered => (colour.unwrap_or(WHITE), DARK_SQUARE),
            BoardStyle::Holes if has_changed => (colour.unwrap_or(WHITE), Color::Indexed(20)),
            BoardStyle::Holes => (colour.unwrap_or(NO_TILE), FRAME),
            // The terminal's own background may be either of these.
            BoardStyle::Lines => {
                (colour.filter(|it| ![WHITE, BLACK].contains(it)).unwrap_or_default(), Color::Reset)
            }
        };
        Style::new().fg(ink).bg(paper).bold()
    }

    fn draw_labels(&self, place: BoardPlace, buffer: &mut Buffer) {
        let square = self.geometry.square(place);
        if let (1, Some(label)) = (place.column, self.board.row_label(place.row)) {
            let area = Rect { x: square.x - 3, width: 2, ..middle_line(square) };
            Line::from(label).right_aligned().dim().render(area, buffer);
        }
        if place.row == self.board.rows
            && let Some(label) = self.board.column_label(place.column)
        {
            let column = Gesture::Column(place.column);
            let is_open = self.gestures().any(|gesture| *gesture == column);
            let label = if is_open { Line::from(label).bold() } else { Line::from(label).dim() };
            label.centered().render(Rect { y: square.bottom(), height: 1, ..square }, buffer);
        }
    }

    fn gestures(&self) -> impl Iterator<Item = &Gesture> {
        self.scene.choices.iter().flat_map(|choice| &choice.gestures)
    }

    /// Whether a click here would make a move.
    fn is_target(&self, place: BoardPlace) -> bool {
        let wanted =
            self.controls.held.map_or(Gesture::Click(place), |it| Gesture::Drag(it, place));
        self.gestures().any(|gesture| *gesture == wanted)
    }

    /// Whether this is the piece in hand, or part of the hint.
    fn is_chosen(&self, place: BoardPlace) -> bool {
        let mut hinted = self.controls.hint.iter().flat_map(|hint| &hint.gestures);
        self.controls.held == Some(place)
            || hinted.any(|gesture| match *gesture {
                Gesture::Click(at) => at == place,
                Gesture::Drag(from, to) => from == place || to == place,
                Gesture::Column(column) => BoardPlace { column, row: 1 } == place,
                Gesture::Key(_) => false,
            })
    }
}

fn middle_line(area: Rect) -> Rect {
    Rect { y: area.y + area.height / 2, height: 1, ..area }
}

/// Themes make the named black and white grey, and not every terminal has all of RGB.
fn colour(piece: &Piece) -> Option<Color> {
    let [red, green, blue] = piece.rgb()?;
    let level = |value: u8| if value < 48 { 0 } else { (value.saturating_sub(35) / 40).max(1) };
    Some(match piece.colour.as_ref()?.parse().unwrap_or(Color::Rgb(red, green, blue)) {
        Color::White => WHITE,
        Color::Black => BLACK,
        Color::Red => Color::Indexed(203),
        Color::Yellow => Color::Indexed(220),
        Color::Blue => Color::Indexed(33),
        Color::Rgb(red, green, blue) => {
            Color::Indexed(16 + 36 * level(red) + 6 * level(green) + level(blue))
        }
        named => named,
    })
}
