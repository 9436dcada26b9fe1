//! Values go in and come out unchanged, or are refused.

use crate::{engine_with, holds, shown};
use knave::{Engine, ErrorKind, FromTerm, Packed, Query, Result, Term, ToTerm};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::fmt::Debug;
use std::rc::Rc;
use std::sync::Arc;

fn read<T: FromTerm>(goal: &str) -> Result<T> {
    Ok(Engine::new()?.first(&Query::from_text(&[], goal), &())?.expect(goal))
}

fn round_trip<T: ToTerm + FromTerm + PartialEq + Debug>(value: T, text: &str) {
    let echo: Query<T, (T, String)> =
        Query::new(&["In"], "Out = In, format(atom(Text), '~q', [In])");
    let (back, written) = Engine::new().unwrap().first(&echo, &value).unwrap().unwrap();
    assert_eq!((&back, written.as_str()), (&value, text));
    assert_eq!(value.to_term().to_string(), text);
    assert_eq!(T::from_term(value.to_term()).unwrap(), value);
}

#[test]
fn each_type_has_its_term() {
    round_trip(i64::MIN, "-9223372036854775808");
    round_trip(u128::MAX, "340282366920938463463374607431768211455");
    round_trip(-0.5, "-0.5");
    round_trip([true, false], "[true,false]");
    round_trip(('é', String::from("it's"), vec![Some(1_u8), None]), r"é-'it\'s'-[some(1),none]");
    round_trip((1, (2, 3)), "1-(2-3)");
    round_trip(Vec::<i32>::new(), "[]");
    round_trip(Term::Exact("-1r3".into()), "-1r3");
    round_trip(Term::compound("f", vec![Term::String("a\nb".into())]), r#"f("a\nb")"#);
    round_trip(Term::compound("[|]", vec![Term::Integer(1), Term::atom("rest")]), "[1|rest]");
}

#[test]
fn collections_are_lists_and_pointers_are_what_they_hold() {
    round_trip(VecDeque::from([2, 1]), "[2,1]");
    round_trip(BTreeSet::from([2, 1]), "[1,2]");
    round_trip(HashSet::from(['a']), "[a]");
    round_trip(BTreeMap::from([('b', (1, 2)), ('a', (3, 4))]), "[a-(3-4),b-(1-2)]");
    round_trip(HashMap::from([((1, 2), Rc::new(true))]), "[1-2-true]");
    round_trip(Cow::Borrowed("text"), "text");
    assert_eq!(read::<Arc<(u8, u8)>>("X = 1, Y = 2").unwrap(), Arc::new((1, 2)));

    let repeated = read::<HashMap<char, u8>>("Pairs = [a-1, b-2, a-3]").unwrap_err();
    assert!(repeated.to_string().contains("pair 3 repeats an earlier key"), "{repeated}");
}

#[test]
fn dicts_go_in_and_come_out() {
    let point = read::<Term>("Dict = point{y: [2], x: 1}").unwrap();
    assert!(
        matches!(&point, Term::Dict(tag, pairs) if **tag == Term::atom("point") && pairs.len() == 2)
    );
    assert_eq!(point.to_string(), "point{x:1,y:[2]}");
    let map = BTreeMap::from([('x', 1), ('y', 2)]);
    assert_eq!(read::<BTreeMap<char, u8>>("Dict = point{y: 2, x: 1}").unwrap(), map);

    let same: Query<Term, ()> = Query::new(&["Dict"], "Dict = point{x: 1, y: 2}");
    let dict = |keys: [&str; 2]| Term::dict(keys.into_iter().zip([2, 1].map(Term::Integer)));
    assert_eq!(BTreeMap::from_term(dict(["y", "x"])).ok(), Some(map));
    let mut engine = Engine::new().unwrap();
    assert!(engine.holds(&same, &dict(["y", "x"])).unwrap());
    let repeated = engine.holds(&same, &dict(["x", "x"])).unwrap_err();
    assert!(repeated.to_string().contains("distinct"), "{repeated}");
}

#[test]
fn text_in_a_parameter_is_never_read_as_code() {
    let length: Query<str, usize> = Query::new(&["Text"], "atom_length(Text, Length)");
    assert_eq!(Engine::new().unwrap().first(&length, "'), halt. %").unwrap(), Some(11));
}

#[test]
fn what_does_not_fit_is_named() {
    for (error, words) in [
        (
            read::<u8>("X = 256").unwrap_err(),
            "an integer from 0 to 255, found `256`, in the answer for X",
        ),
        (read::<i64>("X is 2**63").unwrap_err(), "found `9223372036854775808`"),
        (read::<i64>("X = 1.0").unwrap_err(), "expected an integer, found `1.0`"),
        (read::<i64>("X = _").unwrap_err(), "found an unbound variable"),
        (read::<f32>("X = 1.0e300").unwrap_err(), "a number that fits `f32`"),
        (read::<f64>("X is 2**2000").unwrap_err(), "a number that fits `f64`"),
        (read::<[i8; 2]>("X = [1]").unwrap_err(), "a list of length 2, found `[1]`"),
        (read::<Vec<i8>>("X = [1|_]").unwrap_err(), "a list, found `[1|_0]`"),
        (read::<(i8, i8, i8)>("X = 1-2").unwrap_err(), "3 terms joined by `-`"),
        (read::<Term>("X = 1, Y = 2").unwrap_err(), "(X, Y), but its type has 1 value"),
        (read::<Term>("X = f(X)").unwrap_err(), "cyclic"),
        (read::<Term>("X = [a|X]").unwrap_err(), "cyclic"),
        (read::<Packed>("X = f(X)").unwrap_err(), "cyclic"),
    ] {
        assert_eq!(error.kind(), ErrorKind::Mismatch);
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_small_term_that_stands_for_a_vast_one_is_refused() {
    let mut engine = Engine::with(knave::Settings::default().memory(1 << 20)).unwrap();
    engine.load_text("doubled", "d(0, a) :- !. d(N, T+T) :- M is N - 1, d(M, T).").unwrap();
    assert!(engine.first(&Query::<(), Term>::new(&[], "d(60, T)"), &()).is_err());
    assert!(engine.first(&Query::<(), Packed>::new(&[], "d(60, T)"), &()).is_err());
    assert!(engine.first(&Query::<(), Packed>::new(&[], "d(12, T)"), &()).is_ok());
}

#[test]
fn variables_keep_their_identity() {
    let variables = ["A", "_", "A", "_"].map(|name| Term::Variable(name.into()));
    let echo: Query<[Term], (Term, Term)> = Query::new(&["In"], "Out = In, last(In, Last)");
    let (all, last) = Engine::new().unwrap().first(&echo, &variables).unwrap().unwrap();
    assert_eq!(format!("{all} {last}"), "[_0,_1,_0,_2] _2");
}

#[test]
fn packed_terms_are_equal_when_variants_in_any_engine_and_at_any_depth() {
    let packed = |goal| read::<Packed>(goal).unwrap();
    let state = packed(r#"_A = g(b), T = f(_X, _A, _A, [], '[]', "s", 1.5, 1r3, [_X|_])"#);
    assert_eq!(
        state,
        packed(r#"atom(zzz), T = f(_Y, g(b), g(b), [], '[]', "s", 1.5, 1r3, [_Y|_])"#)
    );
    assert_eq!(state.to_string(), r#"f(_0,g(b),g(b),[],'[]',"s",1.5,1r3,[_0|_1])"#);
    assert_ne!(packed("T = f(_, _)"), packed("T = f(_X, _X)"));
    assert!(!state.is_ground() && packed("T = f([a])").is_ground());

    let deep = packed("numlist(1, 100000, _L), foldl([_N,_S,s(_S)]>>true, _L, 0, T)");
    let size: Query<Packed, usize> = Query::new(&["T"], "term_size(T, Size)");
    assert_eq!(Engine::new().unwrap().first(&size, &deep).unwrap(), Some(200_000));
    assert!(deep.unpack::<Term>().is_err());
}

#[test]
fn the_deepest_tree_fits_a_small_stack() {
    let deep = || {
        let term: Term =
            read("numlist(2, 1000, _L), foldl([_N,_S,s(_S)]>>true, _L, 0, T)").unwrap();
        assert_eq!(term.clone(), term);
        assert_eq!(term.to_string().len(), 3 * 999 + 1);
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(deep).unwrap().join().unwrap();
}

#[test]
fn answers_may_be_dropped_or_forgotten_half_way() {
    let mut engine = engine_with(":- dynamic closed/0.");
    let digits: Query<(), u8> =
        Query::new(&[], "setup_call_cleanup(true, between(0, 9, D), assertz(closed))");
    assert_eq!(engine.answers(&digits, &()).nth(3).unwrap().unwrap(), 3);
    let mut forgotten = engine.answers(&digits, &());
    assert_eq!(forgotten.next().unwrap().unwrap(), 0);
    std::mem::forget(forgotten);
    assert_eq!(shown(&mut engine, "aggregate_all(count, closed, N)"), ["2"]);
}

#[test]
fn a_query_follows_the_program_as_it_changes() {
    let mut engine = engine_with("colour(red).");
    assert_eq!(shown(&mut engine, "colour(X)"), ["red"]);
    engine.load_text("test.pl", "colour(green). colour(blue).").unwrap();
    assert_eq!(shown(&mut engine, "colour(X)"), ["green", "blue"]);
    assert_eq!(shown(&mut engine, "colour(X), !"), ["green"]);
    assert!(!holds(&mut engine, "colour(red)").unwrap());
}

#[test]
#[cfg(feature = "serde")]
fn json_comes_back_as_it_went_in() {
    let json = r#"{"a":[1,-2.5,"true",true,null,18446744073709551615],"b":{"functor":"f","arguments":[{"variable":"_0"}]},"c":{}}"#;
    let term: Term = serde_json::from_str(json).unwrap();
    let echo: Query<Term, Term> =
        Query::new(&["In"], "ground(In), In = json([_, b=f(_), _]), Out = In");
    let back = Engine::new().unwrap().first(&echo, &term).unwrap().unwrap();
    assert_eq!(serde_json::to_string(&back).unwrap(), json);
}
