//! `knave play`: a board on a terminal, or plain lines through a pipe.

mod lines;
mod screen;
mod table;

use super::game::setup::{Opening, Result, Setup, Thinking, exit_status, players};
use clap::Args;
use std::io::{IsTerminal, stdin, stdout};
use table::Table;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    opening: Opening,
    /// In the order in which they first move: human, first, random, alphabeta, expectimax, mcts,
    /// or the name of a predicate from a state to a move
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = "human,alphabeta")]
    players: Vec<String>,
    #[command(flatten)]
    thinking: Thinking,
    /// Read and print plain lines, even on a terminal
    #[arg(long)]
    plain: bool,
    /// Through a pipe, stop after N moves in a row by the computer
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    max_moves: u64,
}

pub fn run(options: &Options) -> i32 {
    exit_status(play(options))
}

fn play(options: &Options) -> Result {
    let (mut rules, start) = options.setup.load()?;
    let players = players(&options.players, &mut rules)?;
    let seed = options.thinking.seed_or_random();
    let record = options.opening.record(&mut rules, start.clone(), seed)?;
    let mut table = Table::new(rules, start, record, players, options.thinking.budget());

    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    if options.plain || is_dumb || !stdin().is_terminal() || !stdout().is_terminal() {
        return lines::play(&mut table, options.max_moves, &mut stdin(), &mut stdout());
    }
    // What the rules print would spoil the board, so it waits until the board has gone.
    table.rules.engine().capture_output();
    let result = screen::play(&mut table, &options.setup.game);
    let engine = table.rules.engine();
    eprint!("{}{}", engine.take_output(), engine.take_error_output());
    result.and(lines::farewell(&mut table, &mut stdout()))
}
