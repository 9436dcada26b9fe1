//! `knave game`: questions about a game that need no board.

mod balance;
mod best;
mod count;
mod json;
mod progress;
mod series;
pub mod setup;
mod solve;
mod table;

use super::output::Outcome;
use clap::Subcommand;

/// Count a game's positions, find its best move, solve it, or see whether it is fair
#[derive(Subcommand)]
#[command(after_help = "Example:\n  knave game count tictactoe")]
pub enum Command {
    /// Count the move sequences of N plies, or with no depth every game and position
    #[command(after_help = "Example:\n  knave game count chess --depth 4 --divide")]
    Count(count::Options),
    /// Print the best move, then its value and the line of play
    #[command(
        after_help = "Example:\n  knave game best chess --position '7k/8/6K1/8/8/8/8/R7 w - - 0 1'"
    )]
    Best(best::Options),
    /// Let players meet, and print the results
    #[command(
        after_help = "Example:\n  knave game match connect4 --players mcts,random --games 20"
    )]
    Match(series::Options),
    /// Find the exact value and best moves of a small game, or an equilibrium if it hides something
    #[command(after_help = "Example:\n  knave game solve kuhn")]
    Solve(solve::Options),
    /// Measure whether a game is fair, how much skill pays, and which first moves are best
    #[command(after_help = "Example:\n  knave game balance connect4 --svg connect4.svg")]
    Balance(balance::Options),
}

pub fn run(command: &Command) -> Outcome {
    match command {
        Command::Count(options) => count::run(options),
        Command::Best(options) => best::run(options),
        Command::Match(options) => series::run(options),
        Command::Solve(options) => solve::run(options),
        Command::Balance(options) => balance::run(options),
    }?;
    Ok(0)
}
