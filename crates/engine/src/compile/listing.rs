//! A compiled procedure as text, for `knave run --show-code`.

use super::allocate::Home;
use super::operation::{Condition, Operation, Part, Target, Value, Variable};
use super::select::{Branching, Comparison, Next};
use super::{CompiledClause, CompiledProcedure};
use crate::arithmetic::Orders;
use crate::database::ProcedureId;
use crate::term::{Cell, Functor, Key, Record, class, tag};
use std::fmt::Write;

/// How the terms and names in code are written.
pub trait Spelling {
    /// An atom or a small integer.
    fn constant(&mut self, constant: Cell) -> String;
    /// A root of some cells that are laid out as a record.
    fn stored(&mut self, cells: &[Cell], root: usize) -> String;
    fn procedure(&mut self, procedure: ProcedureId) -> String;
}

const CLASSES: [(u64, &str); 14] = [
    (class::VAR, "var"),
    (class::NONVAR, "nonvar"),
    (class::ATTRIBUTED, "attvar"),
    (class::COMPOUND, "compound"),
    (class::ATOM, "atom"),
    (class::ATOMIC, "atomic"),
    (class::NUMBER, "number"),
    (class::INTEGER, "integer"),
    (class::RATIONAL, "rational"),
    (class::FLOAT, "float"),
    (class::STRING, "string"),
    (class::ATOM | class::COMPOUND, "callable"),
    // Under the flag `iso`.
    (class::ATOM | class::NIL, "atom"),
    (class::ATOM | class::NIL | class::COMPOUND, "callable"),
];

/// Steps and clauses are numbered from 1, as are the registers (`x`), slots (`y`) and labels.
pub fn listing(procedure: &CompiledProcedure, spelling: &mut impl Spelling) -> String {
    let (mut lister, mut text) = (Lister { spelling, homes: &[] }, String::new());
    for (number, step) in (1..).zip(&procedure.selection) {
        _ = writeln!(text, "  step {number}: {}", lister.step(step));
    }
    for (number, clause) in (1..).zip(&procedure.clauses) {
        _ = writeln!(text, "  clause {number}:");
        lister.clause(clause, &mut text);
    }
    text
}

struct Lister<'a, S> {
    spelling: &'a mut S,
    homes: &'a [Home],
}

fn next(next: Next) -> String {
    match next {
        Next::Fail => "fail".to_owned(),
        Next::Clause(clause) => format!("clause {}", clause + 1),
        Next::Step(step) => format!("step {}", step + 1),
    }
}

fn target(target: Target) -> String {
    target.map_or("fail".to_owned(), |label| format!("go to L{}", label + 1))
}

fn sign(orders: Orders, signs: [&'static str; 6]) -> &'static str {
    signs[usize::from(orders.0) - 1]
}

impl<'a, S: Spelling> Lister<'a, S> {
    fn key(&mut self, key: Key) -> String {
        match Functor::from_header(Cell(key.0)) {
            Functor::LIST => "[_|_]".to_owned(),
            functor if key.is_functor() => {
                format!("{}/{}", self.spelling.constant(functor.name().into()), functor.arity())
            }
            _ if Cell(key.0).has_tag(tag::BOX) => "the hash of a number or string".to_owned(),
            _ => self.spelling.constant(Cell(key.0)),
        }
    }

    fn step(&mut self, step: &Branching) -> String {
        match *step {
            Branching::Try(ref clauses) => {
                let numbers: Vec<_> =
                    clauses.iter().map(|clause| (clause + 1).to_string()).collect();
                format!("try clauses {}", numbers.join(", "))
            }
            Branching::Order { comparison, outcomes } => {
                let (left, right) = match comparison {
                    Comparison::Arguments(left, right) => (left, format!("x{}", right + 1)),
                    Comparison::WithConstant(left, right) => (left, self.spelling.constant(right)),
                };
                let ways = ["less", "equal", "greater", "not small integers"].iter().zip(outcomes);
                let lines: String =
                    ways.map(|(way, to)| format!("\n    {way}: {}", next(to))).collect();
                format!("compare x{} with {right}{lines}", left + 1)
            }
            Branching::Key { argument, inside, ref cases, other, unbound } => {
                let part = inside
                    .map_or(String::new(), |(_, place)| format!("argument {} of ", place + 1));
                let mut ways: Vec<_> = cases.iter().map(|&(key, to)| (self.key(key), to)).collect();
                ways.extend([("any other".to_owned(), other), ("a variable".to_owned(), unbound)]);
                let lines: String = ways
                    .into_iter()
                    .map(|(way, to)| format!("\n    {way}: {}", next(to)))
                    .collect();
                format!("switch on {part}x{}{lines}", argument + 1)
            }
        }
    }

    fn clause(
        &mut self,
        CompiledClause { body, allocation, .. }: &'a CompiledClause,
        text: &mut String,
    ) {
        self.homes = &allocation.homes;
        if let Some(slots) = allocation.frame {
            _ = writeln!(text, "    frame of {slots}");
        }
        for (argument, home) in (0..).zip(&allocation.homes[..body.arity]) {
            if let Home::Slot(_) = home {
                _ = writeln!(text, "    {} := x{}", self.variable(argument), argument + 1);
            }
        }
        for operation in &body.operations {
            let indent = if matches!(operation, Operation::Label(_)) { "   " } else { "    " };
            self.operation(operation)
                .into_iter()
                .for_each(|line| _ = writeln!(text, "{indent}{line}"));
        }
    }

    fn variable(&self, variable: Variable) -> String {
        match self.homes[variable as usize] {
            Home::Register(register) => format!("x{}", register + 1),
            Home::Slot(slot) => format!("y{}", slot + 1),
        }
    }

    fn value(&mut self, value: Value) -> String {
        match value {
            Value::Variable(variable) => self.variable(variable),
            Value::Constant(constant) => self.spelling.constant(constant),
        }
    }

    fn goal(&mut self, name: String, values: &[Value]) -> String {
        let arguments: Vec<_> = values.iter().map(|&value| self.value(value)).collect();
        if values.is_empty() { name } else { format!("{name}({})", arguments.join(", ")) }
    }

    fn compound(&mut self, functor: Functor, parts: &[Part]) -> String {
        let part = |part: &Part| match *part {
            Part::New(variable) => format!("new {}", self.variable(variable)),
            Part::Known(value) => self.value(value),
            Part::Unused => "_".to_owned(),
        };
        let parts: Vec<_> = parts.iter().map(part).collect();
        match functor {
            Functor::LIST => format!("[{}]", parts.join("|")),
            _ => format!("{}({})", self.spelling.constant(functor.name().into()), parts.join(", ")),
        }
    }

    fn template(&mut self, record: &Record, values: &[Value]) -> String {
        let term = format!("a copy of {}", self.spelling.stored(record.cells(), values.len()));
        if values.is_empty() { term } else { self.goal(term + " with ", values) }
    }

    fn test(&mut self, condition: Condition, left: Value, right: Value) -> String {
        let sign = match (condition, right) {
            (Condition::InClass, Value::Constant(classes)) => {
                let name =
                    CLASSES.iter().find(|it| it.0 == classes.0 >> 3).map_or("in_class", |it| it.1);
                return self.goal(name.to_owned(), &[left]);
            }
            (Condition::Numerically(orders), _) => {
                sign(orders, ["<", "=:=", "=<", ">", "=\\=", ">="])
            }
            (Condition::AsTerms(orders), _) => {
                sign(orders, ["@<", "==", "@=<", "@>", "\\==", "@>="])
            }
            (Condition::Differs, _) => "\\=",
            _ => "=",
        };
        format!("{} {sign} {}", self.value(left), self.value(right))
    }

    fn operation(&mut self, operation: &Operation) -> Option<String> {
        use Operation::*;
        let (to, value) = match *operation {
            Move { from, to } => (to, self.value(from)),
            Fresh(to) => (to, "_".to_owned()),
            Put { to, functor, ref parts } => (to, self.compound(functor, parts)),
            PutBox { to, cells: [header, word] } => {
                (to, self.spelling.stored(&[Cell(8 | tag::BOX), header, word], 0))
            }
            Instantiate { to, ref record, ref values } => (to, self.template(record, values)),
            Calculate { to, operator, left, right } => {
                (to, format!("{} {} {}", self.value(left), operator.name(), self.value(right)))
            }
            Apply { to, functor, ref values, .. } => {
                let name = self.spelling.constant(functor.name().into());
                (to, self.goal(name, values))
            }
            Select { to, left, right } => (to, self.goal("arg".to_owned(), &[left, right])),
            Order { to, left, right } => (to, self.goal("compare".to_owned(), &[left, right])),
            Evaluate { to, from } => (to, self.goal("eval".to_owned(), &[from])),
            SaveBarrier(to) => (to, "the choice point at the call".to_owned()),
            SaveChoice(to) => (to, "the newest choice point".to_owned()),
            _ => return self.statement(operation),
        };
        Some(format!("{} := {value}", self.variable(to)))
    }

    /// An operation that sets no variable.
    fn statement(&mut self, operation: &Operation) -> Option<String> {
        use Operation::*;
        Some(match *operation {
            Unify(left, right) => format!("{} = {}", self.value(left), self.value(right)),
            Get { from, functor, ref parts } => {
                format!("{} = {}", self.value(from), self.compound(functor, parts))
            }
            Branch { condition, left, right, otherwise } => {
                format!("unless {} {}", self.test(condition, left, right), target(otherwise))
            }
            Inline { builtin, ref values, .. } => {
                format!("built-in {}", self.goal(builtin.name.to_owned(), values))
            }
            Call { procedure, ref values, last } => {
                let name = self.spelling.procedure(procedure);
                format!("{} {}", if last { "last call" } else { "call" }, self.goal(name, values))
            }
            Proceed => "return".to_owned(),
            Wake => "run woken goals".to_owned(),
            Cut(None) => "cut".to_owned(),
            Cut(Some(saved)) => format!("cut to {}", self.variable(saved)),
            SoftCut { alternative, .. } => format!("drop the choice of L{}", alternative + 1),
            Fork(label) => format!("on failure {}", target(Some(label))),
            Join => "restore".to_owned(),
            Jump(to) => target(to),
            Label(label) => format!("L{}:", label + 1),
            _ => return None,
        })
    }
}
