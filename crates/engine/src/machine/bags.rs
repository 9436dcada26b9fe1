//! The solutions that each running findall/3 has gathered so far.
//!
//! Each findall/3 has a *bag*: its list of solutions, kept outside the heap so that it survives
//! backtracking. A bag is laid out like the heap, so the finished list is brought back in one copy.

use crate::error::{Error, Result};
use crate::term::Cell;

pub struct Bag {
    pub cells: Vec<Cell>,
    /// The position of the list's last tail. The first cell is the list itself.
    pub end: usize,
    /// The positions of goals that put constraints back on the solutions.
    pub goals: Vec<usize>,
    pub has_attributes: bool,
    /// The newest choice point when it was opened.
    pub choice: usize,
    /// The size in cells of the bags below it.
    pub below: usize,
}

#[derive(Default)]
pub struct Bags {
    pub open: Vec<Bag>,
    /// Emptied buffers, for the next bags.
    pub spare: Vec<Vec<Cell>>,
}

impl Bags {
    pub fn bytes(&self) -> usize {
        self.open.last().map_or(0, |bag| 8 * (bag.below + bag.cells.len()))
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn words(&self) -> impl Iterator<Item = &Cell> {
        self.open.iter().flat_map(|bag| &bag.cells)
    }

    /// Drops the bags whose findall/3 an exception has ended, now that this choice is the newest.
    pub fn abandon_since(&mut self, choice: usize) {
        while self.open.pop_if(|bag| bag.choice >= choice).is_some() {}
    }

    /// Drops the bags above one, which a shift or a cut has left behind.
    pub fn uncover(&mut self, number: usize) -> Result<&mut Bag> {
        self.open.truncate(number + 1);
        let error = || {
            Error::existence("findall_bag", Cell::count(number))
                .because("a continuation left findall/3")
        };
        self.open.get_mut(number).ok_or_else(error)
    }
}
