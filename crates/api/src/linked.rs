//! What an engine remembers of the relations written in Rust that it has met.

use rustc_hash::{FxHashMap, FxHashSet};

/// A relation is identified by the address of its source.
#[derive(Clone, Default)]
pub(crate) struct Linked {
    pub names: Names,
    /// The relations that are loaded, with all that they call.
    pub complete: FxHashSet<usize>,
}

/// The name of each relation's predicate. It is the relation's Rust path, so it can clash with
/// nothing in Prolog.
#[derive(Clone, Default)]
pub(crate) struct Names {
    by_identity: FxHashMap<usize, String>,
    /// Functions and blocks are no part of the path, so several relations may have the same.
    uses: FxHashMap<String, usize>,
}

impl Names {
    pub fn of(&mut self, identity: usize, module: &str, name: &str) -> &str {
        self.by_identity.entry(identity).or_insert_with(|| {
            let path = format!("{module}::{name}");
            let uses = self.uses.entry(path.clone()).or_default();
            *uses += 1;
            if *uses == 1 { path } else { format!("{path}#{uses}") }
        })
    }
}
