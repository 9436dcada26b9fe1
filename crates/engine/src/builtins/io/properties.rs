//! A stream's properties and position: asking for them, and changing them.

use super::arguments::{Out, Setting, Words, choose};
use crate::machine::prelude::*;
use crate::stream::{
    Buffering, Channel, Encoding, EofAction, Input, Output, Position, StreamId, Unfit,
};
use std::io::SeekFrom;

const EOF_ACTIONS: [(&str, EofAction); 3] =
    [("eof_code", EofAction::Code), ("error", EofAction::Error), ("reset", EofAction::Reset)];

const BUFFERINGS: [(&str, Buffering); 3] =
    [("full", Buffering::Full), ("line", Buffering::Line), ("false", Buffering::None)];

const UNFIT: [(&str, Unfit); 4] = [
    ("error", Unfit::Error),
    ("prolog", Unfit::Prolog),
    ("unicode", Unfit::Unicode),
    ("xml", Unfit::Xml),
];

/// stream_property(?Stream, ?Property) is nondet.
///
/// Stream is open and has Property: `input`, `output`, `mode(Mode)`, `file_name(Name)`,
/// `file_no(Number)`, `alias(Name)`, `position(Position)`, `end_of_stream(not|at|past)`,
/// `reposition(Bool)`, `bom(true)`, `tty(true)`, or one that set_stream/2 sets.
///
///     ?- stream_property(user_input, mode(Mode)).
///        Mode = read.
#[builtin(iso, control)]
fn stream_property(m: &mut Machine, stream: VarOr<StreamId>, property: Cell) -> Outcome {
    // Only a question about the end may wait for input.
    let may_wait =
        stream.value.is_some() && property.unpack::<1>(m.atom("end_of_stream")).is_some();
    let mut candidates = Vec::new();
    for id in stream.value.map_or_else(|| m.streams.all(), |id| vec![id]) {
        let handle = if stream.value.is_some() { stream.term } else { m.stream_handle(id) };
        for property in properties(m, id, may_wait)? {
            candidates.push(m.heap.pair(handle, property));
        }
    }
    let asked = m.heap.pair(stream.term, property);
    m.unify_any(asked, &candidates)
}

fn properties(m: &mut Machine, id: StreamId, may_wait: bool) -> Result<Vec<Cell>> {
    let stream = m.stream(id)?;
    let (position, file_name) = (*stream.position(), stream.file_name.clone());
    let mut named = vec![
        ("mode", stream.mode),
        ("type", if stream.is_binary { "binary" } else { "text" }),
        ("encoding", stream.encoding().name()),
        ("newline", if *stream.dos_newlines() { "dos" } else { "posix" }),
    ];
    named.extend(stream.has_byte_order_mark.then_some(("bom", "true")));
    named.extend(stream.is_terminal.then_some(("tty", "true")));
    let (direction, can_seek) = match &stream.channel {
        Channel::Input(input) => {
            let (can_seek, is_past) = (input.can_seek(), input.past_end);
            named.push((
                "eof_action",
                name_of(&EOF_ACTIONS, input.eof_action).unwrap_or("eof_code"),
            ));
            let is_at = !is_past
                && (may_wait || input.is_memory())
                && m.reading(id, Input::peek_byte)?.is_none();
            named.push((
                "end_of_stream",
                if is_past {
                    "past"
                } else if is_at {
                    "at"
                } else {
                    "not"
                },
            ));
            ("input", can_seek)
        }
        Channel::Output(output) => {
            named.push(("eof_action", "eof_code"));
            named.push(("buffer", name_of(&BUFFERINGS, output.buffering).unwrap_or("line")));
            named.extend(name_of(&UNFIT, output.unfit).map(|it| ("representation_errors", it)));
            ("output", output.can_seek())
        }
    };
    named.push(("reposition", if can_seek { "true" } else { "false" }));
    let mut values = vec![("position", position_term(m, position))];
    values.extend(file_name.map(|name| ("file_name", m.atoms.transient(&name).into())));
    values.extend(id.file_number().map(|number| ("file_no", Cell::count(number))));
    values.extend(
        m.streams.aliases(&mut m.atoms, id).into_iter().map(|alias| ("alias", alias.into())),
    );
    values.extend(named.into_iter().map(|(name, value)| (name, m.atom(value).into())));
    let mut all = vec![m.term(direction, &[])];
    all.extend(values.into_iter().map(|(name, value)| m.term(name, &[value])));
    Ok(all)
}

fn name_of<T: PartialEq>(names: &[(&'static str, T)], value: T) -> Option<&'static str> {
    names.iter().find(|entry| entry.1 == value).map(|entry| entry.0)
}

/// set_stream(+Stream, +Property) is det.
///
/// Sets `alias(Name)`, `type(text|binary)`, `eof_action(eof_code|error|reset)`,
/// `buffer(full|line|false)`, `newline(posix|dos)`, `file_name(Name)`, `line_position(Column)`,
/// `tty(Bool)` or `encoding(Name)`: `utf8`, `octet`, `ascii`, `iso_latin_1`, `utf16be`, `utf16le`
/// or `wchar_t`. `encoding(bom)` takes the encoding of a byte order mark, and fails without one.
/// `representation_errors(error|prolog|unicode|xml)` says what is written for a character that
/// the encoding cannot hold.
#[builtin]
fn set_stream(m: &mut Machine, id: StreamId, setting: Setting) -> Outcome {
    if &*setting.name == "encoding" && setting.value == m.term("bom", &[]) {
        return m.reading(id, Input::take_byte_order_mark);
    }
    let change =
        Change::of(m, &setting)?.ok_or_else(|| Error::domain("stream_property", setting.term))?;
    change.apply(m, id).map(|()| true)
}

/// A property that has been checked, and is yet to be set.
pub(super) enum Change {
    Alias(Atom),
    Binary(bool),
    Buffering(Buffering),
    Column(usize),
    DosNewlines(bool),
    Encoding(Encoding),
    EofAction(EofAction),
    FileName(String),
    Terminal(bool),
    Unfit(Unfit),
    /// It asks for what is always so.
    Nothing,
}

impl Change {
    pub fn of(m: &mut Machine, setting: &Setting) -> Result<Option<Change>> {
        Ok(Some(match &*setting.name {
            "alias" => Change::Alias(setting.get(m)?),
            "type" => {
                let kind: Atom = setting.get(m)?;
                match m.text(kind) {
                    kind @ ("text" | "binary") => Change::Binary(kind == "binary"),
                    _ => return Err(Error::domain("stream_option", setting.term)),
                }
            }
            "buffer" => Change::Buffering(setting.choose(m, "buffer", &BUFFERINGS)?),
            "line_position" => Change::Column(setting.get(m)?),
            "newline" => Change::DosNewlines(setting.choose(
                m,
                "newline",
                &[("posix", false), ("dos", true), ("detect", true)],
            )?),
            "encoding" => Change::Encoding(setting.get(m)?),
            "representation_errors" => {
                Change::Unfit(setting.choose(m, "representation_errors", &UNFIT)?)
            }
            "eof_action" => Change::EofAction(setting.choose(m, "eof_action", &EOF_ACTIONS)?),
            "file_name" => Change::FileName(setting.get::<Words>(m)?.0),
            "tty" => Change::Terminal(setting.get(m)?),
            "record_position" | "buffer_size" | "close_on_abort" | "close_on_exec" => {
                Change::Nothing
            }
            _ => return Ok(None),
        }))
    }

    pub fn apply(self, m: &mut Machine, id: StreamId) -> Result<()> {
        if matches!(self, Change::Encoding(encoding) if m.recode_source_stream(id, encoding)) {
            return Ok(());
        }
        let stream = m.stream(id)?;
        match (self, &mut stream.channel) {
            (Change::Alias(alias), _) => m.streams.set_alias(&m.atoms, alias, id),
            (Change::Binary(is_binary), _) if is_binary != stream.is_binary => {
                stream.is_binary = is_binary;
                *stream.encoding() = if is_binary { Encoding::Octet } else { Encoding::Utf8 };
            }
            (Change::Buffering(buffering), Channel::Output(output)) => output.buffering = buffering,
            (Change::Column(column), _) => stream.position().column = column,
            (Change::DosNewlines(wanted), _) => *stream.dos_newlines() = wanted,
            (Change::Encoding(encoding), _) => *stream.encoding() = encoding,
            (Change::EofAction(action), Channel::Input(input)) => input.eof_action = action,
            (Change::Unfit(unfit), Channel::Output(output)) => output.unfit = unfit,
            (Change::FileName(name), _) => stream.file_name = Some(name),
            (Change::Terminal(is_terminal), _) => stream.is_terminal = is_terminal,
            _ => {}
        }
        Ok(())
    }
}

pub(super) fn position_term(
    m: &mut Machine,
    Position { characters, line, column, bytes }: Position,
) -> Cell {
    m.term("$stream_position", &[characters, line, column, bytes].map(Cell::count))
}

impl Argument for Position {
    fn decode(m: &mut Machine, term: Cell) -> Result<Self> {
        let Some(counts) = term.unpack(m.atom("$stream_position")) else {
            return Err(if term.is_var() {
                Error::instantiation()
            } else {
                Error::domain("stream_position", term)
            });
        };
        let [characters, line, column, bytes] = counts.map(|count| usize::decode(m, count));
        Ok(Position { characters: characters?, line: line?, column: column?, bytes: bytes? })
    }
}

/// stream_position_data(?Field, +Position, ?Count) is nondet.
///
/// Count is the `char_count`, `line_count`, `line_position` or `byte_count` of Position.
#[builtin(control)]
fn stream_position_data(m: &mut Machine, field: Cell, position: Position, count: Cell) -> Outcome {
    let Position { characters, line, column, bytes } = position;
    let fields = [
        ("char_count", characters),
        ("line_count", line),
        ("line_position", column),
        ("byte_count", bytes),
    ];
    let candidates = fields.map(|(name, count)| {
        let name = m.atom(name);
        m.heap.pair(name.into(), Cell::count(count))
    });
    let asked = m.heap.pair(field, count);
    m.unify_any(asked, &candidates)
}

/// line_count(+Stream, -Line) is det.
///
/// Stream is in Line, counting from 1.
#[builtin]
fn line_count(m: &mut Machine, id: StreamId, line: Cell) -> Outcome {
    unify_count(m, id, line, |position| position.line)
}

/// line_position(+Stream, -Column) is det.
///
/// Stream is at Column of its line, counting from 0.
#[builtin]
fn line_position(m: &mut Machine, id: StreamId, column: Cell) -> Outcome {
    unify_count(m, id, column, |position| position.column)
}

/// character_count(+Stream, -Count) is det.
///
/// Count characters have passed through Stream.
#[builtin]
fn character_count(m: &mut Machine, id: StreamId, count: Cell) -> Outcome {
    unify_count(m, id, count, |position| position.characters)
}

/// byte_count(+Stream, -Count) is det.
///
/// Count bytes have passed through Stream.
#[builtin]
fn byte_count(m: &mut Machine, id: StreamId, count: Cell) -> Outcome {
    unify_count(m, id, count, |position| position.bytes)
}

fn unify_count(
    m: &mut Machine,
    id: StreamId,
    term: Cell,
    field: fn(&Position) -> usize,
) -> Outcome {
    let count = field(m.stream(id)?.position());
    m.unify(term, Cell::count(count))
}

/// set_stream_position(+Stream, +Position) is det.
///
/// Takes Stream back to a position that stream_property/2 gave.
#[builtin(iso)]
fn set_stream_position(m: &mut Machine, id: StreamId, position: Position) -> Outcome {
    seek_to(m, id, SeekFrom::Start(position.bytes as u64))?;
    *m.stream(id)?.position() = position;
    Ok(true)
}

/// seek(+Stream, +Offset, +Origin, -Byte) is det.
///
/// Moves Stream to Offset bytes from `bof`, `current` or `eof`, which is Byte from its start.
#[builtin]
fn seek(m: &mut Machine, id: StreamId, offset: i64, origin: Cell, byte: Cell) -> Outcome {
    let origins = [
        ("bof", SeekFrom::Start(offset as u64)),
        ("current", SeekFrom::Current(offset)),
        ("eof", SeekFrom::End(offset)),
    ];
    let target = choose(m, origin, "seek_method", &origins)?;
    let reached = seek_to(m, id, target)?;
    let reached = m.heap.integer(reached as i64);
    m.unify(byte, reached)
}

/// set_end_of_stream(+Stream) is det.
///
/// Cuts off the file that Stream writes, at the position of Stream.
#[builtin]
fn set_end_of_stream(m: &mut Machine, Out(id): Out) -> Outcome {
    m.writing(id, Output::truncate).map(|()| true)
}

fn seek_to(m: &mut Machine, id: StreamId, target: SeekFrom) -> Result<u64> {
    let reached = match &mut m.stream(id)?.channel {
        Channel::Input(input) => input.seek(target),
        Channel::Output(output) => output.seek(target),
    };
    reached.map_err(|error| m.stream_error("seek", id, error))
}
