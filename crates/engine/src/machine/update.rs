//! Adding clauses and declarations, with the checks that protect built-ins and static code.

use super::Machine;
use crate::compile::check_body;
use crate::database::{Clause, ClauseId, End, Location, MAX_ARITY, ProcedureId};
use crate::error::{Error, Result};
use crate::term::{Atom, Attributes, Cell, Functor, atoms, is_cyclic};
use smallvec::SmallVec;

/// A clause taken apart.
pub struct Parts {
    pub module: Atom,
    pub functor: Functor,
    pub arguments: &'static [Cell],
    /// For `Head, Guard => Body`, this is `'$rule'(Guard, Body)`.
    pub body: Cell,
    pub single_sided: bool,
}

impl Machine {
    /// The module, name and arguments of a head.
    #[inline]
    pub(crate) fn head_parts(
        &self,
        module: Atom,
        head: Cell,
    ) -> Result<(Atom, Functor, &'static [Cell])> {
        let (module, head) = self.heap.strip_module(module, head);
        match head.as_callable() {
            Some((functor, _)) if functor.arity() > MAX_ARITY => {
                Err(Error::representation("max_procedure_arity"))
            }
            Some((functor, parts)) if functor == Functor::new(atoms::COLON, 2) => {
                Err(Error::expected("module", parts[0]))
            }
            Some((functor, arguments)) => Ok((module, functor, arguments)),
            None => Err(Error::expected("callable", head)),
        }
    }

    pub(crate) fn clause_parts(&mut self, module: Atom, clause: Cell) -> Result<Parts> {
        let (context, clause) = self.heap.strip_module(module, clause);
        let rule = clause.unpack(atoms::MATCH_NECK);
        let [head, body] = rule.or(clause.unpack(atoms::NECK)).unwrap_or([clause, Cell::TRUE]);
        let [head, guard] = rule.and(head.unpack(atoms::COMMA)).unwrap_or([head, Cell::TRUE]);
        let (module, functor, arguments) = self.head_parts(context, head)?;
        let mut prepare = |goal: Cell| -> Result<Cell> {
            if goal == Cell::TRUE {
                return Ok(goal);
            }
            check_body(&self.heap, goal)?;
            let goal = if goal.is_var() { self.heap.compound(atoms::CALL, &[goal]) } else { goal };
            Ok(if module == context { goal } else { self.heap.qualified(context, goal) })
        };
        let (guard, mut body) = (prepare(guard)?, prepare(body)?);
        if rule.is_some() {
            body = self.heap.compound(atoms::RULE, &[guard, body]);
        }
        Ok(Parts { module, functor, arguments, body, single_sided: rule.is_some() })
    }

    /// A stored body as clause/2 gives it.
    pub(crate) fn shown_body(&mut self, id: ProcedureId, stored: Cell) -> Cell {
        match stored.unpack(atoms::RULE).filter(|_| self.database[id].single_sided) {
            Some([Cell::TRUE, body]) => body,
            Some([guard, body]) => {
                let committed = self.heap.compound(atoms::COMMA, &[atoms::CUT.into(), body]);
                self.heap.compound(atoms::COMMA, &[guard, committed])
            }
            None => stored,
        }
    }

    /// The procedure that a file or a declaration defines, which hides any import of its name.
    pub(crate) fn define(&mut self, module: Atom, functor: Functor) -> Result<ProcedureId> {
        if functor.arity() > MAX_ARITY {
            return Err(Error::representation("max_procedure_arity"));
        }
        let id = self.procedure(module, functor);
        if self.database[id].defined && module != atoms::SYSTEM {
            return Ok(id);
        }
        self.check_program_space()?;
        if let Some(builtin) = self.database.find(atoms::SYSTEM, functor)
            && (self.database[builtin].iso || builtin == id && self.is_locked(id))
            && !self.loader.is_loading_system()
        {
            return Err(self.static_procedure(builtin));
        }
        if !std::mem::replace(&mut self.database[id].defined, true) {
            self.database[id].import = None;
            self.database.meaning_changed(id);
        }
        Ok(id)
    }

    fn is_locked(&self, id: ProcedureId) -> bool {
        let procedure = &self.database[id];
        procedure.builtin.is_some()
            || self.is_built_in(id) && !procedure.dynamic && !procedure.multifile
    }

    /// Whether a procedure is part of the system, rather than of a library or a program.
    pub(crate) fn is_built_in(&self, id: ProcedureId) -> bool {
        let procedure = &self.database[id];
        let location = procedure.clauses.iter().next().and_then(|(_, clause)| clause.location);
        procedure.builtin.is_some()
            || procedure.iso
            || procedure.primitive.is_some() && procedure.module == atoms::SYSTEM
            || location.is_some_and(|location| self.loader.is_system(location))
    }

    /// The procedure that assert/1 and its kin change, which is made dynamic if it is new.
    #[inline]
    pub(crate) fn dynamic_procedure(
        &mut self,
        module: Atom,
        functor: Functor,
    ) -> Result<ProcedureId> {
        match self.database.find(module, functor) {
            Some(id) if self.database[id].dynamic => Ok(id),
            _ => self.other_dynamic_procedure(module, functor),
        }
    }

    fn other_dynamic_procedure(&mut self, module: Atom, functor: Functor) -> Result<ProcedureId> {
        let local = self.procedure(module, functor);
        // A module hides what it only inherits, from `user` or among the built-ins, if it may.
        let visible = self
            .database
            .definition(module, functor)
            .filter(|&found| found == local || self.database[local].import.is_some());
        let id = match visible {
            Some(id) if self.database[id].dynamic => return Ok(id),
            Some(id) if self.database[id].clauses.is_empty() && !self.is_built_in(id) => id,
            Some(id) => return Err(self.static_procedure(id)),
            None => self.define(module, functor)?,
        };
        self.database[id].dynamic = true;
        self.database.unlink(id);
        Ok(id)
    }

    pub(crate) fn add_clause(
        &mut self,
        id: ProcedureId,
        parts: &Parts,
        end: End,
        location: Option<Location>,
    ) -> Result<ClauseId> {
        let mut roots: SmallVec<[Cell; 8]> = parts.arguments.iter().copied().collect();
        roots.push(parts.body);
        let record = self.copier.record(&self.heap, &roots, Attributes::Drop);
        if self.copier.tangled && roots.iter().any(|&root| is_cyclic(&self.heap, root)) {
            return Err(Error::representation("cyclic_term"));
        }
        self.check_program_space()?;
        let clause = Clause { record, location };
        self.database.bytes += clause.bytes();
        let procedure = &mut self.database[id];
        procedure.bytes += clause.bytes();
        if procedure.clauses.is_empty() {
            procedure.single_sided = parts.single_sided;
        }
        let added = procedure.clauses.add(clause, end);
        if !procedure.dynamic || procedure.single_sided {
            self.database.unlink(id);
        }
        if self.database.is_in_transaction() {
            self.database.log_addition(id, added, end);
        }
        Ok(added)
    }

    /// Erases the clauses of a procedure that `unwanted` picks.
    pub(crate) fn erase_clauses(&mut self, id: ProcedureId, unwanted: impl Fn(&Clause) -> bool) {
        self.tidy_cursors(id);
        let clauses = self.database[id].clauses.iter();
        let doomed: Vec<_> =
            clauses.filter(|(_, clause)| unwanted(clause)).map(|(id, _)| id).collect();
        doomed.into_iter().for_each(|clause| self.database.erase(id, clause));
    }

    /// A term that names a clause until it is erased, and never names another.
    pub(crate) fn clause_reference(&mut self, id: ProcedureId, clause: ClauseId) -> Cell {
        let birth = self.database[id].clauses.birth(clause) as usize;
        self.term("$clause", &[id.index(), clause.index(), birth].map(Cell::count))
    }

    /// The clause that a reference names, unless it has been erased.
    pub(crate) fn referenced_clause(
        &mut self,
        reference: Cell,
    ) -> Result<Option<(ProcedureId, ClauseId)>> {
        let numbers =
            reference.unpack::<3>(self.atom("$clause")).map(|parts| parts.map(Cell::as_small));
        let Some([Some(id), Some(clause), Some(birth)]) = numbers else {
            return Err(Error::expected("db_reference", reference));
        };
        let clause = self
            .database
            .get(id as usize)
            .and_then(|it| it.clauses.find(clause as usize, birth as u64));
        Ok(clause.map(|clause| (ProcedureId::from_index(id as usize), clause)))
    }
}
