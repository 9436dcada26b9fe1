//! The process that does one job. The server limits its time and output; it limits its own memory.

mod editor;
mod games;
mod genres;
mod line;
mod outcome;
mod picture;
mod program;
mod puzzles;
mod sudoku;

use crate::catalog::rule_files;
use crate::protocol::{Event, Job, Order};
use knave_api::{Engine, Query, Settings};
use line::Line;
use outcome::Outcome;

/// Bytes for terms and stacks.
const MEMORY: usize = 256 << 20;

/// Does the job that the server writes to standard input. It sets its own limits on top of `settings`.
pub fn work(settings: Settings) -> std::io::Result<()> {
    let (line, order) = Line::open()?;
    line.send(&match perform(&line, &order, settings) {
        Ok(value) => Event::Done { value },
        Err(error) => Event::failed(error),
    });
    Ok(())
}

fn perform(line: &Line, order: &str, settings: Settings) -> Outcome {
    let Order { job, edits } = serde_json::from_str(order)?;
    let mut owned = sandbox(settings)?;
    let engine = &mut owned;
    rule_files().for_each(|(name, text)| engine.add_library(name, text));
    knave_games::add_libraries(engine);
    for (name, text) in edits {
        engine.add_library(&format!("knave/{name}"), text.clone());
        engine.add_library(&name, text);
    }
    match job {
        Job::Sudoku(job) => sudoku::perform(engine, job),
        Job::Puzzles(job) => puzzles::perform(engine, job),
        Job::Games(job) => games::perform(owned, line, job),
        Job::Genres(job) => genres::perform(engine, line, job),
        Job::Editor(job) => editor::perform(owned, line, job),
    }
}

fn sandbox(settings: Settings) -> Outcome<Engine> {
    // What a program prints reaches the page in order and at once, even if it is then killed.
    static ONE_STREAM: Query = Query::new(
        &[],
        "set_stream(user_output, buffer(false)), set_stream(user_output, encoding(utf8)),
         set_stream(user_output, alias(user_error))",
    );
    #[cfg(unix)]
    limit_process();
    let mut engine = Engine::with(settings.memory(MEMORY).threads(1))?;
    engine.holds(&ONE_STREAM, &())?;
    engine.enter_sandbox();
    Ok(engine)
}

/// A backstop for memory that the engine does not count. Not every system grants it.
#[cfg(unix)]
fn limit_process() {
    use rustix::process::{Resource, Rlimit, setrlimit};
    // The engine reserves several times the address space that it may touch.
    for (resource, bytes) in [(Resource::Data, 18 * MEMORY as u64), (Resource::Core, 0)] {
        _ = setrlimit(resource, Rlimit { current: Some(bytes), maximum: Some(bytes) });
    }
}
