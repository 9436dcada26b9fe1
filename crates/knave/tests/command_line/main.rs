//! The `knave` command, run as a person would run it.
//!
//! To accept a change in what it prints, run these tests with `SNAPSHOTS=overwrite` and read the
//! difference.

mod arguments;
mod checking;
mod commands;
mod completions;
mod encodings;
#[cfg(target_os = "linux")]
mod faults;
#[cfg(unix)]
mod files;
mod flatzinc;
mod game_design;
mod game_views;
mod games;
mod grid_puzzles;
mod hidden;
#[cfg(target_os = "linux")]
mod huge;
mod limits;
mod loading;
#[cfg(unix)]
mod lost_output;
mod lsp;
mod manual;
mod native;
mod offers;
mod puzzles;
mod saved_games;
#[cfg(unix)]
mod signals;
mod snapshots;
mod sudoku_variants;
#[cfg(unix)]
mod terminal;
mod verdicts;
mod web;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

struct Run {
    status: i32,
    output: String,
    errors: String,
}

impl Run {
    fn result(&self) -> (i32, &str) {
        (self.status, &self.output)
    }

    #[track_caller]
    fn complains(&self, words: &str) -> &Run {
        assert!(self.errors.contains(words), "no {words:?} in:\n{}", self.errors);
        self
    }
}

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_knave"));
    command.current_dir(folder).args(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run_in(folder: &Path, arguments: &[&str], input: &str) -> Run {
    let mut child = command(folder, arguments).spawn().unwrap();
    // It may end without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let ended = child.wait_with_output().unwrap();
    Run {
        status: ended.status.code().expect("no signal ended it"),
        output: String::from_utf8(ended.stdout).unwrap(),
        errors: String::from_utf8(ended.stderr).unwrap(),
    }
}

/// Runs in a folder that has `program` as `a.pl`, and a small `b.pl`.
fn run(program: &str, arguments: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.pl"), program).unwrap();
    std::fs::write(folder.path().join("b.pl"), "second.").unwrap();
    run_in(folder.path(), arguments, "")
}

/// Runs in a folder that has these files.
fn run_among(files: &[(&str, &[u8])], arguments: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    run_in(folder.path(), arguments, "")
}

/// Runs a script of the system's shell, to which `$0` is knave.
#[cfg(unix)]
fn run_script(folder: &Path, script: &str) -> Run {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_knave")]).current_dir(folder);
    let ended = shell.stdin(Stdio::null()).output().unwrap();
    Run {
        status: ended.status.code().expect("no signal ended it"),
        output: String::from_utf8(ended.stdout).unwrap(),
        errors: String::from_utf8(ended.stderr).unwrap(),
    }
}
