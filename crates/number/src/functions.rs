//! The table of evaluable functions. A new function is one line here.

use std::f64::consts::{E, PI};

use crate::context::Context;
use crate::number::{Error, Number};
use crate::{basic, bits, context, division, float, power, rounding};
use Function::{Binary, Constant, Ternary, Unary};
use Number::{Float, Int};

/// An evaluable function, by the number of its operands.
#[derive(Clone, Copy, Debug)]
pub enum Function {
    Constant(fn(&mut Context) -> Result<Number, Error>),
    Unary(fn(&mut Context, Number) -> Result<Number, Error>),
    Binary(fn(&mut Context, Number, Number) -> Result<Number, Error>),
    Ternary(fn(&mut Context, Number, Number, Number) -> Result<Number, Error>),
}

impl Function {
    pub fn arity(&self) -> usize {
        match self {
            Constant(_) => 0,
            Unary(_) => 1,
            Binary(_) => 2,
            Ternary(_) => 3,
        }
    }

    /// Searches [`FUNCTIONS`] from the start: look a function up once, and keep it.
    pub fn named(name: &str, arity: usize) -> Option<Function> {
        FUNCTIONS.iter().find(|row| row.0 == name && row.1.arity() == arity).map(|row| row.1)
    }
}

/// Every function that `is/2` knows. A name may occur with more than one arity.
pub static FUNCTIONS: &[(&str, Function)] = &[
    ("+", Binary(basic::add)),
    ("-", Binary(basic::subtract)),
    ("*", Binary(basic::multiply)),
    ("/", Binary(basic::divide)),
    ("rdiv", Binary(basic::rational_divide)),
    ("-", Unary(basic::negate)),
    ("+", Unary(|_, x| Ok(x))),
    ("eval", Unary(|_, x| Ok(x))),
    ("abs", Unary(basic::absolute)),
    ("sign", Unary(basic::sign)),
    ("copysign", Binary(basic::copy_sign)),
    ("max", Binary(basic::maximum)),
    ("min", Binary(basic::minimum)),
    ("plus", Binary(basic::add)),
    ("succ", Unary(|context, x| basic::add(context, x.into_integer()?.into(), Int(1)))),
    // Integer division
    ("//", Binary(division::truncated_quotient)),
    ("rem", Binary(division::remainder)),
    ("div", Binary(division::floored_quotient)),
    ("mod", Binary(division::modulo)),
    ("gcd", Binary(division::greatest_common_divisor)),
    ("lcm", Binary(division::least_common_multiple)),
    // Bits
    ("/\\", Binary(bits::and)),
    ("\\/", Binary(bits::or)),
    ("xor", Binary(bits::xor)),
    ("\\", Unary(bits::complement)),
    ("<<", Binary(bits::shift_left)),
    (">>", Binary(bits::shift_right)),
    ("msb", Unary(bits::most_significant)),
    ("lsb", Unary(bits::least_significant)),
    ("popcount", Unary(bits::count_ones)),
    ("getbit", Binary(bits::get_bit)),
    // Powers
    ("**", Binary(power::power)),
    ("^", Binary(power::power)),
    ("powm", Ternary(power::modular)),
    // Rounding and parts
    ("integer", Unary(rounding::round)),
    ("round", Unary(rounding::round)),
    ("floor", Unary(rounding::floor)),
    ("ceiling", Unary(rounding::ceiling)),
    ("ceil", Unary(rounding::ceiling)),
    ("truncate", Unary(rounding::truncate)),
    ("trunc", Unary(rounding::truncate)),
    ("float_integer_part", Unary(rounding::integer_part)),
    ("float_fractional_part", Unary(rounding::fractional_part)),
    ("rational", Unary(rounding::rational)),
    ("rationalize", Unary(rounding::rationalize)),
    ("numerator", Unary(rounding::numerator)),
    ("denominator", Unary(rounding::denominator)),
    // Floats
    ("float", Unary(|_, x| float::unary(x, |x| x))),
    ("sqrt", Unary(|_, x| float::unary(x, f64::sqrt))),
    ("exp", Unary(|_, x| float::unary(x, f64::exp))),
    ("log", Unary(|_, x| float::unary(x, f64::ln))),
    ("log", Binary(|_, base, x| float::binary(base, x, |base, x| x.log(base)))),
    ("log2", Unary(|_, x| float::unary(x, f64::log2))),
    ("log10", Unary(|_, x| float::unary(x, f64::log10))),
    ("sin", Unary(|_, x| float::unary(x, f64::sin))),
    ("cos", Unary(|_, x| float::unary(x, f64::cos))),
    ("tan", Unary(|_, x| float::unary(x, f64::tan))),
    ("cot", Unary(|_, x| float::unary(x, |x| x.tan().recip()))),
    ("asin", Unary(|_, x| float::unary(x, f64::asin))),
    ("acos", Unary(|_, x| float::unary(x, f64::acos))),
    ("atan", Unary(|_, x| float::unary(x, f64::atan))),
    ("acot", Unary(|_, x| float::unary(x, |x| x.recip().atan()))),
    ("atan", Binary(|_, y, x| float::binary(y, x, f64::atan2))),
    ("atan2", Binary(|_, y, x| float::binary(y, x, f64::atan2))),
    ("sinh", Unary(|_, x| float::unary(x, f64::sinh))),
    ("cosh", Unary(|_, x| float::unary(x, f64::cosh))),
    ("tanh", Unary(|_, x| float::unary(x, f64::tanh))),
    ("asinh", Unary(|_, x| float::unary(x, libm::asinh))),
    ("acosh", Unary(|_, x| float::unary(x, |x| if x < 1.0 { f64::NAN } else { libm::acosh(x) }))),
    ("atanh", Unary(|_, x| float::unary(x, libm::atanh))),
    ("acoth", Unary(|_, x| float::unary(x, |x| libm::atanh(x.recip())))),
    ("erf", Unary(|_, x| float::unary(x, libm::erf))),
    ("erfc", Unary(|_, x| float::unary(x, libm::erfc))),
    ("lgamma", Unary(|_, x| float::unary(x, libm::lgamma))),
    ("nexttoward", Binary(|_, x, target| float::binary(x, target, libm::nextafter))),
    // Constants
    ("pi", Constant(|_| Ok(Float(PI)))),
    ("e", Constant(|_| Ok(Float(E)))),
    ("inf", Constant(|_| Ok(Float(f64::INFINITY)))),
    ("infinite", Constant(|_| Ok(Float(f64::INFINITY)))),
    ("nan", Constant(|_| Ok(Float(f64::NAN)))),
    ("epsilon", Constant(|_| Ok(Float(f64::EPSILON)))),
    ("max_tagged_integer", Constant(|_| Ok(Int((1 << 60) - 1)))),
    ("min_tagged_integer", Constant(|_| Ok(Int(-(1 << 60))))),
    ("max_integer", Constant(|_| Ok(Int(i64::MAX)))),
    ("min_integer", Constant(|_| Ok(Int(i64::MIN)))),
    // Chance and time
    ("random", Unary(context::random)),
    ("random", Constant(context::random_float)),
    ("random_float", Constant(context::random_float)),
    ("cputime", Constant(context::cputime)),
    ("realtime", Constant(context::realtime)),
];

/// What `/` is under the flag `iso`.
pub const ISO_DIVISION: Function = Binary(basic::divide_to_float);
