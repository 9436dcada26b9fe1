//! Temporary files, which no other user can read, and which are deleted with their machine.

use crate::process::Rescue;
use knave_host::temporary_folder;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

#[derive(Default)]
pub struct TemporaryFiles {
    files: Vec<PathBuf>,
    /// A program makes the file of a bare name itself, with any mode, so such names are in here.
    private_folder: Option<PathBuf>,
}

impl TemporaryFiles {
    /// A name that is not in use.
    pub fn name(&mut self, base: &str) -> io::Result<PathBuf> {
        let folder = match self.private_folder.take().filter(|folder| folder.is_dir()) {
            Some(folder) => folder,
            None => {
                let mut builder = tempfile::Builder::new();
                #[cfg(unix)]
                builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
                builder.prefix("knave_").tempdir_in(temporary_folder())?.keep()
            }
        };
        let name =
            format!("knave_{}_{}", base.replace(std::path::is_separator, "_"), self.files.len());
        let path = self.private_folder.insert(folder).join(name);
        self.files.push(path.clone());
        Ok(path)
    }

    /// A new file, open for writing.
    pub fn file(&mut self, extension: &str) -> io::Result<(File, PathBuf)> {
        let suffix = if extension.is_empty() { String::new() } else { format!(".{extension}") };
        let made = tempfile::Builder::new()
            .prefix("knave_")
            .suffix(&suffix)
            .tempfile_in(temporary_folder())?
            .keep()?;
        self.files.push(made.1.clone());
        Ok(made)
    }
}

impl Rescue for TemporaryFiles {
    /// Most were never made, or have been deleted already. What a program has made under other
    /// names is its own, and so keeps the folder.
    fn rescue(&mut self) {
        self.files.drain(..).for_each(|file| _ = fs::remove_file(file));
        _ = self.private_folder.take().map(fs::remove_dir);
    }
}

impl Drop for TemporaryFiles {
    fn drop(&mut self) {
        self.rescue();
    }
}
