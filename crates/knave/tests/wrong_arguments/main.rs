//! Calls every predicate, arithmetic function and format directive with every kind of wrong
//! argument. It may succeed, fail, raise an error or be stopped by a limit; it may not panic, abort
//! or stall. The calls are chosen in `calls.pl`, from the values in `values.pl`.
//!
//! By default a fixed sample of the calls is made. This makes them all, in some minutes:
//!
//!     cargo test --test wrong_arguments -- --ignored --nocapture
#![cfg(all(feature = "cli", target_os = "linux"))]
#![allow(clippy::print_stdout)]

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;
use wait_timeout::ChildExt;

/// No call should take a second, so one that takes this long cannot be stopped.
const PATIENCE: Duration = Duration::from_secs(15);

/// The sample has one call in this many.
const STRIDE: usize = 50;

/// The calls that are meant to end the program, or can cut away the worker's own loop.
const ENDINGS: [&str; 3] = ["halt", "abort", "prolog_cut_to"];

#[test]
fn a_sample_of_calls_to_built_ins() {
    for group in [&libraries(true), "builtins", "functions", "directives", "clauses", "flags"] {
        assert_eq!(faults(group, STRIDE), "");
    }
}

#[test]
#[ignore = "takes minutes"]
fn all_calls_to_built_ins() {
    assert_eq!(faults("builtins", 1) + &faults(&libraries(true), 1), "");
}

#[test]
#[ignore = "takes minutes"]
fn all_other_groups() {
    assert_eq!(
        ["functions", "directives", "clauses", "flags"].map(|group| faults(group, 1)).concat(),
        ""
    );
}

#[test]
#[ignore = "takes minutes"]
fn all_calls_to_libraries() {
    assert_eq!(faults(&libraries(false), 1), "");
}

fn package() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The group of the libraries that count as built-ins, or of the others.
fn libraries(are_system: bool) -> String {
    let mut names = Vec::new();
    for folder in if are_system { &["system/"][..] } else { &["", "dcg/"] } {
        for entry in fs::read_dir(package().join("../engine/library").join(folder)).unwrap() {
            let file = entry.unwrap().file_name().into_string().unwrap();
            names.extend(file.strip_suffix(".pl").map(|name| format!("'{folder}{name}'")));
        }
    }
    names.sort();
    format!("libraries([{}])", names.join(","))
}

/// Makes a group's calls, and gives a line for each that went wrong.
fn faults(group: &str, stride: usize) -> String {
    let scratch = tempfile::tempdir().unwrap();
    let read =
        |name| String::from_utf8_lossy(&fs::read(scratch.path().join(name)).unwrap()).into_owned();
    let (mut found, mut fatal) = (String::new(), Vec::new());
    let mut report = |fault: String| {
        println!("{fault}");
        found += &(fault + "\n");
    };
    loop {
        let worker = start(scratch.path(), group, stride, &fatal.join(","));
        let (status, log) = (watch(worker, &scratch.path().join("log")), read("log"));
        let last = log.lines().last().unwrap_or_default();
        if last == "finished" {
            break;
        }
        let call = last.strip_prefix("call ").and_then(|it| it.split_once(' '));
        let (place, goal) = call.unwrap_or_else(|| panic!("after {last:?}: {}", read("errors")));
        assert!(!fatal.iter().any(|it| it == place), "no progress: {}", read("errors"));
        fatal.insert(0, place.to_owned());
        let errors = read("errors");
        match status {
            None => report(format!("{goal}: it cannot be stopped")),
            Some(status)
                if status.code().is_some()
                    && errors.is_empty()
                    && ENDINGS.iter().any(|name| goal.starts_with(name)) => {}
            Some(status) => report(format!("{goal}: {status}: {:.300}", errors.trim())),
        }
    }
    let log = read("log");
    for (call, next) in log.lines().zip(log.lines().skip(1)) {
        if let Some(fault) = next.strip_prefix("fault ") {
            report(format!("{call}: {fault}"));
        }
    }
    let count = |word| log.lines().filter(|line| line.starts_with(word)).count();
    let (subjects, calls) = (count("subject ") - fatal.len(), count("call "));
    let unseeded = count("unseeded ");
    println!("{group:.20}: {calls} calls of {subjects} subjects, {unseeded} with no working call");
    assert!(
        subjects >= 10 && calls > subjects && unseeded < subjects / 2,
        "{group} was not reached"
    );
    found
}

/// Starts a worker in a folder that is its whole world, with no command on its path.
fn start(scratch: &Path, group: &str, stride: usize, fatal: &str) -> Child {
    let (folder, manual) = (scratch.join("work"), package().join("../../docs/reference.md"));
    fs::create_dir_all(&folder).unwrap();
    Command::new("/bin/sh")
        .args(["-c", r#"ulimit -v 2000000 && exec "$@""#, "sh", env!("CARGO_BIN_EXE_knave")])
        .args(["-q", "-g", &format!("work({group}, {stride}, {manual:?}, [{fatal}])")])
        .args(["-t", "halt"])
        .arg(package().join("tests/wrong_arguments/worker.pl"))
        .env_clear()
        .envs(["HOME", "PATH", "TMPDIR"].map(|name| (name, &folder)))
        .current_dir(&folder)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(File::create(scratch.join("errors")).unwrap())
        .spawn()
        .unwrap()
}

/// Waits for a worker to end, or ends it once its log has stopped growing.
fn watch(mut worker: Child, log: &Path) -> Option<ExitStatus> {
    let size = || log.metadata().map_or(0, |facts| facts.len());
    let (mut before, mut still) = (size(), Duration::ZERO);
    while still < PATIENCE {
        let step = Duration::from_millis(500);
        if let Some(status) = worker.wait_timeout(step).unwrap() {
            return Some(status);
        }
        still = if size() == before { still + step } else { Duration::ZERO };
        before = size();
    }
    worker.kill().unwrap();
    worker.wait().unwrap();
    None
}
