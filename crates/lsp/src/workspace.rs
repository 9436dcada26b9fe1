//! The open documents, and the files near them.
//!
//! Each document is the root of a program: itself and all that it loads. Its analysis is made when
//! it is first needed, and dropped when one of those files changes.

use crate::index::{File, Occurrence, Symbol, index, is_cosmos};
use crate::study::{LibraryText, Skimmer, Study};
use crate::text::{LONGEST, Text};
use crate::{Result, uri};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use walkdir::{DirEntry, WalkDir};

/// A search for the users of a name gives up in a folder with more entries than this.
const MOST_ENTRIES: usize = 50_000;

pub struct Document {
    /// As the editor spells it.
    pub uri: String,
    pub version: Option<i64>,
    pub text: Rc<Text>,
    /// The files that it loaded when it was last studied.
    loads: Vec<PathBuf>,
}

/// A program with the index of its files, of which the first is the root.
pub struct Analysis {
    pub study: Study,
    pub files: Vec<File>,
}

impl Analysis {
    /// Each occurrence of a symbol, with its file.
    pub fn occurrences<'a>(&'a self, symbol: &Symbol) -> Vec<(&'a File, &'a Occurrence)> {
        let is_shared = matches!(symbol, Symbol::Predicate(_));
        let files = &self.files[..if is_shared { self.files.len() } else { 1 }];
        files
            .iter()
            .flat_map(|file| file.occurrences_of(symbol).map(move |it| (file, it)))
            .collect()
    }
}

pub struct Workspace {
    skimmer: Skimmer,
    pub library_text: LibraryText,
    /// The folders that the editor has open.
    pub folders: Vec<PathBuf>,
    pub documents: BTreeMap<PathBuf, Document>,
    /// The documents whose faults are to be published.
    pub stale: BTreeSet<PathBuf>,
    /// The last analysis, since each holds a whole engine.
    kept: Option<Analysis>,
}

impl Workspace {
    pub fn new(skimmer: Skimmer, library_text: LibraryText) -> Workspace {
        let (folders, documents, stale) = Default::default();
        Workspace { skimmer, library_text, folders, documents, stale, kept: None }
    }

    pub fn set(
        &mut self,
        path: PathBuf,
        uri: &str,
        version: Option<i64>,
        text: &str,
    ) -> Result<()> {
        if text.len() > LONGEST {
            self.close(&path);
            return Err(format!("{uri} is longer than the limit of {} MiB", LONGEST >> 20).into());
        }
        let (uri, text) = (uri.to_owned(), Rc::new(Text::new(text)));
        self.documents.insert(path.clone(), Document { uri, version, text, loads: Vec::new() });
        self.note_change(&path);
        Ok(())
    }

    pub fn close(&mut self, path: &Path) {
        self.documents.remove(path);
        self.note_change(path);
    }

    fn note_change(&mut self, path: &Path) {
        self.kept = None;
        let documents = self.documents.iter();
        let touched =
            documents.filter(|(own, it)| *own == path || it.loads.iter().any(|it| it == path));
        self.stale.extend(touched.map(|(path, _)| path.clone()));
    }

    /// Any file may have changed on the disk, or be there at last.
    pub fn forget(&mut self) {
        self.kept = None;
        self.stale.extend(self.documents.keys().cloned());
    }

    pub fn text(&self, path: &Path) -> Option<Rc<Text>> {
        let open = self.documents.get(path).map(|document| document.text.clone());
        open.or_else(|| Text::read(path).map(Rc::new))
    }

    pub fn uri(&self, path: &Path) -> String {
        self.documents.get(path).map_or_else(|| uri::from_path(path), |it| it.uri.clone())
    }

    pub fn study(&mut self, path: &Path) -> Result<Study> {
        let drafts = self.documents.iter().map(|(path, it)| (path.clone(), it.text.source.clone()));
        let study = self.skimmer.study(path, drafts.collect())?;
        if let Some(document) = self.documents.get_mut(path) {
            document.loads = study.files.iter().map(|it| it.0.clone()).collect();
        }
        Ok(study)
    }

    pub fn analyse(&mut self, root: &Path) -> Result<Analysis> {
        let mut study = self.study(root)?;
        let mut sources = study.files.clone();
        let own = sources.iter().position(|it| it.0 == root).map(|it| sources.remove(it));
        sources.insert(0, own.unwrap_or((root.to_owned(), "user".to_owned())));
        let mut files = Vec::new();
        for (path, module) in sources {
            let text = self.text(&path).ok_or(format!("{} cannot be read", path.display()))?;
            files.push(index(&path, text, &module, &mut study)?);
        }
        Ok(Analysis { study, files })
    }

    /// Lends the analysis of a document to some work. It is kept for the next request, if that comes
    /// before any file changes.
    pub fn with_analysis<T>(
        &mut self,
        root: &Path,
        work: impl FnOnce(&mut Workspace, &mut Analysis) -> Result<T>,
    ) -> Result<T> {
        let is_current =
            |file: &File| self.text(&file.path).is_some_and(|now| now.source == file.text.source);
        let is_good = self.kept.as_ref().is_some_and(|kept| {
            kept.files[0].path == root && kept.files[1..].iter().all(is_current)
        });
        let kept = self.kept.take().filter(|_| is_good);
        let mut analysis = kept.map_or_else(|| self.analyse(root), Ok)?;
        let result = work(self, &mut analysis);
        self.kept = Some(analysis);
        result
    }

    /// The other source files that have any of some words: among the documents, and in the editor's folder
    /// that holds `root`, or else beside it.
    pub fn files_with(&self, words: &[&str], root: &Path) -> Result<Vec<PathBuf>> {
        let walk = match self.folders.iter().find(|folder| root.starts_with(folder)) {
            Some(folder) => WalkDir::new(folder),
            None => WalkDir::new(root.parent().unwrap_or(root)).max_depth(1),
        };
        let is_wanted = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0
                || !(name.starts_with('.') || name == "target" || name == "node_modules")
        };
        let mut paths: BTreeSet<_> = self.documents.keys().cloned().collect();
        for (number, entry) in walk.into_iter().filter_entry(is_wanted).flatten().enumerate() {
            if number == MOST_ENTRIES {
                let words = format!("the editor's folder has over {MOST_ENTRIES} files to search");
                return Err(words.into());
            }
            let path = entry.path();
            let is_prolog = |it: &std::ffi::OsStr| it == "pl" || it == "plt" || it == "prolog";
            if is_cosmos(path) || path.extension().is_some_and(is_prolog) {
                paths.extend(path.canonicalize());
            }
        }
        let has_words = |path: &PathBuf| {
            self.text(path).is_some_and(|it| words.iter().any(|word| it.source.contains(word)))
        };
        Ok(paths.into_iter().filter(|path| path != root && has_words(path)).collect())
    }
}
