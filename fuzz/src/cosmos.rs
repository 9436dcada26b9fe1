//! Cosmos text is refused at a place in it, or becomes Prolog that reads and maps back into it.

use knave_api::{Engine, Query};
use knave_cosmos::{Host, Owner, Scope, Translation, Unit, is_complete, translate};
use knave_syntax::{Encoding, OperatorTable, ReadOptions, Reader, Strays, decode_source};
use std::sync::LazyLock;

static OPERATORS: LazyLock<OperatorTable> = LazyLock::new(OperatorTable::standard);

static LIBRARY: LazyLock<Vec<(String, usize)>> = LazyLock::new(|| {
    let relations = Query::new(
        &[],
        "use_module(library(cosmos/runtime), []), current_predicate(cosmos:Name/Arity),
         once(sub_atom(Name, _, _, _, '.'))",
    );
    Engine::new().and_then(|mut engine| engine.all(&relations, &())).expect("the run-time loads")
});

/// Says whether the text is a program.
pub fn check(bytes: &[u8]) -> bool {
    let Ok(text) = decode_source(bytes, Encoding::Utf8, Strays::Marked) else { return false };
    is_complete(&text);
    let [is_program, ..] = [Unit::File, Unit::Program, Unit::Query].map(|it| check_as(&text, it));
    is_program
}

fn check_as(text: &str, unit: Unit) -> bool {
    let owner = |name: &str, _| match name {
        "length" | "is" => Owner::System,
        "label" | "ins" => Owner::Solver,
        "move" => Owner::Program,
        _ => Owner::Nobody,
    };
    let host = Host { library: LIBRARY.clone(), owner: &owner };
    let Translation { prolog, map, warnings, .. } =
        match translate(text, "fuzz.co", unit, &Scope::default(), &host) {
            Ok(translation) => translation,
            Err(error) => {
                assert!(text.get(error.span.range()).is_some(), "{error:?}");
                return false;
            }
        };
    assert!(warnings.iter().all(|it| text.get(it.span.range()).is_some()), "{warnings:?}");
    let (mut reader, mut offset) = (Reader::new(), 0);
    loop {
        match reader.read(&prolog, &mut offset, &*OPERATORS, ReadOptions::default()) {
            Ok(Some(tree)) => {
                let mut origins = tree.nodes().map(|node| map.origin(node.span.start));
                assert!(origins.all(|span| text.get(span.range()).is_some()), "{prolog}");
            }
            Ok(None) => return true,
            Err(error) => panic!("{error:?} in:\n{prolog}"),
        }
    }
}
