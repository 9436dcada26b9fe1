//! Messages about translated code, in terms of the Cosmos that it came from.

use super::callers::Caller;
use crate::database::ProcedureId;
use crate::error::Result;
use crate::machine::Machine;
use crate::sources::Cosmos;
use crate::term::Cell;

impl Machine {
    fn cosmos_of(&self, id: ProcedureId) -> Option<&Cosmos> {
        let source = self.database.module(self.database[id].module).source?;
        self.loader.sources[source].cosmos.as_deref()
    }

    /// The Cosmos relation that a procedure is or is part of.
    pub(super) fn cosmos_name(&self, id: ProcedureId) -> Option<String> {
        let relation =
            self.cosmos_of(id)?.map.relation(self.text(self.database[id].functor.name()));
        Some(relation.map_or("the top level".to_owned(), |name| format!("`{name}`")))
    }

    /// The error to report for a ball, if it was Cosmos that threw it.
    pub(super) fn cosmos_uncaught(
        &mut self,
        ball: Cell,
        callers: &[Caller],
    ) -> Result<Option<Cell>> {
        let runtime = self.atom("cosmos");
        let is_cosmos = |id| self.database[id].module == runtime || self.cosmos_of(id).is_some();
        if !callers.first().is_some_and(|caller| is_cosmos(caller.procedure)) {
            return Ok(None);
        }
        let message = self.heap.variable();
        let goal = self.term("uncaught", &[ball, message]);
        let goal = self.heap.qualified(runtime, goal);
        Ok(self.once(goal)?.then(|| message.deref()))
    }
}
