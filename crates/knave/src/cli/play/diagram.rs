//! A board and hands of cards as plain text.

use super::drawing::{Grid, draw_lattice, empty_point};
use knave_games::{Board, BoardPlace, Hand, Picture, Piece};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

/// A board is drawn to suit a common terminal, or failing that in as much room as any can need.
const ROOMS: [Rect; 2] = [Rect::new(0, 0, 79, 20), Rect::new(0, 0, 3400, 104)];

/// No lines if the rules have neither a board nor hands.
pub fn diagram(picture: &Picture) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(board) = &picture.board {
        lines = if board.style.has_squares() { squares(board) } else { lattice(board) };
        let marked: Vec<_> =
            board.marks.keys().filter_map(|&place| board.place_name(place)).collect();
        lines.extend((!marked.is_empty()).then(|| format!("Marked: {}", marked.join(" "))));
    }
    lines.extend(picture.hands.iter().map(hand));
    lines
}

/// A letter is plainer than a symbol, but a symbol is better than a word.
fn plain(piece: &Piece) -> &str {
    let is_word = piece.name.chars().count() > piece.glyph.chars().count();
    if is_word { &piece.glyph } else { &piece.name }
}

fn squares(board: &Board) -> Vec<String> {
    let text = |place| board.piece(place).map_or(".", plain);
    let width = board.places.iter().map(|&place| text(place).chars().count()).max().unwrap_or(1);
    let line = |label: String, cell: &dyn Fn(u16) -> String| {
        let cells = (1..=board.columns).map(|column| format!("{:>width$}", cell(column)));
        let margin = if board.row_label(1).is_some() { format!("{label:>2} ") } else { label };
        margin + &cells.collect::<Vec<_>>().join(" ")
    };
    let rows = (1..=board.rows).map(|row| {
        let label = board.row_label(row).unwrap_or_default();
        line(label, &|column| text(BoardPlace { column, row }).to_owned())
    });
    let labels = board
        .column_label(1)
        .map(|_| line(String::new(), &|column| board.column_label(column).unwrap_or_default()));
    rows.chain(labels).collect()
}

fn lattice(board: &Board) -> Vec<String> {
    let mut board = board.clone();
    for piece in board.pieces.values_mut().chain(board.borders.values_mut()) {
        piece.glyph = plain(piece).to_owned();
    }
    let Some(grid) = ROOMS.iter().find_map(|&room| Grid::fit(&board, room)) else {
        return Vec::new();
    };
    let mut buffer = Buffer::empty(grid.extent);
    draw_lattice(&board, grid, |_| Style::new(), &mut buffer);
    for &place in &board.places {
        let glyph = board.piece(place).map_or_else(|| empty_point(&board, place), |it| &it.glyph);
        let (square, centre) = (grid.square(place), grid.centre(place));
        let before =
            Span::raw(glyph).width().min(usize::from(square.width - 2)).saturating_sub(1) / 2;
        let x = centre.x - before as u16;
        buffer.set_stringn(x, centre.y, glyph, (square.right() - 1 - x).into(), Style::new());
    }
    let line = |cells: &[ratatui::buffer::Cell]| {
        // A wide character covers the cell after it.
        let (mut line, mut index) = (String::new(), 0);
        while let Some(cell) = cells.get(index) {
            line += cell.symbol();
            index += Span::raw(cell.symbol()).width().max(1);
        }
        line.trim_end().to_owned()
    };
    buffer.content.chunks(grid.extent.width.into()).map(line).collect()
}

fn hand(hand: &Hand) -> String {
    let card = |card: &Option<Piece>| format!(" [{}]", card.as_ref().map_or("?", |it| &it.glyph));
    format!("{}:{}", hand.name, hand.cards.iter().map(card).collect::<String>())
}
