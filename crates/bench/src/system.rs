//! How each system is made to do a case.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::case::{Case, Task};
use crate::gecode;
use crate::process::{Failure, Runner, Usage};

/// One timed and checked run. Any compiling has been done.
pub type Job = Box<dyn Fn(&Runner) -> Result<Usage, Failure>>;

pub enum System {
    Knave(PathBuf),
    Peer(Peer),
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Peer {
    /// SWI-Prolog, with -O
    Swipl,
    /// GNU Prolog, compiled to native code
    Gplc,
    /// Gecode, on the MiniZinc models
    Gecode,
}

/// GNU Prolog cannot grow its stacks or its atom table, and has no collector.
const GNU_PROLOG_SIZES: [(&str, &str); 4] =
    [("GLOBALSZ", "1000000"), ("LOCALSZ", "300000"), ("TRAILSZ", "100000"), ("MAX_ATOM", "200000")];

impl Peer {
    pub const ALL: [Peer; 3] = [Peer::Swipl, Peer::Gplc, Peer::Gecode];

    pub fn missing_program(self) -> Option<&'static str> {
        let programs: &[&str] = match self {
            Peer::Swipl => &["swipl"],
            Peer::Gplc => &["gplc"],
            Peer::Gecode => &["minizinc", "fzn-gecode"],
        };
        programs
            .iter()
            .copied()
            .find(|program| Command::new(program).arg("--help").output().is_err())
    }
}

impl System {
    pub fn name(&self) -> &'static str {
        match self {
            System::Knave(_) => "knave",
            System::Peer(Peer::Swipl) => "swipl -O",
            System::Peer(Peer::Gplc) => "gplc",
            System::Peer(Peer::Gecode) => "Gecode",
        }
    }

    /// `None` if the case is not one for this system.
    pub fn prepare(&self, runner: &Runner, case: &Case) -> Option<Result<Job, Failure>> {
        let expected = match case.expected.as_ref().map(fs::read_to_string).transpose() {
            Ok(text) => text.unwrap_or_default(),
            Err(error) => return Some(Err(error.into())),
        };
        let line = match (self, &case.task) {
            (System::Knave(knave), Task::Sudoku { program, puzzles }) => {
                vec![knave.into(), "run".into(), program.into(), puzzles.into()]
            }
            (System::Knave(knave), task) => [vec![knave.into()], arguments(task)].concat(),
            (System::Peer(Peer::Swipl), task) => {
                // `-f none` keeps the user's own start-up file out of the measurement.
                [words("swipl -O -f none"), arguments(task)].concat()
            }
            (System::Peer(Peer::Gplc), Task::Program(program)) => {
                return prepare_native(runner, program, expected).transpose();
            }
            (System::Peer(Peer::Gecode), Task::Program(program)) => {
                let model = program.with_extension("mzn");
                return model.exists().then(|| gecode::prepare(runner, &model, expected));
            }
            (System::Peer(_), _) => return None,
        };
        Some(Ok(checked(line, &[], expected)))
    }
}

fn words(line: &str) -> Vec<OsString> {
    line.split(' ').map(OsString::from).collect()
}

fn arguments(task: &Task) -> Vec<OsString> {
    match task {
        Task::Goal(goal) => words(&format!("-q -g {goal} -t halt")),
        Task::Program(program) => [words("-q -g main -t halt"), vec![program.into()]].concat(),
        Task::Sudoku { program, puzzles } => vec!["-q".into(), program.into(), puzzles.into()],
    }
}

/// GNU Prolog has neither SWI-Prolog's libraries nor tabling, and its integers have 61 bits.
fn prepare_native(
    runner: &Runner,
    program: &Path,
    expected: String,
) -> Result<Option<Job>, Failure> {
    let marks = [":- use_module(", ":- table ", "% Needs unbounded integers"];
    let source = fs::read_to_string(program)?;
    if source.lines().any(|line| marks.iter().any(|mark| line.starts_with(mark))) {
        return Ok(None);
    }
    let (starter, executable) = (runner.scratch("starter.pl"), runner.scratch("native"));
    fs::write(&starter, ":- initialization(main).\n")?;
    let mut compile = Command::new("gplc");
    runner.run(compile.args(["--no-top-level", "-o"]).args([&executable, program, &starter]))?;
    Ok(Some(checked(vec![executable.into()], &GNU_PROLOG_SIZES, expected)))
}

fn checked(line: Vec<OsString>, environment: &'static [(&str, &str)], expected: String) -> Job {
    Box::new(move |runner| {
        let mut command = Command::new(&line[0]);
        let (usage, output) =
            runner.run(command.args(&line[1..]).envs(environment.iter().copied()))?;
        first_difference(&expected, &output).map_or(Ok(usage), |detail| Err(Failure::wrong(detail)))
    })
}

fn first_difference(expected: &str, actual: &str) -> Option<String> {
    let (mut expected, mut actual) = (expected.lines(), actual.lines());
    let mut number = 1;
    loop {
        match (expected.next(), actual.next()) {
            (None, None) => return None,
            (wanted, got) if wanted == got => number += 1,
            (wanted, got) => {
                let [wanted, got] =
                    [wanted, got].map(|line| line.unwrap_or("the end of the output"));
                return Some(format!("line {number}: expected {wanted:.100}, got {got:.100}"));
            }
        }
    }
}

#[test]
fn missing_extra_and_changed_lines_are_differences() {
    assert_eq!(first_difference("a\nb\n", "a\nb\n"), None);
    assert_eq!(first_difference("a\nb\n", "a\nc\n").unwrap(), "line 2: expected b, got c");
    assert!(first_difference("a\nb\n", "a\n").is_some());
    assert!(first_difference("", "a\n").is_some());
}
