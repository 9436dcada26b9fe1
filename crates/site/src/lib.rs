//! The WebAssembly module of the static site. `page/engine.js` makes a new instance for each call.
#![cfg(target_family = "wasm")]
#![allow(unsafe_code)]

use knave_api::shell::{Ending, Shell};
use knave_api::{Engine, Settings, Stress};
use serde::Deserialize;
use serde_json::json;
use std::error::Error;

// SAFETY: the linker makes this function, which registers the built-ins. It may run more than once.
unsafe extern "C" {
    safe fn __wasm_call_ctors();
}

/// Does one of the page's jobs.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn knave_work() {
    start();
    if let Err(error) = knave_web::work(Settings::default()) {
        fail(&error.to_string());
    }
}

// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn knave_catalog() {
    knave_host::send(&json!({ "event": "done", "value": knave_web::catalog(false) }).to_string());
}

/// Decodes a file that the page has opened.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn knave_text() {
    let text = knave_web::Text::decode(&knave_host::receive());
    knave_host::send(&json!({ "event": "done", "value": text }).to_string());
}

/// Runs goals as the command does, outside the sandbox, for the transcripts and the benchmark. Gives
/// the command's exit status.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn knave_run() -> i32 {
    start();
    run().inspect_err(|error| fail(&error.to_string())).unwrap_or(2)
}

#[derive(Deserialize)]
struct Run {
    /// Each name and text. They take the place of files.
    libraries: Vec<(String, String)>,
    goals: Vec<String>,
    unoptimised: bool,
    collect_often: bool,
}

fn run() -> Result<i32, Box<dyn Error>> {
    let order: Run = serde_json::from_slice(&knave_host::receive())?;
    let settings = Settings::default().quiet(true).stress(order.unoptimised, order.collect_often);
    let mut engine = Engine::with(settings)?;
    knave_puzzles::add_libraries(&mut engine);
    knave_games::add_libraries(&mut engine);
    for (name, text) in order.libraries {
        engine.add_library(&name, text);
    }
    let mut shell = Shell::new(engine);
    let status = order.goals.iter().find_map(|goal| match shell.run_goal(goal) {
        Ending::Succeeded => None,
        Ending::Halted(status) => Some(status),
        _ => Some(1),
    });
    shell.finish()?;
    Ok(status.unwrap_or_else(|| shell.closing_status()))
}

fn start() {
    __wasm_call_ctors();
    std::panic::set_hook(Box::new(|panic| {
        fail(&format!("the engine crashed, which is a fault in knave:\n{panic}"));
    }));
}

fn fail(message: &str) {
    knave_host::send(&json!({ "event": "failed", "message": message }).to_string());
}
