//! The start and the end of a module that in_temporary_module/3 makes.

use crate::machine::prelude::*;

/// Fails if the module exists. It is one step, so that two threads cannot both take a name.
#[builtin(name = "$create_module")]
fn create_module(m: &mut Machine, module: Atom) -> Outcome {
    let is_new = !m.database.modules.contains_key(&module);
    m.database.module_mut(m.atoms.pin(module));
    Ok(is_new)
}

/// Removes a module with all that it defines and imports, so that its name can be used afresh.
#[builtin(name = "$destroy_module")]
fn destroy_module(m: &mut Machine, module: Atom) -> Outcome {
    if m.loader.module_class(&m.database, module) != "user" || module == atoms::USER {
        return Err(Error::permission("destroy", "module", module));
    }
    let procedures = m.database.procedures().filter(|(_, it)| it.module == module);
    for id in procedures.map(|(id, _)| id).collect::<Vec<_>>() {
        m.erase_clauses(id, |_| true);
        m.set_tabling(id, None)?;
        let it = &mut m.database[id];
        (it.defined, it.dynamic, it.discontiguous, it.multifile) = (false, false, false, false);
        (it.transparent, it.single_sided, it.is_deterministic) = (false, false, false);
        (it.import, it.meta_arguments) = (None, None);
        m.database.meaning_changed(id);
    }
    m.database.modules.remove(&module);
    Ok(true)
}
