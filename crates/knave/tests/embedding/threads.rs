//! One program, many engines.

use crate::{engine_with, holds, shown};

const PROGRAM: &str = "
    :- use_module(library(clpfd)).
    :- op(700, xfx, likes).
    :- dynamic seen/1.
    :- table fibonacci/2.
    :- nb_setval(base, f(10)), flag(count, _, 5), create_prolog_flag(mood, calm, []), writeln(loaded).
    seen(first).
    ann likes bob.
    fibonacci(N, N) :- N < 2.
    fibonacci(N, F) :- N >= 2, A is N - 1, B is N - 2, fibonacci(A, X), fibonacci(B, Y), F is X + Y.
    root(N, R) :- R * R #= N, R #>= 0.
";

#[test]
fn each_engine_has_the_whole_program_and_its_own_changes() {
    let mut engine = engine_with("");
    engine.capture_output();
    engine.load_text("shared.pl", PROGRAM).unwrap();
    engine.define("twice", |n: i64| Some(2 * n)).unwrap();
    assert!(holds(&mut engine, "fibonacci(10, 55), root(4, 2), seen(_)").unwrap());
    let program = engine.program();
    assert!(holds(&mut engine, "retract(seen(first))").unwrap());
    drop(engine);

    std::thread::scope(|scope| {
        for number in 0..4 {
            let program = &program;
            scope.spawn(move || {
                let mut engine = program.engine().unwrap();
                let state =
                    "nb_getval(base, f(10)), flag(count, 5, 6), current_prolog_flag(mood, calm)";
                let rules = "ann likes bob, fibonacci(30, 832040), root(49, 7), twice(2, 4)";
                assert!(
                    holds(&mut engine, &format!("{state}, {rules}, assertz(seen({number}))"))
                        .unwrap()
                );
                assert_eq!(shown(&mut engine, "seen(X)"), ["first".to_owned(), number.to_string()]);
                engine.load_text("shared.pl", "root(_, changed).").unwrap();
                assert_eq!(shown(&mut engine, "root(4, X)"), ["changed"]);
            });
        }
    });
}

#[test]
fn an_engine_moves_to_another_thread() {
    let mut engine = engine_with(":- nb_setval(kept, [1, 2]).");
    let moved = std::thread::spawn(move || shown(&mut engine, "nb_getval(kept, X)"));
    assert_eq!(moved.join().unwrap(), ["[1,2]"]);
}
