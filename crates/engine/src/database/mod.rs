//! The program: modules, their procedures, and each procedure's clauses and code.
//!
//! A *procedure* is a name and arity in a module, whether or not the module defines it. Compiled
//! code calls a procedure of its own module by index, through [`Database::entries`]. Each entry
//! starts as a stub that links the procedure: it finds the definition, compiles it if need be, and
//! stores the address of the code. So a change to the program never patches code. It only resets
//! entries.

mod code;
mod entries;
mod flags;
mod index;
mod journal;
mod meaning;
mod module;
mod primitive;
mod private;
mod procedure;
mod store;
mod tabling;

pub use code::{Address, Code, Origin};
pub use flags::{FlagKind, StoredFlag};
pub use module::{Module, Unknown};
pub use primitive::{PRIMITIVES, Primitive, is_control};
pub use private::Private;
pub use procedure::{MAX_ARITY, Procedure, ProcedureId, Signature};
pub use store::{Clause, ClauseId, ClauseStore, Cursor, End, Location, Owner};
pub use tabling::{Mode, Modes, Tabling, Upkeep};

use crate::term::{Atom, Atoms, Cell, Functor, atoms};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Roughly what a procedure takes beyond its clauses, with its index and code. It is never freed.
const PROCEDURE_BYTES: usize = 1000;

const CONSTRUCTS: &[(&str, usize)] =
    &[(",", 2), (";", 2), ("|", 2), ("->", 2), ("*->", 2), ("\\+", 1), ("!", 0)];

/// By arity, what programs may not redefine among the primitives and the system's libraries.
const PROTECTED: &[(usize, &str)] = &[
    (0, "true fail false"),
    (1, "var nonvar atom atomic number integer float compound callable once"),
    (2, r"= \= is < =< =:= =\= >= > @< @=< == \== @>= @> phrase"),
    (3, "findall catch bagof setof phrase"),
];

/// The meta_predicate/1 modes of constructs, primitives and built-ins, for programs that ask.
const GOAL_TAKERS: &[(&str, &str)] = &[
    (",", "00"),
    (";", "00"),
    ("->", "00"),
    ("*->", "00"),
    ("\\+", "0"),
    ("call", "0"),
    ("not", "0"),
    ("once", "0"),
    ("ignore", "0"),
    ("forall", "00"),
    ("findall", "?0?"),
    ("findall", "?0??"),
    ("catch", "0?0"),
    ("at_halt", "0"),
    ("initialization", "0"),
    ("initialization", "0?"),
    ("reset", "0??"),
    ("sig_atomic", "0"),
    ("snapshot", "0"),
    ("thread_signal", "?0"),
    ("transaction", "0"),
    ("with_mutex", "?0"),
    ("with_output_to", "?0"),
    ("with_tty_raw", "0"),
];

/// What code must check before it takes a goal's success for truth. See `machine::verdict`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scrutiny {
    /// Nothing, as in SWI-Prolog.
    None,
    /// The constraints that the goal has posted.
    Posted,
    /// Those, and the older ones whose variables it has bound.
    Bound,
}

#[derive(Clone)]
#[repr(C)]
pub struct Database {
    /// Where each procedure's code starts.
    pub entries: entries::Entries,
    /// The entry of a procedure that has no code yet: the stub that links it.
    pub unlinked: Address,
    procedures: Vec<Procedure>,
    by_name: FxHashMap<(Atom, Functor), ProcedureId>,
    pub modules: FxHashMap<Atom, Module>,
    pub flags: BTreeMap<Atom, StoredFlag>,
    /// The names for which code relies on another module's definition. Redefining one unlinks all
    /// code.
    pub borrowed: FxHashSet<Functor>,
    /// The built-ins that a module has redefined after some code had them built in.
    pub overridden: Vec<&'static Signature>,
    /// Counts the changes that may alter what a name means.
    pub version: u64,
    /// Code that has been replaced, but may still be running.
    retired: Vec<Arc<Code>>,
    /// How much of that was still running when last looked at.
    retired_but_running: usize,
    /// Roughly the size of all procedures, clauses and flags.
    pub bytes: usize,
    /// How many registers any code or call uses.
    pub registers_used: usize,
    pub scrutiny: Scrutiny,
    /// Whether code must heed the flag `occurs_check`, which the program has set or may set.
    pub heeds_occurs_check: bool,
    /// Whether the tracer is on, so that the program's own procedures lead to it.
    pub is_traced: bool,
    /// The dynamic procedures that incremental tables follow.
    pub incremental: Vec<ProcedureId>,
    thread_local: Vec<ProcedureId>,
    /// The serial number of the strand whose thread-local clauses are in place.
    strand: usize,
    journal: journal::Journal,
    /// Whether any module has been given a `program_space`.
    pub has_module_limits: bool,
    /// The flag `iso`.
    pub is_iso: bool,
    stamps: usize,
}

impl Database {
    pub fn empty(unlinked: Address) -> Database {
        Database {
            entries: entries::Entries::new(Vec::with_capacity(1024)),
            unlinked,
            procedures: Vec::with_capacity(1024),
            by_name: FxHashMap::with_capacity_and_hasher(1024, Default::default()),
            modules: [atoms::SYSTEM, atoms::USER]
                .map(|name| (name, Module::new(name)))
                .into_iter()
                .collect(),
            flags: BTreeMap::new(),
            borrowed: FxHashSet::default(),
            overridden: Vec::new(),
            version: 0,
            retired: Vec::new(),
            retired_but_running: 0,
            bytes: 0,
            registers_used: 0,
            scrutiny: Scrutiny::None,
            heeds_occurs_check: false,
            is_traced: false,
            incremental: Vec::new(),
            thread_local: Vec::new(),
            strand: 0,
            journal: Default::default(),
            has_module_limits: false,
            is_iso: false,
            stamps: 0,
        }
    }

    pub fn new(
        atoms: &mut Atoms,
        builtins: impl Iterator<Item = &'static Signature>,
        unlinked: Address,
    ) -> Database {
        let mut database = Database::empty(unlinked);
        let first = database.intern(atoms::USER, Functor::new(atoms::CALL, 1));
        assert_eq!(first, ProcedureId::CALL);
        for builtin in builtins {
            let functor = Functor::new(atoms.spelled_out(builtin.name), builtin.arity);
            let id = database.intern(atoms::SYSTEM, functor);
            let procedure = &mut database[id];
            assert!(!procedure.defined, "{}/{} is declared twice", builtin.name, builtin.arity);
            (procedure.builtin, procedure.defined, procedure.iso) =
                (Some(builtin), true, builtin.iso);
        }
        for &(name, arity, primitive) in PRIMITIVES {
            let id =
                database.intern(primitive.module(), Functor::new(atoms.spelled_out(name), arity));
            database[id].primitive = Some(primitive);
            database[id].defined = primitive.module() == atoms::SYSTEM;
        }
        let calls = (1..=8).map(|arity| ("call", arity));
        for (name, arity) in CONSTRUCTS.iter().copied().chain(calls) {
            let id = database.intern(atoms::SYSTEM, Functor::new(atoms.spelled_out(name), arity));
            (database[id].defined, database[id].iso) = (true, true);
        }
        for (name, arity) in PROTECTED
            .iter()
            .flat_map(|&(arity, names)| names.split(' ').map(move |name| (name, arity)))
        {
            let id = database.intern(atoms::SYSTEM, Functor::new(atoms.spelled_out(name), arity));
            database[id].iso = true;
        }
        for &(name, modes) in GOAL_TAKERS {
            let id =
                database.intern(atoms::SYSTEM, Functor::new(atoms.spelled_out(name), modes.len()));
            let mode =
                |mode| if mode == '0' { Cell::small(0) } else { atoms.permanent("?").into() };
            database[id].meta_arguments = Some(modes.chars().map(mode).collect());
        }
        database
    }

    #[inline]
    pub fn find(&self, module: Atom, functor: Functor) -> Option<ProcedureId> {
        self.by_name.get(&(module, functor)).copied()
    }

    /// The procedure of a name in a module, which is made if it is new.
    pub fn procedure(&mut self, atoms: &mut Atoms, module: Atom, functor: Functor) -> ProcedureId {
        self.find(module, functor).unwrap_or_else(|| {
            self.module_mut(atoms.pin(module));
            atoms.pin(functor.name());
            self.intern(module, functor)
        })
    }

    /// The procedure, which is made if it is new. The caller pins its atoms.
    fn intern(&mut self, module: Atom, functor: Functor) -> ProcedureId {
        *self.by_name.entry((module, functor)).or_insert_with(|| {
            self.procedures.push(Procedure::new(module, functor));
            self.bytes += PROCEDURE_BYTES;
            self.entries.push(self.unlinked);
            self.registers_used = self.registers_used.max(functor.arity() + 2);
            ProcedureId::from_index(self.procedures.len() - 1)
        })
    }

    /// The procedure that runs a tabled one's clauses, which is made if it is new.
    #[inline]
    pub fn worker(&mut self, id: ProcedureId) -> ProcedureId {
        self[id].worker.unwrap_or_else(|| {
            let worker = self.add_nameless(id);
            self[worker].works_for = Some(id);
            *self[id].worker.insert(worker)
        })
    }

    /// The procedure that runs as this one does without det/1's check, which is made if it is new.
    pub fn unchecked(&mut self, id: ProcedureId) -> ProcedureId {
        self[id].unchecked.unwrap_or_else(|| {
            let unchecked = self.add_nameless(id);
            self[unchecked].unchecked = Some(unchecked);
            *self[id].unchecked.insert(unchecked)
        })
    }

    fn add_nameless(&mut self, like: ProcedureId) -> ProcedureId {
        self.procedures.push(Procedure::new(self[like].module, self[like].functor));
        self.entries.push(self.unlinked);
        ProcedureId::from_index(self.procedures.len() - 1)
    }

    pub fn procedures(&self) -> impl Iterator<Item = (ProcedureId, &Procedure)> {
        self.procedures.iter().enumerate().map(|(index, it)| (ProcedureId::from_index(index), it))
    }

    pub fn get(&self, index: usize) -> Option<&Procedure> {
        self.procedures.get(index)
    }

    /// The module, which is made if it is new. The caller pins its name.
    pub fn module_mut(&mut self, name: Atom) -> &mut Module {
        self.modules.entry(name).or_insert_with(|| Module::new(name))
    }

    /// A number that no other cursor has had.
    pub fn next_stamp(&mut self) -> usize {
        self.stamps += 1;
        self.stamps
    }

    /// Drops a procedure's cursors that are not `waiting`, and the clauses only they could see.
    #[inline]
    pub fn tidy(&mut self, id: ProcedureId, waiting: impl Fn(Owner) -> bool) {
        self.procedures[id.index()].clauses.tidy(waiting, &mut self.retired);
    }

    /// The same for those below one that is waiting, as they can be when strands take turns.
    pub fn sweep_cursors(&mut self, id: ProcedureId, waiting: impl Fn(Owner) -> bool) {
        self.procedures[id.index()].clauses.sweep(waiting, &mut self.retired);
    }

    /// A copy for other machines, which shares the code, and in which nothing is running.
    pub fn shared(&self) -> Database {
        let codes = self.procedures.iter().filter_map(|procedure| procedure.code.as_ref());
        codes.for_each(|code| code.share(self.procedures.len()));
        let mut copy = self.clone();
        copy.journal = Default::default();
        for procedure in &mut copy.procedures {
            procedure.clauses.tidy(|_| false, &mut copy.retired);
        }
        copy.free_retired_code(std::iter::empty());
        copy
    }

    pub fn erase(&mut self, id: ProcedureId, clause: ClauseId) {
        if self[id].clauses.is_erased(clause) {
            return;
        }
        let may_come_back = self.is_in_transaction() && self.log_erasure(id, clause);
        let procedure = &mut self.procedures[id.index()];
        let bytes = procedure.clauses[clause].bytes();
        (self.bytes, procedure.bytes) = (self.bytes - bytes, procedure.bytes.saturating_sub(bytes));
        procedure.clauses.hide(clause);
        procedure.clauses.erasures += 1;
        if !may_come_back {
            procedure.clauses.release_when_unseen(clause, &mut self.retired);
        }
        if !procedure.dynamic || procedure.single_sided {
            self.unlink(id);
        }
    }

    pub fn retired_count(&self) -> usize {
        self.retired.len()
    }

    pub fn retire(&mut self, code: Arc<Code>) {
        self.retired.push(code);
    }

    pub fn is_retired(&self, address: Address) -> bool {
        self.retired.iter().any(|code| code.contains(address))
    }

    /// Whether enough code is retired to pay for a scan of stacks of this size.
    pub fn has_much_retired_code(&self, stack_bytes: usize) -> bool {
        self.retired.len() > 256 + 2 * self.retired_but_running + stack_bytes / 1024
    }

    /// Frees the retired code that none of these words points into.
    pub fn free_retired_code(&mut self, words: impl Iterator<Item = usize>) {
        self.retired.sort_by_key(|code| code.span().start);
        let mut running = vec![false; self.retired.len()];
        for word in words {
            let after = self.retired.partition_point(|code| code.span().start <= word);
            if after > 0 && word <= self.retired[after - 1].span().end {
                running[after - 1] = true;
            }
        }
        let mut running = running.into_iter();
        self.retired.retain(|_| running.next() == Some(true));
        self.retired_but_running = self.retired.len();
    }

    /// The code around an address, by a search of all of it.
    pub fn code_at(&self, address: Address) -> Option<Arc<Code>> {
        let current =
            self.procedures.iter().flat_map(|it| it.code.iter().chain(it.clauses.codes()));
        current.chain(&self.retired).find(|code| code.contains(address)).cloned()
    }

    /// The procedure whose code is around an address, by a search of all of them.
    pub fn procedure_at(&self, address: Address) -> Option<ProcedureId> {
        let holds = |it: &Procedure| {
            it.code.iter().chain(it.clauses.codes()).any(|code| code.contains(address))
        };
        self.procedures.iter().position(holds).map(ProcedureId::from_index)
    }

    /// Visits every word that could mention an atom.
    pub fn visit_words(&self, visit: &mut impl FnMut(&Cell)) {
        for procedure in &self.procedures {
            procedure
                .clauses
                .stored()
                .flat_map(|clause| clause.record.cells())
                .for_each(&mut *visit);
        }
        self.retired.iter().flat_map(|code| code.words()).for_each(|word| visit(&Cell(word)));
    }
}

impl std::ops::Index<ProcedureId> for Database {
    type Output = Procedure;

    #[inline]
    fn index(&self, id: ProcedureId) -> &Procedure {
        &self.procedures[id.index()]
    }
}

impl std::ops::IndexMut<ProcedureId> for Database {
    #[inline]
    fn index_mut(&mut self, id: ProcedureId) -> &mut Procedure {
        &mut self.procedures[id.index()]
    }
}
