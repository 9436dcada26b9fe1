//! Address space from an operating system.

use memmap2::{MmapMut, MmapOptions};
use std::io;

/// The capacity where the system allows it, so that a program can raise its limit.
const GENEROUS: u64 = 8 << 30;
/// What a further region must leave for native stacks and the allocator, which cannot go without.
const HEADROOM: usize = 128 << 20;

pub struct Space(MmapMut);

impl Space {
    pub fn new(bytes: usize) -> io::Result<Space> {
        MmapOptions::new().len(bytes).no_reserve_swap().map_anon().map(Space)
    }

    pub fn start(&mut self) -> *mut u8 {
        self.0.as_mut_ptr()
    }

    /// Only advice: without huge pages a large heap is merely slower to touch.
    pub fn expect_growth(&self, _areas: [usize; 4]) {
        #[cfg(target_os = "linux")]
        _areas.into_iter().fold(0, |offset, size| {
            // Each area starts with small pages, so that a short run touches little memory.
            const SMALL_PAGES: usize = 4 << 20;
            let advice = memmap2::Advice::HugePage;
            let _ = self.0.advise_range(advice, offset + SMALL_PAGES, size - SMALL_PAGES);
            offset + size
        });
    }
}

/// The capacity to ask for, for a machine with this limit.
pub fn ample(limit: usize) -> u64 {
    // Elsewhere reserving is not free.
    if cfg!(unix) { GENEROUS.max(2 * (limit as u64).min(1 << 40)) } else { limit as u64 }
}

/// The same for one of its engines or threads.
pub fn modest(limit: usize) -> u64 {
    (limit as u64).min(1 << 40).next_multiple_of(1 << 20)
}

/// Whether these bytes are at most one part in `share` of what can be had.
pub fn can_spare(bytes: usize, share: usize) -> bool {
    bytes.checked_mul(share).is_some_and(|all| Space::new(all).is_ok())
}

pub fn check_headroom() -> io::Result<()> {
    Space::new(HEADROOM).map(drop)
}
