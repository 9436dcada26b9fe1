//! `all_different`: for each value, at most one variable has it.

use super::{Builder, MOST_VALUES};
use crate::learning::explainers::Matching;
use crate::learning::kernel::{Bounds, Integer, Literal};

/// The longest permutation in which branching looks for the value with the fewest places.
const MOST_TO_COVER: usize = 16;

impl Builder {
    /// `None` if the variables are both too many and too wide.
    pub fn distinct(&mut self, variables: &[Integer]) -> Option<()> {
        let sizes = || variables.iter().map(|&variable| self.size(variable));
        if sizes().any(|size| size > MOST_VALUES)
            || !self.can_afford(sizes().sum::<i64>().try_into().ok()?)
        {
            return self.disjunctive(&variables.iter().map(|&it| (it, 1)).collect::<Vec<_>>());
        }
        let domains: Vec<Vec<i64>> =
            variables.iter().map(|&variable| self.values(variable)).collect();
        let mut values = domains.concat();
        values.sort_unstable();
        values.dedup();
        let (mut takers, mut options) = (vec![Vec::new(); values.len()], Vec::new());
        for (&variable, domain) in variables.iter().zip(domains) {
            let option =
                |value| (values.partition_point(|&it| it < value), self.equal(variable, value));
            let own: Vec<(usize, Literal)> = domain.into_iter().map(option).collect();
            own.iter().for_each(|&(index, equal)| takers[index].push(equal));
            if own.len() <= 64 && !self.is_symbol(variable) {
                self.clause(own.iter().map(|option| option.1));
            }
            options.push(own);
        }
        // In a permutation each value occurs. That follows from the rest, but learning it is slow.
        let is_permutation = values.len() <= variables.len();
        for literals in takers {
            if is_permutation {
                self.clause(literals.iter().copied());
                if variables.len() <= MOST_TO_COVER {
                    self.choices.push(literals.clone());
                }
            }
            self.at_most_one(literals);
        }
        if variables.iter().filter(|&&variable| self.value(variable).is_none()).count() > 3 {
            self.kernel.add_optional(
                self.guard,
                Box::new(Matching::new(variables.to_vec(), options, values)),
            );
        }
        Some(())
    }
}
