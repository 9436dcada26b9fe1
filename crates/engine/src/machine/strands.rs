//! Strands: the separate runs that engines and threads are, over one program.
//!
//! A strand has its own stacks, solver, tables, global variables and thread-local clauses. The
//! running one keeps them in the machine's own fields, so code that has no use for strands pays
//! nothing. Switching exchanges those fields with a parked strand's.

use super::memory::Memory;
use super::stacks::{Choice, Frame};
use super::{Handoff, Machine, alternatives, bags, exceptions, globals, residue, solver_levels};
use crate::constraints::Constraints;
use crate::database::{Address, Private};
use crate::error::{Error, Result};
use crate::sources::Loading;
use crate::tabling::Tables;
use crate::term::{Atom, Cell, Heap, HeapExhausted, Region, atoms};
use std::mem::swap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

const MOST_STRANDS: usize = 50_000;
/// So many strands may each have the whole stack limit. For more there is no address space.
const ROOMY_STRANDS: usize = 8192;
const NARROW_LIMIT: usize = 64 << 20;
/// Roughly what a strand takes before it has run: a page of each area, and their page tables.
const STRAND_BYTES: usize = 64 << 10;
const SPARE_REGIONS: usize = 8;

/// The default is the strand that a machine starts with.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct StrandId(pub(super) usize);

/// Declares the fields that a parked strand has in common with [`Machine`].
macro_rules! strand {
    ($($field:ident: $kind:ty),* $(,)?) => {
        struct Strand {
            $($field: $kind,)*
            registers: Vec<Cell>,
            memory: Memory,
            stack_limit: usize,
            loading: Vec<Loading>,
            private: Private,
            bytes: usize,
        }

        impl Strand {
            fn exchange_fields(&mut self, machine: &mut Machine) {
                $(swap(&mut self.$field, &mut machine.$field);)*
            }
        }
    };
}

strand! {
    heap: Heap,
    choice: *mut Choice,
    barrier: *mut Choice,
    continuation: Address,
    frame_limit: *mut Cell,
    choice_limit: *mut Choice,
    newest_cleanup: *mut Choice,
    frame: Frame,
    handoff: Handoff,
    constraints: Constraints,
    tables: Tables,
    globals: globals::Globals,
    bags: bags::Bags,
    residue: residue::Residue,
    context: Atom,
    diversion: Option<Address>,
    running_check: Option<(Address, Address)>,
    solver_levels: solver_levels::SolverLevels,
    enumerations: alternatives::Enumerations,
    exceptions: exceptions::Exceptions,
    query_base: *mut Choice,
    query_depth: usize,
    region: Region,
}

impl Strand {
    fn new(region: Region, private: Private) -> Strand {
        let (frames, choices) = (region.frames.start, region.choices.start.cast());
        Strand {
            heap: Heap::new(&region),
            choice: choices,
            barrier: choices,
            continuation: super::stubs().succeed,
            frame_limit: frames,
            choice_limit: choices,
            newest_cleanup: std::ptr::null_mut(),
            frame: Frame(frames),
            handoff: Handoff::idle(),
            constraints: Default::default(),
            tables: Default::default(),
            globals: Default::default(),
            bags: Default::default(),
            residue: Default::default(),
            context: atoms::USER,
            diversion: None,
            running_check: None,
            solver_levels: Default::default(),
            enumerations: Default::default(),
            exceptions: Default::default(),
            query_base: choices,
            query_depth: 0,
            registers: Vec::new(),
            memory: Memory::new(frames, choices),
            stack_limit: region.capacity,
            loading: Vec::new(),
            private,
            bytes: 0,
            region,
        }
    }

    fn exchange(&mut self, machine: &mut Machine) {
        let live = machine.live_registers();
        self.bytes = STRAND_BYTES
            + 8 * machine.heap.used()
            + machine.bytes_beside_heap()
            + machine.tables.bytes();
        self.exchange_fields(machine);
        self.registers.resize(live, Cell(0));
        self.registers.swap_with_slice(&mut machine.registers[..live]);
        self.memory.exchange_stacks(&mut machine.memory);
        swap(&mut self.stack_limit, &mut machine.settings.stack_limit);
        swap(&mut self.loading, &mut machine.loader.loading);
        machine.database.exchange_private(&mut self.private);
    }
}

#[derive(Default)]
pub struct Strands {
    pub(super) current: StrandId,
    /// By number, with a gap for the current one. It is empty until there is a second.
    parked: Vec<Option<Box<Strand>>>,
    free: Vec<StrandId>,
    /// The memory of strands that touched little of it, since mapping is most of a short one's time.
    spare: Vec<Region>,
    /// Roughly what the parked strands take.
    pub(super) bytes: usize,
}

impl Strands {
    #[inline]
    pub(super) fn has_ever_parked(&self) -> bool {
        !self.parked.is_empty()
    }

    /// The oldest and the newest choice point of a parked strand.
    pub(super) fn choices_of(&self, id: StrandId) -> Option<[*mut Choice; 2]> {
        self.parked[id.0].as_ref().map(|strand| [strand.memory.choices, strand.choice])
    }
}

impl Machine {
    pub(crate) fn current_strand(&self) -> StrandId {
        self.strands.current
    }

    pub(crate) fn strand_count(&self) -> usize {
        self.strands.parked.len() - self.strands.free.len()
    }

    /// Makes a parked strand with empty stacks.
    pub(crate) fn add_strand(&mut self, stack_limit: usize) -> Result<StrandId> {
        let most = if self.is_sandboxed { self.settings.stack_limit } else { usize::MAX };
        let stack_limit = stack_limit.min(most);
        let count = self.strand_count();
        let Strands { parked, free, spare, .. } = &mut self.strands;
        if count > MOST_STRANDS {
            let words = format!("there are {MOST_STRANDS} engines and threads already");
            return Err(Error::resource("engines").because(words));
        }
        let limit = if count < ROOMY_STRANDS { stack_limit } else { stack_limit.min(NARROW_LIMIT) };
        let region = match spare.pop_if(|region| region.capacity >= limit) {
            Some(region) => region,
            None => Region::reserve_modestly(limit)
                .map_err(|error| Error::resource("memory").because(error.to_string()))?,
        };
        let id = free.pop().unwrap_or(StrandId(parked.len().max(1)));
        parked.resize_with(parked.len().max(id.0 + 1), || None);
        parked[id.0] = Some(Box::new(Strand::new(region, self.database.new_private())));
        let outer = self.switch_strand(id);
        self.lay_first_choice();
        self.limit_stacks(limit);
        self.switch_strand(outer);
        Ok(id)
    }

    /// Frees a parked strand. Its cleanup goals do not run.
    pub(crate) fn remove_strand(&mut self, id: StrandId) {
        let strand = *self.strands.parked[id.0].take().expect("the strand is parked");
        self.strands.free.push(id);
        self.strands.bytes -= strand.bytes;
        self.database.drop_private(strand.private);
        if !strand.memory.has_grown && self.strands.spare.len() < SPARE_REGIONS {
            self.strands.spare.push(strand.region);
        }
    }

    /// Parks the running strand, and returns it.
    pub(super) fn switch_strand(&mut self, to: StrandId) -> StrandId {
        let from = std::mem::replace(&mut self.strands.current, to);
        if from != to {
            let mut strand = self.strands.parked[to.0].take().expect("the strand is parked");
            self.strands.bytes -= strand.bytes;
            strand.exchange(self);
            self.strands.bytes += strand.bytes;
            self.strands.parked[from.0] = Some(strand);
        }
        from
    }

    /// Does work in a parked strand. No cell may pass in or out.
    pub(crate) fn in_strand<T>(
        &mut self,
        id: StrandId,
        work: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Result<T> {
        let outer = self.switch_strand(id);
        let result = match catch_unwind(AssertUnwindSafe(|| work(self))) {
            Ok(result) => result.map_err(|error| self.with_context(error, None)),
            Err(panic) if panic.is::<HeapExhausted>() => Err(self.out_of_memory()),
            Err(panic) => resume_unwind(panic),
        };
        self.switch_strand(outer);
        result
    }

    /// Makes each parked strand the current one for a moment.
    pub(crate) fn in_other_strands(&mut self, mut work: impl FnMut(&mut Machine)) {
        for id in (0..self.strands.parked.len()).map(StrandId) {
            if self.strands.parked[id.0].is_some() {
                let outer = self.switch_strand(id);
                work(self);
                self.switch_strand(outer);
            }
        }
    }

    /// Each strand has a stack limit of its own, so a sandbox must bound their sum.
    pub(crate) fn check_strand_space(&self) -> Result<()> {
        if self.is_sandboxed
            && self.strands.bytes > self.settings.stack_limit + self.program_space()
        {
            return Err(Error::resource("memory").because("engines exceed the program_space limit"));
        }
        Ok(())
    }
}
