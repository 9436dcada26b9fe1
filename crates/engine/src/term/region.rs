//! A machine's address space: reserved once, committed on touch, so that addresses stay put.

use super::Cell;
use memmap2::{MmapMut, MmapOptions};

pub struct Region {
    map: MmapMut,
    /// The size in bytes of each of the equal areas.
    area_bytes: usize,
}

/// Reserved beyond the limit where the system allows, so that a program can raise its limit.
const GENEROUS: usize = 16 << 30;
const SMALLEST: usize = 8 << 20;
/// Each area starts with small pages, so that a short run touches little memory.
const SMALL_PAGES: usize = 4 << 20;

impl Region {
    /// Reserves `areas` areas of twice `limit` bytes or more, or the most that the system grants.
    pub fn reserve(areas: usize, limit: usize) -> std::io::Result<Region> {
        let map = |bytes: usize| MmapOptions::new().len(bytes).no_reserve_swap().map_anon();
        let wanted = limit.min(1 << 40).next_power_of_two() * 2;
        let mut area_bytes = if cfg!(unix) { wanted.max(GENEROUS) } else { wanted.max(SMALLEST) };
        // Taking only half of what can be had leaves room for the allocator.
        while area_bytes > SMALLEST && map(2 * areas * area_bytes).is_err() {
            area_bytes /= 2;
        }
        let region = Region { map: map(areas * area_bytes)?, area_bytes };
        #[cfg(target_os = "linux")]
        for area in 0..areas {
            let (start, length) = (area * area_bytes + SMALL_PAGES, area_bytes - SMALL_PAGES);
            // Only advice: without huge pages a large heap is merely slower to touch.
            let _ = region.map.advise_range(memmap2::Advice::HugePage, start, length);
        }
        Ok(region)
    }

    pub fn area_bytes(&self) -> usize {
        self.area_bytes
    }

    pub fn area(&mut self, index: usize) -> std::ops::Range<*mut Cell> {
        let start = self.map.as_mut_ptr().wrapping_add(index * self.area_bytes);
        // Staggered, so that the busy starts of the areas do not share cache sets.
        start.wrapping_add(index * 1088).cast()..start.wrapping_add(self.area_bytes).cast()
    }
}
