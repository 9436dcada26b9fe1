//! From a file specification to a source.

use crate::error::{Error, Result};
use crate::machine::Machine;
use crate::sources::{Library, Manner};
use crate::term::{Cell, View, atoms, is_cyclic};
use std::path::{Path, PathBuf};

pub enum Found {
    Library(&'static Library),
    /// An absolute path.
    File(PathBuf, Manner),
    Text {
        name: String,
        text: String,
    },
    /// Clauses made from a part of a file in another language. A file may have many, so loading
    /// one replaces no other.
    Translation {
        name: String,
        text: String,
    },
}

impl Found {
    pub fn name(&self) -> String {
        match self {
            Found::Library(library) => format!("library({})", library.name),
            Found::File(path, _) => path.to_string_lossy().into_owned(),
            Found::Text { name, .. } | Found::Translation { name, .. } => name.clone(),
        }
    }

    /// Whether a source of this name is the same one.
    pub fn is_named(&self, name: &str) -> bool {
        !matches!(self, Found::Translation { .. }) && self.name() == name
    }

    /// The file at a path, which may leave out its extension.
    pub fn file(path: &Path) -> Option<Found> {
        let with = |extension: &str| PathBuf::from(format!("{}{extension}", path.display()));
        let exact = path.extension().map(|_| path.to_owned());
        let mut candidates =
            exact.into_iter().chain([with(".pl"), with(".prolog"), path.to_owned(), with(".co")]);
        let file = candidates.find(|candidate| candidate.exists() && !candidate.is_dir())?;
        Some(Found::File(
            file.canonicalize().or_else(|_| std::path::absolute(&file)).unwrap_or(file),
            Manner::default(),
        ))
    }

    pub fn read_in(self, manner: Manner) -> Found {
        match self {
            Found::File(path, _) => Found::File(path, manner),
            other => other,
        }
    }
}

impl Machine {
    /// Finds a path, relative to the file being loaded or else the working folder, or an
    /// `Alias(Path)`: one of the embedded libraries, or what `user:file_search_path/2` gives.
    pub(crate) fn find_source(&mut self, specification: Cell) -> Result<Found> {
        let missing = || Error::existence("source_sink", specification);
        let Some(alias) = specification.as_compound().filter(|it| it.arity() == 1) else {
            let path = self.path_text(specification)?;
            if self.loader.loading_library().is_none() {
                self.check_not_sandboxed(specification)?;
            }
            return self.find_near(&path).ok_or_else(missing);
        };
        let path = self.path_text(alias.argument(0))?;
        // An embedder's library wins, so that a new one of ours cannot change what it means.
        if alias.name() == atoms::LIBRARY
            && self.loader.loading_library().is_none()
            && let Some(text) = self.loader.added.get(&path)
        {
            return Ok(Found::Text { name: format!("library({path})"), text: text.to_string() });
        }
        if alias.name() == atoms::LIBRARY
            && let Some(library) =
                Library::named(&path).or_else(|| Library::named(path.strip_prefix("clp/")?))
        {
            return Ok(Found::Library(library));
        }
        if self.is_sandboxed {
            return Err(missing());
        }
        let folders = self.heap.variable();
        let goal = self.term("$search_folders", &[alias.name().into(), folders]);
        self.once(goal)?;
        for folder in folders.items() {
            if let Some(found) = self.find_near(&format!("{}/{path}", self.path_text(folder)?)) {
                return Ok(found);
            }
        }
        Err(missing())
    }

    fn find_near(&self, path: &str) -> Option<Found> {
        let loader = &self.loader;
        let current = loader.loading.last().map(|loading| &loader.sources[loading.spot.source]);
        if let Some(library) = self.loader.loading_library() {
            let folder = library.name.rfind('/').map_or("", |slash| &library.name[..=slash]);
            return Library::named(&format!("{folder}{}", path.trim_end_matches(".pl")))
                .map(Found::Library);
        }
        let beside = current.and_then(|source| Some(source.path.as_ref()?.parent()?.join(path)));
        beside.and_then(|path| Found::file(&path)).or_else(|| Found::file(Path::new(path)))
    }

    /// The text of an atom, a string, a name of digits such as 2048, or `Folder/File`.
    fn path_text(&self, whole: Cell) -> Result<String> {
        let (mut segments, mut rest) = (Vec::new(), whole);
        let is_finite = !is_cyclic(&self.heap, whole);
        while let Some([folder, last]) = rest.unpack(atoms::SLASH).filter(|_| is_finite) {
            segments.push(last);
            rest = folder;
        }
        segments.push(rest);
        let text = |segment: &Cell| match segment.view() {
            View::Atom(atom) => Ok(self.text(atom).to_owned()),
            View::String(text) => Ok(text.to_owned()),
            View::Int(number) if number >= 0 => Ok(number.to_string()),
            _ => Err(Error::expected("source_sink", *segment)),
        };
        Ok(segments.iter().rev().map(text).collect::<Result<Vec<_>>>()?.join("/"))
    }
}
