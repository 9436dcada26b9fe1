//! From a source file to its text, in the encoding that it or its loader declares.

use super::{SourceText, is_cosmos};
use crate::error::{Error, Result};
use crate::machine::{Argument, Machine};
use knave_syntax::{Encoding, Strays, decode_source, tidy_source};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

/// A file's text, and its bytes if `:- encoding` could make them read otherwise.
pub(super) struct Contents {
    pub text: String,
    pub bytes: Option<Arc<Vec<u8>>>,
}

impl Machine {
    /// A source stays in memory, for messages, and its clauses take more room than its text.
    fn largest_source(&self) -> u64 {
        (self.program_space() as u64 / 2).clamp(1 << 20, u64::from(u32::MAX) - 1)
    }

    pub(super) fn check_source_size(&self, name: &str, bytes: u64) -> Result<()> {
        if bytes <= self.largest_source() {
            return Ok(());
        }
        let most = crate::machine::mebibytes(self.largest_source() as usize);
        Err(Error::resource("memory").because(format!(
            "{name} is too large: a source may have {most} MiB, half the program_space limit"
        )))
    }

    pub(super) fn read_file(&mut self, path: &Path, encoding: Encoding) -> Result<Contents> {
        let name = path.to_string_lossy();
        if let Some(drafts) = &self.loader.drafts {
            if let Some(text) = drafts.get(path) {
                return Ok(Contents { text: tidy_source(text.clone()), bytes: None });
            } else if !path.is_file() {
                // To read a pipe or a device would take what is meant for another reader.
                let error = Error::permission("open", "source_sink", name.to_string());
                return Err(error.because("it is not a regular file"));
            }
        }
        let unreadable = |error: std::io::Error| {
            Error::permission("open", "source_sink", name.to_string()).because(error.to_string())
        };
        let (size, most) = (path.metadata().map_err(unreadable)?.len(), self.largest_source());
        self.check_source_size(&name, size)?;
        let read = self.work_on_file(path, move |path| {
            // A pipe or a device has no size.
            let mut bytes = Vec::with_capacity(size as usize);
            std::fs::File::open(path)?.take(most + 1).read_to_end(&mut bytes).map(|_| bytes)
        });
        let bytes = read?.map_err(unreadable)?;
        self.check_source_size(&name, bytes.len() as u64)?;
        let text = decode(&name, &bytes, encoding)?;
        let is_settled = bytes.is_ascii() || Encoding::announced_by(&bytes).is_some();
        Ok(Contents {
            text,
            bytes: (!is_settled && !encoding.has_long_units()).then(|| bytes.into()),
        })
    }

    /// Obeys `:- encoding(Encoding)`, which ends at `offset` in a source, for the rest of it.
    pub(super) fn declare_encoding(
        &mut self,
        source: usize,
        offset: usize,
        encoding: Encoding,
    ) -> Result<()> {
        let source = &mut self.loader.sources[source];
        // Had the file been in UTF-16 and not known to be, this directive could not have been read.
        if encoding.has_long_units() {
            return Ok(());
        }
        source.manner.declared = Some(encoding);
        let Some(bytes) = &source.bytes else { return Ok(()) };
        // The directive ends in a full stop, and these encodings agree on where the stops are.
        let (read, whole) = (&source.text[..offset], decode(&source.name, bytes, encoding)?);
        let stops = read.matches('.').count();
        let rest = whole.splitn(stops + 1, '.').nth(stops).unwrap_or_default();
        let text = [read, rest].concat();
        if text.len() < u32::MAX as usize {
            source.text = SourceText::from(text);
            return Ok(());
        }
        let name = source.name.clone();
        self.check_source_size(&name, text.len() as u64)
    }

    /// The encoding of a file that is given none.
    pub(crate) fn default_encoding(&mut self) -> Result<Encoding> {
        let name = self.changed_flag("encoding");
        name.map_or(Ok(Encoding::Utf8), |name| Encoding::decode(self, name))
    }
}

fn decode(name: &str, bytes: &[u8], encoding: Encoding) -> Result<String> {
    let strays = if is_cosmos(name) { Strays::Marked } else { Strays::Latin1 };
    decode_source(bytes, encoding, strays).map_err(|damage| {
        Error::permission("load", "source", name.to_owned()).because(damage.to_string())
    })
}
