//! What a job gives: a value for the page, or an error for it to show.

use serde_json::Value;

pub type Outcome<T = Value> = Result<T, Box<dyn std::error::Error>>;
