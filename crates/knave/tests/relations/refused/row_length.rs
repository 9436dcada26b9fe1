#[path = "../../../examples/slide_row.rs"]
mod slide_row;

use slide_row::{Tile, slide};

fn same(engine: &mut knave::Engine, row: [Option<Tile>; 4]) -> [Option<Tile>; 4] {
    slide(engine, row).unwrap()
}

fn shorter(engine: &mut knave::Engine, row: [Option<Tile>; 4]) -> [Option<Tile>; 3] {
    slide(engine, row).unwrap()
//  ^ expected an array with a size of 3, found one with a size of 4
}
