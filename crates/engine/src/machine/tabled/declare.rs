//! Starting and ending the tabling of a procedure.

use crate::database::{ProcedureId, Tabling};
use crate::error::{Error, Result};
use crate::machine::Machine;
use crate::tabling::Status;

impl Machine {
    /// Starts, changes or ends the tabling of a procedure, and abolishes its tables.
    pub(crate) fn set_tabling(&mut self, id: ProcedureId, tabling: Option<Tabling>) -> Result<()> {
        let is_filling = |machine: &Machine| {
            let store = &machine.tables.store;
            store.tables(id).any(|(table, _)| matches!(store.status(table), Status::Open(_)))
        };
        let mut is_open = is_filling(self);
        self.in_other_strands(|machine| is_open |= is_filling(machine));
        if is_open {
            let error = Error::permission("modify", "tabled_procedure", self.culprit(id));
            return Err(error.because("one of its tables is still being filled"));
        }
        self.tables.abolish_procedure(id);
        self.in_other_strands(|machine| machine.tables.abolish_procedure(id));
        self.database[id].tabling = tabling;
        self.database.unlink(id);
        Ok(())
    }

    /// Undoes a source's declarations. Any table may rest on its clauses, so all are abolished.
    pub(crate) fn unload_tabling(&mut self, source: usize) {
        self.tables.abolish_all();
        self.in_other_strands(|machine| machine.tables.abolish_all());
        let declared = self.database.procedures().filter_map(|(id, procedure)| {
            (procedure.tabling.as_ref()?.source == Some(source)).then_some(id)
        });
        for id in declared.collect::<Vec<_>>() {
            // One that is running stays tabled, and declaring it again says why.
            let _ = self.set_tabling(id, None);
        }
    }
}
