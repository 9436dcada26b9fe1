//! Where each place of a board is, in characters.

use knave_games::{Board, BoardPlace, BoardStyle};
use ratatui::layout::{Position, Rect, Size};
use ratatui::text::Span;
use std::collections::HashSet;

/// From the roomiest down. A character is about twice as tall as it is wide.
const SQUARES: [Size; 3] = [Size::new(7, 3), Size::new(5, 2), Size::new(3, 1)];
/// The same for the distance from one point to the next.
const POINT_PITCHES: [Pitch; 3] = [(6.0, 3.0), (4.0, 2.0), (2.0, 1.0)];
const HEXAGON_PITCHES: [Pitch; 3] = [OUTLINED, (4.0, 1.0), (2.0, 1.0)];
/// The one pitch at which characters can draw a hexagon.
const OUTLINED: Pitch = (4.0, 2.0);
/// Wider glyphs are cut.
const WIDEST_GLYPH: usize = 20;
/// For the labels, to the left and below.
const MARGIN: Size = Size::new(3, 1);

/// Across and down. A graph on a fine grid has less than a character to a step.
type Pitch = (f32, f32);

#[derive(Clone, Copy)]
pub struct Grid {
    /// The corner of the place 1-1.
    origin: Position,
    /// A glyph, with room on each side for a bracket.
    square: Size,
    pitch: Pitch,
    is_sheared: bool,
    /// With the labels and borders.
    pub extent: Rect,
}

impl Grid {
    /// The largest that fits, if any does.
    pub fn fit(board: &Board, area: Rect) -> Option<Grid> {
        let pieces = board.pieces.values().chain(board.borders.values());
        let glyphs = pieces.map(|piece| Span::raw(&piece.glyph).width());
        let width = glyphs.max().unwrap_or(1).clamp(1, WIDEST_GLYPH) as u16 + 2;
        let grids = shapes(board, width, area).into_iter();
        let mut grids = grids.map(|(square, pitch)| Grid::new(board, area, square, pitch));
        grids.find(|grid| area.union(grid.extent) == area && grid.keeps_apart(board))
    }

    fn new(board: &Board, area: Rect, square: Size, pitch: Pitch) -> Grid {
        let is_sheared = board.style == BoardStyle::Hexagons;
        // Hexagons have a ring of borders around them, and their letters on top.
        let (ring, inset) = match is_sheared {
            true => (1, Size::new(pitch.0 as u16, pitch.1 as u16 + 1)),
            false => (0, Size::ZERO),
        };
        let origin = Position::new(area.x + MARGIN.width + inset.width, area.y + inset.height);
        let mut grid = Grid { origin, square, pitch, is_sheared, extent: area };
        let right = grid.square(BoardPlace { column: board.columns + ring, row: board.rows });
        let bottom = grid.square(BoardPlace { column: 1, row: board.rows + ring });
        grid.extent.width = right.right() - area.x;
        grid.extent.height = bottom.bottom() - area.y + if is_sheared { 0 } else { MARGIN.height };
        grid
    }

    /// Whether no two glyphs touch.
    fn keeps_apart(self, board: &Board) -> bool {
        let mut taken = HashSet::new();
        board
            .places
            .iter()
            .map(|&place| self.square(place))
            .all(|square| (square.left() + 1..square.right()).all(|x| taken.insert((x, square.y))))
    }

    pub fn has_gaps(self) -> bool {
        self.pitch.1 > f32::from(self.square.height)
    }

    pub(super) fn has_outlines(self) -> bool {
        self.is_sheared && self.pitch == OUTLINED
    }

    /// Column or row 0 is the border of a board of hexagons.
    pub fn square(self, place: BoardPlace) -> Rect {
        let (column, row) = (f32::from(place.column) - 1.0, f32::from(place.row) - 1.0);
        let column = if self.is_sheared { column + row / 2.0 } else { column };
        let x = f32::from(self.origin.x) + column * self.pitch.0;
        let y = f32::from(self.origin.y) + row * self.pitch.1;
        Rect::new(x.round() as u16, y.round() as u16, self.square.width, self.square.height)
    }

    pub fn centre(self, place: BoardPlace) -> Position {
        let square = self.square(place);
        Position::new(square.x + (square.width - 1) / 2, square.y + square.height / 2)
    }
}

/// The sizes of square and the pitches to try, for glyphs that need squares this wide.
fn shapes(board: &Board, width: u16, area: Rect) -> Vec<(Size, Pitch)> {
    let point = |(across, down): Pitch| {
        // Neighbours may share a bracket, and half a step across must be a whole character.
        (Size::new(width, 1), (across.max(f32::from(width / 2 * 2)), down))
    };
    let square = |size: Size, gap: Size| {
        let size = Size::new(size.width.max(width), size.height);
        (size, (f32::from(size.width + gap.width), f32::from(size.height + gap.height)))
    };
    let gap = match board.style {
        BoardStyle::Hexagons => return HEXAGON_PITCHES.map(point).into(),
        BoardStyle::Points => return POINT_PITCHES.map(point).into(),
        BoardStyle::Graph => {
            let step = |room: u16, count: u16| f32::from(room) / f32::from(count.max(2) - 1);
            let across = step(area.width.saturating_sub(MARGIN.width + width), board.columns);
            let down = step(area.height.saturating_sub(MARGIN.height + 1), board.rows);
            let in_proportion = (across.min(2.0 * down), down.min(across / 2.0));
            let stretched = (across.min(5.0 * down), down.min(across));
            let scaled = [in_proportion, stretched].map(|it| (Size::new(width, 1), it));
            // The last pitch of points has no room for lines.
            return POINT_PITCHES[..2].iter().copied().map(point).chain(scaled).collect();
        }
        BoardStyle::Lines => Size::new(1, 1),
        BoardStyle::Tiles => Size::new(2, 1),
        BoardStyle::Checkered | BoardStyle::Holes | BoardStyle::Felt => Size::ZERO,
    };
    let roomy = SQUARES.map(|size| square(size, gap));
    roomy.into_iter().chain([square(SQUARES[2], Size::ZERO)]).collect()
}
