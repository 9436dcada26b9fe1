//! What the libraries for text and data do in Rust. Their exports and help are in `library`.

mod bytes;
mod digests;
mod json;
mod memory_files;
mod regex;
mod uri;

use super::io::Setting;
use crate::machine::prelude::*;

/// A list of options, last first. Taking each in turn then lets the first of a name win.
fn settings(m: &mut Machine, list: Cell) -> Result<impl Iterator<Item = Setting> + use<>> {
    Ok(Items::<Setting>::decode(m, list)?.0.into_iter().rev())
}
