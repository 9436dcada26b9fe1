//! Rust code that Prolog calls.

use crate::{engine_with, holds, shown, stop};
use knave::{ErrorKind, FromTerm, Query, Result, Term};
use std::sync::Arc;

#[test]
fn answers_are_taken_lazily_and_the_last_leaves_no_choice() {
    let mut engine = engine_with("");
    engine.define("natural", |(): ()| 0_u64..).unwrap();
    engine.define("halves", |n: i64| Some((n / 2, n - n / 2))).unwrap();
    assert_eq!(shown(&mut engine, "natural(N), N * N > 50, !"), ["8"]);
    assert!(holds(&mut engine, "natural(100000)").unwrap());
    assert!(
        holds(&mut engine, "call_cleanup(halves(7, 3, 4), _Done = yes), _Done == yes").unwrap()
    );

    engine.define("halves", |_: i64| Some((0, 0))).unwrap();
    assert_eq!(shown(&mut engine, "halves(7, X, _)"), ["0"]);
    assert!(holds(&mut engine, "assertz(kept(1))").unwrap());
    assert!(engine.define("kept", |_: Term| Some(())).is_err());
    assert!(engine.define("atom", |_: Term| Some(())).is_err());
}

#[test]
fn bad_arguments_and_errors_are_exceptions() {
    let mut engine = engine_with("why(Goal, Why) :- catch(Goal, error(Why, _), true).");
    engine
        .try_define("checked", |n: i64| if n < 0 { Err("too low") } else { Ok(Some(())) })
        .unwrap();
    assert_eq!(shown(&mut engine, "why(checked(_), Why)"), ["instantiation_error"]);
    assert_eq!(shown(&mut engine, "why(checked(a), Why)"), ["type_error(integer,a)"]);
    assert_eq!(holds(&mut engine, "checked(-1)").unwrap_err().to_string(), "checked/1: too low");
}

#[test]
fn a_panic_anywhere_in_the_embedders_code_leaves_the_engine_sound() {
    struct Fragile;
    impl FromTerm for Fragile {
        fn from_term(_: Term) -> Result<Self> {
            panic!("in a conversion")
        }
    }
    impl Drop for Fragile {
        fn drop(&mut self) {
            panic!("in a drop")
        }
    }

    let mut engine = engine_with(":- dynamic cleaned/0.");
    engine.define("at_once", |(): ()| -> Option<()> { panic!("at once") }).unwrap();
    engine.define("later", |(): ()| (1..).inspect(|&n| assert!(n < 3))).unwrap();
    engine.define("reading", |_: Fragile| Some(())).unwrap();
    engine.define("dropping", |(): ()| (1..).scan(Fragile, |_, n| Some(n))).unwrap();
    for goal in ["at_once", "findall(_N, later(_N), _)", "reading(x)"] {
        let goal = format!("setup_call_cleanup(true, {goal}, assertz(cleaned))");
        assert_eq!(stop(&mut engine, &goal), ErrorKind::Panic);
    }
    assert!(holds(&mut engine, "once(dropping(_)), dropping(2)").unwrap());
    let fragile: Query<(), Fragile> = Query::new(&[], "member(X, [a, b])");
    let reading = std::panic::AssertUnwindSafe(|| engine.first(&fragile, &()).is_ok());
    assert!(std::panic::catch_unwind(reading).is_err());
    assert_eq!(shown(&mut engine, "aggregate_all(count, cleaned, N)"), ["3"]);
}

#[test]
fn an_iterator_is_dropped_with_its_query() {
    let (mut engine, witness) = (engine_with(""), Arc::new(()));
    let held = witness.clone();
    engine.define("holding", move |(): ()| (1..).scan(held.clone(), |_, n| Some(n))).unwrap();
    assert!(holds(&mut engine, "holding(3)").unwrap());
    assert_eq!(Arc::strong_count(&witness), 2);
}
