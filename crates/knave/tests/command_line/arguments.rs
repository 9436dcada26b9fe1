//! Arguments and exit statuses. swipl 9.0.4 gives the same for all that it accepts.

use crate::run;

const SHOW: &str = "show :- current_prolog_flag(argv, Arguments), print(Arguments).\n";
const BROKEN: &str = "oops( .\nmain :- write(ran).\n";

#[test]
fn words_after_the_files_are_arguments() {
    for (words, expected) in [
        ("a.pl", "[]"),
        ("a.pl x y", "[x,y]"),
        ("a.pl b.pl x b.pl", "[x,'b.pl']"),
        ("a.pl -- b.pl -x", "['b.pl','-x']"),
        ("a.pl -- -- x", "[--,x]"),
        ("a.pl -q --depth=3 -g fail", "['-q','--depth=3','-g',fail]"),
        ("a.pl test", "[test]"),
        ("-s a.pl -- x b.pl", "[x,'b.pl']"),
        ("-O -f none --no-tty a.pl x", "[x]"),
    ] {
        let arguments: Vec<_> = "-g show -t halt".split(' ').chain(words.split(' ')).collect();
        assert_eq!(run(SHOW, &arguments).result(), (0, expected), "{words}");
    }
}

#[test]
fn goals_run_in_order_until_one_goes_wrong() {
    let goals = |middle| run("", &["-g", "write(a)", "-g", middle, "-g", "write(c)", "-t", "halt"]);
    assert_eq!(goals("write(b)").result(), (0, "abc"));
    assert_eq!(goals("fail").complains("`fail` failed").result(), (1, "a"));
    assert_eq!(goals("throw(up)").complains("exception `up`").result(), (2, "a"));
    assert_eq!(goals("write(").complains("syntax error").result(), (2, "a"));
    assert_eq!(goals("halt(7)").result(), (7, "a"));
    assert_eq!(goals("abort").result(), (1, "a"));
}

#[test]
fn a_declared_main_gets_the_arguments_and_gives_the_status() {
    let program = ":- initialization(main, main).
        main([fail]) :- !, fail.
        main([raise]) :- !, atom_length(_, _).
        main(Arguments) :- print(Arguments).";
    assert_eq!(run(program, &["a.pl", "x", "-v"]).result(), (0, "[x,'-v']"));
    assert_eq!(run(program, &["-g", "write(first)", "a.pl"]).result(), (0, "first[]"));
    assert_eq!(run(program, &["a.pl", "fail"]).complains("failed").status, 1);
    assert_eq!(run(program, &["a.pl", "raise"]).complains("a.pl:3").status, 2);
    assert_eq!(run(program, &["-l", "a.pl", "-t", "halt"]).result(), (0, ""));
}

#[test]
fn load_errors_change_the_status_only_on_request() {
    let with = |option| run(BROKEN, &[option, "-g", "main", "-t", "halt", "a.pl"]);
    assert_eq!(with("-q").complains("a.pl:1:5").result(), (0, "ran"));
    assert_eq!(with("--on-error=status").result(), (1, "ran"));
    assert_eq!(with("--on-error=halt").result(), (1, ""));
    assert_eq!(with("--on-warning=status").result(), (0, "ran"));
    assert_eq!(run("f(X).", &["--on-warning=status", "-g", "halt", "a.pl"]).status, 1);
    // A directive that raises an error has failed too.
    let warned = |program, option| run(program, &[option, "-t", "halt", "a.pl"]);
    assert_eq!(warned(":- foo. :- write(on).", "--on-warning=status").result(), (1, "on"));
    assert_eq!(warned(":- foo. :- write(on).", "--on-warning=halt").result(), (1, ""));
    assert_eq!(warned(":- initialization(foo).", "--on-warning=status").status, 0);
}

#[test]
fn halting_on_a_message_is_at_the_first() {
    let program = ":- at_halt(write(z)). :- write(a). f(X). :- write(b). oops( . :- write(c).";
    let with = |option| run(program, &[option, "-t", "halt", "a.pl"]);
    assert_eq!(with("--on-error=halt").result(), (1, "abz"));
    assert_eq!(with("--on_warning=halt").result(), (1, "az"));
    let goal = "print_message(error, format(oops, [])), write(on)";
    assert_eq!(run("", &["--on-error", "halt", "-g", goal]).result(), (1, ""));
    // As in swipl, only a status that the program leaves open is changed.
    assert_eq!(run(BROKEN, &["--on-error=status", "-g", "halt(0)", "a.pl"]).status, 0);
}

#[test]
fn a_later_file_may_end_in_prolog() {
    let files = [("a.pl", SHOW.as_bytes()), ("b.prolog", b":- write(b).")];
    let words = ["-g", "show", "-t", "halt", "a.pl", "b.prolog", "x"];
    assert_eq!(crate::run_among(&files, &words).result(), (0, "b[x]"));
}

#[test]
fn switches_are_taken_in_each_of_swipls_spellings() {
    let goal = "print_message(informational, format(hello, []))";
    let with = |options: &str| {
        run("", &Vec::from_iter(options.split(' ').chain(["-g", goal, "-t", "halt"])))
    };
    for quiet in ["--quiet=true", "--quiet=YES", "--no-quiet -q", "-q -q", "-qO"] {
        assert_eq!((with(quiet).status, with(quiet).errors.as_str()), (0, ""), "{quiet}");
    }
    let others = "--quiet=false|-q --noquiet|--tty=false|-tty|--tty|--no-threads|--threads|\
        --threads=true|--threads 2|--threads=2|-F none|--nosignals|--packs=false|--no-pce|--nodebug|\
        --debug_on_interrupt=false|--no-traditional|--home=/usr|--sigalert=0|--xdg=false|\
        --shared_table_space=1g|--stack_limit=2G|-t fail";
    for option in others.split('|') {
        let ended = with(option);
        assert_eq!((ended.status, ended.errors.as_str()), (0, "% hello\n"), "{option}");
    }
    let lacking = "--traditional|--debug-on-interrupt|--pldoc=4000|--home|--arch|--abi-version|\
        --dump-runtime-variables=sh|-x state|-c a.pl|-o out|-b boot|-d 1";
    for option in lacking.split('|') {
        assert_eq!(with(option).complains("knave does not have").status, 2);
    }
    assert_eq!(with("-F site").complains("only `none`").status, 2);
    assert_eq!(with("--tty=maybe").complains("true or false").status, 2);
    // A value or an argument is no option, whatever it looks like.
    let program = format!("{SHOW}-c :- show.");
    let ended = run(&program, &["-qg", "-c", "-t", "halt", "a.pl", "--no_tty", "-x"]);
    assert_eq!(ended.result(), (0, "['--no_tty','-x']"));
}

#[test]
fn optimising_drops_assertions_as_in_swipl() {
    let program = ":- use_module(library(debug)). main :- assertion(fail), write(passed).";
    assert_eq!(run(program, &["-O", "-g", "main", "-t", "halt", "a.pl"]).result(), (0, "passed"));
    assert_eq!(run(program, &["-g", "main", "-t", "halt", "a.pl"]).status, 2);
}

#[test]
fn help_is_given_after_options_too() {
    assert_eq!(run("", &["-q", "help", "run"]).result(), run("", &["help", "run"]).result());
    assert!(run("", &["-q", "help"]).output.contains("Commands:"));
}

#[test]
fn a_missing_file_is_named() {
    assert_eq!(run("", &["-g", "write(ran)", "c.pl"]).complains("`c.pl`").result(), (1, ""));
    for command in [&["run", "c.pl"][..], &["query", "c.pl", "true"], &["test", "c.pl"]] {
        assert_eq!(run("", command).complains("`c.pl`").result(), (2, ""));
    }
}

#[test]
fn flags_and_search_paths_are_set_before_any_file_is_loaded() {
    let program = r#":- ensure_loaded(here(b)), second, print("a").
        show(Flags) :- forall(member(F, Flags), (current_prolog_flag(F, V), print(-V)))."#;
    let words = "-p here=. -D double_quotes=codes -Ddepth=3 -Dfast -Dno-loud --table-space=2m \
                 --program_space 3g -g show([depth,fast,loud,table_space,program_space]) -t halt a.pl";
    let ended = run(program, &words.split_whitespace().collect::<Vec<_>>());
    assert_eq!(ended.result(), (0, "[97]- 3-true-false- 2097152- 3221225472"), "{}", ended.errors);
    assert_eq!(run("", &["-Ddouble_quotes=soup"]).complains("double_quotes").status, 2);
    assert_eq!(run("", &["-p", "here"]).complains("such as library=lib").status, 2);
}

#[test]
fn a_library_whose_name_is_a_number_needs_no_quotes() {
    let goal = "ensure_loaded(library(2048)), start(_)";
    assert_eq!(run("", &["-g", goal, "-t", "halt"]).result(), (0, ""));
}

#[test]
fn halt_goals_run_however_the_program_ends() {
    let program = ":- at_halt(write(c)). :- at_halt(throw(up)). :- at_halt(write(d)).";
    for (end, status) in [("halt(3)", 3), ("fail", 1), ("true", 0)] {
        let goal = format!("at_halt(write(b)), at_halt(write(a)), {end}");
        let ended = run(program, &["-g", &goal, "-t", "halt", "a.pl"]);
        assert_eq!(ended.complains("`up`").result(), (status, "abcd"));
    }
}

#[test]
fn quiet_keeps_back_only_information() {
    let goal = "forall(member(K, [informational,warning]), print_message(K, format(hello, [])))";
    assert_eq!(run("", &["-g", goal, "-t", "halt"]).errors, "% hello\nwarning: hello\n");
    assert_eq!(run("", &["-q", "-g", goal, "-t", "halt"]).errors, "warning: hello\n");
}

#[test]
fn an_option_before_a_command_is_explained_unless_a_file_has_that_name() {
    let misplaced = run("main.", &["--stack-limit", "64m", "run", "a.pl"]);
    assert_eq!(misplaced.complains("options go after the command").status, 2);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("test.pl"), ":- write(loaded).").unwrap();
    let loaded = super::run_in(folder.path(), &["-t", "halt", "test"], "");
    assert_eq!(loaded.result(), (0, "loaded"));
}

#[test]
fn run_starts_main_once() {
    for start in ["", ":- initialization(main).", ":- initialization(main, main).", ":- main."] {
        let program = format!("{SHOW}main :- show.\n{start}");
        assert_eq!(run(&program, &["run", "a.pl", "x", "-v"]).result(), (0, "[x,'-v']"), "{start}");
        let failing = run(&format!("main :- write(a), fail.\n{start}"), &["run", "a.pl"]);
        assert_eq!(failing.result(), (1, "a"), "{start}");
        assert_eq!(run(&format!("{BROKEN}{start}"), &["run", "a.pl"]).result(), (2, ""), "{start}");
    }
}
