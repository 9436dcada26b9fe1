//! A sandbox keeps a program from files, processes and the environment.

use crate::{engine_with, holds, shown};

#[test]
fn every_way_out_is_refused_however_the_goal_is_reached() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("secret.pl");
    std::fs::write(&path, "secret.").unwrap();
    let (file, folder) = (format!("{path:?}"), format!("{:?}", folder.path()));

    let mut engine = engine_with("peek(File) :- exists_file(File).");
    assert!(holds(&mut engine, &format!("peek({file})")).unwrap());
    engine.enter_sandbox();
    let mut copy = engine.program().engine().unwrap();
    for goal in [
        format!("peek({file})"),
        format!("atom_concat(op, en, _Name), call(_Name, {file}, read, _)"),
        format!("system:open({file}, write, _, [])"),
        format!("tell({file})"),
        format!("protocol({file})"),
        format!("consult({file})"),
        format!("load_files([{file}], [])"),
        format!("read_file_to_string({file}, _, [])"),
        format!("directory_files({folder}, _)"),
        format!("delete_file({file})"),
        "shell(true)".into(),
        "process_create(path(true), [], [])".into(),
        "'$process_create'(true, [], [])".into(),
        "open(pipe(true), read, _)".into(),
        format!("crypto_file_hash({file}, _, [])"),
        "getenv('PATH', _)".into(),
        "expand_file_name('$PATH', _)".into(),
    ] {
        for engine in [&mut engine, &mut copy] {
            let error = holds(engine, &goal).expect_err(&goal);
            assert!(error.to_string().contains("sandbox"), "{goal}: {error}");
        }
    }
    for text in [
        format!(":- include({file})."),
        format!("file_search_path(library, {folder}). :- use_module(library(secret))."),
    ] {
        assert!(engine.load_text("guest.pl", &text).is_err(), "{text}");
    }
    assert!(holds(&mut engine, "secret").is_err());
    assert_eq!(std::fs::read_to_string(path).unwrap(), "secret.");
}

#[test]
fn libraries_load_but_the_process_stays_hidden() {
    let mut engine = engine_with("");
    engine.enter_sandbox();
    engine.add_library(
        "own",
        ":- module(own, [three/1]). :- use_module(library(clpfd)). three(X) :- X + 1 #= 4.",
    );
    engine
        .load_text("guest.pl", ":- use_module(library(own)), use_module(library(clpb)).")
        .unwrap();
    assert_eq!(shown(&mut engine, "three(X)"), ["3"]);
    assert_eq!(shown(&mut engine, "read(X)"), ["end_of_file"]);
    assert_eq!(shown(&mut engine, "current_prolog_flag(executable, X)"), ["[]"]);
    let raised = "set_prolog_flag(stack_limit, 4 000 000 000), current_prolog_flag(stack_limit, X)";
    assert_eq!(shown(&mut engine, raised), ["1073741824"]);
}
