//! Sorting by the standard order of terms. All of it is stable.

use crate::machine::as_count;
use crate::machine::prelude::*;
use crate::term::{Dict, tag};
use std::cmp::Ordering;

/// Sorts `(key, item)` pairs, and unifies the list of items with `sorted`.
fn finish(
    m: &mut Machine,
    mut pairs: Vec<(Cell, Cell)>,
    descending: bool,
    distinct: bool,
    sorted: Cell,
) -> Outcome {
    let directed = |order: Ordering| if descending { order.reverse() } else { order };
    if pairs.iter().all(|pair| pair.0.has_tag(tag::INT)) {
        pairs.sort_by_key(|pair| if descending { !(pair.0.0 as i64) } else { pair.0.0 as i64 });
    } else {
        merge_sort(&mut pairs, |one, other| {
            directed(term::compare(&m.heap, &m.atoms, one.0, other.0)).is_le()
        });
    }
    if distinct {
        pairs.dedup_by(|one, other| term::identical(&m.heap, one.0, other.0));
    }
    let list = m.heap.list_from(pairs.into_iter().map(|pair| pair.1), Cell::NIL);
    m.unify(sorted, list)
}

/// The standard library's sort may panic unless the order is total, and that of cyclic terms is
/// not. This also makes nearly the fewest comparisons, which are what costs here.
fn merge_sort<T: Copy>(items: &mut [T], in_order: impl Fn(&T, &T) -> bool + Copy) {
    fn sort<T: Copy>(
        items: &mut [T],
        spare: &mut Vec<T>,
        in_order: impl Fn(&T, &T) -> bool + Copy,
    ) {
        let middle = items.len() / 2;
        if middle == 0 {
            return;
        }
        sort(&mut items[..middle], spare, in_order);
        sort(&mut items[middle..], spare, in_order);
        if middle > 4 && in_order(&items[middle - 1], &items[middle]) {
            return;
        }
        spare.clear();
        spare.extend_from_slice(&items[..middle]);
        let (mut left, mut right) = (0, middle);
        while left < middle && right < items.len() {
            let takes_left = in_order(&spare[left], &items[right]);
            items[left + right - middle] = if takes_left { spare[left] } else { items[right] };
            left += usize::from(takes_left);
            right += usize::from(!takes_left);
        }
        items[left + right - middle..right].copy_from_slice(&spare[left..]);
    }
    sort(items, &mut Vec::new(), in_order);
}

/// The items of a list, which may be cyclic: that adds only duplicates.
fn members(m: &mut Machine, list: Cell) -> Result<Items> {
    Items::decode(m, list).or_else(|error| match term::skip_list(list) {
        (length, term::ListEnd::Other(end)) if end.as_cons().is_some() => {
            Ok(Items(list.items().take(length).collect()))
        }
        _ => Err(error),
    })
}

fn by_themselves(items: Items) -> Vec<(Cell, Cell)> {
    items.0.into_iter().map(|item| (item, item)).collect()
}

/// sort(+List, -Sorted) is semidet.
///
/// Sorted is List in the standard order, without duplicates.
///
///     ?- sort([c, 1, a, c], Sorted).
///        Sorted = [1, a, c].
#[builtin(iso)]
fn sort(m: &mut Machine, list: Cell, sorted: Cell) -> Outcome {
    let list = members(m, list)?;
    finish(m, by_themselves(list), false, true, sorted)
}

/// msort(+List, -Sorted) is semidet.
///
/// As sort/2, keeping duplicates.
#[builtin]
fn msort(m: &mut Machine, list: Items, sorted: Cell) -> Outcome {
    finish(m, by_themselves(list), false, false, sorted)
}

/// keysort(+Pairs, -Sorted) is semidet.
///
/// Sorts `Key-Value` pairs by key alone.
///
///     ?- keysort([b-1, a-2, b-0], Sorted).
///        Sorted = [a-2, b-1, b-0].
#[builtin(iso)]
fn keysort(m: &mut Machine, pairs: Items, sorted: Cell) -> Outcome {
    let keyed = |pair: Cell| {
        pair.unpack(atoms::MINUS)
            .map(|[key, _]| (key, pair))
            .ok_or_else(|| Error::expected("pair", pair))
    };
    finish(m, pairs.0.into_iter().map(keyed).collect::<Result<_>>()?, false, false, sorted)
}

/// sort(+Key, +Order, +List, -Sorted) is semidet.
///
/// Sorts by the argument at position Key: 0 for the whole item, a key for dicts, or a list for a path.
/// Order is `@<` or `@>`, which drop items with equal keys, or `@=<` or `@>=`, which keep them.
///
///     ?- sort(2, @>=, [f(a, 1), f(b, 2)], Sorted).
///        Sorted = [f(b, 2), f(a, 1)].
#[builtin(name = "sort")]
fn sort_by(m: &mut Machine, key: Cell, order: Atom, list: Cell, sorted: Cell) -> Outcome {
    let (descending, distinct) = match m.text(order) {
        "@<" | "<" => (false, true),
        "@=<" | "=<" => (false, false),
        "@>" | ">" => (true, true),
        "@>=" | ">=" => (true, false),
        _ => return Err(Error::domain("order", order)),
    };
    let list = if distinct { members(m, list)? } else { Items::decode(m, list)? };
    let path = match key.as_small() {
        Some(0) => Vec::new(),
        _ if key.as_cons().is_some() => Items::<Key>::decode(m, key)?.0,
        _ => vec![Key::decode(m, key)?],
    };
    let step = |term: Cell, key: &Key| key.part_of(m, term);
    let pairs = list.0.into_iter().map(|item| Ok((path.iter().try_fold(item, step)?, item)));
    let pairs = pairs.collect::<Result<_>>()?;
    finish(m, pairs, descending, distinct, sorted)
}

/// The position of an argument, or a key of a dict.
struct Key(Cell);

impl Argument for Key {
    fn decode(_: &mut Machine, term: Cell) -> Result<Key> {
        match term.view() {
            View::Int(..=0) => Err(Error::domain("not_less_than_one", term)),
            View::Int(_) | View::Atom(_) => Ok(Key(term)),
            _ => Err(Error::expected("sort_key", term)),
        }
    }
}

impl Key {
    #[inline]
    fn part_of(&self, m: &Machine, term: Cell) -> Result<Cell> {
        let missing = |kind: &'static str| {
            Error::of("existence_error", [kind.into(), self.0.into(), term.into()])
        };
        if let Some(dict) = Dict::of(term) {
            let place = dict.place(&m.heap, &m.atoms, self.0);
            return place.map(|place| dict.value(place)).ok_or_else(|| missing("key"));
        }
        let position =
            self.0.as_small().map(as_count).ok_or_else(|| Error::expected("dict", term))?;
        let compound = term.as_compound().ok_or_else(|| Error::expected("compound", term))?;
        if position <= compound.arity() {
            Ok(compound.argument(position - 1))
        } else {
            Err(missing("argument"))
        }
    }
}
