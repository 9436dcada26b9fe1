//! Tables, as spreadsheets save them. Any line of a puzzle file may turn out to be a row of one, so
//! the `csv` crate is handed a record at a time.

use super::lines::{Line, Lines};
use super::{MOST_BYTES, without_comment};
use csv::{ByteRecord, Position, Reader, ReaderBuilder, Terminator};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{Cursor, Read, SeekFrom};

/// What parts the fields. Of those that are used equally often, the last counts.
#[derive(Clone, Copy)]
pub(crate) struct Delimiter(usize);

const DELIMITERS: [char; 3] = ['\t', ';', ','];

thread_local! {
    /// Making a reader costs as much as reading a thousand lines.
    static READERS: RefCell<[Reader<Cursor<Vec<u8>>>; 3]> = RefCell::new(DELIMITERS.map(|delimiter| {
        let mut builder = ReaderBuilder::new();
        // No text has this byte, so all that a reader is given is one record.
        builder.terminator(Terminator::Any(0xff)).has_headers(false).flexible(true);
        builder.delimiter(delimiter as u8).from_reader(Cursor::default())
    }));
}

impl Delimiter {
    /// The commonest outside quotes.
    pub fn of(text: &str) -> Delimiter {
        let outside = || text.split('"').step_by(2);
        let uses =
            |&at: &usize| outside().map(|it| it.matches(DELIMITERS[at]).count()).sum::<usize>();
        Delimiter((0..DELIMITERS.len()).max_by_key(uses).unwrap_or_default())
    }

    /// The fields of a record, without quotes or the spaces around them.
    pub fn fields(self, text: &str) -> Vec<String> {
        let bare = |field| {
            String::from_utf8_lossy(field).trim().trim_matches(['"', '\'']).trim().to_owned()
        };
        let fields: Vec<String> = self.record(text).iter().map(bare).collect();
        if fields.is_empty() { vec![String::new()] } else { fields }
    }

    fn record(self, text: &str) -> ByteRecord {
        let delimiter = DELIMITERS[self.0];
        // People type a space before an opening quote, which in CSV would make it an ordinary one.
        let text = text
            .trim_start_matches(' ')
            .replace(&format!("{delimiter} \""), &format!("{delimiter}\""));
        READERS.with_borrow_mut(|readers| {
            let (reader, mut record) = (&mut readers[self.0], ByteRecord::new());
            *reader.get_mut() = Cursor::new(text.into_bytes());
            let rewound = reader.seek_raw(SeekFrom::Start(0), Position::new());
            rewound.and_then(|()| reader.read_byte_record(&mut record)).expect("it reads memory");
            record
        })
    }
}

/// The fields of a record whose table has no header to show the delimiter.
pub(crate) fn fields(text: &str) -> Vec<String> {
    Delimiter::of(text).fields(text)
}

/// The place of the first field that has one of these lower-case names.
pub(crate) fn column(fields: &[String], names: &[&str]) -> Option<usize> {
    let place = |name: &&str| fields.iter().position(|field| field.eq_ignore_ascii_case(name));
    names.iter().find_map(place)
}

/// The layout that a header gives to the records below it.
#[derive(Clone)]
pub(crate) struct Header {
    pub names: Vec<String>,
    /// How many fields it has, with any empty ones at the end.
    pub width: usize,
    delimiter: Delimiter,
}

impl Header {
    /// It has no names if the line is a comment. A `#` in a name, as in `#,cards` or `Round #,cards`,
    /// starts none.
    pub fn new(text: &str) -> Header {
        let whole = Header::of_whole(text);
        let is_numbered = whole.names.len() > 1
            && (text.starts_with('#') && !text.starts_with("# ")
                || whole.names.iter().any(|name| name.ends_with('#')));
        if is_numbered { whole } else { Header::of_whole(without_comment(text)) }
    }

    fn of_whole(text: &str) -> Header {
        let delimiter = Delimiter::of(text);
        let mut names = delimiter.fields(text);
        let width = names.len();
        while names.pop_if(|name| name.is_empty()).is_some() {}
        Header { names, width, delimiter }
    }

    /// Whether a line that looks like a comment is a record, as `#2,3 3 8 8` is under `id,cards`.
    /// A sentence may have as many commas, so after `# ` it must also read as a puzzle.
    pub fn claims(&self, text: &str, has_puzzle: impl FnOnce() -> bool) -> bool {
        let fields = self.delimiter.fields(text);
        // A spreadsheet pads a comment with empty cells.
        let (width, has_more) = (fields.len(), fields[1..].iter().any(|field| !field.is_empty()));
        let is_spaced = text.trim_start().trim_start_matches(['#', '%', '/']).starts_with(' ');
        has_more && (width == self.width && !is_spaced || has_puzzle())
    }

    /// The fields of a record. A `#` in a column that is not `used`, as in `Round #3`, starts no
    /// comment if that would cut off later columns.
    pub fn fields(&self, text: &str, is_used: impl Fn(usize) -> bool) -> Vec<String> {
        let content = without_comment(text);
        let fields = match self.delimiter.fields(content) {
            // Tables that were joined may differ in their delimiters.
            whole if whole.len() == 1 && fields(content).len() == self.names.len() => {
                fields(content)
            }
            fields => fields,
        };
        let is_cut =
            content != text && fields.len() < self.names.len() && !is_used(fields.len() - 1);
        if is_cut { self.delimiter.fields(text) } else { fields }
    }
}

/// Lines, of which those that a quoted cell runs across are joined into one.
pub(crate) struct Records<R> {
    pub lines: Lines<R>,
    /// False once the text is known to be in a language with quotes of its own.
    pub may_be_table: bool,
    /// Lines that were read in search of a closing quote that never came.
    unjoined: VecDeque<Line>,
}

impl<R: Read> Records<R> {
    pub fn new(source: R) -> Self {
        Records { lines: Lines::new(source), may_be_table: true, unjoined: VecDeque::new() }
    }

    /// Reads to the line that closes the open cell. A quote that no delimiter follows closes
    /// nothing, and then the first was a slip, which must not swallow the lines between.
    fn read_to_close(&mut self) -> bool {
        let mut length = 0;
        while length <= MOST_BYTES
            && let Some(line) = self.lines.next()
        {
            length += line.text.len() + 1;
            let text = line.text.replace("\"\"", "");
            self.unjoined.push_back(line);
            match text.split_once('"').map(|(_, rest)| rest.trim_start_matches(' ')) {
                None => {}
                Some(rest) if !rest.is_empty() && !rest.starts_with(DELIMITERS) => return false,
                Some(rest) if !ends_in_quotes(rest) => return true,
                Some(_) => {}
            }
        }
        false
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        let mut line = self.unjoined.pop_front().or_else(|| self.lines.next())?;
        let starts = |marks: &[&str]| marks.iter().any(|it| line.text.trim_start().starts_with(it));
        if self.may_be_table
            && self.unjoined.is_empty()
            && line.text.contains('"')
            && !starts(&["{", "[[", "[{", "[\"", "%", "//", "/*"])
            && ends_in_quotes(&line.text)
            && ends_in_quotes(without_comment(&line.text))
            && self.read_to_close()
        {
            self.unjoined.drain(..).for_each(|next| line.text.extend(["\n", &next.text]));
        }
        Some(line)
    }
}

/// Whether the last field is still open, so that one more delimiter would be a part of it.
fn ends_in_quotes(text: &str) -> bool {
    let delimiter = Delimiter::of(text);
    let longer = format!("{text}{}", DELIMITERS[delimiter.0]);
    delimiter.record(&longer).len() == delimiter.record(text).len()
}
