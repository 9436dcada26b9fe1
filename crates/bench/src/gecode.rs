//! Gecode on a MiniZinc model. Only the solver's process is timed: MiniZinc flattens the model
//! beforehand, and formats the solutions afterwards. `bench/clpfd/README.md` describes the
//! `% answer:` comment, which ties those solutions to what the Prolog program prints.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::process::{Failure, Runner, Usage};
use crate::system::Job;

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Count,
    Each,
    Last,
}

pub fn prepare(runner: &Runner, model: &Path, expected: String) -> Result<Job, Failure> {
    let (answer, settings) = read_comment(&fs::read_to_string(model)?).ok_or_else(|| {
        Failure::failed(format!("{}: no `% answer: count|each|last [k=1..9]`", model.display()))
    })?;
    let mut instances: Vec<(PathBuf, PathBuf)> = Vec::new();
    for (index, setting) in settings.iter().enumerate() {
        let flat = runner.scratch(&format!("{index}.fzn"));
        let format = flat.with_extension("ozn");
        let mut flatten = Command::new("minizinc");
        flatten
            .args(["--compile", "--solver", "gecode", "-I"])
            .arg(model.with_file_name("../gecode"));
        flatten.args(Some(model.with_extension("dzn")).filter(|data| data.exists()));
        flatten.args(setting.iter().flat_map(|setting| ["-D", setting]));
        runner.run(flatten.arg(model).arg("--fzn").arg(&flat).arg("--ozn").arg(&format))?;
        instances.push((flat, format));
    }
    Ok(Box::new(move |runner| {
        instances.iter().try_fold(Usage::default(), |total, (flat, format)| {
            let (usage, found) = solve(runner, answer, flat, format)?;
            check(&found, &expected).map(|()| total.followed_by(usage))
        })
    }))
}

/// The kind of answer, and one setting of the model's parameter for each run.
fn read_comment(model: &str) -> Option<(Answer, Vec<Option<String>>)> {
    let mut words = model.lines().find_map(|line| line.strip_prefix("% answer: "))?.split(' ');
    let answer = match words.next()? {
        "count" => Answer::Count,
        "each" => Answer::Each,
        "last" => Answer::Last,
        _ => return None,
    };
    let Some(sweep) = words.next() else { return Some((answer, vec![None])) };
    let (name, range) = sweep.split_once('=')?;
    let (low, high) = range.split_once("..")?;
    let values = low.parse::<u32>().ok()?..=high.parse().ok()?;
    Some((answer, values.map(|value| Some(format!("{name}={value};"))).collect()))
}

fn solve(
    runner: &Runner,
    answer: Answer,
    flat: &Path,
    format: &Path,
) -> Result<(Usage, Vec<String>), Failure> {
    const SEPARATOR: &str = "----------";
    let all = (answer != Answer::Last).then_some("-a");
    let (usage, raw) = runner.run(Command::new("fzn-gecode").args(all).arg(flat))?;
    if answer == Answer::Count {
        return Ok((usage, vec![raw.matches(SEPARATOR).count().to_string()]));
    }
    let solutions = runner.scratch("solutions");
    fs::write(&solutions, raw)?;
    let mut show = Command::new("minizinc");
    let shown = show.arg("--ozn-file").arg(format).stdin(fs::File::open(solutions)?).output()?;
    let shown = String::from_utf8_lossy(&shown.stdout);
    let mut found: Vec<String> = shown.split(SEPARATOR).map(str::to_owned).collect();
    found.pop();
    if answer == Answer::Last {
        found.drain(..found.len().saturating_sub(1));
    }
    Ok((usage, found))
}

/// The numbers of each answer must occur, in a row, in the Prolog program's output.
fn check(found: &[String], expected: &str) -> Result<(), Failure> {
    fn numbers(text: &str) -> Vec<&str> {
        text.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty()).collect()
    }
    let expected = numbers(expected);
    let occurs = |answer: &[&str]| {
        !answer.is_empty() && expected.windows(answer.len()).any(|window| window == answer)
    };
    match found.iter().find(|answer| !occurs(&numbers(answer))) {
        Some(answer) => Err(Failure::wrong(format!("unexpected answer {:.100}", answer.trim()))),
        None if found.is_empty() => Err(Failure::wrong("no solution".to_owned())),
        None => Ok(()),
    }
}

#[test]
fn an_answer_must_occur_whole() {
    let accepts = |answer: &str| check(&[answer.to_owned()], "11: 2680, [3,8,7]").is_ok();
    assert!(accepts("2680") && accepts("[3, 8, 7]"));
    assert!(!accepts("268") && !accepts("[3, 7, 8]") && !accepts(""));
    assert!(check(&[], "1").is_err());
}
