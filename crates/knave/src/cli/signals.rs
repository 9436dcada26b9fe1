//! Ending in order on Ctrl-C, a hang-up or a request to terminate, so that buffered output is written.
//!
//! A signal stops the running goal, and the process then dies of that signal, as its parent
//! expects. It does so after a short grace even if the goal cannot be stopped.

use knave_api::shell::Shell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};

/// Whether Ctrl-C ends only the query, as it does at a prompt.
static SPARES_PROCESS: AtomicBool = AtomicBool::new(false);
/// The signal that the process is to die of, or 0.
static RECEIVED: AtomicI32 = AtomicI32::new(0);

/// From now on, Ctrl-C ends only the query.
pub fn spare_process(shell: &Shell) -> std::io::Result<()> {
    SPARES_PROCESS.store(true, SeqCst);
    signal_hook::flag::register(signal_hook::consts::SIGINT, shell.interrupt_flag()).map(drop)
}

/// If this cannot be arranged, signals keep their usual effect.
pub fn watch(shell: &Shell) {
    let _ = start_watcher([shell.leave_flag(), shell.interrupt_flag()]);
}

/// Dies of the signal that stopped the program, if one did.
pub fn obey() {
    if let signal @ 1.. = RECEIVED.load(SeqCst) {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}

#[cfg(unix)]
fn start_watcher(flags: [Arc<AtomicBool>; 2]) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    const GRACE: std::time::Duration = std::time::Duration::from_secs(2);

    let mut signals = signal_hook::iterator::Signals::new::<_, i32>([])?;
    let handle = signals.handle();
    std::thread::Builder::new().stack_size(64 << 10).spawn(move || {
        let is_fatal = |&signal: &i32| signal != SIGINT || !SPARES_PROCESS.load(SeqCst);
        if let Some(signal) = signals.forever().find(is_fatal) {
            RECEIVED.store(signal, SeqCst);
            flags.iter().for_each(|flag| flag.store(true, SeqCst));
            std::thread::sleep(GRACE);
            obey();
        }
    })?;
    let mut heeded = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
    heeded.try_for_each(|signal| handle.add_signal(signal))
}

/// Whether the parent has shielded this process, as `nohup` and a script's `&` do.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn start_watcher(_: [Arc<AtomicBool>; 2]) -> std::io::Result<()> {
    Ok(())
}
