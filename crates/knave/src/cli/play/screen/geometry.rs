//! Where each square is on the screen, for drawing it and for finding it under the mouse.

use knave_games::{Board, BoardPlace, BoardStyle};
use ratatui::layout::{Position, Rect, Size};
use ratatui::text::Span;

/// From the roomiest down. A character is about twice as tall as it is wide.
const SQUARES: [Size; 3] = [Size::new(7, 3), Size::new(5, 2), Size::new(3, 1)];
/// Wider glyphs are cut.
const WIDEST_GLYPH: usize = 20;
/// For the labels, to the left and below.
const MARGIN: Size = Size::new(3, 1);

#[derive(Clone, Copy)]
pub struct Geometry {
    origin: Position,
    square: Size,
    gap: Size,
    columns: u16,
    rows: u16,
}

impl Geometry {
    /// The largest that fits, if any does.
    pub fn fit(board: &Board, area: Rect) -> Option<Geometry> {
        let glyphs = board.pieces.iter().map(|piece| Span::raw(&piece.glyph).width());
        let least_width = glyphs.max().unwrap_or(1).min(WIDEST_GLYPH) as u16 + 2;
        let gap = match board.style {
            BoardStyle::Lines => Size::new(1, 1),
            BoardStyle::Tiles => Size::new(2, 1),
            BoardStyle::Checkered | BoardStyle::Holes => Size::ZERO,
        };
        let candidates = SQUARES.map(|square| (square, gap)).into_iter();
        let mut candidates =
            candidates.chain([(SQUARES[2], Size::ZERO)]).map(|(square, gap)| Geometry {
                origin: Position::new(area.x + MARGIN.width, area.y),
                square: Size::new(square.width.max(least_width), square.height),
                gap,
                columns: board.columns,
                rows: board.rows,
            });
        candidates.find(|it| area.union(it.with_labels()) == area)
    }

    pub fn has_gaps(self) -> bool {
        self.gap != Size::ZERO
    }

    pub fn square(self, place: BoardPlace) -> Rect {
        let x = self.origin.x + (place.column - 1) * (self.square.width + self.gap.width);
        let y = self.origin.y + (place.row - 1) * (self.square.height + self.gap.height);
        Rect::new(x, y, self.square.width, self.square.height)
    }

    pub fn squares(self) -> Rect {
        let last = self.square(BoardPlace { column: self.columns, row: self.rows });
        self.square(BoardPlace { column: 1, row: 1 }).union(last)
    }

    pub fn with_labels(self) -> Rect {
        let Rect { x, y, width, height } = self.squares();
        Rect::new(x - MARGIN.width, y, width + MARGIN.width, height + MARGIN.height)
    }

    /// A gap counts with the square before it.
    pub fn place_at(self, x: u16, y: u16) -> Option<BoardPlace> {
        self.squares().contains(Position::new(x, y)).then(|| BoardPlace {
            column: (x - self.origin.x) / (self.square.width + self.gap.width) + 1,
            row: (y - self.origin.y) / (self.square.height + self.gap.height) + 1,
        })
    }
}
