//! The Prolog libraries in the binary, which load when one of their exports is first called.

pub struct Library {
    /// As in `library(Name)`.
    pub name: &'static str,
    pub autoloaded: bool,
    pub text: &'static str,
}

impl Library {
    /// Whether its exports count as built-ins.
    pub fn is_system(&self) -> bool {
        self.name.starts_with("system/")
    }

    /// Whether it is autoloaded whatever the flag says: it is built in, or a command calls it.
    pub fn is_always_at_hand(&self) -> bool {
        self.is_system() || matches!(self.name, "cosmos" | "laws" | "plunit" | "why")
    }

    /// The library that this file serves: `clpb` for `clpb/bdd`. Each dialect stands alone.
    pub fn whole(&self) -> Option<&'static Library> {
        Library::named(self.name.rsplit_once('/').filter(|it| it.0 != "dialect")?.0)
    }

    pub fn all() -> &'static [Library] {
        LIBRARIES
    }

    /// The name and arity of all that libraries export, each with its library.
    pub fn all_exports() -> impl Iterator<Item = ((&'static str, usize), &'static Library)> {
        EXPORTS.iter().map(|export| ((export.name, export.arity), &LIBRARIES[export.library]))
    }

    pub fn named(name: &str) -> Option<&'static Library> {
        LIBRARIES.iter().find(|library| library.name == name)
    }

    /// The library that exports a predicate; an autoloaded one, if any does.
    pub fn exporting(name: &str, arity: usize) -> Option<&'static Library> {
        Some(&LIBRARIES[Export::named(name, arity)?.library])
    }

    /// Whether that library only offers it, so that any other meaning of the name comes first.
    pub fn offers(name: &str, arity: usize) -> bool {
        Export::named(name, arity).is_some_and(|export| export.is_offer)
    }
}

pub struct Export {
    pub name: &'static str,
    pub arity: usize,
    pub library: usize,
    pub is_offer: bool,
}

impl Export {
    fn named(name: &str, arity: usize) -> Option<&'static Export> {
        let first = EXPORTS.partition_point(|export| (export.name, export.arity) < (name, arity));
        EXPORTS.get(first).filter(|export| (export.name, export.arity) == (name, arity))
    }
}

// `LIBRARIES`, and `EXPORTS` sorted by name and arity.
include!(concat!(env!("OUT_DIR"), "/libraries.rs"));
