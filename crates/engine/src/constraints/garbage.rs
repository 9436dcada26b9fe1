//! Garbage collection for the solver: frees the variables and constraints that no term can reach.
//!
//! Marking alternates between the heap and the solver, since each can keep parts of the other
//! alive.

use super::Constraints;
use crate::term::{Cell, Heap};
use knave_solver::{Needs, Var};

/// Goals that wait on a needed variable may reach further ones. After this many such rounds, all
/// are kept.
const MOST_ROUNDS: usize = 4;

/// The heap's collector, while it marks.
pub trait Tracer {
    fn mark(&mut self, term: Cell);
    fn has_marked(&self, variable: Cell) -> bool;
}

impl Constraints {
    pub fn bytes(&self) -> usize {
        self.solver.bytes()
    }

    /// How many of those bytes belong to the newest `levels` that the machine has pushed.
    pub fn bytes_of_newest(&self, levels: usize) -> usize {
        let oldest = self.marks.get(self.marks.len() - levels);
        oldest.map_or(0, |&level| self.solver.bytes_above(level))
    }

    /// Tries to merge the newest `levels` into one, leaving out what is unreachable, and says
    /// whether it did. All other roots must have been marked. Unless `is_forced`, it gives up if
    /// most of the variables are live.
    pub fn compact(
        &mut self,
        levels: usize,
        tracer: &mut impl Tracer,
        heap: &mut Heap,
        should_stop: &mut impl FnMut() -> bool,
        is_forced: bool,
    ) -> bool {
        let oldest = self.marks.len() - levels;
        let Some(needs) = self.trace(self.marks[oldest], tracer) else { return false };
        let first = needs.first_variable();
        let young = self.solver.variable_count() - first;
        // Reposting costs about as much as posting did, and merging a level saves only a little.
        if !is_forced && 2 * needs.variables().len() > young + levels / 2 {
            return false;
        }
        let Some(kept) = self.solver.compact(needs, should_stop) else {
            return false;
        };
        self.marks.truncate(oldest + 1);
        self.maybe_watched.split_off(&Var::from_index(first));
        let mut count = first;
        // The names of the variables that only the solver knows may be missing from the end.
        for var in kept {
            let Some(&name) = self.names.get(var.index()) else { break };
            let term = name.term.deref();
            if term.solver_variable() == Some(var.index()) {
                heap.renumber_solver_variable(term, count);
            }
            if !term.attributes().is_nil() {
                self.maybe_watched.insert(Var::from_index(count));
            }
            self.names[count] = name;
            count += 1;
        }
        self.names.truncate(count);
        true
    }

    /// Finds what is needed above a level, and marks its terms.
    fn trace(&self, level: usize, tracer: &mut impl Tracer) -> Option<Needs> {
        let mut needs = self.solver.needs_above(level);
        let first = needs.first_variable();
        self.names.iter().take(first).for_each(|name| tracer.mark(name.term));
        let mut marked = 0;
        for _ in 0..MOST_ROUNDS {
            for var in (first..self.names.len()).map(Var::from_index) {
                // One that del_attr/2 has parted from its constraints may be given them back.
                let term = self.names[var.index()].term.deref();
                if term.is_var() && tracer.has_marked(term) {
                    self.solver.need(&mut needs, var);
                }
            }
            let fresh = &needs.variables()[marked..];
            if fresh.is_empty() {
                return Some(needs);
            }
            let names = fresh.iter().filter_map(|var| self.names.get(var.index()));
            names.for_each(|name| tracer.mark(name.term));
            marked += fresh.len();
        }
        None
    }
}
