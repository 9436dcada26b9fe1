//! `knave game`: questions about a game that need no board.

mod best;
mod count;
mod json;
mod series;
pub mod setup;

use super::output::Outcome;
use clap::Subcommand;

/// Count a game's positions, find its best move, or let players meet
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
}

pub fn run(command: &Command) -> Outcome {
    match command {
        Command::Count(options) => count::run(options),
        Command::Best(options) => best::run(options),
        Command::Match(options) => series::run(options),
    }?;
    Ok(0)
}
