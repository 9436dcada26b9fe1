//! Games from Prolog rules, with players and exact counts. `docs/games.md` gives the protocol.
//!
//! [`Rules`] puts a rule file behind the [`Game`] trait, which is all that a [`Strategy`] knows.
//! A [`Record`] is a game in progress. Nothing here prints, or knows how a board is drawn.
//!
//! ```
//! use knave_games::{Budget, Player, Record, Rules, Strategy};
//!
//! let mut rules = Rules::built_in("tictactoe")?;
//! let start = rules.start()?;
//! let mut record = Record::new(&mut rules, start, 1)?;
//! record.play_text(&mut rules, "1")?;
//! let player = Player::Strategy(Strategy::AlphaBeta);
//! let reply = record.advice(&mut rules, &player, Budget::default())?;
//! assert_eq!(rules.move_text(record.state(), &reply.step.action)?, "5");
//! # Ok::<(), knave_games::Error>(())
//! ```

mod audience;
pub mod balance;
mod bout;
mod caveat;
pub mod count;
mod crew;
mod error;
mod game;
pub mod gdl;
mod move_list;
mod players;
mod record;
mod rules;
mod series;
mod shipped;
pub mod solve;
mod worlds;

pub use audience::{Audience, Scene};
pub use caveat::{Caveat, Caveats};
pub use error::{Error, Result};
pub use game::{Game, Scores, Status, Step};
pub use players::{Advice, Budget, Forecast, History, Player, Random, Strategy, Turn};
pub use record::{Ending, GameResult, Ply, Record, Standing};
pub use rules::{Board, BoardPlace, BoardStyle, Colour, Edge, Gesture, Hand, Picture, Piece, Spot};
pub use rules::{Choice, Rules, Side, State};
pub use series::{PlayerTally, Series, SideTally, Tally};
pub use shipped::{GAMES, RULES, add_libraries, gives_way, source};
