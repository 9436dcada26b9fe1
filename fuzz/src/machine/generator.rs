//! Any bytes to a program that ends: a predicate calls only earlier ones, or itself on less.
//!
//! Each choice takes a byte, so a small change to the bytes is often a small change to the program.

use super::grammar::*;
use arbitrary::Unstructured;
use std::fmt::Write;

const VARIABLES: [&str; 12] = ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "O"];

/// A program for the driver, with a clause on each line.
pub fn program(bytes: &[u8]) -> String {
    let mut generator = Generator {
        choices: Unstructured::new(bytes),
        text: String::new(),
        calls: vec!["small($T)".to_owned()],
        name: String::new(),
        clause: Clause::default(),
    };
    generator.text += ":- style_check(-singleton).\n:- dynamic stored/2.\n";
    generator.tables();
    for number in 0..2 + generator.below(4) {
        generator.predicate(number);
    }
    generator.queries();
    generator.text
}

struct Generator<'a> {
    choices: Unstructured<'a>,
    text: String,
    /// The shape of a call to each predicate so far.
    calls: Vec<String>,
    /// Of the predicate at hand.
    name: String,
    clause: Clause,
}

#[derive(Default)]
struct Clause {
    /// How many of [`VARIABLES`] it draws on.
    variables: usize,
    /// The variables that have been given numbers.
    numbers: Vec<String>,
    /// How many variables have been made for one purpose.
    made: usize,
    /// Inside bagof/3 every variable needs a name, to be quantified.
    is_quantified: bool,
}

impl Generator<'_> {
    fn below(&mut self, bound: usize) -> usize {
        self.choices.choose_index(bound).unwrap_or(0)
    }

    fn pick<Item: Copy>(&mut self, items: &[Item]) -> Item {
        items[self.below(items.len())]
    }

    fn tables(&mut self) {
        self.text += ":- table reaches/2, distance(_, _, min).\n";
        for _ in 0..=self.below(6) {
            self.add("edge($I, $I)");
        }
        self.add("distance(A, B, 1) :- edge(A, B)");
        self.add("distance(A, C, N) :- distance(A, B, M), edge(B, C), N is M + 1");
        self.add("reaches(A, B) :- edge(A, B)");
        for _ in 0..=self.below(2) {
            let shape = self.pick(CLOSURES);
            self.add(shape);
        }
    }

    fn predicate(&mut self, number: usize) {
        let name = format!("p{number}");
        self.name.clone_from(&name);
        let (clauses, call) = match self.below(8) {
            0..=4 => return self.rules(),
            5 => return self.facts(),
            6 => (self.pick(LOOPS), format!("(as_list($T, $1), {name}($1, $T, $V))")),
            _ => (self.pick(COUNTS), format!("(small($1), {name}($1, $T, $V))")),
        };
        self.perhaps_dynamic(3);
        clauses.iter().for_each(|shape| self.add(shape));
        self.calls.push(call);
    }

    fn perhaps_dynamic(&mut self, arity: usize) {
        if self.below(5) == 4 {
            _ = writeln!(self.text, ":- dynamic {}/{arity}.", self.name);
        }
    }

    /// Clauses that open as those do which the compiler can tell apart.
    fn rules(&mut self) {
        let arity = self.pick(&[1, 2, 2, 3, 3, 4, 7, 9]);
        let are_numbers: Vec<bool> = (0..arity).map(|_| self.below(3) == 2).collect();
        let arguments = |generator: &mut Self, numbers: &[&'static str], terms: &[&'static str]| {
            let shape = |&is_number: &bool| generator.pick(if is_number { numbers } else { terms });
            are_numbers.iter().map(shape).collect::<Vec<_>>().join(", ")
        };
        self.perhaps_dynamic(arity);
        for _ in 0..=self.below(5) {
            let head = arguments(self, &["$M", "$M", "$M", "$I"], &["$V", "$V", "$V", "$K"]);
            let opening = self.pick(&["", "", "$Q, ", "$Q, !, ", "$V = $K, ", "$N $< $N, "]);
            let body = self.pick(&["$G", "$G, $G", "$G, $C", "$G, $G, $G", "true", "$C, $G"]);
            self.add(&format!("$P({head}) :- {opening}{body}"));
        }
        for _ in 0..2 {
            let call = arguments(self, &["$N"], &["$V", "$V", "$T"]);
            self.calls.push(format!("{}({call})", self.name));
        }
    }

    /// Enough to be hashed, and now and then too many to be compiled whole.
    fn facts(&mut self) {
        self.perhaps_dynamic(3);
        for _ in 0..5 + self.below(12) {
            let shape = self.pick(&["$P($A, $K, $I)", "$P(f($A), $I, $T)", "$P($T, g($A,$A), $A)"]);
            self.add(shape);
        }
        if self.below(32) == 31 {
            for key in 0..520 {
                _ = writeln!(self.text, "{}({key}, f({}), {}).", self.name, key % 7, key % 97);
            }
        }
        for arguments in ["$K, $V, $V", "$V, $K, $V", "$V, $T, $I"] {
            self.calls.push(format!("{}({arguments})", self.name));
        }
    }

    fn queries(&mut self) {
        for call in self.calls.clone().iter().skip(1) {
            for _ in 0..2 {
                self.add(&format!("query($*, {call})"));
            }
        }
        self.add("query($*, ($G, $C, $G))");
    }

    fn add(&mut self, shape: &str) {
        self.clause = Clause { variables: self.pick(&[4, 3, 6, 12]), ..Clause::default() };
        let depth = self.pick(&[1, 2, 2, 3]);
        let clause = self.filled(shape, depth);
        _ = writeln!(self.text, "{clause}.");
    }

    fn one_of(&mut self, shapes: &[&str], depth: usize) -> String {
        let shape = self.pick(shapes);
        self.filled(shape, depth)
    }

    fn filled(&mut self, shape: &str, depth: usize) -> String {
        let own = self.clause.made;
        self.clause.made += if shape.contains("$1") { 4 } else { 0 };
        self.filled_beside(shape, depth, own)
    }

    /// `own` is the number of variables that were made before the shape's `$1`.
    fn filled_beside(&mut self, shape: &str, depth: usize, own: usize) -> String {
        let was_quantified = self.clause.is_quantified;
        self.clause.is_quantified |= shape.contains("$^");
        let mut parts = shape.split('$');
        let mut text = parts.next().unwrap_or_default().to_owned();
        let mut new_numbers = Vec::new();
        for part in parts {
            let (mark, rest) = part.split_at(1);
            // `$M` has its value only once its own goal is over.
            if matches!(mark, "G" | "C" | "Q") || text.contains(":-") {
                self.clause.numbers.append(&mut new_numbers);
            }
            text += &match mark {
                "1" | "2" | "3" | "4" => {
                    format!("V{}", own + usize::from(mark.as_bytes()[0] - b'0'))
                }
                "F" => {
                    let shape = self.pick(CONSTRAINED);
                    self.filled_beside(shape, 0, own)
                }
                "M" => {
                    let variable = self.new_variable();
                    new_numbers.push(variable.clone());
                    variable
                }
                _ => self.part(mark, depth),
            };
            text += rest;
        }
        self.clause.numbers.append(&mut new_numbers);
        self.clause.is_quantified = was_quantified;
        if shape.contains("$^") { text.replace("$^", &self.quantifier(own)) } else { text }
    }

    fn part(&mut self, mark: &str, depth: usize) -> String {
        let less = depth.saturating_sub(1);
        match (mark, self.below(8)) {
            ("P", _) => self.name.clone(),
            ("*", _) => format!("[{}]", VARIABLES[..self.clause.variables].join(",")),
            ("^", _) => "$^".to_owned(),
            ("G", 4..) if depth > 0 => self.control(less),
            ("G", 3 | 7) => self.one_of(BUILT_IN, 1),
            ("G", _) => self.one_of(COMMON, 2),
            ("Q", _) => self.one_of(QUESTIONS, 1),
            ("W", _) => self.one_of(WOKEN, 0),
            ("C", _) => {
                let index = self.below(self.calls.len());
                self.filled(&self.calls[index].clone(), 1)
            }
            ("T", 7) if !self.clause.is_quantified => "_".to_owned(),
            ("T", 0..3 | 7) | ("V", _) => VARIABLES[self.below(self.clause.variables)].to_owned(),
            ("T", 5..) | ("K", 4..) if depth > 0 => self.one_of(COMPOUNDS, less.min(1)),
            ("T" | "K" | "A", _) => self.pick(CONSTANTS).to_owned(),
            ("E", 2..) if depth > 0 => self.one_of(EXPRESSIONS, less),
            ("E" | "N", _) => self.number(),
            ("I", _) => self.below(4).to_string(),
            ("<", _) => self.pick(COMPARISONS).to_owned(),
            ("#", _) => self.pick(CONSTRAINTS).to_owned(),
            _ => unreachable!("the grammar has no mark ${mark}"),
        }
    }

    /// A number made in a branch is mostly out of reach after it.
    fn control(&mut self, depth: usize) -> String {
        let known = self.clause.numbers.len();
        let goal = self.one_of(CONTROL, depth);
        if self.below(8) < 7 {
            self.clause.numbers.truncate(known);
        }
        goal
    }

    fn number(&mut self) -> String {
        match self.below(16) {
            0..9 if !self.clause.numbers.is_empty() => {
                let index = self.below(self.clause.numbers.len());
                self.clause.numbers[index].clone()
            }
            12.. => self.pick(NUMBERS).to_owned(),
            _ => self.below(4).to_string(),
        }
    }

    fn new_variable(&mut self) -> String {
        self.clause.made += 1;
        format!("V{}", self.clause.made)
    }

    fn quantifier(&self, own: usize) -> String {
        let made = (1..=self.clause.made).filter(|&number| number != own + 1);
        let made: Vec<String> = made.map(|number| format!("V{number}")).collect();
        format!("[{},{}]^", VARIABLES[..self.clause.variables].join(","), made.join(","))
    }
}
