//! Bounds checks for the unsafe code. They run only in builds with debug assertions.
//!
//! A cell does not know which heap it is in. So a thread-local holds the range of the running
//! machine's memory where no term can be: everything above the heap's top, the stacks included. A
//! read there means that a cell was kept past backtracking or garbage collection.

use super::Cell;

thread_local! {
    static VACANT: std::cell::Cell<(usize, usize)> = const { std::cell::Cell::new((0, 0)) };
}

/// Starts checking, for a machine with this heap top and this end to its address space.
#[inline(always)]
pub fn watch(top: *const Cell, end: *const Cell) {
    if cfg!(debug_assertions) {
        VACANT.set((top.addr(), end.addr()));
    }
}

#[inline(always)]
pub fn stop_watching() {
    watch(std::ptr::null(), std::ptr::null());
}

/// Notes that a heap has grown, if it is the one being watched.
#[inline(always)]
pub fn note_top(top: *const Cell) {
    if cfg!(debug_assertions) {
        let (start, end) = VACANT.get();
        if (start..end).contains(&top.addr()) {
            VACANT.set((top.addr(), end));
        }
    }
}

/// Checks that a cell which is about to be read or changed is part of a term.
#[inline(always)]
pub fn check(cell: *const Cell) {
    if cfg!(debug_assertions) {
        let (start, end) = VACANT.get();
        assert!(!(start..end).contains(&cell.addr()), "a term lies beyond the heap's top");
    }
}

#[cfg(all(test, debug_assertions))]
mod tests {
    use super::*;
    use crate::term::{Heap, Region};

    #[test]
    #[should_panic(expected = "beyond the heap's top")]
    fn a_term_that_outlives_backtracking_is_caught() {
        let region = Region::reserve(1 << 20).unwrap();
        let mut heap = Heap::new(&region);
        let list = heap.cons(Cell::TRUE, Cell::NIL);
        watch(heap.base, region.choices.end);
        list.as_cons();
    }
}
