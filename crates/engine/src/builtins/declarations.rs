//! Declarations about predicates and modules.

use crate::compile::check_unfolds;
use crate::database::{Database, ProcedureId, Upkeep};
use crate::machine::prelude::*;

impl Machine {
    /// Refuses a declaration that would change how a built-in runs.
    pub(super) fn check_not_protected(&self, module: Atom, functor: Functor) -> Result<()> {
        let is_protected = |&id: &ProcedureId| self.database[id].iso || module == atoms::SYSTEM;
        let protected = self.database.find(atoms::SYSTEM, functor).filter(is_protected);
        protected.map_or(Ok(()), |id| Err(self.static_procedure(id)))
    }
}

/// Defines each predicate of a list or sequence, and changes it.
fn declare(
    m: &mut Machine,
    predicates: Qualified,
    change: fn(&mut Database, ProcedureId),
) -> Outcome {
    check_unfolds(&m.heap, predicates.term, "list")?;
    let mut pending = vec![(predicates, Upkeep::None)];
    while let Some((group, upkeep)) = pending.pop() {
        for member in group.inner_members(m)? {
            if let Some([term, options]) = member.term.unpack(m.atom("as")) {
                let asked = upkeep_among(m, Qualified { term: options, ..member })?;
                pending.push((Qualified { term, ..member }, upkeep.max(asked)));
                continue;
            }
            let Indicator { module, functor } = Indicator::of(m, member)?;
            let id = m.define(module, functor)?;
            change(&mut m.database, id);
            m.database.unlink(id);
            m.database.follow(id, upkeep);
        }
    }
    Ok(true)
}

/// Only these change answers; the other options tune SWI-Prolog.
fn upkeep_among(m: &Machine, options: Qualified) -> Result<Upkeep> {
    let asked = |option: &Qualified| {
        let (functor, values) = option.term.as_callable()?;
        let is_on = values.iter().all(|value| value.deref() == Cell::TRUE);
        match m.text(functor.name()) {
            "incremental" => is_on.then_some(Upkeep::Incremental),
            "monotonic" => is_on.then_some(Upkeep::Monotonic),
            _ => None,
        }
    };
    Ok(options.inner_members(m)?.iter().filter_map(asked).max().unwrap_or_default())
}

/// dynamic(:Predicates) is det.
///
/// Lets the clauses of these predicates change while the program runs. Predicates is `Name/Arity`,
/// or a list or comma sequence of those. With `as incremental` after it, a change brings the
/// incremental tables up to date.
#[builtin(iso)]
fn dynamic(m: &mut Machine, predicates: Qualified) -> Outcome {
    declare(m, predicates, |database, id| database[id].dynamic = true)
}

/// dynamic(:Predicates, +Options) is det.
///
/// As dynamic/1. Of the options, only `incremental(true)` has an effect.
#[builtin(name = "dynamic")]
fn dynamic_with_options(m: &mut Machine, predicates: Qualified, options: Cell) -> Outcome {
    Items::<Cell>::decode(m, options)?;
    let term = m.term("as", &[predicates.term, options]);
    dynamic(m, Qualified { term, ..predicates })
}

/// thread_local(:Predicates) is det.
///
/// As dynamic/1, but each thread and engine has clauses of its own, and starts with none.
#[builtin]
fn thread_local(m: &mut Machine, predicates: Qualified) -> Outcome {
    declare(m, predicates, |database, id| {
        database[id].dynamic = true;
        database.make_thread_local(id);
    })
}

/// compile_predicates(:Predicates) is det.
///
/// Makes dynamic predicates static, which lets them be compiled as a whole.
#[builtin]
fn compile_predicates(m: &mut Machine, predicates: Qualified) -> Outcome {
    declare(m, predicates, |database, id| database[id].dynamic = false)
}

/// det(:Predicates) is det.
///
/// Makes it an error for a call of these predicates to fail or to leave a choice point. The check
/// takes time, and after a last call from one to another the error names the first.
///
///     ?- det(side/1), assertz(side(left)), assertz(side(right)), side(_).
///        determinism_error(side/1, det, nondet, property).
#[builtin]
fn det(m: &mut Machine, predicates: Qualified) -> Outcome {
    for member in predicates.members(m)? {
        let Indicator { module, functor } = Indicator::of(m, member)?;
        m.check_not_protected(module, functor)?;
        let id = m.procedure(module, functor);
        m.database[id].is_deterministic = true;
        m.database.unlink(id);
    }
    Ok(true)
}

#[builtin(name = "$unchecked", control)]
fn unchecked(m: &mut Machine, goal: Qualified) -> Outcome {
    let (module, functor, arguments) = m.head_parts(goal.module, goal.term)?;
    m.continue_unchecked(module, functor, arguments)
}

/// discontiguous(:Predicates) is det.
///
/// Lets the clauses of these predicates be apart in a file.
#[builtin(iso)]
fn discontiguous(m: &mut Machine, predicates: Qualified) -> Outcome {
    declare(m, predicates, |database, id| database[id].discontiguous = true)
}

/// multifile(:Predicates) is det.
///
/// Lets the clauses of these predicates come from several files.
#[builtin(iso)]
fn multifile(m: &mut Machine, predicates: Qualified) -> Outcome {
    declare(m, predicates, |database, id| database[id].multifile = true)
}

/// module_transparent(:Predicates) is det.
///
/// Makes these predicates run in their caller's module.
#[builtin]
fn module_transparent(m: &mut Machine, predicates: Qualified) -> Outcome {
    declare(m, predicates, |database, id| database[id].transparent = true)
}

/// meta_predicate(:Heads) is det.
///
/// Says which arguments of these predicates are goals (0 to 9, `^`, `//`) or otherwise need their
/// module (`:`). Those arrive as `Module:Term`.
#[builtin]
fn meta_predicate(m: &mut Machine, heads: Qualified) -> Outcome {
    for head in heads.members(m)? {
        let (module, functor, modes) = m.head_parts(head.module, head.term)?;
        let modes: Box<[Cell]> = modes.iter().map(|mode| mode.deref()).collect();
        for &mode in &modes {
            match mode.view() {
                View::Int(0..=9) => {}
                View::Atom(atom) if ":^//?++--*@".contains(m.text(atom)) => _ = m.atoms.pin(atom),
                View::Var => return Err(Error::instantiation()),
                _ => return Err(Error::domain("meta_argument_specifier", mode)),
            }
        }
        let id = m.procedure(module, functor);
        m.database[id].meta_arguments = Some(modes);
        m.database.unlink(id);
    }
    Ok(true)
}

/// export(:Predicates) is det.
///
/// Adds predicates to those that the module exports.
#[builtin]
fn export(m: &mut Machine, predicates: Qualified) -> Outcome {
    for member in predicates.members(m)? {
        m.export(member)?;
    }
    Ok(true)
}

/// import(+Module:Predicates) is det.
///
/// Makes predicates of Module visible in the calling module.
#[builtin]
fn import(m: &mut Machine, predicates: Qualified) -> Outcome {
    for member in predicates.members(m)? {
        let Indicator { module, functor } = Indicator::of(m, member)?;
        let source = m.procedure(module, functor);
        m.import(m.context, functor, source)?;
    }
    Ok(true)
}

/// redefine_system_predicate(:Head) is det.
///
/// Lets the module have its own definition of a built-in that ISO protects. Other built-ins need
/// no such leave. Control constructs and what the compiler turns into code cannot be redefined.
///
///     ?- redefine_system_predicate(own:nl(_)), assertz(own:nl(holland)), own:nl(Country).
///        Country = holland.
#[builtin]
fn redefine_system_predicate(m: &mut Machine, head: Qualified) -> Outcome {
    let (module, functor, _) = m.head_parts(head.module, head.term)?;
    let Some(id) = m.database.find(atoms::SYSTEM, functor).filter(|&id| m.database[id].iso) else {
        return Ok(true);
    };
    let original = &m.database[id];
    if module == atoms::SYSTEM || original.defined && original.builtin.is_none() {
        return Err(m.static_procedure(id));
    }
    let own = m.procedure(module, functor);
    m.database[own].defined = true;
    m.database.meaning_changed(own);
    Ok(true)
}

/// strip_module(+Term, -Module, -Plain) is det.
///
/// Plain is Term without its `Module:` prefixes, and Module the innermost or else the caller's.
///
///     ?- strip_module(a:b:c, Module, Plain).
///        Module = b, Plain = c.
#[builtin]
fn strip_module(m: &mut Machine, term: Qualified, module: Cell, plain: Cell) -> Outcome {
    Ok(m.unify(module, term.module)? && m.unify(plain, term.term)?)
}

/// context_module(-Module) is det.
///
/// Module is the one in which this goal is called.
#[builtin]
fn context_module(m: &mut Machine, module: Cell) -> Outcome {
    m.unify(module, m.context)
}
