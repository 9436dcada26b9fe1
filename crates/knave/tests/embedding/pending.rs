//! Answers that leave constraints pending.

use crate::{engine_with, holds};
use knave::{ErrorKind, Query};

const PROGRAM: &str = ":- use_module(library(clpfd)).
    room(Holes) :- between(1, 4, Holes), length(L, 3), L ins 1..Holes, all_different(L).";

#[test]
fn an_answer_is_dropped_if_its_constraints_cannot_hold() {
    let mut engine = engine_with(PROGRAM);
    let room: Query<(), i64> = Query::new(&[], "room(Holes)");
    assert_eq!(engine.all(&room, &()).unwrap(), [3, 4]);
    assert_eq!(engine.all(&room.conditional(), &()).unwrap(), [2, 3, 4]);
    assert!(!holds(&mut engine, "X #> Y, Y #> X").unwrap());
    assert!(holds(&mut engine, "X #> Y, dif(Y, 0)").unwrap());
}

#[test]
fn an_answer_that_cannot_be_settled_is_an_error_that_shows_why() {
    let error = holds(&mut engine_with(PROGRAM), "freeze(X, print(X))").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsettled);
    assert!(error.to_string().contains("freeze(A, user:print(A))"), "{error}");
}

#[test]
fn a_copy_of_the_program_has_the_constraints_of_its_global_variables() {
    let mut engine = engine_with(&format!("{PROGRAM} :- X in 1..3, nb_setval(small, X)."));
    let mut copy = engine.program().engine().unwrap();
    assert!(holds(&mut copy, "nb_getval(small, 3)").unwrap());
    assert!(!holds(&mut copy, "nb_getval(small, 4)").unwrap());
}
