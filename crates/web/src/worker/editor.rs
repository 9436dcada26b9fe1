//! What the editor asks about a program.

use super::Outcome;
use super::line::Line;
use crate::protocol::{Binding, Event, Program};
use knave_api::inspection::{self, Bounds, Scope};
use knave_api::shell::{Ending, Shell};
use knave_api::{Engine, ErrorKind, Limits, Query, ToTerm};
use knave_games::Rules;
use serde_json::{Value, json};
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

pub fn inspect(mut engine: Engine, line: &Line, program: &Program) -> Outcome {
    engine.capture_output();
    engine.set_limits(Limits::default().time(GLANCE));
    inspection::hold_main(&mut engine)?;
    program.load_and_mark(&mut engine, line)?;
    Ok(json!({ "game": Rules::new(engine).is_ok() }))
}

/// Runs the program as its own directives say.
pub fn start(mut engine: Engine, line: &Line, program: &Program) -> Outcome {
    match program.load_and_mark(&mut engine, line) {
        Err(error) if error.kind() == ErrorKind::Halted(0) && error.position().is_none() => {
            return Ok(Value::Null);
        }
        loaded => loaded?,
    }
    match Shell::new(engine).run_declared_main() {
        None | Some(Ending::Succeeded | Ending::Halted(0)) => Ok(Value::Null),
        Some(Ending::Halted(status)) => {
            Err(format!("the program halted with status {status}").into())
        }
        Some(_) => Err("the main goal did not succeed".into()),
    }
}

/// Sends `wanted` answers, and then waits to be asked for more.
pub fn query(
    engine: &mut Engine,
    line: &Line,
    program: &Program,
    goal: &str,
    mut wanted: u32,
) -> Outcome {
    type Grid = Vec<Vec<String>>;
    type Answer = (Vec<(String, String, Option<Grid>)>, Vec<String>, bool);
    static ANSWER: Query<(&str, &str), Answer> = Query::new(
        &["Language", "Goal"],
        "'$typed_answer'(Language, Goal, Bindings, Residuals, IsLast)",
    );
    inspection::hold_main(engine)?;
    program.load_and_mark(engine, line)?;
    let language = if program.is_cosmos() { "cosmos" } else { "prolog" };
    if !program.is_cosmos() {
        // This draws a syntax error under the goal's own text.
        engine.prepare(&Query::<(), ()>::from_text(&[], goal))?;
    }
    for answer in engine.answers(&ANSWER, &(language, goal)) {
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
        wanted = if wanted > 1 { wanted - 1 } else { line.wait() };
    }
    Ok(Value::Null)
}

pub fn check(engine: &mut Engine, line: &Line, program: &Program) -> Outcome {
    inspection::hold_main(engine)?;
    program.load_and_mark(engine, line)?;
    let scope = if program.library { Scope::Libraries } else { Scope::Files };
    inspection::lint(engine, scope)?;
    for report in inspection::try_laws(engine, scope, BOUNDS) {
        let (verdict, text) = report?;
        line.send(&Event::Report { verdict: verdict.to_term().to_string(), text });
    }
    Ok(Value::Null)
}

pub fn why(engine: &mut Engine, line: &Line, program: &Program, goal: &str) -> Outcome {
    inspection::hold_main(engine)?;
    program.load_and_mark(engine, line)?;
    let why = inspection::explain(engine, goal, 6, Duration::from_secs(10))?;
    line.send(&Event::Report { verdict: why.finding.to_term().to_string(), text: why.text });
    Ok(Value::Null)
}
