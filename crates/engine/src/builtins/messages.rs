//! Printing messages.

use crate::machine::prelude::*;

/// print_message(+Kind, +Message) is det.
///
/// Prints Message to standard error. Kind is `error`, `warning`, `informational` (which `-q` keeps
/// back), `help` or `silent`. Message is an error term, `format(Format, Arguments)`, or a term
/// that a rule of `prolog:message//1` turns into lines for print_message_lines/3. If
/// `user:message_hook(Message, Kind, Lines)` succeeds, nothing is printed.
#[builtin]
fn print_message(m: &mut Machine, kind: Cell, message: Cell) -> Outcome {
    kind.as_callable().ok_or_else(|| Error::expected("callable", kind))?;
    m.print_message(kind, message).map(|()| true)
}

/// message_to_string(+Message, -String) is det.
///
/// String has the words that print_message/2 gives Message.
///
///     ?- message_to_string(error(evaluation_error(zero_divisor), _), String).
///        String = "division by zero".
#[builtin]
fn message_to_string(m: &mut Machine, message: Cell, string: Cell) -> Outcome {
    let text = m.message_text(message)?;
    let text = m.heap.string(&text);
    m.unify(string, text)
}

/// The list of `frame(Module:Name/Arity, Place)` for library(prolog_stack).
#[builtin(name = "$backtrace", control)]
fn backtrace(m: &mut Machine, frames: Cell) -> Outcome {
    let mut found = Vec::new();
    for (id, place) in m.backtrace() {
        let indicator = m.heap.indicator(m.database[id].functor);
        let parts = [m.heap.qualified(m.database[id].module, indicator), m.heap.string(&place)];
        found.push(m.term("frame", &parts));
    }
    let found = m.heap.list(&found);
    m.unify(frames, found)
}
