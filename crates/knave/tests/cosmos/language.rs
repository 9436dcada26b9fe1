//! What programs mean.

use crate::{here, run, run_in, run_program};
use snapbox::{Data, assert_data_eq};
use std::fs::read_to_string;
use std::path::PathBuf;

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let all = here(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = all.filter(|it| it.extension().is_some_and(|it| it == extension)).collect();
    assert!(!files.is_empty());
    files
}

#[test]
fn each_case_gives_its_output_and_status() {
    for case in files("cases", "co") {
        let beside = |extension| read_to_string(case.with_extension(extension)).unwrap_or_default();
        let ran = run_in(&here(""), &["run", case.to_str().unwrap()], &beside("in"));
        let status = beside("status").trim().parse().unwrap_or(0);
        assert_eq!((ran.status, ran.output), (status, beside("out")), "{case:?}: {}", ran.errors);
    }
}

/// Lines that start with `>` or `.` are typed at the prompt, and the others are its replies.
#[track_caller]
fn check_dialogue<'a>(lines: impl Iterator<Item = &'a str>, flags: &[&str]) {
    let (mut typed, mut replies) = (String::new(), String::new());
    for line in lines.filter(|line| !line.starts_with("//")) {
        match line.strip_prefix(['>', '.']) {
            Some(entry) => typed += &format!("{}\n", entry.strip_prefix(' ').unwrap_or(entry)),
            None => replies += &format!("{line}\n"),
        }
    }
    assert!(!replies.is_empty());
    let output = run_in(&here(""), &[&["cosmos"], flags].concat(), &typed).output();
    assert_data_eq!(output, Data::text(replies).raw());
}

#[test]
fn the_prompt_gives_these_replies() {
    for dialogue in files("dialogues", "txt") {
        let text = read_to_string(dialogue).unwrap();
        check_dialogue(text.lines(), &[]);
        check_dialogue(text.lines(), &["--no-optimise"]);
    }
}

#[test]
fn the_manual_is_right() {
    let manual = read_to_string(here("../../../../docs/cosmos.md")).unwrap();
    let blocks = |fence| manual.split("```").filter_map(move |block| block.strip_prefix(fence));
    check_dialogue(blocks("cosmos prompt\n").flat_map(str::lines), &[]);
    assert!(blocks("cosmos\n").count() > 0);
    for program in blocks("cosmos\n") {
        let printed = program.lines().filter_map(|line| line.split_once("// prints "));
        let expected: String = printed.map(|(_, text)| format!("{text}\n")).collect();
        assert_eq!(run_program(program).output(), expected);
    }
}

#[test]
fn errors_show_the_cosmos_line() {
    let mut shown = String::new();
    for program in read_to_string(here("errors.txt")).unwrap().split("===\n") {
        let ran = run_program(program);
        assert_eq!(ran.status, 2, "{program}");
        shown += &ran.errors;
    }
    assert_data_eq!(shown, Data::read_from(&here("errors.out"), None).raw());
}

#[test]
fn the_way_that_a_file_is_saved_does_not_matter() {
    let program =
        "t={\n\trel f(x)\n\t\tx='a\\\nb' or\n\t\t\tx=2\n}\n\n\t\nif(1<2) // so\n\tprint(t.f())";
    let (spaces, mixed) = (program.replace('\t', "  "), program.replace("\t\t", "\t    "));
    let ends = ["\r\n", "\r"].map(|end| program.replace('\n', end));
    let marks = ["\u{feff}", "#!/usr/bin/env knave\n"].map(|mark| format!("{mark}{program}\n"));
    for text in [program.to_owned(), spaces, mixed].iter().chain(&ends).chain(&marks) {
        assert_eq!(run_program(text).output(), "a\nb\n", "{text:?}");
    }
}

/// Each would need several times the 4 MB that it is given, if a pass kept anything.
#[test]
fn loops_and_last_calls_run_in_constant_memory() {
    let program = "
function count(n, total)
    if(n=0) print(total) else count(n-1, total+1)
rel evens(limit, out)
    init n=0
    for(i in math.range(1, limit))
        if(i%2=0 and i>0) next n+=1
    out=n
count(300000, 0)
print(evens(300000))
init t={0, 0}
while(t[0]<300000)
    if(t[1]='never') false
    next t=table.set(t, 0, t[0]+1)
print(t)";
    assert_eq!(run_program(program).output(), "300000\n150000\n{0: 300000, 1: 0}\n");
}

#[test]
fn a_condition_with_or_leaves_no_needless_choice() {
    let program = "
init n=0
for(i in math.range(1, 20000))
    if(i%4=1 or i%4=2) next n+=1
print(n)
pl::prolog_current_choice(before)
if(n=10000 or n=0) true
pl::prolog_current_choice(after)
before=after
if(n>0 or 1/(n-n)>0) print('lazy')
print(logic.listOf(x, rel(y) (if(n>0 or n>1) y=1), [x]))";
    assert_eq!(run_program(program).output(), "10000\nlazy\n[1, 1]\n");
}

#[test]
fn a_module_is_found_beside_the_file_that_requires_it() {
    let files = [
        (
            "main.co",
            "a=require('lib/a')\nrel value(x) x=0\nprint([value(), a.value(), a.util.value()])",
        ),
        ("lib/a.co", "require('util', util)\nrel value(x) x=1\nexport({value=value, util=util})"),
        ("lib/util.co", "two=[2]\nrel value(x) x=two[0]\nexport({value=value})"),
        ("util.co", "throw('the wrong one')"),
    ];
    assert_eq!(run(&files, &["run", "main.co"]).output(), "[0, 1, 2]\n");
    let broken = run(&[("main.co", "require('a', _)"), ("a.co", "\nx=")], &["run", "main.co"]);
    assert_eq!(broken.status, 2);
    assert!(["a.co:2", "main.co:1"].iter().all(|it| broken.errors.contains(it)), "{broken:?}");
}

#[test]
fn files_are_written_and_read() {
    let program = "
io.writeToFile('f', 'é\\r\\n')
io.appendToFile('f', 2)
io.open('f', 'append', out) and io.fwrite(out, [3]) and io.close(out)
f=io.open('f', 'read')
print([io.fileReadLine(f), io.fileReadChar(f), io.fileReadLine(f), io.fileReadLine(f)])
io.exists('f') and not io.exists('g') and print(#io.readFile('f'))
logic.halt()
false";
    assert_eq!(run_program(program).output(), "['é', '2', '[3]', '']\n7\n");
}

#[test]
fn a_line_that_carries_on_belongs_to_the_outer_header() {
    for (program, printed) in [
        ("if(1=2) if(1=1) print('a')\nelse print('b')", "b\n"),
        ("if(1=2) for(x in [1]) if(x=1)\n\tprint('a')\nelseif(true) print('b')", "b\n"),
        ("if(1=1) if(1=2) print('a') else print('b')\nelse print('c')", "b\n"),
        ("if(1=2) print('a')\nelse if(1=3) print('b')\nelse print('c')", "c\n"),
        ("if(1=1)\n\tif(1=2) print('a')\n\telse print('b')", "b\n"),
        ("if(1=1) t={\n\trel f(x) if(1=2) x=1\n\telse x=2\n}\nprint(t.f())", "2\n"),
        ("rel f(x) case x=1\ncase print('a')\ncase print('b')", "a\n"),
    ] {
        assert_eq!(run_program(program).output(), printed, "{program}");
    }
}

#[test]
fn negation_waits_only_for_variables_that_are_mentioned_outside_it() {
    for (goal, printed) in [
        ("not pair(1, b)", "no\n"),
        ("not pair(b, b)", "yes\n"),
        ("not (pair(1, b) and b>1)", "no\n"),
        ("not (not pair(1, b) and b=3)", "no\n"),
        ("not pair(1, b) and b=3", "yes\n"),
        ("not pair(a, b) and a=1", "no\n"),
        ("for(a in [1]) not pair(a, b)", "no\n"),
        ("if(pair(1, b)) false", "no\n"),
        ("if(not pair(1, b)) true else false", "no\n"),
    ] {
        let program = format!("rel pair(1, 2) true\nchoose({goal}) print('yes') else print('no')");
        assert_eq!(run_program(&program).output(), printed, "{goal}");
    }
}

#[test]
fn negation_can_wait_for_very_many_variables() {
    let program = "rel starts([1|_]) true\nlist.size(l, 100000)\nnot starts(l)\n\
                   (for(x in l) x=1;) or for(x in l) x=2\nprint(l[0])";
    assert_eq!(run(&[("a.co", program)], &["run", "a.co"]).output(), "2\n");
}

#[test]
fn a_long_file_keeps_all_its_names() {
    let lines: String = (1..=350).map(|n| format!("x{n}=x{}+1 or false\n", n - 1)).collect();
    let program = format!("init x0=0\n{lines}while(x0<5) next x0+=1");
    let ran = run(&[("a.co", &program)], &["query", "a.co", "l=[x0, x99, x100, x201, x350]"]);
    assert_eq!(ran.output(), "| l = [5, 99, 100, 201, 350]\n");
}

/// The compiler and the run-time must change a table's form at the same length.
#[test]
fn a_written_table_equals_one_that_is_built() {
    let check = |length: usize| {
        let (items, last) = ("7,".repeat(length), length - 1);
        format!(
            "init t={{}}\nfor(k in math.range(0,{last})) next t=table.set(t,k,7)\nt={{{items}}}\n"
        )
    };
    let program: String = (1..=140).map(check).collect();
    assert_eq!(run(&[("a.co", &program)], &["run", "a.co"]).output(), "");
}
