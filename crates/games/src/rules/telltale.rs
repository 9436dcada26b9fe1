//! Whether a move's own words would give away a secret.
//!
//! A move can be the only one that fits what a side then sees, and still be unknown to it: the last
//! card of a deck that is dealt to another, or `draw(ace)` from a deck that was shuffled before.

use super::{Rules, State};
use crate::error::Result;
use knave_api::{Packed, Query, Term};

/// An atom or a number, and the way to it from the top of a term.
type Leaf<'a> = (Vec<usize>, &'a Term);

impl Rules {
    /// Whether a move names something that it puts in a hidden part of the state, and not in the
    /// view. `before` and `after` are each a state and one side's view of it.
    pub(crate) fn names_a_secret(
        &mut self,
        action: &Packed,
        before: [&State; 2],
        after: [&State; 2],
    ) -> Result<bool> {
        static UNPACK: Query<Vec<Packed>, Vec<Term>> = Query::new(&["Packed"], "Terms = Packed");
        if after[0] == after[1] {
            return Ok(false);
        }
        let packed = [action].into_iter().chain(before).chain(after).cloned().collect();
        let terms = self.engine.first(&UNPACK, &packed)?.unwrap_or_default();
        let [action, old_state, old_view, state, view] = &terms[..] else { return Ok(true) };
        let (old_secrets, secrets) = (hidden(old_state, Some(old_view)), hidden(state, Some(view)));
        let count = |term, word| hidden(term, None).iter().filter(|(_, it)| *it == word).count();
        Ok(hidden(action, None).into_iter().any(|(_, word)| {
            secrets.iter().any(|leaf| leaf.1 == word && !old_secrets.contains(leaf))
                && count(view, word) <= count(old_view, word)
        }))
    }
}

/// The leaves of a term that a view does not have in the same place.
fn hidden<'a>(term: &'a Term, view: Option<&'a Term>) -> Vec<Leaf<'a>> {
    let (mut leaves, mut waiting) = (Vec::new(), vec![(Vec::new(), term, view)]);
    while let Some((path, term, view)) = waiting.pop() {
        match parts(term) {
            None if view == Some(term) => {}
            None => leaves.push((path, term)),
            Some(inner) => waiting.extend(inner.iter().enumerate().map(|(index, part)| {
                let seen = view.and_then(parts).and_then(|seen| seen.get(index));
                ([&path[..], &[index]].concat(), part, seen)
            })),
        }
    }
    leaves
}

fn parts(term: &Term) -> Option<&[Term]> {
    match term {
        Term::Compound(_, parts) | Term::List(parts) => Some(parts),
        _ => None,
    }
}
