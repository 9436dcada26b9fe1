//! Whole outputs, each kept in a file beside its input.

use crate::run_in;
use snapbox::{Data, assert_data_eq};
use std::path::{Path, PathBuf};

/// The files with an extension in one of the folders here.
fn cases(folder: &str, extension: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/command_line").join(folder);
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> =
        files.filter(|it| it.extension().is_some_and(|it| it == extension)).collect();
    assert!(!files.is_empty());
    files
}

fn expected(case: &Path) -> Data {
    Data::read_from(&case.with_extension("out"), None).raw()
}

/// Takes the number off each variable such as `_183`, since that depends on the heap.
fn without_addresses(text: &str) -> String {
    let parts = text.split('_').map(|part| part.trim_start_matches(|it: char| it.is_ascii_digit()));
    parts.collect::<Vec<_>>().join("_")
}

#[test]
fn loading_prints_these_messages() {
    for case in cases("messages", "pl") {
        let name = case.file_name().unwrap().to_str().unwrap();
        let run = run_in(case.parent().unwrap(), &["--stack-limit=8m", "-g", "halt", name], "");
        assert_data_eq!(run.errors + &run.output, expected(&case));
    }
}

#[test]
fn the_prompt_gives_these_replies() {
    // With one stream for both, the replies and the messages stay in order.
    let merge = "set_stream(user_output, alias(user_error))";
    for case in cases("dialogues", "in") {
        let input = std::fs::read_to_string(&case).unwrap();
        let run = run_in(case.parent().unwrap(), &["-g", merge, "program.pl"], &input);
        assert_eq!((run.status, run.errors.as_str()), (0, ""), "{}", case.display());
        assert_data_eq!(without_addresses(&run.output), expected(&case));
    }
}

#[test]
fn the_reference_is_made_from_the_present_comments() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let kept = std::fs::read_to_string(root.join("docs/reference.md")).unwrap();
    let is_fresh = run_in(&root, &["reference"], "").result() == (0, &kept);
    assert!(is_fresh, "it is stale: run `cargo run -q -- reference > docs/reference.md`");
}
