//! The well-founded model of a ground program: each of its propositions is true, false or undefined.
//!
//! Truth spreads through the rules as in unit propagation. When that stalls, the propositions that
//! could only be proved from one another (an *unfounded set*) are false, and it goes on. See Van
//! Gelder, Ross and Schlipf, "The well-founded semantics for general logic programs", 1991.
//!
//! Each open proposition keeps a *source*: a rule that could prove it without going round in a circle.
//! Only those that lose theirs are looked at again, as in answer set solvers.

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
    proofs: Vec<Vec<usize>>,
    sources: Vec<Option<usize>>,
    /// The nodes whose sources have been refuted.
    lost: Vec<usize>,
    /// For each rule, how many of the nodes that it needs have no source.
    unsourced: Vec<usize>,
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
        proofs: vec![Vec::new(); nodes.len()],
        sources: vec![None; nodes.len()],
        lost: Vec::new(),
        unsourced: vec![0; rules.len()],
        missing: rules.iter().map(|rule| Some(rule.body.len())).collect(),
        decided: Vec::new(),
    };
    for (number, rule) in rules.iter().enumerate() {
        let head = model.head(number);
        model.proofs[head].push(number);
        for literal in &rule.body {
            if let Some(&place) = model.places.get(&literal.abs()) {
                model.uses[place].push((number, *literal > 0));
            }
        }
        if rule.body.is_empty() {
            model.set(head, true);
        }
    }
    model.propagate();
    let mut doubted: Vec<usize> = (0..nodes.len()).collect();
    model
        .uses
        .iter()
        .flatten()
        .for_each(|&(rule, is_positive)| model.unsourced[rule] += usize::from(is_positive));
    while !doubted.is_empty() {
        model.refute_unfounded(&doubted);
        model.propagate();
        doubted = model.spread_loss();
    }
    nodes.iter().zip(model.values).filter_map(|(&node, value)| Some((node, value?))).collect()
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
                match self.missing[rule] {
                    Some(0) => self.set(head, true),
                    None if self.sources[head] == Some(rule) => self.lost.push(head),
                    _ => {}
                }
            }
        }
    }

    /// Takes their sources from the lost nodes and from all that rest on them, and returns those.
    fn spread_loss(&mut self) -> Vec<usize> {
        let mut doubted = Vec::new();
        while let Some(place) = self.lost.pop() {
            if self.values[place].is_none() && self.sources[place].take().is_some() {
                doubted.push(place);
                for &(rule, _) in self.uses[place].iter().filter(|it| it.1) {
                    self.unsourced[rule] += 1;
                    let head = self.head(rule);
                    self.lost.extend((self.sources[head] == Some(rule)).then_some(head));
                }
            }
        }
        doubted
    }

    /// Finds sources for nodes that have none. One that is left without is false.
    fn refute_unfounded(&mut self, doubted: &[usize]) {
        let mut usable: Vec<usize> =
            doubted.iter().flat_map(|&place| &self.proofs[place]).copied().collect();
        while let Some(rule) = usable.pop() {
            let head = self.head(rule);
            if self.missing[rule].is_some()
                && self.unsourced[rule] == 0
                && self.sources[head].is_none()
            {
                self.sources[head] = Some(rule);
                for &(user, _) in self.uses[head].iter().filter(|it| it.1) {
                    self.unsourced[user] -= 1;
                    usable.push(user);
                }
            }
        }
        for &place in doubted {
            if self.sources[place].is_none() {
                self.set(place, false);
            }
        }
    }
}
