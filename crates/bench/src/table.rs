//! Results as a Markdown table. The first system is knave, and each ratio says how many times
//! as long a peer took.

use std::iter;
use std::time::Duration;

use crate::process::{Failure, Usage};

pub struct Row<'a> {
    pub name: &'a str,
    /// One for each system; `None` where the program is not for it.
    pub results: Vec<Option<Result<Usage, Failure>>>,
}

/// Which of a run's times a table shows.
pub type Clock = fn(&Usage) -> Duration;

impl Row<'_> {
    fn usage(&self, system: usize) -> Option<&Usage> {
        self.results[system].as_ref()?.as_ref().ok()
    }

    fn ratio(&self, peer: usize, clock: Clock) -> Option<f64> {
        Some(clock(self.usage(peer)?).div_duration_f64(clock(self.usage(0)?)))
    }
}

/// Peak memory up to `floor` is shown as a bound.
pub fn render(systems: &[&str], rows: &[Row], clock: Clock, floor: u64) -> String {
    let took_part = |system: &usize| rows.iter().any(|row| row.results[*system].is_some());
    let present: Vec<usize> = (0..systems.len()).filter(took_part).collect();
    let column = |title: String, cell: &dyn Fn(&Row) -> Option<String>, foot: String| {
        let cells = rows.iter().map(|row| cell(row).unwrap_or_default());
        iter::once(title).chain(cells).chain([foot]).collect::<Vec<String>>()
    };
    let mut columns = vec![column(
        "Program".to_owned(),
        &|row| Some(row.name.to_owned()),
        "Geometric mean".to_owned(),
    )];
    for &system in &present {
        let time = |row: &Row| match row.results[system].as_ref()? {
            Ok(usage) => Some(rounded(clock(usage).as_secs_f64() * 1e3)),
            Err(failure) => Some(failure.summary.to_owned()),
        };
        columns.push(column(format!("{}, ms", systems[system]), &time, String::new()));
    }
    for &peer in present.iter().skip(1) {
        let ratio = |row: &Row| row.ratio(peer, clock).map(rounded);
        let title = format!("{} / {}", systems[peer], systems[0]);
        columns.push(column(title, &ratio, mean(rows, peer, clock)));
    }
    for &system in &present {
        let memory = |row: &Row| row.usage(system).map(|usage| megabytes(usage.peak_bytes, floor));
        columns.push(column(format!("{}, MB", systems[system]), &memory, String::new()));
    }
    lay_out(&columns)
}

/// Says so when it covers only some of the programs.
fn mean(rows: &[Row], peer: usize, clock: Clock) -> String {
    let logarithms: Vec<f64> =
        rows.iter().filter_map(|row| row.ratio(peer, clock)).map(f64::ln).collect();
    let mean = rounded((logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp());
    match logarithms.len() {
        0 => String::new(),
        count if count == rows.len() => mean,
        count => format!("{mean} ({count} of {})", rows.len()),
    }
}

fn megabytes(bytes: u64, floor: u64) -> String {
    let shown = format!("{:.1}", bytes.max(floor) as f64 / 1e6);
    if bytes <= floor { format!("≤ {shown}") } else { shown }
}

fn rounded(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

fn lay_out(columns: &[Vec<String>]) -> String {
    let mut lines = vec![String::from("|"); columns[0].len() + 1];
    for (index, column) in columns.iter().enumerate() {
        let width = column.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        let mut cells = column.clone();
        cells.insert(1, format!("{:->width$}", if index == 0 { "" } else { ":" }));
        for (line, cell) in lines.iter_mut().zip(cells) {
            *line += &if index == 0 {
                format!(" {cell:<width$} |")
            } else {
                format!(" {cell:>width$} |")
            };
        }
    }
    lines.join("\n") + "\n"
}

#[test]
fn the_mean_is_geometric_and_admits_what_it_leaves_out() {
    let took = |milliseconds, peak_bytes| {
        Some(Ok(Usage { cpu: Duration::from_millis(milliseconds), peak_bytes, ..Usage::default() }))
    };
    let rows = [
        Row { name: "a", results: vec![took(10, 1_000_000), took(20, 5_000_000), None] },
        Row { name: "b", results: vec![took(100, 3_000_000), took(800, 5_000_000), None] },
        Row { name: "c", results: vec![Some(Err(Failure::failed(""))), took(1, 5_000_000), None] },
    ];
    assert_eq!(
        render(&["knave", "peer", "absent"], &rows, |usage| usage.cpu, 2_000_000),
        "\
| Program        | knave, ms | peer, ms |  peer / knave | knave, MB | peer, MB |
| -------------- | --------: | -------: | ------------: | --------: | -------: |
| a              |      10.0 |     20.0 |          2.00 |     ≤ 2.0 |      5.0 |
| b              |       100 |      800 |          8.00 |       3.0 |      5.0 |
| c              |    failed |     1.00 |               |           |      5.0 |
| Geometric mean |           |          | 4.00 (2 of 3) |           |          |
"
    );
}
