//! What transcripts cannot show of tabling: limits, reloading, and what knave refuses.

use std::process::Command;

/// What the goal writes, in a program with this text and a small memory limit.
fn output(name: &str, program: &str, goal: &str) -> String {
    let path = format!("{}/tabling_{name}.pl", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, program).unwrap();
    let run = Command::new(env!("CARGO_BIN_EXE_knave"))
        .args(["--stack-limit", "16m", "-q", "-g", goal, "-t", "halt", &path])
        .output()
        .unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    String::from_utf8(run.stdout).unwrap()
}

const ENDLESS: &str = "
    :- table endless/1, square/2, spin/1.
    endless(0).
    endless(N) :- endless(M), N is M + 1.
    square(N, Square) :- Square is N * N.
    spin(0).
    spin(_) :- spin(_), repeat, fail.
    report(Goal) :- catch(Goal, Ball, true), ( Ball = error(E, _) -> print(E) ; print(Ball) ), nl.
";

#[test]
fn tables_are_bounded_by_the_memory_limit() {
    let goal = "report(endless(_)), \\+ current_table(_, _),
                report((between(1, inf, N), square(N, _), fail)),
                abolish_all_tables, forall(between(1, 1000, M), square(M, _))";
    assert_eq!(output("memory", ENDLESS, goal), "resource_error(private_table_space)\n".repeat(2));
}

#[test]
fn a_time_limit_leaves_no_open_table() {
    let goal = "report(call_with_time_limit(0.02, spin(_))), \\+ current_table(_, _)";
    assert!(output("time", ENDLESS, goal).starts_with("time_limit_exceeded"));
}

#[test]
fn reloading_drops_old_tables_and_declarations() {
    let program = "
        :- table coin/1.
        coin(heads). coin(heads).
        show :- findall(X, coin(X), Xs), print(Xs).
        reload(Text) :-
            predicate_property(coin(_), file(File)),
            open(File, write, Out), write(Out, Text), close(Out), consult(File).
    ";
    let goal =
        "show, forall(member(P, [show, reload(_)]), (clause(P, B), assertz(kept:(P :- user:B)))),
                kept:reload(':- table coin/1. coin(tails). coin(tails).'), kept:show,
                kept:reload('coin(edge). coin(edge).'), kept:show";
    assert_eq!(output("reload", program, goal), "[heads][tails][edge,edge]");
}

#[test]
fn what_is_missing_is_refused() {
    let goal = "report(table(fresh/1 as max_answers(3)))";
    assert_eq!(output("missing", ENDLESS, goal), "domain_error(table_option,max_answers(3))\n");
}
