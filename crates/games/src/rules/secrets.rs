//! What a player sees of a state: `player_view/3`.

use super::fault::{blame, check_ground};
use super::{Rules, Side, State};
use crate::error::{Error, Result};
use knave_api::{Packed, Query, Term};

impl Rules {
    /// Whether the rules define `player_view/3`. Even so, they may hide nothing.
    pub fn has_views(&self) -> bool {
        self.offers.player_view
    }

    /// The state with all that is secret from a side replaced.
    pub fn view(&mut self, state: &State, side: &Side) -> Result<State> {
        static VIEW: Query<(Packed, Term), Packed> =
            Query::new(&["State", "Player"], "player_view(State, Player, View)");
        if !self.has_views() {
            return Ok(state.clone());
        }
        let predicate = "player_view/3";
        let answer = self.engine.first(&VIEW, &(state.clone(), side.0.clone()));
        let failure = || Error::fault(predicate, Some(state), &format!("failed for {side}"));
        let view = blame(predicate, Some(state), answer)?.ok_or_else(failure)?;
        check_ground(predicate, Some(state), "a view", &view)?;
        Ok(view)
    }
}
