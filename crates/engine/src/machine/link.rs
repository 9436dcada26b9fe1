//! Linking: giving a procedure its code when it is first called.
//!
//! Its entry starts as a stub that leads here. Linking finds the definition, autoloading a library
//! if need be, compiles it, and stores the address of the code in the entry.

use super::builtin::Builtin;
use super::emit::Assembler;
use super::instructions::{
    ANY_ARITY, CallGoal, Caller, Fail, Forward, Invoke, NativeFor, Qualify, Register,
};
use super::{Machine, Subject, emit, stubs};
use crate::compile::Compiler;
use crate::database::{Address, ClauseId, Code, Location, Procedure, ProcedureId, Unknown};
use crate::error::{Error, Part, Result};
use crate::sources::Library;
use crate::term::{Atom, Cell, Functor, atoms};
use std::sync::Arc;

/// A static procedure with more clauses than this is not compiled whole. Like a dynamic one it runs
/// from its stored clauses, which are indexed on demand, and whose facts need no code.
const MOST_COMPILED_CLAUSES: usize = 512;

impl Procedure {
    /// Whether calls search the stored clauses. `=>` rules are always compiled whole, since their
    /// code ends by raising the error for when no rule matches.
    pub(crate) fn runs_from_store(&self) -> bool {
        !self.single_sided && (self.dynamic || self.clauses.len() > MOST_COMPILED_CLAUSES)
    }
}

impl Machine {
    /// The procedure of a name in a module, which is made if it is new.
    pub(crate) fn procedure(&mut self, module: Atom, functor: Functor) -> ProcedureId {
        self.database.procedure(&mut self.atoms, module, functor)
    }

    /// The definition that a name has in a module, loading a library if one exports it.
    #[inline]
    pub(crate) fn resolve(
        &mut self,
        module: Atom,
        functor: Functor,
    ) -> Result<Option<ProcedureId>> {
        let definition = self.database.definition(module, functor);
        match definition.or_else(|| self.database.offer(module, functor)) {
            None => (self.hooks.autoload)(self, module, functor),
            found => Ok(found),
        }
    }

    /// Whether a module can call a library without importing it, under the flag `autoload`.
    pub(crate) fn autoloads(&self, library: &Library, module: Atom) -> bool {
        let flag = self.atoms.find("autoload").and_then(|name| self.database.flags.get(&name));
        let is_allowed = match flag.and_then(|it| it.value.cells()[0].as_atom()) {
            None | Some(atoms::TRUE) => true,
            Some(choice) => module == atoms::USER && self.text(choice).starts_with("user"),
        };
        // The libraries, an embedder's too, count on one another.
        let is_library = |source: usize| self.loader.sources[source].name.starts_with("library(");
        library.autoloaded
            && (is_allowed
                || library.is_always_at_hand()
                || module == atoms::SYSTEM
                || self.database.module(module).source.is_some_and(is_library))
    }

    /// The start of a procedure's code, which is made if it has none.
    pub(crate) fn link(&mut self, id: ProcedureId) -> Result<Address> {
        if self.database.entries[id.index()] != stubs().link {
            return Ok(self.database.entries[id.index()]);
        }
        self.timed(Subject::Chore("compiling"), |machine| machine.make_code(id))
    }

    fn make_code(&mut self, id: ProcedureId) -> Result<Address> {
        let (module, functor) = (self.database[id].module, self.database[id].functor);
        self.database[id].was_called = true;
        let mut code = Assembler::default();
        if functor.name() == atoms::CALL && functor.arity() > 0 {
            let caller = Caller { module, extra: functor.arity() as u32 - 1 };
            match caller.extra {
                0 => code.emit(CallGoal::<0>(caller)),
                1 => code.emit(CallGoal::<1>(caller)),
                2 => code.emit(CallGoal::<2>(caller)),
                3 => code.emit(CallGoal::<3>(caller)),
                4 => code.emit(CallGoal::<4>(caller)),
                _ => code.emit(CallGoal::<ANY_ARITY>(caller)),
            }
            return Ok(self.install(id, Arc::new(code.finish(false))));
        }
        if let Some(tabled) = self.database[id].works_for {
            self.emit_clauses(tabled, &mut code)?;
            self.database[tabled].aliases.push(id);
            return Ok(self.install_procedure(id, code));
        }
        let Some(target) = self.resolve(module, functor)? else {
            return self.unknown_procedure(module, functor);
        };
        let (definition, is_unchecked) =
            (&self.database[target], self.database[id].unchecked == Some(id));
        let sensitive: Vec<usize> = definition.module_sensitive().collect();
        for &position in &sensitive {
            code.emit(Qualify { argument: Register(position as u32), module });
        }
        if let Some(builtin) = definition.builtin {
            code.emit(Invoke { builtin: Builtin::of(builtin), module });
        } else if definition.primitive.is_some() && definition.clauses.is_empty() {
            let code = self.scratch(|machine| {
                let arguments: Vec<_> =
                    (0..functor.arity()).map(|_| machine.heap.variable()).collect();
                let goal = machine.heap.callable(functor.name(), &arguments);
                machine.compile_goal(module, &arguments, goal)
            })?;
            return Ok(self.install(id, code));
        } else if !is_unchecked && self.leads_to_tracer(target) {
            code.emit(NativeFor(Machine::call_traced, id));
            self.database[target].aliases.extend((target != id).then_some(id));
        } else if definition.is_deterministic && !is_unchecked {
            code.emit(NativeFor(Machine::call_checked, id));
            self.database[target].aliases.push(id);
        } else if definition.transparent
            && definition.tabling.is_none()
            && !definition.dynamic
            && !definition.clauses.is_empty()
        {
            self.emit_procedure(target, module, &mut code)?;
            self.database[target].aliases.push(id);
        } else if target != id && !is_unchecked {
            let entry = self.link(target)?;
            self.database[target].aliases.push(id);
            self.database.borrowed.insert(functor);
            if sensitive.is_empty() {
                self.database.entries[id.index()] = entry;
                return Ok(entry);
            }
            code.emit(Forward(target));
        } else {
            if definition.tabling.is_some() {
                code.emit(NativeFor(Machine::call_tabled, target));
            } else {
                self.emit_clauses(target, &mut code)?;
            }
            self.database[target].aliases.extend(is_unchecked.then_some(id));
        }
        if target != id {
            self.database.borrowed.insert(functor);
        }
        Ok(self.install_procedure(id, code))
    }

    fn emit_clauses(&mut self, id: ProcedureId, code: &mut Assembler) -> Result<()> {
        let procedure = &self.database[id];
        if procedure.runs_from_store() {
            code.emit(NativeFor(Machine::search_clauses, id));
        } else if procedure.clauses.is_empty() {
            code.emit(Fail);
        } else {
            let module = procedure.module;
            self.emit_procedure(id, module, code)?;
        }
        Ok(())
    }

    pub(crate) fn compiler(&mut self) -> Compiler<'_> {
        Compiler {
            heap: &mut self.heap,
            atoms: &mut self.atoms,
            copier: &mut self.copier,
            database: &mut self.database,
            functions: &mut self.functions,
            loader: &self.loader,
            optimise: self.settings.optimise,
            is_monotonic: self.constraints.is_monotonic,
        }
    }

    fn emit_procedure(
        &mut self,
        id: ProcedureId,
        context: Atom,
        code: &mut Assembler,
    ) -> Result<()> {
        let compiled = self.scratch(|machine| machine.compiler().procedure(id, context))?;
        emit::procedure(code, id, compiled);
        Ok(())
    }

    fn compile_clause(
        &mut self,
        module: Atom,
        arguments: &[Cell],
        body: Cell,
        location: Option<Location>,
    ) -> Result<Arc<Code>> {
        let compiled = self.compiler().clause(module, arguments, body, location)?;
        let mut code = Assembler::default();
        emit::clause(&mut code, &compiled);
        Ok(Arc::new(code.finish(self.settings.optimise)))
    }

    /// If it may be compiled to machine code later, it keeps its blueprint.
    #[cfg_attr(not(native), allow(unused_mut))]
    fn install_procedure(&mut self, id: ProcedureId, mut assembler: Assembler) -> Address {
        #[cfg(native)]
        let blueprint =
            assembler.blueprint.take().filter(|_| self.settings.nativity != super::Nativity::Never);
        let mut code = assembler.finish(self.settings.optimise);
        #[cfg(native)]
        if let Some(blueprint) = blueprint {
            code.attach(super::native::NativeCode::new(blueprint));
            self.arm_at_once(&code);
        }
        self.install(id, Arc::new(code))
    }

    fn install(&mut self, id: ProcedureId, code: Arc<Code>) -> Address {
        self.database.entries[id.index()] = code.entry();
        self.database[id].code.insert(code).entry()
    }

    fn unknown_procedure(&mut self, module: Atom, functor: Functor) -> Result<Address> {
        self.check_program_space()?;
        let unknown = self.database.module(module).unknown;
        if unknown == Unknown::Fail {
            return Ok(stubs().fail);
        }
        let mut culprit = self.heap.indicator(functor);
        if module != atoms::USER {
            culprit = self.heap.qualified(module, culprit);
        }
        let (kind, context) = (self.term("procedure", &[]), self.heap.variable());
        let formal = self.term("existence_error", &[kind, culprit]);
        let ball = self.heap.compound(atoms::ERROR, &[formal, context]);
        if unknown == Unknown::Warning {
            return (self.hooks.warn)(self, ball).map(|()| stubs().fail);
        }
        self.end_unwinding();
        Err(self.ball(ball))
    }

    /// Compiles one clause of a procedure that runs from its store.
    pub(crate) fn compile_stored(&mut self, id: ProcedureId, clause: ClauseId) -> Result<Address> {
        let code = self.scratch(|machine| {
            let (procedure, stored) =
                (&machine.database[id], &machine.database[id].clauses[clause]);
            let (module, location) = (procedure.module, stored.location);
            let (body, arguments) = machine.heap.load(stored.record.cells())
                [..=procedure.functor.arity()]
                .split_last()
                .expect("a clause has a body");
            machine.compile_clause(module, arguments, *body, location)
        })?;
        let entry = code.entry();
        self.database[id].clauses.set_code(clause, code);
        Ok(entry)
    }

    /// Compiles a goal as the body of a clause with these arguments.
    pub(crate) fn compile_goal(
        &mut self,
        module: Atom,
        arguments: &[Cell],
        goal: Cell,
    ) -> Result<Arc<Code>> {
        self.compile_clause(module, arguments, goal, None)
    }

    /// A procedure's `Name/Arity` for an error term, with its module unless that goes unsaid.
    pub(crate) fn culprit(&self, id: ProcedureId) -> Part {
        let procedure = &self.database[id];
        match procedure.module {
            atoms::USER | atoms::SYSTEM => procedure.functor.into(),
            module => Part::Compound(":", vec![module.into(), procedure.functor.into()]),
        }
    }

    pub(crate) fn static_procedure(&self, id: ProcedureId) -> Error {
        Error::permission("modify", "static_procedure", self.culprit(id))
    }
}
