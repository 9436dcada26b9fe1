//! The lines, hexagons, borders and labels of a board that has no squares.

use super::grid::Grid;
use knave_games::{Board, BoardPlace, BoardStyle, Edge, Piece};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;

/// Each stroke of a hexagon, by its distance across and down from the centre.
const OUTLINE: [(i16, i16, &str); 6] =
    [(-1, -1, "╱"), (1, -1, "╲"), (-2, 0, "│"), (2, 0, "│"), (-1, 1, "╲"), (1, 1, "╱")];

pub fn draw_lattice(board: &Board, grid: Grid, ink: impl Fn(&Piece) -> Style, buffer: &mut Buffer) {
    for &(from, to) in &board.lines {
        draw_line(grid.centre(from), grid.centre(to), buffer);
    }
    for &place in board.places.iter().filter(|_| grid.has_outlines()) {
        let Position { x, y } = grid.centre(place);
        for (across, down, stroke) in OUTLINE {
            put(x.saturating_add_signed(across), y.saturating_add_signed(down), stroke, buffer);
        }
    }
    for (&edge, piece) in &board.borders {
        for place in beyond(board, edge) {
            let Position { x, y } = grid.centre(place);
            buffer.set_stringn(
                x,
                y,
                &piece.glyph,
                (grid.square(place).right() - x).into(),
                ink(piece),
            );
        }
    }
    draw_labels(board, grid, buffer);
}

/// What stands for a place with no piece.
pub fn empty_point(board: &Board, BoardPlace { column, row }: BoardPlace) -> &'static str {
    const JUNCTIONS: [&str; 16] =
        ["·", "─", "─", "─", "│", "┘", "└", "┴", "│", "┐", "┌", "┬", "│", "┤", "├", "┼"];
    let neighbours = [(column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)];
    let has = |&(column, row): &(u16, u16)| board.places.contains(&BoardPlace { column, row });
    match board.style {
        BoardStyle::Points => {
            JUNCTIONS[neighbours.iter().rfold(0, |bits, it| bits * 2 + usize::from(has(it)))]
        }
        BoardStyle::Graph => "+",
        _ => "·",
    }
}

fn draw_line(from: Position, to: Position, buffer: &mut Buffer) {
    let (across, down) = (f32::from(to.x) - f32::from(from.x), f32::from(to.y) - f32::from(from.y));
    let (stroke, steps) = match () {
        () if from.y == to.y => ("─", across.abs()),
        () if across.abs() > 3.0 * down.abs() => ("·", across.abs() / 2.0),
        () if across.abs() < down.abs() / 2.0 => ("│", down.abs()),
        () if across * down > 0.0 => ("╲", down.abs()),
        () => ("╱", down.abs()),
    };
    for step in 1..steps.ceil() as u16 {
        let along =
            |start: u16, way: f32| (f32::from(start) + way * f32::from(step) / steps).round();
        put(along(from.x, across) as u16, along(from.y, down) as u16, stroke, buffer);
    }
}

/// The places just outside an edge: one beyond each column or row.
fn beyond(board: &Board, edge: Edge) -> Vec<BoardPlace> {
    let in_row = |row| (1..=board.columns).map(|column| BoardPlace { column, row }).collect();
    let in_column = |column| (1..=board.rows).map(|row| BoardPlace { column, row }).collect();
    match edge {
        Edge::Top => in_row(0),
        Edge::Bottom => in_row(board.rows + 1),
        Edge::Left => in_column(0),
        Edge::Right => in_column(board.columns + 1),
    }
}

fn draw_labels(board: &Board, grid: Grid, buffer: &mut Buffer) {
    let has_ring = board.style == BoardStyle::Hexagons;
    for &BoardPlace { column, row } in &board.places {
        if let Some(letter) = board.column_label(column) {
            let Position { x, y } = grid.centre(BoardPlace { column, row: u16::from(!has_ring) });
            let (x, y) = if has_ring { (x - 1, y - 1) } else { (x, grid.extent.bottom() - 1) };
            put(x, y, &letter, buffer);
        }
        if let Some(number) = board.row_label(row) {
            let square = grid.square(BoardPlace { column: u16::from(!has_ring), row });
            let area = Rect { x: square.x - 3, width: 3, ..square };
            Line::from(number).right_aligned().render(area, buffer);
        }
    }
}

fn put(x: u16, y: u16, symbol: &str, buffer: &mut Buffer) {
    if let Some(cell) = buffer.cell_mut((x, y)) {
        cell.set_symbol(symbol);
    }
}
