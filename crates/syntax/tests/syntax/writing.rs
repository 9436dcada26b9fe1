//! The options of `write_term/2`. SWI-Prolog 9.0.4 writes the same.

use knave_syntax::WriteOptions;

use crate::rewrite;

#[test]
fn a_depth_limit_shortens_terms_and_lists() {
    let expected = ["[...|...]", "[a|...]", "[a,[...|...]|...]", "[a,[b|...],f(...)|...]"];
    for (max_depth, expected) in (1..).zip(expected) {
        let options = WriteOptions { max_depth, ..WriteOptions::default() };
        assert_eq!(rewrite("[a,[b,c,d],f(x),d|e]", &options).unwrap(), expected);
    }
    let options = WriteOptions { max_depth: 2, ..WriteOptions::default() };
    assert_eq!(rewrite("a+b+c", &options).unwrap(), "... + ... + c");
}

#[test]
fn each_option_changes_the_text() {
    let (plain, quoted) = (WriteOptions::default(), WriteOptions::writeq());
    for (text, options, expected) in [
        ("f('A b',\"s\",'$VAR'(1))", plain, "f(A b,s,$VAR(1))"),
        ("f([1,2|c],(a:-b,c))", WriteOptions { spacing: true, ..plain }, "f([1, 2|c], (a:-b, c))"),
        ("a+b", WriteOptions { priority: 100, ..plain }, "(a+b)"),
        ("[1,2]", WriteOptions { dotlists: true, ..plain }, ".(1,.(2,[]))"),
        ("[1]", WriteOptions { no_lists: true, ..quoted }, "'[|]'(1,[])"),
        ("'a\\n\\''", WriteOptions { character_escapes: false, ..quoted }, "'a\n'''"),
        ("[{a},1-2,'$VAR'(1)]", WriteOptions::write_canonical(), "[{}(a),-(1,2),'$VAR'(1)]"),
    ] {
        assert_eq!(rewrite(text, &options).unwrap(), expected);
    }
}

/// Here SWI-Prolog differs: it writes `a.b` either way, and can read that.
#[test]
fn a_dot_is_no_operator_in_quoted_text() {
    assert_eq!(rewrite("'.'(a,b)", &WriteOptions::default()).unwrap(), "a.b");
    assert_eq!(rewrite("'.'(a,b)", &WriteOptions::writeq()).unwrap(), "'.'(a,b)");
}
