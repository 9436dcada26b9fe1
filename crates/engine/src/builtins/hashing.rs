//! Hashes of terms. They are made from text and numbers, never from addresses or atom indices, so
//! a term has the same hash in every run.

use crate::machine::prelude::*;
use rustc_hash::{FxHashMap, FxHasher};
use sha1::Digest;
use std::hash::Hasher;

const HASH_RANGE: u64 = 1 << 24;

/// How deep a cyclic term's endless unfolding is hashed.
const CYCLIC_DEPTH: usize = 32;

type Numbers = FxHashMap<Cell, u64>;

/// Feeds `sink` the spelling of a term without its arguments. Variables are numbered as they are met.
fn spell(m: &Machine, term: Cell, variables: &mut Numbers, mut sink: impl FnMut(&[u8])) {
    let mut node = |kind: u8, count: u64, text: &str| {
        sink(&[kind]);
        sink(&count.to_le_bytes());
        sink(&(text.len() as u64).to_le_bytes());
        sink(text.as_bytes());
    };
    match term.view() {
        View::Var => {
            let next = variables.len() as u64;
            node(b'v', *variables.entry(term).or_insert(next), "");
        }
        View::Int(value) => node(b'i', value as u64, ""),
        View::Float(value) => node(b'f', value.to_bits(), ""),
        View::Big => node(b'b', 0, &term.as_number().expect("it is one").to_string()),
        View::Atom(atom) => node(b'a', term.is_nil().into(), m.text(atom)),
        View::String(text) => node(b's', 0, text),
        View::Compound(compound) => node(b'c', compound.arity() as u64, m.text(compound.name())),
    }
}

/// A hash below `range` of the term down to `depth`, and whether that much of it is ground. A
/// compound's is made from those of its arguments, so a shared one is worked out once.
fn hash(m: &mut Machine, term: Cell, depth: usize, range: u64) -> Result<(Cell, bool)> {
    let size = term::unfolded_size(&m.heap, term);
    let is_shared = size.is_none_or(|size| size > m.heap.used());
    let depth = if size.is_none() { depth.min(CYCLIC_DEPTH) } else { depth };
    let (mut pending, mut done) = (vec![(term.deref(), depth, false)], Vec::new());
    let (mut variables, mut known) = (Numbers::default(), FxHashMap::default());
    for step in 1usize.. {
        let Some((term, depth, has_arguments)) = pending.pop() else { break };
        if step % 4096 == 0 {
            m.poll()?;
        }
        let arguments = term.as_compound().filter(|_| depth > 1).map(|it| it.arguments());
        let first =
            done.len() - term.as_compound().filter(|_| has_arguments).map_or(0, |it| it.arity());
        if !has_arguments && let Some(arguments) = arguments {
            if let Some(&output) = known.get(&(term, depth)) {
                done.push(output);
                continue;
            }
            let inner = if depth == usize::MAX { depth } else { depth - 1 };
            pending.push((term, depth, true));
            pending.extend(arguments.rev().map(|argument| (argument, inner, false)));
            continue;
        }
        let mut state = FxHasher::default();
        if depth > 0 {
            spell(m, term, &mut variables, |bytes| state.write(bytes));
        }
        done.drain(first..).for_each(|output| state.write_u64(output));
        let output = state.finish();
        done.push(output);
        if is_shared && has_arguments {
            known.insert((term, depth), output);
        }
    }
    Ok((m.heap.integer((done[0] % range) as i64), variables.is_empty()))
}

/// What [`hash`] comes to for a constant, or a compound of constants, as most keys are.
fn flat_hash(m: &Machine, term: Cell) -> Option<u64> {
    let spelt = |term: Cell| {
        let mut state = FxHasher::default();
        spell(m, term, &mut Numbers::default(), |bytes| state.write(bytes));
        state
    };
    let mut state = (!term.is_var()).then(|| spelt(term))?;
    for argument in term.as_compound().into_iter().flat_map(|it| it.arguments()) {
        state.write_u64(argument.is_immediate().then(|| spelt(argument).finish())?);
    }
    Some(state.finish())
}

/// term_hash(@Term, -Hash) is det.
///
/// Hash is an integer below 2 ** 24 if Term is ground, and otherwise stays unbound.
#[builtin]
fn term_hash(m: &mut Machine, term: Cell, result: Cell) -> Outcome {
    if let Some(output) = flat_hash(m, term) {
        return m.unify(result, Cell::count((output % HASH_RANGE) as usize));
    }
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
    range: u64,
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
    let (mut hasher, mut variables) = (sha1::Sha1::new(), Numbers::default());
    let mut pending = vec![term];
    for step in 1usize.. {
        let Some(term) = pending.pop() else { break };
        if step % 4096 == 0 {
            m.poll()?;
        }
        if term.is_attributed() {
            return Err(Error::instantiation().because("the term has an attributed variable"));
        }
        spell(m, term, &mut variables, |bytes| hasher.update(bytes));
        pending.extend(term.as_compound().into_iter().flat_map(|it| it.arguments().rev()));
    }
    let atom = m.atoms.transient(&data_encoding::HEXLOWER.encode(&hasher.finalize()));
    m.unify(digest, atom)
}
