//! A Prolog rule file as a [`Game`].
//!
//! Each question is a query on one predicate of the protocol, under a limit of inferences, so that
//! whatever goes wrong is laid at the door of that predicate and that state.

mod board;
mod endings;
mod fault;
mod gesture;
mod notation;
mod piece;
mod secrets;
mod telltale;
mod view;

pub use board::{Board, BoardPlace, BoardStyle, Edge};
pub(crate) use endings::Stakes;
pub use gesture::{Gesture, Spot};
pub use notation::Choice;
pub(crate) use notation::excerpt;
pub use piece::{Colour, Piece};
pub(crate) use secrets::{Outcome, Sight};
pub use view::{Hand, Picture};

use crate::caveat::Caveats;
use crate::error::{Error, Result};
use crate::game::{Game, Scores, Status, Step};
use crate::shipped;
use fault::{blame, check_ground, misfit, required, shortened};
use knave_api::{Engine, ErrorKind, FromTerm, Limits, Packed, Program, Query, Term};
use std::fmt;

/// A ground term.
pub type State = Packed;

/// A rule that takes more inferences than this about one state is taken to loop.
const RULE_INFERENCES: u64 = 50_000_000;
/// A player may well search, so it gets more.
const PLAYER_INFERENCES: u64 = 500_000_000;
/// More moves than this from one state are taken to be endless.
const MOST_MOVES: usize = 100_000;

/// A player as the rules name it, such as `x` or `white`.
#[derive(Clone, Debug, PartialEq)]
pub struct Side(Term);

impl fmt::Display for Side {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&words(&self.0))
    }
}

/// The rules of one game, in an engine of their own.
pub struct Rules {
    engine: Engine,
    offers: Offers,
    caveats: Caveats,
}

/// Which of the optional predicates the file defines.
#[derive(Clone, Copy, Default)]
struct Offers {
    weight: bool,
    estimate: bool,
    forcing_move: bool,
    position_key: bool,
    draw_rule: bool,
    goal_reached: bool,
    /// GDL can list moves without making them.
    moves_apart: bool,
    player_view: bool,
    repetition_limit: Option<u32>,
}

/// What another thread needs to have the same rules.
pub(crate) struct Mould(Program, Offers, Caveats);

impl Mould {
    pub fn rules(&self) -> Result<Rules> {
        Ok(Rules { caveats: self.2.clone(), ..Rules::limited(self.0.engine()?, self.1) })
    }
}

impl Rules {
    /// One of the [`GAMES`](crate::GAMES).
    pub fn built_in(name: &str) -> Result<Rules> {
        let text = shipped::source(name);
        let text = text.ok_or_else(|| Error::Refused(format!("there is no game `{name}`")))?;
        Rules::from_text(&format!("{name}.pl"), text)
    }

    /// The rules in a text, which may use this crate's libraries.
    pub fn from_text(file: &str, text: &str) -> Result<Rules> {
        let mut engine = Engine::new()?;
        shipped::add_libraries(&mut engine);
        engine.load_text(file, text)?;
        Rules::new(engine)
    }

    /// The rules that have been loaded into an engine.
    pub fn new(mut engine: Engine) -> Result<Rules> {
        static APART: Query = Query::new(&[], "current_predicate(gdl_plies:nth_move/4)");
        static LIMIT: Query<(), Term> = Query::new(&[], "repetition_limit(Limit)");
        engine.load_text("sequences.pl", include_str!("sequences.pl"))?;
        let mut rules = Rules::limited(engine, Offers::default());
        for (name, arity) in [("start", 1), ("turn", 2), ("move", 3), ("over", 2)] {
            if !rules.defines(name, arity)? {
                let problem = "is not defined, and a game needs start/1, turn/2, move/3 and over/2";
                return Err(Error::fault(&format!("{name}/{arity}"), None, problem));
            }
        }
        rules.offers = Offers {
            weight: rules.defines("weight", 3)?,
            estimate: rules.defines("estimate", 3)?,
            forcing_move: rules.defines("forcing_move", 3)?,
            position_key: rules.defines("position_key", 2)?,
            draw_rule: rules.defines("draw_rule", 2)?,
            goal_reached: rules.defines("goal_reached", 1)?,
            player_view: rules.defines("player_view", 3)?,
            moves_apart: rules.engine.holds(&APART, &())?,
            repetition_limit: None,
        };
        if rules.offers.player_view {
            rules.engine.load_text("outcomes.pl", include_str!("outcomes.pl"))?;
        }
        if rules.defines("repetition_limit", 1)? {
            let predicate = "repetition_limit/1";
            let answer = rules.engine.first(&LIMIT, &());
            let limit = required(predicate, None, answer)?;
            let Term::Integer(times @ 2..1000) = limit else {
                return Err(misfit(predicate, None, &limit, "a number from 2 to 999"));
            };
            rules.offers.repetition_limit = Some(times as u32);
        }
        Ok(rules)
    }

    fn limited(mut engine: Engine, offers: Offers) -> Rules {
        engine.set_limits(Limits::default().inferences(RULE_INFERENCES));
        Rules { engine, offers, caveats: Caveats::default() }
    }

    pub(crate) fn mould(&mut self) -> Mould {
        Mould(self.engine.program(), self.offers, self.caveats.clone())
    }

    /// The caveats of all advice that records have given by these rules, on any thread.
    pub fn caveats(&self) -> &Caveats {
        &self.caveats
    }

    /// For questions that the protocol does not have.
    pub fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    /// Whether the program has this predicate. One that a library would supply does not count.
    pub fn defines(&mut self, name: &str, arity: i64) -> Result<bool> {
        static DEFINED: Query<(Term, i64), ()> =
            Query::new(&["Name", "Arity"], "current_predicate(Name/Arity)");
        Ok(self.engine.holds(&DEFINED, &(Term::atom(name), arity))?)
    }

    /// A warning of a `player_view` that is never asked, in a game that has no `player_view/3`.
    pub fn stray_view_warning(&mut self) -> Result<Option<String>> {
        static ARITY: Query<(), i64> = Query::new(&[], "current_predicate(player_view/Arity)");
        let stray = self.engine.first(&ARITY, &())?.filter(|_| !self.offers.player_view);
        Ok(stray.map(|arity| {
            format!(
                "player_view/{arity} hides nothing, so every player sees the whole state: \
                 define player_view(State, Player, View)"
            )
        }))
    }

    pub fn start(&mut self) -> Result<State> {
        static START: Query<(), Packed> = Query::new(&[], "start(State)");
        let answer = self.engine.first(&START, &());
        let state = required("start/1", None, answer)?;
        check_ground("start/1", None, "a state", &state)?;
        Ok(state)
    }

    /// In a game for one, whether this state counts as a win: `None` if the rules do not say.
    pub fn goal_reached(&mut self, state: &State) -> Result<Option<bool>> {
        static REACHED: Query<Packed, ()> = Query::new(&["State"], "goal_reached(State)");
        let answer = self.offers.goal_reached.then(|| self.engine.holds(&REACHED, state));
        blame("goal_reached/1", Some(state), answer.transpose())
    }

    /// The step that a predicate picks when it is given a view of a state. `seed` is for its random
    /// numbers.
    pub(crate) fn ask_player(
        &mut self,
        name: &str,
        state: &State,
        view: &State,
        seed: u32,
    ) -> Result<Step<Self>> {
        static PICK: Query<(Term, Packed, i64), Packed> = Query::new(
            &["Player", "State", "Seed"],
            "set_random(seed(Seed)), call(Player, State, Move)",
        );
        let predicate = format!("{name}/2");
        self.engine.set_limits(Limits::default().inferences(PLAYER_INFERENCES));
        let answer = self.engine.first(&PICK, &(Term::atom(name), view.clone(), i64::from(seed)));
        self.engine.set_limits(Limits::default().inferences(RULE_INFERENCES));
        let action = required(&predicate, Some(view), answer)?;
        let step = self.steps(state)?.into_iter().find(|step| step.action == action);
        step.ok_or_else(|| {
            let problem = format!("chose {}, which is not a legal move", shortened(&action));
            Error::fault(&predicate, Some(view), &problem)
        })
    }

    /// Counts move sequences without the states leaving the engine. `None` means that it took too
    /// long or met a fault: going a step at a time will get past the one and explain the other.
    pub(crate) fn count_inside(&mut self, state: &State, depth: u32) -> Result<Option<u64>> {
        static COUNT: Query<(Packed, u32), u64> =
            Query::new(&["State", "Depth"], "game_sequences:count(State, Depth, Count)");
        match self.engine.first(&COUNT, &(state.clone(), depth)) {
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(Error::Interrupted),
            answer => Ok(answer.ok().flatten()),
        }
    }

    fn generate(
        &mut self,
        predicate: &str,
        query: &'static Query<Packed, (Packed, Packed)>,
        state: &State,
    ) -> Result<Vec<Step<Self>>> {
        let answers = self.engine.answers(query, state).take(MOST_MOVES + 1);
        let steps = answers.map(|answer| answer.map(|(action, next)| Step { action, next }));
        let steps: Result<Vec<Step<Self>>, _> = steps.collect();
        let steps = blame(predicate, Some(state), steps)?;
        if steps.len() > MOST_MOVES {
            let problem = format!("seems to loop: it has more than {MOST_MOVES} answers");
            return Err(Error::fault(predicate, Some(state), &problem));
        }
        for step in &steps {
            check_ground(predicate, Some(state), "a move", &step.action)?;
            check_ground(predicate, Some(state), "a state", &step.next)?;
        }
        Ok(steps)
    }
}

impl Game for Rules {
    type State = State;
    type Move = Packed;
    type Side = Side;

    fn status(&mut self, state: &State) -> Result<Status<Side>> {
        // Search asks this of every state, so both predicates share a query.
        static STATUS: Query<Packed, (bool, Term)> = Query::new(
            &["State"],
            "( IsOver = true, over(State, Term) ; IsOver = false, turn(State, Term) )",
        );
        static OVER: Query<Packed, ()> = Query::new(&["State"], "over(State, _)");
        let answer = self.engine.first(&STATUS, state);
        if answer.is_err() {
            blame("over/2", Some(state), self.engine.holds(&OVER, state))?;
        }
        match required("turn/2", Some(state), answer)? {
            (true, term) => {
                let wanted = "a list of Player-Score, such as [x-1, o-(-1)]";
                let misfit = || misfit("over/2", Some(state), &term, wanted);
                scores(&term).map(Status::Over).ok_or_else(misfit)
            }
            (_, Term::Atom(name)) if name == "chance" => Ok(Status::Chance),
            (_, term @ Term::Variable(_)) => Err(misfit("turn/2", Some(state), &term, "a player")),
            (_, term) => Ok(Status::Turn(Side(term))),
        }
    }

    fn steps(&mut self, state: &State) -> Result<Vec<Step<Self>>> {
        static MOVE: Query<Packed, (Packed, Packed)> =
            Query::new(&["State"], "move(State, Move, Next)");
        let steps = self.generate("move/3", &MOVE, state)?;
        if steps.is_empty() {
            let problem = "has no move, but over/2 does not end the game";
            return Err(Error::fault("move/3", Some(state), problem));
        }
        Ok(steps)
    }

    fn one_step(
        &mut self,
        state: &State,
        choose: impl FnOnce(usize) -> usize,
    ) -> Result<Step<Self>> {
        static MOVES: Query<Packed, usize> =
            Query::new(&["State"], "gdl_plies:move_count(State, Count)");
        static MOVE: Query<(Packed, usize), (Packed, Packed)> =
            Query::new(&["State", "Index"], "gdl_plies:nth_move(State, Index, Move, Next)");
        if !self.offers.moves_apart {
            let mut steps = self.steps(state)?;
            return Ok(steps.swap_remove(choose(steps.len())));
        }
        let count = required("move/3", Some(state), self.engine.first(&MOVES, state))?;
        let answer = self.engine.first(&MOVE, &(state.clone(), choose(count)));
        required("move/3", Some(state), answer).map(|(action, next)| Step { action, next })
    }

    fn weights(&mut self, state: &State, steps: &[Step<Self>]) -> Result<Vec<f64>> {
        static WEIGHTS: Query<(Packed, Vec<Packed>), f64> = Query::new(
            &["State", "Moves"],
            "system:member(_Move, Moves),
             ( weight(State, _Move, _Odds) -> Weight is float(_Odds) ; Weight = 1.0 )",
        );
        if !self.offers.weight {
            return Ok(vec![1.0; steps.len()]);
        }
        let moves = steps.iter().map(|step| step.action.clone()).collect();
        let answers = self.engine.all(&WEIGHTS, &(state.clone(), moves));
        let weights = blame("weight/3", Some(state), answers)?;
        let total: f64 = weights.iter().sum();
        if weights.iter().all(|&weight| weight >= 0.0) && total.is_normal() {
            return Ok(weights);
        }
        let problem = format!("gave {weights:?}: none may be negative, and one must be positive");
        Err(Error::fault("weight/3", Some(state), &problem))
    }

    fn has_estimate(&self) -> bool {
        self.offers.estimate
    }

    fn estimate(&mut self, state: &State, side: &Side) -> Result<f64> {
        static ESTIMATE: Query<(Packed, Term), f64> = Query::new(
            &["State", "Player"],
            "estimate(State, Player, _Number), Value is float(_Number)",
        );
        if !self.offers.estimate {
            return Ok(0.0);
        }
        let answer = self.engine.first(&ESTIMATE, &(state.clone(), side.0.clone()));
        match required("estimate/3", Some(state), answer)? {
            value if value.is_finite() => Ok(value),
            value => Err(misfit("estimate/3", Some(state), &Term::Float(value), "finite")),
        }
    }

    fn forcing_steps(&mut self, state: &State) -> Result<Vec<Step<Self>>> {
        static FORCING: Query<Packed, (Packed, Packed)> =
            Query::new(&["State"], "forcing_move(State, Move, Next)");
        if !self.offers.forcing_move {
            return Ok(Vec::new());
        }
        self.generate("forcing_move/3", &FORCING, state)
    }

    fn position(&mut self, state: &State) -> Result<State> {
        static KEY: Query<Packed, Packed> = Query::new(&["State"], "position_key(State, Key)");
        if !self.offers.position_key {
            return Ok(state.clone());
        }
        let answer = self.engine.first(&KEY, state);
        let key = required("position_key/2", Some(state), answer)?;
        check_ground("position_key/2", Some(state), "a key", &key)?;
        Ok(key)
    }

    fn has_views(&self) -> bool {
        Rules::has_views(self)
    }

    fn view(&mut self, state: &State, side: &Side) -> Result<State> {
        Rules::view(self, state, side)
    }

    fn misleading_view(&self, view: &State) -> Error {
        let problem = "gives the player to move this view of states whose turns or moves differ";
        Error::fault("player_view/3", Some(view), problem)
    }

    fn repetition_limit(&self) -> Option<u32> {
        self.offers.repetition_limit
    }

    fn draw_rule(&mut self, state: &State) -> Result<Option<String>> {
        static DRAW: Query<Packed, Term> = Query::new(&["State"], "draw_rule(State, Name)");
        if !self.offers.draw_rule {
            return Ok(None);
        }
        let answer = self.engine.first(&DRAW, state);
        Ok(blame("draw_rule/2", Some(state), answer)?.as_ref().map(words))
    }
}

fn scores(term: &Term) -> Option<Scores<Side>> {
    let Term::List(entries) = term else { return None };
    let entries = entries.iter().map(|entry| match pair(entry)? {
        (Term::Variable(_), _) => None,
        (side, score) => Some((Side(side.clone()), number(score)?)),
    });
    entries.collect::<Option<_>>().map(Scores)
}

fn pair(term: &Term) -> Option<(&Term, &Term)> {
    term.arguments_of("-", 2).map(|parts| (&parts[0], &parts[1]))
}

fn number(term: &Term) -> Option<f64> {
    f64::from_term(term.clone()).ok().filter(|value| value.is_finite())
}

/// A term for people to read: text has no quotes.
fn words(term: &Term) -> String {
    match term {
        Term::Atom(text) | Term::String(text) => text.clone(),
        _ => term.to_string(),
    }
}
