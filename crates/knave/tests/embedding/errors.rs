//! Errors say what and where.

use crate::{engine_with, holds, shown, stop};
use knave::{Engine, ErrorKind, Query};

#[test]
fn a_load_gives_every_message_and_keeps_the_good_clauses() {
    let mut engine = Engine::new().unwrap();
    let text = "\u{feff}one(X).\r\ntwo(a b).\r\n:- missing.\r\nthree.";
    let error = engine.load_text("bad.pl", text).unwrap_err();
    let places =
        error.diagnostics().iter().map(|it| (it.is_error, it.position.as_ref().unwrap().line));
    assert_eq!(places.collect::<Vec<_>>(), [(false, 1), (true, 2), (true, 3)]);
    assert_eq!((error.kind(), error.position().unwrap().line), (ErrorKind::Load, 2));
    assert!(error.to_string().contains("bad.pl:2"), "{error}");
    assert!(holds(&mut engine, "three").unwrap());

    let warnings = engine.load_text("bad.pl", "one(Lonely).").unwrap();
    let position = warnings[0].position.as_ref().unwrap();
    assert_eq!((position.column, position.end_column), (5, 11));
    assert!(
        engine.load_file("no/such/file.pl").unwrap_err().to_string().contains("no/such/file.pl")
    );
}

#[test]
fn the_errors_of_a_load_that_a_query_starts_are_its_error() {
    let mut engine = engine_with("");
    engine.capture_output();
    for library in ["first", "second", "third"] {
        engine.add_library(library, format!("{library}.\nbad(a b)."));
    }
    let error = holds(&mut engine, "consult(library(first))").unwrap_err();
    assert_eq!((error.kind(), error.position().unwrap().line), (ErrorKind::Load, 2));
    assert!(holds(&mut engine, "first").unwrap());

    let both = holds(&mut engine, "consult(library(second)), bad(_)").unwrap_err().to_string();
    assert!(both.contains("syntax error") && both.contains("bad/1"), "{both}");
    assert_eq!(engine.take_error_output(), "");

    assert!(holds(&mut engine, "print_message(error, format(own, []))").unwrap());
    assert_eq!(engine.take_error_output(), "error: own\n");
    assert!(holds(&mut engine, "assertz(message_hook(_, error, _)), [library(third)]").unwrap());
}

#[test]
fn a_folder_is_refused_as_a_folder() {
    let error = engine_with("").load_file(env!("CARGO_MANIFEST_DIR")).unwrap_err().to_string();
    assert!(error.contains("directory") && !error.contains("not exist"), "{error}");
}

#[test]
fn a_faulty_query_is_refused() {
    let mut engine = engine_with("");
    let error = holds(&mut engine, "member(X, [1, 2").unwrap_err();
    assert_eq!(error.position().map(|position| (position.line, &position.file)), Some((1, &None)));
    for goal in ["", "1", "true. true."] {
        assert_eq!(stop(&mut engine, goal), ErrorKind::Exception);
    }
    let misspelt = engine.prepare(&Query::<i8>::new(&["Y"], "atom(X)")).unwrap_err();
    assert!(misspelt.to_string().contains("parameter `'Y'` does not exist"), "{misspelt}");
    let too_few = engine.prepare(&Query::<i8>::new(&["X", "Y"], "X < Y")).unwrap_err();
    assert_eq!(too_few.kind(), ErrorKind::Mismatch);
}

#[test]
fn an_exception_ends_the_answers_and_a_halt_only_the_query() {
    let mut engine = engine_with("step(1).\nstep(_) :- throw(lost(7)).\nstep(3).");
    let steps: Vec<_> = engine.answers(&Query::<(), u8>::new(&[], "step(N)"), &()).collect();
    let [Ok(1), Err(error)] = &steps[..] else { panic!("{steps:?}") };
    assert_eq!(error.term().unwrap().to_string(), "lost(7)");
    assert_eq!(error.position().unwrap().line, 2);
    assert_eq!(stop(&mut engine, "halt(3)"), ErrorKind::Halted(3));
    assert_eq!(shown(&mut engine, "once(step(N))"), ["1"]);
}

#[test]
fn the_two_outputs_are_captured_apart() {
    let mut engine = engine_with("");
    engine.capture_output();
    assert!(
        holds(&mut engine, "write(a), write(user_error, b), format(user_output, c, [])").unwrap()
    );
    assert_eq!(
        [engine.take_output(), engine.take_error_output(), engine.take_output()],
        ["ac", "b", ""]
    );
}
