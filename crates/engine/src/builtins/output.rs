//! Writing terms.

use super::prelude::*;

/// write(+Term) is det.
#[builtin(iso)]
fn write(m: &mut Machine, term: Cell) -> Outcome {
    print!("{}", m.show(term, &[]));
    Ok(true)
}

/// nl is det.
#[builtin(iso)]
fn nl(_: &mut Machine) -> Outcome {
    println!();
    Ok(true)
}
