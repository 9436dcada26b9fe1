//! Text in each encoding, and bytes that are in none.

use crate::{command, run_among};
use std::io::Write;

const WORD: &str = "word(W), atom_codes(W, Codes), print(Codes), fail ; true";

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// The codes of each word of a program, which may load `b.pl`.
fn words(program: &[u8], other: &[u8]) -> String {
    let ended =
        run_among(&[("a.pl", program), ("b.pl", other)], &["-g", WORD, "-t", "halt", "a.pl"]);
    assert_eq!(ended.errors, "");
    ended.output
}

#[test]
fn a_source_is_in_the_encoding_of_its_mark_or_else_the_one_declared() {
    let switching =
        "word('é.').\r\n:- encoding(iso_latin_1). word('é').\n:- encoding(utf8).\nword(é).";
    assert_eq!(words(switching.as_bytes(), b""), "[233,46][195,169][233]");
    assert_eq!(words("\u{feff}:- encoding(iso_latin_1).\nword(é).".as_bytes(), b""), "[233]");
    assert_eq!(words(&utf16("\u{feff}:- encoding(utf16le).\nword(é)."), b""), "[233]");
    assert_eq!(words(b"word('\xE9'). % \xFF", b""), "[233]");
    let word = "word('é').".as_bytes();
    for (loader, expected) in [
        (":- encoding(iso_latin_1). :- include(b).", "[195,169]"),
        (":- encoding(iso_latin_1). :- consult(b).", "[233]"),
        (":- load_files(b, [encoding(iso_latin_1)]).", "[195,169]"),
        (":- set_prolog_flag(encoding, iso_latin_1), consult(b).", "[195,169]"),
    ] {
        assert_eq!(words(loader.as_bytes(), word), expected, "{loader}");
    }
    assert_eq!(words(b":- load_files(b, [encoding(utf16le)]).", &utf16("word(é).")), "[233]");
}

#[test]
fn the_stream_of_a_source_sets_its_encoding_and_reads_its_text() {
    let set = |name| format!(":- prolog_load_context(stream, S), set_stream(S, encoding({name})).");
    let switching =
        format!("word(é).\n{}\nword('é').\n{}\nword(é).", set("iso_latin_1"), set("utf8"));
    assert_eq!(words(switching.as_bytes(), b""), "[233][195,169][233]");
    let reading = ":- prolog_load_context(stream, S), read(S, data(X)), write(X).\ndata(é).\n";
    assert_eq!(
        words(format!("{reading}word(a).\n{reading}word(b).").as_bytes(), b""),
        "éé[97][98]"
    );
}

#[test]
fn bytes_that_do_not_decode_are_named_with_their_place() {
    let run = |name, bytes: &[u8]| run_among(&[(name, bytes)], &["run", name]);
    let broken = [utf16("\u{feff}a.\nb("), vec![0, 0xD8], utf16(").")].concat();
    assert_eq!(run("a.pl", &broken).complains("line 2, column 3 are not UTF-16LE").status, 2);
    assert_eq!(run("a.pl", b":- encoding(klingon).").complains("klingon").status, 2);
    let cosmos = run("a.co", b"x=1\nprint('caf\xE9')\n");
    assert_eq!(cosmos.complains("not UTF-8").complains("a.co:2:11").status, 2);
    assert_eq!(run("a.co", b"// caf\xE9\nprint(1)\n").result(), (0, "1\n"));

    let read = |goal| run_among(&[("a.csv", b"a\nb\xE9\xE9\n")], &["-g", goal, "-t", "halt"]);
    let guessed = read("csv_read_file('a.csv', Rows), print(Rows)");
    assert_eq!(guessed.result(), (0, "[row(a),row(béé)]"));
    assert_eq!(
        guessed.complains("a.csv:2:2: the byte 0xE9 is not UTF-8").errors.lines().count(),
        1
    );
    assert_eq!(read("csv_read_file('a.csv', _, [encoding(iso_latin_1)])").errors, "");
}

#[test]
fn piped_input_may_have_a_byte_order_mark() {
    let piped = |words: &str, input: &[u8]| {
        let mut child = command(".".as_ref(), &Vec::from_iter(words.split(' '))).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
    };
    let play = "play tictactoe --seed 1 --players human";
    for (words, input) in [("-q", "X = é.\r\n"), ("cosmos", "x='é'\r\n"), (play, "5\r\n1\r\n")] {
        let (plain, marked) = (piped(words, input.as_bytes()), format!("\u{feff}{input}"));
        assert!(plain.contains('é') || plain.contains("--moves '5 1'"), "{plain}");
        assert_eq!(piped(words, marked.as_bytes()), plain);
        assert_eq!(piped(words, &utf16(&marked)), plain);
    }
    assert!(piped(play, b"5\n\xE9\n").contains("Line 2 of the input is not UTF-8 text."));
}

#[test]
fn terms_are_read_from_lines_that_end_in_a_carriage_return() {
    let goal = "read_file_to_terms(facts, Terms, []), print(Terms)";
    let ended = run_among(&[("facts", b"a.\r% comment\rb.\rc.\r")], &["-g", goal, "-t", "halt"]);
    assert_eq!(ended.result(), (0, "[a,b,c]"));
}
