//! Hover, definitions, references, completion and the outline.

use super::{Editor, stretch};
use serde_json::{Value, json};

const CARDS: &str =
    ":- module(cards, [deal/1]).\n%!  deal(-Card)\n%   Any card.\ndeal(C) :- suit(C).\nsuit(h).";

fn each(answer: Result<Value, String>, word: impl Fn(&Value) -> String) -> Vec<String> {
    answer.unwrap().as_array().unwrap().iter().map(word).collect()
}

fn location(it: &Value) -> String {
    format!("{} {}", it["uri"].as_str().unwrap().rsplit('/').next().unwrap(), stretch(&it["range"]))
}

#[test]
fn hover_shows_the_reference_or_the_programs_comment() {
    let mut editor = Editor::among(&[("cards.pl", CARDS)]);
    for (name, text, words) in [
        ("a.pl", "a :- atom_‸length(a, _).", "number of characters"),
        ("a.pl", "a(L) :- maplist(‸reverse, L, _).", "library(lists)"),
        ("a.pl", ":- use_module(library(clpfd)).\na(X) :- (X + 1) ‸#= 2.", "library(clpfd)"),
        ("a.pl", ":- use_module(cards).\na :- ‸deal(_).", "deal(-Card)\n  Any card."),
        (
            "a.co",
            "// Twice.\nrel double(n, out) out=2*n\nprint(‸double(2))",
            "double(n, out)\n\nTwice.",
        ),
        ("a.co", "print(list.‸push([], 1))", "list.push/3"),
        ("a.co", "pl::‸atom_length('a', n)", "number of characters"),
    ] {
        let hover = editor.ask("hover", name, text, json!({})).unwrap();
        assert!(hover["contents"]["value"].as_str().unwrap().contains(words), "{text}: {hover}");
    }
}

#[test]
fn definitions_and_references_follow_modules() {
    let mut editor = Editor::among(&[
        ("cards.pl", CARDS),
        ("other.pl", ":- use_module(cards).\nb :- deal(_)."),
        ("apart.pl", "deal(1)."),
    ]);
    let mut ask = |request, name, text| each(editor.ask(request, name, text, json!({})), location);
    let text = ":- use_module(cards).\nsuit(s).\na('😀') :- ‸deal(_), cards:suit(_).";
    assert_eq!(ask("definition", "a.pl", text), ["cards.pl 3:0-4"]);
    let places = ["a.pl 2:11-15", "cards.pl 0:18-22", "cards.pl 3:0-4", "other.pl 1:5-9"];
    assert_eq!(ask("references", "a.pl", text), places);
    let text = ":- use_module(cards).\nsuit(s).\na :- cards:‸suit(_).";
    assert_eq!(ask("definition", "a.pl", text), ["cards.pl 4:0-4"]);
    let text = "n=1\nrel f(n) print(‸n)\nprint(n)";
    assert_eq!(ask("references", "a.co", text), ["a.co 1:6-7", "a.co 1:15-16"]);
    assert_eq!(ask("definition", "a.co", "‸f(1)\nrel f(n) print(n)"), ["a.co 1:4-5"]);
}

#[test]
fn completion_works_in_an_unfinished_clause() {
    let mut editor = Editor::among(&[("cards.pl", CARDS)]);
    let mut labels = |name, text| {
        each(editor.ask("completion", name, text, json!({})), |it| {
            it["label"].as_str().unwrap().into()
        })
    };
    assert_eq!(labels("a.pl", "atom_lengthy.\na :- atom_len‸"), ["atom_length", "atom_lengthy"]);
    assert_eq!(labels("a.pl", ":- module(m, []).\n:- use_module(cards).\na :- dea‸"), ["deal"]);
    assert_eq!(labels("a.pl", "b(Other, Other).\na(Out, In) :- f(O‸"), ["Out"]);
    assert_eq!(labels("a.co", "print(list.rev‸"), ["reverse"]);
    assert_eq!(labels("a.co", "rel double(n) true\nprint(dou‸"), ["double"]);
}

#[test]
fn the_outline_has_each_definition_once() {
    let mut editor = Editor::among(&[]);
    let mut outline = |name, text| {
        let entry =
            |it: &Value| format!("{} {}", it["name"].as_str().unwrap(), it["range"]["end"]["line"]);
        each(editor.ask("documentSymbol", name, text, json!({})), entry)
    };
    let text = ":- dynamic seen/1, a/1.\na(1).\na(2) :-\n  b.\nbroken(.\nword --> [].";
    assert_eq!(outline("a.pl", text), ["seen/1 0", "a/1 3", "word/2 5"]);
    assert_eq!(outline("a.co", "functor(Node, Functor)\nrel f(n) x=n"), ["Node 0", "f 1"]);
}
