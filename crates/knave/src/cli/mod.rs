//! The command line. It reaches the engine only through the API that any embedder gets.

mod check;
mod cosmos;
mod game;
mod inspection;
mod options;
mod play;
mod puzzles;
mod rules;
mod terminal;
mod web;
mod why;

use clap::Parser;
use knave::shell::{AnswerFormat, Console, Ending, Shell};
use knave::{Engine, Settings};
use options::{Command, Options, Reaction};
use signal_hook::consts::SIGINT;
use std::io::{IsTerminal, stderr, stdin, stdout};
use std::path::Path;
use std::process::ExitCode;
use terminal::Language;

pub fn run() -> ExitCode {
    let options = Options::parse();
    let status = match &options.command {
        Some(Command::Run { common, profile, stats, program }) => {
            with_shell(common.settings(&program[1..]), |shell| {
                run_measured(shell, Path::new(&program[0]), *profile, *stats)
            })
        }
        Some(Command::Query { common, file, goal, limit, count, json }) => {
            let format = match (count, json) {
                (true, _) => AnswerFormat::Count,
                (_, true) => AnswerFormat::Json,
                _ => AnswerFormat::Prompt,
            };
            with_shell(common.settings(&[]), |shell| {
                if file.to_ascii_lowercase().ends_with(".co") {
                    return cosmos::query(shell, file, goal, format, *limit);
                }
                load_cleanly(shell, std::slice::from_ref(file))
                    .unwrap_or_else(|| shell.print_answers(goal, format, *limit))
            })
        }
        Some(Command::Test { common, files }) => with_shell(common.settings(&[]), |shell| {
            match load_cleanly(shell, files).unwrap_or_else(|| run_tests(shell)) {
                Ending::Halted(0) => {
                    eprintln!("error: the program called halt before its tests had all run");
                    Ending::Raised
                }
                ending => ending,
            }
        }),
        Some(Command::Sudoku(arguments)) => puzzles::sudoku::run(arguments),
        Some(Command::Knights(arguments)) => puzzles::knights::run(arguments),
        Some(Command::TwentyFour(arguments)) => puzzles::twenty_four::run(arguments),
        Some(Command::Rules(arguments)) => rules::run(arguments),
        Some(Command::Play(options)) => play::run(options),
        Some(Command::Game(command)) => game::run(command),
        Some(Command::Cosmos(args)) => cosmos::run(args),
        Some(Command::Check(options)) => check::run(options),
        Some(Command::Why(options)) => why::run(options),
        Some(Command::Web(options)) => web::run(options),
        Some(Command::Reference) => {
            with_shell(Settings::default(), |shell| shell.run_goal("'$write_reference'"))
        }
        None => {
            let (files, arguments) = options.files_and_arguments();
            with_shell(options.common.settings(arguments), |shell| {
                let ending = run_as_swipl(shell, &files, &options);
                let is_clean = matches!(ending, Ending::Succeeded | Ending::Halted(0));
                if is_clean && options.objects(shell, Reaction::Status) {
                    Ending::Failed
                } else {
                    ending
                }
            })
        }
    };
    ExitCode::from(status as u8)
}

/// An engine that has the shipped rule files among its libraries.
fn new_engine(settings: Settings) -> knave::Result<Engine> {
    let mut engine = Engine::with(settings)?;
    rules::shipped().for_each(|(name, text)| engine.add_library(name, text));
    Ok(engine)
}

fn with_shell(settings: Settings, work: impl FnOnce(&mut Shell) -> Ending) -> i32 {
    let mut shell = match new_engine(settings) {
        Ok(engine) => Shell::new(engine),
        Err(error) => {
            eprintln!("error: {error}");
            return 2;
        }
    };
    let ending = work(&mut shell);
    // Output that cannot be written is an error, however the program ended.
    if let Err(error) = shell.finish() {
        eprintln!("error: {error}");
        return 2;
    }
    match ending {
        Ending::Succeeded => 0,
        // Outside the prompt only abort/0 interrupts, and swipl counts that as failure.
        Ending::Failed | Ending::Interrupted => 1,
        Ending::Raised => 2,
        Ending::Halted(status) => status,
    }
}

fn run_measured(shell: &mut Shell, program: &Path, profile: bool, stats: bool) -> Ending {
    if profile && let Err(error) = shell.start_profile() {
        eprintln!("error: cannot start the profile's clock: {error}");
        return Ending::Raised;
    }
    let ending = shell.run_program(program);
    let tables = [profile.then(|| shell.finish_profile()), stats.then(|| shell.statistics())];
    for table in tables.into_iter().flatten() {
        eprint!("\n{table}");
    }
    ending
}

/// Loads files, and gives the ending if there was an error or one of them ended the program.
fn load_cleanly(shell: &mut Shell, files: &[String]) -> Option<Ending> {
    let mut endings = files.iter().map(|file| shell.load_file(Path::new(file)));
    let ending = endings.find(|&ending| ending != Ending::Succeeded);
    match ending {
        None | Some(Ending::Halted(0)) if shell.errors() > 0 => Some(Ending::Raised),
        _ => ending,
    }
}

fn run_tests(shell: &mut Shell) -> Ending {
    let ending = shell.run_goal(
        "load_test_files([]),
         (   current_test(_, _, _, _, _) -> true
         ;   print_message(error, format('there are no tests in these files', []))
         )",
    );
    match ending {
        Ending::Succeeded if shell.errors() > 0 => Ending::Raised,
        // The tests have said what failed, so the goal's own failure needs no warning.
        Ending::Succeeded => shell.run_goal("run_tests -> true ; halt(1)"),
        _ => ending,
    }
}

/// Loads the files, and runs the `-g` goals, a declared main goal and the `-t` goal or the prompt.
fn run_as_swipl(shell: &mut Shell, files: &[&str], options: &Options) -> Ending {
    for file in files {
        match shell.load_file(Path::new(file)) {
            Ending::Succeeded if !options.objects(shell, Reaction::Halt) => {}
            Ending::Succeeded | Ending::Raised => return Ending::Failed,
            ending => return ending,
        }
    }
    for goal in &options.goals {
        match shell.run_goal(goal) {
            Ending::Succeeded => {}
            ending => return ending,
        }
    }
    let main = options.libraries.is_empty().then(|| shell.run_declared_main());
    main.flatten().unwrap_or_else(|| match options.toplevel.as_deref() {
        None | Some("prolog") => run_prompt(shell, options.common.quiet),
        Some(goal) => shell.run_goal(goal),
    })
}

fn run_prompt(shell: &mut Shell, quiet: bool) -> Ending {
    let console = open_console(shell, Language::PROLOG, quiet);
    shell.run_prompt(console)
}

/// Readies a prompt, and gives its line editor if there is a terminal for one.
fn open_console(shell: &Shell, language: Language, quiet: bool) -> Option<Box<dyn Console>> {
    if let Err(error) = signal_hook::flag::register(SIGINT, shell.interrupt_flag()) {
        eprintln!("warning: Ctrl-C will end knave, and not only the query: {error}");
    }
    let is_editable = stdin().is_terminal()
        && stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    if stdin().is_terminal() && !quiet {
        eprintln!("knave {}. {}\n", env!("CARGO_PKG_VERSION"), language.greeting);
    }
    is_editable.then(|| Box::new(terminal::Terminal::new(language)) as Box<dyn Console>)
}

fn wants_colour() -> bool {
    takes_colour(&stderr())
}

fn takes_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
