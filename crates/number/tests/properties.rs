//! Laws of big integers and floats, checked on seeded random values.

use knave_number::{Context, Function, IBig, Number, Sign, UBig};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn apply(name: &str, left: &IBig, right: &IBig) -> IBig {
    let Some(Function::Binary(function)) = Function::named(name, 2) else { panic!("{name}") };
    let result = function(&mut Context::default(), left.clone().into(), right.clone().into());
    let result = result.unwrap();
    let value = result.clone().into_integer().unwrap();
    assert_eq!(result, Number::from(value.clone()), "not in canonical form");
    value
}

/// Words of all zeros and all ones are where carries and quotient estimates go wrong.
fn integer() -> impl Strategy<Value = IBig> {
    let word = || prop_oneof![Just(0), Just(1), Just(u64::MAX), Just(1 << 63), any::<u64>()];
    let words = prop_oneof![
        6 => prop::collection::vec(word(), 0..5),
        1 => prop::collection::vec(word(), 5..200),
    ];
    (any::<bool>(), words).prop_map(|(negative, words)| {
        let bytes: Vec<u8> = words.into_iter().flat_map(u64::to_le_bytes).collect();
        IBig::from_parts(Sign::from(negative), UBig::from_le_bytes(&bytes))
    })
}

fn divisor() -> impl Strategy<Value = IBig> {
    integer().prop_filter("zero", |value| !value.is_zero())
}

fn magnitude(value: &IBig) -> UBig {
    value.clone().into_parts().1
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn division_leaves_a_small_remainder_of_the_right_sign(a in integer(), b in divisor()) {
        for (divide, leave, sign) in [("//", "rem", a.sign()), ("div", "mod", b.sign())] {
            let (quotient, remainder) = (apply(divide, &a, &b), apply(leave, &a, &b));
            prop_assert_eq!(quotient * &b + &remainder, a.clone());
            prop_assert!(magnitude(&remainder) < magnitude(&b));
            prop_assert!(remainder.is_zero() || remainder.sign() == sign);
        }
    }

    #[test]
    fn division_undoes_multiplication(a in integer(), b in divisor()) {
        prop_assert_eq!(apply("/", &apply("*", &a, &b), &b), a);
    }

    #[test]
    fn shifts_multiply_and_divide_by_powers_of_two(
        a in integer(),
        places in prop_oneof![0..300_usize, (0..6_usize).prop_map(|words| words * 64)],
    ) {
        let scale = (0..places).fold(IBig::ONE, |scale, _| &scale + &scale);
        let (product, quotient) = (&a * &scale, apply("div", &a, &scale));
        let places = IBig::from(places);
        prop_assert_eq!(apply("<<", &a, &places), product.clone());
        prop_assert_eq!(apply(">>", &a, &-&places), product);
        prop_assert_eq!(apply(">>", &a, &places), quotient.clone());
        prop_assert_eq!(apply("<<", &a, &-places), quotient);
    }

    #[test]
    fn bitwise_functions_agree_with_addition(a in integer(), b in integer()) {
        let (and, or) = (apply("/\\", &a, &b), apply("\\/", &a, &b));
        prop_assert_eq!(&and + &or, apply("+", &a, &b));
        prop_assert_eq!(or - and, apply("xor", &a, &b));
    }

    #[test]
    fn the_greatest_common_divisor_is_euclids(a in integer(), b in integer()) {
        let (mut larger, mut smaller) = (magnitude(&a), magnitude(&b));
        while !smaller.is_zero() {
            (larger, smaller) = (smaller.clone(), larger % smaller);
        }
        prop_assert_eq!(apply("gcd", &a, &b), IBig::from(larger));
    }

    #[test]
    fn a_root_is_the_largest_that_fits(a in integer(), degree in 1..9_usize) {
        let a = IBig::from(magnitude(&a));
        let found = Number::from(a.clone()).root_and_remainder(Number::Int(degree as i64)).unwrap();
        let root = found.0.into_integer().unwrap();
        prop_assert_eq!(Number::from(&a - root.pow(degree)), found.1);
        prop_assert!(root.pow(degree) <= a && a < (root + IBig::ONE).pow(degree));
    }

    #[test]
    fn an_integer_rounds_to_the_nearest_float(a in integer()) {
        prop_assert_eq!(Number::from(a.clone()).to_f64(), a.to_string().parse::<f64>().unwrap());
    }

    #[test]
    fn a_written_float_reads_back(
        value in prop_oneof![any::<f64>(), -1e17..1e17, -1e-3..1e-3],
    ) {
        let text = Number::Float(value).to_string();
        prop_assert!(text.contains('.'));
        prop_assert_eq!(text.parse::<f64>().unwrap().to_bits(), value.to_bits());
    }
}
