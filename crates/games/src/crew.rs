//! Shares work among threads. An engine belongs to one thread, so each makes its own rules.

use crate::error::Result;
use crate::rules::Rules;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// Does jobs `0..count`, and gives their results in order, or the error of the earliest that had
/// one: neither depends on the number of threads.
pub fn share<T: Send>(
    rules: &mut Rules,
    threads: usize,
    count: usize,
    job: impl Fn(&mut Rules, usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    if threads.min(count) <= 1 {
        return (0..count).map(|index| job(rules, index)).collect();
    }
    let next = AtomicUsize::new(0);
    let work = |rules: &mut Rules| {
        let mut results = Vec::new();
        while let index = next.fetch_add(1, Relaxed)
            && index < count
        {
            let result = job(rules, index);
            if result.is_err() {
                next.store(count, Relaxed);
            }
            results.push((index, result));
        }
        results
    };
    let mould = rules.mould();
    let mut results = thread::scope(|scope| {
        // If the system refuses a thread or an engine, the others do its share.
        let help = || mould.rules().map(|mut rules| work(&mut rules)).unwrap_or_default();
        let start = |_| thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, help).ok();
        let helpers: Vec<_> = (1..threads.min(count)).map_while(start).collect();
        let mut results = work(rules);
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
