//! What only a whole process shows: its standard streams, and what is written as it ends.
#![cfg(feature = "cli")]

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Output, Stdio};

fn knave(goal: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_knave"));
    command.args(["-q", "-g", goal, "-t", "halt"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[test]
fn output_is_written_however_the_program_ends() {
    let folder = tempfile::tempdir().unwrap();
    for (ending, status) in [("true", 0), ("fail", 1), ("throw(ball)", 2), ("halt(7)", 7)] {
        let goal = format!("write(shown), open(kept, write, S), write(S, '{ending}'), {ending}");
        let output = knave(&goal).current_dir(&folder).output().unwrap();
        assert_eq!((text(&output.stdout), output.status.code()), ("shown", Some(status)));
        assert_eq!(std::fs::read_to_string(folder.path().join("kept")).unwrap(), ending);
    }
}

#[test]
fn output_and_errors_keep_their_order() {
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut command = knave("write(a), write(user_error, b), write(c)");
    command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
    drop(command);
    let mut both = String::new();
    reader.read_to_string(&mut both).unwrap();
    assert_eq!(both, "abc");
}

#[test]
fn a_question_is_shown_before_its_answer_is_read() {
    let mut child = knave("write('N?'), read(N), M is N + 1, write(M)").spawn().unwrap();
    let mut question = [0; 2];
    child.stdout.as_mut().unwrap().read_exact(&mut question).unwrap();
    assert_eq!(text(&question), "N?");
    child.stdin.as_mut().unwrap().write_all(b"41.\n").unwrap();
    assert_eq!(text(&child.wait_with_output().unwrap().stdout), "42");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = knave("between(1, inf, N), writeln(N), fail").spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let Output { status, stderr, .. } = child.wait_with_output().unwrap();
    assert_eq!((first.as_str(), text(&stderr), status.code()), ("1", "", Some(141)));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let unclosed = "open('/dev/full', write, S), write(S, a)";
    for goal in ["write(a)", "writeln(a)", unclosed, &format!("{unclosed}, close(S)")] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = knave(goal).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{goal}");
        assert!(text(&output.stderr).contains("No space left on device"), "{goal}");
    }
}
