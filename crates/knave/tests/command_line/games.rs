//! `knave game`, and `knave play` through a pipe and on a terminal.

use crate::{Run, run, run_in};
use std::path::Path;

/// Runs a command whose arguments have no spaces.
fn knave(words: &str, input: &str) -> Run {
    run_in(Path::new("."), &words.split(' ').collect::<Vec<_>>(), input)
}

#[test]
fn count_prints_numbers_or_json() {
    let count = |rest| knave(&format!("game count {rest}"), "").output;
    assert_eq!(count("chess --depth 2"), "400\n");
    assert_eq!(count("tictactoe --depth 3 --distinct --threads 2"), "252\n");
    assert_eq!(
        count("tictactoe --position xox/oxo/... --depth 2 --divide"),
        "7: 0\n8: 2\n9: 0\n2\n"
    );
    assert_eq!(count("connect4 --depth 2 --json"), "{\"depth\":2,\"count\":49}\n");
    let all = r#"{"games":255168,"positions":5478,"wins":{"x":131184,"o":77904},"draws":46080}"#;
    assert_eq!(count("tictactoe --json").trim(), all);
}

#[test]
fn best_prints_the_move_first() {
    let output = knave("game best tictactoe --position xx./oo./...", "").output;
    assert!(output.starts_with("3\nvalue: win in 1 ply\nline: 3\n"), "{output}");
    let output = knave("game best tictactoe --moves 1 --json", "").output;
    let json: serde_json::Value = serde_json::from_str(&output).unwrap();
    assert_eq!((&json["move"], &json["result"]), (&"5".into(), &"draw".into()));
    assert_eq!(json["line"].as_array().unwrap().len(), 8);
}

#[test]
fn best_says_what_chance_dealt() {
    let asked = knave("game best 2048 --depth 1", "");
    let field = |name| asked.output.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    asked.complains(&format!("chance dealt the position `{}`", field("position: ")));
    assert_eq!(field("dealt: ").matches('@').count(), 2);
    let arguments = ["game", "best", "2048", "--depth", "1", "--position", field("position: ")];
    let again = run_in(Path::new("."), &arguments, "");
    assert_eq!(again.output.lines().nth(1), asked.output.lines().nth(1));
    assert!(again.errors.is_empty() && !again.output.contains("dealt"));
}

#[test]
fn a_sampled_value_comes_with_its_games() {
    // One move is left, and each game costs one node.
    let words = "game best tictactoe --position xox/xoo/ox. --player mcts --nodes 7";
    assert!(knave(words, "").output.starts_with("9\nvalue: about 0, from 7 random games\n"));
    let output = knave(&format!("{words} --json"), "").output;
    assert!(output.contains(r#""exact":false,"result":null,"plies":null,"games":7,"#), "{output}");
}

#[test]
fn a_count_of_any_size_is_a_json_number() {
    let rules =
        "start(0). turn(_, a). over(70, [a-1]). move(N, M, K) :- member(M, [l, r]), K is N + 1.";
    let output = run(rules, &["game", "count", "a.pl", "--divide", "--json"]).output;
    assert!(output.starts_with(r#"{"games":1180591620717411303424,"positions":71,"#), "{output}");
    assert!(output.ends_with("\"r\":590295810358705651712}}\n"), "{output}");
}

#[test]
fn match_seats_the_first_player_first_and_loads_a_player() {
    let player = "last(State, Move) :- findall(M, move(State, M, _), Ms), max_list(Ms, Move).";
    let words = "game match tictactoe --players last,first --games 3 --json --load a.pl \
                 --position x../.../...";
    let output = run(player, &words.split_whitespace().collect::<Vec<_>>()).output;
    assert!(output.starts_with(r#"{"games":3,"wins":{"o":0,"x":3},"draws":0,"#), "{output}");
    assert!(output.contains(r#""players":{"o":"last","x":"first"}"#), "{output}");
}

#[test]
fn bad_requests_are_explained() {
    for (words, complaint) in [
        ("game count checkers", "there is no game `checkers`"),
        ("game count absent.pl", "absent.pl"),
        ("game count chess --depth 0 --divide", "--depth cannot be 0"),
        ("game count tictactoe --position xxx/xx./...", "cannot arise"),
        ("game count 2048 --position 3", "3 is not a power of two"),
        ("game best tictactoe --position xxx/oo./...", "the game is over: x wins"),
        ("game best chess --time soon", "such as 50ms"),
        ("game best chess --moves e5", "move 1 of --moves: `e5` is not a legal move"),
        ("game count chess", "the games are endless"),
        ("game match tictactoe --players first,first,random", "`random` had no side to play"),
        ("game match tictactoe --players first --until-goal", "no goal_reached/1"),
        ("game match chess --players human,random", "not human"),
        ("play chess --players human,genius", "there is no player `genius`"),
    ] {
        assert_eq!(knave(words, "").complains(complaint).result(), (2, ""), "{words}");
    }
    run("start(1).", &["play", "a.pl"]).complains("turn/2 is not defined");
}

#[test]
fn a_piped_game_refuses_bad_moves_and_goes_on() {
    let input = "5\r\n1\n10\n\nwhat\n9\nundo\n4\nhint\n6\n";
    let Run { status, output, .. } = knave("play tictactoe --players human,first", input);
    for refused in ["`1` is not a legal move", "`10` is not", "`what` is not"] {
        assert!(output.contains(refused), "{output}");
    }
    let end = "Hint: 6 (win in 1 ply)\nx: 6\no o .\nx x x\n. . .\nGame over: x wins\n";
    assert!(status == 0 && output.ends_with(end), "{output}");
}

#[test]
fn a_piped_line_may_be_a_list_of_moves() {
    let input = "[White \"Ann\"]\n\n1. e4 e5 2. Nf3!\n2... Nc6 3. Bb6\n2... d6 {safe} *\n";
    let output = knave("play chess --players human --seed 1", input).output;
    assert!(output.contains("`Bb6` is not a legal move"), "{output}");
    assert!(output.ends_with("--moves 'e2e4 e7e5 g1f3 d7d6'\n"), "{output}");
    let output = knave("play chess --players human,first --seed 1", "1. e4 e5\n1. d4\n").output;
    assert!(output.contains("one move a line") && output.contains("--moves 'd2d4 "), "{output}");
}

#[test]
fn a_game_that_was_left_can_be_resumed() {
    let whole = knave("play 2048 --seed 5", "a\ns\nd\nx\nw\n").output;
    let resume = "To go on with this game, use --seed 5 --moves 'left down right'\n";
    assert!(whole.ends_with(resume), "{whole}");
    let arguments = ["play", "2048", "--seed", "5", "--moves", "left down right"];
    let resumed = run_in(Path::new("."), &arguments, "").output;
    let ending = |output: &str| output.lines().rev().take(8).collect::<String>();
    assert_eq!(ending(&resumed), ending(&whole));
}

#[test]
fn the_guide_builds_the_shipped_connect4() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/write-your-own-game.md");
    let page = std::fs::read_to_string(page).unwrap();
    let lesson = page.split("\n## A player").next().unwrap();
    let blocks =
        lesson.split("```prolog file=four.pl\n").skip(1).map(|it| it.split("```").next().unwrap());
    let rules = knave_games::source("connect4").unwrap();
    assert_eq!(blocks.collect::<Vec<_>>().join("\n"), rules);
    assert!(rules.lines().count() < 60);
}

#[cfg(unix)]
mod terminal {
    use rustix::process::{Pid, Signal, kill_process};
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
    use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};
    use std::fs::File;
    use std::io::{Read, Write};
    use std::process::Child;

    /// Plays on a real terminal, ends the game by `leave`, and gives all that was written.
    fn is_restored_after(rules: &str, leave: impl FnOnce(&mut File, &Child)) -> String {
        let mut ours = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        grantpt(&ours).and_then(|()| unlockpt(&ours)).unwrap();
        let name = ptsname(&ours, Vec::new()).unwrap().into_string().unwrap();
        let theirs = || File::options().read(true).write(true).open(&name).unwrap();
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.pl"), rules).unwrap();
        let mut command = crate::command(folder.path(), &["play", "a.pl"]);
        command.env("TERM", "xterm").stdin(theirs()).stdout(theirs()).stderr(theirs());
        tcsetwinsize(&ours, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        let mut child = command.spawn().unwrap();
        drop(command);

        let is_cooked =
            |file: &File| tcgetattr(file).unwrap().local_modes.contains(LocalModes::ICANON);
        let mut written = Vec::new();
        while !written.ends_with(b"\x1b[?1049h") {
            let mut byte = [0];
            ours.read_exact(&mut byte).unwrap();
            written.extend(byte);
        }
        assert!(!is_cooked(&ours));
        leave(&mut ours, &child);
        // Linux reports the end of a terminal's output as an error.
        let _ = ours.read_to_end(&mut written);
        child.wait().unwrap();
        let written = String::from_utf8_lossy(&written).into_owned();
        let (no_mouse, main_screen_and_cursor) = ("\x1b[?1000l", "\x1b[?1049l\x1b[?25h");
        assert!(written.contains(no_mouse) && written.contains(main_screen_and_cursor));
        assert!(is_cooked(&ours));
        written
    }

    #[test]
    fn the_terminal_is_restored_after_any_exit() {
        let rules = knave_games::source("tictactoe").unwrap();
        let typing = |keys: &'static str| {
            move |terminal: &mut File, _: &Child| terminal.write_all(keys.as_bytes()).unwrap()
        };
        assert!(is_restored_after(rules, typing("x")).ends_with("x to move\r\n"));
        is_restored_after(rules, typing("\x03"));
        is_restored_after(rules, |_, child| {
            kill_process(Pid::from_child(child), Signal::TERM).unwrap();
        });
        let faulty = format!("{rules}\nestimate(_, _, _) :- throw(oops).");
        let written = is_restored_after(&faulty, typing("5"));
        let after = written.rsplit("\x1b[?1049l").next().unwrap();
        assert!(after.contains("--moves '5'") && after.contains("estimate/3 raised"), "{after}");
    }
}
