//! What the command does when the system has less memory than its own limits allow.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;
use std::num::NonZero;

/// The system's allocator, but a refusal is an error with status 2, where Rust would abort.
struct Reporting;

#[global_allocator]
static ALLOCATOR: Reporting = Reporting;

#[inline(always)]
fn granted(block: *mut u8, bytes: usize) -> *mut u8 {
    if block.is_null() { refused(bytes) } else { block }
}

/// Allocates nothing.
#[cold]
fn refused(bytes: usize) -> ! {
    let words = "error: out of memory: the system refused a memory allocation of";
    let _ = writeln!(std::io::stderr(), "{words} {bytes} bytes");
    std::process::exit(2)
}

// SAFETY: each call is passed on to the system's allocator as it is, and none unwinds.
unsafe impl GlobalAlloc for Reporting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        granted(unsafe { System.realloc(block, layout, bytes) }, bytes)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

/// How many threads fit in the address space, each with an engine and an allocator's arena.
pub fn most_threads() -> NonZero<usize> {
    #[cfg(unix)]
    {
        const BYTES_A_THREAD: libc::rlim_t = 256 << 20;
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: the call only fills in `limit`.
        if unsafe { libc::getrlimit(libc::RLIMIT_AS, &raw mut limit) } == 0 {
            let threads = usize::try_from(limit.rlim_cur / BYTES_A_THREAD).unwrap_or(usize::MAX);
            return NonZero::new(threads).unwrap_or(NonZero::<usize>::MIN);
        }
    }
    NonZero::<usize>::MAX
}
