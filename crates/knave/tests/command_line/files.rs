//! What takes the system's help to see: permissions, links and locks.

use crate::{Run, command, run_in, run_script};
use std::io::Read;

/// Runs a goal after some shell commands.
fn after(script: &str, goal: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let program = format!(
        "mode(File) :- format(atom(C), 'ls -ld ~w | cut -c2-10', [File]), shell(C).
         refused(Goal) :- catch((Goal, fail), error(permission_error(_, _, _), _), true).
         main :- {goal}."
    );
    std::fs::write(folder.path().join("a.pl"), program).unwrap();
    run_script(folder.path(), &format!("umask 022; {script}; exec \"$0\" run a.pl"))
}

#[test]
fn a_file_is_not_copied_or_moved_onto_itself() {
    let links = "mkdir d; printf text > d/a; ln d/a hard; ln -s d/a soft; ln -s d e; ln d/a a";
    let goal = "forall(member(Other, [hard,soft,'e/a']),
                       ( same_file('d/a', Other), refused(copy_file('d/a', Other)),
                         refused(rename_file(Other, 'd/a')) )),
                refused(copy_file(a, d)),
                forall(member(To, [d,e,'d/inner','e/inner/more']), refused(copy_directory(d, To))),
                copy_directory(d, f), shell('cat d/a f/a')";
    assert_eq!(after(links, goal).result(), (0, "texttext"));
}

#[test]
fn temporary_files_are_private_and_leave_nothing_behind() {
    let goal = "tmp_file_stream(A, _, [extension(txt)]), file_name_extension(_, txt, A), mode(A),
                tmp_file_stream(binary, B, S), stream_property(S, type(binary)), mode(B),
                tmp_file(name, C), \\+ exists_file(C), tell(C), told,
                file_directory_name(C, Folder), mode(Folder)";
    let folder = tempfile::tempdir().unwrap();
    let ended = after(&format!("export TMPDIR='{}'", folder.path().display()), goal);
    assert_eq!(ended.result(), (0, "rw-------\nrw-------\nrwx------\n"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_new_file_has_the_permissions_asked_for() {
    let goal = "forall(member(F-Ps, [a-[],b-[read],c-[read,write],d-[all],e-[default,execute]]),
                       ( open(F, write, S, [create(Ps)]), close(S), mode(F) ))";
    let modes = "---------\nr--r--r--\nrw-r--r--\nrwxr-xr-x\nrwxr-xr-x\n";
    assert_eq!(after("true", goal).result(), (0, modes));
}

#[test]
fn a_lock_keeps_other_processes_out_until_it_is_given_up() {
    let folder = tempfile::tempdir().unwrap();
    let start = |goal| command(folder.path(), &["-g", goal, "-t", "halt"]).spawn().unwrap();
    let mut holder = start(
        "open(f, write, S, [lock(exclusive)]), write(S, a), flush_output(S), write(!),
         get_char(_), write(S, b), close(S)",
    );
    holder.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    for (goal, complaint) in [
        ("open(f, write, _, [lock(write),wait(false)])", "another process has locked it"),
        ("open(f, read, _, [lock(shared),wait(false)])", "another process has locked it"),
        ("call_with_time_limit(0.1, open(f, write, _, [lock(write)]))", "time"),
    ] {
        assert_eq!(run_in(folder.path(), &["-g", goal], "").complains(complaint).status, 2);
    }
    let reader = start("open(f, read, S, [lock(read)]), read_string(S, _, Text), write(Text)");
    assert!(holder.wait().unwrap().success());
    assert_eq!(reader.wait_with_output().unwrap().stdout, b"ab");
}

#[test]
fn a_time_limit_ends_a_command_and_the_wait_for_a_named_pipe() {
    let goal = "forall(member(G, [shell('exec sleep 100'),open(fifo, read, _)]),
                       catch(call_with_time_limit(0.05, G), Ball, writeln(Ball)))";
    assert_eq!(after("mkfifo fifo", goal).result(), (0, &*"time_limit_exceeded\n".repeat(2)));
}

#[test]
fn a_protocol_has_the_queries_and_their_answers() {
    let folder = tempfile::tempdir().unwrap();
    let program = ":- module(shop, []). :- op(700, xfx, costs). tea costs 2.
                   :- residual_goals(debts). debts --> [owes(ann)].";
    std::fs::write(folder.path().join("shop.pl"), program).unwrap();
    let queries = "protocol(log).\nmodule(shop).\ntea costs X.\nnoprotocol.\nX = unseen.\n";
    assert_eq!(run_in(folder.path(), &["-q", "shop.pl"], queries).errors, "");
    let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
    assert!(log.ends_with("?- tea costs X.\nX = 2,\nowes(ann).\n\n?- noprotocol.\n"), "{log}");
}

#[test]
fn a_journal_is_not_replaced_under_another_process() {
    let folder = tempfile::tempdir().unwrap();
    let program = format!(
        ":- use_module(library(persistency)).  :- persistent note(text).
         collect :- db_attach('n.db', []), assert_note(other), db_sync(gc(always)).
         elsewhere :- process_create('{}', [query, 'a.pl', collect], [stdout(null)]).
         main(Sync) :-
             db_attach('n.db', [sync(Sync)]), retractall_note(_), assert_note(1), elsewhere,
             assert_note(2), db_sync(close), elsewhere, assert_note(3), db_detach,
             db_attach('n.db', []), setof(Note, note(Note), Notes), print(Notes),
             read_file_to_terms('n.db', Entries, []), length(Entries, Count), print(Count), nl,
             db_detach, delete_file('n.db').
         main :- forall(member(Sync, [flush, none, close]), main(Sync)).",
        env!("CARGO_BIN_EXE_knave")
    );
    std::fs::write(folder.path().join("a.pl"), program).unwrap();
    let run = run_in(folder.path(), &["run", "a.pl"], "");
    assert_eq!(run.result(), (0, &*"[1,2,3,other]6\n".repeat(3)), "{}", run.errors);
}

#[test]
fn a_journal_is_not_replaced_under_another_engine() {
    let folder = tempfile::tempdir().unwrap();
    let program = format!(
        ":- use_module(library(persistency)).  :- persistent note(text).  :- db_attach('{}', []).",
        folder.path().join("n.db").display()
    );
    let mut engines = [(); 2].map(|()| knave::Engine::new().unwrap());
    engines.iter_mut().for_each(|engine| _ = engine.load_text("a.pl", &program).unwrap());
    for (engine, goal) in [
        (0, "assert_note(1)"),
        (1, "db_sync(gc(always))"),
        (0, "assert_note(2), db_sync(close)"),
        (1, "db_sync(reload), findall(_Note, note(_Note), [1, 2])"),
    ] {
        assert!(engines[engine].holds(&<knave::Query>::new(&[], goal), &()).unwrap(), "{goal}");
    }
}
