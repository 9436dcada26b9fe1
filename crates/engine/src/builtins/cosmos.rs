//! What the Cosmos run-time needs of the loader.

use crate::machine::prelude::*;

/// Module is that of the file which the module From requires by Name. Fails if there is none.
#[builtin(name = "$cosmos_module")]
fn cosmos_module(m: &mut Machine, name: Atom, from: Atom, module: Cell) -> Outcome {
    let name = m.text(name).to_owned();
    match m.required_module(&name, from)? {
        Some(found) => m.unify(module, found),
        None => Ok(false),
    }
}

/// Module has the goal in Text as `'$run'(_, Bindings)`. Fails, with a message, if Text is faulty.
#[builtin(name = "$cosmos_goal")]
fn cosmos_goal(m: &mut Machine, text: Atom, module: Cell) -> Outcome {
    let text = m.text(text).to_owned();
    match m.load_cosmos_query(&text)? {
        Some(source) => {
            let found = m.loader.sources[source].module;
            m.unify(module, found.unwrap_or(crate::term::atoms::USER))
        }
        None => Ok(false),
    }
}

/// The top level of Module has got as far as the text between two offsets.
#[builtin(name = "$cosmos_reached")]
fn cosmos_reached(m: &mut Machine, module: Atom, start: usize, end: usize) -> Outcome {
    if let Some(source) = m.database.module(module).source {
        let furthest = &mut m.loader.sources[source].furthest;
        if start >= furthest.start {
            *furthest = knave_syntax::Span { start, end };
        }
    }
    Ok(true)
}
