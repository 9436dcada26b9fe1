//! Making dicts, and looking into them. The rest is in `library/system/dicts.pl`.

use crate::machine::prelude::*;
use crate::term::{Dict, ListEnd, skip_list, sort_pairs};
use smallvec::SmallVec;

/// Most dicts fit without an allocation.
type Pairs = SmallVec<[[Cell; 2]; 32]>;

fn dict(term: Cell) -> Result<Dict> {
    Dict::of(term).ok_or_else(|| Error::expected("dict", term))
}

fn key(term: Cell) -> Result<Cell> {
    let is_key = term.as_atom().is_some() || term.as_small().is_some();
    if is_key { Ok(term) } else { Err(Error::expected("dict-key", term)) }
}

/// The sorted pairs of a list of `Key-Value`. If `is_loose`, `Key=Value`, `Key:Value` and `Key(Value)` do too.
fn listed(m: &mut Machine, list: Cell, is_loose: bool) -> Result<Vec<[Cell; 2]>> {
    match skip_list(list).1 {
        ListEnd::Nil => {}
        ListEnd::Variable(_) => return Err(Error::instantiation()),
        _ => return Err(Error::wrong_type("list", list)),
    }
    let pair = |item: Cell| {
        let [name, value] = match item.as_callable() {
            Some((functor, &[name, value]))
                if functor.name() == atoms::MINUS
                    || is_loose && matches!(functor.name(), atoms::EQUAL | atoms::COLON) =>
            {
                [name, value]
            }
            Some((functor, &[value])) if is_loose => [functor.name().into(), value],
            _ => return Err(Error::expected("pair", item)),
        };
        Ok([key(name.deref())?, value.deref()])
    };
    let mut pairs = list.items().map(pair).collect::<Result<Vec<_>>>()?;
    sort_pairs(&m.heap, &m.atoms, &mut pairs);
    match pairs.windows(2).find(|both| both[0][0] == both[1][0]) {
        Some(both) => Err(Error::of("duplicate_key", [both[0][0].into()])),
        None => Ok(pairs),
    }
}

fn make(m: &mut Machine, result: Cell, tag: Cell, pairs: &[[Cell; 2]]) -> Outcome {
    m.reserve(2 * pairs.len() + 2)?;
    let made = m.heap.dict(tag, pairs);
    m.unify(result, made)
}

/// is_dict(@Term) is semidet.
///
/// Term is a dict.
///
///     ?- is_dict(point{x: 1}).
///        true.
#[builtin]
fn is_dict(_: &mut Machine, term: Cell) -> Outcome {
    Ok(Dict::of(term).is_some())
}

/// get_dict(?Key, +Dict, ?Value) is nondet.
///
/// Dict has Value for Key.
///
///     ?- get_dict(x, point{x: 1, y: 2}, X).
///        X = 1.
///     ?- get_dict(Key, point{x: 1, y: 2}, 2).
///        Key = y.
#[builtin(control)]
fn get_dict(m: &mut Machine, name: Cell, term: Cell, value: Cell) -> Outcome {
    let whole = dict(term)?;
    if !name.is_var() {
        let place = whole.place(&m.heap, &m.atoms, key(name)?);
        return place.map_or(Ok(false), |place| m.unify(value, whole.value(place)));
    }
    let mut places = 0..whole.pairs().len();
    m.enumerate(&[name, term, value], move |m, terms| {
        let Some(place) = places.next() else { return Ok(Step::after(false, false)) };
        let [name, value] = dict(terms[1].deref())?.pair(place);
        Ok(Step::after(m.unify(terms[0], name)? && m.unify(terms[2], value)?, !places.is_empty()))
    })
}

/// Value is that of a key, which is the argument at Position. It fails for anything but a dict that has it.
#[builtin(name = "$dict_entry")]
fn dict_entry(m: &mut Machine, term: Cell, name: Cell, position: Cell, value: Cell) -> Outcome {
    let Some(whole) = Dict::of(term) else { return Ok(false) };
    let Some(place) = whole.place(&m.heap, &m.atoms, name) else { return Ok(false) };
    Ok(m.unify(position, Cell::count(3 + 2 * place))? && m.unify(value, whole.value(place))?)
}

/// Unifies the tags, and each value of Part with that of its key in Whole.
#[builtin(name = "$dict_within")]
fn dict_within(m: &mut Machine, part: Cell, whole: Cell) -> Outcome {
    let (part, whole) = (dict(part)?, dict(whole)?);
    for [name, value] in part.pairs() {
        let Some(place) = whole.place(&m.heap, &m.atoms, name) else { return Ok(false) };
        if !m.unify(value, whole.value(place))? {
            return Ok(false);
        }
    }
    m.unify(part.tag(), whole.tag())
}

/// dict_pairs(?Dict, ?Tag, ?Pairs) is det.
///
/// Pairs has Key-Value for each key of Dict, in standard order.
///
///     ?- dict_pairs(Dict, point, [y-2, x-1]).
///        Dict = point{x: 1, y: 2}.
///     ?- dict_pairs(point{y: 2, x: 1}, Tag, Pairs).
///        Tag = point, Pairs = [x-1, y-2].
#[builtin]
fn dict_pairs(m: &mut Machine, term: Cell, tag: Cell, list: Cell) -> Outcome {
    if term.is_var() {
        let pairs = listed(m, list, false)?;
        return make(m, term, tag, &pairs);
    }
    let whole = dict(term)?;
    m.reserve(5 * whole.pairs().len())?;
    let pairs: Vec<_> = whole.pairs().map(|[name, value]| m.heap.pair(name, value)).collect();
    let pairs = m.heap.list(&pairs);
    Ok(m.unify(tag, whole.tag())? && m.unify(list, pairs)?)
}

/// dict_create(-Dict, ?Tag, +Pairs) is det.
///
/// Dict has the Pairs, each of which is Key-Value, Key=Value, Key:Value or Key(Value).
///
///     ?- dict_create(Dict, point, [x=1, y(2)]).
///        Dict = point{x: 1, y: 2}.
#[builtin]
fn dict_create(m: &mut Machine, result: Cell, tag: Cell, list: Cell) -> Outcome {
    let pairs = listed(m, list, true)?;
    make(m, result, tag, &pairs)
}

/// put_dict(+New, +Dict, -Result) is det.
///
/// Result is Dict with the keys and values of New, a dict or a list as for dict_create/3.
///
///     ?- put_dict([y=3, z=4], point{x: 1, y: 2}, Dict).
///        Dict = point{x: 1, y: 3, z: 4}.
#[builtin]
fn put_dict(m: &mut Machine, new: Cell, term: Cell, result: Cell) -> Outcome {
    let made = with_all(m, new, dict(term)?)?;
    m.unify(result, made)
}

fn with_all(m: &mut Machine, new: Cell, whole: Dict) -> Result<Cell> {
    let (mut changed, mut added) = (SmallVec::<[(usize, Cell); 8]>::new(), Vec::new());
    let mut sort_out = |m: &Machine, pair: [Cell; 2]| match whole.place(&m.heap, &m.atoms, pair[0])
    {
        Some(place) => changed.push((place, pair[1])),
        None => added.push(pair),
    };
    match Dict::of(new) {
        Some(new) => new.pairs().for_each(|pair| sort_out(m, pair)),
        None if new.is_nil() || new.as_cons().is_some() => {
            listed(m, new, true)?.into_iter().for_each(|pair| sort_out(m, pair))
        }
        None => return Err(Error::expected("dict", new)),
    }
    m.reserve(2 * (whole.pairs().len() + added.len()) + 2)?;
    // Most puts only change values, and then no keys need to be compared by their texts.
    if added.is_empty() {
        return Ok(m.heap.dict_with(whole, &changed));
    }
    let mut all: Pairs = whole.pairs().chain(added).collect();
    changed.into_iter().for_each(|(place, value)| all[place][1] = value);
    sort_pairs(&m.heap, &m.atoms, &mut all);
    Ok(m.heap.dict(whole.tag(), &all))
}

/// put_dict(+Key, +Dict, +Value, -Result) is det.
///
/// Result is Dict with Value for Key.
///
///     ?- put_dict(y, point{x: 1}, 2, Dict).
///        Dict = point{x: 1, y: 2}.
#[builtin(name = "put_dict")]
fn put_key(m: &mut Machine, name: Cell, term: Cell, value: Cell, result: Cell) -> Outcome {
    let made = with_key(m, key(name)?, dict(term)?, value)?;
    m.unify(result, made)
}

fn with_key(m: &mut Machine, name: Cell, whole: Dict, value: Cell) -> Result<Cell> {
    m.reserve(2 * whole.pairs().len() + 4)?;
    if let Some(place) = whole.place(&m.heap, &m.atoms, name) {
        return Ok(m.heap.dict_with(whole, &[(place, value)]));
    }
    let mut pairs: Pairs = whole.pairs().collect();
    let place =
        pairs.partition_point(|pair| term::compare(&m.heap, &m.atoms, pair[0], name).is_lt());
    pairs.insert(place, [name, value]);
    Ok(m.heap.dict(whole.tag(), &pairs))
}

/// `Dict.put(Path, Value)`, where Path is keys joined by `/`. A step that finds no dict gets a new one.
fn put_path(m: &mut Machine, path: Cell, term: Cell, value: Cell, result: Cell) -> Outcome {
    let (mut keys, mut rest) = (SmallVec::<[Cell; 4]>::new(), path);
    while let Some([before, last]) = rest.unpack(atoms::SLASH) {
        if keys.len() > m.heap.used() {
            return Err(Error::wrong_type("acyclic_term", path));
        }
        keys.push(key(last)?);
        rest = before;
    }
    keys.push(key(rest)?);
    let mut levels = SmallVec::<[Dict; 4]>::from_slice(&[dict(term)?]);
    for &name in keys[1..].iter().rev() {
        let outer = levels[levels.len() - 1];
        let inner = outer.place(&m.heap, &m.atoms, name).and_then(|it| Dict::of(outer.value(it)));
        levels.push(match inner {
            Some(inner) => inner,
            None => {
                let tag = m.heap.variable();
                dict(m.heap.dict(tag, &[]))?
            }
        });
    }
    let mut steps = keys.into_iter().zip(levels.into_iter().rev());
    let made = steps.try_fold(value, |inner, (name, outer)| with_key(m, name, outer, inner))?;
    m.unify(result, made)
}

/// '.'(+Dict, +Function, -Value) is nondet.
///
/// What the loader makes of `Dict.Function`. That is a key, which Dict must have; get(Path) or
/// get(Path, Default); put(New) or put(Path, Value); or a function that the module named by Dict's tag
/// defines with `:=`. A path is a key or Path/Key.
///
///     ?- '.'(point{x: 1}, put(y, 2), Dict).
///        Dict = point{x: 1, y: 2}.
#[builtin(name = ".", control)]
fn dot(m: &mut Machine, term: Cell, function: Cell, value: Cell) -> Outcome {
    let in_prolog = |m: &mut Machine| {
        let goal = m.term("$dot_value", &[term, function, value]);
        m.continue_as(goal)
    };
    let Some(whole) = Dict::of(term) else { return in_prolog(m) };
    let at =
        |m: &Machine, name: Cell| whole.place(&m.heap, &m.atoms, name).map(|it| whole.value(it));
    let Some(call) = function.as_compound() else {
        let Some(found) = at(m, function) else { return in_prolog(m) };
        return m.unify(value, found);
    };
    match (m.text(call.name()), call.raw_arguments(), whole.tag().as_atom()) {
        ("put", &[new], _) => put_dict(m, new.deref(), term, value),
        ("put", &[path, new], _) => put_path(m, path.deref(), term, new.deref(), value),
        ("get", &[name, ref default @ ..], _)
            if default.len() < 2 && name.deref().is_immediate() =>
        {
            at(m, name.deref())
                .or(default.first().copied())
                .map_or(Ok(false), |found| m.unify(value, found))
        }
        ("get", [_] | [_, _], _) | (_, _, None) => in_prolog(m),
        (_, given, Some(module)) => {
            let arguments: SmallVec<[Cell; 8]> =
                given.iter().copied().chain([term, value]).collect();
            let goal = m.heap.compound(call.name(), &arguments);
            let goal = m.heap.qualified(module, goal);
            m.continue_as(goal)
        }
    }
}

/// Term has a `Dict.Key`. A cyclic one is taken to have none.
#[builtin(name = "$has_dots")]
fn has_dots(m: &mut Machine, term: Cell) -> Outcome {
    let (mut pending, mut seen) = (vec![term], rustc_hash::FxHashSet::default());
    while let Some(part) = pending.pop() {
        if part.unpack::<2>(atoms::DOT).is_some() {
            return Ok(!crate::term::is_cyclic(&m.heap, term));
        }
        pending.extend(
            part.as_compound()
                .filter(|_| seen.insert(part))
                .into_iter()
                .flat_map(|it| it.arguments()),
        );
    }
    Ok(false)
}
