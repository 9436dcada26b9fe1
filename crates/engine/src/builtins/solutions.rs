//! What findall/3 and bagof/3 are made of.

use crate::machine::Bag;
use crate::machine::prelude::*;
use crate::term::{Attributes, tag};

#[builtin(name = "$bag_open")]
fn open(m: &mut Machine, number: Cell) -> Outcome {
    let (choice, bags) = (m.choice_number(), &mut m.bags);
    let mut cells = bags.spare.pop().unwrap_or_default();
    cells.push(Cell::NIL);
    let below = bags.bytes() / 8;
    bags.open.push(Bag { cells, end: 0, goals: Vec::new(), has_attributes: false, choice, below });
    let opened = Cell::count(bags.open.len() - 1);
    m.unify(number, opened)
}

#[builtin(name = "$bag_add")]
fn add(m: &mut Machine, number: usize, solution: Cell) -> Outcome {
    let bag = m.bags.uncover(number)?;
    let start = bag.cells.len();
    if solution.is_immediate() {
        bag.cells.extend([solution, Cell::NIL]);
    } else {
        m.copier.append(&m.heap, &[solution, Cell::NIL], Attributes::Keep, &mut bag.cells);
        bag.has_attributes |= m.copier.has_attributes;
        if let Some(goal) = m.missing_constraints()? {
            let bag = m.bags.uncover(number)?;
            bag.cells.truncate(start);
            bag.goals.push(start + 2);
            m.copier.append(
                &m.heap,
                &[solution, Cell::NIL, goal],
                Attributes::Keep,
                &mut bag.cells,
            );
        }
    }
    let bag = &mut m.bags.open[number];
    bag.cells[bag.end] = Cell((start as u64) << 3 | tag::LIST);
    bag.end = start + 1;
    // The limit is checked each time the bag passes a multiple of this size.
    if start >> 12 != bag.cells.len() >> 12 {
        m.reserve(0)?;
    }
    Ok(true)
}

#[builtin(name = "$bag_close")]
fn close(m: &mut Machine, number: usize, list: Cell, tail: Cell) -> Outcome {
    m.bags.uncover(number)?;
    let Bag { mut cells, end, goals, has_attributes, .. } =
        m.bags.open.pop().expect("it was uncovered");
    if !tail.is_nil() {
        cells[end] = Cell((end as u64) << 3 | tag::VAR);
    }
    let copy = m.heap.load(&cells);
    let (solutions, end) = (copy[0], copy[end]);
    let goals: Vec<Cell> = goals.into_iter().map(|position| copy[position]).collect();
    if cells.capacity() <= 1 << 16 && m.bags.spare.len() < 64 {
        cells.clear();
        m.bags.spare.push(cells);
    }
    if has_attributes {
        m.note_residue_of_copy(solutions);
    }
    for goal in goals {
        m.once(goal)?;
    }
    Ok(m.unify(end, tail)? && m.unify(list, solutions)?)
}

/// Takes the `Variable^` prefixes off a goal, and finds its variables that neither they nor the
/// template mention.
#[builtin(name = "$free_variables")]
fn free_variables(
    m: &mut Machine,
    template: Cell,
    goal: Qualified,
    plain: Cell,
    witness: Cell,
) -> Outcome {
    let (mut bound, mut goal) = (template, goal);
    for _ in 0..m.heap.used() {
        let Some([variables, inner]) = goal.term.unpack(atoms::CARET) else { break };
        bound = m.heap.cons(variables, bound);
        (goal.module, goal.term) = m.heap.strip_module(goal.module, inner);
    }
    let both = m.heap.cons(bound, goal.term);
    let free = &term::variables(&m.heap, both)[term::variables(&m.heap, bound).len()..];
    // A lone variable stands for itself, which makes its values quicker to sort.
    let free = if let [only] = free { *only } else { m.term("v", free) };
    let goal = goal.whole(m);
    Ok(m.unify(plain, goal)? && m.unify(witness, free)?)
}

/// Makes the witnesses of `Witness-Solution` pairs that are variants identical, by giving all of
/// them the same variables. Fails if one is attributed, since unifying that has effects.
#[builtin(name = "$share_witnesses")]
fn share_witnesses(m: &mut Machine, pairs: Cell) -> Outcome {
    let mut shared: Vec<Cell> = Vec::new();
    for [witness, _] in
        pairs.items().take(m.heap.used()).filter_map(|pair| pair.unpack(atoms::MINUS))
    {
        if witness.is_immediate() {
            continue;
        }
        for (position, variable) in term::variables(&m.heap, witness).into_iter().enumerate() {
            match shared.get(position) {
                _ if variable.is_attributed() => return Ok(false),
                Some(&common) => _ = m.heap.unify(variable, common),
                None => shared.push(variable),
            }
        }
    }
    Ok(true)
}
