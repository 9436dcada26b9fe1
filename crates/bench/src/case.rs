//! What is timed: a task, and the text it must print.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct Case {
    /// Cases of one group share a table and its means.
    pub group: String,
    pub name: String,
    pub task: Task,
    pub expected: Expected,
}

/// What a task must print.
#[derive(Clone)]
pub enum Expected {
    Text(String),
    /// Any solution of each of these Sudokus.
    Solutions(String),
    Anything,
}

pub enum Task {
    /// Load the file and call `main/0`.
    Program(PathBuf),
    /// Call the goal, with no program loaded.
    Goal(&'static str),
    Sudoku {
        program: PathBuf,
        puzzles: PathBuf,
        /// Whether the program needs `labeling([auto], ...)`, which only knave has.
        is_automatic: bool,
    },
    /// `knave sudoku` on this file, on one thread.
    SudokuCommand(PathBuf),
    /// Load the file in its own folder and call the goal. With a limit, it is for knave alone.
    Foreign { file: PathBuf, goal: String, cpu_limit: Option<Duration> },
}

/// Every `FOLDER/NAME.pl`, which must print `FOLDER/NAME.out`.
pub fn programs(bench: &Path) -> Result<Vec<Case>, String> {
    let mut cases = Vec::new();
    for folder in entries(bench)?.iter().filter(|path| path.is_dir()) {
        for file in entries(folder)? {
            if file.extension().is_some_and(|extension| extension == "pl") {
                let is_apart = has_line(&read(&file)?, &["% Reported apart"]);
                cases.push(Case {
                    group: stem(folder) + if is_apart { "/apart" } else { "" },
                    name: stem(&file),
                    expected: Expected::Text(read(&file.with_extension("out"))?),
                    task: Task::Program(file),
                });
            }
        }
    }
    cases.sort_by(|one, other| one.group.cmp(&other.group));
    Ok(cases)
}

/// Whether a line of a program begins with one of `marks`.
pub fn has_line(source: &str, marks: &[&str]) -> bool {
    source.lines().any(|line| marks.iter().any(|mark| line.starts_with(mark)))
}

pub fn start_up() -> [Case; 2] {
    [("halt", "halt"), ("library(clpfd)", "use_module(library(clpfd))")].map(|(name, goal)| Case {
        group: "start-up".to_owned(),
        name: name.to_owned(),
        task: Task::Goal(goal),
        expected: Expected::Text(String::new()),
    })
}

/// Each `size(Job, Size).` of a program, as the goal `Job(Size)`, and first at a tenth of that.
pub fn growth(program: &Path) -> Result<Vec<Case>, String> {
    let mut cases = Vec::new();
    for line in read(program)?.lines().filter_map(|line| line.strip_prefix("size(")) {
        let parts = line.strip_suffix(").").and_then(|arguments| arguments.split_once(", "));
        let (job, size) = parts
            .and_then(|(job, size)| Some((job, size.parse::<u64>().ok()?)))
            .ok_or_else(|| format!("{}: cannot read `size({line}`", program.display()))?;
        cases.extend([size / 10, size].map(|size| format!("{job}({size})")).map(|goal| Case {
            group: "growth".to_owned(),
            name: goal.clone(),
            task: Task::Foreign { file: program.to_owned(), goal, cpu_limit: None },
            expected: Expected::Text(String::new()),
        }));
    }
    Ok(cases)
}

pub fn sudoku(program: &Path, puzzles: &Path, is_automatic: bool) -> Result<Case, String> {
    let group = if is_automatic { "sudoku, by labeling([auto])" } else { "sudoku" };
    let task =
        Task::Sudoku { program: existing(program)?, puzzles: existing(puzzles)?, is_automatic };
    sudoku_case(group, task, puzzles)
}

pub fn sudoku_command(puzzles: &Path) -> Result<Case, String> {
    sudoku_case("knave sudoku", Task::SudokuCommand(existing(puzzles)?), puzzles)
}

fn sudoku_case(group: &str, task: Task, puzzles: &Path) -> Result<Case, String> {
    let solutions = puzzles.with_extension("solutions");
    Ok(Case {
        group: group.to_owned(),
        name: stem(puzzles),
        task,
        expected: match solutions.exists() {
            true => Expected::Text(read(&solutions)?),
            false => Expected::Solutions(read(puzzles)?),
        },
    })
}

fn read(path: &Path) -> Result<String, String> {
    fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let paths: io::Result<Vec<PathBuf>> =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths = paths.map_err(|error| format!("{}: {error}", folder.display()))?;
    paths.sort();
    Ok(paths)
}

pub fn existing(path: &Path) -> Result<PathBuf, String> {
    path.canonicalize().map_err(|error| format!("{}: {error}", path.display()))
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
