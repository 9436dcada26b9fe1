//! Hands the quasi-quotations of a term that has been read to library(quasi_quotations).

use super::Read;
use crate::error::{Error, Result};
use crate::machine::Machine;
use crate::term::{Atom, Cell, View, atoms};
use knave_syntax::Tree;

impl Machine {
    /// Binds the variable of each quasi-quotation to what its syntax in `module` makes of it.
    #[inline]
    pub(crate) fn expand_quotations(
        &mut self,
        module: Atom,
        tree: Tree,
        read: &mut Read,
    ) -> Result<()> {
        if read.quotations.is_empty() {
            return Ok(());
        }
        // A syntax may put off work until the clause runs, by giving `Dict.Key`.
        read.has_dots = true;
        let list = self.quotation_list(tree, read);
        let goal = self.term("$expand_quotations", &[module.into(), list]);
        let goal = self.heap.qualified(atoms::SYSTEM, goal);
        let refusal = || Error::of("syntax_error", ["failed_quasi_quotation".into()]);
        self.once(goal)?.then_some(()).ok_or_else(|| {
            refusal().because("the syntax of a quasi-quotation does not take its text")
        })
    }

    /// The list of `quasi_quotation(Syntax, Codes, VariableNames, Result)`.
    pub(crate) fn quotation_list(&mut self, tree: Tree, read: &Read) -> Cell {
        let named =
            tree.variables().map(|it| it.name.to_owned()).zip(read.variables.iter().copied());
        let names = self.variable_names(&named.filter(|(name, _)| name != "_").collect::<Vec<_>>());
        let describe = |&[syntax, text, result]: &[Cell; 3]| {
            let View::String(text) = text.view() else { unreachable!("the text is a string") };
            let codes = self.codes(text, Cell::NIL);
            self.term("quasi_quotation", &[syntax, codes, names, result])
        };
        let described: Vec<_> = read.quotations.iter().map(describe).collect();
        self.heap.list(&described)
    }
}
