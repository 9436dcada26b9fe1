//! How long a text may be. Whatever builds text in Rust checks here as it goes.

use super::Machine;
use crate::error::{Error, Result};

impl Machine {
    /// In bytes. A text is copied once or twice on its way into a term, and its buffer grows by
    /// doubling, so this keeps all of that within the stack limit.
    #[inline]
    pub(crate) fn text_limit(&self) -> usize {
        self.settings.stack_limit / 4
    }

    #[inline]
    pub(crate) fn check_text_length(&self, bytes: usize) -> Result<()> {
        if bytes > self.text_limit() { Err(self.too_much_text()) } else { Ok(()) }
    }

    #[cold]
    pub(crate) fn too_much_text(&self) -> Error {
        let limit = self.text_limit() as f64 / f64::from(1 << 20);
        Error::resource("memory").because(format!(
            "the text is longer than {limit:.1} MiB, a quarter of the stack limit"
        ))
    }
}
