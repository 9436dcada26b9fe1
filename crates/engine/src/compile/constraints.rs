//! A fast path for `#=` and the other comparisons of library(clpfd). The code tests whether the
//! variables hold integers, and if so uses plain arithmetic and not the solver.

use super::form::{Branch, Expression, Goal, Guard, Pattern, Test};
use crate::arithmetic::{Operator, Orders};
use crate::term::{Atoms, Cell, class, tag};

/// Plain arithmetic where that means the same as the constraint, and otherwise `post`.
pub fn with_integer_case(
    atoms: &Atoms,
    orders: Orders,
    left: Expression,
    right: Expression,
    post: Goal,
) -> Goal {
    let mut branches = Vec::new();
    if orders == Orders::EQUAL {
        for (result, expression) in [(&left, &right), (&right, &left)] {
            let mut tests = Vec::new();
            if let Expression::Term(result @ Pattern::Variable(_)) = result
                && is_defined(atoms, expression, &mut tests)
            {
                tests.push(Goal::Test(Test::InClass(class::VAR | class::INTEGER, result.clone())));
                let body = Goal::Is(result.clone(), expression.clone());
                branches.push(Branch { guard: Guard::First(Goal::All(tests)), body });
            }
        }
    }
    let mut tests = Vec::new();
    if branches.is_empty()
        && is_defined(atoms, &left, &mut tests)
        && is_defined(atoms, &right, &mut tests)
    {
        let body = Goal::Test(Test::Numerically(orders, left, right));
        branches.push(Branch { guard: Guard::First(Goal::All(tests)), body });
    }
    branches.push(Branch { guard: Guard::None, body: post });
    Goal::Choice(branches)
}

/// Whether the expression has an integer value whenever the tests that this adds hold.
fn is_defined(atoms: &Atoms, expression: &Expression, tests: &mut Vec<Goal>) -> bool {
    let (operands, divides) = match expression {
        Expression::Term(Pattern::Constant(constant)) => return constant.has_tag(tag::INT),
        Expression::Term(variable @ Pattern::Variable(_)) => {
            tests.push(Goal::Test(Test::InClass(class::INTEGER, variable.clone())));
            return true;
        }
        Expression::Term(_) => return false,
        Expression::Operate(Operator::Divide | Operator::ShiftLeft | Operator::ShiftRight, _) => {
            return false;
        }
        Expression::Operate(operator, operands) => {
            (&operands[..], matches!(operator, Operator::Quotient | Operator::Modulo))
        }
        Expression::Apply(_, functor, operands) => match atoms.text(functor.name()) {
            "-" | "abs" => (&operands[..], false),
            "div" | "rem" => (&operands[..], true),
            _ => return false,
        },
    };
    if !operands.iter().all(|operand| is_defined(atoms, operand, tests)) {
        return false;
    }
    let is_nonzero = |divisor: &Expression| matches!(divisor, Expression::Term(Pattern::Constant(it)) if it.0 != 0);
    if divides && !is_nonzero(&operands[1]) {
        let zero = Expression::Term(Pattern::Constant(Cell::small(0)));
        tests.push(Goal::Test(Test::Numerically(Orders::UNEQUAL, operands[1].clone(), zero)));
    }
    true
}
