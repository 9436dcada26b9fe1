//! What is timed: a task, and the text it must print.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

pub struct Case {
    /// Cases of one group share a table and its means.
    pub group: String,
    pub name: String,
    pub task: Task,
    /// The file that holds the right output; with none, the task must print nothing.
    pub expected: Option<PathBuf>,
}

pub enum Task {
    /// Load the file and call `main/0`.
    Program(PathBuf),
    /// Call the goal, with no program loaded.
    Goal(&'static str),
    Sudoku {
        program: PathBuf,
        puzzles: PathBuf,
    },
}

/// Every `FOLDER/NAME.pl`, which must print `FOLDER/NAME.out`.
pub fn programs(bench: &Path) -> Result<Vec<Case>, String> {
    let mut cases = Vec::new();
    for folder in entries(bench)?.iter().filter(|path| path.is_dir()) {
        for file in entries(folder)? {
            if file.extension().is_some_and(|extension| extension == "pl") {
                cases.push(Case {
                    group: stem(folder),
                    name: stem(&file),
                    expected: Some(existing(&file.with_extension("out"))?),
                    task: Task::Program(file),
                });
            }
        }
    }
    Ok(cases)
}

pub fn start_up() -> [Case; 2] {
    [("halt", "halt"), ("library(clpfd)", "use_module(library(clpfd))")].map(|(name, goal)| Case {
        group: "start-up".to_owned(),
        name: name.to_owned(),
        task: Task::Goal(goal),
        expected: None,
    })
}

pub fn sudoku(program: PathBuf, puzzles: &Path) -> Result<Case, String> {
    Ok(Case {
        group: "sudoku".to_owned(),
        name: stem(puzzles),
        task: Task::Sudoku { program: existing(&program)?, puzzles: existing(puzzles)? },
        expected: Some(existing(&puzzles.with_extension("solutions"))?),
    })
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let paths: io::Result<Vec<PathBuf>> =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths = paths.map_err(|error| format!("{}: {error}", folder.display()))?;
    paths.sort();
    Ok(paths)
}

fn existing(path: &Path) -> Result<PathBuf, String> {
    path.canonicalize().map_err(|error| format!("{}: {error}", path.display()))
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
