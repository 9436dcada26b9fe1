use knave_number::Number;
use knave_syntax::{
    ClauseEnd, Encoding, Kind, OperatorTable, Operators, Quotes, ReadOptions, Reader, Specifier,
    Strays, Tree, WriteOptions, clause_end, decode_source, parse_number,
};

use crate::rewrite;

fn with_tree(text: &str, options: ReadOptions, check: impl FnOnce(Tree)) {
    let operators = OperatorTable::standard();
    check(Reader::new().read(text, &mut 0, &operators, options).unwrap().unwrap());
}

#[test]
fn nodes_come_children_first_with_their_spans() {
    let text = "f([X,1|_], (a+X)*_).";
    with_tree(text, ReadOptions::default(), |tree| {
        let nodes: Vec<_> =
            tree.nodes().map(|node| (node.kind, &text[node.span.range()])).collect();
        let compound = |name| Kind::Compound { name, arity: 2 };
        let expected = [
            (Kind::Var(0), "X"),
            (Kind::Number(&Number::Int(1)), "1"),
            (Kind::Var(1), "_"),
            (Kind::List { length: 2, has_tail: true }, "[X,1|_]"),
            (Kind::Atom("a"), "a"),
            (Kind::Var(0), "X"),
            (compound("+"), "a+X"),
            (Kind::Var(2), "_"),
            (compound("*"), "(a+X)*_"),
            (compound("f"), "f([X,1|_], (a+X)*_)"),
        ];
        assert_eq!(nodes, expected);
        assert_eq!(tree.children(tree.root()), [3, 8]);
        let variables: Vec<_> =
            tree.variables().map(|each| (each.name, each.occurrences)).collect();
        assert_eq!(variables, [("X", 2), ("_", 1), ("_", 1)]);
    });
}

#[test]
fn many_variables_keep_their_identity() {
    let names: Vec<_> = (0..100).map(|number| format!("V{number}")).collect();
    with_tree(&format!("f({0},{0}).", names.join(",")), ReadOptions::default(), |tree| {
        assert_eq!(tree.variables().len(), 100);
        assert!(tree.variables().all(|variable| variable.occurrences == 2));
    });
}

#[test]
fn flags_choose_what_quotes_mean() {
    let options = ReadOptions {
        double_quotes: Quotes::Chars,
        back_quotes: Quotes::String,
        character_escapes: false,
        ..ReadOptions::default()
    };
    with_tree(r#""a\n"-`b`."#, options, |tree| {
        assert_eq!(
            [tree.node(0).kind, tree.node(1).kind],
            [Kind::Chars("a\\n"), Kind::String("b")]
        );
    });
}

#[test]
fn priority_zero_hides_an_outer_operator() {
    let (mut inner, outer) = (OperatorTable::new(), OperatorTable::standard());
    inner.set(0, Specifier::Yfx, "-");
    let layers = [&inner, &outer];
    assert_eq!(layers.infix("-"), None);
    assert_eq!(layers.prefix("-").map(|operator| operator.priority), Some(200));
}

#[test]
fn depth_and_length_need_no_native_stack() {
    let size = 200_000;
    for text in [
        format!("{}x{}", "f(".repeat(size), ")".repeat(size)),
        format!("{}x{}", "[".repeat(size), "]".repeat(size)),
        format!("[{}x]", "x,".repeat(size)),
        format!("{}x", "x^".repeat(size)),
        format!("{}x", "x-".repeat(size)),
        format!("{}-x", "- ".repeat(size)),
    ] {
        assert!(rewrite(&text, &WriteOptions::writeq()).unwrap() == text, "{}", &text[..10]);
    }
}

#[test]
fn the_end_of_a_clause_is_found_in_growing_text() {
    let end = |text, offset| clause_end(text, offset, ReadOptions::default());
    assert_eq!(end("a('. ', 0'., /* . */ 1.5). b.", 0), ClauseEnd::At(26));
    assert_eq!(end("a b ) c.\n", 0), ClauseEnd::At(8));
    assert_eq!(end("  % a.\n", 0), ClauseEnd::Blank);
    assert_eq!(end("/* a.\n", 0), ClauseEnd::Incomplete { resume: 0 });
    assert_eq!(end("f('a.\n", 0), ClauseEnd::Incomplete { resume: 2 });
    assert_eq!(end("f('a.\n').\n", 2), ClauseEnd::At(9));
}

#[test]
fn a_number_is_the_whole_text() {
    assert_eq!(parse_number("+0x1A"), Ok(Number::Int(26)));
    assert_eq!(parse_number("-9223372036854775808"), Ok(Number::Int(i64::MIN)));
    assert_eq!(parse_number("9_223372036854775808").unwrap().to_string(), "9223372036854775808");
    for text in ["", "- 1", " 1", "1 ", "1.", "--1", "inf", "+.5", "0'"] {
        assert_eq!(parse_number(text).unwrap_err().name, "illegal_number", "{text}");
    }
}

#[test]
fn sources_are_decoded() {
    let decode = |bytes: &[u8]| decode_source(bytes, Encoding::Utf8, Strays::Latin1).unwrap();
    assert_eq!(decode(b"\xEF\xBB\xBF#!knave\r\na.\r\n"), "%!knave\na.\n");
    assert_eq!(decode(b"% caf\xE9 \xC3\xA9\ra."), "% café é\na.");
    assert_eq!(decode(b"\xFF\xFEa\0\xE9\0"), "aé");
    assert_eq!(decode(b"\xE2\x99a\xF0\x9F"), "â\u{99}að\u{9F}");
    assert_eq!(decode(&b"\xC3\xA9\xE9".repeat(5000)), "é".repeat(10000));
    let declared = |bytes: &[u8]| decode_source(bytes, Encoding::Latin1, Strays::Latin1).unwrap();
    assert_eq!(declared(b"\xC3\xA9\x80"), "Ã©\u{80}");
    assert_eq!(declared(b"\xEF\xBB\xBF\xC3\xA9"), "é");
    assert_eq!(decode_source(b"a\xE9", Encoding::Utf8, Strays::Marked).unwrap(), "a\u{FFFD}");
    let cut_short = decode_source(b"\xFE\xFF\0\n\0a\0", Encoding::Utf8, Strays::Latin1);
    assert_eq!(
        cut_short.unwrap_err().to_string(),
        "the bytes at line 2, column 2 are not UTF-16BE"
    );
}
