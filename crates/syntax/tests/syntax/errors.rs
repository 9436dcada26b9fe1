//! An error points at the text to change, and the clauses around it are still read.

use knave_syntax::{OperatorTable, ReadOptions, Reader, position};

/// Each clause's text, or `line:column culprit: message`.
fn outcomes(text: &str) -> Vec<String> {
    let (operators, mut reader, mut offset) = (OperatorTable::standard(), Reader::new(), 0);
    let mut outcomes = Vec::new();
    loop {
        outcomes.push(match reader.read(text, &mut offset, &operators, ReadOptions::default()) {
            Ok(None) => return outcomes,
            Ok(Some(tree)) => text[tree.span().range()].to_owned(),
            Err(error) => {
                let (place, culprit) =
                    (position(text, error.span.start), &text[error.span.range()]);
                format!("{}:{} {culprit}: {error}", place.line, place.column)
            }
        });
    }
}

#[test]
fn each_ruler_between_clauses_is_pointed_at() {
    assert_eq!(
        outcomes("a(1). ;;-----\nb(X) :- X is 2.;;----\nc.\n"),
        [
            "a(1)",
            "1:7 ;;-----: a clause cannot start with `;;-----`; comments start with `%`",
            "2:16 ;;----: a full stop needs a space after it, not `;;----`; comments start with `%`",
            "c",
        ]
    );
}

#[test]
fn the_culprit_is_named_and_the_next_clause_is_read() {
    for (text, expected) in [
        (
            "a(1)\nb(2).",
            "1:4 ): a full stop or an operator is missing after this, before `b` on line 2",
        ),
        (
            "a :- b\n  c.",
            "1:6 b: a comma or an operator is missing after this, before `c` on line 2",
        ),
        ("a :- f(b, c.", "1:7 (: this `(` is still open at the end of the clause"),
        ("a([1,2)).", "1:7 ): this `)` does not match the `[` at line 1, column 3"),
        ("a :- b).", "1:7 ): this `)` closes nothing"),
        ("a :- b, .", "1:7 ,: a term is missing after `,`"),
        ("é(X) :- X #= 1.", "1:11 #=: `#=` is not an infix operator"),
        ("a :- F(1).", "1:6 F: a variable cannot take arguments; use call/N or `=..`"),
        ("a('c:\\dir').", "1:6 \\d: `\\d` is not an escape; write `\\\\` for a backslash"),
        ("a('open).", "1:3 ': this ' is never closed"),
        (
            "a('x).\nb('y', 'z).",
            "1:3 ': this ' is not closed until line 2, where a comma or an operator is missing before `y`",
        ),
        ("// note\na.", "1:1 //: a clause cannot start with `//`; comments start with `%`"),
        ("a({|string|b|}).", "1:11 |: the text of a quasi-quotation starts with `||`"),
        ("a({|string||b}).", "1:11 ||: this quasi-quotation is never closed by `|}`"),
        ("a(_{k:1, k:2}).", "1:10 k: the dict already has this key"),
        ("a(_{K:1}).", "1:5 K: the key of a dict is an atom or a small integer"),
        ("a(_{k}).", "1:5 k: this key of a dict needs `:` and a value"),
        ("a(x).b(y).", "1:5 .: if this `.` ends a clause, put a space after it"),
        (
            "a(\u{200b}).",
            "1:3 \u{200b}: the invisible character U+200B cannot stand outside quotes",
        ),
        (
            "a = b = c.",
            "1:5 b = c: priorities clash: `b = c` needs parentheses to be an argument of `=`",
        ),
    ] {
        assert_eq!(outcomes(&format!("{text}\nnext.")), [expected, "next"]);
    }
}

#[test]
fn text_that_stops_short_is_an_error() {
    assert_eq!(outcomes("a. b\n"), ["a", "1:4 b: a full stop is missing after this"]);
    assert_eq!(outcomes("a. /* b."), ["a", "1:4 /*: this comment is never closed by `*/`"]);
}
