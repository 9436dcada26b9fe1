//! The well-founded model of a ground program: each of its propositions is true, false or undefined.
//!
//! Truth spreads through the rules as in unit propagation. When that stalls, the propositions that
//! could only be proved from one another (an *unfounded set*) are false, and it goes on. See Van
//! Gelder, Ross and Schlipf, "The well-founded semantics for general logic programs", 1991.

use rustc_hash::FxHashMap;

/// A proposition, numbered from 1.
pub type Node = i64;
/// A node, or minus one for its negation.
pub type Literal = i64;

pub struct Rule {
    pub head: Node,
    pub body: Box<[Literal]>,
}

struct Model<'a> {
    rules: &'a [Rule],
    /// The place of each node that is being decided. Any other is undefined.
    places: FxHashMap<Node, usize>,
    values: Vec<Option<bool>>,
    /// For each node, the rules that mention it, and whether without negation.
    uses: Vec<Vec<(usize, bool)>>,
    /// For each node, how many of its rules have no false literal.
    supports: Vec<usize>,
    /// For each rule, how many of its literals are not true yet. Nothing once one is false.
    missing: Vec<Option<usize>>,
    decided: Vec<(usize, bool)>,
}

/// The values of those `nodes` that are not undefined.
pub fn decide(nodes: &[Node], rules: &[Rule]) -> FxHashMap<Node, bool> {
    let mut model = Model {
        rules,
        places: nodes.iter().copied().zip(0..).collect(),
        values: vec![None; nodes.len()],
        uses: vec![Vec::new(); nodes.len()],
        supports: vec![0; nodes.len()],
        missing: rules.iter().map(|rule| Some(rule.body.len())).collect(),
        decided: Vec::new(),
    };
    for (number, rule) in rules.iter().enumerate() {
        let head = model.head(number);
        model.supports[head] += 1;
        for literal in &rule.body {
            if let Some(&place) = model.places.get(&literal.abs()) {
                model.uses[place].push((number, *literal > 0));
            }
        }
        if rule.body.is_empty() {
            model.set(head, true);
        }
    }
    loop {
        model.propagate();
        model.refute_unfounded();
        if model.decided.is_empty() {
            let values = nodes.iter().zip(model.values);
            return values.filter_map(|(&node, value)| Some((node, value?))).collect();
        }
    }
}

impl Model<'_> {
    fn head(&self, rule: usize) -> usize {
        self.places[&self.rules[rule].head]
    }

    fn set(&mut self, place: usize, value: bool) {
        if self.values[place].is_none() {
            self.values[place] = Some(value);
            self.decided.push((place, value));
        }
    }

    fn propagate(&mut self) {
        while let Some((place, value)) = self.decided.pop() {
            for (rule, is_positive) in std::mem::take(&mut self.uses[place]) {
                let (Some(missing), head) = (self.missing[rule], self.head(rule)) else { continue };
                self.missing[rule] = (is_positive == value).then(|| missing - 1);
                self.supports[head] -= usize::from(is_positive != value);
                if self.missing[rule] == Some(0) || self.supports[head] == 0 {
                    self.set(head, self.supports[head] > 0);
                }
            }
        }
    }

    /// Makes false each open node that could not be proved even if every open negation held.
    fn refute_unfounded(&mut self) {
        let mut needed = vec![0_usize; self.rules.len()];
        self.uses
            .iter()
            .flatten()
            .for_each(|&(rule, is_positive)| needed[rule] += usize::from(is_positive));
        let mut usable: Vec<usize> = (0..needed.len()).filter(|&rule| needed[rule] == 0).collect();
        let mut is_possible = vec![false; self.values.len()];
        while let Some(rule) = usable.pop() {
            let head = self.head(rule);
            if self.missing[rule].is_some() && !std::mem::replace(&mut is_possible[head], true) {
                for &(user, _) in self.uses[head].iter().filter(|it| it.1) {
                    needed[user] -= 1;
                    usable.extend((needed[user] == 0).then_some(user));
                }
            }
        }
        for place in (0..is_possible.len()).filter(|&place| !is_possible[place]) {
            self.set(place, false);
        }
    }
}
