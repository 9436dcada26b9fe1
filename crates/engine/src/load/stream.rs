//! The stream that prolog_load_context/2 gives for the source being read.
//!
//! The loader reads text and no stream, so one is made only when a program asks. It is kept at the
//! loader's place, and what the program reads from it the loader passes over.

use crate::error::Result;
use crate::machine::Machine;
use crate::stream::{Channel, Input, Stream, StreamId};
use crate::term::Atom;
use knave_syntax::Encoding;

impl Machine {
    /// The handle of the stream, while a source is being loaded.
    pub(crate) fn source_stream(&mut self) -> Result<Atom> {
        let id = self.open_source_stream().unwrap_or_else(|| {
            let source = self.loader.current().spot.source;
            let source = &self.loader.sources[source];
            let input = Channel::Input(Input::from_text(source.text.to_string()));
            let mut stream = Stream::new(input);
            stream.file_name = Some(source.name.clone());
            self.streams.add(stream)
        });
        let handle = self.streams.handle(&mut self.atoms, id);
        self.loader.current().stream = Some(self.atoms.pin(handle));
        self.advance_source_stream().map(|()| handle)
    }

    /// Takes a stream's new encoding as `:- encoding`, if it is that of a source, and says so.
    pub(crate) fn recode_source_stream(&mut self, id: StreamId, encoding: Encoding) -> bool {
        let named = |handle| self.streams.named(&self.atoms, handle);
        let loading =
            self.loader.loading.iter_mut().find(|it| it.stream.and_then(named) == Some(id));
        loading.map(|loading| loading.new_encoding = Some(encoding)).is_some()
    }

    fn open_source_stream(&mut self) -> Option<StreamId> {
        self.streams.named(&self.atoms, self.loader.current().stream?)
    }

    /// Moves the stream, if there is one, to the end of the term that has been read.
    pub(super) fn advance_source_stream(&mut self) -> Result<()> {
        let Some(id) = self.open_source_stream() else { return Ok(()) };
        let offset = self.loader.current().offset;
        self.reading(id, |input| {
            while input.position.bytes < offset && input.get_character()?.is_some() {}
            Ok(())
        })
    }

    /// How many characters of `text` after `offset` the program has read.
    pub(super) fn taken_from_source(&mut self, text: &str, offset: usize) -> usize {
        let stream = self.open_source_stream().and_then(|id| self.streams.get(id));
        let end = stream.map_or(offset, |stream| stream.position().bytes);
        text.get(offset..text.floor_char_boundary(end)).map_or(0, |taken| taken.chars().count())
    }

    /// Gives the stream the text as it reads in another encoding.
    pub(super) fn refill_source_stream(&mut self, text: &str) {
        if let Some(id) = self.open_source_stream() {
            self.streams.replace_input(id, Input::from_text(text.to_owned()));
        }
    }

    pub(super) fn close_source_stream(&mut self) {
        self.open_source_stream().map(|id| self.streams.remove(id));
    }
}
