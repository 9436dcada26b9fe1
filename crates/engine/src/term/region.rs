//! The memory for a machine's heap, trail and stacks. The address space is reserved once, and the
//! system supplies pages as they are touched, so the areas grow without moving.

use super::Cell;
use memmap2::{MmapMut, MmapOptions};
use std::ops::Range;

/// The areas, in the order of their addresses.
pub struct Region {
    _map: MmapMut,
    /// The highest stack limit, in bytes, that the areas have room for.
    pub capacity: usize,
    pub heap: Range<*mut Cell>,
    /// Half a capacity longer than the heap.
    pub trail: Range<*mut Cell>,
    pub frames: Range<*mut Cell>,
    pub choices: Range<*mut Cell>,
}

/// The capacity where the system allows it, so that a program can raise its limit.
const GENEROUS: u64 = 8 << 30;
const SMALLEST: usize = 4 << 20;
/// Each area has this much more than the limit can fill, for what is used between two checks.
const SLACK: usize = 4 << 20;
/// Each area starts with small pages, so that a short run touches little memory.
#[cfg(target_os = "linux")]
const SMALL_PAGES: usize = 4 << 20;

/// What a further region must leave for native stacks and the allocator, which cannot go without.
const HEADROOM: usize = 128 << 20;

fn map(bytes: usize) -> std::io::Result<MmapMut> {
    MmapOptions::new().len(bytes).no_reserve_swap().map_anon()
}

/// The sizes of the areas, in whole huge pages. The heap's extra quarter is for garbage.
fn sizes(capacity: usize) -> [usize; 4] {
    [5, 7, 4, 4].map(|quarters| (capacity / 4 * quarters + SLACK).next_multiple_of(2 << 20))
}

impl Region {
    /// Reserves room for a limit of `limit` bytes or more, or the most that the system can spare.
    pub fn reserve(limit: usize) -> std::io::Result<Region> {
        // Elsewhere reserving is not free.
        let wanted =
            if cfg!(unix) { GENEROUS.max(2 * (limit as u64).min(1 << 40)) } else { limit as u64 };
        let region = Region::up_to(wanted, 2)?;
        // Only advice: without huge pages a large heap is merely slower to touch.
        #[cfg(target_os = "linux")]
        sizes(region.capacity).into_iter().fold(0, |offset, size| {
            let advice = memmap2::Advice::HugePage;
            let _ = region._map.advise_range(advice, offset + SMALL_PAGES, size - SMALL_PAGES);
            offset + size
        });
        Ok(region)
    }

    /// The same with no room to spare and in one mapping, since there may be thousands of these.
    pub fn reserve_modestly(limit: usize) -> std::io::Result<Region> {
        let region = Region::up_to((limit as u64).min(1 << 40).next_multiple_of(1 << 20), 8)?;
        map(HEADROOM).map(|_| region)
    }

    /// Takes one part in `share` of what can be had, at most, which leaves the allocator room for
    /// clauses and buffers.
    fn up_to(wanted: u64, share: usize) -> std::io::Result<Region> {
        let total = |capacity: usize| sizes(capacity).iter().sum::<usize>();
        let mut capacity = (wanted.min(usize::MAX as u64 / 16) as usize).max(SMALLEST);
        while capacity > SMALLEST && map(share * total(capacity)).is_err() {
            capacity -= capacity / 16;
        }
        capacity -= capacity % (1 << 20);
        let mut map = map(total(capacity))?;
        let (mut offset, mut stagger) = (0, 0);
        let [heap, trail, frames, choices] = sizes(capacity).map(|size| {
            let start = map.as_mut_ptr().wrapping_add(offset);
            // Staggered, so that the busy starts of the areas do not share cache sets.
            let area = start.wrapping_add(stagger).cast()..start.wrapping_add(size).cast();
            (offset, stagger) = (offset + size, stagger + 1088);
            area
        });
        Ok(Region { _map: map, capacity, heap, trail, frames, choices })
    }
}
