//! What holds of the compiler whatever it is given. What programs mean is tested by running them,
//! in the `knave` crate.

use knave_cosmos::{Error, Host, Owner, Scope, Translation, Unit, translate};
use knave_syntax::{OperatorTable, ReadOptions, Reader};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn compile(text: &str) -> Result<Translation, Error> {
    let library = vec![("math.range".to_owned(), 3), ("table.has".to_owned(), 2)];
    let host = Host { library, owner: &|_, _| Owner::Nobody };
    translate(text, "test.co", Unit::File, &Scope::default(), &host)
}

/// The text is refused at a place in it, or its translation is Prolog that maps back into it.
fn check(text: &str) {
    match compile(text) {
        Err(error) => assert!(text.get(error.span.range()).is_some(), "{error:?}"),
        Ok(Translation { prolog, map, .. }) => {
            let (mut reader, mut offset, operators) = (Reader::new(), 0, OperatorTable::standard());
            let options = ReadOptions::default();
            while reader.read(&prolog, &mut offset, &operators, options).expect(&prolog).is_some() {
                assert!(text.get(map.origin(offset).range()).is_some());
            }
        }
    }
}

/// Fills each `@` of a template with the next of some parts.
fn filled(
    templates: &'static [&str],
    parts: BoxedStrategy<String>,
) -> impl Strategy<Value = String> {
    let fill = |(template, parts): (&str, [String; 3])| {
        parts.iter().fold(template.to_owned(), |text, part| text.replacen('@', part, 1))
    };
    (select(templates), [parts.clone(), parts.clone(), parts]).prop_map(fill)
}

fn expression() -> BoxedStrategy<String> {
    const LEAVES: &[&str] =
        &["a", "b", "_", "f", "size", "math", "0", "-1", "0.5", "'-'", "'\\\\'", "None", ":mod"];
    const NODES: &[&str] = &[
        "@+@",
        "@%@",
        "int(@/@)",
        "-@",
        "#@",
        "[@|@]",
        "{@, k=@}",
        "(@).k",
        "(@).k:@",
        "@[@]",
        "f(@)",
        "(@)(@)",
        ":is(@,@)",
        "pl::'='(@)",
        "math.range(@,@)",
        "(rel(a) a=@)",
    ];
    select(LEAVES).prop_map(String::from).prop_recursive(3, 8, 2, |it| filled(NODES, it)).boxed()
}

fn goal() -> BoxedStrategy<String> {
    const LEAVES: &[&str] = &[
        "@=@",
        "@!=@",
        "@<@",
        "f(@,@)",
        "@ in @",
        "table.has(@,@)",
        "init a=@",
        "next a=@",
        "cut",
        "for(k,b in @) f(a,b)",
    ];
    const NODES: &[&str] = &[
        "@ and @",
        "(@ or @)",
        "not @",
        "once @",
        "(if(@) @; else @)",
        "(when(@) @)",
        "(while(@) @)",
        "(some(b in a) @)",
        "(for(b in math.range(0,a)) @)",
        "(fun g(b) @)",
        "assert(@)",
    ];
    filled(LEAVES, expression()).prop_recursive(4, 10, 2, |it| filled(NODES, it)).boxed()
}

fn program() -> impl Strategy<Value = String> {
    filled(
        &["fun f(a,[b]) @\nfun f(a,b)\n\t@\ninit a=0\n@", "rel f(a,b) @\na=1\nwhile(a<b)\n\t@"],
        goal(),
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(9), cases: 1000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_program_is_translated_or_refused(text in program()) {
        check(&text);
    }

    #[test]
    fn so_is_one_that_is_damaged(text in program(), at: prop::sample::Index, lost in 0..9usize, added in "[\n\t ;.'é(){}/*\\\\]{0,2}") {
        let start = at.index(text.len());
        check(&format!("{}{added}{}", &text[..start], &text[text.len().min(start + lost)..]));
    }
}

#[test]
fn depth_is_bounded_and_length_is_not() {
    let shapes: [fn(usize) -> String; 6] = [
        |n| format!("x={}1{}", "(".repeat(n), ")".repeat(n)),
        |n| format!("x=a{}", "+a".repeat(n)),
        |n| format!("x=[]{}", "[0]".repeat(n)),
        |n| format!("{}true", "not once ".repeat(n)),
        |n| format!("if(a=1) true{}", "\nelseif(a<2) true".repeat(n)),
        |n| format!("init a=0\n{}true", "while(a<b) next a+=0.5 and ".repeat(n)),
    ];
    for shape in shapes {
        check(&shape(100));
        assert!(compile(&shape(100)).is_ok());
        assert_eq!(compile(&shape(20_000)).err().unwrap().message, "this is nested too deeply");
    }
    assert!(compile(&format!("x=[0{}]{}", ",-a".repeat(5000), "\nx!=a".repeat(5000))).is_ok());
}

#[test]
fn a_relation_may_capture_only_so_much() {
    let names = (0..1001).map(|number| format!("v{number}")).collect::<Vec<_>>().join(",");
    let error = compile(&format!("a=[{names}]\nrel f() a=[{names}]")).err().unwrap();
    assert_eq!(error.message, "this needs more than 1000 parameters and outer variables");
}

#[test]
fn a_counting_loop_tests_no_types_as_it_goes() {
    let text = "rel sum(n, out)\n init s=0\n for(init i=0; i<n; next i+=1) next s+=i*i\n out=s";
    let prolog = compile(text).unwrap().prolog;
    let clauses = prolog.split("\n\n");
    let fast: String = clauses.filter(|it| it.starts_with("'sum$loop2$integers")).collect();
    assert!(fast.contains("S1 is S + I * I") && !fast.contains("integer("), "{prolog}");
}
