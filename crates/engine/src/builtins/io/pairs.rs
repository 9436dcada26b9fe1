//! One handle for an input and an output.

use super::arguments::{In, Out};
use crate::machine::prelude::*;
use crate::stream::{Channel, StreamId};

/// stream_pair(?Pair, ?Input, ?Output) is det.
///
/// Pair is a stream that reads from Input and writes to Output, and closing it closes both. A side
/// that it lacks, as a plain stream does, is left unbound.
///
///     ?- open_string("ping.", _In), stream_pair(_Pair, _In, user_output),
///        read(_Pair, Term), close(_Pair).
///        Term = ping.
#[builtin]
fn stream_pair(m: &mut Machine, pair: Cell, input: Cell, output: Cell) -> Outcome {
    if pair.is_var() {
        let halves = [In::decode(m, input)?.0, Out::decode(m, output)?.0];
        let handle = m.streams.add_pair(&mut m.atoms, halves);
        return m.unify(pair, handle);
    }
    let id = StreamId::decode(m, pair)?;
    let Some(halves) = m.streams.pair(pair) else {
        let is_input = matches!(m.stream(id)?.channel, Channel::Input(_));
        return m.unify(if is_input { input } else { output }, pair);
    };
    for (wanted, half) in [input, output].into_iter().zip(halves) {
        let Some(half) = half else { continue };
        let named = wanted.as_atom().and_then(|name| m.streams.named(&m.atoms, name));
        if named != m.streams.named(&m.atoms, half) && !m.unify(wanted, half)? {
            return Ok(false);
        }
    }
    Ok(true)
}
