//! Keeping a copy of the dialogue with the user. `library/system/session.pl` opens the file.

use super::arguments::Out;
use crate::machine::prelude::*;

/// Copies the dialogue to a stream from now on, until that is closed.
#[builtin(name = "$start_protocol", outside)]
fn start_protocol(m: &mut Machine, Out(id): Out) -> Outcome {
    m.streams.protocol = Some(id);
    Ok(true)
}

/// The stream that the dialogue is copied to.
#[builtin(name = "$protocol")]
fn protocol(m: &mut Machine, stream: Cell) -> Outcome {
    m.streams.protocol.map_or(Ok(false), |id| super::open::unify_handle(m, stream, id))
}
