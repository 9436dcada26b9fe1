//! The moves of the chess pieces on an empty board, as relations between two squares.
//!
//!     cargo run --release --example chess_moves

use knave::relations::{domain, domains, label};
use knave::{Engine, FromTerm, Result, ToTerm, relations, run};
use std::fmt;
use std::io::{Write, stdout};

const SIZE: u8 = 8;

#[derive(Clone, Copy, ToTerm, FromTerm)]
struct Square {
    file: u8,
    rank: u8,
}

#[derive(Clone, Copy, ToTerm)]
enum Piece {
    Knight,
    King,
    Rook,
    Bishop,
    Queen,
    Pawn,
}

relations! {
    /// The second square is `dx` files and `dy` ranks from the first, and is another.
    fn step(Square { file: x, rank: y }, Square { file: a, rank: b }, dx, dy) {
        domains([x, y, a, b], 0..SIZE);
        a == x + dx;
        b == y + dy;
        dx.abs() + dy.abs() > 0;
        label([x, y, a, b]);
    }

    fn knight(from, to) {
        fresh(|dx, dy| (dx * dy).abs() == 2 && step(from, to, dx, dy))
    }

    fn king(from, to) {
        fresh(|dx, dy| domains([dx, dy], -1..=1) && step(from, to, dx, dy))
    }

    fn rook(from, to) {
        conde([step(from, to, _, 0)], [step(from, to, 0, _)])
    }

    fn bishop(from, to) {
        fresh(|dx, dy| dx.abs() == dy.abs() && step(from, to, dx, dy))
    }

    fn queen(from, to) {
        rook(from, to) || bishop(from, to)
    }

    /// White's. There is nothing to capture.
    fn pawn(from @ Square { rank, .. }, to) {
        conde(
            [domain(rank, 1..SIZE), step(from, to, 0, 1)],
            [rank == 1, step(from, to, 0, 2)],
        )
    }

    fn moves(piece, from, to) {
        match piece {
            Piece::Knight => knight(from, to),
            Piece::King => king(from, to),
            Piece::Rook => rook(from, to),
            Piece::Bishop => bishop(from, to),
            Piece::Queen => queen(from, to),
            Piece::Pawn => pawn(from, to),
        }
    }
}

/// How many moves each piece has over the whole board, and the knight run each way.
pub fn report(engine: &mut Engine) -> Result<Vec<String>> {
    use Piece::*;
    let mut lines = Vec::new();
    for piece in [Knight, King, Rook, Bishop, Queen, Pawn] {
        let all = run!(engine, |from: Square, to: Square| moves(piece, from, to))?;
        lines.push(format!("{} {}", piece.to_term(), all.len()));
    }
    let corner = Square { file: 0, rank: 0 };
    let targets = run!(engine, |to| knight(corner, to))?;
    lines.push(format!("from {corner} a knight reaches {}", listed(&targets)));
    let target = Square { file: 6, rank: 1 };
    let origins = run!(engine, |from| knight(from, target))?;
    lines.push(format!("to {target} a knight comes from {}", listed(&origins)));
    Ok(lines)
}

fn listed(squares: &[Square]) -> String {
    squares.iter().map(Square::to_string).collect::<Vec<_>>().join(" ")
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", char::from(b'a' + self.file), self.rank + 1)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let lines = report(&mut Engine::new()?)?;
    Ok(writeln!(stdout(), "{}", lines.join("\n"))?)
}
