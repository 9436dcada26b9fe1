//! The bytes of a memory file, shared by its handle and the stream that writes it.

use std::io::{self, Cursor, ErrorKind, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Clone, Default)]
pub struct SharedBytes(Arc<Mutex<Vec<u8>>>);

impl SharedBytes {
    pub fn lock(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct MemoryWriter {
    pub bytes: SharedBytes,
    pub offset: u64,
    /// Whether what follows the offset moves along, and is not written over.
    pub inserts: bool,
    /// The most bytes that the file may have.
    pub limit: usize,
}

impl MemoryWriter {
    pub(super) fn write(&mut self, new: &[u8]) -> io::Result<usize> {
        let mut bytes = self.bytes.lock();
        let start = self.offset.min(bytes.len() as u64) as usize;
        if new.len() + if self.inserts { bytes.len() } else { start } > self.limit {
            return Err(ErrorKind::OutOfMemory.into());
        } else if self.inserts {
            bytes.splice(start..start, new.iter().copied());
        } else {
            let mut cursor = Cursor::new(&mut *bytes);
            cursor.set_position(start as u64);
            cursor.write_all(new)?;
        }
        self.offset = (start + new.len()) as u64;
        Ok(new.len())
    }

    pub(super) fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let bytes = self.bytes.lock();
        let mut cursor = Cursor::new(&*bytes);
        cursor.set_position(self.offset);
        self.offset = cursor.seek(target)?.min(bytes.len() as u64);
        Ok(self.offset)
    }
}
