//! The command line. It reaches the engine only through the API that any embedder gets.

mod options;

use clap::Parser;
use knave::{Ending, Engine};
use options::{Command, Common, Options};
use std::path::Path;
use std::process::ExitCode;

pub fn run() -> ExitCode {
    let options = Options::parse();
    let status = match &options.command {
        Some(Command::Run { common, program }) => with_engine(common, program.clone(), |engine| {
            engine.run_program(Path::new(&program[0]))
        }),
        None => {
            let (files, arguments) = options.files_and_arguments();
            let name = std::env::args().next().unwrap_or_default();
            let arguments = std::iter::once(name).chain(arguments.iter().cloned()).collect();
            with_engine(&options.common, arguments, |engine| run_as_swipl(engine, &files, &options))
        }
    };
    ExitCode::from(status as u8)
}

fn with_engine(
    common: &Common,
    arguments: Vec<String>,
    work: impl FnOnce(&mut Engine) -> Ending,
) -> i32 {
    match Engine::new(common.settings(arguments)).map(|engine| run_and_flush(engine, work)) {
        Ok(Ending::Succeeded) => 0,
        Ok(Ending::Failed) => 1,
        Ok(Ending::Raised) => 2,
        Ok(Ending::Halted(status)) => status,
        Ok(Ending::Interrupted) => 130,
        Err(error) => {
            eprintln!("error: cannot reserve memory for the engine: {error}");
            2
        }
    }
}

/// Output that cannot be written is an error, however the program ended.
fn run_and_flush(mut engine: Engine, work: impl FnOnce(&mut Engine) -> Ending) -> Ending {
    let ending = work(&mut engine);
    match engine.flush() {
        Ok(()) => ending,
        Err(error) => {
            eprintln!("error: {error}");
            Ending::Raised
        }
    }
}

/// Loads the files, and runs the `-g` goals, a declared main goal and the `-t` goal.
fn run_as_swipl(engine: &mut Engine, files: &[&str], options: &Options) -> Ending {
    for file in files {
        match engine.load_file(Path::new(file)) {
            Ending::Succeeded => {}
            Ending::Raised => return Ending::Failed,
            ending => return ending,
        }
    }
    for goal in &options.goals {
        match engine.run_goal(goal) {
            Ending::Succeeded => {}
            ending => return ending,
        }
    }
    engine
        .run_declared_main()
        .unwrap_or_else(|| engine.run_goal(options.toplevel.as_deref().unwrap_or("halt")))
}
