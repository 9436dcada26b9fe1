//! The readers, and the rule files through the crate's interface.

mod addresses;
mod batch;
mod genres;
mod knights;
mod knights_stories;
mod pictures;
mod play;
mod sheets;
mod sudoku_reading;
mod sudoku_solving;
mod sudoku_variants;
mod tables;
mod twenty_four;

use knave_api::{Engine, Error};
use proptest::test_runner::{Config, RngSeed};

fn engine(load: fn(&mut Engine) -> Result<(), Error>) -> Engine {
    let mut engine = Engine::new().unwrap();
    knave_puzzles::add_libraries(&mut engine);
    load(&mut engine).unwrap();
    engine
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
}

/// The text in each encoding and with each line end that an editor might give it.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "  \n\n").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}
