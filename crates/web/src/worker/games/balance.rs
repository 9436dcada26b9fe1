//! The report of `knave game balance`.

use crate::protocol::Event;
use crate::protocol::games::Survey;
use crate::worker::line::Line;
use crate::worker::outcome::Outcome;
use knave_games::balance::Study;
use knave_games::{Budget, Player, Rules};
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// As on the command line.
const MOST_MOVES: u64 = 10_000;
/// How many times the page is told of progress.
const STEPS: usize = 100;
/// A study outlasts the time limit, so after this many steps it asks the page whether to go on.
const STEPS_AT_A_STRETCH: usize = 4;

pub fn report(rules: &mut Rules, line: &Line, survey: &Survey) -> Outcome {
    let players = survey.players.iter().map(|name| Player::named(name, rules));
    let study = Study {
        players: players.collect::<Result<_, _>>()?,
        budget: Budget::default(),
        games: survey.games.map(|games| games.max(1).into()),
        seed: survey.seed.into(),
        threads: 1,
        most_moves: MOST_MOVES,
    };
    let start = rules.start()?;
    let plan = study.plan(rules, &start)?;
    let (games, played) = (plan.games(), AtomicUsize::new(0));
    let report = study.run(rules, &start, &plan, || {
        let played = played.fetch_add(1, Relaxed) + 1;
        let [before, step] = [played - 1, played].map(|count| count * STEPS / games);
        if step > before {
            line.send(&Event::Progress { value: json!({ "played": played, "games": games }) });
        }
        if step / STEPS_AT_A_STRETCH > before / STEPS_AT_A_STRETCH {
            // Any reply will do: to stop, the page ends the job.
            _ = line.wait::<IgnoredAny>(Value::Null);
        }
    })?;
    let caveats = rules.caveats().news().into_iter().map(|caveat| caveat.to_string());
    let warnings: Vec<String> = rules.stray_view_warning()?.into_iter().chain(caveats).collect();
    let charts = report.charts(&survey.program.name);
    Ok(json!({ "verdict": report.verdict(), "charts": charts, "warnings": warnings }))
}
