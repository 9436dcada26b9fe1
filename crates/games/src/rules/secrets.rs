//! What a player sees of a state: `player_view/3`.

use super::fault::{blame, check_ground, required};
use super::{Rules, Side, State};
use crate::error::{Error, Result};
use crate::game::{Game, Status, Step};
use knave_api::{ErrorKind, Packed, Query, Term};

/// One ply as a side knows it.
pub(crate) struct Sight {
    /// The move, if the side made it.
    pub own: Option<Packed>,
    /// Its view after the move.
    pub view: State,
}

/// A move that fits a [`Sight`].
#[derive(Clone)]
pub(crate) struct Outcome {
    pub step: Step<Rules>,
    /// How likely it is, if players move at random.
    pub odds: f64,
}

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

    /// Whether a term seems to be a view that was printed, which the rules would take for a state.
    pub(crate) fn is_masked(&mut self, term: &State) -> Result<bool> {
        static MASKED: Query<Packed, ()> = Query::new(
            &["Term"],
            "system:contains_term(hidden, Term), start(_Start), system:free_of_term(hidden, _Start)",
        );
        Ok(self.has_views() && blame("start/1", None, self.engine.holds(&MASKED, term))?)
    }

    /// The moves of a state that fit a sight, or just `only` if that does. Also how many it has.
    pub(crate) fn outcomes(
        &mut self,
        state: &State,
        side: &Side,
        sight: &Sight,
        only: Option<&Packed>,
    ) -> Result<(Vec<Outcome>, u64)> {
        type Columns = (u64, Vec<Packed>, Vec<Packed>, Vec<f64>);
        static OUTCOMES: Query<(Packed, Term, Term, Term), Columns> = Query::new(
            &["State", "Player", "Sight", "Only"],
            "game_outcomes:outcomes(State, Player, Sight, Only, Count, Moves, Nexts, Odds)",
        );
        let listed =
            |it: Option<&Packed>| Term::List(it.cloned().map(Term::Packed).into_iter().collect());
        let parts = vec![listed(sight.own.as_ref()), Term::Packed(sight.view.clone())];
        let input = (state.clone(), side.0.clone(), Term::compound("sight", parts), listed(only));
        let answer = self.engine.first(&OUTCOMES, &input);
        let is_cancelled = answer.as_ref().is_err_and(|it| it.kind() == ErrorKind::Cancelled);
        if !matches!(answer, Ok(Some(_))) && !is_cancelled {
            self.find_fault(state, side)?;
        }
        let (count, moves, nexts, odds) = required("move/3", Some(state), answer)?;
        let steps = moves.into_iter().zip(nexts).map(|(action, next)| Step { action, next });
        Ok((steps.zip(odds).map(|(step, odds)| Outcome { step, odds }).collect(), count))
    }

    /// Asks one predicate at a time, so that the right one is blamed.
    fn find_fault(&mut self, state: &State, side: &Side) -> Result<()> {
        let (status, steps) = (self.status(state)?, self.steps(state)?);
        if status == Status::Chance {
            self.weights(state, &steps)?;
        }
        for step in steps {
            self.view(&step.next, side)?;
            self.status(&step.next)?;
            self.draw_rule(&step.next)?;
        }
        Ok(())
    }

    /// What a side would see after the first few moves of a state, or after `only`.
    pub(crate) fn views_after(
        &mut self,
        state: &State,
        side: &Side,
        only: Option<&Packed>,
    ) -> Result<Vec<State>> {
        static VIEWS: Query<(Packed, Term, Vec<Packed>), Packed> = Query::new(
            &["State", "Player", "Only"],
            "move(State, _Move, _Next), ( Only == [] -> true ; Only == [_Move] ),
             once(player_view(_Next, Player, View))",
        );
        const FEW: usize = 12;
        let input = (state.clone(), side.0.clone(), only.into_iter().cloned().collect());
        let views = self.engine.answers(&VIEWS, &input).take(FEW).collect();
        blame("player_view/3", Some(state), views)
    }

    /// The legal moves in the standard order of terms, since that of move/3 may depend on a secret.
    pub(crate) fn sorted_steps(&mut self, state: &State) -> Result<Vec<Step<Rules>>> {
        static ORDER: Query<Vec<Packed>, Vec<usize>> = Query::new(
            &["Moves"],
            "findall(_Move-_Index, system:nth0(_Index, Moves, _Move), _Pairs), keysort(_Pairs, _Sorted),
             findall(_Place, system:member(_-_Place, _Sorted), Order)",
        );
        let steps = self.steps(state)?;
        let moves = steps.iter().map(|step| step.action.clone()).collect();
        let order = required("move/3", Some(state), self.engine.first(&ORDER, &moves))?;
        Ok(order.into_iter().map(|index| steps[index].clone()).collect())
    }
}
