//! What the Cosmos run-time needs of the loader.

use super::prelude::*;

/// Module is that of the file which the module From requires by Name. Fails if there is none.
#[builtin(name = "$cosmos_module")]
fn cosmos_module(m: &mut Machine, name: Atom, from: Atom, module: Cell) -> Outcome {
    let name = m.text(name).to_owned();
    match m.required_module(&name, from)? {
        Some(found) => m.unify(module, found),
        None => Ok(false),
    }
}
