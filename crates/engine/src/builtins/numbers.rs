//! Relations on numbers that are predicates rather than functions, and the random generator.

use crate::machine::prelude::*;
use knave_number::{FUNCTIONS, Function, IBig, Number, Sign};
use std::num::FpCategory;

impl Argument for IBig {
    fn decode(_: &mut Machine, term: Cell) -> Result<IBig> {
        let integer = term.as_number().and_then(|number| number.into_integer().ok());
        integer.ok_or_else(|| Error::expected("integer", term))
    }
}

pub(super) fn unify_number(m: &mut Machine, term: Cell, number: impl Into<Number>) -> Outcome {
    let number = m.heap.number(&number.into());
    m.unify(term, number)
}

/// succ(?Before, ?After) is semidet.
///
/// After is Before + 1, and neither is negative.
///
///     ?- succ(Before, 4).
///        Before = 3.
#[builtin]
fn succ(m: &mut Machine, before: Cell, after: Cell) -> Outcome {
    match (before.as_small(), after.as_small()) {
        (Some(value @ 0..Cell::MAX_SMALL), _) if after.is_var() => {
            m.unify(after, Cell::small(value + 1))
        }
        (_, Some(value @ 1..)) if before.is_var() => m.unify(before, Cell::small(value - 1)),
        _ => match (natural(m, before)?, natural(m, after)?) {
            (Some(before), _) => unify_number(m, after, before + IBig::ONE),
            (_, Some(after)) => Ok(!after.is_zero() && unify_number(m, before, after - IBig::ONE)?),
            _ => Err(Error::instantiation()),
        },
    }
}

fn natural(m: &mut Machine, term: Cell) -> Result<Option<IBig>> {
    match VarOr::<IBig>::decode(m, term)?.value {
        Some(value) if value.sign() == Sign::Negative => {
            Err(Error::domain("not_less_than_zero", term))
        }
        value => Ok(value),
    }
}

/// plus(?Left, ?Right, ?Sum) is semidet.
///
/// Sum is Left + Right. Any two of these integers give the third.
///
///     ?- plus(2, Right, 5).
///        Right = 3.
#[builtin]
fn plus(m: &mut Machine, left: Cell, right: Cell, sum: Cell) -> Outcome {
    if let (Some(left), Some(right), true) = (left.as_small(), right.as_small(), sum.is_var()) {
        return unify_number(m, sum, Number::Int(left + right));
    }
    let mut integer = |term| VarOr::<IBig>::decode(m, term).map(|it| it.value);
    match (integer(left)?, integer(right)?, integer(sum)?) {
        (Some(left), Some(right), _) => unify_number(m, sum, left + right),
        (Some(left), _, Some(sum)) => unify_number(m, right, sum - left),
        (_, Some(right), Some(sum)) => unify_number(m, left, sum - right),
        _ => Err(Error::instantiation()),
    }
}

/// divmod(+Dividend, +Divisor, -Quotient, -Modulus) is det.
///
/// Quotient is Dividend div Divisor, and Modulus is Dividend mod Divisor.
///
///     ?- divmod(-7, 2, Quotient, Modulus).
///        Quotient = -4, Modulus = 1.
#[builtin]
fn divmod(
    m: &mut Machine,
    dividend: IBig,
    divisor: IBig,
    quotient: Cell,
    modulus: Cell,
) -> Outcome {
    let results = Number::from(dividend).floored_division(divisor.into())?;
    Ok(unify_number(m, quotient, results.0)? && unify_number(m, modulus, results.1)?)
}

/// nth_integer_root_and_remainder(+N, +Integer, -Root, -Remainder) is det.
///
/// Root ** N + Remainder is Integer, with Root as far from zero as it can be without passing it.
///
///     ?- nth_integer_root_and_remainder(2, 27, Root, Remainder).
///        Root = 5, Remainder = 2.
#[builtin]
fn nth_integer_root_and_remainder(
    m: &mut Machine,
    degree: IBig,
    value: IBig,
    root: Cell,
    remainder: Cell,
) -> Outcome {
    let results = Number::from(value).root_and_remainder(degree.into())?;
    Ok(unify_number(m, root, results.0)? && unify_number(m, remainder, results.1)?)
}

/// rational(@Term, -Numerator, -Denominator) is semidet.
///
/// Term is an integer or a rational, and these are its parts in lowest terms.
#[builtin]
fn rational(m: &mut Machine, term: Cell, numerator: Cell, denominator: Cell) -> Outcome {
    let Some(Ok(value)) = term.as_number().map(Number::into_rational) else { return Ok(false) };
    let parts = value.into_parts();
    Ok(unify_number(m, numerator, parts.0)? && unify_number(m, denominator, IBig::from(parts.1))?)
}

/// current_arithmetic_function(?Head) is nondet.
///
/// is/2 can evaluate terms like Head.
///
///     ?- current_arithmetic_function(sin(_)).
///        true.
#[builtin(control)]
fn current_arithmetic_function(m: &mut Machine, head: Qualified) -> Outcome {
    let head_of = |(name, function): &(&str, Function)| {
        let arguments: Vec<Cell> = (0..function.arity()).map(|_| m.heap.variable()).collect();
        m.term(name, &arguments)
    };
    let heads: Vec<Cell> = FUNCTIONS.iter().map(head_of).collect();
    m.unify_any(head.term, &heads)
}

fn float(term: Cell) -> Result<f64> {
    term.as_float().ok_or_else(|| Error::expected("float", term))
}

/// float_class(+Float, -Class) is det.
///
/// Class is `zero`, `subnormal`, `normal`, `infinite` or `nan`.
#[builtin]
fn float_class(m: &mut Machine, value: Cell, class: Cell) -> Outcome {
    let name = m.atom(match float(value)?.classify() {
        FpCategory::Zero => "zero",
        FpCategory::Subnormal => "subnormal",
        FpCategory::Normal => "normal",
        FpCategory::Infinite => "infinite",
        FpCategory::Nan => "nan",
    });
    m.unify(class, name)
}

/// float_parts(+Float, -Mantissa, -Base, -Exponent) is det.
///
/// Float is Mantissa * Base ** Exponent, where Base is 2 and Mantissa's size is from 0.5 up to 1.
#[builtin]
fn float_parts(
    m: &mut Machine,
    value: Cell,
    mantissa: Cell,
    base: Cell,
    exponent: Cell,
) -> Outcome {
    let parts = libm::frexp(float(value)?);
    Ok(unify_number(m, mantissa, Number::Float(parts.0))?
        && m.unify(base, Cell::small(2))?
        && m.unify(exponent, Cell::small(parts.1.into()))?)
}

/// bounded_number(?Low, ?High, +Number) is semidet.
///
/// Low < Number < High. Unbound limits become Number's neighbours: integers for an integer, and
/// otherwise floats.
#[builtin]
fn bounded_number(
    m: &mut Machine,
    low: VarOr<Number>,
    high: VarOr<Number>,
    number: Number,
) -> Outcome {
    let is_less = |left: &Number, right| left.compare(right).is_some_and(|order| order.is_lt());
    let (below, above) = match (low.value, high.value, number.clone().into_integer()) {
        (Some(low), Some(high), _) => return Ok(is_less(&low, &number) && is_less(&number, &high)),
        (None, None, Ok(value)) => ((&value - IBig::ONE).into(), (value + IBig::ONE).into()),
        (None, None, _) if !number.to_f64().is_finite() => return Ok(false),
        (None, None, _) => {
            (Number::Float(number.to_f64().next_down()), Number::Float(number.to_f64().next_up()))
        }
        _ => return Err(Error::instantiation()),
    };
    Ok(unify_number(m, low.term, below)? && unify_number(m, high.term, above)?)
}

/// set_random(+Option) is det.
///
/// Restarts the random generator, from `seed(Number)`, from `seed(random)`, or from a
/// `state(State)` that random_property/1 gave. The numbers drawn are the same on every platform,
/// but are not SWI-Prolog's.
///
///     ?- set_random(seed(7)), _X is random(1000), set_random(seed(7)), _X is random(1000).
///        true.
#[builtin]
fn set_random(m: &mut Machine, option: Cell) -> Outcome {
    let setting = option.as_compound().filter(|it| it.arity() == 1);
    let setting = setting.ok_or_else(|| Error::expected("random_option", option))?;
    let (value, context) = (setting.argument(0), &mut m.arithmetic);
    match (m.atoms.text(setting.name()), value.as_number()) {
        ("seed", None) if value.as_atom().is_some_and(|it| m.atoms.text(it) == "random") => {
            context.forget_seed()
        }
        ("seed" | "state", Some(Number::Int(seed))) => context.seed(seed as u64),
        ("seed", Some(other)) => context.seed(other.to_f64().to_bits()),
        ("seed", _) => return Err(Error::expected("seed", value)),
        ("state", _) => return Err(Error::expected("state", value)),
        _ => return Err(Error::domain("random_option", option)),
    }
    Ok(true)
}

/// random_property(?Property) is semidet.
///
/// Property is `state(State)`, with which set_random/1 repeats the draws that follow.
#[builtin]
fn random_property(m: &mut Machine, property: Cell) -> Outcome {
    let state = m.heap.integer(m.arithmetic.checkpoint() as i64);
    let state = m.term("state", &[state]);
    m.unify(property, state)
}
