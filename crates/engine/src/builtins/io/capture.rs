//! Output that becomes a term: `atom(A)`, `string(S)`, `codes(Cs)` and the like.

use super::arguments::Out;
use crate::builtins::text::Form;
use crate::machine::prelude::*;

/// Where format/3 and with_output_to/2 send their text.
#[derive(Clone, Copy)]
pub enum Destination {
    Stream(Out),
    Atom(Cell),
    String(Cell),
    Codes { list: Cell, tail: Cell },
    Chars { list: Cell, tail: Cell },
}

impl Argument for Destination {
    fn decode(m: &mut Machine, term: Cell) -> Result<Self> {
        let Some(compound) = term.as_compound() else {
            return Out::decode(m, term).map(Destination::Stream);
        };
        Ok(match (m.text(compound.name()), compound.raw_arguments()) {
            ("atom", &[atom]) => Destination::Atom(atom),
            ("string", &[string]) => Destination::String(string),
            ("codes", &[list]) => Destination::Codes { list, tail: Cell::NIL },
            ("codes", &[list, tail]) => Destination::Codes { list, tail },
            ("chars", &[list]) => Destination::Chars { list, tail: Cell::NIL },
            ("chars", &[list, tail]) => Destination::Chars { list, tail },
            _ => return Err(Error::wrong_type("output", term)),
        })
    }
}

impl Destination {
    pub fn deliver(self, m: &mut Machine, text: &str) -> Outcome {
        if let Destination::Codes { .. } | Destination::Chars { .. } = self {
            m.reserve(2 * text.len())?;
        }
        let (list, built) = match self {
            Destination::Stream(Out(id)) => return m.put_text(id, text),
            Destination::Atom(atom) => return Form::Atom.unify(m, atom, text),
            Destination::String(string) => return Form::String.unify(m, string, text),
            Destination::Codes { list, tail } => (list, m.codes(text, tail)),
            Destination::Chars { list, tail } => (list, m.chars(text, tail)),
        };
        m.unify(list, built)
    }
}

/// with_output_to(+Output, :Goal) is semidet.
///
/// Runs Goal once with its output sent to a stream, or into `atom(A)`, `string(S)`, `codes(Cs)`,
/// `codes(Cs, Tail)`, `chars(Cs)` or `chars(Cs, Tail)`.
///
///     ?- with_output_to(atom(A), forall(between(1, 3, N), write(N))).
///        A = '123'.
#[builtin(control)]
fn with_output_to(m: &mut Machine, destination: Destination, goal: Qualified) -> Outcome {
    let mut goal = goal.whole(m);
    if m.database.checks_commits() {
        // Compiled once/1 settles the goal's constraints before it commits.
        goal = m.term("once", &[goal]);
    }
    if let Destination::Stream(Out(id)) = destination {
        return m.once_writing_to(id, goal);
    }
    m.capture_output(goal, 0)?.map_or(Ok(false), |text| destination.deliver(m, &text))
}
