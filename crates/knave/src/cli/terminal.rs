//! Waiting for the user, and giving the terminal back however the process ends.

use crossterm::cursor::Show;
use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableMouseCapture};
use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use knave_api::shell::process;
use std::io::{self, ErrorKind, IsTerminal, stdin, stdout};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// How often a wait looks for a reason to end.
const GLANCE: Duration = Duration::from_millis(50);

static HAS_BOARD: AtomicBool = AtomicBool::new(false);
static HAS_EDITOR: AtomicBool = AtomicBool::new(false);

/// Waits for a read of standard input, unless the process is ending or the terminal has closed.
///
/// The read is on a thread that is then left behind, since nothing can interrupt it, and crossterm
/// reads a closed terminal for ever.
pub fn wait_for<T: Send + 'static>(read: impl FnOnce() -> T + Send + 'static) -> io::Result<T> {
    let (sender, receiver) = mpsc::channel();
    let was_terminal = stdin().is_terminal();
    let mut unstarted = Some(move || sender.send(read()));
    loop {
        if process::is_ending() {
            return Err(io::Error::other("knave is ending"));
        } else if was_terminal && !stdin().is_terminal() {
            return Err(closed());
        } else if let Some(work) = unstarted.take() {
            std::thread::Builder::new().spawn(move || drop(work()))?;
        }
        match receiver.recv_timeout(GLANCE) {
            Ok(value) => return Ok(value),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(io::Error::other("the read panicked"));
            }
        }
    }
}

/// As [`wait_for`], for a read that needs a terminal.
pub fn wait_for_keys<T: Send + 'static>(
    read: impl FnOnce() -> T + Send + 'static,
) -> io::Result<T> {
    if stdin().is_terminal() { wait_for(read) } else { Err(closed()) }
}

fn closed() -> io::Error {
    io::Error::new(ErrorKind::UnexpectedEof, "the terminal has been closed")
}

/// As [`wait_for_keys`], for the line editor, which sets the terminal back only if it returns.
pub fn wait_for_editor<T: Send + 'static>(
    edit: impl FnOnce() -> T + Send + 'static,
) -> io::Result<T> {
    HAS_EDITOR.store(true, SeqCst);
    let edited = wait_for_keys(edit).inspect_err(|_| restore());
    HAS_EDITOR.store(false, SeqCst);
    edited
}

/// While this lives, the terminal shows a screen of its own and reports keys and clicks.
pub struct FullScreen(());

impl FullScreen {
    pub fn enter() -> io::Result<FullScreen> {
        // A panic's message must come after the restoring, or it would vanish with the board.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        HAS_BOARD.store(true, SeqCst);
        let screen = FullScreen(());
        enable_raw_mode()?;
        execute!(stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        Ok(screen)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

/// Undoes whatever is in force. Errors are ignored, since they mean that the terminal has gone.
pub fn restore() {
    let _ = disable_raw_mode();
    if HAS_BOARD.swap(false, SeqCst) {
        let _ = execute!(stdout(), DisableMouseCapture, LeaveAlternateScreen, Show);
    }
    if HAS_EDITOR.swap(false, SeqCst) {
        // A menu of completions may be open under the line.
        let below = Clear(ClearType::FromCursorDown);
        let _ = execute!(stdout(), DisableBracketedPaste, Show, Print("\n"), below);
    }
}
