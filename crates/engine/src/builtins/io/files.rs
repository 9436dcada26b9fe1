//! Asking about files and directories, and changing them.

use super::arguments::{Setting, Words, choose};
use super::open::{add_file, unify_handle};
use super::properties::Change;
use crate::builtins::text::Form;
use crate::console::{file_error, reason};
use crate::machine::prelude::*;
use crate::stream::Encoding;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// A file's name, with the term that gave it.
pub(super) struct File {
    pub path: PathBuf,
    term: Cell,
}

impl Argument for File {
    fn decode(m: &mut Machine, term: Cell) -> Result<Self> {
        Ok(File { path: Words::decode(m, term)?.0.into(), term })
    }
}

impl File {
    /// Whether both exist, and are one file. Neither is opened, which might block or be refused.
    fn is_also(&self, other: &File) -> bool {
        #[cfg(unix)]
        let identity = |path: &Path| {
            use std::os::unix::fs::MetadataExt;
            path.metadata().map(|facts| (facts.dev(), facts.ino()))
        };
        #[cfg(not(unix))]
        let identity = |path: &Path| path.canonicalize();
        matches!((identity(&self.path), identity(&other.path)), (Ok(one), Ok(two)) if one == two)
    }

    /// Does something with the file. `action` and `kind` go into the error if that fails.
    fn attempt<'a, T>(
        &'a self,
        action: &'static str,
        kind: &'static str,
        work: impl FnOnce(&'a Path) -> io::Result<T>,
    ) -> Result<T> {
        work(&self.path).map_err(|error| file_error(action, kind, self.term, error))
    }
}

/// exists_file(+File) is semidet.
///
/// File is a regular file.
#[builtin(outside)]
fn exists_file(_: &mut Machine, file: File) -> Outcome {
    Ok(file.path.is_file())
}

/// exists_directory(+Directory) is semidet.
///
/// Directory is a directory.
#[builtin(outside)]
fn exists_directory(_: &mut Machine, directory: File) -> Outcome {
    Ok(directory.path.is_dir())
}

#[derive(Clone, Copy)]
enum Access {
    None,
    Exist,
    Read,
    Write,
    Execute,
}

/// access_file(+File, +Mode) is semidet.
///
/// File allows Mode: `read`, `write`, `append`, `execute`, `search`, `exist` or `none`. A file
/// that does not exist can be written if it can be made.
#[builtin(outside)]
fn access_file(m: &mut Machine, File { path, .. }: File, mode: Cell) -> Outcome {
    use Access::*;
    let modes = [
        ("none", None),
        ("exist", Exist),
        ("read", Read),
        ("write", Write),
        ("append", Write),
        ("update", Write),
        ("execute", Execute),
        ("search", Execute),
    ];
    Ok(match choose(m, mode, "io_mode", &modes)? {
        None => true,
        Write if !path.exists() => Path::new(".")
            .join(path)
            .parent()
            .is_some_and(|folder| folder.is_dir() && allows(folder, Write)),
        access => allows(&path, access),
    })
}

#[cfg(unix)]
fn allows(path: &Path, access: Access) -> bool {
    use rustix::fs::Access as Wanted;
    let wanted = match access {
        Access::None | Access::Exist => Wanted::EXISTS,
        Access::Read => Wanted::READ_OK,
        Access::Write => Wanted::WRITE_OK,
        Access::Execute => Wanted::EXEC_OK,
    };
    rustix::fs::access(path, wanted).is_ok()
}

#[cfg(not(unix))]
fn allows(path: &Path, access: Access) -> bool {
    path.metadata()
        .is_ok_and(|facts| !(matches!(access, Access::Write) && facts.permissions().readonly()))
}

/// same_file(+File1, +File2) is semidet.
///
/// The two names lead to one file, through symbolic links or as hard links.
#[builtin(outside)]
fn same_file(_: &mut Machine, first: File, second: File) -> Outcome {
    Ok(first.path == second.path || first.is_also(&second))
}

/// size_file(+File, -Bytes) is det.
///
/// File has this many Bytes.
#[builtin(outside)]
fn size_file(m: &mut Machine, file: File, bytes: Cell) -> Outcome {
    let size = m.heap.integer(file.attempt("size", "file", fs::metadata)?.len() as i64);
    m.unify(bytes, size)
}

/// time_file(+File, -Time) is det.
///
/// File last changed at Time, in seconds since 1970.
#[builtin(outside)]
fn time_file(m: &mut Machine, file: File, time: Cell) -> Outcome {
    let changed = file.attempt("time", "file", |path| path.metadata()?.modified())?;
    let since = changed.duration_since(std::time::UNIX_EPOCH);
    let seconds = m.heap.float(
        since.map_or_else(|before| -before.duration().as_secs_f64(), |after| after.as_secs_f64()),
    );
    m.unify(time, seconds)
}

/// read_link(+File, -Link, -Target) is semidet.
///
/// File is a symbolic link that holds the text Link, and leads in the end to Target.
#[builtin(outside)]
fn read_link(m: &mut Machine, file: File, link: Cell, target: Cell) -> Outcome {
    let Ok(held) = file.path.read_link() else { return Ok(false) };
    let end = file.path.canonicalize().unwrap_or_else(|_| held.clone());
    Ok(unify_path(m, link, &held)? && unify_path(m, target, &end)?)
}

/// delete_file(+File) is det.
///
/// Deletes File.
#[builtin(outside)]
fn delete_file(_: &mut Machine, file: File) -> Outcome {
    file.attempt("delete", "file", fs::remove_file).map(|()| true)
}

/// rename_file(+Old, +New) is det.
///
/// Gives the file Old the name New, in place of any other file that has it.
#[builtin(outside)]
fn rename_file(_: &mut Machine, old: File, new: File) -> Outcome {
    // A link that took the place of its own target would lose the file.
    if old.is_also(&new) {
        return Err(Error::permission("rename", "file", old.term).because("same file"));
    }
    old.attempt("rename", "file", |path| fs::rename(path, new.path)).map(|()| true)
}

/// make_directory(+Directory) is det.
///
/// Makes Directory, whose parent must exist.
#[builtin(outside)]
fn make_directory(_: &mut Machine, directory: File) -> Outcome {
    directory.attempt("create", "directory", fs::create_dir).map(|()| true)
}

/// delete_directory(+Directory) is det.
///
/// Deletes Directory, which must be empty.
#[builtin(outside)]
fn delete_directory(_: &mut Machine, directory: File) -> Outcome {
    directory.attempt("delete", "directory", fs::remove_dir).map(|()| true)
}

/// directory_files(+Directory, -Names) is det.
///
/// Names are `.`, `..` and the entries of Directory, in alphabetical order.
#[builtin(outside)]
fn directory_files(m: &mut Machine, directory: File, names: Cell) -> Outcome {
    let mut entries: Vec<PathBuf> = directory.attempt("open", "file", |path| {
        path.read_dir()?.map(|entry| Ok(entry?.file_name().into())).collect()
    })?;
    entries.sort();
    unify_paths(m, names, [".".into(), "..".into()].into_iter().chain(entries))
}

/// working_directory(-Old, +New) is det.
///
/// Old is the working directory, ending in `/`, and it changes to New.
#[builtin(outside)]
fn working_directory(m: &mut Machine, old: Cell, new: Cell) -> Outcome {
    let current = current_directory()?.join("");
    if !unify_path(m, old, &current)? {
        return Ok(false);
    }
    let new = File::decode(m, new.deref())?;
    if new.path != current && new.path != Path::new("") {
        new.attempt("chdir", "directory", env::set_current_dir)?;
    }
    Ok(true)
}

pub(super) fn current_directory() -> Result<PathBuf> {
    env::current_dir().map_err(|error| Error::existence("directory", ".").because(reason(&error)))
}

/// tmp_file(+Base, -File) is det.
///
/// File is a name that is not in use, in a directory that no other user can read. The file is
/// deleted when knave ends.
#[builtin(outside)]
fn tmp_file(m: &mut Machine, Words(base): Words, file: Cell) -> Outcome {
    let path = m.streams.temporary_files.lock().name(&base).map_err(no_temporary_file)?;
    unify_path(m, file, &path)
}

fn no_temporary_file(error: io::Error) -> Error {
    let folder = knave_host::temporary_folder().to_string_lossy().into_owned();
    Error::permission("create", "temporary_file", folder).because(reason(&error))
}

/// tmp_file_stream(+Encoding, -File, -Stream) is det.
/// tmp_file_stream(-File, -Stream, +Options) is det.
///
/// Stream writes to File, a new file that no other user can read, and which is deleted when knave
/// ends. Encoding may also be `text` or `binary`. Options are `encoding(Encoding)` and
/// `extension(Extension)`.
#[builtin(outside)]
fn tmp_file_stream(m: &mut Machine, first: Cell, second: Cell, third: Cell) -> Outcome {
    let (mut encoding, mut extension) = (m.term("text", &[]), String::new());
    let [file, stream] = if first.is_var() {
        for setting in Items::<Setting>::decode(m, third)?.0 {
            match &*setting.name {
                "encoding" => encoding = setting.value,
                "extension" => extension = setting.get::<Words>(m)?.0,
                _ => setting.ignore()?,
            }
        }
        [first, second]
    } else {
        encoding = first;
        [second, third]
    };
    if extension.contains(std::path::is_separator) {
        return Err(Error::domain("file_extension", extension));
    } else if !stream.is_var() {
        return Err(Error::uninstantiation(stream));
    }
    let is_binary = encoding == m.term("binary", &[]);
    let encoding = if is_binary { Encoding::Octet } else { Encoding::decode(m, encoding)? };
    let made = m.streams.temporary_files.lock().file(&extension);
    let (opened, path) = made.map_err(no_temporary_file)?;
    let id = add_file(m, opened, path.to_string_lossy().into_owned(), "write", encoding);
    Change::Binary(is_binary).apply(m, id)?;
    Ok(unify_path(m, file, &path)? && unify_handle(m, stream, id)?)
}

pub(super) fn unify_path(m: &mut Machine, term: Cell, path: &Path) -> Outcome {
    Form::Atom.unify(m, term, &path.to_string_lossy())
}

pub(super) fn unify_paths(
    m: &mut Machine,
    term: Cell,
    paths: impl IntoIterator<Item = PathBuf>,
) -> Outcome {
    let names: Vec<Cell> =
        paths.into_iter().map(|path| m.atoms.transient(&path.to_string_lossy()).into()).collect();
    let list = m.heap.list(&names);
    m.unify(term, list)
}
