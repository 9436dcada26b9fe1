//! The atom table of one machine.
//!
//! An atom is an index, so code compiled against a table stays valid in every copy of it. Atoms
//! that a running program makes are freed when nothing mentions them; whoever keeps one where the
//! collector does not look (anywhere but the stacks and the clauses) pins it.

use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Atom(u32);

impl Atom {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) const fn from_index(index: usize) -> Self {
        Atom(index as u32)
    }
}

macro_rules! known_atoms {
    ($($name:ident $text:literal)*) => {
        /// The atoms that have the same index in every table.
        pub mod atoms {
            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Index { $($name),* }
            $(pub const $name: super::Atom = super::Atom(Index::$name as u32);)*
        }
        const KNOWN: &[&str] = &[$($text),*];
    };
}

known_atoms! {
    NIL "[]" CONS "[|]" TRUE "true" FALSE "false" CUT "!"
    COMMA "," SEMICOLON ";" BAR "|" ARROW "->" SOFT_ARROW "*->" NOT "\\+" COLON ":"
    NECK ":-" QUERY "?-" GRAMMAR_NECK "-->" MATCH_NECK "=>" CALL "call"
    LESS "<" EQUAL "=" GREATER ">" MINUS "-" PLUS "+" SLASH "/" DOUBLE_SLASH "//"
    CARET "^" USER "user" SYSTEM "system" CLPFD "clpfd" ERROR "error" ATT "att" VAR "$VAR"
    END_OF_FILE "end_of_file" LIBRARY "library" RULE "$rule" DEFERRED "$deferred" RESIDUE "$residue"
    CONSTRAINED "$constrained"
    DOLLAR "$" UNIFY_HOOK "attr_unify_hook" RET "ret"
    TERM_EXPANSION "term_expansion" GOAL_EXPANSION "goal_expansion"
}

#[derive(Clone)]
struct Entry {
    text: Arc<str>,
    pinned: bool,
    /// Not found by its text: `[]`, and handles such as streams.
    unique: bool,
    /// Known to have one byte a character, so that it is indexed in constant time.
    ascii: bool,
}

#[derive(Clone)]
pub struct Atoms {
    entries: Vec<Entry>,
    by_text: FxHashMap<Arc<str>, Atom>,
    free: Vec<Atom>,
    bytes: usize,
}

/// What an atom costs beyond its text, in bytes.
const OVERHEAD: usize = 80;

impl Default for Atoms {
    fn default() -> Self {
        let mut table = Atoms {
            entries: Vec::with_capacity(1700),
            by_text: FxHashMap::with_capacity_and_hasher(1700, Default::default()),
            free: Vec::new(),
            bytes: 0,
        };
        table.unique(KNOWN[0]);
        for text in &KNOWN[1..] {
            table.permanent(text);
        }
        table
    }
}

impl Atoms {
    #[inline]
    pub fn text(&self, atom: Atom) -> &str {
        &self.entries[atom.index()].text
    }

    /// The text, without borrowing the table.
    pub fn shared_text(&self, atom: Atom) -> Arc<str> {
        self.entries[atom.index()].text.clone()
    }

    /// The atoms that can be found by their text, in no order.
    pub fn all(&self) -> impl Iterator<Item = Atom> {
        self.by_text.values().copied()
    }

    pub fn find(&self, text: &str) -> Option<Atom> {
        self.by_text.get(text).copied()
    }

    /// The atom with this text, to be freed when no term mentions it.
    pub fn transient(&mut self, text: &str) -> Atom {
        self.find(text).unwrap_or_else(|| {
            let text: Arc<str> = text.into();
            let atom = self.add(Entry {
                text: text.clone(),
                pinned: false,
                unique: false,
                ascii: text.is_ascii(),
            });
            self.by_text.insert(text, atom);
            atom
        })
    }

    /// The atom with this text, never freed.
    pub fn permanent(&mut self, text: &str) -> Atom {
        let atom = self.transient(text);
        self.pin(atom)
    }

    /// A new atom that differs from every other, whatever its text.
    pub fn unique(&mut self, text: &str) -> Atom {
        self.add(Entry { text: text.into(), pinned: true, unique: true, ascii: false })
    }

    pub fn is_unique(&self, atom: Atom) -> bool {
        self.entries[atom.index()].unique
    }

    pub fn is_ascii(&self, atom: Atom) -> bool {
        self.entries[atom.index()].ascii
    }

    pub fn pin(&mut self, atom: Atom) -> Atom {
        self.entries[atom.index()].pinned = true;
        atom
    }

    /// One more than the highest index in use.
    pub fn capacity(&self) -> usize {
        self.entries.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Frees the atoms that are neither pinned nor marked.
    pub fn sweep(&mut self, marked: &[bool]) {
        let nothing: Arc<str> = "".into();
        for (index, entry) in self.entries.iter_mut().enumerate() {
            if !entry.pinned && !marked[index] {
                self.by_text.remove(&entry.text);
                self.bytes -= entry.text.len() + OVERHEAD;
                *entry = Entry { text: nothing.clone(), pinned: true, unique: true, ascii: false };
                self.free.push(Atom::from_index(index));
            }
        }
    }

    fn add(&mut self, entry: Entry) -> Atom {
        self.bytes += entry.text.len() + OVERHEAD;
        if let Some(atom) = self.free.pop() {
            self.entries[atom.index()] = entry;
            return atom;
        }
        self.entries.push(entry);
        Atom::from_index(self.entries.len() - 1)
    }
}
