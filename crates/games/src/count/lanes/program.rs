//! A game's rules, taken from the engine that has checked them, and worked out from the bottom up.

use super::database::{Database, Relation};
use super::join::Join;
use super::mask::Mask;
use super::plan::{Atom, Condition, Plan, Rule};
use super::terms::Pattern;
use knave_api::Term;
use rustc_hash::FxHashMap;
use std::sync::Arc;

// Every game has these relations. A row of `true` is written next(Fluent), and one of `does` is
// written legal(Role, Move), so that rows pass from the one to the other as they are.
pub const TRUE: usize = 0;
pub const DOES: usize = 1;
pub const NEXT: usize = 2;
pub const LEGAL: usize = 3;
pub const TERMINAL: usize = 4;
const KNOWN: [(&str, usize); 5] =
    [("true", 1), ("does", 2), ("next", 1), ("legal", 2), ("terminal", 0)];

/// The fuel for all that never changes, and for a batch and each of its lanes. A game that needs
/// more has relations that are too large to work out whole, and is better asked about one state
/// at a time.
const CONSTANT_FUEL: u64 = 4_000_000;
const BATCH_FUEL: u64 = 1_500_000;
const LANE_FUEL: u64 = 10_000;
const MOST_TERMS: usize = 4_000_000;

/// Whether they are constant, and the heads and bodies of relations that depend on one another.
pub type Source = (bool, Vec<(Term, Vec<Term>)>);

struct Component {
    relations: Vec<usize>,
    rules: Vec<Rule>,
}

/// Each with the number of the rule that it is for.
type Plans = Vec<(usize, Plan)>;

/// The components that one question needs, each after all that it uses.
#[derive(Clone)]
struct Stage {
    components: Vec<(Arc<Component>, Plans)>,
    runs: u64,
}

#[derive(Clone)]
pub struct Program {
    pub database: Database,
    choices: Stage,
    successors: Stage,
}

impl Program {
    /// `None` if the game cannot be run in this way.
    pub fn new(sources: &[Source]) -> Option<Program> {
        let mut builder = Builder::default();
        KNOWN.iter().for_each(|&(name, arity)| _ = builder.relation(name, arity));
        let components = sources.iter().map(|source| builder.component(source).map(Arc::new));
        let components: Vec<_> = components.collect::<Option<_>>()?;
        let mut database = builder.database;
        let stage =
            |goals: &[usize], is_constant| Stage::new(&database, &components, goals, is_constant);
        let mut constants = stage(&[TERMINAL, LEGAL, NEXT], true);
        let (choices, successors) = (stage(&[TERMINAL, LEGAL], false), stage(&[NEXT], false));
        constants.run(&mut database, &Mask::first(1), CONSTANT_FUEL)?;
        Some(Program { database, choices, successors })
    }

    /// Works out `terminal` and `legal` from `true`.
    pub fn find_choices(&mut self, lanes: &Mask) -> Option<()> {
        self.choices.run(&mut self.database, lanes, fuel(lanes))
    }

    /// Works out `next` from `true` and `does`.
    pub fn find_successors(&mut self, lanes: &Mask) -> Option<()> {
        self.successors.run(&mut self.database, lanes, fuel(lanes))
    }
}

fn fuel(lanes: &Mask) -> u64 {
    BATCH_FUEL + LANE_FUEL * lanes.runs().map(|run| run.len() as u64).sum::<u64>()
}

impl Stage {
    fn new(
        database: &Database,
        all: &[Arc<Component>],
        goals: &[usize],
        is_constant: bool,
    ) -> Stage {
        let mut is_needed = vec![false; database.relations.len()];
        goals.iter().for_each(|&goal| is_needed[goal] = true);
        let mut components = Vec::new();
        for component in all.iter().rev() {
            let Some(&relation) = component.relations.iter().find(|&&it| is_needed[it]) else {
                continue;
            };
            let conditions = component.rules.iter().flat_map(|rule| &rule.body);
            conditions.flat_map(Condition::relations).for_each(|used| is_needed[used] = true);
            if database.relations[relation].is_constant == is_constant {
                components.push((component.clone(), Vec::new()));
            }
        }
        components.reverse();
        Stage { components, runs: 0 }
    }

    fn run(&mut self, database: &mut Database, lanes: &Mask, mut fuel: u64) -> Option<()> {
        self.runs += 1;
        for (component, plans) in &mut self.components {
            component.relations.iter().for_each(|&it| database.relations[it].clear());
            // Plans go by the sizes of relations, which the first batches say little about.
            if self.runs <= 8 || self.runs.is_power_of_two() {
                *plans = component.plans(database);
            }
            component.run(database, plans, lanes, &mut fuel);
        }
        (fuel > 0 && database.terms.count() < MOST_TERMS).then_some(())
    }
}

impl Component {
    /// A recursive rule has a plan that is led by each of its recursive conditions.
    fn plans(&self, database: &mut Database) -> Plans {
        let mut plans = Vec::new();
        for (number, rule) in self.rules.iter().enumerate() {
            let leads = (0..rule.body.len()).filter(|&place| self.has(&rule.body[place]));
            let leads: Vec<_> = leads.map(Some).collect();
            for &lead in if leads.is_empty() { &[None] } else { &leads[..] } {
                plans.push((number, Plan::new(database, rule, lead)));
            }
        }
        plans
    }

    fn has(&self, condition: &Condition<Atom>) -> bool {
        condition.relations().any(|relation| self.relations.contains(&relation))
    }

    /// Semi-naive evaluation: each round follows up what the last has changed.
    fn run(&self, database: &mut Database, plans: &[(usize, Plan)], lanes: &Mask, fuel: &mut u64) {
        for (rule, plan) in plans.iter().filter(|(_, plan)| plan.lead.is_none()) {
            Join::new(database, &self.rules[*rule], plan, fuel).run(&[], lanes);
        }
        while *fuel > 0
            && let Some(&relation) =
                self.relations.iter().find(|&&it| !database.relations[it].changed.is_empty())
        {
            let mut places = std::mem::take(&mut database.relations[relation].changed);
            places.sort_unstable();
            places.dedup();
            for (rule, plan) in plans {
                if plan.lead.as_ref().is_some_and(|lead| lead.relation == relation) {
                    Join::new(database, &self.rules[*rule], plan, fuel).run(&places, lanes);
                }
            }
        }
    }
}

#[derive(Default)]
struct Builder {
    database: Database,
    numbers: FxHashMap<(String, usize), usize>,
    /// Those of the rule at hand.
    variables: Vec<String>,
}

impl Builder {
    fn relation(&mut self, name: &str, arity: usize) -> usize {
        *self.numbers.entry((name.to_owned(), arity)).or_insert_with(|| {
            self.database.relations.push(Relation::default());
            self.database.relations.len() - 1
        })
    }

    fn component(&mut self, (is_constant, rules): &Source) -> Option<Component> {
        let mut component = Component { relations: Vec::new(), rules: Vec::new() };
        for (head, body) in rules {
            self.variables.clear();
            let (head, body) = (self.atom(head)?, self.conditions(body)?);
            self.database.relations[head.relation].is_constant = *is_constant;
            if !component.relations.contains(&head.relation) {
                component.relations.push(head.relation);
            }
            component.rules.push(Rule { head, body, variables: self.variables.len() });
        }
        // Only an atom can lead a plan, so recursion inside an `or` would not be followed up.
        let fits = |it: &Condition<Atom>| it.atom().is_some() || !component.has(it);
        component.rules.iter().flat_map(|rule| &rule.body).all(fits).then_some(component)
    }

    fn atom(&mut self, term: &Term) -> Option<Atom> {
        let (name, arguments) = match term {
            Term::Atom(name) => (name, &[][..]),
            Term::Compound(name, arguments) => (name, &arguments[..]),
            _ => return None,
        };
        let relation = self.relation(name, arguments.len());
        let written = match relation {
            TRUE => "next",
            DOES => "legal",
            _ => name,
        };
        let pattern = self.database.terms.compound(written, arguments, &mut self.variables);
        Some(Atom { relation, pattern })
    }

    fn pattern(&mut self, term: &Term) -> Pattern {
        self.database.terms.pattern(term, &mut self.variables)
    }

    fn conditions(&mut self, terms: &[Term]) -> Option<Vec<Condition<Atom>>> {
        terms.iter().map(|term| self.condition(term)).collect()
    }

    fn condition(&mut self, term: &Term) -> Option<Condition<Atom>> {
        let Term::Compound(name, arguments) = term else { return None };
        Some(match (name.as_str(), &arguments[..]) {
            ("holds", [atom]) => Condition::Holds(self.atom(atom)?),
            ("distinct", [left, right]) => {
                Condition::Distinct(self.pattern(left), self.pattern(right))
            }
            ("not", [inner]) => Condition::Not(Box::new(self.condition(inner)?)),
            ("or", [Term::List(inner)]) => Condition::Any(self.conditions(inner)?),
            ("and", [Term::List(inner)]) => Condition::All(self.conditions(inner)?),
            _ => Condition::Holds(self.atom(term)?),
        })
    }
}
