//! Evaluating arithmetic expressions.
//!
//! The commonest functions are [`Operator`]s, which have instructions. They are tried on small
//! integers, then on floats and 64-bit integers, and only then as general [`Number`]s.

use crate::Machine;
use crate::error::{Error, Outcome, Part, Result};
use crate::term::{Cell, Functor, View, tag};
use knave_number::{Context, FUNCTIONS, Function, Number};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::cmp::Ordering;

#[derive(Default)]
pub struct Arithmetic {
    pub context: Context,
    /// Both are filled on first use.
    functions: FxHashMap<Functor, (Function, Option<Operator>)>,
    operators: Vec<(Functor, Function)>,
}

/// A set of the ways in which two things can compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orders(pub u8);

impl Orders {
    pub const LESS: Orders = Orders(1);
    pub const EQUAL: Orders = Orders(2);
    pub const AT_MOST: Orders = Orders(3);
    pub const GREATER: Orders = Orders(4);
    pub const UNEQUAL: Orders = Orders(5);
    pub const AT_LEAST: Orders = Orders(6);

    #[inline(always)]
    pub fn contain(self, order: Ordering) -> bool {
        self.0 >> (order as i8 + 1) & 1 == 1
    }

    /// One comparison, where `self` is a constant.
    #[inline(always)]
    pub fn hold_between(self, left: i64, right: i64) -> bool {
        match self {
            Orders::LESS => left < right,
            Orders::EQUAL => left == right,
            Orders::AT_MOST => left <= right,
            Orders::GREATER => left > right,
            Orders::UNEQUAL => left != right,
            _ => left >= right,
        }
    }

    /// The same condition with its sides exchanged.
    pub fn mirrored(self) -> Orders {
        Orders(self.0 & 2 | self.0 >> 2 | (self.0 & 1) << 2)
    }
}

macro_rules! operators {
    ($($operator:ident $name:literal),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Operator { $($operator),* }

        impl Operator {
            pub const ALL: &[Operator] = &[$(Operator::$operator),*];
            const NAMES: &[&str] = &[$($name),*];
        }
    };
}

operators! {
    Add "+", Subtract "-", Multiply "*", Divide "/", Quotient "//", Modulo "mod", Minimum "min",
    Maximum "max", And "/\\", Or "\\/", Xor "xor", ShiftLeft "<<", ShiftRight ">>"
}

impl Operator {
    pub fn commutes(self) -> bool {
        matches!(self, Self::Add | Self::Multiply | Self::And | Self::Or | Self::Xor)
    }

    /// The result for two small integers, if it is small and needs no special care.
    #[inline(always)]
    pub fn small(self, left: Cell, right: Cell) -> Option<Cell> {
        // Both are eight times their value.
        let (left, right) = (left.0 as i64, right.0 as i64);
        let shift = || (right as u64 <= 8 * 60).then_some(right >> 3);
        let result = match self {
            Self::Add => left.checked_add(right)?,
            Self::Subtract => left.checked_sub(right)?,
            Self::Multiply => left.checked_mul(right >> 3)?,
            Self::Divide if right > 0 && left % right == 0 => (left / right) << 3,
            Self::Quotient if right > 0 => (left / right) << 3,
            Self::Modulo if right > 0 => left.rem_euclid(right),
            Self::Minimum => left.min(right),
            Self::Maximum => left.max(right),
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::ShiftLeft => left.checked_mul(1 << shift()?)?,
            Self::ShiftRight => left >> shift()? & !7,
            _ => return None,
        };
        Some(Cell(result as u64))
    }

    /// The result for integers of up to 64 bits and a sign, if it needs no special care.
    #[inline(always)]
    fn wide(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Add => Some(left + right),
            Self::Subtract => Some(left - right),
            Self::Multiply => left.checked_mul(right),
            Self::And => Some(left & right),
            Self::Or => Some(left | right),
            Self::Xor => Some(left ^ right),
            Self::ShiftLeft if (0..64).contains(&right) => Some(left << right),
            Self::ShiftRight if (0..128).contains(&right) => Some(left >> right),
            Self::Quotient if left >= 0 && right > 0 => Some((left as u64 / right as u64).into()),
            Self::Modulo if left >= 0 && right > 0 => Some((left as u64 % right as u64).into()),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn takes_floats(self) -> bool {
        matches!(self, Self::Add | Self::Subtract | Self::Multiply | Self::Divide)
    }

    /// The result where an operand is a float, if it needs no special care.
    #[inline(always)]
    pub fn float(self, left: Cell, right: Cell) -> Option<f64> {
        let (left, right) = floats(left, right)?;
        let result = match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            _ => return None,
        };
        result.is_finite().then_some(result)
    }
}

/// Two floats, or a float and an integer that a float holds exactly. Both are dereferenced.
#[inline(always)]
pub fn floats(left: Cell, right: Cell) -> Option<(f64, f64)> {
    #[inline(always)]
    fn float(cell: Cell) -> Option<f64> {
        if cell.has_tag(tag::INT) {
            let value = cell.0 as i64 >> 3;
            return (value.unsigned_abs() < 1 << 53).then_some(value as f64);
        }
        cell.float_here()
    }
    if left.has_tag(tag::BOX) && right.has_tag(tag::BOX) {
        return Some((left.float_here()?, right.float_here()?));
    }
    if (left.0 | right.0) & 7 != tag::BOX {
        return None;
    }
    Some((float(left)?, float(right)?))
}

enum Task {
    Evaluate(Cell),
    Apply(Functor, Function),
}

impl Machine {
    /// The function of this name and arity, and its operator if it has one.
    #[inline]
    pub(crate) fn function(&mut self, functor: Functor) -> Option<(Function, Option<Operator>)> {
        self.learn_functions();
        self.arithmetic.functions.get(&functor).copied()
    }

    #[inline]
    fn learn_functions(&mut self) {
        if self.arithmetic.operators.is_empty() {
            self.fill_function_tables();
        }
    }

    #[cold]
    fn fill_function_tables(&mut self) {
        for &(name, function) in FUNCTIONS {
            let functor = Functor::new(self.atom(name), function.arity());
            self.arithmetic.functions.insert(functor, (function, None));
        }
        for (&operator, name) in Operator::ALL.iter().zip(Operator::NAMES) {
            let functor = Functor::new(self.atom(name), 2);
            let entry =
                self.arithmetic.functions.get_mut(&functor).expect("operators are functions");
            entry.1 = Some(operator);
            self.arithmetic.operators.push((functor, entry.0));
        }
    }

    /// An operator's result for any two dereferenced expressions.
    #[inline(always)]
    pub(crate) fn calculate(
        &mut self,
        operator: Operator,
        left: Cell,
        right: Cell,
    ) -> Result<Cell> {
        if let Some((one, other)) = left.as_wide().zip(right.as_wide())
            && let Some(result) = operator.wide(one, other)
            && let Ok(magnitude) = u64::try_from(result.unsigned_abs())
        {
            return Ok(self.heap.wide_integer(result < 0, magnitude));
        }
        self.calculate_generally(operator, left, right)
    }

    fn calculate_generally(&mut self, operator: Operator, left: Cell, right: Cell) -> Result<Cell> {
        self.learn_functions();
        let (functor, function) = self.arithmetic.operators[operator as usize];
        let result = self.apply(function, functor, [left, right, right])?;
        Ok(self.heap.number(&result))
    }

    /// A function's value for as many of the expressions as it takes.
    #[inline(always)]
    pub(crate) fn apply(
        &mut self,
        function: Function,
        functor: Functor,
        arguments: [Cell; 3],
    ) -> Result<Number> {
        let [first, second, third] = arguments;
        let result = match function {
            Function::Constant(function) => function(&mut self.arithmetic.context),
            Function::Unary(function) => {
                let first = self.evaluate(first)?;
                function(&mut self.arithmetic.context, first)
            }
            Function::Binary(function) => {
                let (first, second) = (self.evaluate(first)?, self.evaluate(second)?);
                function(&mut self.arithmetic.context, first, second)
            }
            Function::Ternary(function) => {
                let values = (self.evaluate(first)?, self.evaluate(second)?, self.evaluate(third)?);
                function(&mut self.arithmetic.context, values.0, values.1, values.2)
            }
        };
        result.map_err(|error| self.with_context(error.into(), Some(functor)))
    }

    pub(crate) fn compare_values(&mut self, orders: Orders, left: Cell, right: Cell) -> Outcome {
        let order = if let Some((one, other)) = floats(left, right) {
            one.partial_cmp(&other)
        } else if let Some((one, other)) = left.as_wide().zip(right.as_wide()) {
            Some(one.cmp(&other))
        } else {
            self.evaluate(left)?.compare(&self.evaluate(right)?)
        };
        Ok(order.map_or(orders == Orders::UNEQUAL, |order| orders.contain(order)))
    }

    #[inline]
    pub(crate) fn evaluate(&mut self, expression: Cell) -> Result<Number> {
        if let Some(number) = expression.as_number() {
            return Ok(number);
        }
        if let Some(value) = self.evaluate_small(expression, 16) {
            return Ok(Number::Int(value.0 as i64 >> 3));
        }
        self.evaluate_generally(expression)
    }

    /// The value of a shallow expression that stays within operators on small integers.
    fn evaluate_small(&self, expression: Cell, depth: usize) -> Option<Cell> {
        let expression = expression.deref();
        if expression.has_tag(tag::INT) {
            return Some(expression);
        }
        let compound = expression.as_compound().filter(|_| depth > 0)?;
        let operator = self.arithmetic.functions.get(&compound.functor)?.1?;
        let left = self.evaluate_small(compound.argument(0), depth - 1)?;
        operator.small(left, self.evaluate_small(compound.argument(1), depth - 1)?)
    }

    fn evaluate_generally(&mut self, whole: Cell) -> Result<Number> {
        let mut tasks: SmallVec<[Task; 16]> = smallvec::smallvec![Task::Evaluate(whole)];
        let mut values: SmallVec<[Number; 8]> = SmallVec::new();
        let mut steps = 0usize;
        while let Some(task) = tasks.pop() {
            steps += 1;
            if steps.is_multiple_of(1 << 20) {
                self.poll()?;
            }
            let value = match task {
                Task::Evaluate(_) if tasks.len() > self.heap.used() => {
                    return Err(Error::wrong_type("expression", whole).because("cyclic term"));
                }
                Task::Evaluate(expression) => match self.leaf_value(expression)? {
                    Some(value) => value,
                    None => {
                        let (functor, arguments) = expression.as_callable().expect("not a leaf");
                        let Some((function, _)) = self.function(functor) else {
                            return Err(self.not_evaluable(Error::wrong_type("evaluable", functor)));
                        };
                        tasks.push(Task::Apply(functor, function));
                        tasks.extend(
                            arguments.iter().rev().map(|&argument| Task::Evaluate(argument)),
                        );
                        continue;
                    }
                },
                Task::Apply(functor, function) => {
                    let mut arguments = values.drain(values.len() - functor.arity()..);
                    let mut next = || arguments.next().expect("the arguments were evaluated");
                    let context = &mut self.arithmetic.context;
                    let result = match function {
                        Function::Constant(function) => function(context),
                        Function::Unary(function) => function(context, next()),
                        Function::Binary(function) => function(context, next(), next()),
                        Function::Ternary(function) => function(context, next(), next(), next()),
                    };
                    result.map_err(|error| self.with_context(error.into(), Some(functor)))?
                }
            };
            values.push(value);
        }
        Ok(values.pop().expect("an expression has a value"))
    }

    /// The value of anything but a function's term. A single character stands for its code.
    fn leaf_value(&mut self, expression: Cell) -> Result<Option<Number>> {
        let code = |text: &str| {
            let mut characters = text.chars();
            characters
                .next()
                .filter(|_| characters.next().is_none())
                .map(|it| Number::Int(it as i64))
        };
        let error = match (expression.view(), expression.as_cons()) {
            (View::Var, _) => Error::instantiation(),
            (View::String(text), _) => match code(text) {
                None => Error::wrong_type("character", expression),
                code => return Ok(code),
            },
            (_, Some((_, tail))) if !tail.is_nil() => {
                Error::wrong_type("[]", Part::Term(expression))
                    .because("\"x\" must hold one character")
            }
            (_, Some((head, _))) => {
                match head.as_atom().map_or(head.as_number(), |it| code(self.text(it))) {
                    None => Error::expected("character", head),
                    code => return Ok(code),
                }
            }
            _ => return Ok(expression.as_number()),
        };
        Err(self.not_evaluable(error))
    }

    fn not_evaluable(&mut self, error: Error) -> Error {
        let is = Functor::new(self.atom("is"), 2);
        self.with_context(error, Some(is))
    }
}
