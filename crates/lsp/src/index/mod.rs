//! Where each name stands in a program's files, and what it means there.

mod cosmos;
mod file;
mod nodes;
mod prolog;

pub use file::{File, Occurrence, Predicate, Role, Symbol, is_cosmos};

use crate::Result;
use crate::study::Study;
use crate::text::Text;
use std::path::Path;
use std::rc::Rc;

/// `module` is the one that a Prolog file's clauses go to.
pub fn index(path: &Path, text: Rc<Text>, module: &str, study: &mut Study) -> Result<File> {
    let mut file = File::new(path.to_owned(), text);
    if is_cosmos(path) {
        cosmos::fill(&mut file);
    } else {
        prolog::fill(&mut file, module, study)?;
    }
    Ok(file)
}
