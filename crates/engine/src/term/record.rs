//! Terms stored outside the heap, where backtracking leaves them alone: clauses, thrown terms and
//! findall/3's solutions.
//!
//! A record is laid out like the heap, with offsets in place of addresses. Its first cells are its
//! *roots*: the terms that were stored. So copying it back to the heap is one pass that adds a base
//! address.
#![allow(unsafe_code)]

use super::{ATTRIBUTED_SIZE, Atoms, Cell, Functor, Heap, Key, tag};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::{Arc, Weak};

/// An immutable copy of one or more terms, which may share variables. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record(Arc<[Cell]>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attributes {
    Keep,
    Drop,
}

impl Record {
    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    /// Keeps the record's atoms from being freed.
    pub fn pin_atoms(&self, atoms: &mut Atoms) {
        let mut position = 0;
        while let Some(&cell) = self.0.get(position) {
            match cell.tag() {
                tag::ATOM => _ = cell.as_atom().map(|atom| atoms.pin(atom)),
                tag::HEADER if cell.0 & 8 == 0 => _ = atoms.pin(Functor::from_header(cell).name()),
                _ => {}
            }
            position += 1 + cell.raw_words();
        }
    }

    /// The name and arity of each compound, other than a list's.
    pub fn functors(&self) -> impl Iterator<Item = Functor> {
        let next = |&position: &usize| Some(position + 1 + self.0.get(position)?.raw_words());
        let cells =
            std::iter::successors(Some(0), next).filter_map(|position| self.0.get(position));
        cells.filter(|cell| cell.0 & 15 == tag::HEADER).map(|&cell| Functor::from_header(cell))
    }

    /// A new copy of the first root.
    #[inline]
    pub fn load(&self, heap: &mut Heap) -> Cell {
        if self.0.len() == 1 && self.0[0].is_immediate() {
            self.0[0]
        } else {
            heap.load(&self.0)[0]
        }
    }

    /// The index key of a root.
    #[inline(always)]
    pub fn key(&self, root: usize) -> Option<Key> {
        Key::within(self.0[root], self.0.as_ptr() as u64)
    }

    pub fn deep_key(&self, root: usize) -> Option<Key> {
        Key::deep_within(self.0[root], self.0.as_ptr() as u64)
    }
}

/// Weak references to the records that Rust code holds, so that the atom collector can find the
/// atoms in those still alive.
#[derive(Default)]
pub struct Records {
    all: Vec<Weak<[Cell]>>,
    /// What they take. A dead one counts until it is dropped here, since that is what frees it.
    bytes: usize,
    /// That, when the dead were last dropped.
    kept_bytes: usize,
}

fn bytes(record: &Weak<[Cell]>) -> usize {
    64 + 8 * record.as_ptr().len()
}

impl Records {
    pub fn add(&mut self, record: &Record) {
        while let Some(dead) = self.all.pop_if(|newest| newest.strong_count() == 0) {
            self.bytes -= bytes(&dead);
        }
        if self.bytes > 2 * self.kept_bytes + (1 << 16) {
            self.drop_dead();
        }
        let weak = Arc::downgrade(&record.0);
        self.bytes += bytes(&weak);
        self.all.push(weak);
    }

    fn drop_dead(&mut self) {
        self.all.retain(|record| record.strong_count() > 0);
        self.bytes = self.all.iter().map(bytes).sum();
        self.kept_bytes = self.bytes;
    }

    /// Whether the live ones take more than so many bytes, give or take an eighth.
    pub fn exceed(&mut self, most: usize) -> bool {
        self.bytes > most + most / 8 && {
            self.drop_dead();
            self.bytes > most
        }
    }

    pub fn visit_words(&self, visit: &mut impl FnMut(&Cell)) {
        self.all
            .iter()
            .filter_map(Weak::upgrade)
            .for_each(|cells| cells.iter().for_each(&mut *visit));
    }
}

impl Heap {
    /// Copies cells laid out as a record into the heap, and returns the copy.
    #[inline]
    pub fn load(&mut self, cells: &[Cell]) -> &'static [Cell] {
        let copy = self.allocate(cells.len());
        let base = copy.as_ptr() as u64;
        let mut position = 0;
        while position < cells.len() {
            let cell = cells[position];
            copy[position] = Cell(cell.0 + if cell.holds_address() { base } else { 0 });
            position += 1;
            if cell.raw_words() > 0 {
                let payload = position..position + cell.raw_words();
                position = payload.end;
                copy[payload.clone()].copy_from_slice(&cells[payload]);
            }
        }
        copy
    }
}

/// Copies terms out of the heap. It keeps its buffers between uses.
#[derive(Default)]
pub struct Copier {
    pending: Vec<(Range<*const Cell>, usize)>,
    /// Variables that hold, during a copy, a header-tagged offset of their own copy.
    forwarded: Vec<Cell>,
    buffer: Vec<Cell>,
    /// The solver's variables that the last copy met. Their constraints are not copied.
    pub constrained: Vec<Cell>,
    /// Whether the last copy kept any attributed variable.
    pub has_attributes: bool,
    /// Whether the last copy was of a term that is cyclic or much shared.
    pub tangled: bool,
}

fn offset(tag: u64, position: usize) -> Cell {
    Cell((position as u64) << 3 | tag)
}

/// Adds cells that the caller is to fill before anything reads them, and returns where they start.
#[inline(always)]
#[allow(clippy::uninit_vec)]
fn grow(cells: &mut Vec<Cell>, count: usize) -> usize {
    cells.reserve(count);
    // SAFETY: there is room, and a copy either fills every cell that it adds or is truncated.
    unsafe { cells.set_len(cells.len() + count) };
    cells.len() - count
}

impl Copier {
    pub fn record(&mut self, heap: &Heap, roots: &[Cell], attributes: Attributes) -> Record {
        self.with_copy(heap, roots, attributes, |cells| Record(cells.into()))
    }

    /// A copy in the heap, sharing nothing with the original.
    pub fn duplicate(&mut self, heap: &mut Heap, term: Cell, attributes: Attributes) -> Cell {
        let mut buffer = std::mem::take(&mut self.buffer);
        buffer.clear();
        self.append(heap, &[term], attributes, &mut buffer);
        let copy = heap.load(&buffer)[0];
        self.buffer = buffer;
        copy
    }

    /// Lends `user` a copy laid out as a record. With attributes dropped, terms without cycles
    /// or heavy sharing have equal copies exactly when they are variants.
    pub fn with_copy<T>(
        &mut self,
        heap: &Heap,
        roots: &[Cell],
        attributes: Attributes,
        user: impl FnOnce(&[Cell]) -> T,
    ) -> T {
        let mut buffer = std::mem::take(&mut self.buffer);
        buffer.clear();
        self.append(heap, roots, attributes, &mut buffer);
        let result = user(&buffer);
        self.buffer = buffer;
        result
    }

    /// Makes `out` a copy with no attributes and nothing shared, which equals another exactly when
    /// they are variants, and lists the variables. Gives up when the copy passes `most` cells.
    pub fn flatten(
        &mut self,
        roots: &[Cell],
        most: usize,
        out: &mut Vec<Cell>,
        variables: &mut Vec<Cell>,
    ) -> bool {
        out.clear();
        let fits = self.copy::<false>(roots, Attributes::Drop, out, most);
        variables.clone_from(&self.forwarded);
        fits
    }

    /// Appends the roots and then all that they refer to, with offsets from the start of `out`.
    #[inline]
    pub fn append(&mut self, heap: &Heap, roots: &[Cell], keep: Attributes, out: &mut Vec<Cell>) {
        let start = out.len();
        if roots.is_empty() {
            return;
        }
        // A copy larger than the whole heap shows a cycle or heavy sharing. Only then is it worth
        // remembering each compound.
        if !self.copy::<false>(roots, keep, out, start + roots.len() + heap.used()) {
            out.truncate(start);
            self.copy::<true>(roots, keep, out, usize::MAX);
        }
    }

    fn copy<const SHARE: bool>(
        &mut self,
        roots: &[Cell],
        attributes: Attributes,
        out: &mut Vec<Cell>,
        most: usize,
    ) -> bool {
        let mut copies = FxHashMap::default();
        self.constrained.clear();
        self.forwarded.clear();
        (self.has_attributes, self.tangled) = (false, SHARE);
        // The cells still to copy, and where they go. `out` has room for them, not yet filled.
        let (mut terms, mut position) = (roots.as_ptr_range(), grow(out, roots.len()));
        loop {
            if terms.is_empty() {
                let Some(next) = self.pending.pop() else { break };
                (terms, position) = next;
            }
            // SAFETY: the range is of roots or of a compound's arguments, and is not empty.
            let (mut term, mut at) = (unsafe { *terms.start }.deref(), position);
            (terms.start, position) = (terms.start.wrapping_add(1), position + 1);
            // The constants of a list go by without a look at what is pending.
            while !SHARE && term.has_tag(tag::LIST) && out.len() <= most {
                let head = term.load(0).deref();
                if !head.is_immediate() {
                    break;
                }
                let pair = grow(out, 2);
                // SAFETY: `grow` made these cells.
                unsafe {
                    out.as_mut_ptr().add(at).write(offset(tag::LIST, pair));
                    out.as_mut_ptr().add(pair).write(head);
                }
                (term, at) = (term.load(1).deref(), pair + 1);
            }
            let next = out.len();
            let mut inner = None;
            let copy = if term.is_immediate() {
                term
            } else if term.0 & 6 == 2 || term.has_tag(tag::BOX) {
                let copy = if SHARE { *copies.entry(term).or_insert(next) } else { next };
                if next > most {
                    self.pending.clear();
                    self.restore_variables();
                    return false;
                } else if copy == next && term.has_tag(tag::BOX) {
                    out.extend_from_slice(term.boxed_cells());
                } else if copy == next {
                    let arguments = term.compound().raw_arguments();
                    if term.has_tag(tag::STRUCT) {
                        out.push(term.load(0));
                    }
                    inner = (!arguments.is_empty())
                        .then(|| (arguments.as_ptr_range(), grow(out, arguments.len())));
                }
                offset(term.tag(), copy)
            } else if term.has_tag(tag::HEADER) {
                Cell(term.0 >> 4)
            } else if term.has_tag(tag::ATTRIBUTED) && attributes == Attributes::Keep {
                self.has_attributes = true;
                if term.solver_variable().is_some() {
                    self.constrained.push(term);
                }
                let cells: [Cell; ATTRIBUTED_SIZE] =
                    [offset(tag::ATTRIBUTED, next), Cell::NIL, Cell::NIL];
                out.extend_from_slice(&cells);
                let chain = term.address().cast_const().wrapping_add(1);
                inner = Some((chain..chain.wrapping_add(1), next + 1));
                self.forward(term, cells[0])
            } else {
                self.forward(term, offset(tag::VAR, at))
            };
            // SAFETY: `grow` made this cell.
            unsafe { out.as_mut_ptr().add(at).write(copy) };
            if let Some(inner) = inner {
                if !terms.is_empty() {
                    self.pending.push((terms, position));
                }
                (terms, position) = inner;
            }
        }
        self.restore_variables();
        true
    }

    fn forward(&mut self, variable: Cell, copy: Cell) -> Cell {
        self.forwarded.push(variable);
        // SAFETY: the variable is in the heap, and is restored before anything else reads it.
        unsafe { *variable.address() = Cell(copy.0 << 4 | tag::HEADER) };
        copy
    }

    #[inline]
    fn restore_variables(&mut self) {
        for &variable in &self.forwarded {
            // SAFETY: as in `forward`.
            unsafe { *variable.address() = variable };
        }
    }
}
