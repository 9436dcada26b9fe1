//! Skimming: loading a program's files for an editor, which must not run them.
//!
//! Their clauses are stored as usual, so that they can be looked at, but are compiled to fail. That
//! stops every hook at once. Their directives go to two predicates, which the embedder defines in
//! the module `'$skim'`. Without those, none is obeyed. Libraries load and run as usual.

use crate::error::{Outcome, Result};
use crate::machine::Machine;
use crate::term::{Cell, ListEnd, atoms, skip_list};

impl Machine {
    /// Handles a term of a skimmed file. A library's hook might run the goal in a directive, so in
    /// its place the hooks see the terms of `stand_ins(+Module, +Goal, -Terms)`.
    pub(super) fn skim_term(&mut self, term: Cell, has_dots: bool) -> Result<()> {
        let module = self.loader.current().module;
        let mut pending = vec![term];
        while let Some(term) = pending.pop() {
            let (inner, plain) = self.heap.strip_module(module, term);
            if skip_list(plain).1 == ListEnd::Nil {
                let start = pending.len();
                pending.extend(plain.items());
                pending[start..].reverse();
            } else if let Some([goal]) = plain.unpack(atoms::NECK).or(plain.unpack(atoms::QUERY)) {
                let terms = self.heap.variable();
                if self.ask_skimmer("stand_ins", &[inner.into(), goal, terms])? {
                    terms.deref().items().try_for_each(|term| self.handle_term(term, false))?;
                }
            } else {
                self.handle_term(term, has_dots)?;
            }
        }
        Ok(())
    }

    /// Whether a directive may be obeyed, as the hooks have left it: `is_declaration(+Goal)`.
    pub(super) fn is_declaration(&mut self, goal: Cell) -> Outcome {
        self.ask_skimmer("is_declaration", &[goal])
    }

    fn ask_skimmer(&mut self, name: &str, arguments: &[Cell]) -> Outcome {
        let (goal, module) = (self.term(name, arguments), self.atom("$skim"));
        let goal = self.heap.qualified(module, goal);
        self.once(goal)
    }
}
