mod errors;
mod reading;
mod round_trips;
mod writing;

use knave_syntax::{
    OperatorTable, ReadOptions, Reader, Specifier, SyntaxError, WriteOptions, write_term,
};

/// The standard operators, and some of every kind that they lack.
fn operators() -> OperatorTable {
    let mut table = OperatorTable::standard();
    for (priority, specifier, name) in [
        (200, Specifier::Xf, "++"),
        (700, Specifier::Xfx, "in"),
        (450, Specifier::Xfx, ".."),
        (200, Specifier::Yf, "yy"),
        (700, Specifier::Xf, "pp"),
        (700, Specifier::Xfx, "pp"),
        (200, Specifier::Xfy, "A b"),
        (9, Specifier::Fy, "P q"),
        (200, Specifier::Xfx, "§"),
    ] {
        table.set(priority, specifier, name);
    }
    table
}

/// Reads one term and writes it again.
fn rewrite(text: &str, options: &WriteOptions) -> Result<String, SyntaxError> {
    let (operators, mut reader, mut output) = (operators(), Reader::new(), String::new());
    let read_options = ReadOptions { full_stop_optional: true, ..ReadOptions::default() };
    if let Some(tree) = reader.read(text, &mut 0, &operators, read_options)? {
        write_term(&mut output, &tree.terms(), tree.root().into(), &operators, options);
    }
    Ok(output)
}

/// Each line of the table is a text and what SWI-Prolog 9.0.4 makes of it under `operators()`:
/// its forms with `ignore_ops(true)` and with `writeq/1`, or `error` and the error's name.
#[test]
fn recorded_cases_agree_with_swi_prolog() {
    let plain = WriteOptions {
        quoted: true,
        ignore_ops: true,
        numbervars: true,
        ..WriteOptions::default()
    };
    let mut differences = Vec::new();
    for line in include_str!("cases.tsv").lines() {
        let (text, expected) = line.split_once('\t').unwrap();
        let actual = match rewrite(text, &plain) {
            Ok(plain) => format!("{plain}\t{}", rewrite(text, &WriteOptions::writeq()).unwrap()),
            Err(error) => format!("error\t{}", error.name),
        };
        if actual != expected {
            differences.push(format!("{text}\n  expected {expected}\n  got      {actual}"));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
