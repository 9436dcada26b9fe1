//! Ending the whole process, from a thread that owns no machine: on a signal, or when the system
//! refuses memory.
//!
//! First [`stop_all`] asks every machine to stop, so that its owner can end it in order. If that
//! takes too long or cannot be done, [`rescue_all`] saves what would be lost with the process.
//! Neither allocates, or waits long for a lock.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError, Weak};
use std::time::Duration;

/// Something with work left to do if the process ends before it is dropped.
pub trait Rescue: Send {
    fn rescue(&mut self);
}

static IS_ENDING: AtomicBool = AtomicBool::new(false);
static INTERRUPTS: Mutex<Vec<Weak<AtomicBool>>> = Mutex::new(Vec::new());
static AT_RISK: Mutex<Vec<Weak<Mutex<dyn Rescue>>>> = Mutex::new(Vec::new());

/// Interrupts what every machine is running, and ends every prompt.
pub fn stop_all() {
    IS_ENDING.store(true, SeqCst);
    if let Some(interrupts) = lock_soon(&INTERRUPTS) {
        interrupts.iter().filter_map(Weak::upgrade).for_each(|flag| flag.store(true, SeqCst));
    }
}

/// Whether [`stop_all`] has been called.
pub fn is_ending() -> bool {
    IS_ENDING.load(SeqCst)
}

/// Writes out what the streams of every machine hold, and deletes the temporary files.
pub fn rescue_all() {
    let Some(at_risk) = lock_soon(&AT_RISK) else { return };
    // The standard streams are the oldest, and the likeliest to be blocked.
    for thing in at_risk.iter().rev().filter_map(Weak::upgrade) {
        if let Some(mut thing) = lock_soon(&thing) {
            thing.rescue();
        }
    }
}

/// A flag for a machine to stop at, which [`stop_all`] sets.
pub(crate) fn new_interrupt_flag() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    enlist(&INTERRUPTS, Arc::downgrade(&flag));
    flag.fetch_or(is_ending(), SeqCst);
    flag
}

/// A value that [`rescue_all`] can reach for as long as it lives.
pub(crate) struct Guarded<T>(Arc<Mutex<T>>);

impl<T: Rescue + 'static> Guarded<T> {
    pub fn new(value: T) -> Self {
        let shared = Arc::new(Mutex::new(value));
        let weak = Arc::downgrade(&shared);
        enlist::<Mutex<dyn Rescue>>(&AT_RISK, weak);
        Guarded(shared)
    }
}

impl<T> Guarded<T> {
    #[inline]
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn enlist<T: ?Sized>(list: &Mutex<Vec<Weak<T>>>, item: Weak<T>) {
    let mut list = list.lock().unwrap_or_else(PoisonError::into_inner);
    if list.len() == list.capacity() {
        list.retain(|item| item.strong_count() > 0);
        let alive = list.len();
        list.reserve(alive);
    }
    list.push(item);
}

/// Gives up in the end, since the holder may be this very thread, or stuck in a write.
fn lock_soon<T: ?Sized>(mutex: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    for _ in 0..100 {
        match mutex.try_lock() {
            Ok(guard) => return Some(guard),
            Err(TryLockError::Poisoned(guard)) => return Some(guard.into_inner()),
            Err(TryLockError::WouldBlock) => knave_host::sleep(Duration::from_millis(1)),
        }
    }
    None
}
