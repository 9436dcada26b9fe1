//! `knave lsp`. The work is done by the crate `knave-lsp`.

use super::output::{Outcome, Output};
use super::rules;
use clap::Args;
use knave::Settings;
use std::io::stdin;

/// Serve an editor by the Language Server Protocol, for Prolog and Cosmos
///
/// An editor starts it, and talks to it on standard input and output.
#[derive(Args)]
#[command(after_help = "Example:\n  knave lsp")]
pub struct Options {
    /// Some editors pass this, and it changes nothing
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(_: &Options) -> Outcome {
    // Each engine lasts for one edit, so machine code would never repay its making.
    let engine = rules::engine(Settings::default().native(false))?;
    let library_text = |name: &str| rules::named(name).map(|(_, text)| text);
    let was_shut_down = knave_lsp::serve(engine, library_text, stdin(), Output)?;
    Ok((!was_shut_down).into())
}
