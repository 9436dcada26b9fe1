use crate::{assert_answers, engine};
use knave::relations::{conso, membero};
use knave::{FromTerm, Term, ToTerm, relations, run};

#[derive(Clone, Copy, Debug, PartialEq, ToTerm, FromTerm)]
struct Point {
    x: i32,
    y: i32,
}

#[derive(Debug, PartialEq, ToTerm, FromTerm)]
#[knave(transparent)]
struct Weight(u32);

#[derive(ToTerm)]
enum Tree<T> {
    Empty,
    #[knave(rename = "+")]
    Node(Box<Tree<T>>, T, Box<Tree<T>>),
}

const ORIGIN: Point = Point { x: 0, y: 0 };

relations! {
    fn holds(Tree::Node(left, value, right), item) {
        holds(left, item) || item == value || holds(right, item)
    }

    fn lookalikes(x) {
        x == [Term::compound("$VAR", vec![Term::Integer(23)]), Term::Variable("X".into())]
    }

    fn awkward(x) {
        membero(x, ["it's\n", "-", "dynamic", ",", "[]", -1.5, ('a', -2), ORIGIN, Term::String("\"".into())])
    }
}

#[test]
fn structures_hold_variables() {
    assert_answers!([Point { x: 1, y: 2 }]; |point: Point| point == Point { y: 2, .. } && point == Point { x: 1, y: _ });
    assert_answers!([0]; |x: i32| Point { y: 0, x } == ORIGIN);
    assert_answers!([Weight(3)]; |Weight(n): Weight| n * 2 == 6);
    assert_answers!([Some(1), None]; |x: Option<u8>| fresh(|n| x == Some(n) && n == 1) || x == None);
    assert_answers!([(1, 2, 3)]; |x: (u8, u8, u8)| x == (1, 2, 3));
    assert_answers!([[1, 2, 3]]; |x: [u8; 3]| fresh(|rest| conso(2, [3], rest) && x == [1, ..rest] && x == [_, ..]));

    let leaf = |value| Box::new(Tree::Node(Box::new(Tree::Empty), value, Box::new(Tree::Empty)));
    let tree = Tree::Node(leaf('a'), 'b', leaf('c'));
    assert_answers!(['a', 'b', 'c']; |item: char| holds(tree, item));
}

#[test]
fn constants_arrive_unchanged() {
    let mut expected = ["it's\n", "-", "dynamic", ",", "[]"].map(Term::atom).to_vec();
    expected.extend([Term::Float(-1.5), ('a', -2).to_term(), ORIGIN.to_term()]);
    expected.push(Term::String("\"".into()));
    let mut engine = engine();
    let codes = knave::Query::<()>::new(&[], "set_prolog_flag(double_quotes, codes)");
    assert!(engine.holds(&codes, &()).unwrap());
    assert_eq!(run!(engine, |x: Term| awkward(x)).unwrap(), expected);
    let numbered = Term::compound("$VAR", vec![Term::Integer(23)]);
    assert_answers!([[numbered, Term::Variable("_0".into())]]; |x: [Term; 2]| lookalikes(x));
}

#[test]
fn rust_values_are_passed_on_each_call() {
    fn same<T: ToTerm + FromTerm>(engine: &mut knave::Engine, value: T) -> Vec<T> {
        run!(engine, |x| x == value).unwrap()
    }
    let mut engine = engine();
    assert_eq!((same(&mut engine, 'a'), same(&mut engine, ORIGIN)), (vec!['a'], vec![ORIGIN]));
    for point in [ORIGIN, Point { x: 3, y: 4 }] {
        let sum = run!(&mut engine, |x: i32| x == point.x + point.y.abs());
        assert_eq!(sum.unwrap(), [point.x + point.y]);
    }
}

#[test]
fn arithmetic_is_that_of_rust() {
    let mut engine = engine();
    for (first, second) in [(7_i64, 2_i64), (-7, 3), (6, -4), (-9, -5)] {
        macro_rules! agree {
            (|$a:ident, $b:ident| $($expression:expr),*) => {$(
                let found = run!(engine, |value: i64| {
                    let ($a, $b) = (first, second);
                    value == $expression;
                });
                let ($a, $b) = (first, second);
                assert_eq!(found.unwrap(), [$expression], "{}", stringify!($expression));
            )*};
        }
        agree!(|a, b| a / b, a % b, a - (b - 1), a - -b * -2, (a + b) << 2, (a >> 1) + b);
        agree!(|a, b| a & (b + 1), a | (b ^ 5), a.min(b).pow(2) * a.max(b).abs());
    }
    assert_answers!([1 << 100]; |x: u128| x / 2 == 0x8_0000_0000_0000_0000_0000_0000 && x % 2 == 0);
}
