//! One line, cut into cells. It may turn out to be a row, a whole puzzle, a title or a frame.

use crate::input::{Line, fields, without_comment};
use crate::sudoku::symbols::Cell;

/// More cells than a row has, even with margins.
const WHOLE: usize = 45;

/// How many lists or tables a puzzle may be inside, on one line.
const DEEPEST: usize = 4;

const BARS: [char; 6] = ['|', '!', '│', '┃', '║', '¦'];

#[derive(Default)]
pub struct Row {
    pub line: u64,
    /// As it was written.
    pub text: String,
    pub cells: Vec<Cell>,
    pub follows_gap: bool,
    /// The number of cells between bars, if that is the same all along.
    pub box_width: Option<usize>,
    /// It has a run of letters, as a title does, but so does a large grid.
    pub is_wordy: bool,
    /// It has words that cannot be cells.
    pub is_prose: bool,
    pub is_frame: bool,
    /// It has only dashes for cells, so is a frame unless those mean empty cells.
    pub is_dashes: bool,
    /// It has two unfinished puzzles, so neither is the other's solution.
    pub has_several: bool,
}

impl Row {
    /// `None` for a blank line or a comment.
    pub fn new(line: Line, follows_gap: bool) -> Option<Self> {
        let content = without_comment(&line.text);
        let start = content.trim_start();
        let is_table_row = content.matches('\t').count() >= 3 && content == line.text;
        if start.is_empty() && !is_table_row || start.starts_with('%') || start.starts_with("//") {
            return None;
        }
        Some(Row { line: line.number, follows_gap, ..Row::of(content) }.with_text(line.text))
    }

    fn with_text(self, text: String) -> Self {
        Row { text, ..self }
    }

    /// One field of a table, alone.
    pub fn of_field(line: u64, field: &str) -> Self {
        Row { line, ..Row::of(without_comment(field)) }.with_text(field.to_owned())
    }

    pub fn is_whole(&self) -> bool {
        !self.is_prose && !self.is_frame && self.cells.len() >= WHOLE
    }

    pub fn is_void(&self) -> bool {
        !self.is_frame && self.cells.iter().all(|cell| *cell == Cell::Void) && !self.is_empty_grid()
    }

    /// The most digits and dots together, which tells a title from a puzzle with a name.
    pub fn longest_run(&self) -> usize {
        let runs = self.text.split(|it: char| !it.is_ascii_digit() && it != '.');
        runs.map(str::len).max().unwrap_or(0)
    }

    fn is_unfinished(&self) -> bool {
        let zeros = self.cells.iter().filter(|&cell| *cell == Cell::Number(0)).count();
        let size = self.cells.len().isqrt();
        // A large grid may count from 0, and then a full one has a 0 in each row.
        self.cells.iter().any(Cell::is_empty) || zeros > 0 && (size <= 9 || zeros != size)
    }

    /// The puzzle among the long fields of a line, which may also have its solution.
    fn chosen(mut rows: impl Iterator<Item = Row>) -> Option<Self> {
        let mut chosen = rows.next()?;
        let length = chosen.cells.len();
        for row in rows.filter(|row| row.cells.len().abs_diff(length) <= length / 16) {
            match (chosen.is_unfinished(), row.is_unfinished()) {
                (true, true) => chosen.has_several = true,
                (false, true) => chosen = row,
                (_, false) => {}
            }
        }
        Some(chosen)
    }

    fn is_empty_grid(&self) -> bool {
        self.cells.len() >= WHOLE && self.cells.len().isqrt().pow(2) == self.cells.len()
    }

    fn of(text: &str) -> Self {
        Row::inside(text, 0)
    }

    fn inside(text: &str, depth: usize) -> Self {
        if is_dotted_frame(text.trim()) {
            return Row { is_frame: true, ..Row::default() };
        }
        if text.contains('\n') && !text.contains('"') && depth < DEEPEST {
            return Row::of_lines(text, depth);
        }
        let text = without_label(text);
        let bare = text.trim().trim_end_matches(',');
        let text = bare.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(text);
        if !text.contains([',', ';', '\t', '"', '\'']) {
            return Row::plain(text);
        }
        let fields = fields(text);
        let fields: Vec<&str> = fields.iter().map(String::as_str).collect();
        let filled: Vec<&str> = fields.iter().copied().filter(|field| !field.is_empty()).collect();
        let long = filled.iter().filter(|field| field.len() >= 16);
        let inner = |field: &&str| {
            if field.len() < text.len() && depth < DEEPEST {
                Row::inside(field, depth + 1)
            } else {
                Row::plain(field)
            }
        };
        let puzzles = long.map(inner).filter(|row| !row.is_prose && row.cells.len() >= 16);
        if let Some(puzzle) = Row::chosen(puzzles) {
            return puzzle;
        }
        match filled[..] {
            [only]
                if matches!(Cell::from_word(only), Cell::Other(_) | Cell::Number(100..))
                    || only.len() >= 4 && Cell::from_word(only) != Cell::Blank =>
            {
                Row::plain(only)
            }
            _ => Row::of_words(&fields),
        }
    }

    /// A whole grid in one cell of a table, or in one string.
    fn of_lines(text: &str, depth: usize) -> Self {
        let rows = text.lines().map(|line| Row::inside(line, depth + 1));
        let mut rows: Vec<Row> =
            rows.filter(|row| !row.is_frame && !row.cells.is_empty()).collect();
        let width = rows.iter().find(|row| !row.is_dashes).map(|row| row.cells.len());
        let height = rows.len();
        // Dashes are a frame if there are more lines than a grid has, and are not as long as a row.
        rows.retain(|row| {
            !row.is_dashes || width.is_none_or(|it| it >= height || it == row.cells.len())
        });
        let is_prose = rows.iter().any(|row| row.is_prose);
        let cells = rows.into_iter().flat_map(|row| row.cells).collect();
        Row { cells, is_prose, is_wordy: is_prose, ..Row::default() }
    }

    fn of_words(words: &[&str]) -> Self {
        let cells: Vec<Cell> = words.iter().map(|word| Cell::from_word(word)).collect();
        let is_word =
            |cell: &&Cell| matches!(cell, Cell::Other(it) if it.contains(char::is_alphabetic));
        let filled = cells.iter().filter(|&cell| *cell != Cell::Void).count();
        let is_prose = cells.iter().filter(is_word).count() * 3 > filled;
        Row { cells, is_prose, is_wordy: is_prose, ..Row::default() }
    }

    fn plain(text: &str) -> Self {
        let text = text.trim();
        let is_rule = |character| "+=*:~".contains(character) || is_box_line(character);
        let is_filler = |character| "-. ".contains(character) || BARS.contains(&character);
        if text.contains(is_rule) && text.chars().all(|it| is_rule(it) || is_filler(it)) {
            return Row { is_frame: true, ..Row::default() };
        }
        let groups: Vec<&str> = text.trim_matches(BARS).split(BARS).map(str::trim).collect();
        let is_dashes = text.contains('-') && text.chars().all(|it| it != '.' && is_filler(it));
        // Where every cell has its own bars, a space is an empty cell.
        if groups.len() >= 4 && groups.iter().all(|group| group.chars().count() <= 2) {
            return Row { is_dashes, ..Row::of_words(&groups) };
        }
        let words: Vec<&str> = groups.iter().flat_map(|group| group.split_whitespace()).collect();
        let short = words.iter().filter(|word| word.chars().count() <= 2).count();
        // What follows a whole puzzle is its solution, rating or name.
        let long = words.iter().filter(|word| word.len() >= WHOLE && groups.len() == 1);
        let whole = Row::chosen(long.map(|word| Row::of_characters(&[word])));
        let is_spaced = whole.is_none() && words.len() >= 4 && short * 2 > words.len();
        let width = |group: &&str| match is_spaced {
            true => group.split_whitespace().count(),
            false => group.chars().filter(|it| !it.is_whitespace()).count(),
        };
        let box_width = Some(width(&groups[0]))
            .filter(|&first| groups.len() > 1 && groups.iter().all(|group| width(group) == first));
        let row = match whole {
            Some(row) => row,
            None if is_spaced => Row::of_words(&words),
            None => Row::of_characters(&words),
        };
        Row { box_width, is_dashes, ..row }
    }

    fn of_characters(words: &[&str]) -> Self {
        let characters = || words.iter().flat_map(|word| word.chars());
        let cells: Vec<Cell> = characters().map(Cell::from_character).collect();
        let letters = characters().filter(|it| it.is_alphabetic()).count();
        let has_run = |word: &&str| {
            word.split(|it: char| !it.is_alphabetic()).any(|run| run.chars().count() >= 3)
        };
        let is_wordy = letters >= 3 && words.iter().any(has_run);
        // Stars also decorate titles.
        let gaps = characters().zip(&cells).filter(|(mark, cell)| cell.is_empty() && *mark != '*');
        let has_gaps = gaps.count() * 4 > cells.len();
        let is_prose = is_wordy
            && !has_gaps
            && (characters().any(char::is_uppercase) && characters().any(char::is_lowercase)
                || words.iter().any(|word| word.len() != words[0].len())
                || cells.iter().any(|cell| matches!(cell, Cell::Other(_))));
        Row { cells, is_wordy, is_prose, ..Row::default() }
    }
}

/// As in `.-------.-------.`.
fn is_dotted_frame(text: &str) -> bool {
    const CORNERS: [char; 2] = ['.', '\''];
    let inner = text.strip_prefix(CORNERS).and_then(|rest| rest.strip_suffix(CORNERS));
    let is_side = |side: &str| side.len() >= 3 && side.bytes().all(|byte| byte == b'-');
    inner.is_some_and(|inner| inner.split(CORNERS).all(is_side))
}

/// `text` without a label such as `Row 1:`.
fn without_label(text: &str) -> &str {
    let is_label = |label: &str| {
        let word = label.trim().trim_end_matches(|last: char| last.is_ascii_digit());
        word.trim_end().eq_ignore_ascii_case("row")
    };
    text.split_once(':').filter(|(label, _)| is_label(label)).map_or(text, |(_, cells)| cells)
}

fn is_box_line(character: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&character) && !BARS.contains(&character)
}

/// The commonest of some lengths, and the greatest if several are as common.
pub(super) fn commonest(lengths: impl IntoIterator<Item = usize>) -> Option<usize> {
    let mut lengths: Vec<usize> = lengths.into_iter().collect();
    lengths.sort_unstable();
    lengths.chunk_by(usize::eq).max_by_key(|run| run.len()).map(|run| run[0])
}
