//! Slides rows of 2048 through a Prolog rule, behind a type that keeps their length.
//!
//!     cargo run --release --example slide_row
//!
//! A caller that expects another length does not compile, and a rule that gives one is an error.
#![allow(clippy::print_stdout)]

use knave::{Engine, FromTerm, Query, ToTerm};
use std::error::Error;

#[derive(Clone, Copy, Debug, PartialEq, ToTerm, FromTerm)]
#[knave(transparent)]
pub struct Tile(pub u32);

pub const RULES: &str = include_str!("slide_row.pl");

/// Forgets to put the gaps back.
pub const FAULTY_RULES: &str = "slide(Row, Tiles) :- exclude(==(none), Row, Tiles).";

pub fn slide<const N: usize>(
    engine: &mut Engine,
    row: [Option<Tile>; N],
) -> Result<[Option<Tile>; N], Box<dyn Error>> {
    let query = Query::new(&["Row"], "slide(Row, Slid)");
    Ok(engine.first(&query, &row)?.ok_or("slide/2 has no answer")?)
}

/// Zero is a gap.
pub fn row<const N: usize>(values: [u32; N]) -> [Option<Tile>; N] {
    values.map(|value| (value > 0).then_some(Tile(value)))
}

fn shown(row: &[Option<Tile>]) -> String {
    let cells = row.iter().map(|cell| cell.map_or(".".to_owned(), |Tile(value)| value.to_string()));
    cells.collect::<Vec<_>>().join(" ")
}

fn show<const N: usize>(engine: &mut Engine, row: [Option<Tile>; N]) -> Result<(), Box<dyn Error>> {
    println!("{} -> {}", shown(&row), shown(&slide(engine, row)?));
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut engine = Engine::new()?;
    engine.load_text("slide_row.pl", RULES)?;
    show(&mut engine, row([4, 0, 2, 2]))?;
    show(&mut engine, row([2, 2, 2, 2]))?;
    show(&mut engine, row([0, 8, 8, 0, 8, 16]))?;

    engine.load_text("slide_row.pl", FAULTY_RULES)?;
    let refusal = show(&mut engine, row([4, 0, 2, 2])).err().ok_or("a short row got through")?;
    println!("a rule that loses the gaps: {refusal}");
    Ok(())
}
