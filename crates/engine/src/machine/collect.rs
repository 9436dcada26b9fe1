//! The garbage collector for the heap: mark and compact, by sliding.
//!
//! Sliding keeps cells in order, so variables keep their relative age and backtracking can still
//! free by resetting the heap top. Marks are a bitmap beside the heap, one bit for each cell. A
//! cell's new position is the number of marks before it, so no forwarding pointers are needed.
//!
//! Only cells above the heap's `floor` move: those made since the innermost query began. An older
//! cell can point to one only through a change that is on the trail or in the remembered set.
//! Environment frames are traced by their live sets, so a slot that is dead or not yet set is never
//! read.
#![allow(unsafe_code)]

use super::Machine;
use super::stacks::{Choice, Frame, choice_at, saved_by};
use crate::constraints::Tracer;
use crate::database::Address;
use crate::term::{ATTRIBUTED_SIZE, Cell, Functor, SOLVER_LEVEL, bounds, tag};
use rustc_hash::FxHashSet;

/// A bit for each cell from `start` on.
struct Marks {
    start: *mut Cell,
    bits: Vec<u64>,
}

impl Marks {
    fn new(start: *mut Cell, end: *mut Cell) -> Marks {
        Marks { start, bits: vec![0; (end.addr() - start.addr()) / 8 / 64 + 1] }
    }

    #[inline(always)]
    fn position(&self, cell: *mut Cell) -> (usize, u64) {
        let index = (cell.addr() - self.start.addr()) / 8;
        (index / 64, 1 << (index % 64))
    }

    #[inline(always)]
    fn has(&self, cell: *mut Cell) -> bool {
        let (word, bit) = self.position(cell);
        self.bits[word] & bit != 0
    }

    /// Marks a cell, and says whether it was unmarked.
    #[inline(always)]
    fn add(&mut self, cell: *mut Cell) -> bool {
        let (word, bit) = self.position(cell);
        let bits = &mut self.bits[word];
        std::mem::replace(bits, *bits | bit) & bit == 0
    }

    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(*mut Cell)) {
        for (word, &bits) in self.bits.iter().enumerate() {
            let mut bits = bits;
            while bits != 0 {
                visit(self.start.wrapping_add(64 * word + bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
    }
}

struct Collector {
    marks: Marks,
    pending: Vec<Cell>,
    /// For each word of marks, how many come before it.
    before: Vec<usize>,
}

impl Collector {
    #[inline(always)]
    fn can_move(&self, term: Cell) -> bool {
        term.holds_address() && term.address() >= self.marks.start
    }

    /// Marks all that a term reaches. Cells are marked singly, since a variable may outlive the
    /// compound that it lies in.
    fn mark(&mut self, root: Cell) {
        if !self.can_move(root) {
            return;
        }
        let mut term = root;
        loop {
            let start = term.address();
            bounds::check(start);
            // SAFETY: a term that is reachable from a live root is whole and in the heap.
            let (first, count) = unsafe {
                match term.tag() {
                    tag::VAR => (0, 1),
                    tag::LIST => (0, 2),
                    tag::ATTRIBUTED => (0, ATTRIBUTED_SIZE),
                    _ if !self.marks.add(start) => (0, 0),
                    tag::STRUCT => (1, 1 + Functor::from_header(*start).arity()),
                    _ => {
                        (1..=(*start).raw_words())
                            .for_each(|word| _ = self.marks.add(start.add(word)));
                        (0, 0)
                    }
                }
            };
            // Backwards, so that a list's tail waits while its head is done, and little piles up.
            for cell in (first..count).rev().map(|offset| start.wrapping_add(offset)) {
                // SAFETY: as above.
                let value = unsafe { *cell };
                if self.marks.add(cell) && self.can_move(value) {
                    self.pending.push(value);
                }
            }
            let Some(next) = self.pending.pop() else { return };
            term = next;
        }
    }

    fn count_marks(&mut self) {
        let mut total = 0;
        let running = |bits: &u64| {
            total += bits.count_ones() as usize;
            total - bits.count_ones() as usize
        };
        self.before = self.marks.bits.iter().map(running).collect();
    }

    /// Where a cell goes; for an unmarked one, where the next marked one goes.
    #[inline(always)]
    fn moved(&self, cell: *mut Cell) -> *mut Cell {
        if cell < self.marks.start {
            return cell;
        }
        let (word, bit) = self.marks.position(cell);
        let rank = self.before[word] + (self.marks.bits[word] & (bit - 1)).count_ones() as usize;
        self.marks.start.wrapping_add(rank)
    }

    #[inline(always)]
    fn updated(&self, term: Cell) -> Cell {
        if term.holds_address() {
            Cell::pointing(term.tag(), self.moved(term.address()))
        } else {
            term
        }
    }

    fn slide(&self) {
        let (mut to, mut raw) = (self.marks.start, 0);
        // SAFETY: marked cells are in the heap, and each goes no higher than it was.
        self.marks.for_each(|from| unsafe {
            let cell = *from;
            (*to, raw) =
                if raw > 0 { (cell, raw - 1) } else { (self.updated(cell), cell.raw_words()) };
            to = to.add(1);
        });
    }
}

impl Tracer for Collector {
    fn mark(&mut self, term: Cell) {
        Collector::mark(self, term);
    }

    fn has_marked(&self, variable: Cell) -> bool {
        !self.can_move(variable) || self.marks.has(variable.address())
    }
}

impl Machine {
    /// Collects the heap, and perhaps the solver, where the first `arity` registers are live.
    pub(super) fn collect(&mut self, arity: usize, with_solver: bool) {
        let marks = Marks::new(self.heap.floor, self.heap.top);
        let mut collector = Collector { marks, pending: Vec::new(), before: Vec::new() };
        let choices = self.choices_of_query();
        let mut trail = self.needed_trail(&choices);
        let slots = self.live_slots(&choices);
        let old_cells = self.changed_old_cells(&trail);

        // SAFETY: these are frame slots and heap cells, each listed once.
        let each_root = |machine: &mut Machine, visit: &mut dyn FnMut(&mut Cell)| unsafe {
            machine.registers[..arity].iter_mut().for_each(&mut *visit);
            choices[1..].iter().flat_map(|&choice| saved_by(choice)).for_each(&mut *visit);
            slots.for_each(|slot| visit(&mut *slot));
            old_cells.iter().for_each(|&cell| visit(&mut *cell));
            machine.globals.visit_roots(visit);
            machine.residue.visit_roots(visit);
            machine.tables.delays.iter_mut().for_each(visit);
        };
        each_root(self, &mut |root| collector.mark(*root));
        trail.iter().for_each(|entry| collector.mark(entry.old_value));
        if with_solver {
            self.compact_solver(&mut collector, &mut trail);
        }
        self.constraints.visit_roots(&mut |root| collector.mark(*root));
        collector.count_marks();
        each_root(self, &mut |root| *root = collector.updated(*root));
        self.constraints.visit_roots(&mut |root| *root = collector.updated(*root));
        self.rewrite_trail(&choices, &trail, &collector);
        for &choice in &choices {
            choice_at(choice).heap = collector.moved(choice_at(choice).heap);
        }
        collector.slide();
        self.heap.top = collector.moved(self.heap.top);
        self.heap.frozen = collector.moved(self.heap.frozen);
        self.drop_choices_to(self.choice);
    }

    /// Once all other roots are marked, frees what they do not reach in the solver.
    fn compact_solver(&mut self, collector: &mut Collector, trail: &mut Vec<TrailEntry>) {
        let (mut levels, is_forced) = (self.young_solver_levels(), self.settings.collect_often);
        if levels > 0
            && self.constraints.compact(
                levels,
                collector,
                &mut self.heap,
                &mut || self.limits.should_stop(),
                is_forced,
            )
        {
            trail.retain(|change| {
                let is_merged = levels > 1 && change.entry == SOLVER_LEVEL;
                levels -= usize::from(is_merged);
                !is_merged
            });
        }
    }

    /// The query's choice points, from its base up.
    fn choices_of_query(&self) -> Vec<*mut Choice> {
        let older =
            |&choice: &*mut Choice| (choice > self.query_base).then(|| choice_at(choice).previous);
        let mut choices: Vec<_> = std::iter::successors(Some(self.choice), older).collect();
        choices.reverse();
        choices
    }

    /// The frame slots that some continuation still needs.
    fn live_slots(&self, choices: &[*mut Choice]) -> Marks {
        let bottom = choice_at(self.query_base).protected;
        let mut slots = Marks::new(bottom.0, self.frames_top().0);
        let mut visited = Marks::new(bottom.0, self.frames_top().0);
        let mut trace = |mut frame: Frame, mut continuation: Address| {
            while frame > bottom {
                frame.each_live_slot(continuation, |slot| _ = slots.add(frame.slot(slot)));
                // A frame may be live at several points, but its callers are the same for each.
                if !visited.add(frame.0) {
                    break;
                }
                (frame, continuation) = (frame.parent(), frame.continuation());
            }
        };
        trace(self.frame, self.continuation);
        for &choice in &choices[1..] {
            trace(choice_at(choice).frame, choice_at(choice).continuation);
        }
        slots
    }

    /// The query's trail, newest first, without the entries that cuts have made pointless.
    fn needed_trail(&self, choices: &[*mut Choice]) -> Vec<TrailEntry> {
        let mut needed: Vec<TrailEntry> = Vec::new();
        let mut top = self.heap.trail_top;
        for (position, &choice) in choices.iter().enumerate().rev() {
            let choice = choice_at(choice);
            let boundary = choice.heap.max(self.heap.frozen);
            let first = needed.len();
            while top > choice.trail {
                // SAFETY: the trail is laid out as `Heap` describes.
                let (entry, old_value) = unsafe {
                    let assigned = (*top.sub(1)).has_tag(tag::STRUCT);
                    let entry = (*top.sub(1), if assigned { *top.sub(2) } else { Cell(0) });
                    top = top.sub(1 + usize::from(assigned));
                    entry
                };
                if entry.address() < boundary {
                    needed.push(TrailEntry { entry, old_value, choice: position });
                }
            }
            // Of several assignments to a cell under one choice point, only the first is undone.
            let mut assigned = FxHashSet::default();
            for change in needed[first..].iter_mut().rev() {
                if change.entry.has_tag(tag::STRUCT) && !assigned.insert(change.entry) {
                    (change.old_value, change.choice) = (Cell(0), usize::MAX);
                }
            }
        }
        needed.retain(|change| change.choice != usize::MAX);
        needed
    }

    /// The cells below the floor that may point above it.
    fn changed_old_cells(&mut self, trail: &[TrailEntry]) -> Vec<*mut Cell> {
        let floor = self.heap.floor;
        self.heap.remembered.retain(|&cell| cell < floor);
        let trailed = trail.iter().map(|change| change.entry.address());
        let mut cells: Vec<_> = trailed.filter(|&cell| !cell.is_null() && cell < floor).collect();
        cells.extend(&self.heap.remembered);
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn rewrite_trail(
        &mut self,
        choices: &[*mut Choice],
        trail: &[TrailEntry],
        collector: &Collector,
    ) {
        let mut top = choice_at(self.query_base).trail;
        let levels = &mut self.solver_levels.entries;
        levels.truncate(levels.partition_point(|&entry| entry < top));
        let mut changes = trail.iter().rev().peekable();
        let push = |top: &mut *mut Cell, cell| {
            // SAFETY: no more entries are written than there were.
            unsafe { top.write(collector.updated(cell)) };
            *top = top.wrapping_add(1);
        };
        for (position, &choice) in choices.iter().enumerate() {
            choice_at(choice).trail = top;
            while let Some(change) = changes.next_if(|change| change.choice == position) {
                if collector.can_move(change.entry) && !collector.marks.has(change.entry.address())
                {
                    continue;
                }
                if change.entry.has_tag(tag::STRUCT) {
                    push(&mut top, change.old_value);
                } else if change.entry == SOLVER_LEVEL {
                    levels.push(top);
                }
                push(&mut top, change.entry);
            }
        }
        self.heap.trail_top = top;
    }

    /// Everything on both stacks, whether or not it is still needed.
    fn stack_words(&self) -> impl Iterator<Item = &'static Cell> + use<> {
        let frames = words(self.memory.frames, self.frames_top().0);
        frames.iter().chain(words(self.memory.choices.cast(), self.choice.wrapping_add(1).cast()))
    }

    /// Frees the atoms that nothing mentions. Any word that looks like a mention counts as one.
    pub(super) fn free_atoms(&mut self, arity: usize) {
        let mut marked = vec![false; self.atoms.capacity()];
        let mut mark = |word: &Cell| {
            if matches!(word.tag(), tag::ATOM | tag::HEADER)
                && let Some(mark) = marked.get_mut((word.0 >> 32) as usize)
            {
                *mark = true;
            }
        };
        self.visit_strand_words(arity, &mut mark);
        self.in_other_strands(|machine| {
            machine.visit_strand_words(machine.live_registers(), &mut mark);
            machine.database.visit_private_words(&mut mark);
        });
        self.database.visit_words(&mut mark);
        self.threads.subjects().chain(self.streams.names()).for_each(|atom| mark(&atom.into()));
        self.states.visit_words(&mut mark);
        self.records.visit_words(&mut mark);
        self.sites.words().for_each(|word| mark(&word));
        self.states.forget_unless(&|atom| marked[atom.index()] || self.atoms.is_pinned(atom));
        self.atoms.sweep(&marked);
    }

    fn visit_strand_words(&self, registers: usize, visit: &mut impl FnMut(&Cell)) {
        let heap = words(self.heap.base, self.heap.top);
        let trail = words(self.heap.trail_base, self.heap.trail_top);
        self.stack_words().for_each(&mut *visit);
        [&self.registers[..registers], heap, trail].into_iter().flatten().for_each(&mut *visit);
        self.globals.names().for_each(|atom| visit(&atom.into()));
        self.bags.words().for_each(&mut *visit);
        self.tables.visit_words(visit);
    }

    /// Frees the replaced code that nothing is running or will return to.
    pub(super) fn free_retired_code(&mut self) {
        let addresses = |machine: &Machine| {
            let Machine { continuation, handoff, .. } = machine;
            let running = [continuation.0, handoff.call_site.0, handoff.instruction.0];
            // Where addresses have 32 bits, a choice point has two in a word.
            let parts = |word: &Cell| {
                let word = word.0;
                (0..u64::BITS).step_by(usize::BITS as usize).map(move |low| (word >> low) as usize)
            };
            machine.stack_words().flat_map(parts).chain(running)
        };
        let mut all = vec![addresses(self)];
        self.in_other_strands(|machine| all.push(addresses(machine)));
        self.database.free_retired_code(all.into_iter().flatten());
    }
}

struct TrailEntry {
    entry: Cell,
    /// For an assignment; otherwise zero.
    old_value: Cell,
    /// The position of the newest choice point that is older than the entry.
    choice: usize,
}

fn words(start: *mut Cell, end: *mut Cell) -> &'static [Cell] {
    // SAFETY: callers pass the used part of one of the machine's areas.
    unsafe { std::slice::from_raw_parts(start, end.offset_from_unsigned(start)) }
}
