//! `--svg FILE`: gathers the pictures of a run's puzzles, and writes one picture or a booklet.

use crate::cli::output::Result;
use crate::cli::svg_file::SvgFile;
use knave_puzzles::picture::{self, Plate};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// A booklet is held in memory, and no viewer opens one much longer.
const MOST_PLATES: usize = 2000;

/// What a lone picture shows. A booklet has both.
#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    Puzzle,
    Solution,
}

/// The threads of a batch may share it.
pub struct Printout {
    file: SvgFile,
    plates: Mutex<BTreeMap<usize, Plate>>,
}

impl Printout {
    /// Makes sure that `path` can be written, before any long work, and leaves it as it is.
    pub fn new(path: &Path) -> Result<Self> {
        Ok(Printout { file: SvgFile::new(path)?, plates: Mutex::default() })
    }

    /// Refuses a run of `count` puzzles if no booklet could hold them.
    pub fn check_room(count: usize) -> Result {
        if count > MOST_PLATES {
            return Err(format!("--svg takes at most {MOST_PLATES} puzzles").into());
        }
        Ok(())
    }

    /// All of `puzzles`, read ahead so that too many are refused before any is worked on.
    pub fn gathered<Puzzle>(puzzles: impl Iterator<Item = Puzzle>) -> Result<Vec<Puzzle>> {
        let puzzles: Vec<Puzzle> = puzzles.take(MOST_PLATES + 1).collect();
        Printout::check_room(puzzles.len()).map(|()| puzzles)
    }

    /// The plates are printed in the order of their numbers.
    pub fn add(&self, number: usize, plate: Plate) {
        self.plates.lock().unwrap_or_else(PoisonError::into_inner).insert(number, plate);
    }

    /// Writes the file, unless there is no plate. `title` is that of a booklet.
    pub fn finish(self, title: &str, shown: Shown) -> Result {
        let plates = self.plates.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut plates: Vec<Plate> = plates.into_values().collect();
        let document = match &mut plates[..] {
            [] => return Ok(()),
            [plate] => {
                if shown == Shown::Puzzle {
                    plate.picture = plate.picture.unsolved();
                }
                picture::svg(plate)
            }
            several => picture::booklet(title, several),
        };
        self.file.write(&document)
    }
}
