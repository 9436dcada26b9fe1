//! The value of a game, and how to play it.
//!
//! A game that fits is mapped whole. If it is open, backward induction then gives exact values; if
//! any mover's view differs from the state, CFR+ gives an equilibrium. Of a game that does not fit,
//! a position may still be solved by a search that prunes.

mod answer;
mod equilibrium;
mod graph;
mod induction;
mod names;
mod proof;
mod referee;
mod regret;
mod size;
mod tree;

pub use answer::{Analysis, Decision, Equilibrium, Method, MoveValue, Outcome, Progress, Solution};
pub use equilibrium::Finish;

use crate::error::{Error, Result};
use crate::game::Game;
use crate::players::History;
use crate::rules::{Rules, State};
use graph::{Graph, MOVES_A_POSITION, Mapping, Parents};
use referee::{Referee, options};
use size::is_vast;
use tree::Tree;

/// So many positions take a moment.
const FEW_POSITIONS: usize = 50_000;

#[derive(Clone, Copy)]
pub struct Solver {
    pub threads: usize,
    /// No method looks at more positions than this.
    pub most_positions: usize,
    pub finish: Finish,
}

impl Solver {
    /// Solves the game from a state that every side is taken to know. `history` is empty, or that
    /// of the game so far.
    pub fn solve(
        &self,
        rules: &mut Rules,
        start: &State,
        history: &History<State>,
        progress: &dyn Fn(Progress),
    ) -> Result<Solution> {
        let referee = &Referee::new(rules, start, history)?;
        let count = &|positions| progress(Progress::Positions(positions));
        let prove = |rules: &mut Rules, patience| -> Result<_> {
            Ok(proof::analyse(rules, referee, patience, self.most_positions, count)?
                .map(Solution::Open))
        };
        let map =
            |rules: &mut Rules, most| Graph::map(rules, referee, self.threads, most, false, count);
        // Mapping tells more than pruning does, so it goes first wherever it may well succeed.
        // Counters multiply the positions, and seldom let it.
        if referee.needs_counters || is_vast(rules, referee, self.most_positions)? {
            // In a vast game only a short win can be proved, and a refusal should come soon.
            if let Some(solution) = prove(rules, self.most_positions / 4)? {
                return Ok(solution);
            }
            if !referee.needs_counters || is_vast(rules, referee, self.most_positions)? {
                return Err(self.too_large());
            }
        }
        let mut mapping = map(rules, self.most_positions.min(FEW_POSITIONS))?;
        if matches!(mapping, Mapping::TooLarge) && self.most_positions > FEW_POSITIONS {
            // A long mapping, which may yet fail, is not worth it if a short search values all moves.
            let short = proof::analyse(rules, referee, FEW_POSITIONS, FEW_POSITIONS, count)?;
            if let Some(analysis) = short.filter(values_every_move) {
                return Ok(Solution::Open(analysis));
            }
            mapping = map(rules, self.most_positions)?;
        }
        let solution = match mapping {
            Mapping::Whole(graph) => {
                let moves = options(rules, start, &referee.first_status)?;
                let texts = moves.iter().map(|(_, step)| rules.move_text(start, &step.action));
                let texts = texts.collect::<Result<_>>()?;
                let limits_repetition = rules.repetition_limit().is_some();
                Some(Solution::Open(induction::analyse(&graph, texts, limits_repetition)?))
            }
            Mapping::Hidden => self.equilibrium(rules, referee, progress)?.map(Solution::Hidden),
            Mapping::TooLarge => prove(rules, self.most_positions)?,
        };
        solution.ok_or_else(|| self.too_large())
    }

    fn equilibrium(
        &self,
        rules: &mut Rules,
        referee: &Referee,
        progress: &dyn Fn(Progress),
    ) -> Result<Option<Equilibrium>> {
        let count = &|positions| progress(Progress::Positions(positions));
        let Mapping::Whole(graph) =
            Graph::map(rules, referee, self.threads, self.most_positions, true, count)?
        else {
            return Ok(None);
        };
        if graph.has_twins || Parents::new(&graph).finite_nodes(&graph).len() < graph.kinds.len() {
            let reason = "a position can come again, and a game that hides something can be solved \
                          only if none can: end it after a number of moves";
            return Err(Error::Refused(reason.to_owned()));
        }
        let tree = Tree::unfold(rules, &graph, self.most_positions)?;
        tree.map(|tree| equilibrium::find(rules, &graph, &tree, self.finish, progress)).transpose()
    }

    fn too_large(&self) -> Error {
        Error::Refused(format!(
            "to solve this takes more than {} positions, or {MOVES_A_POSITION} times as many \
             moves: start later in the game, with --position or --moves, or raise --max-positions",
            self.most_positions
        ))
    }
}

fn values_every_move(analysis: &Analysis) -> bool {
    analysis.method == Method::Pruning && analysis.moves.iter().all(|it| it.outcome.is_some())
}
