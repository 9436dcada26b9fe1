//! What there is to draw and to click, asked of the rules once for each state.

use crate::cli::output::Result;
use crate::cli::play::table::Table;
use knave_games::{Board, Choice};

/// What the rules have to say about the present state.
pub struct Scene {
    pub board: Option<Board>,
    /// The board before the last move, to show what that changed.
    pub previous: Option<Board>,
    pub position: String,
    pub caption: Option<String>,
    /// Empty unless a human is to move.
    pub choices: Vec<Choice>,
}

impl Scene {
    pub fn of(table: &mut Table) -> Result<Scene> {
        let is_open = !table.awaits_computer();
        let Table { rules, record, .. } = table;
        Ok(Scene {
            board: rules.board(record.state())?,
            previous: record.previous_state().map(|it| rules.board(it)).transpose()?.flatten(),
            position: rules.position_text(record.state())?,
            caption: rules.caption(record.state())?,
            choices: if is_open { record.choices(rules)? } else { Vec::new() },
        })
    }
}
