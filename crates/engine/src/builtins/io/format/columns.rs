//! The text of one call to format/2, with its column stops and fill points.

use crate::stream::column_after;

#[derive(Default)]
pub struct Columns {
    pub text: String,
    /// The column at the byte `counted` of the text. The rest is counted only when needed.
    column: usize,
    counted: usize,
    /// The column of the last stop, from which `~+` counts.
    stop: usize,
    /// The `~t` points since the last stop: an offset in the text, and what to fill with.
    fills: Vec<(usize, char)>,
}

impl Columns {
    pub fn starting_at(column: usize) -> Self {
        Columns { column, ..Columns::default() }
    }

    pub fn column(&mut self) -> usize {
        self.column = self.text[self.counted..].chars().fold(self.column, column_after);
        self.counted = self.text.len();
        self.column
    }

    /// Adds text of the format itself. SWI-Prolog counts a tab there as ending one column short
    /// of its stop, and programs have been laid out to suit.
    pub fn literal(&mut self, text: &str) {
        for piece in text.split_inclusive('\t') {
            let plain = piece.strip_suffix('\t');
            self.text.push_str(plain.unwrap_or(piece));
            if plain.is_some() {
                self.column = (self.column() + 1) | 7;
                self.text.push('\t');
                self.counted += 1;
            }
        }
    }

    pub fn last_stop(&self) -> usize {
        self.stop
    }

    pub fn fill_point(&mut self, fill: char) {
        self.fills.push((self.text.len(), fill));
    }

    /// Pads the text since the last stop so that it ends at `column`, unless it is already past.
    pub fn stop_at(&mut self, column: usize) {
        let padding = column.saturating_sub(self.column());
        if self.fills.is_empty() {
            self.fill_point(' ');
        }
        let shares = shares(padding, self.fills.len());
        for ((offset, fill), share) in self.fills.drain(..).zip(shares).rev() {
            self.text.insert_str(offset, &String::from(fill).repeat(share));
        }
        self.column += padding;
        (self.stop, self.counted) = (self.column, self.text.len());
    }

    /// Takes the text that no later stop can change.
    pub fn take_settled(&mut self) -> String {
        self.column();
        let end = self.fills.first().map_or(self.text.len(), |&(offset, _)| offset);
        self.fills.iter_mut().for_each(|(offset, _)| *offset -= end);
        self.counted -= end;
        let rest = self.text.split_off(end);
        std::mem::replace(&mut self.text, rest)
    }
}

/// Divides padding evenly. What is left over goes out from the middle, as in SWI-Prolog.
fn shares(padding: usize, points: usize) -> Vec<usize> {
    let mut shares = vec![padding / points; points];
    for step in 0..padding % points {
        let distance = if step % 2 == 1 { step } else { points - step };
        shares[(points / 2 + distance) % points] += 1;
    }
    shares
}
