//! Making a machine.

use super::code::RegisterOrSlot;
use super::stacks::Frame;
use super::stubs::STUBS;
use super::{Builtin, Handoff, Hooks, Limits, Machine, Memory, Settings, emit, meta_call, stubs};
use crate::compile::allocate::REGISTERS;
use crate::database::Database;
use crate::term::{Atoms, Cell, Copier, Heap, Records, Region, atoms};

impl Handoff {
    pub(super) fn idle() -> Handoff {
        let stop = stubs().succeed;
        Handoff {
            finish: |machine| machine.fail(),
            instruction: stop,
            next: stop,
            otherwise: stop,
            call_site: stop,
            operands: [Cell::NIL; 4],
            target: RegisterOrSlot::register(0),
            met_floats: stop,
            met_wide: stop,
        }
    }
}

impl Machine {
    pub(crate) fn bare(settings: Settings, hooks: Hooks) -> std::io::Result<Box<Machine>> {
        let unlinked = STUBS.get_or_init(emit::stubs::assemble).link;
        let mut atoms = Atoms::default();
        let database = Database::new(&mut atoms, Builtin::signatures(), unlinked);
        Machine::around(settings, hooks, atoms, database)
    }

    /// A machine with empty stacks for a program.
    pub(crate) fn around(
        settings: Settings,
        hooks: Hooks,
        atoms: Atoms,
        database: Database,
    ) -> std::io::Result<Box<Machine>> {
        let region = Region::reserve(settings.stack_limit)?;
        Ok(Machine::within(region, settings, hooks, atoms, database))
    }

    /// A machine with no program, to fill the place of this one while another thread has it.
    pub(super) fn stand_in(&self) -> std::io::Result<Box<Machine>> {
        let (region, database) = (Region::reserve_modestly(0)?, Database::empty(stubs().link));
        Ok(Machine::within(region, Settings::default(), self.hooks, Atoms::default(), database))
    }

    fn within(
        region: Region,
        settings: Settings,
        hooks: Hooks,
        atoms: Atoms,
        database: Database,
    ) -> Box<Machine> {
        let heap = Heap::new(&region);
        let (frames, choices) = (region.frames.start, region.choices.start.cast());
        let mut machine = Box::new(Machine {
            heap,
            choice: choices,
            barrier: choices,
            continuation: stubs().succeed,
            call_fuel: 0,
            return_fuel: 0,
            frame_limit: frames,
            choice_limit: choices,
            newest_cleanup: std::ptr::null_mut(),
            frame: Frame(frames),
            handoff: Handoff::idle(),
            database,
            registers: [Cell(0); REGISTERS],
            recent_calls: [meta_call::Recent::NONE; meta_call::RECENT_CALLS],
            hooks,
            constraints: Default::default(),
            tables: Default::default(),
            streams: Default::default(),
            loader: Default::default(),
            globals: Default::default(),
            bags: Default::default(),
            residue: Default::default(),
            states: Default::default(),
            functions: Default::default(),
            is_sandboxed: false,
            occurs_check: Default::default(),
            strands: Default::default(),
            threads: Default::default(),
            atoms,
            copier: Copier::default(),
            records: Records::default(),
            arithmetic: Default::default(),
            limits: Limits::default(),
            memory: Memory::new(frames, choices),
            profile: None,
            #[cfg(native)]
            heat: Default::default(),
            settings: settings.under_stress(),
            context: atoms::USER,
            diversion: None,
            running_check: None,
            solver_levels: Default::default(),
            enumerations: Default::default(),
            shapes: Default::default(),
            sites: Default::default(),
            exceptions: Default::default(),
            query_base: choices,
            query_depth: 0,
            region,
        });
        machine.lay_first_choice();
        machine.set_stack_limit(machine.settings.stack_limit);
        machine
    }
}
