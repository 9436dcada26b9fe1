//! What must hold of every command's help.

use super::CommandLine;
use clap::{Command, CommandFactory, Parser};

/// Each command with the words that name it, as in `knave game best`.
fn commands(command: &Command, before: &[String]) -> Vec<(Vec<String>, Command)> {
    let path = [before, &[command.get_name().to_owned()]].concat();
    let below = command.get_subcommands().flat_map(|below| commands(below, &path));
    below.chain([(path.clone(), command.clone())]).collect()
}

#[test]
fn every_command_has_examples_of_itself_that_parse() {
    for (path, command) in commands(&CommandLine::command(), &[]) {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        assert!(help.starts_with("Example") && help.lines().count() > 1, "{path:?} has no example");
        for example in help.lines().skip(1) {
            let words = shlex::split(example).unwrap();
            for stage in words.split(|word| word == "|") {
                let arguments = stage.split(|word| word == ">").next().unwrap();
                assert!(arguments.starts_with(&path), "{path:?} shows {example}");
                if let Err(error) = CommandLine::try_parse_from(arguments) {
                    panic!("{example}\n{error}");
                }
            }
        }
    }
}

#[test]
fn every_command_and_option_is_described() {
    CommandLine::command().debug_assert();
    for (path, command) in commands(&CommandLine::command(), &[]) {
        assert!(command.get_about().is_some(), "{path:?}");
        for argument in command.get_arguments().filter(|argument| !argument.is_hide_set()) {
            assert!(argument.get_help().is_some(), "{path:?} {}", argument.get_id());
        }
    }
}
