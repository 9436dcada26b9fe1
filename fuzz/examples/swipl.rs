//! Compares knave with swipl on generated programs, and saves each on which they differ.
//!
//!     cargo run --package knave-fuzz --example swipl -- FIRST_SEED COUNT
#![allow(clippy::print_stdout)]

use knave_fuzz::{machine, noise};
use std::error::Error;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;
use wait_timeout::ChildExt;

const BATCH: usize = 50;
const PATIENCE: Duration = Duration::from_secs(30);
const FINISHED: &str = "finished\n";
const FINDINGS: &str = "target/fuzz/swipl";

struct Case {
    seed: u64,
    program: String,
    output: String,
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let numbers: Result<Vec<u64>, _> = std::env::args().skip(1).map(|it| it.parse()).collect();
    let Ok(&[first, count]) = numbers.as_deref() else {
        return Err("expected the first seed and a count".into());
    };
    let mut cases = (first..first + count).filter_map(|seed| {
        let program = machine::program(&noise(seed));
        machine::agreed_output(&program).map(|output| Case { seed, program, output })
    });
    let (mut batch, mut same, mut different) = (Vec::new(), 0, 0);
    loop {
        batch.extend(cases.by_ref().take(BATCH - batch.len()));
        if batch.is_empty() {
            break;
        }
        let outputs = swipl_outputs(&batch)?;
        for (case, output) in batch.drain(..outputs.len()).zip(outputs) {
            let Some(difference) = machine::difference(&case.output, &output) else {
                same += 1;
                continue;
            };
            different += 1;
            let path = Path::new(FINDINGS).join(format!("{}.pl", case.seed));
            fs::create_dir_all(FINDINGS)?;
            fs::write(&path, case.program)?;
            println!("{}: knave and swipl differ {difference}", path.display());
        }
    }
    println!("{same} agree, {different} differ, and {} were too long", count - same - different);
    Ok(if different == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// What swipl prints for each case, up to and including one on which it crashes or hangs.
fn swipl_outputs(cases: &[Case]) -> Result<Vec<String>, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let mut script = machine::DRIVER.to_owned();
    for Case { seed, program, .. } in cases {
        fs::write(folder.path().join(format!("m{seed}.pl")), program)?;
        script += &format!(":- m{seed}:consult(m{seed}), run(m{seed}).\n");
        script += &format!(":- write({FINISHED:?}), flush_output.\n");
    }
    fs::write(folder.path().join("batch.pl"), script)?;
    let printed = folder.path().join("printed");
    let mut swipl = Command::new("swipl")
        .args(["-q", "-g", "halt", "batch.pl"])
        .current_dir(&folder)
        .stdin(Stdio::null())
        .stdout(File::create(&printed)?)
        .stderr(Stdio::null())
        .spawn()
        .map_err(|error| format!("cannot run swipl: {error}"))?;
    if swipl.wait_timeout(PATIENCE)?.is_none() {
        swipl.kill()?;
        swipl.wait()?;
    }
    let printed = fs::read(printed)?;
    Ok(String::from_utf8_lossy(&printed)
        .split(FINISHED)
        .take(cases.len())
        .map(From::from)
        .collect())
}
