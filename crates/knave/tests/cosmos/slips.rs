//! What is said of likely mistakes.

use crate::{here, run_in, run_program};

#[track_caller]
fn check(program: &str, status: i32, words: &[&str]) {
    let ran = run_program(program);
    assert!(ran.status == status && words.iter().all(|it| ran.errors.contains(it)), "{ran:?}");
}

#[test]
fn an_operand_that_nothing_else_mentions_gets_a_warning() {
    check("total=3\nprint(totl+1)", 0, &["warning: `totl`", "main.co:2:7", "mean `total`?"]);
    check("limit=3\nwhile(0<limt) false", 1, &["warning: `limt`", "mean `limit`?"]);
    check("rel f(x) x=-y", 0, &["warning: `y`", "`_y`"]);
    assert_eq!(run_program("x=y+1\ny=1\n6=_half*2\nprint(x)").output(), "2\n");
}

#[test]
fn a_total_that_an_outer_loop_drops_gets_a_warning() {
    let nested = |rest| format!("init s=0\nfor(a in [1,2])\n\tfor(b in [1,2]) next s+=b\n{rest}");
    check(&nested("s=0"), 0, &["warning: the outer loop drops", "main.co:3:23", "`next s=s`"]);
    check("init s=0\nsome(a in [1]) some(b in [1]) next s+=b", 0, &["the outer loop drops"]);
    assert_eq!(run_program(&nested("\tnext s=s\nprint(s)")).output(), "6\n");
    assert_eq!(run_program(&nested("\tprint(s)")).output(), "3\n3\n");
    let counted = "for(a in [1]) for(init i=0; i<1; next i+=1) print(i)";
    assert_eq!(run_program(counted).output(), "0\n");
}

#[test]
fn the_prompt_says_when_a_definition_replaces_another() {
    let ran = run_in(&here(""), &["cosmos"], "rel f(x) x=1\nrel f(x) x=2\nf(y)\n");
    assert_eq!(ran.output, "| true\n| true\n| y = 2\n");
    assert_eq!(ran.errors.matches("warning: this replaces the earlier `f`").count(), 1);
}

#[test]
fn only_a_table_has_fields() {
    check("l=[1]\nprint(l.size)", 2, &["`.size` needs a table, but follows the list [1]"]);
    check("list=[1]\nlist.push(list, 2, _)", 2, &["`.push` needs a table", "main.co:2:1"]);
    check("s='a'\nprint(s.length)", 2, &["the string 'a'"]);
    check("print(math.range(1,2).first)", 2, &["the range"]);
}

#[test]
fn a_value_outside_the_solver_is_blamed_on_its_own_line() {
    for rest in ["print(x)", "if(x=1) print(1)"] {
        check(&format!("pl::in(x, math.range(0,9))\nx=2.5\n\n{rest}"), 2, &["main.co:2:1"]);
    }
}
