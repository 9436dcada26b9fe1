//! Renaming. In these texts `@@` is the name wherever it must change, and `old` wherever it must not.

use super::Editor;
use serde_json::json;

/// The first file has the cursor.
#[track_caller]
fn check(files: &[(&str, &str)], [old, new]: [&str; 2]) {
    let before: Vec<_> = files.iter().map(|(_, text)| text.replace("@@", old)).collect();
    let saved: Vec<_> = before.iter().map(|text| text.replace('‸', "")).collect();
    let mut editor = Editor::among(&Vec::from_iter(
        files.iter().map(|it| it.0).zip(saved.iter().map(|it| &**it)),
    ));
    let answer = editor.ask("rename", files[0].0, &before[0], json!({ "newName": new })).unwrap();
    for ((name, pattern), text) in files.iter().zip(&saved) {
        let mut lines: Vec<Vec<u16>> =
            text.split('\n').map(|it| it.encode_utf16().collect()).collect();
        for edit in answer["changes"][editor.uri(name)].as_array().into_iter().flatten().rev() {
            let at = |end: &str, part: &str| edit["range"][end][part].as_u64().unwrap() as usize;
            let columns = at("start", "character")..at("end", "character");
            lines[at("start", "line")]
                .splice(columns, edit["newText"].as_str().unwrap().encode_utf16());
        }
        let lines: Vec<_> = lines.iter().map(|line| String::from_utf16(line).unwrap()).collect();
        assert_eq!(lines.join("\n"), pattern.replace('‸', "").replace("@@", new), "{name}");
    }
}

#[test]
fn a_predicate_is_renamed_wherever_it_is_meant() {
    let text = ":- module(m, [@@/2, old/1]).\r
:- dynamic @@/2.\r
:- discontiguous [@@//0].\r
:- meta_predicate twice(2).\r
‸@@(a, b). % old\r
@@ --> \"😀\", @@, call(@@), \\+ @@, { @@(_, _) }.\r
old(old(1, 2)) :-\t( @@(_, _) -> m:@@(_, _) ; \\+ call(@@(1), _) ), old(old).\r
a(L) :- maplist(@@, L, _), maplist([X]>>@@(X), L, _), setof(X, Y^@@(X, Y), _), twice(@@).\r
b :- phrase((@@, @@), _), assertz((@@(_, _) :- @@(_, _))), retractall(@@(_, _)).\r
twice(G) :- call(G, 1, _), catch(forall(@@(_, _), once(@@(_, _))), _, findall(1, @@(_, _), _)).\r
c(X), @@(X, _) => current_predicate(@@/2).\r
law(l, @@(X, Y), @@(Y, X)).";
    check(&[("a.pl", text)], ["old", "'a new one'"]);
    let text = ":- table p(_, lattice(@@/3)).\np(1, 2).\n‸@@(A, _, A).";
    check(&[("a.pl", text)], ["old", "new"]);
    let text = ":- use_module(library(chr)).\n:- chr_constraint ‸@@(+).\nr @ @@(X) \\ @@(X) <=> X > 0 | @@(0).";
    check(&[("a.pl", text)], ["old", "new"]);
}

#[test]
fn a_rename_reaches_the_files_that_share_the_predicate() {
    let files = [
        ("cards.pl", ":- module(cards, [@@/1]).\n‸@@(1)."),
        ("user.pl", ":- use_module(cards, [@@/1]).\n:- include(part).\na :- @@(_)."),
        ("part.pl", "b :- @@(2)."),
        ("apart.pl", "old(1).\nc :- old(_)."),
    ];
    check(&files, ["old", "new"]);
    let files = [("one.pl", "a :- ‸@@."), ("two.pl", "@@."), ("all.pl", ":- [one, two].")];
    check(&files, ["old", "new"]);
}

#[test]
fn a_variable_is_renamed_in_its_scope() {
    check(&[("a.pl", "a(Old) :- b(Old).\nb(‸@@) :- a('Old'), a([@@|@@]).")], ["Old", "New"]);
    let text = "init ‸@@=0\nfor(x in [1,2])\n    next @@=@@+x\nrel f(old) print({old=old}.old)\nprint(2*(@@))";
    check(&[("a.co", text)], ["old", "sum"]);
    check(
        &[("a.co", "@@(1)\nrel ‸@@(1) true\nrel @@(n) @@(n-1)\nexport({old=@@})")],
        ["old", "down"],
    );
}

#[test]
fn a_rename_that_could_be_wrong_is_refused() {
    let mut editor = Editor::among(&[("cards.pl", ":- module(cards, [deal/1]).\ndeal(1).")]);
    for (name, text, new, reason) in [
        ("a.pl", "a :- ‸atom_length(a, _).", "b", "atom_length/2 is built in"),
        ("a.pl", "a :- ‸append(_, _, _).", "b", "belongs to a library"),
        ("a.pl", "a :- ‸missing.", "b", "no Prolog file here has a clause"),
        ("a.pl", "‸portray(_).", "b", "knave calls portray/1"),
        ("a.pl", "‸a.\nb.", "b", "b/0 is defined already"),
        ("a.pl", "‸a(_, _).", "member", "member/2 is defined already"),
        ("a.pl", "‸a :- b.", "b", "a.pl:1 uses b/0 already"),
        ("a.pl", "‸a.", "B", "is not a name"),
        ("a.pl", "‸a.", "b. c", "is not a name"),
        ("a.pl", ":- op(700, xfx, to).\na ‸to b.", "c", "`to` is an operator"),
        ("a.pl", "‸go.\nb :- go, .", "c", "a.pl:2 mentions `go` in a clause with a syntax error"),
        ("a.pl", "‸go(1).\nb :- G = go(1), G.", "c", "`go(1)` at a.pl:2 may mean go/1"),
        (
            "a.pl",
            ":- use_module(cards, [deal/1 as d]).\na :- cards:‸deal(_).",
            "c",
            "may mean deal/1",
        ),
        ("a.pl", "a(‸X, Y) :- X = Y.", "Y", "has a variable `Y` already"),
        ("a.pl", "a(‸X, X).", "x", "not the name of a variable"),
        ("a.pl", "a(\"at {X}\", ‸X).", "Y", "also named in a string"),
        ("a.pl", "a(‸1).", "b", "no predicate or variable here"),
        ("a.co", "‸x=1\nrel f(y) print(x, y)", "y", "would be confused"),
        ("a.co", "‸x=1", "while", "has a meaning in Cosmos"),
        ("a.co", "‸print(1)", "say", "not a name that this file defines"),
    ] {
        let answer = editor.ask("rename", name, text, json!({ "newName": new }));
        assert!(answer.as_ref().is_err_and(|it| it.contains(reason)), "{text}: {answer:?}");
    }
}
