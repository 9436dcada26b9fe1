use knave::{ErrorKind, FromTerm, Packed, Query, Term, ToTerm};
use std::fmt::Debug;

#[derive(Debug, PartialEq, ToTerm, FromTerm)]
struct GridPoint {
    x: i8,
    r#type: String,
}

#[derive(Debug, PartialEq, ToTerm, FromTerm)]
#[knave(rename = "-")]
struct Pair<Left, Right = bool>(Left, Right)
where
    Left: Copy;

#[derive(Debug, PartialEq, ToTerm, FromTerm)]
struct Nothing;

#[derive(Debug, PartialEq, ToTerm, FromTerm)]
#[knave(transparent, crate = "knave")]
struct Row<const N: usize> {
    cells: [u8; N],
}

#[derive(Debug, PartialEq, ToTerm, FromTerm)]
enum Tree<T> {
    EmptyLeaf,
    #[knave(rename = "node")]
    Leaf(T),
    Node {
        left: Box<Tree<T>>,
        right: Box<Tree<T>>,
    },
}

#[derive(Debug, ToTerm, FromTerm)]
enum Never {}

#[derive(ToTerm)]
struct Borrowed<'a, T>(&'a str, &'a [T]);

fn read<T: FromTerm>(text: &str) -> knave::Result<T> {
    let query = Query::from_text(&[], format!("Term = ({text})"));
    crate::engine().first(&query, &()).map(Option::unwrap)
}

#[track_caller]
fn assert_term<T: ToTerm + FromTerm + PartialEq + Debug>(value: T, text: &str) {
    assert_eq!(value.to_term().to_string(), text);
    assert_eq!(read::<T>(text).unwrap(), value);
    assert_eq!(T::from_term(value.to_term()).unwrap(), value);
}

#[track_caller]
fn assert_mismatch<T: FromTerm + Debug>(text: &str, message: &str) {
    let (answered, converted) = (read::<T>(text), T::from_term(read(text).unwrap()));
    for (outcome, place) in [(answered, ", in the answer for Term"), (converted, "")] {
        let error = outcome.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Mismatch);
        assert_eq!(error.to_string(), format!("{message}{place}"));
    }
}

#[test]
fn every_shape_goes_both_ways() {
    assert_term(GridPoint { x: -1, r#type: "Hill".into() }, "grid_point(-1,'Hill')");
    assert_term(Pair(1, true), "1-true");
    assert_term(Nothing, "nothing");
    assert_term(Row { cells: [1, 2] }, "[1,2]");
    let (left, right) = (Box::new(Tree::EmptyLeaf), Box::new(Tree::Leaf('x')));
    assert_term(Tree::Node { left, right }, "node(empty_leaf,node(x))");
    assert_eq!(Borrowed("a", &[1]).to_term().to_string(), "borrowed(a,[1])");
}

#[test]
fn a_mismatch_says_what_would_fit_and_where() {
    assert_mismatch::<GridPoint>(
        "grid_point(1)",
        "expected `grid_point(_,_)`, found `grid_point(1)`",
    );
    assert_mismatch::<Nothing>("_", "expected `nothing`, found an unbound variable");
    assert_mismatch::<Never>("a", "expected a value of `Never`, which has none, found `a`");
    assert_mismatch::<Tree<u8>>(
        "node",
        "expected `empty_leaf`, `node(_)` or `node(_,_)`, found `node`",
    );
    assert_mismatch::<Tree<GridPoint>>(
        "node(empty_leaf, node(grid_point(a, b)))",
        "expected an integer, found `a`, in field `x` of `GridPoint`, \
         in field `0` of `Tree::Leaf`, in field `right` of `Tree::Node`",
    );
}

#[test]
fn a_deep_mismatch_is_brief() {
    let wrap = |inner, _| Term::compound("node", vec![inner, Term::atom("empty_leaf")]);
    let error = Tree::<u8>::from_term((0..990).fold(Term::Integer(0), wrap)).unwrap_err();
    assert!(error.to_string().len() < 500, "{error}");
}

#[test]
fn a_field_may_be_packed() {
    let tree: Tree<[Option<Packed>; 1]> = read("node([some(f(_))])").unwrap();
    assert_eq!(tree, Tree::Leaf([Some(read("f(_)").unwrap())]));
}

#[test]
fn a_cyclic_term_is_refused_by_a_recursive_type() {
    #[derive(Debug, FromTerm)]
    #[knave(transparent)]
    struct Nest(#[expect(dead_code)] Vec<Nest>);

    let tree = read::<Tree<u8>>("node(Term, Term)").unwrap_err();
    for error in [tree, read::<Nest>("[Term]").unwrap_err()] {
        assert!(error.to_string().starts_with("a term is cyclic"), "{error}");
    }
}
