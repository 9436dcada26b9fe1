//! `result = operation(left, right)`. This chooses between `i64` and exact arithmetic, and calls
//! the filtering for the operation. Bitwise operations wait until their arguments are fixed.

use super::arithmetic::Equation;
use super::{Propagator, Status, Watcher, power};
use crate::agenda::Cost;
use crate::bound::Bound;
use crate::operation::Operation;
use crate::stop::Stop;
use crate::store::{ANY, Conflict, FIXED, Outcome, Store, Value, Var};

/// Products of values within this are small.
const MODEST: i64 = 1 << 29;

#[derive(Clone)]
pub(crate) struct Function {
    operation: Operation,
    left: Var,
    right: Var,
    result: Var,
    scratch: Vec<(i64, i64)>,
}

impl Function {
    pub fn new(operation: Operation, left: Var, right: Var, result: Var) -> Self {
        let right = if operation.is_unary() { left } else { right };
        Function { operation, left, right, result, scratch: Vec::new() }
    }

    /// The result, if the arguments are fixed; None within that if it is undefined.
    fn evaluate(&self, store: &mut Store) -> Outcome<Option<Option<knave_number::IBig>>> {
        let (Some(left), Some(right)) =
            (store.exact_value(self.left), store.exact_value(self.right))
        else {
            return Ok(None);
        };
        match self.operation.apply(&left, &right) {
            Ok(result) => Ok(Some(Some(result))),
            Err(Stop::TooLarge) if !store.is_narrow(self.result) => {
                store.too_large = true;
                Err(Conflict)
            }
            Err(Stop::TooLarge) => Err(Conflict),
            Err(_) => Ok(Some(None)),
        }
    }
}

fn narrow<T: Value>(operation: Operation, mut equation: Equation<T>) -> Outcome {
    let Equation { x, y, z, .. } = equation;
    if operation.divides() {
        equation.store.remove(y, 0)?;
    }
    match operation {
        Operation::Times => equation.times(),
        Operation::ExactQuotient => Equation { x: z, z: x, ..equation }.times(),
        Operation::Quotient => equation.quotient(false),
        Operation::FloorQuotient => equation.quotient(true),
        Operation::Remainder | Operation::Modulo if y == z => Err(Conflict),
        Operation::Remainder => equation.remainder(),
        Operation::Modulo => equation.modulo(),
        Operation::Minimum => equation.extreme(false),
        Operation::Maximum => equation.extreme(true),
        Operation::Absolute => equation.absolute(),
        Operation::Power => power::narrow(equation.store, x, y, z),
        Operation::MostSignificantBit | Operation::LeastSignificantBit => {
            equation.store.raise_min(x, 1)
        }
        Operation::PopulationCount => equation.store.raise_min(x, 0),
        Operation::ShiftRight => power::shift(equation.store, x, y, z),
        Operation::BitAnd | Operation::BitOr | Operation::BitXor | Operation::BitNot => Ok(()),
    }
}

impl Propagator for Function {
    fn cost(&self) -> Cost {
        Cost::Constant
    }

    fn watch(&self, on: Watcher) {
        on(self.left, ANY);
        if self.right != self.left {
            on(self.right, ANY);
        }
        on(self.result, ANY);
    }

    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        let (x, y, z) = (self.left, self.right, self.result);
        if store.is_fixed(x) && store.is_fixed(y) {
            let result = self.evaluate(store)?.flatten().ok_or(Conflict)?;
            return store.fix_exactly(z, result).map(|()| Status::Entailed);
        }
        let is_modest = |var: Var| -MODEST <= store.min(var) && store.max(var) <= MODEST;
        let result_fits = is_modest(z) || self.operation == Operation::Times && store.is_narrow(z);
        if self.operation == Operation::Power && store.value(y) == Some(2) && is_modest(x) {
            power::square(store, x, z)?;
        } else if is_modest(x) && is_modest(y) && result_fits {
            narrow::<i64>(self.operation, Equation { store, x, y, z, ranges: &mut self.scratch })?;
        } else {
            narrow::<Bound>(self.operation, Equation { store, x, y, z, ranges: &mut Vec::new() })?;
        }
        // These leave exactly the arguments that give a fixed result.
        let inverted = match self.operation {
            Operation::Absolute => true,
            Operation::Quotient | Operation::FloorQuotient => store.is_fixed(y),
            Operation::Power => store.value(y) == Some(2),
            Operation::Times => store.value(x) == Some(0) || store.value(y) == Some(0),
            _ => false,
        };
        let entailed = inverted && store.changed.is_empty() && store.is_fixed(z);
        Ok(if entailed { Status::Entailed } else { Status::Unsettled })
    }
}

/// A function inside a reified constraint, where having no value makes that constraint false.
#[derive(Clone)]
pub(crate) struct PartialFunction {
    pub function: Function,
    pub defined: Var,
}

impl PartialFunction {
    /// Whether the function has a value, if the domains decide that.
    fn decision(&self, store: &mut Store) -> Outcome<Option<bool>> {
        let Function { operation, left, right, .. } = self.function;
        let always = match operation {
            Operation::ExactQuotient => false,
            _ if operation.divides() => !store.contains(right, 0),
            Operation::Power => store.min(right) >= 0,
            _ => operation.is_total() || store.min(left) > 0,
        };
        if always {
            Ok(Some(true))
        } else if operation.divides() && store.value(right) == Some(0) {
            Ok(Some(false))
        } else {
            Ok(self.function.evaluate(store)?.map(|result| result.is_some()))
        }
    }
}

impl Propagator for PartialFunction {
    fn cost(&self) -> Cost {
        Cost::Constant
    }

    fn watch(&self, on: Watcher) {
        self.function.watch(on);
        on(self.defined, FIXED);
    }

    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        let mut decision = None;
        if store.value(self.defined) != Some(1) {
            decision = self.decision(store)?;
            decision.map_or(Ok(()), |defined| store.fix(self.defined, defined.into()))?;
        }
        match store.value(self.defined) {
            Some(1) => self.function.propagate(store),
            Some(_) => {
                store.fix(self.function.result, 0)?;
                Ok(if decision.is_some() { Status::Entailed } else { Status::Unsettled })
            }
            None => Ok(Status::Stable),
        }
    }
}
