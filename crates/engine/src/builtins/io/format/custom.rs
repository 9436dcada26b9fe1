//! The directives that a program has added to format/2.

use crate::builtins::io::arguments::Character;
use crate::machine::prelude::*;
use std::collections::BTreeMap;

/// The predicate for each letter, with its module. Their atoms are pinned.
#[derive(Clone, Default)]
pub struct Directives(pub BTreeMap<char, (Atom, Functor)>);

impl State for Directives {
    fn lasting(&self) -> Option<Box<dyn State + Sync>> {
        Some(Box::new(self.clone()))
    }
}

/// format_predicate(+Letter, :Head) is det.
///
/// Makes `~Letter` call Head's predicate, and take what that writes. Its first argument is the
/// directive's number or `default`, and the others are the next arguments of format/2.
///
///     ?- assertz((stars(_, _Count) :- format("~*c", [_Count, 0'*]))),
///        format_predicate(y, stars(_, _)), format("[~y]", [3]).
///        outputs("[***]").
#[builtin]
fn format_predicate(m: &mut Machine, Character(letter): Character, head: Qualified) -> Outcome {
    let (module, functor, _) = m.head_parts(head.module, head.term)?;
    if functor.arity() == 0 {
        return Err(Error::domain("format_predicate", head.term)
            .because("it needs an argument for the directive's number"));
    }
    m.procedure(module, functor);
    m.states.get_mut::<Directives>().0.insert(letter, (module, functor));
    Ok(true)
}

/// current_format_predicate(?Code, :Head) is nondet.
///
/// format_predicate/2 has given Head's predicate to the letter with this Code.
#[builtin(control)]
fn current_format_predicate(m: &mut Machine, code: Cell, head: Qualified) -> Outcome {
    let mut found = Vec::new();
    for (letter, (module, functor)) in m.states.get::<Directives>().0.clone() {
        let mut goal = m.heap.skeleton(functor);
        if module != head.module || head.term.unpack::<2>(atoms::COLON).is_some() {
            goal = m.heap.qualified(module, goal);
        }
        found.push(m.heap.pair(Cell::small(letter as i64), goal));
    }
    let wanted = m.heap.pair(code, head.term);
    m.unify_any(wanted, &found)
}
