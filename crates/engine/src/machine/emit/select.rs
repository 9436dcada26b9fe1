//! Turns a procedure's indexing tree into switch instructions and chains of `Try` and `Retry`.

use super::assembler::Assembler;
use crate::compile::allocate::SCRATCH;
use crate::compile::select::{Branching, Comparison, Next};
use crate::machine::code::Label;
use crate::machine::instructions::*;
use crate::term::{Functor, Key};

/// Where the parts of a procedure's code are.
pub struct Layout {
    pub arity: usize,
    pub fail: Label,
    pub clauses: Vec<Label>,
    pub steps: Vec<Label>,
}

impl Layout {
    fn label(&self, next: Next) -> Label {
        match next {
            Next::Fail => self.fail,
            Next::Clause(clause) => self.clauses[clause],
            Next::Step(step) => self.steps[step],
        }
    }

    pub fn emit(&self, code: &mut Assembler, step: &Branching) {
        macro_rules! by_arity {
            ($clauses:ident, $($arity:literal)*) => {
                match self.arity {
                    $($arity => self.try_each::<$arity>(code, $clauses),)*
                    _ => self.try_each::<ANY_ARITY>(code, $clauses),
                }
            };
        }
        match *step {
            Branching::Try(ref clauses) => by_arity!(clauses, 0 1 2 3 4 5 6),
            Branching::Order { comparison, outcomes } => {
                let [less, equal, greater, other] = outcomes.map(|next| self.label(next));
                match comparison {
                    Comparison::Arguments(left, right) => {
                        let (left, right) = (Register(left as u32), Register(right as u32));
                        code.emit(OrderSwitch { left, right, less, equal, greater, other });
                    }
                    Comparison::WithConstant(left, right) => {
                        let (left, right) = (Register(left as u32), Constant(right));
                        code.emit(OrderSwitch { left, right, less, equal, greater, other });
                    }
                }
            }
            Branching::Key { argument, inside, ref cases, other, unbound } => {
                let mut argument = Register(argument as u32);
                if let Some((functor, position)) = inside {
                    let offset = position as u32 + u32::from(functor != Functor::LIST);
                    code.emit(Peek { from: argument, offset, to: Register(SCRATCH) });
                    argument = Register(SCRATCH);
                }
                let cases: Vec<_> =
                    cases.iter().map(|&(key, next)| (key, self.label(next))).collect();
                emit_switch(code, argument, &cases, self.label(other), self.label(unbound));
            }
        }
    }

    fn try_each<const ARITY: usize>(&self, code: &mut Assembler, clauses: &[usize]) {
        for (position, &clause) in clauses.iter().enumerate() {
            let (clause, arity) = (self.clauses[clause], self.arity);
            match position {
                0 => code.emit(Try::<ARITY> { clause, arity }),
                _ if position + 1 < clauses.len() => {
                    code.emit(Retry::<ARITY, false> { clause, arity })
                }
                _ => code.emit(Retry::<ARITY, true> { clause, arity }),
            }
        }
    }
}

/// Up to four keys other than the list's are compared in turn, and more are hashed.
fn emit_switch(
    code: &mut Assembler,
    argument: Register,
    cases: &[(Key, Label)],
    other: Label,
    unbound: Label,
) {
    let (lists, rest): (Vec<_>, Vec<_>) =
        cases.iter().copied().partition(|case| case.0 == Key::LIST);
    let list = lists.first().map_or(other, |case| case.1);
    let case = |position: usize| rest.get(position).copied().unwrap_or((HashSwitch::FREE, other));
    match rest.len() {
        0 => code.emit(Switch { argument, list, cases: [], other, unbound }),
        1 => code.emit(Switch { argument, list, cases: [0].map(case), other, unbound }),
        2 => code.emit(Switch { argument, list, cases: [0, 1].map(case), other, unbound }),
        3 | 4 => {
            code.emit(Switch { argument, list, cases: [0, 1, 2, 3].map(case), other, unbound })
        }
        _ => emit_hash_switch(code, argument, cases, other, unbound),
    }
}

fn emit_hash_switch(
    code: &mut Assembler,
    argument: Register,
    cases: &[(Key, Label)],
    other: Label,
    unbound: Label,
) {
    let mask = (3 * cases.len()).next_power_of_two() as u32 - 1;
    let mut table = vec![(HashSwitch::FREE, other); mask as usize + 1];
    for &case in cases {
        let mut position = HashSwitch::home(case.0) & mask;
        while table[position as usize].0 != HashSwitch::FREE {
            position = (position + 1) & mask;
        }
        table[position as usize] = case;
    }
    code.emit(HashSwitch { argument, mask, unbound });
    for (key, label) in table {
        code.word(key.0);
        code.label_word(label);
    }
}
