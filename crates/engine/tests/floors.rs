//! Each of the engine's folders uses only those below it in the table in `src/lib.rs`.
//!
//! A method of `Machine` can be called without an import, so those calls are checked too.

use std::collections::BTreeMap;
use std::path::Path;

struct File {
    /// From `src/`, with forward slashes.
    path: String,
    text: String,
}

impl File {
    fn floor(&self) -> &str {
        self.path.split(['/', '.']).next().unwrap()
    }

    /// How many `super`s lead from it to the crate's root.
    fn depth(&self) -> usize {
        self.path.split('/').filter(|&part| part != "mod.rs").count()
    }

    /// Its words and marks, without comments.
    fn tokens(&self) -> Vec<&str> {
        let is_word = |character: char| character.is_alphanumeric() || character == '_';
        let mut tokens = Vec::new();
        for mut line in self.text.lines().map(str::trim).filter(|line| !line.starts_with("//")) {
            while let Some(first) = line.chars().next() {
                let word = line.find(|it| !is_word(it)).unwrap_or(line.len());
                let (token, rest) = line.split_at(word.max(first.len_utf8()));
                tokens.push(token);
                line = rest.trim_start();
            }
        }
        tokens
    }

    /// The functions that it defines, each with whether it is in an `impl Machine`.
    fn functions(&self) -> Vec<(&str, bool)> {
        let mut is_in_machine = false;
        let defined = self.text.lines().filter_map(|line| {
            is_in_machine = line == "impl Machine {" || is_in_machine && line != "}";
            Some((line.split_once("fn ")?.1.split(['(', '<']).next()?, is_in_machine))
        });
        defined.collect()
    }
}

fn engine_files() -> Vec<File> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let pattern = format!("{}/**/*.rs", glob::Pattern::escape(root.to_str().unwrap()));
    let file = |path: std::path::PathBuf| File {
        path: path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/"),
        text: std::fs::read_to_string(&path).unwrap(),
    };
    let files = glob::glob(&pattern).unwrap().map(Result::unwrap).map(file);
    files.filter(|file| file.path != "lib.rs").collect()
}

/// The height of a floor, or `None` for a name that is no floor.
fn height(floor: &str) -> Option<usize> {
    let rows = include_str!("../src/lib.rs").lines().rev();
    rows.filter_map(|row| row.strip_prefix("//! | `")?.split('`').next()).position(|it| it == floor)
}

fn faults(files: &[File]) -> Vec<String> {
    let mut methods = BTreeMap::new();
    for file in files {
        let of_machine = file.functions().into_iter().filter(|&(_, is_method)| is_method);
        methods.extend(of_machine.map(|(name, _)| (name, file.floor())));
    }
    let mut faults = Vec::new();
    for file in files {
        let mut fault = |words: String| faults.push(format!("{}: {words}", file.path));
        let (own, tokens) = (height(file.floor()), file.tokens());
        let has_machine = own >= height("machine");
        if own.is_none() {
            fault("is on no floor".into());
            continue;
        }
        let to_root = ["super", ":", ":"].repeat(file.depth());
        let is_own = |name: &str| file.functions().contains(&(name, false));
        for start in 0..tokens.len() {
            match tokens[start..] {
                ["crate", ":", ":", name, ..] if height(name).is_none() => {
                    fault(format!("reaches `{name}` through lib.rs"))
                }
                ["crate", ":", ":", name, ..] if height(name) > own => {
                    fault(format!("imports `{name}`, which is above it"))
                }
                ["Machine", ..] if !has_machine => fault("names `Machine`".into()),
                ["self" | "m" | "machine", ".", name, "(", ..]
                | ["Machine", ":", ":", name, ..]
                    if has_machine
                        && methods.get(name).is_some_and(|floor| height(floor) > own)
                        && !is_own(name) =>
                {
                    fault(format!("calls `{name}`, which is in `{}`", methods[name]))
                }
                ref rest if rest.starts_with(&to_root) && !is_in_tests(&tokens[..start]) => {
                    fault("leaves its folder by `super`".into())
                }
                _ => {}
            }
        }
    }
    faults
}

/// In a file's own `mod tests`, `super` is the file.
fn is_in_tests(before: &[&str]) -> bool {
    before.windows(3).any(|tokens| tokens == ["mod", "tests", "{"])
}

#[test]
fn no_floor_uses_one_above_it() {
    let faults = faults(&engine_files()).join("\n");
    let remedy = "See the table in src/lib.rs. Move the code up, or what it needs down.";
    assert!(faults.is_empty(), "\n{faults}\n{remedy}");
}

#[test]
fn each_way_of_reaching_upward_is_found() {
    for (path, text, expected) in [
        ("term/new.rs", "use crate::database::Database;", "imports `database`, which is above it"),
        ("load/new.rs", "use crate::Session;", "reaches `Session` through lib.rs"),
        ("load/new.rs", "use crate::{help, term};", "reaches `{` through lib.rs"),
        ("load/new.rs", "use super::super::help;", "leaves its folder by `super`"),
        ("compile/new.rs", "fn run(_: &Machine) {}", "names `Machine`"),
        ("machine/new.rs", "self\n.autoload(functor)", "calls `autoload`, which is in `load`"),
        ("attic/mod.rs", "", "is on no floor"),
    ] {
        let mut files = engine_files();
        files.push(File { path: path.into(), text: text.into() });
        assert!(faults(&files).contains(&format!("{path}: {expected}")), "{text}");
    }
}
