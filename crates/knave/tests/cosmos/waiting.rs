//! Goals that are still waiting when the program prints, commits or ends.

use crate::run_program;

#[test]
fn nothing_is_reached_past_goals_that_cannot_all_hold() {
    for lines in [
        "x+y=1\nx+y=2",
        "x>5\nx<3",
        "x+1=y\ny+1=x",
        "x+1=y\nx+2=y",
        "x>5\nnot x>4",
        "x>=1\nx<=1\nx!=1",
        "x<y\ny<z\nx*2=z*2",
        "x+0.1=y\ny+0.2=z\nx+0.4=z",
    ] {
        let ran = run_program(&format!("{lines}\nprint('reached')"));
        assert_eq!((ran.status, &*ran.output, &*ran.errors), (1, "", "false\n"), "{lines}");
    }
    assert_eq!(run_program("x>5\nx<3\npl::writeln(1)").output, "");
    let pigeons =
        "l=[_a,_b,_c]\npl::ins(l, math.range(1,2))\npl::all_different(l)\nprint('posted')";
    let ran = run_program(pigeons);
    assert_eq!((ran.status, &*ran.output), (1, ""));
}

#[test]
fn goals_that_can_hold_are_let_be() {
    for lines in ["x>5\nx<6", "x*3=y\ny+x=1", "x*y=12\nx>2\ny>2"] {
        assert_eq!(run_program(&format!("{lines}\nprint('so')")).output(), "so\n", "{lines}");
    }
    // No fractions do this, but floats do.
    assert_eq!(run_program("y=x+0.1\nz=y+0.2\nz>x+0.3\nprint('so')\nx=0").output(), "so\n");
    // No numbers do these, but texts do.
    assert_eq!(run_program("x+1+1=x+11\nprint('so')").output(), "so\n");
    assert_eq!(run_program("x+y=z\ny+x=w\nz!=w\nprint('so')").output, "so\n");
}

#[test]
fn a_condition_is_false_if_what_it_leaves_waiting_cannot_hold() {
    let never = "rel never() x>5 and x<3\n";
    let branches = "\n    print('then')\nelse\n    print('else')";
    for condition in [
        "x>5\nif(x<3)",
        "x>5\nchoose(x<3)",
        "x<y\nchoose(x=y)",
        "pl::ins([a,b,c], math.range(1,3))\npl::ins([d], math.range(1,4))\npl::all_different([a,b,c,d])\nchoose(d=1)",
        "if(never())",
        "soft_if(never())",
    ] {
        let program = format!("{never}{condition}{branches}");
        assert_eq!(run_program(&program).output(), "else\n", "{condition}");
    }
    for goal in
        ["not never()", "unsafeNot never()", "bool b(x) never() or x=1\nb(y)\nassert(#[y]=1)"]
    {
        assert_eq!(run_program(&format!("{never}{goal}\nprint('so')")).output(), "so\n", "{goal}");
    }
}

#[test]
fn a_program_says_so_if_it_ends_with_goals_that_cannot_be_settled() {
    for program in ["x*x= -1", "rel big(x) x>5\nbig(y)\nnot big(y)\nprint('perhaps')"] {
        let ran = run_program(program);
        assert!(ran.status == 2 && ran.errors.contains("cannot tell"), "{program}: {ran:?}");
    }
}
