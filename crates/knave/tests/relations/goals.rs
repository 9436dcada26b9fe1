use crate::{assert_answers, engine};
use knave::relations::*;
use knave::{Query, Term, answers, relations, run};

relations! {
    fn always(value, x) { x == value || always(value, x) }
    fn never() { never() }

    fn even(n) { n == 0 || n > 0 && odd(n - 1) }
    fn odd(n) { n > 0 && even(n - 1) }

    #[tabled]
    fn reaches(from, to) {
        conde(
            [fresh(|via| reaches(from, via) && reaches(via, to))],
            [membero((from, to), [(1, 2), (2, 1), (2, 3)])],
        )
    }

    fn zipped(lefts, rights, pairs) {
        match (lefts, rights) {
            ([], []) => pairs == [],
            ([left, lefts @ ..], [right, rights @ ..]) => {
                let [pair, rest @ ..] = pairs;
                pair == (left, right);
                zipped(lefts, rights, rest);
            }
        }
    }

    /// Has the name of a built-in that no program may redefine.
    fn length(_, "mine") {}
}

#[test]
fn conjunction_and_choice() {
    assert_answers!([(1, 2), (3, 4)]; |x: u8, y: u8| conde([x == 1, y == 2], [false], { x == 3; y == 4 }));
    assert_answers!([2, 3]; |x: u8| (x == 1 || x == 2 || x == 3) && x != 1);
    assert_answers!([(); 0]; || conde());
    assert_answers!([()]; || {});
}

#[test]
fn run_takes_only_as_many_as_it_is_asked() {
    assert_answers!([7, 7]; 2, |x: u8| always(7, x));
    assert_answers!([1]; 1, |x: u8| x == 1 || never());
    assert_answers!([0; 0]; 0, |x: u8| never() && x == 1);
}

#[test]
fn variables_have_lexical_scope() {
    assert_answers!([1]; |x: u8| fresh(|x| x == 2) && x == 1);
    assert_answers!([6]; |result: u8| { let x = 2; let x = x * 3; let (y, _z); y == x; result == y });
    assert_answers!([3]; |größe: u8| fresh(|数, r#in| 数 == 3 && r#in == 数 && größe == r#in));
}

#[test]
fn committed_choice() {
    assert_answers!([1, 2]; |x: u8| conda([false, x == 0], [membero(x, [1, 2])], [x == 3]));
    assert_answers!([1]; |x: u8| condu([false, x == 0], [membero(x, [1, 2])], [x == 3]));
    assert_answers!([0; 0]; |x: u8| conda([x == 1, false], [x == 2]));
    assert_answers!([1]; |x: u8| once(membero(x, [1, 2])));
    assert_answers!([1, 4]; |x: u8| membero(x, [1, 2, 3, 4]) && not(x == 2) && !(x > 2 && x < 4));
    assert_answers!([-1, 0, 1]; |sign: i8| fresh(|n| {
        membero(n, [-5, 0, 5]);
        if n < 0 { sign == -1 } else if n > 0 { sign == 1 } else { sign == 0 }
    }));
    assert_answers!([2]; |x: u8| { x == 2; if x == 1 { false } });
}

#[test]
fn every_arm_that_fits_is_tried() {
    assert_answers!(["first", "twins"]; |name: String| match [1, 1] {
        [] => name == "empty",
        [1, ..] => name == "first",
        [x, x] => name == "twins",
        [x, y] if x < y => name == "rising",
    });
    assert_answers!([([1], [2])]; |a: [u8; 1], b: [u8; 1]| zipped(a, b, [(1, 2)]));
}

#[test]
fn recursion() {
    assert_answers!([()]; || even(100_000) && !even(7));
    let mut reached = run!(engine(), |to: u8| reaches(1, to)).unwrap();
    reached.sort();
    assert_eq!(reached, [1, 2, 3]);
}

#[test]
fn constraints() {
    assert_answers!([[9, 5, 6, 7, 1, 0, 8, 2]]; |all @ [s, e, n, d, m, o, r, y]: [u8; 8]| {
        domains(all, 0..10);
        all_different(all);
        s != 0 && m != 0;
        1000 * (s + m) + 100 * (e + o) + 10 * (n + r) + d + e
            == 10000 * m + 1000 * o + 100 * n + 10 * e + y;
        labeling(["ff"], all);
    });
    assert_answers!([3]; 1, |x: u8| domain(x, 0..=6) && labeling([prolog::max(x * (6 - x))], [x]));
    assert_answers!([(1, 2), (2, 1)]; |x: u8, y: u8| {
        distincto([[x], [y]]);
        membero(x, [1, 2]);
        membero(y, [1, 2]);
    });
}

#[test]
fn projection() {
    let floor = 2.5;
    assert_answers!([3.0]; |x: f64| membero(x, [2.0, 3.0]) && project(|x: f64, floor: f64| x > floor));
    assert_answers!(['o', 'k']; |letter: char| fresh(|word| {
        word == "ok";
        membero(letter, project(|word: String| word.chars().collect::<Vec<_>>()));
    }));
}

#[test]
fn prolog_and_relations_call_each_other() {
    relations! {
        fn ping(n) { n == 0 || n > 0 && prolog::pong(n - 1) }
    }
    let mut engine = engine();
    engine.load_text("pong.pl", "pong(N) :- ping(N). move(a). own:fact(1).").unwrap();
    engine.define_relation(ping()).unwrap();
    assert!(engine.holds(&Query::<()>::new(&[], "pong(5), \\+ pong(-1)"), &()).unwrap());
    let found = run!(engine, |x: char, y: u8, all: Vec<u8>| {
        prolog::r#move(x);
        prolog::own::fact(y);
        prolog::clpfd::sum([y, 2], "#=", 3);
        fresh(|n| prolog::findall(n, || membero(n, [1, 2, 4]) && even(n), all));
    });
    assert_eq!(found.unwrap(), [('a', 1, vec![2, 4])]);
}

#[test]
fn names_do_not_clash() {
    let mut engine = engine();
    assert_eq!(run!(engine, |x: String| length([], x)).unwrap(), ["mine"]);
    {
        relations! { fn length(_, "inner") {} }
        let both = run!(engine, |x: String| length([], x) || self::length([], x));
        assert_eq!(both.unwrap(), ["inner", "mine"]);
    }
    assert!(engine.define_relation(length()).unwrap_err().to_string().contains("length/2"));
}

#[test]
fn a_program_takes_its_relations_to_other_threads() {
    fn square(engine: &mut knave::Engine, n: u32) -> Vec<u32> {
        run!(engine, |x| x == project(|n: u32| n * n)).unwrap()
    }
    let mut engine = engine();
    engine.enter_sandbox();
    assert_eq!(square(&mut engine, 2), [4]);
    let program = engine.program();
    let worker = std::thread::spawn(move || square(&mut program.engine().unwrap(), 3));
    assert_eq!(worker.join().unwrap(), [9]);
}

#[test]
fn under_fair_search_two_endless_relations_take_turns() {
    relations! {
        fn heads(x) { conde([x == "heads"], [heads(x)]) }
        fn tails(x) { conde([x == "tails"], [tails(x)]) }
    }
    assert_answers!(["heads"; 10]; 10, |x: String| conde([heads(x)], [tails(x)]));
    assert_answers!(["heads", "tails"].repeat(5); fair, 10, |x: String| conde([heads(x)], [tails(x)]));
}

#[test]
fn fair_search_passes_endless_branches_and_keeps_constraints() {
    assert_answers!([4]; fair, 1, |x: u8| {
        x > 2;
        x != 3;
        conde([never()], [not(never())], [membero(x, [1, 2, 3, 4]), project(|x: u8| x < 9)]);
    });
    let mut engine = engine();
    engine.define("natural", |()| 0_u64..).unwrap();
    let mut found = answers!(engine, fair, |x: Term| prolog::natural(_) && false || x == 1);
    assert_eq!(found.next().unwrap().unwrap(), Term::Integer(1));
}
