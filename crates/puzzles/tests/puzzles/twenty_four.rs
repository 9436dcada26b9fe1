use crate::{engine, savings, seeded};
use knave_puzzles::twenty_four::{Expression, Options, Reader, Round, load};
use proptest::prelude::*;
use std::cell::RefCell;

type Fraction = (i64, i64);

fn combined(operator: char, (a, b): Fraction, (c, d): Fraction) -> Option<Fraction> {
    match operator {
        '+' => Some((a * d + c * b, b * d)),
        '-' => Some((a * d - c * b, b * d)),
        '*' => Some((a * c, b * d)),
        _ => (c != 0).then_some((a * d, b * c)),
    }
}

/// Every value of every step, by brute force, each with whether it used all the numbers.
fn reachable(hand: &[Fraction], is_countdown: bool, found: &mut Vec<(Fraction, bool)>) {
    found.extend(hand.iter().map(|&value| (value, hand.len() == 1)));
    for (i, j) in
        (0..hand.len()).flat_map(|i| (0..hand.len()).map(move |j| (i, j))).filter(|(i, j)| i != j)
    {
        for (top, bottom) in "+-*/".chars().filter_map(|it| combined(it, hand[i], hand[j])) {
            if !is_countdown || top > 0 && top % bottom == 0 {
                let rest = (0..hand.len()).filter(|&at| at != i && at != j).map(|at| hand[at]);
                reachable(&rest.chain([(top, bottom)]).collect::<Vec<_>>(), is_countdown, found);
            }
        }
    }
}

fn evaluated(expression: &Expression, is_countdown: bool, used: &mut Vec<i64>) -> Fraction {
    let (top, bottom) = match expression {
        Expression::Number(number) => {
            used.push(*number);
            (*number, 1)
        }
        Expression::Operation(operator, sides) => {
            let [left, right] = [0, 1].map(|at| evaluated(&sides[at], is_countdown, used));
            combined(*operator, left, right).unwrap()
        }
    };
    assert!(!is_countdown || top > 0 && top % bottom == 0, "{expression}");
    (top, bottom)
}

#[test]
fn agrees_with_brute_force() {
    let engine = RefCell::new(engine(load));
    let rounds = (prop::collection::vec(-2..14_i64, 1..5), -3..40_i64, any::<bool>());
    proptest!(seeded(250), |((mut numbers, target, wants_countdown) in rounds)| {
        let is_countdown = wants_countdown && numbers.iter().chain([&target]).all(|&it| it > 0);
        let mut values = Vec::new();
        reachable(&numbers.iter().map(|&it| (it, 1)).collect::<Vec<_>>(), is_countdown, &mut values);
        let distance = match is_countdown {
            true => values.iter().map(|((top, bottom), _)| (top / bottom).abs_diff(target)).min(),
            false => values.iter().any(|&((top, bottom), all)| all && top == target * bottom).then_some(0),
        };
        numbers.sort();
        let round = Round { numbers, target, is_countdown };
        let solutions = round.solutions(&mut engine.borrow_mut(), usize::MAX).unwrap();
        prop_assert_eq!(solutions.first().map(|it| it.value.abs_diff(target)), distance);
        for solution in solutions {
            let mut used = Vec::new();
            let (top, bottom) = evaluated(&solution.expression, is_countdown, &mut used);
            prop_assert_eq!(top, solution.value * bottom);
            used.sort();
            let mut unused = round.numbers.iter();
            prop_assert!(used.iter().all(|number| unused.any(|it| it == number)));
            prop_assert!(is_countdown || used == round.numbers);
        }
    });
}

#[test]
fn reorderings_count_once_and_brackets_are_few() {
    let mut engine = engine(load);
    let mut all = |text| {
        let solutions = Round::parse(text, Options::default()).unwrap().solutions(&mut engine, 99);
        solutions.unwrap().iter().map(|it| it.expression.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(all("A 2 3 4"), ["4*3*2/1", "4*3*2*1", "(4+2)*(3+1)", "(3+2+1)*4"]);
    assert_eq!(all("100 30 7 = 77"), ["100+7-30"]);
    assert_eq!(all("5 -3 = 8"), ["5-(-3)"]);
}

fn read(bytes: &[u8]) -> Vec<String> {
    let shown = |round: Round| format!("{:?} {}", round.numbers, round.target);
    Reader::new(bytes, Options::default())
        .map(|it| it.map_or_else(|bad| bad.to_string(), shown))
        .collect()
}

#[test]
fn rounds_are_read_from_lists_and_tables() {
    for text in [
        "AH,JS,8d,K♣",
        "id,a,b,c,d\n7,1,11,8,13",
        "id,n1,n2,n3,n4,solvable,goal\n7,1,11,8,13,0,24",
        "first,second,third,fourth\n1,11,8,13",
        "Rank,Puzzles,Solved\n7,1 11 8 13,99%",
        "Hands, easy ones\nnumbers\n1,11,8,13",
        "# a hand\nA j 8 K\n",
        "My hands;;;\ncard1;card2;card3;card4\n;;;\n\"A\";11;8.0;K",
        "id\tcards\ttarget\n7\t1 11 8 13\t24",
        "{\"numbers\": [1, 11, 8, 13]}",
    ] {
        savings(text)
            .iter()
            .for_each(|bytes| assert_eq!(read(bytes), ["[1, 11, 8, 13] 24"], "{text}"));
    }
    assert_eq!(read(b"a,b,c,d\n3,,8,8"), ["line 2: column 2 is empty"]);
    assert_eq!(
        read(b"1 2 x\n1 2 = 3\n1 2 3 4 5 6 7"),
        [
            "line 1: `x` is not A, J, Q, K or a whole number of at most 12 digits",
            "[1, 2] 3",
            "line 3: there are 7 numbers, but a round has 1 to 6",
        ]
    );
}

#[test]
fn no_card_is_lost_or_invented() {
    for (text, starts) in [
        ("a,b,c,d\n3,3,8,8,5", &["line 2: the line has 5 fields, but the header has 4"][..]),
        ("cards,target\n3,3,8,8,24", &["line 2: the line has 5 fields"]),
        ("id,left,right\n7,3,8", &["line 1: it is unclear which", "line 2: it is unclear which"]),
        ("x,y,z,t\n3,3,8,8", &["line 1: it is unclear which", "line 2: it is unclear which"]),
        ("Hello, my, friends\n3,3,8,8", &["line 1: it is unclear which", "[3, 3, 8, 8]"]),
        ("1 2 3 x\ncards\n3 3 8 8", &["line 1: `x` is not", "[3, 3, 8, 8]"]),
        ("[[1,2,3],[3,8,8]]", &["line 1: `[[1,2,3],[3,8,8]]` has several lists"]),
        ("25 4 1,000\n25 4 1,500", &["line 1: `1,000` could be", "line 2: `1,500` could be"]),
        ("25,50,100", &["[25, 50, 100]"]),
    ] {
        let found = read(text.as_bytes());
        assert_eq!(found.len(), starts.len(), "{found:?}");
        assert!(found.iter().zip(starts).all(|(it, start)| it.starts_with(start)), "{found:?}");
    }
}

#[test]
fn a_typed_answer_is_judged_exactly() {
    let (engine, round) = (&mut engine(load), Round::parse("3 3 8 Q", Options::default()).unwrap());
    for (answer, remark) in [
        (" q × (8 − 3-3) ", "that is right"),
        ("12-8/3/3", "no, that makes 100/9"),
        ("3*8", "use each number once: that leaves out 3"),
        ("8+8+3+3", "use each number once: there is no 8 left to use"),
        ("q+q", "use each number once: there is no 12 left to use"),
        ("24", "use each number once: there is no 24 left to use"),
        ("8+12/(3-3)", "that divides by zero"),
        ("3*8 + (3-q", "cannot read `+ (3-q` as arithmetic"),
        ("3 3", "cannot read `3` as arithmetic"),
    ] {
        assert_eq!(round.judge(engine, answer).unwrap().to_string(), remark, "{answer}");
    }
}

#[test]
fn an_answer_is_read_as_it_is_written_on_paper() {
    let (engine, round) = (&mut engine(load), Round::parse("1 2 3 4", Options::default()).unwrap());
    let unclear = "a/b(c) can mean (a/b)*c or a/(b*c): add brackets or a sign to say which";
    for (answer, remark) in [
        ("4(1+2+3)", "that is right"),
        ("(1+2+3) 4", "that is right"),
        ("(1+3)(2+4)", "that is right"),
        ("2(3)4/1", "that is right"),
        ("4 × [(1+2)+3]", "that is right"),
        ("{1+2+3}·4", "that is right"),
        ("24=1·2⋅3·4", "that is right"),
        (" 24 = 4(1+2+3)", "that is right"),
        ("4(1+2+3) = 24 ", "that is right"),
        ("(4/1)(2·3)", "that is right"),
        ("1+2(3+4)", "no, that makes 15"),
        ("4/1(2·3)", unclear),
        ("4/(1)(2·3)", unclear),
        ("4*(1+2+3]", "cannot read `*(1+2+3]` as arithmetic"),
        ("4(1+2+3) = 25", "cannot read `= 25` as arithmetic"),
        ("1 2 3 4", "cannot read `2 3 4` as arithmetic"),
    ] {
        assert_eq!(round.judge(engine, answer).unwrap().to_string(), remark, "{answer}");
    }
}

#[test]
fn every_hand_that_is_dealt_can_be_made() {
    let engine = &mut engine(load);
    for seed in 0..20 {
        let round = Round::deal(engine, seed).unwrap().unwrap();
        let answer = round.solutions(engine, 1).unwrap()[0].expression.to_string();
        assert_eq!(round.judge(engine, &answer).unwrap().to_string(), "that is right", "{answer}");
    }
}

#[test]
fn a_repeated_key_in_json_is_refused() {
    let text = r#"{"target": 10, "target": 24, "numbers": [1, 2, 3, 4]}"#;
    let refusal = Round::parse(text, Options::default()).unwrap_err().to_string();
    assert_eq!(refusal, "bad JSON at column 23: the object already has the key `target`; keep one");
}
