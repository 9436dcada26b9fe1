//! What the command does when the system has less memory than its own limits allow.
#![allow(unsafe_code)]

use super::terminal;
use knave_api::shell::process;
use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;
use std::num::NonZero;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// The system's allocator, but a refusal is an error with status 2, where Rust would abort.
struct Reporting;

#[global_allocator]
static ALLOCATOR: Reporting = Reporting;

/// Never touched, so it takes only address space. It is given up for a program to end in order.
static RESERVE: Mutex<Vec<u8>> = Mutex::new(Vec::new());
static HAS_RUN_OUT: AtomicBool = AtomicBool::new(false);

/// Sets a part aside, if the system has a limit on this process's memory.
pub fn keep_reserve() {
    let Some(limit) = limits().into_iter().flatten().min() else { return };
    let reserve = Vec::with_capacity((limit / 16).min(256 << 20));
    if let Ok(mut kept) = RESERVE.lock() {
        *kept = reserve;
    }
}

pub fn has_run_out() -> bool {
    HAS_RUN_OUT.load(SeqCst)
}

#[inline(always)]
fn granted(bytes: usize, ask: impl Fn() -> *mut u8) -> *mut u8 {
    let block = ask();
    if block.is_null() { refused(bytes, &ask) } else { block }
}

/// Stops the program, and lets it end on the reserve. If that is too little, this saves what it
/// can and exits. It allocates nothing.
#[cold]
fn refused(bytes: usize, ask: &dyn Fn() -> *mut u8) -> *mut u8 {
    static IS_EXITING: AtomicBool = AtomicBool::new(false);
    let is_first = !HAS_RUN_OUT.swap(true, SeqCst);
    process::stop_all();
    drop(RESERVE.lock().map(|mut reserve| std::mem::take(&mut *reserve)));
    let block = ask();
    if is_first {
        terminal::restore();
        let words = "error: out of memory: the system refused a memory allocation of";
        let _ = writeln!(std::io::stderr(), "{words} {bytes} bytes");
    }
    if !block.is_null() {
        return block;
    } else if IS_EXITING.swap(true, SeqCst) {
        // Another thread is still saving.
        std::thread::sleep(std::time::Duration::from_secs(2));
    } else {
        process::rescue_all();
    }
    std::process::exit(2)
}

// SAFETY: each call is passed on to the system's allocator as it is, once more if it was refused,
// which leaves its block as it was. None unwinds.
unsafe impl GlobalAlloc for Reporting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(layout.size(), move || unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(layout.size(), move || unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        granted(bytes, move || unsafe { System.realloc(block, layout, bytes) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

/// How many threads fit in the address space, each with an engine and an allocator's arena.
pub fn most_threads() -> NonZero<usize> {
    const BYTES_A_THREAD: usize = 256 << 20;
    let [address_space, _] = limits();
    let threads = address_space.map_or(usize::MAX, |bytes| bytes / BYTES_A_THREAD);
    NonZero::new(threads).unwrap_or(NonZero::<usize>::MIN)
}

/// The system's limits on address space and on data, in bytes.
#[cfg(unix)]
fn limits() -> [Option<usize>; 2] {
    [libc::RLIMIT_AS, libc::RLIMIT_DATA].map(|resource| {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: the call only fills in `limit`.
        let is_known = unsafe { libc::getrlimit(resource, &raw mut limit) } == 0;
        let bytes = (is_known && limit.rlim_cur != libc::RLIM_INFINITY).then_some(limit.rlim_cur);
        bytes?.try_into().ok()
    })
}

#[cfg(not(unix))]
fn limits() -> [Option<usize>; 2] {
    [None; 2]
}
