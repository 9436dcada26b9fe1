//! Between `file:` addresses and paths.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::path::{Path, PathBuf};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~').remove(b':');

/// The canonical path, by which the engine names a file. A document that is no file gets a path
/// that stands only for it.
pub fn to_path(uri: &str) -> PathBuf {
    let Some(rest) = uri.strip_prefix("file://") else {
        let name = utf8_percent_encode(uri, NON_ALPHANUMERIC).to_string();
        return std::env::temp_dir().join("knave-unsaved").join(name);
    };
    let decoded = percent_decode_str(rest.trim_start_matches("localhost")).decode_utf8_lossy();
    let path = match decoded.strip_prefix('/') {
        Some(with_drive) if cfg!(windows) => PathBuf::from(with_drive),
        Some(_) => PathBuf::from(&*decoded),
        None => PathBuf::from(format!("//{decoded}")),
    };
    // A new file has a folder before it is saved.
    let in_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or(path)
}

pub fn from_path(path: &Path) -> String {
    let mut text = path.to_string_lossy().into_owned();
    if cfg!(windows) {
        text = format!("/{}", text.trim_start_matches(r"\\?\").replace('\\', "/"));
    }
    format!("file://{}", utf8_percent_encode(&text, ESCAPED))
}
