//! Address space in WebAssembly, whose one memory has at most 4 GiB and never shrinks. Browsers
//! supply its pages as they are touched. The allocator is passed by, since it would clear them all.

use std::arch::wasm32::{memory_grow, memory_size};
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

const PAGE: usize = 64 << 10;
/// No region reaches higher, which leaves the allocator the rest.
const CEILING: usize = 3 << 30;

/// The addresses of what has been dropped.
static SPARE: Mutex<Vec<Range<usize>>> = Mutex::new(Vec::new());

fn spare() -> MutexGuard<'static, Vec<Range<usize>>> {
    SPARE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Space(Range<usize>);

impl Space {
    pub fn new(bytes: usize) -> io::Result<Space> {
        let mut spare = spare();
        let fitting = (0..spare.len()).filter(|&index| spare[index].len() >= bytes);
        if let Some(index) = fitting.min_by_key(|&index| spare[index].len()) {
            return Ok(Space(spare.swap_remove(index)));
        }
        let has_room = (memory_size::<0>() + bytes.div_ceil(PAGE)) <= CEILING / PAGE;
        match has_room.then(|| memory_grow::<0>(bytes.div_ceil(PAGE))) {
            None | Some(usize::MAX) => Err(ErrorKind::OutOfMemory.into()),
            Some(page) => Ok(Space(page * PAGE..page * PAGE + bytes)),
        }
    }

    pub fn start(&mut self) -> *mut u8 {
        std::ptr::with_exposed_provenance_mut(self.0.start)
    }

    pub fn expect_growth(&self, _areas: [usize; 4]) {}
}

impl Drop for Space {
    fn drop(&mut self) {
        spare().push(self.0.clone());
    }
}

/// The capacity to ask for, for a machine with this limit.
pub fn ample(limit: usize) -> u64 {
    limit as u64
}

/// The same for one of its engines. Some twenty of these fit, and then a few smaller ones.
pub fn modest(limit: usize) -> u64 {
    limit.min(12 << 20) as u64
}

/// To ask is to take, so what is found is kept for [`Space::new`], and no more is asked for.
pub fn can_spare(bytes: usize, _share: usize) -> bool {
    Space::new(bytes).is_ok()
}

/// [`CEILING`] has seen to it.
pub fn check_headroom() -> io::Result<()> {
    Ok(())
}
