//! Prints each clause of the given files as `writeq/1` would, obeying their `op/3` directives.
#![allow(clippy::print_stderr, clippy::print_stdout)]

use knave_number::Number;
use knave_syntax::{
    Encoding, Kind, OperatorTable, ReadOptions, Reader, Specifier, Strays, Tree, WriteOptions,
    decode_source, position, write_term,
};

fn main() -> std::io::Result<()> {
    let mut operators = OperatorTable::standard();
    let mut reader = Reader::new();
    for path in std::env::args().skip(1) {
        let text = decode_source(&std::fs::read(&path)?, Encoding::Utf8, Strays::Latin1)
            .map_err(std::io::Error::other)?;
        let mut offset = 0;
        loop {
            match reader.read(&text, &mut offset, &operators, ReadOptions::default()) {
                Ok(None) => break,
                Ok(Some(tree)) => {
                    let (mut line, options) = (String::new(), WriteOptions::writeq());
                    write_term(&mut line, &tree.terms(), tree.root().into(), &operators, &options);
                    println!("{line}");
                    declare_operator(tree, &mut operators);
                }
                Err(error) => {
                    let place = position(&text, error.span.start);
                    eprintln!("{path}:{}:{}: {error}", place.line, place.column);
                    println!("% {}", error.name);
                }
            }
        }
    }
    Ok(())
}

fn declare_operator(tree: Tree, operators: &mut OperatorTable) {
    let kinds: Vec<Kind> = tree.nodes().map(|node| node.kind).collect();
    if let [
        Kind::Number(&Number::Int(priority @ 0..=1200)),
        Kind::Atom(specifier),
        Kind::Atom(name),
        Kind::Compound { name: "op", arity: 3 },
        Kind::Compound { name: ":-", arity: 1 },
    ] = kinds[..]
        && let Some(specifier) = Specifier::from_name(specifier)
    {
        operators.set(priority as u16, specifier, name);
    }
}
