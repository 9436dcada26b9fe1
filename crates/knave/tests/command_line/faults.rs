//! Programs whose output is SWI-Prolog's, where it is easy to give another.

use crate::{run, run_among, run_in};
use std::path::Path;

#[test]
fn each_program_prints_what_swipl_does() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/command_line/faults");
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let programs: Vec<_> = files.filter(|it| it.extension().is_some_and(|it| it == "pl")).collect();
    assert!(!programs.is_empty());
    for program in programs {
        let ran = run_in(&folder, &["-g", "main", "-t", "halt", program.to_str().unwrap()], "");
        let expected = std::fs::read_to_string(program.with_extension("out")).unwrap();
        assert_eq!(ran.result(), (0, expected.as_str()), "{program:?}: {}", ran.errors);
    }
}

#[test]
fn halt_skips_every_cleanup_but_runs_at_halt() {
    let program = ":- at_halt(write(last)).
        main :- call_cleanup(member(_, [1,2]), write(no)),
                call_cleanup(with_output_to(string(_), call_cleanup(halt(3), write(no))), write(no)).";
    assert_eq!(run(program, &["run", "a.pl"]).result(), (3, "last"));
}

#[test]
fn a_running_goal_sees_the_built_ins_that_a_file_has_just_redefined() {
    let own = b"tab(N) :- member(M, [N, again]), write(M).  ignore(_) :- write(' mine').";
    let program = b"set_up :- consult(own).  main :- set_up, ( tab(3), fail ; ignore(fail) ).";
    let files: &[(&str, &[u8])] = &[("own.pl", own), ("a.pl", program)];
    assert_eq!(run_among(files, &["run", "a.pl"]).result(), (0, "3again mine"));
    let tests: &[(&str, &[u8])] = &[("own.pl", b"string(mine).")];
    let goal = "consult(own), string(X), write(X)";
    assert_eq!(run_among(tests, &["-g", goal, "-t", "halt"]).result(), (0, "mine"));
    let goal = "consult(own), tab(3), ignore(fail)";
    assert_eq!(run_among(files, &["-g", goal, "-t", "halt"]).result(), (0, "3 mine"));
}
