//! A message that has been worded, and how it is drawn.

use super::{Severity, Spot};
use crate::machine::Machine;
use crate::sources::SourceText;
use annotate_snippets::{AnnotationKind, Element, Level, Origin, Renderer, Snippet};
use knave_syntax::{Position, Span};
use std::ops::Range;
use std::path::Path;

/// In bytes. The renderer takes many times a line's length.
const LONGEST_LINE: usize = 1 << 16;

/// A stretch of a text.
#[derive(Clone)]
pub struct Excerpt {
    pub file: Option<String>,
    pub text: SourceText,
    pub span: Span,
}

impl Excerpt {
    pub fn of_text(text: &str, span: Span) -> Excerpt {
        Excerpt { file: None, text: text.to_owned().into(), span }
    }

    /// Another stretch of the same text.
    pub(super) fn at(&self, span: Span) -> Excerpt {
        Excerpt { span, ..self.clone() }
    }

    /// `file.pl:LINE`.
    pub(super) fn file_and_line(&self) -> String {
        let line = self.text.position(self.span.start).line;
        format!("{}:{line}", self.file.as_deref().unwrap_or_default())
    }

    /// The part that is underlined: only the first line, so that a long clause does not swamp.
    fn marked(&self) -> Range<usize> {
        let start = self.text.floor_char_boundary(self.span.start);
        let end = self.text.floor_char_boundary(self.span.end).max(start);
        start..self.text[start..end].find('\n').map_or(end, |length| start + length)
    }
}

#[derive(Default)]
pub struct Diagnostic {
    pub title: String,
    /// The first is the place of the message. Those in other files than the first are not drawn.
    pub labels: Vec<Label>,
    pub notes: Vec<String>,
    pub helps: Vec<String>,
    /// The feature that knave does not have, if that is what the message says.
    pub absent_feature: Option<&'static str>,
}

/// A message as an embedder gets it.
#[derive(Clone, Debug)]
pub struct Report {
    pub is_error: bool,
    pub title: String,
    pub helps: Vec<String>,
    /// All of it as it would be printed, without colour.
    pub drawn: String,
    pub place: Option<Place>,
}

#[derive(Clone, Debug)]
pub struct Place {
    /// Nothing for a query.
    pub file: Option<String>,
    pub start: Position,
    pub end: Position,
}

pub struct Label {
    excerpt: Excerpt,
    words: String,
    is_primary: bool,
}

impl Diagnostic {
    pub fn new(title: impl Into<String>) -> Diagnostic {
        Diagnostic { title: title.into(), ..Diagnostic::default() }
    }

    pub fn help(mut self, words: impl Into<String>) -> Diagnostic {
        self.helps.push(words.into());
        self
    }

    /// Marks what is at fault.
    pub fn blame(&mut self, excerpt: Excerpt, words: impl Into<String>) {
        self.labels.push(Label { excerpt, words: words.into(), is_primary: true });
    }

    /// Marks something that explains the fault.
    pub fn mention(&mut self, excerpt: Excerpt, words: impl Into<String>) {
        self.labels.push(Label { excerpt, words: words.into(), is_primary: false });
    }

    pub fn report(&self, severity: Severity) -> Report {
        let place = self.labels.first().map(|Label { excerpt, .. }| Place {
            file: excerpt.file.clone(),
            start: excerpt.text.position(excerpt.marked().start),
            end: excerpt.text.position(excerpt.marked().end),
        });
        let drawn = self.render(severity, false).trim_end().to_owned();
        Report {
            is_error: severity == Severity::Error,
            title: self.title.clone(),
            helps: self.helps.clone(),
            drawn,
            place,
        }
    }

    pub fn render(&self, severity: Severity, colour: bool) -> String {
        let level = if severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let notes = self.notes.iter().map(|note| Level::NOTE.message(note));
        let helps = self.helps.iter().map(|help| Level::HELP.message(help));
        let group = level.primary_title(&self.title).elements(self.source());
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let gap = if self.labels.is_empty() { "\n" } else { "\n\n" };
        renderer.render(&[group.elements(notes.chain(helps))]) + gap
    }

    /// The marked lines, or only their place if they are too long to draw.
    fn source(&self) -> Option<Element<'_>> {
        let Excerpt { file, text, .. } = &self.labels.first()?.excerpt;
        let labels = self.labels.iter().filter(|label| label.excerpt.file == *file);
        // The renderer's work grows with its text, so it gets only the lines that are marked.
        let first = labels.clone().map(|label| label.excerpt.marked().start).min()?;
        let last = labels.clone().map(|label| label.excerpt.marked().end).max()?;
        let start = text[..first].rfind('\n').map_or(0, |newline| newline + 1);
        let end = text[last..].find('\n').map_or(text.len(), |length| last + length);
        if text[start..end].split('\n').any(|line| line.len() > LONGEST_LINE) {
            let Position { line, column } = text.position(self.labels[0].excerpt.marked().start);
            let origin = Origin::path(file.as_deref().unwrap_or("query"));
            return Some(origin.line(line).char_column(column).into());
        }
        let annotations = labels.map(|Label { excerpt, words, is_primary }| {
            let kind = if *is_primary { AnnotationKind::Primary } else { AnnotationKind::Context };
            let marked = excerpt.marked();
            kind.span(marked.start - start..marked.end - start)
                .label((!words.is_empty()).then_some(words.as_str()))
        });
        let snippet = Snippet::source(&text[start..end]).line_start(text.position(start).line);
        Some(snippet.path(file.as_deref()).annotations(annotations).into())
    }
}

impl Machine {
    /// A spot with its text. A file under the working folder is named from there.
    pub(crate) fn excerpt(&self, Spot { source, span }: Spot) -> Excerpt {
        let source = &self.loader.sources[source];
        let folder = std::env::current_dir().and_then(|folder| folder.canonicalize());
        let whole = Path::new(&source.name);
        let file = folder.ok().and_then(|folder| whole.strip_prefix(folder).ok()).unwrap_or(whole);
        let (text, span) = source.as_written(span);
        Excerpt { file: Some(file.display().to_string()), text: text.clone(), span }
    }
}
