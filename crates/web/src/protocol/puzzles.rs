//! What the pages of knights and of 24 ask for.

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "snake_case")]
pub enum Job {
    Knights { text: String },
    Deal { seed: u32 },
    Attempt { hand: String, text: String },
    Solutions { hand: String },
}
