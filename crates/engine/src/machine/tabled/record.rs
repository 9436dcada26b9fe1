//! Adding an answer to an open table. With modes, it is merged with the one that has its key.

use crate::database::{Mode, Modes};
use crate::error::Result;
use crate::machine::Machine;
use crate::tabling::Tables;
use crate::term::{Atom, Cell, compare};
use smallvec::SmallVec;

impl Machine {
    /// Records the values that a table's template now has. This may bind them, so the caller fails.
    #[inline]
    pub(crate) fn record_answer(&mut self, table: usize, template: Cell) -> Result<()> {
        let values = template.as_compound().map_or(&[][..], |it| it.raw_arguments());
        if let Some(modes) = self.tables.agenda.tables[table].modes.clone() {
            return self.record_moded(table, &modes, template, values.into());
        }
        self.flatten(values, |_| template)?;
        let Tables { agenda, row, .. } = &mut self.tables;
        if agenda.tables[table].log.keys.find(row).is_some() {
            return Ok(());
        }
        agenda.tables[table].is_settled = values.is_empty();
        agenda.extend_log(table, |log, _| _ = log.keys.add(row));
        self.check_table_space()
    }

    fn record_moded(
        &mut self,
        table: usize,
        modes: &Modes,
        template: Cell,
        mut values: SmallVec<[Cell; 8]>,
    ) -> Result<()> {
        let modes = modes.iter().filter(|&&mode| mode != Mode::Index);
        let key_length = values.len() - modes.clone().count();
        self.flatten(&values[..key_length], |_| template)?;
        let Tables { agenda, row, .. } = &mut self.tables;
        let log = &agenda.tables[table].log;
        let Some(key) = log.keys.find(row) else {
            let key = SmallVec::<[Cell; 8]>::from_slice(row);
            self.flatten(&values, |_| template)?;
            let Tables { agenda, row, .. } = &mut self.tables;
            agenda.extend_log(table, |log, has_readers| {
                let key = log.keys.add(&key);
                log.set_best(key, row, has_readers);
            });
            return self.check_table_space();
        };

        let old = self.heap.load(log.best(key));
        // The keys are variants, and both answers' values may mention their variables.
        (0..key_length).for_each(|position| _ = self.heap.unify(old[position], values[position]));
        let mut is_same = true;
        for (position, &mode) in (key_length..).zip(modes) {
            let Some(merged) = self.merge(mode, old[position], values[position])? else {
                return Ok(());
            };
            is_same &= merged == old[position];
            values[position] = merged;
        }
        if is_same {
            return Ok(());
        }
        self.flatten(&values, |_| template)?;
        let Tables { agenda, row, .. } = &mut self.tables;
        if agenda.tables[table].log.best(key) != &row[..] {
            agenda.extend_log(table, |log, has_readers| log.set_best(key, row, has_readers));
        }
        self.check_table_space()
    }

    /// The value to keep of two, or nothing if a lattice's predicate fails.
    fn merge(&mut self, mode: Mode, old: Cell, new: Cell) -> Result<Option<Cell>> {
        let keeps_old = match mode {
            Mode::Index | Mode::First => true,
            Mode::Last => false,
            Mode::Min => compare(&self.heap, &self.atoms, old, new).is_le(),
            Mode::Max => compare(&self.heap, &self.atoms, old, new).is_ge(),
            Mode::PartialOrder(module, name) => self.holds(module, name, &[old, new])?,
            Mode::Sum => {
                let sum = self.term("+", &[old, new]);
                let sum = self.evaluate(sum)?;
                return Ok(Some(self.heap.number(&sum)));
            }
            Mode::Lattice(module, name) => {
                let joined = self.heap.variable();
                return Ok(self.holds(module, name, &[old, new, joined])?.then_some(joined));
            }
        };
        Ok(Some(if keeps_old { old } else { new }))
    }

    fn holds(&mut self, module: Atom, name: Atom, arguments: &[Cell]) -> Result<bool> {
        let goal = self.heap.compound(name, arguments);
        let goal = self.heap.qualified(module, goal);
        self.once(goal)
    }
}
