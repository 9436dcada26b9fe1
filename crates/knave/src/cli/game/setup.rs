//! The options that `knave game` and `knave play` share, and how they load a game.

use crate::cli::options::Native;
use crate::cli::options::{duration, random_seed};
use crate::cli::output::{Result, takes_colour, tell};
use clap::{Args, ValueHint, value_parser};
use knave::Diagnostic;
use knave_games::gdl::{self, Plies};
use knave_games::{Budget, GAMES, Player, Record, Rules, State};
use std::io::stderr;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Args)]
pub struct Setup {
    #[arg(value_hint = ValueHint::FilePath, help = format!("{}, or a file of rules in Prolog or GDL (.kif)", GAMES.join(", ")))]
    pub game: String,
    /// Start from this position, in the game's own notation (FEN for chess) or else as a term
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    /// Load FILE after the rules, as for a player of your own. May be repeated
    #[arg(long, value_name = "FILE")]
    load: Vec<PathBuf>,
    #[command(flatten)]
    native: Native,
}

impl Setup {
    /// The rules, and the state to start from.
    pub fn load(&self) -> Result<(Rules, State)> {
        self.load_with(Plies::Turns)
    }

    /// The same, with another meaning for the plies of a game in GDL.
    pub fn load_with(&self, plies: Plies) -> Result<(Rules, State)> {
        let settings = self.native.settings().colour(takes_colour(&stderr()));
        let mut engine = crate::cli::rules::engine(settings)?;
        crate::cli::signals::attend_to(&mut engine);
        let warn = |warnings: Vec<Diagnostic>| warnings.iter().for_each(tell);
        let is_shadowed = crate::cli::rules::is_shadowed(&self.game);
        warn(match knave_games::source(&self.game).filter(|_| !is_shadowed) {
            Some(text) => engine.load_text(&format!("{}.pl", self.game), text)?,
            None if gdl::is_named(Path::new(&self.game)) => {
                gdl::load_file(&mut engine, Path::new(&self.game), plies)?.iter().for_each(tell);
                Vec::new()
            }
            None => engine.load_file(self.file()?)?,
        });
        for file in &self.load {
            warn(engine.load_file(file)?);
        }
        let mut rules = Rules::new(engine)?;
        if let Some(warning) = rules.stray_view_warning()? {
            tell(format_args!("warning: {warning}"));
        }
        let start = match &self.position {
            Some(text) => rules.parse_position(text)?,
            None => rules.start()?,
        };
        Ok((rules, start))
    }

    fn file(&self) -> Result<&Path> {
        let path = Path::new(&self.game);
        if path.is_file() || path.extension().is_some() || path.with_extension("pl").is_file() {
            return Ok(path);
        }
        let names = GAMES.join(", ");
        Err(format!("there is no game `{}`: name a file of rules, or one of {names}", self.game)
            .into())
    }
}

#[derive(Args)]
pub struct Thinking {
    /// Search N plies ahead
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Think this long about each move, such as 50ms or 2s; a bare number is in seconds
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time: Option<Duration>,
    /// Look at N states for each move; with no limit given, each player has its own N
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Fix chance and the players' random choices, so that only runs under --time can differ
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl Thinking {
    pub fn budget(&self) -> Budget {
        Budget { depth: self.depth, time: self.time, nodes: self.nodes }
    }

    /// The seed that was asked for, or a new one that is short enough to type.
    pub fn seed_or_random(&self) -> u64 {
        self.seed.unwrap_or_else(|| random_seed() % 1_000_000)
    }
}

#[derive(Args)]
pub struct Opening {
    /// Make these moves first, such as 'e4 e5 Nf3' or a game in PGN
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    moves: Option<String>,
}

impl Opening {
    pub fn record(&self, rules: &mut Rules, start: State, seed: u64) -> Result<Record> {
        let moves = self.moves.as_deref().unwrap_or_default();
        Ok(Record::from_move_list(rules, start, seed, moves)?)
    }
}

pub fn players(names: &[String], rules: &mut Rules) -> Result<Vec<Player>> {
    names.iter().map(|name| Ok(Player::named(name, rules)?)).collect()
}

/// Says, once for each cause, that a player's move was little better than a random one.
pub fn warn_of_caveats(rules: &Rules) {
    rules.caveats().news().iter().for_each(|caveat| tell(format_args!("warning: {caveat}")));
}
