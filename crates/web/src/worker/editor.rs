//! What the editor asks about a program.

use super::line::Line;
use super::outcome::Outcome;
use crate::protocol::editor::Job;
use crate::protocol::{Binding, Event, Program};
use knave_api::inspection::{self, Bounds};
use knave_api::shell::{self, Ending, Shell, StatusLine};
use knave_api::{Engine, Error, ErrorKind, Limits, Query, ToTerm};
use knave_games::Rules;
use knave_puzzles::genre::Genre;
use serde_json::{Value, json};
use std::io::{self, Read};
use std::time::Duration;

/// Text is loaded after each pause in typing, so a directive that loops must not run for long.
const GLANCE: Duration = Duration::from_secs(3);

/// Tighter than those of `knave check`, so that a few laws fit in the time limit.
const BOUNDS: Bounds = Bounds {
    cases: 1_000_000,
    states: 2_000,
    time: Some(Duration::from_secs(3)),
    inferences: 10_000_000,
};

/// How many levels of a proof are shown, and how long it may take to find.
const PROOF: (u32, Duration) = (6, Duration::from_secs(10));

/// Tells the page how far a long search has got.
struct Searching(Line);

impl StatusLine for Searching {
    fn show(&mut self, text: &str) {
        self.0.send(&Event::Progress { value: json!(text.trim_start_matches("% ")) });
    }

    /// The page has a place for it apart from the output, and keeps it until there is an answer.
    fn erase(&mut self) {}
}

/// Input that is at its end. The page is told, once, that the program wanted some.
struct Unattended(Option<Line>);

impl Read for Unattended {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        if let Some(line) = self.0.take() {
            line.send(&Event::Progress { value: json!("reads") });
        }
        Ok(0)
    }
}

pub fn perform(mut engine: Engine, line: &Line, job: Job) -> Outcome {
    if matches!(job, Job::Inspect { .. }) {
        engine.set_input(Unattended(Some(line.clone())));
    } else {
        engine.set_input(line.keyboard());
        shell::set_status_line(&mut engine, Box::new(Searching(line.clone())));
    }
    match job {
        Job::Inspect { program } => inspect(engine, line, &program),
        Job::Start { program } => start(engine, line, &program),
        Job::Query { program, goal, answers, trace } => {
            query(&mut engine, line, &program, &goal, answers.get(), trace)
        }
        Job::Names { cosmos: true } => Ok(json!(inspection::cosmos_relations(&mut engine))),
        Job::Names { cosmos: false } => Ok(json!(inspection::predicates(&mut engine))),
        Job::Check { program } => check(&mut engine, line, &program),
        Job::Why { program, goal } => why(&mut engine, line, &program, &goal),
    }
}

fn inspect(mut engine: Engine, line: &Line, program: &Program) -> Outcome {
    engine.capture_output();
    engine.set_limits(Limits::default().time(GLANCE));
    let warnings = program.study(&mut engine, line)?.warnings;
    match program.lint(&mut engine, line, warnings) {
        // Check gives a long text the time that it needs.
        Err(error) if error.kind() == ErrorKind::TimeLimit => {}
        linted => linted?,
    }
    let is_genre = Genre::is_loaded(&mut engine);
    Ok(json!({ "game": Rules::new(engine).is_ok(), "genre": is_genre }))
}

/// Runs the program as `knave run` does, and says whether it had a main goal.
fn start(mut engine: Engine, line: &Line, program: &Program) -> Outcome {
    static HAS_MAIN: Query = Query::new(&[], "current_predicate(main/0)");
    static MAIN: Query = Query::new(&[], "main").conditional();
    static TRACED_MAIN: Query = Query::new(&[], "trace, main").conditional();
    let is_halt =
        |error: &Error| error.kind() == ErrorKind::Halted(0) && error.position().is_none();
    let ran = |main: bool| Ok(json!({ "main": main }));
    let is_traced = match program.load_and_mark(&mut engine, line) {
        Err(error) if is_halt(&error) => return ran(false),
        loaded => loaded?.is_traced,
    };
    let mut shell = Shell::new(engine);
    if is_traced {
        shell.run_goal("trace");
    }
    let declared = shell.run_declared_main();
    inspection::stop_tracing(shell.engine());
    let has_succeeded = match declared {
        Some(Ending::Halted(status)) if status != 0 => {
            return Err(format!("the program halted with status {status}").into());
        }
        Some(ending) => matches!(ending, Ending::Succeeded | Ending::Halted(_)),
        None if shell.main_was_called() => true,
        None if program.is_cosmos() || !shell.engine().holds(&HAS_MAIN, &())? => return ran(false),
        None => match shell.engine().holds(if is_traced { &TRACED_MAIN } else { &MAIN }, &()) {
            Err(error) if is_halt(&error) => true,
            held => held.inspect_err(|error| program.mark_if_own(line, error))?,
        },
    };
    if has_succeeded { ran(true) } else { Err("the main goal did not succeed".into()) }
}

/// Sends `wanted` answers, and then waits to be asked for more.
fn query(
    engine: &mut Engine,
    line: &Line,
    program: &Program,
    goal: &str,
    mut wanted: u32,
    trace: bool,
) -> Outcome {
    type Grid = Vec<Vec<String>>;
    type Answer = (Vec<(String, String, Option<Grid>)>, Vec<String>, bool);
    static ANSWER: Query<(&str, &str), Answer> = Query::new(
        &["Manner", "Goal"],
        "'$typed_answer'(Manner, Goal, Bindings, Residuals, IsLast)",
    )
    .conditional();
    let is_traced = program.study(engine, line)?.is_traced || trace;
    let manner = match (program.is_cosmos(), is_traced) {
        (true, _) => "cosmos",
        (false, true) => "traced",
        (false, false) => "prolog",
    };
    if !program.is_cosmos() {
        // This draws a syntax error under the goal's own text.
        engine.prepare(&Query::<(), ()>::from_text(&[], goal))?;
    }
    for answer in engine.answers(&ANSWER, &(manner, goal)) {
        let (bindings, residuals, is_last) =
            answer.inspect_err(|error| program.mark_if_own(line, error))?;
        let binding = |(name, text, grid)| Binding { name, text, grid };
        line.send(&Event::Answer {
            bindings: bindings.into_iter().map(binding).collect(),
            residuals,
        });
        if is_last {
            break;
        }
        wanted = if wanted > 1 { wanted - 1 } else { line.wait(Value::Null)? };
    }
    Ok(Value::Null)
}

fn check(engine: &mut Engine, line: &Line, program: &Program) -> Outcome {
    let warnings = program.study(engine, line)?.warnings;
    program.lint(engine, line, warnings)?;
    for report in inspection::try_laws(engine, program.scope(), BOUNDS) {
        let (verdict, text) = report?;
        let verdict = verdict.to_term().to_string();
        line.send(&Event::Report { verdict, text: without_options(text) });
    }
    Ok(Value::Null)
}

/// A report names the option of `knave check` that bounded it, and the page has no options.
fn without_options(report: String) -> String {
    ["cases", "states", "time"].iter().fold(report, |report, bound| {
        report
            .replace(
                &format!("; --{bound} stopped it"),
                &format!("; the limit on {bound} stopped it"),
            )
            .replace(&format!("before --{bound} ran out"), &format!("within the limit on {bound}"))
    })
}

fn why(engine: &mut Engine, line: &Line, program: &Program, goal: &str) -> Outcome {
    static COSMOS: Query<(&str, u32, f64), String> = Query::new(
        &["Goal", "Depth", "Seconds"],
        "'$cosmos_why'(Goal, [depth(Depth), time_limit(Seconds)], Report)",
    )
    .conditional();
    let (depth, time) = PROOF;
    program.study(engine, line)?;
    let report = if program.is_cosmos() {
        engine.first(&COSMOS, &(goal, depth, time.as_secs_f64()))
    } else {
        inspection::explain(engine, goal, depth, time).map(|why| Some(why.text))
    };
    match report {
        // The error would blame the predicates that do the explaining.
        Err(error) if error.kind() == ErrorKind::MemoryLimit => {
            Err("the goal filled the memory, as endless recursion does: Run may show where".into())
        }
        report => Ok(json!(report?.ok_or("no explanation was found")?)),
    }
}
