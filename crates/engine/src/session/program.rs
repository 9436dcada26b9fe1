//! A loaded program, from which any thread can start a session.
//!
//! Clauses and code are immutable, so a copy shares them. It copies the tables that lead to them,
//! and all that a program can change. Streams, tabled answers and the random state start afresh.

use super::{Allowance, Session, Settings};
use crate::Machine;
use crate::builtins::Lasting;
use crate::database::Database;
use crate::machine::Sites;
use crate::term::Atoms;

pub struct Image {
    settings: Settings,
    allowance: Allowance,
    atoms: Atoms,
    database: Database,
    sites: Sites,
    state: Lasting,
    prefers_rationals: bool,
}

impl Session {
    pub fn image(&mut self) -> Image {
        let allowance = self.allowance;
        let machine = self.machine();
        machine.database.settle();
        Image {
            state: machine.lasting_state(),
            settings: machine.settings.clone(),
            allowance,
            atoms: machine.atoms.clone(),
            database: machine.database.clone(),
            sites: machine.sites.clone(),
            prefers_rationals: machine.arithmetic.context.prefer_rationals,
        }
    }
}

impl Image {
    pub fn session(&self) -> std::io::Result<Session> {
        let mut machine =
            Machine::around(self.settings.clone(), self.atoms.clone(), self.database.clone())?;
        machine.sites = self.sites.clone();
        machine.arithmetic.context.prefer_rationals = self.prefers_rationals;
        machine.adopt_state(&self.state);
        let mut session = Session::of(machine);
        session.allow(self.allowance);
        if session.machine.state.is_sandboxed {
            session.enter_sandbox();
        }
        Ok(session)
    }
}
