//! Logic programming for puzzles and games.
//!
//! ```
//! use knave::{Ending, Engine, Settings};
//!
//! let mut engine = Engine::new(Settings::default())?;
//! assert_eq!(engine.load_text("rules", "lies(knave). honest(knight)."), Ending::Succeeded);
//!
//! let answer = engine.query("lies(Who)").unwrap().next().unwrap().unwrap();
//! assert_eq!(answer, [("Who".to_owned(), "knave".to_owned())]);
//! # Ok::<(), std::io::Error>(())
//! ```

pub use knave_api::*;
