//! JSON, for library(http/json). Nothing here recurses, so a value may be of any depth.
//!
//! `serde_json` does not serve: programs rely on integers of any size, on a comma before a closing
//! bracket, and on SWI-Prolog's layout.

mod build;
mod scan;
mod write;

use crate::builtins::io::{In, Out, Setting};
use crate::builtins::text::{Form, Text};
use crate::machine::prelude::*;
use crate::stream::Input;
use build::Reading;
use scan::{Failure, Scanned, scan};
use write::Writer;

const WORDS: [&str; 3] = ["null", "true", "false"];

/// The terms that stand for [`WORDS`].
struct Constants([Cell; 3]);

impl Constants {
    fn new(m: &mut Machine, is_dict: bool) -> Constants {
        Constants(WORDS.map(|word| {
            let atom = m.term(word, &[]);
            if is_dict { atom } else { m.term("@", &[atom]) }
        }))
    }

    fn take(&mut self, setting: &Setting) {
        if let Some(place) = WORDS.iter().position(|word| *word == &*setting.name) {
            self.0[place] = setting.value;
        }
    }
}

fn deliver(
    m: &mut Machine,
    scanned: std::result::Result<Scanned, Failure>,
    reading: &Reading,
    file: Option<String>,
    result: Cell,
) -> Outcome {
    let term = match (scanned, reading.end_of_file) {
        (Ok(scanned), _) => reading.build(m, &scanned)?,
        (Err(Failure::Empty), Some(end)) => end,
        (Err(failure), _) => return Err(failure.error(m, file)),
    };
    m.unify(result, term)
}

#[builtin(name = "$json_read")]
fn json_read(m: &mut Machine, In(id): In, is_dict: bool, options: Cell, term: Cell) -> Outcome {
    let (reading, limit) = (Reading::new(m, is_dict, options)?, m.text_limit());
    let scanned = m.reading(id, |input| match scan(input, limit) {
        Err(Failure::Stream(error)) => Err(error),
        scanned => Ok(scanned),
    })?;
    let file = if scanned.is_err() { m.stream(id)?.file_name.clone() } else { None };
    deliver(m, scanned, &reading, file, term)
}

#[builtin(name = "$json_parse")]
fn json_parse(m: &mut Machine, text: Text, is_dict: bool, options: Cell, term: Cell) -> Outcome {
    let reading = Reading::new(m, is_dict, options)?;
    let scanned = scan(&mut Input::from_text(text.to_string()), m.text_limit());
    deliver(m, scanned, &reading, None, term)
}

#[builtin(name = "$json_write")]
fn json_write(m: &mut Machine, Out(id): Out, is_dict: bool, options: Cell, term: Cell) -> Outcome {
    let rest = Writer::new(m, is_dict, options, Some(id))?.write(m, term)?;
    m.put_text(id, &rest)
}

#[builtin(name = "$json_text")]
fn json_text(m: &mut Machine, text: Cell, is_dict: bool, options: Cell, term: Cell) -> Outcome {
    let mut form = Form::Atom;
    for setting in super::settings(m, options)?.filter(|it| it.name == "as") {
        form = setting.get(m)?;
    }
    let written = Writer::new(m, is_dict, options, None)?.write(m, term)?;
    form.unify(m, text, &written)
}
