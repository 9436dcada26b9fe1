use knave_puzzles::batch::in_order;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

#[test]
fn keeps_order_and_reads_only_so_far_ahead() {
    for threads in [1, 3].map(|count| NonZero::new(count).unwrap()) {
        let (mut engine, taken, mut next) = (crate::engine(|_| Ok(())), AtomicUsize::new(0), 0);
        let endless = (0..).inspect(|_| _ = taken.fetch_add(1, SeqCst));
        let work = |_: &mut _, item: usize| {
            if item.is_multiple_of(2000) {
                std::thread::sleep(Duration::from_millis(30));
            }
            item
        };
        let emit = |item| {
            assert_eq!(item, next);
            assert!(taken.load(SeqCst) < item + 1100);
            next += 1;
            if next == 5000 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        in_order(&mut engine, threads, endless, work, emit).unwrap();
        assert_eq!(next, 5000);
    }
}
