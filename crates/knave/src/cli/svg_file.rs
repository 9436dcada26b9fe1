//! The file that `--svg` names.

use super::output::Result;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

pub struct SvgFile(PathBuf);

impl SvgFile {
    /// Makes sure that `path` can be written, before any long work, and leaves it as it is.
    pub fn new(path: &Path) -> Result<Self> {
        let existing = fs::metadata(path).ok();
        let is_picture = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
        // `--svg puzzles.txt` is an easy slip, and would wipe the puzzles out.
        if !is_picture && existing.as_ref().is_some_and(|it| it.is_file() && it.len() > 0) {
            let path = path.display();
            return Err(format!("--svg would overwrite {path}, which is not an .svg file").into());
        }
        let tried = match existing {
            Some(it) if it.is_file() || it.is_dir() => {
                File::options().append(true).open(path).map(drop)
            }
            // To open a pipe and close it would end its reader.
            Some(_) => Ok(()),
            None if path.is_symlink() => Ok(()),
            None => File::create_new(path).map(drop).and_then(|()| fs::remove_file(path)),
        };
        tried.map_err(|error| unwritten(path, &error))?;
        Ok(SvgFile(path.to_owned()))
    }

    pub fn write(&self, document: &str) -> Result {
        fs::write(&self.0, document).map_err(|error| unwritten(&self.0, &error).into())
    }
}

fn unwritten(path: &Path, error: &io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
}
