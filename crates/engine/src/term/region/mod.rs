//! The memory for a machine's heap, trail and stacks. The address space is reserved once, and the
//! system supplies pages as they are touched, so the areas grow without moving.

#[cfg_attr(target_family = "wasm", path = "grown.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "mapped.rs")]
mod space;

use super::Cell;
use space::Space;
use std::ops::Range;

/// The areas, in the order of their addresses.
pub struct Region {
    space: Space,
    /// The highest stack limit, in bytes, that the areas have room for.
    pub capacity: usize,
    pub heap: Range<*mut Cell>,
    /// Half a capacity longer than the heap.
    pub trail: Range<*mut Cell>,
    pub frames: Range<*mut Cell>,
    pub choices: Range<*mut Cell>,
}

const SMALLEST: usize = 4 << 20;
/// Each area has this much more than the limit can fill, for what is used between two checks.
const SLACK: usize = 4 << 20;

/// The sizes of the areas, in whole huge pages. The heap's extra quarter is for garbage.
fn sizes(capacity: usize) -> [usize; 4] {
    [5, 7, 4, 4].map(|quarters| (capacity / 4 * quarters + SLACK).next_multiple_of(2 << 20))
}

impl Region {
    /// Reserves room for a limit of `limit` bytes or more, or the most that the system can spare.
    pub fn reserve(limit: usize) -> std::io::Result<Region> {
        let region = Region::up_to(space::ample(limit), 2)?;
        region.space.expect_growth(sizes(region.capacity));
        Ok(region)
    }

    /// The same with no room to spare and in one mapping, since there may be thousands of these.
    pub fn reserve_modestly(limit: usize) -> std::io::Result<Region> {
        let region = Region::up_to(space::modest(limit), 8)?;
        space::check_headroom().map(|()| region)
    }

    /// Takes one part in `share` of what can be had, at most, which leaves the allocator room for
    /// clauses and buffers.
    fn up_to(wanted: u64, share: usize) -> std::io::Result<Region> {
        let total = |capacity: usize| sizes(capacity).iter().sum::<usize>();
        let mut capacity = (wanted.min(usize::MAX as u64 / 16 + 1) as usize).max(SMALLEST);
        while capacity > SMALLEST && !space::can_spare(total(capacity), share) {
            capacity -= capacity / 16;
        }
        capacity -= capacity % (1 << 20);
        let mut space = Space::new(total(capacity))?;
        let (mut offset, mut stagger) = (0, 0);
        let [heap, trail, frames, choices] = sizes(capacity).map(|size| {
            let start = space.start().wrapping_add(offset);
            // Staggered, so that the busy starts of the areas do not share cache sets.
            let area = start.wrapping_add(stagger).cast()..start.wrapping_add(size).cast();
            (offset, stagger) = (offset + size, stagger + 1088);
            area
        });
        Ok(Region { space, capacity, heap, trail, frames, choices })
    }
}
