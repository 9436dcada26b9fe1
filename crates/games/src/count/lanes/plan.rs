//! Rules, and the order in which their conditions are joined.

use super::database::{Access, Database};
use super::terms::Pattern;

pub struct Rule {
    pub head: Atom,
    pub body: Vec<Condition<Atom>>,
    pub variables: usize,
}

#[derive(Clone)]
pub struct Atom {
    pub relation: usize,
    pub pattern: Pattern,
}

/// Only an atom that stands by itself gives values to variables.
#[derive(Clone)]
pub enum Condition<Atom> {
    Holds(Atom),
    Distinct(Pattern, Pattern),
    Not(Box<Condition<Atom>>),
    Any(Vec<Condition<Atom>>),
    All(Vec<Condition<Atom>>),
}

impl Condition<Atom> {
    /// This condition, and every one inside it.
    pub fn parts(&self) -> Vec<&Self> {
        let inner = match self {
            Condition::Holds(_) | Condition::Distinct(..) => &[],
            Condition::Not(inner) => std::slice::from_ref(&**inner),
            Condition::Any(inner) | Condition::All(inner) => &inner[..],
        };
        std::iter::once(self).chain(inner.iter().flat_map(Self::parts)).collect()
    }

    pub fn atom(&self) -> Option<&Atom> {
        if let Condition::Holds(atom) = self { Some(atom) } else { None }
    }

    pub fn relations(&self) -> impl Iterator<Item = usize> {
        self.parts().into_iter().filter_map(|part| Some(part.atom()?.relation))
    }

    fn variables(&self) -> Vec<usize> {
        let mut list = Vec::new();
        for part in self.parts() {
            match part {
                Condition::Holds(atom) => atom.pattern.list_variables(&mut list),
                Condition::Distinct(left, right) => {
                    left.list_variables(&mut list);
                    right.list_variables(&mut list);
                }
                _ => {}
            }
        }
        list
    }
}

/// An atom as an index, with the rule's variable for each of the index's own.
#[derive(Clone)]
pub struct Lookup {
    pub index: usize,
    pub variables: Vec<usize>,
}

#[derive(Clone)]
pub enum Step {
    Each(Lookup),
    /// A test that comes out the same in every lane.
    Check(Condition<Lookup>),
    Test(Condition<Lookup>),
}

#[derive(Clone, Default)]
pub struct Plan {
    /// An atom to be matched first, and only with the rows that have changed.
    pub lead: Option<Atom>,
    /// These give the head its values, and the proof only finds the lanes in which it holds.
    pub steps: Vec<Step>,
    pub proof: Vec<Step>,
    pub indexes: Vec<usize>,
}

impl Plan {
    /// Tests go as early as they can, and otherwise the atom that has the fewest rows to offer.
    pub fn new(database: &mut Database, rule: &Rule, lead: Option<usize>) -> Plan {
        let mut rest: Vec<_> = rule.body.iter().map(|it| (it, it.variables())).collect();
        let lead = lead.and_then(|place| rest.remove(place).0.atom().cloned());
        let (mut bound, mut wanted) = (Vec::new(), Vec::new());
        lead.iter().for_each(|atom| atom.pattern.list_variables(&mut bound));
        rule.head.pattern.list_variables(&mut wanted);
        let mut plan = Plan { lead, ..Plan::default() };
        while !rest.is_empty() {
            let are_bound = |variables: &[usize]| variables.iter().all(|it| bound.contains(it));
            let is_proof = are_bound(&wanted);
            let mut steps = Vec::new();
            for (condition, _) in rest.extract_if(.., |(_, variables)| are_bound(variables)) {
                let is_constant =
                    condition.relations().all(|it| database.relations[it].is_constant);
                let test = plan.test(database, condition, &bound);
                steps.push(if is_constant { Step::Check(test) } else { Step::Test(test) });
            }
            steps.sort_by_key(|step| matches!(step, Step::Test(_)));
            let offers = rest.iter().enumerate().filter_map(|(place, (condition, _))| {
                let lookup = lookup(database, condition.atom()?, &bound);
                Some((database.refresh(lookup.index).fan_out(), place, lookup))
            });
            if let Some((_, place, lookup)) =
                offers.min_by(|left, right| left.0.total_cmp(&right.0))
            {
                bound.extend(rest.remove(place).1);
                plan.indexes.push(lookup.index);
                steps.push(Step::Each(lookup));
            }
            assert!(!steps.is_empty(), "a safe rule always has a condition that can go next");
            if is_proof { &mut plan.proof } else { &mut plan.steps }.extend(steps);
        }
        plan
    }

    fn test(
        &mut self,
        database: &mut Database,
        condition: &Condition<Atom>,
        bound: &[usize],
    ) -> Condition<Lookup> {
        let mut test = |inner| self.test(database, inner, bound);
        match condition {
            Condition::Distinct(left, right) => Condition::Distinct(left.clone(), right.clone()),
            Condition::Not(inner) => Condition::Not(Box::new(test(inner))),
            Condition::Any(inner) => Condition::Any(inner.iter().map(test).collect()),
            Condition::All(inner) => Condition::All(inner.iter().map(test).collect()),
            Condition::Holds(atom) => {
                let lookup = lookup(database, atom, bound);
                self.indexes.push(lookup.index);
                Condition::Holds(lookup)
            }
        }
    }
}

fn lookup(database: &mut Database, atom: &Atom, bound: &[usize]) -> Lookup {
    let mut variables = Vec::new();
    atom.pattern.list_variables(&mut variables);
    variables.sort_by_key(|variable| !bound.contains(variable));
    let access = Access {
        relation: atom.relation,
        pattern: atom.pattern.renumbered(&variables),
        keys: variables.iter().filter(|variable| bound.contains(variable)).count(),
        variables: variables.len(),
    };
    Lookup { index: database.index(access), variables }
}
