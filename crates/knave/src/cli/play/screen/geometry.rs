//! Where each square and card is on the screen, for drawing it and for finding it under the mouse.

use crate::cli::play::drawing::Grid;
use knave_games::{Hand, Picture, Spot};
use ratatui::layout::{Position, Rect};
use ratatui::text::Span;
use std::collections::BTreeMap;

/// A card has a frame if there is room.
const CARD_HEIGHTS: [u16; 2] = [3, 1];
/// Longer names of hands and faces of cards are cut.
const LONGEST_TEXT: usize = 16;
/// A click this many characters across from a square or card still counts.
const REACH: u16 = 2;

pub struct Geometry {
    pub grid: Option<Grid>,
    /// Where the name of each hand goes.
    pub names: Vec<Rect>,
    pub spots: BTreeMap<Spot, Rect>,
    pub extent: Rect,
}

impl Geometry {
    /// The largest that fits, if any does. The hands lie below the board.
    pub fn fit(picture: &Picture, area: Rect) -> Option<Geometry> {
        CARD_HEIGHTS.into_iter().find_map(|card_height| {
            let needed = Geometry::of_hands(&picture.hands, area, card_height).extent.height;
            let room = Rect { height: area.height.checked_sub(needed)?, ..area };
            let Some(board) = &picture.board else {
                return Some(Geometry::of_hands(&picture.hands, area, card_height))
                    .filter(|it| area.union(it.extent) == area);
            };
            let grid = Grid::fit(board, room)?;
            let below = Rect { y: grid.extent.bottom(), ..area };
            let mut whole = Geometry::of_hands(&picture.hands, below, card_height);
            whole.spots.extend(board.places.iter().map(|&it| (Spot::Place(it), grid.square(it))));
            (whole.grid, whole.extent) = (Some(grid), whole.extent.union(grid.extent));
            (area.union(whole.extent) == area).then_some(whole)
        })
    }

    /// A hand that is too long goes on in the next row.
    fn of_hands(hands: &[Hand], area: Rect, height: u16) -> Geometry {
        let width = |text: &str| Span::raw(text).width().min(LONGEST_TEXT) as u16;
        let indent = hands.iter().map(|hand| width(&hand.name) + 1).max().unwrap_or(0);
        let faces = hands.iter().flat_map(|hand| hand.cards.iter().flatten());
        let card_width = faces.map(|card| width(&card.glyph)).max().unwrap_or(1) + 4;
        let in_a_row = usize::from((area.width.saturating_sub(indent) / (card_width + 1)).max(1));
        let mut extent = Rect { width: 0, height: 0, ..area };
        let (mut names, mut spots) = (Vec::new(), BTreeMap::new());
        for (hand, Hand { cards, .. }) in hands.iter().enumerate() {
            let row = Rect::new(area.x, extent.bottom(), indent, height);
            names.push(row);
            extent = extent.union(row);
            for index in 0..cards.len() {
                let x = row.right() + (index % in_a_row) as u16 * (card_width + 1);
                let y = row.y.saturating_add((index / in_a_row) as u16 * height);
                let card = Rect::new(x, y, card_width, height);
                spots.insert(Spot::Card { hand, index }, card);
                extent = extent.union(card);
            }
        }
        Geometry { grid: None, names, spots, extent }
    }

    /// A gap counts with the nearest square, or of two with the first.
    pub fn spot_at(&self, Position { x, y }: Position) -> Option<Spot> {
        let outside =
            |at: u16, start: u16, end: u16| start.saturating_sub(at) + (at + 1).saturating_sub(end);
        let distance = |area: &Rect| {
            let gap =
                outside(x, area.left(), area.right()) + 2 * outside(y, area.top(), area.bottom());
            // Points that are close share a bracket.
            (gap, x.abs_diff(area.x + area.width / 2))
        };
        let (&spot, area) = self.spots.iter().min_by_key(|(_, area)| distance(area))?;
        (distance(area).0 <= REACH).then_some(spot)
    }
}
