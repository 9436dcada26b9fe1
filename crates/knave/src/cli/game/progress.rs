//! Signs of long work. They are drawn on standard error, and only if that is a terminal.

use crate::cli::output::Result;
use indicatif::{ProgressBar, ProgressStyle};

pub fn of_games(games: usize) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:40} {pos} of {len} games, {eta} to go")?;
    let bar = ProgressBar::new(games as u64).with_style(style);
    bar.tick();
    Ok(bar)
}

/// For work whose end cannot be foreseen.
pub fn spinner(message: &'static str) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_message(message);
    spinner.tick();
    spinner
}
