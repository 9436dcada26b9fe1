//! The compiler: clauses to code, a procedure at a time, when it is first called.
//!
//! | Step | From | To |
//! |---|---|---|
//! | `analyse` | terms | the analysed `form`: patterns, and goals with their meaning resolved |
//! | `lower` | a clause's form | `operation`s on as many variables as it likes |
//! | `allocate` | operations | a register or slot for each variable, and live sets |
//! | `emit` | both of those | instructions |
//! | `select` | all the clauses' forms | the switches and choice points that pick among them |
//!
//! Only `emit` and `select` know the instruction set, so another back end can start from the rest.

mod allocate;
mod analyse;
mod constraints;
mod emit;
mod form;
mod long;
mod lower;
mod operation;
mod primitive;
mod select;

pub use long::{conjuncts, may_cut};
pub use primitive::{PRIMITIVES, Primitive, is_control};

use crate::Machine;
use crate::database::{Location, ProcedureId};
use crate::error::Result;
use crate::machine::code::{Assembler, Code};
use crate::machine::instructions::Fail;
use crate::term::{Atom, Cell, atoms};
use analyse::analyse;
use emit::Emitter;
use std::sync::Arc;

/// Appends the code of a whole procedure. `context` is its own module, unless it is transparent.
pub fn compile_procedure(
    machine: &mut Machine,
    id: ProcedureId,
    context: Atom,
    code: &mut Assembler,
) -> Result<()> {
    let procedure = &machine.database[id];
    let (module, functor) = (procedure.module, procedure.functor);
    let stored = procedure.clauses.iter().map(|(_, clause)| {
        (&machine.heap.load(clause.record.cells())[..=functor.arity()], clause.location)
    });
    let mut stored: Vec<_> = stored.map(|(roots, location)| (roots.to_vec(), location)).collect();
    let is_transparent = procedure.transparent;
    let repeats = procedure.meta_arguments.is_none()
        && procedure.tabling.is_none()
        && !procedure.is_deterministic
        && context == module;
    if procedure.single_sided {
        let mut roots: Vec<_> = (0..functor.arity()).map(|_| machine.heap.variable()).collect();
        let head = machine.heap.callable(functor.name(), &roots);
        roots.push(machine.term("$no_rule_matches", &[head]));
        stored.push((roots, None));
    }
    let mut forms = Vec::with_capacity(stored.len());
    for (roots, location) in stored {
        let (arguments, body) = roots.split_at(functor.arity());
        let module =
            if is_transparent { body_module(machine, module, body[0], location) } else { module };
        forms.push(analyse(machine, [module, context], arguments, body[0], location)?);
    }

    let optimise = machine.settings.optimise;
    let fail = code.label();
    let labels: Vec<_> = forms.iter().map(|_| code.label()).collect();
    let first_switch = select::emit_selection(code, &forms, &labels, fail, optimise);
    let repeat = first_switch.filter(|_| repeats).map(|switch| (id, switch));
    let mut emitter = Emitter::new(code, fail, repeat);
    for (form, label) in forms.iter().zip(labels) {
        emitter.code.place(label);
        emit_clause(machine, &mut emitter, form);
    }
    code.place(fail);
    code.emit(Fail);
    Ok(())
}

/// The module in which a clause's goals are looked up: for `m:Head :- Body`, that of its file.
fn body_module(machine: &Machine, module: Atom, body: Cell, location: Option<Location>) -> Atom {
    let source = location.map(|it| &machine.state.loader.sources[it.source as usize]);
    let files = source.map(|source| source.module.unwrap_or(atoms::USER));
    Some(machine.strip_module(module, body).0).filter(|&it| Some(it) == files).unwrap_or(module)
}

/// Compiles one clause by itself.
pub fn compile_clause(
    machine: &mut Machine,
    module: Atom,
    arguments: &[Cell],
    body: Cell,
    location: Option<Location>,
) -> Result<Arc<Code>> {
    let form = analyse(machine, [module; 2], arguments, body, location)?;
    let mut code = Assembler::default();
    let fail = code.label();
    emit_clause(machine, &mut Emitter::new(&mut code, fail, None), &form);
    code.place(fail);
    code.emit(Fail);
    Ok(code.finish(machine.settings.optimise))
}

fn emit_clause(machine: &mut Machine, emitter: &mut Emitter, form: &form::Form) {
    let mut body = lower::lower(form, machine.settings.optimise);
    let allocation = allocate::allocate(&mut body, machine.settings.optimise);
    machine.database.registers_used = machine.database.registers_used.max(allocation.registers);
    emitter.clause(&body, &allocation, form.location);
}

/// Runs one level of the compiler's recursion over control constructs, on a stack that grows.
fn nested<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 << 10, 2 << 20, level)
}
