//! Reification: constraints joined by connectives. It works from the top down, giving each part
//! a variable for its truth, or none where the part must simply hold.

use super::comparison::Comparison;
use super::domains::{domain_of_range, domain_of_set, restrict};
use super::expression::Patience;
use super::{Posted, add, items, solver, variable};
use crate::error::Error;
use crate::machine::Machine;
use crate::term::Cell;
use knave_number::IBig;
use knave_solver::{Connective, Constraint, Domain, Var};

pub const CONNECTIVES: [(&str, Connective); 5] = [
    ("#<==>", Connective::Equivalent),
    ("#==>", Connective::Implies),
    ("#\\/", Connective::Or),
    ("#/\\", Connective::And),
    ("#\\", Connective::Xor),
];

const REIFIABLE: &str = "clpfd_reifiable_expression";

#[derive(Default)]
struct Parts {
    /// Each part still to be posted; its truth, or `None` if it holds; and its `operand`.
    pending: Vec<(Cell, Option<Var>, Cell)>,
    /// The operand of the whole formula that the current part lies in, which an error names.
    operand: Option<Cell>,
}

pub fn post(m: &mut Machine, formula: Cell) -> Posted {
    let (mut parts, mut patience) = (Parts::default(), Patience::new(m));
    parts.post(m, formula, None)?;
    while let Some((part, truth, operand)) = parts.pending.pop() {
        patience.step(m, REIFIABLE, formula)?;
        parts.operand = Some(operand);
        parts.post(m, part, truth)?;
    }
    Ok(())
}

/// The variable, 0 or 1 that a formula is, if it is no more than that.
fn as_truth(m: &Machine, formula: Cell) -> Option<Cell> {
    let wrapper = formula
        .as_compound()
        .filter(|it| it.arity() == 1 && matches!(m.text(it.name()), "?" | "#"));
    let inner = wrapper.map_or(formula, |wrapper| wrapper.argument(0));
    (inner.is_var() || matches!(inner.as_small(), Some(0 | 1))).then_some(inner)
}

fn boolean(m: &mut Machine, term: Cell) -> Posted<Var> {
    let var = variable(m, term)?;
    solver(m).restrict(var, &Domain::interval(0, 1))?;
    Ok(var)
}

fn truth_variable(m: &mut Machine, truth: Option<Var>) -> Var {
    truth.unwrap_or_else(|| solver(m).constant(IBig::ONE))
}

impl Parts {
    fn defer(&mut self, formula: Cell, truth: Option<Var>) {
        self.pending.push((formula, truth, self.operand.unwrap_or(formula)));
    }

    /// A variable for the truth of `formula`.
    fn truth_of(&mut self, m: &mut Machine, formula: Cell) -> Posted<Var> {
        if let Some(term) = as_truth(m, formula) {
            return boolean(m, term);
        }
        let truth = solver(m).boolean();
        self.defer(formula, Some(truth));
        Ok(truth)
    }

    fn post(&mut self, m: &mut Machine, formula: Cell, truth: Option<Var>) -> Posted {
        let truth = truth.filter(|&truth| solver(m).small_value(truth) != Some(1));
        if let Some(term) = as_truth(m, formula) {
            let (var, truth) = (boolean(m, term)?, truth_variable(m, truth));
            return add(m, Constraint::Same(var, truth));
        }
        let culprit = self.operand.unwrap_or(formula);
        let invalid = || Error::domain(REIFIABLE, culprit);
        let compound =
            formula.as_compound().filter(|it| matches!(it.arity(), 1 | 2)).ok_or_else(invalid)?;
        let (name, left) = (m.text(compound.name()), compound.argument(0));
        let Some(right) = compound.arguments().nth(1) else {
            return if name == "#\\" { self.negate(m, left, truth) } else { Err(invalid().into()) };
        };
        if let Some(comparison) = Comparison::named(name) {
            return match truth {
                None => comparison.post(m, left, right),
                Some(truth) => comparison.reify(m, left, right, truth),
            };
        }
        match name {
            "in" => {
                let domain = domain_of_range(m, right)?;
                member(m, left, domain, truth)
            }
            "in_set" => {
                let domain = domain_of_set(m, right)?;
                member(m, left, domain, truth)
            }
            "tuples_in" => {
                self.defer(spell_out_tuples(m, left, right)?, truth);
                Ok(())
            }
            "#<==" => self.connect(m, Connective::Implies, right, left, truth),
            _ => {
                let (_, connective) =
                    *CONNECTIVES.iter().find(|known| known.0 == name).ok_or_else(invalid)?;
                self.connect(m, connective, left, right, truth)
            }
        }
    }

    fn negate(&mut self, m: &mut Machine, formula: Cell, truth: Option<Var>) -> Posted {
        let Some(right) = truth else {
            self.defer(formula, Some(solver(m).constant(IBig::ZERO)));
            return Ok(());
        };
        let (left, truth) = (self.truth_of(m, formula)?, truth_variable(m, None));
        add(m, Constraint::Logic { connective: Connective::Xor, left, right, truth })
    }

    fn connect(
        &mut self,
        m: &mut Machine,
        connective: Connective,
        left: Cell,
        right: Cell,
        truth: Option<Var>,
    ) -> Posted {
        match (connective, truth, as_truth(m, left), as_truth(m, right)) {
            (Connective::And, None, ..) => {
                self.defer(right, None);
                self.defer(left, None);
            }
            (Connective::Equivalent, None, Some(left), Some(right)) => {
                boolean(m, left)?;
                super::require(m.heap.unify(left, right))?;
            }
            (Connective::Equivalent, None, _, known) => {
                let (first, second) = if known.is_some() { (right, left) } else { (left, right) };
                let truth = self.truth_of(m, first)?;
                self.defer(second, Some(truth));
            }
            _ => {
                let (right, left) = (self.truth_of(m, right)?, self.truth_of(m, left)?);
                let truth = truth_variable(m, truth);
                add(m, Constraint::Logic { connective, left, right, truth })?;
            }
        }
        Ok(())
    }
}

fn member(m: &mut Machine, term: Cell, domain: Domain, truth: Option<Var>) -> Posted {
    let Some(truth) = truth else { return restrict(m, term, &domain) };
    let var = variable(m, term)?;
    add(m, Constraint::ReifiedMember { var, domain, truth })
}

/// A formula that says that each tuple is one of the rows.
fn spell_out_tuples(m: &mut Machine, tuples: Cell, rows: Cell) -> Posted<Cell> {
    let mut all = Cell::small(1);
    for tuple in items(tuples)? {
        let (width, mut any) = (super::variables(m, tuple)?.len(), Cell::small(0));
        for row in items(rows)? {
            let mut matches = Cell::small((items(row)?.count() == width).into());
            for (item, value) in tuple.items().zip(row.items()) {
                super::integer(value)?;
                let equation = m.term("#=", &[item, value]);
                matches = m.term("#/\\", &[matches, equation]);
            }
            any = m.term("#\\/", &[any, matches]);
        }
        all = m.term("#/\\", &[all, any]);
    }
    Ok(all)
}
