//! `knave completions` and `--version`.

use crate::run;

#[test]
fn each_shell_gets_the_commands_and_their_options() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = run("", &["completions", shell]);
        let is_whole = ["sudoku", "max-positions"].iter().all(|word| script.output.contains(word));
        assert!(script.status == 0 && is_whole, "{shell}: {}", script.errors);
    }
    assert_eq!(run("", &["completions", "csh"]).complains("bash").result(), (2, ""));
}

#[test]
fn zsh_takes_the_first_word_for_a_command_or_a_file() {
    let script = run("", &["completions", "zsh"]).output;
    assert!(script.contains("{_knave_commands; _files}") && !script.contains("case $line[2]"));
}

#[test]
fn the_version_is_the_package_s() {
    let version = format!("knave {}\n", env!("CARGO_PKG_VERSION"));
    for arguments in [&["--version"][..], &["-V"], &["cosmos", "-v"]] {
        assert_eq!(run("", arguments).result(), (0, version.as_str()));
    }
}
