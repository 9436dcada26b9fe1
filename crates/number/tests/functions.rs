//! Each case reads `function operands => result`.

use std::cmp::Ordering;

use knave_number::{Context, Error, FUNCTIONS, Function, Number, RBig};

fn parse(text: &str) -> Number {
    match text {
        "inf" | "-inf" | "nan" => Number::Float(text.parse().unwrap()),
        _ if text.contains('.') => Number::Float(text.parse().unwrap()),
        _ => text.replace('r', "/").parse::<RBig>().unwrap().into(),
    }
}

fn evaluate(context: &mut Context, call: &str) -> Result<Number, Error> {
    let words: Vec<&str> = call.split_whitespace().collect();
    let operand = |index: usize| parse(words[index]);
    match Function::named(words[0], words.len() - 1).expect(call) {
        Function::Constant(function) => function(context),
        Function::Unary(function) => function(context, operand(1)),
        Function::Binary(function) => function(context, operand(1), operand(2)),
        Function::Ternary(function) => function(context, operand(1), operand(2), operand(3)),
    }
}

fn check_in(mut context: Context, cases: &str) {
    for case in cases.split([';', '\n']).filter(|case| !case.trim().is_empty()) {
        let (call, expected) = case.split_once(" => ").expect(case);
        let actual = match evaluate(&mut context, call) {
            Ok(value) => value.to_string(),
            Err(Error::Type(name, culprit) | Error::Domain(name, culprit)) => {
                format!("{name}({culprit})")
            }
            Err(Error::Evaluation(reason)) => reason.to_owned(),
            Err(Error::Resource) => "resource".to_owned(),
        };
        assert_eq!(actual, expected, "{call}");
    }
}

fn check(cases: &str) {
    check_in(Context::default(), cases);
}

#[test]
fn floats_are_written_with_the_fewest_digits() {
    check(
        "+ 100000000000000.0 => 100000000000000.0; + 1.0e15 => 1.0e+15; + 1.5e300 => 1.5e+300
         + 1234567890123456.0 => 1.234567890123456e+15; + 1234567890123456.5 => 1234567890123456.5
         + 0.0001 => 0.0001; + 0.00001234 => 1.234e-5; + 5.0e-324 => 5.0e-324; + -12.25 => -12.25
         + 617283945061728.25 => 617283945061728.2; + 0.1 0.2 => 0.30000000000000004
         + 0.0 => 0.0; + -0.0 => -0.0; inf => 1.0Inf; - inf => -1.0Inf; nan => 1.5NaN",
    );
}

#[test]
fn integers_grow_and_shrink_across_the_machine_word() {
    check(
        "+ 9223372036854775807 1 => 9223372036854775808; * 4294967296 4294967296 => 18446744073709551616
         - -9223372036854775808 => 9223372036854775808; abs -9223372036854775808 => 9223372036854775808
         / -9223372036854775808 -1 => 9223372036854775808; mod -9223372036854775808 -1 => 0
         gcd -9223372036854775808 0 => 9223372036854775808; truncate 1.0e20 => 100000000000000000000",
    );
    assert_eq!(
        evaluate(&mut Context::default(), "- 9223372036854775808 1"),
        Ok(Number::Int(i64::MAX))
    );
}

#[test]
fn division() {
    check(
        "/ 4 2 => 2; / 7 2 => 3.5; / 1r2 3 => 1r6; rdiv 2 4 => 1r2; rdiv 1.0 2 => rational(1.0)
         // -7 2 => -3; div -7 2 => -4; rem -7 2 => -1; mod -7 2 => 1; mod 7 -2 => -1
         / 1 0 => zero_divisor; / 1 0.0 => zero_divisor; / 0.0 0 => undefined; mod 1 0 => zero_divisor
         mod 2.0 1 => integer(2.0); gcd 0 0 => 0; gcd -4 6 => 2; lcm -2 3 => 6; lcm 0 3 => 0",
    );
    let mut exact = Context::default();
    exact.prefer_rationals = true;
    check_in(exact, "/ 7 2 => 7r2; ** 2 -2 => 1r4; / 7.0 2 => 3.5");
}

#[test]
fn powers() {
    check(
        "** 2 10 => 1024; ^ 2 -1 => 0.5; ^ -1 -3 => -1; ^ 0 -1 => zero_divisor; ^ 0 0 => 1
         ** 2.0 0 => 1; ** 1 2.0 => 1; ** 2 2.0 => 4.0; ** -8 0.5 => undefined; ** 1r2 -2 => 4
         ** -8 1r3 => -2; ** 8 -1r3 => 1r2; ** 1r4 1r2 => 1r2; ** 2 1r2 => 1.4142135623730951
         ** 10 40 => 10000000000000000000000000000000000000000
         powm 2 100 1000007 => 698635; powm 2 0 1 => 0; powm 2 3 0 => not_less_than_one(0)",
    );
}

#[test]
fn bits() {
    check(
        "<< 1 63 => 9223372036854775808; << 4 -1 => 2; >> -1 100 => -1; \\ 5 => -6
         /\\ -2 18446744073709551615 => 18446744073709551614; popcount 18446744073709551615 => 64
         msb 1000 => 9; msb 18446744073709551616 => 64; lsb 12 => 2; msb 0 => not_less_than_one(0)
         getbit 5 2 => 1; getbit 18446744073709551616 64 => 1; getbit 1 -1 => not_less_than_zero(-1)",
    );
}

#[test]
fn rounding_and_signs() {
    check(
        "round 2.5 => 3; round -5r2 => -3; floor -0.5 => -1; ceiling 1r3 => 1; truncate inf => 1.0Inf
         float_integer_part -2.5 => -2.0; float_fractional_part -7r2 => -1r2; denominator 3 => 1
         rational 0.1 => 3602879701896397r36028797018963968; rationalize -0.1 => -1r10
         rational inf => rational_overflow; sign -2.5 => -1.0; sign -1r2 => -1; copysign 2 -0.0 => -2
         max 1 1.0 => 1.0; min 1 1.0 => 1.0; max 0 -0.0 => 0; min 0.0 -0.0 => -0.0; max nan 1 => 1",
    );
}

#[test]
fn float_errors() {
    check(
        "* 1.0e308 10 => float_overflow; + inf 1 => float_overflow; - inf inf => undefined
         sqrt -1 => undefined; log 0 => float_overflow; acos 2 => undefined; acosh 0 => undefined
         atan inf => float_overflow; atan2 0 0 => 0.0; / 5.0e-324 2 => 0.0",
    );
}

#[test]
fn huge_results_are_refused() {
    check(
        "** 2 1000000000000 => resource; ** 1r2 1000000000000 => resource
         ** 3 100000000000000000000 => resource; << 1 100000000000000000000 => resource
         ** -1 100000000000000000000 => 1; << 0 100000000000000000000 => 0",
    );
    let mut tight = Context::default();
    tight.max_bytes = 12;
    check_in(tight, "* 18446744073709551616 18446744073709551616 => resource");
}

#[test]
fn the_two_orders() {
    let ascending =
        "nan -inf -18446744073709551616 -1 -0.0 0.0 0 1r3 1.0 1 9223372036854775808 inf";
    let numbers: Vec<Number> = ascending.split(' ').map(parse).collect();
    for (left_place, left) in numbers.iter().enumerate() {
        for (right_place, right) in numbers.iter().enumerate() {
            assert_eq!(left.standard_order(right), left_place.cmp(&right_place), "{left} {right}");
        }
    }
    assert_eq!(parse("1").compare(&parse("1.0")), Some(Ordering::Equal));
    assert_eq!(parse("0.0").compare(&parse("-0.0")), Some(Ordering::Equal));
    assert_eq!(parse("nan").compare(&parse("nan")), None);
}

#[test]
fn a_seed_fixes_the_draws_and_they_cover_the_range() {
    let draws = |seed, call| {
        let mut context = Context::default();
        context.seed(seed);
        (0..200).map(|_| evaluate(&mut context, call).unwrap().to_f64()).collect::<Vec<_>>()
    };
    assert_eq!(draws(1, "random 1000"), draws(1, "random 1000"));
    assert_ne!(draws(1, "random 1000"), draws(2, "random 1000"));
    for (call, limit) in
        [("random 4", 4.0), ("random_float", 1.0), ("random 30000000000000000000", 3e19)]
    {
        let mut quarters: Vec<i64> =
            draws(3, call).iter().map(|draw| (draw / limit * 4.0).floor() as i64).collect();
        quarters.sort();
        quarters.dedup();
        assert_eq!(quarters, [0, 1, 2, 3], "{call}");
    }
    check("random 0 => not_less_than_one(0); random 1.0 => 0; random 1.5 => integer(1.5)");
}

#[test]
fn no_function_is_listed_twice() {
    let mut keys: Vec<_> =
        FUNCTIONS.iter().map(|(name, function)| (name, function.arity())).collect();
    keys.sort();
    keys.dedup();
    assert_eq!(keys.len(), FUNCTIONS.len());
}
