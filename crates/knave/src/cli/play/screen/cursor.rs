//! How the arrows move over squares and cards: along a row, or to the nearest in the next row. That
//! reaches every one, whatever the shape of the board.

use knave_games::{Picture, Spot};

/// Where the cursor goes. One that was not shown appears in the middle of the board, or else on the
/// first card that can be played.
pub fn moved(
    cursor: Option<Spot>,
    (right, down): (isize, isize),
    picture: &Picture,
    is_playable: impl Fn(Spot) -> bool,
) -> Option<Spot> {
    let rows = rows(picture);
    let find = |(row, spots): (usize, &Vec<Spot>)| {
        Some((row, spots.iter().position(|&spot| Some(spot) == cursor)?))
    };
    let Some((row, index)) = rows.iter().enumerate().find_map(find) else {
        return match &picture.board {
            Some(board) => {
                let (column, row) = (board.columns.div_ceil(2), board.rows.div_ceil(2));
                let places = board.places.iter().copied();
                let middle =
                    places.min_by_key(|it| it.column.abs_diff(column) + it.row.abs_diff(row));
                middle.map(Spot::Place)
            }
            None => rows.concat().into_iter().min_by_key(|&spot| !is_playable(spot)),
        };
    };
    let shifted = |at: usize, by: isize, count: usize| at.saturating_add_signed(by).min(count - 1);
    let along = rows[row][shifted(index, right, rows[row].len())];
    let spots = rows[shifted(row, down, rows.len())].iter().copied();
    spots.min_by_key(|&spot| column(spot).abs_diff(column(along)))
}

fn rows(picture: &Picture) -> Vec<Vec<Spot>> {
    let places: Vec<_> = picture.board.iter().flat_map(|board| &board.places).copied().collect();
    let board = places.chunk_by(|one, next| one.row == next.row);
    let board = board.map(|row| row.iter().copied().map(Spot::Place).collect());
    let hands = picture.hands.iter().enumerate().map(|(hand, it)| {
        (0..it.cards.len()).map(|index| Spot::Card { hand, index }).collect::<Vec<_>>()
    });
    board.chain(hands).filter(|row| !row.is_empty()).collect()
}

fn column(spot: Spot) -> usize {
    match spot {
        Spot::Place(place) => place.column.into(),
        Spot::Card { index, .. } => index + 1,
    }
}
