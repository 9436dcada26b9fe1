//! The standard order of terms, identity and variance.

use super::walk::WalkBudget;
use super::{Atoms, Cell, Heap, View, tag};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::cmp::Ordering::{self, Equal, Less};

/// After so many last arguments a term may be cyclic.
const QUICK_DESCENTS: usize = 64;

/// Variables < numbers < strings < atoms < compounds, which go by arity, name and arguments.
#[inline]
pub fn compare(heap: &Heap, atoms: &Atoms, left: Cell, right: Cell) -> Ordering {
    let (mut left, mut right) = (left.deref(), right.deref());
    // Most keys nest only in their last arguments, up to where they differ, and so need no stack.
    'descent: for _ in 0..QUICK_DESCENTS {
        if left.0 & 6 != 2 || left.tag() != right.tag() {
            return compare_shallow(atoms, left, right);
        } else if left == right {
            return Equal;
        }
        let (one, other) = (left.compound(), right.compound());
        if one.functor != other.functor {
            return compare_unlike(atoms, left, right);
        }
        let Some((last, rest)) = one.raw_arguments().split_last() else { return Equal };
        for (one, other) in rest.iter().zip(other.raw_arguments()).filter(|pair| pair.0 != pair.1) {
            let (one, other) = (one.deref(), other.deref());
            if one == other {
            } else if one.is_immediate() {
                return compare_shallow(atoms, one, other);
            } else {
                break 'descent;
            }
        }
        (left, right) = (last.deref(), other.argument(rest.len()));
    }
    compare_deeply(heap, atoms, left, right)
}

#[inline(never)]
fn compare_deeply(heap: &Heap, atoms: &Atoms, left: Cell, right: Cell) -> Ordering {
    first_difference::<true>(heap, left, right, |left, right| compare_shallow(atoms, left, right))
}

pub fn identical(heap: &Heap, left: Cell, right: Cell) -> bool {
    first_difference::<true>(heap, left, right, same_shallow) == Equal
}

/// Whether the terms are the same up to a renaming of variables.
pub fn variant(heap: &Heap, left: Cell, right: Cell) -> bool {
    let (mut forward, mut backward) = (FxHashMap::default(), FxHashMap::default());
    let shallow = |left: Cell, right: Cell| {
        if !left.is_reference() || left.tag() != right.tag() {
            return same_shallow(left, right);
        }
        let paired = *forward.entry(left).or_insert(right) == right
            && *backward.entry(right).or_insert(left) == left;
        if paired { Equal } else { Less }
    };
    first_difference::<false>(heap, left, right, shallow) == Equal
}

/// Walks two terms in step until `shallow` finds a pair of subterms that differ. Compounds with the
/// same functor are entered without calling it, and with `SKIP_SAME` identical cells are skipped.
#[inline(always)]
fn first_difference<const SKIP_SAME: bool>(
    heap: &Heap,
    left: Cell,
    right: Cell,
    mut shallow: impl FnMut(Cell, Cell) -> Ordering,
) -> Ordering {
    let mut budget = WalkBudget::new(heap);
    let quick = walk::<SKIP_SAME>(left, right, &mut shallow, |_, _, size| budget.spend(size));
    quick.unwrap_or_else(|| walk_tangled::<SKIP_SAME>(left, right, &mut shallow))
}

#[cold]
#[inline(never)]
fn walk_tangled<const SKIP_SAME: bool>(
    left: Cell,
    right: Cell,
    mut shallow: &mut dyn FnMut(Cell, Cell) -> Ordering,
) -> Ordering {
    let mut met = FxHashSet::default();
    let enter = |left, right, _| Some(met.insert((left, right)));
    walk::<SKIP_SAME>(left, right, &mut shallow, enter).expect("this walk never gives up")
}

/// `enter` says whether to go into a pair of compounds, or gives up.
#[inline(always)]
fn walk<const SKIP_SAME: bool>(
    mut left: Cell,
    mut right: Cell,
    shallow: &mut impl FnMut(Cell, Cell) -> Ordering,
    mut enter: impl FnMut(Cell, Cell, usize) -> Option<bool>,
) -> Option<Ordering> {
    let mut pending: SmallVec<[(&[Cell], &[Cell]); 8]> = SmallVec::new();
    let (mut lefts, mut rights): (&[Cell], &[Cell]) = (&[], &[]);
    loop {
        (left, right) = (left.deref(), right.deref());
        // Lists of equal constants, the commonest keys, go by without a push or a slice.
        while left.has_tag(tag::LIST)
            && right.has_tag(tag::LIST)
            && left.load(0) == right.load(0)
            && left.load(0).is_immediate()
        {
            if !enter(left, right, 2)? {
                (left, right) = (Cell::NIL, Cell::NIL);
                break;
            }
            (left, right) = (left.load(1).deref(), right.load(1).deref());
        }
        if SKIP_SAME && left == right {
        } else if left.0 & 6 == 2
            && left.tag() == right.tag()
            && left.compound().functor == right.compound().functor
        {
            if enter(left, right, left.compound().arity())? {
                if !lefts.is_empty() {
                    pending.push((lefts, rights));
                }
                (lefts, rights) =
                    (left.compound().raw_arguments(), right.compound().raw_arguments());
            }
        } else if let order @ (Less | Ordering::Greater) = shallow(left, right) {
            return Some(order);
        }
        if lefts.is_empty() {
            let Some(next) = pending.pop() else { return Some(Equal) };
            (lefts, rights) = next;
        }
        (left, right, lefts, rights) = (lefts[0], rights[0], &lefts[1..], &rights[1..]);
    }
}

#[inline]
fn same_shallow(left: Cell, right: Cell) -> Ordering {
    let boxes = left.has_tag(tag::BOX) && right.has_tag(tag::BOX);
    if left == right || boxes && left.boxed_cells() == right.boxed_cells() { Equal } else { Less }
}

#[inline(always)]
fn compare_shallow(atoms: &Atoms, left: Cell, right: Cell) -> Ordering {
    if (left.0 | right.0) & 7 == tag::INT {
        (left.0 as i64).cmp(&(right.0 as i64))
    } else {
        compare_unlike(atoms, left, right)
    }
}

fn compare_unlike(atoms: &Atoms, left: Cell, right: Cell) -> Ordering {
    let by_text = |one, other| {
        // Handles and `[]` come before the atoms that are text.
        let key = |atom| (!atoms.is_unique(atom), atoms.text(atom), atom);
        key(one).cmp(&key(other))
    };
    let rank = |view| match view {
        View::Var => 0,
        View::Int(_) | View::Float(_) | View::Big => 1,
        View::String(_) => 2,
        View::Atom(_) => 3,
        View::Compound(_) => 4,
    };
    match (left.view(), right.view()) {
        (View::Atom(one), View::Atom(other)) => by_text(one, other),
        (View::Var, View::Var) => left.0.cmp(&right.0),
        (View::String(one), View::String(other)) => one.cmp(other),
        (View::Compound(one), View::Compound(other)) => {
            one.arity().cmp(&other.arity()).then_with(|| by_text(one.name(), other.name()))
        }
        (View::Float(_), View::Int(_) | View::Big) if atoms.puts_floats_first => Less,
        (View::Int(_) | View::Big, View::Float(_)) if atoms.puts_floats_first => Ordering::Greater,
        (one, other) => match (left.as_number(), right.as_number()) {
            (Some(one), Some(other)) => one.standard_order(&other),
            _ => rank(one).cmp(&rank(other)),
        },
    }
}
