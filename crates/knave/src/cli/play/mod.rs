//! `knave play`: a board on a terminal, or plain lines through a pipe.

mod diagram;
mod drawing;
mod lines;
mod screen;
mod table;
mod typed;

use super::game::setup::{Opening, Setup, Thinking, players, warn_of_caveats};
use super::output::{Outcome, Output, Result, is_closed_pipe, is_screen, tell, tell_text};
use clap::Args;
use std::io::{IsTerminal, Write, stdin, stdout};
use table::Table;
use typed::Typed;

/// Play one of the shipped games, such as chess, or your own
#[derive(Args)]
#[command(after_help = "Example:\n  knave play chess --players alphabeta,human --time 2s")]
pub struct Options {
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    opening: Opening,
    /// In the order in which they first move: human, first, random, alphabeta, expectimax, mcts,
    /// ismcts, or the name of a predicate from a state to a move. A budget may follow, as in
    /// mcts:1000, mcts:50ms or alphabeta:4ply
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

pub fn run(options: &Options) -> Outcome {
    let (mut rules, start) = options.setup.load()?;
    let players = players(&options.players, &mut rules)?;
    let seed = options.thinking.seed_or_random();
    let record = options.opening.record(&mut rules, start.clone(), seed)?;
    let mut table = Table::new(rules, start, record, players, options.thinking.budget());

    if let Err(error) = play(&mut table, options) {
        // Standard output may be what has failed, and the moves must outlive any fault or signal.
        if let Some(advice) = table.how_to_resume().filter(|_| !is_closed_pipe(&*error)) {
            tell(advice);
        }
        return Err(error);
    }
    Ok(0)
}

fn play(table: &mut Table, options: &Options) -> Result {
    if options.plain || !stdin().is_terminal() || !is_screen(&stdout()) {
        let can_wipe = is_screen(&stdout());
        lines::play(table, options.max_moves, can_wipe, &mut Typed::default(), &mut Output)?;
    } else {
        // What the rules print would spoil the board, so it waits until the board has gone.
        table.rules.engine().capture_output();
        let played = screen::play(table, &options.setup.game);
        let engine = table.rules.engine();
        tell_text(&(engine.take_output() + &engine.take_error_output()));
        warn_of_caveats(&table.rules);
        played?;
        // This leaves the game where it can still be read, and so by anyone.
        if table.shows_secrets() {
            writeln!(Output, "{}", table.headline())?;
        } else {
            let scene = table.scene()?;
            lines::show(table, &scene, &mut Output)?;
        }
    }
    Ok(table.how_to_resume().iter().try_for_each(|advice| writeln!(Output, "{advice}"))?)
}
