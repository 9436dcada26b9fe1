//! Hashes of terms. They are made from text and numbers, never from addresses or atom indices, so
//! a term has the same hash in every run.

use super::prelude::*;
use rustc_hash::{FxHashMap, FxHasher};
use std::hash::Hasher;

const HASH_RANGE: usize = 1 << 24;

/// How much of a cyclic term's endless unfolding is hashed.
const CYCLIC_NODES: usize = 1000;

/// Feeds `sink` a spelling of the term, down to `depth`, that only its variants share.
/// Returns whether that much of it is ground.
fn spell(m: &mut Machine, term: Cell, depth: usize, mut sink: impl FnMut(&[u8])) -> Result<bool> {
    let nodes = if term::is_cyclic(&m.heap, term) { CYCLIC_NODES } else { usize::MAX };
    let (mut pending, mut variables) = (vec![(term.deref(), depth)], FxHashMap::default());
    let mut node = |kind: u8, count: u64, text: &str| {
        sink(&[kind]);
        sink(&count.to_le_bytes());
        sink(&(text.len() as u64).to_le_bytes());
        sink(text.as_bytes());
    };
    for visited in 1..nodes {
        let Some((term, depth)) = pending.pop() else { break };
        if visited % 4096 == 0 {
            m.poll()?;
        }
        match term.view() {
            _ if depth == 0 => {}
            View::Var => {
                let next = variables.len() as u64;
                node(b'v', *variables.entry(term).or_insert(next), "");
            }
            View::Int(value) => node(b'i', value as u64, ""),
            View::Float(value) => node(b'f', value.to_bits(), ""),
            View::Big => node(b'b', 0, &term.as_number().expect("it is one").to_string()),
            View::Atom(atom) => node(b'a', term.is_nil().into(), m.text(atom)),
            View::String(text) => node(b's', 0, text),
            View::Compound(compound) => {
                node(b'c', compound.arity() as u64, m.text(compound.name()));
                pending.extend(compound.arguments().rev().map(|argument| (argument, depth - 1)));
            }
        }
    }
    Ok(variables.is_empty())
}

/// A hash below `range`, and whether what it covers is ground.
fn hash(m: &mut Machine, term: Cell, depth: usize, range: usize) -> Result<(Cell, bool)> {
    let mut hasher = FxHasher::default();
    let is_ground = spell(m, term, depth, |bytes| hasher.write(bytes))?;
    Ok((m.heap.integer((hasher.finish() % range as u64) as i64), is_ground))
}

/// term_hash(@Term, -Hash) is det.
///
/// Hash is an integer below 2 ** 24 if Term is ground, and otherwise stays unbound.
#[builtin]
fn term_hash(m: &mut Machine, term: Cell, result: Cell) -> Outcome {
    Ok(!term::is_ground(&m.heap, term)
        || term_hash_to_depth(m, term, usize::MAX, HASH_RANGE, result)?)
}

/// term_hash(@Term, +Depth, +Range, -Hash) is det.
///
/// As term_hash/2, for Term down to Depth, with Hash below Range.
#[builtin(name = "term_hash")]
fn term_hash_to_depth(
    m: &mut Machine,
    term: Cell,
    depth: usize,
    range: usize,
    result: Cell,
) -> Outcome {
    if range == 0 {
        return Err(Error::domain("not_less_than_one", Cell::count(0)));
    }
    let (value, is_ground) = hash(m, term, depth, range)?;
    Ok(!is_ground || m.unify(result, value)?)
}

/// variant_hash(@Term, -Hash) is det.
///
/// Hash is an integer below 2 ** 24 that the variants of Term share.
#[builtin]
fn variant_hash(m: &mut Machine, term: Cell, result: Cell) -> Outcome {
    let (value, _) = hash(m, term, usize::MAX, HASH_RANGE)?;
    m.unify(result, value)
}

/// variant_sha1(@Term, -Digest) is det.
///
/// Digest is an atom of 40 hexadecimal digits that identifies the acyclic Term up to the names of
/// its variables.
#[builtin]
fn variant_sha1(m: &mut Machine, term: Cell, digest: Cell) -> Outcome {
    if term::is_cyclic(&m.heap, term) {
        return Err(Error::wrong_type("acyclic_term", term));
    }
    let mut hasher = sha1_smol::Sha1::new();
    spell(m, term, usize::MAX, |bytes| hasher.update(bytes))?;
    let atom = m.atoms.transient(&hasher.digest().to_string());
    m.unify(digest, atom)
}
