//! A loaded program, from which any thread can start a session.
//!
//! Clauses and code are immutable, so a copy shares them. It copies the tables that lead to them,
//! and all that a program can change. Streams, tabled answers and the random state start afresh.

use super::{Allowance, HOOKS, Session};
use crate::arithmetic::Functions;
use crate::database::Database;
use crate::machine::{Machine, OccursCheck, Settings, Sites, State, States};
use crate::sources::Loader;
use crate::term::{Atom, Atoms, Record};

pub struct Image {
    settings: Settings,
    allowance: Allowance,
    atoms: Atoms,
    database: Database,
    sites: Sites,
    loader: Loader,
    globals: Vec<(Atom, Record)>,
    states: Vec<Box<dyn State + Sync>>,
    is_monotonic: bool,
    occurs_check: OccursCheck,
    is_sandboxed: bool,
    prefers_rationals: bool,
}

impl Session {
    pub fn image(&mut self) -> Image {
        let allowance = self.allowance;
        Image::of(self.machine(), allowance)
    }
}

impl Image {
    pub(super) fn of(machine: &mut Machine, allowance: Allowance) -> Image {
        Image {
            loader: machine.loader.idle_copy(),
            globals: machine.globals.recorded(&machine.heap, &mut machine.copier),
            states: machine.states.lasting(),
            is_monotonic: machine.constraints.is_monotonic,
            occurs_check: machine.occurs_check,
            is_sandboxed: machine.is_sandboxed,
            settings: machine.settings.clone(),
            allowance,
            atoms: machine.atoms.clone(),
            database: machine.database.shared(),
            sites: machine.sites.clone(),
            prefers_rationals: machine.arithmetic.prefer_rationals,
        }
    }

    pub fn session(&self) -> std::io::Result<Session> {
        let mut machine = Machine::around(
            self.settings.clone(),
            HOOKS,
            self.atoms.clone(),
            self.database.clone(),
        )?;
        machine.sites = self.sites.clone();
        machine.occurs_check = self.occurs_check;
        machine.arithmetic.prefer_rationals = self.prefers_rationals;
        machine.functions = Functions::new(self.database.is_iso);
        machine.constraints.is_monotonic = self.is_monotonic;
        machine.loader = self.loader.idle_copy();
        machine.states = States::copied_from(&self.states);
        for (name, value) in &self.globals {
            let value = value.load(&mut machine.heap);
            machine.globals.set_for_good(&mut machine.heap, *name, value);
        }
        let mut session = Session::of(machine);
        session.allow(self.allowance);
        if self.is_sandboxed {
            session.enter_sandbox();
        }
        Ok(session)
    }
}
