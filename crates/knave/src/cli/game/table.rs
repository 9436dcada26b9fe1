//! Text in columns.

use ratatui::text::Span;

/// The lines of a table, with each column as wide as its widest cell but the last of a row.
pub fn lines(rows: &[Vec<String>]) -> Vec<String> {
    let width = |cell: &String| Span::raw(cell).width();
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        for (widest, cell) in widths.iter_mut().zip(&row[..row.len().saturating_sub(1)]) {
            *widest = width(cell).max(*widest);
        }
    }
    let line = |row: &Vec<String>| {
        let padded = |(cell, widest): (&String, &usize)| {
            format!("{cell}{}", " ".repeat(widest.saturating_sub(width(cell)) + 2))
        };
        row.iter().zip(&widths).map(padded).collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
