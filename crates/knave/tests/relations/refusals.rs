//! Code that must not compile. In each file of `refused/`, a comment `// ^ words` stands under the
//! first character of each token that rustc must blame, and it must blame no other.
//!
//! This runs rustc on the library that is already built; trybuild would build it all again.

use std::path::{Path, PathBuf};
use std::process::Command;

/// The newest build of knave in the folder of this test.
fn library(folder: &Path) -> PathBuf {
    let is_knave = |name: &str| name.starts_with("libknave-") && name.ends_with(".rlib");
    let files = folder.read_dir().unwrap().map(Result::unwrap);
    let builds = files.filter(|file| is_knave(&file.file_name().to_string_lossy()));
    builds.max_by_key(|file| file.metadata().unwrap().modified().unwrap()).unwrap().path()
}

fn assert_refused(name: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/relations/refused");
    let (test, scratch) = (std::env::current_exe().unwrap(), tempfile::tempdir().unwrap());
    let built = test.parent().unwrap();
    let output = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args([
            name,
            "--edition=2024",
            "--crate-type=lib",
            "--emit=metadata",
            "--error-format=short",
        ])
        .args(["--allow=dead_code", "--out-dir"])
        .arg(scratch.path())
        .arg(format!("-Ldependency={}", built.display()))
        .arg(format!("--extern=knave={}", library(built).display()))
        .current_dir(&folder)
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success(), "{name} compiled");

    let mut messages: Vec<&str> = report.lines().filter(|line| line.starts_with(name)).collect();
    messages.dedup();
    for (above, line) in std::fs::read_to_string(folder.join(name)).unwrap().lines().enumerate() {
        let Some((indent, words)) = line.split_once("^ ") else { continue };
        let place = format!("{name}:{above}:{}:", indent.len() + 1);
        let found = messages.iter().position(|it| it.starts_with(&place) && it.contains(words));
        messages.remove(found.unwrap_or_else(|| panic!("no `{place} {words}` in:\n{report}")));
    }
    assert!(messages.is_empty(), "unexpected: {messages:#?}");
}

#[test]
fn a_wrong_name_is_blamed_at_its_token() {
    assert_refused("names.rs");
}

#[test]
fn a_wrong_type_is_blamed_at_its_token() {
    assert_refused("types.rs");
}

#[test]
fn wrong_syntax_is_blamed_at_its_token() {
    assert_refused("syntax.rs");
}

#[test]
fn compile_fail_for_a_row_that_changes_length() {
    assert_refused("row_length.rs");
}
