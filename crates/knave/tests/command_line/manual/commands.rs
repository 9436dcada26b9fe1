//! Follows each page from top to bottom, as a reader would, in a folder of its own. The folder
//! starts with `examples/` and with `files/` here, which has what pages name but do not show.
//! CONTRIBUTING.md lists the kinds of block.

use super::{files_in, pages, read, root};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use snapbox::{Assert, IntoData};
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use wait_timeout::ChildExt;

/// Commands that build, install or measure, and so need more than the binary.
const NOT_RUN: &[&str] = &[
    "cargo ",
    "rustup ",
    "npm ",
    "parallel ",
    "hyperfine ",
    "valgrind ",
    "BROWSER=",
    "KNAVE=",
    "SITE=",
    "SNAPSHOTS=",
    ".ci/",
    "bench/",
    "crates/",
    "fuzz/",
];

/// Only a hang should take this long, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(120);

type Outcome<T = ()> = Result<T, String>;

/// Each fenced block's line, the words after its fence, and its text.
fn blocks(page: &str) -> Vec<(usize, String, String)> {
    let (mut blocks, mut is_open) = (Vec::new(), false);
    for (event, span) in Parser::new(page).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))) => {
                let line = page[..span.start].matches('\n').count() + 1;
                blocks.push((line, label.into_string(), String::new()));
                is_open = true;
            }
            Event::Text(text) if is_open => blocks.last_mut().unwrap().2 += &text,
            _ => is_open = false,
        }
    }
    blocks
}

fn follow(page: &str) -> Outcome {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    copy_files(&root().join("crates/knave/tests/command_line/manual/files"), folder);
    copy_files(&root().join("examples"), &folder.join("examples"));
    blocks(page).iter().try_for_each(|(line, label, text)| {
        let outcome = match label.split_once(" file=") {
            Some(("diff", name)) => change(&folder.join(name), text),
            Some((_, name)) if name.starts_with("examples/") => quotes(&folder.join(name), text),
            Some((_, name)) => append(&folder.join(name), text),
            None if label == "sh" => text.lines().try_for_each(|line| succeeds(folder, line)),
            None if label == "console" => {
                format!("\n{text}").split("\n$ ").skip(1).try_for_each(|it| prints(folder, it))
            }
            None => Ok(()),
        };
        outcome.map_err(|fault| format!("{line}: {fault}"))
    })
}

fn copy_files(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for file in files_in(from).filter(|it| it.is_file()) {
        fs::copy(&file, to.join(file.file_name().unwrap())).unwrap();
    }
}

fn append(file: &Path, text: &str) -> Outcome {
    let before = fs::read_to_string(file).map(|it| it + "\n").unwrap_or_default();
    fs::write(file, before + text).map_err(|error| error.to_string())
}

fn quotes(file: &Path, text: &str) -> Outcome {
    if read(file).contains(text) { Ok(()) } else { Err("the file has no such text".into()) }
}

fn change(file: &Path, difference: &str) -> Outcome {
    let without = |mark: char| -> String {
        let kept = difference.lines().filter(|line| !line.starts_with(mark));
        kept.map(|line| format!("{}\n", &line[1..])).collect()
    };
    let (old, new) = (without('+'), without('-'));
    quotes(file, &old)?;
    fs::write(file, read(file).replacen(&old, &new, 1)).map_err(|error| error.to_string())
}

fn succeeds(folder: &Path, line: &str) -> Outcome {
    let line = line.replace("cargo run --release -- ", "knave ");
    if NOT_RUN.iter().any(|start| line.starts_with(start)) {
        return Ok(());
    }
    match run(folder, &line, "")? {
        (true, _) => Ok(()),
        (false, output) => Err(format!("`{line}` failed:\n{output}")),
    }
}

/// A command, and what the terminal then shows. At a prompt that includes what is typed.
fn prints(folder: &Path, session: &str) -> Outcome {
    let (line, shown) = session.split_once('\n').unwrap_or((session, ""));
    let (mut typed, mut expected) = (String::new(), String::new());
    for row in shown.lines() {
        match row.strip_prefix("?- ") {
            Some(query) => typed += &format!("{query}\n"),
            None => expected += &format!("{row}\n"),
        }
        if row.ends_with(" ;") && !typed.is_empty() {
            typed += ";\n";
        }
    }
    let (_, output) = run(folder, line, &typed)?;
    let [output, expected] = [output, expected].map(|it| format!("{}\n", it.trim_end()));
    let compared =
        Assert::new().normalize_paths(false).try_eq(None, output.into_data(), expected.into_data());
    compared.map_err(|difference| format!("`{line}` prints otherwise:\n{difference}"))
}

/// Whether a command succeeded, and all that it wrote. A server has once it gives its address.
fn run(folder: &Path, line: &str, typed: &str) -> Outcome<(bool, String)> {
    let (input, log) = (folder.join(".input"), folder.join(".log"));
    fs::write(&input, typed).unwrap();
    let sink = File::create(&log).unwrap();
    let server = line.strip_prefix("knave web");
    let script = server.map(|rest| format!("exec knave web --no-open --port 0{rest}"));
    let binaries = Path::new(env!("CARGO_BIN_EXE_knave")).parent().unwrap().display();
    let mut child = Command::new("sh")
        .args(["-c", script.as_deref().unwrap_or(line)])
        .current_dir(folder)
        .env("PATH", format!("{binaries}:{}", std::env::var("PATH").unwrap()))
        .env("HOME", folder)
        .stdin(File::open(input).unwrap())
        .stdout(sink.try_clone().unwrap())
        .stderr(sink)
        .spawn()
        .unwrap();
    let start = Instant::now();
    loop {
        if let Some(status) = child.wait_timeout(Duration::from_millis(20)).unwrap() {
            return Ok((status.success(), read(&log)));
        }
        let is_serving = server.is_some() && read(&log).starts_with("http://127.0.0.1:");
        if is_serving || start.elapsed() > PATIENCE {
            child.kill().and_then(|()| child.wait()).unwrap();
            return if is_serving { Ok((true, read(&log))) } else { Err(format!("`{line}` hung")) };
        }
    }
}

#[test]
fn every_command_does_as_shown() {
    let fault = |page: &Path| Some(format!("{}:{}\n", page.display(), follow(&read(page)).err()?));
    let faults: String = pages(&["", "docs"]).iter().filter_map(|page| fault(page)).collect();
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn a_page_that_is_wrong_is_refused() {
    for (block, words) in [
        ("console\n$ knave 24 3 3 8 8\n3*8 = 24", "prints otherwise"),
        ("console\n$ knave\n?- X = 1.\nX = 2.", "prints otherwise"),
        ("sh\nknave 24 1 1 1 1", "failed"),
        ("sh\nknave web --colour", "failed"),
        ("prolog file=examples/island.pl\nabsent.", "no such text"),
        ("diff file=family.pl\n-absent.", "no such text"),
    ] {
        let fault = follow(&format!("Text.\n\n```{block}\n```\n")).unwrap_err();
        assert!(fault.starts_with("3: ") && fault.contains(words), "{fault}");
    }
}
