//! The abstract machine that runs compiled code: a register machine derived from the WAM.
//!
//! A machine is used by one thread at a time, and owns four areas of memory. The heap holds terms.
//! The trail logs the changes that backtracking must undo. Environment frames hold the variables
//! that a clause needs after a call. Choice points hold the states to backtrack to.
//!
//! Code never changes its meaning and names predicates by index, so machines can share it. Each has its
//! own table from index to code. docs/architecture.md follows a clause through all this.

mod alternatives;
mod argument;
mod attention;
mod bags;
mod builtin;
mod capture;
mod clause_search;
mod code;
mod collect;
mod continuation;
mod copy;
mod dispatch;
mod emit;
mod evaluate;
mod exceptions;
mod globals;
mod hooks;
mod instructions;
mod link;
mod memory;
mod meta_call;
#[cfg(native)]
mod native;
mod occurs_check;
mod overflow;
pub mod prelude;
mod profile;
mod query;
mod residue;
mod settings;
mod solver_levels;
mod stacks;
mod start;
mod states;
mod strands;
mod stubs;
mod tabled;
mod text_limit;
mod threads;
mod update;
mod verdict;
mod wake;
mod watched;

pub use alternatives::Step;
pub use argument::{Argument, Indicator, Items, Qualified, VarOr, as_count};
pub use attention::{Bounds, Limits, OwnLimits};
pub use bags::Bag;
pub use builtin::Builtin;
pub use capture::Sites;
pub use clause_search::SearchMode;
pub use hooks::Hooks;
pub use memory::{Memory, Sweeps, mebibytes};
pub use occurs_check::OccursCheck;
pub use profile::{Profile, Subject};
pub use query::Query;
pub use settings::{Nativity, Settings};
pub use states::{State, States};
pub use strands::StrandId;
pub use threads::{Awaited, SignalId, ThreadId};
pub use verdict::{Settled, Verdicts};

use crate::arithmetic::Functions;
use crate::compile::allocate::REGISTERS;
use crate::constraints::Constraints;
use crate::database::{Address, Database};
use crate::error::Outcome;
use crate::sources::Loader;
use crate::stream::Streams;
use crate::tabling::Tables;
use crate::term::{Atom, Atoms, Cell, Copier, Heap, Records, Region};
use code::RegisterOrSlot;
use stacks::{Choice, Frame};
use stubs::stubs;

/// All the state of one Prolog system. `repr(C)` keeps the fields that instructions use together at
/// the start. A field that belongs to one engine or thread is also listed in `strands`.
#[repr(C)]
pub struct Machine {
    pub(crate) heap: Heap,
    /// The newest choice point.
    choice: *mut Choice,
    /// The cut barrier: the newest choice point when the current predicate was called. A cut drops
    /// all newer ones.
    barrier: *mut Choice,
    /// The return address of the current clause. A clause that makes calls saves it in its frame.
    continuation: Address,
    /// How many calls, and how many returns, are left until the next poll. See `attention`.
    call_fuel: i64,
    return_fuel: i64,
    frame_limit: *mut Cell,
    choice_limit: *mut Choice,
    /// The newest choice point that has a cleanup goal, or null.
    newest_cleanup: *mut Choice,
    /// The current environment frame. Like the heap top, it is held in a processor register while
    /// code runs.
    frame: Frame,
    handoff: Handoff,
    pub(crate) database: Database,
    registers: [Cell; REGISTERS],
    recent_calls: [meta_call::Recent; meta_call::RECENT_CALLS],

    pub(crate) atoms: Atoms,
    pub(crate) copier: Copier,
    /// The thrown terms and goals that Rust code holds, whose atoms must not be freed.
    records: Records,
    pub(crate) functions: Functions,
    /// The random state, and the flags that arithmetic heeds.
    pub(crate) arithmetic: knave_number::Context,
    pub(crate) limits: Limits,
    pub(crate) memory: Memory,
    pub(crate) profile: Option<Box<Profile>>,
    #[cfg(native)]
    heat: native::Heat,
    pub(crate) settings: Settings,
    pub(crate) hooks: Hooks,
    pub(crate) constraints: Constraints,
    pub(crate) tables: Tables,
    pub(crate) streams: Streams,
    pub(crate) loader: Loader,
    pub(crate) globals: globals::Globals,
    pub(crate) bags: bags::Bags,
    pub(crate) residue: residue::Residue,
    /// Whether programs are kept from files, processes and the environment.
    pub(crate) is_sandboxed: bool,
    pub(crate) occurs_check: OccursCheck,
    strands: strands::Strands,
    pub(crate) threads: threads::Threads,
    /// What the floors above keep.
    pub(crate) states: States,
    /// The module from which the running built-in was called.
    pub(crate) context: Atom,
    /// Where to jump after a `control` built-in succeeds, if it is not to return to its caller.
    diversion: Option<Address>,
    /// The continuation and the alternative that a goal has directly inside det/1's check.
    running_check: Option<(Address, Address)>,
    solver_levels: solver_levels::SolverLevels,
    enumerations: alternatives::Enumerations,
    shapes: meta_call::Shapes,
    pub(crate) sites: Sites,
    exceptions: exceptions::Exceptions,
    /// The choice point that the innermost query pushed when it was opened.
    query_base: *mut Choice,
    query_depth: usize,
    region: Region,
}

/// The arguments that an instruction passes to its slow path. See `dispatch::Flow::Finish`.
#[repr(C)]
struct Handoff {
    finish: fn(&mut Machine) -> Address,
    instruction: Address,
    next: Address,
    otherwise: Address,
    /// The call instruction that entered the current predicate, while its first instruction runs.
    call_site: Address,
    operands: [Cell; 4],
    target: RegisterOrSlot,
    /// The last instructions to meet a float, and an integer of more than 61 bits, for native code to expect.
    met_floats: Address,
    met_wide: Address,
}

impl Machine {
    #[inline]
    pub(crate) fn unify(&mut self, left: Cell, right: impl Into<Cell>) -> Outcome {
        match self.occurs_check {
            OccursCheck::Off => Ok(self.heap.unify(left, right.into())),
            check => self.unify_finitely(left, right.into(), check),
        }
    }

    /// The atom with this text, never freed: for names that Rust code spells out or keeps.
    pub(crate) fn atom(&mut self, text: &str) -> Atom {
        self.atoms.permanent(text)
    }

    #[inline]
    pub(crate) fn text(&self, atom: Atom) -> &str {
        self.atoms.text(atom)
    }

    /// `name(arguments…)`, or the atom for none.
    pub(crate) fn term(&mut self, name: &str, arguments: &[Cell]) -> Cell {
        let name = self.atom(name);
        self.heap.callable(name, arguments)
    }

    /// The value that the program has given a flag, if it has. This is quick if it has not.
    #[inline]
    pub(crate) fn changed_flag(&mut self, name: &str) -> Option<Cell> {
        let stored = self.database.flags.get(&self.atoms.find(name)?)?;
        Some(stored.value.load(&mut self.heap))
    }
}
