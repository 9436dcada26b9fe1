//! Adding an answer to an open table. With modes, it is merged with the one that has its key.

use crate::database::{Mode, Modes};
use crate::error::Result;
use crate::machine::Machine;
use crate::tabling::{Literal, Tables};
use crate::term::{Atom, Cell, compare, identical};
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
        let known = agenda.tables[table].log.keys.find(row);
        if known.is_none() {
            agenda.extend_log(table, |log, _| _ = log.keys.add(row));
        }
        self.tables.agenda.tables[table].is_settled |= values.is_empty() && self.delays().is_nil();
        match known {
            Some(key) => self.note_further_proof(table, key),
            None => {
                self.note_first_proof(table, self.tables.agenda.tables[table].log.len() - 1, None)
            }
        }
    }

    /// Notes that a key's new answer rests on what has been delayed, and perhaps on an older answer.
    #[inline]
    fn note_first_proof(&mut self, table: usize, key: usize, older: Option<Literal>) -> Result<()> {
        let open = &self.tables.agenda.tables[table];
        if open.conditions.is_some() || !self.delays().is_nil() {
            let (position, mut body) = (open.log.position(key), self.delayed_literals());
            body.extend(older);
            self.tables.agenda.set_condition(table, position, body);
        }
        self.check_table_space()
    }

    #[inline]
    fn note_further_proof(&mut self, table: usize, key: usize) -> Result<()> {
        let open = &self.tables.agenda.tables[table];
        let Some(node) = open.condition(open.log.position(key)) else { return Ok(()) };
        let body = self.delayed_literals();
        self.tables.agenda.add_rule(table, node, body);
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
            let key = agenda.tables[table].log.keys.rows.len() - 1;
            return self.note_first_proof(table, key, None);
        };
        let older = agenda.tables[table].condition(log.position(key));

        let old = self.heap.load(log.best(key));
        // The keys are variants, and both answers' values may mention their variables.
        (0..key_length).for_each(|position| _ = self.heap.unify(old[position], values[position]));
        let (mut is_same, mut is_replaced) = (true, true);
        for (position, &mode) in (key_length..).zip(modes) {
            let Some(merged) = self.merge(mode, old[position], values[position])? else {
                return Ok(());
            };
            is_same &= merged == old[position];
            is_replaced &= older.is_none() || identical(&self.heap, merged, values[position]);
            values[position] = merged;
        }
        if !is_same {
            self.flatten(&values, |_| template)?;
            let Tables { agenda, row, .. } = &mut self.tables;
            if agenda.tables[table].log.best(key) != &row[..] {
                agenda.extend_log(table, |log, has_readers| log.set_best(key, row, has_readers));
                return self.note_first_proof(table, key, older.filter(|_| !is_replaced));
            }
        }
        if is_replaced { self.note_further_proof(table, key) } else { Ok(()) }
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
