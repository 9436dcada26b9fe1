//! Every command, with a reader that has left and with a full disk.

use crate::{command, run};
use std::process::Stdio;

const PROGRAM: &str = "
    main :- write(ran).
    law(small, member(N, [1]), N < 2).
    :- begin_tests(sums).
    test(one) :- writeln(tested).
    :- end_tests(sums).";

/// Each prints to standard output.
const COMMANDS: [&str; 28] = [
    "--help",
    "--version",
    "help game best",
    "-g main -t halt a.pl",
    "run --stats --profile a.pl",
    "query a.pl between(1,3,N)",
    "query --json a.pl between(1,3,N)",
    "test a.pl",
    "sudoku 12....12.4..2..3",
    "sudoku --generate 3 --size 4",
    "puzzle akari --generate 2 --size 4x4 --difficulty easy",
    "knights Al says Al is a knight.",
    "24 3 3 8 8",
    "rules",
    "play tictactoe --seed 7 --moves 5",
    "game count tictactoe --depth 1",
    "game best tictactoe --depth 1",
    "game match tictactoe --players first --games 1",
    "cosmos --version",
    "cosmos -q x=1",
    "check a.pl",
    "why a.pl main",
    "flatzinc a.fzn",
    "flatzinc --setup solvers",
    "web --no-open --port 0",
    "lsp",
    "reference",
    "completions bash",
];

fn folder_with_inputs() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.pl"), PROGRAM).unwrap();
    std::fs::write(folder.path().join("a.fzn"), "solve satisfy;").unwrap();
    let request = r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}"#;
    let framed = format!("Content-Length: {}\r\n\r\n{request}", request.len());
    std::fs::write(folder.path().join("request"), framed).unwrap();
    folder
}

/// The language server speaks only when it is spoken to.
fn input_for(words: &str) -> Option<&'static str> {
    (words == "lsp").then_some("request")
}

fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

#[cfg(target_os = "linux")]
fn full_disk() -> Stdio {
    std::fs::File::create("/dev/full").unwrap().into()
}

/// The exit status, and what was written to standard error.
fn ending(words: &str, output: Stdio, errors: Stdio) -> (i32, String) {
    let folder = folder_with_inputs();
    let mut command = command(folder.path(), &words.split(' ').collect::<Vec<_>>());
    let open = |name| std::fs::File::open(folder.path().join(name)).unwrap().into();
    let ended = command
        .stdin(input_for(words).map_or_else(Stdio::null, open))
        .stdout(output)
        .stderr(errors)
        .output()
        .unwrap();
    (ended.status.code().expect("no signal ended it"), String::from_utf8(ended.stderr).unwrap())
}

#[test]
fn no_command_is_left_out() {
    let help = run("", &["--help"]).output;
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names: Vec<_> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(names.contains(&"sudoku"), "{help}");
    for name in names {
        assert!(COMMANDS.iter().any(|words| words.split(' ').next() == Some(name)), "{name}");
    }
}

#[test]
fn a_closed_pipe_ends_each_command_quietly() {
    for words in COMMANDS {
        let (status, errors) = ending(words, closed_pipe(), Stdio::piped());
        // A program whose output fitted in its buffer has finished, and keeps its own status.
        assert!([0, 141].contains(&status), "{words}: {status} {errors}");
        assert!(!errors.contains("error") && !errors.contains("pipe"), "{words}: {errors}");
    }
    assert_eq!(ending("check a.pl", closed_pipe(), Stdio::piped()), (141, String::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_for_each_command() {
    for words in COMMANDS {
        let (status, errors) = ending(words, full_disk(), Stdio::piped());
        assert!(status == 2 && errors.contains("No space left"), "{words}: {status} {errors}");
        // A test that fails for it is reported too.
        assert!(errors.matches("No space left").count() == 1 || words == "test a.pl", "{errors}");
    }
}

#[test]
fn a_closed_standard_output_is_an_error_for_each_command() {
    let folder = folder_with_inputs();
    let closed =
        |words: &str| crate::run_script(folder.path(), &format!("exec \"$0\" {words} >&-"));
    for words in COMMANDS {
        let quoted: Vec<_> = words.split(' ').map(|word| format!("'{word}'")).collect();
        let input = input_for(words).map(|name| format!(" <{name}")).unwrap_or_default();
        assert_eq!(
            closed(&(quoted.join(" ") + &input)).complains("Bad file descriptor").status,
            2,
            "{words}"
        );
    }
    assert_eq!(closed("-g 'write(a)' -t halt <&-").status, 2);
    assert_eq!(closed("-g true -t halt").status, 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_reported_once() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.pl"), ":- writeln(a).\n".repeat(3)).unwrap();
    let ended = crate::run_script(folder.path(), "exec \"$0\" -t halt a.pl > /dev/full");
    assert_eq!((ended.status, ended.errors.matches("No space left").count()), (2, 1));
}

#[cfg(target_os = "linux")]
#[test]
fn a_game_that_cannot_be_printed_is_saved_on_standard_error() {
    let words = "play tictactoe --seed 7 --moves 5";
    let (_, errors) = ending(words, full_disk(), Stdio::piped());
    assert!(errors.contains("use --seed 7 --moves '5'"), "{errors}");
}

#[test]
fn a_message_that_nobody_reads_leaves_the_status_as_it_is() {
    for words in ["--nonsense", "rules absent", "play absent", "sudoku absent", "check absent"] {
        assert_eq!(ending(words, Stdio::null(), closed_pipe()).0, 2, "{words}");
    }
    assert_eq!(ending("run --stats a.pl", Stdio::null(), closed_pipe()).0, 0);
}
