//! Past a limit there is a refusal, and loops that keep nothing never reach one.

use super::{Run, run, run_in};

const PROGRAM: &str = include_str!("limits.pl");

/// Each program in `limits.pl`, and words from its refusal.
const ENDLESS: &[(&str, &str)] = &[
    ("power", "a quarter of the stack limit"),
    ("length", "stack overflow"),
    ("recursion", "recursed too deeply"),
    ("hoarding", "stack overflow"),
    ("list", "stack overflow"),
    ("choices", "stack overflow"),
    ("squares", "not enough resources"),
    ("clauses", "program_space"),
    ("predicates", "program_space"),
    ("declarations", "program_space"),
    ("atoms", "program_space"),
    ("large_atoms", "program_space"),
    ("streams", "program_space"),
    ("flags", "program_space"),
    ("counters", "program_space"),
    ("solutions", "stack overflow"),
    ("answers", "table_space"),
    ("constraints", "stack overflow"),
];

fn within_8_megabytes(goal: &str) -> Run {
    let limit = "set_prolog_flag(program_space, 8000000)";
    run(PROGRAM, &["--stack-limit=8m", "-g", limit, "-g", goal, "-t", "halt", "a.pl"])
}

#[test]
fn endless_programs_are_refused() {
    for (kind, words) in ENDLESS {
        assert_eq!(within_8_megabytes(&format!("endless({kind})")).complains(words).status, 2);
    }
}

#[test]
fn a_program_goes_on_after_a_refusal() {
    let goal = "catch(endless(clauses), error(resource_error(_), _), retractall(fact(_))), \
                assertz(fact(again)), garbage_collect, listing(fact/1)";
    assert!(within_8_megabytes(goal).output.contains("fact(again)."));
}

#[test]
fn a_large_term_that_has_died_leaves_room_for_the_next_goal() {
    let kinds = PROGRAM.lines().filter_map(|line| line.strip_prefix("large(")?.split_once(')'));
    let kinds: Vec<_> = kinds.map(|(kind, _)| kind).collect();
    assert_eq!(kinds.len(), 8);
    let refused = (0, "resource_error(stack)");
    for kind in kinds {
        let [dropped, kept] = ["after_dropping", "while_keeping"]
            .map(|name| within_8_megabytes(&format!("{name}({kind})")));
        assert_eq!((dropped.result(), kept.result()), ((0, ""), refused), "{kind}");
    }
    assert_eq!(within_8_megabytes("while_keeping").result(), refused);
    assert_eq!(within_8_megabytes("after_a_near_miss").result(), (0, ""));
}

#[test]
fn passing_the_limit_does_not_cost_a_cleanup() {
    for goal in ["cleanup_after(fails)", "cleanup_after(throws)"] {
        assert_eq!(within_8_megabytes(goal).result(), (0, "cleaned"), "{goal}");
    }
    for kind in ["solutions", "recursion", "list"] {
        let ended = within_8_megabytes(&format!("cleans_up({kind})"));
        assert_eq!(ended.result(), (0, "resource_error(stack)"), "{kind}");
    }
}

#[test]
fn the_innermost_catch_recovers_from_an_overflow() {
    for size in [0, 5, 100] {
        let goal = format!("recovers_innermost({size}), recovers_innermost({size})");
        assert_eq!(within_8_megabytes(&goal).result(), (0, ""), "{size}");
    }
}

#[test]
fn the_solver_is_still_collected_after_it_has_overflowed() {
    let goal =
        "catch(endless(constraints), error(resource_error(_), _), true), loop(unsolved, _, 20000)";
    let ended = within_8_megabytes(goal);
    assert_eq!((ended.status, ended.errors.as_str()), (0, ""));
}

#[test]
fn loops_that_keep_nothing_stay_within_small_limits() {
    let kinds = PROGRAM.lines().filter_map(|line| line.strip_prefix("step(")?.split_once(','));
    let loops: Vec<_> = kinds.map(|(kind, _)| format!("loop({kind}, _, 25000)")).collect();
    assert_eq!(loops.len(), 9);
    let ended = within_8_megabytes(&loops.join(", "));
    assert_eq!((ended.status, ended.errors.as_str()), (0, ""));
}

#[test]
fn a_term_too_large_to_read_is_refused_and_the_next_is_loaded() {
    let program = format!("first.\nlong([{}0]).\nlast.\n", "1,".repeat(200_000));
    let ended = run(&program, &["--stack-limit=8m", "-g", "last, write(ok)", "-t", "halt", "a.pl"]);
    assert_eq!(ended.complains("too many for the stack limit").complains("a.pl:2:1").output, "ok");
}

/// A file of zeros on one line, which takes no room on most disks.
fn folder_with_a_gigabyte() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::File::create(folder.path().join("huge.pl")).unwrap().set_len(1_000_000_000).unwrap();
    folder
}

#[test]
fn a_gigabyte_of_source_is_refused() {
    let ended = run_in(folder_with_a_gigabyte().path(), &["run", "huge.pl"], "");
    assert_ne!(ended.complains("huge.pl is too large").status, 0);
}

/// With the usual limits, which must shrink to fit.
#[cfg(target_os = "linux")]
#[test]
fn refusals_hold_in_two_gigabytes_of_address_space() {
    let folder = folder_with_a_gigabyte();
    std::fs::write(folder.path().join("a.pl"), PROGRAM).unwrap();
    let confined = |goal: &str| {
        let script = r#"ulimit -v 2000000 && exec "$0" -g "$1" -t halt a.pl"#;
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_knave"), goal]).current_dir(&folder);
        let ended = shell.output().unwrap();
        (ended.status.code(), String::from_utf8(ended.stderr).unwrap())
    };
    // The others take seconds to get that far.
    let quick = ["power", "length", "recursion", "list", "choices", "atoms", "large_atoms"];
    let endless = ENDLESS.iter().filter(|(kind, _)| quick.contains(kind));
    let sources = ["huge", "'/dev/zero'"].map(|name| (format!("consult({name})"), "too large"));
    let goals = endless.map(|&(kind, words)| (format!("endless({kind})"), words));
    for (goal, words) in goals.chain(sources) {
        let (status, errors) = confined(&goal);
        assert!(status == Some(2) && errors.contains(words), "{goal}: {status:?}\n{errors}");
    }
    assert_eq!(confined("length(List, 10000000), is_list(List)"), (Some(0), String::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn little_address_space_means_fewer_threads_or_an_error_and_never_an_abort() {
    let confined = |arguments: &str| {
        let script = format!(r#"ulimit -v 600000 && exec "$0" {arguments}"#);
        let mut shell = std::process::Command::new("sh");
        let ended = shell.args(["-c", &script, env!("CARGO_BIN_EXE_knave")]).output().unwrap();
        (ended.status.code(), String::from_utf8(ended.stderr).unwrap())
    };
    assert_eq!(confined("sudoku --generate 64 --size 4 --threads 64").0, Some(0));
    // Each level of this holds a text that is within every limit.
    let levels = "assertz((deep :- with_output_to(string(_), (tab(9000000), deep))))";
    let (status, errors) = confined(&format!("-g '{levels}' -g deep -t halt"));
    assert!(status == Some(2) && errors.contains("out of memory"), "{status:?} {errors}");
}

#[test]
fn the_atoms_that_are_freed_are_counted() {
    let goal = "format(atom(Long), '~*c', [100000,0'x]), statistics(agc_gained, 0),
                forall(between(1, 200, N), call(atom_concat, Long, N, _)),
                statistics(agc_gained, Freed), Freed > 100, statistics(agc, Sweeps), Sweeps > 0";
    assert_eq!(crate::run("", &["-g", goal, "-t", "halt"]).result(), (0, ""));
}
