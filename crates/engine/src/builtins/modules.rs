//! What a module inherits from, how large it may grow, and which one the prompt is in.

use crate::console::Dialogue;
use crate::database::Module;
use crate::machine::prelude::*;

/// set_module(:Property) is det.
///
/// With `base(Parent)`, makes the module inherit from Parent alone. With `program_space(Bytes)`,
/// assert/1 raises a resource error once the module's clauses take more than that; 0 sets no limit.
/// Other properties have no effect.
#[builtin]
fn set_module(m: &mut Machine, Qualified { module, term }: Qualified) -> Outcome {
    if let Some([parent]) = term.unpack(m.atom("base")) {
        let parent = Atom::decode(m, parent)?;
        inherit(m, module, parent, |module| module.parents = smallvec::smallvec![parent])?;
    } else if let Some([bytes]) = term.unpack(m.atom("program_space")) {
        let limit = Some(usize::decode(m, bytes)?).filter(|&bytes| bytes > 0);
        if limit.is_some_and(|limit| limit < m.database.module_bytes(module)) {
            return Err(Error::permission("limit", "program_space", module)
                .because("its clauses take more already"));
        }
        m.database.module_mut(m.atoms.pin(module)).program_space = limit;
        m.database.has_module_limits |= limit.is_some();
    }
    Ok(true)
}

impl Machine {
    #[cold]
    pub(super) fn check_module_space(&self, module: Atom) -> Result<()> {
        match self.database.module(module).program_space {
            Some(limit) if self.database.module_bytes(module) > limit => {
                let words =
                    format!("the module `{}` is limited to {limit} bytes", self.text(module));
                Err(Error::resource("program_space").because(words))
            }
            _ => Ok(()),
        }
    }
}

/// Makes a change that gives a module this parent.
fn inherit(
    m: &mut Machine,
    module: Atom,
    parent: Atom,
    change: impl FnOnce(&mut Module),
) -> Result<()> {
    if m.database.lineage(parent).any(|ancestor| ancestor == module) {
        return Err(
            Error::permission("add_import", "module", parent).because("would create a cycle")
        );
    }
    m.atoms.pin(parent);
    change(m.database.module_mut(m.atoms.pin(module)));
    m.database.unlink_all();
    Ok(())
}

/// import_module(+Module, ?Parent) is nondet.
///
/// Module looks in Parent for the predicates that it neither defines nor imports.
///
///     ?- import_module(user, Parent).
///        Parent = system.
#[builtin(control)]
fn import_module(m: &mut Machine, module: Atom, parent: Cell) -> Outcome {
    let parents: Vec<_> = m.database.parents(module).iter().copied().map(Cell::atom).collect();
    m.unify_any(parent, &parents)
}

/// add_import_module(+Module, +Parent, +End) is det.
///
/// Adds Parent to those of import_module/2, at their `start` or `end`.
///
///     ?- assertz(birds:flies(tweety)), add_import_module(zoo, birds, start), zoo:flies(Who).
///        Who = tweety.
#[builtin]
fn add_import_module(m: &mut Machine, module: Atom, parent: Atom, end: Atom) -> Outcome {
    let place = match m.text(end) {
        "start" => 0,
        "end" => m.database.parents(module).len(),
        _ => return Err(Error::domain("start_or_end", end)),
    };
    if !m.database.parents(module).contains(&parent) {
        inherit(m, module, parent, |module| module.parents.insert(place, parent))?;
    }
    Ok(true)
}

/// delete_import_module(+Module, +Parent) is semidet.
///
/// Takes Parent from those of import_module/2. A module that is left with none inherits from
/// `system`, so that it still has the built-ins.
#[builtin]
fn delete_import_module(m: &mut Machine, module: Atom, parent: Atom) -> Outcome {
    let Some(place) = m.database.parents(module).iter().position(|&it| it == parent) else {
        return Ok(false);
    };
    let parents = &mut m.database.module_mut(m.atoms.pin(module)).parents;
    parents.remove(place);
    if parents.is_empty() {
        parents.push(atoms::SYSTEM);
    }
    m.database.unlink_all();
    Ok(true)
}

/// module(+Module) is det.
///
/// The queries that follow at the prompt are read and run in Module.
#[builtin]
fn module(m: &mut Machine, name: Atom) -> Outcome {
    m.database.module_mut(m.atoms.pin(name));
    m.states.get_mut::<Dialogue>().module = Some(name);
    Ok(true)
}
