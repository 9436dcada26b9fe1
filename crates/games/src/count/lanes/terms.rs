//! Ground terms as numbers, equal just if the terms are, and the patterns that rules match them with.

use knave_api::Term;
use rustc_hash::FxHashMap;

/// The number of a ground term.
pub type Value = u32;

/// Stands in a variable that has no value yet.
pub const UNBOUND: Value = Value::MAX;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Pattern {
    Ground(Value),
    Variable(usize),
    Compound(u32, Vec<Pattern>),
}

impl Pattern {
    /// Adds the variables that are not yet in the list.
    pub fn list_variables(&self, list: &mut Vec<usize>) {
        match self {
            Pattern::Variable(variable) if !list.contains(variable) => list.push(*variable),
            Pattern::Compound(_, parts) => parts.iter().for_each(|it| it.list_variables(list)),
            _ => {}
        }
    }

    /// The same, with each variable numbered by its place in a list.
    pub fn renumbered(&self, list: &[usize]) -> Pattern {
        match self {
            Pattern::Ground(_) => self.clone(),
            Pattern::Variable(old) => {
                Pattern::Variable(list.iter().take_while(|&it| it != old).count())
            }
            Pattern::Compound(name, parts) => {
                Pattern::Compound(*name, parts.iter().map(|it| it.renumbered(list)).collect())
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct Terms {
    names: FxHashMap<String, u32>,
    /// For each term, its name and then its arguments.
    parts: Vec<Box<[u32]>>,
    values: FxHashMap<Box<[u32]>, Value>,
    scratch: Vec<u32>,
}

impl Terms {
    pub fn count(&self) -> usize {
        self.parts.len()
    }

    pub fn arguments(&self, term: Value) -> &[Value] {
        &self.parts[term as usize][1..]
    }

    /// `variables` has the names of those that have been met, and gets the new ones.
    pub fn pattern(&mut self, term: &Term, variables: &mut Vec<String>) -> Pattern {
        match term {
            Term::Variable(name) => {
                let number = variables.iter().take_while(|&it| it != name).count();
                variables.extend((number == variables.len()).then(|| name.clone()));
                Pattern::Variable(number)
            }
            Term::Compound(name, arguments) => self.compound(name, arguments, variables),
            Term::Atom(name) => self.compound(name, &[], variables),
            number => self.compound(&number.to_string(), &[], variables),
        }
    }

    pub fn compound(&mut self, name: &str, parts: &[Term], variables: &mut Vec<String>) -> Pattern {
        let unused = self.names.len() as u32;
        let name = *self.names.entry(name.to_owned()).or_insert(unused);
        let parts: Vec<_> = parts.iter().map(|part| self.pattern(part, variables)).collect();
        let is_ground = parts.iter().all(|part| matches!(part, Pattern::Ground(_)));
        let pattern = Pattern::Compound(name, parts);
        if is_ground { Pattern::Ground(self.build(&pattern, &[])) } else { pattern }
    }

    /// The term that a pattern stands for, once its variables have values.
    #[inline]
    pub fn build(&mut self, pattern: &Pattern, values: &[Value]) -> Value {
        match pattern {
            Pattern::Ground(value) => *value,
            Pattern::Variable(variable) => values[*variable],
            Pattern::Compound(name, parts) => self.build_compound(*name, parts, values),
        }
    }

    fn build_compound(&mut self, name: u32, parts: &[Pattern], values: &[Value]) -> Value {
        let start = self.scratch.len();
        self.scratch.push(name);
        for part in parts {
            let value = self.build(part, values);
            self.scratch.push(value);
        }
        let key = &self.scratch[start..];
        let value = self.values.get(key).copied().unwrap_or_else(|| {
            self.parts.push(key.into());
            *self.values.entry(key.into()).or_insert(self.parts.len() as Value - 1)
        });
        self.scratch.truncate(start);
        value
    }

    /// Gives values to the variables that are [`UNBOUND`], even if the match then fails.
    pub fn matches(&self, pattern: &Pattern, term: Value, values: &mut [Value]) -> bool {
        match pattern {
            Pattern::Ground(value) => *value == term,
            Pattern::Variable(variable) => {
                let old = std::mem::replace(&mut values[*variable], term);
                old == UNBOUND || old == term
            }
            Pattern::Compound(name, patterns) => {
                let parts = &self.parts[term as usize];
                parts[0] == *name
                    && parts.len() == patterns.len() + 1
                    && patterns
                        .iter()
                        .zip(&parts[1..])
                        .all(|(it, &part)| self.matches(it, part, values))
            }
        }
    }
}
