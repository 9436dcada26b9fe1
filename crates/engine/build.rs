//! Chooses the machine's driver, and embeds the Prolog libraries with an index of their exports.

use knave_syntax::{Kind, OperatorTable, ReadOptions, Reader};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Libraries that a program must ask for, as are those in folders other than `system`.
const NOT_AUTOLOADED: &[&str] = &["chr", "clpb", "clpfd", "clpq", "clpr", "simplex"];

/// Libraries that give common names other meanings. Their exports are left out of the index, so that
/// they are neither autoloaded nor suggested.
const NOT_INDEXED: &[&str] = &["bounds", "dialect/hprolog"];

fn main() {
    let variable = |name: &str| env::var(name).unwrap_or_default();
    println!("cargo::rustc-check-cfg=cfg(threaded)");
    // Tail calls need an optimiser, and a calling convention with five argument registers.
    let can_chain = match variable("CARGO_CFG_TARGET_ARCH").as_str() {
        "x86_64" | "aarch64" => variable("CARGO_CFG_TARGET_FAMILY") == "unix",
        "wasm32" => variable("CARGO_CFG_TARGET_FEATURE").split(',').any(|it| it == "tail-call"),
        _ => false,
    };
    if can_chain && matches!(variable("OPT_LEVEL").as_str(), "2" | "3" | "s") {
        println!("cargo::rustc-cfg=threaded");
    }

    // Only here is Cranelift's convention for tail calls the same as a handler's.
    println!("cargo::rustc-check-cfg=cfg(native)");
    if !variable("CARGO_FEATURE_NATIVE").is_empty()
        && variable("CARGO_CFG_TARGET_ARCH") == "x86_64"
        && variable("CARGO_CFG_TARGET_FAMILY") == "unix"
    {
        println!("cargo::rustc-cfg=native");
    }

    println!("cargo::rerun-if-changed=library");
    let root = Path::new(&variable("CARGO_MANIFEST_DIR")).join("library");
    let mut libraries: Vec<(String, PathBuf)> = Vec::new();
    find_libraries(&root, "", &mut libraries);
    libraries.sort();
    let mut out = String::from("pub static LIBRARIES: &[Library] = &[\n");
    let mut exports = Vec::new();
    for (index, (name, path)) in libraries.iter().enumerate() {
        let folder = name.rsplit_once('/').map(|(folder, _)| folder);
        let is_indexed = !NOT_INDEXED.contains(&name.as_str());
        let autoloaded = is_indexed
            && folder.map_or(!NOT_AUTOLOADED.contains(&name.as_str()), |it| it == "system");
        writeln!(
            out,
            "Library {{ name: {name:?}, autoloaded: {autoloaded}, text: include_str!({path:?}) }},"
        )
        .unwrap();
        if !is_indexed {
            continue;
        }
        let text = fs::read_to_string(path).expect("a library is UTF-8");
        exports.extend(
            exports_of(&text, name)
                .into_iter()
                .map(|(name, arity, is_offer)| (name, arity, !autoloaded, index, is_offer)),
        );
    }
    exports.sort();
    out.push_str("];\npub static EXPORTS: &[Export] = &[\n");
    for (name, arity, _, library, is_offer) in exports {
        writeln!(
            out,
            "Export {{ name: {name:?}, arity: {arity}, library: {library}, is_offer: {is_offer} }},"
        )
        .unwrap();
    }
    out.push_str("];\n");
    fs::write(Path::new(&variable("OUT_DIR")).join("libraries.rs"), out)
        .expect("OUT_DIR is writable");
}

fn find_libraries(folder: &Path, prefix: &str, libraries: &mut Vec<(String, PathBuf)>) {
    for entry in fs::read_dir(folder).expect("the library folder is readable") {
        let path = entry.expect("the library folder is readable").path();
        let name = format!("{prefix}{}", path.file_stem().unwrap_or_default().to_string_lossy());
        if path.is_dir() {
            find_libraries(&path, &format!("{name}/"), libraries);
        } else if path.extension().is_some_and(|extension| extension == "pl") {
            libraries.push((name, path));
        }
    }
}

/// The predicates in a library's opening `:- module(Name, Exports)`, and whether each is only offered.
fn exports_of(text: &str, library: &str) -> Vec<(String, usize, bool)> {
    let mut reader = Reader::new();
    let tree = reader.read(text, &mut 0, &OperatorTable::standard(), ReadOptions::default());
    let Some(tree) = tree.unwrap_or_else(|error| panic!("library({library}): {error}")) else {
        return Vec::new();
    };
    let Some(&directive) = tree.children(tree.root()).first() else { return Vec::new() };
    if tree.node(directive).kind != (Kind::Compound { name: "module", arity: 2 }) {
        return Vec::new();
    }
    let indicator = |export: usize, is_offer: bool| {
        let kinds: Vec<_> =
            tree.children(export).into_iter().map(|child| tree.node(child).kind).collect();
        let [Kind::Atom(name), Kind::Number(arity)] = kinds[..] else { return None };
        let hidden =
            if tree.node(export).kind == (Kind::Compound { name: "//", arity: 2 }) { 2 } else { 0 };
        Some((name.to_owned(), arity.to_string().parse::<usize>().ok()? + hidden, is_offer))
    };
    let mut exports = Vec::new();
    for item in tree.children(tree.children(directive)[1]) {
        if tree.node(item).kind == (Kind::Compound { name: "$offer", arity: 1 }) {
            let offers = tree.children(tree.children(item)[0]);
            exports.extend(offers.into_iter().filter_map(|offer| indicator(offer, true)));
        } else {
            exports.extend(indicator(item, false));
        }
    }
    exports
}
