//! Prolog text is read to its end, every span is in it, and what is written reads back the same.

use knave_syntax::{
    ClauseEnd, Encoding, OperatorTable, Quotes, ReadOptions, Reader, Specifier, Strays, Terms,
    Tree, View, WriteOptions, clause_end, decode_source, parse_number, write_term,
};
use std::sync::LazyLock;

/// The standard operators, and one of each kind that they lack.
static OPERATORS: LazyLock<OperatorTable> = LazyLock::new(|| {
    let mut table = OperatorTable::standard();
    table.set(200, Specifier::Xf, "++");
    table.set(600, Specifier::Yf, "times");
    table.set(450, Specifier::Xfx, "..");
    table.set(700, Specifier::Xfy, "Is a");
    table
});

/// Says whether the text has clauses and no errors.
pub fn check(bytes: &[u8]) -> bool {
    let Ok(text) = decode_source(bytes, Encoding::Utf8, Strays::Latin1) else { return false };
    _ = parse_number(&text);
    let unusual = ReadOptions {
        double_quotes: Quotes::Chars,
        back_quotes: Quotes::Atom,
        character_escapes: false,
        full_stop_optional: true,
        var_prefix: false,
        dotlists: true,
        iso: true,
    };
    check_with(&text, unusual);
    check_with(&text, ReadOptions::default())
}

fn check_with(text: &str, options: ReadOptions) -> bool {
    let (mut reader, mut offset, mut clauses, mut errors) = (Reader::new(), 0, 0, 0);
    while offset < text.len() {
        let start = offset;
        match reader.read(text, &mut offset, &*OPERATORS, options) {
            Ok(None) => {}
            Ok(Some(tree)) => {
                clauses += 1;
                for span in tree.nodes().map(|node| node.span) {
                    let is_inside = start <= span.start && span.end <= offset;
                    assert!(is_inside && text.get(span.range()).is_some(), "{span:?}");
                }
                if !options.full_stop_optional {
                    assert_eq!(clause_end(text, start, options), ClauseEnd::At(offset));
                }
                check_writing(tree);
            }
            Err(error) => {
                errors += 1;
                assert!(text.get(error.span.range()).is_some(), "{error:?}");
            }
        }
        assert!(start < offset && text.is_char_boundary(offset), "from {start} to {offset}");
    }
    clauses > 0 && errors == 0
}

fn check_writing(tree: Tree) {
    let quoted = WriteOptions { quoted: true, ..WriteOptions::default() };
    let spaced = WriteOptions { spacing: true, character_escapes_unicode: false, ..quoted };
    let (terms, expected, mut reader) = (tree.terms(), flattened(tree), Reader::new());
    for options in [quoted, spaced, WriteOptions::write_canonical()] {
        let mut text = String::new();
        write_term(&mut text, &terms, tree.root().into(), &*OPERATORS, &options);
        text += " .";
        match reader.read(&text, &mut 0, &*OPERATORS, ReadOptions::default()) {
            Ok(again) => assert_eq!(again.map(flattened).as_ref(), Some(&expected), "{text}"),
            Err(error) => panic!("{expected:?} is written as `{text}`: {error}"),
        }
    }
}

/// The term's parts in prefix order, by no means that the writer uses.
fn flattened(tree: Tree) -> Vec<String> {
    let (terms, mut waiting, mut parts) = (tree.terms(), vec![tree.root().into()], Vec::new());
    while let Some(term) = waiting.pop() {
        parts.push(match terms.view(term) {
            View::Var(name) => format!("variable {name}"),
            View::Atom(name) => format!("atom {name}"),
            View::Nil => "nil".to_owned(),
            View::Number(number) => format!("{number:?}"),
            View::String(text) => format!("string {text}"),
            View::Compound { name, arity } => {
                waiting.extend((0..arity).rev().map(|index| terms.argument(term, index)));
                format!("compound {name}/{arity}")
            }
            View::List { head, tail } => {
                waiting.extend([tail, head]);
                "list".to_owned()
            }
        });
    }
    parts
}
