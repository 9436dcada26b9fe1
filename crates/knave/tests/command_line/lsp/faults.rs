//! The faults that are published, and that finding them runs nothing.

use super::{Editor, worded};

const NONE: [&str; 0] = [];

#[test]
fn the_faults_are_those_of_check() {
    let text = include_str!("../rules/lint.pl");
    let faults = Editor::among(&[]).show("a.pl", text);
    let check = crate::run(text, &["check", "a.pl"]).errors;
    let expected: Vec<_> =
        check.lines().filter_map(|line| line.strip_prefix("warning: ")).collect();
    assert!(expected.len() > 5);
    assert_eq!(Vec::from_iter(faults.iter().map(|it| it.split_once(' ').unwrap().1)), expected);
}

#[test]
fn places_are_in_utf_16_however_the_file_was_saved() {
    let mut editor = Editor::among(&[]);
    let text = "a('😀é') :- b.\n\nc :-\ta('😀'), d.\n";
    let expected = ["0:12-13 unknown procedure b/0", "2:14-15 unknown procedure d/0"];
    for end in ["\n", "\r\n", "\r"] {
        assert_eq!(editor.show("a b.pl", &text.replace('\n', end)), expected);
    }
    let marked = editor.show("a b.pl", &format!("\u{feff}{text}"));
    assert_eq!(marked, ["0:13-14 unknown procedure b/0", expected[1]]);
}

#[test]
fn declarations_are_understood() {
    let mut editor = Editor::among(&[
        ("near.pl", ":- module(near, [op(700, xfx, likes), (likes)/2]).\na likes b."),
        ("part.pl", "included."),
    ]);
    for text in [
        ":- use_module(near).\nt(X) :- X likes b.",
        ":- include(part).\n:- op(200, xf, ago), dynamic(seen/1).\nt :- included, seen(1 ago).",
        ":- discontiguous a/1.\n:- table b/0.\na(1).\nb :- b.\na(2).",
        ":- set_prolog_flag(double_quotes, codes).\nword --> \"ab\", word.",
        ":- use_module(library(clpfd)).\nt(X) :- X #> 1, label([X]).",
        ":- use_module(library(chr)).\n:- chr_constraint n/1.\nn(X) \\ n(X) <=> true.\nt :- n(1).",
        ":- module(m, [s/1]).\n:- use_module(library(grid)).\n:- precompute(s(X), between(1, 2, X)).",
        ":- forall(between(1, 2, X), assertz(made(X))).\nt :- made(1).",
        ":- if(fail).\na :- !.\nb :- ) .\n:- else.\na.\nc.\n:- endif.\nt :- a, c.",
        "term_expansion(make, made).\nmake.\nt :- made.",
        ":- forall(member(O, [to]), op(700, xfx, O)).\na to b.",
        "setup :- consult(part).\n:- setup.\nt :- included.",
        "t.\n:- begin_tests(u).\nhelp.\ntest(a) :- t, help.\n:- end_tests(u).",
    ] {
        assert_eq!(editor.show("a.pl", text), NONE, "{text}");
    }
    let text = ":- use_module(near).\n:- initialization(main).\nmain :- a likes b, likes(a).";
    assert_eq!(editor.show("a.pl", text), ["2:19-27 unknown procedure likes/1"]);
    // A directive that changes nothing hides no fault.
    let text = "go :- show(op(+, 1, 2)).\n:- go.";
    assert_eq!(editor.show("a.pl", text), ["0:6-23 unknown procedure show/1"]);
}

#[test]
fn an_unsaved_edit_reaches_the_files_that_load_it() {
    let mut editor = Editor::among(&[("part.pl", "old.")]);
    assert_eq!(editor.show("whole.pl", ":- [part].\nt :- old."), NONE);
    editor.show("part.pl", "new.");
    let whole = editor.uri("whole.pl");
    let faults = worded(&editor.receive(|message| message["params"]["uri"] == whole));
    assert_eq!(faults, ["1:5-8 unknown procedure old/0"]);
}

/// Each of these leaves a file `ran` when it is really loaded.
const TRAPS: &[&str] = &[
    ":- RUN.",
    "?- RUN.",
    "[(:- RUN)].",
    ":- dynamic(a/1), RUN.",
    ":- initialization((RUN)).",
    ":- if((RUN)).\n:- endif.",
    "term_expansion(_, _) :- RUN, fail.\na.",
    "term_expansion(a, (:- RUN)).\na.",
    "goal_expansion(_, _) :- RUN, fail.\na :- b.\nb.",
    ":- dynamic goal_expansion/2.\ngoal_expansion(findall(_, _, _), (RUN)).\n\
     :- use_module(library(grid)).\n:- precompute(a, true).",
    "message_hook(_, _, _) :- RUN, fail.\na(Single).",
    "portray(_) :- RUN, fail.\n:- print(a).",
    "file_search_path(mine, _) :- RUN, fail.\n:- use_module(mine(a)).",
    ":- use_module(library(grid)).\n:- precompute(a, (RUN)).",
    "table(_) :- RUN.\n:- table(a/1).",
    "law(a, true, (RUN)).",
];

#[test]
fn nothing_of_a_program_is_run() {
    let mut editor = Editor::among(&[]);
    for trap in TRAPS {
        let text = trap.replace("RUN", "open(ran, write, _Stream), close(_Stream)");
        std::fs::write(editor.path("trap.pl"), &text).unwrap();
        editor.show("loader.pl", ":- ensure_loaded(trap).\n:- include(trap).");
        editor.show("draft.pl", &text);
        assert!(!editor.path("ran").exists(), "{text}");
        crate::run_in(editor.folder.path(), &["check", "trap.pl"], "");
        assert!(std::fs::remove_file(editor.path("ran")).is_ok(), "this is no trap: {text}");
    }
    let text = "io.writeToFile('ran', 'x')";
    std::fs::write(editor.path("trap.co"), text).unwrap();
    assert_eq!(editor.show("draft.co", &format!("m=require('trap')\n{text}")), NONE);
    assert_eq!(editor.show("loader.pl", ":- consult('trap.co')."), NONE);
    assert!(!editor.path("ran").exists());
}

#[test]
fn cosmos_has_faults_too() {
    let faults = Editor::among(&[]).show("a.co", "rel double(n, out) out=2*n\nprint(duoble(2))");
    assert_eq!(faults, ["1:6-12 `duoble` is not defined"]);
}

#[test]
fn the_starters_have_no_false_fault() {
    let mut editor = Editor::among(&[]);
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../web/starters")).unwrap()
    {
        let path = entry.unwrap().path();
        let (name, text) = (path.file_name().unwrap(), std::fs::read_to_string(&path).unwrap());
        assert_eq!(editor.show(name.to_str().unwrap(), &text), NONE, "{name:?}");
    }
}
