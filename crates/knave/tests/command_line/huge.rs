//! Input far past a reader's limits is refused in a few words, and in bounded memory.

use crate::Run;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

const GIGABYTE: usize = 1 << 30;

/// Streams `start` and then `piece` over and over, up to about `length` bytes. Also gives how many
/// were taken.
fn streamed(folder: &Path, words: &str, start: &str, piece: &str, length: usize) -> (Run, usize) {
    let mut child = Command::new("sh")
        .args(["-c", &format!("ulimit -v 2000000; exec \"$0\" {words}")])
        .arg(env!("CARGO_BIN_EXE_knave"))
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, block) = (child.stdin.take().unwrap(), piece.repeat(65536 / piece.len()));
    let blocks = std::iter::once(start).chain(std::iter::repeat_n(&*block, length / block.len()));
    std::thread::scope(|scope| {
        let taken = blocks.take_while(move |it| input.write_all(it.as_bytes()).is_ok());
        let writer = scope.spawn(|| taken.map(str::len).sum());
        let ended = child.wait_with_output().unwrap();
        let run = Run {
            status: ended.status.code().expect("no signal ended it"),
            output: String::from_utf8(ended.stdout).unwrap(),
            errors: String::from_utf8(ended.stderr).unwrap(),
        };
        assert!(run.status == 2 && run.errors.len() < 1000, "{:.1000}", run.errors);
        (run, writer.join().unwrap())
    })
}

#[track_caller]
fn refuses_a_gigabyte(words: &str, start: &str, piece: &str, complaint: &str) -> Run {
    let (run, taken) = streamed(Path::new("."), words, start, piece, GIGABYTE);
    run.complains(complaint);
    assert!(taken < GIGABYTE / 32, "it read {taken} bytes");
    run
}

#[test]
fn a_gigabyte_on_one_line() {
    for words in ["sudoku", "knights", "24", "sudoku --killer /dev/stdin 1..............."] {
        refuses_a_gigabyte(words, "", "1 ", "the line is longer than the limit of 16 MiB");
    }
    refuses_a_gigabyte("cosmos", "x=", "1+", "the line is longer than the limit of 4 MiB");
}

#[test]
fn a_gigabyte_in_one_puzzle() {
    let (line, overrun) =
        (format!("1,{}\n", " ".repeat(4000)), "the puzzle or list that starts here");
    refuses_a_gigabyte("sudoku", "[\n", &format!("{line}#{}\n", "-".repeat(60_000)), overrun);
    refuses_a_gigabyte("knights", "", &line, "the text is longer than the limit of 16 MiB");
    let (run, _) = streamed(Path::new("."), "knights", "", "A says B is a knave. ", 1 << 20);
    run.complains("the puzzle is longer than the limit of 256 KiB");
}

#[test]
fn a_game_can_be_resumed_after_an_endless_move() {
    let words = "play tictactoe --players human --seed 1";
    refuses_a_gigabyte(words, "5\n", "x", "longer than the limit of 1 MiB")
        .complains("--seed 1 --moves '5'");
}

#[test]
fn a_long_position_or_move_is_not_echoed_whole() {
    let long = "8/".repeat(50_000) + "8,w,-,-";
    for (option, gap, cause) in
        [("--position", " ", "at most 200 characters"), ("--moves", "", "not a legal")]
    {
        let run = crate::run("", &["game", "best", "chess", option, &long.replace(',', gap)]);
        assert!(run.complains(cause).status == 2 && run.errors.len() < 1000);
    }
}

#[test]
fn a_cosmos_program_on_one_line() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("/dev/stdin", folder.path().join("main.co")).unwrap();
    let (run, _) = streamed(folder.path(), "run main.co", "x=[", "1,", 5 << 20);
    run.complains("longer than the limit of 4 MiB");
}
