//! Works through a stream of puzzles on several threads, and gives the results in order.
//!
//! A worker takes the next item and, in the same breath, queues a slot for its result. The caller's
//! thread empties the slots in turn. The queue is bounded, so memory does not grow with the input.

use knave_api::{Engine, Error};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::sync_channel;
use std::thread;

/// How far the workers may run ahead of one slow puzzle.
const SLOTS: usize = 1024;

/// Calls `work` on each item, with `engine` or one that shares its program, and `emit` on each
/// result until that breaks.
pub fn in_order<Item, Output: Send>(
    engine: &mut Engine,
    threads: NonZero<usize>,
    mut items: impl Iterator<Item = Item> + Send,
    work: impl Fn(&mut Engine, Item) -> Output + Sync,
    mut emit: impl FnMut(Output) -> ControlFlow<()>,
) -> Result<(), Error> {
    if threads.get() == 1 {
        _ = items.try_for_each(|item| emit(work(engine, item)));
        return Ok(());
    }
    let program = engine.program();
    let (queue, slots) = sync_channel(SLOTS);
    let items = Mutex::new(items.fuse());
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads.get())
            .map(|_| {
                let (queue, items, program, work) = (queue.clone(), &items, &program, &work);
                let take = move || {
                    let mut items = items.lock().ok()?;
                    let (item, (slot, result)) = (items.next()?, sync_channel(1));
                    queue.send(result).ok().map(|()| (item, slot))
                };
                scope.spawn(move || {
                    let mut engine = program.engine()?;
                    while let Some((item, slot)) = take() {
                        // No one is listening once `emit` has broken.
                        _ = slot.send(work(&mut engine, item));
                    }
                    Ok(())
                })
            })
            .collect();
        drop(queue);
        _ = slots.into_iter().map_while(|slot| slot.recv().ok()).try_for_each(&mut emit);
        let ending = |worker: thread::ScopedJoinHandle<Result<(), Error>>| {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        // One worker is enough to have done everything.
        workers.into_iter().map(ending).reduce(Result::or).unwrap_or(Ok(()))
    })
}
