//! Draws the squares, pieces and cards. Each mark is a character as well as a colour.

use super::controls::Controls;
use super::geometry::Geometry;
use super::palette::{self, BLACK, CHOSEN, WHITE, ink, nearest, strong_ink};
use crate::cli::play::drawing::{Grid, draw_lattice, empty_point};
use knave_games::{Board, BoardPlace, BoardStyle, Gesture, Piece, Scene, Spot};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Widget};
use std::collections::BTreeSet;

pub struct BoardView<'a> {
    scene: &'a Scene,
    controls: &'a Controls,
    geometry: &'a Geometry,
    /// Where a click would make a move.
    targets: BTreeSet<Spot>,
}

impl<'a> BoardView<'a> {
    pub fn new(scene: &'a Scene, controls: &'a Controls, geometry: &'a Geometry) -> Self {
        let gestures = scene.choices.iter().flat_map(|choice| &choice.gestures);
        let targets = gestures.filter_map(|gesture| match (gesture, controls.held) {
            (&Gesture::Click(spot), None) => Some(spot),
            (&Gesture::Drag(from, to), Some(held)) if from == held => Some(to),
            _ => None,
        });
        BoardView { scene, controls, geometry, targets: targets.collect() }
    }

    pub fn draw(&self, buffer: &mut Buffer) {
        if let (Some(board), Some(grid)) = (&self.scene.picture.board, self.geometry.grid) {
            self.draw_board(board, grid, buffer);
        }
        let hands = &self.scene.picture.hands;
        for (hand, &area) in hands.iter().zip(&self.geometry.names) {
            Line::from(&*hand.name).render(middle_line(area), buffer);
        }
        // Last, since points that are close share the room for their brackets.
        for (&spot, &area) in &self.geometry.spots {
            match spot {
                Spot::Place(place) => self.draw_brackets(spot, self.is_marked(place), area, buffer),
                Spot::Card { hand, index } => {
                    self.draw_card(spot, hands[hand].cards[index].as_ref(), area, buffer);
                }
            }
        }
    }

    fn draw_board(&self, board: &Board, grid: Grid, buffer: &mut Buffer) {
        if !board.style.has_squares() {
            buffer.set_style(grid.extent, Style::new().fg(palette::GRAIN).bg(palette::WOOD));
            draw_lattice(board, grid, |piece| Style::new().fg(strong_ink(piece)), buffer);
        }
        for &place in &board.places {
            self.draw_square(board, place, grid.square(place), buffer);
            if board.style.has_squares() {
                self.draw_labels(board, place, grid.square(place), buffer);
            }
            if board.style == BoardStyle::Lines && grid.has_gaps() {
                draw_gaps(board, place, grid.square(place), buffer);
            }
        }
    }

    fn draw_square(&self, board: &Board, place: BoardPlace, area: Rect, buffer: &mut Buffer) {
        let is_target = self.targets.contains(&Spot::Place(place));
        let glyph = match board.piece(place) {
            Some(piece) => &piece.glyph,
            None if board.style == BoardStyle::Holes => "○",
            None if is_target && self.controls.held.is_some() => "•",
            None if !board.style.has_squares() => empty_point(board, place),
            None if is_target => "·",
            None => " ",
        };
        let style = self.style(board, place);
        if style.bg != Some(palette::WOOD) {
            buffer.set_style(area, style);
        }
        let inside = if board.style.has_squares() { area } else { area.inner(Margin::new(1, 0)) };
        buffer.set_style(inside, style);
        Line::from(glyph).centered().render(middle_line(inside), buffer);
    }

    fn draw_card(&self, spot: Spot, face: Option<&Piece>, area: Rect, buffer: &mut Buffer) {
        let (glyph, ink, paper) = match face {
            None => ("?", WHITE, palette::FRAME),
            Some(card) if strong_ink(card) == WHITE => (&*card.glyph, WHITE, palette::NO_TILE),
            Some(card) => (&*card.glyph, strong_ink(card), WHITE),
        };
        buffer.set_style(area, Style::new().fg(ink).bg(paper));
        if area.height > 1 {
            Block::bordered().border_type(BorderType::Rounded).render(area, buffer);
        }
        Line::from(glyph).bold().centered().render(middle_line(area), buffer);
        self.draw_brackets(spot, false, area.inner(Margin::new(1, 0)), buffer);
    }

    fn draw_brackets(&self, spot: Spot, is_marked: bool, area: Rect, buffer: &mut Buffer) {
        let is_taken = match (spot, &self.scene.picture.board) {
            (Spot::Place(place), Some(board)) => board.piece(place).is_some(),
            _ => true,
        };
        let (left, right) = match () {
            () if self.controls.cursor == Some(spot) => ("[", "]"),
            () if self.is_chosen(spot) => (">", "<"),
            () if is_taken && self.targets.contains(&spot) => ("(", ")"),
            () if is_marked => ("*", "*"),
            () => return,
        };
        let middle = middle_line(area);
        buffer[(middle.left(), middle.y)].set_symbol(left);
        buffer[(middle.right() - 1, middle.y)].set_symbol(right);
    }

    fn style(&self, board: &Board, place: BoardPlace) -> Style {
        let piece = board.piece(place);
        let colour = piece.and_then(ink);
        let has_changed = self.scene.previous.as_ref().is_some_and(|it| it.piece(place) != piece);
        let is_light = (place.column + place.row).is_multiple_of(2);
        let is_black_or_white = |colour: &Color| [WHITE, BLACK].contains(colour);
        let on = |paper| (colour.unwrap_or(WHITE), paper);
        let (ink, paper) = match board.style {
            BoardStyle::Tiles if piece.is_some() => (BLACK, colour.unwrap_or(WHITE)),
            BoardStyle::Tiles => (BLACK, palette::NO_TILE),
            _ if self.is_chosen(Spot::Place(place)) => on(CHOSEN),
            // Any other colour could be lost against the mark's.
            _ if let Some(mark) = board.marks.get(&place) => {
                (colour.filter(is_black_or_white).unwrap_or(WHITE), nearest(mark))
            }
            BoardStyle::Checkered | BoardStyle::Felt if has_changed => on(palette::MOVED),
            BoardStyle::Checkered if is_light => on(palette::LIGHT_SQUARE),
            BoardStyle::Checkered => on(palette::DARK_SQUARE),
            BoardStyle::Felt if is_light => on(palette::LIGHT_FELT),
            BoardStyle::Felt => on(palette::DARK_FELT),
            BoardStyle::Holes if has_changed => on(palette::MOVED_IN_FRAME),
            BoardStyle::Holes => (colour.unwrap_or(palette::NO_TILE), palette::FRAME),
            // The terminal's own background may be either of these.
            BoardStyle::Lines => {
                (colour.filter(|it| !is_black_or_white(it)).unwrap_or_default(), Color::Reset)
            }
            BoardStyle::Hexagons | BoardStyle::Points | BoardStyle::Graph => (
                piece.map_or(palette::GRAIN, strong_ink),
                if has_changed { palette::MOVED_ON_WOOD } else { palette::WOOD },
            ),
        };
        Style::new().fg(ink).bg(paper).bold()
    }

    fn draw_labels(&self, board: &Board, place: BoardPlace, square: Rect, buffer: &mut Buffer) {
        if let (1, Some(label)) = (place.column, board.row_label(place.row)) {
            let area = Rect { x: square.x - 3, width: 2, ..middle_line(square) };
            Line::from(label).right_aligned().dim().render(area, buffer);
        }
        if place.row == board.rows
            && let Some(label) = board.column_label(place.column)
        {
            let column = Gesture::Column(place.column);
            let is_open = self.scene.choices.iter().any(|it| it.gestures.contains(&column));
            let label = if is_open { Line::from(label).bold() } else { Line::from(label).dim() };
            label.centered().render(Rect { y: square.bottom(), height: 1, ..square }, buffer);
        }
    }

    fn is_marked(&self, place: BoardPlace) -> bool {
        self.scene.picture.board.as_ref().is_some_and(|board| board.marks.contains_key(&place))
    }

    /// Whether this is the piece in hand, or part of the hint.
    fn is_chosen(&self, spot: Spot) -> bool {
        let mut hinted = self.controls.hint.iter().flat_map(|hint| &hint.gestures);
        self.controls.held == Some(spot)
            || hinted.any(|gesture| match *gesture {
                Gesture::Click(at) => at == spot,
                Gesture::Drag(from, to) => from == spot || to == spot,
                Gesture::Column(column) => Spot::Place(BoardPlace { column, row: 1 }) == spot,
                Gesture::Key(_) => false,
            })
    }
}

/// The lines to the right of a square and below it.
fn draw_gaps(board: &Board, place: BoardPlace, square: Rect, buffer: &mut Buffer) {
    let width = square.width + u16::from(place.column < board.columns);
    let height = square.height + u16::from(place.row < board.rows);
    for position in (Rect { width, height, ..square }).positions() {
        let symbol = match (position.x == square.right(), position.y == square.bottom()) {
            (true, true) => "┼",
            (true, false) => "│",
            (false, true) => "─",
            (false, false) => continue,
        };
        buffer[position].set_symbol(symbol).set_style(Style::new().dim());
    }
}

fn middle_line(area: Rect) -> Rect {
    Rect { y: area.y + area.height / 2, height: 1, ..area }
}
