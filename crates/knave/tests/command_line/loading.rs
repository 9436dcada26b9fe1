//! Loading that takes several files, or whose messages matter.

use crate::{Run, run, run_among};

fn load(program: &str, other: &str) -> Run {
    run_among(&[("a.pl", program.as_bytes()), ("b.pl", other.as_bytes())], &["-t", "halt", "a.pl"])
}

#[test]
fn a_fault_in_a_condition_leaves_the_nesting_as_it_was() {
    let outer =
        ":- if(true). :- include(b). :- write(y). :- else. :- write(no). :- endif. :- write(z).";
    let rest = ":- write(no). :- else. :- write(x). :- endif.";
    for (inner, complaint) in [
        (format!(":- if(fail). :- elif(absent). {rest}"), "absent/0"),
        (format!(":- if(fail). :- elif(a b). {rest}"), "syntax error"),
        (format!("% comment\n:- if(a b). {rest}"), "syntax error"),
        (":- if(true). :- write(x). :- elif(a b). :- write(no). :- endif.".into(), "syntax error"),
        (":- elif(absent). :- write(x).".into(), "`:- elif` has no `:- if`"),
        (":- write(x). :- endif.".into(), "`:- endif` has no `:- if`"),
        (":- write(x). :- if(fail).".into(), "has no `:- endif`"),
    ] {
        let ended = load(outer, &inner);
        assert_eq!(ended.complains(complaint).complains("b.pl:").output, "xyz", "{inner}");
        assert_eq!(ended.errors.matches("-->").count(), 1, "{}", ended.errors);
    }
    let skipped = load(outer, &format!(":- if(fail). :- if(a b). :- endif. {rest}"));
    assert_eq!((skipped.output.as_str(), skipped.errors.as_str()), ("xyz", ""));
}

#[test]
fn an_unknown_closure_is_blamed_on_the_clause_that_names_it() {
    let program = "main :- middle([1]), true.
middle(List) :- last_goal(List).
last_goal(List) :- maplist(absent, List).
unrelated :- maplist(absent, []).
nested :- unrelated, maplist(last_goal, [[1]]), nl.
passed :- given(absent), nl.
given(Goal) :- foldl(Goal, [1], 0, _).";
    for (goal, place) in [
        ("unrelated, main, nl", "in last_goal/1"),
        ("middle([1])", "a.pl:3:28"),
        ("nested", "a.pl:3:28"),
        ("passed", "in passed/0"),
    ] {
        let program = program.replace("true.", "nl.");
        assert_eq!(run(&program, &["-g", goal, "a.pl"]).complains(place).status, 2);
    }
    assert!(!run(program, &["-g", "unrelated, absent(1)", "a.pl"]).errors.contains("a.pl"));
}

#[test]
fn the_options_of_load_files_are_obeyed() {
    let (plain, module) = ("p. :- write(b).", ":- module(m, [p/0]). p. :- write(b).");
    for (goal, other, expected) in [
        ("load_files(absent, [if(exists)]), load_files(b, [if = exists])", plain, "b"),
        ("consult(b), load_files(b, [if(changed)]), load_files(b, [if(true)])", plain, "bb"),
        ("load_files(b, [module(n)]), n:p, \\+ current_predicate(user:p/0)", plain, "b"),
        ("load_files(b, [module(n)]), n:p, \\+ current_module(m)", module, "b"),
        ("n:load_files(b, [reexport(true)]), module_property(n, exports([p/0]))", module, "b"),
        ("load_files(b, [must_be_module(true)]), p", module, "b"),
        ("load_files('[b-z].pl', [expand(true)]), consult('{b,c}*.pl')", plain, "bb"),
        ("open_string(':- write(s).', S), load_files(b, [stream(S)])", plain, "s"),
    ] {
        let ended = load(&format!(":- {goal}."), other);
        assert_eq!((ended.output.as_str(), ended.errors.as_str()), (expected, ""), "{goal}");
    }
    for (option, complaint) in
        [("must_be_module(true)", "`:- module`"), ("sandboxed(true)", "does not have")]
    {
        let ended = load(&format!(":- load_files(b, [{option}])."), plain);
        assert_eq!(ended.complains(complaint).output, "");
    }
}

#[test]
fn the_prompt_recalls_an_earlier_answer() {
    let queries = "X = f(1).\nY = g($X).\nZ = $Never.\n";
    let ended = crate::run_in(".".as_ref(), &["-q"], queries);
    assert!(
        ended.complains("Never").output.contains("Y = g(f(1)),\nX = f(1)."),
        "{}",
        ended.output
    );
}
