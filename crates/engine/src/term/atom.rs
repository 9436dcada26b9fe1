//! The atom table of one machine.
//!
//! An atom is an index into the table, so compiled code stays valid with any copy of the table.
//! Atoms that a running program makes are garbage collected. Code that keeps one where
//! `Machine::free_atoms` does not look must *pin* it, which keeps it for good.

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smol_str::SmolStr;
use std::hash::BuildHasher;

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
        #[cfg_attr(not(native), allow(dead_code))]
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
    CONSTRAINED "$constrained" ABS "abs" SQRT "sqrt"
    DOLLAR "$" UNIFY_HOOK "attr_unify_hook" RET "ret" DICT "$dict" DOT "$dot"
    TERM_EXPANSION "term_expansion" GOAL_EXPANSION "goal_expansion"
}

#[derive(Clone)]
struct Entry {
    /// Short text lies here, so most atoms need no allocation.
    text: SmolStr,
    pinned: bool,
    /// Not found by its text: `[]`, and handles such as streams.
    unique: bool,
    /// Known to have one byte a character, so that it is indexed in constant time.
    ascii: bool,
    /// Its text, if that is one character.
    character: Option<char>,
}

#[derive(Clone)]
pub struct Atoms {
    entries: Vec<Entry>,
    /// With its hash beside each atom, this grows and is swept without a look at any text.
    by_text: HashTable<(u32, Atom)>,
    /// The ASCII characters, which are never freed. `[]` stands for one that is not made yet.
    characters: [Atom; 128],
    free: Vec<Atom>,
    bytes: usize,
    /// Whether the standard order has all floats before other numbers, as ISO does. It is kept here
    /// because every comparison has this table at hand.
    pub puts_floats_first: bool,
}

/// What an atom costs beyond its text, in bytes.
const OVERHEAD: usize = 48;

#[inline]
fn hash_of(text: &str) -> u32 {
    FxBuildHasher.hash_one(text.as_bytes()) as u32
}

/// The hash table takes its tags from a hash's top bits, and its bucket from the bottom ones.
#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Default for Atoms {
    fn default() -> Self {
        let mut table = Atoms {
            entries: Vec::with_capacity(1700),
            by_text: HashTable::with_capacity(1700),
            characters: [atoms::NIL; 128],
            free: Vec::new(),
            bytes: 0,
            puts_floats_first: false,
        };
        let nil = table.unique(KNOWN[0]);
        table.pin(nil);
        for text in &KNOWN[1..] {
            table.spelled_out(text);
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
    #[inline]
    pub fn shared_text(&self, atom: Atom) -> SmolStr {
        self.entries[atom.index()].text.clone()
    }

    /// The atoms that can be found by their text, in no order.
    pub fn all(&self) -> impl Iterator<Item = Atom> {
        self.by_text.iter().map(|entry| entry.1)
    }

    pub fn find(&self, text: &str) -> Option<Atom> {
        self.find_hashed(text, hash_of(text))
    }

    #[inline]
    fn find_hashed(&self, text: &str, hash: u32) -> Option<Atom> {
        let is_it = |&(other, atom): &(u32, Atom)| other == hash && self.text(atom) == text;
        self.by_text.find(spread(hash), is_it).map(|found| found.1)
    }

    /// The atom with this text, to be freed when no term mentions it.
    #[inline]
    pub fn transient(&mut self, text: &str) -> Atom {
        match *text.as_bytes() {
            [byte @ ..128] if self.characters[byte as usize] != atoms::NIL => {
                self.characters[byte as usize]
            }
            _ => self.intern(text, || text.into()),
        }
    }

    fn intern(&mut self, text: &str, keep: impl FnOnce() -> SmolStr) -> Atom {
        let hash = hash_of(text);
        self.find_hashed(text, hash).unwrap_or_else(|| {
            let (pinned, ascii) = (text.len() == 1, text.is_ascii());
            let character = text.parse().ok();
            let atom = self.add(Entry { text: keep(), pinned, unique: false, ascii, character });
            self.by_text.insert_unique(spread(hash), (hash, atom), |entry| spread(entry.0));
            if let [byte] = *text.as_bytes() {
                self.characters[byte as usize] = atom;
            }
            atom
        })
    }

    /// The atom with this text, never freed.
    pub fn permanent(&mut self, text: &str) -> Atom {
        let atom = self.transient(text);
        self.pin(atom)
    }

    /// The same for a name in the binary, which need not be copied. Start-up makes hundreds.
    pub fn spelled_out(&mut self, text: &'static str) -> Atom {
        let atom = self.intern(text, || SmolStr::new_static(text));
        self.pin(atom)
    }

    /// A new atom that differs from every other, whatever its text. It is not pinned.
    pub fn unique(&mut self, text: &str) -> Atom {
        self.add(Entry {
            text: text.into(),
            pinned: false,
            unique: true,
            ascii: false,
            character: None,
        })
    }

    pub fn is_unique(&self, atom: Atom) -> bool {
        self.entries[atom.index()].unique
    }

    #[inline]
    pub fn character(&self, atom: Atom) -> Option<char> {
        self.entries[atom.index()].character
    }

    #[inline]
    pub fn is_ascii(&self, atom: Atom) -> bool {
        self.entries[atom.index()].ascii
    }

    pub fn is_pinned(&self, atom: Atom) -> bool {
        self.entries[atom.index()].pinned
    }

    pub fn pin(&mut self, atom: Atom) -> Atom {
        self.entries[atom.index()].pinned = true;
        atom
    }

    /// One more than the highest index in use.
    pub fn capacity(&self) -> usize {
        self.entries.len()
    }

    pub fn count(&self) -> usize {
        self.entries.len() - self.free.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Frees the atoms that are neither pinned nor marked.
    pub fn sweep(&mut self, marked: &[bool]) {
        self.by_text.retain(|(_, atom)| marked[atom.index()] || self.entries[atom.index()].pinned);
        for (index, entry) in self.entries.iter_mut().enumerate() {
            if !entry.pinned && !marked[index] {
                self.bytes -= entry.text.len() + OVERHEAD;
                *entry = Entry {
                    text: SmolStr::default(),
                    pinned: true,
                    unique: true,
                    ascii: false,
                    character: None,
                };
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
