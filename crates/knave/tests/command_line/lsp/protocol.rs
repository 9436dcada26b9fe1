//! What must not end the server, and what does.

use super::Editor;
use serde_json::json;

#[test]
fn bad_messages_are_passed_over() {
    let mut editor = Editor::among(&[]);
    editor.write(b"\xff\r\nContent-Length: many\r\n\r\n{\"lost\": 1}");
    for body in ["{", "[]", "", r#"{"method": "textDocument/didOpen", "params": 3}"#] {
        editor.send(body);
    }
    assert_eq!(editor.request("dance", json!({})).unwrap_err(), "knave has no `dance`");
    assert!(editor.request("textDocument/hover", json!({})).unwrap_err().contains("uri"));
    editor.show("a.pl", "a.");
    let (document, position) =
        (json!({ "uri": editor.uri("a.pl") }), json!({ "line": 9, "character": 99 }));
    let beyond = json!({ "textDocument": document, "position": position });
    assert_eq!(editor.request("textDocument/hover", beyond), Ok(json!(null)));

    assert_eq!(editor.request("shutdown", json!(null)), Ok(json!(null)));
    editor.send(json!({ "method": "exit" }));
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn a_program_cannot_read_the_editors_messages() {
    let mut editor = Editor::among(&[]);
    editor.show("a.pl", ":- [user].\n:- include('/dev/stdin').");
    assert_eq!(editor.show("a.pl", "a(X).").len(), 1);
}

#[test]
fn half_typed_files_get_answers() {
    let mut editor = Editor::among(&[]);
    for (name, text) in [
        ("a.pl", ":- module(m, [a//1]).\na(É) --> \"😀\", { m:b('x', [É|_]) }. /* c */"),
        ("a.co", "rel f(é)\n\tprint({a='😀'}.a, pl::b(é))"),
    ] {
        for (end, _) in text.char_indices().step_by(5) {
            for request in ["completion", "hover"] {
                let answer = editor.ask(request, name, &format!("{}‸", &text[..end]), json!({}));
                assert!(answer.is_ok(), "{request} after {:?}: {answer:?}", &text[..end]);
            }
        }
    }
}

#[test]
fn deep_terms_need_no_deep_stack() {
    let text = format!("‸a :- {}a{}.", "once(".repeat(10_000), ")".repeat(10_000));
    let places = Editor::among(&[]).ask("references", "a.pl", &text, json!({})).unwrap();
    assert_eq!(places.as_array().unwrap().len(), 2);
}
