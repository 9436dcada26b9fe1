//! Seeded properties: what is written reads back the same, and no text upsets the reader.

use knave_syntax::{ReadOptions, Reader, WriteOptions, quote_atom};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{operators, rewrite};

const NAMES: &[&str] = &[
    "a", "f", "-", "+", "*", "^", "**", "=", ":-", ",", ";", "|", "\\+", "mod", "{}", "[]", "!",
    "$", ".", "..", "A b", "", "é", "→", "++", "/*", "\\",
];

fn atom() -> impl Strategy<Value = String> {
    let name = prop_oneof![4 => select(NAMES).prop_map(String::from), 1 => "(?s).{0,3}"];
    name.prop_map(|name| quote_atom(&name).into_owned())
}

/// The text of a term that uses no operators.
fn term() -> impl Strategy<Value = String> {
    let constants = &["0", "1", "-1", "1r3", "-0.0", "1.0Inf", "X", "_y", "[]", "\"a\\\"\""][..];
    let leaf = prop_oneof![
        4 => atom(),
        4 => select(constants).prop_map(String::from),
        1 => any::<i128>().prop_map(|integer| integer.to_string()),
        1 => prop::num::f64::NORMAL.prop_map(|float| format!("{float:e}")),
    ];
    leaf.prop_recursive(5, 30, 2, |inner| {
        let arguments = prop::collection::vec(inner.clone(), 1..3).prop_map(|all| all.join(","));
        prop_oneof![
            6 => (select(NAMES), arguments.clone()).prop_map(|(name, all)| format!("{}({all})", quote_atom(name))),
            1 => (arguments, inner).prop_map(|(all, tail)| format!("[{all}|{tail}]")),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn writeq_reads_back(text in term()) {
        let canonical = WriteOptions::write_canonical();
        let written = rewrite(&text, &WriteOptions::writeq()).unwrap();
        prop_assert_eq!(rewrite(&written, &canonical), Ok(rewrite(&text, &canonical).unwrap()), "{}", written);
    }

    #[test]
    fn any_text_is_read_to_its_end(text in r#"([a-cX_01exr.,;|'"`\\(){}\[\]%/*:+ \n-]|0'|\. |.){0,24}"#) {
        let (operators, mut reader, mut offset) = (operators(), Reader::new(), 0);
        while offset < text.len() {
            let before = offset;
            if let Err(error) = reader.read(&text, &mut offset, &operators, ReadOptions::default()) {
                prop_assert!(text.get(error.span.range()).is_some());
            }
            prop_assert!(offset > before);
        }
    }
}
