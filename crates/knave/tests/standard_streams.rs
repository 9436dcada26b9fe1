//! What only a whole process shows: its standard streams, and what is written as it ends.
#![cfg(feature = "cli")]

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;
use wait_timeout::ChildExt;

fn knave(goal: &str) -> Command {
    let mut command = prompt();
    command.args(["-g", goal, "-t", "halt"]);
    command
}

fn prompt() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_knave"));
    command.arg("-q");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

/// Waits for the end of a process that has little left to write.
fn ended(mut child: Child) -> Output {
    if child.wait_timeout(Duration::from_secs(60)).unwrap().is_none() {
        child.kill().unwrap();
        panic!("it did not end");
    }
    child.wait_with_output().unwrap()
}

#[test]
fn output_is_written_however_the_program_ends() {
    let folder = tempfile::tempdir().unwrap();
    for (ending, status) in
        [("true", 0), ("fail", 1), ("abort", 1), ("throw(ball)", 2), ("halt(7)", 7)]
    {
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

#[cfg(target_os = "linux")]
#[test]
fn lost_output_is_never_a_success() {
    let full = || std::fs::File::create("/dev/full").unwrap();
    let warn = "print_message(warning, format(careful, []))";
    for goal in ["catch((writeln(a), flush_output), _, true)", &format!("write(a), {warn}")] {
        let output = knave(&format!("{goal}, halt(0)")).stdout(full()).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{goal}");
        assert!(text(&output.stderr).contains("cannot write to standard output"), "{goal}");
    }
    for goal in ["write(user_error, a)", warn] {
        assert_eq!(knave(goal).stderr(full()).output().unwrap().status.code(), Some(2), "{goal}");
    }
}

#[test]
fn a_closed_pipe_for_errors_ends_the_program_and_keeps_its_files() {
    let folder = tempfile::tempdir().unwrap();
    let goal = "open(kept, write, S), write(S, a), repeat, writeln(user_error, b), fail";
    let mut child = knave(goal).current_dir(&folder).spawn().unwrap();
    drop(child.stderr.take());
    assert_eq!(ended(child).status.code(), Some(141));
    assert_eq!(std::fs::read_to_string(folder.path().join("kept")).unwrap(), "a");
}

#[test]
fn files_are_written_when_the_prompt_reaches_the_end_of_its_input() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = prompt().current_dir(&folder).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"open(kept, write, S), write(S, a).\n").unwrap();
    assert!(ended(child).status.success());
    assert_eq!(std::fs::read_to_string(folder.path().join("kept")).unwrap(), "a");
}

#[test]
fn files_are_written_when_an_engine_is_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut engine) = (folder.path().join("kept"), knave::Engine::new().unwrap());
    let program = format!(":- open({path:?}, write, S), write(S, a).");
    assert_eq!(engine.load_text("writer.pl", &program).unwrap(), []);
    drop(engine);
    assert_eq!(std::fs::read_to_string(path).unwrap(), "a");
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_program_once_its_output_is_written() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::os::unix::process::ExitStatusExt;

    let start = "open(kept, write, S), write(S, a), at_halt(write(S, b)), write(user_error, !)";
    for signal in [Signal::HUP, Signal::INT, Signal::TERM] {
        // If the tests were started with it ignored, a handler keeps the child from inheriting that.
        let always = std::sync::Arc::new(true.into());
        signal_hook::flag::register_conditional_default(signal.as_raw(), always).unwrap();
        for (waiting, is_typed) in
            [("repeat, fail", false), ("read(_)", false), ("repeat, fail", true)]
        {
            let (folder, goal) = (tempfile::tempdir().unwrap(), format!("{start}, {waiting}"));
            // At the prompt, Ctrl-C ends only the query.
            if is_typed && signal == Signal::INT {
                continue;
            }
            let mut command = if is_typed { prompt() } else { knave(&goal) };
            let mut child = command.current_dir(&folder).spawn().unwrap();
            let mut input = child.stdin.take().unwrap();
            if is_typed {
                writeln!(input, "{goal}.").unwrap();
            }
            child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
            kill_process(Pid::from_child(&child), signal).unwrap();
            assert_eq!(ended(child).status.signal(), Some(signal.as_raw()), "{goal}");
            assert_eq!(std::fs::read_to_string(folder.path().join("kept")).unwrap(), "ab");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_signal_that_the_parent_ignores_is_ignored() {
    use rustix::process::{Pid, Signal, kill_process};

    let script = "trap '' HUP; exec \"$0\" -g 'write(user_error, !), read(X), write(X)' -t halt";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_knave")]);
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = shell.spawn().unwrap();
    child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    writeln!(child.stdin.take().unwrap(), "alive.").unwrap();
    let output = ended(child);
    assert!(output.status.success() && text(&output.stdout).ends_with("alive"), "{output:?}");
}

#[cfg(unix)]
#[test]
fn a_time_limit_ends_the_wait_for_a_silent_pipe() {
    let goal = "catch(call_with_time_limit(0.05, read(_)), Ball, write(Ball))";
    let mut child = knave(goal).spawn().unwrap();
    let _input = child.stdin.take();
    assert_eq!(text(&ended(child).stdout), "time_limit_exceeded");
}

#[test]
fn a_burst_of_output_is_shown_during_a_long_search() {
    // Twenty pigeons do not fit nineteen holes, which this search would take years to find.
    let goal =
        "use_module(library(clpfd)), length(Xs, 20), ins(Xs, '..'(1, 19)), all_different(Xs),
                forall(between(1, 500, N), writeln(N)), call_with_time_limit(60, label(Xs))";
    let mut child = knave(goal).spawn().unwrap();
    let last = BufReader::new(child.stdout.take().unwrap()).lines().nth(499).unwrap().unwrap();
    child.kill().unwrap();
    // Had the lines waited for the time limit, its message would be here.
    assert_eq!((last.as_str(), text(&ended(child).stderr)), ("500", ""));
}
