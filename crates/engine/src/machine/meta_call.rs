//! call/N: running a goal that is a term built at run time.
//!
//! A plain goal is a table lookup and a jump. A goal with control constructs is compiled, but only
//! once for each *shape*: the constructs and the names of the goals, with all their arguments left
//! open. So `call((p(1), q(2)))` and `call((p(3), q(4)))` run the same code.

use super::Machine;
use crate::compile::{called_in_halves, check_constructs, conjuncts, may_cut};
use crate::database::{Address, Code, MAX_ARITY, ProcedureId, is_control};
use crate::error::{Error, Result};
use crate::term::{Atom, Cell, Functor, atoms};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The cache of compiled shapes is emptied when it has more than this.
const MOST_SHAPES: usize = 4096;
/// A shape with more parameters than this takes them as one term.
const MOST_PARAMETERS: usize = 64;
/// The part of a shape beyond this length is run by a separate call/1, unless a cut makes that
/// unsafe.
const LONG_SHAPE: usize = 512;

const QUALIFIED: Functor = Functor::new(atoms::COLON, 2);

pub const RECENT_CALLS: usize = 128;

/// An entry in the cache of the procedures that closures have named.
#[derive(Clone, Copy)]
pub struct Recent {
    module: Cell,
    key: u64,
    procedure: ProcedureId,
}

impl Recent {
    pub const NONE: Recent = Recent { module: Cell::NIL, key: 0, procedure: ProcedureId::CALL };

    /// The functor that is called, whose atom is therefore pinned.
    #[inline(always)]
    fn key(closure: Functor, extra: usize) -> u64 {
        closure.header().0 + ((extra as u64) << 4)
    }

    #[inline(always)]
    fn position(module: Cell, key: u64) -> usize {
        ((key >> 32) + (key >> 1) + (module.0 >> 32)) as usize % RECENT_CALLS
    }
}

#[derive(Default)]
pub struct Shapes {
    /// A shape is its module, and then its constructs, modules and goals in prefix order.
    compiled: FxHashMap<Box<[Cell]>, Arc<Code>>,
    /// The database's version when they were compiled.
    version: u64,
    shape: Vec<Cell>,
    parameters: Vec<Cell>,
    pending: Vec<Cell>,
}

impl Shapes {
    pub(super) fn code_at(&self, address: Address) -> Option<Arc<Code>> {
        self.compiled.values().find(|code| code.contains(address)).cloned()
    }
}

impl Machine {
    /// Calls the goal in the first register, with `extra` more arguments from those after it.
    pub(super) fn call_goal(&mut self, module: Atom, extra: usize) -> Address {
        let (module, goal) = self.heap.strip_module(module, self.registers[0]);
        let Some((closure, given)) = goal.as_callable() else {
            return self.throw_from_call(Error::expected("callable", goal));
        };
        if given.len() + extra > MAX_ARITY {
            return self.throw_from_call(Error::representation("max_procedure_arity"));
        }
        let functor = Functor::new(closure.name(), given.len() + extra);
        self.registers.copy_within(1..1 + extra, given.len());
        self.registers[..given.len()].copy_from_slice(given);
        self.enter_goal(module, closure, functor)
            .unwrap_or_else(|error| self.throw_from_call(error))
    }

    /// The code of a linked procedure that call/N has entered lately with this closure.
    #[inline(always)]
    pub(super) fn recent_entry(
        &self,
        module: Cell,
        closure: Functor,
        extra: usize,
    ) -> Option<Address> {
        let key = Recent::key(closure, extra);
        let recent = &self.recent_calls[Recent::position(module, key)];
        let entry = *self.database.entries.get(recent.procedure.index())?;
        (recent.key == key && recent.module == module && entry != self.database.unlinked)
            .then_some(entry)
    }

    fn enter_goal(&mut self, module: Atom, closure: Functor, functor: Functor) -> Result<Address> {
        if functor == QUALIFIED {
            let goal = self.heap.compound(atoms::COLON, &self.registers[..2]);
            if self.registers[0].as_atom().is_none() || closure == functor {
                return Err(Error::expected("module", self.registers[0]));
            }
            self.registers[0] = goal;
            return Ok(self.call_goal(module, 0));
        }
        if !is_control(functor) {
            let procedure = self.procedure(module, functor);
            let (module, key) =
                (module.into(), Recent::key(closure, functor.arity() - closure.arity()));
            self.recent_calls[Recent::position(module, key)] = Recent { module, key, procedure };
            return self.link(procedure);
        }
        let goal = self.heap.callable(functor.name(), &self.registers[..functor.arity()]);
        let mut shapes = std::mem::take(&mut self.shapes);
        let entry = self.enter_shape(&mut shapes, module, goal);
        self.shapes = shapes;
        entry
    }

    fn enter_shape(&mut self, shapes: &mut Shapes, module: Atom, goal: Cell) -> Result<Address> {
        self.take_apart(shapes, module, goal)?;
        if shapes.version != self.database.version || shapes.compiled.len() > MOST_SHAPES {
            shapes.compiled.drain().for_each(|(_, code)| self.database.retire(code));
            shapes.version = self.database.version;
        }
        let entry = match shapes.compiled.get(&shapes.shape[..]) {
            Some(code) => code.entry(),
            None => {
                let code =
                    self.scratch(|machine| machine.compile_shape(module, &shapes.shape[1..]))?;
                let entry = code.entry();
                shapes.compiled.insert(shapes.shape[..].into(), code);
                entry
            }
        };
        if shapes.parameters.len() > MOST_PARAMETERS {
            self.registers[0] = self.heap.compound(atoms::CALL, &shapes.parameters);
        } else {
            self.registers[..shapes.parameters.len()].copy_from_slice(&shapes.parameters);
        }
        Ok(entry)
    }

    fn take_apart(&mut self, shapes: &mut Shapes, module: Atom, whole: Cell) -> Result<()> {
        let Shapes { shape, parameters, pending, .. } = shapes;
        shape.clear();
        parameters.clear();
        pending.clear();
        shape.push(module.into());
        pending.push(whole);
        let mut is_split = false;
        while let Some(goal) = pending.pop() {
            if shape.len() == LONG_SHAPE {
                check_constructs(&self.heap, whole)?;
                is_split = !may_cut(goal) && !pending.iter().copied().any(may_cut);
            }
            match goal.as_callable() {
                Some((functor, [_, _]))
                    if is_split && matches!(functor.name(), atoms::COMMA | atoms::SEMICOLON) =>
                {
                    shape.push(Functor::new(atoms::CALL, 1).header());
                    parameters.push(called_in_halves(&mut self.heap, &conjuncts(goal)));
                }
                Some((functor, parts)) if is_control(functor) => {
                    shape.push(functor.header());
                    pending.extend(parts.iter().rev());
                }
                Some((QUALIFIED, &[module, inner])) if module.as_atom().is_some() => {
                    shape.push(module.deref());
                    pending.push(inner);
                }
                Some((functor, arguments)) if functor != QUALIFIED => {
                    shape.push(functor.header());
                    parameters.extend_from_slice(arguments);
                }
                None if !goal.is_var() => {
                    // To ISO `\+` is a predicate, whose argument is the goal at fault.
                    let inner = whole.unpack(atoms::NOT).filter(|_| self.database.is_iso);
                    return Err(Error::wrong_type("callable", inner.map_or(whole, |[it]| it)));
                }
                _ => {
                    shape.push(Functor::new(atoms::CALL, 1).header());
                    parameters.push(goal);
                }
            }
        }
        Ok(())
    }

    fn compile_shape(&mut self, module: Atom, shape: &[Cell]) -> Result<Arc<Code>> {
        let (mut goals, mut parameters) = (Vec::new(), Vec::new());
        for &header in shape.iter().rev() {
            if let Some(module) = header.as_atom() {
                let inner = goals.len() - 1;
                goals[inner] = self.heap.qualified(module, goals[inner]);
                continue;
            }
            let functor = Functor::from_header(header);
            let arguments: Vec<Cell> = if is_control(functor) {
                goals.drain(goals.len() - functor.arity()..).rev().collect()
            } else {
                let open: Vec<Cell> = (0..functor.arity()).map(|_| self.heap.variable()).collect();
                parameters.extend(open.iter().rev());
                open
            };
            goals.push(self.heap.callable(functor.name(), &arguments));
        }
        parameters.reverse();
        if parameters.len() > MOST_PARAMETERS {
            parameters = vec![self.heap.compound(atoms::CALL, &parameters)];
        }
        self.compile_goal(module, &parameters, goals[0])
    }

    /// Whether the code at an address was compiled before the last change to what names mean.
    pub(super) fn is_stale(&self, address: Address) -> bool {
        self.database.is_retired(address)
            || self.shapes.version != self.database.version
                && self.shapes.code_at(address).is_some()
    }

    /// The first instruction of a procedure that has no code yet.
    pub(super) fn link_callee(&mut self) -> Address {
        self.link(self.callee()).unwrap_or_else(|error| self.throw_from_call(error))
    }
}
