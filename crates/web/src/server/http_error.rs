//! How a request is turned down.

use axum::http::StatusCode;

/// A status, and a sentence that the page can show.
pub type HttpError = (StatusCode, String);
