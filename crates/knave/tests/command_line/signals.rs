//! Ending on a signal, in each command and at each kind of wait that needs no terminal.

use crate::{command, run_script};
use rustix::process::{Pid, Signal, kill_process};
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Output};
use std::time::Duration;
use tempfile::TempDir;
use wait_timeout::ChildExt;

/// `kept` ends up as `ab` only if a buffer is written and the goal of at_halt/1 runs.
pub const KEEPER: &str = "
    keep :- open(kept, write, S), write(S, a), at_halt((writeln(bye), write(S, b))).
    ready :- open(ready, write, S), close(S).
";

pub fn folder_with(name: &str, text: &str) -> TempDir {
    // If the tests were started with one ignored, a handler keeps knave from inheriting that.
    for signal in [Signal::HUP, Signal::TERM] {
        let always = std::sync::Arc::new(true.into());
        signal_hook::flag::register_conditional_default(signal.as_raw(), always).unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    folder
}

#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let pause = || std::thread::sleep(Duration::from_millis(10));
    assert!((0..6000).any(|_| holds() || (pause(), false).1), "it never happened");
}

/// Waits for `ready/0`, and then for the program to get into the wait that follows it.
pub fn wait_until_ready(folder: &Path) {
    wait_until(|| folder.join("ready").exists());
    std::thread::sleep(Duration::from_millis(150));
}

#[track_caller]
pub fn wait_for_end(child: &mut Child) -> std::process::ExitStatus {
    // Waiting would close its input, which is another reason to end.
    let _input = child.stdin.take();
    let status = child.wait_timeout(Duration::from_secs(60)).unwrap();
    status.unwrap_or_else(|| panic!("it did not end, and was killed: {:?}", child.kill()))
}

/// Sends a signal, which the process must die of.
#[track_caller]
pub fn end_by(signal: Signal, child: &mut Child) {
    kill_process(Pid::from_child(child), signal).unwrap();
    assert_eq!(wait_for_end(child).signal(), Some(signal.as_raw()));
}

pub fn kept(folder: &TempDir) -> String {
    std::fs::read_to_string(folder.path().join("kept")).unwrap()
}

/// Runs until it is ready, and ends it. Nobody reads its output meanwhile.
fn stopped(folder: &TempDir, words: &[&str], input: &str, signal: Signal) -> Output {
    let mut child = command(folder.path(), words).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    wait_until_ready(folder.path());
    end_by(signal, &mut child);
    child.wait_with_output().unwrap()
}

#[test]
fn each_kind_of_wait_ends_in_order() {
    let waits = [
        "sleep(100)",
        "get_single_char(_)",
        "consult(user)",
        "shell('exec sleep 100')",
        "repeat, writeln(flood), fail",
        "open(fifo, read, _)",
        "open(fifo, write, _)",
        "consult(fifo)",
        "open(held, read, S), get_char(S, _)",
        "open(held, write, S), repeat, write(S, flood), fail",
        "setup_call_cleanup(open(held, write, S), (repeat, write(S, flood), fail), close(S))",
    ];
    for (wait, signal) in waits.into_iter().zip([Signal::TERM, Signal::HUP].into_iter().cycle()) {
        let folder = folder_with("a.pl", &format!("{KEEPER} main :- keep, ready, {wait}."));
        assert_eq!(run_script(folder.path(), "mkfifo fifo held").status, 0);
        let _held =
            std::fs::File::options().read(true).write(true).open(folder.path().join("held"));
        let ended = stopped(&folder, &["run", "a.pl"], "", signal);
        assert_eq!((kept(&folder).as_str(), &ended.stderr[..]), ("ab", &b""[..]), "{wait}");
    }
}

#[test]
fn each_command_that_runs_a_program_ends_it_in_order() {
    let rules = knave_games::source("tictactoe").unwrap();
    let program = format!(
        "{rules}{KEEPER}
         :- keep.
         main :- ready, repeat, fail.
         stuck(_, _) :- main.
         law(endless, member(_, [1]), sleeps).
         sleeps :- ready, sleep(100).
         :- begin_tests(all). test(endless) :- main. :- end_tests(all)."
    );
    for words in [
        "-g main a.pl",
        "query a.pl main",
        "test a.pl",
        "check a.pl",
        "why a.pl sleeps",
        "game match a.pl --players stuck --threads 2",
        "play a.pl --players stuck",
    ] {
        let folder = folder_with("a.pl", &program);
        let ended = stopped(&folder, &Vec::from_iter(words.split(' ')), "", Signal::TERM);
        let errors = String::from_utf8(ended.stderr).unwrap();
        assert!(kept(&folder) == "ab" && !errors.contains("error"), "{words}: {errors}");
    }
}

#[test]
fn play_says_how_to_resume() {
    let rules = knave_games::source("tictactoe").unwrap();
    let program = format!("{rules}{KEEPER} :- keep. stuck(_, _) :- ready, repeat, fail.");
    let hints = "help\n".repeat(5000);
    // It waits for a move, for the computer, and for a reader.
    for (players, input) in
        [("human", "5\n"), ("human,stuck", "5\n"), ("human", &format!("5\n{hints}"))]
    {
        let folder = folder_with("a.pl", &program);
        let words = ["play", "a.pl", "--seed", "7", "--players", players];
        let mut child = command(folder.path(), &words).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        assert!(output.by_ref().lines().any(|line| line.unwrap() == "x: 5"));
        std::thread::sleep(Duration::from_millis(300));
        end_by(Signal::HUP, &mut child);
        let errors = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
        assert_eq!(errors, "To go on with this game, use --seed 7 --moves '5'\n");
        assert_eq!(kept(&folder), "ab");
    }
}

#[test]
fn a_batch_ends_between_two_answers() {
    let folder = folder_with("rounds", &"3 3 8 8\n".repeat(1_000_000));
    let mut child = command(folder.path(), &["24", "rounds", "--json"]).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    let (mut first, mut rest) = (String::new(), String::new());
    output.read_line(&mut first).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| output.read_to_string(&mut rest).unwrap());
        end_by(Signal::TERM, &mut child);
    });
    assert!(first.contains("solved") && rest.split_inclusive('\n').all(|line| line == first));
}

#[test]
fn a_program_that_cannot_be_stopped_still_has_its_files_written_or_deleted() {
    let program = format!(
        "{KEEPER} main :- keep, at_halt((repeat, fail)), tmp_file_stream(text, File, _),
                          writeln(File), ready, repeat, fail."
    );
    let folder = folder_with("a.pl", &program);
    let ended = stopped(&folder, &["run", "a.pl"], "", Signal::TERM);
    let temporary = String::from_utf8(ended.stdout).unwrap();
    assert!(temporary.contains("knave_") && !Path::new(temporary.trim()).exists());
    assert_eq!(kept(&folder), "a");
}

#[test]
fn without_signals_nothing_is_done_about_them() {
    let folder = folder_with("a.pl", &format!("{KEEPER} :- keep, ready, repeat, fail."));
    stopped(&folder, &["--no-signals", "a.pl"], "", Signal::TERM);
    assert_eq!(kept(&folder), "");
}

#[test]
fn a_file_that_passes_the_size_limit_is_an_error() {
    let flood = "open(large, write, S), repeat, write(S, flood), fail";
    let folder = folder_with("a.pl", &format!("{KEEPER} main :- keep, {flood}."));
    let ended = run_script(folder.path(), "ulimit -f 8; exec \"$0\" run a.pl");
    assert_eq!((ended.result(), kept(&folder).as_str()), ((2, "bye\n"), "ab"));
    assert_eq!(ended.errors.matches("File too large").count(), 1, "{}", ended.errors);
    let ended = run_script(folder.path(), "ulimit -f 1; exec \"$0\" rules chess > large");
    assert_eq!(ended.complains("File too large").status, 2);
}

#[cfg(target_os = "linux")]
#[test]
fn output_is_kept_when_memory_runs_out() {
    // Nothing limits what setenv/2 keeps.
    let fill = "fill(Name) :- format(atom(Long), '~*c', [100000,0'x]), between(1, inf, N),
                              atom_concat(Name, N, Key), setenv(Key, Long), fail.";
    // The second uses up the reserve as well.
    for (goal, expected) in [("fill(a)", "ab"), ("at_halt(fill(b)), fill(a)", "a")] {
        let folder =
            folder_with("a.pl", &format!("{KEEPER}{fill} main :- keep, write(hi), {goal}."));
        let ended = run_script(folder.path(), "ulimit -v 400000; exec \"$0\" run a.pl");
        assert_eq!(ended.complains("out of memory").status, 2);
        assert!(ended.output.starts_with("hi") && kept(&folder) == expected, "{goal}");
    }
}
