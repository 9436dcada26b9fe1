//! Directives: those that the loader itself obeys, and running the rest as goals.

use super::{Manner, is_fatal};
use crate::error::{Error, Fault, Result};
use crate::machine::{Argument, Machine};
use crate::messages::Severity;
use crate::sources::Spot;
use crate::term::{Cell, Functor, Subterms, atoms};
use knave_syntax::Encoding;

impl Machine {
    pub(super) fn handle_directive(&mut self, goal: Cell) -> Result<()> {
        let loading = self.loader.current();
        let (module, spot, owner) = (loading.module, loading.spot, loading.source);
        if self.loader.is_skimmed(spot.source) && !self.is_declaration(goal)? {
            return Ok(());
        }
        let (functor, arguments) =
            goal.as_callable().ok_or_else(|| Error::expected("callable", goal))?;
        match (self.text(functor.name()), arguments) {
            ("module", &[name, exports] | &[name, exports, _]) => {
                self.declare_module(name.deref(), exports.deref())
            }
            ("include", &[file]) => {
                let outer = self.loader.sources[spot.source].manner;
                let encoding = outer.declared.or(outer.encoding);
                let manner = Manner { encoding, ..Manner::default() };
                let found = self.find_source(file.deref())?.read_in(manner);
                let source = self.register(found, Some(owner), module)?;
                self.read_source(source)
            }
            ("encoding", &[name]) => {
                let encoding = Encoding::decode(self, name.deref())?;
                self.loader.current().new_encoding = Some(encoding);
                Ok(())
            }
            _ => {
                let goal = self.heap.qualified(module, goal);
                self.run_directive(goal, "directive", spot)
            }
        }
    }

    /// Runs a goal once, and reports its failure or error.
    pub(super) fn run_directive(&mut self, goal: Cell, kind: &str, spot: Spot) -> Result<()> {
        let watches_main = self.loader.is_running_main && !self.main_was_called();
        let is_broken = watches_main && self.loader.errors > 0;
        if is_broken && (kind == "initialization" || self.starts_main(goal)) {
            return Err(Fault::Halt(2).into());
        }
        let status = match self.once(goal) {
            Ok(true) => return Ok(()),
            Ok(false) => {
                let kind = self.term(kind, &[]);
                let message = self.term("goal_failed", &[goal, kind]);
                self.report(Severity::Warning, message, Some(spot))?;
                1
            }
            Err(error) if is_fatal(&error) => return Err(error),
            Err(error) => {
                self.report_error(error, Some(spot))?;
                // SWI-Prolog goes on to warn that the directive failed.
                if kind == "directive" {
                    self.imply_warning()?;
                }
                2
            }
        };
        if watches_main && self.main_was_called() {
            Err(Fault::Halt(status).into())
        } else {
            Ok(())
        }
    }

    fn starts_main(&mut self, goal: Cell) -> bool {
        let main = self.term("main", &[]);
        let is_declaration = |name: &str| {
            matches!(name, "initialization" | "dynamic" | "use_module" | "discontiguous")
        };
        let (_, plain) = self.heap.strip_module(atoms::USER, goal);
        !plain.as_callable().is_some_and(|(functor, _)| is_declaration(self.text(functor.name())))
            && Subterms::new(&self.heap, plain).any(|term| term == main)
    }

    pub(crate) fn main_was_called(&mut self) -> bool {
        let main = Functor::new(self.atom("main"), 0);
        self.database
            .procedures()
            .any(|(_, procedure)| procedure.functor == main && procedure.was_called)
    }
}
