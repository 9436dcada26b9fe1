//! Walking terms and lists that may be deep, shared or cyclic.

use super::{Cell, Heap, tag};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// How many cells a traversal may visit before it must start to record the compounds it has seen.
///
/// A tree has no more cells than the heap holds, so a traversal that visits more is in a cyclic or
/// heavily shared term. Ordinary terms thus pay only a subtraction for cycle detection.
#[derive(Clone, Copy)]
pub(super) struct WalkBudget(isize);

impl WalkBudget {
    #[inline(always)]
    pub fn new(heap: &Heap) -> Self {
        WalkBudget(heap.used() as isize)
    }

    /// `Some(true)` while it lasts.
    #[inline(always)]
    pub fn spend(&mut self, cells: usize) -> Option<bool> {
        self.0 -= cells as isize;
        (self.0 >= 0).then_some(true)
    }
}

/// Says which compounds to enter: all while the budget lasts, and then each only once.
struct Revisits {
    budget: WalkBudget,
    entered: FxHashSet<Cell>,
}

impl Revisits {
    #[inline]
    fn new(heap: &Heap) -> Self {
        Revisits { budget: WalkBudget::new(heap), entered: FxHashSet::default() }
    }

    #[inline(always)]
    fn enters(&mut self, term: Cell, size: usize) -> bool {
        self.budget.spend(size).unwrap_or_else(|| self.remember(term))
    }

    #[cold]
    fn remember(&mut self, term: Cell) -> bool {
        self.entered.insert(term)
    }
}

/// The dereferenced subterms of a term, depth first from the left. A compound that is shared or
/// cyclic may or may not be entered again.
pub struct Subterms {
    pending: SmallVec<[Cell; 32]>,
    revisits: Revisits,
}

impl Subterms {
    pub fn new(heap: &Heap, term: Cell) -> Self {
        Subterms { pending: smallvec::smallvec![term], revisits: Revisits::new(heap) }
    }

    /// Makes `term` the next one to be walked.
    pub fn include(&mut self, term: Cell) {
        self.pending.push(term);
    }
}

impl Iterator for Subterms {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let term = self.pending.pop()?.deref();
        if let Some(compound) = term.as_compound()
            && self.revisits.enters(term, compound.arity())
        {
            for &argument in compound.raw_arguments().iter().rev() {
                self.pending.push(argument);
            }
        }
        Some(term)
    }
}

/// The first occurrence of a variable, from the left, that `wanted` picks.
#[inline]
fn find_variable(heap: &Heap, term: Cell, mut wanted: impl FnMut(Cell) -> bool) -> Option<Cell> {
    let mut pending: SmallVec<[&[Cell]; 16]> = SmallVec::new();
    let mut revisits = Revisits::new(heap);
    let mut terms = std::slice::from_ref(&term);
    loop {
        while let [term, rest @ ..] = terms {
            terms = rest;
            if term.is_immediate() {
                continue;
            }
            let term = term.deref();
            if term.is_reference() && wanted(term) {
                return Some(term);
            } else if term.0 & 6 == 2 && revisits.enters(term, term.compound().arity()) {
                if !rest.is_empty() {
                    pending.push(rest);
                }
                terms = term.compound().raw_arguments();
                // A board's cells go by eight at a time.
                while let Some((eight, rest)) = terms.split_first_chunk::<8>()
                    && Cell(eight.iter().fold(0, |bits, cell| bits | cell.0)).is_immediate()
                {
                    terms = rest;
                }
            }
        }
        terms = pending.pop()?;
    }
}

/// The cells that a term's compounds and boxes take, each counted once however it is shared.
pub fn cell_count(term: Cell) -> usize {
    let (mut pending, mut counted, mut count) = (vec![term.deref()], FxHashSet::default(), 0);
    while let Some(term) = pending.pop() {
        if term.is_immediate() || term.is_var() || !counted.insert(term) {
            continue;
        }
        count += match term.as_compound() {
            Some(compound) => {
                pending.extend(compound.arguments());
                compound.arity() + usize::from(term.has_tag(tag::STRUCT))
            }
            None => term.boxed_cells().len(),
        };
    }
    count
}

pub fn is_ground(heap: &Heap, term: Cell) -> bool {
    find_variable(heap, term, |_| true).is_none()
}

/// The distinct variables of a term, in order of first occurrence.
pub fn variables(heap: &Heap, term: Cell) -> Vec<Cell> {
    const FEW: usize = 16;
    let (mut found, mut later) = (Vec::new(), FxHashSet::default());
    find_variable(heap, term, |variable| {
        if !found[..found.len().min(FEW)].contains(&variable)
            && (found.len() < FEW || later.insert(variable))
        {
            found.push(variable);
        }
        false
    });
    found
}

pub fn is_cyclic(heap: &Heap, term: Cell) -> bool {
    unfolded_size(heap, term).is_none()
}

/// How many arguments a term's compounds would have in all if none were shared, up to
/// `usize::MAX`. A cyclic term has no size.
pub fn unfolded_size(heap: &Heap, term: Cell) -> Option<usize> {
    let mut walk = Subterms::new(heap, term);
    while walk.revisits.budget.0 >= 0 {
        if walk.next().is_none() {
            return Some(heap.used() - walk.revisits.budget.0 as usize);
        }
    }
    // The term is cyclic or much shared. A compound has no size yet while the walk is inside it.
    let mut sizes: FxHashMap<Cell, Option<usize>> = FxHashMap::default();
    let mut pending = vec![(term.deref(), true)];
    while let Some((term, entering)) = pending.pop() {
        let Some(compound) = term.as_compound() else { continue };
        if !entering {
            let parts = compound.arguments().filter_map(|argument| *sizes.get(&argument)?);
            let size = parts.fold(compound.arity(), usize::saturating_add);
            sizes.insert(term, Some(size));
        } else if let Some(&size) = sizes.get(&term) {
            size?;
        } else {
            sizes.insert(term, None);
            pending.push((term, false));
            pending.extend(compound.arguments().map(|argument| (argument, true)));
        }
    }
    sizes[&term.deref()]
}

/// What follows the cells of a list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListEnd {
    Nil,
    Variable(Cell),
    /// Any other term; for a cyclic list, one of its own cells.
    Other(Cell),
}

/// Counts a list's cells, with Brent's test for a cycle.
#[inline]
pub fn skip_list(list: Cell) -> (usize, ListEnd) {
    let (mut length, mut rest) = (0usize, list.deref());
    let mut landmark = rest;
    while rest.has_tag(tag::LIST) {
        rest = rest.load(1).deref();
        length += 1;
        if rest == landmark {
            break;
        } else if length.is_power_of_two() {
            landmark = rest;
        }
    }
    let end = match rest {
        Cell::NIL => ListEnd::Nil,
        _ if rest.is_reference() => ListEnd::Variable(rest),
        _ => ListEnd::Other(rest),
    };
    (length, end)
}

impl Cell {
    /// The dereferenced items of a list, as far as it goes. Endless on a cyclic list.
    pub fn items(self) -> impl Iterator<Item = Cell> + Clone {
        std::iter::successors(self.as_cons(), |(_, tail)| tail.as_cons()).map(|(head, _)| head)
    }
}
