//! Bipartite matching with capacities, for `distinct` and `cardinality` (Régin, 1994 and 1996).
//!
//! It assigns each variable one of its values, so that the number of variables that take each value
//! (its *takers*) is within given bounds. It then finds which pairs of a variable and a value are
//! in some such assignment: those in the one found, and those on a cycle of the residual graph. In
//! that graph a variable leads to the values it could take, a value to its takers, and one more
//! node, the *hub*, joins the values that may gain a taker to those that may lose one.

use super::components::{Components, Graph};
use crate::store::{Conflict, Outcome};

const NONE: usize = usize::MAX;

#[derive(Clone, Default)]
pub(super) struct Flow {
    /// The nodes are the variables, each leading to the places of its values. Set by the caller.
    pub choices: Graph,
    /// By value: the least and the greatest number of takers. Set by the caller.
    pub demands: Vec<(usize, usize)>,
    /// By variable: the value it takes. The caller sets a guess, which need not be valid.
    pub taken: Vec<usize>,
    loads: Vec<usize>,
    /// Each value's takers, as linked lists.
    first_taker: Vec<usize>,
    next_taker: Vec<usize>,
    /// By value: the variable from which a search reached it.
    reached_by: Vec<usize>,
    frontier: Vec<usize>,
    exchanges: Graph,
    components: Components,
}

fn refill(buffer: &mut Vec<usize>, length: usize, value: usize) {
    buffer.clear();
    buffer.resize(length, value);
}

impl Flow {
    /// Finds an assignment. True if some choices may be in none.
    pub fn solve(&mut self) -> Outcome<bool> {
        let (variables, values) = (self.choices.len(), self.demands.len());
        refill(&mut self.loads, values, 0);
        refill(&mut self.first_taker, values, NONE);
        refill(&mut self.next_taker, variables, NONE);
        self.taken.resize(variables, NONE);
        for variable in 0..variables {
            let guess = std::mem::replace(&mut self.taken[variable], NONE);
            if self.choices.targets(variable).any(|value| value == guess) && self.has_room(guess) {
                self.assign(variable, guess);
            }
        }
        for variable in 0..variables {
            if self.taken[variable] == NONE {
                self.frontier.clear();
                self.frontier.push(variable);
                self.augment(Self::has_room)?;
            }
        }
        while (0..values).any(|value| self.is_short(value)) {
            self.frontier.clear();
            let has_spare = |value: usize| self.loads[value] > self.demands[value].0;
            self.frontier
                .extend((0..variables).filter(|&variable| has_spare(self.taken[variable])));
            self.augment(Self::is_short)?;
        }
        Ok(self.find_exchanges() > 1)
    }

    pub fn is_possible(&self, variable: usize, value: usize) -> bool {
        self.components.together(self.taken[variable], value)
    }

    /// Whether some assignment leaves room at `value`.
    pub fn can_spare(&self, value: usize) -> bool {
        self.components.together(value, self.demands.len())
    }

    fn has_room(&self, value: usize) -> bool {
        self.loads[value] < self.demands[value].1
    }

    fn is_short(&self, value: usize) -> bool {
        self.loads[value] < self.demands[value].0
    }

    fn assign(&mut self, variable: usize, value: usize) {
        let old = std::mem::replace(&mut self.taken[variable], value);
        if old != NONE {
            self.loads[old] -= 1;
            let after = self.next_taker[variable];
            let before = takers(&self.first_taker, &self.next_taker, old)
                .find(|&other| self.next_taker[other] == variable);
            match before {
                Some(before) => self.next_taker[before] = after,
                None => self.first_taker[old] = after,
            }
        }
        self.loads[value] += 1;
        self.next_taker[variable] = std::mem::replace(&mut self.first_taker[value], variable);
    }

    /// Searches outward from the variables in `frontier` for a value that `wants` a taker, and
    /// moves each variable on the way one step along.
    fn augment(&mut self, wants: fn(&Self, usize) -> bool) -> Outcome {
        const START: usize = NONE - 1;
        refill(&mut self.reached_by, self.demands.len(), NONE);
        for &variable in self.frontier.iter().filter(|&&variable| self.taken[variable] != NONE) {
            self.reached_by[self.taken[variable]] = START;
        }
        let mut visited = 0;
        let mut value = 'search: loop {
            let variable = *self.frontier.get(visited).ok_or(Conflict)?;
            visited += 1;
            for value in self.choices.targets(variable) {
                if self.reached_by[value] == NONE {
                    self.reached_by[value] = variable;
                    if wants(self, value) {
                        break 'search value;
                    }
                    self.frontier.extend(takers(&self.first_taker, &self.next_taker, value));
                }
            }
        };
        while value != NONE && self.reached_by[value] != START {
            let variable = self.reached_by[value];
            let left = self.taken[variable];
            self.assign(variable, value);
            value = left;
        }
        Ok(())
    }

    /// Each variable is folded into the value that it takes, so the nodes are the values and the hub.
    fn find_exchanges(&mut self) -> usize {
        let hub = self.demands.len();
        self.exchanges.clear();
        for value in 0..hub {
            let room = self.has_room(value).then_some(hub);
            let takers = takers(&self.first_taker, &self.next_taker, value);
            self.exchanges
                .add_node(takers.flat_map(|taker| self.choices.targets(taker)).chain(room));
        }
        self.exchanges
            .add_node((0..hub).filter(|&value| self.loads[value] > self.demands[value].0));
        self.components.find(&self.exchanges)
    }
}

fn takers(first: &[usize], next: &[usize], value: usize) -> impl Iterator<Item = usize> {
    let present = |variable: usize| (variable != NONE).then_some(variable);
    std::iter::successors(present(first[value]), move |&variable| present(next[variable]))
}
