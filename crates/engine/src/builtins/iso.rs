//! The flag `iso`, under which a program's own modules get ISO's behaviour where SWI-Prolog departs
//! from it. Libraries are written for the usual behaviour, and keep it, except in `/` and in the
//! standard order.

use crate::arithmetic::Functions;
use crate::machine::prelude::*;
use crate::term::class;

impl Machine {
    /// Whether the built-in that is running must keep to ISO.
    #[inline]
    pub(super) fn is_iso(&self) -> bool {
        self.loader.is_iso_in(&self.database, self.context)
    }

    pub(super) fn set_iso(&mut self, is_iso: bool) {
        if std::mem::replace(&mut self.database.is_iso, is_iso) != is_iso {
            self.atoms.puts_floats_first = is_iso;
            self.functions = Functions::new(is_iso);
            // Code has `/` and atom/1 built in.
            self.database.unlink_all();
        }
    }

    /// Under ISO, refuses a term that is neither a variable nor an atom. A string passes, since
    /// double quotes still make one.
    #[inline]
    pub(super) fn check_iso_atom(&self, term: Cell) -> Result<()> {
        let is_unfit = || !term.is_in(class::VAR | class::ATOM | class::NIL | class::STRING);
        if self.is_iso() && is_unfit() { Err(Error::wrong_type("atom", term)) } else { Ok(()) }
    }

    /// Under ISO `[]` is an atom, so its text is that of `'[]'`.
    #[inline]
    pub(super) fn iso_atom(&mut self, term: Cell) -> Cell {
        if term.is_nil() && self.is_iso() { self.atoms.transient("[]").into() } else { term }
    }

    /// The error for a term that is no character's code.
    #[cold]
    pub(super) fn not_a_code(&self, term: Cell) -> Error {
        match self.is_iso() && term.is_integer() {
            true => Error::representation("character_code"),
            false => Error::expected("character_code", term),
        }
    }
}
