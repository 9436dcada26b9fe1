//! The file that keeps what was typed at a prompt, where no other user can read it.

use super::output::Result;
use etcetera::BaseStrategy;
use reedline::FileBackedHistory;
use std::fs;

const LENGTH: usize = 2000;

pub fn open(name: &str) -> Result<FileBackedHistory> {
    let folders = etcetera::choose_base_strategy()?;
    // Windows has no folder for state, and its cache is the one that stays on the machine.
    let folder = folders.state_dir().unwrap_or_else(|| folders.cache_dir()).join("knave");
    let file = folder.join(name);
    fs::create_dir_all(&folder)?;
    // The folder comes first, so that no one can open the file before it has its own mode.
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o700))?;
        let opened = fs::File::options().append(true).create(true).open(&file)?;
        // A link to /dev/null is a way to keep no history.
        if opened.metadata()?.is_file() {
            opened.set_permissions(fs::Permissions::from_mode(0o600))?;
        }
    }
    Ok(FileBackedHistory::with_file(LENGTH, file)?)
}
