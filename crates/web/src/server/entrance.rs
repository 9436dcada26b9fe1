//! A private file that sends a browser on to the page.
//!
//! Any user of the machine can read a command line, so the browser is started on this file and not
//! on the address, which has the token.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use tempfile::NamedTempFile;

/// The file, from when it is made until it is no longer needed. Clones share it.
#[derive(Clone, Default)]
pub struct Entrance(Arc<Mutex<Option<NamedTempFile>>>);

impl Entrance {
    /// Makes a file that only its owner can read. Nothing in `address` needs escaping.
    pub(super) fn open(&self, address: &str) -> io::Result<PathBuf> {
        let mut file = tempfile::Builder::new().prefix("knave-").suffix(".html").tempfile()?;
        write!(
            file,
            "<!doctype html>\n<meta charset=\"utf-8\">\n<title>knave</title>\n\
             <meta http-equiv=\"refresh\" content=\"0; url={address}\">\n\
             <a href=\"{address}\">Open knave</a>\n"
        )?;
        let path = file.path().to_owned();
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(file);
        Ok(path)
    }

    /// Removes the file, if there is one.
    pub fn close(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
    }
}
