//! Embeds the files of `rules/`. One that declares no module is a game.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=rules");
    let variable = |name: &str| env::var(name).unwrap_or_default();
    let folder = Path::new(&variable("CARGO_MANIFEST_DIR")).join("rules");
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "pl"));
    paths.sort();

    let (mut games, mut rules) = (String::new(), String::new());
    for path in &paths {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        rules += &format!("({name:?}, include_str!({path:?})),");
        if !fs::read_to_string(path)?.lines().any(|line| line.starts_with(":- module(")) {
            games += &format!("{name:?},");
        }
    }
    let out = Path::new(&variable("OUT_DIR")).to_owned();
    fs::write(out.join("games.rs"), format!("&[{games}]"))?;
    fs::write(out.join("rules.rs"), format!("&[{rules}]"))
}
