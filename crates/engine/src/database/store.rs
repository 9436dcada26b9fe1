//! The clauses of one procedure, with the logical update view.
//!
//! Each change starts a new generation, and a cursor sees the clauses of the generation in which
//! it was opened. The store knows the cursors that wait in choice points, oldest first. So an
//! erased clause is freed at once if none of them can see it, and otherwise with the oldest that
//! can.

use super::Code;
use super::index::{Aspect, Index, NONE, Reach};
use crate::term::{Cell, Gaps, Key, Record};
use std::sync::Arc;

/// Scanning this many clauses is as quick as an index.
const FEW: u32 = 6;
const MOST_INDEXES: usize = 12;
/// Calls can have endless patterns of gaps, so partial indexes are counted apart from the others.
const MOST_PARTIAL_INDEXES: usize = 8;
const ALIVE: u64 = u64::MAX;

/// The end of a procedure at which a clause is added.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Front,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClauseId(u32);

impl ClauseId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where a clause or directive starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// Which of the loader's sources.
    pub source: u32,
    /// In bytes.
    pub offset: u32,
}

#[derive(Clone)]
pub struct Clause {
    /// Its roots are the head's arguments and then the body.
    pub record: Record,
    pub location: Option<Location>,
}

impl Clause {
    pub fn bytes(&self) -> usize {
        size_of::<Node>() + 32 + size_of_val(self.record.cells())
    }
}

#[derive(Clone)]
struct Node {
    /// Nothing once freed.
    clause: Option<Clause>,
    code: Option<Arc<Code>>,
    /// The generation that added it, negated if it went to the front: clauses sort by this.
    order: i64,
    death: u64,
}

impl Node {
    #[inline]
    fn birth(&self) -> u64 {
        self.order.unsigned_abs()
    }
}

/// A place in a search. Both chains rest on a clause that may match, or at their end.
#[derive(Clone, Copy)]
pub struct Cursor {
    index: usize,
    keyed: u32,
    unkeyed: u32,
    generation: u64,
    /// The bound arguments whose keys the index has not compared already.
    unchecked: u64,
}

impl Cursor {
    pub fn is_done(&self) -> bool {
        self.keyed == NONE && self.unkeyed == NONE
    }
}

/// The choice point that a cursor waits in.
#[derive(Clone, Copy)]
pub struct Owner {
    pub strand: usize,
    pub choice: usize,
    pub stamp: usize,
}

#[derive(Clone)]
struct Waiting {
    cursor: Cursor,
    owner: Owner,
    /// The erased clauses that this cursor is the oldest to see.
    holds: Vec<u32>,
}

#[derive(Clone, Default)]
pub struct ClauseStore {
    nodes: Vec<Node>,
    free: Vec<u32>,
    /// The first, once there is a clause, is the index of all of them.
    indexes: Vec<Index>,
    waiting: Vec<Waiting>,
    generation: u64,
    /// How many times a clause has been erased, or put back. Undoing an addition is not counted.
    pub erasures: u64,
}

impl ClauseStore {
    /// A store whose generations, and so whose clause references, are not those of another number.
    pub(super) fn numbered(number: usize) -> ClauseStore {
        let scattered = (number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ClauseStore { generation: scattered >> 8, ..ClauseStore::default() }
    }

    /// How many times a clause has been added or erased.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Counts as a change of any kind.
    pub fn touch(&mut self) {
        self.generation += 1;
        self.erasures += 1;
    }

    pub fn len(&self) -> usize {
        self.indexes.first().map_or(0, |all| all.unkeyed.length as usize)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The clauses, in order.
    pub fn iter(&self) -> impl Iterator<Item = (ClauseId, &Clause)> {
        let present = |id: u32| (id != NONE).then_some(id);
        let first = self.indexes.first().and_then(|all| present(all.unkeyed.first));
        let linked = std::iter::successors(first, move |&id| present(self.indexes[0].after(id)));
        linked.map(ClauseId).filter(|&id| !self.is_erased(id)).map(|id| (id, &self[id]))
    }

    /// The clauses, and the erased ones that a cursor can still see.
    pub fn stored(&self) -> impl Iterator<Item = &Clause> {
        self.nodes.iter().filter_map(|node| node.clause.as_ref())
    }

    pub fn is_erased(&self, id: ClauseId) -> bool {
        self.nodes[id.index()].death != ALIVE
    }

    pub fn birth(&self, id: ClauseId) -> u64 {
        self.nodes[id.index()].birth()
    }

    /// The clause with this index and birth, unless it has been erased.
    pub fn find(&self, index: usize, birth: u64) -> Option<ClauseId> {
        let node = self.nodes.get(index)?;
        (node.birth() == birth && node.death == ALIVE).then_some(ClauseId(index as u32))
    }

    #[inline]
    pub fn code(&self, id: ClauseId) -> Option<&Code> {
        self.nodes[id.index()].code.as_deref()
    }

    pub fn set_code(&mut self, id: ClauseId, code: Arc<Code>) {
        self.nodes[id.index()].code = Some(code);
    }

    pub fn codes(&self) -> impl Iterator<Item = &Arc<Code>> {
        self.nodes.iter().filter_map(|node| node.code.as_ref())
    }

    pub fn retire_codes(&mut self, retired: &mut Vec<Arc<Code>>) {
        retired.extend(self.nodes.iter_mut().filter_map(|node| node.code.take()));
    }

    pub fn add(&mut self, clause: Clause, end: End) -> ClauseId {
        if self.indexes.is_empty() {
            self.indexes = vec![Index::default()];
        }
        self.generation += 1;
        let id = self.free.pop().unwrap_or(self.nodes.len() as u32);
        self.indexes.iter_mut().for_each(|index| index.insert(id, &clause.record, end));
        let order =
            if end == End::Front { -(self.generation as i64) } else { self.generation as i64 };
        let node = Node { clause: Some(clause), code: None, order, death: ALIVE };
        match self.nodes.get_mut(id as usize) {
            Some(reused) => *reused = node,
            None => self.nodes.push(node),
        }
        ClauseId(id)
    }

    /// Erases a clause, but does not free it.
    #[inline]
    pub(super) fn hide(&mut self, id: ClauseId) {
        self.generation += 1;
        self.nodes[id.index()].death = self.generation;
        let (nodes, node) = (&self.nodes, &self.nodes[id.index()]);
        let record = &node.clause.as_ref().expect("a clause is erased once").record;
        for index in &mut self.indexes {
            index.hide(id.0, record, |other| nodes[other as usize].death != ALIVE);
        }
    }

    /// Undoes [`ClauseStore::hide`].
    pub(super) fn restore(&mut self, id: ClauseId) {
        self.touch();
        self.nodes[id.index()].death = ALIVE;
        let (nodes, node) = (&self.nodes, &self.nodes[id.index()]);
        let record = &node.clause.as_ref().expect("a hidden clause is not freed").record;
        for index in &mut self.indexes {
            index.restore(id.0, record, |other| nodes[other as usize].order > node.order);
        }
    }

    #[inline]
    pub(super) fn release_when_unseen(&mut self, id: ClauseId, retired: &mut Vec<Arc<Code>>) {
        let birth = self.birth(id);
        let oldest = self.waiting.partition_point(|it| it.cursor.generation < birth);
        match self.waiting.get_mut(oldest) {
            Some(waiting) => waiting.holds.push(id.0),
            None => self.release(id.0, retired),
        }
    }

    fn release(&mut self, id: u32, retired: &mut Vec<Arc<Code>>) {
        let node = &mut self.nodes[id as usize];
        let clause = node.clause.take().expect("a clause is freed once");
        retired.extend(node.code.take());
        self.indexes.iter_mut().for_each(|index| index.remove(id, &clause.record));
        self.free.push(id);
    }

    #[inline]
    pub(super) fn tidy(
        &mut self,
        is_waiting: impl Fn(Owner) -> bool,
        retired: &mut Vec<Arc<Code>>,
    ) {
        while let Some(gone) = self.waiting.pop_if(|newest| !is_waiting(newest.owner)) {
            gone.holds.into_iter().for_each(|id| self.release(id, retired));
        }
    }

    /// Drops every cursor that is not waiting, if that would spare growing their list.
    pub(super) fn sweep(
        &mut self,
        is_waiting: impl Fn(Owner) -> bool,
        retired: &mut Vec<Arc<Code>>,
    ) {
        if self.waiting.len() < self.waiting.capacity() {
            return;
        }
        let mut held = Vec::new();
        self.waiting.retain_mut(|waiting| {
            let is_kept = is_waiting(waiting.owner);
            match is_kept {
                true => waiting.holds.append(&mut held),
                false => held.append(&mut waiting.holds),
            }
            is_kept
        });
        self.waiting.reserve(self.waiting.len());
        held.into_iter().for_each(|id| self.release(id, retired));
    }

    /// A cursor over the clauses that may match these dereferenced arguments.
    #[inline]
    pub fn open(&mut self, arguments: &[Cell]) -> Cursor {
        let all = self.indexes.first().map(|all| all.unkeyed).unwrap_or_default();
        let mut bound = 0;
        for (position, argument) in arguments.iter().enumerate().take(64) {
            bound |= u64::from(!argument.is_reference()) << position;
        }
        let mut best = Cursor {
            index: 0,
            keyed: NONE,
            unkeyed: all.first,
            generation: self.generation,
            unchecked: bound,
        };
        if all.length > FEW && bound != 0 {
            let (mut fewest, first) = (
                all.length,
                Aspect { arguments: bound & bound.wrapping_neg(), reach: Reach::Functors },
            );
            if !self.narrow(&mut best, &mut fewest, first, arguments) {
                self.narrow_further(&mut best, fewest, arguments);
            }
            let aspect = self.indexes[best.index].aspect;
            if aspect.reach == Reach::Functors && aspect.arguments.is_power_of_two() {
                best.unchecked &= !aspect.arguments;
            }
        }
        best.keyed = self.settle(&best, best.keyed, arguments);
        best.unkeyed = self.settle(&best, best.unkeyed, arguments);
        best
    }

    /// Moves the cursor to an index if that leaves fewer clauses, and says whether they are few.
    #[inline(always)]
    fn narrow(
        &mut self,
        best: &mut Cursor,
        fewest: &mut u32,
        aspect: Aspect,
        arguments: &[Cell],
    ) -> bool {
        let Some(key) = aspect.of_call(arguments) else { return false };
        let Some(position) = self.index_on(aspect) else { return false };
        let (keyed, unkeyed) = (self.indexes[position].chain(key), self.indexes[position].unkeyed);
        if keyed.length + unkeyed.length < *fewest {
            *fewest = keyed.length + unkeyed.length;
            (best.index, best.keyed, best.unkeyed) = (position, keyed.first, unkeyed.first);
        }
        *fewest <= FEW
    }

    /// After the first bound argument, tries all of them together, each by itself, and their parts.
    #[inline(never)]
    fn narrow_further(&mut self, best: &mut Cursor, mut fewest: u32, arguments: &[Cell]) {
        let bound = best.unchecked;
        let compounds = bits(bound)
            .filter(|&at| arguments[at].as_compound().is_some())
            .fold(0, |mask, at| mask | 1 << at);
        let singles = bits(bound).map(|at| 1 << at).filter(|_| !bound.is_power_of_two());
        for mask in std::iter::once(bound).chain(singles) {
            let mut is_enough = |reach| {
                self.narrow(best, &mut fewest, Aspect { arguments: mask, reach }, arguments)
            };
            let is_first = mask == bound & bound.wrapping_neg();
            if mask & compounds != 0 && is_enough(Reach::Deep)
                || !is_first && is_enough(Reach::Functors)
            {
                return;
            }
        }
        // The variables inside the compounds, of the call or of the clauses, may be to blame.
        let sample = self.nodes.get(best.unkeyed.min(best.keyed) as usize);
        if compounds != 0
            && let Some(sample) = sample.and_then(|node| node.clause.as_ref())
            && let gaps = Gaps::between(arguments, sample.record.cells())
            && gaps.reach_inside(arguments.len())
        {
            let reach = Reach::Partial(arguments.len() as u32, gaps);
            self.narrow(best, &mut fewest, Aspect { arguments: 0, reach }, arguments);
        }
    }

    #[inline]
    fn index_on(&mut self, aspect: Aspect) -> Option<usize> {
        let found = self.indexes.iter().position(|index| index.aspect == aspect);
        found.or_else(|| self.has_room_for(aspect).then(|| self.build_index(aspect)))
    }

    fn has_room_for(&self, aspect: Aspect) -> bool {
        let most = if aspect.is_partial() { MOST_PARTIAL_INDEXES } else { MOST_INDEXES };
        let is_alike = |index: &&Index| index.aspect.is_partial() == aspect.is_partial();
        self.indexes.iter().filter(is_alike).count() < most
    }

    #[cold]
    fn build_index(&mut self, aspect: Aspect) -> usize {
        let mut index = Index::new(aspect);
        // Erased clauses are linked too, since a transaction may bring them back.
        let linked: Vec<_> = self.indexes[0].backwards().map(ClauseId).collect();
        linked.iter().rev().for_each(|&id| index.insert(id.0, &self[id].record, End::Back));
        for &id in linked.iter().filter(|&&id| self.is_erased(id)) {
            index.hide(id.0, &self[id].record, |other| self.is_erased(ClauseId(other)));
        }
        self.indexes.push(index);
        self.indexes.len() - 1
    }

    /// The first clause from `id` on that the cursor sees and whose keys fit the arguments.
    #[inline(always)]
    fn settle(&self, cursor: &Cursor, mut id: u32, arguments: &[Cell]) -> u32 {
        while let Some(node) = self.nodes.get(id as usize) {
            if node.order > cursor.generation as i64 {
                return NONE;
            }
            if node.birth() <= cursor.generation
                && cursor.generation < node.death
                && bits(cursor.unchecked).all(|at| {
                    let key = node.clause.as_ref().and_then(|clause| clause.record.key(at));
                    key.is_none() || key == Key::of(arguments[at])
                })
            {
                break;
            }
            id = self.indexes[cursor.index].after(id);
        }
        id
    }

    /// The cursor's next clause. It looks ahead, so that the last one leaves no choice point.
    #[inline]
    pub fn next(&self, cursor: &mut Cursor, arguments: &[Cell]) -> Option<ClauseId> {
        let order = |id: u32| self.nodes.get(id as usize).map_or(i64::MAX, |node| node.order);
        let is_keyed = cursor.unkeyed == NONE || order(cursor.keyed) < order(cursor.unkeyed);
        let id = if is_keyed { cursor.keyed } else { cursor.unkeyed };
        if id == NONE {
            return None;
        }
        let following = self.settle(cursor, self.indexes[cursor.index].after(id), arguments);
        *(if is_keyed { &mut cursor.keyed } else { &mut cursor.unkeyed }) = following;
        Some(ClauseId(id))
    }

    /// Keeps a cursor for a choice point that is newer than those of all the others.
    pub fn suspend(&mut self, cursor: Cursor, owner: Owner) {
        self.waiting.push(Waiting { cursor, owner, holds: Vec::new() });
    }

    /// The next clause of the waiting cursor with a stamp, and whether it is the last. That cursor is
    /// the newest, unless another strand has one.
    pub fn resume(&mut self, stamp: usize, arguments: &[Cell]) -> (ClauseId, bool) {
        let place = match self.waiting.last() {
            Some(newest) if newest.owner.stamp == stamp => self.waiting.len() - 1,
            _ => self.waiting.partition_point(|it| it.owner.stamp < stamp),
        };
        let mut cursor = self.waiting[place].cursor;
        let clause = self.next(&mut cursor, arguments).expect("a waiting cursor has a clause");
        self.waiting[place].cursor = cursor;
        (clause, cursor.is_done())
    }
}

impl std::ops::Index<ClauseId> for ClauseStore {
    type Output = Clause;

    #[inline]
    fn index(&self, id: ClauseId) -> &Clause {
        self.nodes[id.index()].clause.as_ref().expect("the clause has not been freed")
    }
}

/// The positions of a mask's bits, lowest first.
#[inline(always)]
fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        position
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::{Attributes, Copier, Heap, Region, atoms};

    #[test]
    fn partial_indexes_leave_room_for_the_others() {
        let region = Region::reserve(1 << 20).unwrap();
        let (mut heap, mut store) = (Heap::new(&region), ClauseStore::default());
        for number in 0..256 {
            let digits: Vec<_> = (0..8).map(|place| Cell::count(number >> place & 1)).collect();
            let roots = [heap.compound(atoms::MINUS, &digits), Cell::count(number), Cell::TRUE];
            let record = Copier::default().record(&heap, &roots, Attributes::Drop);
            store.add(Clause { record, location: None }, End::Back);
        }
        for gaps in 1..100 {
            let digit =
                |place| if gaps >> place & 1 == 1 { heap.variable() } else { Cell::count(0) };
            let digits: Vec<_> = (0..8).map(digit).collect();
            store.open(&[heap.compound(atoms::MINUS, &digits), heap.variable()]);
        }
        let partial = store.indexes.iter().filter(|index| index.aspect.is_partial());
        assert_eq!(partial.count(), MOST_PARTIAL_INDEXES);
        let cursor = store.open(&[heap.variable(), Cell::count(200)]);
        assert_eq!((cursor.keyed, cursor.unkeyed), (200, NONE));
    }
}
